"""The one loop that owns the sockets and the journal: receive, process, commit, publish, acknowledge."""

import gc
import signal
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from itertools import islice
from threading import Event
from typing import TYPE_CHECKING, Any

import structlog
import zmq

from shotline.daemon.journal.database import error_code, network_file_system
from shotline.daemon.journal.free_space import Storage
from shotline.daemon.journal.retention import Retention
from shotline.daemon.journal.writer import Journal
from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.pipeline.streams import rejection
from shotline.daemon.protocol.messages import Arrival, Faulty, Message, Question, StreamKey, Swap, decode
from shotline.daemon.protocol.results import Result
from shotline.daemon.protocol.wire import HEARTBEAT_S, VERSION, Fields, pack
from shotline.daemon.server.alarm_rules import AlarmRules
from shotline.daemon.server.alarms import Alarms
from shotline.daemon.server.answers import Answers
from shotline.daemon.server.hot_swap import Setups
from shotline.daemon.server.intake import Intake, Receipt
from shotline.daemon.server.options import Options
from shotline.daemon.server.sockets import Gate
from shotline.daemon.server.unreadable import Unreadable
from shotline.daemon.server.worker_pool import Workers
from shotline.daemon.signals import notify_systemd, require_posix, stop_signal
from shotline.errors import InputError
from shotline.flags import Flag

if TYPE_CHECKING:
    from shotline.daemon.server.metrics import Metrics

BATCH_MESSAGES = 128
BATCH_BYTES = 16 * 2**20
MAX_FAILURES = 5
IN_ORDER = 10
"""With more posteriors waiting than this, the newest goes first."""
TICK_S = 0.1
STALL_S = 0.25
"""A turn that takes longer has kept senders waiting."""
RETRY_S = 1.0
FAULT_LOG_S = 60.0
MOST_FILES = 65_536

log = structlog.get_logger()


@dataclass
class Batch:
    """Whatever was waiting on the socket. `arrivals` are by connection and stream."""

    arrivals: dict[tuple[bytes, StreamKey], list[Arrival]] = field(default_factory=lambda: defaultdict(list))
    unreadable: list[Result] = field(default_factory=list)
    begun: float = field(default_factory=time.monotonic)
    question: tuple[bytes, Question | Swap] | None = None


def serve(load: Callable[[], Setup], options: Options) -> None:
    """Run until SIGTERM or Ctrl-C. SIGHUP calls `load` again. Call it from the main thread."""
    require_posix()
    reload = Event()
    with ExitStack() as stack:
        stack.callback(signal.signal, signal.SIGHUP, signal.signal(signal.SIGHUP, lambda *_: reload.set()))
        held = signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGHUP})  # the command holds it until now
        stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, held)
        setup = load()
        stop = stack.enter_context(stop_signal())
        _allow_many_connections()
        journal = stack.enter_context(Journal(options.data))
        if kind := network_file_system(options.data):
            log.warning("the journal is on a network file system, which may lose or damage it", kind=kind)
        gate = stack.enter_context(closing(Gate(options)))
        workers = stack.enter_context(
            closing(Workers(options.data, options.workers, options.posterior_deadline_s))
        )
        metrics = None
        if options.metrics:
            from shotline.daemon.server.metrics import Metrics  # its library takes memory

            metrics = stack.enter_context(closing(Metrics(options.metrics, options.open_to_anyone)))
        try:
            server = Server(setup, options, journal, gate, workers, metrics)
        except sqlite3.DatabaseError as error:
            raise InputError(f"{journal.path}: {error}. Try `shotline journal check`") from None
        places = {"listen": options.listen, "feed_port": gate.publish_port, "data": str(options.data)}
        log.info("ready", instrument=setup.instrument.name, **places)
        gc.freeze()  # so that no collection walks all the libraries while a shot waits
        notify_systemd("READY=1")
        while not stop.is_set():
            if reload.is_set():
                reload.clear()
                server.reload(load)
            server.turn()
    log.info("stopped")


