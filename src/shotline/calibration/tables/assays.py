"""The quantity columns of a table of standards: their names, units and values."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from shotline.calibration.tables.assay_cells import Note, gives_no_number, is_unassayed, split_value
from shotline.calibration.tables.headings import (
    ELEMENTS,
    Heading,
    is_formula,
    is_statistic,
    is_unit,
    read_heading,
    read_unit,
    units_in_title,
    usual_case,
    usual_unit,
)
from shotline.errors import InputError
from shotline.instruments.readers.text.cells import Row, Sheet
from shotline.models.plasma.totals import counted_once

MAX_PERCENT = 105
"""An assay of a pure oxide can pass 100% by its own error."""
MAX_GAIN_ON_IGNITION_PERCENT = 45
"""Metallic iron gains 43% as it turns to Fe2O3."""
_MAJORS = ("Si", "Al", "Fe", "Mg", "Ca", "Na", "K", "O")
_IN_PERCENT_OR_PPM = ("Ti", "Mn", "P", "S", "C", "H", "N", "F", "Cl")


@dataclass(frozen=True)
class Assays:
    """The unit of each quantity, and for each row of the table its assayed values."""

    units: dict[str, str]
    known: list[dict[str, float]]
    remarks: list[str]


def is_units_row(row: Row, file_column: int) -> bool:
    units = any(is_unit(text) or is_statistic(text) for text in row.cells)
    units |= not "".join(row.cells).strip("-[]()")
    numbers = any(map(split_value, row.cells)) and not any(map(is_unit, row.cells))
    return units and not numbers and row.cell(file_column).lower().strip("()[]") in ("", "-", "unit", "units")


def read_assays(
    sheet: Sheet, header: Row, units_row: Row | None, columns: Collection[int], titles: Sequence[Row] = ()
) -> Assays:
    """These columns of a sheet that holds only the rows of standards. `titles` stood above its header."""
    assays = Assays({}, [{} for _ in sheet.rows], [])
    kept = dict[str, int]()
    for at, heading in _headings(sheet, header, units_row, columns).items():
        name = heading.name
        texts = [text for row in sheet.rows if not is_unassayed(text := row.cell(at))]
        if reason := heading.fault or _why_left_out(name, texts):
            if name or texts:
                assays.remarks.append(f"Column {at + 1} ({name or 'no name'}) is left out: {reason}.")
            continue
        place = f"{sheet.path}, line {header.line}, column {at + 1}"
        if name in kept:
            raise InputError(f"{place}: found {name} again, expected one column for each quantity")
        unit, below = heading.unit, read_unit(units_row.cell(at)) if units_row else ""
        if len({usual_unit(name) if each == "%" else each for each in (unit, below) if each}) > 1:
            raise InputError(f"{place}: found {name} in {unit} and below it {below}, expected one unit")
        kept[name] = at
        assays.units[name] = unit or below or ("%" if any(text.endswith("%") for text in texts) else "")
    sheet = _with_decimal_mark(sheet, kept.values())
    assays.remarks.extend(_take_units_from_titles(titles, kept, assays.units))
    assays.remarks.extend(_settle_units(sheet, kept, assays.units))
    noted = defaultdict[Note, dict[str, list[str]]](dict)
    for name, at in kept.items():
        for row, known in zip(sheet.rows, assays.known, strict=True):
            value, note = _value(sheet, row, at, name, assays.units[name])
            if value is not None:
                known[name] = value
            if note:
                noted[note].setdefault(name, []).append(str(row.line))
        if not any(name in known for known in assays.known):
            del assays.units[name]
    for note, lines in noted.items():
        places = (f"{name} in line {', '.join(numbers)}" for name, numbers in lines.items())
        assays.remarks.append(f"{note}: {'; '.join(places)}.")
    if not assays.units:
        raise InputError(
            f"{sheet.path}, line {header.line}: found no column of assayed values, expected one such as SiO2"
        )
    return assays


def _headings(
    sheet: Sheet, header: Row, units_row: Row | None, columns: Collection[int]
) -> dict[int, Heading]:
    """Each column's heading, read in the light of the others."""
    headings = {at: read_heading(header.cell(at)) for at in columns}
    times = Counter(each.name for each in headings.values() if not each.fault)
    formulas = [name for name in times if is_formula(name) and name not in ("LOI", "n")]
    capitals = all(name == name.upper() for name in times) and any(
        name != "CO" and usual_case(name) != name for name in times
    )
    lower_case = all(name.islower() for name in formulas)
    for at, heading in headings.items():
        name, fault = heading.name, heading.fault
        # K, N, S, U and SE are elements, but also the symbols of statistics.
        repeated = name in ("N", "S", "U", "SE", "k", "n", "s", "u", "se") and header.cells.count(name) > 1
        unlike_elements = (name in ("k", "n", "s", "u") and not lower_case) or (name == "SE" and not capitals)
        counts = name in ("n", "N") and all(re.fullmatch(r"\d*", row.cell(at)) for row in sheet.rows)
        follows_statistic = is_statistic(header.cell(at - 1)) if at else False
        below = units_row.cell(at) if units_row else ""
        doubtful = (
            repeated or (unlike_elements and not below) or (counts and (name == "n" or follows_statistic))
        )
        if is_statistic(below) or (doubtful and not heading.unit and not (is_unit(below) and not repeated)):
            fault = "it is an uncertainty, a limit or a count"
        elif "+" in name and all(part.strip() in times for part in name.split("+")):
            fault = "it is a sum"
        elif times[name] > 1 and "tot" in header.cell(at).lower():
            name += " total"  # Total S beside S
        headings[at] = Heading(name if fault else usual_case(name, capitals), heading.unit, fault)
    return headings


