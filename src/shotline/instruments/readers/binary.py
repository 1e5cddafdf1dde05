"""Readers for the binary formats: ChemCam's IDL save file, SuperCam's FITS, and NumPy arrays."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from shotline.arrays import Counts, Mask
from shotline.errors import InputError
from shotline.instruments.readers.numpy_zip import read_arrays
from shotline.instruments.readers.text.axis import Axis, role
from shotline.instruments.readers.text.cells import MAX_BYTES
from shotline.instruments.readers.text.layout import MIN_PIXELS, Layout, ShotsIn, arrange, choose
from shotline.instruments.recording import Recording


def read_idl(path: Path) -> Recording:
    from scipy.io import readsav

    with _decoding(path, "an IDL save file"):
        saved = readsav(str(path))
    names = ["uvdata", "visdata", "vnirdata"]
    if missing := [name for name in names if name not in saved]:
        raise InputError(f"{path}: found no {missing[0]}, expected ChemCam's {', '.join(names)}")
    channels = [np.atleast_2d(_checked(path, name, saved[name]).T) for name in names]
    if len({len(channel) for channel in channels}) > 1:
        raise InputError(
            f"{path}: found {[len(c) for c in channels]} shots in the channels, expected one number"
        )
    return Recording(
        np.ascontiguousarray(np.hstack(channels)),
        level="dark-subtracted",
        format="ChemCam IDL save file",
        channel_pixels=tuple(channel.shape[1] for channel in channels),
    )


def read_fits(path: Path) -> Recording:
    from astropy.io import fits

    with _decoding(path, "a FITS file"), path.open("rb") as file, fits.open(file, memmap=False) as units:
        names = [unit.name for unit in units]
        source = next((name for name in ("SPECTRA", "STATISTICS") if name in names), None)
        if source is None or "WAVELENGTH" not in names:
            raise InputError(f"{path}: found {', '.join(names)}, expected SuperCam's SPECTRA and WAVELENGTH")
        table, header = units[source].data, units[0].header
        titles = ["wavelength", *table.names]
        series = np.stack([units["WAVELENGTH"].data.field(0), *(table[name] for name in table.names)])
        pixels = tuple(int(header.get(f"N_{name}", 0)) for name in ("UV", "VIO", "GRE", "ORA", "RED"))
        calibrated = str(header.get("FN_CDRTT", "")).upper().startswith("CL1")
        marks = units["SATURATION"].data if "SATURATION" in names else None
        full = None if marks is None else np.stack([marks[name] != 0 for name in marks.names])
    recording = arrange(Layout(path, "columns", _checked(path, source, series), titles), None)
    if full is not None and source == "STATISTICS":  # a mean is a lower bound wherever one of its shots is
        full = np.tile(full.any(axis=0), (len(recording.shots), 1))
    return replace(
        recording,
        saturated=_marks(path, full, recording.shots),
        level="calibrated" if calibrated else None,
        format="SuperCam FITS",
        channel_pixels=pixels if all(pixels) and sum(pixels) == series.shape[1] else None,
    )


def _marks(path: Path, full: Mask | None, shots: Counts) -> Mask | None:
    if full is None or not full.any():
        return None
    if full.shape != shots.shape:
        raise InputError(f"{path}: SATURATION has shape {full.shape}, expected the shots' {shots.shape}")
    return full


def read_npy(path: Path, shots_in: ShotsIn | None, axis: Axis | None) -> Recording:
    with _decoding(path, "a NumPy array of numbers"):
        # Mapping checks the size that the header claims before any memory is taken.
        array = np.array(np.load(path, mmap_mode="r", allow_pickle=False))
    layout = _lay_out(path, _checked(path, "the array", array), shots_in)
    return replace(arrange(layout, axis), format="NumPy array")


def read_npz(path: Path, shots_in: ShotsIn | None, axis: Axis | None) -> Recording:
    with _decoding(path, "a NumPy archive of numbers"):
        content = path.read_bytes()
        if b".npy" not in content:
            raise InputError(f"{path}: found a zip archive or a workbook, expected spectra. Save them as CSV")
        arrays = {name: array for name, array in read_arrays(content, MAX_BYTES).items() if array.size > 1}
    frames = [name for name in arrays if role(name) in ("shot", "unknown")]
    frames = [name for name in frames if name.lower() in ("shots", "spectra")] or frames
    if len(frames) != 1:
        raise InputError(
            f"{path}: found the arrays {', '.join(arrays) or 'none'}, expected `shots`, "
            "and optionally `wavelength_nm` and `dark`"
        )
    shots = _checked(path, frames[0], arrays[frames[0]])
    extras = {
        name: _checked(path, name, arrays[name]) for name in arrays if role(name) in ("wavelength", "dark")
    }
    lengths = [array.size for name, array in extras.items() if role(name) == "wavelength"]
    if shots_in is None and lengths and shots.ndim == 2 and shots.shape[0] != shots.shape[1]:
        shots_in = "rows" if shots.shape[1] == lengths[0] else "columns"
    layout = _lay_out(path, shots, shots_in, bare=bool(lengths))
    parts, names = [], list[str]()
    for name, array in extras.items():
        part = np.atleast_2d(array.T if layout.shots_in == "columns" else array)
        if part.shape[1] != layout.series.shape[1]:
            raise InputError(f"{path}: {name} has shape {array.shape}, which does not fit {shots.shape}")
        parts.append(part)
        names += [name] * len(part)
    layout = replace(layout, series=np.vstack([*parts, layout.series]), names=[*names, *layout.names])
    return replace(arrange(layout, axis), format="NumPy archive")


def _lay_out(path: Path, array: Counts, shots_in: ShotsIn | None, bare: bool = False) -> Layout:
    """`bare` says that the array holds no axis and no shot numbers."""
    matrix = np.atleast_2d(array)
    rows = Layout(path, "rows", matrix, [""] * matrix.shape[0])
    columns = Layout(path, "columns", matrix.T, [""] * matrix.shape[1])
    if array.ndim == 1 or (bare and shots_in):
        return columns if array.ndim == 2 and shots_in == "columns" else rows
    if shots_in is None and not columns.evidence() and matrix.shape[1] > max(len(matrix), MIN_PIXELS):
        shots_in = "rows"  # NumPy's convention, and the shape agrees
    return choose(rows, columns, shots_in)


def _checked(path: Path, name: str, value: object) -> Counts:
    """One or two dimensions of finite real numbers, in this machine's byte order."""
    array = np.asarray(value)
    if array.dtype.kind not in "iuf" or array.ndim not in (1, 2) or not array.size:
        raise InputError(
            f"{path}: {name} is {array.dtype} of shape {array.shape}, "
            "expected real numbers in one or two dimensions"
        )
    if not (finite := np.isfinite(array)).all():
        index = tuple(map(int, np.unravel_index(finite.argmin(), array.shape)))
        raise InputError(f"{path}: {name} has {array[index]} at index {index}, expected finite numbers")
    return array.astype(array.dtype.newbyteorder("="), copy=False)


@contextmanager
def _decoding(path: Path, expected: str) -> Iterator[None]:
    """These libraries raise errors of any class on a damaged file, bare `Exception` among them."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            warnings.filterwarnings("error", message=".*truncated")
            yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{path}: the file is cut short, damaged or not {expected} ({error})") from error
