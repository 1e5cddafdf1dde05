"""An unknown of a forward model, with its range and prior."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from pydantic import Field, model_validator

from shotline.instruments.description import Settings
from shotline.instruments.recording import Floats


class Normal(Settings):
    """A normal prior in the parameter's own unit, truncated to its range."""

    mean: float
    sd: float = Field(gt=0)


class Parameter(Settings):
    """One input of the forward model.

    Attributes:
        prior: None is uniform over the range.
        natural_bounds: whether the truth may sit on a bound, as a fraction's may.
    """

    name: str = Field(min_length=1)
    low: float
    high: float
    unit: str = ""
    prior: Normal | None = None
    natural_bounds: bool = False

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.low >= self.high:
            raise ValueError(f"{self.name}: low is {self.low}, expected less than high, {self.high}")
        return self


def bounds(parameters: Sequence[Parameter]) -> tuple[Floats, Floats]:
    """The low and the high corner of the box, each (p,)."""
    return np.array([each.low for each in parameters]), np.array([each.high for each in parameters])


def to_unit(parameters: Sequence[Parameter], theta: Floats) -> Floats:
    """Natural units (..., p) to the unit box."""
    low, high = bounds(parameters)
    return (theta - low) / (high - low)


def from_unit(parameters: Sequence[Parameter], points: Floats) -> Floats:
    """The unit box (..., p) to natural units."""
    low, high = bounds(parameters)
    return np.clip(low + points * (high - low), low, high)


def unit_prior(parameters: Sequence[Parameter]) -> tuple[Floats, Floats]:
    """The prior's centre and precision in the unit box, each (p,). A uniform prior has precision 0."""
    centre = np.array([each.prior.mean if each.prior else each.low for each in parameters])
    precision = [((each.high - each.low) / each.prior.sd) ** 2 if each.prior else 0.0 for each in parameters]
    return to_unit(parameters, centre), np.array(precision)
