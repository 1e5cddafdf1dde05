"""Which species give each peak its light, once the elements are known."""

from collections import defaultdict

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.models.identification.peaks import DetectedPeaks
from shotline.models.identification.signatures import TEMPERATURES_EV, Signatures, species_name, table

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
    light: dict[str, Floats] = defaultdict(lambda: np.zeros(len(peaks.place)))
    each = len(TEMPERATURES_EV)
    for signature in (each * elements[:, None] + np.arange(each)).flat:
        own = np.arange(lines.edges[signature], lines.edges[signature + 1])
        species = table().line_species[lines.line[own]]
        for stage in np.unique(species):
            chosen = own[species == stage]
            name = species_name(lines.line[chosen[0]])
            light[name] = np.maximum(light[name], _light(lines, chosen, peaks, shift, width))
    names, labels = list(light), [""] * len(peaks.place)
    # No species gives more than the whole peak, however much its other lines suggest.
    shares = np.minimum(np.reshape(list(light.values()), (len(names), len(labels))) / peaks.height, 1)
    for peak in np.flatnonzero(shares.sum(axis=0) >= LEAST_ACCOUNTED):
        share = shares[:, peak] / shares[:, peak].sum()
        first, *others = np.argsort(-share, kind="stable")
        labels[peak] = " + ".join(
            names[at] for at in [first, *(o for o in others if share[o] >= LEAST_SHARE)]
        )
    return labels


def _light(lines: Signatures, chosen: Indices, peaks: DetectedPeaks, shift: Floats, width: Floats) -> Floats:
    """(peaks,), the height that the `chosen` lines of one species, strongest first, give each peak."""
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
    weight = height[gauges] / (1 + (np.log(nm[near, None] / nm[gauges]) / RESPONSE_SPAN) ** 2)
    below = weight.cumsum(axis=1)
    gauge = gauges[(below < GAUGE_QUANTILE * below[:, -1:]).sum(axis=1)]
    given = height[near] * overlap[near] * seen[gauge] / height[gauge]
    return np.asarray(np.bincount(peak[near], given, len(peaks.place)), dtype=np.float64)