def _allow_many_connections() -> None:
    """Each takes a file descriptor, and the usual limit is only 1,024."""
    import resource  # not on Windows, where `serve` must get as far as saying so

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_FILES)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


class Server:
    def __init__(
        self,
        setup: Setup,
        options: Options,
        journal: Journal,
        gate: Gate,
        workers: Workers,
        metrics: "Metrics | None",
    ) -> None:
        self.options, self.journal, self.gate, self.workers = options, journal, gate, workers
        self.run = journal.begin_run()
        self.setups, self.alarms = Setups(journal, setup, options.max_journal_mb), Alarms(journal)
        self.rules, self.metrics = AlarmRules(self.alarms), metrics
        self.intake, self.unreadable = Intake(self.setups.current, journal), Unreadable()
        self.retention = Retention(journal, self.intake.save_burst, options.keep_days, self.setups.budget)
        self._use_setup()
        self.retention.shrink()
        self.storage = Storage(journal, self.retention, options.reserve_mb)
        self.answers = Answers(
            journal, gate, workers, self.setups, self.intake, self.unreadable, self.storage, self.alarms
        )
        self._turn_at = time.monotonic()
        self._tick_at = self._heartbeat_at = self._retry_at = 0.0
        self._journal_fault: tuple[str, str] | None = None  # an alarm's name and message
        self._logged_at: dict[str, float] = {}

    def turn(self) -> None:
        gate = self.gate
        watched: list[Any] = [gate.router, gate.authenticator, *(worker.fd for worker in self.workers.alive)]
        ready = [
            item for item, _ in zmq.zmq_poll([(item, zmq.POLLIN) for item in watched], int(TICK_S * 1000))
        ]
        now = time.monotonic()
        if (taken_s := now - self._turn_at) > STALL_S or self.refusal:
            self.intake.discount(taken_s if self.refusal else taken_s - TICK_S)
        self._turn_at = now
        if gate.authenticator in ready:
            self._attempt(gate.admit)
        if gate.router in ready:
            self._attempt(self._take)
        if now > self._tick_at or any(isinstance(item, int) for item in ready):
            self._tick_at = now + TICK_S
            self._tend()
        if now > self._heartbeat_at:
            self._heartbeat_at = now + HEARTBEAT_S
            notify_systemd("WATCHDOG=1")
            self._attempt(self._beat)

    def _attempt(self, step: Callable[[], None]) -> None:
        """No failure ends the daemon: a restart would meet the same message or the same stored state."""
        try:
            step()
        except Exception as error:
            self._report(error)

    def _report(self, error: Exception) -> None:
        """Nothing of a failed transaction was acknowledged, so the senders still have it."""
        if isinstance(error, sqlite3.Error):
            name = "low_disk" if error_code(error) == sqlite3.SQLITE_FULL else "journal_fault"
            self._journal_fault = name, _explained(error)
            self._retry_at = time.monotonic() + RETRY_S
        self._log(error)

    def _log(self, error: Exception) -> None:
        kind, now = type(error).__name__, time.monotonic()
        if now > self._logged_at.get(kind, -FAULT_LOG_S) + FAULT_LOG_S:
            self._logged_at[kind] = now
            expected = isinstance(error, sqlite3.Error | OSError | zmq.ZMQError)
            log.error("fault", reason=_explained(error), exc_info=None if expected else error)

    def reload(self, load: Callable[[], Setup]) -> None:
        try:
            self._swapped(self.setups.reload(load()))
        except Exception as error:
            log.error("reload refused, so nothing has changed", reason=_explained(error))

    @property
    def refusal(self) -> str | None:
        """Why frames are not taken now, if they are not."""
        if self._journal_fault and time.monotonic() < self._retry_at:
            return self._journal_fault[1]
        return self.storage.shortage

    def _take(self) -> None:
        batch = self._receive()
        if batch.arrivals or batch.unreadable:
            self._attempt(self._make_room)
            if refusal := self.refusal:
                self._refuse(batch, refusal)
            else:
                self._commit_or_refuse(batch)
        if batch.question:
            self._reply(*batch.question)

    def _receive(self) -> Batch:
        batch, size, budget = Batch(), 0, self.retention.budget
        most_bytes = min(budget.growth // 2, BATCH_BYTES) if budget else BATCH_BYTES
        for peer, packed, rights in islice(self.gate.waiting(), BATCH_MESSAGES):
            try:
                if packed is None:
                    raise InputError("a message of several parts, expected one")
                message = decode(packed)
            except InputError as error:
                if "send" in rights and self.unreadable.is_worth_recording(packed or b""):
                    batch.unreadable.append(rejection(str(error)))
                self.gate.reply(peer, {"type": "error", "reason": str(error)})
                continue
            if refusal := self.gate.refusal(message, rights):
                self.gate.reply(peer, {"type": "error", "reason": refusal})
            elif isinstance(message, Question | Swap):
                batch.question = peer, message
                break  # an answer costs far more than a frame, so frames get their turn
            else:
                if budget and len(packed) > budget.largest_message:
                    message, packed = _too_large(message, len(packed))
                batch.arrivals[peer, message.key].append((message, packed))
                size += budget.cost(message, len(packed)) if budget else len(packed)
                if size > most_bytes:
                    break
        return batch

    def _refuse(self, batch: Batch, reason: str) -> None:
        for peer in {peer for peer, _ in batch.arrivals}:
            self.gate.reply(peer, {"type": "error", "reason": reason})

    def _commit_or_refuse(self, batch: Batch) -> None:
        """If the fault is not the journal's, each stream is tried alone, so one cannot block the rest."""
        try:
            receipt = self._commit(batch)
        except Exception as error:
            self._report(error)
            if isinstance(error, sqlite3.Error) or len(batch.arrivals) < 2:
                return self._refuse(batch, _explained(error))
            for connection, arrivals in batch.arrivals.items():
                self._commit_or_refuse(Batch({connection: arrivals}))
            return None
        self._journal_fault = None
        return self._acknowledge(receipt, batch.begun)

    def _commit(self, batch: Batch) -> Receipt:
        with self.intake.transaction() as receipt:
            for (peer, key), arrivals in batch.arrivals.items():
                self.intake.take(key, arrivals, receipt, peer)
            receipt.packed += self.journal.add_results(batch.unreadable)
            receipt.results += batch.unreadable
        return receipt

    def _acknowledge(self, receipt: Receipt, begun: float) -> None:
        self.gate.publish(receipt.packed)
        self.answers.latency_s = time.monotonic() - begun
        for (peer, _), ack in receipt.acks.items():
            self.gate.reply(peer, ack)
        if rejected := [result for result in receipt.results if result["type"] == "rejected"]:
            log.warning(
                "rejected", source=rejected[0]["source"], count=len(rejected), reason=rejected[0]["reason"]
            )
        self.rules.see(receipt.results, self.setups.current.instrument.drift.flag_px)
        if self.metrics:
            self.metrics.latency.observe(self.answers.latency_s)

    def _tend(self) -> None:
        self._attempt(self.gate.review)
        self._attempt(self.storage.measure)
        if time.monotonic() > self._retry_at:
            steps = self._make_room, self.storage.compress, self._collect_posteriors, self.storage.expire
            for step in *steps, self._time_out_bursts:
                self._attempt(step)
        self._attempt(self._assign_posteriors)
        self._attempt(self._raise_alarms)

    def _make_room(self) -> None:
        self.gate.publish(self.storage.make_room())

    def _time_out_bursts(self) -> None:
        for key in self.intake.silent(self.options.burst_timeout_s):
            log.warning("burst timed out", source=key[0])
            with self.intake.transaction() as receipt:
                self.intake.time_out(key, receipt)
            self.gate.publish(receipt.packed)
            self.rules.see(receipt.results, self.setups.current.instrument.drift.flag_px)

    def _raise_alarms(self) -> None:
        may_write = time.monotonic() > self._retry_at
        if time.monotonic() > self._retry_at + 2 * RETRY_S:  # a fault that stayed would have shown by now
            self._journal_fault = None
        faults = {"low_disk": self.storage.shortage, "journal_fault": None}
        faults.update([self._journal_fault] if self._journal_fault else [])
        for name, reason in faults.items():
            self.alarms.set(name, reason and f"{reason}, so frames are not acknowledged")
        self.rules.check_silence(self.intake.sources, self.options.silence_s)
        self.rules.check_backlog(self.journal.backlog, self.options.backlog_limit)
        if may_write and (changes := self.alarms.record()):
            log.warning("alarms", active=self.alarms.active)
            self.gate.publish(changes)

    def _collect_posteriors(self) -> None:
        for number, ending in self.workers.collect():
            with self.journal.transaction():
                if not isinstance(ending, str):
                    results = self.journal.finish_job(number, ending)
                elif (failures := self.journal.fail_job(number)) < MAX_FAILURES:
                    if failures:  # or else retention has given it up meanwhile
                        log.warning("posterior failed", job=number, reason=ending, failures=failures)
                    continue
                else:
                    log.error("posterior failed for good", job=number, reason=ending)
                    results = self.journal.give_up_job(number, Flag.FAILED, ending)
            self.gate.publish(results)

    def _assign_posteriors(self) -> None:
        backlog = 0 if self.refusal else self.journal.backlog
        if backlog or self.setups.current.inferences:
            self._attempt(self.workers.replenish)
        if backlog and self.workers.idle:
            self.workers.assign(
                self.journal.pending_jobs(self.workers.count, newest_first=backlog > IN_ORDER)
            )

    def _beat(self) -> None:
        self.gate.publish([pack({"type": "heartbeat", "seq": self.journal.last_seq, **self._history})])
        if self.metrics:
            self.metrics.update(self.answers.status(), ready=not self.refusal)

    @property
    def _history(self) -> Fields:
        return {"journal": self.journal.id, "run": self.run}

    def _use_setup(self) -> None:
        budget = self.retention.budget = self.setups.budget
        self.journal.lend(self.setups.current)
        self.intake.use(self.setups.current, budget.open_bursts if budget else None)

    def _swapped(self, results: list[bytes]) -> None:
        self._use_setup()
        self.gate.publish(results)

    def _reply(self, peer: bytes, question: Question | Swap) -> None:
        header = {"type": question.type, "request": question.request, **self._history}
        try:
            self.gate.reply(peer, header | self._answer(question))
        except Exception as error:
            if not isinstance(error, InputError):
                self._log(error)
            self.gate.reply(peer, {"type": "error", "reason": _explained(error)})

    def _answer(self, question: Question | Swap) -> Fields:
        if isinstance(question, Swap):
            self._swapped(self.setups.swap(question))
            return self.setups.running
        return self.answers.to(question)


def _too_large(message: Message, size: int) -> Arrival:
    """A small stand-in, which is rejected, for a message that a journal of limited size cannot hold."""
    reason = (
        f"a message of {size} bytes is no frame of this instrument, and too large for the journal to keep"
    )
    envelope = {"v": VERSION, "source": message.source, "stream": message.stream, "seq": message.seq}
    return Faulty.model_validate(envelope | {"reason": reason}), pack(envelope)


def _explained(error: Exception) -> str:
    """SQLite's errors are told apart by their code, since most of them are not the disk's fault."""
    match error_code(error):
        case None:
            return (
                str(error) if isinstance(error, InputError | OSError) else f"shotline failed: {error!r:.200}"
            )
        case sqlite3.SQLITE_FULL:
            return "the disk is full"
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return "another program has locked the journal"
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return f"the journal is damaged ({error}): run `shotline journal check`"
    return f"the journal cannot be used ({getattr(error, 'sqlite_errorname', '')}: {error})"
