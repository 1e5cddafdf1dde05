"""What the daemon answers to each question. Shots wait meanwhile, so every answer must be quick."""

import time
from dataclasses import dataclass, field
from functools import cached_property

from shotline.daemon.journal.events import event_page, losses
from shotline.daemon.journal.free_space import Storage
from shotline.daemon.journal.manifests import manifests_in
from shotline.daemon.journal.membership import burst_of_result
from shotline.daemon.journal.search import search
from shotline.daemon.journal.writer import Journal
from shotline.daemon.protocol.messages import Question
from shotline.daemon.protocol.wire import Fields, as_f4
from shotline.daemon.server.alarms import Alarms
from shotline.daemon.server.hot_swap import Setups
from shotline.daemon.server.intake import Intake
from shotline.daemon.server.sockets import Gate
from shotline.daemon.server.unreadable import Unreadable
from shotline.daemon.server.worker_pool import Workers
from shotline.daemon.tables.table import Manifests


@dataclass
class Answers:
    """It only reads the server's parts. The loop sets `latency_s` to that of its last batch."""

    journal: Journal
    gate: Gate
    workers: Workers
    setups: Setups
    intake: Intake
    unreadable: Unreadable
    storage: Storage
    alarms: Alarms
    latency_s: float = 0.0
    started_at: float = field(default_factory=time.monotonic)

    def to(self, question: Question) -> Fields:
        match question.type:
            case "hello":
                return {"instrument": self.setups.current.instrument.name, **self.gate.greeting}
            case "history":
                return {"results": self.journal.page(question.since)}
            case "bursts":
                return {"results": self.journal.recent_bursts(question.seq)}
            case "search":
                return search(self.journal, question)
            case "manifest":
                manifest = self._manifests(question.digest)
                return {"manifest": manifest.model_dump_json() if manifest else None}
            case "burst":
                return self.journal.burst(burst_of_result(self.journal, question.seq))
            case "events":
                return event_page(self.journal, question.kind, question.seq, question.burst)
            case "losses":
                return losses(self.journal, question.seq)
            case "job":
                return {"job": self.journal.stored_job(question.seq)}
            case "instrument":
                return {"description": self.journal.asset(question.digest)}
            case "latest":
                return self._latest()
            case "position" if question.streams:
                keys = ((question.source, stream) for stream in question.streams)
                return {"positions": list(map(self.intake.position, keys))}
            case "position":
                return self.intake.position((question.source, question.stream))
            case "run":
                return {"last": self.journal.end_of_run(question.run)}
        return self.status()

    @cached_property
    def _manifests(self) -> Manifests:
        return manifests_in(self.journal)

    def _latest(self) -> Fields:
        if not (burst := self.intake.latest) or not burst.last_shot:
            return {"shot": None}
        number, clean, raw = burst.last_shot
        spectra = {"instrument": burst.setup.digests[0], "clean": as_f4(clean), "raw": as_f4(raw)}
        return {**burst.header, "shot": number, **spectra}

    def status(self) -> Fields:
        counts, setup = self.journal.counts, self.setups.current
        return {
            "seq": self.journal.last_seq,
            "publish_port": self.gate.publish_port,
            "uptime_s": round(time.monotonic() - self.started_at, 1),
            **self.setups.running,
            "quantities": list(dict.fromkeys(name for model in setup.models for name in model.units)),
            "sampling_models": [model.digest for model, _ in setup.inferences],
            **{f"{kind}s": counts[kind] for kind in ("shot", "dark", "burst", "posterior")},
            **{kind: counts[kind] for kind in ("rejected", "missing")},
            "unreadable": self.unreadable.count,
            "open_bursts": self.intake.open_bursts,
            "backlog": self.journal.backlog,
            "workers": [worker.process.pid for worker in self.workers.alive],
            "free_mb": round(self.storage.free_mb),
            "latency_ms": round(1e3 * self.latency_s, 3),
            "alarms": self.alarms.active,
        }
