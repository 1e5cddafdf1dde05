"""What a method sees of normalised spectra: a linear map, which the finished model then takes in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np
from scipy import ndimage, sparse

from shotline.arrays import Floats, Indices, Mask
from shotline.calibration.regression.principal import principal_axes
from shotline.errors import InputError
from shotline.instruments.description import Instrument

MAX_PEAKS = 300
SATURATION_MARGIN = 2
"""So many points on each side go with a saturated line, since a brighter shot fills them too."""
EXACT_ROWS = 1_000
AXES = 300
"""Past `EXACT_ROWS` spectra, a fit sees this many principal axes, so that its time grows only linearly."""
Basis = Floats | sparse.csr_array
"""(points, features)."""


@dataclass(frozen=True, eq=False)
class Features:
    """The features (rows, features) of the burst means and of the shots, and the map that gave them."""

    basis: Basis
    means: Floats
    shots: Floats


def unsaturated(saturated: Mask) -> Mask:
    """(points,): those that are clear of the `saturated` points (spectra, points) of every spectrum."""
    usable = ~ndimage.binary_dilation(np.asarray(saturated.any(axis=0)), iterations=SATURATION_MARGIN)
    if not usable.any():
        raise InputError("every point is at or beside saturation in some standard")
    return np.asarray(usable)


def window_points(instrument: Instrument, windows_nm: Sequence[tuple[float, float]], usable: Mask) -> Indices:
    """The grid's `usable` points within any of the windows, or all of them if there is none."""
    axis_nm = instrument.grid.wavelength_nm
    inside = [(axis_nm >= min(window)) & (axis_nm <= max(window)) for window in windows_nm]
    for window, points in zip(windows_nm, inside, strict=True):
        if not (points & usable).any():
            fault = "saturates in the standards" if points.any() else f"holds no point of {instrument.name}"
            raise InputError(f"the window {window[0]:g}-{window[1]:g} nm {fault}")
    return np.flatnonzero(np.any(inside, axis=0) & usable if inside else usable)


def pixel_basis(points: Indices, size: int) -> sparse.csr_array:
    ones = np.ones(len(points)), (points, np.arange(len(points)))
    return sparse.csr_array(ones, shape=(size, len(points)))


def line_basis(
    instrument: Instrument, lines_nm: Sequence[float], typical: Floats, points: Indices, usable: Mask
) -> sparse.csr_array:
    """Sums over each line's width: the given lines, or else the clearest peaks of `typical` (points,)."""
    grid = instrument.grid
    if not lines_nm:
        from scipy.signal import find_peaks  # slow to load, and most methods have no use for it

        peaks, found = find_peaks(typical[points], prominence=0)
        peaks = peaks[np.argsort(-found["prominences"])[:MAX_PEAKS]]
        lines_nm = grid.wavelength_nm[points[peaks if len(peaks) else [typical[points].argmax()]]].tolist()
    reach_nm = np.array([channel.resolution_nm for channel in instrument.channels])[grid.channel] * 0.75
    near = np.abs(grid.wavelength_nm[:, None] - np.array(lines_nm)) <= reach_nm[:, None]
    if not near.any(axis=0).all():
        missed = lines_nm[near.any(axis=0).argmin()]
        raise InputError(f"the line at {missed:g} nm is outside the spectrum of {instrument.name}")
    near &= usable[:, None]
    if not near.any(axis=0).all():
        raise InputError(f"the line at {lines_nm[near.any(axis=0).argmin()]:g} nm saturates in the standards")
    return sparse.csr_array(near.astype(np.float64))


def features_of(basis: Basis, means: Floats, shots: Floats, on_shots: bool, rotate: bool) -> Features:
    """Scaled to a total variance of 1. With `rotate`, on axes that span just the spectra that are fitted.

    Neither step looks at an assay.
    """
    fitted = (shots if on_shots else means) @ basis
    if rotate and len(fitted) > EXACT_ROWS and fitted.shape[1] > AXES:
        basis = np.asarray(basis @ principal_axes(fitted, AXES)[0].T, dtype=np.float64)
    elif rotate and len(fitted) < fitted.shape[1]:
        basis = np.asarray(basis @ np.linalg.qr(fitted.T)[0], dtype=np.float64)
    basis = cast("Basis", basis / (np.sqrt(fitted.var(axis=0).sum()) or 1.0))
    del fitted
    return Features(basis, means @ basis, shots @ basis)
