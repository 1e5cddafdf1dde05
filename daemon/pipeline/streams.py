"""The state machine behind the daemon and `predict`: messages in, results and jobs out, with no I/O."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from shotline.arrays import Counts, Floats
from shotline.daemon.pipeline.burst import Burst
from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.pipeline.posterior_job import Job
from shotline.daemon.protocol.messages import Faulty, Frame, InBurst, Message, Skip, Start, Stop, StreamKey
from shotline.daemon.protocol.results import own_result
from shotline.daemon.protocol.wire import Fields
from shotline.errors import InputError

SHOTS_AT_ONCE = 8
"""More would not stay in the processor's cache."""

_log = logging.getLogger("shotline")


@dataclass(frozen=True)
class Closed:
    burst: Burst
    result: Fields
    jobs: list[Job]
    last_message: int


@dataclass
class Outcome:
    results: list[Fields] = field(default_factory=list)
    closed: list[Closed] = field(default_factory=list)

    @property
    def jobs(self) -> list[Job]:
        return [job for each in self.closed for job in each.jobs]


class Pipeline:
    """Attributes:
    bursts: the open burst of each stream that has one.
    latest: the burst that had the last shot.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.bursts: dict[StreamKey, Burst] = {}
        self._drifts_px: dict[tuple[str, str], Floats] = {}  # by source, and the setup's `drift_basis`
        self.latest: Burst | None = None
        self._shots: list[tuple[Frame, Counts]] = []

    def keep_drift(self, source: str, drift_px: Sequence[float]) -> None:
        """Forget all kept drift but `drift_px` (channels,) for this source. A wrong length is ignored."""
        self._drifts_px = {}
        if len(drift_px) == len(self.setup.instrument.channels):
            self._drifts_px[source, self.setup.drift_basis] = np.array(drift_px, dtype=np.float64)

    def process(self, messages: Iterable[Message]) -> Outcome:
        """Each stream's messages must come in order. Shots in a row are cleaned together, which is faster."""
        outcome = Outcome()
        for message in messages:
            try:
                self._take(message, outcome)
            except Exception as error:
                self._clean(outcome)
                outcome.results.append(self._rejection(message, _reason(error)))
        self._clean(outcome)
        return outcome

    def _take(self, message: Message, outcome: Outcome) -> None:
        is_shot = isinstance(message, Frame) and message.type == "shot"
        if (
            not is_shot
            or len(self._shots) == SHOTS_AT_ONCE
            or (self._shots and self._shots[0][0].key != message.key)
        ):
            self._clean(outcome)
        match message:
            case Faulty():
                raise InputError(message.reason)
            case Skip():
                self._close(message, outcome)
            case Start():
                self._close(message, outcome)
                channels = len(self.setup.instrument.channels)
                kept_px = self._drifts_px.get((message.source, self.setup.drift_basis), np.zeros(channels))
                self.bursts[message.key] = Burst(self.setup, message, kept_px)
                if message.lost_bursts:
                    gap = {"time": message.time, "frames": "burst", "count": message.lost_bursts, "runs": []}
                    outcome.results.append({"type": "missing", **self.bursts[message.key].header, **gap})
            case Frame(type="shot"):
                self._shots.append((message, self._burst_of(message).admit(message)))
            case Frame():
                burst = self._burst_of(message)
                outcome.results.append(burst.add_dark(message, burst.admit(message)))
            case Stop():
                self._burst_of(message)
                self._close(message, outcome)

    def _burst_of(self, message: InBurst) -> Burst:
        burst = self.bursts.get(message.key)
        if burst is None or burst.start.burst != message.burst:
            raise InputError(f"the burst {message.burst} is not open: it had no start, or is closed")
        return burst

    def _clean(self, outcome: Outcome) -> None:
        if self._shots:
            frames, pixels = zip(*self._shots, strict=True)
            self._shots = []
            burst = self.latest = self.bursts[frames[0].key]
            try:
                outcome.results += list(burst.add_shots(frames, np.array(pixels, dtype=np.float64)))
            except Exception as error:
                reason = _reason(error)
                outcome.results += [self._rejection(frame, reason) for frame in frames]

    def _close(self, message: Start | Stop | Skip, outcome: Outcome) -> None:
        if burst := self.bursts.pop(message.key, None):
            try:
                results, jobs = burst.close(message if isinstance(message, Stop) else None)
            except Exception as error:
                outcome.results.append(rejection(_reason(error)) | burst.header)
                return
            outcome.results += results
            result = next(each for each in results if each["type"] == "burst")
            outcome.closed.append(Closed(burst, result, jobs, message.seq - isinstance(message, Start)))
            self._drifts_px[burst.start.source, burst.setup.drift_basis] = burst.drift_px

    def _rejection(self, message: Message, reason: str) -> Fields:
        burst = self.bursts.get(message.key)
        result = rejection(reason) | (burst.header if burst else {})
        result |= {"source": message.source, "stream": message.stream, "message": message.seq}
        if isinstance(message, InBurst):
            result |= {"burst": message.burst, "time": message.time}
        if isinstance(message, Frame):
            result[message.type] = message.number
        return result


def _reason(error: Exception) -> str:
    """Why a message is rejected. A fault of our own would otherwise block its stream at each resend.

    A shortage of the machine's is raised again instead, since that passes.
    """
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, OSError | MemoryError):
        raise error
    _log.error("a message could not be processed", exc_info=error)
    return f"shotline failed on this message: {error!r:.200}"


def rejection(reason: str) -> Fields:
    return own_result("rejected", flags=["rejected"], composition=None, reason=reason)
