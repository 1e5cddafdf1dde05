"""Hits and false finds of line identification, on simulated spectra of random compositions."""

from collections import Counter

import numpy as np
from scipy.ndimage import gaussian_filter1d

from shotline.instruments.files import load_instrument
from shotline.models.identification.identifier import Identifier
from shotline.models.plasma.radiance import photon_radiance
from shotline.models.plasma.slab import Plasma

POOL = "Li Na Mg Al Si K Ca Ti V Cr Mn Fe Co Ni Cu Zn Rb Sr Zr Mo Ag Sn Ba Pb".split()  # noqa: SIM905
TRIALS = 100

for name in ("chemcam", "supercam", "marscode"):
    instrument, rng = load_instrument(name), np.random.default_rng(1)
    identifier, speckle_rng = Identifier(instrument), np.random.default_rng(2)
    present = false = in_noise = in_speckle = off_axis = 0
    missed = Counter()
    for _ in range(TRIALS):
        atoms = {str(s): 10 ** rng.uniform(-1.5, 0) for s in rng.choice(POOL, rng.integers(2, 7), False)}
        atoms["O"] = 1.5 * sum(atoms.values())
        plasma = Plasma(atoms, rng.uniform(0.7, 1.2), 10 ** rng.uniform(16, 17), 10 ** rng.uniform(-2, -0.5))
        light = photon_radiance(plasma, instrument, rng.uniform(-1, 1, len(instrument.channels)))
        spectrum = light[instrument.grid.pixel] / light.max()
        noise = rng.normal(0, 1e-3, len(spectrum))
        found = set(identifier.elements(spectrum + noise))
        present += len(atoms)
        false += len(found - atoms.keys())
        missed.update(sorted(atoms.keys() - found))
        in_noise += len(identifier.elements(noise))
        events = speckle_rng.exponential(size=len(noise)) * (speckle_rng.random(len(noise)) < 0.02)
        in_speckle += len(identifier.elements(gaussian_filter1d(events, 1.2) + 5 * noise))
        off_axis += len(identifier.elements(np.roll(spectrum + noise, 25)))
    print(
        f"{name}: found {present - missed.total()} of {present}, {false} false, {in_noise} in noise, "
        f"{in_speckle} in speckle, {off_axis} on an axis 25 pixels off. "
        f"Most missed: {missed.most_common(4)}"
    )
