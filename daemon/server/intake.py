"""Exactly once: each stream's next messages go through the pipeline and into the journal together."""

import json
import time
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import cast

import structlog

from shotline.daemon.journal.histories import Histories
from shotline.daemon.journal.writer import Journal, Stream
from shotline.daemon.pipeline.burst import Burst
from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.pipeline.lifecycle import State, pauses, transition
from shotline.daemon.pipeline.streams import Outcome, Pipeline
from shotline.daemon.protocol.messages import (
    Arrival,
    Frame,
    InBurst,
    Message,
    Skip,
    Start,
    Stop,
    StreamKey,
    decode,
)
from shotline.daemon.protocol.results import Header, Result, missing, origin
from shotline.daemon.protocol.wire import WINDOW, Fields, unpack
from shotline.daemon.server.repeats import extended_opening, is_repeat
from shotline.errors import InputError

MAX_OPEN_BURSTS = 256
MAX_SOURCES = 1_000
MAX_CONNECTIONS = 10_000
SNAPSHOT_MESSAGES = 2_000
"""A burst is saved after so many messages, so that rebuilding it never takes more of them."""
REFUSED = -1

log = structlog.get_logger()


@dataclass
class Receipt:
    """What to send once the transaction is committed. `packed` are the `results` as they are published."""

    packed: list[bytes] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    acks: dict[tuple[bytes, StreamKey], Fields] = field(default_factory=dict)


