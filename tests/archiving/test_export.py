import csv
import io
from datetime import UTC, datetime

import numpy as np
import pyarrow.parquet as pq
import pytest
from journals import EPOCH, log_bursts
from rig import run, run_json

import shotline
from shotline.archiving.formats import write
from shotline.archiving.selection import Selection, parse_time
from shotline.archiving.spectra import Spectra
from shotline.calibration.dataset import collect
from shotline.calibration.standards import read_standards
from shotline.daemon.export import write_csv
from shotline.daemon.journal import Journal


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


def test_elements_and_alarms_are_in_the_table():
    alarm = {"type": "alarm", "time": 0, "name": "disk", "state": "raised", "message": "low\r=1+1"}
    write_csv([alarm, {"type": "burst", "time": 0, "elements": ["O", "Si"]}], file := io.StringIO())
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
        writing.delete_frames(9, 100)  # the first burst's seven messages, and two of the second's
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
    np.testing.assert_array_equal(data.means, [each["spectrum"] for each in live])
    assert data.values[:, 0].tolist() == [each["known"]["share"] for each in live]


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
