"""From files to bursts that are checked against an instrument."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from shotline.instruments.compatibility import match_recording
from shotline.instruments.description import Instrument
from shotline.instruments.files import load_instrument
from shotline.instruments.readers import ReadOptions
from shotline.instruments.readers.registry import Axis, Paths, ShotsIn, read_bursts, read_file
from shotline.instruments.recording import Level, Recording
from shotline.instruments.take import Kind, Take

DETECT = ReadOptions()
"""Leaves everything to what the file and the instrument say."""


def as_instrument(instrument: str | Path | Instrument) -> Instrument:
    return instrument if isinstance(instrument, Instrument) else load_instrument(instrument)


def read_takes(
    paths: Paths,
    instrument: str | Path | Instrument,
    level: Level | None = None,
    kind: Kind = "sample",
    dark: str | Path | None = None,
    *,
    shots_in: ShotsIn | None = None,
    axis: Axis | None = None,
) -> Iterator[Take]:
    """Read files as bursts that are checked against an instrument, each only when the loop reaches it.

    Args:
        paths: one file, or several.
        instrument: a preset's name, the path of an instrument file, or an `Instrument`.
        level: "raw", "dark-subtracted" or "calibrated". By default what the file says, or the instrument.
        kind: "titanium" for bursts that only measure drift.
        dark: a file of darks, for raw files that hold none.
        shots_in, axis: as for `read_recording`.

    Yields:
        A `Take` for each burst, whose `recording` has `shots` (shots, pixels).
    """
    return takes_in(paths, as_instrument(instrument), ReadOptions(level, dark, shots_in, axis), kind)


def takes_in(
    paths: Paths, instrument: Instrument, reading: ReadOptions, kind: Kind = "sample"
) -> Iterator[Take]:
    """`read_takes`, for a caller that holds its options together."""
    return takes_of(
        read_bursts(paths, shots_in=reading.shots_in, axis=reading.axis), instrument, reading, kind
    )


def takes_of(
    bursts: Iterable[tuple[str, Recording]],
    instrument: Instrument,
    reading: ReadOptions,
    kind: Kind = "sample",
) -> Iterator[Take]:
    """Named recordings, with their level settled and with the darks of `reading` if they have none."""
    dark = reading.dark
    darks = match_recording(read_file(dark, reading), instrument, dark).shots if dark else ()
    for target, recording in bursts:
        if dark and not recording.darks and recording.level in (None, "raw"):
            recording = replace(recording, level="raw", darks=[(0, frame) for frame in darks])
        yield Take(target, match_recording(recording, instrument, target, reading.level), kind)
