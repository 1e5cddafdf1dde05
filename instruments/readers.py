"""From files of any supported kind to recordings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from shotline.instruments import binary
from shotline.instruments.axis import Axis
from shotline.instruments.cells import read_start
from shotline.instruments.errors import InputError
from shotline.instruments.layout import ShotsIn
from shotline.instruments.recording import Recording
from shotline.instruments.table import OCEANVIEW, read_table

__all__ = ["Axis", "ShotsIn", "read_bursts", "read_recording"]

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
        return binary.read_idl(path)
    if start.startswith(b"SIMPLE  ="):
        return binary.read_fits(path)
    if start.startswith(b"\x93NUMPY"):
        return binary.read_npy(path, shots_in, axis)
    if start.startswith(b"PK\x03\x04"):
        return binary.read_npz(path, shots_in, axis)
    if start.lstrip(b"\xef\xbb\xbf \r\n").startswith((b"<?xml", b"PDS_VERSION_ID")):
        raise InputError(
            f"{path}, line 1: found an XML or PDS label, expected spectra. Give the file it describes"
        )
    return read_table(path, shots_in, axis)


def read_bursts(
    paths: Iterable[str | Path], *, shots_in: ShotsIn | None = None, axis: Axis | None = None
) -> Iterator[tuple[str, Recording]]:
    """Each burst with its target's name, in the order of the files, read only when it is asked for."""
    files = [Path(path) for path in paths]
    for path in files:
        read_start(path)  # a mistyped name fails now, before any burst is sent
    mates = _mates(files)
    joined = set[int]()
    for index, path in enumerate(files):
        if index in joined:
            continue
        recording = read_recording(path, shots_in=shots_in, axis=axis)
        if recording.format == OCEANVIEW and index in mates:
            parts = {
                files[at]: read_recording(files[at], shots_in=shots_in, axis=axis) for at in mates[index]
            }
            if burst := _join({path: recording} | parts):
                joined.update(mates[index])
                yield _burst_name(path) or path.stem, burst
                continue
        if recording.targets is None:
            yield path.stem, recording
        else:
            for target, shot in zip(recording.targets, recording.shots, strict=True):
                yield target, replace(recording, shots=shot[np.newaxis], targets=None)


def _burst_name(path: Path) -> str:
    """The stem without the last word that names a spectrometer."""
    for pattern in _SPECTROMETER:
        if words := list(pattern.finditer(path.stem)):
            return (path.stem[: words[-1].start()] + path.stem[words[-1].end() :]).strip("-_ .")
    return path.stem


def _mates(files: list[Path]) -> dict[int, list[int]]:
    """For the first file of each set that differs only in the spectrometer, the places of the others."""
    groups, seen = defaultdict(list), Counter[Path]()
    for index, path in enumerate(files):
        seen[path] += 1  # files given twice are two bursts
        if (name := _burst_name(path)) != path.stem:
            groups[path.parent, name, path.suffix, seen[path]].append(index)
    return {first: rest for first, *rest in groups.values() if 0 < len(rest) < MAX_SPECTROMETERS}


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
