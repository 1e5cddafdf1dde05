"""The general reader: a block of numbers under a header, with shots in its rows or its columns."""

import re
from dataclasses import replace
from pathlib import Path
from typing import get_args

import numpy as np

from shotline.errors import InputError
from shotline.instruments.readers.text.axis import Axis, is_axis, is_count, names_axis, role
from shotline.instruments.readers.text.block import NUMERIC, Block, find_block
from shotline.instruments.readers.text.cells import NUMBER, Row, trimmed
from shotline.instruments.readers.text.layout import Layout, ShotsIn, arrange, choose
from shotline.instruments.recording import Level, Recording

OCEANVIEW = "OceanView export"
SUMMARY_ROWS = ("total", "sum", "mean", "average")
"""A row of a PyHAT table that has one of these names is no sample."""

_OXIDE = re.compile(r"(SiO2|TiO2|Al2O3|FeOT?|Fe2O3T?|MgO|CaO|Na2O|K2O|MnO|P2O5)( ?\(?wt.*)?")


def read_table(path: Path, shots_in: ShotsIn | None, axis: Axis | None) -> Recording:
    block = find_block(path)
    top, below = block.row(0), replace(block, lines=block.lines[1:])
    if not below.lines or not _is_heading(top, below):
        recording = _read_matrix(block, shots_in, axis)
    elif _heads_pixels(top, below, shots_in):
        recording = _read_under_axis(top, below, axis)
    else:
        recording = _read_matrix(replace(below, header=[*block.header, top]), shots_in, axis)
    return _with_notes(recording, block)


def _number_columns(row: Row) -> list[int]:
    return [at for at, cell in enumerate(row.cells) if NUMBER.fullmatch(cell)]


def _is_heading(top: Row, below: Block) -> bool:
    """Whether the first row with numbers labels the columns, as `time,240.1,240.2` or `nm,1,2,3` do."""
    run = _number_columns(top)
    if not run or run[-1] - run[0] >= len(run):
        return False
    values = np.array([below.dialect.value(top.cells[at]) for at in run])
    if _pyhat_kinds(below):
        return True
    if set(below.numeric_columns()) <= set(run) or run[0] == 0:
        return False
    if role(top.cells[0]) in ("wavelength", "pixel"):
        return True
    if any(names_axis(row.cells) and len(row.cells) == len(top.cells) for row in below.header[-1:]):
        return False  # the columns have their names, so this is a spoilt row
    return is_count(values) or (len(run) >= 8 and is_axis(values))


def _heads_pixels(top: Row, below: Block, shots_in: ShotsIn | None) -> bool:
    """Whether a heading's numbers are the axis. Otherwise they name the shots."""
    if shots_in or _pyhat_kinds(below):
        return shots_in != "columns"
    run = _number_columns(top)
    along = np.array([below.dialect.value(top.cells[at]) for at in run])
    down = np.array([below.dialect.value(below.row(at).cells[0]) for at in range(min(len(below.lines), 50))])
    corner = role(top.cells[0])
    if run[0] > 1 or not is_axis(down) or (top.cells[0] and corner not in ("wavelength", "pixel")):
        return is_axis(along) and not (is_axis(down) and not is_count(down) and is_count(along))
    if not is_axis(along) or is_count(along) != is_count(down):
        return is_axis(along) and not is_count(along)
    if corner in ("wavelength", "pixel") and len(below.lines) > len(run):
        return False
    raise InputError(
        f"{below.path}, line {top.line}: both this row and the first column could be the axis. "
        "Give --shots-in rows or --shots-in columns"
    )


