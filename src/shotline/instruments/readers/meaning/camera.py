"""From the frames of a spectrograph's camera to shots."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from shotline.arrays import Counts, Floats
from shotline.errors import InputError
from shotline.instruments.readers.inputs import ReadOptions
from shotline.instruments.readers.meaning.axis import descends, read_axis
from shotline.instruments.readers.meaning.housekeeping import Column, with_columns
from shotline.instruments.readers.meaning.roles import MIN_PIXELS
from shotline.instruments.readers.unpacking.binary import checked_array
from shotline.instruments.recording import Recording

FULL_SCALE = 65_535


def from_frames(
    path: Path,
    name: str,
    frames: Counts,
    options: ReadOptions,
    *,
    wavelength_nm: Floats | None,
    darks: Counts | None = None,
    tracks: int = 1,
    housekeeping: Mapping[str, object],
) -> Recording:
    """A shot for each frame. The rows of an image are summed, unless the options make each a shot.

    Args:
        name: the format.
        frames: (frames, rows, pixels), and `darks` likewise.
        wavelength_nm: (pixels,), or None if the camera was not calibrated.
        tracks: the number of separate regions that the rows come from.
        housekeeping: a value for all frames, or a list with one for each. None stands for no value.
    """
    _, rows, pixels = frames.shape
    each_row = rows == 1 or options.shots_in == "rows"
    if pixels < MIN_PIXELS:
        raise InputError(f"{path}: found {pixels} points a shot, too few for a spectrum")
    if not each_row and (tracks > 1 or wavelength_nm is None):
        found = f"{tracks} tracks" if tracks > 1 else f"an image of {rows} × {pixels} with no wavelengths"
        raise InputError(
            f"{path}: found {found} in each frame, expected one spectrum. "
            "Export the spectrum, or give --shots-in rows if each row is a shot"
        )
    if darks is not None and darks.shape[1:] != frames.shape[1:]:
        raise InputError(f"{path}: the background has shape {darks.shape}, which does not fit {frames.shape}")
    order = slice(None)
    if options.axis in ("pixel", "none"):
        wavelength_nm = None
    if wavelength_nm is not None:
        axis = checked_array(path, "the calibration", wavelength_nm)
        if axis.shape != (pixels,):
            raise InputError(f"{path}: found {axis.size} wavelengths, expected {pixels}, one for each pixel")
        order = slice(None, None, -1 if descends(axis) else 1)
        wavelength_nm = read_axis(axis[order], "nm", "", "wavelength", lambda at: f"{path}, point {at + 1}")

    def spectra(images: Counts, what: str) -> Counts:
        binned = images.reshape(-1, pixels) if each_row else images.sum(axis=1, dtype=np.float64)
        return np.require(checked_array(path, what, binned)[:, order], requirements=["C", "W"])

    # A sum hides the clipping of single rows from the instrument's saturation level.
    clipped = None if each_row else (frames == FULL_SCALE).any(axis=1)[:, order]
    recording = Recording(
        spectra(frames, "the signal"),
        wavelength_nm,
        None if darks is None else "raw",
        [] if darks is None else [(0, dark) for dark in spectra(darks, "the background")],
        format=name if each_row else f"{name}, {rows} rows summed",
        saturated=clipped if clipped is not None and clipped.any() else None,
    )
    return with_columns(recording, _columns(housekeeping, len(frames), rows if each_row else 1))


def less_background(recording: Recording) -> Recording:
    """The camera's software took the background off already, so it must not be taken off again."""
    return replace(recording, level="dark-subtracted", darks=[])


def calibrated_nm(coefficients: Sequence[float], first: int, binning: int, pixels: int) -> Floats | None:
    """A polynomial, constant first, in the sensor's columns counted from 1, at the centre of each bin.

    Cameras that were never calibrated store a constant, or the column number itself.
    """
    if not any(coefficients[1:]) or (list(coefficients[:2]) == [0, 1] and not any(coefficients[2:])):
        return None
    columns = first + binning * np.arange(pixels) + (binning - 1) / 2
    with np.errstate(all="ignore"):
        return np.asarray(np.polynomial.polynomial.polyval(columns, coefficients), np.float64)


def _columns(housekeeping: Mapping[str, object], frames: int, shots_each: int) -> list[Column]:
    columns = []
    for key, value in housekeeping.items():
        if isinstance(value, list) and len(value) == frames:
            kept = [_tidy(key, each) for each in value]
            columns.append(Column(key, [each for each in kept for _ in range(shots_each)]))
        else:
            columns.append(Column(key, [_tidy(key, value)]))
    return columns


def _tidy(key: str, value: object) -> int | float | str | None:
    """Settings are stored in single precision, so 0.1 would otherwise read 0.10000000149."""
    if isinstance(value, float):
        return None if not math.isfinite(value) else value if key == "time" else float(f"{value:.7g}")
    return value if isinstance(value, str) or (isinstance(value, int) and abs(value) < 2**63) else None
