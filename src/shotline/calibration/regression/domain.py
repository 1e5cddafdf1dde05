"""The domain in which a model may be trusted: the spectra that are like its standards."""

from dataclasses import dataclass, replace

import numpy as np

from shotline.arrays import Floats, Indices, Mask
from shotline.calibration.regression.principal import principal_axes
from shotline.models.regression.domain import Domain

MAX_COMPONENTS = 24
EXPLAINED = 0.995
"""Of the variance along the most components, the share that those kept must hold."""
SHARED_AXES = 4 * MAX_COMPONENTS
"""Each fold looks for its own axes among so many of all spectra."""
MAX_ROWS = 2_000
WILD = 5.0
"""A shot is wild if it is so many times as far from its sample's median spectrum as is usual."""
LONGEST_TAIL = 3.0
"""The 99th percentile counts up to so many times the 95th, so that a few odd spectra cannot set a limit."""


@dataclass(frozen=True, eq=False)
class FittedDomain:
    """A domain, and how far the standards lie from it when their sample is held out.

    Attributes:
        shots, means: (rows or bursts, 2), T² and Q.
        fitted_shots: (rows, 2), the same with no sample held out.
        wild: (rows,), the shots that took no part.
    """

    domain: Domain
    shots: Floats
    means: Floats
    fitted_shots: Floats
    wild: Mask


def fit_domain(shots: Floats, means: Floats, burst: Indices, sample: Indices, fold: Indices) -> FittedDomain:
    """From normalised spectra, each shot's `burst`, and each burst's `sample` and `fold`."""
    wild = wild_shots(shots, sample[burst])
    rows = np.flatnonzero(~wild)
    rows = rows[np.unique(np.linspace(0, len(rows) - 1, MAX_ROWS).astype(int))]
    spectra, row_fold = shots[rows], fold[burst[rows]]
    most = max(1, min(MAX_COMPONENTS, (len(rows) - np.bincount(row_fold).max()) // 3, shots.shape[1] // 3))
    axes, deviations = principal_axes(spectra, min(SHARED_AXES, *spectra.shape))
    variances, scores = np.cumsum(deviations[:most] ** 2), spectra @ axes.T
    count = int(np.searchsorted(variances, EXPLAINED * variances[-1])) + 1
    of_shots, of_means = np.empty((len(shots), 2)), np.empty((len(means), 2))
    for held in np.unique(fold):
        others = _domain_of(spectra, scores, row_fold != held, count)
        of_shots[fold[burst] == held] = others.distances(shots[fold[burst] == held])
        of_means[fold == held] = others.distances(means[fold == held])
    domain = _domain_of(spectra, scores, np.ones(len(spectra), np.bool_), count)
    fitted_shots = domain.distances(shots)
    # A standard that is like no other has a small T² when held out, and a large one once it has an axis.
    limits = limits_of(np.maximum(of_shots, fitted_shots)[~wild], len(set(sample)))
    # However much the standards differ, a residual as large as a whole spectrum shares nothing with them.
    limits[1] = min(limits[1], np.quantile(np.einsum("ij,ij->i", spectra, spectra), 0.95))
    return FittedDomain(replace(domain, limits=limits), of_shots, of_means, fitted_shots, wild)


def _domain_of(spectra: Floats, scores: Floats, kept: Mask, count: int) -> Domain:
    """Of the `kept` spectra, with no limits yet.

    Their `scores` on the shared axes only tell how to mix them. Each axis is a mixture of kept spectra, and
    so holds nothing of one that is held out.
    """
    leading = np.linalg.svd(scores[kept] - scores[kept].mean(axis=0), full_matrices=False)[0][:, :count]
    mixtures = np.zeros((count, len(spectra)))
    mixtures[:, kept] = (leading - leading.mean(axis=0)).T
    _, lengths, axes = np.linalg.svd(mixtures @ spectra, full_matrices=False)
    deviations = lengths / np.sqrt(max(kept.sum() - 1, 1))
    return Domain(kept @ spectra / kept.sum(), axes, deviations + 1e-300, np.ones(2))


def limits_of(distances: Floats, samples: int) -> Floats:
    """(2,), from the T² and Q (rows, 2) of so many held-out samples. The fewer, the less of a tail shows."""
    high, highest = np.nanquantile(distances, (0.95, 0.99), axis=0)
    return np.asarray((1 + 4 / np.sqrt(samples)) * np.minimum(highest, LONGEST_TAIL * high))


def wild_shots(shots: Floats, sample: Indices) -> Mask:
    """(rows,): those that are unlike their own sample, such as frames with no plasma."""
    away, usual = np.empty((2, len(shots)))
    for each in np.unique(sample):
        own = sample == each
        away[own] = np.linalg.norm(shots[own] - np.median(shots[own], axis=0), axis=1)
        usual[own] = np.median(away[own])
    return np.asarray(away > WILD * np.maximum(usual, np.median(away)))
