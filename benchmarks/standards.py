"""Oxide error against the number of standards, on simulated rocks: `python benchmarks/standards.py`.

The simulator's plasma is one slab, and the physics model's cools. The simulator is also given other line
strengths than the model's. Standards are the first of one random series, not chosen. `--quick` leaves out
the physics model with 20 and 50 standards, which saves a third of the time.
"""

import sys
import time
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import numpy as np
from matplotlib.figure import Figure

import shotline
from shotline.calibration.dataset import collect
from shotline.calibration.regression.methods import METHODS
from shotline.instruments.take import Take
from shotline.models.physics.build import physics_model
from shotline.models.plasma import atomic
from shotline.models.plasma.minerals import OXIDES
from shotline.simulator.rocks import rock_scenario

COUNTS = (0, 1, 2, 5, 10, 20, 50, 100)
TESTS = 25
SPREAD = 0.3


@contextmanager
def other_line_strengths(seed):
    """Each line's A value takes one fixed factor of its own, and one of its species."""
    rng, table = np.random.default_rng(seed), atomic._table()
    species = table["line_species"]
    factors = rng.lognormal(0, SPREAD, len(species)) * rng.lognormal(0, SPREAD, species.max() + 1)[species]
    changed = table | {"line_ga_per_s": table["line_ga_per_s"] * factors}
    with patch.object(atomic, "_table", lambda: changed):
        atomic.atomic_data.cache_clear()
        yield
    atomic.atomic_data.cache_clear()


def rocks(count, seed):
    scenario = rock_scenario(shotline.load_instrument("marscode"), count, shots=28, seed=seed)
    with other_line_strengths(seed=0):
        takes = [Take(each.target, each.recording, known=each.known) for each in shotline.simulate(scenario)]
    return collect(scenario.instrument, takes, dict.fromkeys(OXIDES, "wt%"), shots_a_burst=1)


def oxide_error(found, truth):
    """The mean over rocks. An amount below zero counts as zero, and so does one that is withheld."""
    found = np.fmax(found, 0)
    return np.sqrt(np.mean((100 * found / found.sum(axis=1, keepdims=True) - truth) ** 2, axis=1)).mean()


def by_physics(standards, tests):
    model = physics_model(standards.instrument, "taught", standards.by_weight(OXIDES))
    return model.estimate(tests.means, of_burst=True).values[:, : len(OXIDES)]


def by_plsr(standards, tests):
    """PLS1 for each oxide, with components by five-fold cross-validation. One standard gives its assay."""
    if len(standards.values) == 1:
        return np.tile(standards.values, (len(tests.means), 1))
    x, unknown = (each.normalized(each.means, "l2") for each in (standards, tests))
    span = np.linalg.qr(x.T)[0]  # the same fit, on fewer numbers
    x, unknown, fold, path = x @ span, unknown @ span, np.arange(len(x)) % 5, METHODS["pls"].fits

    def predict(y):
        losses = [
            [
                np.square(fit.predict(x[fold == k]) - y[fold == k]).sum()
                for fit in path(x[fold != k], y[fold != k])
            ]
            for k in range(5 if len(x) >= 5 else 0)
        ]
        best = np.argmin([sum(each) for each in zip(*losses, strict=False)]) if losses else 0
        return path(x, y)[best].predict(unknown)

    return np.hstack([predict(y[:, None]) for y in standards.values.T])


def measure(left_out=()):
    """For each method, the error at each number of standards."""
    pool, tests = rocks(max(COUNTS), seed=11), rocks(TESTS, seed=12)
    errors = {"PLSR": {}, "physics model": {}}
    for name, method, skipped in (("PLSR", by_plsr, (0,)), ("physics model", by_physics, left_out)):
        for count in (count for count in COUNTS if count not in skipped):
            standards = pool.subset(np.arange(len(pool.means)) < count)
            errors[name][count] = oxide_error(method(standards, tests), tests.values)
            print(f"{name:14}{count:4} standards {errors[name][count]:6.2f}", flush=True)
    return errors


def plot(errors, path):
    figure = Figure(figsize=(7, 4.4), layout="constrained")
    axes = figure.subplots()
    for (name, curve), colour in zip(errors.items(), ("#c8601a", "#1f6aa5"), strict=True):
        axes.plot(list(curve), list(curve.values()), "o-", color=colour, label=name)
    axes.axhline(errors["PLSR"][50], color="#c8601a", ls=":", lw=1, label="PLSR with 50")
    axes.set_xscale("symlog", linthresh=1, linscale=0.3)
    axes.set_xticks(COUNTS, [str(count) for count in COUNTS])
    axes.set(xlabel="standards", ylabel="mean oxide error, wt%", ylim=(0, None))
    axes.set_title(
        f"{TESTS} simulated rocks, whose plasma and line strengths differ from the model's", size=11
    )
    axes.set_xlim(-0.3, 1.2 * max(COUNTS))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(path, dpi=130)


if __name__ == "__main__":
    plot(
        measure((20, 50) if "--quick" in sys.argv else ()),
        Path(__file__).parents[1] / "docs/standards-curve.png",
    )
    print(f"{time.process_time():.0f} s of CPU")
