"""From paths, recordings and arrays to bursts that are checked against an instrument."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any, get_args

import numpy as np
from numpy.typing import ArrayLike

from shotline.arrays import Counts
from shotline.errors import InputError
from shotline.instruments.compatibility import match_recording
from shotline.instruments.description import Instrument
from shotline.instruments.readers import ReadOptions, read_bursts, read_recording
from shotline.instruments.recording import Level, Recording
from shotline.instruments.take import Take
from shotline.simulator.bursts import SimulatedBurst

Source = str | Path | Recording | Take | SimulatedBurst | ArrayLike
Spectra = Source | Iterable[Source]


def takes_of(
    spectra: Spectra, instrument: Instrument, options: ReadOptions, dark: Source | None
) -> Iterator[Take]:
    """`dark` serves each burst that has no darks of its own, and so makes it raw."""
    if options.level not in (None, *get_args(Level)):
        raise InputError(f"level: found {options.level!r:.40}, expected one of {', '.join(get_args(Level))}")
    darks = [] if dark is None else [(0, frame) for frame in _frames_of(dark, instrument, options)]
    if darks and options.level not in (None, "raw"):
        raise InputError(f"found a dark for frames that are {options.level} already, expected none")
    for take in _unchecked(spectra, options):
        recording = take.recording
        if darks and not recording.darks and (options.level or recording.level) in (None, "raw"):
            recording = replace(recording, level="raw", darks=darks)
        yield replace(take, recording=match_recording(recording, instrument, take.target, options.level))


def _frames_of(dark: Source, instrument: Instrument, options: ReadOptions) -> Counts:
    if isinstance(dark, str | PathLike):
        dark = read_recording(Path(dark), shots_in=options.shots_in, axis=options.axis)
    return match_recording(
        dark if isinstance(dark, Recording) else _recording(dark), instrument, "dark"
    ).shots


def _unchecked(spectra: Any, options: ReadOptions) -> Iterator[Take]:
    """Bursts with no name of their own are numbered from 1."""
    items = [spectra] if _is_one(spectra) else spectra
    if isinstance(items, Sequence) and all(isinstance(item, str | PathLike) for item in items):
        items = [tuple(map(Path, items))]  # read together, as several files may hold one burst
    for number, item in enumerate(items, 1):
        if isinstance(item, Take):
            yield item
        elif isinstance(item, SimulatedBurst):
            yield Take(item.target, item.recording, item.kind, item.known)
        elif isinstance(item, str | PathLike) or (
            isinstance(item, tuple) and all(isinstance(p, Path) for p in item)
        ):
            paths = item if isinstance(item, tuple) else [Path(item)]
            yield from (
                Take(*burst) for burst in read_bursts(paths, shots_in=options.shots_in, axis=options.axis)
            )
        else:
            recording = item if isinstance(item, Recording) else _recording(item)
            yield from (Take(*burst) for burst in recording.bursts(str(number)))


def _is_one(spectra: object) -> bool:
    """Whether it is one file, recording or burst, and not a collection of them."""
    if hasattr(spectra, "__array__"):
        return np.ndim(np.asarray(spectra)) < 3
    if isinstance(spectra, list | tuple):
        return bool(spectra) and isinstance(spectra[0], Real)
    return isinstance(spectra, str) or not isinstance(spectra, Iterable)


def _recording(frames: object) -> Recording:
    try:
        shots = np.atleast_2d(np.asarray(frames))
    except ValueError:
        raise InputError("found rows of different lengths, expected an array (shots, pixels)") from None
    if shots.dtype.kind not in "iuf" or shots.ndim != 2 or not shots.size:
        raise InputError(
            f"found {type(frames).__name__} of {shots.dtype} {shots.shape}, expected a path, a recording, "
            "or numbers of the shape (pixels,) or (shots, pixels)"
        )
    return Recording(shots, format="array")
