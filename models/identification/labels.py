"""Which species give each peak its light, once the elements are known."""

from collections import defaultdict

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.models.identification.peaks import DetectedPeaks
from shotline.models.identification.signatures import TEMPERATURES_EV, Signatures, table

FAINTEST_STAGE = 0.02
"""A stage of ionisation with no line of this share of its element's strongest would only match by chance."""
GAUGES = 40
"""How many of a species' strongest lines tell how bright it is."""
GAUGE_QUANTILE = 0.4
"""Below the median, because other elements only ever add to the light at a line."""
RESPONSE_SPAN = 0.05
"""The share of a wavelength over which the response is taken to stay alike."""
LEAST_ACCOUNTED = 0.15
"""A peak gets no label if the elements found predict less of its height."""
LEAST_SHARE = 0.25
"""Of the light predicted for a peak, what a species needs to be named beside the leading one."""


def label_peaks(
    lines: Signatures, peaks: DetectedPeaks, elements: Indices, shift: Floats, width: Floats
) -> list[str]:
    """A label for each peak: such as "Fe II", or "Fe II + Si I" with the larger share first, or "".

    Args:
        elements: those found, in `table()`.
        shift, width: (stretches,), how far peaks lie above their lines and how wide they are, in points.
    """
    groups: dict[str, list[Indices]] = defaultdict(list)
    each = len(TEMPERATURES_EV)
    for signature in (each * elements[:, None] + np.arange(each)).flat:
        own = np.arange(lines.edges[signature], lines.edges[signature + 1])
        species = table().line_species[lines.line[own]]
        for stage in np.unique(species):
            chosen = own[species == stage]
            if lines.height[chosen[0]] >= FAINTEST_STAGE * lines.height[own[0]]:
                groups[table().species_name(lines.line[chosen[0]])].append(chosen)
    names, labels = list(groups), [""] * len(peaks.place)
    shares = np.zeros((len(names), len(labels)))
    for _ in range(2):  # the first round shows which peaks are contested, and so are poor gauges
        free = np.maximum(1 - (shares.sum(axis=0) - shares), 0.03) ** 2
        for row, name in enumerate(names):
            light = np.max([_light(lines, own, peaks, shift, width, free[row]) for own in groups[name]], 0)
            shares[row] = np.minimum(light / peaks.height, 1)
    for peak in np.flatnonzero(shares.sum(axis=0) >= LEAST_ACCOUNTED):
        share = shares[:, peak] / shares[:, peak].sum()
        first, *others = np.argsort(-share, kind="stable")
        labels[peak] = " + ".join(
            names[at] for at in [first, *(o for o in others if share[o] >= LEAST_SHARE)]
        )
    return labels


def _light(
    lines: Signatures, chosen: Indices, peaks: DetectedPeaks, shift: Floats, width: Floats, free: Floats
) -> Floats:
    """(peaks,), the height that the `chosen` lines of one species, strongest first, give each peak.

    `free` (peaks,) is the weight of each peak in telling how bright the species is.
    """
    stretch, height, nm = lines.stretch[chosen], lines.height[chosen], lines.wavelength_nm[chosen]
    place = lines.place[chosen] + shift[stretch]
    point = np.clip(np.rint(place).astype(np.intp), 0, len(peaks.nearest) - 1)
    peak = peaks.nearest[point]
    apart = (peaks.place[peak] - place) / np.hypot(width[stretch], 2 * lines.blur[chosen])
    overlap = np.where(peak >= 0, 0.5 ** (4 * apart**2), 0)
    seen = np.where(overlap > 0.5, peaks.height[peak], peaks.ceiling[point])
    gauges = np.flatnonzero((peaks.lit[0] <= point) & (point <= peaks.lit[1]) | (overlap > 0.5))[:GAUGES]
    near = np.flatnonzero(overlap > 0.05)
    if not len(gauges):
        return np.zeros(len(peaks.place))
    gauges = gauges[np.argsort(seen[gauges] / height[gauges])]
    trust = height**2 * np.where(overlap > 0.05, free[peak], 1)
    weight = trust[gauges] / (1 + (np.log(nm[near, None] / nm[gauges]) / RESPONSE_SPAN) ** 2)
    below = weight.cumsum(axis=1)
    gauge = gauges[(below < GAUGE_QUANTILE * below[:, -1:]).sum(axis=1)]
    given = height[near] * overlap[near] * seen[gauge] / height[gauge]
    return np.asarray(np.bincount(peak[near], given, len(peaks.place)), dtype=np.float64)
