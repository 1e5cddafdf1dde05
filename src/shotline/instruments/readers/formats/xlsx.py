"""Spectra in an xlsx workbook, each of whose sheets is read as a text table."""

from copy import copy
from dataclasses import replace
from pathlib import Path

from shotline.errors import InputError
from shotline.instruments.readers.inputs import ReadOptions, SpectrumFile
from shotline.instruments.readers.meaning.labels import role
from shotline.instruments.readers.meaning.parts import combined, same_axis
from shotline.instruments.readers.text.block import find_block
from shotline.instruments.readers.text.cells import Row
from shotline.instruments.readers.text.lines import forms
from shotline.instruments.readers.text.table import read_table
from shotline.instruments.readers.unpacking.capped import run_capped
from shotline.instruments.recording import Recording


def detect(file: SpectrumFile) -> bool:
    return file.start.startswith(b"PK\x03\x04") and b"xl/workbook.xml" in file.path.read_bytes()


def read(file: SpectrumFile, options: ReadOptions) -> Recording:
    sheets = _tables(file, options)
    darks = [sheet for name, sheet in sheets.items() if role(name) == "dark"]
    parts = {name: sheet for name, sheet in sheets.items() if role(name) not in ("dark", "centre", "other")}
    if not parts:
        parts, darks = sheets, []
    if any(not any(same_axis(dark, part) for part in parts.values()) for dark in darks):
        raise InputError(f"{file.path}: found a sheet of darks on another axis than the spectra")
    for name, part in parts.items():
        if frames := [(0, frame) for dark in darks if same_axis(dark, part) for frame in dark.shots]:
            parts[name] = replace(part, darks=frames + part.darks, level="raw")
    recording = combined(file.path, parts)
    holds = recording.format if len(parts) == 1 else f"{len(parts)} sheets"
    return replace(recording, format=f"xlsx, {holds}")


def _tables(file: SpectrumFile, options: ReadOptions) -> dict[str, Recording]:
    """The sheets of spectra. One that is too small for a spectrum holds notes, assays or settings."""
    sheets = run_capped(file.path, "an xlsx workbook", _parse)
    tables, pixels = {}, 0
    for name, text, numbers in sorted(sheets, key=lambda sheet: -sheet[2]):
        if numbers >= pixels:
            place = f"{file.path}, sheet {name!r}" if len(sheets) > 1 else str(file.path)
            sheet = copy(file)
            sheet.block = find_block(Path(place), text)
            try:
                tables[name] = read_table(sheet, options)
            except InputError:
                if not tables or _fits(text, pixels):
                    raise
            pixels = pixels or tables[name].shots.shape[1]
    if not tables:
        raise InputError(f"{file.path}: the workbook is empty")
    return {name: tables[name] for name, _, _ in sheets if name in tables}


def _fits(text: str, pixels: int) -> bool:
    """Whether a sheet is as long or as wide as a spectrum, as one of assays or settings is not."""
    lines = text.split("\n")
    return max(len(lines), *(line.count("\t") + 1 for line in lines)) >= pixels


def _parse(path: Path) -> list[tuple[str, str, int]]:
    """Each sheet's name, its rows as lines with tabs, and how many numbers it has."""
    from shotline.instruments.readers.unpacking.workbook import read_named_sheets

    found = []
    for name, sheet in read_named_sheets(path).items():
        if not sheet.rows:
            continue
        margin = min(next(at for at, cell in enumerate(row.cells) if cell) for row in sheet.rows)
        lines = [""] * (sheet.rows[-1].line + 1)
        for row in sheet.rows:  # no cell holds a NUL
            words = "\0".join(row.cells[margin:]).replace('"', "").split()
            lines[row.line - 1] = " ".join(words).replace("\0", "\t")
        numbers = sum(count * len(Row(0, form.split("\t")).numbers) for form, count in forms(lines).items())
        found.append((name, "\n".join(lines), numbers))
    return found
