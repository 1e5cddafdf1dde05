"""Scaling spectra so that the brightness of the plasma drops out."""

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.errors import InputError
from shotline.instruments.recording import Normalization
from shotline.kernels.compiled import compiled
from shotline.kernels.vector import LANES, as_floats, dot, load, spread, total


def normalize(spectra: Floats, kind: Normalization, edges: Indices) -> Floats:
    """A scaled copy of `spectra` (shots, points). Values whose norm is not positive and finite become NaN.

    "channel-sum" scales each run between `edges` (runs + 1,) to sum to 1, "total" the whole spectrum, and
    "l2" gives it unit length.
    """
    spectra = as_floats(spectra)
    runs, scaled = norm_edges(kind, edges, spectra.shape[1]), np.empty(spectra.shape)
    for spectrum, result in zip(spectra, scaled, strict=True):
        scale_runs(spectrum, runs, kind == "l2", result)
    return scaled


def norm_edges(kind: Normalization, edges: Indices, points: int) -> Indices:
    """The edges of the runs that are scaled each alone; none for "none"."""
    bounds = np.array({"channel-sum": edges, "none": ()}.get(kind, (0, points)), dtype=np.intp)
    if kind == "channel-sum" and (bounds[0] != 0 or bounds[-1] != points or (bounds[1:] < bounds[:-1]).any()):
        raise InputError(f"edges: found {bounds.tolist()}, expected them to rise from 0 to {points}")
    return bounds


@compiled
def scale_runs(spectrum: Floats, runs: Indices, by_length: bool, scaled: Floats) -> None:
    for at in range(0 if len(runs) else len(spectrum)):
        scaled[at] = spectrum[at]
    for run in range(len(runs) - 1):
        values, result = spectrum[runs[run] : runs[run + 1]], scaled[runs[run] :]
        factor = 1 / (np.sqrt(dot(values, values)) if by_length else _sum(values))
        if not 0 < factor < np.inf:
            factor = np.nan
        for at in range(len(values)):
            result[at] = values[at] * factor


@compiled
def _sum(values: Floats) -> float:
    sums, whole = spread(0.0), len(values) - len(values) % LANES
    for at in range(0, whole, LANES):
        sums = sums + load(values, at)
    result = total(sums)
    for at in range(whole, len(values)):
        result += values[at]
    return result
