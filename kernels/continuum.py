"""Continuum removal by asymmetric least squares.

The continuum z of counts y minimises  Σ w (y - z)² + λ Σ (Δ²z)²,  where w is p for a pixel above z and 1 - p
for the rest. Solving and reweighting alternate until no weight changes. The sum is convex, so the answer does
not depend on the start, and a start found on bins of eight pixels leaves about two passes of eight.

A solution is a chain of dependent steps along the channel. To fill a vector, each channel is folded in the
middle and takes two lanes, and four channels go together. Row j of a folded array holds the pixels j steps
from the middle. Padding at the outer ends has no weight, so no bit depends on what shares the vector.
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

Weights = tuple[Vector, float, float]
"""The height that counts as above z, and the weights above and below it, divided by λ."""

BIN_PX = 8
TIE = 1e-12
"""A pixel counts as above z only by this fraction of the peak, or rounding would flip its weight for ever."""
LEAST_SMOOTHNESS = 1e-13
"""Already no smoothing at all. Less would overflow in `_eliminate`."""


@compiled
def remove_continuum(
    frames: Floats,
    edges: Indices,
    smoothness: float,
    asymmetry: float,
    max_iterations: int,
    unsettled: NDArray[np.bool_],
) -> None:
    """Subtract each channel's continuum from `frames` (shots, pixels) in place.

    `unsettled` (shots, channels) is set where the weights still changed in the last of `max_iterations`.
    """
    channels, longest = len(edges) - 1, 0
    for channel in range(channels):
        longest = max(longest, edges[channel + 1] - edges[channel])
    bins = longest // (2 * BIN_PX) + 2
    size = bins * BIN_PX * LANES
    y, w, z, factors = scratch(size), scratch(size), scratch(size), scratch(2 * size)
    bin_y, bin_w, changes = scratch(bins * LANES), scratch(bins * LANES), scratch(LANES)
    scale = 1 / max(smoothness, LEAST_SMOOTHNESS)
    bin_passes = int(1.5 * np.log(1 / max(min(asymmetry, 1 - asymmetry), 1e-6)))  # 6 at 0.01, 10 at 0.001

    for first in range(0, unsettled.size, LANES // 2):
        members = min(LANES // 2, unsettled.size - first)
        for at in range(0, size, LANES):
            store(y, at, spread(np.nan))
        for member in range(members):
            shot, channel = (first + member) // channels, (first + member) % channels
            _fold(frames[shot, edges[channel] : edges[channel + 1]], y[2 * member :])
        peak = spread(0.0)
        for at in range(0, size, LANES):
            height = abs(load(y, at))
            peak = where_above(height, peak, height, peak)
            store(w, at, where_above(height, -1.0, 1.0, 0.0))
            store(y, at, where_above(height, -1.0, load(y, at), 0.0))
        weights = TIE * (peak + swap_pairs(peak, peak)), asymmetry * scale, (1 - asymmetry) * scale

        for at in range(0, bins * LANES, LANES):
            store(z, at, spread(0.0))
        for left in range(bin_passes, 0, -1):
            _weigh_in_bins(y, w, z, weights, 4 if left > 3 else 2 if left > 2 else 1, bin_y, bin_w)
            _substitute(bin_y, bin_w, z, factors, _eliminate(bin_y, bin_w, z, factors), weights)
        _weigh_in_bins(y, w, z, weights, 1, bin_y, bin_w)
        for _ in range(max_iterations):
            store(changes, 0, _substitute(y, w, z, factors, _eliminate(y, w, z, factors), weights))
            if total(load(changes, 0)) == 0:
                break

        for member in range(members):
            shot, channel = (first + member) // channels, (first + member) % channels
            _subtract(frames[shot, edges[channel] : edges[channel + 1]], z[2 * member :])
            unsettled[shot, channel] = changes[2 * member] + changes[2 * member + 1] != 0


@compiled
def _weigh_in_bins(
    y: Floats, w: Floats, z: Floats, weights: Weights, stride: int, bin_y: Floats, bin_w: Floats
) -> None:
    """Weigh every `stride`-th pixel against a z of one row a bin, and pool each bin into one value."""
    tie, above, below = weights
    before = swap_pairs(load(z, 0), load(z, 0))
    for start in range(0, len(bin_y), LANES):
        level = load(z, start)
        slope = (load(z, min(start + LANES, len(bin_y) - LANES)) - before) * (0.5 / BIN_PX)
        mass = moment = spread(0.0)
        for row in range(0, BIN_PX, stride):
            at = start * BIN_PX + row * LANES
            height = load(y, at) - (level + slope * (row - (BIN_PX - 1) / 2))
            weight = where_above(load(w, at), 0.0, where_above(height, tie, above, below), 0.0)
            store(w, at, weight)
            mass, moment = mass + weight, moment + weight * height
        store(bin_y, start, where_above(mass, 0.0, level + moment / mass, 0.0))
        store(bin_w, start, mass * float(stride * BIN_PX**3))  # a curve costs this much more on a coarse axis
        before = level


@compiled
def _eliminate(y: Floats, w: Floats, z: Floats, factors: Floats) -> tuple[Vector, Vector]:
    """Eliminate pixels from the ends to the middle, and solve for the level and slope there.

    With the weights divided by λ, the pixels passed so far cost the level v and the slope s at the next one

        (a v² - 2 b v s + c s²) / t - 2 h v + 2 g s,       and d = (a c - b²) / t.

    Carrying the denominator t keeps the division off the chain of dependent steps. Every term of the matrix
    is then a sum of positive numbers, so unlike a banded factorisation it loses no digits to a large λ.
    """
    a = b = c = d = h = g = spread(0.0)
    t = spread(1.0)
    for row in range(len(y) // LANES - 1, -1, -1):
        at = row * LANES
        weight = load(w, at)
        before, t = t, t + c
        inverse = 1.0 / t
        lean, keep = b * inverse, before * inverse
        pull = keep * g
        store(factors, 2 * at, lean)
        store(factors, 2 * at + LANES, keep - lean)
        store(z, at, pull)
        h = (h + weight * load(y, at)) - lean * g
        g = pull + h
        a, d = (a + d) + weight * t, d + weight * c
        b, c = b + a, (c + (b + b)) + a
        if row % 16 == 0:  # before they overflow
            a, b, c, d, t = a * inverse, b * inverse, c * inverse, d * inverse, t * inverse

    # The other half sees the level v - s and the slope -s.
    a, b, c = a / t, b / t, c / t
    far_a, far_b, far_c, far_h = swap_pairs(a, a), swap_pairs(b, b), swap_pairs(c, c), swap_pairs(h, h)
    a, b, c = a + far_a, b + (far_a - far_b), c + (far_a - 2.0 * far_b + far_c)
    h, g = h + far_h, g + (far_h - swap_pairs(g, g))
    return (c * h - b * g) / (a * c - b * b), (b * h - a * g) / (a * c - b * b)


@compiled
def _substitute(
    y: Floats, w: Floats, z: Floats, factors: Floats, middle: tuple[Vector, Vector], weights: Weights
) -> Vector:
    """Write z from the middle to the ends, reweigh, and return by how much the weights changed.

    z arrives holding the right-hand side that `_eliminate` left.
    """
    level, slope = middle
    tie, above, below = weights
    changes = spread(0.0)
    for at in range(0, len(y), LANES):
        lean, carry = load(factors, 2 * at), load(factors, 2 * at + LANES)
        level, slope = level - slope, carry * slope + (lean * level - load(z, at))
        old = load(w, at)
        new = where_above(old, 0.0, where_above(load(y, at) - level, tie, above, below), 0.0)
        changes = changes + abs(new - old)
        store(w, at, new)
        store(z, at, level)
    return changes


@compiled
def _fold(counts: Floats, y: Floats) -> None:
    middle = len(counts) // 2
    left, right = counts[:middle][::-1], counts[middle:]
    for row in range(middle):
        y[np.uintp(row * LANES)], y[np.uintp(row * LANES + 1)] = left[row], right[row]
    y[(len(right) - 1) * LANES + 1] = counts[-1]


@compiled
def _subtract(counts: Floats, z: Floats) -> None:
    middle = len(counts) // 2
    left, right = counts[:middle][::-1], counts[middle:]
    for row in range(middle):
        left[row] -= z[np.uintp(row * LANES)]
        right[row] -= z[np.uintp(row * LANES + 1)]
    if len(right) > middle:
        counts[-1] -= z[middle * LANES + 1]
