"""The state machine behind the daemon and `predict`: messages in, results and jobs out, with no I/O."""

import logging
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from shotline.arrays import Counts, Floats
from shotline.daemon.pipeline.burst import Burst
from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.pipeline.drift import KeptDrift
from shotline.daemon.pipeline.lifecycle import State, transition
from shotline.daemon.pipeline.posterior_job import Job
from shotline.daemon.protocol.messages import Faulty, Frame, InBurst, Message, Start, Stop, StreamKey
from shotline.daemon.protocol.results import (
    UNNUMBERED,
    BurstResult,
    Origin,
    RejectedResult,
    Result,
    explanation,
    missing,
    origin,
)
from shotline.errors import InputError
from shotline.flags import Flag

SHOTS_AT_ONCE = 8
"""More would not stay in the processor's cache."""

_log = logging.getLogger("shotline")


@dataclass(frozen=True)
class Closed:
    burst: Burst
    result: BurstResult
    jobs: list[Job]
    last_message: int

    @cached_property
    def signature(self) -> bytes | None:
        """What novelty compares. None for titanium, and for a burst with no good shot."""
        return self.burst.signature() if self.result["good_shots"] else None


@dataclass
class Outcome:
    results: list[Result] = field(default_factory=list)
    closed: list[Closed] = field(default_factory=list)

    @property
    def burst(self) -> BurstResult:
        """The result of the last burst that closed."""
        if not self.closed:
            raise InputError(
                "; ".join(filter(None, map(explanation, self.results[-1:]))) or "no burst has closed"
            )
        return self.closed[-1].result

    @property
    def jobs(self) -> list[Job]:
        return [job for each in self.closed for job in each.jobs]


class Pipeline:
    """Attributes:
    bursts: the open burst of each stream that has one.
    latest: the burst that had the last shot.
    drift: what the next bursts start from.
    """

    def __init__(self, setup: Setup, rejects_on_faults: bool = False, namer: Executor | None = None) -> None:
        """A daemon `rejects_on_faults` of its own too, since the message would otherwise come for ever.

        A `namer` names the elements of closed bursts while the next messages are processed.
        """
        self.setup, self._rejects_on_faults, self._namer = setup, rejects_on_faults, namer
        self._namings: list[tuple[Future[None], Callable[[], None]]] = []
        self.bursts: dict[StreamKey, Burst] = {}
        self.drift = KeptDrift()
        self.latest: Burst | None = None
        self._shots: list[tuple[Frame, Counts]] = []

    def start_from(self, source: str, drift_px: object) -> None:
        """Forget all kept drift but this source's, which becomes `drift_px` (channels,)."""
        self.drift = KeptDrift({self.setup.drift_key(source): drift_px})

    def process(self, messages: Iterable[Message]) -> Outcome:
        """Each stream's messages must come in order. Shots in a row are cleaned together, which is faster."""
        outcome = Outcome()
        for message in messages:
            try:
                self._take(message, outcome)
            except Exception as error:
                self._clean(outcome)
                outcome.results.append(self._rejection(message, self._reason(error)))
        self._clean(outcome)
        while self._namings:  # from the far end, so that both threads work until they meet
            future, name = self._namings.pop()
            name() if future.cancel() else future.result()
        return outcome

    def _take(self, message: Message, outcome: Outcome) -> None:
        is_shot, burst = isinstance(message, Frame) and message.type == "shot", self.bursts.get(message.key)
        if self._shots and (not is_shot or len(self._shots) == SHOTS_AT_ONCE or burst is not self.latest):
            self._clean(outcome)
        if isinstance(message, Faulty):
            raise InputError(message.reason)
        if burst and isinstance(message, (Frame, Stop)) and message.burst != burst.start.burst:
            burst = None
        step = transition(State.OPEN if burst else State.CLOSED, message)
        if step is None:
            raise InputError(
                f"the burst {getattr(message, 'burst', '')} is not open: it had no start, or is closed"
            )
        if step.gives_result:
            self._close(message, outcome)
        if isinstance(message, Start):
            self._open(message, outcome)
        elif burst and isinstance(message, Frame):
            pixels = burst.admit(message)
            if is_shot:
                self._shots.append((message, pixels))
                self.latest = burst
            else:
                outcome.results.append(burst.add_dark(message, pixels))

    def _open(self, start: Start, outcome: Outcome) -> None:
        kept_px = self.drift.get(self.setup.drift_key(start.source), len(self.setup.instrument.channels))
        burst = self.bursts[start.key] = Burst(self.setup, start, kept_px)
        if start.lost_bursts:
            outcome.results.append(
                {**missing(burst.origin(start.time), "burst", []), "count": start.lost_bursts}
            )

    def _clean(self, outcome: Outcome) -> None:
        if self._shots and (burst := self.latest):
            frames, pixels = zip(*self._shots, strict=True)
            self._shots = []
            try:
                outcome.results += list(burst.add_shots(frames, np.array(pixels, dtype=np.float64)))
            except Exception as error:
                reason = self._reason(error)
                outcome.results += [self._rejection(frame, reason) for frame in frames]

    def _close(self, message: Message, outcome: Outcome) -> None:
        burst = self.bursts.pop(message.key)
        try:
            gaps, result, unnamed, unsampled, jobs = burst.close(
                message if isinstance(message, Stop) else None
            )
            if unnamed is not None:
                self._name_elements(burst.setup, unnamed, result)
        except Exception as error:
            outcome.results.append(rejection(self._reason(error), burst.origin(burst.start.time)))
            return
        outcome.results += [*gaps, result, *unsampled]
        last_message = message.seq - 1 if isinstance(message, Start) else message.seq
        if outcome.closed and outcome.closed[-1].burst is not self.latest:  # a batch may close dozens
            outcome.closed[-1].burst.shed()
        outcome.closed.append(Closed(burst, result, jobs, last_message))
        self.drift.keep(burst.setup.drift_key(burst.start.source), result["drift_px"])

    def _name_elements(self, setup: Setup, mean: Floats, result: BurstResult) -> None:
        def name() -> None:
            result["elements"] = setup.identifier.elements(mean)

        if self._namer:
            self._namings.append((self._namer.submit(name), name))
        else:
            name()

    def _reason(self, error: Exception) -> str:
        """Why a message is rejected. A shortage of the machine's passes, so it is raised again."""
        if isinstance(error, InputError):
            return str(error)
        if not self._rejects_on_faults or isinstance(error, OSError | MemoryError):
            raise error
        _log.error("a message could not be processed", exc_info=error)
        return f"shotline failed on this message: {error!r:.200}"

    def _rejection(self, message: Message, reason: str) -> RejectedResult:
        burst = self.bursts.get(message.key)
        result = rejection(reason, origin(message.source))
        result["stream"], result["message"] = message.stream, message.seq
        if burst:
            result["burst"], result["target"] = burst.start.burst, burst.start.target
        if isinstance(message, InBurst):
            result["burst"], result["time"] = message.burst, message.time
        if isinstance(message, Frame):
            result[message.type] = message.number
        return result


def rejection(reason: str, about: Origin | None = None) -> RejectedResult:
    about = about or origin()
    return {
        "type": "rejected",
        "seq": UNNUMBERED,
        "source": about["source"],
        "burst": about["burst"],
        "target": about["target"],
        "time": about["time"],
        "flags": [Flag.REJECTED],
        "composition": None,
        "reason": reason,
    }
