"""Principal components of bursts' mean spectra, and clusters in them."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import pdist
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import silhouette_score

from shotline.arrays import Floats, Indices
from shotline.campaign.contrast import Contrast, contrast, shares_of
from shotline.models.identification.identifier import Identifier

LEAST_BURSTS = 3
MOST_FITTED = 1000
"""With more bursts, so many that are evenly spread set the axes and the clusters."""
COMPONENTS, NAMED = 8, 3
MOST_CLUSTERS = 12
LEAST_SILHOUETTE = 0.25
"""Kaufman and Rousseeuw's mark, below which there is no substantial structure."""
LEAST_DISTANCE = 0.05
"""Repeated bursts on one material lie about this far apart."""
LEAST_DIVIDED_AGAIN = 12
NULL_DRAWS = 19
MARGIN_SD = 3.0
CHUNK = 256


@dataclass(frozen=True, eq=False)
class Components:
    """The principal components of some bursts, and their clusters.

    Attributes:
        scores: (bursts, components).
        loadings: (components, points).
        explained: (components,), each one's share of the variance.
        axes: for the first few, the elements that rise and fall along it.
        clusters: (bursts,), from 0 for the largest.
        cluster_contrasts: each cluster against the others. Empty if there is one.
    """

    scores: Floats
    loadings: Floats
    explained: Floats
    axes: list[Contrast]
    clusters: Indices
    cluster_contrasts: list[Contrast]


def principal_components(spectra: Floats, identifier: Identifier) -> Components | None:
    """Of the square roots of the shares of `spectra` (bursts, points), which keep weak lines in view.

    None for too few bursts, or for identical ones.
    """
    fitted = np.unique(np.linspace(0, len(spectra) - 1, MOST_FITTED).round().astype(int))
    roots = _roots(spectra[fitted])
    if len(spectra) < LEAST_BURSTS or np.ptp(roots, axis=0).max() < 1e-7:
        return None
    count = min(COMPONENTS, len(roots) - 1, roots.shape[1])
    pca = PCA(count, svd_solver="randomized", random_state=0).fit(roots)
    chunks = (spectra[start : start + CHUNK] for start in range(0, len(spectra), CHUNK))
    scores = np.vstack([pca.transform(_roots(chunk)) for chunk in chunks]).astype(np.float64)
    clusters = find_clusters(scores, fitted)

    def mean(rows: Indices) -> Floats:
        return np.asarray(shares_of(spectra[rows[:: len(rows) // CHUNK + 1]]).mean(axis=0))

    axes, ends = [], min(5, len(spectra) // 3)
    for loading, order in zip(pca.components_[:NAMED], scores.argsort(axis=0).T, strict=False):
        axes.append(contrast(identifier, mean(order[-ends:]), mean(order[:ends]), loading))
    contrasts = [
        contrast(identifier, mean(np.flatnonzero(clusters == each)), mean(np.flatnonzero(clusters != each)))
        for each in range(clusters.max() + 1 if clusters.any() else 0)
    ]
    return Components(scores, pca.components_, pca.explained_variance_ratio_, axes, clusters, contrasts)


def find_clusters(scores: Floats, fitted: Indices) -> Indices:
    """(bursts,): the cluster of each row of `scores` (bursts, components), as the `fitted` rows define them.

    Each cluster is tried again, since the best first division often only sets an oddity apart.
    """
    clusters, waiting = np.zeros(len(scores), np.intp), [0]
    while waiting:
        cluster, last = waiting.pop(0), clusters.max()
        points = scores[fitted[clusters[fitted] == cluster]]
        if fit := _divide(points, most=MOST_CLUSTERS - last, least_size=2 if last else 1):
            names = np.array([cluster, *range(last + 1, last + fit.n_clusters)])
            members = clusters == cluster
            clusters[members] = names[fit.predict(scores[members])]
            waiting += [name for name in names if (clusters[fitted] == name).sum() >= LEAST_DIVIDED_AGAIN]
    return np.asarray(np.argsort(np.argsort(-np.bincount(clusters), kind="stable"))[clusters])


def _divide(points: Floats, most: int, least_size: int) -> KMeans | None:
    """The k-means of `points` (n, components) with the best silhouette, if that is any good.

    It must clearly beat those of points which are spread evenly over the same principal ranges, because
    k-means would cut a mixing line in two as readily as two rocks.
    """
    most = min(most, len(np.unique(points, axis=0)) - 1, len(points) // 2)
    fits = [_k_means(points, count, 4) for count in range(2, most + 1)]
    fits = [each for each in fits if np.bincount(each[1].labels_).min() >= least_size]
    silhouette, fit = max(fits, key=lambda each: each[0], default=(0, None))
    if not fit or silhouette < LEAST_SILHOUETTE or pdist(fit.cluster_centers_).max() < LEAST_DISTANCE:
        return None
    ranges, rng = np.ptp(PCA().fit_transform(points), axis=0), np.random.default_rng(0)
    evens = rng.uniform(0, ranges, (NULL_DRAWS, min(len(points), 200), len(ranges)))
    chance = [_k_means(even, fit.n_clusters, 1)[0] for even in evens]
    return fit if silhouette > np.mean(chance) + MARGIN_SD * np.std(chance) else None


def _k_means(points: Floats, count: int, starts: int) -> tuple[float, KMeans]:
    fit = KMeans(count, n_init=starts, random_state=0).fit(points)
    return float(silhouette_score(points, fit.labels_)), fit


def _roots(spectra: Floats) -> Floats:
    return np.sqrt(shares_of(spectra)).astype(np.float32)
