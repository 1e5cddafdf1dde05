"""The general reader: a block of numbers under a header, with shots in its rows or its columns."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.instruments.readers.inputs import ReadOptions, SpectrumFile
from shotline.instruments.readers.meaning import margins, roles
from shotline.instruments.readers.meaning.axis import Axis, is_axis, is_count
from shotline.instruments.readers.meaning.folds import split_overhang
from shotline.instruments.readers.meaning.housekeeping import Column
from shotline.instruments.readers.meaning.labels import is_axis_label, names_axis, role
from shotline.instruments.readers.text.block import NUMERIC, Block
from shotline.instruments.readers.text.cells import NUMBER, Row, trimmed
from shotline.instruments.readers.text.layout import Layout, arrange, choose
from shotline.instruments.recording import Recording

_OXIDE = re.compile(r"(SiO2|TiO2|Al2O3|FeOT?|Fe2O3T?|MgO|CaO|Na2O|K2O|MnO|P2O5)( ?\(?wt.*)?")
_LASER_UNIT = re.compile(r"[(\[]([mµμu]?J|k?Hz)[)\]]", re.IGNORECASE)  # so `energy (mJ)` names no axis


@dataclass(frozen=True, eq=False)
class FrameRows:
    """A frame in each row of `block`, under a `heading` that holds the axis.

    Attributes:
        columns: those of the pixels. The columns to either side describe the frame.
        series: (1 + frames, pixels), the axis and then the frames.
    """

    heading: Row
    block: Block
    columns: list[int]
    axis_name: str
    series: Floats

    @cached_property
    def beside(self) -> list[Column]:
        """The columns to either side of the pixels, with a value for each of `series`."""
        return margins.beside_rows(self.block, self.columns, self.heading, as_series=True)

    def recording(self, labels: list[str], axis: Axis | None, in_time_order: bool = False) -> Recording:
        """`labels` has one for each frame, such as "dark" or "mean". An empty one is a shot."""
        lines = [self.heading.line, *self.block.lines.numbers.tolist()]
        layout = Layout(self.block.path, "rows", self.series, [self.axis_name, *labels], lines, self.beside)
        return arrange(replace(layout, stated=margins.axis_unit(self.block)), axis, 0, in_time_order)


def read_table(file: SpectrumFile, options: ReadOptions) -> Recording:
    block, above = margins.split_top_rows(margins.with_bare_heading(file.block))
    if has_heading(block) and _labels_columns(block):
        if options.shots_in == "rows" or (not options.shots_in and _heading_is_axis(block)):
            rows = frame_rows(block)
            roles.refuse_for_rows(options.columns, block.path)
            return margins.with_notes(rows.recording(_frame_labels(rows), options.axis), block)
        block = replace(block.below, header=[*block.header, block.top])
    return margins.with_notes(_read_matrix(block, options, above), block)


def has_heading(block: Block) -> bool:
    """Whether the first row could hold an axis: its numbers stand side by side, and rows follow it."""
    return len(block.lines) > 1 and bool(run := block.top.numbers) and run[-1] - run[0] < len(run)


def _labels_columns(block: Block) -> bool:
    """Whether the first row with numbers labels the columns, as `time,240.1,240.2` or `nm,1,2,3` do."""
    top = block.top
    if top.numbers[0] == 0 or set(block.below.numeric_columns()) <= set(top.numbers):
        return False
    # Where the columns have their names already, this is a damaged row.
    named = any(names_axis(row.cells) and len(row.cells) == len(top.cells) for row in block.header[-1:])
    in_order = is_count(along := block.top_values) or (len(along) >= 8 and is_axis(along))
    return is_axis_label(top.cells[0]) or (in_order and not named)


def _heading_is_axis(block: Block) -> bool:
    """Whether a heading's numbers are the axis. Otherwise they name the shots."""
    top, along, down, corner = block.top, block.top_values, block.below.first_column(), block.top.cells[0]
    if not is_axis(along):
        return False
    if top.numbers[0] > 1 or not is_axis(down) or (corner and not is_axis_label(corner)):
        return not (is_axis(down) and not is_count(down) and is_count(along))
    if is_count(along) != is_count(down):
        return is_count(down)
    if corner and len(block.below.lines) > len(along):
        return False
    raise InputError(
        f"{block.path}, line {top.line}: both this row and the first column could be the axis. "
        "Give --shots-in rows or --shots-in columns"
    )


