"""Our plasma as a design's forward model."""

from shotline.arrays import Floats
from shotline.emulating.design import CONDITIONS, Design
from shotline.models.plasma.composition import atoms_by_mole, atoms_by_weight, in_mars_air
from shotline.models.plasma.radiance import photon_radiance
from shotline.models.plasma.slab import JOULE_PER_EV, Plasma


def run_plasma(design: Design, theta: Floats) -> Floats:
    """(active pixels,): photon radiance for an instrument, and erg/(s cm³ sr eV) on a bare axis."""
    assert design.plasma
    model = design.plasma
    given = model.fixed | dict(zip((each.name for each in design.parameters), theta.tolist(), strict=True))
    shares = {name: share for name, share in given.items() if name not in CONDITIONS}
    shares[model.balance] = max(100 - sum(shares.values()), 0)
    atoms = (atoms_by_mole if model.by == "mole" else atoms_by_weight)(shares)
    if "air_share" in given:
        atoms = in_mars_air(atoms, given["air_share"])
    temperature_ev, depth_cm = given["temperature_ev"], 10 ** given.get("log10_depth_cm", -0.5)
    if "log10_density" in given:
        density = 10 ** given["log10_density"]
        plasma = Plasma.from_mass_density(atoms, temperature_ev, density, depth_cm, thin=model.thin)
    else:
        plasma = Plasma(atoms, temperature_ev, 10 ** given["log10_electron_density"], depth_cm, model.thin)
    photons = photon_radiance(plasma, design.observer)
    if design.instrument:
        return photons
    # A photon has hc/λ, and an electronvolt spans λ²/hc nanometres.
    return photons * design.observer.wavelength_nm * JOULE_PER_EV * 1e3 / depth_cm
