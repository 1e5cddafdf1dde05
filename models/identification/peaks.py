"""Finding the peaks of a spectrum whose continuum and noise are not known."""

from typing import NamedTuple

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.instruments.description import Instrument
from shotline.kernels.compiled import compiled, compiled_loosely, inlined
from shotline.kernels.noise import MAD_PER_SIGMA, median
from shotline.kernels.vector import LANES

SNR = 5.0
HAT_WIDTHS = 1.5
"""How far to each side, in line widths, the filter reaches."""
NOISE_POINTS = 64
QUIET_BLOCKS = 4
"""How far to each side, in blocks of `NOISE_POINTS`, the noise under a forest of lines is sought."""
FOREST_SNR = 1.0
"""In a forest, what is measured as noise is other lines. A peak need only stand this far above them."""
CALM = 1.5
"""A forest is where that measure exceeds this many times its value in the calmest tenth of the run."""
DIM = 0.02
"""Beyond the outermost peaks that reach this share of the highest, the detector may be blind."""
CROWD_WIDTHS = 100
"""How far to each side, in line widths, a peak's neighbours are counted."""
DYNAMIC_RANGE = 1e4
"""Below the spectrum's span by this factor, nothing is a peak. Denoising can leave no noise to measure."""


class GridSegments(NamedTuple):
    """The stretches of a grid that no mask or change of channel breaks.

    Attributes:
        edges: (runs + 1,), where each starts, and where the last ends.
        width: (runs,), of a sharp line at half height, in points.
        hat: (runs, taps), the filter that finds such a line, and then zeros.
    """

    edges: Indices
    width: Floats
    hat: Floats


class DetectedPeaks(NamedTuple):
    """Places are in points of the grid.

    Attributes:
        place, height: (peaks,).
        nearest: (points,), the nearest peak of the same run, or -1.
        ceiling: (points,), the height of the highest line that could hide there.
        limit: (points,), the height that a peak needs.
        lit: the first and last place at which the detector is known to see.
    """

    place: Floats
    height: Floats
    nearest: Indices
    ceiling: Floats
    limit: Floats
    lit: tuple[float, float]


def find_segments(instrument: Instrument) -> GridSegments:
    grid = instrument.grid
    edges = np.array([0, *grid.breaks, len(grid.pixel)], dtype=np.intp)
    widths = [channel.resolution_nm / channel.step_nm for channel in instrument.channels]
    width = np.clip(widths, 2.0, 50.0)[grid.channel[edges[:-1]]]
    hats = list(map(_hat, width))
    taps = max(map(len, hats))
    return GridSegments(edges, width, np.array([np.pad(hat, (0, taps - len(hat))) for hat in hats]))


@compiled
def find_peaks(spectrum: Floats, runs: GridSegments) -> DetectedPeaks:
    """The points where the smoothed `spectrum` (points,) bends down by more than its noise allows."""
    points, count, has_lines, least = len(spectrum), 0, False, _least_bend(spectrum)
    bend, place, height = np.zeros(points), np.empty(points), np.empty(points)
    limit, ceiling, nearest = np.empty(points), np.empty(points), np.empty(points, np.intp)
    limit[:], ceiling[:], nearest[:] = np.inf, np.inf, -1
    work = np.empty(2 * NOISE_POINTS + LANES)
    for run in range(len(runs.width)):
        start, stop, reach = runs.edges[run], runs.edges[run + 1], int(HAT_WIDTHS * runs.width[run])
        if stop - start <= 2 * reach + 1 or least == np.inf:
            continue
        values, inner = spectrum[start:stop], slice(start + reach, stop - reach)
        _bend(values, runs.hat[run, : 2 * reach + 1], bend[inner])
        has_lines |= _limit(bend[inner], least, limit[inner], work)
        _ceiling(values, int(3 * runs.width[run]), limit[start:stop], ceiling[start:stop])
        count = _pick(spectrum, bend, limit, ceiling, start, stop, count, place, height, nearest)
    if not has_lines:
        nearest[:], count = -1, 0
    place, height = place[:count], height[:count]
    return DetectedPeaks(place, height, nearest, ceiling, limit, _lit(place, height))


@inlined
def _least_bend(spectrum: Floats) -> float:
    """What stands above rounding errors. Infinity if the spectrum is not finite."""
    low, high, is_finite = np.inf, -np.inf, True
    for at in range(len(spectrum)):
        low, high = min(low, spectrum[at]), max(high, spectrum[at])
        is_finite &= abs(spectrum[at]) < 1e300
    return (high - low) / DYNAMIC_RANGE + 1e-9 * abs(spectrum[0]) + 1e-300 if is_finite else np.inf


@inlined
def _lit(place: Floats, height: Floats) -> tuple[float, float]:
    highest, first, last = 0.0, np.inf, 0.0
    for peak in range(len(place)):
        highest = max(highest, height[peak])
    for peak in range(len(place)):
        if height[peak] >= DIM * highest:
            first, last = min(first, place[peak]), place[peak]
    return min(first, last) - 10, last + 10


@compiled
def crowding(peaks: DetectedPeaks, runs: GridSegments, weight: Floats) -> Floats:
    """(peaks,), peaks per point around each that are at least half as high. Others count by `weight`."""
    density, first = np.empty(len(weight)), 0
    for run in range(len(runs.width)):
        stop = first
        while stop < len(weight) and peaks.place[stop] < runs.edges[run + 1]:
            stop += 1
        own, first = slice(first, stop), stop
        reach = min(CROWD_WIDTHS * runs.width[run], (runs.edges[run + 1] - runs.edges[run]) / 2)
        _crowd(peaks.place[own], peaks.height[own], weight[own], reach, density[own])
    return density


