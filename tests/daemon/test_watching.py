import pytest

from shotline.daemon.alarms import Alarms
from shotline.daemon.journal import Journal
from shotline.daemon.watching import Watch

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
        Watch(alarms := Alarms(journal)).see([burst | fields], 2)
    assert [alarm["name"] for alarm in alarms.active] == raised
