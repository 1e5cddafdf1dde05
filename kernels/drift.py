"""Drift of the lines along a channel: measuring it against a reference, and undoing it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from shotline.arrays import Floats, Indices
from shotline.instruments.description import Instrument
from shotline.kernels.compiled import compiled, compiled_loosely
from shotline.kernels.vector import scratch

Singles = NDArray[np.float32]
"""Ample for finding a peak, and twice as fast."""
CEILING = 5.0
"""No line counts for more than so many times the root mean square of its channel."""
RIVAL = 0.7
"""A second peak of the correlation that reaches this fraction of the first makes the match ambiguous."""
WIDE_SEARCH_PX = 64
"""How far a second search goes, but never over an eighth of the channel: a short one matches by chance."""
LAGS_AT_ONCE = 9


@dataclass(frozen=True, eq=False)
class Reference:
    """A spectrum prepared for measuring drift.

    Attributes:
        pattern: (active pixels,), its lines, with zero mean and unit length in each channel.
        usable: (active pixels,), 1 where a pixel and its flanks are unmasked and have a gain, else 0.
        reach_px: (channels,), the distance from a line's top to its flanks.
        edges: those of the instrument that it was prepared for.
    """

    pattern: Singles
    usable: Singles
    reach_px: Indices
    edges: list[int]

    @property
    def lines(self) -> tuple[Singles, Singles, Indices]:
        """What `measure_drift` takes of it."""
        return self.pattern, self.usable, self.reach_px


def prepare_reference(instrument: Instrument, spectrum: Floats) -> Reference:
    """From a calibrated `spectrum` (active pixels,)."""
    live = ~instrument.masked & (instrument.gain > 0)
    counts = np.divide(spectrum, instrument.gain, out=np.zeros(len(live)), where=live)
    counts /= np.abs(counts).max() or 1.0
    pattern, usable, reach_px = np.zeros(len(live), np.float32), np.zeros(len(live), np.float32), []
    for channel, start in zip(instrument.channels, instrument.edges, strict=False):
        run = slice(start, start + len(channel.span))
        width_px = channel.resolution_nm / channel.step_nm
        reach = min(max(2, round(width_px)), len(channel.span))
        reach_px.append(reach)
        inner = start + reach + np.arange(len(channel.span) - 2 * reach)
        usable[inner] = live[inner - reach] & live[inner] & live[inner + reach]
        _lines(counts[run], usable[run], reach, pattern[run])
        if pattern[run].any():
            # Level off the strongest lines: a rock without calcium must still match a basalt.
            pattern[run] /= np.hypot(pattern[run], np.quantile(pattern[run][pattern[run] > 0], 0.96))
            pattern[run] -= usable[run] * pattern[run].sum() / usable[run].sum()
            pattern[run] /= np.linalg.norm(pattern[run]) or 1.0
    return Reference(pattern, usable, np.array(reach_px, dtype=np.intp), instrument.edges.tolist())


@compiled_loosely
def _lines(counts: Floats, usable: Singles, reach: int, lines: Singles) -> float:
    """Fill `lines` with the root of each pixel's height over its flanks. Returns their length about the mean.

    The flanks take away any continuum. The root and a ceiling let many weak lines outvote a huge one.
    """
    middle, right, weight, found = counts[reach:], counts[2 * reach :], usable[reach:], lines[reach:]
    zero = heights = pixels = sums = squares = np.float32(0)
    for at in range(len(right)):
        height = np.float32(middle[at] - 0.5 * (counts[at] + right[at]))
        height = (height if height > zero else zero) * weight[at]
        found[at] = np.sqrt(height)
        heights, pixels = heights + height, pixels + weight[at]
    ceiling = np.float32(CEILING * np.sqrt(heights / pixels))
    for at in range(len(right)):
        line = found[at] = ceiling if found[at] > ceiling else found[at]
        sums, squares = sums + line, squares + line * line
    return float(np.sqrt(squares - np.float64(sums) * sums / pixels))


@compiled
def measure_drift(
    frames: Floats,
    edges: Indices,
    pattern: Singles,
    usable: Singles,
    reach_px: Indices,
    search_px: int,
    min_correlation: float,
    drift_px: Floats,
    measured: NDArray[np.bool_],
) -> None:
    """Try the channels that are set in `measured` (shots, channels): fill in `drift_px`, or clear them.

    Where there is no match within `search_px`, the search is widened.
    """
    correlation = np.empty(2 * max(search_px, WIDE_SEARCH_PX) + LAGS_AT_ONCE)
    for channel in range(len(edges) - 1):
        start, stop, reach = edges[channel], edges[channel + 1], reach_px[channel]
        wide_px = max(search_px, min(WIDE_SEARCH_PX, (stop - start) // 8))
        lines = np.zeros(stop - start + 2 * (wide_px + LAGS_AT_ONCE), np.float32)
        padded, own = np.zeros(stop - start + 12, np.float32), pattern[start:stop]
        inner = padded[6:]
        for at in range(len(own)):
            inner[at] = own[at]
        for shot in range(len(frames)):
            if not measured[shot, channel]:
                continue
            length = _lines(frames[shot, start:stop], usable[start:stop], reach, lines[wide_px:])
            for within_px in (search_px, wide_px):
                lags = 2 * within_px + 1
                _correlate(padded, lines[wide_px - within_px :], lags, correlation)
                peak = _peak(correlation[:lags], min_correlation * length)
                measured[shot, channel] = peak >= 0
                if peak >= 0:
                    drift_px[shot, channel] = peak - within_px
                    break


@compiled_loosely
def _correlate(padded: Singles, lines: Singles, lags: int, correlation: Floats) -> None:
    """correlation[lag] = Σ pattern[i] lines[i + lag], for a pattern `padded` with six zeros on each side.

    Loads take the time, so three shifts of the pattern meet three of the lines, and give nine lags.
    """
    unmoved, by_three = padded[6:], padded[3:]
    for lag in range(0, lags, LAGS_AT_ONCE):
        near, next_, far = lines[lag:], lines[lag + 1 :], lines[lag + 2 :]
        a = b = c = d = e = f = g = h = i = np.float32(0)
        for at in range(len(unmoved)):
            x, y, z, first, second, third = (
                near[at],
                next_[at],
                far[at],
                unmoved[at],
                by_three[at],
                padded[at],
            )
            a, b, c = a + first * x, b + first * y, c + first * z
            d, e, f = d + second * x, e + second * y, f + second * z
            g, h, i = g + third * x, h + third * y, i + third * z
        for step, value in enumerate((a, b, c, d, e, f, g, h, i)):
            correlation[lag + step] = value


@compiled
def _peak(correlation: Floats, least: float) -> float:
    """The lag of the peak, to a fraction, or -1 for a match that is weak, rivalled or cut off."""
    best, last = 0, len(correlation) - 1
    for lag in range(last + 1):
        if correlation[lag] > correlation[best]:
            best = lag
    top = correlation[best]
    if not (0 < best < last and 0 < least <= top < np.inf):
        return -1.0
    for lag in range(last + 1):
        neighbour = max(correlation[max(lag - 1, 0)], correlation[min(lag + 1, last)])
        if lag != best and correlation[lag] >= max(neighbour, RIVAL * top):
            return -1.0
    left, right = correlation[best - 1], correlation[best + 1]
    if min(left, right) > 0:  # a Gaussian is drawn to whole pixels less than a parabola is
        left, top, right = np.log(left), np.log(top), np.log(right)
    return float(best + 0.5 * (right - left) / (2 * top - left - right))


@compiled
def correct_drift(frames: Floats, edges: Indices, drift_px: Floats, gain: Floats) -> None:
    """Interpolate `frames` (shots, pixels) in place onto the nominal pixels, then apply `gain` (pixels,).

    Beyond its ends a channel keeps its end values.
    """
    moved = scratch(frames.shape[1] + 1)
    for shot in range(len(frames)):
        for channel in range(len(edges) - 1):
            start, size = edges[channel], edges[channel + 1] - edges[channel]
            counts, factor = frames[shot, start : start + size], gain[start : start + size]
            drift = min(max(drift_px[shot, channel], -float(size)), float(size))
            whole = int(np.floor(drift))
            first, stop = max(0, -whole), min(size + 1, size - whole)
            source, target = counts[first + whole :], moved[first:]
            for at in range(first):
                moved[at] = counts[0]
            for at in range(stop - first):
                target[at] = source[at]
            for at in range(stop, size + 1):
                moved[at] = counts[size - 1]
            for at in range(size):
                counts[at] = (moved[at] + (drift - whole) * (moved[at + 1] - moved[at])) * factor[at]
