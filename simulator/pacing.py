"""Streaming bursts, simulated or read from files, at a laser's pace."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from shotline.daemon.client.sender import Sender
from shotline.daemon.protocol.encoder import Kind, Take
from shotline.instruments.compatibility import match_recording
from shotline.instruments.description import Instrument
from shotline.instruments.readers.registry import read_bursts, read_recording
from shotline.instruments.recording import Level


def read_takes(
    paths: Iterable[str | Path],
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


def stream(
    takes: Iterable[Take], sender: Sender, rate_hz: float, on_shot: Callable[[], None] = lambda: None
) -> None:
    """Send `rate_hz` shots a second, or with 0 as fast as the sender takes them."""
    period_s = 1 / rate_hz if rate_hz else 0.0
    due = time.monotonic()
    for take in takes:
        for _ in take.write(sender.post):
            now = time.monotonic()
            if due > now:
                time.sleep(due - now)
            due = max(due, now - 1.0) + period_s  # catch up on a hiccup, but not on a long stall
            on_shot()
