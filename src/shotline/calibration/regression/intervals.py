"""90% intervals from held-out errors, which are wider for a spectrum that is far from the standards.

This is conformal prediction with normalised errors (Lei et al. 2018, JASA 113, 1094, section 5.2).
"""

import numpy as np
from scipy.special import stdtrit

from shotline.arrays import Floats, Indices

LEVEL = 0.9
SHARES = np.array([0.2, 0.4, 0.4])
"""How much of a typical error is taken to be fixed, to follow T², and to follow Q.

Both are squared distances, as is the error of a straight line that stands in for a curve.
"""


def half_width(errors: Floats, sample: Indices) -> float:
    """The conformal 90% bound on held-out errors. A sample counts once, however many spectra it has.

    Fewer than nine samples cannot give one, so then Student's t sets it, at no less than the worst sample.
    """
    _, group, sizes = np.unique(sample, return_inverse=True, return_counts=True)
    weights, order, count = 1 / sizes[group], np.argsort(np.abs(errors)), len(sizes)
    # Half a sample stays outside, or with nine samples the one worst shot would set the width.
    within = min(LEVEL * (count + 1), count - 0.5)
    bound = abs(errors[order[np.searchsorted(np.cumsum(weights[order]), within - 1e-9)]])
    if LEVEL * (count + 1) <= count:
        return float(bound)
    by_t = stdtrit(count, (1 + LEVEL) / 2) * np.sqrt(np.average(errors**2, weights=weights))
    return float(max(by_t, bound))


def fit_width(errors: Floats, distances: Floats, sample: Indices) -> Floats:
    """(3,): the terms for `widths`, from held-out errors (rows,) and their T² and Q (rows, 2)."""
    typical = np.append(1, np.median(distances, axis=0))
    terms = np.divide(SHARES, typical, out=np.zeros(3), where=typical > 0)
    return np.asarray(terms * half_width(errors / widths(terms, distances), sample))


def widths(terms: Floats, distances: Floats) -> Floats:
    """(rows,): the half-widths at these T² and Q (rows, 2)."""
    return np.asarray(terms[0] + distances @ terms[1:])


def coverage(errors: Floats, distances: Floats, sample: Indices, fold: Indices) -> float:
    """How often an interval holds, when its terms come from the other folds alone."""
    holds = np.empty(len(errors), np.bool_)
    for held in np.unique(fold):
        own = fold == held
        terms = fit_width(errors[~own], distances[~own], sample[~own])
        holds[own] = np.abs(errors[own]) <= widths(terms, distances[own])
    return float(holds.mean())
