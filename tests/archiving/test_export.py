import csv
import io
from datetime import UTC, datetime

import numpy as np
import pyarrow.parquet as pq
import pytest
from support.journals import EPOCH, log_bursts
from support.rig import run, run_json

import shotline
from shotline.archiving.export import manifests_in, write
from shotline.archiving.reprocessing import Reprocessing
from shotline.archiving.selection import Selection, parse_time
from shotline.archiving.spectra import Spectra
from shotline.calibration.dataset import collect
from shotline.calibration.standards import read_standards
from shotline.daemon.journal.writer import Journal
from shotline.daemon.tables.table import COLUMNS, rows, write_csv


def test_results_are_selected_and_formats_agree(journal, tmp_path):
    start = datetime.fromtimestamp(EPOCH + 100, UTC).isoformat()
    chosen = "--type", "burst", "--source", "s1", "--from", start, "--to", EPOCH + 500
    results = run_json("export", journal, *chosen)
    assert [each["target"] for each in results] == ["=1+1", "T3"]
    for name in "t.csv", "t.parquet":
        write(results, tmp_path / name)
    text = list(csv.DictReader(io.StringIO((tmp_path / "t.csv").read_text())))
    typed = pq.read_table(tmp_path / "t.parquet").to_pylist()
    values = [each["composition"]["share"]["value"] for each in results]
    assert [float(row["value"]) for row in text] == [row["value"] for row in typed] == values
    assert (text[0]["target"], typed[0]["target"]) == ("'=1+1", "=1+1")
    assert typed[0]["time"].timestamp() == EPOCH + 100


def table_of(folder, path):
    with shotline.Archive(folder) as archive:
        write(archive.results(), path, manifests=manifests_in(archive))
    return pq.read_table(path).to_pylist()


def test_a_table_tells_cleaning_shots_and_how_many_were_good(journal, tmp_path):
    text = list(csv.DictReader(io.StringIO(run("export", journal, "--target", "T0").stdout)))
    assert list(text[0])[19:] == [
        "message",
        "cleaning",
        "good_shots",
        "model_name",
        "trained_on",
        "scaled_to",
        "sd",
        "upper_limit",
        "material",
        "left_out",
        "class",
        "class_probability",
        "novelty",
    ]
    assert [row["cleaning"] for row in text] == ["", "True", "False", "False", "False", ""]
    assert [text[-1][key] for key in COLUMNS[21:25]] == ["3", "share", "unknown", ""]
    typed = table_of(journal, tmp_path / "t.parquet")
    assert (typed[1]["cleaning"], typed[5]["good_shots"], typed[5]["model_name"]) == (True, 3, "share")
    spectra = csv.DictReader(io.StringIO(run("export", journal, "--spectra", "shots").stdout))
    assert [row["cleaning"] for row in spectra][:2] == ["True", "False"]


def test_each_value_names_its_own_model_through_a_swap_and_reprocessing(journal, bench, doubled, tmp_path):
    (tmp_path / "other.csv").write_text("wavelength,Cu\nintercept,3\n400,0")
    other = shotline.import_model(tmp_path / "other.csv", shotline.load_instrument(bench), "none")
    log_bursts(journal, shotline.Setup.load(bench, [doubled, other]), 7)  # only the seventh is new
    Reprocessing(journal, out=tmp_path / "again").run(workers=1)
    for folder in journal, tmp_path / "again":
        bursts = [row for row in table_of(folder, tmp_path / "t.parquet") if row["type"] == "burst"]
        named = [(row["quantity"], row["model_name"]) for row in bursts[-3:]]
        assert named == [("share", "share"), ("share", "twice"), ("Cu", "other")]


def test_only_a_physics_models_weights_are_scaled_to_a_total():
    physics, olivine = (shotline.load_model(name) for name in ("marscode-rocks", "olivine-pls"))
    manifests = {model.digest: model.manifest for model in (physics, olivine)}
    composition = {name: {"value": 1.0} for name in ("Fo", "SiO2", "temperature_ev")}
    result = {"type": "burst", "time": 0, "model": "+".join(manifests), "composition": composition}
    result |= {"units": {}, "elements": []}
    found = [(row["model_name"], row["scaled_to"]) for row in rows([result], manifests=manifests.get)]
    assert found == [("olivine-pls", None), ("marscode-rocks", 100), ("marscode-rocks", None)]
    assert next(rows([result], manifests=manifests.get))["trained_on"] == "simulated"


def test_an_extrapolated_value_is_not_in_the_table(tmp_path, bench):
    (tmp_path / "wild.csv").write_text("wavelength,Cu\nintercept,321\n400,0")
    wild = shotline.import_model(tmp_path / "wild.csv", shotline.load_instrument(bench), "none")
    log_bursts(tmp_path / "data", shotline.Setup.load(bench, [wild]), 1)
    with shotline.Archive(tmp_path / "data") as archive:
        assert list(archive.results())[-1]["extrapolated"]["Cu"]["value"] == 321
    burst = table_of(tmp_path / "data", tmp_path / "t.parquet")[-1]
    assert (burst["value"], burst["model_name"]) == (None, "wild")


