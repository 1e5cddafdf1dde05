"""Simulated spectra for measuring drift against, where an instrument has no measured ones."""

from typing import Literal

from shotline.arrays import Floats
from shotline.instruments.description import Instrument
from shotline.models.plasma.composition import BASALT_WEIGHT, atoms_by_weight, in_mars_air
from shotline.models.plasma.radiance import photon_radiance
from shotline.models.plasma.slab import Plasma


def simulated_reference(instrument: Instrument, target: Literal["rock", "titanium"]) -> Floats:
    """(active pixels,): a basalt or a titanium plate in Martian air, calibrated, with a peak of 1.

    It has no continuum, and is zero where the instrument lies wholly outside the table of lines.
    """
    atoms = in_mars_air(atoms_by_weight({"rock": BASALT_WEIGHT, "titanium": {"Ti": 1.0}}[target]), 0.7)
    plasma = Plasma(atoms, temperature_ev=1.0, electron_density_cm3=1e17, depth_cm=0.3, continuum=False)
    spectrum = photon_radiance(plasma, instrument)
    return spectrum / (float(spectrum.max()) or 1.0)
