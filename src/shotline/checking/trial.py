"""Firing a scenario at a daemon, and keeping what was sent beside what came back."""

import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

from shotline.checking.truth import PLASMA, Truth
from shotline.daemon.client.requests import status
from shotline.daemon.client.sender import Sender
from shotline.daemon.client.subscriber import Subscriber
from shotline.daemon.protocol.results import (
    BurstResult,
    DarkResult,
    MissingResult,
    PosteriorResult,
    RejectedResult,
    Result,
    ShotResult,
)
from shotline.daemon.protocol.wire import Fields
from shotline.instruments.take import Take
from shotline.progress import Progress
from shotline.simulator.bursts import simulate
from shotline.simulator.faults import FaultyTake, Plan, inject, runs
from shotline.simulator.grains import Grains
from shotline.simulator.pacing import stream
from shotline.simulator.scenario import Scenario

FrameKey = tuple[str, int]
"""Whether it is a "shot" or a "dark", and its number."""
FrameResult = ShotResult | DarkResult | RejectedResult

POLL_S = 0.1


@dataclass
class Record:
    """One burst: its truth, its faults, what was sent of it, and its results.

    Attributes:
        label: its number and target, for messages.
        truth: None for a row of a slab.
        spots: for a row of a slab, the truth of each shot whose spot lies within one mineral.
        plasma: the true temperature and density.
        sent: for each frame that left the simulator, in that order, when each copy of it did.
        answered: when each frame's first result came, on the same clock.
        posteriors: by the digest of their model.
    """

    label: str
    plan: Plan = field(default_factory=Plan)
    truth: Truth | None = None
    spots: dict[int, Truth] = field(default_factory=dict)
    plasma: dict[str, float] = field(default_factory=dict)
    sent: dict[FrameKey, list[float]] = field(default_factory=dict)
    answered: dict[FrameKey, float] = field(default_factory=dict)
    frames: dict[FrameKey, list[FrameResult]] = field(default_factory=dict)
    gaps: list[MissingResult] = field(default_factory=list)
    endings: list[BurstResult] = field(default_factory=list)
    posteriors: dict[str, PosteriorResult] = field(default_factory=dict)

    @property
    def burst(self) -> BurstResult | None:
        return self.endings[-1] if self.endings else None

    def shot(self, number: int) -> ShotResult | None:
        return next((each for each in self.frames.get(("shot", number), ()) if each["type"] == "shot"), None)

    def times_missing(self, key: FrameKey) -> int:
        spans = (span for gap in self.gaps if gap["frames"] == key[0] for span in gap["runs"])
        return sum(first <= key[1] <= last for first, last in spans)

    def add(self, result: Result) -> None:
        if result["type"] == "shot":
            result.pop("spectrum", None)
            self._add_frame(("shot", result["shot"]), result)
        elif result["type"] == "dark":
            self._add_frame(("dark", result["dark"]), result)
        elif result["type"] == "rejected" and "shot" in result:
            self._add_frame(("shot", result["shot"]), result)
        elif result["type"] == "rejected" and "dark" in result:
            self._add_frame(("dark", result["dark"]), result)
        elif result["type"] == "missing":
            self.gaps.append(result)
        elif result["type"] == "posterior":
            self.posteriors[result["model"]] = result
        elif result["type"] == "burst":
            if replaced := result.get("replaces"):
                self.gaps = [gap for gap in self.gaps if gap["seq"] > replaced]
                self.endings = [ending for ending in self.endings if ending["seq"] != replaced]
                self.posteriors = {}
            self.endings.append(result)

    def _add_frame(self, key: FrameKey, result: FrameResult) -> None:
        self.answered.setdefault(key, time.monotonic())
        self.frames.setdefault(key, []).append(result)


class _NotingSender(Sender):
    """Notes each frame as it leaves, after the faults."""

    records: dict[str, Record]

    def post(self, fields: Fields) -> None:
        if "number" in fields:
            sent = self.records[fields["burst"]].sent
            sent.setdefault((fields["type"], fields["number"]), []).append(time.monotonic())
        super().post(fields)


