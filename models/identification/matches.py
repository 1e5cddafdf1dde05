"""Pairing each of an element's lines with the nearest peak."""

from typing import NamedTuple

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.kernels.compiled import compiled, inlined
from shotline.kernels.vector import LANES, Vector, load, root, spread, store, where_above
from shotline.models.identification.peaks import DetectedPeaks
from shotline.models.identification.signatures import MAX_LINES, Signatures

FAR_SQUARE = 12.0
"""A peak is not a line's beyond this squared distance, in standard deviations."""
BELL_TOP = (2 * np.pi) ** -0.5


class Axis(NamedTuple):
    """(stretches,) twice, in points: how far peaks lie above their lines, and the scatter of that."""

    shift: Floats
    sigma: Floats


class Matches(NamedTuple):
    """Room for what `match` finds of a signature's lines. Each is (`MAX_LINES`,).

    Attributes:
        point, peak: where a line falls, and the nearest peak.
        distance, variance: in points from the line to that peak, or infinity with none, and its variance.
        closeness: the probability density of the distance, or 0 if it is too far.
    """

    point: Indices
    peak: Indices
    distance: Floats
    variance: Floats
    closeness: Floats


@compiled
def empty_matches() -> Matches:
    point, peak = np.empty(MAX_LINES, np.intp), np.empty(MAX_LINES, np.intp)
    return Matches(point, peak, np.zeros(MAX_LINES), np.zeros(MAX_LINES), np.zeros(MAX_LINES))


@inlined
def match(
    lines: Signatures,
    signature: int,
    peaks: DetectedPeaks,
    axis: Axis,
    most_lit: int,
    most: int,
    found: Matches,
) -> int:
    """Seek a peak for each of the strongest lines, up to `most` or `most_lit` of them. Returns how many."""
    own = slice(lines.edges[signature], min(lines.edges[signature + 1], lines.edges[signature] + most))
    stretches, places, blurs, count, lit = lines.stretch[own], lines.place[own], lines.blur[own], 0, 0
    for at in range(len(places)):
        if lit == most_lit:
            break
        stretch = np.uintp(stretches[at])  # unsigned, so that numba need not allow for a negative index
        place = places[at] + axis.shift[stretch]
        point = np.uintp(min(max(int(place + 0.5), 0), len(peaks.nearest) - 1))
        peak = peaks.nearest[point]
        found.point[at], found.peak[at] = point, max(peak, 0)
        found.distance[at] = peaks.place[np.uintp(peak)] - place if peak >= 0 else np.inf
        found.variance[at] = axis.sigma[stretch] ** 2 + blurs[at] ** 2
        lit += (peaks.lit[0] <= found.point[at]) & (found.point[at] <= peaks.lit[1])
        count += 1
    for at in range(0, count, LANES):
        scale = 1.0 / root(load(found.variance, at))
        square = (load(found.distance, at) * scale) * (load(found.distance, at) * scale)
        store(found.closeness, at, where_above(square, FAR_SQUARE, 0.0, _bell(square) * scale * BELL_TOP))
    return count


@compiled
def _bell(square: Vector) -> Vector:
    """exp(-square / 2) up to `FAR_SQUARE`, to six digits, as the 16th power of a short series."""
    x, value = square * (-1 / 32), spread(1.0)
    for term in range(7, 0, -1):
        value = 1.0 + value * (x * (1 / term))
    for _ in range(4):
        value = value * value
    return value
