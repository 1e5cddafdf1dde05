import subprocess
import sys

import numpy as np
import pytest
from astropy.io import fits
from numpy.testing import assert_array_equal
from scipy.io import readsav

from shotline.errors import InputError
from shotline.instruments.readers.registry import read_bursts, read_recording

NM = 240.5 + 0.25 * np.arange(100)
SHOTS = np.random.default_rng(0).integers(300, 5000, (4, 100), dtype=np.uint16)


@pytest.mark.parametrize(
    ("pattern", "options", "shots", "has_nm", "level"),
    [
        ("chemcam/*CCS*", {"delimiter": ","}, slice(1, 31), True, "calibrated"),
        ("chemcam/*.TAB", {"skiprows": 29}, slice(None), False, "raw"),
        ("chemcam/gain_mars.edit", {}, slice(1, None), True, None),
        ("chemcam/EARTH*", {"delimiter": ","}, slice(1, None), True, None),
        ("*/*_spectrum.csv", {"delimiter": ",", "skiprows": 1}, slice(1, None), True, None),
        ("kbr/*", {"skiprows": 1, "encoding": "utf-8"}, slice(1, None), True, None),
        ("exports/andor*05.asc", {"delimiter": ",", "usecols": range(51)}, slice(1, None), False, None),
        ("exports/andor*2000.asc", {"delimiter": ",", "usecols": range(21)}, slice(1, None), False, None),
        ("exports/avasoft*", {"delimiter": ";", "skiprows": 8}, slice(1, 2), True, "raw"),
        ("exports/avaspec*", {}, slice(1, None), True, None),
        ("exports/ltb*", {"delimiter": ";"}, slice(1, None), True, None),
    ],
)
def test_measured_columns(measured, pattern, options, shots, has_nm, level):
    paths = list(measured.glob(pattern))
    assert paths
    for path in paths:
        expected, recording = np.loadtxt(path, ndmin=2, **options).T, read_recording(path)
        assert_array_equal(recording.shots, expected[shots])
        assert_array_equal(recording.wavelength_nm, expected[0] if has_nm else None)
        assert recording.level == level


def test_measured_shell_scan(measured):
    (path,) = measured.glob("exports/shell*")
    recording = read_recording(path)
    ((place, dark),) = recording.darks
    assert (place, len(recording.shots)) == (0, 100)
    assert_array_equal([*recording.shots, dark, recording.wavelength_nm], np.loadtxt(path, delimiter=","))


def test_measured_lunar_darks_keep_their_place(measured):
    first, second = sorted(measured.glob("chandrayaan3/*.csv"))
    for path in (first, second):
        frames, recording = (
            np.loadtxt(path, delimiter=",", skiprows=1, usecols=range(6, 2100)),
            read_recording(path),
        )
        assert_array_equal(recording.shots, frames[1::2])
        assert_array_equal([dark for _, dark in recording.darks], frames[::2])
        assert [place for place, _ in recording.darks] == list(range(len(frames) // 2))


def test_measured_oceanview_and_pyhat(measured):
    (name, burst), *samples = read_bursts(sorted(measured.glob("jsc/*")))
    texts = [(measured / f"jsc/TestBasalt_{band}_01.txt").read_text() for band in ("UV", "VIS", "NIR")]
    expected = [np.loadtxt(text.splitlines()[-11:], delimiter="\t", usecols=range(2, 2050)) for text in texts]
    assert (name, burst.channel_pixels) == ("TestBasalt_01", (2048,) * 3)
    assert_array_equal([burst.wavelength_nm, *burst.shots], np.hstack(expected))
    table = np.loadtxt(measured / "jsc/sodium_window_103_samples.csv", dtype=str, delimiter=",")
    assert [name for name, _ in samples] == list(table[2:, 0])
    assert_array_equal(np.vstack([sample.shots for _, sample in samples]), table[2:, 2:].astype(float))


def test_measured_save_file(measured):
    path = measured / "chemcam/CL5_RMD_test.SAV"
    saved, recording = readsav(str(path)), read_recording(path)
    assert_array_equal(recording.shots.T, np.vstack([saved.uvdata, saved.visdata, saved.vnirdata]))
    assert (recording.level, recording.channel_pixels) == ("dark-subtracted", (2148,) * 3)
    assert recording.shots.dtype.isnative


def test_measured_fits(measured):
    (path,) = measured.glob("supercam/*.fits")
    recording = read_recording(path)
    assert_array_equal(recording.shots.T, fits.getdata(path, "SPECTRA").tolist())
    assert_array_equal(recording.wavelength_nm, fits.getdata(path, "WAVELENGTH")["Wavelength"])
    assert (recording.level, recording.channel_pixels) == ("calibrated", (2040, 2037, 1237, 1114, 1505))


@pytest.mark.parametrize(
    "pattern", ["*/*.SAV", "*/*.fits", "*/*CCS*", "jsc/*UV*", "*/ch3*016*.csv", "*/shell*"]
)
def test_measured_files_cut_short(measured, tmp_path, pattern):
    (path,) = measured.glob(pattern)
    (cut := tmp_path / path.name).write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 5])
    with pytest.raises(InputError, match=r"line \d+|cut short"):
        read_recording(cut)


