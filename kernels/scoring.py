"""The products at the heart of a regression.

BLAS would sum them in an order that depends on the number of shots, and so change the last bits.
"""

import numpy as np

from shotline.instruments.recording import Floats, Indices
from shotline.kernels.compiled import compiled
from shotline.kernels.normalize import scale_runs
from shotline.kernels.vector import dot, scratch


@compiled
def score(
    spectra: Floats,
    edges: Indices,
    by_length: bool,
    weights: Floats,
    intercept: Floats,
    domain: tuple[Floats, Floats, Floats, Floats],
) -> tuple[Floats, Floats]:
    """Normalise each of the spectra (shots, points), and project it on the weights (scores, points).

    Also gives (shots,) the larger of T² and Q over their limits, or 0 for a domain of no points.
    """
    centre, axes, deviations, limits = domain
    scores, distances = np.empty((len(spectra), len(weights))), np.zeros(len(spectra))
    normalized = scratch(spectra.shape[1])
    for shot in range(len(spectra)):
        scale_runs(spectra[shot], edges, by_length, normalized)
        for row in range(len(weights)):
            scores[shot, row] = dot(normalized, weights[row]) + intercept[row]
        if len(centre):
            t2, q = distances_of(normalized, centre, axes, deviations)
            distances[shot] = t2 / limits[0] if t2 / limits[0] > q / limits[1] else q / limits[1]
    return scores, distances


@compiled
def distances_of(spectrum: Floats, centre: Floats, axes: Floats, deviations: Floats) -> tuple[float, float]:
    """T² and the squared residual Q about orthonormal axes (k, points). It centres the spectrum."""
    for at in range(len(centre)):
        spectrum[at] -= centre[at]
    t2, q = 0.0, dot(spectrum, spectrum)
    for axis in range(len(axes)):
        along = dot(spectrum, axes[axis])
        t2, q = t2 + (along / deviations[axis]) ** 2, q - along**2
    return t2, q
