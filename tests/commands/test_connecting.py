"""Every measured file: inspected, described and streamed."""

import json

import numpy as np
import pytest
from support.rig import CORONATION, of_type, run
from typer.testing import CliRunner

import shotline
from shotline.cli import app

FILES = {
    "chandrayaan3/*016*.csv": (6, 2094),
    "chandrayaan3/*041*.csv": (5, 2094),
    CORONATION: (30, 6144),
    "chemcam/*.SAV": (30, 6444),
    "chemcam/*.TAB": (1, 6444),
    "chemcam/*loc?_spectrum.csv": (1, 6144),
    "exports/andor*HPW*": (50, 1024),
    "exports/andor*background*": (20, 1024),
    "exports/avasoft*": (1, 401),
    "exports/avaspec*": (1, 2048),
    "exports/ltb*": (1, 40307),
    "exports/shell*": (100, 1024),
    "jsc/TestBasalt*": (10, 6144),
    "jsc/sodium*": (103, 44),
    "kbr/*": (20, 2047),
    "metals/*": (1, 8188),
    "minerals/*spectrum.csv": (1, 8188),
    "supercam/*.fits": (30, 7933),
    "supercam/*spectrum.csv": (1, 7933),
}


def call(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def described(measured, pattern, folder):
    """The files, their instrument file and how many shots they hold."""
    files = sorted(measured.glob(pattern))
    reports = [json.loads(line) for line in call("inspect", *files, "--json").splitlines()]
    assert {(report["shots"], report["pixels"]) for report in reports} == {FILES[pattern]}
    call("instrument", "init", *files, "--out", folder / "i.toml")
    return files, folder / "i.toml", sum(report["shots"] for report in reports)


@pytest.mark.parametrize("pattern", FILES)
def test_a_drafted_instrument_has_the_files_axis_and_cleans_its_shots(measured, pattern, tmp_path):
    files, description, shots = described(measured, pattern, tmp_path)
    instrument = shotline.load_instrument(description)
    takes = list(shotline.read_takes(files, instrument))
    if instrument.wavelengths_known:
        np.testing.assert_allclose(instrument.wavelength_nm, takes[0].recording.wavelength_nm, atol=0.01)
    results = list(shotline.predict(shotline.Setup(instrument, spectra=True), takes))
    assert not of_type(results, "rejected")
    assert len(of_type(results, "shot")) == shots
    assert all(np.isfinite(shot["spectrum"]).all() for shot in of_type(results, "shot"))


@pytest.mark.slow
@pytest.mark.parametrize("pattern", FILES)
def test_every_file_streams_through_the_daemon(measured, pattern, tmp_path, serve):
    files, description, shots = described(measured, pattern, tmp_path)
    daemon = serve("--instrument", description)
    run("replay", *files, "--instrument", description, "--daemon", daemon.address)
    assert (daemon.status()["shots"], daemon.status()["rejected"]) == (shots, 0)


def test_another_spectrometers_file_is_refused_though_its_length_fits(measured, tmp_path):
    files = measured / "jsc/TestBasalt_UV_01.txt", measured / "exports/avaspec_Al_UV.txt"
    with pytest.raises(shotline.InputError, match="does not belong with the first file"):
        call("instrument", "init", *files, "--out", tmp_path / "i.toml")


def test_init_keeps_a_file_that_exists(measured, bench):
    before = bench.read_text()
    with pytest.raises(shotline.InputError, match="--force"):
        call("instrument", "init", measured / CORONATION, "--out", bench)
    assert bench.read_text() == before


def test_a_background_file_supplies_the_darks(measured, tmp_path):
    (shots,), description, _ = described(measured, "exports/andor*HPW*", tmp_path)
    (background,) = measured.glob("exports/andor*background*")
    printed = call("predict", shots, "--instrument", description, "--dark", background, "--json")
    darks = of_type(map(json.loads, printed.splitlines()), "dark")
    expected = np.genfromtxt(background, delimiter=",")[:, 1:21].mean(axis=0)
    assert [dark["level_counts"][0] for dark in darks] == pytest.approx(expected)


def test_a_background_is_not_taken_from_a_calibrated_file(measured):
    path, chemcam = measured / CORONATION, shotline.load_instrument("chemcam")
    (take,) = shotline.read_takes([path], chemcam, dark=path)
    assert (take.recording.level, len(take.recording.darks)) == ("calibrated", 0)


def test_inspect_draws_a_picture(measured, tmp_path):
    call("inspect", measured / CORONATION, "--plot", tmp_path / "a.png")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
