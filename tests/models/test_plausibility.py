"""What is checked of a model with no training set: the ChemCam team's on measured spectra, and toy ones."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import ndimage
from scipy.ndimage import uniform_filter1d
from sklearn.cross_decomposition import PLSRegression
from support.rig import CORONATION, bench_frame

import shotline
from shotline.instruments.take import Take
from shotline.models.regression.model import Regression
from shotline.models.regression.plausibility import LINE_POINTS, _narrow_moments
from shotline.reproduce.olivine import pellets

CHEMCAM = shotline.load_instrument("chemcam")


@pytest.fixture(scope="module")
def silica(measured):
    return shotline.import_model(measured / "chemcam/team_sio2_coefficients.csv", CHEMCAM, "channel-sum")


@pytest.fixture(scope="module")
def mars(measured, tmp_path_factory):
    path = tmp_path_factory.mktemp("mars") / "mars.toml"
    path.write_text(f"extends = 'chemcam'\ngain = '{measured}/chemcam/gain_mars.edit'")
    return shotline.load_instrument(path)


def predicted(model, instrument, recording):
    return list(shotline.predict(shotline.Setup(instrument, [model]), [Take("", recording)]))


def dead(channels, at, level, noise):
    channels[:, at] = np.random.default_rng(0).normal(level, noise, channels[:, at].shape)
    return channels


FAULTS = {
    "first two swapped": lambda channels: channels[:, [1, 0, 2]],
    "last two swapped": lambda channels: channels[:, [0, 2, 1]],
    "shifted": lambda channels: np.roll(channels, 3, axis=2),
    "first is noise": lambda channels: dead(channels, 0, 0.02 * channels.std(), 0.02 * channels.std()),
    "last is stuck": lambda channels: dead(channels, 2, channels.mean(), 0),
    "continuum": lambda channels: channels + ndimage.gaussian_filter1d(channels, 200),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_coronation_with_a_fault_is_withheld(measured, silica, fault):
    recording = shotline.read_recording(measured / CORONATION)
    shots = FAULTS[fault](recording.shots.reshape(30, 3, -1).copy()).reshape(30, -1)
    for result in predicted(silica, CHEMCAM, replace(recording, shots=shots)):
        assert (result["composition"], "out_of_domain" in result["flags"]) == (None, True)


def test_counts_that_are_sent_as_calibrated_are_withheld(measured, silica, mars):
    recording = replace(shotline.read_recording(measured / "chemcam/CL5_RMD_test.SAV"), level="calibrated")
    unmarked = Regression(silica.manifest.model_copy(update={"settings": {}}), silica.arrays)
    for model in silica, unmarked:
        assert all("out_of_domain" in result["flags"] for result in predicted(model, mars, recording))


@pytest.mark.parametrize("channel", range(3))
def test_counts_with_a_dead_channel_are_withheld(measured, silica, mars, channel):
    recording = shotline.read_recording(measured / "chemcam/CL5_RMD_test.SAV")
    shots = dead(recording.shots.reshape(30, 3, -1).astype(float), channel, 0, 5).reshape(30, -1)
    *shots, burst = predicted(silica, mars, replace(recording, shots=shots))
    assert burst["composition"] is None
    assert sum(bool(shot["composition"]) for shot in shots) <= 1


@pytest.mark.parametrize("pattern", ["*CCS*", "*.SAV", "*_spectrum.csv"])
def test_the_right_spectra_keep_their_numbers(measured, silica, mars, pattern):
    files = sorted((measured / "chemcam").glob(pattern))
    results = list(shotline.predict(shotline.Setup(mars, [silica]), shotline.read_takes(files, mars)))
    assert results
    assert all(40 < result["composition"]["SiO2"]["value"] < 60 for result in results)


def imported(instrument, folder, coefficients, intercept):
    rows = "".join(
        f"{nm},{each}\n" for nm, each in zip(instrument.grid.wavelength_nm, coefficients, strict=True)
    )
    (folder / "c.csv").write_text(f"wavelength,Cu\nintercept,{intercept}\n{rows}")
    return shotline.import_model(folder / "c.csv", instrument, "l2")


@pytest.mark.parametrize("scale", [False, True])
def test_another_tools_pls_keeps_its_numbers_on_simulated_olivine(tmp_path, scale):
    training, test = pellets()
    pls = PLSRegression(5, scale=scale).fit(training.normalized(training.means, "l2"), training.values[:, 0])
    intercept = pls.predict(np.zeros_like(test.means))[0]
    model = imported(training.instrument, tmp_path, pls.coef_[0], intercept)
    assert not any(model.estimate(test.shots).flags)


@pytest.mark.parametrize(
    ("value", "half_width", "flags"),
    [
        (-0.3, 0, []),
        (-1, 0, ["impossible_value"]),
        (-1, 1.5, []),
        (101, 1.5, []),
        (-0.3, 0.2, ["impossible_value"]),
        (103, 2, ["impossible_value"]),
        (130, 0, ["impossible_value", "out_of_domain"]),
        (-20, 5, ["impossible_value", "out_of_domain"]),
    ],
)
def test_a_value_is_impossible_only_if_its_whole_interval_is(bench, tmp_path, value, half_width, flags):
    model = imported(shotline.load_instrument(bench), tmp_path, np.zeros(200), value)
    model = Regression(model.manifest, model.arrays | {"half_width": np.full((2, 1), half_width)})
    assert model.estimate(bench_frame()[None] - 100.0).flags == [flags]


@pytest.mark.parametrize("points", [200, 2047])
def test_the_moments_of_what_is_narrow_are_scipys(points):
    values = np.random.default_rng(points).exponential(size=points) ** 3
    narrow = (values - uniform_filter1d(values, LINE_POINTS)) / 4
    assert _narrow_moments(values, 0.25) == pytest.approx((np.mean(narrow**2), np.mean(narrow**3)), rel=1e-9)
