import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import constants

from shotline.errors import InputError
from shotline.models.plasma import atomic
from shotline.models.plasma import slab as physics
from shotline.models.plasma.atomic import atomic_data, atomic_masses_u
from shotline.models.plasma.radiance import radiance
from shotline.models.plasma.slab import Plasma

STEEL = {"Fe": 90, "Mo": 5, "Ni": 3, "Cr": 2}
AS_NIST = {"thin": True, "continuum": False, "stark_scale": 0}
FWHM_PER_W = 2 * np.sqrt(np.log(2))  # NIST's profile is exp(−(d/w)²), with w = λ/R


def rows(measured, name):
    with (measured / "plasma" / name).open() as file:
        return list(csv.DictReader(file))


def columns(measured, name):
    return np.loadtxt(measured / "plasma" / name, delimiter=",", skiprows=1).T


def test_constants_agree_with_scipy():
    saha = 2 * (2 * np.pi * constants.m_e * constants.e / constants.h**2) ** 1.5 / 1e6
    ours = physics.SAHA_CM3, physics.HC_EV_NM, physics.KELVIN_PER_EV, physics.DALTON_G, physics.DALTON_EV
    theirs = (
        saha,
        constants.h * constants.c / constants.e * 1e9,
        constants.e / constants.k,
        constants.m_u * 1e3,
        constants.m_u * constants.c**2 / constants.e,
    )
    np.testing.assert_allclose(ours, theirs, rtol=1e-5)


def test_ion_fractions_match_nist_to_the_printed_digits(measured):
    species = Plasma(STEEL, 1.2, 1e17).species_cm3
    expected = rows(measured, "nist_libs_ion_fractions.csv")
    assert len(expected) == 12
    for row in expected:
        share = species[list(STEEL).index(row["element"]), int(row["stage"]) - 1] / species.sum()
        assert float(f"{share:.1e}") == float(row["fraction_of_all_atoms"]), row


def test_partition_functions_match_barklem_and_collet(measured):
    expected = [row for row in rows(measured, "partition_barklem_collet_2016.csv") if row["T_K"] == "10000"]
    misses = set()
    for row in expected:
        ours = atomic_data((row["element"],)).partition(1e4 / physics.KELVIN_PER_EV)[0, int(row["stage"]) - 1]
        if ours != pytest.approx(float(row["U"]), rel=0.01):
            misses.add(row["element"] + row["stage"])
    assert len(expected) == 74
    assert misses == {"Na1", "Mn1"}


@pytest.fixture
def only_nist_lines(monkeypatch):
    """NIST's calculator lacks the lines that we take from Kurucz."""
    table = atomic._table()
    strengths = table["line_ga_per_s"] * ~table["line_from_kurucz"]
    monkeypatch.setattr(atomic, "_table", lambda: table | {"line_ga_per_s": strengths})
    atomic_data.cache_clear()
    yield
    atomic_data.cache_clear()


def test_steel_matches_nist(measured, only_nist_lines):
    wavelength_nm, expected = columns(measured, "nist_libs_Fe90Mo5Ni3Cr2_Te1.0_Ne1e17_R1000.csv")
    energy = radiance(Plasma(STEEL, 1.0, 1e17, **AS_NIST), wavelength_nm, FWHM_PER_W * wavelength_nm / 160)
    assert np.corrcoef(energy * wavelength_nm, expected)[0, 1] > 0.9999  # this file follows photons


def test_tungsten_hydrogen_and_helium_match_nist(measured, only_nist_lines):
    wavelength_nm, *spectra = columns(measured, "nist_libs_WHHe_spectra.csv")
    h_alpha = np.abs(wavelength_nm - 656.5) < 3
    for case, expected in zip(rows(measured, "nist_libs_WHHe_cases.csv"), spectra, strict=True):
        atoms = {symbol: float(case[f"{symbol}_at_pct"]) for symbol in ("W", "H", "He")}
        plasma = Plasma(atoms, float(case["Te_eV"]), float(case["Ne_cm3"]), **AS_NIST)
        ours = radiance(plasma, wavelength_nm, FWHM_PER_W * wavelength_nm / float(case["R_fitted"]))
        assert np.corrcoef(ours, expected)[0, 1] > 0.9997
        share = expected[h_alpha].sum() / expected.sum()
        assert ours[h_alpha].sum() / ours.sum() == pytest.approx(share, rel=0.03)