def _hat(width: float) -> Floats:
    """A Mexican hat. It is blind to a slope, and its response to a sharp line is the line's height."""
    reach = int(HAT_WIDTHS * width)
    square = (np.arange(-reach, reach + 1) * 2.355 / width) ** 2
    line = np.exp(-square / 2)
    hat = line * (square @ line / line.sum() - square)
    return np.asarray(hat / (hat @ line))


@compiled
def _bend(values: Floats, hat: Floats, bend: Floats) -> None:
    for tap in range(len(hat)):
        shifted, weight = values[tap:], hat[tap]
        for at in range(len(bend)):
            bend[at] += weight * shifted[at]


@compiled
def _limit(bend: Floats, least: float, limit: Floats, work: Floats) -> bool:
    """Fill in the bend that a peak needs, and tell whether any is beyond doubt.

    Among thousands of points, noise alone passes the limit here and there.
    """
    blocks = max(1, len(bend) // NOISE_POINTS)
    noise = np.empty(blocks)
    for block in range(blocks):
        start, stop = block * len(bend) // blocks, (block + 1) * len(bend) // blocks
        bends = bend[start:stop]
        for at in range(len(bends)):
            work[at] = abs(bends[at])
        noise[block] = median(work, len(bends)) / MAD_PER_SIGMA
    calm, has_lines = CALM * ranked(noise, blocks // 10), False
    for block in range(blocks):
        quiet = (noise[max(block - 1, 0)] + noise[block] + noise[min(block + 1, blocks - 1)]) / 3
        for other in range(max(0, block - QUIET_BLOCKS), min(blocks, block + QUIET_BLOCKS + 1)):
            quiet = min(quiet, 2 * noise[other])
        start, stop = block * len(bend) // blocks, (block + 1) * len(bend) // blocks
        limit[start:stop] = max(SNR * min(quiet, calm), FOREST_SNR * quiet, least)
        for at in range(start, start if has_lines else stop):
            has_lines |= bend[at] > 2 * max(SNR * quiet, least)
    return has_lines


@compiled
def ranked(values: Floats, rank: int) -> float:
    """`sorted(values)[rank]`, of values none negative: their median, once padded on one side.

    numba takes most of a second to compile a sort.
    """
    surplus = len(values) - 1 - 2 * rank
    padded, highest = np.empty(len(values) + abs(surplus) + LANES), 0.0
    for at in range(len(values)):
        padded[at], highest = values[at], max(highest, values[at])
    padded[len(values) :] = 0.0 if surplus > 0 else highest
    return median(padded, len(values) + abs(surplus))


@compiled
def _ceiling(values: Floats, reach: int, limit: Floats, ceiling: Floats) -> None:
    """How far each point stands above the lowest within `reach`, and at least the `limit`."""
    for at in range(len(values)):
        ceiling[at] = limit[at]
    for step in range(1, reach + 1):
        later, ceiling_later = values[step:], ceiling[step:]
        for at in range(len(later)):
            ceiling[at] = max(ceiling[at], values[at] - later[at])
        for at in range(len(later)):
            ceiling_later[at] = max(ceiling_later[at], later[at] - values[at])


@compiled
def _pick(
    values: Floats,
    bend: Floats,
    limit: Floats,
    ceiling: Floats,
    start: int,
    stop: int,
    count: int,
    place: Floats,
    height: Floats,
    nearest: Indices,
) -> int:
    """Append the peaks of one run to the `count` found so far, and return the new count."""
    first = count
    for at in range(start + 1, stop - 1):
        if (bend[at] > limit[at]) & (bend[at - 1] < bend[at]) & (bend[at] >= bend[at + 1]):  # one branch
            fall, climb = bend[at] - bend[at + 1], bend[at] - bend[at - 1]
            place[count] = at + (climb - fall) / (2 * (climb + fall))
            # The bend understates a broad line, and the ceiling overstates one on another's flank.
            height[count] = np.sqrt(bend[at]) * np.sqrt(ceiling[at])
            if count > first and _is_one_top(values, int(place[count - 1] + 0.5), at):
                place[count - 1] = (place[count - 1] + place[count]) / 2
                height[count - 1] = ceiling[int(place[count - 1] + 0.5)]
            else:
                count += 1
    for peak in range(first, count):
        end = stop if peak == count - 1 else int((place[peak] + place[peak + 1]) / 2 + 1)
        nearest[start:end] = peak
        start = end
    return count


@inlined
def _is_one_top(values: Floats, left: int, right: int) -> bool:
    """Whether two bends are the corners of one broad or saturated line, whose top lies between them."""
    low, high = min(values[left], values[right]), max(values[left], values[right])
    for at in range(left + 1, right):
        if values[at] < low:
            return False
    return bool(values[(left + right) // 2] >= high)


@compiled_loosely
def _crowd(place: Floats, height: Floats, weight: Floats, reach: float, density: Floats) -> None:
    low = high = 0
    for peak in range(len(place)):
        while place[low] < place[peak] - reach:
            low += 1
        while high < len(place) and place[high] < place[peak] + reach:
            high += 1
        rivals, weights, heights = 1 - weight[peak], weight[low:high], height[low:high]
        for other in range(len(weights)):
            rivals += weights[other] * (2 * heights[other] > height[peak])
        density[peak] = rivals / (2 * reach)
