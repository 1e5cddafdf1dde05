"""FITS images and tables from any instrument."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from shotline.arrays import Counts, Floats
from shotline.errors import InputError
from shotline.instruments.readers.formats.andor import check_quantities, is_corrected
from shotline.instruments.readers.inputs import ReadOptions, SpectrumFile
from shotline.instruments.readers.meaning.camera import calibrated_nm, from_frames, less_background
from shotline.instruments.readers.meaning.clock import seconds_since_1970
from shotline.instruments.readers.meaning.datasets import both_ways
from shotline.instruments.readers.meaning.housekeeping import Column, values_of, with_columns, with_samples
from shotline.instruments.readers.meaning.labels import role
from shotline.instruments.readers.meaning.roles import MIN_PIXELS
from shotline.instruments.readers.text.layout import Layout, arrange, choose
from shotline.instruments.readers.unpacking.binary import checked_array, decoding
from shotline.instruments.readers.unpacking.fits_units import Unit, is_fits, units_of
from shotline.instruments.recording import Recording

_CARDS = {
    "EXPOSURE": "exposure_s",
    "EXPTIME": "exposure_s",
    "TEMP": "detector_temperature_c",
    "CCD-TEMP": "detector_temperature_c",
    "OBJECT": "target_name",
}
_NM = {"nm": 1.0, "nanomet": 1.0, "angstrom": 0.1, "a": 0.1, "um": 1e3, "micron": 1e3, "mm": 1e6, "m": 1e9}
_NO_SPECTRA = re.compile(r"(.*_)?(IVAR|MASK|DQ|QUAL(ITY)?|FLAGS?|ERRS?|UNCERT|FLAT|WEIGHTS?)")
_SPECTRA = ("PRIMARY", "SCI", "DATA", "FLUX", "SHOTS", "SPECTRA", "SPECTRUM", "COUNTS", "INTENSITY")


def detect(file: SpectrumFile) -> bool:
    return is_fits(file)


def read(file: SpectrumFile, options: ReadOptions) -> Recording:
    path, units = file.path, units_of(file)
    arrays = [(unit.name, unit) for unit in units if unit.image is not None]
    tables = [unit for unit in units if any(values.size >= MIN_PIXELS for values in unit.columns.values())]
    if not any(_may_be_shots(name) for name, _ in arrays):
        arrays += [(unit.name, unit) for unit in tables]
    unit = _the_shots(path, arrays)
    header = units[0].header | unit.header
    with decoding(path, "a FITS file of spectra"):  # a card may hold any type
        beside = {_kind(other.name): other for other in units if other.image is not None}
        if unit.image is None:
            recording = _of_table(path, unit, header, options)
        else:
            recording = _of_image(path, unit.image, header, beside, options)
    return less_background(recording) if is_corrected(str(header.get("DATATYPE"))) else recording


def _kind(name: str) -> str:
    return "other" if _NO_SPECTRA.fullmatch(name.upper()) else role(name)


def _may_be_shots(name: str) -> bool:
    return _kind(name) in ("shot", "unknown")


def _the_shots(path: Path, named: list[tuple[str, Any]]) -> Any:
    possible = [(name, each) for name, each in named if _may_be_shots(name)]
    possible = [(name, each) for name, each in possible if name.upper() in _SPECTRA] or possible
    if len(possible) != 1:
        found = ", ".join(repr(name[:20]) for name, _ in named[:8]) or "no data"
        raise InputError(f"{path}: found {found}, expected one FITS image, table or column named SPECTRA")
    return possible[0][1]


def _of_image(
    path: Path, image: Counts, header: dict[str, Any], beside: dict[str, Unit], options: ReadOptions
) -> Recording:
    """Rows are shots, unless a third axis counts the frames or the camera says that it took an image."""
    check_quantities(path, str(header.get("XTYPE")), str(header.get("DATATYPE")), options)
    if image.ndim > 3 and image.size != np.prod(image.shape[-3:]):
        raise InputError(f"{path}: found an image of shape {image.shape}, expected at most three axes")
    along = next((n for n in (1, 2, 3) if re.match("A?WAV|LAMBDA", str(header.get(f"CTYPE{n}")).upper())), 1)
    along = 2 if options.shots_in == "columns" and image.ndim == 2 and along == 1 else along
    pixels = image.shape[-along]
    wavelength_nm = None
    if options.axis not in ("pixel", "none"):
        if (listed := beside.get("wavelength")) and listed.image is not None:
            wavelength_nm = _in_nm(path, _one_axis(path, listed.image), str(listed.header.get("BUNIT", "")))
        else:
            wavelength_nm = _from_header(path, header, along, pixels)
    pictured = bool(re.search("image|track", str(header.get("READMODE")).lower()))
    dark = beside["dark"].image if "dark" in beside else None
    if wavelength_nm is None and dark is None and image.ndim == 2 and not pictured:
        rows, columns = both_ways(path, checked_array(path, "the image", image))
        if rows.evidence() or columns.evidence():  # the image holds its own axis
            layout = choose(rows, columns, options.shots_in)
            recording = arrange(layout, options.axis, columns=options.columns)
            return _with_cards(replace(recording, format="FITS image"), header)

    def frames(array: Counts) -> Counts:
        array = np.moveaxis(array, -min(along, array.ndim), -1)
        if along == 3 or array.ndim == 1 or (array.ndim == 2 and not pictured):  # along 3: a raster's cube
            return array.reshape(-1, 1, array.shape[-1])
        return array.reshape(-1, *array.shape[-2:])

    shots = frames(image)
    return from_frames(
        path,
        "FITS image",
        shots,
        options,
        wavelength_nm=wavelength_nm,
        darks=None if dark is None else frames(dark),
        tracks=shots.shape[1] if "track" in str(header.get("READMODE")).lower() else 1,
        housekeeping=_housekeeping(header, len(shots)),
    )


def _from_header(path: Path, header: dict[str, Any], along: int, pixels: int) -> Floats | None:
    """Andor's polynomial, or else a linear or logarithmic world coordinate."""
    if re.fullmatch(r"[-+.\deE ]+(,[-+.\deE ]+)+", terms := str(header.get("CALIB", ""))):
        first = int(str(header.get("SUBRECT", "1")).split(",")[0])
        return calibrated_nm([*map(float, terms.split(","))], first, int(header.get("HBIN", 1)), pixels)
    kind, unit = (str(header.get(f"{card}{along}", "")).strip() for card in ("CTYPE", "CUNIT"))
    start, matrix = header.get(f"CRVAL{along}"), f"{along}_{along}"
    if kind.upper().startswith("PIX") or unit.lower().startswith("pix") or (start is None and not kind):
        return None
    if not re.fullmatch(r"|LINEAR|LAMBDA|(AWAV|WAVE)(-LOG)?|WAVELENGTH.*", kind.upper()):
        raise InputError(
            f"{path}: the axis is {kind!r}, expected linear or logarithmic wavelengths. "
            "Give --axis pixel to take them from the instrument file"
        )
    step = header.get(f"CD{matrix}", header.get(f"CDELT{along}", 1) * header.get(f"PC{matrix}", 1))
    if not start or (start == step == 1 and not unit):
        return None
    offsets = step * (np.arange(1.0, pixels + 1) - header.get(f"CRPIX{along}", 0))
    values = start * np.exp(offsets / start) if kind.upper().endswith("-LOG") else start + offsets
    if not unit and (iraf := re.search(r"units=(\w+)", str(header.get(f"WAT{along}_001")))):
        unit = iraf[1]
    values = 10**values if header.get("DC-FLAG") == 1 else values
    return _in_nm(path, values, unit or ("m" if values.max() < 1e-3 else ""))  # metres are the standard's


