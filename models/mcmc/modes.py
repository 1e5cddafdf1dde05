"""Find the modes of a density on the unit box, and fit a Laplace approximation to each."""

from collections.abc import Callable
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.models.mcmc.mixture import Mixture

LogDensity = Callable[[Floats], Floats]
"""Points (n, d) to values (n,), up to a constant."""

Expansion = Callable[[Floats], tuple[Floats, Floats, Floats]]
"""Points (n, d) to a log density (n,), its gradient (n, d) and minus its Hessian (n, d, d)."""

STARTS = 12
MAX_MODES = 8
BOX_PRECISION = 12.0
"""That of a uniform density. Added to every curvature, it keeps flat directions as wide as the box."""


def choose_starts(points: Floats, values: Floats) -> Floats:
    """The best points of a survey, first those that have no better one among their neighbours."""
    best = np.argsort(-values)[: min(256, np.isfinite(values).sum())]
    if not len(best):
        raise InputError(f"log density: found no finite value at {len(points)} points, expected some")
    distances = np.square(points).sum(axis=1) - 2 * points[best] @ points.T
    count = min(4 * points.shape[1], len(points) - 1)
    neighbours = np.argpartition(distances, count, axis=1)[:, : count + 1]
    summit = values[best] >= values[neighbours].max(axis=1)
    summit[: STARTS // 3] = True
    return points[best[np.argsort(~summit, kind="stable")[:STARTS]]]


def differences(log_density: LogDensity, step: float = 1e-4) -> Expansion:
    """The expansion of any smooth density by central differences, taken within the box."""

    def expand(points: Floats) -> tuple[Floats, Floats, Floats]:
        n, d = points.shape
        axes = np.eye(d)
        pairs = list(combinations(range(d), 2))
        moves = step * np.array([*axes, *(axes[i] + axes[j] for i, j in pairs)])
        centres = points.clip(step, 1 - step)
        stencil = centres + np.vstack([np.zeros(d), moves, -moves])[:, None]
        values = log_density(stencil.reshape(-1, d).clip(0, 1)).reshape(-1, n)
        value = values[0]
        # Beside a region of no density there is no slope to follow.
        values = np.where(np.isfinite(values).all(axis=0), values, 0)
        ahead, behind = np.split(values[1:], 2)
        bend = (2 * values[0] - ahead - behind) / step**2
        curvature = bend[:d].T[:, :, None] * axes
        for both, (i, j) in zip(bend[d:], pairs, strict=True):
            curvature[:, i, j] = curvature[:, j, i] = (both - bend[i] - bend[j]) / 2
        sizes, directions = np.linalg.eigh(curvature)
        curvature = (directions * np.abs(sizes)[:, None]) @ directions.transpose(0, 2, 1)
        gradient = (ahead - behind)[:d].T / (2 * step)
        return value + (gradient * (points - centres)).sum(axis=1), gradient, curvature

    return expand


def laplace(expand: Expansion, log_density: LogDensity, starts: Floats, freedom: float) -> Mixture:
    """Climb from all starts (n, d), and give a component to each distinct mode that holds any mass."""
    points, values, gradient, curvature = climb(expand, starts)
    d = points.shape[1]
    # Against a wall the density falls off exponentially, over the inverse of its slope.
    walls = np.square(gradient * _held(points, gradient))
    precision = curvature + np.eye(d) * (BOX_PRECISION + walls[:, None])

    modes: list[int] = []
    for i in np.argsort(-values):
        offsets = points[i] - points[modes]
        if (np.einsum("ki,kij,kj->k", offsets, precision[modes], offsets) > 4).all():
            modes.append(i)

    # An expansion may be rough, so a mode stays if either it or the density itself speaks for it.
    heights = np.array([values[modes], log_density(points[modes]) if len(modes) > 1 else values[modes]])
    log_mass = heights - 0.5 * np.linalg.slogdet(precision[modes]).logabsdet
    mass = np.exp(log_mass - log_mass.max(axis=1, keepdims=True)).max(axis=0)
    kept = np.argsort(-mass)[: min(MAX_MODES, np.count_nonzero(mass > 1e-5))]
    shares, chosen = mass[kept] + 0.02, np.array(modes)[kept]
    scales = np.linalg.inv(precision[chosen])
    # Over a good part of the box, no density stays close to its expansion.
    wide = scales.diagonal(axis1=1, axis2=2).max() > 0.07**2
    return Mixture(shares / shares.sum(), points[chosen], scales, min(freedom, 3) if wide else freedom)


def climb(expand: Expansion, starts: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """Newton's method along the walls, with a step that shrinks when it fails.

    Gives the summits (n, d) and the expansion at each.
    """
    points = starts.copy()
    values, gradient, curvature = expand(points)
    reach = np.ones(len(points))
    for _ in range(40):
        free = ~_held(points, gradient)
        system = curvature * free[:, None] * free[:, :, None] + BOX_PRECISION * np.eye(points.shape[1])
        steps = reach[:, None] * np.linalg.solve(system, (gradient * free)[:, :, None])[:, :, 0]
        gain = (steps * gradient).sum(axis=1)
        # A climber far below the best, and gaining little, is on a hill that holds no mass.
        moving = np.flatnonzero(gain > 0.01 + 0.001 * (values.max() - values))
        if not len(moving):
            break
        trial = (points[moving] + steps[moving]).clip(0, 1)
        found = expand(trial)
        better = found[0] > values[moving]
        for kept, new in zip((points, values, gradient, curvature), (trial, *found), strict=True):
            kept[moving[better]] = new[better]
        reach[moving] = np.minimum(reach[moving] * np.where(better, 2, 0.25), 1)
    return points, values, gradient, curvature


def _held(points: Floats, gradient: Floats) -> NDArray[np.bool_]:
    """Which coordinates press against a wall."""
    return ((points <= 0) & (gradient < 0)) | ((points >= 1) & (gradient > 0))
