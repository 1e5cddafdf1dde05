import json
import os
import shutil
import signal
import subprocess
import urllib.error
import urllib.request
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from support import ROOT
from support.rig import COMMAND, free_address, run, until

import shotline
from shotline.daemon.protocol.encoder import encode
from shotline.instruments.take import Take
from shotline.simulator.bursts import fire
from shotline.simulator.scenario import DetectorSettings, Target, olivine_target


def alarms(daemon):
    return [(alarm["name"], alarm["state"]) for alarm in daemon.results("alarm")]


def test_each_alarm_is_raised_once_for_its_fault_and_cleared_after_it(serve):
    daemon = serve("--instrument", "marscode", "--backlog-limit", 2)
    usual, rng = shotline.load_scenario("olivine").model_copy(update={"shots": 14}), np.random.default_rng(0)

    def shot(target=None, known=None, **detector):
        scenario = usual.model_copy(update={"detector": DetectorSettings(**{"peak_counts": 9000} | detector)})
        return Take("check", fire(scenario, target or olivine_target(50), rng).recording, known=known)

    clean = shot(known={"Fo": 50})
    faults = {
        "drift": shot(drift_offset_px=5),
        "saturated": shot(peak_counts=1e6),
        "out_of_domain": shot(Target(name="gypsum", mole={"CaSO4": 1}), drift_px=0),
        "check_standard": replace(clean, known={"Fo": 60}),
        "missing_frames": clean,
    }
    with shotline.Sender(daemon.address) as sender:

        def send(take, lost=None):
            list(encode(take, lambda fields: fields.get("number", 0) == lost or sender.post(fields)))
            sender.flush()

        for name, take in faults.items():
            send(take, lost=5 if name == "missing_frames" else None)
            until(lambda name=name: (name, "raised") in alarms(daemon))
            send(clean)
            until(lambda: not daemon.status()["alarms"] and not daemon.status()["backlog"])
        (worker,) = daemon.status()["workers"]
        os.kill(worker, signal.SIGSTOP)
        for _ in range(3):
            send(clean)
        until(lambda: daemon.status()["alarms"])
        os.kill(worker, signal.SIGCONT)
        until(lambda: not daemon.status()["alarms"])
    for name in (*faults, "backlog"):
        states = [state for each, state in alarms(daemon) if each == name]
        assert states and states == ["raised", "cleared"] * (len(states) // 2), name

    watching = [*COMMAND, "watch", "--daemon", daemon.address, "--type", "alarm", "--source", "instrument"]
    with subprocess.Popen(watching, stdout=subprocess.PIPE, text=True) as watch:
        assert "drift raised" in watch.stdout.readline()
        watch.terminate()


@pytest.mark.long
def test_a_silent_sources_alarm_outlasts_a_restart_until_it_speaks(serve, bench):
    daemon = serve("--instrument", bench, "--silence", 1)
    with shotline.Sender(daemon.address) as sender:
        sender.burst().stop()
        until(lambda: alarms(daemon))
        daemon.stop()
        assert [alarm["name"] for alarm in daemon.start().status()["alarms"]] == ["silent_source"]
        sender.burst().stop()
        until(lambda: len(alarms(daemon)) > 1)
    assert alarms(daemon)[:2] == [("silent_source", "raised"), ("silent_source", "cleared")]


@pytest.mark.slow
def test_no_alarm_in_10000_clean_shots(serve):
    daemon = serve("--instrument", "marscode")
    run("simulate", "olivine", "--bursts", 167, "--rate", 200, "--daemon", daemon.address)
    until(lambda: daemon.status()["posteriors"] == 167)
    assert (daemon.status()["shots"], daemon.results("alarm")) == (10_020, [])


def get(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=30) as response:
        return response.read()


@pytest.mark.long
def test_prometheus_scrapes_the_journals_counts(serve, bench, tmp_path, require):
    program, metrics, web = require(shutil.which("prometheus"), "Prometheus"), free_address(), free_address()
    daemon = serve("--instrument", bench, "--metrics", metrics)
    with shotline.Sender(daemon.address) as sender, sender.burst(level="dark-subtracted") as burst:
        for width in 200, 200, 200, 7:
            burst.shot(np.ones(width))
    job = {"job_name": "shotline", "scrape_interval": "200ms", "static_configs": [{"targets": [metrics]}]}
    (tmp_path / "p.yml").write_text(json.dumps({"scrape_configs": [job]}))
    options = (
        f"--config.file={tmp_path}/p.yml",
        f"--storage.tsdb.path={tmp_path}/db",
        f"--web.listen-address={web}",
    )

    def scraped():
        try:
            found = json.loads(get(f"http://{web}/api/v1/query?query=shotline_results_total>0"))["data"][
                "result"
            ]
        except urllib.error.URLError:
            return None
        return {each["metric"]["type"]: int(each["value"][1]) for each in found}

    counts = Counter(result["type"] for result in daemon.results())
    with subprocess.Popen([program, *options], stderr=subprocess.DEVNULL) as prometheus:
        try:
            assert until(scraped) == counts == {"shot": 3, "rejected": 1, "burst": 1}
        finally:
            prometheus.kill()
    assert get(f"http://{metrics}/healthz") == get(f"http://{metrics}/readyz") == b"200 OK"
    subprocess.run(["promtool", "check", "metrics"], input=get(f"http://{metrics}/metrics"), check=True)


def test_promtool_accepts_and_tests_the_rules(require):
    program = require(shutil.which("promtool"), "promtool")
    for arguments in ("check", "rules", "alerts.yml"), ("test", "rules", "alerts.test.yml"):
        subprocess.run([program, *arguments], cwd=ROOT / "deploy", check=True)
