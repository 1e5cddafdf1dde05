"""The one loop that owns the sockets and the journal: receive, process, commit, publish, acknowledge."""

import contextlib
import sqlite3
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import Any

import structlog
import zmq

from shotline.daemon.intake import Intake, Receipt
from shotline.daemon.journal import Journal
from shotline.daemon.link import Socket
from shotline.daemon.listening import listen, port_of
from shotline.daemon.messages import Message, Question, StreamKey, decode
from shotline.daemon.offline import warm_up
from shotline.daemon.pipeline import rejection
from shotline.daemon.posteriors import no_posterior
from shotline.daemon.protocol import DEFAULT_ADDRESS, HEARTBEAT_S, Fields, pack
from shotline.daemon.setup import Setup
from shotline.daemon.stopping import stop_signal
from shotline.daemon.workers import Workers
from shotline.instruments.errors import InputError

BATCH_MESSAGES = 128
BATCH_BYTES = 16 * 2**20
MAX_FAILURES = 5
TICK_S = 0.1

log = structlog.get_logger()


@dataclass(frozen=True)
class Options:
    data: Path = Path("shotline-data")
    listen: str = DEFAULT_ADDRESS
    workers: int = 1
    posterior_deadline_s: float = 60.0
    burst_timeout_s: float = 60.0
    open_to_anyone: bool = False


@dataclass
class Batch:
    """Whatever was waiting on the socket."""

    arrivals: dict[StreamKey, list[tuple[Message, bytes]]] = field(default_factory=lambda: defaultdict(list))
    peers: dict[StreamKey, bytes] = field(default_factory=dict)
    undecodable: list[Fields] = field(default_factory=list)


def serve(setup: Setup, options: Options) -> None:
    """Run until SIGTERM or Ctrl-C. Call it from the main thread."""
    with contextlib.ExitStack() as stack:
        journal = stack.enter_context(Journal(options.data))
        context: zmq.Context[Socket] = zmq.Context()
        stack.callback(context.destroy)
        router, feed = listen(context, options.listen, options.open_to_anyone)
        workers = Workers(options.data, options.workers, options.posterior_deadline_s)
        stack.callback(workers.close)
        server = Server(setup, options, journal, router, feed, workers)
        server.run(stack.enter_context(stop_signal()))
    log.info("stopped")


class Server:
    def __init__(
        self, setup: Setup, options: Options, journal: Journal, router: Socket, feed: Socket, workers: Workers
    ) -> None:
        self.setup, self.options, self.journal = setup, options, journal
        self.router, self.feed, self.workers = router, feed, workers
        self._started_at = time.monotonic()
        self._tick_at = self._heartbeat_at = 0.0
        with journal.transaction():
            journal.add_setup(setup)
        warm_up(setup)
        self.intake = Intake(setup, journal)

    def run(self, stop: Event) -> None:
        log.info(
            "ready",
            listen=self.options.listen,
            instrument=self.setup.instrument.name,
            data=str(self.options.data),
        )
        while not stop.is_set():
            try:
                self._turn()
            except sqlite3.OperationalError as error:
                # Nothing of the failed transaction was acknowledged, so the senders still have it.
                log.error("cannot write the journal", reason=str(error))
                time.sleep(HEARTBEAT_S)
                self.intake = Intake(self.setup, self.journal)

    def _turn(self) -> None:
        watched: list[Any] = [self.router, *(worker.fd for worker in self.workers.alive)]
        ready = [
            item for item, _ in zmq.zmq_poll([(item, zmq.POLLIN) for item in watched], int(TICK_S * 1000))
        ]
        if self.router in ready:
            self._commit(self._receive())
        if any(item is not self.router for item in ready) or time.monotonic() > self._tick_at:
            self._tick_at = time.monotonic() + TICK_S
            self._tend_workers()
            self._tend_bursts()
        if time.monotonic() > self._heartbeat_at:
            self._heartbeat_at = time.monotonic() + HEARTBEAT_S
            self.feed.send(
                pack({"type": "heartbeat", "seq": self.journal.last_seq, "journal": self.journal.id})
            )

    def _receive(self) -> Batch:
        batch, size = Batch(), 0
        for _ in range(BATCH_MESSAGES):
            try:
                peer, *parts = self.router.recv_multipart(zmq.DONTWAIT)
            except zmq.Again:
                break
            try:
                if len(parts) != 1:
                    raise InputError(f"a message of {len(parts)} parts, expected one")
                message = decode(parts[0])
            except InputError as error:
                batch.undecodable.append(rejection(str(error)))
                self._reply(peer, {"type": "error", "reason": str(error)})
                continue
            if isinstance(message, Question):
                self._reply(peer, self._answer(message))
                break  # an answer costs far more than a frame, so frames get their turn
            batch.arrivals[message.key].append((message, parts[0]))
            batch.peers[message.key] = peer
            if (size := size + len(parts[0])) > BATCH_BYTES:
                break
        return batch

    def _commit(self, batch: Batch) -> None:
        if not batch.arrivals and not batch.undecodable:
            return
        receipt = Receipt()
        with self.journal.transaction():
            for key, arrivals in batch.arrivals.items():
                self.intake.take(key, arrivals, receipt)
            receipt.results += self.journal.add_results(batch.undecodable)
        self._publish(receipt.results)
        for key, ack in receipt.acks.items():
            self._reply(batch.peers[key], ack)
            if ack["rejected"]:
                log.warning(
                    "rejected", source=key[0], count=len(ack["rejected"]), reason=ack["rejected"][0]["reason"]
                )
        if batch.undecodable:
            log.warning("rejected", count=len(batch.undecodable), reason=batch.undecodable[0]["reason"])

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
            self._publish(results)
        pending = self.journal.pending_jobs(self.workers.count)
        if pending or self.setup.inferences:
            self.workers.replenish()
        self.workers.assign(pending)

    def _tend_bursts(self) -> None:
        for key in self.intake.silent(self.options.burst_timeout_s):
            log.warning("burst timed out", source=key[0])
            receipt = Receipt()
            with self.journal.transaction():
                self.intake.time_out(key, receipt)
            self._publish(receipt.results)

    def _answer(self, question: Question) -> Fields:
        answer = {"type": question.type, "request": question.request, "journal": self.journal.id}
        if question.type == "history":
            return answer | {"results": self.journal.page(question.since)}
        counts = self.journal.state("counts") or {}
        return answer | {
            "seq": self.journal.last_seq,
            "publish_port": port_of(self.feed),
            "uptime_s": round(time.monotonic() - self._started_at, 1),
            "instrument": self.setup.instrument.name,
            "models": {model.digest: model.manifest.name for model in self.setup.models},
            **{f"{kind}s": counts.get(kind, 0) for kind in ("shot", "dark", "burst", "posterior")},
            **{kind: counts.get(kind, 0) for kind in ("rejected", "missing")},
            "open_bursts": self.intake.open_bursts,
            "backlog": self.journal.backlog,
            "workers": [worker.process.pid for worker in self.workers.alive],
        }

    def _reply(self, peer: bytes, fields: Fields) -> None:
        """A ROUTER drops what a stalled peer cannot take. Acks are cumulative, and questions are repeated."""
        self.router.send(peer, zmq.SNDMORE)
        self.router.send(pack(fields))

    def _publish(self, results: list[bytes]) -> None:
        for packed in results:
            self.feed.send(packed)
