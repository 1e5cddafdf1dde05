"""JCAMP-DX: blocks of `##LABEL= value` records, each with a spectrum as XYDATA or XYPOINTS."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.instruments.readers.inputs import ReadOptions, SpectrumFile
from shotline.instruments.readers.meaning.housekeeping import Column, with_columns
from shotline.instruments.readers.meaning.parts import combined, same_axis
from shotline.instruments.readers.meaning.roles import DARK, SHOT, picked
from shotline.instruments.readers.text.cells import read_text
from shotline.instruments.readers.text.layout import Layout, arrange
from shotline.instruments.readers.unpacking.binary import checked_array, decoding
from shotline.instruments.readers.unpacking.jcamp_numbers import ordinates
from shotline.instruments.recording import Recording

MAX_POINTS = 8_000_000
MAX_BLOCKS = 20_000

_START = re.compile(rb"(\xef\xbb\xbf)?(\s|\$\$.*\n)*##\s*(TITLE|JCAMP.?DX)\s*=", re.IGNORECASE)
_AXES = {
    r"nm|nanomet(er|re)s?": "wavelength (nm)",
    r"[uµμ]m|micromet(er|re)s?|microns?": "wavelength (µm)",
    r"a|å|[aå]ngstr[oö]e?ms?": "wavelength (Å)",
    r"pixels?|channels?( number)?": "pixel",
    r"|arbitrary units": "",
}
_KIND = re.compile(
    r"(?:^|: *)(dark|background|reference)(?: (?:spectrum|scan|frame))?[ _#\d]*$", re.IGNORECASE
)

Records = dict[str, str]


def detect(file: SpectrumFile) -> bool:
    return bool(_START.match(file.start))


def read(file: SpectrumFile, options: ReadOptions) -> Recording:
    path = file.path
    with decoding(path, "JCAMP-DX"):
        blocks = _blocks(path, read_text(path))
        if sum(abs(int(block["NPOINTS"])) for block in blocks) > MAX_POINTS:
            raise InputError(f"{path}: the file has more points than the limit of {MAX_POINTS:,}")
        kinds = [_kind(block) for block in blocks]
        spectra = [_spectrum(path, block, options) for block in blocks]
    if options.columns:
        names = [block.get("TITLE", "") for block in blocks]
        kinds = [{SHOT: "", DARK: "dark"}.get(kind, "other") for kind in picked(options.columns, names, path)]
    darks = [each for each, kind in zip(spectra, kinds, strict=True) if kind in ("dark", "background")]
    chosen = [at for at, kind in enumerate(kinds) if not kind]
    if not chosen:  # a file of darks, or of a reference
        chosen, darks = [at for at, kind in enumerate(kinds) if kind == kinds[0]], []
    if any(not any(same_axis(dark, spectra[at]) for at in chosen) for dark in darks):
        raise InputError(f"{path}: found a dark on another axis than the spectra")
    titles = [blocks[at].get("TITLE", "") for at in chosen]
    if len(set(titles)) < len(titles):
        alike = len(set(titles)) == 1
        titles = [f"shot{number}" if alike else f"{title} {number}" for number, title in enumerate(titles, 1)]
    parts = {title: _with_darks(spectra[at], darks) for title, at in zip(titles, chosen, strict=True)}
    return replace(combined(path, parts), format="JCAMP-DX")


def _blocks(path: Path, text: str) -> list[Records]:
    """Those that hold a spectrum. Labels are in capitals and without blanks."""
    opened, closed = list[Records](), list[Records]()
    for record in re.split(r"(?m)^[ \t]*##", re.sub(r"\$\$.*", "", text))[1:]:
        label, _, value = record.partition("=")
        label = re.sub(r"[\s/_-]", "", label).upper()
        if not opened or (label == "TITLE" and "TITLE" in opened[-1]):
            opened.append({})
        if label == "END":
            closed.append(opened.pop())
        elif label in ("XYDATA", "XYPOINTS") and label in opened[-1]:
            raise ValueError(f"a block has ##{label} twice")
        else:
            opened[-1][label] = value.strip()
        if len(opened) + len(closed) > MAX_BLOCKS:
            raise InputError(f"{path}: the file has more blocks than the limit of {MAX_BLOCKS:,}")
    # Some programs leave out the ##END of the block that holds the others. Its count then shows a cut.
    announced = sum(int(block.get("BLOCKS", 0)) for block in opened + closed)
    if any("BLOCKS" not in block for block in opened) or sum("BLOCKS" not in b for b in closed) < announced:
        raise ValueError("a block or its ##END is missing")
    blocks = [block for block in closed if "XYDATA" in block or "XYPOINTS" in block]
    if not blocks:
        raise InputError(f"{path}: found JCAMP-DX with no ##XYDATA or ##XYPOINTS, expected a whole spectrum")
    for block in blocks:
        for label in ["NPOINTS", *(["FIRSTX", "LASTX"] if "++" in block.get("XYDATA", "")[:20] else [])]:
            if label not in block:
                raise ValueError(f"##{label} is missing")
    return blocks


def _kind(block: Records) -> str:
    """Such as "dark". Empty for a shot."""
    matches = (_KIND.search(block.get(label, "")[:200]) for label in ("TITLE", "SAMPLEDESCRIPTION"))
    return next((found[1].lower() for found in matches if found), "")


def _spectrum(path: Path, block: Records, options: ReadOptions) -> Recording:
    units = re.sub(r"wavelength|[()\[\]]", "", block.get("XUNITS", "").lower()).strip()
    axis = next((title for pattern, title in _AXES.items() if re.fullmatch(pattern, units)), None)
    if axis is None:
        found = "wavenumbers" if "cm" in units else "an axis"
        raise InputError(
            f"{path}: found {found} in {block['XUNITS'][:40]!r}, expected wavelengths or pixel numbers"
        )
    layout = Layout(path, "rows", checked_array(path, "the spectrum", _points(block)), [axis, "shot1"])
    recording = arrange(layout, options.axis, 0)
    time = " ".join(block[label] for label in ("LONGDATE", "TIME") if label in block)
    return with_columns(recording, [Column("time", [time])] if time else [])


def _points(block: Records) -> Floats:
    """(2, points): x and y."""
    form, _, table = (block.get("XYDATA") or block["XYPOINTS"]).partition("\n")
    form, count = re.sub(r"\s", "", form).upper(), int(block["NPOINTS"])

    def number(label: str) -> float:
        return float(block.get(label, "1").replace(",", "."))

    if form == "(X++(Y..Y))":
        x, y = np.linspace(number("FIRSTX"), number("LASTX"), count), ordinates(table, count)
    elif form in ("(XY..XY)", "(XY)"):
        if re.match(r"\s*\d+,\d+,? +-?\d+,\d+\s*\n", table) and table.strip().count("\n") + 1 == count:
            table = re.sub(r",(?=\d)", ".", table)  # decimal commas, with one point on each line
        values = np.array(re.sub("[,;]", " ", table).split(), float)
        x, y = values[::2] * number("XFACTOR"), values[1::2]
    else:
        raise ValueError(f"its table has the form {form[:40]!r}")
    if not len(x) == len(y) == count:
        raise ValueError(f"it has {len(y)} points, but ##NPOINTS= {count}")
    return np.array([x, y * number("YFACTOR")])


def _with_darks(spectrum: Recording, darks: list[Recording]) -> Recording:
    """A processed spectrum that lies far below its dark has had it taken off already."""
    frames = [dark.shots[0] for dark in darks if same_axis(dark, spectrum)]
    if not frames:
        return spectrum
    if np.percentile(spectrum.shots, 10) < 0.5 * np.percentile(frames, 10) > 0:
        return replace(spectrum, level="dark-subtracted")
    return replace(spectrum, darks=[(0, frame) for frame in frames], level="raw")
