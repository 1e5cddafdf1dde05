import numpy as np
import pytest
from support.rig import BENCH, CORONATION

from shotline import InputError, load_instrument, read_recording
from shotline.instruments.compatibility import match_recording
from shotline.instruments.description import Instrument
from shotline.instruments.recording import Recording


def described(folder, text, name="mine.toml"):
    (folder / name).write_text(text)
    return load_instrument(folder / name)


@pytest.mark.parametrize(
    ("preset", "file"), [("chemcam", CORONATION), ("supercam", "supercam/supercam_4250mm_loc1_spectrum.csv")]
)
def test_presets_reproduce_the_teams_axes(measured, preset, file):
    axis = read_recording(measured / file).wavelength_nm
    assert load_instrument(preset).grid.wavelength_nm == pytest.approx(axis, abs=0.002)


def test_overlapping_channels_give_one_rising_grid():
    grid = load_instrument("marscode").grid
    assert (np.diff(grid.wavelength_nm) > 0).all()
    assert (np.diff(grid.channel) >= 0).all()
    assert grid.wavelength_nm[[0, -1]] == pytest.approx([240, 850], abs=0.21)


def test_a_file_overrides_only_what_it_names(tmp_path):
    mine = described(tmp_path, 'extends = "chemcam"\n[chain]\nsmoothness = 10\n[channels.vio]\nfwhm_nm = 1')
    assert (mine.name, mine.chain.smoothness, mine.chain.asymmetry) == ("mine", 10, 0.001)
    assert [channel.fwhm_nm for channel in mine.channels] == [0.15, 1, 0.65]


def test_tables_are_found_beside_the_file_that_names_them(tmp_path):
    (tmp_path / "base").mkdir()
    axis, gain = 300 + np.arange(200) ** 1.1, np.linspace(3, 1, 200) ** 2
    np.savetxt(tmp_path / "base/gain.txt", np.c_[axis, gain])
    described(tmp_path / "base", f'gain = "gain.txt"{BENCH}table_nm = "gain.txt"')
    mine = described(tmp_path, 'extends = "base/mine.toml"')
    assert (mine.wavelength_nm, mine.gain) == (pytest.approx(axis), pytest.approx(gain))
    assert Instrument.model_validate_json(mine.model_dump_json()) == mine


def test_air_wavelengths_convert_to_nists_vacuum_ones(tmp_path):
    air = np.array([279.5528, 404.5812, 588.9950])
    assert described(tmp_path, BENCH).vacuum_nm(air) == pytest.approx(
        [279.6352, 404.6955, 589.1583], abs=2e-4
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("saturaton = 1" + BENCH, "saturaton: unknown key"),
        (BENCH + "active = [10, 900]", "active must cover"),
        (BENCH.replace("0.5]", "1, -0.01]"), "only rise or only fall"),
        (BENCH + "[chain]\nwavelet = 'x'", "chain.wavelet: expected a discrete wavelet"),
        ("gain = 'absent.txt'" + BENCH, "absent.txt: no such file"),
        ("masks_nm = [[0, 1000]]" + BENCH, "leaves no spectrum"),
        ("extends = 'mine.toml'", "extend itself"),
        ("pixels = ", "not TOML"),
        ("", "table for each channel"),
    ],
)
def test_a_bad_description_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        described(tmp_path, text)


def test_a_calibrated_file_on_another_axis_is_refused(tmp_path):
    recording = Recording(np.ones((1, 200)), 401 + np.arange(200) / 2, "calibrated")
    with pytest.raises(InputError, match=r"is at 401\.000 nm, but mine has it at 400\.000"):
        match_recording(recording, described(tmp_path, BENCH), "file")
