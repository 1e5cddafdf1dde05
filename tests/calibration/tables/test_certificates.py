"""Tables of standards as certificates of analysis write them."""

import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from shotline.calibration.dataset import Dataset
from shotline.calibration.standards import read_standards
from shotline.calibration.tables.class_table import read_classes
from shotline.calibration.tables.headings import read_heading
from shotline.errors import InputError
from shotline.models.plasma.totals import counted_once


@pytest.fixture(params=["csv", "xlsx", "transposed"])
def read(request, tmp_path):
    """Takes the header and the rows, with | between cells. Gives the units, the values and the remarks."""

    def read(header, *lines, below=()):
        rows = [["file", "sample", *header.split("|")]]
        for at, line in enumerate(lines):
            (tmp_path / f"{at}.txt").write_text("1")
            rows.append([f"{at}.txt", f"S{at}", *line.split("|")])
        rows += [line.split("|") for line in below]
        path = tmp_path / "table"
        if request.param == "xlsx":
            book = Workbook()
            for row in rows:
                book.active.append(row)
            book.save(path)
        else:
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(rows if request.param == "csv" else zip(*rows, strict=True))
        standards = read_standards(path)
        return standards.units, [rows[0].known for rows in standards.sets], " ".join(standards.remarks)

    return read


HEADINGS = """ppm Li|Li|ppm; Au g/t|Au|g/t; Rb \uff08ppm\uff09|Rb|ppm; Li_ppm|Li|ppm; (ppb) Au|Au|ppb
%SiO2|SiO2|wt%
Sr {ug/g}|Sr|µg/g; Sr µg g⁻¹|Sr|µg/g; Zn, mg/kg|Zn|mg/kg; Au, Gold (ppm)|Au|ppm; Copper (Cu) %|Cu|wt%
SiO2_pct|SiO2|wt%; Au (oz/t)|Au|oz/t; Li mmol/kg|Li|mmol/kg; Ni at.%|Ni|at%; Li in ppm|Li|ppm
FeO total|FeOT|wt%; TFe2O3|Fe2O3T|wt%; Fe2O3(T) (wt.%)|Fe2O3T|wt%; FeO*|FeOT|wt%; Total S|S|wt%
Total Fe|Fe|wt%; Total iron as Fe2O3|Fe2O3T|wt%; LOI1000|LOI|wt%; L.O.I.|LOI|wt%; MgO†|MgO|wt%
SiO2 (XRF)|SiO2|wt%; Se (ppm)|Se|ppm; U ppm|U|ppm; Low-Ca pyroxene|Low-Ca pyroxene|wt%; H2O+|H2O+|wt%
Hardness (HV)|Hardness|HV; CaO (% m/m)|CaO|wt%; Fe2O3tot|Fe2O3T|wt%; S|S|wt%; Ba.ppm|Ba|ppm
W %|W|wt%; Stot|S|wt%; Cr p.p.m.|Cr|ppm; Li (mg per kg)|Li|mg/kg; H2OP(WT%)|H2O+|wt%"""


@pytest.mark.parametrize("read", ["csv"], indirect=True)
@pytest.mark.parametrize("case", HEADINGS.replace("\n", "; ").split("; "))
def test_names_and_units(read, case):
    heading, name, unit = case.split("|")
    assert read(heading, "1.5")[0] == {name: unit}


def test_statistics_and_sums_are_left_out(read):
    others = "CaO SD|±|±|CaO_RMSEP|CaO +/-|2σ|95% Low|High|n|CaO_shots_stdev|CaO (1s)|Sum of oxides|Total (%)"
    units, _, remarks = read(f"CaO|{others}|CaO U|O=F", "15" + "|2" * 15)
    assert units == {"CaO": "wt%"}
    assert remarks.count("is left out") == 15


def test_elements_are_told_from_the_symbols_of_statistics(read):
    assert list(read("SiO2|U|k|MgO|U|k|S|Total S", "50|1|2|7|1|2|1|2")[0]) == ["SiO2", "MgO", "S", "S total"]


def test_cells(read):
    cells = ["49.9 ± 0.6", "49.9(6)", "49.9 +/- 0.6", "(49.9)", "49.9*", "49.9ᵃ", "49.9 b", "49.9²", "~49.9"]
    empty = ["Bal.", "tr", "bdl", "-", "0.1–0.3", "1-2", ">10", "-0.01"]
    _, known, remarks = read("SiO2", *cells, *empty)
    assert known == [{"SiO2": 49.9}] * len(cells) + [{}] * len(empty)
    assert all(words in remarks for words in ("for information", "A balance", "negative"))


