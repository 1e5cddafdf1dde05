"""A table beside the spectra, whose rows give the position and other housekeeping of each file."""

import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from shotline.errors import InputError
from shotline.instruments.readers.meaning.housekeeping import (
    POSITIONS,
    columns_of,
    key_of,
    value_of,
    with_columns,
)
from shotline.instruments.readers.text.cells import Row, Sheet, read_sheet, read_start
from shotline.instruments.recording import Recording

DEFAULT_NAME = "positions.csv"
_SPELLINGS = (DEFAULT_NAME, DEFAULT_NAME.capitalize(), DEFAULT_NAME.upper())
_LISTS_OF_FILES = ("standards.csv", "truth.csv")
"""What the simulator writes beside its bursts. Their first column is `file`."""
_FILE = r"(spectrum[ _]?)?file[ _]?(name|path)?s?|path|spectrum|name"


@dataclass(frozen=True)
class PositionTable:
    """`rows` has the rows of each file, by `_plain` name. `file_at` is the column that holds those names."""

    sheet: Sheet
    heading: Row
    file_at: int
    rows: dict[str, list[Row]]

    def rows_of(self, paths: Sequence[Path], burst: str = "") -> list[Row]:
        """A row may give a file's path from the table, its name, its stem, or the name of its burst."""
        folder = self.sheet.path.parent
        ways = ((os.path.relpath(path, folder), str(path), path.name, path.stem, burst) for path in paths)
        return next((rows for names in ways for name in names if (rows := self.rows.get(_plain(name)))), [])

    def placed(self, recording: Recording, paths: Sequence[Path], burst: str) -> Recording:
        """The recording with what its rows say: one row for the whole of it, or one for each shot."""
        if not (rows := self.rows_of(paths, burst)):
            return recording
        if len(rows) not in (1, len(recording.shots)):
            raise InputError(
                f"{self.sheet.path}, line {rows[1].line}: found {len(rows)} rows for {paths[0].name}, "
                f"expected one, or one for each of its shots, of which it has {len(recording.shots)}"
            )
        for at, title in enumerate(self.heading.cells):
            for row in rows if key_of(title)[0] in POSITIONS else ():
                if value_of(row.cell(at), self.sheet.dialect) is not None:
                    self.sheet.number(row, at)
        if long := next((row for row in rows if len(row.cells) > len(self.heading.cells)), None):
            raise InputError(
                f"{self.sheet.path}, line {long.line}: found {len(long.cells)} cells, "
                f"expected {len(self.heading.cells)} as in line {self.heading.line}"
            )
        columns = columns_of(self.heading.cells, [row.cells for row in rows], self.sheet.dialect)
        if (numbers := self.heading.columns("shot")) and len(rows) > 1:
            order = sorted(range(len(rows)), key=lambda at: self.sheet.number(rows[at], numbers[0]))
            columns = [column._replace(values=[column.values[at] for at in order]) for column in columns]
        left_out = {self.file_at, *numbers}
        return with_columns(recording, (column for at, column in enumerate(columns) if at not in left_out))


def is_table(path: Path, named: str | Path | None) -> bool:
    """Whether a file is a table about the spectra beside it. `named` is the user's table of positions."""
    if path.name.lower() == DEFAULT_NAME:
        return True
    if path.name in _LISTS_OF_FILES:
        with suppress(InputError):  # its reader says what is wrong
            if read_start(path).startswith(b"file,"):
                return True
    return named is not None and path.name == Path(named).name and path.resolve() == Path(named).resolve()


def table_for(spectrum: Path, named: Path | None) -> PositionTable | None:
    """The table that the user gave, or else the one in the spectrum's folder."""
    beside = (f"{spectrum.parent}/{name}" for name in _SPELLINGS)  # as text, which is quicker for each file
    path = named or next(map(Path, filter(os.path.isfile, beside)), None)
    if path is None or not (read_start(path) or named):
        return None
    status = path.stat()
    return _read(path.absolute(), status.st_size, status.st_mtime_ns, bool(named))


@lru_cache(maxsize=4)
def _read(path: Path, size: int, changed_ns: int, required: bool) -> PositionTable | None:
    """Once for all the files of a scan. The size and the time tell a table that has changed."""
    if path.suffix.lower() == ".xlsx":
        from shotline.instruments.readers.unpacking.workbook import read_workbook

        sheets = read_workbook(path)
    else:
        sheets = [read_sheet(path)]
    for sheet in sheets:
        for top, heading in enumerate(sheet.rows):
            if len(heading.cells) > 1 and (named := heading.columns(f"#? ?({_FILE})")):
                file_at = min(named, key=lambda at: "file" not in heading.cells[at].lower())
                rows = defaultdict(list)
                for row in sheet.rows[top + 1 :]:
                    if name := row.cell(file_at):
                        rows[_plain(name)].append(row)
                return PositionTable(sheet, heading, file_at, dict(rows))
    if required:
        raise InputError(f"{path}: found no column `file`, expected one that names each spectrum's file")
    return None


def _plain(name: str) -> str:
    return name.replace("\\", "/").removeprefix("./").casefold()
