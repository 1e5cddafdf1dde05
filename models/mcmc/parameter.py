"""An unknown of a forward model, with its range and prior."""

from collections.abc import Sequence
from typing import Literal, Self

import numpy as np
from pydantic import Field, model_validator

from shotline.arrays import Floats
from shotline.settings import Settings


class Normal(Settings):
    """A normal prior in the parameter's own unit, truncated to its range."""

    mean: float
    sd: float = Field(gt=0)


class Parameter(Settings):
    """One input of the forward model.

    Attributes:
        prior: None is uniform on the parameter's scale.
        scale: "arcsine" stretches both ends of the range. It suits a fraction, since the log of a strong
            line bends sharply as its element runs out. Uniform on that scale is Jeffreys' prior.
        natural_bounds: whether the truth may sit on a bound, as a fraction's may.
    """

    name: str = Field(min_length=1)
    low: float
    high: float
    unit: str = ""
    prior: Normal | None = None
    natural_bounds: bool = False
    scale: Literal["linear", "arcsine"] = "linear"

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.low >= self.high:
            raise ValueError(f"{self.name}: low is {self.low}, expected less than high, {self.high}")
        if self.prior and self.scale != "linear":
            raise ValueError(f"{self.name}: a normal prior needs the linear scale")
        return self


def bounds(parameters: Sequence[Parameter]) -> tuple[Floats, Floats]:
    """The low and the high corner of the box, each (p,)."""
    return np.array([each.low for each in parameters]), np.array([each.high for each in parameters])


def to_unit(parameters: Sequence[Parameter], theta: Floats) -> Floats:
    """Natural units (..., p) to the unit box."""
    low, high = bounds(parameters)
    shares = (theta - low) / (high - low)
    stretched = _stretched(parameters) & (np.abs(shares - 0.5) <= 0.5)
    return np.where(stretched, np.arccos(1 - 2 * shares.clip(0, 1)) / np.pi, shares)


def from_unit(parameters: Sequence[Parameter], points: Floats) -> Floats:
    """The unit box (..., p) to natural units."""
    low, high = bounds(parameters)
    shares = np.array(points, dtype=np.float64)
    stretched = _stretched(parameters)
    shares[..., stretched] = (1 - np.cos(np.pi * shares[..., stretched])) / 2
    return np.clip(low + shares * (high - low), low, high)


def _stretched(parameters: Sequence[Parameter]) -> np.typing.NDArray[np.bool_]:
    return np.array([each.scale == "arcsine" for each in parameters])


def unit_prior(parameters: Sequence[Parameter]) -> tuple[Floats, Floats]:
    """The prior's centre and precision in the unit box, each (p,). A uniform prior has precision 0."""
    centre = np.array([each.prior.mean if each.prior else each.low for each in parameters])
    precision = [((each.high - each.low) / each.prior.sd) ** 2 if each.prior else 0.0 for each in parameters]
    return to_unit(parameters, centre), np.array(precision)
