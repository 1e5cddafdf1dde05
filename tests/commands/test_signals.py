"""Ctrl-C, SIGTERM and hang-ups, sent to the whole process group as a terminal sends them."""

import contextlib
import csv
import os
import re
import signal
import subprocess
import sys
import tomllib
from pathlib import Path
from urllib.request import urlopen

import pytest
from support import ROOT
from support.journals import log_bursts
from support.rig import COMMAND, PATIENCE_S, Daemon, free_address, until

import shotline
from shotline.daemon.journal.reader import Archive
from shotline.daemon.journal.writer import Journal

ENDINGS = [(signal.SIGINT, 130), (signal.SIGTERM, -signal.SIGTERM), (signal.SIGHUP, -signal.SIGHUP)]
LOG_OR_BAR = re.compile(r"$|\{|\w+ [ ━╸╺]+\d+% ")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
SCRIPT = "from {} import {} as main; main()".format(*PROJECT["scripts"]["shotline"].split(":"))
MODULE = "import runpy; runpy.run_module('shotline', run_name='__main__')"
AT_IMPORT = """
import os, signal, sys, time
def send(number):
    os.kill(os.getpid(), number)
class Named:
    def __set_name__(self, *_):
        send(signal.SIGINT)
class Doomed:
    def __del__(self):
        send(signal.SIGINT)
class Finder:
    def find_spec(self, name, *_):
        if name == "typer":
            {}
sys.meta_path.insert(0, Finder())
"""


def at_import(action, entry=MODULE):
    """The command, which does this as it begins its heavy imports."""
    return [sys.executable, "-c", AT_IMPORT.format(action) + entry]


def heed_signals():
    """Tests that run in the background or under nohup would pass on an ignored signal."""
    for number, _ in ENDINGS:
        signal.signal(number, signal.SIG_DFL)


@pytest.fixture
def start():
    processes = []

    def start(*arguments, command=COMMAND, **options):
        options |= {"stderr": subprocess.PIPE, "text": True, "process_group": 0, "preexec_fn": heed_signals}
        processes.append(subprocess.Popen([*command, *map(str, arguments)], **options))
        return processes[-1]

    yield start
    for process in processes:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def ending(process, number=None):
    """The exit status, once every process that shares its standard error has ended quietly."""
    if number:
        os.killpg(process.pid, number)
    said = process.communicate(timeout=PATIENCE_S)[1]
    assert all(map(LOG_OR_BAR.match, said.splitlines())), said
    return process.returncode


@pytest.fixture
def journal(tmp_path, bench):
    log_bursts(tmp_path / "data", shotline.Setup.load(bench), 100)
    return tmp_path / "data"


@pytest.mark.long
@pytest.mark.parametrize(
    ("entry", "before"), [(MODULE, ()), (SCRIPT, ("--key", "unused"))], ids=["m", "script"]
)
def test_the_daemon_survives_a_hang_up_as_it_starts(start, tmp_path, bench, entry, before):
    daemon = Daemon(tmp_path)
    daemon.log.touch()
    options = "--instrument", bench, "--data", daemon.data, "--listen", daemon.address
    daemon.process = start(*before, "serve", *options, command=at_import("send(signal.SIGHUP)", entry))
    until(daemon._answers)
    assert daemon.stop(signal.SIGTERM) == 0


@pytest.mark.parametrize("arguments", [("inspect", "serve"), ("--key", "serve", "status")])
def test_other_commands_die_of_a_hang_up(start, arguments):
    assert ending(start(*arguments, command=at_import("send(signal.SIGHUP)"))) == -signal.SIGHUP


def test_nohup_is_respected(start):
    assert (
        ending(
            start("--version", command=["nohup", *at_import("send(signal.SIGHUP)")], stdin=subprocess.DEVNULL)
        )
        == 0
    )


