"""Continuum removal by asymmetric least squares.

The continuum z of counts y minimises  Σ w (y - z)² + λ Σ (Δ²z)²,  where w is p for a pixel above z and 1 - p
for the rest. Solving and reweighting alternate until no weight changes. The sum is convex, so the answer does
not depend on the start, and a start found on bins of eight pixels leaves about two passes of eight.

A solution is a chain of dependent steps along the channel, so a vector holds a step of eight such chains, as
`lanes` lays them out. Padding at a lane's end has no weight, so no bit depends on what shares the vector.
"""

import math

import numpy as np
from numpy.typing import NDArray

from shotline.arrays import Floats, Indices
from shotline.kernels.compiled import compiled, inlined
from shotline.kernels.lanes import JOINED, KEPT, LENGTH, SHOT, fill_group, fold, plan_lanes, unfold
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
BIN_COST = BIN_PX**3
"""A curve costs this much more on the axis of the bins."""
TIE = 1e-12
"""A pixel counts as above z only by this fraction of the peak, or rounding would flip its weight for ever."""
LEAST_SMOOTHNESS = 1e-13
"""Already no smoothing at all. Less would overflow in `_eliminate`."""
DECAYS = 25
"""The pieces of a long channel overlap until a cut's effect has fallen by so many factors of e, to 1e-11."""


def continuum_lanes(edges: Indices, smoothness: float, asymmetry: float) -> Indices:
    """For `remove_continuum`. An effect reaches furthest where every pixel has the lesser weight."""
    decay_px = math.sqrt(2) * (smoothness / min(asymmetry, 1 - asymmetry)) ** 0.25
    return plan_lanes(edges, int(min(DECAYS * decay_px, edges[-1])) + BIN_PX)


