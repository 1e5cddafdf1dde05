import csv
import re
import subprocess
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from support.rig import COMMAND

from shotline import load_instrument
from shotline.calibration.standards import read_standards
from shotline.calibration.tables import entries
from shotline.calibration.tables.headings import usual_case
from shotline.errors import InputError
from shotline.instruments.draft import draft_instrument
from shotline.instruments.readers import registry as readers
from shotline.instruments.readers.unpacking import workbook


@pytest.fixture
def table(tmp_path):
    """Writes a table beside the spectra a.txt and b.txt, and reads it."""
    for height, name in enumerate("ab", 1):
        (tmp_path / f"{name}.txt").write_text("".join(f"{400 + i / 2}\t{height}\n" for i in range(40)))

    def read(content):
        path = tmp_path / ("table.csv" if isinstance(content, str) else "table.xlsx")
        if isinstance(content, str):
            path.write_text(content, encoding="utf-8")
        else:
            book = Workbook()
            book.active.append(["Read me"])
            sheet = book.create_sheet()
            for row in content:
                sheet.append(row)
            sheet["D2"].number_format = "0.0%"
            book.save(path)
        return read_standards(path)

    return read


def takes(standards):
    _, recording, _ = next(readers.read_recordings(dict.fromkeys(row.file for row in standards.sets[0])))
    return list(standards.takes(draft_instrument(recording)))


def test_a_table_as_people_type_it(table):
    standards = table(
        "Our standards\n\nsio2 (Wt. %);SAMPLE;Li [ppm];File;fo;Notes;Total;feot\n"
        "45,5;BHVO 2;<0,01;.\\a.txt;90;2nd try;99,1;n.d.\n;;;\nbdl;bhvo2;350;b.txt;-;;98;1,5\n"
    )
    assert list(standards.units.items()) == [("SiO2", "wt%"), ("Li", "ppm"), ("Fo", "mol%"), ("FeOT", "wt%")]
    assert [(take.target, take.known, take.recording.shots.max()) for take in takes(standards)] == [
        ("BHVO 2", {"SiO2": 45.5, "Li": 0.005, "Fo": 90}, 1),
        ("BHVO 2", {"Li": 350, "FeOT": 1.5}, 2),
    ]
    assert all(word in " ".join(standards.remarks) for word in ("Notes", "Total", "bhvo2"))


def test_units_row_cobalt_and_a_file_without_a_row(table):
    standards = table("FILE,SAMPLE,SIO2,CO\n,,%,ppm\na.txt,A,1,200\n")
    assert standards.units == {"SiO2": "wt%", "Co": "ppm"}
    assert "no row: b.txt." in standards.remarks[0]
    assert list(table("file,sample,SiO2,CO,co\na.txt,A,1,2,3\n").units) == ["SiO2", "CO", "Co"]
    assert table("file,sample,Si O₂\n,,-\na.txt,A,1\n").units == {"SiO2": "wt%"}


@given(st.sampled_from(["CoO", "CO2", "SO3", "P2O5", "Fe2O3T", "H2O", "Mo", "MoO3", "Fa"]), st.randoms())
def test_any_letter_case(name, random):
    assert usual_case("".join(random.choice([c.lower(), c.upper()]) for c in name)) == name


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a.txt,A,1\nb.txt,B,high", r"line 3, column 3 \(MgO\): found 'high'"),
        ("a.txt,A,4 ppm", "line 2, column 3"),
        ("a.txt,A,-999", "expected 0 wt% or more"),
        ("a.txt,A,350", "at most 100 wt%"),
        ("a.txt,A,1,5", "line 2: found 4 cells"),
        ("c.txt,C,1\na.txt,A,1\n,D,2", "line 2: .*c.txt: no such file\n  line 4: the file cell is empty"),
        ("a.txt,A,1\n./a.txt,B,2", "lines 2, 3: a.txt is listed again"),
        ("a.txt,,1", "no name"),
        ("a.txt,A,n.d.", "no column of assayed values"),
        ("", "a header alone"),
    ],
)
def test_bad_rows_are_named(table, rows, message):
    with pytest.raises(InputError, match=message):
        table(f"file,sample,MgO\n{rows}\n")


