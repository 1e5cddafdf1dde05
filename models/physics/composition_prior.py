"""The prior of compositions: real rocks, any mineral or alloy, and what the standards are like."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import numpy as np

from shotline.arrays import Floats
from shotline.kernels.compiled import compiled
from shotline.kernels.vector import as_floats, decay
from shotline.models.mcmc.mixture import log_sum
from shotline.models.physics.priors import ROCK, ElementSet
from shotline.models.plasma.minerals import MINERALS, oxide_percent

ROCKS = Path(__file__).parents[1] / "data" / "rocks.npz"
"""A mixture fitted to laboratory standards, which are mostly Earth's continental rocks."""
MAFIC_PERCENT = (50, 1, 12, 14, 7, 8, 2.7, 0.7)
MAFIC_SD = (0.1, 0.6, 0.3, 0.35, 0.5, 0.3, 0.4, 0.8)
"""The basalts of Earth, the Moon and Mars, which those standards hold too few of."""
IMPURITY_PERCENT = 0.3
"""A laser's spot often lies on one grain, of a common mineral with about so much of each other oxide."""
WIDE_PERCENT = (40, 0.6, 8, 6, 3, 4, 1.2, 1)
WIDE_SD = (1.3, 2.6)
"""The wider reaches any pure mineral or metal."""
REAL_SHARE, MAFIC_SHARE, GRAIN_SHARE, WIDE_SHARE = 0.38, 0.22, 0.2, 0.2
STANDARDS_SHARE, EACH_STANDARD_SHARE = 2 / 3, 0.5
"""Beside those, which sum to 1: for targets that are like the standards as a whole, and like one of them."""
MOST_STANDARDS = 100
BLANK_PERCENT = 0.05


@dataclass(frozen=True, eq=False)
class CompositionPrior:
    """A Gaussian mixture over log atom fractions: shares (k,), means (k, n) and covariances (k, n, n)."""

    shares: Floats
    means: Floats
    covariances: Floats

    @classmethod
    def of(cls, element_set: ElementSet, assays: Sequence[Floats] = ()) -> Self:
        """For these constituents, after standards with these assays (constituents,) in percent."""
        formulas = tuple(element_set.formulas)
        parts = _rocks(formulas) if set(formulas) <= set(ROCK) else _anything(formulas)
        if len(assays):
            parts = parts + _like(np.array(assays))
        shares, log_percent, covariances = map(np.array, zip(*parts, strict=True))
        return cls(shares / shares.sum(), element_set.log_amounts(np.exp(log_percent)), covariances)

    @cached_property
    def precisions(self) -> Floats:
        return np.asarray(np.linalg.inv(self.covariances), np.float64)

    @cached_property
    def _log_heights(self) -> Floats:
        return np.asarray(np.log(self.shares) - np.linalg.slogdet(self.covariances)[1] / 2)

    @cached_property
    def _by_component(self) -> tuple[Floats, Floats]:
        return self.means.T.copy(), np.moveaxis(self.precisions, 0, 2).copy()

    def log_density(self, amounts: Floats) -> Floats:
        """(rows,), up to a constant, for log amounts (rows, n)."""
        return _log_mixture(as_floats(amounts), self._log_heights, *self._by_component)

    def draw(self, rng: np.random.Generator, count: int) -> Floats:
        """(count, n): log atom fractions that sum to 1."""
        which = rng.choice(len(self.shares), count, p=self.shares / self.shares.sum())
        normal = rng.standard_normal((count, self.means.shape[1], 1))
        steps = np.linalg.cholesky(self.covariances)[which] @ normal
        amounts = self.means[which] + steps[:, :, 0]
        return np.asarray(amounts - log_sum(amounts.T)[:, None])

    def updated(self, precision: Floats, pull: Floats) -> Self:
        """The posterior after a likelihood exp(pull·x − x·precision·x / 2)."""
        covariances = np.asarray(np.linalg.inv(self.precisions + precision), np.float64)
        own_pull = np.einsum("kij,kj->ki", self.precisions, self.means)
        means = np.einsum("kij,kj->ki", covariances, own_pull + pull)
        fit = (means * (own_pull + pull) - self.means * own_pull).sum(axis=1)
        log_shares = self._log_heights + (fit + np.linalg.slogdet(covariances)[1]) / 2
        shares = np.exp(log_shares - log_shares.max())
        return type(self)(shares / shares.sum(), means, covariances)

    def mapped(self, matrix: Floats) -> Self:
        """The distribution of `matrix` (m, n) times the log amounts."""
        return type(self)(self.shares, self.means @ matrix.T, matrix @ self.covariances @ matrix.T)

    def arrays(self) -> dict[str, Floats]:
        return {"prior_shares": self.shares, "prior_means": self.means, "prior_covariances": self.covariances}

    def moments(self) -> tuple[Floats, Floats]:
        """The mean (n,) and covariance (n, n) of the whole mixture."""
        mean = self.shares @ self.means
        apart = self.means - mean
        return mean, np.tensordot(self.shares, self.covariances, 1) + apart.T * self.shares @ apart


