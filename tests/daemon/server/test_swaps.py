"""What runs after a restart, and who may change it."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from support.rig import PATIENCE_S, Daemon, run, until

import shotline
from shotline.daemon.client.requests import Link, request_swap
from shotline.daemon.network.keys import proof_of_control, read_control_secret


@pytest.fixture
def models(bench):
    """Three models for the bench, by the name of their output."""
    files = {}
    for name in "ABC":
        table, files[name] = bench.with_name(f"{name}.csv"), bench.with_name(f"{name}.npz")
        table.write_text(bench.with_name("share.csv").read_text().replace("share", name))
        shotline.import_model(table, shotline.load_instrument(bench), "total").save(files[name])
    return files


@pytest.mark.long
@pytest.mark.parametrize(
    ("steps", "changes"),
    [
        ("write B, reload, write A, restart", [("reload", "B"), ("start", "A")]),
        ("write B, reload, swap C, restart, restart", [("reload", "B"), ("swap", "C")]),
        ("swap C, write B, restart, write A, restart", [("swap", "C"), ("start", "B"), ("start", "A")]),
        ("swap C, reload, restart", [("swap", "C"), ("reload", "A")]),
    ],
)
def test_a_restart_runs_the_operators_last_choice_and_each_change_is_a_result(
    serve, bench, models, steps, changes
):
    own = shutil.copy(models["A"], bench.with_name("own.npz"))
    daemon = serve("--instrument", bench, "--model", own)
    for step in steps.split(", "):
        match step.split():
            case "write", name:
                shutil.copy(models[name], own)
            case "swap", name:
                with Link(daemon.address) as link:
                    request_swap(link, None, [models[name].read_bytes()])
            case ["reload"]:
                count = len(daemon.results())
                daemon.process.send_signal(signal.SIGHUP)
                until(lambda count=count: len(daemon.results()) > count)
            case ["restart"]:
                daemon.stop()
                daemon.start()
    assert [(each["cause"], *each["models"].values()) for each in daemon.results("swap")] == changes
    assert list(daemon.status()["models"].values()) == [changes[-1][1]]


def test_control_without_the_daemons_secret_is_refused_and_a_repeat_is_done_once(serve, bench, models):
    daemon = serve("--instrument", bench)
    asked = {"request": "r", "instrument": None, "models": [models["B"].read_bytes()], "back": False}
    back = asked | {"request": "back", "models": None, "back": True}
    assert (daemon.data / "control.secret").stat().st_mode & 0o777 == 0o600
    secret = read_control_secret(daemon.data)
    with Link(daemon.address) as link:
        for proof in (
            {},
            {"proof": proof_of_control(b"guess", **asked)},
            {"proof": proof_of_control(secret, **back)},
        ):
            with pytest.raises(shotline.InputError, match="lack the right to control"):
                link.ask("swap", PATIENCE_S, **asked, **proof)
        for fields in asked, back, asked, back:
            link.ask("swap", PATIENCE_S, **fields, proof=proof_of_control(secret, **fields))
    assert [each["cause"] for each in daemon.results("swap")] == ["swap", "back"]


@pytest.mark.long
def test_another_user_of_the_machine_cannot_swap(bench, models, require):
    require(os.geteuid() == 0, "root, to act as a second user")
    as_nobody = (
        "import os, sys; from shotline.daemon.client.requests import request_swap\n"
        "from shotline.daemon.client.requests import Link\n"
        "link, model = Link(sys.argv[1]), open(sys.argv[2], 'rb').read()\n"
        "os.setuid(65534); request_swap(link, None, [model])"
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        daemon = Daemon(Path(folder), "--instrument", bench).start()
        try:
            tried = subprocess.run(
                [sys.executable, "-c", as_nobody, daemon.address, models["B"]], capture_output=True
            )
            assert b"Permission denied. Control is for the daemon's own user" in tried.stderr
            run("swap", "--model", models["C"], "--daemon", daemon.address)
            assert [list(each["models"].values()) for each in daemon.results("swap")] == [["C"]]
        finally:
            daemon.stop()
