"""The cells around a text table's spectra: its header, and what is beside its rows or above its columns."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

import numpy as np

from shotline.errors import InputError
from shotline.instruments.meta import MAX_KEYS
from shotline.instruments.readers.meaning import housekeeping, labels
from shotline.instruments.readers.meaning.axis import RANGE_NM, is_axis, is_count
from shotline.instruments.readers.meaning.housekeeping import Column, columns_of, is_housekeeping, value_of
from shotline.instruments.readers.meaning.labels import is_axis_label, names_axis, role, unit_in
from shotline.instruments.readers.text.block import Block
from shotline.instruments.readers.text.cells import Row, trimmed
from shotline.instruments.recording import Level, Recording

_AFFIXED = re.compile(r"([^\W\d]{0,12}[ =]?)(\d+(?:[.,]\d+)?)([ _.]?[(\[]?[^\W\d]{0,9}(?:-1)?[)\]]?)")


def axis_unit(block: Block) -> str:
    """The line of the header or footer that states the unit of the axis, or ""."""
    notes = (f"{key}: {value}" for key, value in block.notes.items())
    rows = (": ".join(filter(None, row.cells)) for row in block.header if len(row.cells) < 20)
    return labels.axis_statement([*notes, *rows])


def with_bare_heading(block: Block) -> Block:
    """If the columns have names such as `392.05nm` or `X392.05`, the block under those numbers."""
    has_units = len(block.header) > 1 and len(set(trimmed(block.header[-1].cells)[-8:])) == 1
    header = block.header[:-1] if has_units else block.header
    if not header or len((heading := header[-1]).cells) < 8:
        return block
    found = {at: match for at, cell in enumerate(heading.cells) if (match := _AFFIXED.fullmatch(cell))}
    middle = list(found.values())[len(found) // 2] if found else None
    if not middle or (middle[3] and not unit_in(middle[3]) and middle[3].strip() != "A"):
        return block
    numbers = {at: m[2].replace(",", ".") for at, m in found.items() if m.group(1, 3) == middle.group(1, 3)}
    along = np.array(list(numbers.values()), np.float64)
    runs_down = len(down := block.first_column()) >= 16 and is_axis(down)
    has_own_axis = runs_down and (down.min() >= RANGE_NM[0] or names_axis(heading.cells))
    if len(along) < 8 or not is_axis(along) or is_count(along) or has_own_axis:
        return block
    if not middle[3] and (along.min() < RANGE_NM[0] or role(middle[0]) == "shot"):
        return block
    block.dialect.check_grouping(
        block.path, [*block.dialect.rows(block.sample())]
    )  # the new row would pass for proof of decimals
    cells = [
        numbers[at].replace(".", block.dialect.decimal) if at in numbers else cell
        for at, cell in enumerate(heading.cells)
    ]
    separator = block.dialect.separator or " "
    text = separator.join(f'"{cell}"' if separator in cell else cell for cell in cells)
    lines = block.lines.under(heading.line, text)
    notes = ({"unit": middle[3].strip(" _.")} if middle[3] else {}) | block.notes
    return replace(block, header=header[:-1], lines=lines, notes=notes)


def beside_rows(
    block: Block, pixels: Sequence[int], heading: Row | None, as_series: bool = False
) -> list[Column]:
    """The columns to either side of `pixels`. With `as_series`, each begins with a blank for the heading."""
    start, end = pixels[0], pixels[-1] + 1
    if start == 0 and len(block.top.cells) <= end:
        return []
    sides = [row.cells[:start] + row.cells[end:] for row in block.dialect.rows(block.lines)]
    cells = heading.cells if heading and len(heading.cells) >= end else []
    titles = ["" if is_axis_label(cell) else cell for cell in cells[:start] + cells[end:]]
    titles += [""] * (max(map(len, sides)) - len(titles))
    return columns_of(titles, [[], *sides] if as_series else sides, block.dialect)


def split_top_rows(block: Block) -> tuple[Block, list[Column]]:
    """The block without leading rows such as `x (mm),0,0.1,0.2`, and the values of those rows."""
    dialect, top = block.dialect, list[Row]()
    for at in range(min(len(block.lines) - 3, MAX_KEYS)):
        row = block.row(at)
        describes_shots = is_housekeeping(row.cells[0]) and role(row.cells[0]) == "unknown"
        if not describes_shots and not (top and names_axis(row.cells)):
            break
        top.append(row)
    rest = replace(block, lines=block.lines[len(top) :]) if top else block
    if not top or not is_axis(down := rest.first_column()):
        return block, []
    if len(top) == 1:  # it may be the heading `time,240.1,240.2…` of a frame in each row
        along = np.array([dialect.value(cell) for cell in top[0].cells[1:] if cell])
        has_titles = np.isfinite(along).any() and np.isnan(along).any()
        likelier = (along >= RANGE_NM[0]).all() or down.min() < RANGE_NM[0] or len(along) > len(rest.lines)
        if has_titles or (is_axis(along) and likelier):
            return block, []
    width = max(len(row.cells) for row in dialect.rows(rest.sample()))
    headings = [row for row in top if names_axis(row.cells)]
    notes = (row for row in top if row not in headings)
    above = [Column(row.cells[0], [value_of(row.cell(at), dialect) for at in range(width)]) for row in notes]
    return replace(rest, header=[*block.header, *headings]), above


def with_notes(recording: Recording, block: Block) -> Recording:
    """Add what the header of any text file may state: its level, that it is simulated, and housekeeping."""
    simulated = block.notes.get("spectra") == "simulated"
    recording = housekeeping.with_header(recording, block.notes, block.dialect)
    return replace(recording, level=stated_level(block) or recording.level, simulated=simulated)


def stated_level(block: Block) -> Level | None:
    stated = block.notes.get("level", "").lower()
    levels: dict[str, Level] = {level: level for level in get_args(Level)}
    if stated[:1].isalpha() and stated not in levels:
        raise InputError(f"{block.path}: found level = {stated[:40]}, expected one of {', '.join(levels)}")
    return levels.get(stated)
