"""The elements of a physics model, reported or only fitted, and the prior of its plasma."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np
from pydantic import Field, model_validator

from shotline.arrays import Floats
from shotline.models.plasma.composition import leading_element
from shotline.models.plasma.minerals import OXIDES
from shotline.settings import Positive, Settings

PLASMA_MEAN = np.array([0, 0.22, np.log(5e16), 0.7, -0.2, -0.6, np.log(2e15)])
PLASMA_SD = np.array([0.2, 0.07, 1, 0.35, 0.35, 0.7, 2])
"""For `cooling.PLASMA`: about 1 eV and 5e16 electrons/cm³, thinning and dimming as it cools."""

_CRUST = {"SiO2": 52, "TiO2": 1, "Al2O3": 13, "FeOT": 11, "MgO": 6, "CaO": 8, "Na2O": 2.7, "K2O": 1}
ROCK = {oxide: _CRUST[oxide] for oxide in OXIDES}
"""Round values for a mafic crust, in wt%, in the order of `OXIDES`."""

AIR = {"O": 3.0, "C": 1.0, "H": 0.05, "N": 0.05}
ROCK_MINORS = {"Mn": 2e-3, "Sr": 3e-4, "Li": 3e-4, "Cr": 3e-4, "Ba": 2e-4, "Ni": 2e-4, "Cu": 2e-4}
ORE_METALS = {"Zn": 2e-4, "Pb": 1e-5}
ALLOY_MINORS = dict.fromkeys(("Mn", "Sn", "Al", "Si", "Cr", "Fe", "Cu"), 2e-3) | {"Ni": 1e-2}
"""Bystanders, in atoms for each of the constituents'. They are fitted but not reported."""
BYSTANDER_SD = 2.0


class Constituent(Settings):
    """An oxide or an element, whose first element stands for it in the plasma."""

    formula: str
    typical: Positive

    @cached_property
    def symbol(self) -> str:
        return leading_element(self.formula)[0]

    @cached_property
    def mass_g(self) -> float:
        """For a mole of that element."""
        return leading_element(self.formula)[1]


class ElementSet(Settings):
    """The constituents that are reported, as percent of their sum by weight, and the bystanders."""

    constituents: tuple[Constituent, ...] = Field(min_length=2, max_length=24)
    bystanders: dict[str, Positive] = Field(max_length=16)

    @classmethod
    def of(cls, formulas: Sequence[str]) -> dict[str, object]:
        """The fields for a list of formulas. Unless all are a rock's oxides, none is favoured."""
        is_rock = set(formulas) <= set(ROCK)
        bystanders = AIR | (ROCK_MINORS | ORE_METALS if is_rock else ALLOY_MINORS)
        own = {leading_element(formula)[0] for formula in formulas}
        return {
            "constituents": [{"formula": each, "typical": ROCK[each] if is_rock else 1} for each in formulas],
            "bystanders": {symbol: share for symbol, share in bystanders.items() if symbol not in own},
        }

    @property
    def formulas(self) -> list[str]:
        return [each.formula for each in self.constituents]

    @property
    def symbols(self) -> tuple[str, ...]:
        return (*(each.symbol for each in self.constituents), *self.bystanders)

    @cached_property
    def typical(self) -> Floats:
        """The unknowns of `cooling.PLASMA` and each element's log amount, for an ordinary target."""
        amounts = self.log_amounts(np.array([each.typical for each in self.constituents]))
        return np.concatenate([PLASMA_MEAN, amounts, np.log(list(self.bystanders.values()))])

    def log_amounts(self, weights: Floats) -> Floats:
        """(..., constituents): the log atom fractions for these weights."""
        moles = weights / [each.mass_g for each in self.constituents]
        return np.asarray(np.log(moles / moles.sum(axis=-1, keepdims=True)))

    def percent(self, log_amounts: Floats) -> Floats:
        """(..., constituents), by weight."""
        weights = np.exp(log_amounts) * [each.mass_g for each in self.constituents]
        return np.asarray(100 * weights / weights.sum(axis=-1, keepdims=True))

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(set(self.symbols)) < len(self.symbols):
            raise ValueError("each element may stand first in one formula only")
        return self
