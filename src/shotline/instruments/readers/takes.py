"""From files to bursts that are checked against an instrument."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from shotline.instruments.compatibility import match_recording
from shotline.instruments.description import Instrument
from shotline.instruments.readers.registry import Paths, read_bursts, read_recording
from shotline.instruments.recording import Level
from shotline.instruments.take import Kind, Take


def read_takes(
    paths: Paths,
    instrument: Instrument,
    level: Level | None = None,
    kind: Kind = "sample",
    dark: Path | None = None,
    **reading: Any,
) -> Iterator[Take]:
    """The bursts in these files, each checked against the instrument. `reading` goes to `read_bursts`."""
    darks = match_recording(read_recording(dark, **reading), instrument, dark).shots if dark else ()
    for target, recording in read_bursts(paths, **reading):
        if dark and not recording.darks and recording.level in (None, "raw"):
            recording = replace(recording, level="raw", darks=[(0, frame) for frame in darks])
        yield Take(target, match_recording(recording, instrument, target, level), kind)
