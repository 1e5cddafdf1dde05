"""`check` passes a sound daemon, and fails each kind of unsound one for its own reason."""

import json
import socket
import sys
from threading import Event, Thread
from xml.etree import ElementTree

import numpy as np
import pytest
from support import rig
from support.classes import mineral_classes
from support.rig import run

import shotline
from shotline.models.plasma.minerals import MINERALS
from shotline.simulator.faults import DARK_FAULTS, END_FAULTS, SHOT_FAULTS
from shotline.simulator.scenario import FaultSettings, Target

SHORT = shotline.load_scenario("olivine").model_copy(update={"shots": 12})
PLS = "--instrument", "marscode", "--model", "olivine-pls"


def failed(verdict):
    return {failure.name for failure in verdict.failures}


def with_faults(**chances):
    return SHORT.model_copy(update={"faults": FaultSettings(**chances)})


@pytest.fixture
def patched(serve, monkeypatch):
    """Starts a real daemon whose code has been changed by some lines of Python."""

    def start(patch):
        script = f"from shotline.daemon.pipeline import burst, configuration\n{patch}\n"
        script += "from shotline.__main__ import main\nmain()"
        monkeypatch.setattr(rig, "COMMAND", [sys.executable, "-c", script])
        return serve(*PLS).address

    return start


@pytest.mark.long
def test_the_command_passes_with_its_own_daemon_and_writes_junit(tmp_path, monkeypatch):
    monkeypatch.setenv("SHOTLINE_KEY", str(tmp_path / "another daemon's.key"))
    junit = tmp_path / "check.xml"
    done = run("check", "olivine", "--bursts", 3, "--tolerance", "Fo=3", "--junit", junit)
    assert "PASSED" in done.stdout and "worst of 6" in done.stdout
    suite = ElementTree.parse(junit).find("testsuite")
    names = [case.get("name") for case in suite.iter("testcase")]
    assert {"tolerance Fo", "coverage of posteriors", "lost frames", "latency"} <= set(names)
    assert (suite.get("tests"), suite.get("failures")) == (str(len(names)), "0")


@pytest.mark.long
def test_a_running_daemon_with_keys_and_other_traffic(serve, tmp_path, monkeypatch):
    run("keys", tmp_path / "keys", "me", "--may", "send", "--may", "read", "--out", key := tmp_path / "k")
    with monkeypatch.context() as starting:
        starting.setenv("SHOTLINE_KEY", str(key))
        address, done = serve(*PLS, "--keys", tmp_path / "keys").address, Event()

    def disturb():
        with shotline.Sender(address, "check", key=key) as sender:
            while not done.wait(0.02):
                with sender.burst("T01") as burst:
                    burst.shot(np.ones(3))

    (other := Thread(target=disturb)).start()
    try:
        assert not failed(shotline.check(SHORT, {"Fo": 3}, bursts=3, daemon=address, key=key))
    finally:
        done.set()
        other.join()
    tight = shotline.check(SHORT, {"Fo": 1e-4}, bursts=1, daemon=address, key=key, latency_ms=0)
    assert failed(tight) == {"tolerance Fo", "latency"}
    [failure] = shotline.check(SHORT, {"SiO2": 1}, bursts=1, daemon=address, key=key).failures
    assert (failure.found, failure.expected) == ("no model gives it", "one of: Fo, Fa")


@pytest.mark.long
def test_a_check_that_compares_nothing_says_why(serve):
    address = serve(*PLS).address
    renamed = SHORT.targets[0].model_copy(update={"known": {"Mg2SiO4": 25}})
    [failure] = shotline.check(SHORT.model_copy(update={"targets": (renamed,)}), daemon=address).failures
    assert failure.details == ("the models give Fo, Fa, and the targets' `known` has none of these",)


def test_a_silent_daemon_fails():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        verdict = shotline.check(SHORT, daemon=f"127.0.0.1:{silent.getsockname()[1]}", timeout_s=0.1)
    assert failed(verdict) == {"daemon"}


def test_a_misspelt_quantity_is_refused_before_the_run():
    with pytest.raises(shotline.InputError, match=r"tolerance fo: .* Fo, "):
        shotline.check(SHORT, {"fo": 1})


