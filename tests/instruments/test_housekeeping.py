"""What files say besides their spectra: positions, settings, times and the names of samples."""

import time
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shotline.errors import InputError
from shotline.instruments.draft import draft_instrument, overview
from shotline.instruments.readers import read_bursts, read_recording
from shotline.instruments.readers.meaning.clock import seconds_since_1970
from shotline.instruments.readers.meaning.housekeeping import key_of
from shotline.instruments.readers.takes import read_takes

DATA = Path(__file__).parents[3] / "shared" / "data"
measured = pytest.mark.skipif(not DATA.is_dir(), reason="needs the measured spectra in ../shared/data")
AXIS = 400 + np.arange(40) / 4
SHOTS = np.random.default_rng(0).integers(100, 900, (4, 40))


def write(path, rows, separator=","):
    text = "".join(separator.join(map(str, row)) + "\n" for row in rows)
    path.write_text(text.replace(".", ",").replace(",csv", ".csv") if separator == ";" else text, "utf-8")
    return path


def in_rows(path, titles, sides, separator=","):
    rows = [[*side, *shot] for side, shot in zip(sides, SHOTS, strict=True)]
    return write(path, [[*titles, *AXIS], *rows], separator)


def in_columns(path, top=()):
    return write(path, [*top, *zip(AXIS, *SHOTS, strict=True)])


def of_each_shot(recording):
    return [recording.meta | own for own in recording.shot_meta or [{}] * len(recording.shots)]


def utc(*parts):
    return datetime(*parts, tzinfo=UTC).timestamp()


@pytest.fixture
def in_chicago(monkeypatch):
    monkeypatch.setenv("TZ", "CST6")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


@pytest.mark.parametrize(
    ("title", "key", "factor"),
    [
        ("x", "x_mm", 1),
        ("X (µm)", "x_mm", 0.001),
        ("Stage Y [cm]", "y_mm", 10),
        ("y in mm", "y_mm", 1),
        ("x (in)", "x_mm", 25.4),
        ("x (px)", "x_px", 1),
        ("X Factor", "x_factor", 1),
        ("Detector temperature (°C)", "detector_temperature_c", 1),
        ("Integration Time (sec)", "integration_time_s", 1),
    ],
)
def test_keys_carry_their_units(title, key, factor):
    assert key_of(title) == (key, factor)


@pytest.mark.parametrize(
    ("stamp", "expected"),
    [
        ("2021-03-03T00:23:08Z", utc(2021, 3, 3, 0, 23, 8)),
        ("2021-03-03 02:23:08.5+02:00", utc(2021, 3, 3, 0, 23, 8) + 0.5),
        ("2021-03-03 00:23:08", utc(2021, 3, 3, 6, 23, 8)),
        ("4.3.2021 00:23", utc(2021, 3, 4, 6, 23)),
        ("Tue Mar 18 08:44:17 EST 2014", utc(2014, 3, 18, 13, 44, 17)),
        ("Fri Nov 13 09:14:34 CST 2015", utc(2015, 11, 13, 15, 14, 34)),
        ("Fri Nov 13 09:14:34 IST 2015", None),
        ("01/02/2024 10:00", None),
        ("2021-13-03 00:23", None),
        ("2021-03-03", None),
        (1447427674643, 1447427674.643),
        (12.5, None),
    ],
)
def test_a_time_is_read_only_where_it_is_sure(in_chicago, stamp, expected):
    assert seconds_since_1970(stamp) == expected


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.integers(7 * 10**8, 4 * 10**9))
def test_times_come_back_as_the_standard_library_writes_them(seconds):
    moment = datetime.fromtimestamp(seconds, UTC)
    assert seconds_since_1970(moment.isoformat()) == seconds_since_1970(moment.ctime(), utc=True) == seconds


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_columns_beside_a_spectrum_in_each_row(tmp_path, separator):
    sides = [[300 * n, 1.5, f"2024-05-06T07:08:0{n}Z", 10.5 + n] for n in range(4)]
    titles = ["x (µm)", "y (mm)", "time", "Energy (mJ)"]
    recording = read_recording(in_rows(tmp_path / "map.csv", titles, sides, separator))
    assert np.array_equal(recording.shots, SHOTS) and recording.meta == {"y_mm": 1.5}
    assert recording.shot_meta[3] == {"x_mm": 0.9, "energy_mj": 13.5}
    assert recording.times.tolist() == [utc(2024, 5, 6, 7, 8, n) for n in range(4)]
    assert overview(recording)["shot_meta"]["x_mm"] == {"from": 0, "to": 0.9}


