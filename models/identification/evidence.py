"""Weighing whether an element's lines are among a spectrum's peaks, or only seem so by chance.

Each of its strongest lines multiplies the odds. A peak of the expected place and height raises them, the
more so the fewer such peaks lie around. A line that should show and does not lowers them. A peak that an
element already found accounts for leaves them much as they are.
"""

from typing import NamedTuple, TypeVar

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.kernels.compiled import compiled, inlined
from shotline.kernels.vector import LANES, Vector, load, spread, store, where_above
from shotline.models.identification.matches import Axis, Matches, empty_matches, match
from shotline.models.identification.peaks import DetectedPeaks
from shotline.models.identification.signatures import MAX_LINES, Signatures

WITNESSES = 24
"""How many of an element's strongest lines are weighed, of those where the detector is known to see."""
MOST_WEIGHED = 3 * WITNESSES
"""With those where it may be blind."""
BLIND = 0.1
"""The chance that the detector is blind at a dark end of the spectrum."""
ANCHORS = 6
"""One of this many strongest lines must be a peak. It sets the heights expected of the others."""
MISHAP = 0.03
"""The chance that a line is absent through a fault of the table or the detector."""
FAR_MISHAP = 0.6
"""The same at half or twice the wavelength of the line that sets the scale: the response is not known."""
FAINT = 0.02
"""Lines this much fainter than that one come from other levels, so the plasma may well not show them."""
DOUBT = 0.6
"""In the search among leftovers, the chance that a peak already claimed may hold another line too."""
COVER = 2.0
"""In that search, a line under other light counts as absent only if expected this many times as high."""
DOMINANT = 0.25
"""In that search, a line of at least this share of the element's strongest must be a peak."""
LOCAL_LINES = 5
"""How many of an element's strongest lines in a stretch tell the response there."""
SLIGHT = 0.1
"""A line expected to give less than this share of a peak does not account for it."""
CHANCE_PER_LOG_HEIGHT = 0.5
"""How the heights of unrelated peaks are spread."""

Number = TypeVar("Number", float, Vector)


class Tally(NamedTuple):
    """What the elements accepted so far account for.

    Attributes:
        evidence: (elements,), the log likelihood ratio of those accepted, and 0 for the others.
        claimed: (peaks,), the probability density that their lines give each peak's place and height.
        label: (peaks,), the line of the signatures that best accounts for each peak, or -1.
        best_claim: (peaks,), that line's claim, or that of chance.
        blind: (1,), the chance that the detector is blind at the dark ends of the spectrum.
    """

    evidence: Floats
    claimed: Floats
    label: Indices
    best_claim: Floats
    blind: Floats


@compiled
def empty_tally(elements: int, crowding: Floats) -> Tally:
    label, chance, blind = np.empty(len(crowding), np.intp), np.empty(len(crowding)), np.empty(1)
    label[:], blind[0] = -1, BLIND
    for peak in range(len(crowding)):
        chance[peak] = CHANCE_PER_LOG_HEIGHT * crowding[peak]
    return Tally(np.zeros(elements), np.zeros(len(crowding)), label, chance, blind)


