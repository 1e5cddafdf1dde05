"""From files of any supported kind to recordings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from shotline.arrays import Counts, Floats
from shotline.errors import InputError
from shotline.instruments.readers import chemcam, numpy_files, supercam
from shotline.instruments.readers.text.axis import Axis
from shotline.instruments.readers.text.cells import read_start
from shotline.instruments.readers.text.layout import ShotsIn
from shotline.instruments.readers.text.table import OCEANVIEW, read_table
from shotline.instruments.recording import Recording

__all__ = [
    "Axis",
    "ShotsIn",
    "read_bursts",
    "read_curve",
    "read_recording",
    "read_recordings",
    "sets_of_files",
]

MAX_SPECTROMETERS = 16

# How a file's name tells its spectrometer: by band or channel, or failing that by serial number.
_SPECTROMETER = [
    re.compile(rf"(?:^|[-_ .])(?:{word})(?=$|[-_ .])", re.IGNORECASE)
    for word in (r"[dv]?uv|vio|vis|v?nir|swir|ir|(?:ch|channel|spectrometer)\d+", r"[a-z][a-z\d+]{1,9}\d{4}")
]


def read_recording(
    path: str | Path, *, shots_in: ShotsIn | None = None, axis: Axis | None = None
) -> Recording:
    """Read one file, whose kind is told by its content.

    Args:
        shots_in: which way the shots lie, for a table or array that does not show it.
        axis: what the axis holds, for one that does not show it; "none" if the first numbers are a shot.
    """
    path = Path(path)
    start = read_start(path)
    if start.startswith(b"SR\0"):
        return chemcam.read_idl(path)
    if start.startswith(b"SIMPLE  ="):
        return supercam.read_fits(path)
    if start.startswith(b"\x93NUMPY"):
        return numpy_files.read_npy(path, shots_in, axis)
    if start.startswith(b"PK\x03\x04"):
        return numpy_files.read_npz(path, shots_in, axis)
    if start.lstrip(b"\xef\xbb\xbf \r\n").startswith((b"<?xml", b"PDS_VERSION_ID")):
        raise InputError(
            f"{path}, line 1: found an XML or PDS label, expected spectra. Give the file it describes"
        )
    return read_table(path, shots_in, axis)


def read_recordings(
    paths: Iterable[str | Path], *, shots_in: ShotsIn | None = None, axis: Axis | None = None
) -> Iterator[tuple[str, Recording, list[Path]]]:
    """Each recording with its name and its files, of which there are several if each holds a spectrometer."""
    files = [Path(path) for path in paths]
    for path in files:
        read_start(path)  # a mistyped name fails now, before any burst is sent
    for mates in sets_of_files(files):
        parts = {path: read_recording(path, shots_in=shots_in, axis=axis) for path in mates}
        if len(parts) > 1 and (joined := _join(parts)):
            yield _burst_name(mates[0]) or mates[0].stem, joined, mates
        else:
            yield from ((path.stem, part, [path]) for path, part in parts.items())


def read_bursts(
    paths: Iterable[str | Path], *, shots_in: ShotsIn | None = None, axis: Axis | None = None
) -> Iterator[tuple[str, Recording]]:
    """Each burst with its target's name, in the order of the files, read only when it is asked for."""
    for name, recording, _ in read_recordings(paths, shots_in=shots_in, axis=axis):
        yield from recording.bursts(name)


def read_curve(path: Path, quantity: str) -> tuple[Floats, Counts]:
    """A table of two columns, as rising wavelengths in nm (points,) and the `quantity` at each."""
    table = read_recording(path, shots_in="columns", axis="wavelength")
    if table.wavelength_nm is None or len(table.shots) != 1:
        raise InputError(f"{path}: expected two columns, the wavelength in nm and {quantity}")
    wavelength_nm, first = np.unique(table.wavelength_nm, return_index=True)
    return wavelength_nm, table.shots[0, first]


def _burst_name(path: Path) -> str:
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
        name = _burst_name(path)
        sets[path.parent, name, name == path.stem, path.suffix, seen[path]].append(path)
    for mates in sets.values():
        yield from [mates] if len(mates) <= MAX_SPECTROMETERS else ([path] for path in mates)


def _join(parts: dict[Path, Recording]) -> Recording | None:
    """The parts side by side, or None unless each covers a range of its own."""
    axes = {path: part.wavelength_nm for path, part in parts.items() if part.wavelength_nm is not None}
    if len(axes) < len(parts) or any(part.format != OCEANVIEW or part.darks for part in parts.values()):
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
    return replace(
        parts[order[0]],
        shots=np.hstack([parts[path].shots for path in order]),
        wavelength_nm=np.concatenate([axes[path] for path in order]),
        format=f"{OCEANVIEW}, {len(order)} spectrometers",
        channel_pixels=tuple(len(axes[path]) for path in order),
    )
