"""Finds the block of numbers in a text file, between its header and its footer, and parses it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from shotline.instruments.axis import role
from shotline.instruments.cells import (
    NUMBER,
    Dialect,
    Line,
    Row,
    filled_lines,
    find_dialect,
    read_text,
    spread,
    trimmed,
)
from shotline.instruments.errors import InputError
from shotline.instruments.recording import Floats

MAX_HEADER_LINES = 2000

# A spoilt or missing number still marks its row and column as data, so that it is reported, not skipped.
_NUMERIC = re.compile(
    rf"{NUMBER.pattern}|[-+−]?\d{{1,3}}(?:[.,'\s]\d{{3}})+(?:[.,]\d+)?|−[\d.,]+(?:e[-+−]?\d+)?"
    r"|[-+]?(?:nan|inf|infinity)|n/?a|null|#[A-Z/0]+[!?]|#N/A",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Block:
    """`header` is all above the first row of numbers, and `notes` its `key = value` lines, keys in lower case."""

    path: Path
    dialect: Dialect
    header: list[Row]
    notes: dict[str, str]
    lines: list[Line]
    ends_in_newline: bool

    def row(self, index: int) -> Row:
        return Row(self.lines[index].number, self.dialect.split(self.lines[index].text))

    def sample(self) -> list[Row]:
        """Rows from all over the block, fewer if they are long."""
        count = max(5, min(40, 100_000 // len(self.lines[0].text)))
        return [self.row(index) for index in spread(range(len(self.lines)), count)]

    def numeric_columns(self) -> list[int]:
        rows = self.sample()
        return sorted({at for row in rows for at, cell in enumerate(row.cells) if _NUMERIC.fullmatch(cell)})

    def numbers(self, columns: Sequence[int]) -> Floats:
        """(rows, columns), all finite."""
        self._check_widths()
        self._check_last_cell(columns[-1])
        self.dialect.check_grouping(self.path, self.sample())
        texts = (line.text for line in self.lines)
        if self.dialect.decimal == ",":
            texts = (self._with_points(text) for text in texts)
        try:
            values = np.loadtxt(
                texts,
                delimiter=self.dialect.separator,
                usecols=columns,
                comments=None,
                quotechar='"',
                ndmin=2,
            )
            if len(values) == len(self.lines) and np.isfinite(values).all():
                return values
        except ValueError:
            pass
        # Cell by cell is slow, but names the place of the fault.
        values = np.empty((len(self.lines), len(columns)))
        for index in range(len(self.lines)):
            row = self.row(index)
            values[index] = [self.dialect.number(self.path, row, column) for column in columns]
        return values

    def _with_points(self, text: str) -> str:
        """Decimal commas as points. A point that was there is spoilt, as it may separate thousands."""
        if self.dialect.separator == ",":
            cells = self.dialect.split(text)
            return ",".join(cell.replace(".", "?").replace(",", ".") for cell in cells)
        return text.replace(".", "?").replace(",", ".")

    def _check_widths(self) -> None:
        """A row may differ from the others only by separators at its end."""
        sample = [row.cells for row in self.sample()]
        width = Counter(map(len, sample)).most_common(1)[0][0]
        filled = Counter(len(trimmed(cells)) for cells in sample).most_common(1)[0][0]
        separator = self.dialect.separator
        for line in self.lines:
            if separator and '"' not in line.text and line.text.count(separator) + 1 == width == filled:
                continue
            cells = self.dialect.split(line.text)
            found = len(trimmed(cells))
            if found != filled and (len(cells) != width or (found > filled and NUMBER.fullmatch(cells[-1]))):
                raise InputError(
                    f"{self.path}, line {line.number}: found {found} cell{'s' * (found != 1)} in "
                    f"{line.text.strip()[:40]!r}, expected {filled} as in the other rows"
                )

    def _check_last_cell(self, column: int) -> None:
        """A file cut inside its last number shows only if all others have more digits after the mark."""
        if self.ends_in_newline or len(self.lines) < 9 or len(self.row(-1).cells) != column + 1:
            return
        cells = ["".join(self.row(at).cells[column:][:1]) for at in range(-min(len(self.lines), 100), 0)]
        *others, last = (len(cell.partition(self.dialect.decimal)[2]) for cell in cells)
        if len(set(others)) == 1 and last < others[0]:
            raise InputError(
                f"{self.path}, line {self.lines[-1].number}: the file ends inside the number {cells[-1]!r}"
            )


def find_block(path: Path) -> Block:
    # A header's stray byte, such as a µ in a Windows code page, changes no number.
    text = read_text(path, errors="replace")
    lines = filled_lines(path, text)
    dialect = find_dialect(lines)

    def count(line: Line) -> int:
        cells = [] if line.text.startswith("# ") else dialect.split(line.text)
        return sum(1 for cell in cells if _NUMERIC.fullmatch(cell))

    sample = spread(lines, max(12, min(40, 100_000 * len(lines) // len(text))))
    votes = Counter[int]()
    for found in map(count, [*sample, lines[-1]]):
        votes[found] += found
    usual = votes.most_common(1)[0][0]
    start = next((at for at, line in enumerate(lines[:MAX_HEADER_LINES]) if 2 * count(line) > usual), None)
    if start is None:
        raise InputError(
            f"{path}, line {lines[0].number}: found {lines[0].text.strip()[:40]!r} and no rows of numbers "
            "below it, expected a spectrum"
        )
    end = len(lines)
    while end > max(start + 1, len(lines) - MAX_HEADER_LINES) and 2 * count(lines[end - 1]) <= usual:
        end -= 1
    if not _is_footer(lines[end - 1 :], dialect):
        end = len(lines)
    header = [Row(line.number, dialect.split(line.text.lstrip("#"))) for line in lines[:start]]
    start -= _spoilt_rows(header, dialect.split(lines[start].text), lines)
    notes = _notes(lines[:start] + lines[end:], dialect)
    return Block(
        path, dialect, header[:start], notes, lines[start:end], text[-1].isspace() or end < len(lines)
    )


def _is_footer(lines: list[Line], dialect: Dialect) -> bool:
    """Whether what follows the last full row, `lines[0]`, is prose and not a spoilt row."""
    last, *rest = lines
    rows = [trimmed(dialect.split(line.text)) for line in rest]
    if not rows or any(cells and re.fullmatch(r"[-+\d.,eE]+", cells[0]) for cells in rows):
        return False
    if rest[0].number > last.number + 1 or rest[0].text.startswith(("# ", ">>")):
        return True
    above = trimmed(dialect.split(last.text))
    return len(rows[0]) != len(above) and bool(NUMBER.fullmatch(above[0]))


def _spoilt_rows(header: list[Row], first: list[str], lines: list[Line]) -> int:
    """How many rows at the end of the header are data with too few numbers to have been recognised."""
    width, spoilt = len(trimmed(first)), 0
    for back, row in enumerate(reversed(header), 1):
        cells = trimmed(row.cells)
        if not cells or lines[len(header) - back].text.startswith("# "):
            continue
        if len(cells) == width and role(cells[0]) in ("wavelength", "pixel"):
            below = header[len(header) - back + 1 :]
            numeric = [at for at, row in enumerate(below) if any(map(_NUMERIC.fullmatch, row.cells))]
            return len(below) - numeric[0] if numeric else 0
        if back == spoilt + 1 and _NUMERIC.fullmatch(cells[0]) and (len(cells) == width or "." in cells[0]):
            spoilt = back
    return spoilt


def _notes(lines: list[Line], dialect: Dialect) -> dict[str, str]:
    padding = f'#" \t{dialect.separator or ""}'
    pairs = (re.split("[=:]", line.text, maxsplit=1) for line in lines)
    return {pair[0].strip(padding).lower(): pair[1].strip(padding + ",") for pair in pairs if len(pair) == 2}
