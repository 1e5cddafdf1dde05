from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import constants, ndimage, special

from shotline.errors import InputError
from shotline.models.plasma.profiles import STEP, sum_voigt
from shotline.models.plasma.radiance import radiance
from shotline.models.plasma.slab import Plasma

MAGNESIUM = Plasma({"Mg": 1, "O": 9}, 1.0, 1e17, continuum=False)
OLIVINE = Plasma({"Mg": 1, "Fe": 1, "Si": 1, "O": 4}, 1.0, 1e17)


@given(st.floats(0.8, 6), st.floats(0.01, 300), st.floats(0, 1000))
def test_a_profile_is_scipys_voigt(sigma, gamma, centre):
    node = np.arange(-1000, 2000)
    line = (np.array([value]) * STEP for value in (centre, 1, sigma, gamma))
    expected = special.voigt_profile(node - centre, sigma, gamma)
    ours = sum_voigt(*line, node[0], len(node))
    assert ours.sum() == pytest.approx(expected.sum(), rel=0.03)
    wings = np.abs(node - centre) > 12 * sigma
    np.testing.assert_allclose(ours[wings], expected[wings], rtol=0.07)  # the worst is 6.4%
    # A core that the Doppler effect shapes is only two Gaussians, a factor of 2 apart in width.
    np.testing.assert_allclose(ours, expected, atol=(0.06 if gamma > 5 * sigma else 0.35) * expected.max())


@pytest.mark.parametrize("electrons_cm3", [1e16, 1e17, 1e18])
@pytest.mark.parametrize("depth_cm", [1e-5, 1e-2, 1])
def test_overlapping_thick_lines_match_a_direct_calculation(electrons_cm3, depth_cm):
    plasma = replace(MAGNESIUM, electron_density_cm3=electrons_cm3, depth_cm=depth_cm)
    lines, fine_nm = plasma.lines(), np.linspace(277, 283, 12_001)
    near = (np.abs(lines.wavelength_nm - 280) < 4) & (lines.optical_depth > 1e-6 * lines.optical_depth.max())

    def depth(wavelength_nm, chosen):
        offset = np.log(wavelength_nm[:, None] / lines.wavelength_nm[chosen])
        shapes = special.voigt_profile(offset, lines.doppler_sigma[chosen], lines.stark_gamma[chosen])
        return shapes @ lines.optical_depth[chosen]

    total = depth(fine_nm, near) + np.interp(fine_nm, fine_nm[::500], depth(fine_nm[::500], ~near))
    leaving = plasma.planck(fine_nm) * -np.expm1(-total)
    blurred = ndimage.gaussian_filter1d(leaving, 0.15 / 2.3548 / 0.0005, truncate=6)
    expected = ndimage.uniform_filter1d(blurred, 101)[1010:-1000:101]
    ours = radiance(plasma, fine_nm[1010:-1000:101], 0.15)
    np.testing.assert_allclose(ours, expected, atol=0.04 * expected.max())


def test_a_very_thick_slab_is_a_black_body():
    metre = np.linspace(250e-9, 800e-9, 200)
    photon_j = constants.h * constants.c / metre
    planck = 2 * constants.c * photon_j / metre**4 / np.expm1(photon_j / constants.e) * 1e-9
    np.testing.assert_allclose(radiance(replace(OLIVINE, depth_cm=1e6), metre * 1e9, 0.3), planck, rtol=1e-3)


def test_a_thin_line_has_the_power_of_its_spontaneous_emission():
    plasma = Plasma({"H": 1}, 1.0, 1e15, depth_cm=1, thin=True, continuum=False)
    upper_m3 = plasma.species_cm3[0, 0] * 1e6 * 18 * np.exp(-12.0875) / plasma.data.partition(1.0)[0, 0]
    expected = upper_m3 * 4.4101e7 * constants.h * constants.c / 656.46e-9 / (4 * np.pi) * 0.01
    assert radiance(plasma, np.arange(626, 687.0), 0.5).sum() == pytest.approx(expected, rel=2e-3)


