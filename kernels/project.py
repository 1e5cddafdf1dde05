"""The product at the heart of a linear model."""

import numpy as np

from shotline.instruments.errors import InputError
from shotline.instruments.recording import Floats
from shotline.kernels.compiled import compiled
from shotline.kernels.vector import as_floats, dot


def project(spectra: Floats, weights: Floats) -> Floats:
    """(shots, k): `spectra @ weights.T` for spectra (shots, points) and weights (k, points).

    BLAS would sum in an order that depends on the number of shots, and so change the last bits.
    """
    if spectra.ndim != 2 or spectra.shape[1:] != weights.shape[1:]:
        raise InputError(f"spectra: found shape {spectra.shape}, expected (shots, {weights.shape[-1]})")
    scores = np.empty((len(spectra), len(weights)))
    _project(as_floats(spectra), as_floats(weights), scores)
    return scores


@compiled
def _project(spectra: Floats, weights: Floats, scores: Floats) -> None:
    for shot in range(len(spectra)):
        for row in range(len(weights)):
            scores[shot, row] = dot(spectra[shot], weights[row])
