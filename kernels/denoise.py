"""Wavelet denoising with the universal hard threshold."""

import numpy as np
import pywt

from shotline.arrays import Floats, Indices
from shotline.kernels.compiled import compiled
from shotline.kernels.noise import MAD_PER_SIGMA, median
from shotline.kernels.vector import (
    LANES,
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

USUAL_TAPS = 8
Filters = tuple[Floats | tuple[float, ...], ...]


def filter_bank(wavelet: str) -> Floats:
    """(4, taps): the low and high pass of analysis, then of synthesis, each reversed."""
    return np.array(pywt.Wavelet(wavelet).filter_bank)[:, ::-1].copy()


@compiled
def denoise(frames: Floats, edges: Indices, filters: Floats, levels: int) -> None:
    """Denoise each channel of `frames` (shots, pixels) in place, on the `levels` that its length allows."""
    if filters.shape[1] == USUAL_TAPS:  # as tuples they stay in registers, and their loops unroll
        fixed = _fixed(filters[0]), _fixed(filters[1]), _fixed(filters[2]), _fixed(filters[3])
        _denoise(frames, edges, fixed, levels)
    else:
        _denoise(frames, edges, (filters[0], filters[1], filters[2], filters[3]), levels)


@compiled
def _fixed(taps: Floats) -> tuple[float, ...]:
    return taps[0], taps[1], taps[2], taps[3], taps[4], taps[5], taps[6], taps[7]


@compiled
def _denoise(frames: Floats, edges: Indices, filters: Filters, levels: int) -> None:
    taps = len(filters[0])
    margin = (taps // LANES + 5) * LANES  # for the mirrored ends, and the vectors that overhang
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
            threshold = median(finest, sizes[1]) / MAD_PER_SIGMA * np.sqrt(2 * np.log(size))
            for level in range(depth, 0, -1):
                for at in range(starts[level], starts[level] + sizes[level], LANES):
                    store(
                        detail,
                        at,
                        where_above(spread(threshold), abs(load(detail, at)), 0.0, load(detail, at)),
                    )
                _join(smooth, detail, starts[level], starts[level - 1], sizes[level - 1], filters)
            for at in range(size):
                counts[at] = finest[at]


@compiled
def _split(
    smooth: Floats, detail: Floats, source: int, size: int, target: int, filters: Filters, phases: Floats
) -> None:
    """One level of symmetric `pywt.dwt`, from `size` values at `source` to both arrays at `target`.

    `phases` is room for the even values and the odd ones.
    """
    taps = len(filters[0])
    store(smooth, source + size + taps, spread(0.0))  # stale memory can hold subnormals, which are slow
    store(smooth, source + size + taps + LANES, spread(0.0))
    for at in range(taps):
        smooth[source - 1 - at] = smooth[source + at]
        smooth[source + size + at] = smooth[source + size - 1 - at]
    count, half = (size + taps - 1) // 2, len(phases) // 2
    for at in range(0, count + taps // 2 + LANES, LANES):
        left, right = (
            load(smooth, source + 2 * at + 2 - taps),
            load(smooth, source + 2 * at + 2 - taps + LANES),
        )
        store(phases, at, evens(left, right))
        store(phases, half + at, odds(left, right))
    for at in range(0, count, LANES):
        low = high = odd_low = odd_high = spread(0.0)
        for pair in range(taps // 2):
            even, odd = load(phases, at + pair), load(phases, half + at + pair)
            low, odd_low = low + filters[0][2 * pair] * even, odd_low + filters[0][2 * pair + 1] * odd
            high, odd_high = high + filters[1][2 * pair] * even, odd_high + filters[1][2 * pair + 1] * odd
        store(smooth, target + at, low + odd_low)
        store(detail, target + at, high + odd_high)
    store(smooth, target + at + LANES, spread(0.0))
    store(detail, target + at + LANES, spread(0.0))


@compiled
def _join(smooth: Floats, detail: Floats, source: int, target: int, size: int, filters: Filters) -> None:
    """One level of `pywt.idwt`, from both arrays at `source` to `size` values at `target`."""
    for at in range(0, (size + 1) // 2, LANES):
        even = odd = even_high = odd_high = spread(0.0)
        for pair in range(len(filters[0]) // 2):
            low, high = load(smooth, source + at + pair), load(detail, source + at + pair)
            even, even_high = (
                even + filters[2][2 * pair + 1] * low,
                even_high + filters[3][2 * pair + 1] * high,
            )
            odd, odd_high = odd + filters[2][2 * pair] * low, odd_high + filters[3][2 * pair] * high
        even, odd = even + even_high, odd + odd_high
        store(smooth, target + 2 * at, weave_low(even, odd))
        store(smooth, target + 2 * at + LANES, weave_high(even, odd))
