"""A table that gives each file's class."""

from dataclasses import replace
from pathlib import Path

from shotline.calibration.tables.entries import Entry, Standards, sets_of_entries
from shotline.calibration.tables.listing import (
    FILE,
    SAMPLE,
    find_listing,
    refuse,
    row_fault,
    sheets_of_workbook,
    upright,
)
from shotline.calibration.tables.spellings import one_spelling, sample_key
from shotline.errors import InputError
from shotline.instruments.readers.registry import sets_of_files
from shotline.instruments.readers.text.cells import Sheet, read_sheet
from shotline.models.material import UNKNOWN

_CLASS = r"class(?:[ _]?(?:name|label))?"
MAX_CLASS_NAME = 100


def read_classes(path: str | Path) -> tuple[Standards, dict[str, str]]:
    """Read and check a table with the columns `file`, `class` and perhaps `sample`. Others are ignored.

    Returns:
        The standards, and each sample's class. Without a `sample` column each burst is a sample.
    """
    path = Path(path)
    with upright(sheets_of_workbook(path) or [read_sheet(path)], _CLASS) as (sheets, reworded):
        standards, class_of = _read_classes(path, sheets)
    return replace(standards, remarks=list(map(reworded, standards.remarks))), class_of


def _read_classes(path: Path, sheets: list[Sheet]) -> tuple[Standards, dict[str, str]]:
    listing = find_listing(path, sheets, _CLASS, "file, sample and class")
    header, remarks = listing.header, listing.remarks
    column = header.columns(_CLASS)[0]
    if unlabelled := [str(row.line) for row in listing.rows if not row.cell(column)]:
        remarks.append(f"Lines with no class are left out: {', '.join(unlabelled)}.")
    if not (rows := [row for row in listing.rows if row.cell(column)]):
        raise InputError(f"{path}, line {header.line}: the class column is empty")
    file = header.columns(FILE)[0]
    files = [listing.file_of(row) for row in rows]
    cells = [row.cell(at) for at in header.columns(SAMPLE)[:1] for row in rows]
    if not any(cells):
        written = {at: row.cell(file) for at, row in zip(files, rows, strict=True)}
        first_of_burst = {mate: mates[0] for mates in sets_of_files(written) for mate in mates}
        cells = [written[first_of_burst[at]] for at in files]
        remarks.append("No sample is named, so each burst is one. If some share one, the scores flatter.")
    faults = map(row_fault, (row.cell(file) for row in rows), files, cells)
    refuse(path, [f"line {row.line}: {fault}" for row, fault in zip(rows, faults, strict=True) if fault])
    samples, respelled_samples = one_spelling(cells, "sample")
    classes, respelled_classes = one_spelling((row.cell(column) for row in rows), "class")
    class_of = dict[str, str]()
    faults = map(_class_fault, samples, classes, map(class_of.setdefault, samples, classes))
    refuse(path, [f"line {row.line}: {fault}" for row, fault in zip(rows, faults, strict=True) if fault])
    entries = [Entry(row.line, at, name, {}) for row, at, name in zip(rows, files, samples, strict=True)]
    remarks += [*respelled_samples, *respelled_classes]
    return Standards(path, {}, remarks, sets_of_entries(path, entries)), class_of


def _class_fault(sample: str, name: str, earlier: str) -> str | None:
    if sample_key(name) == UNKNOWN:
        return f"the class {UNKNOWN} is kept for what no standard resembles. Rename it, or empty the cell"
    if len(name) > MAX_CLASS_NAME:
        return f"found a class of {len(name)} characters, expected {MAX_CLASS_NAME} at most"
    return None if name == earlier else f"found {sample} as {name} and above as {earlier}, expected one class"
