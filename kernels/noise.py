"""Robust noise, and whether anything stands out of it."""

import numpy as np
from numpy.typing import NDArray

from shotline.arrays import Floats, Indices
from shotline.kernels.compiled import compiled, inlined
from shotline.kernels.vector import (
    LANES,
    Vector,
    greatest,
    largest,
    least,
    load,
    scratch,
    spread,
    store,
    total,
    where_above,
)

MAD_PER_SIGMA = 0.6745
WINDOW_PX = 128
"""Noise is judged in windows, because after the gain it varies severalfold along a channel."""
SHORTEST_WINDOW_PX = 12
NEARBY_PX = 24
REACHES_PX = NEAR_PX, MIDDLE_PX, FAR_PX = 4, 16, 48
"""How far from a line's top its flanks may be."""
CURVATURE_MAD = MAD_PER_SIGMA * 6**0.5
"""The median size of the second differences of white noise."""


@compiled
def median(values: Floats, count: int) -> float:
    """The exact median of `values[:count]`, none negative. Overwrites the `LANES` values after them.

    Looks for a pivot with half of the values at or under it, by counting. The secant rule finds one in a few
    passes. Where it does not, bisecting the bits of the pivot ends within 64 more.
    """
    store(values, count, spread(np.inf))
    half = (count + 1) // 2
    low, high, under_low, under_high = 0.0, np.inf, 0, count
    pivot = values[count // 2]
    for _ in range(3):  # counting alone is cheap, and noise is spread nearly evenly up to its median
        under = 0
        for at in range(count):
            under += values[at] <= pivot
        pivot *= (half + 1) / (under + 1)
    for attempt in range(80):
        counted, below, above = spread(0.0), spread(0.0), spread(np.inf)
        for at in range(0, count, LANES):
            value = load(values, at)
            below = greatest(where_above(value, pivot, 0.0, value), below)
            above = least(where_above(value, pivot, value, np.inf), above)
            counted = where_above(value, pivot, counted, counted + 1.0)
        under, lower, upper = int(total(counted)), largest(below), -largest(0.0 - above)
        if under == half:
            return lower if count % 2 else (lower + upper) / 2
        if under > half:
            high, under_high = lower, under
        else:
            low, under_low = upper, under
        if low >= high:
            break
        if high == np.inf:
            pivot = low * (half + 2) / (under_low + 1)
        else:
            pivot = low + (high - low) * (half - under_low) / (under_high - under_low)
        if attempt >= 12 or not low <= pivot < high:
            bits = np.float64(low).view(np.int64)
            pivot = np.int64(bits + (np.float64(high).view(np.int64) - bits) // 2).view(np.float64)
    return high


def windows(usable: NDArray[np.bool_], edges: Indices) -> Indices:
    """(windows, 3): the channel, start and stop of half-overlapping windows over the usable pixels."""
    found = []
    for channel, start in enumerate(edges[:-1]):
        steps = np.diff(usable[start : edges[channel + 1]], prepend=False, append=False)
        for first, stop in start + np.flatnonzero(steps).reshape(-1, 2):
            last = max(first, stop - WINDOW_PX)
            found += [
                (channel, at, min(at + WINDOW_PX, stop)) for at in [*range(first, last, WINDOW_PX // 2), last]
            ]
    long = [window for window in found if window[2] - window[1] >= SHORTEST_WINDOW_PX]
    return np.array(long or found, dtype=np.intp).reshape(-1, 3)


@compiled
def find_light(frames: Floats, windows: Indices, snr: float, glow: bool, found: NDArray[np.bool_]) -> None:
    """Fill `found` (shots, channels): which channels of `frames` (shots, pixels) have a line.

    With `glow`, a mean level as far above the noise will do. With an `snr` of 0, anything will.
    """
    work = scratch(WINDOW_PX + 2 * (FAR_PX + LANES))
    for shot in range(len(frames)):
        for channel in range(found.shape[1]):
            found[shot, channel] = snr == 0
        for window in range(len(windows)):
            channel, start, stop = windows[window, 0], windows[window, 1], windows[window, 2]
            if not found[shot, channel]:
                found[shot, channel] = _has_light(frames[shot, start:stop], snr, glow, work)


@compiled
def _has_light(x: Floats, snr: float, glow: bool, work: Floats) -> bool:
    """A line is two neighbours `snr` times the noise above both flanks. One alone is a cosmic ray."""
    size, mean, flat = len(x), 0.0, True
    if glow or size < SHORTEST_WINDOW_PX:
        for at in range(size):
            mean, flat = mean + x[at] / size, flat and x[at] == x[0]
    if size < SHORTEST_WINDOW_PX:  # too short to tell noise from lines
        return not flat
    if not (glow or _may_have_line(x, snr, work)):
        return False
    limit = snr * white_noise(x, work)
    if glow and 1e-9 * mean < limit < mean:
        return True
    for reach in REACHES_PX:
        for at in range(1, size - 2):
            top = min(x[at], x[at + 1])
            height = top - max(x[max(at - reach, 0)], x[min(at + 1 + reach, size - 1)])
            # A median sees no noise in rounding errors, nor in whole counts that seldom change.
            if height > limit and height > (snr / 2 if height == np.floor(height) else 1e-9 * abs(top)):
                # Within a window the gain can soar, or end in zeros: look at the noise on each side too.
                left, right = x[max(at - NEARBY_PX, 0) : at + 2], x[at : at + 2 + NEARBY_PX]
                sides = max(
                    white_noise(left, work) if at > 8 else 0.0,
                    white_noise(right, work) if size - at > 10 else 0.0,
                )
                if height > snr / 2 * sides:
                    return True
    return False


@compiled
def _may_have_line(x: Floats, snr: float, work: Floats) -> bool:
    """False only if the greatest height is under `snr` times the noise, which takes no median to find out."""
    size, tallest, quiet = len(x), spread(0.0), spread(0.0)
    for at in range(0, FAR_PX + LANES, LANES):  # past its ends it keeps its end values
        store(work, at, spread(x[0]))
        store(work, FAR_PX + size + at, spread(x[size - 1]))
    for each in range(0, size, LANES):
        store(work, FAR_PX + min(each, size - LANES), load(x, min(each, size - LANES)))
    for at in range(FAR_PX, FAR_PX + size - 2, LANES):
        flank = _flank(work, at, NEAR_PX)
        flank = least(flank, least(_flank(work, at, MIDDLE_PX), _flank(work, at, FAR_PX)))
        tallest = greatest(tallest, least(load(work, at), load(work, at + 1)) - flank)
    enough = largest(tallest) / snr * CURVATURE_MAD * (1 + 1e-9)
    for at in range(FAR_PX, FAR_PX + size - 2, LANES):  # what overhangs the end can only add to the count
        curvature = abs(load(work, at) - 2.0 * load(work, at + 1) + load(work, at + 2))
        quiet = where_above(curvature, enough, quiet, quiet + 1.0)
    return total(quiet) >= (size - 2) // 2


@inlined
def _flank(values: Floats, at: int, reach: int) -> Vector:
    return greatest(load(values, at - reach), load(values, at + 1 + reach))


@compiled
def white_noise(x: Floats, work: Floats) -> float:
    """The standard deviation of white noise, from the median second difference."""
    for at in range(len(x) - 2):
        work[at] = abs(x[at] - 2 * x[at + 1] + x[at + 2])
    return float(median(work, len(x) - 2) / CURVATURE_MAD)
