"""Finds the block of numbers in a text file, between its header and its footer, and parses it."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, zip_longest
from pathlib import Path
from statistics import mode

import numpy as np

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.instruments.readers.meaning.labels import names_axis, role
from shotline.instruments.readers.text.cells import NUMBER, Dialect, Row, read_lines, trimmed
from shotline.instruments.readers.text.lines import Lines, forms
from shotline.plurals import counted

MAX_HEADER_LINES = 2000
CELLS_AT_ONCE = 30_000

# A damaged or missing number still marks its row and column as data, so that it is reported, not skipped.
NUMERIC = re.compile(
    rf"{NUMBER.pattern}|[-+−]?\d{{1,3}}(?:[.,'\s]\d{{3}})+(?:[.,]\d+)?"
    r"|[-+]?(?:nan|inf|infinity)|n/?a|null|#[A-Z/0]+[!?]|#N/A"
    r"|\d+\uff0e\d+",  # with a full-width point
    re.IGNORECASE,
)
_BY_PRODUCT = re.compile(r"\b(calib|coeff|response|peak|averag|(ave|avg|mean|st?d|ptop|max|min)\b)")


@dataclass(frozen=True)
class Block:
    """The rows of numbers of a file, as text.

    Attributes:
        header: the rows above them.
        notes: the `key = value` and `key: value` lines of header and footer, with keys in lower case.
    """

    path: Path
    dialect: Dialect
    header: list[Row]
    notes: dict[str, str]
    lines: Lines
    ends_in_newline: bool

    def row(self, index: int) -> Row:
        return Row(self.lines.numbers.item(index), self.dialect.split(self.lines.text(index)))

    @cached_property
    def top(self) -> Row:
        return self.row(0)

    @cached_property
    def top_values(self) -> Floats:
        return np.array([self.dialect.value(self.top.cells[at]) for at in self.top.numbers])

    @cached_property
    def below(self) -> "Block":
        """Without its top row."""
        return replace(self, lines=self.lines[1:])

    def sample(self, lines: Lines | None = None) -> Lines:
        """Lines from all over the block, or from these of it. Fewer if they are long."""
        return (lines or self.lines).spread(max(5, min(40, 100_000 // len(self.lines.text(0)))))

    def first_column(self) -> Floats:
        """Its first values, enough to tell an axis. NaN stands for text."""
        return np.array(
            [self.dialect.value(self.dialect.split(text[:200])[0]) for _, text in self.lines[:50]]
        )

    def numeric_columns(self) -> list[int]:
        columns = zip_longest(*map(self.dialect.split, forms(self.sample().texts())), fillvalue="")
        return [at for at, cells in enumerate(columns) if any(map(NUMERIC.fullmatch, cells))]

    def numbers(self, columns: Sequence[int]) -> Floats:
        """(rows, columns), all finite."""
        if not (are_all := len(columns) == len(trimmed(self.top.cells))):  # numpy compares whole rows itself
            self._check_widths(self.lines)
        self._check_last_cell(columns[-1])
        self._check_grouping(columns)
        values, step = np.empty((len(self.lines), len(columns))), max(1, CELLS_AT_ONCE // len(columns))
        for start in range(0, len(values), step):
            values[start : start + step] = self._parse(self.lines[start : start + step], columns, are_all)
        return values

    def _parse(self, lines: Lines, columns: Sequence[int], are_all: bool) -> Floats:
        dialect, text, gap = self.dialect, lines.joined(), self.dialect.separator
        if dialect == Dialect(",", ","):
            text, gap = "\n".join("\t".join(dialect.split(line)) for line in lines.texts()), "\t"
        if are_all and len(self.top.cells) > len(columns):  # the rows end in separators
            tail = (first := text.partition("\n")[0]).removeprefix(first.rstrip(f"{gap or ''} "))
            text = text.replace(f"{tail}\n", "\n").removesuffix(tail)
        if dialect.decimal == ",":  # a point that was there must fail, as it may separate thousands
            text = text.replace(".", "?").replace(",", ".")
        used, texts = None if are_all else columns, text.split("\n")
        with suppress(ValueError):
            values = np.loadtxt(texts, delimiter=gap, usecols=used, comments=None, quotechar='"', ndmin=2)
            if values.shape == (len(lines), len(columns)) and np.isfinite(values).all():
                return values
        # Cell by cell is slow, but names the place of the fault.
        self._check_widths(lines)
        rows = dialect.rows(lines)
        return np.array([[dialect.number(self.path, row, column) for column in columns] for row in rows])

    def _check_grouping(self, columns: Sequence[int]) -> None:
        """Only a few peaks may pass a thousand, so the rows with a mark are sought out."""
        dialect, mark = self.dialect, '"' if self.dialect.separator == "," else self.dialect.decimal
        sampled = dialect.rows(self.sample(), columns)
        if dialect.may_group(sampled) and (marked := self.lines[self.lines.count(mark) > 0]):
            rows = [*dialect.rows(self.sample(), columns), *dialect.rows(self.sample(marked), columns)]
            dialect.check_grouping(self.path, rows)

    def _check_widths(self, lines: Lines) -> None:
        """A row may differ from the others only by separators at its end."""
        sample, separator = [row.cells for row in self.dialect.rows(self.sample())], self.dialect.separator
        width, filled = mode(map(len, sample)), mode(len(trimmed(cells)) for cells in sample)
        widths = lines.count(separator) + 1 if separator else [len(text.split()) for text in lines.texts()]
        for number, text in lines[np.not_equal(widths, width) | (width != filled)]:
            cells = self.dialect.split(text)
            found = len(trimmed(cells))
            if found != filled and (len(cells) != width or (found > filled and NUMBER.fullmatch(cells[-1]))):
                raise InputError(
                    f"{self.path}, line {number}: found {counted(found, 'cell')} in "
                    f"{text.strip()[:40]!r}, expected {filled} as in the other rows"
                )

    def _check_last_cell(self, column: int) -> None:
        """A file cut inside its last number shows only if all others have more digits after the mark."""
        if self.ends_in_newline or len(self.lines) < 9 or len(self.row(-1).cells) != column + 1:
            return
        cells = [self.row(at).cell(column) for at in range(-min(len(self.lines), 100), 0)]
        *others, last = (len(cell.partition(self.dialect.decimal)[2]) for cell in cells)
        if len(set(others)) == 1 and last < others[0]:
            place = f"{self.path}, line {self.lines.numbers[-1]}"
            raise InputError(f"{place}: the file ends inside the number {cells[-1]!r}")


def find_block(path: Path, text: str | None = None) -> Block:
    lines, dialect = read_lines(path, text)
    lines = _spectral_lines(path, lines, dialect)
    sample = [
        *lines.spread(max(12, min(40, 100_000 * len(lines) // len(lines.whole)))).texts(),
        lines.text(-1),
    ]
    numbers = Counter[tuple[int, int]]()
    for form, count in forms([line for line in sample if not line.startswith("# ")]).items():
        shape = _shape(dialect.split(form))
        numbers[shape] += count * shape[0]
    usual, width = max(numbers, key=numbers.__getitem__, default=(0, 0))  # the kind of row that holds most

    def is_data(at: int) -> bool:
        found, count = _shape(cells := dialect.split(line := lines.text(at)))
        prose = count > max(width, 2 * found) and not NUMERIC.fullmatch(cells[0])
        setting = "=" in cells[0] and "=" not in lines.text(len(lines) // 2)
        return 2 * found > usual and not (prose or setting or line.startswith("# "))

    if (start := next(filter(is_data, range(len(lines))[:MAX_HEADER_LINES]), None)) is None:
        raise InputError(
            f"{path}, line {lines.numbers[0]}: found {lines.text(0).strip()[:40]!r} and no rows of numbers "
            "below it, expected a spectrum"
        )
    tail = range(start, len(lines))[-MAX_HEADER_LINES - 1 :]
    last = next(filter(is_data, reversed(tail)), tail[0])
    end = last + 1 if last == tail[-1] or _is_footer(lines[last:], dialect) else len(lines)
    header = [Row(number, dialect.split(line.lstrip("#").strip("\0"))) for number, line in lines[:start]]
    start -= _damaged_rows(header, dialect.split(lines.text(start)), lines)
    pairs = (re.split("[=:]", lines.text(at), maxsplit=1) for at in [*range(start), *range(end, len(lines))])
    padding = f'#" \t\0{dialect.separator or ""}'
    notes = {pair[0].strip(padding).lower(): pair[1].strip(padding + ",") for pair in pairs if len(pair) == 2}
    ended = lines.whole[-1].isspace() or end < len(lines)
    return _with_wavelengths(Block(path, dialect, header[:start], notes, lines[start:end], ended))


def _shape(cells: list[str]) -> tuple[int, int]:
    """The count of numbers and of cells."""
    return sum(map(bool, map(NUMERIC.fullmatch, cells))), len(cells)


def _is_prose(cells: list[str]) -> bool:
    numbers = _shape(cells)[0]
    setting = "=" in cells[0] and numbers < 16  # with more, it is a spectrum whose name has the sign
    return cells[0].startswith("# ") or setting or (numbers < 2 and not NUMERIC.fullmatch(cells[0]))


def _spectral_lines(path: Path, lines: Lines, dialect: Dialect) -> Lines:
    """Prose parts the numbers into runs. The largest is kept, with those that repeat its shape and header."""
    text, kept = lines.text, np.ones(len(lines), bool)
    prose = [at for at in np.flatnonzero(lines.worded).tolist() if _is_prose(dialect.split(text(at)[:2000]))]
    runs = [range(top + 1, end) for top, end in pairwise([-1, *prose, len(lines)]) if end > top + 1]
    if len(runs) < 2:
        return lines
    shapes = {run: (len(run), _shape(dialect.split(text(run[len(run) // 2])))[0]) for run in runs}
    main = frame = max(runs, key=lambda run: shapes[run][0] * shapes[run][1])
    words = {at: " ".join(re.findall(r"[^\W\d_]+", text(at).lower())) for at in prose}
    header = {words[at] for at in prose if at < main.start}
    footer = {words[at] for at in prose if at >= runs[-1].stop}
    usual = header | footer | {""}
    titles = {at: words[at] for at in prose if not re.search("[=:,;\t]", text(at).strip(",;\t"))}
    dark = any("dark" in titles.get(main.start - back, "") for back in (1, 2, 3))
    for above, run in pairwise([range(0), *runs]):
        (rows, width), between = shapes[run], range(frame.stop, run.start)
        title = " ".join(titles.get(at, "") for at in range(above.stop, run.start)[-3:])
        alike = shapes[run] == shapes[main] and dark == ("dark" in title)
        repeated = run.start > main.start and words[run.start - 1] in header
        small = rows * width < max(64, max(shapes[main]) // 2)
        if run == main or (small and (run.start < main.start or repeated or width == shapes[main][1])):
            continue  # part of a header, or damage that the check of each row will name
        if not repeated and (small or (_BY_PRODUCT.search(title) and "dark" not in title)):
            kept[run] = small and not NUMERIC.fullmatch(dialect.split(text(run.start))[0])  # notes stay
        elif alike and width > 1 and {words.get(at, "") for at in between} <= usual:
            kept[between], frame = False, run
        else:
            both = (f"{len(of)} × {shapes[of][1]} at line {lines.numbers[of.start]}" for of in (main, run))
            at = max(main.start, run.start) - 1
            raise InputError(
                f"{path}, line {lines.numbers[at]}: found {text(at).strip()[:40]!r} between unlike blocks of "
                f"numbers ({' and '.join(both)}), expected frames of one shape and title. "
                "Save each in its own file"
            )
    if frame != main and any(header & footer):
        raise InputError(f"{path}, line {lines.numbers[-1]}: the file ends inside the header of a frame")
    return lines[kept]


def _with_wavelengths(block: Block) -> Block:
    """Without the whole rows at either end whose wavelength is blank: pixels outside the calibration."""
    width = len(block.row(len(block.lines) // 2).cells)
    headings = (row.cells for row in block.header[-2:] if 1 < len(trimmed(row.cells)) <= width)
    axes = [at for cells in headings for at, cell in enumerate(cells[:width]) if role(cell) == "wavelength"]

    def has_wavelength(at: int) -> bool:
        cells = block.row(at).cells
        return not axes or len(cells) != width or any(cells[column] for column in axes)

    rows = range(len(block.lines))
    first, last = next(filter(has_wavelength, rows), 0), next(filter(has_wavelength, rows[::-1]), rows[-1])
    kept, ended = block.lines[first : last + 1], block.ends_in_newline or last < rows[-1]
    return block if len(kept) == len(rows) else replace(block, lines=kept, ends_in_newline=ended)


def _is_footer(lines: Lines, dialect: Dialect) -> bool:
    """Whether what follows the last full row, `lines[0]`, is prose and not a damaged row."""
    above, *rows = (trimmed(dialect.split(text)) for text in lines.texts())
    if any(cells and re.fullmatch(r"[-+\d.,eE\0]+", cells[0]) for cells in rows):
        return False
    if rows[0][:2] == ["", ""] and _shape(rows[0])[0] > 1:  # the first channel has ended, and others go on
        return False
    if lines.numbers[1] > lines.numbers[0] + 1 or lines.text(1).startswith(("# ", ">>")):
        return True
    return len(rows[0]) != len(above) and bool(NUMBER.fullmatch(above[0]))


def _damaged_rows(header: list[Row], first: list[str], lines: Lines) -> int:
    """How many rows at the end of the header are data with too few numbers to have been recognised."""
    width, damaged = len(trimmed(first)), 0
    for back, row in enumerate(reversed(header), 1):
        cells = trimmed(row.cells)
        if not cells or lines.text(len(header) - back).startswith("# "):
            continue
        if len(cells) == width and names_axis(cells):
            below = header[len(header) - back + 1 :]
            numeric = [at for at, row in enumerate(below) if any(map(NUMERIC.fullmatch, row.cells))]
            return len(below) - numeric[0] if numeric else 0
        like_data = len(cells) == width or _shape(cells)[0] > 2
        if back == damaged + 1 and NUMERIC.fullmatch(cells[0]) and (like_data or not cells[0].isdigit()):
            damaged = back
    return damaged
