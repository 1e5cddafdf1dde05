"""Recognises and checks the axis of a table, and gives it in nanometres."""

from collections.abc import Callable
from typing import Literal

import numpy as np
from numpy.polynomial import Polynomial

from shotline.arrays import Counts, Floats
from shotline.errors import InputError
from shotline.instruments.readers.meaning.labels import NO_WAVELENGTHS, role, unit_in

Axis = Literal["wavelength", "pixel", "none"]

RANGE_NM = (50.0, 3000.0)


def is_count(values: Counts) -> bool:
    """Whether these are 0, 1, 2… or 1, 2, 3…, either way round, but for a few flaws."""
    starts_low = len(values) > 1 and 0 <= values.min() <= 1
    return starts_low and any(np.mean(np.diff(values.astype(np.float64)) == way) >= 0.8 for way in (1, -1))


def is_axis(values: Counts) -> bool:
    """Whether values run one way in smooth steps, as no measured spectrum does. Flaws are judged later."""
    if len(values) < 3:
        return False
    steps = np.diff(values.astype(np.float64))
    step, moves = np.median(steps), steps[steps != 0]
    one_way = step != 0 and np.mean(steps * np.sign(step) >= 0) >= 0.85
    if one_way and np.median(np.abs(np.diff(steps))) <= 0.51 * abs(step):
        return True
    # With too few decimals, the steps are one or two of the last digit, or none.
    if len(moves) < max(16, 0.1 * len(steps)):
        return False
    usual = np.median(moves)
    return bool(np.mean(np.abs(moves - 1.25 * usual) < 0.8 * abs(usual)) >= 0.98)


def read_axis(
    values: Counts, name: str, stated: str, axis: Axis | None, place: Callable[[int], str]
) -> Floats | None:
    """Check an axis, and give it in nm, or None for pixel numbers.

    `stated` is the header's line on its unit, and `place` words where a point stands.
    """
    steps = np.diff(points := values.astype(np.float64))
    counts_pixels = axis == "pixel" or (axis is None and (role(name) == "pixel" or is_count(points)))
    said = name if unit_in(name) or role(name) == "foreign" or counts_pixels else stated
    if (unit := unit_in(said)) in NO_WAVELENGTHS or role(name) == "foreign":
        found = f"{said!r:.60} ({unit})" if unit else f"{said!r:.60}"
        raise InputError(f"{place(0)}: the axis is {found}, expected wavelengths or pixel numbers")
    if counts_pixels:
        if (uneven := np.flatnonzero((steps != np.median(steps)) | (steps == 0))).size:
            at = int(uneven[0]) + 1
            found = f"pixel {points[at]:g} follows {points[at - 1]:g}"
            raise InputError(f"{place(at)}: {found}, expected even steps")
        return None
    if not (axis or unit or role(name) == "wavelength") and (np.abs(steps) == 1).all() and points[0] % 1 == 0:
        raise InputError(
            f"{place(0)}: the axis {points[0]:g}, {points[1]:g}… could be nanometres or pixel numbers. "
            "Give --axis wavelength or --axis pixel"
        )
    if not (rises := (steps > 0).all()):
        points = _unrounded(points)
    in_microns = unit == "µm" and points.min() < RANGE_NM[0]  # otherwise it is the unit of a stage's axis
    wavelength_nm = points * (0.1 if unit == "Å" else 1000.0 if in_microns else 1.0)
    if (outside := np.flatnonzero((wavelength_nm < RANGE_NM[0]) | (wavelength_nm > RANGE_NM[1]))).size:
        raise InputError(
            f"{place(int(outside[0]))}: found {points[outside[0]]:g} on the axis, expected "
            f"{RANGE_NM[0]:g} to {RANGE_NM[1]:g} nm. Name another unit in the header, "
            "as in `wavelength (Å)`, or give --axis pixel or --axis none"
        )
    if not rises:
        _check_order(points, place)
    return wavelength_nm


def descends(values: Counts) -> bool:
    return bool(values[0] > values[-1] and np.median(np.diff(values.astype(np.float64))) < 0)


def _unrounded(points: Floats) -> Floats:
    """Where too few decimals make wavelengths repeat, each channel's smooth curve that rounds to them."""
    steps = np.diff(points) * (-1 if descends(points) else 1)
    if np.count_nonzero(steps == 0) < 2 or not is_axis(points):
        return points
    digit = steps[steps > 0].min()
    if abs(np.log10(digit) - np.round(np.log10(digit))) > 0.01:
        return points
    jumps = np.flatnonzero((steps < 0) | (steps > 8 * np.median(steps[steps > 0]))) + 1
    return np.concatenate([_smooth(part, digit) for part in np.split(points, jumps)])


def _smooth(points: Floats, digit: float) -> Floats:
    pixel, starts = np.arange(len(points)), np.flatnonzero(np.diff(points, prepend=np.nan))
    if len(starts) in (1, len(points)):
        return points
    for degree in range(1, min(6, len(starts))):
        curve: Floats = Polynomial.fit(pixel, points, degree)(pixel)
        if np.abs(curve - points).max() <= 0.6 * digit:
            return curve
    # No polynomial fits an echelle's orders. Each value then holds at the middle of its repeats.
    middles = (starts + np.r_[starts[1:], len(points)] - 1) / 2
    return np.interp(pixel, np.r_[0, middles[1:-1], pixel[-1]], points[starts])


def _check_order(points: Floats, place: Callable[[int], str]) -> None:
    """An axis may step back where the next channel overlaps, but not around a stray value or to its start."""
    steps = np.diff(points)
    if (step := np.median(steps)) == 0:
        raise InputError(f"{place(1)}: most wavelengths repeat, expected each once and with all its decimals")
    steps = steps / step
    for back in map(int, np.flatnonzero(steps < 0)):
        if abs(points[back + 1] - points[0]) < 3 * abs(step) and back > 6:
            found = f"the axis starts again at {points[back + 1]:g}"
            raise InputError(f"{place(back + 1)}: {found}, expected whole frames on the same wavelengths")
        around = np.r_[steps[max(back - 3, 0) : back], steps[back + 1 : back + 4]]
        if len(around) < 6 or around.min() < 0 or around.max() > 20:
            found = f"wavelength {points[back + 1]:g} follows {points[back]:g}"
            raise InputError(f"{place(back + 1)}: {found}, out of order")
