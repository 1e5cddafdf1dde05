"""The posterior density of one observation under an emulator, exactly and by short cuts."""

from collections.abc import Sequence

import numpy as np

from shotline.instruments.recording import Floats
from shotline.models.bayes.chebyshev import Table
from shotline.models.bayes.emulator import Emulator, normal_log_density
from shotline.models.bayes.mixture import Mixture
from shotline.models.bayes.modes import LogDensity, choose_starts
from shotline.models.bayes.parameter import Normal, Parameter, unit_prior
from shotline.models.bayes.sampler import TOLERANCE

LOG_NOISE = Parameter(name="log_noise", low=-6, high=6, prior=Normal(mean=0, sd=1.5))
"""The natural logarithm of an unknown factor on the noise variance."""

MEAN_ORDERS = (5, 7, 10, 14, 20, 28)
VARIANCE_ORDERS = (3, 5, 7, 10, 14)
MAX_MEAN_NODES = 25_000
MAX_VARIANCE_NODES = 3_200


class Density:
    """Equation 13 times the prior, on the unit box. With `infer_noise`, the last axis is `LOG_NOISE`.

    It is also the sampler's `Shortcut`. Tables hold the mean and the variance of the weights, which are
    smooth where the density is sharp. The variance costs ten times more and matters less, so has its own.
    """

    def __init__(self, emulator: Emulator, weights: Floats, noise_scale: float, infer_noise: bool) -> None:
        self.processes = emulator.processes
        self.roughness = emulator.roughness
        self.noise = noise_scale * emulator.noise_variance
        self.weights = weights
        self.p = len(emulator.parameters)
        self.infer_noise = infer_noise
        self.unknowns = emulator.parameters + (LOG_NOISE,) * infer_noise
        self.prior_centre, self.prior_precision = unit_prior(self.unknowns)
        self.tables: list[tuple[Table, Table]] = []
        self.too_rough = False

    def noise_factor(self, points: Floats) -> Floats:
        """(n, 1), or (1, 1) where the noise is given."""
        if not self.infer_noise:
            return np.ones((1, 1))
        return np.exp(LOG_NOISE.low + (LOG_NOISE.high - LOG_NOISE.low) * points[:, self.p :])

    def exact(self, points: Floats) -> Floats:
        return self._log_density(points, *self.processes.predict(points[:, : self.p]))

    def tabulated(self, points: Floats) -> Floats:
        """From the first table that holds each point, and exact at points that none holds."""
        values = np.empty(len(points))
        left = np.ones(len(points), dtype=bool)
        for mean, variance in self.tables:
            rows = left & _within(points[:, : self.p], mean.box)
            held = points.T.compress(rows, axis=1).T
            values[rows] = self._log_density(held, mean(held[:, : self.p]), variance(held[:, : self.p]))
            left &= ~rows
        values[left] = self.exact(points[left])
        return values

    def starts(self) -> Floats:
        """The design is a survey of the box that costs nothing."""
        design = self.processes.design
        points = np.hstack([design, np.full((len(design), int(self.infer_noise)), 0.5)])
        values = self._log_density(points, self.processes.design_mean, self.processes.typical_variance)
        return choose_starts(points, values)

    def expand(self, points: Floats) -> tuple[Floats, Floats, Floats]:
        """Gauss-Newton, as though the emulator's variance were the same everywhere."""
        p = self.p
        mean, slopes = self.processes.slopes(points[:, :p])
        noise = self.noise_factor(points) * self.noise
        variance = self.processes.typical_variance + self.roughness + noise
        weighted = slopes.transpose(0, 2, 1) / variance[:, None]
        gradient = self.prior_precision * (self.prior_centre - points)
        curvature = np.tile(np.diag(self.prior_precision), (len(points), 1, 1))
        gradient[:, :p] += np.einsum("npq,nq->np", weighted, self.weights - mean)
        curvature[:, :p, :p] += weighted @ slopes
        if self.infer_noise:
            squares = (self.weights - mean) ** 2 / variance
            rate = (LOG_NOISE.high - LOG_NOISE.low) * noise / variance
            gradient[:, p] += (rate * (squares - 1)).sum(axis=1) / 2
            curvature[:, p, p] += (rate**2 * (squares + 1)).sum(axis=1) / 4
        return self._log_density(points, mean, self.processes.typical_variance), gradient, curvature

    def near(self, proposal: Mixture) -> LogDensity | None:
        """Make new tables unless those at hand hold nearly all of the proposal."""
        if self.too_rough:
            return None
        points = proposal.draw(np.random.default_rng(0), 1_000)
        held = np.any([_within(points[:, : self.p], mean.box) for mean, _ in self.tables], axis=0)
        if held.mean() < 0.995:
            centres = proposal.centres[:, : self.p]
            reach = 7 * np.sqrt(proposal.scales.diagonal(axis1=1, axis2=2))[:, : self.p]
            boxes = _merged(list(np.stack([centres - reach, centres + reach], axis=1).clip(0, 1)))
            found = [self._tabulate(box, points[_within(points[:, : self.p], box)]) for box in boxes]
            self.tables = [each for each in found if each]
            self.too_rough = not self.tables
        return None if self.too_rough else self.tabulated

    def _tabulate(self, box: Floats, points: Floats) -> tuple[Table, Table] | None:
        """The smallest tables of the box that give the exact density at some of the points."""
        points = points[:24]
        if not len(points):
            return None
        theta = points[:, : self.p]
        mean, variance = self.processes.predict(theta)
        exact = self._log_density(points, mean, variance)

        def close(values: Floats) -> bool:
            # An error matters less where the density is next to nothing either way.
            depth = exact.max() - np.maximum(values, exact)
            return bool((np.abs(values - exact) <= TOLERANCE / 5 * np.maximum(1, depth / 2) ** 2).all())

        means = (Table.fit(self.processes.mean, box, n) for n in MEAN_ORDERS if n**self.p <= MAX_MEAN_NODES)
        variances = (
            Table.fit(lambda at: self.processes.predict(at)[1], box, n)
            for n in VARIANCE_ORDERS
            if n**self.p <= MAX_VARIANCE_NODES
        )
        of_mean = next((t for t in means if close(self._log_density(points, t(theta), variance))), None)
        if of_mean is None:
            return None
        of_variance = next((t for t in variances if close(self._log_density(points, mean, t(theta)))), None)
        return (of_mean, of_variance) if of_variance else None

    def _log_density(self, points: Floats, mean: Floats, variance: Floats) -> Floats:
        total = (
            np.maximum(variance, 0) + self.roughness + (self.noise[:, None] * self.noise_factor(points).T).T
        )
        prior = -0.5 * np.square(points - self.prior_centre) @ self.prior_precision
        return normal_log_density(self.weights - mean, total) + prior


def _within(points: Floats, box: Floats) -> np.ndarray[tuple[int, ...], np.dtype[np.bool_]]:
    return np.asarray(((points >= box[0]) & (points <= box[1])).all(axis=1))


def _merged(boxes: Sequence[Floats]) -> list[Floats]:
    """Replace boxes (2, p) that overlap with one box around them."""
    merged: list[Floats] = []
    for box in boxes:
        apart = [(box[0] > other[1]).any() or (box[1] < other[0]).any() for other in merged]
        group = np.array([box, *(other for other, far in zip(merged, apart, strict=True) if not far)])
        merged = [other for other, far in zip(merged, apart, strict=True) if far]
        merged.append(np.array([group[:, 0].min(axis=0), group[:, 1].max(axis=0)]))
    return merged
