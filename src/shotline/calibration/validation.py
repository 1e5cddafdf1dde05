"""Nested cross-validation by sample, its figures, and the domain in which a model may be trusted."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from scipy import stats
from sklearn.decomposition import PCA

from shotline.arrays import Floats, Indices, Mask
from shotline.calibration.features import Features
from shotline.calibration.methods import Fit, Method
from shotline.models.regression.domain import Domain

FOLDS = 5
MIN_SAMPLES = 4
FEW_SAMPLES = 16
"""Up to so many are held out one at a time."""
MAX_COMPONENTS = 24
EXPLAINED = 0.995
"""Of the variance along the most components, the share that those kept must hold."""
MAX_ROWS = 2_000
WILD = 5.0
"""A shot is wild if it is so many times as far from its sample's median spectrum as is usual."""
LONGEST_TAIL = 3.0
"""The 99th percentile counts up to so many times the 95th, so that a few odd spectra cannot set a limit."""


def folds_of(samples: np.typing.NDArray[np.str_], y: Floats, count: int) -> Indices:
    """(bursts,): a sample's bursts share a fold. Samples are dealt by value, so each fold spans them."""
    _, sample = np.unique(samples, return_inverse=True)
    level = np.bincount(sample, y) / np.bincount(sample)
    return np.argsort(np.argsort(level, kind="stable"))[sample] % count


@dataclass(frozen=True, eq=False)
class Nested:
    """Attributes:
    fit: on everything, with the setting that did best in the folds.
    curve: (settings, 2), each setting and its cross-validated RMSE.
    means, shots: (bursts or rows, outputs), predicted by a model that neither fitted nor tuned on them.
    """

    fit: Fit
    curve: Floats
    means: Floats
    shots: Floats


def cross_validate(
    method: Method,
    x: Features,
    y: Floats,
    burst: Indices,
    fold: Indices,
    on_shots: bool,
    advance: Callable[[float], None],
) -> Nested:
    """Bursts in the fold -1 take no part. A fold's inner folds are the others, so each fit serves two."""
    count = fold.max() + 1
    rows, row_y, row_fold = (x.shots, y[burst], fold[burst]) if on_shots else (x.means, y, fold)
    scale = y[fold >= 0].std(axis=0) + 1e-300
    fitted = count * (count + 1) // 2 + 1

    def path(*left_out: int) -> list[Fit]:
        kept = ~np.isin(row_fold, (-1, *left_out))
        fits = method.fits(rows if kept.all() else rows[kept], row_y[kept])
        advance(1 / fitted)
        return fits

    whole = path()

    def padded(fits: list[Fit]) -> list[Fit]:
        return [fits[min(at, len(fits) - 1)] for at in range(len(whole))]

    def loss(fits: list[Fit], held: int) -> Floats:
        spectra, truth = rows[row_fold == held], row_y[row_fold == held]
        return np.array([np.square((fit.predict(spectra) - truth) / scale).sum() for fit in padded(fits)])

    inner = np.zeros((count, len(whole)))
    advance((len(whole) == 1) * (fitted - count - 1) / fitted)  # nothing to tune
    for first, second in combinations(range(count), 2) if len(whole) > 1 else ():
        fits = path(first, second)
        inner[first] += loss(fits, second)
        inner[second] += loss(fits, first)

    outer = np.zeros(len(whole))
    means, shots = np.full(y.shape, np.nan), np.full((len(burst), y.shape[1]), np.nan)
    for held in range(count):
        fits = padded(path(held))
        outer += loss(fits, held)
        fit = fits[_simplest(inner[held])]
        means[fold == held] = fit.predict(x.means[fold == held])
        shots[fold[burst] == held] = fit.predict(x.shots[fold[burst] == held])
    rmse = np.sqrt(outer / (row_fold >= 0).sum() * np.mean(scale**2) / y.shape[1])
    return Nested(whole[_simplest(outer)], np.column_stack([[f.setting for f in whole], rmse]), means, shots)


def _simplest(losses: Floats) -> int:
    """The first setting that is within 1% of the best RMSE."""
    return int((losses <= 1.02 * np.nanmin(losses)).argmax())