def test_the_continuum_is_that_of_kramers_and_unsold():
    plasma = Plasma({"H": 1}, 1.0, 1e17, depth_cm=1, thin=True)
    wavelength_nm = np.array([550.0, 551.0])
    ours = radiance(plasma, wavelength_nm, 1) - radiance(replace(plasma, continuum=False), wavelength_nm, 1)
    expected = 1.632e-43 * 1e23**2 / np.sqrt(11604.5) / (wavelength_nm * 1e-9) ** 2 * 0.01 * 1e-9
    np.testing.assert_allclose(ours, expected, rtol=0.01)


@pytest.mark.parametrize(("electrons_cm3", "fwhm_nm"), [(1e16, 0.23), (1e17, 1.1)])
def test_h_alpha_has_its_stark_width(electrons_cm3, fwhm_nm):
    plasma = Plasma({"H": 1}, 1.0, electrons_cm3, thin=True, continuum=False)
    line = radiance(plasma, np.arange(653, 660, 0.005), 0)
    assert (line > line.max() / 2).sum() * 0.005 == pytest.approx(fwhm_nm, rel=0.1)


@given(st.integers(3, 3000), st.floats(0, 1), st.floats(0.8, 1.3), st.booleans())
def test_any_pixels_collect_the_same_light(pixels, fwhm_nm, bend, falling):
    plasma = Plasma({"Na": 1}, 0.5, 1e15, continuum=False)

    def power(wavelength_nm, fwhm_nm):
        return radiance(plasma, wavelength_nm, fwhm_nm) @ np.abs(np.gradient(wavelength_nm))

    bent_nm = 580 + 20 * np.linspace(0, 1, pixels) ** bend
    expected = power(np.linspace(580, 600, 500), 0.2)
    assert power(bent_nm[::-1] if falling else bent_nm, fwhm_nm) == pytest.approx(expected, rel=0.01)


def test_a_pixel_does_not_depend_on_the_range_asked_for():
    wavelength_nm = np.arange(250, 400, 0.05)
    part = radiance(OLIVINE, wavelength_nm[1000:1100], 0.2)
    np.testing.assert_allclose(part, radiance(OLIVINE, wavelength_nm, 0.2)[1000:1100], rtol=0.01)


@pytest.mark.parametrize(
    "along",
    [
        lambda x: replace(OLIVINE, temperature_ev=0.8 + 0.4 * x),
        lambda x: replace(OLIVINE, electron_density_cm3=10 ** (16.5 + x)),
        lambda x: replace(OLIVINE, atoms={"Mg": 0.6 + 0.8 * x, "Fe": 1.4 - 0.8 * x, "Si": 1, "O": 4}),
    ],
    ids=["temperature", "density", "composition"],
)
def test_log_radiance_is_smooth(along):
    x, wavelength_nm = np.linspace(0, 1, 30), np.arange(240, 850, 0.1)
    logs = np.log([radiance(along(each), wavelength_nm, 0.25) for each in x])
    smooth = np.polynomial.chebyshev.chebvander(2 * x - 1, 9)
    error = np.abs(smooth @ np.linalg.lstsq(smooth, logs)[0] - logs).max()
    print("SMOOTH", error)
    assert error < 5e-3


@pytest.mark.parametrize(
    ("wavelength_nm", "fwhm_nm", "complaint"),
    [
        ([500], 0.1, "two or more"),
        ([500, 501], [0.1, 0.1, 0.1], "one width for all or for each"),
        ([500, 502, 501], 0.1, "only rise or only fall"),
        ([500, np.nan], 0.1, "only rise or only fall"),
        ([0.3, 0.4], 0.001, "covers 50 to"),
        ([500, 501], -1, "fwhm_nm"),
    ],
)
def test_bad_pixels_are_refused(wavelength_nm, fwhm_nm, complaint):
    with pytest.raises(InputError, match=complaint):
        radiance(OLIVINE, wavelength_nm, fwhm_nm)
