"""An xlsx workbook's sheets as rows of text, like those of a CSV."""

import re
from contextlib import closing
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl import load_workbook

from shotline.errors import InputError
from shotline.instruments.readers.text.cells import Dialect, Row, Sheet, trimmed
from shotline.instruments.readers.unpacking.binary import decoding

MAX_UNPACKED_BYTES = 20_000_000
MAX_CELLS = 2_000_000


def read_workbook(path: Path) -> list[Sheet]:
    return list(read_named_sheets(path).values())


def read_named_sheets(path: Path) -> dict[str, Sheet]:
    """The visible sheets. A formula gives the value that was saved with it, or else its own text."""
    with decoding(path, "an xlsx workbook"):
        with ZipFile(path) as archive:
            size = sum(part.file_size for part in archive.infolist())
            if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in archive.infolist()):
                raise InputError(f"{path}: found a compression that no xlsx has")  # and that has no bound
        if size > MAX_UNPACKED_BYTES:
            raise InputError(f"{path}: unpacks to {size:,} bytes, and the limit is {MAX_UNPACKED_BYTES:,}")
        sheets = _texts(path, saved=False)
        if any(cell and cell[0] == "=" for rows in sheets.values() for row in rows for cell in row):
            for name, rows in _texts(path, saved=True).items():
                sheets[name] = [[*map(_either, *row)] for row in zip(rows, sheets[name], strict=True)]
    return {name: _sheet(path, rows) for name, rows in sheets.items()}


def _texts(path: Path, saved: bool) -> dict[str, list[list[str | None]]]:
    """The rows of each sheet, with formulas or else the values that were `saved` with them."""
    sheets: dict[str, list[list[str | None]]] = {}
    count = 0
    with path.open("rb") as file, closing(load_workbook(file, read_only=True, data_only=saved)) as book:
        for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
            sheet.reset_dimensions()
            rows = sheets[sheet.title] = []
            for row in sheet.iter_rows():
                if (count := count + max(len(row), 1)) > MAX_CELLS:
                    raise InputError(f"{path}: the workbook has more cells than the limit of {MAX_CELLS:,}")
                rows.append(list(map(_text, row)))
    return sheets


def _text(cell: Any) -> str | None:
    if (value := cell.value) is None:
        return "" if cell.data_type == "str" else None  # a formula whose saved value is the empty text
    if cell.data_type == "n":
        is_percent = cell.has_style and re.search(r"(?<!\\)%$", cell.number_format)
        return f"{100 * value:.12g}%" if is_percent else str(value)
    if cell.data_type == "f" and not isinstance(value, str):  # one formula for a range of cells
        return getattr(value, "text", None) or "="
    return str(value).strip()


def _either(saved: str | None, formula: str | None) -> str | None:
    return formula if saved is None else saved


def _sheet(path: Path, texts: list[list[str | None]]) -> Sheet:
    rows = (Row(line, trimmed([cell or "" for cell in cells])) for line, cells in enumerate(texts, 1))
    return Sheet(path, [row for row in rows if row.cells], Dialect(","))