def _read_under_axis(top: Row, block: Block, axis: Axis | None) -> Recording:
    """A frame in each row, under its axis. The columns to either side tell of the frame."""
    run = _number_columns(top)
    for at in (run[0] - 1, run[-1] + 1):
        if 0 <= at < len(top.cells) and (
            NUMERIC.fullmatch(top.cells[at]) or re.search(r"\d[.,]\d", top.cells[at])
        ):
            block.dialect.number(block.path, top, at)  # a spoilt end of the axis
    points = [block.dialect.number(block.path, top, at) for at in run]
    before = top.cells[: run[0]]
    if (found := len(trimmed(block.row(0).cells))) > len(top.cells):
        # OceanView may leave too few cells before the axis for the two time stamps of each row.
        if any(before) or found - len(run) > 2 or NUMBER.fullmatch(block.row(0).cells[0]):
            raise InputError(f"{block.path}, line {top.line}: found {len(top.cells)} cells, expected {found}")
        run = list(range(found - len(run), found))
    corner = next((cell for cell in before if role(cell) in ("wavelength", "pixel", "foreign")), "")
    series = np.vstack([points, block.numbers(run)])
    lines = [top.line, *(line.number for line in block.lines)]
    sides = [
        row.cells[: run[0]] + row.cells[run[-1] + 1 :] for row in map(block.row, range(len(block.lines)))
    ]

    def read(names: list[str], timed: bool = False) -> Recording:
        return arrange(Layout(block.path, "rows", series, [corner, *names], lines), axis, 0, timed)

    if kinds := _pyhat_kinds(block):
        if (wanted := kinds.count("wvl")) != len(run):
            raise InputError(
                f"{block.path}, line {top.line}: found {len(run)} wavelengths, expected {wanted}"
            )
        meta = [kind for kind in kinds if kind != "wvl"].index("meta") if "meta" in kinds else len(kinds)
        targets = ["".join(cells[meta:][:1]) or f"{block.path.stem}-{n}" for n, cells in enumerate(sides, 1)]
        names = [target if target.lower() in SUMMARY_ROWS else "" for target in targets]
        samples = tuple(target for target, name in zip(targets, names, strict=True) if not name)
        return replace(read(names), format="PyHAT table, a sample in each row", targets=samples or None)
    titles = [re.sub(r"[\W_]+", " ", cell.lower()) for cell in before]
    if states := [
        titles.index(name) for name in ("laser fire status", "force reset status") if name in titles
    ]:
        if len(states) < 2:
            raise InputError(
                f"{block.path}, line {top.line}: expected Laser Fire Status and Force Reset Status"
            )
        return replace(read(_frame_kinds(block, states), timed=True), format="Chandrayaan-3 level 0")
    return read(
        [next((cell for cell in cells if role(cell) in ("dark", "centre", "other")), "") for cells in sides]
    )


def _pyhat_kinds(block: Block) -> list[str]:
    """PyHAT's first header row, which calls each column meta, comp or wvl. Empty for any other table."""
    rows = ([cell.lower() for cell in row.cells] for row in block.header[-2:])
    return next((cells for cells in rows if cells.count("wvl") > 1), [])


def _frame_kinds(block: Block, columns: list[int]) -> list[str]:
    kinds = {(1.0, 0.0): "frame", (0.0, 1.0): "dark"}
    states = [(fire, reset) for fire, reset in block.numbers(columns).tolist()]
    for line, state in zip(block.lines, states, strict=True):
        if state not in kinds:
            raise InputError(
                f"{block.path}, line {line.number}: Laser Fire Status is {state[0]:g} and Force Reset Status "
                f"{state[1]:g}, expected 1 for one of them and 0 for the other"
            )
    return [kinds[state] for state in states]


def _read_matrix(block: Block, shots_in: ShotsIn | None, axis: Axis | None) -> Recording:
    columns = block.numeric_columns()
    if not columns:
        raise InputError(f"{block.path}, line {block.lines[0].number}: found text, expected numbers")
    titles = _column_titles(block, columns)
    if not any(role(title) == "wavelength" for title in titles) and any(map(_OXIDE.fullmatch, titles)):
        raise InputError(
            f"{block.path}: found a table of compositions ({', '.join(titles[:3])}…), expected spectra"
        )
    values = block.numbers(columns)
    labels = [""] * len(values)
    if columns[0] > 0 and not any(role(title) in ("wavelength", "pixel") for title in titles):
        labels = [block.row(at).cells[0] for at in range(len(values))]
    lines = [line.number for line in block.lines]
    rows = Layout(block.path, "rows", values, labels, lines)
    return arrange(choose(rows, Layout(block.path, "columns", values.T, titles, lines), shots_in), axis)


