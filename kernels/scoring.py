"""A regression's products, and the intervals and flags of its values.

BLAS would sum them in an order that depends on the number of shots, and so change the last bits.
"""

import numpy as np

from shotline.arrays import Floats, Indices, Mask
from shotline.kernels.compiled import compiled
from shotline.kernels.normalize import scale_runs
from shotline.kernels.vector import dot, scratch

IMPOSSIBLE_VALUE, IMPOSSIBLE_TOTAL, OUT_OF_DOMAIN = 1, 2, 4
VALUE_SLACK = 0.005
"""By what share of a pure substance a value without an interval may leave the possible range."""
TOTAL_SLACK = 5.0
"""By how many wt% a total of values without intervals may pass 100."""
FAR_OUTSIDE = 0.1
"""An interval that misses the possible range by this share of it shows that the model does not apply."""


def score(
    spectra: Floats,
    edges: Indices,
    by_length: bool,
    weights: Floats,
    intercept: Floats,
    centre: Floats,
    axes: Floats,
    deviations: Floats,
) -> tuple[Floats, Floats]:
    """Normalise each of the spectra (shots, points), and project it on the weights (scores, points).

    Also gives (shots, 2) their T² and Q, which are 0 for a domain of no points.
    """
    scores, distances = np.empty((len(spectra), len(weights))), np.empty((len(spectra), 2))
    _fill_scores(spectra, edges, by_length, weights, intercept, (centre, axes, deviations), scores, distances)
    return scores, distances


@compiled
def _fill_scores(
    spectra: Floats,
    edges: Indices,
    by_length: bool,
    weights: Floats,
    intercept: Floats,
    domain: tuple[Floats, Floats, Floats],
    scores: Floats,
    distances: Floats,
) -> None:
    normalized = scratch(spectra.shape[1])
    for shot in range(len(spectra)):
        scale_runs(spectra[shot], edges, by_length, normalized)
        for row in range(len(weights)):
            scores[shot, row] = dot(normalized, weights[row]) + intercept[row]
        t2, q = distances_of(normalized, *domain) if len(domain[0]) else (0.0, 0.0)
        distances[shot, 0], distances[shot, 1] = t2, q


@compiled
def beyond_possible(value: float, half: float, whole: float) -> float:
    """Positive by how far a whole interval lies below 0 or above `whole`. `half` is 0 or NaN for none."""
    if whole == np.inf:
        return 0.0
    return max(-value, value - whole) - (half if half > 0 else VALUE_SLACK * whole)


def judge(
    values: Floats, distances: Floats, width_terms: Floats, limits: Floats, whole: Floats, in_total: Mask
) -> tuple[Floats, Floats, Indices]:
    """The ends of the intervals of `values` (shots, outputs), NaN for none, and each shot's flags as bits.

    Args:
        distances: (shots, 2), T² and Q, and `limits` (2,) the most that they may be.
        width_terms: (outputs, 4). The product of the first three with 1, T² and Q is a half-width, to which
            the fourth adds in quadrature.
        whole: (outputs,), the value of a pure substance, or infinity for what is no concentration.
        in_total: (outputs,), those whose sum cannot pass 100.
    """
    low, high, flags = np.empty(values.shape), np.empty(values.shape), np.empty(len(values), np.intp)
    _fill_judgement(values, distances, width_terms, limits, whole, in_total, low, high, flags)
    return low, high, flags


@compiled
def _fill_judgement(
    values: Floats,
    distances: Floats,
    width_terms: Floats,
    limits: Floats,
    whole: Floats,
    in_total: Mask,
    low: Floats,
    high: Floats,
    flags: Indices,
) -> None:
    for shot in range(len(values)):
        t2, q = distances[shot, 0], distances[shot, 1]
        flags[shot] = 0 if t2 <= limits[0] and q <= limits[1] else OUT_OF_DOMAIN
        total = squared_total = 0.0
        for at in range(values.shape[1]):
            value = values[shot, at]
            own = width_terms[at, 0] + width_terms[at, 1] * t2 + width_terms[at, 2] * q
            squared = own**2 + width_terms[at, 3] ** 2
            half = np.sqrt(squared) if squared > 0 else np.nan
            low[shot, at], high[shot, at] = value - half, value + half
            outside = beyond_possible(value, half, whole[at])
            if outside > 0:
                flags[shot] |= IMPOSSIBLE_VALUE | (OUT_OF_DOMAIN if outside > FAR_OUTSIDE * whole[at] else 0)
            if in_total[at]:
                total, squared_total = total + value, squared_total + squared
        if total > 100 + (np.sqrt(squared_total) if squared_total > 0 else TOTAL_SLACK):
            flags[shot] |= IMPOSSIBLE_TOTAL


@compiled
def distances_of(spectrum: Floats, centre: Floats, axes: Floats, deviations: Floats) -> tuple[float, float]:
    """T² and the squared residual Q about orthonormal axes (k, points). It centres the spectrum."""
    for at in range(len(centre)):
        spectrum[at] -= centre[at]
    t2, q = 0.0, dot(spectrum, spectrum)
    for axis in range(len(axes)):
        along = dot(spectrum, axes[axis])
        t2, q = t2 + (along / deviations[axis]) ** 2, q - along**2
    return t2, abs(q)  # rounding can take it below 0
