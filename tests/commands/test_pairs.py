"""Wavelengths from pairs of pixel and line, against spectra drawn on a known axis."""

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from scipy.ndimage import gaussian_filter1d
from support.rig import run, run_json

from shotline import InputError, Recording, identify, load_instrument, read_recording
from shotline.instruments.description import Channel, Instrument
from shotline.plots.recording import draw_recording
from shotline.spectrometer.channel_fit import write_calibration
from shotline.spectrometer.pairs import Pair, as_pairs
from shotline.spectrometer.wavelengths import calibrate, calibrate_wavelengths

AXIS_NM = Polynomial([220, 0.38, -1.6e-5, -1e-9])(np.arange(2048))
PEN_NM = [253.652, 296.728, 365.015, 404.656, 435.833, 546.074, 696.543, 706.722, 738.398, 763.511]
PEN_NM += [794.818, 811.531, 842.465, 912.297]
COUNTS = 9e3 * np.exp(-0.5 * ((AXIS_NM[:, None] - PEN_NM) / 0.5) ** 2).sum(axis=1)
COUNTS += np.random.default_rng(0).normal(500, 10, 2048)
BARE = Instrument(name="x", channels=[Channel(name="a", pixels=2048, polynomial_nm=(1, 1))])
SEVEN = [PEN_NM[at] for at in (0, 2, 4, 5, 6, 10, 13)]


def pixel_of(nm):
    return int(np.abs(AXIS_NM - nm).argmin())


def pairs_of(lines_nm):
    """Each is typed two pixels off."""
    return [(pixel_of(nm) + 2 * (-1) ** at, nm) for at, nm in enumerate(lines_nm)]


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(
    ("lines_nm", "degree", "error_nm"), [(SEVEN[::6], 1, 20), (SEVEN[::3], 2, 0.7), (SEVEN, 3, 0.03)]
)
def test_more_pairs_give_a_higher_degree(lines_nm, degree, error_nm, way):
    pairs = [(pixel if way > 0 else 2047 - pixel, nm) for pixel, nm in pairs_of(lines_nm)]
    (fit,) = calibrate_wavelengths(COUNTS[::way], BARE, pairs=pairs)
    assert len(fit.polynomial_nm) == degree + 1
    assert np.abs(fit.wavelength_nm - AXIS_NM[::way]).max() < error_nm
    assert bool(fit.remark) == (len(pairs) == degree + 1)


def test_elements_refine_two_pairs_and_wrong_elements_do_not():
    (fit,) = calibrate_wavelengths(COUNTS, BARE, ["Hg", "Ar"], pairs=pairs_of(SEVEN[::6]))
    assert len(fit.line_nm) >= 10 and np.abs(fit.wavelength_nm - AXIS_NM).max() < 0.2
    (fit,) = calibrate_wavelengths(COUNTS, BARE, ["Ne"], pairs=pairs_of(SEVEN))
    assert "not refined" in fit.remark and np.abs(fit.wavelength_nm - AXIS_NM).max() < 0.03


@pytest.mark.parametrize("wrong", range(7))
def test_a_wrong_pair_is_named(wrong):
    pairs = pairs_of(SEVEN)
    pairs[wrong] = pairs[wrong][0], SEVEN[wrong] + 10
    with pytest.raises(InputError, match=rf"pair {pairs[wrong][0]}=\S+ contradicts the others"):
        calibrate_wavelengths(COUNTS, BARE, pairs=pairs)


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        ([], "give --elements, --pair or both"),
        (pairs_of(SEVEN[:1]), "found 1 pair"),
        (pairs_of([696.543, 706.722]), "too few to extrapolate"),
        (["89=253.65", "1100=600"], "no peak within 3 pixels. The nearest is at 894"),
        (["89=253.65", "90=254"], "the same peak"),
        (["89=253.65", "893=253.65"], "different"),
        (["89=253.65", "893=5460.7"], "no spectrometer sees"),
        (["89=253.65", "893=912.3", "2012=546.07"], "turns at pixel"),
        (["5000=253.65"], "active pixel"),
        (["b:89=253.65"], "one of the channels a"),
        (["89=Xx253.65"], "an element's symbol"),
        (["missing.csv"], "or a file of pairs"),
        ([(89, np.nan)], "expected a pixel and its nm"),
    ],
)
def test_bad_pairs_are_refused(pairs, message):
    with pytest.raises(InputError, match=message):
        calibrate_wavelengths(COUNTS, BARE, pairs=pairs)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("89,253.65\n893.5,546.07\n", "utf-8"),
        ("# lamp\n89  253.65\n\n893.5 546.07", "utf-8"),
        ("Pixel;Wellenlänge\r\n89;253,65\r\n893,5;546,07\r\n;\r\n", "cp1252"),
        ('"Line","Wavelength (nm)","Pixel"\nHg,253.65,89\nHg,546.07,893.5\n', "utf-8-sig"),
        ("pixel\tnm\n89\t253.65\n893.5\t546.07\n", "utf-16"),
    ],
)
def test_tables_of_pairs_are_read_as_saved(tmp_path, text, encoding):
    (tmp_path / "pairs.csv").write_bytes(text.encode(encoding))
    assert as_pairs(str(tmp_path / "pairs.csv")) == [Pair(89, 253.65), Pair(893.5, 546.07)]