@pytest.mark.slow
def test_a_model_of_other_rocks_fails():
    done = run("check", "traverse", "--bursts", 2, "--model", "olivine-pls", "--json", check=False)
    verdict = json.loads(done.stdout)
    failures = {each["name"]: each for each in verdict["findings"] if each["outcome"] == "fail"}
    assert (done.returncode, verdict["passed"]) == (1, False)
    assert set(failures) == {"compared with the truth", "bursts with numbers", "shots with numbers"}
    assert failures["compared with the truth"]["details"] == ["every value was withheld"]
    assert failures["bursts with numbers"]["details"][0] == "burst 1 (basalt): withheld as out_of_domain"


@pytest.mark.slow
def test_a_classifier_runs_beside_the_models_that_suit_the_scenario():
    targets = tuple(Target(name=name, weight={MINERALS[name]: 100}) for name in ("albite", "forsterite"))
    scenario = SHORT.model_copy(update={"targets": targets, "classes": True})
    verdict = shotline.check(scenario, models=mineral_classes().model)
    assert verdict.models == ("marscode-rocks", "minerals")
    assert verdict.passed
    assert [each.found for each in verdict.findings if each.name == "classes"] == ["2 of 2 right"]


CHANGED_NUMBERS = """
sound = configuration.Setup.quantify
def quantify(*arguments):
    found = sound(*arguments)
    for each in found:
        for q in (each.composition or {}).values():
            q.update(%s)
    return found
configuration.Setup.quantify = quantify
"""


@pytest.mark.slow
def test_a_biased_model_fails_on_one_burst_with_no_tolerance(patched):
    address = patched(CHANGED_NUMBERS % "{key: value + 15 for key, value in q.items()}")
    assert failed(shotline.check(SHORT, bursts=1, daemon=address)) == {"gross errors of bursts"}


@pytest.mark.slow
def test_intervals_that_are_too_narrow_fail(patched):
    address = patched(CHANGED_NUMBERS % "{k: q['value'] + (q[k] - q['value']) / 8 for k in ('low', 'high')}")
    failures = failed(shotline.check(SHORT, {"Fo": 5}, daemon=address))
    assert failures - {"gross errors of bursts"} == {"coverage of bursts"}


@pytest.mark.long
def test_a_dropped_frame_that_is_not_reported_fails(patched):
    address = patched("burst.Burst._missing = lambda *_: iter(())")
    verdict = shotline.check(with_faults(drop=0.2), bursts=2, daemon=address)
    assert failed(verdict) == {"fault drop", "lost frames"}


@pytest.mark.slow
def test_a_frame_that_the_daemon_loses_fails(patched):
    address = patched(
        "sound = burst.Burst.add_shots\n"
        "burst.Burst.add_shots = lambda *given: (each for each in sound(*given) if each['shot'] != 7)"
    )
    [failure] = shotline.check(SHORT, bursts=1, daemon=address).failures
    assert failure.details == ("burst 1 (T01), shot 7: sent, and lost without a report",)


@pytest.mark.slow
def test_every_fault_is_judged_also_where_they_crowd():
    chances = dict.fromkeys(SHOT_FAULTS, 0.05) | dict.fromkeys([*DARK_FAULTS, *END_FAULTS, "clock_jump"], 0.2)
    verdict = shotline.check(with_faults(**chances), bursts=80, models="olivine-pls")
    assert not verdict.failures
    assert {f"fault {name}" for name in chances} <= {f.name for f in verdict.findings if f.outcome == "pass"}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "bursts"), [("faults", 14), ("traverse", 8), ("minerals", 6), ("map", 10)])
def test_shipped_scenarios_pass(name, bursts):
    assert not shotline.check(name, bursts=bursts).failures


@pytest.mark.parametrize("limit", ["Fo", "=3"])
def test_bad_usage_is_no_failure(limit):
    done = run("check", "olivine", "--tolerance", limit, check=False)
    assert done.returncode == 2 and "such as Fo=5" in done.stderr


@pytest.mark.parametrize("limit", [-1, float("nan"), float("inf")])
def test_a_limit_must_be_finite(limit):
    with pytest.raises(shotline.InputError, match="tolerance Fo"):
        shotline.check(SHORT, {"Fo": limit})
