"""The physics model beside the released version: its posteriors, and teaching it from standards."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from support.measured_cases import DATA

from speed.fitting import measured_standards, run, simulated_standards
from speed.released import CHECKOUT, COMMIT, environment, released
from speed.row import Row

MISSION_ROCKS = {"BHVO-2": "chemcam/*_loc1_spectrum.csv", "Coronation": "chemcam/*CCS*"}
MINERALS, QUARTZ = 19, 13
STANDARDS, UNSEEN = 100, 25
CPU = "s of CPU"


def job(version, folder, *arguments):
    """What one of `physics_jobs` gives."""
    script, name = Path(__file__).with_name("physics_jobs.py"), "ours" if version == CHECKOUT else "released"
    command = [sys.executable, "-P", script, name, *map(str, arguments)]
    return json.loads(subprocess.check_output(command, cwd=folder, env=environment(version)))


def in_turn(folder, *arguments):
    return [job(version, folder, *arguments) for version in (CHECKOUT, released())]


def posterior_rows(folder, quick):
    runs = []

    def row(name, what, summed, at_least, *arguments):
        ours, older = in_turn(folder, *arguments)
        runs.extend(zip(ours, older, strict=True))
        ours_s, older_s = (summed(seconds for seconds, _ in each) for each in (ours, older))
        return Row(name, f"A physics posterior: {what}", CPU, ours_s, COMMIT, older_s, at_least)

    for rock, pattern in MISSION_ROCKS.items():
        path, name = next(DATA.glob(pattern)), f"posterior_{rock.lower().replace('-', '')}"
        yield row(name, rock, median, 5, "mission", path, 3 if quick else 7)
    what, chosen = ("quartz", [QUARTZ]) if quick else (f"the slowest of {MINERALS} minerals", range(MINERALS))
    yield row(
        "posterior_minerals", what, max, 10, "minerals", *measured_standards(folder, "minerals"), *chosen
    )
    ours, older = (sum(converged for _, converged in each) for each in zip(*runs, strict=True))
    what = f"Of those {len(runs)} posteriors, the share that converged ({older} did in {COMMIT})"
    yield Row("posteriors_converged", what, "%", 100 * ours / len(runs), at_least=100)


def teaching_rows(folder):
    standards = simulated_standards(folder, STANDARDS + UNSEEN)
    (seconds, error), (older_s, older_error) = in_turn(folder, "teaching", *standards, STANDARDS, UNSEEN)
    growth = seconds / job(CHECKOUT, folder, "teaching", *standards, STANDARDS // 10, 1)[0]
    what = f"Teaching physics from {STANDARDS} simulated standards"
    yield Row("teaching", what, CPU, seconds, COMMIT, older_s, 3, growth=growth)
    what = f"Its error on {UNSEEN} other rocks"
    yield Row("teaching_error", what, "wt%", error, COMMIT, older_error, at_most=1)

    table, instrument = simulated_standards(folder, STANDARDS)
    command = "model", "physics", "--standards", table, "--instrument", instrument, "--out", "model.npz"
    seconds, older_s = (run(version, folder, *command)[1] for version in (CHECKOUT, released()))
    what = "`model physics` on those standards, which now also trains a network"
    yield Row("model_physics", what, CPU, seconds, COMMIT, older_s, 1)


def rows(quick):
    with tempfile.TemporaryDirectory() as temporary:
        if DATA.is_dir():
            yield from posterior_rows(Path(temporary), quick)
        else:
            print(f"Posteriors are not timed, as there are no measured spectra in {DATA}", file=sys.stderr)
        if not quick:
            yield from teaching_rows(Path(temporary))
