"""Piecewise direct standardisation: the sparse map that makes one instrument's spectra like another's.

Neighbouring points share one local filter.
"""

from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import sparse

from shotline.arrays import Floats, Indices
from shotline.instruments.description import Instrument

REACH = 5
"""A filter takes so many points on each side."""
RIDGE = 1e-3
"""The pull of a filter towards its channel's, as a share of the light in its stretch."""
FLOOR = 1e-3
"""The same as a share of the light in an average stretch, which rules where there are no lines."""


def resampling(instrument: Instrument, vacuum_nm: Floats) -> sparse.csr_array:
    """(wavelengths, grid points): linear interpolation, with an empty row where the grid has a gap."""
    grid_nm = instrument.vacuum_nm(instrument.grid.wavelength_nm)
    place = np.interp(vacuum_nm, grid_nm, np.arange(len(grid_nm)))
    step_nm = np.array([np.abs(np.diff(each.wavelength_nm)).max() for each in instrument.channels])
    nearest = np.rint(place).astype(np.intp)
    seen = np.abs(grid_nm[nearest] - vacuum_nm) <= step_nm[instrument.grid.channel[nearest]]
    return sparse.csr_array(sparse.diags_array(seen.astype(float)) @ _interpolation(place, len(grid_nm)))


def _interpolation(place: Floats, nodes: int) -> sparse.csr_array:
    left = np.minimum(place.astype(np.intp), nodes - 2)
    return _rows(np.column_stack([left + 1 - place, place - left]), left[:, None] + [0, 1], nodes)


def fit_filters(new: Floats, old: Floats, edges: Indices, stretch: int) -> sparse.csr_array:
    """(points, points): what makes `new` like `old`, both (standards, points), up to each one's brightness.

    No filter reaches across `edges`.
    """
    size = np.linalg.norm(old, axis=1, keepdims=True)
    new, old = new / size, old / size
    mapped = new
    for _ in range(3):
        brightness = np.linalg.norm(mapped, axis=1, keepdims=True)
        levelled = new * np.exp(np.log(brightness).mean()) / brightness
        blocks = [_channel(levelled[:, a:b], old[:, a:b], stretch) for a, b in pairwise(edges)]
        filters = sparse.csr_array(sparse.block_diag(blocks))
        mapped = new @ filters.T
    return filters


def _channel(new: Floats, old: Floats, stretch: int) -> sparse.csr_array:
    points, taps = new.shape[1], 2 * REACH + 1
    near = sliding_window_view(np.pad(new, ((0, 0), (REACH, REACH))), taps, axis=1).transpose(1, 2, 0)
    knots = max(2, round(points / stretch) + 1)
    hats = _interpolation(np.linspace(0, knots - 1, points), knots).T
    gram = (hats @ (near @ near.transpose(0, 2, 1)).reshape(points, -1)).reshape(knots, taps, taps)
    cross = hats @ (near @ old.T[:, :, None])[..., 0]
    light = gram[:, REACH, REACH] + 1e-100

    def towards(prior: Floats, gram: Floats, cross: Floats, pull: Floats) -> Floats:
        """The ridge fit about the best multiple of `prior`."""
        slack = FLOOR * (gram @ prior @ prior).mean() + 1e-100
        whole = (cross @ prior).mean() * FLOOR / slack
        gain = (cross @ prior + slack * whole) / (gram @ prior @ prior + slack)
        right = cross + (pull * gain)[:, None] * prior
        return np.linalg.solve(gram + pull[:, None, None] * np.eye(taps), right[..., None])[..., 0]

    # Each stretch's own gain is taken out first, or the slope of the response would bend the shared filter.
    gain = np.sqrt((hats @ (old**2).sum(axis=0) + 1e-100) / light)
    pooled = np.tensordot(gain**2, gram, 1)[None], (gain @ cross)[None]
    (shared,) = towards(np.eye(taps)[REACH], *pooled, RIDGE * pooled[0][:, REACH, REACH] + 1e-100)
    weights = hats.T @ towards(shared, gram, cross, RIDGE * light + FLOOR * light.mean())
    columns = np.arange(points)[:, None] + np.arange(-REACH, REACH + 1)
    return _rows(weights * ((columns >= 0) & (columns < points)), columns.clip(0, points - 1), points)


def _rows(weights: Floats, columns: Indices, width: int) -> sparse.csr_array:
    rows, at = np.nonzero(np.abs(weights) > 0)
    return sparse.csr_array((weights[rows, at], (rows, columns[rows, at])), shape=(len(weights), width))
