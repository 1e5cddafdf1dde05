"""Principal axes. scikit-learn's take longer to import than most tables of standards take to fit."""

import numpy as np
from scipy.linalg import eigh

from shotline.arrays import Floats

EXACT_SIZE = 1_000
"""With more rows and more features than this, the axes are found by random projection."""
SPARE_AXES = 10
POWER_STEPS = 2


def principal_axes(x: Floats, count: int) -> tuple[Floats, Floats]:
    """The first axes (count, features) of x (rows, features) about its mean, and its deviation along each.

    An axis's largest entry is positive.
    """
    centred = x - x.mean(axis=0)
    _, lengths, axes = np.linalg.svd(_leading_rows(centred, count), full_matrices=False)
    axes *= np.sign(np.take_along_axis(axes, np.abs(axes).argmax(axis=1)[:, None], axis=1))
    return axes[:count], lengths[:count] / np.sqrt(max(len(x) - 1, 1))


def _leading_rows(centred: Floats, count: int) -> Floats:
    """A few orthonormal mixtures of the rows, which have the same first `count` axes as all of them."""
    rows, features = centred.shape
    if min(rows, features) > EXACT_SIZE:  # Halko et al. 2011, SIAM Review 53, 217, algorithm 4.4
        mixed = np.random.default_rng(0).normal(size=(count + SPARE_AXES, features))
        for _ in range(1 + POWER_STEPS):
            mixed = np.linalg.qr(centred @ mixed.T)[0].T @ centred
        return mixed
    if rows > features:  # R has the same axes in fewer rows
        centred, rows = np.asarray(np.linalg.qr(centred, mode="r")), features
    return np.asarray(eigh(centred @ centred.T, subset_by_index=(rows - count, rows - 1))[1].T @ centred)
