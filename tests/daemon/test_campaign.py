import json
import runpy
import subprocess
import sys
from types import SimpleNamespace

import pytest
from support import ROOT

CAMPAIGN = ROOT / "benchmarks" / "campaign"
verdict = SimpleNamespace(**runpy.run_path(str(CAMPAIGN / "verdict.py")))


@pytest.mark.long
def test_a_short_campaign_loses_nothing():
    command = [sys.executable, CAMPAIGN / "run.py", "--frames", "1200", "--kills", "8", "--restores", "1"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=280)
    assert done.returncode == 0, done.stdout + done.stderr
    summary = json.loads(done.stdout)
    kills = {"daemon": 2, "worker": 2, "sender": 2, "plain": 1, "folder": 1}
    assert summary["events"] == kills | {"swap": 1, "restore": 1}
    assert summary["missing"]["messages of north"] > 0
    assert summary["results"]["shot"] > summary["frames_left"], "frames were pruned"


def broken(failures):
    return {name for name, count in failures.items() if count}


def test_the_campaign_notices_each_kind_of_failure():
    header = {"source": "a", "target": "0"}
    dark, burst = header | {"type": "dark", "dark": 1}, header | {"type": "burst"}
    shot, posterior = header | {"type": "shot", "shot": 1, "composition": 5}, header | {"type": "posterior"}
    gap = {"source": "a", "type": "missing", "frames": "message", "runs": [[3, 3]]}
    good, swapped = (
        [dark, shot, burst, posterior],
        [dark, shot | {"composition": 6}, burst | {"model": 2}, posterior],
    )

    def found(*journal):
        return broken(verdict.failures(journal, [good, swapped]))

    assert found(*good) == found(*swapped) == found(dark, gap, burst) == set()
    assert found(dark, burst, posterior) == {"lost", "different"}
    assert found(*good, shot) == found(*good, burst) == found(*good, gap) == {"repeated"}
    assert found(dark, shot, burst) == found(*good[:2], *swapped[2:]) == {"different"}
    numbered = [{"seq": 1}, {"seq": 2}]
    assert broken(verdict.reader_failures(numbered[1:], [numbered])) == {"misnumbered", "subscribers_wrong"}


def test_it_notices_what_a_plain_source_lost_unreported():
    shots = [{"type": "shot", "time": 0, "shot": number} for number in (1, 2)]
    report = {"type": "missing", "frames": "shot", "count": 1}
    cases = shots, [shots[0], report], shots[:1], shots * 2
    assert [broken(verdict.plain_failures(case, 1, 2)) for case in cases] == [
        set(),
        set(),
        {"plain_lost"},
        {"plain_repeated"},
    ]


def test_it_notices_a_file_with_a_shot_too_few_too_many_or_wrong():
    one, two, other = ({"type": "shot", "target": "f", "composition": value} for value in (1, 2, 3))
    cases = [one, two], [one], [one, two, two], [one, other]
    assert [verdict.file_failures(case, [[one, two]])["files_wrong"] for case in cases] == [0, 1, 1, 1]
