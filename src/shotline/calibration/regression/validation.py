"""Nested cross-validation by sample, and the figures that come of it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.special import fdtri

from shotline.arrays import Floats, Indices
from shotline.calibration.regression.features import Features
from shotline.calibration.regression.fits import Fit, Fits
from shotline.calibration.regression.methods import Method

FOLDS = 5
MIN_SAMPLES = 4
FEW_SAMPLES = 16
"""Up to so many are held out one at a time."""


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

    def path(first: int = -1, second: int = -1) -> Fits:
        """Without these two folds."""
        kept = (row_fold >= 0) & (row_fold != first) & (row_fold != second)
        fits = method.fits(rows if kept.all() else rows[kept], row_y[kept])
        advance(1 / fitted)
        return fits

    whole = path()

    def loss(fits: Fits, held: int) -> Floats:
        """(settings,). Where fewer spectra allow fewer settings, the last stands in for the rest."""
        errors = (fits.predict(rows[row_fold == held]) - row_y[row_fold == held, None]) / scale
        return np.asarray(np.square(errors).sum(axis=(0, 2)).take(range(len(whole)), mode="clip"))

    inner = np.zeros((count, len(whole)))
    advance((len(whole) == 1) * (fitted - count - 1) / fitted)  # nothing to tune
    for first, second in combinations(range(count), 2) if len(whole) > 1 else ():
        fits = path(first, second)
        inner[first] += loss(fits, second)
        inner[second] += loss(fits, first)

    outer = np.zeros(len(whole))
    means, shots = np.full(y.shape, np.nan), np.full((len(burst), y.shape[1]), np.nan)
    for held in range(count):
        fits = path(held)
        outer += loss(fits, held)
        fit = fits[min(_simplest(inner[held]), len(fits) - 1)]
        means[fold == held] = fit.predict(x.means[fold == held])
        shots[fold[burst] == held] = fit.predict(x.shots[fold[burst] == held])
    rmse = np.sqrt(outer / (row_fold >= 0).sum() * np.mean(scale**2) / y.shape[1])
    return Nested(whole[_simplest(outer)], np.column_stack([whole.settings, rmse]), means, shots)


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
    return float(np.sqrt(fdtri(samples, samples, 0.05)))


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
    slope, intercept = np.polyfit(truth, predicted, 1)
    scatter = np.sum((predicted - intercept - slope * truth) ** 2) / (len(truth) - 2)
    leverage_at_zero = (1 + truth.mean() ** 2 / truth.var()) / len(truth)
    return float(3.3 * np.sqrt(scatter * (1 + leverage_at_zero)) / slope) if slope > 0 else None
