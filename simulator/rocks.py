"""Random rocks, as mixtures of common minerals."""

import tomllib
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from shotline.instruments.description import Instrument
from shotline.instruments.errors import InputError
from shotline.models.composition import atoms_by_weight, fractions, leading_element
from shotline.simulator.scenario import Scenario, Target

OXIDES = ("SiO2", "TiO2", "Al2O3", "FeOT", "MgO", "CaO", "Na2O", "K2O")
MINERALS = {
    "quartz": "SiO2",
    "orthoclase": "KAlSi3O8",
    "albite": "NaAlSi3O8",
    "anorthite": "CaAl2Si2O8",
    "nepheline": "Na3KAl4Si4O16",
    "forsterite": "Mg2SiO4",
    "fayalite": "Fe2SiO4",
    "enstatite": "MgSiO3",
    "ferrosilite": "FeSiO3",
    "augite": "Ca0.8Mg0.8Fe0.39Mn0.01Si2O6",
    "biotite": "KMg1.5Fe1.5AlSi3O10(OH)2",
    "muscovite": "KAl3Si3O10(OH)2",
    "kaolinite": "Al2Si2O5(OH)4",
    "saponite": "Ca0.25Mg2FeSi3.5Al0.5O10(OH)2",
    "ilmenite": "FeTiO3",
    "magnetite": "Fe3O4",
    "hematite": "Fe2O3",
    "calcite": "CaCO3",
    "dolomite": "CaMg(CO3)2",
    "magnesite": "MgCO3",
    "siderite": "Fe0.95Mn0.05CO3",
    "gypsum": "CaSO4·2H2O",
    "kieserite": "MgSO4·H2O",
    "halite": "NaCl",
}
FAMILIES = tomllib.loads((Path(__file__).parent / "data" / "rocks.toml").read_text(encoding="utf-8"))
LIKENESS = 15
"""The concentration of the Dirichlet distribution about a family's typical rock: 20 wt% varies by 10."""
DISTANCES_M = (2.4, 5.0)


def oxide_percent(weight: Mapping[str, float]) -> dict[str, float]:
    """The eight oxides, scaled to a total of 100, of amounts by weight of any formulas."""
    atoms, grams = atoms_by_weight(weight), {}
    for oxide in OXIDES:
        symbol, mass_g = leading_element(oxide)
        grams[oxide] = atoms.get(symbol, 0) * mass_g
    return {oxide: 100 * share for oxide, share in fractions(grams).items()}


def random_rocks(count: int, seed: int) -> list[Target]:
    """Each lies at its own distance, and `known` holds its oxides. Rock i depends only on the seed."""
    if count < 0 or seed < 0:
        raise InputError(f"found {count} rocks and the seed {seed}, expected 0 or more for both")
    rng = np.random.default_rng(seed)
    return [_draw_rock(number, rng) for number in range(1, count + 1)]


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
