"""Scaling spectra so that the brightness of the plasma drops out."""

import numpy as np

from shotline.instruments.description import Normalization
from shotline.instruments.errors import InputError
from shotline.instruments.recording import Floats, Indices
from shotline.kernels.compiled import compiled
from shotline.kernels.vector import LANES, as_floats, dot, load, spread, total


def normalize(spectra: Floats, kind: Normalization, edges: Indices) -> Floats:
    """A scaled copy of `spectra` (shots, points). Values whose norm is not positive and finite become NaN.

    "channel-sum" scales each run between `edges` (runs + 1,) to sum to 1, "total" the whole spectrum, and
    "l2" gives it unit length.
    """
    if kind == "none":
        return np.array(spectra, dtype=np.float64)
    spectra = as_floats(spectra)
    _, points = spectra.shape
    bounds = np.array(edges if kind == "channel-sum" else (0, points), dtype=np.intp)
    if kind == "channel-sum" and (bounds[0] != 0 or bounds[-1] != points or (bounds[1:] < bounds[:-1]).any()):
        raise InputError(f"edges: found {bounds.tolist()}, expected them to rise from 0 to {points}")
    scaled = np.empty(spectra.shape)
    _scale(spectra, bounds, kind == "l2", scaled)
    return scaled


@compiled
def _scale(spectra: Floats, edges: Indices, by_length: bool, scaled: Floats) -> None:
    for shot in range(len(spectra)):
        for run in range(len(edges) - 1):
            values, result = spectra[shot, edges[run] : edges[run + 1]], scaled[shot, edges[run] :]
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
