"""Whatever becomes of standard error, the process goes on."""

import json
import os
import pty
import signal
import subprocess
import sys

import pytest
from support.rig import COMMAND, PATIENCE_S, Daemon, until

LINES = 3000
LOGGER = f"""
import logging, sys, structlog
from shotline.cli.display import notice
from shotline.cli.logs import start_logs
start_logs()
for number in range({LINES}):
    structlog.get_logger().info("line", number=number, padding="x" * 200)
    logging.getLogger("shotline").warning("line")
    notice('{{"event": "line"}}')
print("logged", flush=True)
sys.stdin.read()
structlog.get_logger().info("last")
"""


def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    return writer


def hung_up_terminal():
    master, terminal = pty.openpty()
    os.close(master)
    return terminal


def full_disk():
    return os.open("/dev/full", os.O_WRONLY)


def python(code, **options):
    return subprocess.run([sys.executable, "-c", code], input=b"", timeout=20, **options)


@pytest.mark.parametrize("broken", [closed_pipe, hung_up_terminal, full_disk])
def test_a_broken_log_ends_nothing(broken):
    with os.fdopen(broken(), "w") as log:
        done = python(LOGGER, stdout=subprocess.PIPE, stderr=log)
    assert (done.returncode, done.stdout) == (0, b"logged\n")


def test_a_closed_stderr_ends_nothing():
    done = python(LOGGER, stdout=subprocess.PIPE, preexec_fn=lambda: os.close(2))
    assert (done.returncode, done.stdout) == (0, b"logged\n")


@pytest.mark.long
def test_a_pipe_that_nobody_reads_does_not_hold_up_the_exit():
    reader, writer = os.pipe()
    with os.fdopen(reader), os.fdopen(writer, "w") as log:
        assert python(LOGGER, stdout=subprocess.DEVNULL, stderr=log).returncode == 0


@pytest.mark.parametrize("blocking", [True, False])
def test_lines_that_nobody_reads_are_dropped_and_counted(tmp_path, blocking):
    with (tmp_path / "out").open("w") as out:
        process = subprocess.Popen(
            [sys.executable, "-c", LOGGER],
            stdin=subprocess.PIPE,
            stdout=out,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: os.set_blocking(2, blocking),
        )
    try:
        until(lambda: (tmp_path / "out").read_text() or process.poll() is not None)
        entries = list(map(json.loads, process.communicate(timeout=PATIENCE_S)[1].splitlines()))
    finally:
        process.kill()
    dropped = sum(entry["count"] for entry in entries if entry["event"] == "log lines dropped")
    assert 0 < dropped == 3 * LINES - sum(entry["event"] == "line" for entry in entries)
    assert (process.returncode, entries[-1]["event"]) == (0, "last")


def test_an_exception_is_rendered_in_its_line():
    code = """
import logging, structlog
from shotline.cli.logs import start_logs
start_logs()
try:
    1 / 0
except ZeroDivisionError:
    structlog.get_logger().error("failed", exc_info=True)
    logging.getLogger("shotline").error("%s", "failed", exc_info=True)
"""
    entries = list(map(json.loads, python(code, capture_output=True).stderr.splitlines()))
    assert [(entry["event"], entry["level"]) for entry in entries] == [("failed", "error")] * 2
    assert all(entry["exception"].endswith("division by zero") for entry in entries)


@pytest.mark.long
@pytest.mark.parametrize("closed", [False, True])
def test_the_daemon_outlives_its_log(tmp_path, bench, closed):
    daemon = Daemon(tmp_path)
    daemon.log.touch()
    command = [*COMMAND, "serve", "--instrument", bench, "--data", daemon.data, "--listen", daemon.address]
    with os.fdopen(closed_pipe(), "w") as log:
        daemon.process = subprocess.Popen(command, stderr=log, preexec_fn=lambda: closed and os.close(2))
    try:
        until(daemon._answers)
        assert daemon.stop(signal.SIGTERM) == 0
    finally:
        daemon.stop()
