import csv

import numpy as np
import pytest

import shotline
from shotline.errors import InputError
from shotline.instruments.draft import write_draft


def result(x=None, y=None, value=1.0, kind="shot", burst="b", target="t", meta=None, **more):
    """With no value it is a misfire."""
    given = {} if value is None else {"value": value, "low": value - 1, "high": value + 2}
    place = {key: at for key, at in (("x_mm", x), ("y_mm", y)) if at is not None}
    return {
        "type": kind,
        "source": "s",
        "target": target,
        "burst": burst,
        "cleaning": False,
        "flags": [] if given else ["misfire"],
        "composition": {"CaO": given} if given else None,
        "units": {"CaO": "wt%"},
        "meta": place | (meta or {}),
    } | more


def mapped(results, quantity="CaO", **options):
    numbered = [each | {"seq": seq} for seq, each in enumerate(results, 1)]
    return shotline.make_map(numbered, quantity, **options)


@pytest.mark.parametrize("seed", range(20))
def test_a_grid_comes_back_in_any_order_with_jitter_and_holes(seed):
    rng = np.random.default_rng(seed)
    rows, columns = rng.integers(4, 20, 2)
    values, step, jitter = rng.random((rows, columns)), 10 ** rng.uniform(-2, 1, 2), 0.03 * (seed % 2)
    values[1, 2] = np.nan
    shots = [
        result(*(5 + step * (np.array([column, row]) + rng.normal(0, jitter, 2))), values[row, column])
        for row, column in rng.permutation(np.argwhere(np.isfinite(values)))
    ]
    found = mapped(shots)
    np.testing.assert_allclose(found.value, values)
    np.testing.assert_allclose(found.x_mm[0], 5 + step[0] * np.arange(columns), atol=0.1 * step[0])
    assert found.states[found.state[1, 2]] == "not_shot"


@pytest.mark.parametrize(
    ("places", "shape"),
    [
        ([(1, 2)] * 3, "point"),
        ([(x, None) for x in range(5)], "line"),
        ([(x, 0.7 * x) for x in range(3)], "line"),
        ([(x, y) for x in range(300) for y in range(2)], "grid"),
        (np.random.default_rng(0).random((60, 2)).tolist(), "scattered"),
        ([(x, y) for x in (0, 1, 1000, 1001) for y in (0, 1, 1000, 1001)], "scattered"),
    ],
)
def test_each_shape_is_told_and_drawn(places, shape, tmp_path):
    found = mapped([result(x, y, n, target=r"$\nonsense$") for n, (x, y) in enumerate(places)])
    assert (found.shape, found.count.sum()) == (shape, len(places))
    shotline.plot(found, tmp_path / "map.png")


def test_shots_at_one_place_are_averaged_without_those_withheld_or_cleaning():
    shots = [result(0, 0, 90, cleaning=True), result(0, 0, 2), result(0, 0, 4), result(0, 0, None)]
    found = mapped([*shots, result(1, 0, None), result(None, None, 50, "burst")])
    assert (found.value[0], found.low[0], found.high[0], found.count[0]) == (3, 2, 5, 2)
    assert (found.states[found.state[1]], found.labels[found.label[1]]) == ("withheld", "misfire")


def test_a_raster_of_bursts_takes_each_bursts_last_result_and_its_shots_housekeeping():
    results = []
    for x in range(3):
        about = {"burst": str(x), "target": f"point {x}"}
        results += [result(x, 0, 99, meta={"energy": x + more}, **about) for more in (0, 1)]
        results += [result(None, None, 50, "burst", **about)]
        results += [result(None, None, x, "burst", replaces=len(results), **about)]
    assert mapped(results).value.tolist() == [0, 1, 2]
    assert mapped(results, "energy").value.tolist() == [0.5, 1.5, 2.5]


def test_limits_are_never_given_as_values(tmp_path):
    readings = [{"area": 9}, {"area": 1, "upper_limit": 4}, {"area": 70, "saturated": True}]
    shots = [result(x, 0, lines={"Li 670.8": each | {"sd": 1}}) for x, each in enumerate(readings)]
    mapped(shots, "Li 670.8").save(tmp_path / "grid.csv")
    with (tmp_path / "grid.csv").open(encoding="utf-8") as file:
        rows = [(row["value"], row["high"], row["state"]) for row in csv.DictReader(file)]
    assert rows == [("9.0", "10.645", "measured"), ("", "4.0", "upper_limit"), ("70.0", "", "lower_bound")]