class Intake:
    """Takes messages within its own `transaction`.

    Attributes:
        sources: when each was last heard.
    """

    def __init__(self, setup: Setup, journal: Journal) -> None:
        self._pipeline, self._namer = Pipeline(setup), ThreadPoolExecutor(1, "elements")
        self._journal, self._most_open = journal, MAX_OPEN_BURSTS
        self.sources: dict[str, float] = {}
        self._heard_at: dict[StreamKey, float] = {}
        self._acked: OrderedDict[tuple[bytes, StreamKey], int] = OrderedDict()  # by connection and stream
        self._ahead = True
        self._recover()

    @contextmanager
    def transaction(self) -> Iterator[Receipt]:
        """Its memory runs ahead of the journal meanwhile. After a failure, it is read back from there."""
        self._recover()
        receipt = Receipt()
        with self._journal.transaction():
            self._ahead = True
            yield receipt
        self._ahead = False
        for connection, ack in receipt.acks.items():
            if ack["type"] == "ack" or ack.get("fatal"):
                self._acked[connection] = ack.get("seq", REFUSED)
                self._acked.move_to_end(connection)
        while len(self._acked) > MAX_CONNECTIONS:
            self._acked.popitem(last=False)

    def _recover(self) -> None:
        if not self._ahead:
            return
        self._pipeline = Pipeline(self._pipeline.setup, rejects_on_faults=True, namer=self._namer)
        self._heard_at, self._histories = {}, Histories(self._journal)
        for key in self._journal.open_streams():
            self._reopen(key, self._journal.stream(key))
            self._heard_at[key] = time.monotonic()
        self._ahead = False

    @property
    def open_bursts(self) -> list[Header]:
        return [burst.header for burst in self._pipeline.bursts.values()]

    @property
    def latest(self) -> Burst | None:
        return self._pipeline.latest

    def position(self, key: StreamKey) -> Fields:
        """Where a stream stands, for a sender that has lost its own record."""
        stream = self._journal.find_stream(key) or Stream(0)
        stop = unpack(stream.stop) if stream.stop else None
        return {"seq": stream.seq, "stop": stop, "resumable": self._journal.can_rebuild(stream)}

    def take(self, key: StreamKey, arrivals: Sequence[Arrival], receipt: Receipt, peer: bytes = b"") -> None:
        """Take the messages that are next in a stream. A repeat, or one after a gap, only gets an ack.

        A connection that begins the stream anew is acknowledged only as far as its messages prove repeats.
        """
        if refusal := self._over_limit(key):
            receipt.acks[peer, key] = {"type": "error", "reason": refusal}
            return
        self.sources[key[0]] = time.monotonic()
        stream, first_result = self._journal.stream(key), len(receipt.results)
        acked = self._acked.get((peer, key), stream.seq if arrivals[0][0].seq > 1 else 0)
        taken: list[Arrival] = []
        for message, packed in arrivals:
            is_skip, last = isinstance(message, Skip), taken[-1][0].seq if taken else stream.seq
            if acked == REFUSED or (message.seq > acked + 1 and not is_skip):
                continue
            acked = max(acked, message.seq)
            if message.seq > last and not taken and self._comes_too_late(stream, message):
                acked = REFUSED
            elif message.seq > last:
                taken.append((message, packed))
                if pauses(message):
                    self._process(key, stream, taken, receipt)
                    taken = []
            elif not is_skip and not is_repeat(self._journal, stream, message, packed):
                acked = REFUSED
        if taken:
            self._process(key, stream, taken, receipt)
        receipt.acks[peer, key] = _answer(key, acked, receipt.results[first_result:])

    def _comes_too_late(self, stream: Stream, message: Message) -> bool:
        """Whether a frame follows a resumable stop, and retention has deleted its burst meanwhile.

        It is refused and not rejected, so that its sender can put it in a new burst.
        """
        if not (stream.state is State.PAUSED and stream.stop and isinstance(message, Frame)):
            return False
        return unpack(stream.stop)["seq"] == stream.seq and not self._journal.can_rebuild(stream)

    def _process(self, key: StreamKey, stream: Stream, taken: Sequence[Arrival], receipt: Receipt) -> None:
        """Only the last of the messages may pause the burst."""
        messages = [message for message, _ in taken]
        last, before = messages[-1], stream.seq
        if stream.state is State.PAUSED:
            self._resume(key, stream, messages)
        if any(isinstance(message, Start) for message in messages):
            self._pipeline.start_from(key[0], self._journal.state(self._pipeline.setup.drift_key(key[0])))
        with self._journal.frames.adding(stream.id, taken):
            outcome = self._pipeline.process(messages)
        if isinstance(last, Skip):
            outcome.results.append(_gap(last, messages[-2].seq if len(messages) > 1 else before))
        stream.opening = extended_opening(stream.opening, messages)
        stream.stop = next(
            (packed for each, packed in reversed(taken) if isinstance(each, Stop)), stream.stop
        )
        stream.seq = last.seq
        self._record(key, stream, outcome, receipt, last)
        burst = self._pipeline.bursts.get(key)
        if burst and _periods(before, burst) < _periods(stream.seq, burst):
            self._journal.save_snapshot(stream, burst)

    def _over_limit(self, key: StreamKey) -> str | None:
        """Such a stream is not acknowledged, so its sender keeps its frames until there is room."""
        if key not in self._pipeline.bursts and len(self._pipeline.bursts) >= self._most_open:
            return f"the daemon has its limit of {self._most_open} open bursts"
        if key[0] not in self.sources and len(self.sources) >= MAX_SOURCES:
            quietest = min(self.sources, key=self.sources.__getitem__)
            if time.monotonic() - self.sources[quietest] < 3600:
                return f"the daemon has its limit of {MAX_SOURCES} sources in an hour"
            del self.sources[quietest]
        return None

    def use(self, setup: Setup, most_open: int | None = None) -> None:
        """For the bursts that start from now on. `most_open` lowers the limit of open bursts."""
        self._pipeline.setup, self._most_open = setup, min(most_open or MAX_OPEN_BURSTS, MAX_OPEN_BURSTS)

    def discount(self, deaf_s: float) -> None:
        """Do not count as the senders' silence a time in which the daemon was not listening."""
        now = time.monotonic()
        self._heard_at = {key: min(at + deaf_s, now) for key, at in self._heard_at.items()}
        self.sources = {source: min(at + deaf_s, now) for source, at in self.sources.items()}

    def silent(self, timeout_s: float) -> list[StreamKey]:
        self._recover()
        return [key for key, heard_at in self._heard_at.items() if time.monotonic() - heard_at > timeout_s]

    def time_out(self, key: StreamKey, receipt: Receipt) -> None:
        """Give a burst that has gone silent its result. It opens again if its sender comes back."""
        stream = self._journal.stream(key)
        pause = Skip(type="skip", source=key[0], stream=key[1], seq=stream.seq)
        self._record(key, stream, self._pipeline.process([pause]), receipt, pause)

    def save_burst(self, key: StreamKey) -> None:
        """Make an open burst independent of its frames so far."""
        self._recover()
        if burst := self._pipeline.bursts.get(key):
            self._journal.save_snapshot(self._journal.stream(key), burst)

    def _record(
        self, key: StreamKey, stream: Stream, outcome: Outcome, receipt: Receipt, last: Message
    ) -> None:
        journal, before = self._journal, (stream.start_seq, stream.open)
        first_result = journal.last_seq + 1
        if outcome.closed:
            first_result = self._add_bursts(stream, outcome, first_result)
        burst = self._pipeline.bursts.get(key)
        if burst:
            self._note_start(stream, burst, first_result)
            self._heard_at[key] = time.monotonic()
        else:
            self._heard_at.pop(key, None)
            paused = pauses(last) and outcome.closed and outcome.closed[-1].last_message == last.seq
            if paused and isinstance(
                last, Skip
            ):  # its frames may be deleted, or lack those that were skipped
                journal.save_snapshot(stream, outcome.closed[-1].burst)
            elif not paused and (outcome.closed or stream.open):
                stream.start_seq = None
                journal.delete_snapshot(stream)
        stream.open = burst is not None
        journal.save_stream(stream, burst_changed=before != (stream.start_seq, stream.open))
        receipt.packed += journal.add_results(outcome.results)
        receipt.results += outcome.results

    def _add_bursts(self, stream: Stream, outcome: Outcome, first_result: int) -> int:
        """Those that closed, whose results are numbered from `first_result`. Gives the seq after the last."""
        journal, drifts = self._journal, {}
        seqs = {id(result): seq for seq, result in enumerate(outcome.results, first_result)}
        for closed in outcome.closed:
            seq, burst = seqs[id(closed.result)], closed.burst
            if burst.start.seq == stream.start_seq:  # it began in an earlier commit
                first_result = stream.start_result or first_result
                journal.replace_burst(closed, stream)
            journal.add_burst(seq, closed, stream, first_result)
            self._histories.score(seq, closed.result, burst.setup.signature_basis, closed.signature)
            drifts[burst.setup.drift_key(burst.start.source)] = closed.result["drift_px"]
            if closed is outcome.closed[-1]:
                self._note_start(stream, burst, first_result)
            first_result = seq + 1
        for key, drift_px in drifts.items():
            journal.save_state(key, drift_px)
        return first_result

    def _note_start(self, stream: Stream, burst: Burst, first_result: int) -> None:
        if stream.start_seq != burst.start.seq:
            stream.start_seq, stream.start_result = burst.start.seq, first_result
            stream.start_drift = json.dumps(burst.kept_drift_px.tolist())
            self._journal.delete_snapshot(stream)

    def _resume(self, key: StreamKey, stream: Stream, messages: Sequence[Message]) -> None:
        """Open a burst that has had a result, if these messages go on with it."""
        following = next((message for message in messages if isinstance(message, InBurst)), None)
        if following is None or not (step := transition(State.PAUSED, following)) or not step.resumes:
            return
        self._reopen(key, stream)
        if not (burst := self._pipeline.bursts.get(key)) or burst.start.burst != following.burst:
            self._pipeline.bursts.pop(key, None)
            stream.start_seq = None
            self._journal.delete_snapshot(stream)
            self._journal.save_stream(stream, burst_changed=True)

    def _reopen(self, key: StreamKey, stream: Stream) -> None:
        """A burst that cannot be rebuilt stays closed, and its later frames are rejected."""
        try:
            if self._journal.can_rebuild(stream):
                self._pipeline.bursts[key] = self._rebuilt(key, stream)
        except (InputError, LookupError, TypeError, ValueError) as error:
            log.error("an open burst cannot be rebuilt", source=key[0], reason=repr(error))

    def _rebuilt(self, key: StreamKey, stream: Stream) -> Burst:
        """From its snapshot, if any, and its later messages, under the setup that it began with."""
        journal, setup = self._journal, self._pipeline.setup
        snapshot = journal.snapshot(stream)
        first = snapshot.seq + 1 if snapshot else stream.start_seq or 0
        digests = snapshot.digests if snapshot else journal.setup_at(journal.frame_id(stream, first) or 0)
        if digests != setup.digests:
            setup = journal.setup(digests, setup.spectra)
        pipeline = Pipeline(setup, rejects_on_faults=True)
        if snapshot:
            pipeline.bursts[key] = Burst.restored(pipeline.setup, snapshot.state)
        pipeline.start_from(key[0], json.loads(stream.start_drift or "[]"))
        messages = (cast("Message", decode(packed)) for packed in journal.messages_from(stream, first))
        pipeline.process(message for message in messages if not pauses(message))
        return pipeline.bursts[key]


def _periods(seq: int, burst: Burst) -> int:
    return max(seq - burst.start.seq, 0) // SNAPSHOT_MESSAGES


def _gap(skip: Skip, after: int) -> Result:
    """The result for messages that were acknowledged once, and that this journal does not have."""
    return {**missing(origin(skip.source), "message", [[after + 1, skip.seq]]), "stream": skip.stream}


def _answer(key: StreamKey, acked: int, results: Sequence[Result]) -> Fields:
    if acked == REFUSED:
        reason = (
            f"the stream {key[1]!r} of {key[0]!r} has had other messages, or its burst can no longer go on. "
            "Give each run a new stream name"
        )
        return {"type": "error", "reason": reason, "stream": key[1], "fatal": True}
    rejected = [
        {"seq": r["message"], "reason": r["reason"]}
        for r in results
        if r["type"] == "rejected" and "message" in r
    ]
    return {"type": "ack", "stream": key[1], "seq": acked, "window": WINDOW, "rejected": rejected}