@pytest.mark.parametrize(("prefix", "offset", "full"), [("b:", 10, True), ("", 110, True), ("", 90, False)])
def test_pixels_count_through_the_file_or_the_named_channel(tmp_path, prefix, offset, full):
    (old := tmp_path / "old.toml").write_text(
        "channels.a = {pixels = 100, active = [5, 95], polynomial_nm = [200, 0.1]}\n"
        "channels.b = {pixels = 2058, active = [10, 2058], polynomial_nm = [1, 1]}"
    )
    np.save(file := tmp_path / "pen.npy", np.r_[np.zeros(110 if full else 90), COUNTS][None])
    _, fits = calibrate(file, old, pairs=[f"{prefix}{at + offset}=Hg I {nm}" for at, nm in pairs_of(SEVEN)])
    write_calibration(tmp_path / "new.toml", old, fits)
    first, second = load_instrument(tmp_path / "new.toml").channels
    assert first.polynomial_nm == (200, 0.1) and np.abs(second.wavelength_nm - AXIS_NM).max() < 0.03


def test_inspect_labels_the_peaks_by_pixel():
    labels = draw_recording("pen", Recording(COUNTS[None])).axes[0].texts
    found = sorted(int(label.get_text()) for label in labels)
    np.testing.assert_allclose(found, [pixel_of(nm) for nm in PEN_NM], atol=1)


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ([200, 0.3, -1e-4], "turns at pixel 1500"),
        ([-50, 0.3], "no spectrometer sees"),
        ([200, 3], "no spectrometer sees"),
        ([200, 1e308, 1e308], "polynomial_nm"),
        ([200, 0.03, 0, 1e-7], "a factor of at most 10"),
    ],
)
def test_an_absurd_polynomial_in_a_file_is_refused(tmp_path, terms, message):
    (tmp_path / "i.toml").write_text(f"[channels.a]\npixels = 2048\npolynomial_nm = {terms}")
    with pytest.raises(InputError, match=message):
        load_instrument(tmp_path / "i.toml")


@pytest.mark.long
def test_the_manuals_steps_give_chandrayaan_3_an_axis_and_elements(measured, tmp_path):
    (file,), moon, fitted = measured.glob("chandrayaan3/*016*.csv"), tmp_path / "m.toml", tmp_path / "f.toml"
    run("instrument", "init", file, "--out", moon)
    text = moon.read_text().replace('medium = "air"', 'medium = "vacuum"')
    moon.write_text(text + "active = [100, 720]\nfwhm_nm = 2.3\n")
    pairs = [f"--pair={each}" for each in ("233=Si251.7", "310=Mg279.9", "392=Al309.0", "417=Ca317.7")]
    options = "--instrument", moon, "--out", fitted, "--plot", tmp_path / "fit.png"
    (report,) = run_json("instrument", "calibrate", file, *pairs, *options)
    assert report["rms_px"] < 0.6

    axis_nm = load_instrument(fitted).wavelength_nm
    counts = gaussian_filter1d(read_recording(file).mean_less_dark()[100:720], 1.5)
    for unused_nm in 285.30, 288.24, 293.6:  # Mg I, Si I and Mg II
        near = np.abs(axis_nm - unused_nm) < 1.5
        assert abs(axis_nm[near][counts[near].argmax()] - unused_nm) < 0.5
    (survey,) = identify(file, fitted)
    assert {"Mg", "Si"} <= set(survey.elements) <= {"O", "Na", "Mg", "Al", "Si", "Ca", "Ti", "Fe"}
