import csv
import io
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from shotline import Archive, InputError, Setup
from shotline.daemon.journal.backup import back_up
from shotline.daemon.journal.database import network_file_system
from shotline.daemon.journal.writer import Journal
from shotline.daemon.pipeline.streams import rejection
from shotline.daemon.protocol.messages import Skip
from shotline.daemon.tables.table import write_csv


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
    shot = {
        "type": "shot",
        "seq": 1,
        "time": 0.0,
        "target": "=1+1",
        "composition": composition,
        "units": {},
        "model": None,
    }
    write_csv([shot], file := io.StringIO())
    (row,) = csv.DictReader(io.StringIO(file.getvalue()))
    assert (row["target"], row["value"], row["time"]) == ("'=1+1", "-0.5", "1970-01-01T00:00:00.000+00:00")


@pytest.mark.parametrize("size", [10, 100_000])
def test_frames_written_ahead_stand_or_fall_with_their_transaction(tmp_path, size):
    frames = [(seq, bytes([seq]) * size) for seq in range(1, 21)]

    def add(frames, work):
        arrivals = [(Skip(type="skip", source="a", stream="b", seq=seq), body) for seq, body in frames]
        with journal.transaction(), journal.frames.adding(journal.stream(("a", "b")).id, arrivals):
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


def test_an_old_sqlite_is_refused_by_name_before_anything_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(InputError, match=r"needs 3\.35 or later"):
        Journal(tmp_path / "data")
    assert not (tmp_path / "data").exists()


def test_commits_ask_for_a_full_sync(tmp_path):
    with Journal(tmp_path) as journal:
        assert (journal.value("PRAGMA synchronous"), journal.value("PRAGMA fullfsync")) == (2, 1)


@pytest.mark.parametrize(
    ("folder", "kind"),
    [("/srv/data", "nfs4"), ("/srv/local/data", None), ("/srv2", None), ("/far/data", "fuse.sshfs")],
)
def test_a_network_file_system_is_known_by_the_nearest_mount(monkeypatch, folder, kind):
    mounts = {"/": "ext4", "/srv": "nfs4", "/srv/local": "xfs", "/far": "fuse.sshfs"}
    listed = [SimpleNamespace(mountpoint=point, fstype=kind) for point, kind in mounts.items()]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: listed)
    assert network_file_system(Path(folder)) == kind


READ_AS_ANOTHER_USER = """
import os, sys
from shotline import Archive
if os.geteuid() == 0:
    os.setuid(65534)
with Archive(sys.argv[1]) as archive:
    print(archive.check(), len(list(archive.results())))
"""


@pytest.mark.parametrize("files", [("",), ("", "-wal"), ("", "-wal", "-shm")])
def test_a_stopped_or_killed_journal_is_read_without_write_access(tmp_path, files):
    with tempfile.TemporaryDirectory() as folder:
        with Journal(tmp_path) as journal, journal._checkpoints.held:
            with journal.transaction():
                journal.add_results([rejection("why")] * 5)
            if len(files) == 1:
                journal.rows("PRAGMA wal_checkpoint(TRUNCATE)")
            for ending in files:
                Path(shutil.copy(f"{journal.path}{ending}", folder)).chmod(0o444)
        Path(folder).chmod(0o555)
        done = subprocess.run(
            [sys.executable, "-c", READ_AS_ANOTHER_USER, folder], capture_output=True, text=True
        )
        assert done.stdout == "5 5\n", done.stderr
        assert len(list(Path(folder).iterdir())) == len(files)


def test_a_backup_that_is_interrupted_leaves_no_file(tmp_path, monkeypatch):
    def interrupted(archive, copy):
        archive._db.backup(copy)
        raise KeyboardInterrupt

    Journal(tmp_path / "data").close()
    monkeypatch.setattr(Archive, "copy_to", interrupted)
    with pytest.raises(KeyboardInterrupt):
        back_up(tmp_path / "data", tmp_path / "copy")
    assert not list((tmp_path / "copy").iterdir())
