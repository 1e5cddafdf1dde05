"""The shape of a scan: whether its positions form a grid, a line or neither."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from shotline.arrays import Floats, Indices

Shape = Literal["point", "line", "grid", "scattered"]
DECIMALS = 6
"""Positions that agree to a nanometre are one place."""
JITTER = 0.25
"""A stage may miss its place on a grid or a line by this share of a step."""
LEAST_FILL = 0.1
"""A grid with fewer of its places shot counts as scattered points."""


@dataclass(frozen=True, eq=False)
class Places:
    """Where a scan was shot.

    Attributes:
        x_mm, y_mm: (places,). A grid has all of its places, row by row, whether shot or not.
        index: (spots,), the place of each spot.
        grid: the number of rows and columns, or None.
    """

    shape: Shape
    x_mm: Floats
    y_mm: Floats
    index: Indices
    grid: tuple[int, int] | None = None


def find_places(x_mm: Floats, y_mm: Floats) -> Places:
    """From the position of each spot (spots,)."""
    distinct, index = np.unique(x_mm.round(DECIMALS) + 1j * y_mm.round(DECIMALS), return_inverse=True)
    x, y = distinct.real, distinct.imag
    if len(distinct) == 1:
        return Places("point", x, y, index)
    along, across = along_line(x, y)
    is_straight = np.abs(across).max() <= JITTER * np.ptp(along) / max(len(x) - 1, 20)
    least_fill = 0.6 if is_straight else LEAST_FILL  # a line that wavers between two rows fills half of them
    for jittered in False, True:
        if (columns := _steps(x, jittered)) and (rows := _steps(y, jittered)):
            (column, column_mm), (row, row_mm) = columns, rows
            cell = row * len(column_mm) + column
            shot, size = len(np.unique(cell)), len(row_mm) * len(column_mm)
            # A few clusters of points are not a grid of a few places.
            if shot >= least_fill * size and (shot == len(x) or shot >= 9):
                grid_x, grid_y = np.meshgrid(column_mm, row_mm)
                return Places("grid", grid_x.ravel(), grid_y.ravel(), cell[index], grid_x.shape)
    return Places(
        "line" if is_straight or np.ptp(across) < 0.002 * np.ptp(along) else "scattered", x, y, index
    )


def along_line(x_mm: Floats, y_mm: Floats) -> tuple[Floats, Floats]:
    """Each place's distance along the best line from its first place, and its distance from that line."""
    centred = np.column_stack([x_mm - x_mm.mean(), y_mm - y_mm.mean()])
    normal, direction = np.linalg.eigh(centred.T @ centred)[1].T
    along = centred @ direction * np.sign(direction[np.abs(direction).argmax()])
    return along - along.min(), centred @ normal


def _steps(position_mm: Floats, jittered: bool) -> tuple[Indices, Floats] | None:
    """Each position's number on an evenly spaced axis, and that axis. None if there is no such axis."""
    distinct, index = np.unique(position_mm, return_inverse=True)
    if len(distinct) < 2:
        return None
    gaps = np.diff(distinct)
    ordered = np.sort(gaps)
    # With jitter most gaps are tiny, but those between steps still make up most of the length.
    typical = ordered[np.searchsorted(np.cumsum(ordered), gaps.sum() / 2)] if jittered else np.median(gaps)
    cluster = np.concatenate([[0], np.cumsum(gaps > (typical / 2 if jittered else 0))])
    between = np.diff(np.bincount(cluster, distinct) / np.bincount(cluster))
    strides = np.rint(between / np.quantile(between, 0.5, method="lower"))
    if strides.min() < 1 or strides.sum() > len(position_mm) / LEAST_FILL:
        return None
    number = np.concatenate([[0], np.cumsum(strides)]).astype(np.intp)[cluster]
    step_mm, first_mm = np.polyfit(number, distinct, 1)
    axis_mm = (first_mm + step_mm * np.arange(number[-1] + 1)).round(DECIMALS) + 0.0  # not -0.0
    # Any few points lie near some grid, so only many may miss it.
    allowed = JITTER if len(position_mm) >= 2 * len(axis_mm) else 0.01
    return (number[index], axis_mm) if np.abs(axis_mm[number] - distinct).max() <= allowed * step_mm else None
