"""Ocean Optics' text exports, in which each spectrometer of a burst has a file of its own."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from shotline.errors import InputError
from shotline.instruments.readers.inputs import ReadOptions, SpectrumFile
from shotline.instruments.readers.meaning.parts import side_by_side
from shotline.instruments.readers.text.table import read_table
from shotline.instruments.recording import Recording

FORMAT = "OceanView export"
_PIXEL_COUNTS = ("number of pixels in spectrum", "number of pixels in processed spectrum")
MAX_SPECTROMETERS = 16

# How a file's name tells its spectrometer: by band or channel, or failing that by serial number.
_SPECTROMETER = [
    re.compile(rf"(?:^|[-_ .])(?:{word})(?=$|[-_ .])", re.IGNORECASE)
    for word in (r"[dv]?uv|vio|vis|v?nir|swir|ir|(?:ch|channel|spectrometer)\d+", r"[a-z][a-z\d+]{1,9}\d{4}")
]


def detect(file: SpectrumFile) -> bool:
    return any(key in file.block.notes for key in ("xaxis mode", *_PIXEL_COUNTS))


def read(file: SpectrumFile, options: ReadOptions) -> Recording:
    recording, notes = read_table(file, options), file.block.notes
    pixels = recording.shots.shape[1]
    for key in _PIXEL_COUNTS:
        # A spliced spectrum has more pixels than its header announces.
        if notes.get(key, "").isdecimal() and float(notes[key]) > pixels:
            raise InputError(
                f"{file.path}, line {file.block.lines.numbers[-1]}: found {pixels} pixels, "
                f"but the header announces {notes[key]}"
            )
    named = "spectrometer" in notes and ("xaxis mode" in notes or _PIXEL_COUNTS[0] in notes)
    return replace(recording, format=FORMAT) if named else recording


def burst_name(path: Path) -> str:
    """The stem without the last word that names a spectrometer."""
    for pattern in _SPECTROMETER:
        if words := list(pattern.finditer(path.stem)):
            return (path.stem[: words[-1].start()] + path.stem[words[-1].end() :]).strip("-_ .")
    return path.stem


def sets_of_files(files: Iterable[Path]) -> Iterator[list[Path]]:
    """The files, with those whose names differ only in the spectrometer brought together."""
    sets, seen = defaultdict(list), Counter[Path]()
    for path in files:
        seen[path] += 1  # files given twice are two bursts
        name = burst_name(path)
        sets[path.parent, name, name == path.stem, path.suffix, seen[path]].append(path)
    for mates in sets.values():
        yield from [mates] if len(mates) <= MAX_SPECTROMETERS else ([path] for path in mates)


def join(parts: dict[Path, Recording]) -> Recording | None:
    """The parts side by side, or None unless each covers a range of its own."""
    axes = {path: part.wavelength_nm for path, part in parts.items() if part.wavelength_nm is not None}
    if len(axes) < len(parts) or any(part.format != FORMAT or part.darks for part in parts.values()):
        return None
    order = sorted(axes, key=lambda path: axes[path][0])
    for low, high in pairwise(order):
        if np.abs(axes[high][[0, -1]] - axes[low][[0, -1]]).max() < 0.05 * np.ptp(axes[low]):
            return None
    for low, high in pairwise(order):
        if len(parts[low].shots) != len(parts[high].shots):
            raise InputError(
                f"{high}: found {len(parts[high].shots)} shots, "
                f"expected {len(parts[low].shots)} as in {low.name}, a spectrometer of the same burst"
            )
    return replace(side_by_side(parts.values()), format=f"{FORMAT}, {len(parts)} spectrometers")
