"""The one loop that owns the sockets and the journal: receive, process, commit, publish, acknowledge."""

import contextlib
import gc
import signal
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from threading import Event
from typing import Any

import structlog
import zmq

from shotline.daemon.alarms import Alarms
from shotline.daemon.gate import Gate
from shotline.daemon.intake import Intake, Receipt
from shotline.daemon.journal import Journal
from shotline.daemon.keys import Right
from shotline.daemon.messages import Message, Question, StreamKey, Swap, decode
from shotline.daemon.metrics import Metrics
from shotline.daemon.pipeline import rejection
from shotline.daemon.posteriors import no_posterior
from shotline.daemon.protocol import DEFAULT_ADDRESS, HEARTBEAT_S, Fields, as_f4, pack
from shotline.daemon.setup import Setup
from shotline.daemon.setups import Setups
from shotline.daemon.stopping import notify_systemd, stop_signal
from shotline.daemon.storage import Storage
from shotline.daemon.watching import Watch
from shotline.daemon.workers import Workers
from shotline.instruments.errors import InputError

BATCH_MESSAGES = 128
BATCH_BYTES = 16 * 2**20
MAX_FAILURES = 5
TICK_S = 0.1
NEEDS: dict[str, Right | None] = {"hello": None, "swap": "control"}
"""Any other question needs the right to read."""

log = structlog.get_logger()


@dataclass(frozen=True)
class Options:
    """As `shotline serve --help` explains them."""

    data: Path = Path("shotline-data")
    listen: str = DEFAULT_ADDRESS
    workers: int = 1
    posterior_deadline_s: float = 60.0
    burst_timeout_s: float = 60.0
    keys: Path | None = None
    open_to_anyone: bool = False
    reserve_mb: float = 500.0
    keep_days: float | None = None
    metrics: str | None = None
    silence_s: float = 600.0
    backlog_limit: int = 20


@dataclass
class Batch:
    """Whatever was waiting on the socket."""

    arrivals: dict[StreamKey, list[tuple[Message, bytes]]] = field(default_factory=lambda: defaultdict(list))
    peers: dict[StreamKey, bytes] = field(default_factory=dict)
    undecodable: list[Fields] = field(default_factory=list)
    begun: float = field(default_factory=time.monotonic)
    question: tuple[bytes, Question | Swap] | None = None


def serve(load: Callable[[], Setup], options: Options) -> None:
    """Run until SIGTERM or Ctrl-C. SIGHUP calls `load` again. Call it from the main thread."""
    setup, reload = load(), Event()
    with contextlib.ExitStack() as stack:
        stop = stack.enter_context(stop_signal())
        stack.callback(signal.signal, signal.SIGHUP, signal.signal(signal.SIGHUP, lambda *_: reload.set()))
        journal = stack.enter_context(Journal(options.data))
        gate = stack.enter_context(
            contextlib.closing(Gate(options.listen, options.keys, options.open_to_anyone))
        )
        workers = Workers(options.data, options.workers, options.posterior_deadline_s)
        stack.callback(workers.close)
        metrics = None
        if options.metrics:
            metrics = stack.enter_context(
                contextlib.closing(Metrics(options.metrics, options.open_to_anyone))
            )
        try:
            server = Server(setup, options, journal, gate, workers, metrics)
            log.info("ready", listen=options.listen, instrument=setup.instrument.name, data=str(options.data))
            gc.freeze()  # so that no collection walks all the libraries while a shot waits
            notify_systemd("READY=1")
            while not stop.is_set():
                if reload.is_set():
                    reload.clear()
                    server.reload(load)
                server.turn()
        except sqlite3.DatabaseError as error:
            raise InputError(f"{journal.path}: {error}. Try `shotline journal check`") from None
    log.info("stopped")