@pytest.mark.parametrize("heading", [[], [["wavelength", *"abcd"]]])
@pytest.mark.parametrize("y", [[], [["y (mm)", 5, 5, 6, 6]]])
def test_rows_above_a_spectrum_in_each_column(tmp_path, heading, y):
    recording = read_recording(in_columns(tmp_path / "map.csv", [["x (mm)", 0, 0.1, 0.2, 0.3], *y, *heading]))
    assert np.array_equal(recording.shots, SHOTS) and np.array_equal(recording.wavelength_nm, AXIS)
    assert recording.shot_meta[2] == {"x_mm": 0.2} | ({"y_mm": 6} if y else {})


def test_header_lines_with_a_unit_or_a_time(tmp_path):
    top = [["# x_mm = 1.5"], ["# Distance (mm): 30"], ["# Date: 2024-05-06 07:08:09 UTC"], ["# User: me"]]
    recording = read_recording(in_columns(tmp_path / "rock.csv", top))
    assert recording.meta == {"x_mm": 1.5, "distance_mm": 30}
    assert recording.times.tolist() == [utc(2024, 5, 6, 7, 8, 9)] * 4


def test_arrays_beside_the_shots_of_an_archive(tmp_path):
    path = tmp_path / "map.npz"
    np.savez(path, shots=SHOTS, wavelength_nm=AXIS, x_um=[0, 100, 200, np.nan], gain=3, sample=list("aabb"))
    (a, first), (b, second) = read_bursts(path)
    assert (a, b) == ("a", "b") and np.array_equal(second.shots, SHOTS[2:])
    assert of_each_shot(first) == [{"gain": 3, "x_mm": 0}, {"gain": 3, "x_mm": 0.1}]
    assert of_each_shot(second) == [{"gain": 3, "x_mm": 0.2}, {"gain": 3}]


@pytest.mark.parametrize(
    ("title", "labels", "rows_of"),
    [
        (
            "sample",
            ["basalt", "granite", "basalt", "calcite"],
            {"basalt": [0, 2], "granite": [1], "calcite": [3]},
        ),
        ("wavelength", ["basalt", "basalt", "granite", "granite"], {"basalt": [0, 1], "granite": [2, 3]}),
        ("Sample ID", [101, 101, 205, 205], {"101": [0, 1], "205": [2, 3]}),
        ("sample", ["LIB41", "", "LIB42", ""], {"LIB41": [0, 1], "LIB42": [2, 3]}),
        ("sample", ["shot1", "shot2", "shot3", "shot4"], {"table": [0, 1, 2, 3]}),
        ("sample", [1, 2, 3, 4], {"table": [0, 1, 2, 3]}),
        ("", ["rep 1", "rep 2", "rep 3", "rep 4"], {"table": [0, 1, 2, 3]}),
        ("", ["09:14:34", "09:14:35", "09:14:36", "09:14:37"], {"table": [0, 1, 2, 3]}),
        ("mode", ["fast", "fast", "slow", "slow"], {"table": [0, 1, 2, 3]}),
    ],
)
def test_named_rows_give_a_burst_for_each_sample(tmp_path, title, labels, rows_of):
    bursts = read_bursts(in_rows(tmp_path / "table.csv", [title], [[label] for label in labels]))
    assert {name: burst.shots.tolist() for name, burst in bursts} == {
        name: SHOTS[rows].tolist() for name, rows in rows_of.items()
    }


