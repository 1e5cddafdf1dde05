"""A uniform slab of plasma in local thermodynamic equilibrium: its populations and its opacity."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.models.plasma.atomic import STAGES, AtomicData, atomic_data
from shotline.models.plasma.composition import fractions

# Written out, because importing scipy.constants would slow the daemon's start.
LIGHT_CM_S = 2.99792458e10
HC_EV_NM = 1239.841984
JOULE_PER_EV = 1.602176634e-19
KELVIN_PER_EV = 11604.518
DALTON_G = 1.66053907e-24
DALTON_EV = 931.494102e6
SAHA_CM3 = 6.03713e21  # 2 (2π m k T / h²)^(3/2) at 1 eV
KRAMERS_CGS = 3.692e8

LIMITS = {
    "temperature_ev": (0.1, 10.0),
    "electron_density_cm3": (1e6, 1e21),
    "depth_cm": (1e-12, 1e6),
    "stark_scale": (0.0, 1e3),
}
_CHARGE = np.arange(STAGES)


@dataclass(frozen=True, eq=False)
class Lines:
    """Each array is (lines,). Widths, and the axis of the integral, are relative: Δλ/λ.

    Attributes:
        optical_depth: integrated over the line.
        doppler_sigma: the standard deviation of its Gaussian part.
        stark_gamma: the half width of its Lorentzian part.
    """

    wavelength_nm: Floats
    optical_depth: Floats
    doppler_sigma: Floats
    stark_gamma: Floats


@dataclass(frozen=True, eq=False)
class Plasma:
    """The slab is neutral, so the electron density fixes the density of atoms.

    Attributes:
        atoms: the amount of each element, on any scale.
        depth_cm: along the line of sight.
        thin: True leaves out self-absorption.
        continuum: False leaves out free-free and free-bound radiation.
        stark_scale: multiplies every Stark width.
    """

    atoms: Mapping[str, float]
    temperature_ev: float
    electron_density_cm3: float
    depth_cm: float = 0.3
    thin: bool = False
    continuum: bool = True
    stark_scale: float = 1.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "atoms", fractions(self.atoms))
        atomic_data(tuple(self.atoms))  # refuses what is not an element
        for name, (low, high) in LIMITS.items():
            if not low <= getattr(self, name) <= high:
                raise InputError(f"{name}: found {getattr(self, name):g}, expected {low:g} to {high:g}")

    @classmethod
    def from_mass_density(
        cls,
        atoms: Mapping[str, float],
        temperature_ev: float,
        density_g_cm3: float,
        depth_cm: float = 0.3,
        *,
        thin: bool = False,
    ) -> Self:
        """The plasma whose electron density balances the charge of that much matter."""
        if not 1e-15 <= density_g_cm3 <= 1:
            raise InputError(f"density_g_cm3: found {density_g_cm3:g}, expected 1e-15 to 1")
        trial = cls(atoms, temperature_ev, 1e17, depth_cm, thin)
        nuclei_cm3 = density_g_cm3 / trial._mean_mass_g
        low, high = -100.0, math.log(STAGES * nuclei_cm3)
        while high - low > 1e-12:
            middle = (low + high) / 2
            freed_cm3 = nuclei_cm3 * (trial._shares(middle) @ _CHARGE).sum()
            low, high = (middle, high) if freed_cm3 > math.exp(middle) else (low, middle)
        return replace(trial, electron_density_cm3=math.exp(low))

    @cached_property
    def data(self) -> AtomicData:
        """Its elements are in the order of `atoms`."""
        return atomic_data(tuple(self.atoms))

    @cached_property
    def species_cm3(self) -> Floats:
        """(elements, STAGES): the number density of each element at each charge."""
        shares = self._shares(math.log(self.electron_density_cm3))
        return shares * self.electron_density_cm3 / float((shares @ _CHARGE).sum())

    @property
    def density_g_cm3(self) -> float:
        return float(self.species_cm3.sum()) * self._mean_mass_g

    def lines(self) -> Lines:
        data, temperature_ev = self.data, self.temperature_ev
        per_state_cm3 = (self.species_cm3 / self._partition).ravel()[data.line_species]
        photon_ev, element = HC_EV_NM / data.line_nm, data.line_species // STAGES
        # Absorption from the lower level, less stimulated emission from the upper.
        boltzmann = np.exp(-data.line_upper_ev / temperature_ev) * np.expm1(photon_ev / temperature_ev)
        cross_section_cm2 = (data.line_nm * 1e-7) ** 3 * data.line_ga_per_s / (8 * np.pi * LIGHT_CM_S)

        # Hydrogen's linear Stark effect follows the field of the ions; other lines, electron impacts.
        power = np.array([0.68 if symbol == "H" else 1.0 for symbol in data.symbols])
        crowding = (self.electron_density_cm3 / 1e17) ** power
        stark_nm = data.line_stark_nm * crowding[element] * temperature_ev**data.line_stark_slope
        return Lines(
            data.line_nm,
            cross_section_cm2 * boltzmann * per_state_cm3 * self.depth_cm,
            np.sqrt(temperature_ev / (data.mass_u * DALTON_EV))[element],
            self.stark_scale * stark_nm / (2 * data.line_nm),
        )

    def continuum_depth(self, wavelength_nm: Floats) -> Floats:
        """The optical depth of free-free and free-bound absorption, after Kramers and Unsöld."""
        photon_ev = HC_EV_NM / wavelength_nm
        ions_cm3 = (self.species_cm3 * _CHARGE**2)[:, 1:].ravel()
        # Bound levels, taken as a continuum down to the ground state, multiply free-free by this factor.
        reach_ev = np.minimum(photon_ev[:, None], self.data.ionisation_ev[:, :-1].ravel())
        absorbers_cm3 = np.exp(reach_ev / self.temperature_ev) @ ions_cm3
        frequency_hz = LIGHT_CM_S / (wavelength_nm * 1e-7)
        kramers = KRAMERS_CGS / math.sqrt(self.temperature_ev * KELVIN_PER_EV) / frequency_hz**3
        unstimulated = -np.expm1(-photon_ev / self.temperature_ev)
        return np.asarray(kramers * self.electron_density_cm3 * absorbers_cm3 * unstimulated * self.depth_cm)

    def planck(self, wavelength_nm: Floats) -> Floats:
        """The radiance of a black body at this temperature, in W/(m² sr nm)."""
        photon_ev = HC_EV_NM / wavelength_nm
        modes = 2e25 * LIGHT_CM_S / wavelength_nm**4  # 2c/λ⁴, per second, m², steradian and nm
        return modes * photon_ev * JOULE_PER_EV / np.expm1(photon_ev / self.temperature_ev)

    @cached_property
    def _partition(self) -> Floats:
        return self.data.partition(self.temperature_ev)

    @cached_property
    def _fractions(self) -> Floats:
        return np.array(list(self.atoms.values()))

    @property
    def _mean_mass_g(self) -> float:
        return float(self._fractions @ self.data.mass_u) * DALTON_G

    def _shares(self, log_electrons_cm3: float) -> Floats:
        """(elements, STAGES), summing to 1: the Saha equation."""
        free = math.log(SAHA_CM3 * self.temperature_ev**1.5) - log_electrons_cm3
        log_weight = np.log(self._partition)
        log_weight[:, 1:] += np.cumsum(free - self.data.ionisation_ev[:, :-1] / self.temperature_ev, axis=1)
        weight = np.exp(log_weight - log_weight.max(axis=1, keepdims=True))
        return np.asarray(weight * (self._fractions / weight.sum(axis=1))[:, None])
