"""Random rocks, as mixtures of common minerals."""

import tomllib
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.models.plasma.atomic import atomic_masses_u
from shotline.models.plasma.composition import atoms_by_weight
from shotline.models.plasma.minerals import MINERALS, oxide_percent
from shotline.simulator.scenario import Scenario, Target

FAMILIES = tomllib.loads((Path(__file__).parent / "data" / "rocks.toml").read_text(encoding="utf-8"))
LIKENESS = 15
"""The concentration of the Dirichlet distribution about a family's typical rock: 20 wt% varies by 10."""
DISTANCES_M = (2.4, 5.0)


def random_rocks(count: int, seed: int) -> list[Target]:
    """Each lies at its own distance, and `known` holds its oxides. Rock i depends only on the seed."""
    if count < 0 or seed < 0:
        raise InputError(f"found {count} rocks and the seed {seed}, expected 0 or more for both")
    rng = np.random.default_rng(seed)
    return [_draw_rock(number, rng) for number in range(1, count + 1)]


def spiked_rocks(count: int, seed: int, ranges_ppm: Mapping[str, tuple[float, float]]) -> list[Target]:
    """Random rocks with each of these elements added, in an amount whose logarithm is uniform in its range.

    `known` holds the oxides in wt% and these elements in ppm of the whole.
    """
    rng, targets = np.random.default_rng([seed, 1]), []
    for rock in random_rocks(count, seed):
        added = {symbol: float(np.exp(rng.uniform(*np.log(ppm)))) / 1e4 for symbol, ppm in ranges_ppm.items()}
        weight = rock.composition | added
        grams = {symbol: n * atomic_masses_u()[symbol] for symbol, n in atoms_by_weight(weight).items()}
        known = rock.known | {symbol: 1e6 * grams[symbol] / sum(grams.values()) for symbol in added}
        targets.append(rock.model_copy(update={"weight": weight, "known": known}))
    return targets


def rock_scenario(instrument: Instrument, rocks: int, shots: int, seed: int) -> Scenario:
    """Random rocks, each with so many `shots` after the instrument's cleaning shots."""
    return Scenario(
        name="rocks",
        instrument=instrument,
        shots=instrument.cleaning_shots + shots,
        seed=seed,
        targets=tuple(random_rocks(rocks, seed)),
    )


def _draw_rock(number: int, rng: np.random.Generator) -> Target:
    family = str(rng.choice(list(FAMILIES), p=[each["share"] / 100 for each in FAMILIES.values()]))
    typical = FAMILIES[family]["minerals"]
    shares = rng.dirichlet([LIKENESS * percent / 100 for percent in typical.values()])
    weight = {MINERALS[mineral]: 100 * float(share) for mineral, share in zip(typical, shares, strict=True)}
    return Target(
        name=f"{family} {number}",
        weight=weight,
        known=oxide_percent(weight),
        distance_m=rng.uniform(*DISTANCES_M),
    )
