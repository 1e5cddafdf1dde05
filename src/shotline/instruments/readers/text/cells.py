"""Text tables as people save them: from a file to lines, and from a line to cells and numbers."""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise
from pathlib import Path
from stat import S_ISREG

import numpy as np

from shotline.errors import InputError
from shotline.instruments.readers.text.lines import Lines, forms, split_lines

MAX_BYTES = 256_000_000
MAX_COLUMNS = 1_100_000
MAX_SHEET_CELLS = 5_000_000
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030")

NUMBER = re.compile(r"[-+−]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?(?<!,)")
"""A number with either decimal mark."""
GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
"""A number whose mark could as well separate thousands."""
_PAIR = re.compile(r"\s*(-?\d+),(\d+)(?:[eE][-+]?\d+)?\s*")


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        """Empty beyond the end of the row."""
        return self.cells[column] if column < len(self.cells) else ""

    @cached_property
    def numbers(self) -> list[int]:
        """The columns that hold one."""
        return [at for at, cell in enumerate(self.cells) if NUMBER.fullmatch(cell)]

    def columns(self, pattern: str) -> list[int]:
        """Where the whole of a cell matches, in any letter case."""
        matches = re.compile(f"(?i){pattern}").fullmatch
        return [at for at, cell in enumerate(self.cells) if matches(cell)]


@dataclass(frozen=True)
class Dialect:
    """How a file writes its cells. A separator of None stands for any run of blanks."""

    separator: str | None
    decimal: str = "."

    def split(self, text: str) -> list[str]:
        cells = text.split(self.separator)
        if '"' in text:
            text = text if self.separator else text.replace("\t", " ").strip()
            with suppress(csv.Error):  # an unclosed quote in a very long line
                cells = next(csv.reader([text], delimiter=self.separator or " ", skipinitialspace=True))
        return list(map(str.strip, cells))

    def rows(self, lines: Lines, columns: Sequence[int] = ()) -> Iterator[Row]:
        """Whole, or with only these columns."""
        rows = (Row(number, self.split(text)) for number, text in lines)
        return (Row(row.line, [*map(row.cell, columns)]) for row in rows) if columns else rows

    def value(self, cell: str) -> float:
        """NaN unless the cell is a number with this file's decimal mark."""
        if not NUMBER.fullmatch(cell) or ("," if self.decimal == "." else ".") in cell:
            return math.nan
        return float(cell.replace(",", ".").replace("−", "-"))

    def number(self, path: Path, row: Row, column: int) -> float:
        cell = row.cell(column)
        if math.isfinite(value := self.value(cell)):
            return value
        found = repr(cell[:40]) if cell else "an empty cell"
        expected = "a number"
        if re.fullmatch(r"[-+]?[0-9]+[.,\s'][0-9.,\s']*", cell):
            expected += f" with the file's decimal mark {self.decimal!r} and no thousands separator"
        raise InputError(f"{path}, line {row.line}, column {column + 1}: found {found}, expected {expected}")

    def may_group(self, rows: Iterable[Row]) -> bool:
        """Whether a mark might separate thousands. One number can prove that none does."""
        if (self.separator, self.decimal) in ((",", "."), (";", ",")):
            return False  # the usual pairs of separator and decimal mark
        numbers = (cell for row in rows for cell in row.cells if NUMBER.fullmatch(cell))
        plain = (cell for cell in numbers if not GROUPED.fullmatch(cell))
        return not any(len(cell.lstrip("-+")) > 3 or self.decimal in cell for cell in plain)

    def check_grouping(self, path: Path, rows: list[Row]) -> None:
        """Refuse a run such as 865, 940, 1,082, which reads a thousand times too small as decimals."""
        if not self.may_group(rows):
            return
        down = zip(*([(row.line, cell) for cell in row.cells] for row in rows), strict=False)
        along = ([(row.line, cell) for cell in row.cells[1:-1]] for row in rows)
        for run in chain(down, along):
            grouped = [(line, cell) for line, cell in run if GROUPED.fullmatch(cell)]
            if grouped and any(re.fullmatch(r"[-+]?[1-9]\d\d", cell) for _, cell in run):
                raise InputError(
                    f"{path}, line {grouped[0][0]}: {grouped[0][1]!r} could be a decimal or have a thousands "
                    "separator. Save the file without thousands separators, or with more decimals"
                )


@dataclass(frozen=True)
class Sheet:
    """Every row of a table that holds something, titles included, without empty cells at its end."""

    path: Path
    rows: list[Row]
    dialect: Dialect

    def number(self, row: Row, column: int) -> float:
        """The finite number in a cell. Columns count from 0."""
        return self.dialect.number(self.path, row, column)


def read_sheet(path: str | Path) -> Sheet:
    path = Path(path)
    lines, dialect = read_lines(path)
    if sum(map(lines.whole.count, ",;\t| \n")) > MAX_SHEET_CELLS:
        raise InputError(f"{path}: the table has more cells than the limit of {MAX_SHEET_CELLS:,}")
    rows = [Row(row.line, trimmed(row.cells)) for row in dialect.rows(lines)]
    dialect.check_grouping(path, [row for row in rows if any(map(NUMBER.fullmatch, row.cells))])
    return Sheet(path, [row for row in rows if row.cells], dialect)