@pytest.mark.parametrize("entry", [MODULE, SCRIPT], ids=["m", "script"])
@pytest.mark.parametrize(
    "action", ["send(signal.SIGINT)", "type('Class', (), {'a': Named()})", "Doomed(); time.sleep(5)"]
)
def test_ctrl_c_during_the_imports(start, action, entry):
    assert ending(start("--version", command=at_import(action, entry))) == 130


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 0), *ENDINGS[1:]])
def test_the_monitor_stops_quietly(start, number, status):
    process = start("monitor", "--daemon", free_address(), "--listen", listen := free_address())
    assert "ready" in process.stderr.readline()
    with urlopen(f"http://{listen}/"):
        assert ending(process, number) == status


@pytest.mark.long
@pytest.mark.parametrize(("number", "status"), ENDINGS)
def test_an_interrupted_simulation_leaves_whole_bursts_and_their_tables(start, tmp_path, number, status):
    process = start("simulate", "olivine", "--bursts", 1000, "--out", out := tmp_path / "out")
    until(lambda: out.exists() and len(list(out.iterdir())) > 1)
    assert ending(process, number) == status
    bursts = sorted({path.name for path in out.iterdir()} - {"standards.csv", "truth.csv"})
    for table in ("standards.csv", "truth.csv"):
        assert [row["file"] for row in csv.DictReader((out / table).read_text().splitlines())] == bursts
    assert len({(out / name).read_text().count("\n") for name in bursts}) == 1


@pytest.mark.long
@pytest.mark.parametrize(("number", "status"), ENDINGS[:2])
@pytest.mark.parametrize("what", [["t.csv"], ["t.parquet"], ["t.csv", "--spectra", "shots"]], ids=" ".join)
def test_an_interrupted_export_leaves_the_earlier_file(start, tmp_path, journal, what, number, status):
    with Archive(journal) as archive:
        results = [{k: v for k, v in each.items() if k != "seq"} for each in archive.results()]
    with Journal(journal) as longer, longer.transaction():
        longer.add_results([each for each in results if each["type"] == "shot"] * 50)
    (out := tmp_path / "out").mkdir()
    (table := out / what[0]).write_text("earlier")
    process = start("export", journal, "--out", table, *what[1:])
    until(lambda: len(list(out.iterdir())) > 1)
    assert ending(process, number) == status
    assert (list(out.iterdir()), table.read_text()) == ([table], "earlier")


@pytest.mark.parametrize("since", [0, 10**6], ids=["long", "short"])
def test_an_export_to_a_closed_pipe_fails_quietly(start, journal, since, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        assert ending(start("export", journal, "--since", since, stdout=pipe)) == 1


def test_ctrl_c_ends_an_export_and_its_reader(start, journal):
    process = start("export", journal, "--spectra", "shots", stdout=subprocess.PIPE)
    process.stdout.readline()
    os.killpg(process.pid, signal.SIGINT)
    process.stdout.close()
    assert ending(process) == 130


def test_sigterm_ends_an_export_that_nobody_reads(start, journal):
    process = start("export", journal, "--spectra", "shots", stdout=subprocess.PIPE)
    process.stdout.readline()
    process.terminate()
    assert process.wait(PATIENCE_S) == -signal.SIGTERM


def children(process):
    tasks = Path(f"/proc/{process.pid}/task").glob("*/children")
    return [int(pid) for task in tasks for pid in task.read_text().split()]


@pytest.mark.long
@pytest.mark.parametrize(("number", "status"), ENDINGS[:2])
@pytest.mark.parametrize("working", [False, True], ids=["starting", "working"])
def test_an_interrupted_reprocess_ends_its_workers(start, tmp_path, bench, working, number, status):
    log_bursts(tmp_path / "data", shotline.Setup.load(bench), 400)
    process = start("reprocess", tmp_path / "data", "--out", out := tmp_path / "new", "--workers", 2)
    until(lambda: len(children(process)) > 2)
    with Archive(out) as archive:
        until(lambda: not working or next(archive.results(), None))
    assert ending(process, number) == status
