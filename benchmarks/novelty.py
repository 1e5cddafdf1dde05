"""Whether oddities get the highest live novelty, on simulated traverses and on measured files."""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.measured_cases import DATA, table

import shotline
from shotline.daemon.pipeline import offline
from shotline.daemon.pipeline.novelty import NOTABLE
from shotline.models.plasma.composition import BASALT_WEIGHT
from shotline.simulator.rocks import random_rocks
from shotline.simulator.scenario import Coating, Target

SEEDS = range(1, 11)
ORDINARY, EARLIEST = 50, 5
SHIPPED = shotline.load_scenario("oddities")
NAMED = {target.name: target for target in SHIPPED.targets}
ODDITIES = [NAMED.pop(name) for name in ("sulfate-vein", "coated-basalt", "meteorite")]
RUST = Coating(shots=3, weight={"SiO2": 15, "Al2O3": 3, "FeOT": 75, "MgO": 2, "CaO": 2, "H2O": 3})
OTHER_ODDITIES = [
    Target(name="magnesium sulfate", weight={"MgO": 29, "SO3": 58, "H2O": 13}),
    Target(name="rusty basalt", weight=BASALT_WEIGHT, coating=RUST),
    Target(name="steel", weight={"Fe": 72, "Cr": 18, "Ni": 10}),
]


def scored(instrument, takes):
    """Each burst's novelty, and the baseline: its mean's angle from the mean of the earlier ones."""
    results = offline.predict(shotline.Setup(instrument, spectra=True), takes)
    bursts = [result for result in results if result["type"] == "burst"]
    total, angles = 0, []
    for burst in bursts:
        if burst["spectrum"] is None:
            angles.append(0)
            continue
        unit = burst["spectrum"] / np.linalg.norm(burst["spectrum"])
        angles.append(np.arccos(min(unit @ total / np.linalg.norm(total), 1)) if np.any(total) else 0)
        total = total + unit
    return np.array([burst["novelty"] or 0 for burst in bursts]), np.array(angles)


def report(name, instrument, runs):
    """`runs` gives takes, and the places of the oddities among them."""
    wins, odd, ordinary = np.zeros(2, int), [], []
    for takes, places in runs:
        novelty, _ = scores = scored(instrument, takes)
        wins += [set(np.argsort(-score)[: len(places)]) == set(places) for score in scores]
        odd += list(novelty[places])
        ordinary += list(np.delete(novelty, places))
    print(
        f"{name}: on top in {wins[0]} of {len(SEEDS)}, baseline {wins[1]}. Oddities {min(odd):.1f} to "
        f"{max(odd):.1f}. Others: median {np.median(ordinary):.1f}, highest {max(ordinary):.1f}, "
        f"{np.mean(np.array(ordinary) >= NOTABLE):.1%} notable",
        flush=True,
    )


def planted(ordinary, oddities, seed):
    """Both in a random order, with no oddity among the first few."""
    rng = np.random.default_rng(seed)
    order = [ordinary[at] for at in rng.permutation(len(ordinary))]
    places = np.sort(rng.choice(range(EARLIEST, len(order) + len(oddities)), len(oddities), replace=False))
    for place, at in zip(places, rng.permutation(len(oddities)), strict=True):
        order.insert(place, oddities[at])
    return order, places


def simulated(name, rocks, oddities, **changes):
    def runs():
        for seed in SEEDS:
            targets, places = planted(rocks(seed), oddities, seed)
            scenario = SHIPPED.model_copy(update={"targets": tuple(targets), **changes})
            yield shotline.simulate(scenario, seed=seed), places

    report(name, changes.get("instrument", SHIPPED.instrument), runs())


def silicates(seed):
    families = "basalt", "andesite", "granite", "mudstone"
    return [rock for rock in random_rocks(200, seed) if rock.name.startswith(families)][:ORDINARY]


def measured(name, instrument, ordinary, oddities):
    report(name, instrument, (planted(ordinary, oddities, seed) for seed in SEEDS))


def in_bursts(takes, shots, most):
    """The `most` first bursts of so many shots that each of the takes can be cut into."""
    return [
        replace(take, recording=replace(take.recording, shots=take.recording.shots[first : first + shots]))
        for take in takes
        for first in range(0, min(shots * most, len(take.recording.shots)), shots)
    ]


def on_measured_files():
    instrument, minerals = table(DATA / "minerals/compositions.csv")
    copper = list(shotline.read_takes([DATA / "metals/Cu_spectrum.csv"], instrument))
    measured("Copper among 19 minerals", instrument, minerals, copper)
    instrument, rocks = table(DATA / "oreas/standards.csv")
    ore = [take for take in rocks if "933" in take.target]
    others = [take for take in rocks if take not in ore]
    measured("A copper ore among OREAS shots", instrument, in_bursts(others, 1, 10), in_bursts(ore, 1, 1))
    instrument, alloys = table(DATA / "brass/standards.csv")
    wet = list(shotline.read_takes(sorted(DATA.glob("brass/rocks/*.csv")), instrument))
    measured("Two rocks among copper alloys", instrument, in_bursts(alloys, 10, 4), in_bursts(wet, 10, 1))


def on_simulated_traverses():
    simulated("The scenario `oddities`", lambda _: list(NAMED.values()), ODDITIES)
    simulated("One shot, under dust", lambda _: list(NAMED.values()), ODDITIES[::2], shots=1)
    clean = SHIPPED.dust.model_copy(update={"cover": 0})
    simulated("One shot, no dust", lambda _: list(NAMED.values()), ODDITIES[::2], shots=1, dust=clean)
    chemcam = shotline.load_instrument("chemcam")
    simulated("Other rocks and oddities, on chemcam", silicates, OTHER_ODDITIES, instrument=chemcam)


if __name__ == "__main__":
    on_measured_files()
    on_simulated_traverses()
