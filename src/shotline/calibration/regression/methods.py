"""The regression methods. Each fits a whole path of settings with scikit-learn, simplest first.

Spectra x are (rows, features), with a total variance of about 1. Targets y are (rows, outputs).
"""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np
from sklearn import config_context
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LinearRegression, Ridge, enet_path
from sklearn.neural_network import MLPRegressor

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.models.regression.heads import HEADS, HIDDEN_UNITS, Head

MAX_COMPONENTS = 20
MAX_LINES = 8
RIDGE_PENALTIES = np.logspace(1, -7, 17)
LASSO_SHARES = np.logspace(-0.5, -3, 6)
"""Of the least penalty that leaves no coefficient."""
NEW_POINTS = 100
"""At most so many join a sparse fit's working set at a time."""
NETWORK_PENALTIES = (1.0, 0.1)


@dataclass(frozen=True, eq=False)
class Fit:
    """Scores `x @ weights.T + intercept`, with weights (scores, features), and a head that combines them.

    Attributes:
        setting: the number that was tuned, which `Method.tuned` names.
        arrays: the head's, each with the outputs as its first axis.
    """

    setting: float
    weights: Floats
    intercept: Floats
    head: Head = "linear"
    arrays: dict[str, Floats] = field(default_factory=dict)

    def predict(self, x: Floats) -> Floats:
        return HEADS[self.head].apply(x @ self.weights.T + self.intercept, self.arrays)


