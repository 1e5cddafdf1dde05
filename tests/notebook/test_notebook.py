import ast
import inspect
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import ROOT
from support.rig import BENCH_DARK, bench_frame, numbers, of_type

import shotline

SHOTS = np.array([bench_frame(seed) for seed in range(4)])


@pytest.fixture
def rock(tmp_path):
    path = tmp_path / "rock.csv"
    np.savetxt(path, np.vstack([400 + np.arange(200) / 2, SHOTS]).T, "%g", ",")
    return path


def test_a_path_a_recording_and_an_array_give_the_same_numbers(bench, rock):
    setup, recording = shotline.Setup.load(bench), shotline.read_recording(rock)
    expected = numbers(shotline.predict(setup, rock, dark=BENCH_DARK))
    assert expected[-1]["composition"]["share"]["value"] == pytest.approx(100 * 9 / 27, abs=1)
    forms = (
        str(rock),
        [rock],
        recording,
        SHOTS,
        [SHOTS],
        SHOTS[np.newaxis],
        np.asfortranarray(SHOTS),
        pd.DataFrame(SHOTS),
    )
    for spectra in forms:
        assert numbers(shotline.predict(bench, spectra, dark=BENCH_DARK)) == expected
    mixed = shotline.predict(setup, [rock, recording, SHOTS[0], SHOTS[0].tolist()], dark=BENCH_DARK)
    assert [(each["target"], each["shots"]) for each in of_type(mixed, "burst")] == [
        ("rock", 4),
        ("2", 4),
        ("3", 1),
        ("4", 1),
    ]


def test_takes_are_predicted_as_they_are_read(bench, rock):
    setup = shotline.Setup.load(bench)
    takes = shotline.read_takes(str(rock), setup.instrument)
    assert next(shotline.predict(setup, takes))["shot"] == 1


@pytest.mark.parametrize(
    ("spectra", "options", "words"),
    [
        (SHOTS.T, {}, "4 pixels a frame, but bench has 200"),
        (None, {}, "expected a path, a recording"),
        (SHOTS.astype(str), {}, "expected a path, a recording"),
        ("absent.csv", {}, "absent.csv: no such file"),
        (SHOTS, {"dark": BENCH_DARK, "level": "calibrated"}, "calibrated already"),
        (SHOTS, {"level": "Raw"}, "expected one of raw"),
    ],
)
def test_bad_input_names_its_cause(bench, spectra, options, words):
    with pytest.raises(shotline.InputError, match=words):
        shotline.predict(bench, spectra, **options)


def test_the_last_stage_of_preprocessing_is_what_predict_reads():
    setup = shotline.Setup.load("marscode", ["olivine-pls"], spectra=True)
    burst = next(shotline.simulate(shotline.load_scenario("olivine"), 1))
    stages = shotline.preprocess("marscode", burst)
    shot = of_type(shotline.predict(setup, burst), "shot")[10]
    np.testing.assert_array_equal(stages["merged"].intensity[10], shot["spectrum"])
    assert len(shotline.plot(stages).axes) == len(stages) - 1


def test_a_table_has_a_row_for_each_result_and_nan_where_one_is_withheld(bench):
    results = shotline.predict(bench, np.vstack([SHOTS, BENCH_DARK]), dark=BENCH_DARK)
    table = shotline.to_dataframe(results)
    assert table["type"].tolist() == ["dark", *["shot"] * 5, "burst"]
    assert table["share"].tolist()[1:5] == [each["composition"]["share"]["value"] for each in results[1:5]]
    assert (np.isnan(table["share"][5]), table["flags"][5], table["cleaning"].sum()) == (True, "misfire", 1)
    assert shotline.to_dataframe(results, "burst", long=True)[["quantity", "value"]].values.tolist() == [
        ["share", table["share"][6]]
    ]
    assert shotline.to_dataframe([]).empty


def test_a_plot_marks_withheld_shots_and_keeps_a_targets_name_as_text(bench, tmp_path):
    recording = shotline.Recording(np.vstack([SHOTS, BENCH_DARK]), darks=[(0, BENCH_DARK)], level="raw")
    takes = [shotline.Take(r"$\nonsense$", recording, known={"share": 33})] * 2
    for count, labels in (1, {"withheld", "cleaning shot", "known"}), (2, {"known"}):
        figure = shotline.plot(shotline.predict(bench, takes[:count]), tmp_path / "figure.png")
        assert labels < {text.get_text() for text in figure.legends[0].get_texts()}
    assert figure._repr_png_().startswith(b"\x89PNG")
    with pytest.raises(shotline.InputError, match=r"Their flags: .*no_dark"):
        shotline.plot(shotline.predict(bench, SHOTS, level="raw"))


def test_each_top_level_name_is_listed_typed_explained_and_in_the_reference():
    tree = ast.parse(Path(shotline.__file__).read_text(encoding="utf-8"))
    typed = {
        alias.asname for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) for alias in node.names
    }
    assert typed - {None} == set(shotline.__all__) == set(dir(shotline)) - {"__version__"}
    reference = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    for name in dir(shotline):
        assert re.search(rf"`{name}\b", reference), name
        if inspect.isfunction(function := getattr(shotline, name)):
            unexplained = [
                each for each in inspect.signature(function).parameters if each not in function.__doc__
            ]
            assert not unexplained, name


@pytest.mark.long
def test_the_example_goes_from_measured_rocks_to_a_table_and_a_plot(measured, tmp_path):
    example = ROOT / "examples/oreas.py"
    assert len(example.read_text().splitlines()) < 40
    assert "from shotline" not in example.read_text()
    subprocess.run([sys.executable, example, measured / "oreas"], cwd=tmp_path, check=True)
    table = pd.read_csv(tmp_path / "oreas.csv")
    assert len(table) == 5
    assert table["SiO2_known"].between(table["SiO2_low"], table["SiO2_high"]).sum() >= 4
    assert (tmp_path / "oreas.png").stat().st_size > 10_000


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: shotline.draft_instrument(["rock.csv"]), "read_recording"),
        (lambda: shotline.predict(shotline.load_model("olivine-pls"), np.ones(5)), "Setup.load"),
        (lambda: shotline.identify(np.ones(5), shotline.Setup.load("marscode")), "found a Setup"),
        (lambda: shotline.train({"file": ["rock.csv"]}, "chemcam"), "found a dict, expected the path"),
        (lambda: shotline.to_dataframe(["rock"]), "as `predict` gives them"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(call, advice):
    with pytest.raises(shotline.InputError, match=advice):
        call()


def test_the_peaks_that_identify_names_can_be_plotted(measured):
    surveys = shotline.identify(measured / "metals" / "Cu_spectrum.csv")
    for subject in surveys, surveys[0]:
        labels = [text.get_text() for axes in shotline.plot(subject).axes for text in axes.texts]
        assert any(label.startswith("Cu I 32") for label in labels)
