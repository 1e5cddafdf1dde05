"""What users stored with the first release opens whole."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from support.rig import Daemon, run_json, until

import shotline
from shotline import Archive, Sender
from shotline.daemon.journal.writer import Journal


@pytest.fixture
def released(measured, tmp_path):
    """A writable copy of the samples."""
    copy = shutil.copytree(
        measured.parent / "released/be25075", tmp_path / "released", copy_function=shutil.copyfile
    )
    for folder in copy, copy / "journal", copy / "spool":
        folder.chmod(0o755)
    return copy


def stored_results(released):
    return [json.loads(line) for line in (released / "results.jsonl").read_text().splitlines()]


def contents(folder):
    with Archive(folder) as archive:
        bursts = [(archive.results_of(each), archive.messages_of(each)) for each in archive.bursts()]
        return archive.check(), list(archive.results()), bursts


def layout(folder):
    with closing(sqlite3.connect(folder / "journal.sqlite")) as db:
        names = db.execute("SELECT name FROM sqlite_master ORDER BY name").fetchall()
        return {
            name: db.execute("SELECT * FROM pragma_table_info(?)", (name,)).fetchall() for (name,) in names
        }


def test_reading_leaves_it_as_it_is_and_upgrading_keeps_all(released, tmp_path):
    folder = released / "journal"
    file = (folder / "journal.sqlite").read_bytes()
    assert run_json("export", folder) == stored_results(released)
    before = contents(folder)
    assert (folder / "journal.sqlite").read_bytes() == file
    assert [results[-1]["type"] for results, _ in before[2]] == ["posterior"] * 3
    for each in folder, tmp_path / "new":
        Journal(each).close()
    assert contents(folder) == before
    assert layout(folder) == layout(tmp_path / "new")
    with Archive(folder) as archive:
        kept_px = archive.state(archive.setup(archive.setup_at(1)[:1]).drift_key("bench"))
    assert kept_px == [result for result in before[1] if result["type"] == "burst"][-1]["drift_px"]


KILLED_AT_STATEMENT = """
import os, signal, sqlite3, sys
from shotline.daemon.journal.migration import upgrade
db, left = sqlite3.connect(sys.argv[1], isolation_level=None), int(sys.argv[2])
db.execute("PRAGMA cache_size = 1")  # so that the unfinished work reaches the disk
def count_down(statement):
    global left
    if (left := left - 1) == 0:
        os.kill(os.getpid(), signal.SIGKILL)
db.set_trace_callback(count_down)
upgrade(db)
"""


def test_a_kill_at_any_statement_of_the_upgrade_loses_nothing(released):
    folder, kills = released / "journal", 0
    before = contents(folder)
    command = sys.executable, "-c", KILLED_AT_STATEMENT, folder / "journal.sqlite"
    while (code := subprocess.run([*command, str(kills + 1)]).returncode) == -signal.SIGKILL:
        kills += 1
        assert contents(folder) == before
    assert (code, kills > 10) == (0, True)
    assert contents(folder) == before


@pytest.mark.long
def test_its_spool_finishes_its_open_burst_and_its_draws_are_there(released, tmp_path):
    daemon, stored = Daemon(tmp_path, "--instrument", "marscode"), stored_results(released)
    daemon.data = released / "journal"
    try:
        with Sender(daemon.start().address, "bench", spool=released / "spool"):
            pass
        until(lambda: daemon.status()["posteriors"] == 4)
        results = daemon.results()
    finally:
        daemon.stop()
    assert results[: len(stored)] == stored
    burst = [result for result in results if result["type"] == "burst"][-1]
    assert (burst["target"], burst["shots"], "incomplete" in burst["flags"]) == ("A11", 8, False)
    posterior = next(result for result in stored if result["type"] == "posterior")
    with shotline.Archive(daemon.data) as archive:
        again = archive.posterior(posterior["seq"]).summary()["parameters"]["Fo"]["mean"]
    assert again == pytest.approx(posterior["parameters"]["Fo"]["mean"], abs=0.5)