def read_start(path: Path, size: int = 1024) -> bytes:
    """The first bytes of a file that exists and is within the size limit."""
    try:
        status = path.stat()
        if not S_ISREG(status.st_mode):
            found = "found a folder, expected a file" if path.is_dir() else "not a regular file"
            raise InputError(f"{path}: {found}")
        if status.st_size > MAX_BYTES:
            raise InputError(f"{path}: the file has {status.st_size:,} bytes, and the limit is {MAX_BYTES:,}")
        with path.open("rb") as file:
            return file.read(min(size, status.st_size))
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(f"{path}: no such file") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def read_text(path: Path) -> str:
    """The text of any table that users bring. A stray byte is spelt out, so that unlike names stay unlike."""
    data = read_start(path, MAX_BYTES)
    unpadded = (data.replace(b"\0\0", b"", 512) if 0 in data else data).rstrip(b"\x1a")  # or it seems binary
    import chardet  # only here, since it takes megabytes and a daemon seldom reads a table

    sample = unpadded.replace(b"+", b" ")  # at each plus sign, as in 1e+11, chardet would test for UTF-7
    encoding = chardet.detect(sample, max_bytes=MAX_BYTES, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(f"{path}: found binary data, expected a table saved as text")
    return io.TextIOWrapper(io.BytesIO(data), encoding, "backslashreplace").read()


def read_lines(path: Path, text: str | None = None) -> tuple[Lines, Dialect]:
    """The lines that hold more than separators, and how they write their cells."""
    text = read_text(path) if text is None else text
    if not (lines := split_lines(text, path)):
        raise InputError(f"{path}, line 1: the file is empty")
    for number, line in lines[lines.ends - lines.starts > MAX_COLUMNS]:
        if max(map(line.count, ",;\t| ")) > MAX_COLUMNS:
            raise InputError(f"{path}, line {number}: more columns than the limit of {MAX_COLUMNS:,}")
    dialect = _find_dialect(lines)
    return _whole_records(lines, dialect) if '"' in text else lines, dialect


def _find_dialect(lines: Lines) -> Dialect:
    """The separator that leaves most of the text as numbers, and the decimal mark of most of those."""
    # With uneven steps too, as even steps may meet only the title of each frame.
    chosen, even = np.zeros(len(lines), bool), np.arange(0, len(lines), math.ceil(len(lines) / 60))
    chosen[even] = chosen[np.minimum(even + np.arange(len(even)), len(lines) - 1)] = True
    texts = [text[:1000] for text in lines[np.flatnonzero(chosen)].texts() if text[0] != "#"]
    sample = forms(texts)
    if any(map(_PAIR.fullmatch, sample)) and _one_column_with_decimal_commas(texts):
        return Dialect(";", ",")
    separator = max(["\t", ";", ",", "|", None], key=lambda separator: _fit(Dialect(separator), sample))
    numbers = _numbers(Dialect(separator), sample)
    if "." not in numbers and "," not in numbers:  # whole numbers so far, so a rare decimal decides
        rare = lines[lines.count(".") + (separator != "," and lines.count(",")) > 0]
        numbers = _numbers(Dialect(separator), forms(rare.spread(60).texts()))
    return Dialect(separator, max(".,", key=numbers.count))


def trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return cells[:end]


def _fit(dialect: Dialect, sample: Counter[str]) -> tuple[int, int]:
    """Characters that end up in numbers, then lines that are split at all."""
    characters = split = 0
    for text, count in sample.items():
        if len(text.split(dialect.separator, 1)) < 2:
            continue
        cells = [cell.partition("±")[0].strip() for cell in dialect.split(text)]
        numbers = [cell for cell in cells if NUMBER.fullmatch(cell)]
        if dialect.separator is None:
            # Blanks also stand between words, so they count only where nothing else separates.
            words = "".join(cell for cell in cells if not NUMBER.fullmatch(cell))
            if re.search("[,;|]", words) or "\t" in text.strip() or 3 * len(numbers) < len(cells):
                continue
        if len(cells) > 1:
            characters += count * sum(map(len, numbers))
            split += count
    return characters, split


def _numbers(dialect: Dialect, sample: Counter[str]) -> str:
    return "".join("".join(filter(NUMBER.fullmatch, dialect.split(text))) * sample[text] for text in sample)


def _one_column_with_decimal_commas(texts: list[str]) -> bool:
    """332,033 is one number, since no whole number starts with 0; 1,033 and 2,040 are pixels and counts."""
    pairs = list(filter(None, map(_PAIR.fullmatch, texts)))
    rises = {float(a[1]) < float(b[1]) for a, b in pairwise(pairs)}
    return 2 * len(pairs) > len(texts) and len(rises) > 1 and any(re.match(r"0\d", pair[2]) for pair in pairs)


def _whole_records(lines: Lines, dialect: Dialect) -> Lines:
    """Lines, joined where a quoted cell runs over several."""
    opens = re.compile(rf'(?:^|[{dialect.separator or " "}]) ?"(?:[^"]|"")*$')
    ends, kept = lines.ends.copy(), np.ones(len(lines), bool)
    for first, last in pairwise(np.flatnonzero(lines.count('"') % 2).tolist()):
        if kept[first] and last < first + 50 and opens.search(lines.text(first)):
            ends[first], kept[first + 1 : last + 1] = ends[last], False
    return replace(lines, ends=ends)[kept]
