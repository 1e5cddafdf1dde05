"""Each line's area as a dot product, with weights that are fitted again when its surroundings change.

A line has a row of `filters`: the columns named below, then its weights, then the pattern that it was fitted
to. They share one array because each argument of a compiled call costs as much as a line does.
"""

import math

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.kernels.compiled import compiled, compiled_loosely
from shotline.kernels.noise import white_noise
from shotline.kernels.vector import LANES, scratch
from shotline.models.lines.fit import fit_line

FIRST, POINTS, STEP_NM, POINT_NOISE, NOISE_SD, MISFIT_SD, LENGTH, OFFSET, ON_PEAK, WEIGHTS = range(10)
"""FIRST and POINTS give the window. LENGTH is the norm of the pattern before it was scaled to 1."""
CHANGED = 0.04
"""The share of a window's variance, beyond noise, that may be unlike the pattern."""
NOISE_REACH = 64


@compiled_loosely
def apply_filters(spectrum: Floats, filters: Floats, found: Floats, sums: Floats) -> bool:
    """Fill `found` (2, lines) with areas and their standard deviations, and add the areas to `sums`.

    `sums` (terms, 4) holds two lines' numbers, the sum of the first's areas, and that of their product.
    Returns False, and leaves `sums` alone, if a filter does not suit. Its deviation is then negative.
    """
    suits = True
    for line in range(len(filters)):
        first, points = np.uintp(filters[line, FIRST]), np.uintp(filters[line, POINTS])
        weights = np.uintp(WEIGHTS)  # unsigned indices need no wrapping, so the loop is vectorised
        area = along = total = squares = 0.0
        for at in range(points):
            value = spectrum[first + at]
            area += value * filters[line, weights + at]
            along += value * filters[line, weights + points + at]
            total += value
            squares += value * value
        variance = squares - total * total / points
        allowed = CHANGED * variance + 3 * points * filters[line, POINT_NOISE] ** 2
        length = filters[line, LENGTH]
        misfit = filters[line, MISFIT_SD] * along / length
        found[0, line], found[1, line] = area, math.sqrt(filters[line, NOISE_SD] ** 2 + misfit * misfit)
        if not length or variance - along * along > allowed or variance > 16 * length * length + allowed:
            found[1, line], suits = -1.0, False
    if suits:
        add_areas(found, sums)
    return suits


@compiled
def add_areas(found: Floats, sums: Floats) -> None:
    for term in range(len(sums)):
        area = found[0, int(sums[term, 0])]
        sums[term, 2] += area
        sums[term, 3] += area * found[0, int(sums[term, 1])]


@compiled
def fit_filters(spectrum: Floats, noise: Floats, known: Floats, filters: Floats, found: Floats) -> None:
    """Fit the lines whose deviation in `found` (2, lines) is negative, and put their results there.

    `noise` (lines,) is that of a point. `known` (lines, neighbours, 2) is for `fit_line`, padded with zeros.
    """
    for line in range(len(filters)):
        if found[1, line] >= 0:
            continue
        row = filters[line]
        first, points = int(row[FIRST]), int(row[POINTS])
        values, weights = spectrum[first : first + points], row[WEIGHTS : WEIGHTS + points]
        count = np.count_nonzero(known[line, :, 1])
        noise_sd, misfit_sd, offset, on_peak = fit_line(values, noise[line], known[line, :count], weights)
        mean, squares, area = values.mean(), 0.0, 0.0
        for at in range(points):
            weights[at] *= row[STEP_NM]
            area += weights[at] * values[at]
            squares += (values[at] - mean) ** 2
        row[LENGTH] = max(math.sqrt(squares), 1e-150)
        for at in range(points):
            row[WEIGHTS + points + at] = (values[at] - mean) / row[LENGTH]
        row[POINT_NOISE], row[OFFSET], row[ON_PEAK] = noise[line], offset, on_peak
        row[NOISE_SD], row[MISFIT_SD] = noise_sd * row[STEP_NM], misfit_sd * row[STEP_NM]
        found[0, line], found[1, line] = area, math.hypot(row[NOISE_SD], row[MISFIT_SD])


@compiled
def noise_near(counts: Floats, spans: Indices, found: Floats) -> Floats:
    """(lines,): the white noise of `counts` in the `spans` (lines, 2) of the lines that are to be fitted."""
    noise, work = np.zeros(len(spans)), scratch(2 * NOISE_REACH + 2 * LANES)
    for line in range(len(spans)):
        if found[1, line] < 0:
            noise[line] = white_noise(counts[spans[line, 0] : spans[line, 1]], work)
    return noise
