"""Default compositions of measured spectra: `python benchmarks/rocks.py [WORD...] [--no-posteriors]`.

A WORD picks the cases whose names hold it. An error is the root mean square over the oxides or metals in
wt%, with both sides scaled to 100. PLS gets the number of components that turns out best on the targets.
"""

import sys
import time
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.cross_decomposition import PLSRegression

import shotline
from shotline.calibration.dataset import collect
from shotline.calibration.physics import SHOTS_A_BURST
from shotline.calibration.training import Trainer
from shotline.daemon.pipeline.offline import process
from shotline.daemon.pipeline.streams import Pipeline
from shotline.models.physics.build import physics_model
from shotline.parallel import spread

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.measured_cases import cases

MOST_COMPONENTS = 8
POSTERIORS = "--no-posteriors" not in sys.argv


def pooled(errors):
    return np.sqrt(np.mean(np.square(errors)))


ROWS = {
    "Coronation": (np.mean, 1.3),
    "ChemCam group means": (np.max, 1.5),
    "SuperCam": (np.max, 2.0),
    "OREAS, leaving one out": (np.mean, 1.5),
    "OREAS, 501b alone": (np.mean, 2.5),
    "OREAS, no standard": (np.mean, 4.0),
    "Brass, leaving one out": (np.mean, 2.5),
    "Minerals, leaving one out": (pooled, 5.0),
}
"""How each row sums up its bursts' errors, and its target."""


class Judged(NamedTuple):
    """One burst. `burst` and `posterior` are (3, formulas): values, low ends and high ends."""

    target: str
    truth: np.ndarray
    burst: np.ndarray
    posterior: np.ndarray
    shots: np.ndarray
    prior: np.ndarray
    pls: np.ndarray
    flags: list[str]


def error(found, truth):
    return np.sqrt(np.mean(np.square(100 * found / found.sum(axis=-1, keepdims=True) - truth), axis=-1))


def error_of_given(found, truth):
    """Over the constituents (formulas,) that are not withheld."""
    given = np.isfinite(found)
    return error(found[given], 100 * truth[given] / truth[given].sum())


def numbers(quantities, formulas, value="value"):
    """(3, formulas), NaN where withheld."""
    given = [(quantities or {}).get(formula, {}) for formula in formulas]
    return np.array([[each.get(key, np.nan) for each in given] for key in (value, "low", "high")])


def by_pls(data, unknown):
    """(targets, components, formulas). A lone standard gives its assay. A value under 0 counts as 0."""
    if data is None:
        return np.full((len(unknown.means), MOST_COMPONENTS, len(unknown.units)), np.nan)
    trainer, y = Trainer(data), 100 * data.values / data.values.sum(axis=1, keepdims=True)
    if not (most := len(set(data.samples)) - 1) or not np.ptp(y, axis=0).any():
        return np.tile(y[0], (len(unknown.means), MOST_COMPONENTS, 1))
    fits = [
        PLSRegression(min(n + 1, most), scale=False).fit(trainer.means, y) for n in range(MOST_COMPONENTS)
    ]
    return np.stack([fit.predict(trainer.normalized(unknown.means)) for fit in fits], axis=1).clip(0)