@compiled
def weigh(
    lines: Signatures,
    peaks: DetectedPeaks,
    crowding: Floats,
    needed: Floats,
    axis: Axis,
    tally: Tally,
    leftover: bool,
) -> Floats:
    """Add elements to the `tally` one by one, the most evident first.

    Args:
        crowding: (peaks,), how many peaks per point could pass for each by chance.
        needed: (elements,), the log likelihood ratio at which each is accepted. Infinity leaves one out.
        leftover: whether the main elements are in the tally already, so that their lines cover others.

    Returns:
        (elements,), the log likelihood ratio of every element, or minus infinity for one left out.
    """
    each = (len(lines.edges) - 1) // len(needed)
    evidence, claimed = tally.evidence, tally.claimed
    ratios, scales, blinds = np.zeros(each), np.zeros(each), np.zeros(each)
    matches, sigma = empty_matches(), axis.sigma
    work, by_stretch = np.zeros((11, MOST_WEIGHED)), np.empty((4, len(axis.shift)))
    scores, margin = np.empty(len(needed)), np.empty(len(needed))
    for element in range(len(needed)):  # Claims only lower a margin, so a stale one is an upper bound.
        is_out = evidence[element] > 0 or needed[element] == np.inf
        scores[element], margin[element] = -np.inf, -np.inf if is_out else np.inf
    while True:
        element = _highest(margin)
        if not margin[element] > 0:
            break
        first = each * element
        for at in range(each):
            count = match(lines, first + at, peaks, axis, WITNESSES, MOST_WEIGHED, matches)
            ratios[at], scales[at], blinds[at] = _fit(
                lines, first + at, peaks, crowding, tally, sigma, matches, count, work, leftover
            )
        best = _highest(ratios)
        scores[element] = np.log(ratios[best])
        margin[element] = scores[element] - needed[element]
        if margin[element] > 0 and margin[element] >= margin[_highest(margin)]:
            evidence[element], margin[element] = scores[element], -np.inf
            tally.blind[0] = max(tally.blind[0], blinds[best])
            claims = np.zeros(len(claimed))
            for at in range(each):  # a real plasma has hot and cool parts
                if at == best or ((at == 0 or at == each - 1) and ratios[at] > 1):
                    match(lines, first + at, peaks, axis, MAX_LINES, MAX_LINES, matches)
                    _claim(lines, first + at, scales[at], peaks, matches, by_stretch, claims, tally)
            for peak in range(len(claims)):
                claimed[peak] += claims[peak]
    return scores


@inlined
def _highest(values: Floats) -> int:
    """As `argmax`, which takes long to compile."""
    best, highest = 0, values[0]
    for at in range(len(values)):
        if values[at] > highest:
            best, highest = at, values[at]
    return best


@inlined
def _claim(
    lines: Signatures,
    signature: int,
    scale: float,
    peaks: DetectedPeaks,
    matches: Matches,
    work: Floats,
    claims: Floats,
    tally: Tally,
) -> None:
    """Raise the `claims` (peaks,) to those of a signature's lines, and label the peaks they suit best."""
    first, count = lines.edges[signature], lines.edges[signature + 1] - lines.edges[signature]
    peak, closeness = matches.peak, matches.closeness
    # The response is not known, so each stretch has a scale of its own, set by the element's top lines there.
    expected, seen, known, local = work[0], work[1], work[2], work[3]
    for at in range(len(local)):
        expected[at], seen[at], known[at], local[at] = 0.0, 0.0, 0.0, scale
    for at in range(count):
        point, stretch = matches.point[at], lines.stretch[first + at]
        height = scale * lines.height[first + at]
        if known[stretch] < LOCAL_LINES and peaks.lit[0] <= point <= peaks.lit[1]:
            there = peaks.height[peak[at]] if closeness[at] > 0 else min(peaks.ceiling[point], height)
            known[stretch] += 1
            expected[stretch] += height
            seen[stretch] += np.sqrt(there * height)
    for at in range(len(local)):
        if known[at]:  # the fewer lines, the nearer it stays to the scale of the whole
            local[at] *= (seen[at] / expected[at]) ** (2 * known[at] / (known[at] + 1))
    for at in range(count):
        if closeness[at] > 0:
            line = first + at
            share = min(1.0, local[lines.stretch[line]] * lines.height[line] / peaks.height[peak[at]])
            claim = closeness[at] * _density(share) * share**2 / (share**2 + SLIGHT**2)
            claims[peak[at]] = max(claims[peak[at]], claim)
            if claim > tally.best_claim[peak[at]]:
                tally.best_claim[peak[at]], tally.label[peak[at]] = claim, line


