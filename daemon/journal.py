"""Writing the journal. Only the daemon does, and a commit is on disk when it returns."""

import fcntl
import json
import os
import sqlite3
import uuid
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from shotline.daemon.archive import APPLICATION_ID, FILE, FORMAT, Archive
from shotline.daemon.checkpoints import Checkpoints
from shotline.daemon.messages import StreamKey
from shotline.daemon.pipeline import Closed
from shotline.daemon.protocol import Fields, as_f4, pack
from shotline.daemon.setup import Setup
from shotline.instruments.errors import InputError

PAGE_SIZE = 8192
LOG_BYTES = 64 * 2**20
CACHE_BYTES = 2**18
"""Small, so that a batch of frames overflows to the disk before its commit."""


@dataclass
class Stream:
    """A row of `streams`, which schema.sql explains."""

    id: int
    seq: int = 0
    start_seq: int | None = None
    start_result: int | None = None
    start_drift: str | None = None
    open: bool = False


class Journal(Archive):
    def __init__(self, folder: str | Path) -> None:
        folder = Path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        self._lock = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(self._lock)
            raise InputError(f"{folder}: another daemon is using this folder") from None
        try:
            if not (folder / FILE).exists():
                self._create(folder / FILE)
            Archive(folder).close()  # a damaged or newer one is refused before anything may write to it
            super().__init__(folder, mode="rw")
        except BaseException:
            os.close(self._lock)
            raise
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute(f"PRAGMA wal_autocheckpoint = {LOG_BYTES // PAGE_SIZE}")
        self._db.execute(f"PRAGMA journal_size_limit = {2 * LOG_BYTES}")  # after a long read
        self._db.execute(f"PRAGMA cache_size = {CACHE_BYTES // PAGE_SIZE}")
        self._writer = ThreadPoolExecutor(1, "frames")
        self._checkpoints = Checkpoints(self.path)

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
                {Path(__file__).with_name("schema.sql").read_text()}
                INSERT INTO journal VALUES ('{uuid.uuid4().hex}');
                COMMIT;
            """)
        draft.rename(path)
        os.fsync(self._lock)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:
            yield

    def add_setup(self, setup: Setup) -> None:
        """Put it in force from the next frame on, unless it is already."""
        if self.setup_at(self.last_frame + 1) == setup.digests:
            return
        contents = setup.description, *(model.content for model in setup.models)
        self.add_assets(zip(setup.digests, contents, strict=True))
        row = self.last_frame + 1, self.last_seq + 1, setup.digests[0], json.dumps(setup.digests[1:])
        self._db.execute("INSERT INTO setups VALUES (NULL, ?, ?, ?, ?)", row)

    def add_assets(self, assets: Iterable[tuple[str, bytes]]) -> None:
        """Instruments and model files, each after its digest."""
        self._db.executemany("INSERT OR IGNORE INTO assets VALUES (?, ?)", assets)

    def delete_frames(self, last: int, most: int) -> None:
        """The oldest, up to `last`. Open bursts stay, and so does the newest frame, for its number."""
        query = """SELECT min(f.id) FROM streams s CROSS JOIN frames f
            WHERE open AND f.stream = s.id AND f.seq = s.start_seq"""
        end = min(last + 1, self._one(query) or self.last_frame)
        self._db.execute(
            "DELETE FROM frames WHERE id IN (SELECT id FROM frames WHERE id < ? LIMIT ?)", (end, most)
        )

    @property
    def reusable_bytes(self) -> int:
        return int(self._one("PRAGMA freelist_count") * self._one("PRAGMA page_size"))

    def stream(self, key: StreamKey) -> Stream:
        """The stream's row, made if it is new."""
        query = """SELECT id, seq, start_seq, start_result, start_drift, open FROM streams
            WHERE source = ? AND stream = ?"""
        if row := self._db.execute(query, key).fetchone():
            return Stream(*row)
        return Stream(
            self._one("INSERT INTO streams VALUES (NULL, ?, ?, 0, NULL, NULL, NULL, 0) RETURNING id", *key)
        )

    def open_streams(self) -> list[StreamKey]:
        return self._db.execute("SELECT source, stream FROM streams WHERE open").fetchall()

    def save_stream(self, stream: Stream, burst_changed: bool) -> None:
        self._db.execute("UPDATE streams SET seq = ? WHERE id = ?", (stream.seq, stream.id))
        if burst_changed:  # apart, because it rewrites an index page too
            query = (
                "UPDATE streams SET start_seq = ?, start_result = ?, start_drift = ?, open = ? WHERE id = ?"
            )
            self._db.execute(
                query, (stream.start_seq, stream.start_result, stream.start_drift, stream.open, stream.id)
            )

    @contextmanager
    def adding_frames(self, stream: Stream, frames: Sequence[tuple[int, bytes]]) -> Iterator[None]:
        """The block must leave the journal alone: many frames go to the disk in a thread while it runs."""
        query = f"INSERT INTO frames VALUES (NULL, {stream.id}, ?, ?)"
        if sum(len(packed) for _, packed in frames) < CACHE_BYTES:
            self._db.executemany(query, frames)
            yield
            return

        def write_ahead() -> None:
            self._db.executemany(query, frames)
            with suppress(OSError), Path(f"{self.path}-wal").open("rb") as log:  # the commit reports faults
                os.fsync(log.fileno())

        writing = self._writer.submit(write_ahead)
        try:
            yield
        finally:
            writing.result()

    def start_frame(self, stream: Stream) -> int | None:
        """The frame that started the stream's unstopped burst, unless retention has deleted it."""
        frame = self._one("SELECT id FROM frames WHERE stream = ? AND seq = ?", stream.id, stream.start_seq)
        return None if frame is None else int(frame)

    def burst_messages(self, stream: Stream) -> Iterator[bytes]:
        """The messages of the stream's unstopped burst."""
        query = "SELECT body FROM frames WHERE stream = ? AND seq >= ? ORDER BY seq"
        return (body for (body,) in self._db.execute(query, (stream.id, stream.start_seq)))

    def add_results(self, results: Sequence[Fields]) -> list[bytes]:
        """Number, count and store results. Returns them packed, to publish after the commit."""
        if not results:
            return []
        counts = self.state("counts") or {}
        rows = []
        for seq, result in enumerate(results, self.last_seq + 1):
            kind = result["type"]
            rows.append((seq, kind, pack({"type": kind, "seq": seq, **result})))
            counts[kind] = counts.get(kind, 0) + result.get("count", 1)
        self._db.executemany("INSERT INTO results VALUES (?, ?, ?)", rows)
        self.save_state("counts", counts)
        return [packed for _, _, packed in rows]

    def save_state(self, key: str, value: object) -> None:
        self._db.execute("INSERT OR REPLACE INTO state VALUES (?, ?)", (key, json.dumps(value)))

    def add_burst(self, seq: int, closed: Closed, stream: Stream, first_result: int) -> None:
        """The row and the jobs of the burst whose result has this `seq`."""
        burst, start = closed.burst, closed.burst.start
        place = stream.id, start.seq, closed.last_message, first_result
        began = json.dumps(burst.kept_drift_px.tolist()), burst.setup.digests[0]
        row = (
            seq,
            start.source,
            start.target,
            closed.result["time"],
            *place,
            *began,
            *map(as_f4, burst.spectra),
        )
        self._db.execute(f"INSERT OR REPLACE INTO bursts VALUES ({', '.join('?' * len(row))})", row)
        jobs = [(seq, *job.stored()) for job in closed.jobs]
        self._db.executemany("INSERT INTO jobs (burst, header, model, spectrum) VALUES (?, ?, ?, ?)", jobs)

    def finish_job(self, number: int, result: Fields) -> list[bytes]:
        packed = self.add_results([result])
        self._db.execute("UPDATE jobs SET result = ? WHERE id = ?", (self.last_seq, number))
        return packed

    def fail_job(self, number: int) -> int:
        """Count a failure. Returns how many the job has had."""
        return int(
            self._one("UPDATE jobs SET failures = failures + 1 WHERE id = ? RETURNING failures", number)
        )

    def close(self) -> None:
        self._checkpoints.close()
        self._writer.shutdown()
        super().close()
        os.close(self._lock)