def test_elements_and_alarms_are_in_the_table():
    alarm = {"type": "alarm", "time": 0, "name": "disk", "state": "raised", "message": "low\r=1+1"}
    write_csv(
        [
            alarm,
            {
                "type": "burst",
                "time": 0,
                "elements": ["O", "Si"],
                "composition": None,
                "units": {},
                "model": None,
            },
        ],
        file := io.StringIO(),
    )
    first, second = csv.DictReader(io.StringIO(file.getvalue(), newline=""))
    assert (first["alarm"], first["message"], second["elements"]) == ("disk", "low\n=1+1", "O Si")


@pytest.mark.parametrize("of", ["bursts", "shots"])
def test_replayed_spectra_are_the_live_ones_in_each_format(tmp_path, bench, of):
    log_bursts(tmp_path / "live", shotline.Setup.load(bench, spectra=True), 3)
    with shotline.Archive(tmp_path / "live") as archive:
        live = [each["spectrum"] for each in archive.results() if each["type"] + "s" == of]
        for name, form in ("s.parquet", None), ("s.csv", None), ("pyhat.csv", "pyhat"):
            write(Spectra(archive, of, Selection()), tmp_path / name, form)
    assert pq.read_table(tmp_path / "s.parquet")["spectrum"].to_pylist() == live
    np.testing.assert_array_equal(shotline.read_recording(tmp_path / "pyhat.csv").shots, live)
    assert list(read_standards(tmp_path / "pyhat.csv").units) == ["share"]
    for name in "s.csv", "pyhat.csv":
        assert "\n'=1+1," in (tmp_path / name).read_text()


def test_a_burst_with_some_frames_deleted_is_counted_and_left_out(journal, tmp_path):
    with Journal(journal) as writing:
        writing.rows(
            "DELETE FROM frames WHERE id <= 9"
        )  # the first burst's seven messages, and two of the second's
    done = run("export", journal, "--spectra", "shots", "--format", "pyhat", "--out", tmp_path / "p.csv")
    assert "deleted their frames: 2" in done.stderr
    assert shotline.read_recording(tmp_path / "p.csv").shots.shape == (16, 200)
    assert len(standards := read_standards(journal)) == 4
    assert "frames: 2" in standards.remarks[0]


def test_a_journal_is_never_overwritten(journal, tmp_path):
    (tmp_path / "link.csv").hardlink_to(journal / "journal.sqlite")
    for out in journal / "journal.sqlite", journal / "journal.sqlite-wal", tmp_path / "link.csv":
        with pytest.raises(shotline.InputError, match="never overwritten"):
            write([], out, "csv")


@pytest.mark.parametrize("text", ["yesterday", "nan", "1.2.3", "9" * 30])
def test_a_bad_time_is_refused(text):
    with pytest.raises(shotline.InputError, match="expected one like"):
        parse_time(text)


def test_logged_standards_give_the_live_means(journal, bench):
    standards, instrument = read_standards(journal), shotline.load_instrument(bench)
    data = collect(instrument, standards.takes(instrument), standards.units)
    with shotline.Archive(journal) as archive:
        live = list(Spectra(archive, "bursts", Selection()))
    np.testing.assert_array_equal(data.means, [each.values for each in live])
    assert data.values[:, 0].tolist() == [each.known["share"] for each in live]


@pytest.mark.slow
def test_a_journal_trains_a_model(tmp_path, bench):
    log_bursts(tmp_path / "data", shotline.Setup.load(bench), 15)
    (row,) = run_json("model", "train", tmp_path / "data", "--instrument", bench, "--out", tmp_path / "m.npz")
    assert row["rmse_test"] < row["rmse_mean"] / 5


def test_the_table_tells_which_frames_are_missing():
    gaps = ("shot", 4, [[2, 2], [7, 9]]), ("dark", 1, [[1, 1]]), ("burst", 2, [])
    results = [{"type": "missing", "time": 0, "frames": f, "count": n, "runs": runs} for f, n, runs in gaps]
    write_csv(results, file := io.StringIO())
    assert [row["reason"] for row in csv.DictReader(io.StringIO(file.getvalue()))] == [
        "4 shots never came: 2 7-9",
        "1 dark never came: 1",
        "2 bursts never came: before this one",
    ]


def test_a_wide_table_has_a_row_for_each_result_and_units_in_its_headings(journal, tmp_path):
    with shotline.Archive(journal) as archive:
        bursts = [each for each in archive.results() if each["type"] == "burst"]
    shotline.export(journal, tmp_path / "wide.csv", format="wide", types="burst")
    table = list(csv.DictReader(io.StringIO((tmp_path / "wide.csv").read_text())))
    heading = f"share ({bursts[0]['units']['share']})"
    assert [float(row[heading]) for row in table] == [b["composition"]["share"]["value"] for b in bursts]
    assert [row["target"] for row in table[:2]] == ["T0", "'=1+1"]

    with pytest.raises(shotline.InputError, match="share comes in several units"):
        write([bursts[0], bursts[1] | {"units": {"share": "ppb"}}], tmp_path / "mixed.csv", "wide")
    assert not (tmp_path / "mixed.csv").exists()
