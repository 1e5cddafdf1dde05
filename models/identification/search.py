"""The search for elements, in three rounds: to align the axis, to find them, and among leftover peaks."""

from typing import NamedTuple

import numpy as np

from shotline.arrays import Floats, Indices, Mask
from shotline.kernels.compiled import compiled
from shotline.models.identification.evidence import Tally, empty_tally, weigh
from shotline.models.identification.matches import Axis
from shotline.models.identification.peaks import DetectedPeaks, GridSegments, crowding, find_peaks, ranked
from shotline.models.identification.signatures import Signatures

HOPELESS = -8.0
"""An element with less evidence than this is not tried again among the peaks left over."""
TALLEST = 40
"""How many peaks tell whether the axis is right. Fainter ones may be speckle, or missing from the table."""
SURPLUS = 30.0
"""The evidence beyond their needs that elements must have together, if they account for none of the tallest
peaks. With less they are taken for coincidences on a wrong axis."""
ENOUGH_EXPLAINED = 0.9
"""The share of those peaks' height at which that demand has fallen to nothing."""
AXIS_SIGMA_PX = 2.0
"""How far the axis is taken to be off, until the lines found show how far it is."""


class Needs(NamedTuple):
    """(elements,) each: the log likelihood ratio that accepts one in each round, and whether it is common."""

    first: Floats
    second: Floats
    last: Floats
    common: Mask


@compiled
def search(
    spectrum: Floats, runs: GridSegments, lines: Signatures, needs: Needs, width: Floats
) -> tuple[DetectedPeaks, Floats, Floats]:
    """The peaks, each element's evidence or 0, and the shift of each stretch of the axis in points.

    Args:
        spectrum: (points,). One that is not finite has no peaks.
        width: (stretches,), of a sharp line, in points.
    """
    peaks, elements = find_peaks(spectrum, runs), len(needs.common)
    axis, needed = Axis(np.zeros(len(width)), np.empty(len(width))), np.empty(elements)
    if not len(peaks.place):
        return peaks, np.zeros(elements), axis.shift
    for stretch in range(len(width)):
        axis.sigma[stretch] = np.hypot(AXIS_SIGMA_PX, width[stretch] / 8)
    unclaimed = np.empty(len(peaks.place))
    unclaimed[:] = 1.0
    crowd = crowding(peaks, runs, unclaimed)
    tally = empty_tally(elements, crowd)
    scores = weigh(lines, peaks, crowd, needs.first, axis, tally, False)
    _align(axis, lines, peaks, tally.label, width)
    for element in range(elements):
        needed[element] = needs.second[element] if needs.common[element] or scores[element] > 0 else np.inf
        if len(peaks.place) == 1:  # it may be a spike, and nothing else vouches for the axis
            needed[element] = max(needed[element], needs.last[element])
    tally = empty_tally(elements, crowd)
    scores = weigh(lines, peaks, crowd, needed, axis, tally, False)
    if _is_chance(peaks, tally, needed):
        return peaks, np.zeros(elements), axis.shift
    # Only the peaks left over can now pass for a line by chance. They are few, so one line may suffice.
    for peak in range(len(unclaimed)):
        unclaimed[peak] = tally.label[peak] < 0
    for element in range(elements):
        needed[element] = (
            needs.last[element] if needs.common[element] and scores[element] > HOPELESS else np.inf
        )
    weigh(lines, peaks, crowding(peaks, runs, unclaimed), needed, axis, tally, True)
    return peaks, tally.evidence, axis.shift


@compiled
def _align(axis: Axis, lines: Signatures, peaks: DetectedPeaks, label: Indices, width: Floats) -> None:
    """Set the `axis` by how far the labelled peaks lie from their lines."""
    stretches, named = len(width), 0
    stretch, offset, trust = np.empty(len(label), np.intp), np.empty(len(label)), np.empty(len(label))
    labels, heights = np.zeros(stretches), np.zeros(stretches)
    for peak in range(len(label)):
        line = label[peak]
        if line >= 0:
            stretch[named], offset[named] = lines.stretch[line], peaks.place[peak] - lines.place[line]
            trust[named] = (
                peaks.height[peak] * lines.height[line]
            )  # high peaks on strong lines are the surest
            labels[lines.stretch[line]] += 1
            heights[lines.stretch[line]] += trust[named]
            named += 1
    weight, count, moment = np.empty(named), np.empty(stretches), np.empty(stretches)
    for at in range(named):
        weight[at] = trust[at] = trust[at] * labels[stretch[at]] / heights[stretch[at]]
    for _ in range(3):  # Cauchy's weights, because some labels are wrong.
        count[:], moment[:] = 0.25, 0.0
        for at in range(named):
            count[stretch[at]] += weight[at]
            moment[stretch[at]] += weight[at] * offset[at]
        for own in range(stretches):
            axis.shift[own] = moment[own] / count[own]
        for at in range(named):
            weight[at] = np.sqrt(trust[at]) / (1 + (offset[at] - axis.shift[stretch[at]]) ** 2)
    scatter, all_squares, all_weights = np.zeros(stretches), 0.0, 0.0
    for at in range(named):
        scatter[stretch[at]] += weight[at] * (offset[at] - axis.shift[stretch[at]]) ** 2
        all_squares, all_weights = all_squares + weight[at] * offset[at] ** 2, all_weights + weight[at]
    for own in range(stretches):  # One with few lines is taken to be about as far off as the others are.
        before = axis.sigma[own] ** 2
        variance = (
            scatter[own] + 0.25 * min((all_squares + 2 * before) / (all_weights + 2), before)
        ) / count[own]
        axis.sigma[own] = max(np.sqrt(variance * (1 + 1 / (count[own] + 1))), width[own] / 8)


@compiled
def _is_chance(peaks: DetectedPeaks, tally: Tally, needed: Floats) -> bool:
    """Whether the elements accepted are no more than a wrong axis or speckle would give."""
    surplus, explained, total = 0.0, 0.0, 0.0
    for element in range(len(needed)):
        surplus += max(tally.evidence[element] - needed[element], 0.0)
    if surplus == 0 or surplus >= SURPLUS:
        return surplus == 0
    lowest = ranked(peaks.height, max(len(peaks.height) - TALLEST, 0))
    for peak in range(len(peaks.height)):
        if peaks.height[peak] >= lowest:
            total += peaks.height[peak]
            explained += peaks.height[peak] * (tally.label[peak] >= 0)
    return surplus < SURPLUS * (1 - explained / total / ENOUGH_EXPLAINED)
