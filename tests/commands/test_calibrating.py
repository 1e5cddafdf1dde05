"""Wavelength and response calibration, against the teams' grids and independently made spectra."""

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from support.rig import run, run_json

from shotline import InputError, load_instrument, read_recording
from shotline.instruments.compatibility import match_recording
from shotline.instruments.description import Channel, Instrument
from shotline.instruments.draft import draft_instrument
from shotline.instruments.readers import ReadOptions
from shotline.models.plasma.reference import simulated_reference
from shotline.spectrometer.channel_fit import write_calibration
from shotline.spectrometer.exposure import Exposure, read_exposure
from shotline.spectrometer.response import black_body, certified_lamp, derive_gain
from shotline.spectrometer.wavelengths import calibrate_wavelengths

ROCK = ["Si", "Ti", "Al", "Fe", "Mg", "Ca", "Na", "K", "O"]
# The strong lines of a mercury-argon pen lamp, in air.
PEN_NM = [253.652, 296.728, 313.17, 365.015, 404.656, 435.833, 546.074, 576.96, 579.066, 696.543, 706.722]
PEN_NM += [738.398, 750.387, 763.511, 772.376, 794.818, 811.531, 826.452, 842.465, 912.297]


def thrown_off(instrument, sign):
    """By 0.5 nm and a stretch of 0.1%."""
    channels = []
    for channel in instrument.channels:
        wrong = Polynomial(channel.polynomial_nm) * (1 + sign * 1e-3)
        wrong += sign * (0.5 - 1e-3 * channel.wavelength_nm.mean())
        channels.append(Channel(**channel.model_dump() | {"polynomial_nm": wrong.coef.tolist()}))
    return Instrument(name="off", medium=instrument.medium, channels=channels)


def error_px(fit, true_nm):
    error = (fit.wavelength_nm - true_nm) / np.gradient(true_nm)
    return np.sqrt(np.mean(error[int(fit.pixel[0]) : int(fit.pixel[-1])] ** 2))


def bhvo2(measured, spot=1):
    return measured / "chemcam" / f"chemcam_bhvo2_loc{spot}_spectrum.csv"


def pen_lamp():
    rng, axis_nm = np.random.default_rng(0), Polynomial([220, 0.38, -1.6e-5, -1e-9])(np.arange(2048))
    lines = np.exp(-0.5 * ((axis_nm[:, None] - PEN_NM) / 0.5) ** 2) @ rng.uniform(2e3, 4e4, len(PEN_NM))
    return axis_nm, lines + rng.normal(500, 10, 2048)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("spot", [1, *(pytest.param(spot, marks=pytest.mark.slow) for spot in (2, 3))])
def test_chemcam_returns_to_the_teams_grid(measured, spot, sign):
    recording, chemcam = read_recording(bhvo2(measured, spot)), load_instrument("chemcam")
    fits = calibrate_wavelengths(recording.shots[0], thrown_off(chemcam, sign), ROCK)
    for fit, true_nm in zip(fits, np.split(recording.wavelength_nm, 3), strict=True):
        assert error_px(fit, true_nm) < 0.5
        assert np.ptp(fit.line_nm) > 0.8 * np.ptp(true_nm)


@pytest.mark.slow
def test_a_simulated_basalt_calibrates_marscode():
    marscode = load_instrument("marscode")
    counts = 3e4 * simulated_reference(marscode, "rock") + np.random.default_rng(0).normal(0, 5, 5400)
    fits = calibrate_wavelengths(counts, thrown_off(marscode, 1), ROCK)
    assert all(error_px(f, c.wavelength_nm) < 0.2 for f, c in zip(fits, marscode.channels, strict=True))


def test_the_dark_part_of_titanium_keeps_its_axis(measured, tmp_path):
    recording = read_recording(measured / "metals" / "Ti_spectrum.csv")
    old_nm, instrument = recording.wavelength_nm, draft_instrument(recording)
    (fit,) = calibrate_wavelengths(recording.shots[0], instrument, ["Ti"])
    assert fit.impossible_nm[0][0] == old_nm[0] and 462 <= fit.impossible_nm[0][1] < 470
    parent = tmp_path / "old.toml"
    parent.write_text(f"[channels.channel1]\npixels = 8188\ntable_nm = {old_nm.tolist()}")
    write_calibration(tmp_path / "new.toml", parent, [fit])
    assert (tmp_path / "new.channel1.csv").exists() and (tmp_path / "new.toml").stat().st_size < 500
    moved_nm = np.abs(load_instrument(tmp_path / "new.toml").wavelength_nm - old_nm)
    assert moved_nm[old_nm < 462].max() < 1e-7 < moved_nm.max() < 0.2


@pytest.mark.parametrize(
    ("elements", "ends"),
    [(["Ne"], (222, 920)), (["Fe", "Ti"], (222, 920)), (["Hg", "Ar"], (300, 1000)), (["Xx"], (222, 920))],
)
def test_wrong_elements_or_ranges_are_refused(elements, ends):
    instrument = Instrument(name="x", channels=[Channel(name="a", pixels=2048, polynomial_nm=(1, 1))])
    with pytest.raises(InputError):
        calibrate_wavelengths(pen_lamp()[1], instrument, elements, [ends])


