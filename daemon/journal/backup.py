"""Copying a journal, while the daemon may be writing it."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from shotline.atomic_write import draft_of, sync_folder
from shotline.daemon.journal.reader import FILE, Archive
from shotline.errors import InputError


def back_up(folder: Path, to: Path) -> None:
    """A copy as of one moment, in a folder that `serve --data` can use.

    The copy is marked, so that a daemon which starts on it begins another history.
    """
    if (to / FILE).exists():
        raise InputError(f"{to} holds a journal already. Give a new folder")
    with Archive(folder) as archive:
        to.mkdir(parents=True, exist_ok=True)
        try:
            with draft_of(to / FILE) as draft, closing(sqlite3.connect(draft, isolation_level=None)) as copy:
                copy.execute("PRAGMA fullfsync = ON")
                made = time.time()
                archive.copy_to(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # one file, which any reader can open
                copy.execute("INSERT OR IGNORE INTO state VALUES ('backup', ?)", (json.dumps(made),))
        except sqlite3.DatabaseError as error:
            raise InputError(f"{archive.path} cannot be copied to {to}: {error}") from None
    sync_folder(to)