def _column_titles(block: Block, columns: list[int]) -> list[str]:
    """The header's name for each of these columns, with the unit from a row below it."""
    first = block.row(0)
    width = len(trimmed(first.cells))
    rows = [Row(row.line, _titles(block, row)) for row in block.header[-3:]]
    named = [row for row in rows if names_axis(row.cells) and len(row.cells) > 1]
    header = max(
        named, key=lambda row: (len(row.cells) >= width, row.cells[0] != "nm", row.line), default=None
    )
    if header is None:
        fits = rows and len(rows[-1].cells) == width and not any(map(NUMBER.fullmatch, rows[-1].cells))
        return [rows[-1].cells[at] if fits and at < width else "" for at in columns]
    titles = header.cells
    if len(titles) != width and not block.dialect.separator:
        if not any(role(title) in ("dark", "centre", "other") for title in titles):
            return [titles[0] if at == 0 else "" for at in columns]  # the other names decide nothing
        raise InputError(
            f"{block.path}, line {header.line}: found {len(titles)} words over {width} columns, "
            "expected one name for each. Remove the blanks inside names, or separate the cells with tabs"
        )
    # Commas that both separate cells and mark decimals show as more cells than names.
    if len(titles) > len(first.cells) or (len(titles) < width and block.dialect.separator == ","):
        raise InputError(
            f"{block.path}, line {first.line}: found {width} cells, "
            f"but line {header.line} names {len(titles)} columns"
        )
    for at, title in enumerate(titles):
        if at not in columns and role(title) in ("wavelength", "shot", "dark"):
            block.dialect.number(block.path, first, at)  # an empty column, or text
    if header is not rows[-1] and len(rows[-1].cells) == len(titles):
        titles = [f"{title} ({unit})" for title, unit in zip(titles, rows[-1].cells, strict=True)]
    return [titles[at] if at < len(titles) else "" for at in columns]


def _titles(block: Block, row: Row) -> list[str]:
    """Between blanks, a unit in brackets belongs to the word before it."""
    if block.dialect.separator is None and any(cell.startswith(("(", "[")) for cell in row.cells):
        return re.split(r" (?![(\[])", " ".join(row.cells))
    return trimmed(row.cells)


def _with_notes(recording: Recording, block: Block) -> Recording:
    """Add what the header tells: the kind of file, its level, and sizes that show a truncated file."""
    notes, pixels = block.notes, recording.shots.shape[1]
    declared = {"number of pixels in spectrum": pixels, "number of pixels in processed spectrum": pixels}
    if "continuumuvmin" in notes or "dnoiseiter" in notes:
        # The RDR product has the same header, and has not had the instrument's response applied.
        calibrated = not re.search(r"\dRDR", block.path.name.upper())
        recording = replace(recording, format="ChemCam CSV", level="calibrated" if calibrated else None)
    elif "spectcontrolbyte" in notes:
        recording = replace(recording, format="ChemCam read-out", level="raw")
    elif "spectrometer" in notes and ("xaxis mode" in notes or "number of pixels in spectrum" in notes):
        recording = replace(recording, format=OCEANVIEW)
    for key, found in declared.items():
        if notes.get(key, "").isdecimal() and float(notes[key]) != found:
            raise InputError(
                f"{block.path}, line {block.lines[-1].number}: found {found} pixels, "
                f"but the header announces {notes[key]}"
            )
    if (stated := notes.get("level", "").lower())[:1].isalpha():
        levels: dict[str, Level] = {level: level for level in get_args(Level)}
        if stated not in levels:
            raise InputError(
                f"{block.path}: found level = {stated[:40]}, expected one of {', '.join(levels)}"
            )
        recording = replace(recording, level=levels[stated])
    return replace(recording, simulated=notes.get("spectra") == "simulated")
