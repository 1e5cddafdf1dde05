"""Reading a journal, from any process and while the daemon writes it."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, Self, cast

from shotline.daemon.journal.compression import expanded
from shotline.daemon.journal.damage import damaged_messages
from shotline.daemon.journal.database import connect_read_only, is_unshared
from shotline.daemon.journal.migration import view_as_current
from shotline.daemon.journal.spectra import FROM_FRAMES, Spectra
from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.pipeline.novelty import REMEMBERED_BURSTS, History, Seen
from shotline.daemon.pipeline.posterior_job import Job
from shotline.daemon.protocol.results import BurstResult, Estimated, Result, estimated, unpack_result
from shotline.daemon.protocol.wire import MAX_COUNT, Fields, as_f4, unpack
from shotline.errors import InputError
from shotline.models.files import parse_model
from shotline.models.mcmc.posterior import Posterior
from shotline.models.roles import Inference

FILE = "journal.sqlite"
APPLICATION_ID = int.from_bytes(b"SHOT")
FORMAT = 2
DOWNLINK = "downlink"
"""The key in `state` of a journal that `downlink unpack` wrote."""
PAGE_RESULTS = 1000
PAGE_BURSTS = 50
SCANNED = 50_000
JOB_BURSTS = 10_000
"""How many bursts before a posterior are searched for its job."""
PAGE_BYTES = 2**20
MOST_FAULTS = 3
RARE = "type NOT IN ('shot', 'dark')"
"""SQLite uses the index of rare results only for a query that says this."""


class FramesDeletedError(InputError):
    """Retention has deleted frames of a burst that is being read."""


@dataclass(frozen=True)
class Logged:
    """A closed burst: its own `result`, and the columns of `bursts` and `signatures` in schema.sql."""

    result: BurstResult
    start_drift_px: list[float]
    stream: int
    first_message: int
    last_message: int
    first_result: int
    basis: str | None


class Archive:
    """A journal to read, which needs no write access to it.

    Every read is short, because a long one makes the daemon's write-ahead log grow.

    Args:
        folder: the one that `serve --data` writes. The daemon may be running.

    Attributes:
        id: what tells this journal from any other.
        format: the number of its layout on disk.
    """

    def __init__(self, folder: str | Path) -> None:
        self.path = Path(folder) / FILE
        if not self.path.is_file():
            raise InputError(f"{folder}: there is no {FILE} here. Give the folder that `serve --data` wrote")
        self._spectra = Spectra(self.setup)
        self._unshared = is_unshared(self.path)
        self._changed_ns = self.path.stat().st_mtime_ns
        try:
            self._db = connect_read_only(self.path, self._unshared)
            if self.value("PRAGMA application_id") != APPLICATION_ID:
                raise InputError(f"{self.path}: not a shotline journal")
            self.format: int = self.value("PRAGMA user_version")
            if not 1 <= self.format <= FORMAT:
                raise InputError(
                    f"{self.path}: journal format {self.format}, but this shotline reads 1 to {FORMAT}"
                )
            self.id: str = self.value("SELECT id FROM journal")
            for table in "frames", "results", "jobs", "streams", "setups":
                self.value(f"SELECT * FROM {table} ORDER BY rowid DESC LIMIT 1")
            if self.format < FORMAT:
                view_as_current(self._db)
        except sqlite3.DatabaseError as error:
            raise InputError(f"{self.path}: cannot be read as a journal: {error}") from None

    def rows(self, query: str, *values: object) -> list[Any]:
        """Run SQL on the tables of schema.sql."""
        rows = self._db.execute(query, values).fetchall()
        self._check_unchanged()
        return rows

    def value(self, query: str, *values: object) -> Any:
        """The first cell that it gives, or None."""
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    def _check_unchanged(self) -> None:
        if self._unshared and self.path.stat().st_mtime_ns != self._changed_ns:
            raise InputError(f"{self.path}: a daemon began to write it while it was read. Try again")

    @property
    def first_seq(self) -> int:
        """1, unless a limit on the journal's size has deleted results."""
        return int(self.value("SELECT coalesce(min(seq), 1) FROM results"))

    @property
    def last_seq(self) -> int:
        return int(self.value("SELECT coalesce(max(seq), 0) FROM results"))

    @property
    def is_downlinked(self) -> bool:
        """Whether it is a ground journal, which has only what has come down, and so gaps in its `seq`."""
        return bool(self.state(DOWNLINK))

    @property
    def last_frame(self) -> int:
        return int(self.value("SELECT coalesce(max(id), 0) FROM frames"))

    def setup_at(self, frame: int, skip: int = 0) -> list[str]:
        """The `Setup.digests` in force at that frame, or `skip` setups earlier. Empty if there were none."""
        query = (
            "SELECT instrument, models FROM setups WHERE first_frame <= ? ORDER BY id DESC LIMIT 1 OFFSET ?"
        )
        rows = self.rows(query, frame, skip)
        return [rows[0][0], *json.loads(rows[0][1])] if rows else []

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
        self._check_unchanged()
        return page

    def results(self, since: int = 0) -> Iterator[Result]:
        """The results after `since`, up to the last that exists now."""
        last = self.last_seq
        while since < last:
            for result in map(unpack_result, self.page(since)):
                if (since := result["seq"]) <= last:
                    yield result

    def replaced(self) -> set[int]:
        """The seq of each result that a burst was given before it went on and got later ones."""
        if (
            not self.last_frame and not self.is_downlinked
        ):  # `reprocess` wrote it, and keeps no table of bursts
            return set()
        query = f"""SELECT seq FROM results WHERE {RARE} AND type = 'burst'
            AND seq NOT IN (SELECT seq FROM bursts)"""
        return {each for (seq,) in self.rows(query) for each in self.closing_seqs(seq)}

    def closing_seqs(self, seq: int) -> list[int]:
        """A burst's result with its `missing` before it, and its posteriors so far after it."""
        name, seqs = self._name(seq), [seq]
        query = "SELECT body FROM results WHERE seq = ? AND type = ? AND source = ? AND burst = ?"
        while (body := self.value(query, seqs[0] - 1, "missing", *name)) and unpack(body)["runs"]:
            seqs.insert(0, seqs[0] - 1)
        sampled = self.rows("SELECT result FROM jobs WHERE burst = ? AND result IS NOT NULL ORDER BY id", seq)
        while (body := self.value(query, seqs[-1] + 1, "posterior", *name)) and "seed" not in unpack(body):
            seqs.append(seqs[-1] + 1)  # those of a burst with nothing to sample follow it at once
        return list(dict.fromkeys([*seqs, *(each for (each,) in sampled)]))

    def _name(self, seq: int) -> tuple[str | None, str | None]:
        """The source and the burst of a result."""
        rows = self.rows("SELECT source, burst FROM results WHERE seq = ?", seq)
        return rows[0] if rows else (None, None)

    def _of_frames(self, first: int, stop: int, seq: int) -> Iterator[bytes]:
        """From result `first` up to `stop`, those of the frames of the burst whose own result is `seq`."""
        query = """SELECT body FROM results WHERE seq >= ? AND seq < ?
            AND type IN ('shot', 'dark', 'rejected') AND source = ? AND burst = ? ORDER BY seq"""
        name = self._name(seq)
        for start in range(max(first, self.first_seq), stop, PAGE_RESULTS):
            yield from (body for (body,) in self.rows(query, start, min(stop, start + PAGE_RESULTS), *name))

    def closing_results(self, seq: int) -> list[bytes]:
        """A burst's packed result, with its `missing` and its posteriors so far."""
        found = (
            self.value("SELECT body FROM results WHERE seq = ?", each) for each in self.closing_seqs(seq)
        )
        return [body for body in found if body]

    def recent_bursts(self, before: int) -> list[bytes]:
        """The results of the last bursts before that seq, newest first."""
        query = "SELECT body FROM bursts JOIN results USING (seq) WHERE seq < ? ORDER BY seq DESC LIMIT ?"
        return [body for (body,) in self.rows(query, before, PAGE_BURSTS)]

    def burst(self, seq: int) -> Fields:
        """The burst with this seq: its packed `results`, `clean` and `raw` spectra, and `instrument`."""
        query = """SELECT first_result, instrument, raw, body FROM bursts b
            LEFT JOIN frames f ON f.stream = b.stream AND f.seq = raw WHERE b.seq = ?"""
        if not (rows := self.rows(query, seq)):
            raise InputError(f"result {seq} is not a burst's")
        first, instrument, raw, body = rows[0]
        if isinstance(raw, int):
            raw = body and as_f4(self._spectra.raw(instrument, self._expanded(body)))
        of_frames = islice(self._of_frames(first, min(seq, first + SCANNED), seq), PAGE_RESULTS)
        results = [*of_frames, *self.closing_results(seq)]
        return {"results": results, "instrument": instrument, "clean": self.clean_mean(seq), "raw": raw}

    def clean_mean(self, seq: int) -> bytes | None:
        """A burst's mean as little-endian float32. None if it had none, or retention has deleted it."""
        clean: bytes | None = self.value("SELECT clean FROM bursts WHERE seq = ?", seq)
        if clean != FROM_FRAMES:
            return clean
        query = """SELECT f.seq = first_message, instrument, start_drift, body FROM bursts b
            JOIN frames f ON f.stream = b.stream AND f.seq BETWEEN first_message AND last_message
            WHERE b.seq = ? ORDER BY f.seq"""
        if not (rows := self.rows(query, seq)) or not rows[0][0]:
            return None
        _, instrument, drift, _ = rows[0]
        messages = [self._expanded(body) for *_, body in rows]
        return as_f4(self._spectra.clean(instrument, json.loads(drift), messages))

    def _expanded(self, body: bytes) -> bytes:
        try:
            return expanded(body)
        except ValueError as error:
            raise InputError(f"{self.path} is damaged: a frame cannot be read: {error}") from None

    def bursts(self, since: int = 0) -> Iterator[Logged]:
        """The bursts whose result comes after `since`, up to the last that exists now."""
        query = """SELECT body, start_drift, stream, first_message, last_message, first_result,
            basis FROM bursts JOIN results USING (seq) LEFT JOIN signatures USING (seq)
            WHERE seq > ? AND seq <= ? ORDER BY seq LIMIT ?"""
        last = self.last_seq
        while rows := self.rows(query, since, last, PAGE_BURSTS):
            for body, drift, *place in rows:
                burst = Logged(cast(BurstResult, unpack_result(body)), json.loads(drift), *place)
                since = burst.result["seq"]
                yield burst

    def history(self, source: str, basis: str, seq: int = MAX_COUNT) -> History:
        """What the novelty of a source's burst result `seq` was measured against. By default, its next."""
        query = """SELECT signature, distance FROM signatures WHERE source = ?1 AND basis = ?2 AND seq < ?3
            AND (replaced_by IS NULL OR replaced_by > ?3) ORDER BY seq DESC LIMIT ?4"""
        return History(map(Seen._make, reversed(self.rows(query, source, basis, seq, REMEMBERED_BURSTS))))

    def count_bursts(self, since: int = 0) -> int:
        query = f"SELECT count(*) FROM results WHERE {RARE} AND type = ? AND seq > ?"
        return int(self.value(query, "burst", since))

    def setup_of(self, burst: Logged) -> list[str]:
        """The `Setup.digests` that the burst began with. Empty if retention has deleted its frames."""
        query = "SELECT id FROM frames WHERE stream = ? AND seq = ?"
        frame = self.value(query, burst.stream, burst.first_message)
        return [] if frame is None else self.setup_at(frame)

    def messages_of(self, burst: Logged) -> list[bytes]:
        """All of the burst's messages, or none if retention has deleted any."""
        try:
            return list(self.each_message_of(burst))
        except FramesDeletedError:
            return []

    def each_message_of(self, burst: Logged) -> Iterator[bytes]:
        """Raises `FramesDeletedError` if retention has deleted one before it is read."""
        query = (
            "SELECT seq, body FROM frames WHERE stream = ? AND seq >= ? AND seq <= ? ORDER BY seq LIMIT 64"
        )
        first, seen = burst.first_message, 0
        while True:
            # The oldest frames go first, so none is lost while a page begins with the last one's end.
            rows = self.rows(query, burst.stream, first, burst.last_message)
            if not rows or rows[0][0] != first:
                raise FramesDeletedError(f"retention has deleted frames of result {burst.result['seq']}")
            if len(rows) == seen:
                return
            yield from (self._expanded(body) for _, body in rows[seen:])
            first, seen = rows[-1][0], 1

    def results_of(self, burst: Logged) -> list[Estimated]:
        """The results of the burst's shots, its own, and its posteriors so far."""
        return list(self.each_result_of(burst))

    def each_result_of(self, burst: Logged) -> Iterator[Estimated]:
        """As `results_of`, one by one."""
        seq = burst.result["seq"]
        packed = chain(self._of_frames(burst.first_result, seq, seq), self.closing_results(seq))
        return filter(None, map(estimated, map(unpack_result, packed)))

    def state(self, key: str) -> Any:
        """None if there is none, or it cannot be read."""
        return _parsed(self.value("SELECT value FROM state WHERE key = ?", key))

    @property
    def counts(self) -> Counter[str]:
        """How many results of each type there have been. For `missing`, how many things went missing."""
        query = "SELECT (SELECT value FROM state WHERE key = 'counts'), coalesce(max(seq), 0) FROM results"
        ((text, last),) = self.rows(query)
        totals = stored.items() if isinstance(stored := _parsed(text or '{"up_to": 0}'), dict) else ()
        counts = Counter({kind: min(total, MAX_COUNT) for kind, total in totals if isinstance(total, int)})
        counts += Counter(shot=last - counts.pop("up_to", last))
        return counts

    def asset(self, digest: str) -> bytes:
        if (content := self.value("SELECT content FROM assets WHERE digest = ?", digest)) is None:
            raise InputError(f"the journal has no instrument or model {digest!r}")
        return bytes(content)

    def has_asset(self, digest: str) -> bool:
        """A ground journal may lack an instrument or a model."""
        return bool(self.value("SELECT 1 FROM assets WHERE digest = ?", digest))

    def job(self, number: int) -> Job:
        query = "SELECT header, model, spectrum FROM jobs WHERE id = ?"
        return Job.from_stored(*self._spectra.of_job(*self.rows(query, number)[0]))

    def stored_job(self, seq: int) -> list[Any]:
        """The `header`, `model` and `spectrum` that the posterior with this `seq` was sampled from."""
        query = """SELECT header, model, spectrum FROM jobs WHERE burst IN (
            SELECT seq FROM bursts WHERE seq < ?1 ORDER BY seq DESC LIMIT ?2) AND result = ?1"""
        if not (rows := self.rows(query, seq, JOB_BURSTS)):
            raise InputError(f"the journal has no spectrum for a posterior with the number {seq}")
        return list(self._spectra.of_job(*rows[0]))

    def posterior(self, seq: int) -> Posterior:
        """The draws behind the posterior with this `seq`, made again from its spectrum, model and seed."""
        if (number := self.value("SELECT id FROM jobs WHERE result = ?", seq)) is None:
            raise InputError(f"{self.path}: result {seq} has no draws: {self._why_no_draws(seq)}")
        if self.is_downlinked:
            raise InputError(f"{self.path}: draws do not come down. `reprocess` the burst's raw frames")
        try:
            job = self.job(number)
        except ValueError as error:
            raise InputError(f"{self.path}: the spectrum of result {seq} cannot be read: {error}") from None
        if not len(job.spectrum):
            raise InputError(
                f"{self.path}: retention has deleted the spectrum of result {seq}, and so its draws"
            )
        return cast("Inference", parse_model(self.asset(job.model), job.model)).posterior(
            job.spectrum, job.seed, saturated=job.saturated
        )

    def _why_no_draws(self, seq: int) -> str:
        if self.first_seq > 1 and seq <= self.first_seq:
            return "the limit on the journal's size has deleted it"
        if self.value("SELECT type FROM results WHERE seq = ?", seq) == "posterior":
            return "it was not sampled, or its spectrum is not in this journal"
        return "see `export --type posterior`"

    @property
    def backlog(self) -> int:
        return int(self.value("SELECT backlog FROM journal"))

    def check(self) -> int:
        """Read all of it. Gives how many results it holds, or an `InputError` if anything is wrong."""
        query = "SELECT count(*), coalesce(max(seq) - min(seq) + 1, 0), min(seq) FROM results"
        integrity = f"PRAGMA main.integrity_check({MOST_FAULTS})"
        try:
            faults = [text for (text,) in self.rows(integrity) if text != "ok"]
            with self._db:
                self._db.execute("BEGIN")  # the oldest results must not be deleted between the two reads
                ((count, expected, first),) = self.rows(query)
                oldest = self.value("SELECT body FROM results WHERE seq = ?", first)
            faults = faults or list(islice(damaged_messages(self), MOST_FAULTS))
        except sqlite3.DatabaseError as error:
            raise InputError(f"{self.path} is damaged: {error}") from None
        if oldest and unpack(oldest).get("frames") != "result":  # which stands for all that were deleted
            expected += first - 1
        if count != expected and not self.is_downlinked:
            faults.append(f"{expected - count} of {expected} results are missing")
        if faults:
            raise InputError(f"{self.path} is damaged: {'; '.join(faults):.400}")
        return int(count)

    def copy_to(self, db: sqlite3.Connection) -> None:
        """Fill another database with all of it, as of one moment."""
        self._db.backup(db)
        self._check_unchanged()

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (TypeError, ValueError):
        return None
