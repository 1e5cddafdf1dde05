"""Where a model may be trusted: T² and Q about the standards' principal components."""

import numpy as np
from sklearn.decomposition import PCA

from shotline.instruments.recording import Floats, Indices
from shotline.models.domain import Domain

MAX_COMPONENTS = 10
MAX_ROWS = 2_000
MARGIN = 2.0
"""The limits are so many times the 99th percentile of held-out standards, as a few samples show no tail."""


def fit_domain(spectra: Floats, fold: Indices) -> Domain:
    """From normalised spectra (rows, points), each in the fold of its sample."""
    rows = np.unique(np.linspace(0, len(spectra) - 1, MAX_ROWS).astype(int))
    spectra, fold = spectra[rows], fold[rows]
    most = max(1, min(MAX_COMPONENTS, (len(spectra) - np.bincount(fold).max()) // 3, spectra.shape[1] // 3))
    shares = np.cumsum(PCA(most, random_state=0).fit(spectra).explained_variance_ratio_)
    count = int(np.searchsorted(shares, 0.99 * shares[-1])) + 1

    def fitted(kept: Floats, limits: Floats) -> Domain:
        pca = PCA(count, random_state=0).fit(kept)
        return Domain(pca.mean_, pca.components_, np.sqrt(pca.explained_variance_) + 1e-300, limits)

    held_out = [fitted(spectra[fold != k], np.ones(2)).distances(spectra[fold == k]) for k in np.unique(fold)]
    return fitted(spectra, MARGIN * np.quantile(np.vstack(held_out), 0.99, axis=0))
