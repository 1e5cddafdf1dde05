"""What is to be emulated: the parameters, the spectrum's axis and the forward model."""

from functools import cached_property
from pathlib import Path
from typing import Literal, Self

import numpy as np
from pydantic import Field, model_validator
from scipy.stats import qmc

from shotline.arrays import Floats
from shotline.instruments.description import MAX_PIXELS, ChainSettings, Channel, Instrument
from shotline.instruments.files import with_instrument
from shotline.models.emulator.surrogate import LIMITS, distinct
from shotline.models.mcmc.parameter import Parameter, bounds, from_unit
from shotline.models.plasma.composition import parse_formula
from shotline.settings import Positive, Settings, locate, read_settings, validate

SHIPPED = Path(__file__).parent / "data"
MAX_VALUES = 200_000_000
DENSITIES = ("log10_density", "log10_electron_density")
CONDITIONS = ("temperature_ev", *DENSITIES, "log10_depth_cm", "air_share")
"""What the plasma model takes. Any other parameter is a formula, in percent."""


class Axis(Settings):
    """Evenly spaced bins in vacuum, for a study with no instrument."""

    range_nm: tuple[Positive, Positive]
    bins: int = Field(ge=16, le=MAX_PIXELS)
    fwhm_nm: Positive | None = None


class PlasmaModel(Settings):
    """`balance` is the formula that makes up 100%, and `fixed` holds whatever is no parameter."""

    balance: str
    by: Literal["mole", "weight"] = "mole"
    fixed: dict[str, float] = Field(default_factory=dict)
    thin: bool = False


class Design(Settings):
    """With no `plasma`, the runs come from an outside code."""

    name: str
    parameters: tuple[Parameter, ...] = Field(min_length=1, max_length=LIMITS["parameters"])
    instrument: Instrument | None = None
    axis: Axis | None = None
    plasma: PlasmaModel | None = None
    runs: int = Field(500, ge=10, le=LIMITS["runs"])
    tests: int = Field(25, ge=2, le=1_000)
    components: int = Field(15, ge=1, le=LIMITS["components"])
    noise_precision: Positive = 4.0
    infer_noise: bool = False
    draws: int = Field(15_000, ge=400, le=1_000_000)
    seed: int = Field(0, ge=0)

    @cached_property
    def observer(self) -> Instrument:
        """The instrument, or for an axis one that leaves spectra as they are."""
        if self.instrument:
            return self.instrument
        assert self.axis
        (first_nm, last_nm), bins = self.axis.range_nm, self.axis.bins
        step_nm = (last_nm - first_nm) / (bins - 1)
        channel = Channel(
            name="all", pixels=bins, polynomial_nm=(first_nm, step_nm), fwhm_nm=self.axis.fwhm_nm
        )
        chain = ChainSettings(denoise=False, remove_continuum=False, normalize="none")
        return Instrument(name=self.name, medium="vacuum", channels=(channel,), chain=chain)

    def points(self) -> Floats:
        """(runs + tests, parameters): Latin hypercubes, on the parameters' scales and then evenly."""
        rng = np.random.default_rng(self.seed)
        cubes = [qmc.LatinHypercube(len(self.parameters), rng=rng).random(n) for n in (self.runs, self.tests)]
        return np.vstack(
            [from_unit(self.parameters, cubes[0]), qmc.scale(cubes[1], *bounds(self.parameters))]
        )

    @model_validator(mode="after")
    def _check(self) -> Self:
        distinct(self.parameters)
        if (self.instrument is None) == (self.axis is None):
            raise ValueError("give either an instrument or an [axis]")
        if self.axis and self.axis.range_nm[0] >= self.axis.range_nm[1]:
            raise ValueError("axis.range_nm must be [shortest, longest]")
        if self.components >= self.runs:
            raise ValueError(f"{self.components} components need more than {self.runs} runs")
        if (self.runs + self.tests) * self.observer.pixels > MAX_VALUES:
            raise ValueError(f"the runs times their bins may come to {MAX_VALUES:,} at most")
        if self.plasma:
            self._check_plasma(self.plasma)
        return self

    def _check_plasma(self, plasma: PlasmaModel) -> None:
        if twice := plasma.fixed.keys() & {each.name for each in self.parameters}:
            raise ValueError(f"{twice.pop()} is both a parameter and fixed")
        highest = plasma.fixed | {each.name: each.high for each in self.parameters}
        if "temperature_ev" not in highest or sum(name in highest for name in DENSITIES) != 1:
            raise ValueError(f"the plasma needs temperature_ev and one of {' and '.join(DENSITIES)}")
        shares = {name: most for name, most in highest.items() if name not in CONDITIONS}
        for formula in (*shares, plasma.balance):
            parse_formula(formula)
        if sum(shares.values()) > 100 or plasma.balance in shares:
            raise ValueError(f"{', '.join(shares)} must leave the balance, {plasma.balance}, 0% or more")


def load_design(name: str | Path) -> Design:
    """A shipped design (`nacu`) or a TOML file."""
    path = locate(name, SHIPPED, ".toml")
    return validate(Design, read_settings(path, SHIPPED, with_instrument), path)
