import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings
from support import SHARED
from support.rig import BENCH, COMMAND, Daemon, free_address, until

import shotline

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

MEASURED = SHARED / "data"


@pytest.fixture(autouse=True)
def own_state_folder(tmp_path_factory, monkeypatch):
    """Bridges keep their spools there."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))


@pytest.fixture(scope="session")
def measured():
    """Other people's measured files, in a folder beside the checkout. `.ci/run` insists on it."""
    if not MEASURED.is_dir():
        pytest.skip("needs the measured files in ../shared/data")
    return MEASURED


@pytest.fixture(scope="session")
def require():
    """Skips a test that lacks something of the system's. `.ci/run` installs it all, so there it fails."""

    def require(found, what):
        if not found:
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}")
        return found

    return require


@pytest.fixture
def serve(tmp_path):
    """Starts a daemon with these arguments, and kills it after the test."""
    daemons = []

    def start(*arguments):
        folder = tmp_path / f"daemon{len(daemons)}"
        folder.mkdir()
        daemons.append(Daemon(folder, *arguments))
        return daemons[-1].start()

    yield start
    for daemon in daemons:
        daemon.stop()
        assert "Traceback" not in daemon.log.read_text()


@pytest.fixture
def launch(tmp_path):
    """Starts a command that logs "ready", and kills it after the test. Gives the process and its log."""
    processes = []

    def start(*arguments, ready='"ready"'):
        log = tmp_path / f"process{len(processes)}.log"
        with log.open("w") as file:
            processes.append(process := subprocess.Popen([*COMMAND, *map(str, arguments)], stderr=file))
        until(lambda: ready in log.read_text() or process.poll() is not None)
        assert process.poll() is None, log.read_text()
        return process, log

    yield start
    for process in processes:
        process.kill()
        process.wait()
    assert not any("Traceback" in log.read_text() for log in tmp_path.glob("process*.log"))


@pytest.fixture
def bench(tmp_path):
    """The file of a one-channel instrument, whose imported model gives the share of its first line."""
    path = tmp_path / "bench.toml"
    path.write_text('models = ["share.npz"]' + BENCH)
    rows = "".join(f"{400 + pixel / 2},{100 * (pixel < 50)}\n" for pixel in range(200))
    (tmp_path / "share.csv").write_text("wavelength,share\nintercept,0\n" + rows)
    shotline.import_model(tmp_path / "share.csv", shotline.load_instrument(path), "total").save(
        tmp_path / "share.npz"
    )
    return path


@pytest.fixture
def cluster(tmp_path):
    """A Dask cluster on loopback: its scheduler's `address`, and the processes of its two `workers`."""
    address, dask = free_address(), Path(sys.executable).parent / "dask"
    host, port = address.split(":")
    common = "--host", host, "--no-dashboard", "--dashboard-address", f"{host}:0"
    worker = "worker", address, "--no-nanny", "--nthreads", "1"
    processes = [
        subprocess.Popen([dask, *each, *common], stderr=subprocess.DEVNULL, cwd=tmp_path)
        for each in (("scheduler", "--port", port), worker, worker)
    ]
    yield SimpleNamespace(address=address, workers=processes[1:])
    for process in processes:
        process.kill()
        process.wait()
