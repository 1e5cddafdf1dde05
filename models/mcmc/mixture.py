"""The sampler's proposal: a mixture of Student-t densities, cut off at the walls of the unit box."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from shotline.arrays import Floats

MAX_COMPONENTS = 16


@dataclass(frozen=True, eq=False)
class Mixture:
    """Shares (k,) that sum to 1, centres (k, d) in the box, scale matrices (k, d, d), degrees of freedom."""

    shares: Floats
    centres: Floats
    scales: Floats
    freedom: float

    def draw(self, rng: np.random.Generator, count: int) -> Floats:
        """Independent points (count, d) within the box."""
        factors = np.linalg.cholesky(self.scales)
        d = self.centres.shape[1]
        kept = np.empty((d, 0))
        tried = 0
        while (missing := count - kept.shape[1]) > 0:
            size = min(int(missing * (tried + 1) / (kept.shape[1] + 1) * 1.02) + 16, 10 * count)
            tried += size
            points = rng.standard_normal((d, size))
            points *= np.sqrt(self.freedom / rng.chisquare(self.freedom, size))
            parts = np.split(points, np.cumsum(rng.multinomial(size, self.shares))[:-1], axis=1)
            for part, centre, factor in zip(parts, self.centres, factors, strict=True):
                part[:] = centre[:, None] + factor @ part
            kept = np.hstack([kept, points[:, inside(points.T)]])
        return kept.take(rng.permutation(kept.shape[1])[:count], axis=1).T

    def log_density(self, points: Floats) -> Floats:
        """(n,), up to a constant. The cut changes only that constant."""
        return log_sum(self._terms(points)[0])

    def refit(self, points: Floats, weights: Floats) -> Self:
        """A few steps of expectation maximisation towards points (n, d) with weights (n,).

        A density that needs refitting is far from normal, so the tails grow heavy too.
        """
        counts = weights * weights.sum() / np.square(weights).sum()
        d = points.shape[1]
        fit = self
        for _ in range(5):
            terms, distances = fit._terms(points)
            owned = np.exp(terms - terms.max(axis=0))
            owned *= counts / owned.sum(axis=0)
            pull = owned * (self.freedom + d) / (self.freedom + distances)
            # Each component keeps a few points' worth of its old self, so none collapses or dies out.
            totals = owned.sum(axis=1) + d
            centres = (pull @ points + d * self.centres) / (pull.sum(axis=1) + d)[:, None]
            offsets = points.T - centres[:, :, None]
            scatter = (offsets * pull[:, None]) @ offsets.transpose(0, 2, 1) + d * self.scales
            fit = type(self)(
                totals / totals.sum(), centres, scatter / totals[:, None, None], min(self.freedom, 4)
            )
        return fit

    def split(self) -> Self:
        """Halve the largest components along their longest axes, to follow a curved or skewed density."""
        chosen = np.argsort(-self.shares)[: MAX_COMPONENTS - len(self.shares)]
        variances, axes = np.linalg.eigh(self.scales[chosen])
        step = 0.7 * np.sqrt(variances[:, -1:]) * axes[:, :, -1]
        shares, centres, scales = self.shares.copy(), self.centres.copy(), self.scales.copy()
        shares[chosen] /= 2
        centres[chosen] -= step
        scales[chosen] -= step[:, :, None] * step[:, None, :]
        return type(self)(
            np.concatenate([shares, shares[chosen]]),
            np.concatenate([centres, centres[chosen] + 2 * step]).clip(0, 1),
            np.concatenate([scales, scales[chosen]]),
            self.freedom,
        )

    def _terms(self, points: Floats) -> tuple[Floats, Floats]:
        """Each component's log density times its share, and its squared distances, both (k, n)."""
        whiten = np.linalg.inv(np.linalg.cholesky(self.scales))
        distances = np.square(whiten @ (points.T - self.centres[:, :, None])).sum(axis=1)
        heights = np.log(self.shares) + np.log(whiten.diagonal(axis1=1, axis2=2)).sum(axis=1)
        power = (self.freedom + points.shape[1]) / 2
        return heights[:, None] - power * np.log(1 + distances / self.freedom), distances


def log_sum(terms: Floats) -> Floats:
    """The logarithm of the sum of the exponentials of terms (k, n). scipy's costs several times more."""
    top = terms.max(axis=0)
    return np.asarray(top + np.log(np.exp(terms - top).sum(axis=0)))


def inside(points: Floats, low: Floats | float = 0, high: Floats | float = 1) -> NDArray[np.bool_]:
    """Which of the points (n, d) lie in a box."""
    return np.asarray(((points >= low) & (points <= high)).all(axis=1))
