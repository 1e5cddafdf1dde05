"""Copying SQLite's write-ahead log into the journal's file in a thread, so that a commit seldom has to."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from threading import Event, Lock, Thread

INTERVAL_S = 0.1


class Checkpoints:
    """Runs until it is closed. Whoever has the lock `held` keeps it from starting a checkpoint."""

    def __init__(self, path: Path) -> None:
        self._path, self._closing, self.held = path, Event(), Lock()
        self._thread = Thread(target=self._run, name="checkpoints", daemon=True)
        self._thread.start()

    def _run(self) -> None:
        with closing(self._connect()) as copier, closing(self._connect()) as reader:
            while not self._closing.wait(INTERVAL_S):
                with self.held, suppress(sqlite3.DatabaseError):  # the main loop meets and reports it too
                    checkpoint(copier, reader)

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self._path, isolation_level=None)

    def close(self) -> None:
        self._closing.set()
        self._thread.join()


def checkpoint(copier: sqlite3.Connection, reader: sqlite3.Connection) -> None:
    """Copy the log while another connection may commit.

    If a commit restarts the log just as a checkpoint begins, SQLite before 3.51.3 skips committed pages
    ("The WAL-Reset Bug" in sqlite.org/wal.html). An open read rules that out, and delays no commit: if it
    uses the log, the log cannot restart, and if it does not, the checkpoint may copy nothing.
    """
    copier.execute("PRAGMA checkpoint_fullfsync = ON")
    with reader:
        reader.execute("BEGIN")
        reader.execute("PRAGMA schema_version").fetchall()
        copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
