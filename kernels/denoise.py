"""Wavelet denoising with the universal hard threshold."""

import math

import numpy as np
import pywt

from shotline.arrays import Floats, Indices
from shotline.kernels.compiled import compiled, inlined
from shotline.kernels.noise import MAD_PER_SIGMA, median
from shotline.kernels.vector import (
    LANES,
    Vector,
    evens,
    load,
    odds,
    scratch,
    spread,
    store,
    weave_high,
    weave_low,
    where_above,
)

CHUNK = 8
"""A filter is applied so many taps at a time, which stay in registers."""
Taps = tuple[float, float, float, float]


def filter_bank(wavelet: str) -> Floats:
    """(4, taps): the low and high pass of analysis, then of synthesis, each reversed."""
    return np.array(pywt.Wavelet(wavelet).filter_bank)[:, ::-1].copy()


@compiled
def denoise(frames: Floats, edges: Indices, filters: Floats, levels: int) -> None:
    """Denoise each channel of `frames` (shots, pixels) in place, on the `levels` that its length allows."""
    taps = filters.shape[1]
    margin = (taps // LANES + 6) * LANES  # for the mirrored ends, and the vectors that overhang
    sizes, starts = np.empty(levels + 2, np.intp), np.empty(levels + 2, np.intp)
    for channel in range(len(edges) - 1):
        size, depth = edges[channel + 1] - edges[channel], 0
        while depth < levels and (taps - 1) << (depth + 1) <= size:
            depth += 1
        if depth == 0:
            continue
        sizes[0], starts[0] = size, margin
        for level in range(depth + 1):
            sizes[level + 1] = (sizes[level] + taps - 1) // 2
            starts[level + 1] = starts[level] + sizes[level] // LANES * LANES + 2 * margin
        smooth, detail = scratch(starts[depth + 1]), scratch(starts[depth + 1])
        phases = scratch(2 * (sizes[1] // LANES * LANES + margin))

        for shot in range(len(frames)):
            counts, finest = frames[shot, edges[channel] : edges[channel + 1]], smooth[margin:]
            for at in range(size):
                finest[at] = counts[at]
            for level in range(depth):
                _split(smooth, detail, starts[level], sizes[level], starts[level + 1], filters, phases)
            for at in range(0, sizes[1], LANES):
                store(finest, at, abs(load(detail, starts[1] + at)))
            threshold = median(finest, sizes[1]) / MAD_PER_SIGMA * math.sqrt(2 * math.log(size))
            for level in range(depth, 0, -1):
                for at in range(starts[level], starts[level] + sizes[level], LANES):
                    values = load(detail, at)
                    store(detail, at, where_above(spread(threshold), abs(values), 0.0, values))
                _join(smooth, detail, starts[level], starts[level - 1], sizes[level - 1], filters)
            for at in range(size):
                counts[at] = finest[at]


@compiled
def _split(
    smooth: Floats, detail: Floats, source: int, size: int, target: int, filters: Floats, phases: Floats
) -> None:
    """One level of symmetric `pywt.dwt`, from `size` values at `source` to both arrays at `target`.

    `phases` is room for the even values and the odd ones.
    """
    taps = filters.shape[1]
    for at in range(0, 3 * LANES, LANES):  # stale memory can hold NaN, or subnormals, which are slow
        store(smooth, source + size + taps + at, spread(0.0))
    for at in range(taps):
        smooth[source - 1 - at] = smooth[source + at]
        smooth[source + size + at] = smooth[source + size - 1 - at]
    count, half, start = (size + taps - 1) // 2, len(phases) // 2, source + 2 - taps
    for at in range(0, count + (taps + CHUNK) // 2 + LANES, LANES):
        left, right = load(smooth, start + 2 * at), load(smooth, start + 2 * at + LANES)
        store(phases, at, evens(left, right))
        store(phases, half + at, odds(left, right))
    for tap in range(0, taps, CHUNK):
        low_even, low_odd = _taps(filters, 0, tap), _taps(filters, 0, tap + 1)
        high_even, high_odd = _taps(filters, 1, tap), _taps(filters, 1, tap + 1)
        for at in range(0, count, LANES):
            even, odd = at + tap // 2, half + at + tap // 2
            low = _convolved(phases, even, low_even) + _convolved(phases, odd, low_odd)
            high = _convolved(phases, even, high_even) + _convolved(phases, odd, high_odd)
            store(smooth, target + at, low + load(smooth, target + at) if tap else low)
            store(detail, target + at, high + load(detail, target + at) if tap else high)
    end = target + (count + LANES - 1) // LANES * LANES
    store(smooth, end, spread(0.0))
    store(detail, end, spread(0.0))


@compiled
def _join(smooth: Floats, detail: Floats, source: int, target: int, size: int, filters: Floats) -> None:
    """One level of `pywt.idwt`, from both arrays at `source` to `size` values at `target`."""
    for tap in range(0, filters.shape[1], CHUNK):
        low_even, low_odd = _taps(filters, 2, tap + 1), _taps(filters, 2, tap)
        high_even, high_odd = _taps(filters, 3, tap + 1), _taps(filters, 3, tap)
        for at in range(0, (size + 1) // 2, LANES):
            read, written = source + at + tap // 2, target + 2 * at
            even = _convolved(smooth, read, low_even) + _convolved(detail, read, high_even)
            odd = _convolved(smooth, read, low_odd) + _convolved(detail, read, high_odd)
            left, right = weave_low(even, odd), weave_high(even, odd)
            store(smooth, written, left + load(smooth, written) if tap else left)
            store(smooth, written + LANES, right + load(smooth, written + LANES) if tap else right)


@inlined
def _taps(filters: Floats, row: int, first: int) -> Taps:
    """Every other tap of a chunk, with zeros past the filter's end."""
    left = filters.shape[1] - first
    return (
        filters[row, first],
        filters[row, first + 2] if left > 2 else 0.0,
        filters[row, first + 4] if left > 4 else 0.0,
        filters[row, first + 6] if left > 6 else 0.0,
    )


@inlined
def _convolved(values: Floats, at: int, taps: Taps) -> Vector:
    first_two = taps[0] * load(values, at) + taps[1] * load(values, at + 1)
    return first_two + taps[2] * load(values, at + 2) + taps[3] * load(values, at + 3)
