"""The part of a sheet that lists files, whether it has a row or a column for each."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from pathlib import Path

from shotline.calibration.tables.assays import is_units_row
from shotline.calibration.tables.headings import is_statistic
from shotline.errors import InputError
from shotline.instruments.readers.text.cells import Row, Sheet, read_start, trimmed

FILE = r"file(?:[ _]?name)?"
SAMPLE = r"sample(?:[ _]?(?:name|id))?|target(?:[ _]?name)?"
_SUMMARY = re.compile(r"(?:totals?|sum|mean|average|median|n)(?: [a-z %()]+)?[.:]?", re.IGNORECASE)
_FOOTNOTE = re.compile(r"[*†‡§¹²³ᵃᵇᶜ]|(?:notes?|sources?) ?:|\(?[a-e]\) |[a-z. ]{1,8} ?= ", re.IGNORECASE)
MAX_TRANSPOSED_CELLS = 2_000_000


@dataclass(frozen=True)
class Listing:
    """The part of a sheet that lists files."""

    path: Path
    sheet: Sheet
    header: Row
    units_row: Row | None
    rows: list[Row]
    remarks: list[str]

    def file_of(self, row: Row) -> Path:
        return self.path.parent / row.cell(self.header.columns(FILE)[0]).replace("\\", "/")


def find_listing(path: Path, sheets: list[Sheet], second: str, expected: str) -> Listing:
    """The first table whose header has `file` and a column that matches the pattern `second`."""
    tables = [(sheet, at) for sheet in sheets if (at := _header_at(sheet, second)) is not None]
    if not tables:
        top = max(
            (row for sheet in sheets for row in sheet.rows[:5]),
            key=lambda row: len(row.cells),
            default=Row(1, []),
        )
        raise InputError(
            f"{path}, line {top.line}: found {', '.join(top.cells)[:80]!r}, "
            f"expected a header with the columns {expected}"
        )
    sheet, at = tables[0]
    header = sheet.rows[at]
    file = header.columns(FILE)[0]
    rows = [row for row in sheet.rows[at + 1 :] if row.cells != header.cells and not is_comment(row)]
    units_row = rows.pop(0) if rows and is_units_row(rows[0], file) else None
    labels = [file, *header.columns(SAMPLE)[:1]]
    summaries = {row.line: label for row in rows if (label := _summary_label(path, row, labels))}
    rows = [row for row in rows if row.line not in summaries]
    if units_row:  # which may go on past the last name, as in SiO2 above wt% and ±
        header = replace(header, cells=header.cells + [""] * (len(units_row.cells) - len(header.cells)))
    if not rows:
        raise InputError(f"{path}, line {header.line}: found a header alone, expected a row for each file")
    wide = (row for row in rows if len(row.cells) > len(header.cells))
    refuse(
        path,
        [f"line {r.line}: found {len(r.cells)} cells, expected {len(header.cells)} at most" for r in wide],
    )
    remarks = [f"{len(tables)} sheets list standards, and only the first is read."] if tables[1:] else []
    remarks += [
        f"Line {line} ({label[:40]}) is left out: it is no sample." for line, label in summaries.items()
    ]
    return Listing(path, sheet, header, units_row, rows, remarks)


def _summary_label(path: Path, row: Row, columns: list[int]) -> str | None:
    """The label of a row of totals, statistics or footnotes. `columns` are those of file and sample."""
    file, labels = row.cell(columns[0]), [row.cell(at) for at in columns if row.cell(at).strip("-")]
    if not row_fault(file, path.parent / file, "any"):
        return None
    if len(row.cells) == 1 and _FOOTNOTE.match(row.cells[0]):
        return row.cells[0]
    labels = labels or row.cells[:1]
    is_summary = (_SUMMARY.fullmatch(text) or ("." not in text and is_statistic(text)) for text in labels)
    return labels[0] if all(is_summary) else None


def _header_at(sheet: Sheet, second: str) -> int | None:
    rows = enumerate(islice(sheet.rows, 100))
    return next((at for at, row in rows if row.columns(FILE) and row.columns(second)), None)


def sheets_of_workbook(path: Path) -> list[Sheet] | None:
    start = read_start(path)
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path}: found an xls or encrypted workbook, expected xlsx or CSV")
    if not start.startswith(b"PK\x03\x04"):
        return None
    from shotline.instruments.readers.unpacking.workbook import read_workbook  # openpyxl is slow to load

    return read_workbook(path)


@contextmanager
def upright(sheets: list[Sheet], second: str) -> Iterator[tuple[list[Sheet], Callable[[str], str]]]:
    """The sheets with a row for each file, and what makes a remark speak of the table as it was saved."""
    turned = []
    if all(_header_at(sheet, second) is None for sheet in sheets):
        turned = [each for each in map(_transposed, sheets) if _header_at(each, second) is not None]
    if not turned:
        yield sheets, str
        return
    try:
        yield turned, _swap_lines_and_columns
    except InputError as error:
        raise InputError(_swap_lines_and_columns(str(error))) from None


def _transposed(sheet: Sheet) -> Sheet:
    """Each cell's place in its new row is its old line. Titles above the table and footnotes are dropped."""
    rows = {row.line: row.cells for row in sheet.rows if len(row.cells) > 1}
    lines = range(1, max(rows, default=0) + 1)
    if len(lines) * max(map(len, rows.values()), default=0) > MAX_TRANSPOSED_CELLS:
        return replace(sheet, rows=[])
    columns = map(list, zip_longest(*(rows.get(line, []) for line in lines), fillvalue=""))
    return replace(sheet, rows=[Row(at, trimmed(cells)) for at, cells in enumerate(columns, 1) if any(cells)])


def _swap_lines_and_columns(message: str) -> str:
    other = {"line": "column", "column": "line", "Line": "Column", "Column": "Line"}
    return re.sub(r"\b([Ll]ine|[Cc]olumn)(?=s? (?:\d|with|for|of))", lambda word: other[word[0]], message)


def is_comment(row: Row) -> bool:
    return row.cells[0].startswith("# ") and not any(row.cells[1:])


def row_fault(name: str, file: Path, sample: str) -> str | None:
    if not name:
        return "the file cell is empty"
    if "\0" in name:
        return f"found the file name {name!r:.60}, expected one with no null character"
    try:
        read_start(file)
    except InputError as error:
        return str(error)
    return None if sample else "the sample has no name"


def refuse(path: Path, faults: list[str]) -> None:
    if faults:
        raise InputError(f"{path}, " + "\n  ".join(faults))