@compiled
def _log_mixture(points: Floats, log_heights: Floats, means: Floats, precisions: Floats) -> Floats:
    """The components lie along the last axis of `means` and `precisions`, so that they fill whole vectors."""
    found, terms, apart = np.empty(len(points)), np.empty(len(log_heights)), np.empty(means.shape)
    for row in range(len(points)):
        for k in range(len(terms)):
            terms[k] = log_heights[k]
        for i in range(len(means)):
            for k in range(len(terms)):
                apart[i, k] = points[row, i] - means[i, k]
            for j in range(i + 1):
                share = 0.5 if i == j else 1.0
                for k in range(len(terms)):
                    terms[k] -= share * precisions[i, j, k] * apart[i, k] * apart[j, k]
        top = terms.max()
        for k in range(len(terms)):
            terms[k] -= top
        decay(terms)
        found[row] = top + math.log(terms.sum())
    return found


Component = tuple[float, Floats, Floats]
"""A share, and the mean and covariance of log wt%."""


@cache
def _rocks(formulas: tuple[str, ...]) -> list[Component]:
    with np.load(ROCKS) as real:
        parts = list(zip(REAL_SHARE * real["shares"], real["means"], real["covariances"], strict=True))
    parts.append((MAFIC_SHARE, np.log(MAFIC_PERCENT), np.diag(np.square(MAFIC_SD))))
    parts += [(WIDE_SHARE / 2, np.log(WIDE_PERCENT), sd**2 * np.eye(len(ROCK))) for sd in WIDE_SD]
    for formula in MINERALS.values():
        mean = np.log(np.array(list(oxide_percent({formula: 1}).values())) + IMPURITY_PERCENT)
        sd = np.interp(mean, np.log([IMPURITY_PERCENT, 10]), [1.3, 0.2])
        parts.append((GRAIN_SHARE / len(MINERALS), mean, np.diag(sd**2)))
    kept = [list(ROCK).index(formula) for formula in formulas]
    return [(share, mean[kept], covariance[np.ix_(kept, kept)]) for share, mean, covariance in parts]


def _anything(formulas: Sequence[str]) -> list[Component]:
    return [(1.0, np.zeros(len(formulas)), max(WIDE_SD) ** 2 * np.eye(len(formulas)))]


def _like(percent: Floats) -> list[Component]:
    """For standards (standards, n): a normal that is wider than they are, and one about each of several."""
    logs = np.log(percent + BLANK_PERCENT)
    mean, scatter = logs.mean(axis=0), np.cov(logs.T, bias=True)
    # A few standards span only a few directions, so their correlations count for half.
    covariance = scatter + np.diag(scatter.diagonal() + _least_sd(mean) ** 2)
    each = logs[:: len(logs) // MOST_STANDARDS + 1] if len(logs) > 1 else logs[:0]
    near = [(EACH_STANDARD_SHARE / len(each), one, np.diag(3 * _least_sd(one)) ** 2) for one in each]
    return [(STANDARDS_SHARE, mean, covariance), *near]


def _least_sd(log_percent: Floats) -> Floats:
    """Even among targets that are like one standard, majors vary by 10% and traces by 40%."""
    return np.asarray(np.interp(log_percent, np.log([0.1, 20]), [0.4, 0.1]))
