"""The header and data units of a FITS file, as plain values."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from shotline.arrays import Counts
from shotline.instruments.readers.inputs import SpectrumFile
from shotline.instruments.readers.unpacking.capped import run_capped, stored

_UNUSED = ("TIMELINE", "MU_SOH", "LASERDATA")
"""SuperCam's widest tables, which take most of the time to parse."""
_TYPES = {8: "u1", 16: ">i2", 32: ">i4", 64: ">i8", -32: ">f4", -64: ">f8"}


@dataclass(frozen=True, eq=False)
class Unit:
    """An image, or a table with the values of each column and the unit that they are measured in."""

    name: str
    header: dict[str, Any]
    image: Counts | None
    columns: dict[str, Counts]
    measured_in: dict[str, str]


_parsed = WeakKeyDictionary[SpectrumFile, list[Unit]]()


def is_fits(file: SpectrumFile) -> bool:
    return file.start.startswith(b"SIMPLE  =")


def units_of(file: SpectrumFile) -> list[Unit]:
    """Parsed once for all readers."""
    if file not in _parsed:
        _parsed[file] = [Unit(*fields) for fields in run_capped(file.path, "a FITS file", _parse)]
    return _parsed[file]


def _parse(path: Path) -> list[list[Any]]:
    from astropy.io import fits

    with path.open("rb") as content, fits.open(content, memmap=False) as units:
        parsed = [_fields(unit) for unit in units]
        last = units.fileinfo(len(parsed) - 1)
        content.seek(last["datLoc"] + last["datSpan"])
        # astropy passes over an extension whose header is broken.
        if (rest := content.read(8)) and b"XTENSION".startswith(rest):
            raise ValueError(f"extension {len(parsed)} is incomplete")
    if isinstance(announced := parsed[0][1].get("NEXTEND"), int) and announced >= len(parsed):
        raise ValueError(f"it has {len(parsed) - 1} of its {announced} extensions")
    return parsed


def _fields(unit: Any) -> list[Any]:
    from astropy.io.fits import ImageHDU, PrimaryHDU, VerifyError

    header: dict[str, Any] = {}
    for card in unit.header.cards:
        try:
            value = card.value
        except VerifyError:  # cameras write cards that break the standard
            continue
        if isinstance(value, str | float) or (isinstance(value, int) and abs(value) < 2**63):
            header.setdefault(card.keyword, value)
    is_plain = type(unit) in (PrimaryHDU, ImageHDU) and not header.keys() & {"BSCALE", "BZERO", "BLANK"}
    if is_plain and unit.size and unit.name not in _UNUSED:
        image = stored(np.dtype(_TYPES[header["BITPIX"]]), unit.shape, unit.fileinfo()["datLoc"])
        return [unit.name, header, image, {}, {}]
    data = None if unit.name in _UNUSED else unit.data
    if data is None or unit.is_image:
        return [unit.name, header, data, {}, {}]
    columns = {name: np.asarray(data[name]) for name in data.names}
    columns = {name: values for name, values in columns.items() if values.dtype.kind in "biufSU"}
    return [unit.name, header, None, columns, {c.name: str(c.unit or "") for c in unit.columns}]
