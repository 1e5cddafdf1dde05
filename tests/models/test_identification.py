import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.pipeline.offline import predict
from shotline.errors import InputError
from shotline.instruments.description import Channel, Instrument
from shotline.instruments.files import load_instrument
from shotline.instruments.recording import Recording
from shotline.instruments.take import Take
from shotline.models.identification.identifier import Identifier
from shotline.spectrometer.identify import identify_files

BASALT = {"Si", "Ti", "Al", "Fe", "Mg", "Ca", "Na", "K", "O"}
# Wavelengths in air as handbooks list them, with rough heights: nothing here comes from the plasma model.
CALCIUM = {393.366: 100, 396.847: 60, 422.673: 40, 315.887: 15, 317.933: 25, 373.690: 8, 370.603: 5}
ALUMINIUM = {394.401: 20, 396.152: 35, 308.215: 15, 309.271: 28}


def bench(pixels=4000, terms=(300, 0.04), **fields):
    return Instrument(
        name="bench", channels=[Channel(name="a", pixels=pixels, polynomial_nm=terms)], **fields
    )


def drawn(instrument, lines, off_nm=0.0):
    axis_nm = instrument.wavelength_nm
    light = sum(high * np.exp(-(((axis_nm - nm - off_nm) / 0.07) ** 2)) for nm, high in lines.items())
    return light + 30 * np.sin(axis_nm / 60) ** 2 + np.random.default_rng(0).normal(0, 0.3, len(axis_nm))


@pytest.mark.parametrize("off_px", [-1.5, 0, 1])
@pytest.mark.parametrize("terms", [(300, 0.04), (460, -0.04)])
def test_handbook_lines_on_a_continuum_are_named(off_px, terms):
    instrument = bench(terms=terms, masks_nm=[(340, 350)])
    spectrum = drawn(instrument, CALCIUM | ALUMINIUM, 0.04 * off_px)[instrument.grid.pixel]
    found = Identifier(instrument).identify(spectrum)
    assert found.elements == ["Al", "Ca"]
    species = {round(peak.wavelength_nm): peak.species for peak in found.peaks}
    assert [species[nm] for nm in (393, 396, 423)] == ["Ca II", "Al I", "Ca I"]


def test_a_weak_line_without_the_strong_ones_is_no_evidence():
    instrument = bench()
    assert Identifier(instrument).elements(drawn(instrument, CALCIUM | {308.215: 15})) == ["Ca"]


@pytest.mark.parametrize("name", ["chemcam", "supercam", "marscode"])
def test_noise_and_featureless_spectra_have_no_elements(name):
    identifier, rng = Identifier(load_instrument(name)), np.random.default_rng(0)
    axis_nm = identifier.instrument.grid.wavelength_nm
    glow = 1e4 * np.exp(-(((axis_nm - 450) / 150) ** 2))
    spectra = [0 * glow, 0 * glow + 7, axis_nm, glow, np.nan * glow]
    spectra += [rng.normal(size=len(glow)) for _ in range(50)] + [rng.poisson(glow + 5) for _ in range(50)]
    assert [identifier.elements(spectrum) for spectrum in spectra] == [[]] * len(spectra)


@given(arrays(np.float64, st.integers(2, 200)), st.sampled_from([(585, 0.2), (1, 1), (-50, 1), (5000, -9)]))
def test_odd_spectra_and_axes_do_not_raise(spectrum, terms):
    identifier = Identifier(bench(len(spectrum), terms))
    assert identifier.identify(spectrum).elements == identifier.elements(spectrum)


def test_a_spectrum_of_another_length_is_refused():
    with pytest.raises(InputError, match="expected"):
        Identifier(bench()).elements(np.zeros(5))


@pytest.mark.parametrize(("known", "light", "elements"), [(True, 1, ["Ca"]), (False, 1, []), (True, 0, [])])
def test_a_burst_lists_its_elements(known, light, elements):
    instrument = bench(wavelengths_known=known)
    recording = Recording(light * drawn(instrument, CALCIUM)[None], level="dark-subtracted")
    *_, burst = predict(Setup(instrument), [Take("calcite", recording)])
    assert burst["elements"] == elements


def test_measured_basalt(measured):
    surveys = list(identify_files(sorted(measured.glob("*cam/*cam_*_spectrum.csv"))))
    assert len(surveys) == 5
    for survey in surveys:  # C and N may come from the gas around the target
        assert BASALT <= set(survey.found.elements) <= BASALT | {"C", "N"}


@pytest.mark.long
def test_the_command_finds_copper_and_draws_it(measured, tmp_path):
    command = [sys.executable, "-m", "shotline", "identify", measured / "metals/Cu_spectrum.csv", "--json"]
    done = subprocess.run([*command, "--plot", tmp_path / "cu.png"], capture_output=True, check=True)
    result = json.loads(done.stdout)
    assert set(result["elements"]) & {"Cu", "Fe", "Ti"} == {"Cu"}
    assert max(result["peaks"], key=lambda peak: peak["height"])["species"] == "Cu I"
    assert (tmp_path / "cu.png").read_bytes().startswith(b"\x89PNG")


def test_a_narrow_window_is_not_given_to_an_element_that_fits_by_chance(measured):
    surveys = identify_files([measured / "jsc/sodium_window_103_samples.csv"])
    assert {element for survey in surveys for element in survey.found.elements} <= {"Na"}
