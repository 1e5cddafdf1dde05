"""Measured ChemCam shots, against the answers of the instrument's team."""

from dataclasses import replace

import numpy as np
import pytest
from support.rig import CORONATION, numbers, of_type, run, run_json

from shotline import Setup
from shotline.daemon.pipeline.offline import predict
from shotline.instruments.readers.registry import read_recording
from shotline.instruments.take import Take


@pytest.fixture(scope="module")
def silica(measured, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "silica.npz"
    coefficients = measured / "chemcam/team_sio2_coefficients.csv"
    run(
        "model",
        "import",
        coefficients,
        "--instrument",
        "chemcam",
        "--normalize",
        "channel-sum",
        "--out",
        path,
    )
    return path


def silica_of(result):
    return result["composition"]["SiO2"]["value"]


def test_coronation_gives_the_teams_values_live_and_offline(measured, silica, serve):
    daemon = serve("--instrument", "chemcam", "--model", silica)
    run("replay", measured / CORONATION, "--instrument", "chemcam", "--daemon", daemon.address)
    live = run_json("export", daemon.data)
    found = [silica_of(live[at]) for at in (0, 1, 29, 30)]
    assert found == pytest.approx([55.8476, 56.3810, 57.1337, 56.5179], abs=0.001)
    offline = run_json("predict", measured / CORONATION, "--instrument", "chemcam", "--model", silica)
    assert numbers(offline) == numbers(live)


@pytest.mark.parametrize("reference", [CORONATION, "rock"])
def test_sol_796_is_corrected_for_its_real_drift(measured, silica, tmp_path, reference):
    reference = measured / reference if reference == CORONATION else reference
    description = tmp_path / "mars.toml"
    description.write_text(
        f"extends = 'chemcam'\ngain = '{measured}/chemcam/gain_mars.edit'\n[drift]\nreference = '{reference}'"
    )
    file = measured / "chemcam/CL5_RMD_test.SAV"
    (burst,) = of_type(run_json("predict", file, "--instrument", description, "--model", silica), "burst")
    assert silica_of(burst) == pytest.approx(48.93, abs=2)
    assert burst["drift_px"] == pytest.approx([3.0, 3.95, 3.0], abs=0.3)
    assert burst["flags"] == ["drifted"]


def test_sol_796_gets_no_number_without_a_gain_table(measured, silica):
    file = measured / "chemcam/CL5_RMD_test.SAV"
    results = run_json("predict", file, "--instrument", "chemcam", "--model", silica)
    assert len(results) == 31
    assert all(result["composition"] is None and "no_gain" in result["flags"] for result in results)


def test_the_saturated_read_out_is_flagged(measured, silica):
    (file,) = measured.glob("chemcam/*.TAB")
    shot, _ = run_json("predict", file, "--instrument", "chemcam", "--model", silica)
    assert "saturated" in shot["flags"]
    assert shot["composition"] is None


def test_a_model_of_another_instrument_is_refused_at_start(silica, tmp_path):
    done = run("serve", "--instrument", "supercam", "--model", silica, "--data", tmp_path, check=False)
    assert done.returncode == 1
    assert "does not fit the instrument supercam" in done.stderr


@pytest.mark.parametrize("moved_px", [11, -40, 90])
def test_sol_796_moved_further_is_right_or_withheld(measured, silica, tmp_path, moved_px):
    description = tmp_path / "mars.toml"
    description.write_text(f"extends = 'chemcam'\ngain = '{measured}/chemcam/gain_mars.edit'")
    recording = read_recording(measured / "chemcam/CL5_RMD_test.SAV")
    moved = replace(recording, shots=np.roll(recording.shots, moved_px, axis=1))
    *shots, burst = predict(Setup.load(description, [silica]), [Take("sol 796", moved)])
    if moved_px == 90:
        assert all("drift_unknown" in each["flags"] and not each["composition"] for each in [*shots, burst])
    else:
        assert silica_of(burst) == pytest.approx(48.93, abs=2)
        assert np.median([silica_of(shot) for shot in shots]) == pytest.approx(48.93, abs=2)
    assert burst["drift_measured"] == [moved_px != 90] * 3


@pytest.mark.long
def test_the_printed_table_explains_its_limits_and_what_is_withheld(measured):
    files = *measured.glob("chemcam/*CCS*.csv"), measured / "chemcam/CL5_RMD_test.SAV"
    text = run("predict", *files, "--instrument", "chemcam").stdout
    assert "cannot be seen" in next(line for line in text.splitlines() if line.startswith("  S "))
    assert "too blended to give an amount: Li" in text
    assert "no_gain: The frame is not calibrated" in text
    assert "Use the numbers" not in text
