"""Where a sender's messages wait for their acknowledgement: in memory, and on disk too if asked."""

import contextlib
import json
import sqlite3
import uuid
from collections import deque
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from shotline.daemon.protocol import Fields
from shotline.instruments.errors import InputError

FILE = "spool.sqlite"
APPLICATION_ID = int.from_bytes(b"SPOL")
FORMAT = 1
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
    """

    def __init__(self, stream: str | None) -> None:
        self.stream = stream or uuid.uuid4().hex[:16]
        self.messages: deque[bytes] = deque()
        self.bytes = 0
        self.acked = 0
        self.burst: OpenBurst | None = None

    def add(self, fields: Fields, packed: bytes | None) -> None:
        """`packed` is None for a frame that is dropped: it has used up its number in the burst."""
        if packed is not None:
            self.messages.append(packed)
            self.bytes += len(packed)

    def release(self) -> None:
        """The oldest message is acknowledged."""
        self.bytes -= len(self.messages.popleft())
        self.acked += 1

    def close(self) -> None:
        """Memory has nothing to let go of."""


class DiskSpool(Spool):
    """Its caller lets in one thread at a time."""

    def __init__(self, folder: Path, source: str, stream: str | None) -> None:
        super().__init__(stream)
        self._path = folder / FILE
        with contextlib.ExitStack() as on_failure:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                self._db = sqlite3.connect(self._path, timeout=0, check_same_thread=False)
                on_failure.callback(self._db.close)
                self._open()
                self._load(source, stream)
            except (OSError, sqlite3.Error) as error:
                if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                    raise InputError(f"{folder}: another sender is using this spool") from None
                raise InputError(f"{self._path}: cannot be used as a spool: {error}") from None
            on_failure.pop_all()
        self._closed = False

    def _open(self) -> None:
        db = self._db
        db.execute("PRAGMA locking_mode = EXCLUSIVE")  # held until the process ends, however it ends
        # If a power cut undid a message that was sent, the next would take its number and pass for a repeat.
        db.execute("PRAGMA synchronous = FULL")
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            db.executescript(SCHEMA)
        found = db.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
        if found != (APPLICATION_ID, FORMAT):
            raise InputError(f"{self._path}: not a shotline spool of format {FORMAT}")
        db.execute("PRAGMA journal_mode = WAL")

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

    def add(self, fields: Fields, packed: bytes | None) -> None:
        burst = _after(self.burst, fields)
        with self._commit(burst):
            if packed is not None:
                seq = self.acked + len(self.messages) + 1
                self._db.execute("INSERT INTO messages VALUES (?, ?)", (seq, packed))
        self.burst = burst
        super().add(fields, packed)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            with contextlib.closing(self._db), contextlib.suppress(OSError), self._commit(self.burst):
                pass

    @contextlib.contextmanager
    def _commit(self, burst: OpenBurst | None) -> Iterator[None]:
        """Acknowledgements ride on the next commit: to forget one only costs a repeat."""
        try:
            with self._db as db:
                db.execute("DELETE FROM messages WHERE seq <= ?", (self.acked,))
                kept = burst and json.dumps(asdict(burst))
                db.execute("UPDATE stream SET acked = ?, burst = ?", (self.acked, kept))
                yield
        except sqlite3.DatabaseError as error:
            raise OSError(f"{self._path}: the message cannot be kept, so it is not sent: {error}") from None


def _after(burst: OpenBurst | None, fields: Fields) -> OpenBurst | None:
    match fields:
        case {"type": "start", "burst": str(name)}:
            return OpenBurst(name, str(fields.get("target", "")))
        case {"type": "shot", "number": int(number)} if burst:
            return replace(burst, shots=max(number, burst.shots))
        case {"type": "dark", "number": int(number)} if burst:
            return replace(burst, darks=max(number, burst.darks))
        case {"type": "stop"}:
            return None
    return burst