class Server:
    def __init__(
        self,
        setup: Setup,
        options: Options,
        journal: Journal,
        gate: Gate,
        workers: Workers,
        metrics: Metrics | None,
    ) -> None:
        self.options, self.journal, self.gate, self.workers = options, journal, gate, workers
        self.setups, self.alarms = Setups(journal, setup), Alarms(journal)
        self.watch, self.metrics = Watch(self.alarms), metrics
        self.storage = Storage(journal, options.reserve_mb, options.keep_days)
        self.intake = Intake(self.setups.current, journal)
        self._started_at = time.monotonic()
        self._tick_at = self._heartbeat_at = self._retry_at = self._latency_s = 0.0

    def turn(self) -> None:
        gate = self.gate
        watched: list[Any] = [gate.router, gate.authenticator, *(worker.fd for worker in self.workers.alive)]
        ready = [
            item for item, _ in zmq.zmq_poll([(item, zmq.POLLIN) for item in watched], int(TICK_S * 1000))
        ]
        now = time.monotonic()
        if gate.authenticator in ready:
            gate.admit()
        try:
            if now > self._tick_at or any(isinstance(item, int) for item in ready):
                self._tick_at = now + TICK_S
                self._tend()
            if gate.router in ready:
                self._take(self._receive())
        except sqlite3.OperationalError as error:
            # Nothing of the failed transaction was acknowledged, so the senders still have it.
            log.error("cannot write the journal", reason=str(error))
            self.alarms.set("low_disk", f"the journal cannot be written: {error}")
            self.intake, self._retry_at = Intake(self.setups.current, self.journal), now + 1
        if now > self._heartbeat_at:
            self._heartbeat_at = now + HEARTBEAT_S
            gate.publish(
                [pack({"type": "heartbeat", "seq": self.journal.last_seq, "journal": self.journal.id})]
            )
            notify_systemd("WATCHDOG=1")
            if self.metrics:
                self.metrics.update(self.status(), ready=not self.paused)

    def reload(self, load: Callable[[], Setup]) -> None:
        try:
            self.setups.use(load())
        except (InputError, OSError, sqlite3.OperationalError) as error:
            log.error("reload refused, so nothing has changed", reason=str(error))
        else:
            self._swapped()

    @property
    def paused(self) -> bool:
        return self.storage.low or time.monotonic() < self._retry_at

    def _receive(self) -> Batch:
        batch, size = Batch(), 0
        for peer, packed, rights in islice(self.gate.waiting(), BATCH_MESSAGES):
            try:
                if packed is None:
                    raise InputError("a message of several parts, expected one")
                message = decode(packed)
            except InputError as error:
                batch.undecodable += [rejection(str(error))] * ("send" in rights)
                self.gate.reply(peer, {"type": "error", "reason": str(error)})
                continue
            needed = NEEDS.get(message.type, "read") if isinstance(message, Question | Swap) else "send"
            if not rights or (needed and needed not in rights):
                self.gate.reply(peer, {"type": "error", "reason": f"you lack the right to {needed or 'ask'}"})
            elif isinstance(message, Question | Swap):
                batch.question = peer, message
                break  # an answer costs far more than a frame, so frames get their turn
            else:
                batch.arrivals[message.key].append((message, packed))
                batch.peers[message.key] = peer
                if (size := size + len(packed)) > BATCH_BYTES:
                    break
        return batch

    def _take(self, batch: Batch) -> None:
        if self.paused:
            for peer in set(batch.peers.values()):
                self.gate.reply(peer, {"type": "error", "reason": "the daemon's disk is full"})
        elif batch.arrivals or batch.undecodable:
            self._commit(batch)
        if batch.question:
            peer, question = batch.question
            try:
                answer = {"type": question.type, "request": question.request, "journal": self.journal.id}
                self.gate.reply(peer, answer | self._answer(question))
            except InputError as error:
                self.gate.reply(peer, {"type": "error", "reason": str(error)})

    def _commit(self, batch: Batch) -> None:
        receipt = Receipt()
        with self.journal.transaction():
            for key, arrivals in batch.arrivals.items():
                self.intake.take(key, arrivals, receipt)
            receipt.results += self.journal.add_results(batch.undecodable)
        self.gate.publish(receipt.results)
        self._latency_s = time.monotonic() - batch.begun
        for key, ack in receipt.acks.items():
            self.gate.reply(batch.peers[key], ack)
            if rejected := ack.get("rejected"):
                log.warning("rejected", source=key[0], count=len(rejected), reason=rejected[0]["reason"])
        self.watch.see(receipt.fields, self.setups.current.instrument.drift.flag_px)
        if self.metrics:
            self.metrics.latency.observe(self._latency_s)
        if batch.undecodable:
            log.warning("rejected", count=len(batch.undecodable), reason=batch.undecodable[0]["reason"])

    def _tend(self) -> None:
        self._tend_workers()
        if time.monotonic() < self._retry_at:
            return
        self.storage.prune()
        self.storage.measure()
        low = f"{self.storage.free_mb:.0f} MB are free, so frames are not acknowledged"
        self.alarms.set("low_disk", low if self.storage.low else None)
        if self.storage.low:
            self.intake.excuse_silence()
        self.watch.check_silence(self.intake.sources, self.options.silence_s)
        self.watch.check_backlog(self.journal.backlog, self.options.backlog_limit)
        if changes := self.alarms.record():
            log.warning("alarms", active=self.alarms.active)
            self.gate.publish(changes)
        for key in self.intake.silent(self.options.burst_timeout_s):
            log.warning("burst timed out", source=key[0])
            receipt = Receipt()
            with self.journal.transaction():
                self.intake.time_out(key, receipt)
            self.gate.publish(receipt.results)
            self.watch.see(receipt.fields, self.setups.current.instrument.drift.flag_px)

    def _tend_workers(self) -> None:
        for number, ending in self.workers.collect():
            with self.journal.transaction():
                if isinstance(ending, str):
                    failures = self.journal.fail_job(number)
                    log.warning("posterior failed", job=number, reason=ending, failures=failures)
                    if failures < MAX_FAILURES:
                        continue
                    job = self.journal.job(number)
                    ending = no_posterior(job.header, job.model, ["failed"]) | {"reason": ending}
                results = self.journal.finish_job(number, ending)
            self.gate.publish(results)
        pending = [] if self.paused else self.journal.pending_jobs(self.workers.count)
        if pending or self.setups.current.inferences:
            self.workers.replenish()
        self.workers.assign(pending)

    def _swapped(self) -> None:
        self.intake.use(self.setups.current)
        log.info("swapped", **self._running())

    def _running(self) -> Fields:
        setup = self.setups.current
        return {
            "instrument": setup.instrument.name,
            "models": {m.digest: m.manifest.name for m in setup.models},
        }

    def _answer(self, question: Question | Swap) -> Fields:
        if isinstance(question, Swap):
            self.setups.swap(question.request, question.instrument, question.models, question.back)
            self._swapped()
            return self._running()
        match question.type:
            case "hello":
                return {"instrument": self.setups.current.instrument.name}
            case "history":
                return {"results": self.journal.page(question.since)}
            case "bursts":
                return {"results": self.journal.recent_bursts(question.seq)}
            case "burst":
                return self.journal.burst(question.seq)
            case "instrument":
                return {"description": self.journal.asset(question.digest)}
            case "latest":
                return self._latest()
        return self.status()

    def _latest(self) -> Fields:
        if not (burst := self.intake.latest) or not burst.last_shot:
            return {"shot": None}
        number, clean, raw = burst.last_shot
        spectra = {"instrument": burst.setup.digests[0], "clean": as_f4(clean), "raw": as_f4(raw)}
        return burst.header | {"shot": number} | spectra

    def status(self) -> Fields:
        counts = self.journal.state("counts") or {}
        return {
            "seq": self.journal.last_seq,
            "publish_port": self.gate.publish_port,
            "uptime_s": round(time.monotonic() - self._started_at, 1),
            **self._running(),
            **{f"{kind}s": counts.get(kind, 0) for kind in ("shot", "dark", "burst", "posterior")},
            **{kind: counts.get(kind, 0) for kind in ("rejected", "missing")},
            "open_bursts": self.intake.open_bursts,
            "backlog": self.journal.backlog,
            "workers": [worker.process.pid for worker in self.workers.alive],
            "free_mb": round(self.storage.free_mb),
            "latency_ms": round(1e3 * self._latency_s, 3),
            "alarms": self.alarms.active,
        }
