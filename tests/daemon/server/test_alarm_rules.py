import time

import pytest

from shotline.daemon.journal.writer import Journal
from shotline.daemon.server.alarm_rules import AlarmRules
from shotline.daemon.server.alarms import Alarms

SKEWED = {"K2O": {"value": 1.0, "low": 0.9, "high": 2.0}}


@pytest.mark.parametrize(
    ("fields", "raised"),
    [
        ({"flags": ["drift_unknown"]}, ["drift"]),
        ({"extrapolated": SKEWED, "known": {"K2O": 5}}, ["check_standard"]),
        ({"composition": SKEWED, "known": {"K2O": 3}}, []),
        ({"composition": SKEWED, "known": {"K2O": 0.5}}, ["check_standard"]),
    ],
)
def test_withheld_bursts_and_skewed_intervals_raise_alarms(tmp_path, fields, raised):
    burst = {"type": "burst", "source": "s", "target": "t", "flags": [], "drift_px": [0], "composition": None}
    with Journal(tmp_path) as journal:
        AlarmRules(alarms := Alarms(journal)).see([burst | fields], 2)
    assert [alarm["name"] for alarm in alarms.active] == raised


def standing(alarms):
    return {(alarm["name"], alarm["source"]): alarm["message"] for alarm in alarms.active}


def test_missing_and_rejected_frames_show_their_latest_cause_until_a_clean_burst(tmp_path):
    burst = {"type": "burst", "source": "s", "target": "t", "flags": [], "drift_px": [0], "composition": None}
    missing = [{"type": "missing", "source": "s", "frames": "shot", "count": count} for count in (1, 40)]
    with Journal(tmp_path) as journal:
        watch = AlarmRules(alarms := Alarms(journal))
        watch.see([*missing, {"type": "rejected", "source": "s", "reason": "crc"}], 2)
        watch.see([burst | {"flags": ["missing_frames"]}], 2)
        assert len(alarms.record()) == 2
        expected = {("missing_frames", "s"): "40 shots never came", ("rejected_frames", "s"): "crc"}
        assert standing(Alarms(journal)) == expected
        watch.see([burst], 2)
    assert not alarms.active


def test_a_retired_source_leaves_the_alarms(tmp_path, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    with Journal(tmp_path) as journal:
        (alarms := Alarms(journal)).set("silent_source", "silent", "before the start")
        watch, heard_at, seen = AlarmRules(alarms), {"since": 0.0}, []
        for clock[0] in 700, 4000, 61_000:
            watch.check_silence(heard_at, 600)
            seen.append([source for _, source in standing(alarms)])
    assert seen == [["before the start", "since"], ["since"], []]
