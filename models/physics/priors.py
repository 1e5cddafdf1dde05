"""What is believed before a spectrum is seen: of the plasma, and of what rocks are made of."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np
from pydantic import Field, model_validator

from shotline.instruments.description import Positive, Settings
from shotline.instruments.recording import Floats
from shotline.models.composition import leading_element

FREEDOM = 3
"""Amounts have Student-t priors in their logarithm, whose tails reach to pure quartz or hematite."""
PLASMA_MEAN = np.array([0, 0.22, np.log(5e16), 0.7, -0.2, -0.6, np.log(2e15)])
PLASMA_SD = np.array([0.2, 0.07, 1, 0.35, 0.35, 0.7, 2])
"""For `cooling.PLASMA`: about 1 eV and 5e16 electrons/cm³, thinning and dimming as it cools."""

ROCK = {
    "SiO2": (52, 0.25),
    "TiO2": (1, 0.7),
    "Al2O3": (13, 0.45),
    "FeOT": (11, 0.6),
    "MgO": (6, 0.8),
    "CaO": (8, 0.6),
    "Na2O": (2.7, 0.7),
    "K2O": (1, 0.9),
}
"""Round values for a mafic crust in wt%, each with the scale of its logarithm among common rocks."""
PRIOR_ROCKS = 4
"""Those scales count for as much as so many standards."""
BYSTANDERS = {"Mn": 0.002, "O": 3.0, "C": 1.0, "H": 0.05, "N": 0.05}
"""Atoms for each of the target's own, mostly from the air. They are fitted but not reported."""
BYSTANDER_SD = 2.0


class Constituent(Settings):
    """An oxide or an element, whose first element stands for it in the plasma."""

    formula: str
    typical: Positive
    spread: Positive

    @cached_property
    def symbol(self) -> str:
        return leading_element(self.formula)[0]

    @cached_property
    def mass_g(self) -> float:
        """For a mole of that element."""
        return leading_element(self.formula)[1]


class Makeup(Settings):
    """The constituents that are reported, as percent of their sum by weight, and the bystanders."""

    constituents: tuple[Constituent, ...] = Field(min_length=2, max_length=24)
    bystanders: dict[str, Positive] = Field(max_length=16)
    response_known: bool

    @classmethod
    def of(cls, formulas: Sequence[str], response_known: bool) -> dict[str, object]:
        """The fields for a list of formulas. Unless all are a rock's oxides, none is favoured."""
        usual = ROCK if set(formulas) <= set(ROCK) else dict.fromkeys(formulas, (1, 2))
        own = {leading_element(formula)[0] for formula in formulas}
        return {
            "constituents": [{"formula": f, "typical": usual[f][0], "spread": usual[f][1]} for f in formulas],
            "bystanders": {symbol: share for symbol, share in BYSTANDERS.items() if symbol not in own},
            "response_known": response_known,
        }

    @property
    def symbols(self) -> tuple[str, ...]:
        return (*(each.symbol for each in self.constituents), *self.bystanders)

    def log_amounts(self, weights: Floats) -> Floats:
        """(constituents,): the log atom fractions for these weights."""
        moles = weights / [each.mass_g for each in self.constituents]
        return np.asarray(np.log(moles / np.nansum(moles)))

    def percent(self, log_amounts: Floats) -> Floats:
        """(..., constituents), by weight."""
        weights = np.exp(log_amounts) * [each.mass_g for each in self.constituents]
        return np.asarray(100 * weights / weights.sum(axis=-1, keepdims=True))

    def widened(self, percent: Floats) -> Self:
        """With spreads that suit these standards (standards, constituents) too. NaN is not assayed.

        Who brings standards of quartz and hematite will not be shooting only basalt.
        """
        typical, spread = np.transpose([(each.typical, each.spread) for each in self.constituents])
        squares = np.log(percent / (100 * typical / typical.sum())) ** 2
        count = np.isfinite(squares).sum(axis=0)
        pooled = np.sqrt((PRIOR_ROCKS * spread**2 + np.nansum(squares, axis=0)) / (PRIOR_ROCKS + count))
        constituents = (
            each.model_copy(update={"spread": max(each.spread, wide)})
            for each, wide in zip(self.constituents, pooled.tolist(), strict=True)
        )
        return self.model_copy(update={"constituents": tuple(constituents)})

    def prior(self) -> tuple[Floats, Floats]:
        """The centre and scale of the plasma's unknowns, and then of each element's log amount."""
        typical = self.log_amounts(np.array([each.typical for each in self.constituents]))
        spreads = [*(each.spread for each in self.constituents), *[BYSTANDER_SD] * len(self.bystanders)]
        return np.r_[PLASMA_MEAN, typical, np.log(list(self.bystanders.values()))], np.r_[PLASMA_SD, spreads]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(set(self.symbols)) < len(self.symbols):
            raise ValueError("each element may stand first in one formula only")
        return self