def test_negative_values_and_a_row_of_totals(read):
    _, known, remarks = read(
        "LOI|Cr (ppm)", "-0.54|-5", "1.2|18", "(0.5)|1", below=["Total||0.66|13", "|SD|1|2"]
    )
    assert known == [{"LOI": -0.54}, {"LOI": 1.2, "Cr": 18}, {"Cr": 1}]
    assert all(words in remarks for words in ("(Total)", "(SD)", "Cr in"))


def test_traces_with_no_unit(read):
    units, _, remarks = read("SiO2|Li|Ba|S", "49.9|4.8|130|0.1")
    assert units == {"SiO2": "wt%", "Li": "ppm", "Ba": "ppm", "S": "wt%"}
    assert "ppm is assumed" in remarks
    assert read("SiO2|MgO|Rb", "60|30|67")[0]["Rb"] == "ppm"
    assert read("SiO2|Cu", "60|8.4")[0]["Cu"] == "wt%"
    with pytest.raises(InputError, match="at most 100"):
        read("Cu|Zn", "699|30")


def test_decimal_commas_with_uncertainties(tmp_path):
    (tmp_path / "a.txt").write_text("1")
    (path := tmp_path / "table.csv").write_text("file;sample;MgO\na.txt;A;7,23 ± 0,12\n", encoding="utf-8")
    assert read_standards(path).sets[0][0].known == {"MgO": 7.23}


def test_a_transposed_table_is_spoken_of_as_it_was_saved(tmp_path):
    (tmp_path / "a.txt").write_text("1")
    path = tmp_path / "table.csv"
    path.write_text("Rocks\nfile,unit,a.txt\nsample,,A\nclass,,basalt\nLi,ppm,lots\n")
    assert read_classes(path)[1] == {"A": "basalt"}
    path.write_text("Rocks\nfile,unit,a.txt\nsample,,A\nLi,ppm,4x\n")
    with pytest.raises(InputError, match=r"column 3, line 4 \(Li\)"):
        read_standards(path)


@pytest.mark.parametrize(
    ("names", "counted"),
    [
        ("SiO2 FeO Fe2O3 Fe2O3T", "SiO2 Fe2O3T"),
        ("FeO Fe2O3", "FeO Fe2O3"),
        ("Fe2O3T FeOT Fe", "FeOT"),
        ("S SO3 Mn MnO", "S MnO"),
        ("CaO LOI H2O+ H2O- CO2", "CaO LOI"),
        ("Cu Zn O quartz", "Cu Zn O quartz"),
    ],
)
def test_nothing_is_counted_twice(names, counted):
    assert counted_once(names.split()) == counted.split()


def test_a_physics_model_counts_each_element_once():
    units = {"Fe": "wt%", "FeO": "wt%", "S": "wt%", "SO3": "wt%", "Li": "µg/g"}
    values, rows = np.array([[7.773, 4, 1, 2.497, 20]]), np.zeros((1, 1))
    (standard,) = Dataset(None, units, np.array(["a"]), values, rows, rows, np.zeros(1), None).by_weight(
        ["FeOT", "S"], ["Li"]
    )
    assert standard.assay == pytest.approx({"FeOT": 10, "S": 1}, rel=1e-3)


@given(st.text(" ()[]%/_,*±TFeO23ppmgtotal", max_size=20))
def test_any_heading_is_read(text):
    heading = read_heading(text)
    assert heading.name or heading.fault


@pytest.mark.parametrize(
    ("title", "names", "expected"),
    [
        ("Trace elements (ppm)", "Li,Rb,Au ppb", "ppm ppm ppb"),
        ("Trace elements (ppm)", "SiO2,Fe,Rb", "wt% wt% ppm"),
        ("All values in mg/kg with 95% limits", "Li,Fe,Rb", "mg/kg mg/kg mg/kg"),
        ("Oxides in wt% and traces in µg/g", "SiO2,MgO,Rb", "wt% wt% µg/g"),
        (",,Majors (wt%),Traces (ppm),Gold (ppb)", "Ti,Rb,Au", "wt% ppm ppb"),
        ("Brasses of 2024", "Cu,Zn,Pb", "wt% wt% wt%"),
    ],
)
def test_a_title_gives_its_unit_to_columns_without_one(tmp_path, title, names, expected):
    (tmp_path / "a.txt").write_text("1")
    (path := tmp_path / "table.csv").write_text(f"{title}\nfile,sample,{names}\na.txt,A,4.8,9.1,2\n", "utf-8")
    assert list(read_standards(path).units.values()) == expected.split()
