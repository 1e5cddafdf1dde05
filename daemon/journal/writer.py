"""Writing the journal. Only the daemon does, and a commit is on disk when it returns."""

import json
import sqlite3
import time
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import structlog

from shotline.atomic_write import sync_folder
from shotline.daemon.journal.checkpoints import Checkpoints
from shotline.daemon.journal.database import require_sqlite, schema
from shotline.daemon.journal.frames import BATCH_BYTES, FrameWriter
from shotline.daemon.journal.lock import locked
from shotline.daemon.journal.migration import upgrade
from shotline.daemon.journal.reader import APPLICATION_ID, FILE, FORMAT, Archive
from shotline.daemon.journal.spectra import FROM_FRAMES, is_single_shot, single_shot_job
from shotline.daemon.pipeline.burst import Burst
from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.pipeline.lifecycle import State
from shotline.daemon.pipeline.posterior_job import JobHeader, no_posterior
from shotline.daemon.pipeline.streams import Closed
from shotline.daemon.protocol.messages import StreamKey
from shotline.daemon.protocol.results import (
    UNNUMBERED,
    BurstResult,
    PosteriorResult,
    RestoreResult,
    Result,
    origin,
)
from shotline.daemon.protocol.wire import Fields, as_f4, pack, unpack
from shotline.errors import InputError
from shotline.flags import Flag

PAGE_SIZE = 4096
"""Of a new journal. A compressed frame would leave much of a larger page empty."""
LOG_BYTES = 64 * 2**20
BUSY_S = 0.5
"""How long to wait for a lock that another program holds."""
CACHE_BYTES = BATCH_BYTES
"""Small, so that a batch of frames overflows to the disk before its commit."""

log = structlog.get_logger()


@dataclass
class Stream:
    """A row of `streams`, which schema.sql explains."""

    id: int
    seq: int = 0
    start_seq: int | None = None
    start_result: int | None = None
    start_drift: str | None = None
    open: bool = False
    opening: bytes | None = None
    stop: bytes | None = None

    @property
    def state(self) -> State:
        return State.OPEN if self.open else State.PAUSED if self.start_seq else State.CLOSED


@dataclass(frozen=True)
class Snapshot:
    """A row of `snapshots`, which schema.sql explains."""

    seq: int
    digests: list[str]
    state: Fields