@inlined
def _fit(
    lines: Signatures,
    signature: int,
    peaks: DetectedPeaks,
    crowding: Floats,
    tally: Tally,
    sigma: Floats,
    matches: Matches,
    count: int,
    work: Floats,
    leftover: bool,
) -> tuple[float, float, float]:
    """A signature's best likelihood ratio, with the scale of its heights and the chance of blind ends.

    It weighs the `count` lines that have `matches`.
    """
    first, blind, doubt = lines.edges[signature], tally.blind[0], DOUBT if leftover else 0.0
    nm, height, rank = work[0], work[1], work[2]  # a rank is 0 at a dark end, and -1 past the last line
    ceilings, peak_height, crowd, claims = work[3], work[4], work[5], work[6]
    per_ceiling, per_height, surprise, odds = work[7], work[8], work[9], work[10]
    heights, stretches, seen = lines.height[first:], lines.stretch[first:], 0
    for at in range(count):
        point, peak = matches.point[at], np.uintp(matches.peak[at])
        is_lit = (peaks.lit[0] <= point) & (point <= peaks.lit[1])
        seen += is_lit
        nm[at], height[at], rank[at] = lines.wavelength_nm[first:][at], heights[at], seen * is_lit
        slack = int(sigma[np.uintp(stretches[at])] + 0.5)
        below, above = np.uintp(max(point - slack, 0)), np.uintp(min(point + slack, len(peaks.ceiling) - 1))
        ceiling = max(peaks.ceiling[below], peaks.ceiling[np.uintp(point)], peaks.ceiling[above])
        ceilings[at] = ceiling * COVER if leftover and ceiling > peaks.limit[point] else ceiling
        peak_height[at], crowd[at], claims[at] = peaks.height[peak], crowding[peak], tally.claimed[peak]
    for at in range(0, count, LANES):
        chance, claimed = CHANCE_PER_LOG_HEIGHT * load(crowd, at), load(claims, at)
        unlikely = (chance + doubt * claimed) / ((chance + claimed) * (chance + claimed))
        store(surprise, at, load(matches.closeness, at) * unlikely)
        store(per_ceiling, at, load(height, at) / load(ceilings, at))
        store(per_height, at, load(height, at) / load(peak_height, at))
    for at in range(count, min(count + LANES, MOST_WEIGHED)):
        rank[at] = -1
    best, best_scale, best_blind = 0.0, 0.0, blind
    for anchor in range(count):
        if rank[anchor] > ANCHORS or (leftover and height[anchor] < DOMINANT * height[0]):
            break
        if surprise[anchor] > 1 and (anchor < ANCHORS or rank[anchor] > 0):
            lit = dark = spread(1.0)
            scale, per_faint = 1 / per_height[anchor], 1 / (FAINT * height[anchor])
            for at in range(0, count, LANES):
                shows = _shows(
                    load(nm, at), nm[anchor], load(height, at) * per_faint, load(per_ceiling, at) * scale
                )
                own = 1.0 - shows + load(surprise, at) * _density(load(per_height, at) * scale)
                lit = lit * where_above(load(rank, at), 0.0, own, 1.0)
                dark = dark * where_above(abs(load(rank, at)), 0.0, 1.0, own)
            at_ends = blind + (1 - blind) * _product(dark, odds)
            ratio = _product(lit, odds) * at_ends
            if ratio > best:
                best, best_scale, best_blind = ratio, scale, blind / at_ends
    return best, best_scale, best_blind


@compiled
def _shows(nm: Vector, anchor_nm: float, over_faint: Vector, over_ceiling: Vector) -> Vector:
    """The chance that a line shows, if it is expected so many times a faint one and the ceiling."""
    apart = 3.0 * abs(nm - anchor_nm) / (nm + anchor_nm)
    no_mishap = 1 - MISHAP - (FAR_MISHAP - MISHAP) * where_above(apart, 1.0, 1.0, apart * apart)
    bright, clear = over_faint * over_faint, over_ceiling * over_ceiling
    return no_mishap * bright * clear / ((1.0 + bright) * (1.0 + clear))


@compiled
def _density(ratio: Number) -> Number:
    """Of the logarithm of an expected height over the one seen.

    Two logistic laws share it: one good to a factor of 2.5, and one to 6 for an uncorrected response.
    """
    narrow, wide = 1.0 + ratio * ratio, 1.0 + ratio
    narrow, wide = narrow * narrow, 2.0 * wide * wide
    return ratio * (ratio * wide + narrow) / (narrow * wide)  # r² / narrow + r / wide, with one division


@inlined
def _product(vector: Vector, work: Floats) -> float:
    store(work, 0, vector)
    return float((work[0] * work[1]) * (work[2] * work[3]) * ((work[4] * work[5]) * (work[6] * work[7])))
