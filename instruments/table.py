"""The general reader: a block of numbers under a header, with shots in its rows or its columns."""

import re
from dataclasses import replace
from pathlib import Path
from typing import get_args

import numpy as np

from shotline.instruments.axis import Axis, is_axis, is_count, role
from shotline.instruments.block import Block, find_block
from shotline.instruments.cells import NUMBER, Row, trimmed
from shotline.instruments.errors import InputError
from shotline.instruments.layout import Layout, ShotsIn, arrange, choose
from shotline.instruments.recording import Level, Recording

OCEANVIEW = "OceanView export"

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
    if any("wvl" in row.cells for row in below.header[-1:]):
        return True
    if set(below.numeric_columns()) <= set(run) or run[0] == 0:
        return False
    return role(top.cells[0]) in ("wavelength", "pixel") or is_count(values) or is_axis(values)


def _heads_pixels(top: Row, below: Block, shots_in: ShotsIn | None) -> bool:
    """Whether a heading's numbers are the axis. Otherwise they name the shots."""
    if shots_in:
        return shots_in == "rows"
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
    points = [block.dialect.number(block.path, top, at) for at in run]
    if (found := len(trimmed(block.row(0).cells))) > len(top.cells):
        # OceanView leaves too few cells before the axis for the two time stamps of each row.
        if any(top.cells[: run[0]]) or found - len(run) > 2 or NUMBER.fullmatch(block.row(0).cells[0]):
            raise InputError(f"{block.path}, line {top.line}: found {len(top.cells)} cells, expected {found}")
        run = list(range(found - len(run), found))
    series = np.vstack([points, block.numbers(run)])
    sides = [
        row.cells[: run[0]] + row.cells[run[-1] + 1 :] for row in map(block.row, range(len(block.lines)))
    ]
    titles = [cell.lower() for cell in top.cells[: run[0]]]
    kinds = block.header[-1].cells if block.header else []
    names = [
        next((cell for cell in cells if role(cell) in ("dark", "centre", "other")), "") for cells in sides
    ]
    labels: tuple[str, ...] | None = None
    form = "table, shots in rows"
    if "wvl" in kinds:
        if (found := kinds.count("wvl")) != len(run):
            raise InputError(f"{block.path}, line {top.line}: found {len(run)} wavelengths, expected {found}")
        labels = tuple(_sample_name(block, at, kinds) for at in range(len(sides)))
        names, form = [""] * len(sides), "PyHAT table, a sample in each row"
    elif {"laser fire status", "force reset status"} <= set(titles):
        states = titles.index("laser fire status"), titles.index("force reset status")
        names, form = _frame_kinds(block, states), "Chandrayaan-3 level 0"
    corner = next(
        (cell for cell in top.cells[: run[0]] if role(cell) in ("wavelength", "pixel", "foreign")), ""
    )
    lines = [top.line, *(line.number for line in block.lines)]
    recording = arrange(Layout(block.path, "rows", series, [corner, *names], lines), axis, axis_at=0)
    return replace(recording, format=form, targets=labels)


def _sample_name(block: Block, index: int, kinds: list[str]) -> str:
    name = block.row(index).cells[kinds.index("meta")] if "meta" in kinds else ""
    return name or f"{block.path.stem}-{index + 1}"


def _frame_kinds(block: Block, columns: tuple[int, int]) -> list[str]:
    kinds = {(1.0, 0.0): "shot1", (0.0, 1.0): "dark"}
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
    width = len(trimmed(block.row(0).cells))
    rows = [Row(row.line, _titles(block, row)) for row in block.header[-3:]]
    named = [row for row in rows if any(role(cell) in ("wavelength", "pixel") for cell in row.cells[:2])]
    fitting = [row for row in named or rows[-1:] if len(row.cells) >= width]
    if not fitting:
        if named and named[-1] is rows[-1] and len(named[-1].cells) > 1 and block.dialect.separator:
            raise InputError(
                f"{block.path}, line {block.lines[0].number}: found {width} cells, "
                f"but line {named[-1].line} names {len(named[-1].cells)} columns"
            )
        return [""] * len(columns)
    titles = fitting[0].cells
    if len(titles) > width:
        if not named or not block.dialect.separator:
            return [""] * len(columns)
        if len(titles) > len(block.row(0).cells) or any(role(title) == "shot" for title in titles[width:]):
            raise InputError(
                f"{block.path}, line {block.lines[0].number}: found {width} cells, "
                f"but line {fitting[0].line} names {len(titles)} columns"
            )
    for at, title in enumerate(titles):
        if at not in columns and role(title) in ("wavelength", "shot", "dark"):
            block.dialect.number(block.path, block.row(0), at)
    if fitting[0] is not rows[-1] and len(rows[-1].cells) == len(titles):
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
    return recording
