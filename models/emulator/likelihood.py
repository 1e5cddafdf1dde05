"""The posterior density of one observation under an emulator, exactly and by short cuts."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.special import softmax, stdtrit

from shotline.arrays import Floats, Indices
from shotline.models.emulator.chebyshev import ChebyshevTable
from shotline.models.emulator.surrogate import Emulator, normal_log_density
from shotline.models.mcmc.independence import TOLERANCE
from shotline.models.mcmc.mixture import Mixture, inside, log_sum
from shotline.models.mcmc.modes import LogDensity, choose_starts
from shotline.models.mcmc.parameter import unit_prior

LOG_FACTORS = np.linspace(-6, 6, 25)
LOG_FACTOR_SD = 1.5
"""An unknown factor on the noise variance is summed over these logarithms, under a normal prior."""

MEAN_ORDERS = (5, 7, 10, 14, 20, 28)
VARIANCE_ORDERS = (3, 5, 7, 10, 14)
MAX_MEAN_NODES = 25_000
MAX_VARIANCE_NODES = 3_200


class EmulatorLogPosterior:
    """Equation 13 times the prior, on the unit box.

    It is also the sampler's `Shortcut`. Tables hold the mean and the variance of the weights, which are
    smooth where the density is sharp. The variance costs ten times more and matters less, so has its own.
    """

    def __init__(self, emulator: Emulator, weights: Floats, noise_scale: float, infer_noise: bool) -> None:
        self.processes = emulator.processes
        self.weights = weights
        self.log_factors = LOG_FACTORS if infer_noise else np.zeros(1)
        self.noises = emulator.roughness + np.outer(
            np.exp(self.log_factors), noise_scale * emulator.noise_variance
        )
        self.prior_centre, self.prior_precision = unit_prior(emulator.parameters)
        self.tables: list[tuple[ChebyshevTable, ChebyshevTable]] = []
        self.too_rough = False

    def exact(self, points: Floats) -> Floats:
        return self._log_density(points, *self.processes.predict(points))

    def tabulated(self, points: Floats) -> Floats:
        values = np.empty(len(points))
        for rows, mean, variance in self._pieces(points):
            values[rows] = self._log_density(points[rows], mean, variance)
        return values

    def moments(self, points: Floats) -> tuple[Floats, Floats]:
        """The weights' mean and variance (n, q) at the points, in no particular order."""
        _, means, variances = zip(*self._pieces(points), strict=True)
        return np.vstack(means), np.vstack(variances)

    def starts(self) -> Floats:
        """The design is a survey of the box that costs nothing."""
        points = self.processes.design
        values = self._log_density(points, self.processes.design_mean, self.processes.typical_variance)
        return choose_starts(points, values)

    def expand(self, points: Floats) -> tuple[Floats, Floats, Floats]:
        """Gauss-Newton, as though the emulator's variance were the same everywhere."""
        mean, slopes = self.processes.slopes(points)
        variance = self.processes.typical_variance
        precision = self.factor_shares(mean, variance).T @ (1 / (variance + self.noises))
        weighted = slopes.transpose(0, 2, 1) * precision[:, None]
        gradient = np.einsum("npq,nq->np", weighted, self.weights - mean)
        gradient += self.prior_precision * (self.prior_centre - points)
        curvature = weighted @ slopes + np.diag(self.prior_precision)
        return self._log_density(points, mean, variance), gradient, curvature

    def near(self, proposal: Mixture) -> LogDensity | None:
        """Make new tables unless those at hand hold nearly all of the proposal."""
        if self.too_rough:
            return None
        points = proposal.draw(np.random.default_rng(0), 1_000)
        held = np.any([inside(points, *mean.box) for mean, _ in self.tables], axis=0)
        if held.mean() < 0.995:
            centres = proposal.centres
            deviations = np.sqrt(proposal.scales.diagonal(axis1=1, axis2=2))
            reach = min(stdtrit(proposal.freedom, 0.9999), 13) * deviations
            boxes = _merged(list(np.stack([centres - reach, centres + reach], axis=1).clip(0, 1)))
            found = [self._tabulate(box, points[inside(points, *box)]) for box in boxes]
            self.tables = [each for each in found if each]
            self.too_rough = not self.tables
        return None if self.too_rough else self.tabulated

    def _tabulate(self, box: Floats, points: Floats) -> tuple[ChebyshevTable, ChebyshevTable] | None:
        """The smallest tables of the box that give the exact density at some of the points."""
        points = points[:24]
        if not len(points):
            return None
        p = points.shape[1]
        mean, variance = self.processes.predict(points)
        exact = self._log_density(points, mean, variance)

        def close(values: Floats) -> bool:
            # An error matters less where the density is next to nothing either way.
            depth = exact.max() - np.maximum(values, exact)
            return bool((np.abs(values - exact) <= TOLERANCE / 5 * np.maximum(1, depth / 2) ** 2).all())

        means = (
            ChebyshevTable.fit(self.processes.mean, box, n) for n in MEAN_ORDERS if n**p <= MAX_MEAN_NODES
        )
        variances = (
            ChebyshevTable.fit(lambda at: self.processes.predict(at)[1], box, n)
            for n in VARIANCE_ORDERS
            if n**p <= MAX_VARIANCE_NODES
        )
        of_mean = next((t for t in means if close(self._log_density(points, t(points), variance))), None)
        if of_mean is None:
            return None
        of_variance = next((t for t in variances if close(self._log_density(points, mean, t(points)))), None)
        return (of_mean, of_variance) if of_variance else None

    def factor_shares(self, mean: Floats, variance: Floats) -> Floats:
        """The probability (factors, n) of each noise factor, given the weights' mean and variance (n, q)."""
        return np.asarray(softmax(self._by_factor(mean, variance), axis=0))

    def _pieces(self, points: Floats) -> Iterator[tuple[Indices, Floats, Floats]]:
        """Rows with their mean and variance: from the first table that holds them, or else exact."""
        left = np.ones(len(points), dtype=bool)
        for mean, variance in self.tables:
            held = np.flatnonzero(left & inside(points, *mean.box))
            left[held] = False
            for start in range(0, len(held), 2_000):  # few enough to stay in the cache
                rows = held[start : start + 2_000]
                yield rows, mean(points[rows]), variance(points[rows])
        if left.any():
            yield np.flatnonzero(left), *self.processes.predict(points[left])

    def _by_factor(self, mean: Floats, variance: Floats) -> Floats:
        misfit, variance = self.weights - mean, np.maximum(variance, 0)
        terms = np.array([normal_log_density(misfit, variance + noise) for noise in self.noises])
        return np.asarray(terms - 0.5 * (self.log_factors[:, None] / LOG_FACTOR_SD) ** 2)

    def _log_density(self, points: Floats, mean: Floats, variance: Floats) -> Floats:
        prior = -0.5 * np.square(points - self.prior_centre) @ self.prior_precision
        return log_sum(self._by_factor(mean, variance)) + prior


def _merged(boxes: Sequence[Floats]) -> list[Floats]:
    """Replace boxes (2, p) that overlap with one box around them."""
    merged: list[Floats] = []
    for box in boxes:
        apart = [(box[0] > other[1]).any() or (box[1] < other[0]).any() for other in merged]
        group = np.array([box, *(other for other, far in zip(merged, apart, strict=True) if not far)])
        merged = [other for other, far in zip(merged, apart, strict=True) if far]
        merged.append(np.array([group[:, 0].min(axis=0), group[:, 1].max(axis=0)]))
    return merged
