"""Exactly once: each stream's next messages go through the pipeline and into the journal together."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import cast

from shotline.daemon.burst import Burst
from shotline.daemon.journal import Journal, Stream
from shotline.daemon.messages import Message, Skip, Start, StreamKey, decode
from shotline.daemon.pipeline import Outcome, Pipeline
from shotline.daemon.protocol import WINDOW, Fields
from shotline.daemon.setup import Setup

MAX_OPEN_BURSTS = 256
MAX_SOURCES = 1_000


@dataclass
class Receipt:
    """What to send once the transaction is committed. `fields` are the `results` before packing."""

    results: list[bytes] = field(default_factory=list)
    fields: list[Fields] = field(default_factory=list)
    acks: dict[StreamKey, Fields] = field(default_factory=dict)


def _drift_key(setup: Setup, source: str) -> str:
    return f"drift/{setup.drift_basis}/{source}"


class Intake:
    """Its memory runs ahead of the journal during a transaction. If one fails, make a new `Intake`.

    Attributes:
        sources: when each was last heard.
    """

    def __init__(self, setup: Setup, journal: Journal) -> None:
        self._pipeline = Pipeline(setup)
        self._journal = journal
        self.sources: dict[str, float] = {}
        self._heard_at: dict[StreamKey, float] = {}
        for key in journal.open_streams():
            self._reopen(key, journal.stream(key))

    @property
    def open_bursts(self) -> list[Fields]:
        return [burst.header for burst in self._pipeline.bursts.values()]

    @property
    def latest(self) -> Burst | None:
        return self._pipeline.latest

    def take(self, key: StreamKey, arrivals: Sequence[tuple[Message, bytes]], receipt: Receipt) -> None:
        """Take the messages that are next in a stream. A repeat, or one after a gap, only gets an ack."""
        if refusal := self._over_limit(key):
            receipt.acks[key] = {"type": "error", "reason": refusal}
            return
        self.sources[key[0]] = time.monotonic()
        stream = self._journal.stream(key)
        messages: list[Message] = []
        frames = []
        for message, packed in arrivals:
            if message.seq == stream.seq + 1 or (isinstance(message, Skip) and message.seq > stream.seq):
                stream.seq = message.seq
                messages.append(message)
                frames.append((message.seq, packed))
        outcome = Outcome()
        if messages:
            if stream.start_seq and not stream.open and not isinstance(messages[0], Start | Skip):
                self._reopen(key, stream)
            if any(isinstance(message, Start) for message in messages):
                self._pipeline.keep_drift(key[0], self._kept_drift(key[0]))
            with self._journal.adding_frames(stream, frames):
                outcome = self._pipeline.process(messages)
            self._record(key, stream, outcome, receipt)
        rejected = [
            {"seq": r["message"], "reason": r["reason"]} for r in outcome.results if r["type"] == "rejected"
        ]
        receipt.acks[key] = {
            "type": "ack",
            "stream": key[1],
            "seq": stream.seq,
            "window": WINDOW,
            "rejected": rejected,
        }

    def _over_limit(self, key: StreamKey) -> str | None:
        """Such a stream is not acknowledged, so its sender keeps its frames until there is room."""
        if key not in self._pipeline.bursts and len(self._pipeline.bursts) >= MAX_OPEN_BURSTS:
            return f"the daemon has its limit of {MAX_OPEN_BURSTS} open bursts"
        if key[0] not in self.sources and len(self.sources) >= MAX_SOURCES:
            quietest = min(self.sources, key=self.sources.__getitem__)
            if time.monotonic() - self.sources[quietest] < 3600:
                return f"the daemon has its limit of {MAX_SOURCES} sources in an hour"
            del self.sources[quietest]
        return None

    def use(self, setup: Setup) -> None:
        """For the bursts that start from now on."""
        self._pipeline.setup = setup

    def excuse_silence(self) -> None:
        """It is the daemon that has not been listening."""
        self._heard_at = dict.fromkeys(self._heard_at, time.monotonic())
        self.sources = dict.fromkeys(self.sources, time.monotonic())

    def silent(self, timeout_s: float) -> list[StreamKey]:
        return [key for key, heard_at in self._heard_at.items() if time.monotonic() - heard_at > timeout_s]

    def time_out(self, key: StreamKey, receipt: Receipt) -> None:
        """Give a burst that has gone silent its result. It opens again if its sender comes back."""
        stream = self._journal.stream(key)
        outcome = self._pipeline.process([Skip(type="skip", source=key[0], stream=key[1], seq=stream.seq)])
        self._record(key, stream, outcome, receipt, resumable=True)

    def _record(
        self, key: StreamKey, stream: Stream, outcome: Outcome, receipt: Receipt, resumable: bool = False
    ) -> None:
        journal, before = self._journal, (stream.start_seq, stream.open)
        next_seq = journal.last_seq + 1
        for closed in outcome.closed:
            seq = next_seq + next(at for at, each in enumerate(outcome.results) if each is closed.result)
            began_earlier = closed.burst.start.seq == stream.start_seq
            journal.add_burst(seq, closed, stream, (began_earlier and stream.start_result) or next_seq)
            journal.save_state(_drift_key(closed.burst.setup, key[0]), closed.result["drift_px"])
        burst = self._pipeline.bursts.get(key)
        stream.open = burst is not None
        if burst is None:
            self._heard_at.pop(key, None)
            stream.start_seq = stream.start_seq if resumable else None
        else:
            self._heard_at[key] = time.monotonic()
            if stream.start_seq != burst.start.seq:
                stream.start_seq, stream.start_result = burst.start.seq, next_seq
                stream.start_drift = json.dumps(burst.kept_drift_px.tolist())
        journal.save_stream(stream, burst_changed=before != (stream.start_seq, stream.open))
        receipt.results += journal.add_results(outcome.results)
        receipt.fields += outcome.results

    def _kept_drift(self, source: str) -> list[float]:
        journal, setup = self._journal, self._pipeline.setup
        kept: list[float] | None = journal.state(_drift_key(setup, source))
        # The first release kept drift by the instrument's name. It holds if the last burst had this basis.
        if kept is None and (by_name := journal.state(f"drift/{setup.instrument.name}/{source}")):
            digest = journal.latest_instrument(source)
            if digest and journal.setup([digest]).drift_basis == setup.drift_basis:
                kept = by_name
        return kept or []

    def _reopen(self, key: StreamKey, stream: Stream) -> None:
        """Rebuild a burst from its stored messages, under the setup that it began with."""
        if (first := self._journal.start_frame(stream)) is None:
            return
        current, digests = self._pipeline.setup, self._journal.setup_at(first)
        if digests != current.digests:
            self.use(self._journal.setup(digests, current.spectra))
        self._pipeline.keep_drift(key[0], json.loads(stream.start_drift or "[]"))
        for packed in self._journal.burst_messages(stream):
            self._pipeline.process([cast("Message", decode(packed))])
        self.use(current)
        self._heard_at[key] = time.monotonic()
