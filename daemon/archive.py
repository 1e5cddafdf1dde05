"""Reading a journal, from any process and while the daemon writes it."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, cast

from shotline.daemon.posteriors import Job
from shotline.daemon.protocol import Fields, pack, unpack
from shotline.daemon.setup import Setup
from shotline.instruments.errors import InputError
from shotline.models.bayes.summary import Posterior
from shotline.models.emulation import Inference
from shotline.models.loading import parse_model

FILE = "journal.sqlite"
APPLICATION_ID = int.from_bytes(b"SHOT")
FORMAT = 1
PAGE_RESULTS = 1000
PAGE_BURSTS = 50
SCANNED = 50_000
PAGE_BYTES = 2**20


@dataclass(frozen=True)
class Logged:
    """A closed burst: its own `result`, and the columns of `bursts` that schema.sql explains."""

    result: Fields
    start_drift_px: list[float]
    stream: int
    first_message: int
    last_message: int
    first_result: int


class Archive:
    """Every read is short, because a long one makes the daemon's write-ahead log grow."""

    def __init__(self, folder: str | Path, mode: str = "ro") -> None:
        self.path = Path(folder) / FILE
        if not self.path.is_file():
            raise InputError(f"{folder}: there is no {FILE} here. Give the folder that `serve --data` wrote")
        try:
            self._db = sqlite3.connect(
                f"{self.path.resolve().as_uri()}?mode={mode}",
                uri=True,
                isolation_level=None,
                check_same_thread=mode == "ro",
            )
            application, version = self._one("PRAGMA application_id"), self._one("PRAGMA user_version")
            if application != APPLICATION_ID:
                raise InputError(f"{self.path}: not a shotline journal")
            if version != FORMAT:
                raise InputError(
                    f"{self.path}: journal format {version}, but this shotline reads format {FORMAT}"
                )
            self.id: str = self._one("SELECT id FROM journal")
            for table in "frames", "results", "jobs", "streams", "setups":
                self._one(f"SELECT * FROM {table} ORDER BY rowid DESC LIMIT 1")
        except sqlite3.DatabaseError as error:
            raise InputError(f"{self.path}: cannot be read as a journal: {error}") from None

    def _one(self, query: str, *values: object) -> Any:
        row = self._db.execute(query, values).fetchone()
        return None if row is None else row[0]

    @property
    def last_seq(self) -> int:
        return int(self._one("SELECT coalesce(max(seq), 0) FROM results"))

    @property
    def last_frame(self) -> int:
        return int(self._one("SELECT coalesce(max(id), 0) FROM frames"))

    def setup_at(self, frame: int, skip: int = 0) -> list[str]:
        """The `Setup.digests` in force at that frame, or `skip` setups earlier. Empty if there were none."""
        query = (
            "SELECT instrument, models FROM setups WHERE first_frame <= ? ORDER BY id DESC LIMIT 1 OFFSET ?"
        )
        row = self._db.execute(query, (frame, skip)).fetchone()
        return [row[0], *json.loads(row[1])] if row else []

    def setup(self, digests: Sequence[str], spectra: bool = False) -> Setup:
        description, *models = map(self.asset, digests)
        return Setup.parse(description, models, spectra)

    def page(self, since: int) -> list[bytes]:
        """The next results after `since`, packed."""
        page, size = [], 0
        rows = self._db.execute(
            "SELECT body FROM results WHERE seq > ? ORDER BY seq LIMIT ?", (since, PAGE_RESULTS)
        )
        while size < PAGE_BYTES and (row := rows.fetchone()):
            page.append(row[0])
            size += len(row[0])
        rows.close()
        return page

    def results(self, since: int = 0) -> Iterator[Fields]:
        """The results after `since`, up to the last that exists now."""
        last = self.last_seq
        while since < last:
            for packed in self.page(since)[: last - since]:
                result = unpack(packed)
                since = result["seq"]
                yield result

    def recent_bursts(self, before: int) -> list[bytes]:
        """The results of the last bursts before that seq, newest first."""
        query = "SELECT body FROM bursts JOIN results USING (seq) WHERE seq < ? ORDER BY seq DESC LIMIT ?"
        return [body for (body,) in self._db.execute(query, (before, PAGE_BURSTS))]

    def burst(self, seq: int) -> Fields:
        """The burst with this seq: its packed `results`, `clean` and `raw` spectra, and `instrument`."""
        query = """SELECT first_result, instrument, clean, raw, body FROM bursts JOIN results USING (seq)
            WHERE seq = ?"""
        if not (row := self._db.execute(query, (seq,)).fetchone()):
            raise InputError(f"result {seq} is not a burst's")
        first, instrument, clean, raw, body = row
        name = pack({"burst": unpack(body)["burst"]})[1:]
        query = "SELECT body FROM results WHERE seq >= ? AND seq < ? AND instr(body, ?) LIMIT ?"
        results = [
            each
            for (each,) in self._db.execute(query, (first, min(seq, first + SCANNED), name, PAGE_RESULTS))
        ]
        query = "SELECT body FROM jobs JOIN results ON seq = result WHERE burst = ?"
        results += [body, *(each for (each,) in self._db.execute(query, (seq,)))]
        return {"results": results, "instrument": instrument, "clean": clean, "raw": raw}

    def bursts(self, since: int = 0) -> Iterator[Logged]:
        """The bursts whose result comes after `since`, up to the last that exists now."""
        query = """SELECT body, start_drift, stream, first_message, last_message, first_result
            FROM bursts JOIN results USING (seq) WHERE seq > ? AND seq <= ? ORDER BY seq LIMIT ?"""
        last = self.last_seq
        while rows := self._db.execute(query, (since, last, PAGE_BURSTS)).fetchall():
            for body, drift, *place in rows:
                burst = Logged(unpack(body), json.loads(drift), *place)
                since = burst.result["seq"]
                yield burst

    def count_bursts(self, since: int = 0) -> int:
        query = "SELECT count(*) FROM results WHERE type NOT IN ('shot', 'dark') AND type = ? AND seq > ?"
        return int(self._one(query, "burst", since))

    def setup_of(self, burst: Logged) -> list[str]:
        """The `Setup.digests` that the burst began with. Empty if retention has deleted its frames."""
        query = "SELECT id FROM frames WHERE stream = ? AND seq = ?"
        frame = self._one(query, burst.stream, burst.first_message)
        return [] if frame is None else self.setup_at(frame)

    def messages_of(self, burst: Logged) -> list[bytes]:
        """All of the burst's messages, or none if retention has deleted any."""
        query = "SELECT seq, body FROM frames WHERE stream = ? AND seq > ? AND seq <= ? ORDER BY seq LIMIT 64"
        messages, after = list[bytes](), burst.first_message - 1
        while rows := self._db.execute(query, (burst.stream, after, burst.last_message)).fetchall():
            messages += [body for _, body in rows]
            after = rows[-1][0]
        return messages if self.setup_of(burst) else []  # asked last, and the oldest frames go first

    def results_of(self, burst: Logged) -> list[Fields]:
        """The results of the burst's shots, its own, and its posteriors so far."""
        seq, name = burst.result["seq"], pack({"burst": burst.result["burst"]})[1:]
        query = "SELECT body FROM results WHERE seq >= ? AND seq < ? AND type = 'shot' AND instr(body, ?)"
        shots = [
            unpack(body)
            for first in range(burst.first_result, seq, PAGE_RESULTS)
            for (body,) in self._db.execute(query, (first, min(seq, first + PAGE_RESULTS), name))
        ]
        query = "SELECT body FROM jobs JOIN results ON seq = result WHERE burst = ? ORDER BY id"
        posteriors = [unpack(body) for (body,) in self._db.execute(query, (seq,))]
        query = "SELECT body FROM results WHERE seq = ? AND type = 'posterior' AND instr(body, ?)"
        while (body := self._one(query, seq := seq + 1, name)) and "seed" not in unpack(body):
            posteriors.append(unpack(body))  # those of a burst with nothing to sample follow it at once
        own = [shot for shot in shots if shot["source"] == burst.result["source"]]
        return [*own, burst.result, *{each["seq"]: each for each in posteriors}.values()]

    def state(self, key: str) -> Any:
        return json.loads(self._one("SELECT value FROM state WHERE key = ?", key) or "null")

    def latest_instrument(self, source: str) -> str | None:
        """The digest of the instrument that the source's last burst ran under."""
        digest = self._one("SELECT instrument FROM bursts WHERE source = ? ORDER BY seq DESC LIMIT 1", source)
        return None if digest is None else str(digest)

    def asset(self, digest: str) -> bytes:
        if (content := self._one("SELECT content FROM assets WHERE digest = ?", digest)) is None:
            raise InputError(f"the journal has no instrument or model {digest!r}")
        return bytes(content)

    def job(self, number: int) -> Job:
        query = "SELECT header, model, spectrum FROM jobs WHERE id = ?"
        return Job.from_stored(*self._db.execute(query, (number,)).fetchone())

    def posterior(self, seq: int) -> Posterior:
        """The draws behind the posterior with this `seq`, made again from its spectrum, model and seed."""
        if (number := self._one("SELECT id FROM jobs WHERE result = ?", seq)) is None:
            raise InputError(f"{self.path}: result {seq} has no draws: see `export --type posterior`")
        job = self.job(number)
        return cast("Inference", parse_model(self.asset(job.model), job.model)).posterior(
            job.spectrum, job.seed, saturated=job.saturated
        )

    def pending_jobs(self, limit: int) -> list[int]:
        """Oldest first, but a job that has failed goes behind the others."""
        query = "SELECT id FROM jobs WHERE result IS NULL ORDER BY failures, id LIMIT ?"
        return [number for (number,) in self._db.execute(query, (limit,))]

    @property
    def backlog(self) -> int:
        return int(self._one("SELECT count(*) FROM jobs WHERE result IS NULL"))

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