def _why_left_out(name: str, texts: list[str]) -> str | None:
    if not texts:
        return "it has no values"
    # Under an element's or oxide's name, a column of misspelt numbers is an error and not a column of notes.
    if is_formula(name):
        numbers = any(re.match(r"[(\[]?[=<>≤~+−-]? ?[.,]?\d|=", text) for text in texts)
        return None if numbers or any(map(gives_no_number, texts)) else "it holds text"
    values = (text for text in texts if not text[-1].isalpha())  # 12a is a label
    return None if any(map(split_value, values)) else "it holds text"


def _with_decimal_mark(sheet: Sheet, columns: Collection[int]) -> Sheet:
    """Cells such as 49,9 ± 0,6 have had no say in the sheet's decimal mark."""
    parts = (split_value(row.cell(at)) for row in sheet.rows for at in columns)
    marks = {mark for each in parts if each for mark in ".," if mark in each["number"]}
    if marks == {","} and sheet.dialect.separator == ";":
        return replace(sheet, dialect=replace(sheet.dialect, decimal=","))
    return sheet


def _take_units_from_titles(
    titles: Sequence[Row], columns: dict[str, int], units: dict[str, str]
) -> Iterator[str]:
    """Fill in the `units` that only a title states, and give remarks."""
    taken = defaultdict[str, list[str]](list)
    for name in [name for name, unit in units.items() if not unit and is_formula(name)]:
        if unit := next(filter(None, (_unit_above(name, columns, row) for row in reversed(titles))), ""):
            units[name] = unit
            taken[usual_unit(name) if unit == "%" else unit].append(name)
    for unit, names in taken.items():
        yield f"{', '.join(names)}: the unit {unit} is taken from the title."


def _unit_above(name: str, columns: dict[str, int], title: Row) -> str:
    """The unit that a title gives a quantity, or "". Titles side by side each head a group of columns."""
    cells = [(at, text) for at, text in enumerate(title.cells) if text]
    heads_groups = bool(cells) and cells[-1][0] >= min(columns.values())
    texts = [text for at, text in cells if at <= columns[name]][-1:] if heads_groups else title.cells
    stated = units_in_title(text := " ".join(texts))
    percent = {unit for unit in stated if unit.endswith("%")}
    is_trace = name in ELEMENTS.values() and name not in _MAJORS
    if is_trace and stated - percent:
        stated -= percent
        has_oxides = any(is_formula(other) and other not in ELEMENTS.values() for other in columns)
        if percent and (name in _IN_PERCENT_OR_PPM or not has_oxides):
            return ""  # it may be a major or a trace
    elif not is_trace and (percent or name not in ELEMENTS.values() or "trace" in text.lower()):
        stated = percent
    elif is_trace and not heads_groups and re.search(r"(?i)major|oxide", text):
        return ""
    return stated.pop() if len(stated) == 1 else ""