@dataclass
class Trial:
    """One run of a scenario through the daemon at `address`.

    Attributes:
        rate_hz: with 0, each shot follows when the daemon has the one before. Latency is then not queueing.
        timeout_s: how long to wait for a daemon that makes no headway.
        records: by the burst's name, which no other run shares.
    """

    scenario: Scenario
    bursts: int
    seed: int
    rate_hz: float
    address: str
    key: str | Path | None
    source: str
    timeout_s: float
    progress: Progress
    records: dict[str, Record] = field(default_factory=dict)

    def run(self) -> list[Record]:
        all_sent, given_up = Event(), Event()
        since = self._status()["seq"]
        with ThreadPoolExecutor(1) as thread:
            listening = thread.submit(self._listen, since, all_sent, given_up)
            try:
                self._send(lambda: listening.done() and listening.result())
                all_sent.set()
                listening.result()
            finally:
                given_up.set()
        return list(self.records.values())

    def _status(self) -> Fields:
        return status(self.address, self.timeout_s, self.key)

    def _takes(self) -> Iterator[Take]:
        scenario = self.scenario
        truths = [Truth(target) for target in scenario.targets]
        grains = Grains(scenario, self.seed) if scenario.slab else None
        for index, burst in enumerate(simulate(scenario, self.bursts, self.seed)):
            name = uuid.uuid4().hex[:16]
            record = self.records[name] = Record(f"burst {index + 1} ({burst.target})")
            if grains:
                shares = enumerate(grains.row(index % scenario.bursts).shares, 1)
                record.spots = {number: truths[spot.argmax()] for number, spot in shares if spot.max() == 1}
            else:
                record.truth = truths[index % len(truths)]
                record.plasma = {quantity: burst.truth[quantity] for quantity in PLASMA}
            yield Take(burst.target, burst.recording, burst.kind, burst.known, name)

    def _noted(self, take: FaultyTake) -> FaultyTake:
        self.records[str(take.name)].plan = take.plan
        return take

    def _send(self, raise_if_deaf: Callable[[], object]) -> None:
        for takes in runs(map(self._noted, inject(self._takes(), self.scenario, self.seed))):
            with _NotingSender(
                self.address, self.source, key=self.key, block=True, timeout_s=self.timeout_s
            ) as sender:
                sender.records = self.records

                def before_shot(sender: Sender = sender) -> None:
                    raise_if_deaf()
                    if not self.rate_hz:
                        sender.flush()
                    self.progress("shots", self.bursts * self.scenario.shots, 1)

                stream(takes, sender, self.rate_hz, before_shot)
                sender.flush()
                sender.rejected = 0  # they are judged, so it need not warn of them

    def _listen(self, since: int, all_sent: Event, given_up: Event) -> None:
        """Collect results until all have come, or the daemon has no more to give or makes no headway."""
        samplers, finished = len(self._status()["sampling_models"]), set[str]()
        last_seq, asked_at, headway_at = None, 0.0, time.monotonic()
        with Subscriber(self.address, since, self.key) as subscriber:
            while not given_up.is_set() and (last_seq is None or (subscriber.seq or 0) < last_seq):
                result, now = subscriber.receive(POLL_S), time.monotonic()
                if result and (record := self.records.get(name := result["burst"] or "")):
                    record.add(result)
                    headway_at = now
                    if record.burst and len(record.posteriors) >= samplers and name not in finished:
                        finished.add(name)
                        self.progress("bursts and posteriors", self.bursts, 1)
                if not all_sent.is_set():
                    headway_at = now
                elif now - headway_at > self.timeout_s:
                    return
                elif last_seq is None and now - asked_at > 2 * POLL_S:
                    state, asked_at = self._status(), now
                    is_open = any(each["burst"] in self.records for each in state["open_bursts"])
                    if not is_open and (len(finished) == self.bursts or not state["backlog"]):
                        last_seq = state["seq"]
                if result and result["type"] == "posterior" and last_seq is None:
                    headway_at = now  # those of other sources shorten the queue too
