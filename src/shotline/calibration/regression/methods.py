"""The regression methods. Each fits a whole path of settings at once, simplest first.

Spectra x are (rows, features), with a total variance of about 1. Targets y are (rows, outputs).
The tests hold each method to its counterpart in scikit-learn.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from shotline.arrays import Floats, Mask
from shotline.calibration.regression.fits import Fits, linear_fits
from shotline.calibration.regression.perceptron import fit_perceptron
from shotline.calibration.regression.principal import principal_axes
from shotline.errors import InputError

MAX_COMPONENTS = 20
MAX_LINES = 8
RIDGE_PENALTIES = np.logspace(1, -7, 17)
NETWORK_PENALTIES = np.array([1.0, 0.1])
NETWORK_INPUTS = 10
ROUNDING = 1e-10
"""A component that is so much smaller than the spectra is made of rounding errors."""


def _components(x: Floats) -> int:
    """A repeated spectrum counts once: a component past the rank of x would be fitted to rounding errors."""
    projected = np.sort(x @ np.cos(np.arange(x.shape[1])))
    distinct = 1 + int((np.diff(projected) > ROUNDING * np.ptp(projected)).sum())
    return max(1, min(MAX_COMPONENTS, distinct - 2, x.shape[1]))


def _by_components(axes: Floats, slopes: Floats, x: Floats, y: Floats) -> Fits:
    """The fit of k components adds up the first k axes (count, features) times slopes (count, outputs)."""
    weights = np.cumsum(slopes[:, :, None] * axes[:, None], axis=0)
    return linear_fits(np.arange(1.0, len(axes) + 1), weights, x, y)


def pls(x: Floats, y: Floats) -> Fits:
    """NIPALS, with each score made orthogonal to the earlier ones, so that x need not be deflated."""
    centred, residual, count = x - x.mean(axis=0), y - y.mean(axis=0), _components(x)
    scores, axes, slopes = (np.zeros((count, size)) for size in (*x.shape, y.shape[1]))
    least = ROUNDING * np.linalg.norm(centred)
    for k in range(count):
        covariance = residual.T @ centred
        axis = covariance[0] if y.shape[1] == 1 else np.linalg.svd(covariance, full_matrices=False)[2][0]
        overlap = scores @ (score := centred @ axis)
        score -= overlap @ scores
        if not (length := np.sqrt(score @ score)) > least * np.sqrt(axis @ axis):
            break
        scores[k], axes[k] = score / length, (axis - overlap @ axes) / length
        slopes[k] = scores[k] @ residual
        residual -= scores[k, :, None] * slopes[k]
    return _by_components(axes, slopes, x, y)


def pcr(x: Floats, y: Floats) -> Fits:
    axes = principal_axes(x, _components(x))[0]
    slopes = np.linalg.lstsq((x - x.mean(axis=0)) @ axes.T, y - y.mean(axis=0), ROUNDING)[0]
    return _by_components(axes, slopes, x, y)


def ridge(x: Floats, y: Floats) -> Fits:
    """Along the eigenvectors of the covariance, a penalty only adds to each variance."""
    centred = x - x.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred / len(x))
    covariance = (y[:, 0] - y.mean()) @ centred @ axes / len(x)
    weights = covariance / (variances + RIDGE_PENALTIES[:, None]) @ axes.T
    return linear_fits(RIDGE_PENALTIES, weights[:, None], x, y)


def sparse(x: Floats, y: Floats, l1_ratio: float) -> Fits:
    from shotline.calibration.regression.lasso import sparse_fits  # scikit-learn is slow to load

    return sparse_fits(x, y, l1_ratio)


def _on_lines(x: Floats, y: Floats, lines: list[int], counts: range) -> Fits:
    """Least squares on the first of these `lines`, for each of the `counts`."""
    centred, residual = x[:, lines] - x[:, lines].mean(axis=0), y[:, 0] - y.mean()
    weights = np.zeros((len(counts), 1, x.shape[1]))
    for own, count in zip(weights, counts, strict=True):
        own[0, lines[:count]] = np.linalg.lstsq(centred[:, :count], residual, ROUNDING)[0]
    return linear_fits(np.array(counts, float), weights, x, y)


def best_lines(x: Floats, y: Floats, most: int) -> Fits:
    """Add, one by one, the line that best explains what the others leave."""
    rest, left, chosen = x - x.mean(axis=0), y[:, 0] - y.mean(), list[int]()
    floor = 1e-12 * np.square(rest).sum(axis=0) + 1e-300
    for _ in range(min(most, _components(x))):
        gain = (left @ rest) ** 2 / (np.square(rest).sum(axis=0) + floor)
        gain[chosen] = -1
        chosen.append(best := int(gain.argmax()))
        unit = rest[:, best] / (np.linalg.norm(rest[:, best]) or 1)
        rest, left = rest - np.outer(unit, unit @ rest), left - unit * (unit @ left)
    return _on_lines(x, y, chosen, range(1, len(chosen) + 1))


def all_lines(x: Floats, y: Floats) -> Fits:
    count = x.shape[1]
    return _on_lines(x, y, list(range(count)), range(count, count + 1))


def network_inputs(x: Floats) -> Floats:
    """(features, inputs): the first principal axes, half whitened so that one does not drown the rest."""
    axes, deviations = principal_axes(x, min(_components(x), NETWORK_INPUTS))
    deviations = np.hypot(deviations, 1e-6)
    return np.asarray(axes.T / np.sqrt(deviations * deviations.sum()))


def network(x: Floats, y: Floats) -> Fits:
    """It is fitted to y in units of its deviation, which the last layer then takes in."""
    inputs, centre = network_inputs(x), x.mean(axis=0)
    scores, scaled = (x - centre) @ inputs, (y[:, 0] - y.mean()) / (y.std() or 1)
    networks = [fit_perceptron(scores, scaled, penalty) for penalty in NETWORK_PENALTIES]
    first, *layers = map(np.array, zip(*networks, strict=True))
    layers[-1] *= y.std()
    layers[-1][:, -1] += y.mean()
    arrays = {f"weights_{n}": layer[:, :-1].mT for n, layer in enumerate(layers)}
    arrays |= {f"biases_{n}": layer[:, -1] for n, layer in enumerate(layers)}
    weights = (inputs @ first[:, :-1]).mT
    return Fits(NETWORK_PENALTIES, weights, first[:, -1] - weights @ centre, "network", arrays)


def sub_ranges(y: Floats) -> tuple[list[Mask], Floats]:
    """The rows of the full, low, middle and high models, and the four values between which they blend."""
    levels = np.unique(y)
    low, lower, upper, high = knots = np.quantile(levels, (0.25, 0.45, 0.55, 0.75))
    rows = [y[:, 0] <= levels[-1], y[:, 0] <= lower, (y[:, 0] >= low) & (y[:, 0] <= high), y[:, 0] >= upper]
    return [each if len(np.unique(y[each])) > 2 else rows[0] for each in rows], knots


def blend(x: Floats, y: Floats) -> Fits:
    """A range with too few spectra for a number of components takes as many as it has."""
    rows, knots = sub_ranges(y)
    parts = [pls(x[each], y[each]) for each in rows]
    settings, every = parts[0].settings, np.arange(len(parts[0]))
    weights = np.hstack([part.weights.take(every, axis=0, mode="clip") for part in parts])
    intercepts = np.hstack([part.intercepts.take(every, axis=0, mode="clip") for part in parts])
    return Fits(settings, weights, intercepts, "blend", {"knots": np.tile(knots, (len(settings), 1))})


@dataclass(frozen=True)
class Method:
    """Attributes:
    sees: "lines" are sums over single peaks, and "pixels" the points themselves. A method that sees the
        "span" gives the same on any rotation of the points, and so may work on fewer numbers.
    joint: it fits all outputs together.
    """

    title: str
    tuned: str
    fits: Callable[[Floats, Floats], Fits]
    sees: str = "span"
    joint: bool = False


METHODS = {
    "ulr": Method("One line", "lines", partial(best_lines, most=1), "lines"),
    "mlr": Method("Several lines", "lines", partial(best_lines, most=MAX_LINES), "lines"),
    "ridge": Method("Ridge", "penalty", ridge),
    "lasso": Method("LASSO", "penalty", partial(sparse, l1_ratio=1.0), "pixels"),
    "elastic-net": Method("Elastic net", "penalty", partial(sparse, l1_ratio=0.9), "pixels"),
    "pcr": Method("PCR", "components", pcr),
    "pls": Method("PLS1", "components", pls),
    "pls2": Method("PLS2", "components", pls, joint=True),
    "bp": Method("Network", "penalty", network),
    "blend": Method("Blended PLS", "components", blend),
}


def method_name(name: str) -> str:
    """The key in `METHODS`, from the usual spellings."""
    spelt = name.lower().replace("_", "-")
    key = {"pls1": "pls", "plsr": "pls", "elasticnet": "elastic-net", "network": "bp"}.get(spelt, spelt)
    if key not in METHODS:
        raise InputError(f"method: found {name!r:.40}, expected one of {', '.join(METHODS)}")
    return key
