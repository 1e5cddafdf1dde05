"""Light that should not be there: cosmic rays in a shot, and lines in a dark."""

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.kernels.compiled import compiled
from shotline.kernels.fused import BAD_FRAME
from shotline.kernels.noise import NEARBY_PX, WINDOW_PX, white_noise
from shotline.kernels.vector import LANES, largest, load, scratch, spread, total, where_above

BLOCK_PX = 64
STANDOUT = 7.0
RING_PX = 4
SPIKE_SNR = 20.0
SHARPNESS = 8.0
"""A spike is this many times the range of the pixels around it."""
LINE_SNR = 12.0
LONE_LINE_SNR = 60.0
LIT_LINES = 3


@compiled
def any_spike(shots: Floats, flags: Indices, before: Floats, first_runs: Indices, runs: Indices) -> bool:
    """Judge each of `shots` (shots, pixels) whose `flags` do not say that it is spoilt against the last.

    The first is judged against `before` (pixels,), and only in `first_runs`.
    """
    where = first_runs
    for row in range(len(shots)):
        if not flags[row] & BAD_FRAME:
            if next_spike(shots[row], before, where, 0) >= 0:
                return True
            before, where = shots[row], runs
    return False


@compiled
def next_spike(shot: Floats, before: Floats, runs: Indices, earliest: int) -> int:
    """Where, from the pixel `earliest` on, one or two pixels of `shot` (pixels,) leapt since `before`, while
    their neighbours did not. It is -1 if nowhere.

    Hot pixels and sharp lines are in both, and so are no spikes. `runs` (runs, 2) holds the start and stop
    of each stretch to search, which must lie `RING_PX` inside a channel.
    """
    for run in range(len(runs)):
        start, stop = runs[run, 0], runs[run, 1]
        for block in range(start, stop, BLOCK_PX):
            first, last = max(min(block, stop - BLOCK_PX), start), min(block + BLOCK_PX, stop)
            steepest, steps = spread(0.0), spread(0.0)
            for each in range(first, last, LANES):
                lane = min(each, last - LANES)
                step = load(shot, lane) - load(before, lane) - (load(shot, lane + 2) - load(before, lane + 2))
                steepest = where_above(step, steepest, step, steepest)
                steps = steps + abs(step)
            drop = largest(steepest)
            # Only a block with one step far above its mean is worth a closer look.
            if drop * BLOCK_PX > STANDOUT * total(steps):
                for at in range(max(first, earliest), last):
                    steep = shot[at] - before[at] - (shot[at + 2] - before[at + 2]) > drop / 2
                    if steep and _is_spike(shot, before, at, start - RING_PX, stop + RING_PX):
                        return at
    return -1


@compiled
def _is_spike(shot: Floats, before: Floats, at: int, start: int, stop: int) -> bool:
    low = high = min(shot[at - 1] - before[at - 1], shot[at + 1] - before[at + 1])
    floor = before[at]
    for step in range(2, RING_PX + 1):
        for near in (at - step, at + step):
            rise = shot[near] - before[near]
            low, high, floor = min(low, rise), max(high, rise), min(floor, before[near])
    height = shot[at] - before[at] - high
    if height <= SHARPNESS * (high - low) or shot[at] - min(shot[at - 1], shot[at + 1]) < height / 2:
        return False
    # What stood here before may flicker: a narrow peak by several times its height, a wide line by less.
    peak = before[at] - floor
    narrow = min(before[at - 1], before[at + 1]) - floor < peak / 4
    if height <= peak * (4.0 if narrow else 0.75):
        return False
    first, last = max(at - NEARBY_PX, start), min(at + NEARBY_PX, stop)
    nearby = shot[first:last] - before[first:last]
    return bool(height > SPIKE_SNR * _noise_floor(nearby, height, scratch(len(nearby) + LANES)))


@compiled
def is_lit(dark: Floats, windows: Indices) -> bool:
    """Whether `dark` (pixels,) holds several lines, or one strong one.

    A line falls away on both sides of its top, over five pixels. Hot pixels, alone or in pairs, and steps do
    not, and a pattern from pixel to pixel counts as noise.
    """
    work, lines, latest = scratch(WINDOW_PX + LANES), 0, -1
    for window in range(len(windows)):
        x = dark[windows[window, 1] : windows[window, 2]]
        noise = white_noise(x, work) if len(x) > 2 * RING_PX else 0.0
        for at in range(2, len(x) - 2):
            shoulder = min(x[at - 1], x[at + 1])
            if x[at] < max(x[at - 1], x[at + 1]) or shoulder <= max(x[at - 2], x[at + 2]) - noise:
                continue
            flank = max(x[max(at - 16, 0) : at].min(), x[at + 1 : at + 17].min())
            height = x[at] - flank
            if height <= LINE_SNR * noise or not 0.2 * height < shoulder - flank < height:
                continue
            snr = height / _noise_floor(x, height, work)
            if snr > LONE_LINE_SNR:
                return True
            if snr > LINE_SNR and windows[window, 1] + at > latest + RING_PX:  # windows overlap
                lines, latest = lines + 1, windows[window, 1] + at
    return lines >= LIT_LINES


@compiled
def _noise_floor(x: Floats, height: float, work: Floats) -> float:
    """A median sees no noise in rounding errors, nor in whole counts that seldom change."""
    return max(white_noise(x, work), 1.0 if height == np.floor(height) else 1e-6 * np.abs(x).max())


def spike_runs(windows: Indices) -> Indices:
    """(runs, 2) for `next_spike`: overlapping `windows` (windows, 3) joined, less a ring at each end."""
    runs: list[list[int]] = []
    for _, start, stop in windows.tolist():
        if runs and start < runs[-1][1]:
            runs[-1][1] = stop
        else:
            runs.append([start, stop])
    inner = [(start + RING_PX, stop - RING_PX) for start, stop in runs if stop - start >= 2 * RING_PX + LANES]
    return np.array(inner, dtype=np.intp).reshape(-1, 2)
