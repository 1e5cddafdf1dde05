"""Checking and copying a journal, while the daemon may be writing it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from shotline.daemon.archive import FILE, Archive
from shotline.instruments.errors import InputError


@contextmanager
def _reading(folder: Path) -> Iterator[sqlite3.Connection]:
    with Archive(folder) as archive:
        try:
            with closing(sqlite3.connect(f"{archive.path.resolve().as_uri()}?mode=ro", uri=True)) as db:
                yield db
        except sqlite3.DatabaseError as error:
            raise InputError(f"{archive.path}: {error}") from None


def check(folder: Path) -> int:
    """How many results a sound journal holds. Anything wrong with it is an `InputError`."""
    with _reading(folder) as db:
        faults = [text for (text,) in db.execute("PRAGMA integrity_check(3)") if text != "ok"]
        count, last = db.execute("SELECT count(*), coalesce(max(seq), 0) FROM results").fetchone()
    if count != last:
        faults.append(f"{last - count} of {last} results are missing")
    if faults:
        raise InputError(f"{folder / FILE} is damaged: {'; '.join(faults):.400}")
    return int(count)


def back_up(folder: Path, to: Path) -> None:
    """A copy as of one moment, in a folder that `serve --data` can use."""
    if (to / FILE).exists():
        raise InputError(f"{to} holds a journal already. Give a new folder")
    to.mkdir(parents=True, exist_ok=True)
    draft = (to / FILE).with_suffix(".part")
    draft.unlink(missing_ok=True)
    with _reading(folder) as db, closing(sqlite3.connect(draft)) as copy:
        db.backup(copy)
    draft.rename(to / FILE)
