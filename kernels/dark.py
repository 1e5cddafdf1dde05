"""Dark subtraction and saturation: which pixels are full."""

import numpy as np
from numpy.typing import NDArray

from shotline.arrays import Counts, Floats, Indices, Mask
from shotline.instruments.description import Instrument
from shotline.instruments.recording import Level
from shotline.kernels.compiled import compiled

SATURATION_MARGIN = 0.01
"""The part of the full scale by which a dark that was already subtracted may exceed its nominal level."""
LARGEST_COUNT = 1e100
"""Low enough for sums of squares to stay finite."""


@compiled
def subtract_dark(
    frames: Floats,
    starts: Indices,
    dark: Floats,
    dark_starts: Indices,
    edges: Indices,
    limit: Floats,
    counts: Floats,
    saturated: NDArray[np.bool_],
) -> None:
    """Fill `counts` (shots, active pixels) with `frames` less `dark`, and set `saturated` (shots,).

    Each channel's active pixels begin at `starts` in a frame, at `dark_starts` in the dark, and at `edges` in
    the result. A shot is saturated if it or the dark reaches `limit` (active pixels,) anywhere.
    """
    for shot in range(len(frames)):
        reached = False
        for channel in range(len(starts)):
            frame, background = frames[shot, starts[channel] :], dark[dark_starts[channel] :]
            result, ceiling = counts[shot, edges[channel] : edges[channel + 1]], limit[edges[channel] :]
            for at in range(len(result)):
                result[at] = frame[at] - background[at]
                reached |= (frame[at] >= ceiling[at]) | (background[at] >= ceiling[at])
        saturated[shot] = reached


def has_covered_pixels(instrument: Instrument) -> bool:
    """Whether they can stand in for a dark, for which every channel needs some."""
    return all(channel.covered for channel in instrument.channels)


def covered_dark(instrument: Instrument, frame: Counts) -> Floats | None:
    """(active pixels,): a dark at the level of each channel's covered pixels in a raw `frame` (width,).

    The level is the mean of their middle half, which ignores hot pixels and, unlike the median, is finer than
    one count. None if the frame lacks them, or they hold no number.
    """
    if len(frame) != instrument.pixels or not has_covered_pixels(instrument):
        return None
    levels, start = [], 0
    for channel in instrument.channels:
        counts = np.sort(np.concatenate([frame[start + a : start + b] for a, b in channel.covered or ()]))
        middle = counts[len(counts) // 4 : len(counts) - len(counts) // 4].astype(np.float64)
        if not np.abs(middle).max() < LARGEST_COUNT:
            return None
        levels.append(middle.mean())
        start += channel.pixels
    return np.repeat(levels, np.diff(instrument.edges))


def saturation_limits(instrument: Instrument) -> dict[Level, Floats]:
    """For each level, (active pixels,): the value from which a pixel counts as saturated."""
    full = np.where(instrument.masked, np.inf, instrument.full_counts)
    dark = np.repeat([channel.dark_counts for channel in instrument.channels], np.diff(instrument.edges))
    return {
        "raw": full,
        "dark-subtracted": full * (1 - SATURATION_MARGIN) - dark,
        "calibrated": full + np.inf,
    }


def with_overflow(full: Mask, edges: Indices) -> Mask:
    """The `full` pixels (shots, active pixels), and the one on each side, where their charge ends up."""
    affected = full.copy()
    affected[:, 1:] |= full[:, :-1]
    affected[:, :-1] |= full[:, 1:]
    for end, inner in (edges[1:-1] - 1, edges[1:-1] - 2), (edges[1:-1], edges[1:-1] + 1):
        affected[:, end] = full[:, end] | full[:, inner]  # no charge crosses to another detector
    return affected
