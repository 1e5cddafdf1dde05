import csv

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from support.classes import MARSCODE, brass_classes, class_of, mineral_classes, mineral_takes
from support.rig import of_type, run, run_json

import shotline
from shotline.calibration.classes import fit_classes
from shotline.calibration.dataset import Dataset, collect
from shotline.calibration.tables.class_table import read_classes
from shotline.daemon.pipeline import offline
from shotline.models.classifier import class_distances


def names(model, *arguments):
    return [verdict.classification["name"] for verdict in model.classify(*arguments)]


@pytest.fixture(scope="module")
def new():
    return collect(MARSCODE, mineral_takes(("forsterite", "albite", "calcite", "ilmenite"), seed=1), {})


def test_new_samples_get_their_class_and_a_stranger_is_unknown(new):
    model, truth = mineral_classes().model, np.array(["forsterite", "albite", "calcite", "unknown"])
    assert names(model, new.means, 4) == truth.tolist()
    assert names(model, new.shots) == truth[new.burst].tolist()


def test_one_spectrum_of_each_class_is_a_library_that_says_it_is_not_validated(new):
    found = fit_classes(new, class_of(new.samples), "library")
    data = mineral_classes().data
    assert names(found.model, data.means, 4) == list(class_of(data.samples).values())
    assert "cannot be validated" in found.remarks[-1]
    assert not found.model.manifest.validation
    assert max(each.classification["probability"] for each in found.model.classify(new.means)) == 0.8


def test_clipped_lines_are_taken_as_lower_bounds(new):
    model, spectra = mineral_classes().model, new.means[:3]
    clipped = np.minimum(spectra, 0.03 * spectra.max(axis=1, keepdims=True))
    assert names(model, clipped, 4, clipped < spectra) == ["forsterite", "albite", "calcite"]
    assert "unknown" in names(model, clipped, 4)


def test_classes_drawn_by_lot_are_not_learned_from_a_samples_other_bursts():
    rng, points = np.random.default_rng(0), len(MARSCODE.grid.pixel)
    means = rng.exponential(size=(30, points)).repeat(2, axis=0) + rng.normal(0, 0.01, (60, points))
    samples = np.array([f"{'ab'[n // 30]} {n // 2}" for n in range(60)])
    data = Dataset(MARSCODE, {}, samples, np.zeros((60, 0)), means, means, np.arange(60), np.ones(60, int))
    held_out = fit_classes(data, class_of(samples), "lots").bursts
    assert held_out.right.mean() < 0.75
    assert held_out.probability.mean() < 0.6


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.integers(0, 2**32 - 1))
def test_a_distance_is_scipys_mahalanobis_distance(seed):
    rng = np.random.default_rng(seed)
    axes, weights = np.linalg.qr(rng.normal(size=(20, 5)))[0].T.copy(), rng.uniform(0.01, 1, 5)
    prints, scores = rng.normal(size=(3, 20)), rng.normal(size=(4, 5))
    prints /= np.linalg.norm(prints, axis=1, keepdims=True)
    expected = cdist(prints, scores @ axes, "mahalanobis", VI=np.eye(20) - axes.T * (1 - weights) @ axes)
    found = class_distances(prints, 2, axes, weights, scores, np.array([0, 0, 1, 1]))
    np.testing.assert_allclose(found, expected.reshape(3, 2, 2).min(axis=2))


def test_a_classifier_joins_the_instruments_models_and_an_unusable_shot_has_no_class():
    model = mineral_classes().model
    beside = shotline.Setup.load(MARSCODE.model_copy(update={"models": ("olivine-pls",)}), model)
    assert beside.digest == f"{shotline.load_model('olivine-pls').digest}+{model.digest}"
    (take,) = mineral_takes(["albite"], seed=2)
    take.recording.shots[-1] = take.recording.darks[0][1]
    *_, good, misfire, burst = offline.predict(shotline.Setup(MARSCODE, [model]), [take])
    assert (good["class"]["name"], misfire["class"], burst["class"]["name"]) == ("albite", None, "albite")
    assert (burst["composition"], burst["model"]) == (None, model.digest)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Title\n\nClass;Note;FILE\nOre;x;a.csv\nore;1,5;b.csv\n", {"a.csv": "Ore", "b.csv": "Ore"}),
        ("file,sample,class\na.csv,,ore\n", {"a.csv": "ore"}),
        ("file,sample,class\na.csv,A,1\nb.csv,B,\n", {"A": "1"}),
        ("file,sample,class\na.csv,A,ore\nb.csv,a,slag\n", "line 3: found A as slag and above as ore"),
        ("file,class\na.csv,Unknown\n", "line 2: the class unknown is kept"),
        ("file,sample,Cu\na.csv,A,1\n", "expected a header with the columns file, sample and class"),
    ],
)
def test_a_table_of_classes(tmp_path, text, expected):
    for name in "a.csv", "b.csv":
        (tmp_path / name).write_text("".join(f"{400 + n},{n % 7}\n" for n in range(64)))
    (table := tmp_path / "classes.csv").write_text(text)
    if isinstance(expected, dict):
        assert read_classes(table)[1] == expected
    else:
        with pytest.raises(shotline.InputError, match=expected):
            read_classes(table)


@pytest.mark.long
def test_a_swapped_in_classifier_gives_the_offline_classes_through_a_restart(serve):
    model, daemon = mineral_classes().model, serve("--instrument", "marscode", "--model", "olivine-pls")
    assert list(shotline.swap(model, daemon=daemon.address)["models"].values()) == ["olivine-pls", "minerals"]
    daemon.stop()
    daemon.start()
    (take,) = mineral_takes(["forsterite"], seed=3)
    with shotline.Sender(daemon.address, "bench") as sender, sender.burst() as burst:
        burst.dark(take.recording.darks[0][1])
        for shot in take.recording.shots:
            burst.shot(shot)
    expected = list(offline.predict(shotline.Setup.load(MARSCODE, ["olivine-pls", model]), [take]))
    assert expected[-1]["class"]["name"] == "forsterite"
    for kind in "shot", "burst":
        assert [each["class"] for each in daemon.results(kind)] == [
            e["class"] for e in of_type(expected, kind)
        ]


@pytest.mark.long
def test_measured_brass_is_classed_and_rocks_are_unknown(measured, tmp_path):
    folder, table, instrument = measured / "brass", tmp_path / "classes.csv", tmp_path / "brass.toml"
    rows = [row | {"file": folder / row["file"]} for row in brass_classes(folder / "standards.csv")]
    with table.open("w", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    run("instrument", "init", rows[0]["file"], "--out", instrument)
    matrix = run_json("model", "classify", table, "--instrument", instrument, "--out", tmp_path / "m.npz")
    assert sum(row["held_out"][row["class"]] for row in matrix) >= 7
    assert "Confusion matrix" in (tmp_path / "m.html").read_text()
    setup = shotline.Setup.load(instrument, tmp_path / "m.npz")
    rocks = of_type(shotline.predict(setup, sorted((folder / "rocks").iterdir())), "burst")
    assert [burst["class"]["name"] for burst in rocks] == ["unknown", "unknown"]
