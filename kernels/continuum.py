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

from shotline.arrays import Floats, Indices
from shotline.kernels.compiled import compiled
from shotline.kernels.vector import (
    LANES,
    Vector,
    backwards,
    load,
    scratch,
    spread,
    store,
    swap_pairs,
    total,
    transpose,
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
    bin_passes = int(1.25 * np.log(1 / max(min(asymmetry, 1 - asymmetry), 1e-6)))  # 5 at 0.01, 8 at 0.001
    pixels, middles, lengths = frames.reshape(-1), np.empty(LANES // 2, np.intp), scratch(LANES)

    for first in range(0, unsettled.size, LANES // 2):
        for member in range(LANES // 2):  # the last channel fills any room that is left
            shot, channel = divmod(min(first + member, unsettled.size - 1), channels)
            width = edges[channel + 1] - edges[channel]
            middles[member] = shot * frames.shape[1] + edges[channel] + width // 2
            lengths[2 * member], lengths[2 * member + 1] = width // 2, width - width // 2
        peak, length = _fold(pixels, middles, lengths, y), load(lengths, 0)
        weights = TIE * (peak + swap_pairs(peak, peak)), asymmetry * scale, (1 - asymmetry) * scale

        for at in range(0, bins * LANES, LANES):
            store(z, at, spread(0.0))
        for left in range(bin_passes, 0, -1):
            _weigh_in_bins(y, w, z, length, weights, 4 if left > 2 else left, bin_y, bin_w)
            _substitute(bin_y, bin_w, z, factors, _eliminate(bin_y, bin_w, z, factors), weights)
        _weigh_in_bins(y, w, z, length, weights, 1, bin_y, bin_w)
        for _ in range(max_iterations):
            store(changes, 0, _substitute(y, w, z, factors, _eliminate(y, w, z, factors), weights))
            if total(load(changes, 0)) == 0:
                break

        _unfold(pixels, middles, lengths, y, z)
        for member in range(min(LANES // 2, unsettled.size - first)):
            unsettled.flat[first + member] = changes[2 * member] + changes[2 * member + 1] != 0


@compiled
def _weigh_in_bins(
    y: Floats,
    w: Floats,
    z: Floats,
    length: Vector,
    weights: Weights,
    stride: int,
    bin_y: Floats,
    bin_w: Floats,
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
            weight = where_above(length, float(start + row), where_above(height, tie, above, below), 0.0)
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
def _fold(pixels: Floats, middles: Indices, lengths: Floats, y: Floats) -> Vector:
    """Fill y with the halves that run for `lengths` from the `middles`, then zeros. Returns their peaks."""
    whole = int(lengths.min()) // LANES * LANES
    for row in range(0, whole, LANES):
        for member in range(LANES // 2):
            left, right = load(pixels, middles[member] - row - LANES), load(pixels, middles[member] + row)
            store(y, (row + 2 * member) * LANES, backwards(left, left))
            store(y, (row + 2 * member + 1) * LANES, right)
        transpose(y, row * LANES)
    for lane in range(LANES):
        for row in range(whole, len(y) // LANES):
            at = middles[lane // 2] + (row if lane % 2 else -1 - row)
            y[row * LANES + lane] = pixels[at] if row < lengths[lane] else 0.0
    peak = spread(0.0)
    for at in range(0, len(y), LANES):
        peak = where_above(abs(load(y, at)), peak, abs(load(y, at)), peak)
    return peak


@compiled
def _unfold(pixels: Floats, middles: Indices, lengths: Floats, y: Floats, z: Floats) -> None:
    """Put y - z where `_fold` found y."""
    whole = int(lengths.min()) // LANES * LANES
    for row in range(0, whole, LANES):
        for at in range(row * LANES, (row + LANES) * LANES, LANES):
            store(z, at, load(y, at) - load(z, at))
        transpose(z, row * LANES)
        for member in range(LANES // 2):
            left, right = load(z, (row + 2 * member) * LANES), load(z, (row + 2 * member + 1) * LANES)
            store(pixels, middles[member] - row - LANES, backwards(left, left))
            store(pixels, middles[member] + row, right)
    for lane in range(LANES):
        for row in range(whole, int(lengths[lane])):
            at = middles[lane // 2] + (row if lane % 2 else -1 - row)
            pixels[at] = y[row * LANES + lane] - z[row * LANES + lane]
