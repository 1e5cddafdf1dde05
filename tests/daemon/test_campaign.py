import json
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

CAMPAIGN = Path(__file__).parents[2] / "benchmarks" / "campaign.py"


@pytest.mark.long
def test_a_short_campaign_loses_nothing():
    command = [sys.executable, CAMPAIGN, "--frames", "1200", "--kills", "3"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=280)
    assert done.returncode == 0, done.stdout + done.stderr
    summary = json.loads(done.stdout)
    assert summary["kills"] == {"daemon": 1, "worker": 1, "sender": 1}
    assert summary["results"] == {"dark": 6, "shot": 1194, "burst": 6, "posterior": 6}


def test_the_campaign_notices_each_kind_of_failure():
    failures = runpy.run_path(str(CAMPAIGN))["failures"]
    shot = {"seq": 1, "source": "a", "target": "0", "type": "shot", "shot": 1, "composition": 5}
    posterior = {"seq": 2, "source": "a", "target": "0", "type": "posterior", "parameters": {"x": 1}}
    good = [shot, posterior]

    def broken(journal, heard=None):
        return {name for name, count in failures(journal, good, [heard or journal]).items() if count}

    assert not broken(good)
    assert broken([shot]) == {"lost", "without_posterior"}
    assert broken([*good, shot | {"seq": 3}]) == {"repeated"}
    assert broken([shot | {"composition": 6}, posterior]) == {"different"}
    assert broken([shot, posterior | {"seq": 3}]) == {"misnumbered"}
    assert broken(good, heard=good[::-1]) == {"subscribers_wrong"}
