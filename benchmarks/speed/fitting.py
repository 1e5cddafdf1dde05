"""`model train` and `model compare` beside the released version: processor time and held-out errors.

Each command runs in a process of its own, so its time takes in the start, the reading and the report.
"""

import json
import resource
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from support.measured_cases import DATA

import shotline
from shotline.simulator.files import write_bursts
from shotline.simulator.rocks import rock_scenario
from speed.released import CHECKOUT, COMMIT, environment, released
from speed.row import Row

TRAIN, COMPARE = ("train", "--out", "model.npz"), ("compare",)
MEASURED = {
    "minerals": ("19 measured minerals", "minerals/compositions.csv", "minerals/quartz12_spectrum.csv"),
    "brass": ("9 measured brasses", "brass/standards.csv", "brass/C1220_20171204_132948.csv"),
}


class Run(NamedTuple):
    """`errors` has the held-out RMSE of each method and quantity."""

    seconds: float
    errors: dict[tuple[str, str], float]


def run(version, folder, *arguments):
    """What a command prints, and its processor time. Python may keep bytecode, as it does in an install."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    printed = subprocess.run(
        [sys.executable, "-m", "shotline", *arguments],
        cwd=folder,
        env=environment(version) | {"PYTHONDONTWRITEBYTECODE": ""},
        check=True,
        capture_output=True,
    ).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return printed, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def fit(version, folder, command, table, instrument):
    printed, seconds = run(version, folder, "model", *command, table, "--instrument", instrument, "--json")
    figures = map(json.loads, printed.splitlines())
    return Run(seconds, {(each["method"], each["quantity"]): each["rmse_test"] for each in figures})


def in_turn(rounds, *job):
    """The fastest run of this version, and that of the released one."""
    runs = [[fit(version, *job) for version in (CHECKOUT, released())] for _ in range(rounds)]
    return [min(own, key=lambda each: each.seconds) for own in zip(*runs, strict=True)]


def error_ratios(ours, older):
    """For each method, our errors over the released version's: the geometric mean over the quantities."""
    ratios = defaultdict(list)
    for (method, quantity), error in older.errors.items():
        if error:
            ratios[method].append(ours.errors[method, quantity] / error)
    return [geometric_mean(each) for each in ratios.values()]


def simulated_standards(folder, count):
    scenario = rock_scenario(shotline.load_instrument("marscode"), count, shots=10, seed=11)
    write_bursts(shotline.simulate(scenario), folder / str(count))
    return folder / str(count) / "standards.csv", "marscode"


def measured_standards(folder, name):
    """The table, and an instrument that the released version drafts, so that both can read it."""
    _, table, spectrum = MEASURED[name]
    run(released(), folder, "instrument", "init", DATA / spectrum, "--out", f"{name}.toml")
    return DATA / table, f"{name}.toml"


def rows(quick):
    if not DATA.is_dir():
        print(f"Training is not timed, as there are no measured standards in {DATA}", file=sys.stderr)
        return
    with tempfile.TemporaryDirectory() as temporary:
        folder, ratios, rounds = Path(temporary), [], 1 if quick else 2
        standards = {name: measured_standards(folder, name) for name in MEASURED}
        few, many = (simulated_standards(folder, count) for count in (20, 200))
        in_turn(1, folder, TRAIN, *standards["minerals"])  # these two compile the kernels
        fit(CHECKOUT, folder, COMPARE, *standards["brass"])

        def timed(name, what, runs, at_least, growth=None):
            ours, older = runs
            ratios.extend(error_ratios(ours, older))
            return Row(name, what, "s of CPU", ours.seconds, COMMIT, older.seconds, at_least, growth=growth)

        runs = in_turn(rounds, folder, TRAIN, *standards["minerals"])
        yield timed("train_minerals", "`model train` on 19 measured minerals", runs, 2)
        runs = in_turn(rounds, folder, TRAIN, *many)
        growth = runs[0].seconds / fit(CHECKOUT, folder, TRAIN, *few).seconds
        yield timed("train_200", "`model train` on 200 simulated standards", runs, 2, growth)
        for name in ["brass"] if quick else MEASURED:
            runs = in_turn(1, folder, COMPARE, *standards[name])
            yield timed(f"compare_{name}", f"`model compare` on {MEASURED[name][0]}", runs, 4)
        what = f"Held-out error in those runs over that of {COMMIT}, for the worst method"
        yield Row("fitting_errors", what, "times", max(ratios))
