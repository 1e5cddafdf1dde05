"""A table of standards: which file holds each sample's spectra, and what the sample is made of."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat
from pathlib import Path

from shotline.calibration.tables.assays import read_assays
from shotline.calibration.tables.entries import Entry, Standards, sets_of_entries
from shotline.calibration.tables.journal import LoggedStandards, read_logged
from shotline.calibration.tables.listing import (
    FILE,
    SAMPLE,
    find_listing,
    is_comment,
    refuse,
    row_fault,
    sheets_of_workbook,
    upright,
)
from shotline.calibration.tables.spellings import one_spelling
from shotline.errors import InputError
from shotline.instruments.readers.formats import pyhat
from shotline.instruments.readers.text.block import find_block
from shotline.instruments.readers.text.cells import Sheet, read_sheet, read_start


def read_standards(path: str | Path) -> Standards | LoggedStandards:
    """Read and check a table of standards, which gives the composition of each measured sample.

    Args:
        path: a CSV or xlsx table with the columns `file`, `sample` and one for each quantity; a PyHAT
            table; or the folder of a journal whose bursts have known values.

    Returns:
        The standards. `units` has each quantity's unit, `remarks` says what was left out or looks
        doubtful, and `takes(instrument)` reads the bursts, each with its shots (shots, pixels) and assays.

    Raises:
        InputError: a file is missing, or a cell cannot be read. The message gives the line.
    """
    path = Path(path)
    if path.is_dir():
        return read_logged(path)
    workbook = sheets_of_workbook(path)
    if not workbook and pyhat.is_pyhat(path):
        return _read_pyhat(path)
    with upright(workbook or [read_sheet(path)], SAMPLE) as (sheets, reworded):
        standards = _read_list(path, sheets)
    return replace(standards, remarks=list(map(reworded, standards.remarks)))


def _read_list(path: Path, sheets: list[Sheet]) -> Standards:
    listing = find_listing(path, sheets, SAMPLE, "file, sample and one for each quantity")
    header, rows = listing.header, listing.rows
    file, sample = (header.columns(pattern)[0] for pattern in (FILE, SAMPLE))
    files = [listing.file_of(row) for row in rows]
    faults = (
        (row, row_fault(row.cell(file), at, row.cell(sample))) for row, at in zip(rows, files, strict=True)
    )
    refuse(path, [f"line {row.line}: {fault}" for row, fault in faults if fault])
    columns = [column for column in range(len(header.cells)) if column not in (file, sample)]
    titles = [row for row in listing.sheet.rows if row.line < header.line]
    assays = read_assays(replace(listing.sheet, rows=rows), header, listing.units_row, columns, titles)
    names, remarks = one_spelling((row.cell(sample) for row in rows), "sample")
    entries = list(map(Entry, (row.line for row in rows), files, names, assays.known))
    remarks += [*listing.remarks, *assays.remarks, *_assay_remarks(entries), *_unlisted_files(path, files)]
    return Standards(path, assays.units, remarks, sets_of_entries(path, entries))


def _read_pyhat(path: Path) -> Standards:
    block = find_block(path)
    table = pyhat.parse(block)
    meta, header = table.meta, table.heading
    if not meta or not table.comp or not table.rows:
        raise InputError(
            f"{path}, line {table.kinds_line}: expected meta and comp columns, and a row for each spectrum"
        )
    rows = [row for row in table.rows if not table.is_summary(row) and not is_comment(row)]
    sample = next((at for at in header.columns(SAMPLE) if at in meta), meta[0])
    refuse(path, [f"line {row.line}: the sample has no name" for row in rows if not row.cell(sample)])
    assays = read_assays(Sheet(path, rows, block.dialect), header, None, table.comp)
    names, remarks = one_spelling((row.cell(sample) for row in rows), "sample")
    entries = list(map(Entry, (row.line for row in rows), repeat(path), names, assays.known))
    if len(meta) > 1:
        remarks.append(f"Samples are named by column {sample + 1} ({header.cell(sample)}).")
    return Standards(path, assays.units, [*remarks, *assays.remarks, *_assay_remarks(entries)], [entries])


def _assay_remarks(entries: list[Entry]) -> Iterator[str]:
    values = defaultdict(set)
    for entry in entries:
        for name, value in entry.known.items():
            values[entry.sample, name].add(value)
    if differing := dict.fromkeys(sample for (sample, _), found in values.items() if len(found) > 1):
        yield f"Rows of one sample give different values, and each keeps its own: {', '.join(differing)}."
    if bare := [str(entry.line) for entry in entries if not entry.known]:
        yield f"Lines with no assayed value: {', '.join(bare)}."


def _unlisted_files(path: Path, files: list[Path]) -> Iterator[str]:
    listed = {file.resolve() for file in [path, *files]}
    for folder, suffix in dict.fromkeys((file.parent, file.suffix.lower()) for file in files):
        beside = (file for file in sorted(folder.glob("[!.~]*")) if file.suffix.lower() == suffix)
        others = (file for file in beside if file.resolve() not in listed and file.is_file())
        if names := [file.name for file in others if not _lists_files(file)]:
            yield f"Files in {folder} that have no row: {', '.join(names)}."


def _lists_files(path: Path) -> bool:
    """Whether this is another table like ours, such as the simulator's truth.csv."""
    try:
        return bool(re.match(rb'(?i)(\xef\xbb\xbf)?"?file"?[,;\t]"?sample\b', read_start(path)))
    except InputError:
        return False