@contextmanager
def _quietly() -> Iterator[None]:
    """Validation judges a fit that stopped early like any other."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "y residual is constant")
        with config_context(skip_parameter_validation=True):
            yield


def _centred(setting: float, weights: Floats, x: Floats, y: Floats) -> Fit:
    return Fit(setting, weights, y.mean(axis=0) - weights @ x.mean(axis=0))


def _components(x: Floats) -> int:
    """A repeated spectrum counts once: a component past the rank of x would be fitted to rounding errors."""
    projected = np.sort(x @ np.random.default_rng(0).normal(size=x.shape[1]))
    distinct = 1 + int((np.diff(projected) > 1e-10 * np.ptp(projected)).sum())
    return max(1, min(MAX_COMPONENTS, distinct - 2, x.shape[1]))


def pls(x: Floats, y: Floats) -> list[Fit]:
    """The first k components of a larger model are the model of k."""
    fitted = PLSRegression(_components(x), scale=False, tol=1e-12).fit(x, y)
    rotations, loadings = fitted.x_rotations_, fitted.y_loadings_
    return [_centred(k, loadings[:, :k] @ rotations[:, :k].T, x, y) for k in range(1, loadings.shape[1] + 1)]


def principal(x: Floats) -> PCA:
    return PCA(_components(x), svd_solver="arpack" if min(x.shape) > 200 else "full", random_state=0).fit(x)


def pcr(x: Floats, y: Floats) -> list[Fit]:
    pca = principal(x)
    slopes = LinearRegression().fit(pca.transform(x), y).coef_
    return [_centred(k, slopes[:, :k] @ pca.components_[:k], x, y) for k in range(1, slopes.shape[1] + 1)]


def ridge(x: Floats, y: Floats) -> list[Fit]:
    fitted = Ridge(len(x) * RIDGE_PENALTIES).fit(x, np.tile(y, len(RIDGE_PENALTIES)))
    return [_centred(p, row[None], x, y) for p, row in zip(RIDGE_PENALTIES, fitted.coef_, strict=True)]


def sparse_path(x: Floats, y: Floats, l1_ratio: float) -> Iterator[Floats]:
    """The weights (features,) at each penalty, for y over its deviation.

    Few points get a weight, so each fit sees only a working set. It starts as the points of the last
    solution, and grows until no point outside it would take a weight.
    """
    scaled, x = (y[:, 0] - y.mean()) / (y.std() or 1), x - x.mean(axis=0)
    strongest = np.abs(scaled @ x).max() / len(x) / l1_ratio or 1.0
    weights, residual = np.zeros(x.shape[1]), scaled
    for penalty in LASSO_SHARES * strongest:
        working = weights != 0
        for attempt in range(x.shape[1] + 1):
            excess = np.abs(residual @ x) * ~working - penalty * l1_ratio * len(x)
            wanted = np.flatnonzero(excess > 0)
            working[wanted[np.argsort(-excess[wanted])[:NEW_POINTS]]] = True
            if (attempt and not len(wanted)) or not working.any():
                break
            chosen = np.asfortranarray(x[:, working])
            weights[working] = enet_path(
                chosen,
                scaled,
                l1_ratio=l1_ratio,
                alphas=[penalty],
                coef_init=weights[working],
                precompute=False,
                check_input=False,
                max_iter=200,
                tol=1e-3,
            )[1][:, 0]
            residual = scaled - chosen @ weights[working]
        yield weights.copy()


def _sparse(l1_ratio: float) -> Callable[[Floats, Floats], list[Fit]]:
    return lambda x, y: [
        _centred(share, y.std() * weights[None], x, y)
        for share, weights in zip(LASSO_SHARES, sparse_path(x, y, l1_ratio), strict=True)
    ]


def _on_lines(setting: float, chosen: list[int], x: Floats, y: Floats) -> Fit:
    weights = np.zeros((1, x.shape[1]))
    weights[:, chosen] = LinearRegression().fit(x[:, chosen], y).coef_
    return _centred(setting, weights, x, y)


def best_lines(x: Floats, y: Floats, most: int) -> list[Fit]:
    """Add, one by one, the line that best explains what the others leave."""
    rest, left, chosen = x - x.mean(axis=0), y[:, 0] - y.mean(), list[int]()
    floor = 1e-12 * np.square(rest).sum(axis=0) + 1e-300
    for _ in range(min(most, _components(x))):
        gain = (left @ rest) ** 2 / (np.square(rest).sum(axis=0) + floor)
        gain[chosen] = -1
        chosen.append(best := int(gain.argmax()))
        unit = rest[:, best] / (np.linalg.norm(rest[:, best]) or 1)
        rest, left = rest - np.outer(unit, unit @ rest), left - unit * (unit @ left)
    return [_on_lines(count, chosen[:count], x, y) for count in range(1, len(chosen) + 1)]


def all_lines(x: Floats, y: Floats) -> list[Fit]:
    return [_on_lines(x.shape[1], list(range(x.shape[1])), x, y)]


def network_inputs(x: Floats) -> Floats:
    """(features, inputs): ten principal axes, half whitened so that the first does not drown the rest."""
    pca = principal(x)
    variance = pca.explained_variance_[:10] + 1e-12
    return np.asarray(pca.components_[:10].T / variance**0.25 / np.sqrt(np.sqrt(variance).sum()))


def fit_network(scores: Floats, y: Floats, penalty: float) -> MLPRegressor:
    """It fits y in units of its deviation about its mean."""
    estimator = MLPRegressor(
        hidden_layer_sizes=HIDDEN_UNITS, activation="tanh", solver="lbfgs", alpha=penalty, random_state=0
    )
    return estimator.fit(scores, (y[:, 0] - y.mean()) / (y.std() or 1))


def network(x: Floats, y: Floats) -> list[Fit]:
    inputs, centre, fits = network_inputs(x), x.mean(axis=0), []
    for penalty in NETWORK_PENALTIES:
        fitted = fit_network((x - centre) @ inputs, y, penalty)
        first, *weights = fitted.coefs_
        bias, *biases = fitted.intercepts_
        weights[-1], biases[-1] = y.std() * weights[-1], y.std() * biases[-1] + y.mean()
        arrays = {f"weights_{n}": each.T[None] for n, each in enumerate(weights)}
        arrays |= {f"biases_{n}": each[None] for n, each in enumerate(biases)}
        first = (inputs @ first).T
        fits.append(Fit(penalty, first, bias - first @ centre, "network", arrays))
    return fits


def sub_ranges(y: Floats) -> tuple[list[np.typing.NDArray[np.bool_]], Floats]:
    """The rows of the full, low, middle and high models, and the four values between which they blend."""
    levels = np.unique(y)
    low, lower, upper, high = knots = np.quantile(levels, (0.25, 0.45, 0.55, 0.75))
    rows = [y[:, 0] <= levels[-1], y[:, 0] <= lower, (y[:, 0] >= low) & (y[:, 0] <= high), y[:, 0] >= upper]
    return [each if len(np.unique(y[each])) > 2 else rows[0] for each in rows], knots


def blend(x: Floats, y: Floats) -> list[Fit]:
    rows, knots = sub_ranges(y)
    paths = [pls(x[each], y[each]) for each in rows]
    fits = []
    for k in range(len(paths[0])):
        parts = [path[min(k, len(path) - 1)] for path in paths]
        weights, intercept = np.vstack([p.weights for p in parts]), np.hstack([p.intercept for p in parts])
        fits.append(Fit(k + 1, weights, intercept, "blend", {"knots": knots[None]}))
    return fits


@dataclass(frozen=True)
class Method:
    """Attributes:
    sees: "lines" are sums over single peaks, and "pixels" the points themselves. A method that sees the
        "span" gives the same on any rotation of the points, and so may work on fewer numbers.
    joint: it fits all outputs together.
    """

    title: str
    tuned: str
    path: Callable[[Floats, Floats], list[Fit]]
    sees: str = "span"
    joint: bool = False

    def fits(self, x: Floats, y: Floats) -> list[Fit]:
        with _quietly():
            return self.path(x, y)


METHODS = {
    "ulr": Method("One line", "lines", lambda x, y: best_lines(x, y, 1), "lines"),
    "mlr": Method("Several lines", "lines", lambda x, y: best_lines(x, y, MAX_LINES), "lines"),
    "ridge": Method("Ridge", "penalty", ridge),
    "lasso": Method("LASSO", "penalty", _sparse(1.0), "pixels"),
    "elastic-net": Method("Elastic net", "penalty", _sparse(0.9), "pixels"),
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
