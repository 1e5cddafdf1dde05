"""The types of arrays, and masks as runs of indices."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Counts = NDArray[Any]
"""Detector values of any real dtype."""


def runs_of(mask: Mask) -> list[list[int]]:
    """The first and last index of each run of true values."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)
    return [[first, stop - 1] for first, stop in edges.tolist()]


def mask_of(runs: Iterable[Sequence[int]], size: int) -> Mask:
    """The inverse of `runs_of`."""
    mask = np.zeros(size, np.bool_)
    for first, last in runs:
        mask[first : last + 1] = True
    return mask
