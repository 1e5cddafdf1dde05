"""From a spectrum and its major elements to each minor element's posterior, on a grid of amounts.

The majors' lines tell how bright and how hot the plasma is. With that, each line of a minor element has an
expected height for each amount of it, above what the majors put into the same window.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from shotline.arrays import Floats, Indices, Mask
from shotline.kernels.compiled import compiled, compiled_loosely
from shotline.kernels.vector import any_of, dot_of, extremes, mean_of, sum_of

MAJOR_PERCENT = np.geomspace(0.01, 100, 13)
"""The amounts of each major constituent at which its light is tabulated."""
NEAR_POINTS, FAR_POINTS = 12, 48
RIPPLE_POINTS, LINES_RIPPLE = 8, 2.5
"""Denoising turns noise into slow ripples, which only points so far apart can show. Crowded lines explain
their steps up to so many times those between neighbours."""
FAINT_SHARE = 0.15
"""A reference group that is fainter than this share of the usual one tells little of the plasma."""
LEAST_CLUTTER = 0.003
"""Of the usual reference group. Denoising leaves a flat stretch smoother than its noise deserves."""
MOST_RESIDUAL = 2.5
DETECTION_ODDS = 100.0
"""An element is detected if some amount of it fits so many times better than none."""
WIDEST_RATIO = 60.0
"""With an interval wider than this it may yet be absent."""
LIMIT_ODDS = 0.15
"""Its upper limit is the amount that fits this much worse than the best, as for a one-sided 97% limit."""


class MinorTable(NamedTuple):
    """Lines are in the order of their elements. Intensities are for a plasma of brightness 1.

    Attributes:
        references: (references, 2), the windows of the majors' line groups that stand for the plasma.
        windows: (lines, 3), each line's first point, its end, and the points of baseline on each side.
        first_line: (elements + 1,).
        light: (constituents + 1, amounts, references + lines), each one's mean intensity in each window at
            `MAJOR_PERCENT`. The last is the air's, which has it at every amount.
        following: (lines, references), how a line's log intensity follows each reference's.
        signal, scatter: (lines, grid), the line's own intensity at each amount, and its logarithm's variance.
        blank: (lines, 4): factors on the majors' light and on the nearby clutter that give the intensity
            with none of the element, and then those that give its deviation.
        log_percent, prior: (elements, grid).
        blur: (elements, grid), the deviation of the log amount that shines about the true one.
    """

    references: Indices
    windows: Indices
    first_line: Indices
    light: Floats
    following: Floats
    signal: Floats
    scatter: Floats
    blank: Floats
    log_percent: Floats
    prior: Floats
    blur: Floats


def blur_kernels(table: MinorTable) -> Floats:
    """(elements, grid, grid): for each true amount, the probabilities of the amounts that shine."""
    apart = (table.log_percent[:, :, None] - table.log_percent[:, None]) / table.blur[:, :, None]
    bells = (1 + apart**2 / 8) ** -4.5
    return np.asarray(bells / bells.sum(axis=2, keepdims=True))


@compiled_loosely
def _roughness(values: Floats, apart: int, least: float) -> float:
    """The usual step between points so far `apart`, and no less than `least`. Tall lines hardly raise it."""
    earlier, later, total = values[:-apart], values[apart:], 0.0
    for at in range(len(later)):
        total += 1 / math.sqrt(abs(later[at] - earlier[at]) + least)
    return (len(later) / total) ** 2


@compiled
def _level(spectrum: Floats, saturated: Mask, first: int, end: int) -> float:
    """A window's mean intensity. It is 0 if it is saturated, as it is if its pixels were blanked."""
    return 0.0 if len(saturated) and any_of(saturated[first:end]) else mean_of(spectrum[first:end])


@compiled
def _fill(values: Floats, value: float) -> None:
    for at in range(len(values)):
        values[at] = value


@compiled
def any_known(percent: Floats) -> bool:
    known = False
    for at in range(len(percent)):
        known |= math.isfinite(percent[at])
    return known


@compiled
def _valley(values: Floats) -> float:
    """The lowest mean of two neighbouring points."""
    lowest = values[0] + values[1]
    for at in range(2, len(values)):
        lowest = min(lowest, values[at - 1] + values[at])
    return float(lowest / 2)


@compiled
def expected_light(light: Floats, percent: Floats) -> Floats:
    """(references + lines,): the light of the air and of majors of this `percent` (constituents,)."""
    expected = np.empty(light.shape[2])
    for at in range(len(expected)):
        expected[at] = light[-1, 0, at]
    for major in range(len(percent)):
        amount = min(percent[major], 99.9) if percent[major] > MAJOR_PERCENT[0] else MAJOR_PERCENT[0]
        above = 1
        while MAJOR_PERCENT[above] <= amount:
            above += 1
        share = (amount - MAJOR_PERCENT[above - 1]) / (MAJOR_PERCENT[above] - MAJOR_PERCENT[above - 1])
        lower, upper = light[major, above - 1], light[major, above]
        for at in range(len(expected)):
            expected[at] += (1 - share) * lower[at] + share * upper[at]
    return expected


