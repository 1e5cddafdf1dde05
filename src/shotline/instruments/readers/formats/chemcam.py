"""The products of ChemCam on Curiosity."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from shotline.arrays import Counts
from shotline.errors import InputError
from shotline.instruments.readers.inputs import ReadOptions, SpectrumFile
from shotline.instruments.readers.meaning.axis import read_axis
from shotline.instruments.readers.meaning.housekeeping import Column, value_of, with_columns
from shotline.instruments.readers.meaning.margins import stated_level
from shotline.instruments.readers.text.cells import Dialect
from shotline.instruments.readers.text.table import read_table
from shotline.instruments.readers.unpacking.binary import checked_array
from shotline.instruments.readers.unpacking.capped import run_capped
from shotline.instruments.recording import Level, Recording

_HEADER = {"distt": "distance_mm", "disttotarget": "distance_mm"}
_ARRAY = re.compile(r"(a|def)?(uv|vis|vnir)|(uv|vis|vnir)data")
_CUT_END_MARKER = re.compile(rb"\0\0\0\x06.{0,11}\Z", re.DOTALL)
_PRODUCT = re.compile(r"CL\d_(\d{9})[A-Z]{3}_F\d{7}(CCAM\d{5})", re.IGNORECASE)


def detect_idl(file: SpectrumFile) -> bool:
    return file.start.startswith(b"SR\0")


def read_idl(file: SpectrumFile, options: ReadOptions) -> Recording:
    path = file.path
    saved = run_capped(path, "an IDL save file", _parse_idl)
    raw = "uvdata" in saved or not any(name in saved for name in ("uv", "auv", "defuv"))
    pattern = "{}data" if raw else "{}" if "uv" in saved or "auv" not in saved else "a{}"  # a: the average
    channels = [np.atleast_2d(array.T) for array in _channels(path, saved, pattern)]
    if len({len(channel) for channel in channels}) > 1:
        raise InputError(
            f"{path}: found {[len(c) for c in channels]} shots in the channels, expected one number"
        )
    pixels, wavelength_nm = tuple(channel.shape[1] for channel in channels), None
    if not raw:
        axes = _channels(path, saved, "def{}")
        if [axis.shape for axis in axes] != [(count,) for count in pixels]:
            found = [axis.size for axis in axes]
            raise InputError(f"{path}: found {found} wavelengths in the channels, expected {list(pixels)}")
        wavelength_nm = read_axis(
            np.hstack(axes), "nm", "", options.axis, lambda at: f"{path}, point {at + 1}"
        )
    recording = Recording(
        np.ascontiguousarray(np.hstack(channels)),
        wavelength_nm,
        level="dark-subtracted" if raw else _level_of_product(path),
        format="ChemCam IDL save file",
        channel_pixels=pixels,
    )
    columns = [Column(key, [saved[key]]) for key in ("distance_mm", "time_utc") if key in saved]
    return with_columns(recording, [*columns, *_from_name(path)])


def _parse_idl(path: Path) -> dict[str, Any]:
    from scipy.io import readsav

    saved = readsav(str(path))
    if _CUT_END_MARKER.search(path.read_bytes()[-16:]):  # which readsav lets pass
        raise ValueError("its end marker is incomplete")
    found: dict[str, Any] = {name: np.asarray(saved[name]) for name in saved if _ARRAY.fullmatch(name)}
    if isinstance(distance := saved.get("distt"), np.number) and np.isfinite(distance):
        found["distance_mm"] = float(distance)
    label = b"\n".join(line for line in np.ravel(saved.get("label_info", [])) if isinstance(line, bytes))
    if start := re.search(rb"^\s*START_TIME\s*=\s*(\d\S+)", label, re.MULTILINE):
        found["time_utc"] = start[1].decode("latin-1")
    return found


def _channels(path: Path, saved: dict[str, Any], pattern: str) -> list[Counts]:
    names = [pattern.format(channel) for channel in ("uv", "vis", "vnir")]
    if missing := [name for name in names if name not in saved]:
        raise InputError(f"{path}: found no {missing[0]}, expected ChemCam's {', '.join(names)}")
    return [checked_array(path, name, saved[name]) for name in names]


def _level_of_product(path: Path) -> Level | None:
    """The RDR product has the form of the CCS, and has not had the instrument's response applied."""
    return None if re.search(r"\dRDR", path.name.upper()) else "calibrated"


def detect_text(file: SpectrumFile) -> bool:
    return any(key in file.block.notes for key in ("continuumuvmin", "dnoiseiter", "spectcontrolbyte"))


def read_text(file: SpectrumFile, options: ReadOptions) -> Recording:
    level: Level | None
    if "continuumuvmin" in file.block.notes or "dnoiseiter" in file.block.notes:
        name, level = "ChemCam CSV", _level_of_product(file.path)
    else:
        name, level = "ChemCam read-out", "raw"
    recording = with_columns(read_table(file, options), _housekeeping(file))
    return replace(recording, format=name, level=stated_level(file.block) or level)


def _housekeeping(file: SpectrumFile) -> list[Column]:
    """The header's only date is that of processing. The rover's clock drifts, so its count is no time."""
    notes = file.block.notes
    columns = [Column(key, [value_of(notes[n], Dialect(None))]) for n, key in _HEADER.items() if n in notes]
    return columns + _from_name(file.path)


def _from_name(path: Path) -> list[Column]:
    if not (product := _PRODUCT.match(path.name)):
        return []
    return [Column("spacecraft_clock_s", [int(product[1])]), Column("sequence", [product[2].lower()])]