def test_measured_files_that_are_no_spectra(measured):
    patterns = [
        "*/*standard.csv",
        "*/compositions.csv",
        "*/*.xml",
        "*/mask*",
        "*/team*",
        "*/*cases*",
        "*/partition*",
    ]
    for pattern in patterns:
        with pytest.raises(InputError):
            read_recording(next(measured.glob(pattern)))


def oceanview(path, start_nm, shots=SHOTS):
    rows = [["", "", *(NM + start_nm)], *(["09:14:34.643", 1447427674643, *shot] for shot in shots)]
    body = "\n".join("\t".join(map(str, row)) for row in rows)
    path.write_text(f"Spectrometer: HR\nXAxis mode: Wavelengths\n>>>>>Begin Spectral Data<<<<<\n{body}\n")
    return path


@pytest.mark.parametrize(("red", "blue"), [("NIR", "UV"), ("HRC05961", "HRC05972"), ("ch1", "ch2")])
def test_spectrometers_are_joined_in_rising_wavelength(tmp_path, red, blue):
    reds = [oceanview(tmp_path / f"rock_{red}_{n}.txt", 20, SHOTS + n) for n in (1, 2)]
    blues = [oceanview(tmp_path / f"rock_{blue}_{n}.txt", 0) for n in (1, 2)]
    bursts = list(read_bursts(reds + blues + reds + blues))
    assert [name for name, _ in bursts] == ["rock_1", "rock_2"] * 2
    assert_array_equal(bursts[1][1].shots, np.hstack([SHOTS, SHOTS + 2]))
    assert_array_equal(bursts[1][1].wavelength_nm, np.r_[NM, NM + 20])


def test_files_of_one_range_stay_apart(tmp_path):
    paths = [oceanview(tmp_path / f"LIB0004{n}.txt", 0) for n in (1, 2)]
    assert [name for name, _ in read_bursts(paths)] == ["LIB00041", "LIB00042"]


def test_spectrometers_must_agree_on_the_shots(tmp_path):
    paths = [oceanview(tmp_path / "a_UV.txt", 0), oceanview(tmp_path / "a_VIS.txt", 99, SHOTS[:3])]
    with pytest.raises(InputError, match=r"a_VIS.txt: found 3 shots, expected 4"):
        list(read_bursts(paths))


def test_bursts_are_read_when_asked_for(tmp_path):
    paths = [oceanview(tmp_path / "a.txt", 0), tmp_path / "b.txt"]
    with pytest.raises(InputError, match=r"b.txt: no such file"):
        next(read_bursts(paths))
    paths[1].write_text("not a spectrum")
    bursts = read_bursts(paths)
    assert next(bursts)[0] == "a"
    with pytest.raises(InputError, match=r"b.txt, line 1"):
        next(bursts)


def test_arrays(tmp_path):
    path = tmp_path / "a.npy"
    for array, options in [(SHOTS, {}), (SHOTS.T, {"shots_in": "columns"}), (np.vstack([NM, SHOTS]).T, {})]:
        np.save(path, array)
        recording = read_recording(path, **options)
        assert_array_equal(recording.shots, SHOTS)
        assert recording.shots.dtype == array.dtype
    np.savez(tmp_path / "a.npz", wavelength_nm=NM[::-1], counts=SHOTS.T[::-1], dark=SHOTS[0, ::-1], gate_us=2)
    recording = read_recording(tmp_path / "a.npz")
    assert_array_equal(
        [recording.wavelength_nm, recording.darks[0][1], *recording.shots], [NM, SHOTS[0], *SHOTS]
    )


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (SHOTS.T, "--shots-in"),
        (np.array([{}, {}]), "not a NumPy"),
        (np.zeros((2, 3, 100)), "one or two dimensions"),
        (np.r_[NM, np.nan], r"nan at index \(100,\)"),
    ],
)
def test_arrays_that_are_refused(tmp_path, array, message):
    np.save(tmp_path / "a.npy", array)
    np.savez(tmp_path / "a.npz", array)
    for name in ("a.npy", "a.npz"):
        with pytest.raises(InputError, match=message):
            read_recording(tmp_path / name)


def test_nothing_heavy_is_imported():
    code = (
        "import sys, shotline.instruments.readers; print(*{'scipy', 'astropy', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