class Journal(Archive):
    def __init__(self, folder: str | Path) -> None:
        require_sqlite()
        folder = Path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            stack.enter_context(locked(folder))
            if not (folder / FILE).exists():
                self._create(folder / FILE)
            super().__init__(folder)  # a damaged or newer one is refused before anything may write to it
            self._db.close()
            self._unshared = False
            self._db = sqlite3.connect(self.path, BUSY_S, isolation_level=None, check_same_thread=False)
            stack.callback(self._db.close)
            try:
                self._prepare()
            except sqlite3.DatabaseError as error:
                raise InputError(f"{self.path}: cannot be written: {error}") from None
            self.frames = stack.enter_context(closing(FrameWriter(self._db, self.path)))
            self._checkpoints = stack.enter_context(closing(Checkpoints(self.path)))
            self._resources = stack.pop_all()

    def _prepare(self) -> None:
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("PRAGMA fullfsync = ON")  # macOS otherwise leaves a commit in the drive's cache
        self._db.execute("PRAGMA secure_delete = OFF")  # or retention would write all that it deletes
        self.page_size: int = self.value("PRAGMA page_size")
        self._db.execute(f"PRAGMA cache_size = {CACHE_BYTES // self.page_size}")
        self.limit_log(LOG_BYTES)
        if self.format < FORMAT:
            log.info("upgrading the journal", format=FORMAT, results=self.last_seq)
            upgrade(self._db)
            self.format = FORMAT
        # A statement of several rows may need a scratch file, and no other folder need be writable.
        self._db.execute("PRAGMA temp_store = MEMORY")

    def limit_log(self, size: int) -> None:
        """Have the write-ahead log restart at so many bytes, as it can unless a long read holds it."""
        self._db.execute(f"PRAGMA wal_autocheckpoint = {size // self.page_size}")
        self._db.execute(f"PRAGMA journal_size_limit = {size * 3 // 2}")

    def empty_log(self) -> bool:
        """False if a reader holds it."""
        with self._checkpoints.held:
            return not self.value("PRAGMA wal_checkpoint(TRUNCATE)")

    def _create(self, path: Path) -> None:
        """Under another name first, so that a crash never leaves half a journal."""
        draft = path.with_suffix(".new")
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as db:
            db.executescript(f"""
                PRAGMA page_size = {PAGE_SIZE};
                PRAGMA journal_mode = OFF;
                BEGIN;
                PRAGMA application_id = {APPLICATION_ID};
                PRAGMA user_version = {FORMAT};
                {schema()}
                INSERT INTO journal (id) VALUES ('{uuid.uuid4().hex}');
                COMMIT;
            """)
        draft.rename(path)
        sync_folder(path.parent)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:
            yield

    def begin_run(self) -> str:
        """Note that a daemon starts, and give the id of its run. A backup becomes a journal of its own."""
        if self.is_downlinked:
            raise InputError(f"{self.path} is a ground journal, which only `downlink unpack` writes")
        run = uuid.uuid4().hex
        with self.transaction():
            self._db.execute("INSERT INTO runs VALUES (?, ?)", (run, self.last_seq + 1))
            if backup_time := self.state("backup"):
                restore: RestoreResult = {
                    "type": "restore",
                    "seq": UNNUMBERED,
                    **origin(),
                    "backup_time": backup_time,
                    "previous_journal": self.id,
                }
                self.add_results([restore])
                self._db.execute("DELETE FROM state WHERE key = 'backup'")
                self._db.execute("UPDATE journal SET id = ?", (run,))
        self.id = self.value("SELECT id FROM journal")
        return run

    def end_of_run(self, run: str) -> int | None:
        """The last result that this journal had in that run. None if it never had the run."""
        if (row := self.value("SELECT rowid FROM runs WHERE id = ?", run)) is None:
            return None
        end = self.value("SELECT first_result - 1 FROM runs WHERE rowid > ? ORDER BY rowid LIMIT 1", row)
        return self.last_seq if end is None else int(end)

    def add_setup(self, setup: Setup) -> None:
        """Put it in force from the next frame on, unless it is already."""
        if self.setup_at(self.last_frame + 1) == setup.digests:
            return
        contents = setup.description, *(model.content for model in setup.models)
        self.add_assets(zip(setup.digests, contents, strict=True))
        row = self.last_frame + 1, self.last_seq + 1, setup.digests[0], json.dumps(setup.digests[1:])
        self._db.execute("INSERT INTO setups VALUES (NULL, ?, ?, ?, ?)", row)

    def lend(self, setup: Setup) -> None:
        """Spare the shots a wait for this setup to be loaded again, when a question needs a spectrum."""
        self._spectra.running = setup

    def add_assets(self, assets: Iterable[tuple[str, bytes]]) -> None:
        """Instruments and model files, each after its digest."""
        self._db.executemany("INSERT OR IGNORE INTO assets VALUES (?, ?)", assets)

    def find_stream(self, key: StreamKey) -> Stream | None:
        query = """SELECT id, seq, start_seq, start_result, start_drift, open, opening, stop FROM streams
            WHERE source = ? AND stream = ?"""
        row = self._db.execute(query, key).fetchone()
        return Stream(*row) if row else None

    def stream(self, key: StreamKey) -> Stream:
        """The stream's row, made if it is new."""
        query = "INSERT INTO streams (source, stream, seq, open) VALUES (?, ?, 0, 0) RETURNING id"
        return self.find_stream(key) or Stream(self.value(query, *key))

    def open_streams(self) -> list[StreamKey]:
        return self._db.execute("SELECT source, stream FROM streams WHERE open").fetchall()

    def save_stream(self, stream: Stream, burst_changed: bool) -> None:
        query = "UPDATE streams SET seq = ?, opening = ?, stop = ?, heard = ? WHERE id = ?"
        self._db.execute(query, (stream.seq, stream.opening, stream.stop, time.time(), stream.id))
        if burst_changed:  # apart, because it rewrites an index page too
            query = (
                "UPDATE streams SET start_seq = ?, start_result = ?, start_drift = ?, open = ? WHERE id = ?"
            )
            burst = stream.start_seq, stream.start_result, stream.start_drift, stream.open
            self._db.execute(query, (*burst, stream.id))

    def save_snapshot(self, stream: Stream, burst: Burst) -> None:
        """`burst` must have had all of the stream's messages."""
        row = stream.id, stream.seq, json.dumps(burst.setup.digests), pack(burst.snapshot())
        self._db.execute("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?)", row)

    def delete_snapshot(self, stream: Stream) -> None:
        self._db.execute("DELETE FROM snapshots WHERE stream = ?", (stream.id,))

    def snapshot(self, stream: Stream) -> Snapshot | None:
        rows = self.rows("SELECT seq, setup, state FROM snapshots WHERE stream = ?", stream.id)
        return next((Snapshot(seq, json.loads(setup), unpack(state)) for seq, setup, state in rows), None)

    def can_rebuild(self, stream: Stream) -> bool:
        """Whether the stream has an unstopped burst, and retention has left enough to go on with it."""
        if stream.start_seq is None:
            return False
        saved = self.value("SELECT seq FROM snapshots WHERE stream = ?", stream.id)
        # Frames are deleted oldest first, so if one is there, so are all after it.
        oldest_needed = (saved, saved + 1) if saved else (stream.start_seq,)
        return saved == stream.seq or any(self.frame_id(stream, seq) for seq in oldest_needed)

    def frame_id(self, stream: Stream, seq: int) -> int | None:
        """None if the journal does not hold that message."""
        frame: int | None = self.value("SELECT id FROM frames WHERE stream = ? AND seq = ?", stream.id, seq)
        return frame

    def message(self, stream: Stream, seq: int) -> bytes | None:
        body = self.value("SELECT body FROM frames WHERE stream = ? AND seq = ?", stream.id, seq)
        return None if body is None else self._expanded(body)

    def messages_from(self, stream: Stream, seq: int) -> Iterator[bytes]:
        query = "SELECT body FROM frames WHERE stream = ? AND seq >= ? ORDER BY seq"
        return (self._expanded(body) for (body,) in self._db.execute(query, (stream.id, seq)))

    def add_results(self, results: Sequence[Result], burst: int | None = None) -> list[bytes]:
        """Number, count and store results. Returns them packed, to publish after the commit.

        A posterior belongs to the last burst before it in `results`, or else to the one whose seq is `burst`.
        """
        if not results:
            return []
        rows = []
        noted = None  # a batch's shots mostly have the same flags
        for seq, result in enumerate(results, self.last_seq + 1):
            result["seq"] = seq
            rows.append((seq, result["type"], pack(result), result["source"], result["burst"]))
            if result["type"] == "shot" or result["type"] == "dark":
                if result["flags"] and noted != (own := (result["source"], result["burst"], result["flags"])):
                    noted = own
                    flagged = [(result["source"], result["burst"], flag, seq) for flag in result["flags"]]
                    self._db.executemany("INSERT OR IGNORE INTO frame_flags VALUES (?, ?, ?, ?)", flagged)
            elif result["type"] == "burst":
                burst, noted = seq, None
                self._add_search_terms(result)
            elif result["type"] == "posterior" and result["flags"]:
                query = "UPDATE search_terms SET flags = flags || ' ' || ? WHERE seq = ?"
                self._db.execute(query, (" ".join(result["flags"]), burst))
        if any(result["type"] != "shot" for result in results):
            self._count(results)
        self._db.executemany("INSERT INTO results VALUES (?, ?, ?, ?, ?)", rows)
        return [row[2] for row in rows]

    def _count(self, results: Sequence[Result]) -> None:
        """Before they are stored. Shots alone need no counting, which spares their commit a page."""
        counts = self.counts
        for result in results:
            counts[result["type"]] += result["count"] if result["type"] == "missing" else 1
        self.save_state("counts", {**counts, "up_to": results[-1]["seq"]})

    def _add_search_terms(self, burst: BurstResult) -> None:
        if "replaces" in burst:
            self._db.execute("DELETE FROM search_terms WHERE seq = ?", (burst["replaces"],))
        key, own = (burst["source"], burst["burst"]), "FROM frame_flags WHERE source = ? AND burst = ?"
        of_frames = [flag for (flag,) in self.rows(f"SELECT flag {own}", *key)]
        if of_frames and Flag.INCOMPLETE not in burst["flags"]:  # an incomplete burst may go on
            self._db.execute(f"DELETE {own}", key)
        flags = " ".join([*burst["flags"], *of_frames])
        row = burst["seq"], burst["target"].casefold(), burst["source"].casefold(), flags
        self._db.execute("INSERT INTO search_terms VALUES (?, ?, ?, ?)", row)

    def save_state(self, key: str, value: object) -> None:
        self._db.execute("INSERT OR REPLACE INTO state VALUES (?, ?)", (key, json.dumps(value)))

    def replace_burst(self, closed: Closed, stream: Stream) -> None:
        """If the burst has had a result before, its row goes, and the new one is told which it `replaces`."""
        query = "DELETE FROM bursts WHERE stream = ? AND first_message = ? RETURNING seq"
        if earlier := self.value(query, stream.id, closed.burst.start.seq):
            closed.result["replaces"] = earlier

    def add_burst(self, seq: int, closed: Closed, stream: Stream, first_result: int) -> None:
        """The row and the jobs of the burst whose result will have this `seq`."""
        burst, start = closed.burst, closed.burst.start
        about = seq, start.source, start.target, closed.result["time"]
        place = stream.id, start.seq, closed.last_message, first_result
        began = json.dumps(burst.kept_drift_px.tolist()), burst.setup.digests[0]
        mean, is_single = burst.shown_mean, is_single_shot(closed)
        clean = None if not mean.count else FROM_FRAMES if is_single else as_f4(mean.value)
        row = *about, *place, *began, clean, burst.lit_message
        self._db.execute(f"INSERT INTO bursts VALUES ({', '.join('?' * len(row))})", row)
        if closed.jobs:
            self._add_jobs(seq, closed, stream)

    def _add_jobs(self, burst: int, closed: Closed, stream: Stream) -> None:
        """Those of a single shot keep its messages, as they may wait for longer than retention does."""
        jobs, first = [job.stored() for job in closed.jobs], closed.burst.start.seq
        query = "SELECT seq, body FROM frames WHERE stream = ? AND seq BETWEEN ? AND ? ORDER BY seq"
        if is_single_shot(closed) and first in (
            kept := dict(self.rows(query, stream.id, first, closed.last_message))
        ):
            bodies = list(kept.values())
            jobs = [
                min(job, single_shot_job(closed, *job[:2], bodies), key=lambda row: len(row[2]))
                for job in jobs
            ]
        query = "INSERT INTO jobs (burst, header, model, spectrum) VALUES (?, ?, ?, ?)"
        self._db.executemany(query, [(burst, *job) for job in jobs])

    def pending_jobs(self, limit: int, newest_first: bool) -> list[int]:
        """A job that has failed goes behind the others."""
        order = "DESC" if newest_first else "ASC"
        query = f"SELECT id FROM jobs WHERE result IS NULL AND failures = ? ORDER BY id {order} LIMIT ?"
        fewest = "SELECT min(failures) FROM jobs WHERE result IS NULL AND failures > ?"
        numbers, failures = list[int](), -1
        while len(numbers) < limit and (failures := self.value(fewest, failures)) is not None:
            numbers += [number for (number,) in self.rows(query, failures, limit - len(numbers))]
        return numbers

    def finish_job(self, number: int, result: PosteriorResult) -> list[bytes]:
        """Nothing is added for a job that has its result already."""
        query = "UPDATE jobs SET result = ? WHERE id = ? AND result IS NULL RETURNING burst"
        if (burst := self.value(query, self.last_seq + 1, number)) is None:
            return []
        if burst <= self.spectra_deleted_to:
            self.delete_job_spectrum(number)
        return self.add_results([result], burst)

    @property
    def spectra_deleted_to(self) -> int:
        """The seq of the last burst whose spectra retention has deleted."""
        seq = self.state("spectra_deleted_to")
        return seq if isinstance(seq, int) else 0

    def delete_job_spectrum(self, number: int) -> None:
        """Deleting a row joins its page to its neighbours, where updating it would leave it nearly empty."""
        query = "DELETE FROM jobs WHERE id = ? RETURNING id, burst, header, model, failures, result"
        self._db.executemany("INSERT INTO jobs VALUES (?, ?, ?, ?, ?, ?, x'')", self.rows(query, number))

    def give_up_job(self, number: int, flag: Flag, reason: str) -> list[bytes]:
        """Finish it with a posterior that has no parameters."""
        ((header, model),) = self.rows("SELECT header, model FROM jobs WHERE id = ?", number)
        try:
            fields = unpack(header)
        except (ValueError, TypeError):
            fields = {**origin()}
        fields.pop("saturated_points", None)
        return self.finish_job(
            number, {**no_posterior(cast(JobHeader, fields), model, [flag]), "reason": reason}
        )

    def fail_job(self, number: int) -> int:
        """Count a failure. Returns how many the job has had, or 0 if it has its result already."""
        query = "UPDATE jobs SET failures = failures + 1 WHERE id = ? AND result IS NULL RETURNING failures"
        return int(self.value(query, number) or 0)

    def close(self) -> None:
        self._resources.close()