def judge(case):
    units, formulas = dict.fromkeys(case.formulas, "wt%"), case.formulas
    data = collect(case.instrument, case.standards, units, SHOTS_A_BURST) if case.standards else None
    standards = data.by_weight(formulas) if data else []
    models = [] if case.shipped else [physics_model(case.instrument, "taught", standards, formulas)]
    setup = shotline.Setup.load(case.instrument, models)
    (model,) = setup.models
    prior = model.element_set.percent(model.prior.draw(np.random.default_rng(0), 20_000)).mean(axis=0)
    judged = []
    for take, pls in zip(
        case.targets, by_pls(data, collect(case.instrument, case.targets, units)), strict=True
    ):
        outcome = process(Pipeline(setup), take)
        shots, (burst,) = ([r for r in outcome.results if r["type"] == kind] for kind in ("shot", "burst"))
        posterior = (
            outcome.jobs[0].run(model) if POSTERIORS and outcome.jobs else {"parameters": None, "flags": []}
        )
        good = [
            numbers(s["composition"], formulas)[0]
            for s in shots
            if not s["cleaning"] and "misfire" not in s["flags"]
        ]
        truth = np.array([take.known[formula] for formula in formulas])
        is_salt = "not_oxides" in burst["flags"]  # rightly withheld, but its oxides' shares are judged too
        oxides = burst["extrapolated" if is_salt else "composition"]
        found = numbers(oxides, formulas), numbers(posterior["parameters"], formulas, "mean")
        flags = [flag for flag in posterior["flags"] if flag not in burst["flags"]]
        flags += ["not_oxides", str(burst["material"])] if is_salt else []
        judged.append(
            Judged(
                take.target,
                100 * truth / truth.sum(),
                *found,
                np.reshape(good, (-1, len(truth))),
                prior,
                pls,
                flags,
            )
        )
    return judged


def intervals(bursts, of="burst"):
    truth = np.concatenate([each.truth for each in bursts])
    value, low, high = np.hstack([getattr(each, of) for each in bursts])
    ratio = np.nanmedian(high - low) / 2 / np.nanmedian(np.abs(value - truth))
    return f"{np.mean((low <= truth) & (truth <= high)):6.0%}{ratio:7.1f}"


def _sampled(bursts):
    return [each for each in bursts if "not_oxides" not in each.flags]


def report(rows):
    print(f"\n{'':28}target  burst  posterior  PLS  prior   held  width  shots  withheld")
    for name, (summed, target) in ROWS.items():
        if bursts := rows.get(name):
            burst, posterior = (
                summed([error_of_given(getattr(b, of)[0], b.truth) for b in judged])
                for of, judged in (("burst", bursts), ("posterior", _sampled(bursts)))
            )
            pls = min(summed(each) for each in np.transpose([error(b.pls, b.truth) for b in bursts]))
            prior = summed([error(b.prior, b.truth) for b in bursts])
            shots = np.concatenate([error(b.shots, b.truth) for b in bursts])
            single = (
                f"{np.nanmean(shots):7.2f}{np.isnan(shots).sum():4} of {len(shots)}" if len(shots) else ""
            )
            print(
                f"{name:28}{target:6.1f}{burst:7.2f}{posterior:9.2f}{pls:7.2f}{prior:7.2f}",
                intervals(bursts) + single,
            )
    bursts = [each for row in rows.values() for each in row]
    print(f"{'All, by the burst':65}{intervals(bursts)}")
    if POSTERIORS:
        bursts = _sampled(bursts)
        print(f"{'All, by the posterior':65}{intervals(bursts, 'posterior')}")
        within = np.concatenate(
            [(b.burst[1] <= b.posterior[0]) & (b.posterior[0] <= b.burst[2]) for b in bursts]
        )
        apart = np.nanmedian([error(each.burst[0], each.posterior[0]) for each in bursts])
        print(f"Posterior means in the burst's interval: {within.mean():.0%}. Median distance: {apart:.2f}")
    print("held: true values in their 90% intervals. width: median half-width over median error.")


if __name__ == "__main__":
    words, start, rows = (
        [each for each in sys.argv[1:] if not each.startswith("--")],
        time.time(),
        defaultdict(list),
    )
    chosen = (
        case for case in cases() if not words or any(word.lower() in case.name.lower() for word in words)
    )
    for case, judged in spread(judge, chosen):
        rows[case.name] += judged
        for each in judged:
            value, low, high = each.burst[:, 0]
            found = f"{error(each.burst[0], each.truth):6.2f}  {case.formulas[0]} {value:.1f}"
            found += f" [{low:.1f}, {high:.1f}]"
            print(
                f"{case.name:28}{each.target[:24]:25}{found} for {each.truth[0]:.1f}", *each.flags, flush=True
            )
    report(rows)
    print(f"{time.time() - start:.0f} s")
