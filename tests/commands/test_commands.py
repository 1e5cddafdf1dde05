import csv
import json
import re
import signal
import subprocess

import pytest
from support.rig import COMMAND, free_address, numbers, of_type, run, run_json

from shotline.cli.result_text import describe


def test_the_demo_shows_each_estimate_near_the_truth(tmp_path):
    shown = run("demo", "--bursts", 1, cwd=tmp_path).stdout
    (row,) = re.findall(r"T01\W+25\W+([\d.]+) \[.*?\]\W+([\d.]+) \[.*?\]\W+yes", shown)
    assert list(map(float, row)) == pytest.approx([25, 25], abs=5)
    assert "shot 60" in shown
    assert not list(tmp_path.iterdir())


@pytest.mark.long
def test_simulated_files_give_what_the_simulated_stream_gives(serve, tmp_path):
    daemon, folder = serve("--instrument", "marscode", "--model", "olivine-pls"), tmp_path / "out"
    run("simulate", "olivine", "--bursts", 2, "--seed", 3, "--out", folder)
    run("simulate", "olivine", "--bursts", 2, "--seed", 3, "--rate", 0, "--daemon", daemon.address)
    truth = list(csv.DictReader((folder / "truth.csv").read_text().splitlines()))
    files = [folder / row["file"] for row in truth]
    offline = run_json("predict", *files, "--instrument", "marscode", "--model", "olivine-pls")
    assert numbers(offline) == numbers(daemon.results())
    for row, burst in zip(truth, of_type(offline, "burst"), strict=True):
        assert burst["composition"]["Fo"]["value"] == pytest.approx(float(row["Fo"]), abs=5)
        assert burst["drift_px"] == pytest.approx([float(row[f"drift_px_{i}"]) for i in (1, 2, 3)], abs=0.3)

    (status,) = run_json("status", "--daemon", daemon.address)
    assert (status["shots"], status["bursts"], status["rejected"]) == (120, 2, 0)
    exported = list(csv.DictReader(run("export", daemon.data).stdout.splitlines()))
    assert len([row for row in exported if row["cleaning"] != "True"]) == 2 * (1 + 2 * 59)
    assert len({row["seq"] for row in exported}) == 2 * 62
    watching = [*COMMAND, "watch", "--daemon", daemon.address, "--since", "122", "--json"]
    with subprocess.Popen(watching, stdout=subprocess.PIPE) as watch:
        assert [json.loads(watch.stdout.readline()) for _ in range(2)] == daemon.results()[122:]
        watch.send_signal(signal.SIGINT)
        watch.wait(30)  # before its pipe is closed under it
    assert watch.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["status", "--daemon", "nowhere"], "expected HOST:PORT"),
        (["predict", "absent.csv", "--instrument", "chemcam"], "absent.csv: no such file"),
        (["identify", "."], "found a folder, expected a file"),
        (["serve", "--instrument", "hubble"], "not one of chemcam, marscode, supercam"),
        (["simulate", "olivine", "--daemon", None, "--timeout", 0.2], "no daemon answers"),
        (["export", "."], "no journal.sqlite"),
        (["model", "emulate", "nacu", "--out", "."], "found a folder"),
        (["model", "physics", "--instrument", "chemcam", "--out", "absent/m.npz"], "absent: no such folder"),
    ],
)
def test_bad_input_gets_a_message(arguments, message, tmp_path):
    done = run(*(argument or free_address() for argument in arguments), check=False, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr


def test_a_target_cannot_steer_the_terminal():
    assert "\x1b" not in describe({"type": "dark", "seq": 1, "target": "\x1b[2J"})


def test_one_missing_frame_is_singular():
    gap = {
        "type": "missing",
        "source": None,
        "target": None,
        "seq": 1,
        "frames": "dark",
        "count": 1,
        "runs": [[1, 1]],
    }
    assert "1 dark never came" in describe(gap)


def test_a_posterior_that_was_never_sampled_does_not_blame_the_sampler():
    posterior = {"type": "posterior", "seq": 1, "parameters": None, "converged": False, "flags": ["no_gain"]}
    assert describe(posterior | {"target": "rock", "parameters": None}).endswith("not sampled  !no_gain")


def test_watch_names_a_missing_key_among_the_causes_of_silence():
    watching = [*COMMAND, "watch", "--daemon", free_address()]
    with subprocess.Popen(watching, stderr=subprocess.PIPE, text=True) as watch:
        said = watch.stderr.readline()
        watch.terminate()
    assert "If it has keys" in said
