import numpy as np
import pytest
from scipy.io import readsav

from shotline.instruments.description import Instrument
from shotline.instruments.files import load_instrument
from shotline.kernels.chain import Chain, FlagBit


@pytest.fixture(scope="module")
def chemcam(measured):
    gains = np.loadtxt(measured / "chemcam/gain_mars.edit")[:, 1].reshape(3, -1)
    tables = load_instrument("chemcam").model_dump()
    for channel, gain in zip(tables["channels"], gains, strict=True):
        channel["gain"] = tuple(gain)
    return Chain(Instrument(**tables))


@pytest.fixture(scope="module")
def coronation(measured):
    return np.loadtxt(next(measured.glob("chemcam/CL5_*CCS*.csv")), delimiter=",")[:, :31].T


def test_sol_796_gives_the_teams_silica(measured, chemcam, coronation):
    saved = readsav(measured / "chemcam/CL5_RMD_test.SAV")
    frames = np.concatenate([saved["uvdata"], saved["visdata"], saved["vnirdata"]]).T
    cleaned = chemcam.clean(
        frames[5:], "dark-subtracted", reference=chemcam.reference(coronation[1:].mean(axis=0))
    )
    assert (cleaned.flags == FlagBit.DRIFTED).all()
    assert np.abs(cleaned.drift_px - [3.0, 3.95, 3.0]).max() < 0.3

    team = np.genfromtxt(measured / "chemcam/team_sio2_coefficients.csv", delimiter=",", skip_header=1)
    kept = np.searchsorted(coronation[0], team[1:, 0] - 0.005)
    spectrum, channel = cleaned.spectra.mean(axis=0)[kept], kept // 2048
    silica = team[0, 1] + team[1:, 1] @ (spectrum / np.bincount(channel, spectrum)[channel])
    assert silica == pytest.approx(48.93, abs=2)


def test_calibrated_shots_pass_untouched(chemcam, coronation):
    cleaned = chemcam.clean(coronation[1:], "calibrated")
    np.testing.assert_array_equal(cleaned.spectra, coronation[1:])
    assert not cleaned.flags.any()


def test_noise_under_the_real_gain_is_a_misfire(chemcam):
    noise = np.random.default_rng(0).normal(size=(200, 6144)) * chemcam.instrument.gain
    assert (chemcam.clean(noise, "calibrated").flags == FlagBit.MISFIRE).all()


def test_the_passive_read_out_is_saturated(measured, chemcam):
    counts = np.loadtxt(next(measured.glob("chemcam/CL9_*.TAB")), skiprows=29)
    assert chemcam.clean(counts[None], "raw").flags[0] & FlagBit.SATURATED


def test_a_window_on_the_sodium_doublet_is_no_misfire(measured, describe):
    spectra = np.loadtxt(
        measured / "jsc/sodium_window_103_samples.csv", delimiter=",", skiprows=2, usecols=range(2, 46)
    )
    assert not Chain(describe((44, 585.149, 0.2246))).clean(spectra, "calibrated").flags.any()
