"""Where a sender's messages wait for their acknowledgement: in memory, and on disk too if asked."""

import contextlib
import json
import sqlite3
import uuid
import zlib
from collections import deque
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path

from shotline.atomic_write import sync_folder
from shotline.daemon.protocol.wire import Fields, unpack
from shotline.errors import InputError

FILE = "spool.sqlite"
APPLICATION_ID = int.from_bytes(b"SPOL")
FORMAT = 1
TIDY_EVERY = 32
"""Frames between these are only inserted, and the table `stream` lags behind them."""
SCHEMA = f"""
BEGIN;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE messages (seq INTEGER PRIMARY KEY, packed BLOB NOT NULL);
CREATE TABLE stream (source TEXT NOT NULL, name TEXT NOT NULL, acked INTEGER NOT NULL, burst TEXT);
COMMIT;
"""


@dataclass(frozen=True)
class OpenBurst:
    """A burst with no stop yet. `shots` and `darks` are the last numbers that it used."""

    name: str
    target: str
    shots: int = 0
    darks: int = 0


class Spool:
    """Attributes:
    messages: packed, and numbered from `acked + 1`.
    burst: the open one. Only a spool that outlives its sender keeps track of it.
    note: what its sender wants the next one to know, as JSON can hold it.
    """

    def __init__(self, stream: str | None) -> None:
        self.stream = stream or uuid.uuid4().hex[:16]
        self.messages: deque[bytes] = deque()
        self.bytes = 0
        self.acked = 0
        self.burst: OpenBurst | None = None
        self.note: Fields = {}

    @property
    def last(self) -> int:
        """The number of the newest message."""
        return self.acked + len(self.messages)

    @property
    def sendable(self) -> int:
        """How many of the messages may be sent."""
        return len(self.messages)

    def add(self, fields: Fields, packed: bytes | None) -> None:
        """`packed` is None for a frame that is dropped: it has used up its number in the burst."""
        if packed is not None:
            self.messages.append(packed)
            self.bytes += len(packed)

    def keep(self, fields: Fields, packed: bytes | None) -> None:
        """Add and commit a message, or do neither."""
        self.add(fields, packed)

    def commit(self, note: Fields) -> None:
        """Make what was added last through a crash, together with the `note`."""
        self.note = note

    def release(self) -> None:
        """The oldest message is acknowledged."""
        self.bytes -= len(self.messages.popleft())
        self.acked += 1

    def close(self) -> None:
        """Memory has nothing to let go of."""


