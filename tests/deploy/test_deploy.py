import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
from pathlib import Path

import pytest
from support import ROOT
from support.rig import PATIENCE_S, Daemon, free_address, run, run_json, until

DEPLOY = ROOT / "deploy"
NOBODY = 65534


def test_systemd_finds_nothing_wrong_with_the_units(require, tmp_path):
    analyze = require(shutil.which("systemd-analyze"), "systemd-analyze")
    for unit in DEPLOY.glob("*.service"):
        (tmp_path / unit.name).write_text(unit.read_text().replace("/opt/shotline", sys.prefix))
    done = subprocess.run([analyze, "verify", *tmp_path.iterdir()], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "shotline" not in done.stderr  # a misspelt setting is only a warning


def test_the_configuration_file_has_every_option_and_works_uncommented(launch, tmp_path, monkeypatch):
    text = re.sub(r"^#(?=\w)", "", (DEPLOY / "shotline.toml").read_text(), flags=re.MULTILINE)
    options = re.findall(r"^  --([\w-]+)", run("serve", "--help").stdout, re.MULTILINE)
    assert tomllib.loads(text).keys() == set(options) - {"config", "help"}
    (config := tmp_path / "shotline.toml").write_text(re.sub(r'"/(?=etc|var)', f'"{tmp_path}/', text))
    run("keys", tmp_path / "etc/shotline/keys", "me", "--may", "read", "--out", tmp_path / "me.key")
    monkeypatch.setenv("SHOTLINE_LISTEN", address := free_address())
    monkeypatch.setenv("SHOTLINE_METRICS", free_address())
    launch("serve", "--config", config)
    (status,) = run_json("--key", tmp_path / "me.key", "status", "--daemon", address)
    assert list(status["models"].values()) == tomllib.loads(text)["model"]
    assert any((tmp_path / "var/lib/shotline").iterdir())


def test_the_daemon_says_ready_and_feeds_the_watchdog_through_a_reload(serve, bench, monkeypatch):
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"{folder}/notify")  # a socket's path must be short
        systemd.settimeout(PATIENCE_S)
        monkeypatch.setenv("NOTIFY_SOCKET", systemd.getsockname())
        daemon = serve("--instrument", bench)
        assert [systemd.recv(100) for _ in range(2)] == [b"READY=1", b"WATCHDOG=1"]
        daemon.process.send_signal(signal.SIGHUP)
        until(lambda: "swapped" in daemon.log.read_text())
        assert {systemd.recv(100) for _ in range(3)} == {b"WATCHDOG=1"}
        assert daemon.stop(signal.SIGTERM) == 0


@pytest.mark.slow
def test_an_ordinary_user_runs_it_from_a_read_only_install():
    """The user can write only the journal: no home, no bytecode and no cache of kernels."""
    if os.geteuid():
        pytest.skip("needs root, to become another user")
    # Root's own Python may lie in its home, out of that user's reach.
    python = shutil.which(f"python3.{sys.version_info.minor}", path=os.defpath) or sys.executable
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o755)
        setuptools = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
        links = setuptools["exclude-package-data"]["shotline"]
        for package, source in setuptools["package-dir"].items():
            ignore = shutil.ignore_patterns("__pycache__", *links)
            shutil.copytree(ROOT / source, folder.joinpath(*package.split(".")), ignore=ignore)
        subprocess.run(["chmod", "-R", "a=rX", folder / "shotline"], check=True)
        daemon = Daemon(folder)
        daemon.data.mkdir()
        os.chown(daemon.data, NOBODY, NOBODY)
        models = ["--model", "olivine-pls", "--model", "olivine-emulator"]
        options = ["--instrument", "marscode", *models, "--data", daemon.data, "--listen", daemon.address]
        with daemon.log.open("w") as log:
            daemon.process = subprocess.Popen(
                [python, "-m", "shotline", "serve", *options],
                cwd=folder,
                env={"HOME": "/nonexistent", "PYTHONPATH": f"{name}:{sysconfig.get_path('purelib')}"},
                user=NOBODY,
                group=NOBODY,
                extra_groups=[],
                stderr=log,
            )
        try:
            until(lambda: '"ready"' in daemon.log.read_text() or daemon.process.poll() is not None)
            assert daemon.process.poll() is None, daemon.log.read_text()
            run("simulate", "olivine", "--bursts", 1, "--rate", 0, "--daemon", daemon.address)
            until(lambda: daemon.status()["posteriors"])
        finally:
            code = daemon.stop(signal.SIGTERM)
        assert code == 0
        assert {json.loads(line)["level"] for line in daemon.log.read_text().splitlines()} == {"info"}
        assert len(daemon.results("shot")) == 60
        assert daemon.results("posterior")[0]["parameters"]
