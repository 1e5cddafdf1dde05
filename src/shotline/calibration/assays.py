"""The quantity columns of a table of standards: their names, units and values."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass

from shotline.errors import InputError
from shotline.instruments.readers.text.cells import Row, Sheet

MAX_PERCENT = 105
"""An assay of a pure oxide can pass 100% by its own error."""

_SYMBOLS = """H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br
Kr Rb Sr Y Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb Dy Ho Er Tm Yb Lu Hf
Ta W Re Os Ir Pt Au Hg Tl Pb Bi Ra Th U Pu"""
_ELEMENTS = {symbol.lower(): symbol for symbol in _SYMBOLS.split()}
_NAMES = _ELEMENTS | {"fo": "Fo", "fa": "Fa", "loi": "LOI"}
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")

_UNIT = r"(?:wt|weight|mass|mol|at|vol)\.? ?-?%|%|pp[mb]|[mµμun]?g/k?g"
_HEADING = re.compile(rf"(.+?)(?: ?[(\[]([^()\[\]]*)[)\]]|(?:[ _,/]+| in |(?=%))({_UNIT}))", re.IGNORECASE)
_UNASSAYED = re.compile(r"[-–—−]*|n[./ ]*[da]\.?|b\.?d\.?(l\.?)?|< ?(lod|loq|dl)|nan|#n/a", re.IGNORECASE)
_NO_QUANTITY = re.compile(r"|totals?|sum|no\.?|nr\.?|#|id|index|unnamed: \d+", re.IGNORECASE)


@dataclass(frozen=True)
class Assays:
    """The unit of each quantity, and for each row of the table its assayed values."""

    units: dict[str, str]
    known: list[dict[str, float]]
    remarks: list[str]


def is_units_row(row: Row, file_column: int) -> bool:
    units = any(re.fullmatch(rf"[(\[]?({_UNIT})[)\]]?", text, re.IGNORECASE) for text in row.cells)
    units |= not "".join(row.cells).strip("-[]()")
    return units and row.cell(file_column).lower().strip("()[]") in ("", "-", "unit", "units")


def usual_case(name: str, capitals: bool = False) -> str:
    """sio2 as SiO2. CO is cobalt only in a header that is all in `capitals`. Other names stay as they are."""
    plain = name.translate(_SUBSCRIPTS).lower().replace(" ", "")
    if name == "CO" and not capitals:
        return name
    if plain in _NAMES:
        return _NAMES[plain]
    oxide = re.fullmatch(r"([a-z]{1,2}?)(\d?o\d*t?)", plain)
    return _ELEMENTS[oxide[1]] + oxide[2].upper() if oxide and oxide[1] in _ELEMENTS else name


def usual_unit(name: str) -> str:
    return "mol%" if name in ("Fo", "Fa") else "wt%"


def read_assays(sheet: Sheet, header: Row, units_row: Row | None, columns: Collection[int]) -> Assays:
    """These columns of a sheet that holds only the rows of standards."""
    assays = Assays({}, [{} for _ in sheet.rows], [])
    headings = {at: _heading(header.cell(at)) for at in columns}
    capitals = all(name == name.upper() for name, _ in headings.values()) and any(
        name != "CO" and usual_case(name) != name for name, _ in headings.values()
    )
    for at, (name, unit) in headings.items():
        name = usual_case(name, capitals)
        texts = [text for row in sheet.rows if not _UNASSAYED.fullmatch(text := row.cell(at))]
        if reason := _why_left_out(name, texts):
            if name or texts:
                assays.remarks.append(f"Column {at + 1} ({name or 'no name'}) is left out: {reason}.")
            continue
        place = f"{sheet.path}, line {header.line}, column {at + 1}"
        if name in assays.units:
            raise InputError(f"{place}: found {name} again, expected one column for each quantity")
        below = _unit(units_row.cell(at)) if units_row else ""
        if unit and below and unit != below:
            raise InputError(f"{place}: found {name} in {unit} and below it {below}, expected one unit")
        unit = assays.units[name] = usual_unit(name) if (unit or below) in ("", "%") else unit or below
        for row, known in zip(sheet.rows, assays.known, strict=True):
            if not _UNASSAYED.fullmatch(row.cell(at)):
                known[name] = _value(sheet, row, at, name, unit)
    if not assays.units:
        raise InputError(
            f"{sheet.path}, line {header.line}: found no column of assayed values, expected one such as SiO2"
        )
    return assays


def _heading(text: str) -> tuple[str, str]:
    """A column's name and unit. Brackets that qualify an oxide, as in FeO(T), are part of its name."""
    text = re.sub(r"(?i)(?<=[o3]) ?\((t|tot|total)\)", "T", " ".join(text.split()))
    parts = _HEADING.fullmatch(text)
    return (parts[1], _unit(parts[2] or parts[3] or "")) if parts else (text, "")


def _unit(text: str) -> str:
    text = text.strip("()[]- ")
    if not re.fullmatch(_UNIT, text, re.IGNORECASE):
        return text
    return re.sub("weight|mass", "wt", re.sub(r"[-. ]", "", text.lower()))


def _why_left_out(name: str, texts: list[str]) -> str | None:
    if _NO_QUANTITY.fullmatch(name):
        return "it is not a quantity"
    if not texts:
        return "it has no values"
    # Under an element's or oxide's name, a column of misspelt numbers is an error and not a column of notes.
    formula = usual_case(name.lower()) != name.lower()
    number = r"[=<>~+−-]? ?[.,]?\d.*|=.*" if formula else r"<? ?[-+−]?[.,]?\d[\d.,]*([eE][-+]?\d+)? ?%?"
    return None if any(re.fullmatch(number, text) for text in texts) else "it holds text"


def _value(sheet: Sheet, row: Row, column: int, name: str, unit: str) -> float:
    text, percent = row.cells[column], unit.endswith("%")
    value = sheet.dialect.value(text.removeprefix("<").removesuffix("%" if percent else "").strip())
    if text.startswith("="):
        expected = "a formula's value. Open the table in a spreadsheet program and save it"
    elif not math.isfinite(value):
        mark = sheet.dialect.decimal
        expected = f"a number such as 1234{mark}5, a limit such as <0{mark}01, n.d. or an empty cell"
    elif value < 0 and re.fullmatch(_UNIT, unit):
        expected = f"0 {unit} or more. Leave the cell empty if it was not assayed"
    elif percent and value > MAX_PERCENT:
        expected = f"at most 100 {unit}. Give any other unit in the header, as in '{name} (ppm)'"
    else:
        return value / 2 if text.startswith("<") else value
    place = f"{sheet.path}, line {row.line}, column {column + 1} ({name})"
    raise InputError(f"{place}: found {text[:40]!r}, expected {expected}")