def test_workbook_with_percent_cells_and_formulas(table, tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"line 2, column 3.*a formula's value"):
        table([["file", "sample", "MgO", "CaO"], ["a.txt", 7, "=1+2", 0.125]])
    saved = tmp_path / "saved.xlsx"
    with ZipFile(tmp_path / "table.xlsx") as old, ZipFile(saved, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(rb"<v ?/>|<v></v>", b"<v>3</v>", old.read(name)))
    assert [(t.target, t.known) for t in takes(read_standards(saved))] == [("7", {"MgO": 3, "CaO": 12.5})]
    for limit in ("MAX_CELLS", "MAX_UNPACKED_BYTES"):
        monkeypatch.setattr(workbook, limit, 5)
        with pytest.raises(InputError, match=r"limit (of|is) 5"):
            read_standards(saved)
    saved.write_bytes(saved.read_bytes()[:500])
    with pytest.raises(InputError, match="damaged"):
        read_standards(saved)


def test_pyhat_samples_are_named_by_their_target_column(table):
    axis, counts = ",".join(str(400.1 + i / 2) for i in range(20)), ",5,9" * 10
    standards = table(
        f"meta,meta,comp{',wvl' * 20}\nfile,Target,mgo,{axis}\nx,A,1{counts}\ny,a,1{counts}\nz,B,{counts}\n"
    )
    assert [(t.target, t.known) for t in takes(standards)] == [("A", {"MgO": 1})] * 2 + [("B", {})]


def test_measured_pyhat_table_as_table_and_as_file(measured, table, monkeypatch):
    path = measured / "jsc" / "sodium_window_103_samples.csv"
    rows = list(csv.reader(path.read_text().splitlines()))[2:]
    own = read_standards(path)
    listed = table("file,sample,SiO2\n" + "".join(f"{path},{r[0].lower()},{r[1]}\n" for r in rows[::-1]))
    instrument, reads, read = draft_instrument(readers.read_recording(path)), [], readers.read_file
    for module in (readers, entries):
        monkeypatch.setattr(module, "read_file", lambda *arguments: reads.append(1) or read(*arguments))
    for standards, expected in ((own, rows), (listed, rows[::-1])):
        assert len(standards) == 103
        for take, row in zip(standards.takes(instrument), expected, strict=True):
            assert (take.target.upper(), take.known) == (row[0], {"SiO2": float(row[1])})
            np.testing.assert_array_equal(take.recording.shots, [np.array(row[2:], float)])
    assert len(reads) == 2
    with pytest.raises(InputError, match=r"line 2: .* has no sample 'X'"):
        takes(table(f"file,sample,SiO2\n{path},X,1\n"))


def test_measured_spectrometers_join(measured, table):
    files = sorted((measured / "jsc").glob("TestBasalt_*"))
    standards = table("file,sample,SiO2\n" + "".join(f"{file},basalt,50\n" for file in files))
    (take,) = takes(standards)
    assert (len(standards), len(take.recording.channel_pixels), take.known) == (1, 3, {"SiO2": 50})
    with pytest.raises(InputError, match="lines 2, 3, 4: found different values"):
        takes(table("file,sample,SiO2\n" + "".join(f"{f},basalt,{n}\n" for n, f in enumerate(files))))


def test_what_the_simulator_writes(tmp_path):
    subprocess.run([*COMMAND, "simulate", "olivine", "--bursts", "2", "--out", tmp_path], check=True)
    standards = read_standards(tmp_path / "standards.csv")
    truth = [float(row["Fo"]) for row in csv.DictReader((tmp_path / "truth.csv").read_text().splitlines())]
    assert (standards.units["Fo"], standards.remarks) == ("mol%", [])
    assert [take.known["Fo"] for take in standards.takes(load_instrument("marscode"))] == truth