def sodium_light_per_atom(atoms, density_g_cm3):
    plasma = Plasma.from_mass_density(atoms, 1.0, density_g_cm3, thin=True)
    doublet = radiance(plasma, np.linspace(588.5, 590.5, 50), 0.1)
    lines = plasma.lines()
    depth = lines.optical_depth[np.abs(lines.wavelength_nm - 589.158).argmin()]
    return np.array([depth, doublet.sum()]) / plasma.species_cm3[0].sum()


@pytest.mark.parametrize(("sodium_g_cm3", "gain"), [(1e-7, 2.00), (1e-6, 1.94), (1e-5, 1.64), (1e-4, 1.21)])
def test_the_electrons_of_copper_brighten_sodium(sodium_g_cm3, gain):
    total_g_cm3 = sodium_g_cm3 * (1 + atomic_masses_u()["Cu"] / atomic_masses_u()["Na"])
    mixed = sodium_light_per_atom({"Na": 1, "Cu": 1}, total_g_cm3)
    line, seen = mixed / sodium_light_per_atom({"Na": 1}, sodium_g_cm3)
    assert line == pytest.approx(gain, abs=0.005)
    if sodium_g_cm3 <= 1e-6:  # denser, the doublet spills out of the window
        assert seen == pytest.approx(gain, rel=0.03)


def test_copper_dims_sodium_at_a_fixed_total_density():
    ratio = sodium_light_per_atom({"Na": 1, "Cu": 1}, 1e-7) / sodium_light_per_atom({"Na": 1}, 1e-7)
    np.testing.assert_allclose(ratio, 0.54, atol=0.01)


@given(
    st.dictionaries(st.sampled_from(list(atomic_masses_u())), st.floats(0.01, 1), min_size=1, max_size=4),
    st.floats(0.5, 3),
    st.floats(-9, -3),
)
def test_any_plasma_is_neutral_and_has_its_mass(atoms, temperature_ev, log10_density):
    plasma = Plasma.from_mass_density(atoms, temperature_ev, 10**log10_density)
    assert (plasma.species_cm3 @ np.arange(4)).sum() == pytest.approx(plasma.electron_density_cm3)
    assert plasma.density_g_cm3 == pytest.approx(10**log10_density, rel=1e-9, abs=0)
    spectrum = radiance(plasma, np.linspace(390, 400, 50), 0.3)
    assert (spectrum > 0).all()
    assert (spectrum < 1.02 * plasma.planck(np.linspace(390, 400, 50))).all()


def test_every_line_has_a_usable_width():
    data = atomic_data(tuple(atomic_masses_u()))
    assert ((data.line_stark_nm > 0) & np.isfinite(data.line_stark_nm)).all()
    assert data.line_stark_nm[data.line_species > 0].max() <= 10  # all but hydrogen


@pytest.mark.parametrize(
    ("build", "complaint"),
    [
        (lambda: Plasma({"SiO2": 1}, 1, 1e17), "found 'SiO2', expected the symbol"),
        (lambda: Plasma({"Fe": 1}, 10_000, 1e17), "temperature_ev: found 10000"),
        (lambda: Plasma({"Fe": 1}, 1, 17), "electron_density_cm3: found 17"),
        (lambda: Plasma({"Fe": 1}, 1, 1e17, np.nan), "depth_cm"),
        (lambda: Plasma.from_mass_density({"Fe": 1}, 1, -5), "density_g_cm3: found -5"),
    ],
)
def test_an_impossible_plasma_is_refused(build, complaint):
    with pytest.raises(InputError, match=complaint):
        build()
