"""Real processes under the imitation of Windows in support/windows. Their daemon runs without it."""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import PureWindowsPath
from urllib.request import urlopen

import pytest
import zmq
from support import ROOT
from support.rig import BENCH_DARK, bench_frame, free_address, run, run_json, until

from shotline.daemon.journal.database import file_uri
from shotline.daemon.journal.lock import locked
from shotline.daemon.network.keys import REREAD_S
from shotline.daemon.protocol.encoder import frame_fields
from shotline.daemon.protocol.wire import pack


@pytest.fixture
def to_windows(monkeypatch):
    """Processes that start after a call to this are under the imitation."""

    def switch():
        monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests/support/windows"), prepend=os.pathsep)
        monkeypatch.setenv("PYTHONWARNDEFAULTENCODING", "1")

    return switch


@pytest.fixture
def spectrum(tmp_path):
    (folder := tmp_path / "spectra").mkdir()
    rows = "".join(f"{400 + at / 2},{count}\r\n" for at, count in enumerate(bench_frame() - BENCH_DARK / 2))
    (path := folder / "玄武岩.csv").write_text("# level = dark-subtracted\r\nwavelength,shot1\r\n" + rows)
    return path


def python(script):
    """The last line of its standard error, when it runs as a module of shotline's."""
    command = [sys.executable, "-c", f"__package__ = 'shotline'\n{script}"]
    return "".join(subprocess.run(command, capture_output=True, text=True).stderr.splitlines()[-1:])


@pytest.mark.parametrize(
    ("script", "error"),
    [
        ("import fcntl", "Windows has no fcntl"),
        ("import signal; signal.SIGHUP", "Windows has no signal.SIGHUP"),
        ("import os; os.open('.', os.O_RDONLY)", "Windows denies"),
        ("import os; file = open('a', 'wb'); os.replace('a', 'b')", "Windows denies"),
        ("import os; os.open('a', os.O_CREAT, 0o600); exit(oct(os.stat('a').st_mode))", "666"),
        ("__name__ = 'shotline.a'; open('a', 'w')", "EncodingWarning"),
    ],
)
def test_the_imitation_is_in_force(to_windows, tmp_path, monkeypatch, script, error):
    to_windows()
    monkeypatch.chdir(tmp_path)
    assert error in python(script)


def test_a_path_on_a_share_makes_a_uri_that_sqlite_takes(tmp_path):
    assert file_uri(PureWindowsPath(r"C:\a b\j")) == "file:///C:/a%20b/j"
    assert file_uri(PureWindowsPath(r"\\lab\data\j")) == "file:////lab/data/j"
    with closing(sqlite3.connect(f"file:///{tmp_path}/j", uri=True)):
        assert (tmp_path / "j").exists()


def test_a_journal_has_one_writer(to_windows, tmp_path):
    to_windows()
    lock = f"from shotline.daemon.journal.lock import Path, locked\nfolder = Path({str(tmp_path)!r})\n"
    assert "another daemon" in python(f"{lock}with locked(folder), locked(folder): pass")
    assert not python(f"{lock}with locked(folder): pass\nwith locked(folder): pass")


def test_elsewhere_the_lock_is_on_the_folder_as_in_every_release(tmp_path):
    flock = f"import fcntl as f, os; f.flock(os.open({str(tmp_path)!r}, 0), f.LOCK_EX | f.LOCK_NB)"
    with locked(tmp_path):
        assert "BlockingIOError" in python(flock)
    assert not python(flock)


