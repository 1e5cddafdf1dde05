"""PyHAT's tables: a sample in each row, under a row that calls each column meta, comp or wvl."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from shotline.errors import InputError
from shotline.instruments.readers.inputs import ReadOptions, SpectrumFile
from shotline.instruments.readers.meaning.margins import with_notes
from shotline.instruments.readers.text.block import Block
from shotline.instruments.readers.text.cells import Row
from shotline.instruments.readers.text.table import frame_rows, has_heading
from shotline.instruments.recording import Recording

_WVL = re.compile(rb'wvl"?[,;\t| ]+"?wvl', re.IGNORECASE)


@dataclass(frozen=True)
class PyhatTable:
    """A table without its spectra. `meta`, `comp` and `wvl` are the columns of each kind."""

    kinds_line: int
    meta: list[int]
    comp: list[int]
    wvl: list[int]
    heading: Row
    rows: list[Row]

    def name(self, row: Row) -> str:
        return row.cell(self.meta[0]) if self.meta else ""

    def is_summary(self, row: Row) -> bool:
        return self.name(row).lower() in ("total", "sum", "mean", "average")


def is_pyhat(path: Path) -> bool:
    """A quick look, for a file that need not hold a block of numbers."""
    with path.open("rb") as file:
        return bool(_WVL.search(file.read(65536).replace(b"\0", b"")))  # UTF-16 has a NUL in each letter


def parse(block: Block) -> PyhatTable:
    kinds = _kinds(block) or Row(1, [])
    meta, comp, wvl = (kinds.columns(kind) for kind in ("meta", "comp", "wvl"))
    width = max([0, *meta, *comp]) + 1
    rows = [Row(row.line, row.cells[:width]) for row in map(block.row, range(1, len(block.lines)))]
    return PyhatTable(kinds.line, meta, comp, wvl, block.top, rows)


def detect(file: SpectrumFile) -> bool:
    return _kinds(file.block) is not None and has_heading(file.block)


def read(file: SpectrumFile, options: ReadOptions) -> Recording:
    table, rows = parse(file.block), frame_rows(file.block)
    if len(rows.columns) != len(table.wvl):
        raise InputError(
            f"{file.path}, line {table.heading.line}: "
            f"found {len(rows.columns)} wavelengths, expected {len(table.wvl)}"
        )
    labels = [table.name(row) if table.is_summary(row) else "" for row in table.rows]
    samples = tuple(
        table.name(row) or f"{file.path.stem}-{number}"
        for number, row in enumerate(table.rows, 1)
        if not table.is_summary(row)
    )
    # An assay is no housekeeping, so its column loses its title.
    kept = {at: rows.heading.cell(at) for at in table.meta} | dict.fromkeys(table.meta[:1], "sample")
    titles = [kept.get(at, "") for at in range(len(rows.heading.cells))]
    rows = replace(rows, heading=Row(rows.heading.line, titles))
    recording = with_notes(rows.recording(labels, options.axis), file.block)
    return replace(
        recording, format="PyHAT table, a sample in each row", targets=samples or None, burst_each_row=True
    )


def _kinds(block: Block) -> Row | None:
    return next((row for row in block.header[-2:] if len(row.columns("wvl")) > 1), None)
