"""The functions behind the commands, called as from a notebook."""

import csv
import io
import json
import subprocess
import sys

import numpy as np
import pytest
from typer.testing import CliRunner

import shotline
from shotline.calibration.comparison import compare, train
from shotline.cli import app
from shotline.daemon.control import serve, swap
from shotline.daemon.tables.table import COLUMNS
from shotline.instruments.readers import ReadOptions
from shotline.spectrometer.identify import identify

AXIS_NM = 400 + np.arange(200) / 2


@pytest.fixture
def standards(tmp_path):
    """Eight samples whose first line grows with X, while Y is noise."""
    rng, rows = np.random.default_rng(0), ["file,sample,X (wt%),Y (wt%)"]
    (tmp_path / "i.toml").write_text(
        'file_level = "dark-subtracted"\ngain = 1\n[channels.a]\npixels = 200\npolynomial_nm = [400, 0.5]'
    )
    for n in range(1, 9):
        lines = np.exp(-((AXIS_NM[:, None] - [430, 470]) ** 2)) @ [1000 * n, 9000]
        np.save(tmp_path / f"{n}.npy", lines + rng.normal(0, 5, (4, 200)))
        rows.append(f"{n}.npy,s{n},{n},{1 + n % 2}")
    (tmp_path / "standards.csv").write_text("\n".join(rows))
    return str(tmp_path / "standards.csv"), str(tmp_path / "i.toml")


def test_training_gives_a_model_and_prints_nothing(standards, capfd):
    remarks, steps = [], []
    model = train(*standards, on_remark=remarks.append, progress=lambda *step: steps.append(step))
    assert model.names == ["X"] and model.manifest.validation["X"]["r2_test"] > 0.9
    assert any(remark.startswith("left out: Y") for remark in remarks)
    assert steps.count(("bursts", 8, 1)) == 8
    assert shotline.Setup.load(standards[1], [model]).units == {"X": "wt%"}
    assert capfd.readouterr() == ("", "")


def test_a_comparison_has_a_row_for_each_method(standards):
    found = compare(*standards, methods=["pls", "ridge"], quantities="X")
    assert [(row["method"], row["quantity"]) for row in found.rows] == [("pls", "X"), ("ridge", "X")]


@pytest.mark.parametrize(
    "wrong", [{"spectra": "shots"}, {"normalize": "L2"}, {"reading": ReadOptions(dark="dark.npy")}]
)
def test_a_wrong_training_option_is_refused(standards, wrong):
    with pytest.raises(shotline.InputError):
        train(*standards, **wrong)


def test_predict_writes_the_table_of_export(standards, tmp_path):
    train(*standards, name="mine").save(tmp_path / "m.npz")
    file = str(tmp_path / "3.npy")

    def predict(*options):
        command = ["predict", file, "--instrument", standards[1], "--model", str(tmp_path / "m.npz")]
        return CliRunner().invoke(app, [*command, *options], catch_exceptions=False).stdout

    (row,) = csv.DictReader(io.StringIO(predict("--type", "burst", "--format", "csv")))
    assert tuple(row) == COLUMNS and (row["model_name"], row["quantity"]) == ("mine", "X")
    predict("--type", "shot", "--out", str(tmp_path / "r.jsonl"))
    assert [json.loads(line)["shot"] for line in (tmp_path / "r.jsonl").read_text().splitlines()] == [
        1,
        2,
        3,
        4,
    ]
    assert len(predict("--type", "burst").splitlines()) == 1
    for wrong in ("--type", "bursts"), ("--json", "--format", "csv"), ("--format", "csv", "--out", file):
        with pytest.raises(shotline.InputError):
            predict(*wrong)


def test_one_path_and_a_presets_name_give_takes(measured):
    (take,) = shotline.read_takes(str(next(measured.glob("chemcam/chemcam_bhvo2_loc*.csv"))), "chemcam")
    assert take.recording.shots.shape[1] == 6144


def test_paths_and_recordings_are_identified_alike(measured):
    path = measured / "metals/Cu_spectrum.csv"
    first, second = identify([path, shotline.read_recording(path)])
    assert (first.target, second.target) == ("Cu_spectrum", "2")
    assert "Cu" in first.elements and first.peaks == second.peaks


def test_wrong_options_for_the_daemon_are_refused(tmp_path):
    with pytest.raises(shotline.InputError, match="workers"):
        serve("marscode", data=str(tmp_path), workers=0)
    with pytest.raises(shotline.InputError, match="or else --back"):
        swap("olivine-pls", back=True)


def test_swap_does_not_import_the_server():
    code = "import sys, shotline.daemon.control; assert 'shotline.daemon.server' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_command_line_loads_no_heavy_library_before_a_command_runs():
    heavy = {"pydantic", "pywt", "scipy", "numba", "sklearn", "matplotlib"}
    code = f"import sys, shotline.cli; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
