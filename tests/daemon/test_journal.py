import csv
import io
import sqlite3
from contextlib import closing

import pytest

from shotline import Archive, InputError, Setup
from shotline.daemon.export import write_csv
from shotline.daemon.journal import Journal


@pytest.mark.parametrize("opening", [Journal, Archive])
def test_a_newer_journal_is_refused_untouched(tmp_path, opening):
    Journal(tmp_path).close()
    path = tmp_path / "journal.sqlite"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(InputError, match="format 99"):
        opening(tmp_path)
    assert path.read_bytes() == before


def test_another_file_is_not_taken_for_a_journal(tmp_path):
    (tmp_path / "journal.sqlite").write_text("minutes of the last meeting" * 10)
    with pytest.raises(InputError, match="cannot be read as a journal"):
        Journal(tmp_path)


def test_the_journal_keeps_the_models_that_were_used(tmp_path, bench):
    setup = Setup.load(bench)
    with Journal(tmp_path) as journal, journal.transaction():
        journal.add_setup(setup)
    with Archive(tmp_path) as archive:
        assert archive.asset(setup.digest) == bench.with_name("share.npz").read_bytes()


def test_exported_text_stays_text_and_numbers_stay_numbers():
    composition = {"Fo": {"value": -0.5, "low": None, "high": None}}
    shot = {"type": "shot", "seq": 1, "time": 0.0, "target": "=1+1", "composition": composition, "units": {}}
    write_csv([shot], file := io.StringIO())
    (row,) = csv.DictReader(io.StringIO(file.getvalue()))
    assert (row["target"], row["value"], row["time"]) == ("'=1+1", "-0.5", "1970-01-01T00:00:00.000+00:00")


@pytest.mark.parametrize("size", [10, 100_000])
def test_frames_written_ahead_stand_or_fall_with_their_transaction(tmp_path, size):
    frames = [(seq, bytes([seq]) * size) for seq in range(1, 21)]

    def add(frames, work):
        with journal.transaction(), journal.adding_frames(journal.stream(("a", "b")), frames):
            work()

    with Journal(tmp_path) as journal:
        with pytest.raises(ZeroDivisionError):
            add(frames, lambda: 1 / 0)
        with pytest.raises(sqlite3.IntegrityError):
            add(frames + frames[:1], list)
        assert journal.last_frame == 0
        add(frames, list)
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as db:
        assert db.execute("SELECT seq, body FROM frames").fetchall() == frames
