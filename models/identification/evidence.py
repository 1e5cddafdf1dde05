"""Weighing whether an element's lines are among a spectrum's peaks, or only seem so by chance.

Each of its strongest lines multiplies the odds. A peak of the expected place and height raises them, the
more so the fewer such peaks lie around. A line that should show and does not lowers them. A peak that an
element already found accounts for leaves them as they are.
"""

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.kernels.compiled import compiled
from shotline.models.identification.peaks import DetectedPeaks
from shotline.models.identification.signatures import Signatures

WITNESSES = 24
"""How many of an element's strongest lines are weighed, of those where the detector is known to see."""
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
CHANCE_PER_LOG_HEIGHT = 0.5
"""How the heights of unrelated peaks are spread."""


@compiled
def weigh(
    lines: Signatures, peaks: DetectedPeaks, needed: Floats, shift: Floats, sigma: Floats
) -> tuple[Floats, Indices]:
    """Accept elements one by one, the most evident first.

    Args:
        needed: (elements,), the log likelihood ratio at which each is accepted.
        shift, sigma: (stretches,), how far peaks lie above their lines, and the scatter of that, in points.

    Returns:
        (elements,), the log likelihood ratio of those accepted and 0 for the others; and (peaks,), the line
        of `lines` that best accounts for each peak, or -1.
    """
    each = (len(lines.edges) - 1) // len(needed)
    evidence, label = np.zeros(len(needed)), np.full(len(peaks.place), -1, np.intp)
    claimed, best_claim = np.zeros(len(peaks.place)), CHANCE_PER_LOG_HEIGHT * peaks.crowding
    work = np.empty((4, 3 * WITNESSES))
    margin = np.full(len(needed), np.inf)  # Claims only lower a margin, so a stale one is an upper bound.
    while margin.max() > 0:
        element = margin.argmax()
        ratio, signature, scale = 0.0, 0, 0.0
        for trial in range(each * element, each * (element + 1)):
            trial_ratio, trial_scale = _fit(lines, trial, peaks, claimed, shift, sigma, work)
            if trial_ratio > ratio:
                ratio, signature, scale = trial_ratio, trial, trial_scale
        margin[element] = np.log(ratio) - needed[element]
        if margin[element] > 0 and margin[element] >= margin.max():
            evidence[element], margin[element] = np.log(ratio), -np.inf
            for line in range(lines.edges[signature], lines.edges[signature + 1]):
                _, peak, closeness = _match(lines, line, peaks, shift, sigma)
                if closeness > 0:
                    claim = closeness * _density(min(1.0, scale * lines.height[line] / peaks.height[peak]))
                    claimed[peak] += claim
                    if claim > best_claim[peak]:
                        best_claim[peak], label[peak] = claim, line
    return evidence, label


@compiled
def _fit(
    lines: Signatures,
    signature: int,
    peaks: DetectedPeaks,
    claimed: Floats,
    shift: Floats,
    sigma: Floats,
    work: Floats,
) -> tuple[float, float]:
    """The best likelihood ratio of a signature, and the scale of its heights that gives it."""
    per_ceiling, per_height, surprise, rank = work[0], work[1], work[2], work[3]
    first, count, seen = lines.edges[signature], 0, 0
    for line in range(first, lines.edges[signature + 1]):
        if seen == WITNESSES or count == len(rank):
            break
        point, peak, closeness = _match(lines, line, peaks, shift, sigma)
        lit = peaks.lit[0] <= point <= peaks.lit[1]
        seen += lit
        rank[count] = seen if lit else 0
        per_ceiling[count] = lines.height[line] / peaks.ceiling[point]
        per_height[count] = surprise[count] = 0.0
        if closeness > 0:
            chance = CHANCE_PER_LOG_HEIGHT * peaks.crowding[peak]
            per_height[count] = lines.height[line] / peaks.height[peak]
            surprise[count] = closeness * chance / (chance + claimed[peak]) ** 2
        count += 1
    best, best_scale = 0.0, 0.0
    for anchor in range(count):
        if surprise[anchor] > 1 and (anchor < ANCHORS or 0 < rank[anchor] <= ANCHORS):
            ratio, at_ends, scale = 1.0, 1.0, 1 / per_height[anchor]
            for at in range(count):
                mishap = _mishap(lines, first + at, first + anchor)
                odds = mishap + (1 - mishap) * _hidden(scale * per_ceiling[at])
                odds += surprise[at] * _density(scale * per_height[at])
                ratio *= odds if rank[at] else 1.0
                at_ends *= 1.0 if rank[at] else odds
            ratio *= BLIND + (1 - BLIND) * at_ends
            if ratio > best:
                best, best_scale = ratio, scale
    return best, best_scale


@compiled
def _match(
    lines: Signatures, line: int, peaks: DetectedPeaks, shift: Floats, sigma: Floats
) -> tuple[int, int, float]:
    """A line's point, its nearest peak, and the probability density of the distance between them."""
    stretch = lines.stretch[line]
    place = lines.place[line] + shift[stretch]
    point = min(max(int(place + 0.5), 0), len(peaks.nearest) - 1)
    peak = peaks.nearest[point]
    if peak < 0:
        return point, peak, 0.0
    variance = sigma[stretch] ** 2 + lines.blur[line] ** 2
    square = (peaks.place[peak] - place) ** 2 / variance
    return point, peak, np.exp(-square / 2) / np.sqrt(2 * np.pi * variance) if square < 12 else 0.0


@compiled
def _mishap(lines: Signatures, line: int, anchor: int) -> float:
    """The chance that a line is absent though its element is there."""
    nm, anchor_nm = lines.wavelength_nm[line], lines.wavelength_nm[anchor]
    apart = min(1.0, 3 * abs(nm - anchor_nm) / (nm + anchor_nm))
    faint = _hidden(lines.height[line] / lines.height[anchor] / FAINT)
    return float(1 - (1 - MISHAP - (FAR_MISHAP - MISHAP) * apart**2) * (1 - faint))


@compiled
def _density(ratio: float) -> float:
    """Of the logarithm of an expected height over the one seen.

    Two logistic laws share it: one good to a factor of 2.5, and one to 6 for an uncorrected response.
    """
    return (ratio / (1 + ratio * ratio)) ** 2 + ratio / (1 + ratio) ** 2 / 2


@compiled
def _hidden(ratio: float) -> float:
    """The chance that a line stays under a ceiling, when it is expected `ratio` times as high."""
    return 1 / (1 + ratio * ratio)
