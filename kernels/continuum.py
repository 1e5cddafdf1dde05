"""Continuum removal by asymmetric least squares (Eilers and Boelens 2005).

The continuum z of counts y minimises  Σ w (y - z)² + λ Σ (Δ²z)²,  where w is p for a pixel above z and 1 - p
for the rest. Solving and reweighting alternate until no weight changes. The sum is convex, so the answer does
not depend on the start, and solutions on every 16th and every 4th pixel give a start that saves most passes.

A solution is a chain of dependent steps along the channel. To fill a vector, each channel is folded in the
middle and takes two lanes, and four channels go together. Row j of the folded arrays holds the pixels j steps
from the middle. NaN pads the outer ends; it has no weight and changes no bit, whatever shares the vector.
"""

import numpy as np
from numpy.typing import NDArray

from shotline.instruments.recording import Floats, Indices
from shotline.kernels.compiled import compiled
from shotline.kernels.vector import (
    LANES,
    Vector,
    load,
    scratch,
    spread,
    store,
    swap_pairs,
    total,
    where_above,
)

COARSEST = 16
TIE = 1e-12
"""A pixel within this fraction of the peak of the continuum is not above it, or rounding would flip it for ever."""


@compiled
def remove_continuum(
    frames: Floats,
    edges: Indices,
    smoothness: float,
    asymmetry: float,
    max_iterations: int,
    converged: NDArray[np.bool_],
) -> None:
    """Subtract the continuum from each channel of `frames` (shots, pixels), and fill `converged` (shots, channels)."""
    channels, longest = len(edges) - 1, 0
    for channel in range(channels):
        longest = max(longest, edges[channel + 1] - edges[channel])
    rows = (longest // (2 * COARSEST) + 1) * COARSEST
    y, z = scratch(rows * LANES), scratch(rows * LANES)
    factors, lanes = scratch(3 * rows * LANES), scratch(LANES)

    for first in range(0, converged.size, LANES // 2):
        group = min(LANES // 2, converged.size - first)
        for at in range(0, len(y), LANES):
            store(y, at, spread(np.nan))
            store(z, at, spread(np.nan))
        for member in range(group):
            shot, channel = divmod(first + member, channels)
            _fold(frames[shot, edges[channel] : edges[channel + 1]], y[2 * member :])
        peak = spread(0.0)
        for at in range(0, len(y), LANES):
            peak = where_above(abs(load(y, at)), peak, abs(load(y, at)), peak)
        store(lanes, 0, TIE * (peak + swap_pairs(peak, peak)))

        for stride in (COARSEST, 4, 1):
            _iterate(
                y, z, factors, lanes, stride, max(smoothness / stride**4, 1e-15), asymmetry, max_iterations
            )
        for member in range(group):
            shot, channel = divmod(first + member, channels)
            _subtract(frames[shot, edges[channel] : edges[channel + 1]], z[2 * member :])
            converged[shot, channel] = factors[2 * member] + factors[2 * member + 1] == 0


@compiled
def _fold(counts: Floats, y: Floats) -> None:
    middle = len(counts) // 2
    left, right = counts[:middle][::-1], counts[middle:]
    for row in range(middle):
        y[row * LANES], y[row * LANES + 1] = left[row], right[row]
    y[(len(right) - 1) * LANES + 1] = counts[-1]


@compiled
def _subtract(counts: Floats, z: Floats) -> None:
    middle = len(counts) // 2
    left, right = counts[:middle][::-1], counts[middle:]
    for row in range(middle):
        left[row] -= z[row * LANES]
        right[row] -= z[row * LANES + 1]
    if len(right) > middle:
        counts[-1] -= z[middle * LANES + 1]


@compiled
def _iterate(
    y: Floats,
    z: Floats,
    factors: Floats,
    lanes: Floats,
    stride: int,
    smoothness: float,
    p: float,
    passes: int,
) -> None:
    tie = load(lanes, 0)
    rows, step, offset = len(y) // LANES // stride, stride * LANES, stride // 2 * LANES
    above, below = p / smoothness, (1 - p) / smoothness
    changed = zero = spread(0.0)
    for count in range(passes):
        a = b = c = d = h = g = zero
        t = spread(1.0)
        for row in range(rows - 1, -1, -1):
            at = offset + row * step
            value = load(y, at)
            w = where_above(value - load(z, at), tie, above, where_above(value, -np.inf, below, 0.0))
            before, t = t, t + c
            inverse = 1.0 / t
            lean, keep = b * inverse, before * inverse
            pull = keep * g
            store(factors, 3 * LANES * row, lean)
            store(factors, 3 * LANES * row + LANES, keep - lean)
            store(factors, 3 * LANES * row + 2 * LANES, pull)
            h = (h + where_above(w, 0.0, w * value, 0.0)) - lean * g
            g = pull + h
            a, d = (a + d) + w * t, d + w * c
            b, c = b + a, (c + (b + b)) + a
            if row % 16 == 0:
                a, b, c, d, t = a * inverse, b * inverse, c * inverse, d * inverse, t * inverse
        a, b, c = a / t, b / t, c / t
        a2, b2, c2, h2, g2 = (
            swap_pairs(a, a),
            swap_pairs(b, b),
            swap_pairs(c, c),
            swap_pairs(h, h),
            swap_pairs(g, g),
        )
        a, b, c, h, g = a + a2, b + (a2 - b2), c + (a2 - b2 - b2 + c2), h + h2, g + (h2 - g2)
        level, slope = (c * h - b * g) / (a * c - b * b), (b * h - a * g) / (a * c - b * b)
        changed = zero
        for row in range(rows):
            at = offset + row * step
            lean, rest, pull = (
                load(factors, 3 * LANES * row),
                load(factors, 3 * LANES * row + LANES),
                load(factors, 3 * LANES * row + 2 * LANES),
            )
            level, slope = level - slope, rest * slope + (lean * level - pull)
            value = load(y, at)
            was = where_above(value - load(z, at), tie, 1.0, 0.0)
            changed = changed + where_above(value - level, tie, 1.0 - was, was)
            store(z, at, level)
        lanes[0] = lanes[0]
        if total(changed) == 0:
            break
    if stride > 1:
        for row in range(rows):
            at = offset + row * step
            other = at + step if row == 0 else at - step
            level = load(z, at)
            slope = (load(z, other) - level) * (LANES / (other - at))
            for near in range(stride // 8, stride, stride // 4):
                if near != stride // 2:
                    store(z, row * step + near * LANES, level + slope * float(near - stride // 2))
    store(factors, 0, changed)