def _settle_units(sheet: Sheet, columns: dict[str, int], units: dict[str, str]) -> Iterator[str]:
    """Fill in the `units` that are not stated, and give remarks. Beside oxides, traces may be in ppm."""
    unstated = [name for name, unit in units.items() if not unit]
    units.update({name: usual_unit(name) for name, unit in units.items() if unit in ("", "%")})
    if unclear := [name for name in unstated if " " in name and is_formula(name.split()[0])]:
        yield f"No unit is recognised in {', '.join(unclear)}, so wt% is assumed."
    elements = [name for name in unstated if name in ELEMENTS.values() and name not in _MAJORS]
    in_percent = [name for name, unit in units.items() if unit == "wt%" and name not in ELEMENTS.values()]
    if not elements or not (oxides := counted_once(filter(is_formula, in_percent))):
        return

    def overflows(names: list[str]) -> bool:
        totals = (sum(_amount(sheet, row.cell(columns[name])) for name in names) for row in sheet.rows)
        return max(totals) > MAX_PERCENT

    traces = [name for name in elements if name not in _IN_PERCENT_OR_PPM]
    in_ppm = [name for name in elements if name not in traces and overflows([name])]
    if traces and (overflows(traces) or (overflows(oxides + traces) and not overflows(oxides))):
        in_ppm += traces
    units.update(dict.fromkeys(in_ppm, "ppm"))
    advice = "If that is wrong, give the unit in the header, as in"
    if in_ppm:
        yield (
            f"{', '.join(in_ppm)}: no unit is given and the values are too high for wt%, so ppm is assumed. "
            f"{advice} '{in_ppm[0]} (ppb)'."
        )
    if doubtful := [name for name in (elements if in_ppm else traces) if name not in in_ppm]:
        yield f"{', '.join(doubtful)}: no unit is given, so wt% is assumed. {advice} '{doubtful[0]} (ppm)'."


def _amount(sheet: Sheet, text: str) -> float:
    """What a cell surely adds to a total."""
    parts = split_value(text)
    value = sheet.dialect.value(parts["number"]) if parts and not parts["limit"] else 0
    return value if value > 0 else 0


def _value(sheet: Sheet, row: Row, column: int, name: str, unit: str) -> tuple[float | None, Note | None]:
    """A cell's value, which is None if it was not assayed, and what to tell the user."""
    text, percent = row.cell(column), unit.endswith("%")
    if is_unassayed(text):
        return None, None
    parts = split_value(text.removesuffix(unit))
    if not parts and gives_no_number(text):
        return None, Note.NO_NUMBER
    if name == "LOI" and re.fullmatch(r"\([\d.,]+\)", text):  # as a spreadsheet's accounting format writes it
        return None, Note.EITHER_SIGN
    value = sheet.dialect.value(parts["number"]) if parts and (percent or not parts["percent"]) else math.nan
    lowest = -MAX_GAIN_ON_IGNITION_PERCENT if name == "LOI" else 0
    if text.startswith("="):
        expected = "a formula's value. Open the table in a spreadsheet program and save it"
    elif not parts or not math.isfinite(value):
        mark = sheet.dialect.decimal
        expected = f"a number such as 1234{mark}5, a limit such as <0{mark}01, n.d. or an empty cell"
    elif value < lowest and is_unit(unit) and unit != "‰":
        if not percent or value >= -1:  # laboratories write -5 for "below 5"
            return None, Note.NEGATIVE
        expected = f"{lowest} {unit} or more. Leave the cell empty if it was not assayed"
    elif percent and value > MAX_PERCENT:
        expected = f"at most 100 {unit}. Give any other unit in the header, as in '{name} (ppm)'"
    else:
        return value / 2 if parts["limit"] else value, Note.INDICATIVE if parts["doubt"] else None
    place = f"{sheet.path}, line {row.line}, column {column + 1} ({name})"
    raise InputError(f"{place}: found {text[:40]!r}, expected {expected}")