def figures(predicted: Floats, truth: Floats, suffix: str) -> dict[str, float]:
    errors = predicted - truth
    found = {"mae": np.abs(errors).mean(), "rmse": np.sqrt(np.mean(errors**2)), "sd": errors.std()}
    if np.ptp(truth):
        found["r2"] = 1 - np.mean(errors**2) / truth.var()
    return {f"{name}_{suffix}": float(value) for name, value in found.items()}


def guessing_the_mean(y: Floats, fold: Indices) -> Floats:
    """(bursts,): what a model that ignores the spectrum predicts for each, from the other folds."""
    return np.array([y[fold != held].mean() for held in range(fold.max() + 1)])[fold]


def significant_share(samples: int) -> float:
    """The share of the mean's RMSE that a model must stay under, by an F-test at 5%."""
    return float(np.sqrt(stats.f.ppf(0.05, samples, samples)))


def blank_limit(predicted: Floats, truth: Floats, shots: Floats, shot_burst: Indices) -> float | None:
    """3σ/S for one shot: σ among the shots of the lowest standard, and S from predicted against true."""
    bursts = [shots[shot_burst == at] for at in np.flatnonzero(truth == truth.min())]
    variances = [each.var(ddof=1) for each in bursts if len(each) > 2]
    slope = np.polyfit(truth, predicted, 1)[0]
    return float(3 * np.sqrt(np.mean(variances)) / slope) if variances and slope > 0 else None


def multivariate_limit(predicted: Floats, truth: Floats) -> float | None:
    """The level that is told from a blank with 5% false alarms and 5% misses, by held-out predictions.

    It takes in every error, the other constituents' too, and the uncertainty of the line at zero.
    """
    line = stats.linregress(truth, predicted)
    scatter = np.sum((predicted - line.intercept - line.slope * truth) ** 2) / (len(truth) - 2)
    return float(3.3 * np.sqrt(scatter + line.intercept_stderr**2) / line.slope) if line.slope > 0 else None


@dataclass(frozen=True, eq=False)
class FittedDomain:
    """A domain, and how far the standards lie from it when their sample is held out.

    Attributes:
        shots, means: (rows or bursts, 2), T² and Q.
        wild: (rows,), the shots that took no part.
    """

    domain: Domain
    shots: Floats
    means: Floats
    wild: Mask


def fit_domain(shots: Floats, means: Floats, burst: Indices, sample: Indices, fold: Indices) -> FittedDomain:
    """From normalised spectra, each shot's `burst`, and each burst's `sample` and `fold`."""
    wild = wild_shots(shots, sample[burst])
    rows = np.flatnonzero(~wild)
    rows = rows[np.unique(np.linspace(0, len(rows) - 1, MAX_ROWS).astype(int))]
    spectra, row_fold = shots[rows], fold[burst[rows]]
    most = max(1, min(MAX_COMPONENTS, (len(rows) - np.bincount(row_fold).max()) // 3, shots.shape[1] // 3))
    shares = np.cumsum(PCA(most, random_state=0).fit(spectra).explained_variance_ratio_)
    count = int(np.searchsorted(shares, EXPLAINED * shares[-1])) + 1

    def fitted(kept: Floats) -> Domain:
        pca = PCA(count, random_state=0).fit(kept)
        return Domain(pca.mean_, pca.components_, np.sqrt(pca.explained_variance_) + 1e-300, np.ones(2))

    of_shots, of_means = np.empty((len(shots), 2)), np.empty((len(means), 2))
    for held in np.unique(fold):
        others = fitted(spectra[row_fold != held])
        of_shots[fold[burst] == held] = others.distances(shots[fold[burst] == held])
        of_means[fold == held] = others.distances(means[fold == held])
    domain = fitted(spectra)
    # A standard that is like no other has a small T² when held out, and a large one once it has an axis.
    limits = limits_of(np.maximum(of_shots, domain.distances(shots))[~wild], len(set(sample)))
    # However much the standards differ, a residual as large as a whole spectrum shares nothing with them.
    limits[1] = min(limits[1], np.quantile(np.einsum("ij,ij->i", spectra, spectra), 0.95))
    return FittedDomain(replace(domain, limits=limits), of_shots, of_means, wild)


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
