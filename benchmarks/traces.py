"""Minor elements and salts: `python benchmarks/traces.py [oreas] [salts] [spiked]`, by default all.

OREAS is measured, and each rock is left out in turn. The others are simulated, for `marscode-rocks`.
A factor is the larger of found over true and true over found. The baseline guesses the standards' median.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np

import shotline
from shotline.calibration.dataset import collect
from shotline.daemon.pipeline.offline import process
from shotline.daemon.pipeline.streams import Pipeline
from shotline.models.physics.build import physics_model
from shotline.models.physics.minors.abundance import Minor
from shotline.models.plasma.minerals import OXIDES
from shotline.parallel import spread
from shotline.reproduce.shipped_models import SPIKES_PPM
from shotline.simulator.rocks import random_rocks, spiked_rocks

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.measured_cases import cases
from support.salts import SALTS, bursts_of

TRACES = ("Sr", "Ba", "Rb", "Mn", "Cu", "Zn", "Pb")
NOT_SILICATES = ("limestone", "evaporite", "magnesian-carbonate", "ironstone")
UNITS = dict.fromkeys(("S", "Cu"), "wt%") | dict.fromkeys(
    ("Li", "Mn", "Sr", "Ba", "Rb", "Cr", "Ni", "Zn", "Pb", "Ag"), "ppm"
)


def factor(found, truth):
    return np.exp(np.median(np.abs(np.log(np.divide(found, truth)))))


def held(intervals, truths):
    return np.mean(
        [each["low"] <= truth <= each["high"] for each, truth in zip(intervals, truths, strict=True)]
    )


def oxide_error(composition, known):
    found, truth = (
        np.array([composition[each]["value"] for each in OXIDES]),
        np.array([known[each] for each in OXIDES]),
    )
    return np.sqrt(np.mean((found - 100 * truth / truth.sum()) ** 2))


def left_out(case):
    """The target's burst by a model with every assayed element, and by one with none."""
    data, bursts = collect(case.instrument, case.standards, dict.fromkeys(OXIDES, "wt%") | UNITS, 20), []
    for names in list(UNITS), []:
        minors = [Minor(name=name, unit=UNITS[name]) for name in names]
        model = physics_model(case.instrument, "taught", data.by_weight(OXIDES, names), minors=minors)
        results = process(Pipeline(shotline.Setup.load(case.instrument, model)), case.targets[0]).results
        bursts += [each for each in results if each["type"] == "burst"]
    return bursts


def oreas():
    rows, errors = [], []
    for case, (burst, plain) in spread(
        left_out, (each for each in cases() if each.name == "OREAS, leaving one out")
    ):
        found, known = burst["composition"], case.targets[0].known
        guess = {name: np.median([each.known[name] for each in case.standards]) for name in TRACES}
        rows += [(found[name], known[name], guess[name]) for name in TRACES]
        errors.append(
            [oxide_error(each, known) for each in (found, plain["composition"] or plain["extrapolated"])]
        )
        cells = (
            f"{name} {'<' * ('upper_limit' in q)}{q.get('upper_limit', q['value']):.4g} ({known[name]:g})"
            for name in (*TRACES, "S")
            for q in [found[name]]
        )
        print(burst["target"], *cells, *burst["flags"], burst["material"], sep=", ", flush=True)
    found, truth, guessed = zip(*rows, strict=True)
    seen = [(each["value"], known) for each, known, _ in rows if "upper_limit" not in each]
    ours = factor([each["value"] for each in found], truth)
    print(f"Median factor {ours:.2f} (target 1.4), baseline {factor(guessed, truth):.2f}")
    print(f"Detected: {len(seen)} of {len(rows)}, within a factor of {factor(*zip(*seen, strict=True)):.2f}")
    print(f"Intervals hold {held(found, truth):.0%} (target 80%)")
    print(
        "Oxide error with and without them: {:.2f} and {:.2f} (target: within 0.2)".format(
            *np.mean(errors, axis=0)
        )
    )


def salts():
    for burst in bursts_of(SALTS, seed=21):
        print(
            burst["target"],
            "given" if burst["composition"] else "withheld",
            burst.get("material"),
            burst.get("left_out"),
        )
    rocks = random_rocks(270, seed=22)
    silicates = [each for each in rocks if not each.name.startswith(NOT_SILICATES)][:200]
    bursts = bursts_of(silicates, seed=22)
    families = [(each.get("material") or {}).get("family", "silicate") for each in bursts]
    wrong = sum(
        "not_oxides" in b["flags"] or f not in ("silicate", "oxide")
        for b, f in zip(bursts, families, strict=True)
    )
    print(f"{wrong} of {len(bursts)} silicates are taken for salts or ores (target: at most 2)")
    mixed = bursts_of([each for each in rocks if each.name.startswith(NOT_SILICATES[:3])], seed=23)
    print(
        "Impure carbonates and evaporites:",
        dict(Counter(" ".join(each["flags"]) or "no flag" for each in mixed)),
    )


def spiked():
    bursts = bursts_of(spiked_rocks(80, 24, SPIKES_PPM), seed=24)
    for name in "H", "Li", "Mn", "Sr", "Ba", "Rb", "Cr", "S", "Cl":
        pairs = [
            (found[name], each["known"][name] / (1e4 if each["units"][name] == "wt%" else 1))
            for each in bursts
            if name in (found := each["composition"] or each.get("extrapolated", {}))
        ]
        seen = [(each["value"], truth) for each, truth in pairs if "upper_limit" not in each]
        limit = np.median([each["upper_limit"] for each, _ in pairs if "upper_limit" in each])
        within = f"factor {factor(*zip(*seen, strict=True)):.2f}" if seen else ""
        holding = held(*zip(*pairs, strict=True))
        print(
            f"{name:3}{len(seen):3} of {len(pairs)} seen  {within:12} held {holding:.0%}  limit {limit:.3g}"
        )


if __name__ == "__main__":
    for part in oreas, salts, spiked:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
