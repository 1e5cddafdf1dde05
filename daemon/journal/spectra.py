"""Spectra that the journal makes again from frames, since a copy would take several times their room."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import cast

import msgpack
import numpy as np

from shotline.arrays import Counts, Floats
from shotline.daemon.journal.compression import expanded
from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.pipeline.streams import Closed, Pipeline
from shotline.daemon.protocol.messages import Frame, Start, decode
from shotline.daemon.protocol.wire import pack, unpack

MOST_MESSAGES = 5
FROM_FRAMES = b""
"""In place of a burst's `clean`."""


def is_single_shot(closed: Closed) -> bool:
    """Whether the burst's mean is one shot, which a few messages give again."""
    return closed.result["shots"] == 1 and closed.last_message - closed.burst.start.seq < MOST_MESSAGES


def single_shot_job(
    closed: Closed, header: bytes, model: str, bodies: list[bytes]
) -> tuple[bytes, str, bytes]:
    """A job's columns, with the stored messages of its burst in place of its spectrum."""
    origin = closed.burst.setup.digests[0], closed.burst.kept_drift_px
    return pack(unpack(header) | {"from_frames": origin}), model, msgpack.packb(bodies)


class Spectra:
    """Attributes:
        running: a setup that is loaded already, and is used where it fits.

    Args:
        load: gives the setup with these `Setup.digests`.
    """

    def __init__(self, load: Callable[[Sequence[str]], Setup]) -> None:
        self.running: Setup | None = None
        self._load = lru_cache(4)(load)

    def _setup(self, *digests: str) -> Setup:
        fits = self.running and set(digests).issubset(self.running.digests)
        return self.running if self.running and fits else self._load(digests)

    def raw(self, instrument: str, message: bytes) -> Counts:
        """(active pixels,) of a frame that was admitted."""
        frame, active = cast(Frame, decode(message)), self._setup(instrument).instrument.active
        pixels = np.frombuffer(frame.data, f"<{frame.dtype}")
        return pixels if len(pixels) == len(active) else pixels[active]

    def clean(self, instrument: str, start_drift_px: Sequence[float], messages: Sequence[bytes]) -> Floats:
        """(points,), the mean of a burst of one shot."""
        return _mean_of_one(self._setup(instrument), start_drift_px, messages)

    def of_job(self, header: bytes, model: str, spectrum: bytes) -> tuple[bytes, str, bytes]:
        """A job's columns as `Job.stored` gave them."""
        fields = unpack(header)
        if "from_frames" not in fields:
            return header, model, spectrum
        instrument, start_drift_px = fields.pop("from_frames")
        if spectrum:
            setup = self._setup(instrument, model)
            mean = _mean_of_one(setup, start_drift_px, list(map(expanded, msgpack.unpackb(spectrum))))
            (points,) = (points for each, points in setup.inferences if each.digest == model)
            spectrum = mean[points].astype("<f8").tobytes()
        return pack(fields), model, spectrum


def _mean_of_one(setup: Setup, start_drift_px: Sequence[float], messages: Sequence[bytes]) -> Floats:
    start, pipeline = cast(Start, decode(messages[0])), Pipeline(setup)
    pipeline.start_from(start.source, start_drift_px)
    pipeline.process([start, *(each for each in map(decode, messages[1:]) if isinstance(each, Frame))])
    assert pipeline.latest
    assert pipeline.latest.last_shot
    return pipeline.latest.last_shot[1] + 0.0  # a sum has no negative zero, and a job's seed would tell
