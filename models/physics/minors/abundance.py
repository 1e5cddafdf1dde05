"""What is reported of a minor element, and how much of it rocks usually hold."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from pydantic import Field, model_validator

from shotline.arrays import Floats
from shotline.models.material import RELATIVE
from shotline.models.plasma.atomic import atomic_masses_u
from shotline.models.plasma.composition import WHOLE, leading_element
from shotline.settings import Settings

TYPICAL_PPM = {
    "H": 1000, "Li": 15, "Be": 1.5, "B": 15, "F": 500, "P": 700, "S": 500, "Cl": 200, "Sc": 20, "V": 130,
    "Cr": 120, "Mn": 900, "Co": 25, "Ni": 60, "Cu": 50, "Zn": 80, "Ga": 17, "As": 4, "Rb": 50, "Sr": 250,
    "Y": 24, "Zr": 150, "Nb": 12, "Ag": 0.1, "Cd": 0.1, "Ba": 400, "La": 25, "Ce": 50, "Au": 0.01, "Pb": 15,
}  # fmt: skip
"""Round values between those of basalt and of the continental crust."""
RARE_PPM = 2.0
USUAL_SD, VARIABLE_SD = 1.0, 1.6
VARIABLE = ("H", "S", "Cl", "Cr", "Ni", "Cu", "Ag", "Au")
"""The log abundance of these scatters more among rocks."""
ENRICHED_SHARE = 0.06
"""Of targets, such as ores and salts, in which any higher amount is as likely as another."""
GRID_POINTS = 48


class Minor(Settings):
    """A minor element in a model.

    Attributes:
        name: the element, or a formula that begins with it, such as "Sr" or "SO3".
        reported: false for one that only counts towards the total.
        in_shots: false for one that only bursts give, which saves time. A model lists such ones last.
        calibrated: whether standards showed its lines. Otherwise its scale rests on plasma physics alone.
        assayed: whether the user's standards give it, so that targets are expected to hold some.
    """

    name: str = Field(max_length=100)
    unit: str = "ppm"
    reported: bool = True
    in_shots: bool = True
    calibrated: bool = False
    assayed: bool = False

    @cached_property
    def symbol(self) -> str:
        return leading_element(self.name)[0]

    @cached_property
    def per_percent(self) -> float:
        """From wt% of the element to the reported value."""
        return leading_element(self.name)[1] / atomic_masses_u()[self.symbol] * WHOLE[self.unit] / 100

    @property
    def reported_unit(self) -> str:
        return self.unit if self.calibrated else f"{self.unit} {RELATIVE}"

    @model_validator(mode="after")
    def _check(self) -> "Minor":
        if self.unit not in WHOLE or not self.per_percent:
            raise ValueError(f"{self.name} is in {self.unit}, expected a share by weight")
        return self


IN_ROCKS = (
    Minor(name="Mn"),
    *(Minor(name=symbol, in_shots=False) for symbol in ("H", "Li", "Sr", "Ba", "Rb", "Cr")),
    *(Minor(name=symbol, in_shots=False, unit="wt%") for symbol in ("S", "Cl")),
    *(Minor(name=symbol, in_shots=False, reported=False) for symbol in ("P", "Cu", "Zn", "Pb", "Ni")),
)
"""A model of rocks has these unasked. Shots need Mn, as a coating or a vein may be made of it."""


def typical_percent(symbol: str) -> float:
    return TYPICAL_PPM.get(symbol, RARE_PPM) / 1e4


def log_grid(symbol: str) -> Floats:
    """(GRID_POINTS,): logarithms of the element's weight, in percent of that of the majors."""
    return np.linspace(np.log(typical_percent(symbol) / 50), np.log(200), GRID_POINTS)


def prior_on_grid(symbol: str, assays_percent: Sequence[float]) -> Floats:
    """(GRID_POINTS,), summing to 1: for any rock or, as likely, one like the standards."""
    grid, centre = log_grid(symbol), np.log(typical_percent(symbol))
    parts = [(centre, VARIABLE_SD if symbol in VARIABLE else USUAL_SD)]
    if len(logs := np.log([each for each in assays_percent if each > 0])) > 1:
        parts.append((float(logs.mean()), float(np.hypot(logs.std(), 0.6))))
    bells = np.array([np.exp(-0.5 * ((grid - mean) / sd) ** 2) for mean, sd in parts]) + 1e-12
    usual, enriched = (bells / bells.sum(axis=1, keepdims=True)).mean(axis=0), grid > centre
    return np.asarray((1 - ENRICHED_SHARE) * usual + ENRICHED_SHARE * enriched / enriched.sum())