class DiskSpool(Spool):
    """Its caller lets in one thread at a time.

    A message is sent only once it is on disk, or after a crash another would take its number. On a full disk
    the stream may run ahead of the file all the same, and an empty file then tells the next run to start
    a new stream.
    """

    def __init__(self, folder: Path, source: str, stream: str | None) -> None:
        super().__init__(stream)
        self._path = folder / FILE
        self._ahead: Path | None = None
        self._lagging = True  # the file may lack more than `_last_frames` can tell
        with contextlib.ExitStack() as on_failure:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                self._db = sqlite3.connect(
                    self._path, timeout=0, isolation_level=None, check_same_thread=False
                )
                on_failure.callback(self._db.close)
                self._open()
                self._load(source, stream)
            except (OSError, sqlite3.Error, json.JSONDecodeError) as error:
                if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                    raise InputError(f"{folder}: another sender is using this spool") from None
                raise InputError(f"{self._path}: cannot be used as a spool: {error}") from None
            on_failure.pop_all()
        self._closed = False
        self._committed = self.last

    def _open(self) -> None:
        db = self._db
        db.execute("PRAGMA locking_mode = EXCLUSIVE")  # held until the process ends, however it ends
        # If a power cut undid a message that was sent, the next would take its number and pass for a repeat.
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # on macOS a plain sync stops at the drive's cache
        db.execute("PRAGMA secure_delete = OFF")  # where it is the default, each frame is written twice
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            db.executescript(SCHEMA)
        found = db.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
        if found != (APPLICATION_ID, FORMAT):
            raise InputError(f"{self._path}: not a shotline spool of format {FORMAT}")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("CREATE TABLE IF NOT EXISTS note (json TEXT NOT NULL)")

    def _load(self, source: str, stream: str | None) -> None:
        with self._db as db:
            db.execute(
                "INSERT INTO stream SELECT ?, ?, 0, NULL WHERE NOT EXISTS (SELECT 1 FROM stream)",
                (source, self.stream),
            )
        owner, self.stream, self.acked, burst = db.execute("SELECT * FROM stream").fetchone()
        for what, found, expected in ("source", owner, source), ("stream", self.stream, stream):
            if expected and found != expected:
                raise InputError(f"{self._path}: the spool of the {what} {found!r}, expected {expected!r}")
        self.burst = OpenBurst(**json.loads(burst)) if burst else None
        for (packed,) in db.execute("SELECT packed FROM messages ORDER BY seq"):
            super().add({}, packed)
        for fields in _last_frames(self.messages):
            self.burst = _after(self.burst, fields)
        for (note,) in db.execute("SELECT json FROM note"):
            self.note = json.loads(note)
        self._saved, self._saved_note = self.last, self.note
        if self._mark.exists():
            self._ahead, self._saved = self._mark, 0
            super().__init__(None)

    @property
    def _mark(self) -> Path:
        """Named after what is saved, so that the next commit voids it even if it cannot be removed."""
        return self._path.with_name(f"ahead-{zlib.crc32(self.stream.encode()):x}-{self._saved}")

    @property
    def sendable(self) -> int:
        return len(self.messages) if self._ahead else self._saved - self.acked

    def add(self, fields: Fields, packed: bytes | None) -> None:
        self.burst = _after(self.burst, fields)
        self._lagging |= packed is None
        super().add(fields, packed)

    def keep(self, fields: Fields, packed: bytes | None) -> None:
        burst = self.burst
        self.add(fields, packed)
        try:
            if not (packed and fields.get("type") in ("shot", "dark") and self._insert(packed)):
                self._write()
        except OSError as error:
            self.burst = burst
            if packed is not None:
                self.bytes -= len(self.messages.pop())
            raise OSError(f"the message cannot be kept, so it is not sent: {error}") from None
        self._committed = self.last

    def commit(self, note: Fields) -> None:
        super().commit(note)
        self._committed = self.last
        try:
            self._write()
        except OSError:
            if not self._ahead and self._saved == self.acked < self.last:  # the file holds nothing of worth
                self._mark.touch()
                sync_folder(self._path.parent)
                self._ahead = self._mark
            raise

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            with contextlib.closing(self._db), contextlib.suppress(OSError):
                if self._committed == self.last:  # else the note would not fit the messages
                    self._write()

    def _insert(self, packed: bytes) -> bool:
        """Commit the newest frame alone, which writes the fewest pages. False if it takes a `_write`."""
        last = self.last
        if last % TIDY_EVERY == 0 or self._saved != last - 1 or self._lagging:
            return False
        try:
            self._db.execute("INSERT INTO messages VALUES (?, ?)", (last, packed))
        except sqlite3.DatabaseError:
            return False
        self._saved = last
        return True

    def _write(self) -> None:
        """Acknowledgements ride on a later commit: to forget one only costs a repeat."""
        saved, self._lagging = max(self._saved, self.acked), True
        newest_first = islice(reversed(self.messages), self.last - saved)
        burst = self.burst and json.dumps(asdict(self.burst))
        try:
            with self._db as db:
                db.execute("BEGIN")
                db.execute("DELETE FROM messages WHERE seq <= ? OR seq > ?", (self.acked, saved))
                db.executemany(
                    "INSERT INTO messages VALUES (?, ?)", enumerate(reversed([*newest_first]), saved + 1)
                )
                db.execute(
                    "UPDATE stream SET name = ?, acked = ?, burst = ?", (self.stream, self.acked, burst)
                )
                if self.note != self._saved_note:
                    db.execute("REPLACE INTO note (rowid, json) VALUES (1, ?)", (json.dumps(self.note),))
        except sqlite3.DatabaseError as error:
            raise OSError(f"{self._path}: {error}") from None
        self._saved, self._saved_note = self.last, self.note
        self._lagging = False
        if mark := self._ahead:
            self._ahead = None
            with contextlib.suppress(OSError):
                mark.unlink()


def _last_frames(messages: deque[bytes]) -> Iterator[Fields]:
    """The shots and darks at the end, which the saved burst may not count yet."""
    for packed in islice(reversed(messages), TIDY_EVERY):
        with contextlib.suppress(ValueError):  # the daemon will reject a damaged one
            match unpack(packed):
                case {"type": "shot" | "dark"} as fields:
                    yield fields
                case _:
                    return


def _after(burst: OpenBurst | None, fields: Fields) -> OpenBurst | None:
    match fields:
        case {"type": "start", "burst": str(name)}:
            return OpenBurst(name, str(fields.get("target", "")))
        case {"type": "shot", "number": int(number)} if burst:
            return OpenBurst(burst.name, burst.target, max(number, burst.shots), burst.darks)
        case {"type": "dark", "number": int(number)} if burst:
            return OpenBurst(burst.name, burst.target, burst.shots, max(number, burst.darks))
        case {"type": "stop"}:
            return None
    return burst