@pytest.mark.parametrize("command", [("serve", "--instrument", "marscode"), ("demo",)])
def test_the_daemon_says_what_it_needs(to_windows, tmp_path, command):
    to_windows()
    done = run(*command, check=False, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert "needs Linux or macOS" in done.stderr


@pytest.mark.long
def test_every_module_imports_and_the_function_serve_says_what_it_needs(to_windows):
    to_windows()
    packages = {"src/shotline": "shotline"} | {
        name: f"shotline.{name}" for name in ("daemon", "kernels", "models", "simulator")
    }
    modules = [
        ".".join((package, *path.relative_to(ROOT / folder).with_suffix("").parts)).removesuffix(".__init__")
        for folder, package in packages.items()
        for path in (ROOT / folder).rglob("*.py")
    ]
    script = f"import {', '.join(modules)}\nshotline.daemon.server.loop.serve(None, None)"
    assert "needs Linux or macOS" in python(script)


@pytest.mark.long
def test_the_commands_that_need_no_daemon(to_windows, bench, spectrum, tmp_path, monkeypatch):
    to_windows()
    monkeypatch.chdir(tmp_path)
    run("inspect", spectrum, "--plot", "plot.png")
    run("instrument", "init", spectrum, "--out", "new.toml")
    run("model", "import", "share.csv", "--instrument", bench, "--normalize", "total", "--out", "new.npz")
    assert "玄武岩" in run("predict", spectrum, "--instrument", bench).stdout
    run("reprocess", spectrum.parent, "--instrument", bench, "--out", "journal", "--workers", 1)
    run("journal", "backup", "journal", "copy")
    assert "玄武岩" in run("export", "copy").stdout
    run("export", "copy", "--out", "table.csv")
    run("export", "copy", "--out", "table.parquet")


@pytest.mark.long
def test_the_clients_work_with_keys(to_windows, serve, bench, spectrum, tmp_path, monkeypatch):
    rights = "--may", "send", "--may", "read", "--may", "control"
    run("keys", tmp_path / "keys", "first", *rights, "--out", tmp_path / "first.key")
    monkeypatch.setenv("SHOTLINE_KEY", str(tmp_path / "first.key"))
    daemon = serve("--instrument", bench, "--keys", tmp_path / "keys")
    to_windows()
    run("keys", tmp_path / "keys", "second", *rights, "--out", tmp_path / "second.key")
    monkeypatch.setenv("SHOTLINE_KEY", str(tmp_path / "second.key"))
    time.sleep(REREAD_S)  # a client that comes before the daemon has seen its key is refused for good
    run("replay", spectrum, "--instrument", bench, "--daemon", daemon.address)
    run("swap", "--model", tmp_path / "share.npz", "--daemon", daemon.address)
    assert run_json("status", "--daemon", daemon.address)[0]["bursts"] == 1


@pytest.mark.long
def test_the_bridges_and_the_monitor(to_windows, serve, launch, bench, spectrum):
    daemon = serve("--instrument", bench)
    to_windows()
    plain, packets, page = (free_address() for _ in range(3))
    to_daemon = "--daemon", daemon.address
    processes, logs = zip(
        launch("bridge", "folder", spectrum.parent, "--instrument", bench, "--settle", 0.1, *to_daemon),
        launch("bridge", "plain", "--pull", plain, *to_daemon),
        launch("bridge", "ccsds", "--tcp", packets, *to_daemon, ready="listening on"),
        launch("monitor", "--listen", page, *to_daemon),
        strict=True,
    )
    with zmq.Context.instance().socket(zmq.PUSH) as source:
        source.connect(f"tcp://{plain}")
        source.send(pack({"type": "shot", "burst": 1, "number": 1} | frame_fields(bench_frame())))
        until(lambda: len(daemon.results("shot")) == 2)
    with socket.create_connection(tuple(packets.split(":"))):
        until(lambda: "source connected" in logs[2].read_text())
    with urlopen(f"http://{page}/page.js") as answer:
        assert answer.headers.get_content_type() == "text/javascript"
    for process in processes:
        process.send_signal(signal.SIGINT)
    assert [process.wait() for process in processes] == [0] * 4


def test_a_spool_whose_disk_is_full_runs_ahead(to_windows, tmp_path):
    to_windows()
    script = f"""
from shotline.daemon.client.spool import DiskSpool, Path
spool = DiskSpool(Path({str(tmp_path)!r}), "source", None)
spool._db.execute("PRAGMA max_page_count = 1")
spool.add({{}}, bytes(100_000))
try:
    spool.commit({{}})
except OSError:
    exit(f"sendable {{spool.sendable}}")
"""
    assert python(script) == "sendable 1"