def frame_rows(whole: Block) -> FrameRows:
    """Read a block that `has_heading` as an axis with frames below it."""
    top, block = whole.top, whole.below
    run = top.numbers
    for at in (run[0] - 1, run[-1] + 1):
        if at >= 0 and (NUMERIC.fullmatch(top.cell(at)) or re.search(r"\d[.,]\d", top.cell(at))):
            block.dialect.number(block.path, top, at)  # a damaged end of the axis
    for at in np.flatnonzero(~np.isfinite(whole.top_values)).tolist():
        block.dialect.number(block.path, top, run[at])
    before = top.cells[: run[0]]
    if (found := len(trimmed(block.top.cells))) > len(top.cells):
        # The heading may leave too few cells before the axis for two time stamps in each row.
        if any(before) or found - len(run) > 2 or NUMBER.fullmatch(block.top.cells[0]):
            raise InputError(f"{block.path}, line {top.line}: found {len(top.cells)} cells, expected {found}")
        run = list(range(found - len(run), found))
    titles = (cell for cell in before if not _LASER_UNIT.search(cell))
    corner = next((cell for cell in titles if role(cell) in ("wavelength", "pixel", "foreign")), "")
    return FrameRows(top, block, run, corner, np.vstack([whole.top_values, block.numbers(run)]))


def _frame_labels(rows: FrameRows) -> list[str]:
    """For each frame, the cell beside it that calls it a dark or a statistic, if there is one."""
    labels = [""] * len(rows.series)
    for _, cells in reversed(rows.beside):
        for at, cell in enumerate(cells):
            if isinstance(cell, str) and role(cell) in ("dark", "centre", "other"):
                labels[at] = cell
    return labels[1:]


def _read_matrix(block: Block, options: ReadOptions, above: list[Column]) -> Recording:
    columns = block.numeric_columns()
    if not columns:
        raise InputError(f"{block.path}, line {block.lines.numbers[0]}: found text, expected numbers")
    titles = _column_titles(block, columns)
    if not any(role(title) == "wavelength" for title in titles) and any(map(_OXIDE.fullmatch, titles)):
        found = ", ".join(titles[:3])
        raise InputError(f"{block.path}: found a table of compositions ({found}…), expected spectra")
    block, overhang = split_overhang(block, columns)
    values = block.numbers(columns)
    labelled = columns[0] > 0 and not any(map(is_axis_label, titles))
    labels = [block.row(at).cells[0] for at in range(len(values))] if labelled else [""] * len(values)
    rows = Layout(block.path, "rows", values, labels, block.lines.numbers)
    over = [Column(title, [cells[at] for at in columns]) for title, cells in above]
    down = Layout(block.path, "columns", values.T, titles, rows.lines, over)
    layout = choose(rows, down, options.shots_in) if overhang is None else replace(down, overhang=overhang)
    heading = next(reversed(block.header), None)
    if layout.shots_in == "rows":
        heading = block.top if layout.find_axis() == 0 else heading
        layout = replace(layout, beside=margins.beside_rows(block, columns, heading))
    elif columns[0] > 0:
        layout = replace(layout, along=margins.beside_rows(block, columns, heading))
    return arrange(replace(layout, stated=margins.axis_unit(block)), options.axis, columns=options.columns)


def _column_titles(block: Block, columns: list[int]) -> list[str]:
    """The header's name for each of these columns, with the unit from a row below it."""
    first = block.top
    width = len(trimmed(first.cells))
    rows = [Row(row.line, _titles(block, row)) for row in block.header[-3:]]
    named = [row for row in rows if names_axis(row.cells) and len(row.cells) > 1]
    if not named:
        fits = rows and len(rows[-1].cells) == width and not any(map(NUMBER.fullmatch, rows[-1].cells))
        return [rows[-1].cell(at) if fits else "" for at in columns]
    header = max(named, key=lambda row: (len(row.cells) >= width, row.cells[0] != "nm", row.line))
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
