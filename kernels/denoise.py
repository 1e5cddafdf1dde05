"""Wavelet denoising with the universal hard threshold."""

import numpy as np
import pywt

from shotline.instruments.recording import Floats, Indices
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


def filter_bank(wavelet: str) -> Floats:
    """(4, taps): the low and high pass of analysis, then of synthesis, each reversed."""
    return np.array(pywt.Wavelet(wavelet).filter_bank)[:, ::-1].copy()


@compiled
def denoise(frames: Floats, edges: Indices, filters: Floats, levels: int) -> None:
    """Denoise each channel of `frames` (shots, pixels) in place, on the `levels` that its length allows."""
    taps = filters.shape[1]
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

        for shot in range(len(frames)):
            counts, finest = frames[shot, edges[channel] : edges[channel + 1]], smooth[margin:]
            for at in range(size):
                finest[at] = counts[at]
            for level in range(depth):
                _split(smooth, detail, starts[level], sizes[level], starts[level + 1], filters)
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
def _split(smooth: Floats, detail: Floats, source: int, size: int, target: int, filters: Floats) -> None:
    """One level of symmetric `pywt.dwt`, from `size` values at `source` to both arrays at `target`."""
    taps = filters.shape[1]
    store(smooth, source + size + taps, spread(0.0))  # stale memory can hold subnormals, which are slow
    store(smooth, source + size + taps + LANES, spread(0.0))
    for at in range(taps):
        smooth[source - 1 - at] = smooth[source + at]
        smooth[source + size + at] = smooth[source + size - 1 - at]
    for at in range(0, (size + taps - 1) // 2, LANES):
        low = high = spread(0.0)
        for pair in range(taps // 2):
            first = source + 2 * (at + pair + 1) - taps
            left, right = load(smooth, first), load(smooth, first + LANES)
            even, odd = evens(left, right), odds(left, right)
            low = low + (filters[0, 2 * pair] * even + filters[0, 2 * pair + 1] * odd)
            high = high + (filters[1, 2 * pair] * even + filters[1, 2 * pair + 1] * odd)
        store(smooth, target + at, low)
        store(detail, target + at, high)
    store(smooth, target + at + LANES, spread(0.0))
    store(detail, target + at + LANES, spread(0.0))


@compiled
def _join(smooth: Floats, detail: Floats, source: int, target: int, size: int, filters: Floats) -> None:
    """One level of `pywt.idwt`, from both arrays at `source` to `size` values at `target`."""
    for at in range(0, (size + 1) // 2, LANES):
        even = odd = spread(0.0)
        for pair in range(filters.shape[1] // 2):
            low, high = load(smooth, source + at + pair), load(detail, source + at + pair)
            even = even + (filters[2, 2 * pair + 1] * low + filters[3, 2 * pair + 1] * high)
            odd = odd + (filters[2, 2 * pair] * low + filters[3, 2 * pair] * high)
        store(smooth, target + 2 * at, weave_low(even, odd))
        store(smooth, target + 2 * at + LANES, weave_high(even, odd))