def test_each_sample_keeps_the_dark_that_serves_it(tmp_path):
    path = in_rows(tmp_path / "table.csv", ["sample"], [["dark"], ["basalt"], ["dark"], ["granite"]])
    darks = [[(at, dark.tolist()) for at, dark in burst.darks] for _, burst in read_bursts(path)]
    assert darks == [[(0, SHOTS[0].tolist())], [(0, SHOTS[2].tolist())]]


@pytest.fixture
def points(tmp_path):
    return [in_columns(tmp_path / f"p{number}.csv") for number in range(3)]


@pytest.mark.parametrize("separator", [",", ";"])
def test_a_table_beside_the_files_places_them_and_is_no_spectrum(tmp_path, points, separator):
    rows = [["A raster"], ["File", "X (um)", "y"], ["P1.csv", 1500, 2.5], ["p0", 0, -1.5]]
    table = write(tmp_path / "positions.csv", rows, separator)
    found = {name: burst.meta for name, burst in read_bursts([*points, table])}
    assert found == {"p0": {"x_mm": 0, "y_mm": -1.5}, "p1": {"x_mm": 1.5, "y_mm": 2.5}, "p2": {}}


def test_the_simulators_tables_are_no_spectra_but_spectra_of_their_names_are(tmp_path, points):
    table = write(tmp_path / "truth.csv", [["file", "sample", "Fo"], ["p0.csv", "T01", 25]])
    spectrum = in_columns(tmp_path / "standards.csv")
    assert [name for name, _ in read_bursts([points[0], table, spectrum])] == ["p0", "standards"]
    with pytest.raises(InputError, match="Give the files it names"):
        list(read_bursts(table))


def test_a_named_table_with_a_row_for_each_shot_and_one_target(tmp_path, points):
    table = write(
        tmp_path / "stage.csv", [["file", "shot", "x"], *(["p0.csv", n, 10 * n] for n in (2, 1, 4, 3))]
    )
    instrument = draft_instrument(read_recording(points[0]))
    takes = list(read_takes([table, *points], instrument, positions=table, target="slab"))
    assert [(take.target, take.recording.meta["point"]) for take in takes] == [
        ("slab", f"p{n}") for n in range(3)
    ]
    assert [meta["x_mm"] for meta in takes[0].recording.shot_meta] == [10, 20, 30, 40]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["file", "x"], ["p0.csv", "left"]], "line 2, column 2: found 'left'"),
        ([["file", "x"], ["p0.csv", 1], ["p0.csv", 2]], "found 2 rows for p0.csv"),
        ([["file", "x", "y"], ["p0.csv", 1, 5, 2, 5]], "found 5 cells, expected 3"),
        ([["file", "x"], ["other.csv", 1]], "no row for any of the files"),
        ([["x", "y"], [1, 2]], "no column `file`"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, points, rows, message):
    with pytest.raises(InputError, match=message):
        list(read_bursts(points, positions=write(tmp_path / "stage.csv", rows)))


@measured
def test_missions_and_vendors_say_when_and_how_they_fired(in_chicago):
    maaz = read_recording(next(DATA.glob("supercam/*.fits")))
    assert maaz.meta.items() >= {"sol": 12, "target_name": "Maaz", "distance_mm": 3126}.items()
    assert maaz.times == pytest.approx(utc(2021, 3, 3, 0, 23, 8), abs=1)
    moon = read_recording(next(DATA.glob("chandrayaan3/*016*.csv")))
    assert moon.times[[0, -1]].tolist() == [
        utc(2023, 8, 29, 18, 25, s) for s in (9, 11)
    ]  # as its label has it
    assert moon.meta["integration_time_us"] == 4000 and moon.shot_meta[0] == {"laser_energy_v": 3187}
    assert read_recording(next(DATA.glob("chemcam/*CCS*"))).meta["distance_mm"] == 2673
    ((_, basalt),) = read_bursts(DATA.glob("jsc/TestBasalt*"))
    assert basalt.times[0] == 1447427674.643 and basalt.meta == {"integration_time_s": 1}
