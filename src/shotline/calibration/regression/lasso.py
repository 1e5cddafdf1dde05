"""The LASSO and the elastic net, by scikit-learn's coordinate descent on a few points at a time."""

import warnings
from collections.abc import Iterator

import numpy as np
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import enet_path

from shotline.arrays import Floats
from shotline.calibration.regression.fits import Fits, linear_fits

LASSO_SHARES = np.logspace(-0.5, -3, 6)
"""Of the least penalty that leaves no coefficient."""
NEW_POINTS = 100
"""At most so many join a sparse fit's working set at a time."""


def sparse_fits(x: Floats, y: Floats, l1_ratio: float) -> Fits:
    with warnings.catch_warnings(), config_context(skip_parameter_validation=True):
        warnings.simplefilter("ignore", ConvergenceWarning)  # validation judges such a fit like any other
        weights = np.array(list(sparse_path(x, y, l1_ratio)))
    return linear_fits(LASSO_SHARES, y.std() * weights[:, None], x, y)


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