def test_a_place_gets_the_class_with_most_probability_and_names_stay_text(tmp_path):
    votes = [(0, "=a", 0.9), (0, "b", 0.6), (1, "b", 0.8)]
    shots = [result(x, 0, **{"class": {"name": name, "probability": p}}) for x, name, p in votes]
    found = mapped(shots, "class")
    assert (found.classes.tolist(), found.value.tolist()) == (["=a", "b"], [0.45, 0.8])
    found.save(tmp_path / "grid.csv")
    found.save(tmp_path / "grid.npz")
    assert ",'=a," in (tmp_path / "grid.csv").read_text()
    with np.load(tmp_path / "grid.npz") as saved:
        assert saved["labels"][saved["label"]].tolist() == ["=a", "b"]


def test_the_latest_scan_is_drawn_unless_another_is_named():
    results = [result(x, 0, n, target=name) for n, name in enumerate(["old", "new"]) for x in range(2)]
    results += [result(7, 7, 5, "burst", target="standard")]
    found = mapped(results)
    assert found.name == "new" and "'old'" in found.remarks[0]
    assert mapped(results, targets="o*").value.tolist() == [0, 0]
    with pytest.raises(InputError, match="'old' of 's', 'new'"):
        mapped(results, targets="other")
    with pytest.raises(InputError, match="CaO, x_mm, y_mm"):
        mapped(results, "MgO")
    with pytest.raises(InputError, match=r"x_mm and y_mm.*stage_x"):
        mapped([result(meta={"stage_x": 1})])
    with pytest.raises(InputError, match="x_mm and y_mm"):
        mapped([])


@pytest.mark.long
def test_the_measured_line_scan_shows_its_joint(measured):
    files = sorted((measured / "scans").glob("FeNi*"))
    instrument = shotline.draft_instrument([shotline.read_recording(files[0])])
    found = shotline.make_map(measured / "scans", "Fe 382.04", instrument=instrument)
    level = np.log(np.where(np.isnan(found.value), found.high, found.value))
    spread = [level[:split].var() * split + level[split:].var() * (30 - split) for split in range(1, 30)]
    assert (found.shape, np.argmin(spread) + 1) == ("line", 19)


@pytest.mark.parametrize(
    ("asked", "meant"),
    [("Fe", "Fe I 382.04"), ("fe 373.5", "Fe I 373.49"), ("Fe I 373.49", "Fe I 373.49"), ("Ni", "Ni")],
)
def test_a_line_is_found_by_its_element_or_another_spelling(asked, meant):
    seen, unseen = {"area": 9.0, "sd": 1.0}, {"area": 0.0, "sd": 1.0, "upper_limit": 3.0}
    lines = {"Fe I 373.49": unseen, "Fe I 382.04": seen, "Ni I 361.94": seen}
    results = [result(9, 9, target="before"), *(result(x, 0, lines=lines, meta={"Ni": 1}) for x in range(3))]
    found = mapped(results, asked)
    assert (found.quantity, found.count.sum()) == (meant, 3)
    for other in "F", "Fe II 382.04", "Fe 382.6", "Fe/Ni":
        with pytest.raises(InputError, match="no quantity"):
            mapped(results, other)


def test_a_drafted_file_and_an_elements_name_show_the_measured_joint(measured, tmp_path):
    files = sorted((measured / "scans").glob("FeNi*"))
    write_draft([("first", shotline.read_recording(files[0]))], tmp_path / "bench.toml")
    found = shotline.make_map(files, "Fe", instrument=tmp_path / "bench.toml")
    assert {found.states[state] for state in found.state} == {"measured"}
    assert found.value[:19].min() > found.value[19:].max()


@pytest.mark.long
def test_a_map_of_a_line_tells_that_the_axis_is_off(measured):
    files = sorted((measured / "scans").glob("steel*"))
    instrument = shotline.draft_instrument([shotline.read_recording(file) for file in files])
    remarks = shotline.make_map(files[:4], "Fe 259.94", instrument=instrument).remarks
    assert sum("the wavelength axis may be off" in remark for remark in remarks) == 1