@pytest.mark.parametrize("way", [1, pytest.param(-1, marks=pytest.mark.slow)])
@pytest.mark.long
def test_a_pen_lamp_gives_wavelengths_to_bare_pixels(tmp_path, way):
    axis_nm, counts = (values[::way] for values in pen_lamp())
    file, old, new = tmp_path / "pen.csv", tmp_path / "old.toml", tmp_path / "sub" / "new.toml"
    file.write_text("pixel,counts\n" + "".join(f"{at},{value}\n" for at, value in enumerate(counts)))
    old.write_text("wavelengths_known = false\n[channels.a]\npixels = 2048\npolynomial_nm = [1, 1]")
    new.parent.mkdir()
    ends = f"{axis_nm[0] + 3:.0f}-{axis_nm[-1] - 3:.0f}"
    command = "instrument", "calibrate", file, "--instrument", old, "--elements", "Hg,Ar", "--range", ends
    (report,) = run_json(*command, "--out", new)
    fitted = load_instrument(new)
    assert report["lines"] >= 15 and fitted.wavelengths_known
    assert np.abs(fitted.wavelength_nm - axis_nm).max() < 0.1
    assert "exists" in run(*command, "--out", old, check=False).stderr


@pytest.mark.slow
def test_a_calibrated_file_fits_the_instrument_that_it_calibrated(measured, tmp_path):
    new, plot = tmp_path / "new.toml", tmp_path / "fit.png"
    options = "--instrument", "chemcam", "--elements", ",".join(ROCK), "--out", new, "--plot", plot
    run("instrument", "calibrate", bhvo2(measured), *options)
    assert (
        match_recording(read_recording(bhvo2(measured)), load_instrument(new), "file").level == "calibrated"
    )
    assert plot.stat().st_size


def watts(wavelength_nm):
    return 1e15 / wavelength_nm**5 / np.expm1(1.438777e7 / (wavelength_nm * 3200))


def test_a_lamp_recovers_the_simulated_gain(tmp_path):
    marscode, rng = load_instrument("marscode"), np.random.default_rng(0)
    light = watts(marscode.wavelength_nm) * marscode.wavelength_nm / marscode.gain
    light *= 8e4 / light.max()
    light[2500] = 0  # a dead pixel
    dark = np.repeat([channel.dark_counts for channel in marscode.channels], 1800)
    frames = np.minimum(rng.poisson(light, (20, 5400)) + rng.normal(dark, 8, (20, 5400)), 65535)
    file, lamp, new = tmp_path / "lamp.npy", tmp_path / "certificate.csv", tmp_path / "new.toml"
    np.save(file, frames)
    lamp.write_text("nm,irradiance\n" + "".join(f"{nm},{watts(nm)}\n" for nm in range(250, 1001, 10)))
    run(
        "instrument",
        "response",
        file,
        "--instrument",
        "marscode",
        "--lamp",
        lamp,
        "--level",
        "raw",
        "--out",
        new,
    )

    by_kelvin = derive_gain(
        read_exposure([file], marscode, ReadOptions("raw")), black_body(marscode, 3200), marscode
    )
    for gain in (load_instrument(new).gain, by_kelvin):
        ratio = (gain / marscode.gain)[gain > 0]
        ratio /= np.median(ratio)
        print(ratio.std(), np.abs(ratio - 1).max(), np.mean(gain > 0))
        assert ratio.std() < 0.015 and np.abs(ratio - 1).max() < 0.25
        assert gain[(light > 500) & (light < 6e4)].all() and gain[2500]
        assert not gain[(light > 66000) | (marscode.wavelength_nm < 235)].any()
    in_photons = certified_lamp(marscode, lamp, "photons") * marscode.wavelength_nm
    np.testing.assert_allclose(in_photons, certified_lamp(marscode, lamp))


def test_a_lamp_that_is_off_is_refused():
    marscode = load_instrument("marscode")
    noise = Exposure(np.random.default_rng(0).normal(0, 8, 5400), np.zeros(5400, bool), "raw")
    with pytest.raises(InputError, match="too dim"):
        derive_gain(noise, black_body(marscode, 3000), marscode)


@pytest.mark.long
@pytest.mark.parametrize("alloy", ["C2600", "31XB20"])
def test_a_detector_that_is_blind_to_coppers_strongest_lines_uses_its_green_ones(measured, alloy):
    recording = read_recording(next((measured / "brass").glob(f"{alloy}_*")))
    (fit,) = calibrate_wavelengths(recording.shots.mean(axis=0), draft_instrument(recording), ["Cu", "Zn"])
    for line_nm in 481.053, 510.554, 515.324, 521.820:  # in air, from NIST
        near = np.abs(fit.wavelength_nm - line_nm) < 1
        top_nm = fit.wavelength_nm[near][recording.shots.mean(axis=0)[near].argmax()]
        assert top_nm == pytest.approx(line_nm, abs=0.16)
    assert fit.report()["rms_px"] < 0.2


@pytest.mark.long
def test_broad_noisy_lines_are_measured_on_all_files_and_calibrated(measured):
    recordings = [read_recording(path) for path in sorted((measured / "scans").glob("steel*"))]
    instrument = draft_instrument(recordings)
    assert 0.18 < instrument.channels[0].fwhm_nm < 0.3
    (fit,) = calibrate_wavelengths(recordings[0].shots[0], instrument, ["Fe"])
    mean = np.mean([each.shots[0] for each in recordings], axis=0)
    assert fit.wavelength_nm[mean.argmax()] == pytest.approx(259.94, abs=0.06)  # the files say 260.1