@compiled
def measure_lines(
    arrays: tuple[Any, ...], spectrum: Floats, saturated: Mask, percent: Floats, lines: int
) -> Floats:
    """(3, lines): the first lines' net intensity, the majors' light there, and the clutter around it.

    All are for a plasma of brightness 1, and the first is NaN for a saturated line. `saturated` is (points,)
    or empty, and `arrays` a `MinorTable` as a plain tuple.
    """
    table = MinorTable(*arrays)
    expected, count = expected_light(table.light, percent), len(table.references)
    levels, residuals, seen_roots, expected_roots = np.empty(count), np.empty(count), 0.0, 0.0
    for at in range(count):
        first, end = table.references[at, 0], table.references[at, 1]
        levels[at], residuals[at] = max(_level(spectrum, saturated, first, end), 0.0), 0.0
        if levels[at] > 0:
            seen_roots += math.sqrt(levels[at])
            expected_roots += math.sqrt(expected[at])
    brightness, usual = (seen_roots / expected_roots) ** 2, (seen_roots / count) ** 2
    faint = FAINT_SHARE * usual
    for at in range(count):
        if levels[at] > 0:
            residual = math.log((levels[at] + faint) / (brightness * expected[at] + faint))
            residuals[at] = min(max(residual, -MOST_RESIDUAL), MOST_RESIDUAL)

    found, least = np.empty((3, lines)), LEAST_CLUTTER * usual
    for line in range(lines):
        first, end, side = table.windows[line, 0], table.windows[line, 1], table.windows[line, 2]
        scale = brightness * math.exp(dot_of(table.following[line], residuals))
        baseline = min(_valley(spectrum[first - side : first]), _valley(spectrum[end : end + side]))
        level = _level(spectrum, saturated, first, end)
        near = _roughness(spectrum[max(first - NEAR_POINTS, 0) : end + NEAR_POINTS], 1, least)
        far = _roughness(spectrum[max(first - FAR_POINTS, 0) : end + FAR_POINTS], RIPPLE_POINTS, least)
        found[0, line] = np.nan if level == 0 else (level - baseline) / scale
        found[1, line] = expected[count + line]
        found[2, line] = max(near, far - LINES_RIPPLE * near) / scale
    return found


@compiled
def _odds(surplus: float, variance: float, is_best: bool) -> float:
    """By Student's t. A surplus counts for less in a weaker line, where an unlisted one may well cause it."""
    spread = 5 * variance / (5 * variance + surplus * surplus)
    return spread * spread * spread if is_best or surplus < 0 else spread * math.sqrt(spread)


@compiled
def fill_likelihood(table: MinorTable, element: int, found: Floats, likelihood: Floats) -> float:
    """Of each amount that shines (grid,). One misleading line is outvoted.

    Returns the odds of the best against none. With no usable line, all of `likelihood` is NaN.
    """
    _fill(likelihood, 1.0)
    of_none, used = 1.0, 0
    for line in range(table.first_line[element], table.first_line[element + 1]):
        net, majors, clutter = found[0, line], found[1, line], found[2, line]
        if not math.isfinite(net):
            continue
        blank, signal, scatter = table.blank[line], table.signal[line], table.scatter[line]
        excess = net - blank[0] * majors - blank[1] * clutter
        floor = (blank[2] * majors) ** 2 + (blank[3] * clutter) ** 2 + (1e-3 * signal[0]) ** 2
        seen, is_best = max(excess, math.sqrt(floor)), used == 0
        for at in range(len(likelihood)):
            variance = floor + scatter[at] * signal[at] * seen  # nearly that of a log-normal signal
            likelihood[at] *= _odds(excess - signal[at], variance, is_best)
        of_none *= _odds(excess, floor, is_best)
        used += 1
    if not used:
        _fill(likelihood, np.nan)
    return float(extremes(likelihood)[1] / (of_none + 1e-300))


@compiled
def _quantile(log_percent: Floats, posterior: Floats, share: float) -> float:
    """In percent. Each point of the grid stands for the stretch around it."""
    wanted, below = share * sum_of(posterior), 0.0
    for at in range(len(posterior)):
        if below + posterior[at] >= wanted:
            steps = at - 0.5 + (wanted - below) / posterior[at]
            return math.exp(log_percent[0] + steps * (log_percent[1] - log_percent[0]))
        below += posterior[at]
    return np.nan


@compiled
def fill_minors(
    arrays: tuple[Any, ...],
    kernels: Floats,
    spectra: Floats,
    saturated: Mask,
    percent: Floats,
    odds: Floats,
    ends: Floats,
    likelihoods: Floats,
) -> None:
    """Each minor's median, low and high (3, spectra, elements), and likelihood (spectra, elements, grid).

    Amounts are in percent of the majors' weight, which are `percent` (spectra, constituents). The low end of
    an element that is not detected is 0, and its high end an upper limit that owes nothing to the prior.
    `odds` (elements,) are those that a detection needs, and may leave out the last elements.
    """
    table = MinorTable(*arrays)
    elements, points = len(odds), table.prior.shape[1]
    shining, posterior, unsaturated = np.empty(points), np.empty(points), np.empty(0, np.bool_)
    for row in range(len(spectra)):
        for element in range(elements):
            ends[0, row, element] = ends[1, row, element] = ends[2, row, element] = np.nan
            _fill(likelihoods[row, element], np.nan)
        if not any_known(percent[row]):
            continue
        marks = saturated[row] if len(saturated) else unsaturated
        found = measure_lines(arrays, spectra[row], marks, percent[row], table.first_line[elements])
        for element in range(elements):
            detected = fill_likelihood(table, element, found, shining) > odds[element]
            grid, likelihood = table.log_percent[element], likelihoods[row, element]
            for at in range(points):
                likelihood[at] = dot_of(kernels[element, at], shining)
                posterior[at] = likelihood[at] * table.prior[element, at]
            if not sum_of(posterior) > 0:
                continue
            median, high = _quantile(grid, posterior, 0.5), _quantile(grid, posterior, 0.95)
            low = _quantile(grid, posterior, 0.05)
            if not detected or high > WIDEST_RATIO * low:
                low, allowed, least = 0.0, points - 1, LIMIT_ODDS * extremes(likelihood)[1]
                while likelihood[allowed] < least:
                    allowed -= 1
                high = max(high, math.exp(grid[allowed]))
            ends[0, row, element], ends[1, row, element], ends[2, row, element] = median, low, high