def _in_nm(path: Path, values: Counts, unit: str) -> Floats:
    word = re.sub(r"(?<=nanomet)(er|re)$", "", unit.strip().lower().removesuffix("s")) or "nm"
    if word not in _NM:
        raise InputError(f"{path}: the axis is in {unit!r}, expected wavelengths or pixel numbers")
    return values.astype(np.float64) * _NM[word]


def _one_axis(path: Path, wavelengths: Counts) -> Counts:
    each = wavelengths.reshape(-1, wavelengths.shape[-1])
    if (each != each[0]).any():
        raise InputError(f"{path}: found other wavelengths in each row, expected one axis for all shots")
    return np.asarray(each[0])


def _of_table(path: Path, unit: Unit, header: dict[str, Any], options: ReadOptions) -> Recording:
    """A row is a shot if its cells hold whole spectra, and a pixel otherwise."""
    numeric = {name: values for name, values in unit.columns.items() if values.dtype.kind in "iuf"}
    for name in numeric:
        if _kind(name) == "wavelength" and unit.measured_in[name]:
            numeric[name] = _in_nm(path, numeric[name], unit.measured_in[name])
    cells = {name: v for name, v in numeric.items() if v.ndim == 2 and v.shape[1] >= MIN_PIXELS}
    if not cells:
        series = {name: v for name, v in numeric.items() if v.ndim == 1 and _kind(name) != "other"}
        matrix = checked_array(path, "the table", list(series.values()))
        names = ["wavelength" if _kind(n) == "wavelength" and unit.measured_in[n] else n for n in series]
        recording = arrange(Layout(path, "columns", matrix, names), options.axis, columns=options.columns)
        return _with_cards(replace(recording, format="FITS table"), header)
    kinds = {_kind(name): values for name, values in cells.items()}
    if "foreign" in kinds and "wavelength" not in kinds:
        name = next(name for name in cells if _kind(name) == "foreign")
        raise InputError(f"{path}: the axis is {name!r}, expected wavelengths or pixel numbers")
    shots = _the_shots(path, list(cells.items()))
    recording = from_frames(
        path,
        "FITS table",
        shots[:, None],
        options,
        wavelength_nm=_one_axis(path, kinds["wavelength"]) if "wavelength" in kinds else None,
        darks=kinds["dark"][:, None] if "dark" in kinds else None,
        housekeeping=_housekeeping(header, len(shots)),
    )
    beside = [
        Column(f"{name} {unit.measured_in[name]}", values_of(_stripped(values)))
        for name, values in unit.columns.items()
        if values.ndim == 1
    ]
    darks = [(row, dark) for row, (_, dark) in enumerate(recording.darks)]  # each row has its own
    return with_samples(replace(recording, darks=darks), beside)


def _stripped(values: Counts) -> Counts:
    values = np.strings.decode(values, "latin-1") if values.dtype.kind == "S" else values
    return np.strings.strip(values) if values.dtype.kind == "U" else values


def _housekeeping(header: dict[str, Any], frames: int) -> dict[str, Any]:
    """Andor's FRAME is the start of a series, and KCT its cycle time."""
    found = {key: header[card] for card, key in _CARDS.items() if header.get(card) not in (None, "", -999)}
    stamp = str(header.get("DATE-OBS") or header.get("FRAME"))
    stamp += f"T{header['TIME-OBS']}" if "T" not in stamp and "TIME-OBS" in header else ""
    if start_s := seconds_since_1970(stamp, utc=True):
        cycle_s = header.get("KCT")
        found["time"] = [start_s + cycle_s * at for at in range(frames)] if cycle_s else start_s
    return found


def _with_cards(recording: Recording, header: dict[str, Any]) -> Recording:
    found = _housekeeping(header | {"KCT": 0}, 1)
    return with_columns(recording, [Column(key, [value]) for key, value in found.items()])
