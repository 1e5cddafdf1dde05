"""Adding messages to the journal, so that compressing them holds up neither a batch nor a lone shot."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from shotline.daemon.journal.compression import Compressor
from shotline.daemon.protocol.messages import Arrival, Frame, decode

BATCH_BYTES = 2**18
"""From so many on, messages go to the disk in a thread."""
DEFERRED_BYTES = 2**17
"""The most that may wait to be compressed. Each frame counts as at least `LEAST_BYTES`."""
LEAST_BYTES = DEFERRED_BYTES // 16
ROWS_AT_ONCE = 8
"""A thread must win the GIL back after each statement, but each length of statement keeps its last values."""


class FrameWriter:
    """Use it within the transactions of `db`, the journal at `path`.

    A frame that comes alone is stored as it came, since someone may be waiting for its result, and is
    compressed with the next few. Those that a stop or a fault overtakes stay as they are.
    """

    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._db, self._log = db, Path(f"{path}-wal")
        self._compressor, self._thread = Compressor(), ThreadPoolExecutor(1, "frames")
        self._deferred: list[tuple[int, int]] = []  # the stream and the seq of each
        self._deferred_bytes = 0

    @contextmanager
    def adding(self, stream: int, arrivals: Sequence[Arrival]) -> Iterator[None]:
        """The block must leave the journal alone: many frames go to the disk in a thread while it runs."""
        size = max(sum(len(packed) for _, packed in arrivals), LEAST_BYTES)
        if size >= BATCH_BYTES:
            writing = self._thread.submit(self._write_ahead, stream, arrivals)
            try:
                yield
            finally:
                writing.result()
            return
        message, packed = arrivals[0]
        if (
            len(arrivals) == 1
            and isinstance(message, Frame)
            and self._deferred_bytes + size <= DEFERRED_BYTES
        ):
            self._insert([(None, stream, message.seq, packed, time.time(), None)])
            self._deferred.append((stream, message.seq))
            self._deferred_bytes += size
        else:
            self._add(stream, arrivals)
        yield

    @property
    def is_behind(self) -> bool:
        """Whether enough frames wait for `catch_up` to be worth a commit."""
        return self._deferred_bytes >= DEFERRED_BYTES // 2

    def catch_up(self) -> None:
        """Compress the frames that wait. Deleting them first fills pages, where updating would leave gaps."""
        deferred, self._deferred, self._deferred_bytes = self._deferred, [], 0
        query = """DELETE FROM frames WHERE stream = ? AND seq = ? AND size IS NULL
            RETURNING id, stream, seq, body, received"""
        rows = [row for key in deferred for row in self._db.execute(query, key).fetchall()]
        bodies = self._compressor.stored([(decode(packed), packed) for *_, packed, _ in rows])
        pairs = zip(rows, bodies, strict=True)
        self._insert([(*place, body, came, _size(packed, body)) for (*place, packed, came), body in pairs])

    def _write_ahead(self, stream: int, arrivals: Sequence[Arrival]) -> None:
        self._add(stream, arrivals)
        with suppress(OSError), self._log.open("rb") as log:  # the commit reports faults
            os.fsync(log.fileno())

    def _add(self, stream: int, arrivals: Sequence[Arrival]) -> None:
        now, pairs = time.time(), zip(arrivals, self._compressor.stored(arrivals), strict=True)
        self._insert(
            [(None, stream, each.seq, body, now, _size(packed, body)) for (each, packed), body in pairs]
        )

    def _insert(self, rows: Sequence[tuple[object, ...]]) -> None:
        for at in range(0, len(rows), ROWS_AT_ONCE):
            part = rows[at : at + ROWS_AT_ONCE]
            values = ", ".join(["(?, ?, ?, ?, ?, ?)"] * len(part))
            self._db.execute(f"INSERT INTO frames VALUES {values}", list(chain.from_iterable(part)))

    def close(self) -> None:
        self._thread.shutdown()


def _size(packed: bytes, body: bytes) -> int | None:
    """The column `size`, which only a compressed message has."""
    return None if body is packed else len(packed)