@compiled
def remove_continuum(
    frames: Floats,
    lanes: Indices,
    smoothness: float,
    asymmetry: float,
    max_iterations: int,
    unsettled: NDArray[np.bool_],
) -> Floats:
    """`frames` (shots, pixels) less each channel's continuum, in place unless a channel is cut into pieces.

    `unsettled` (shots,) is set where weights still changed in the last of `max_iterations`.
    """
    bins, is_cut = 0, False
    for lane in range(len(lanes)):
        bins = max(bins, lanes[lane, LENGTH] // BIN_PX + 2)
        is_cut |= lanes[lane, KEPT] < lanes[lane, LENGTH]
    lines = np.empty(frames.shape) if is_cut else frames  # a later piece must find its overlap untouched
    size, few = bins * BIN_PX * LANES, bins * LANES
    memory = scratch(5 * size + 2 * few + LANES)  # in one block, which malloc keeps for the next shot
    y, w, z, factors = memory[:size], memory[size : 2 * size], memory[2 * size : 3 * size], memory[3 * size :]
    bin_y, bin_w = memory[5 * size : 5 * size + few], memory[5 * size + few : 5 * size + 2 * few]
    each_lane, scale = memory[5 * size + 2 * few :], 1 / max(smoothness, LEAST_SMOOTHNESS)
    bin_passes = int(2 - 0.9 * math.log(max(min(asymmetry, 1 - asymmetry), 1e-6)))  # 6 at 0.01, 8 at 0.001
    group = np.empty((LANES, SHOT + 1), np.intp)

    for first in range(0, len(frames) * len(lanes), LANES):
        fill_group(lanes, len(frames), first, group)
        peak = fold(frames, group, y)
        length, joined = _column(group, LENGTH, each_lane), _column(group, JOINED, each_lane)
        weights = TIE * (peak + _partner(peak, joined)), asymmetry * scale, (1 - asymmetry) * scale
        bin_weights = weights[0], weights[1] * BIN_PX * BIN_COST, weights[2] * BIN_PX * BIN_COST

        for at in range(0, few, LANES):
            store(z, at, spread(0.0))
        for left in range(bin_passes, 0, -1):
            stride = BIN_PX if left > 4 else 4 if left > 2 else left
            if left == bin_passes or stride < BIN_PX:  # with one pixel a bin, solving has reweighed already
                _pool(y, z, length, joined, weights, stride, bin_y, bin_w)
            _solve(bin_y, bin_w, z, factors, joined, bin_weights)
        _weigh(y, z, length, joined, weights, w)
        for _ in range(max_iterations):
            store(each_lane, 0, _solve(y, w, z, factors, joined, weights))
            if total(load(each_lane, 0)) == 0:
                break

        unfold(y, z, group, lines)
        for lane in range(LANES):
            unsettled[group[lane, SHOT]] |= each_lane[lane] != 0
    return lines


@compiled
def _column(group: Indices, column: int, room: Floats) -> Vector:
    for lane in range(LANES):
        room[lane] = group[lane, column]
    return load(room, 0)


@inlined
def _partner(values: Vector, joined: Vector) -> Vector:
    """Those of the other half of the same channel, or 0."""
    return where_above(joined, 0.0, swap_pairs(values, values), 0.0)


@compiled
def _pool(
    y: Floats,
    z: Floats,
    length: Vector,
    joined: Vector,
    weights: Weights,
    stride: int,
    bin_y: Floats,
    bin_w: Floats,
) -> None:
    """Weigh every `stride`-th pixel against a z of one row a bin, and pool each bin into one value."""
    tie, above, below = weights
    for start in range(0, len(bin_y), LANES):
        line, slope = _line(z, start, len(bin_y), joined)
        mass = moment = spread(0.0)
        for row in range(0, BIN_PX, stride):
            height = load(y, start * BIN_PX + row * LANES) - line
            weight = where_above(length, 0.0, where_above(height, tie, above, below), 0.0)
            mass, moment = mass + weight, moment + weight * height
            line, length = line + slope * float(stride), length - float(stride)
        store(bin_y, start, where_above(mass, 0.0, load(z, start) + moment / mass, 0.0))
        store(bin_w, start, mass * float(stride * BIN_COST))


@compiled
def _weigh(y: Floats, z: Floats, length: Vector, joined: Vector, weights: Weights, w: Floats) -> None:
    """Weigh every pixel against a z of one row a bin."""
    tie, above, below = weights
    for start in range(0, len(y) // BIN_PX, LANES):
        line, slope = _line(z, start, len(y) // BIN_PX, joined)
        for row in range(BIN_PX):
            at = start * BIN_PX + row * LANES
            store(w, at, where_above(length, 0.0, where_above(load(y, at) - line, tie, above, below), 0.0))
            line, length = line + slope, length - 1.0


@inlined
def _line(z: Floats, at: int, size: int, joined: Vector) -> tuple[Vector, Vector]:
    """The height of z, of one row a bin, at a bin's first pixel, and its rise from pixel to pixel."""
    level, after = load(z, at), load(z, min(at + LANES, size - LANES))
    before = load(z, at - LANES) if at else where_above(joined, 0.0, swap_pairs(level, level), level)
    slope = (after - before) * (0.5 / BIN_PX)
    return level - slope * ((BIN_PX - 1) / 2), slope


@compiled
def _solve(y: Floats, w: Floats, z: Floats, factors: Floats, joined: Vector, weights: Weights) -> Vector:
    """Find z for the weights w, then reweigh, and return by how much the weights changed."""
    return _substitute(y, w, z, factors, _eliminate(y, w, z, factors, joined), weights)


@compiled
def _eliminate(y: Floats, w: Floats, z: Floats, factors: Floats, joined: Vector) -> tuple[Vector, Vector]:
    """Eliminate pixels from the ends to the origin, and solve for the level and slope there.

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
    far_a, far_b, far_c = _partner(a, joined), _partner(b, joined), _partner(c, joined)
    far_h, far_g = _partner(h, joined), _partner(g, joined)
    a, b, c = a + far_a, b + (far_a - far_b), c + (far_a - 2.0 * far_b + far_c)
    h, g = h + far_h, g + (far_h - far_g)
    return (c * h - b * g) / (a * c - b * b), (b * h - a * g) / (a * c - b * b)


@compiled
def _substitute(
    y: Floats, w: Floats, z: Floats, factors: Floats, origin: tuple[Vector, Vector], weights: Weights
) -> Vector:
    """Write z from the origin to the ends, reweigh, and return by how much the weights changed.

    z arrives holding the right-hand side that `_eliminate` left.
    """
    level, slope = origin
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
