"""The posterior density around a mode, in coordinates that are easy to sample."""

import numpy as np
from scipy.linalg import solve_triangular

from shotline.instruments.recording import Floats
from shotline.models.physics.cooling import PLASMA, group_areas
from shotline.models.physics.fitting import Mode
from shotline.models.physics.priors import FREEDOM

TAIL = 1.5
"""A log amount further than this from its mode is drawn in, since an absent element's tail is very long."""


class Density:
    """Over the plasma, the amounts that shine and the scale, each less its mode, and the amounts' offsets.

    Those are exact. The bystanders and the parts' discrepancy are summed out, as linear about the mode.
    The scale is taken against the plasma's own brightness, or the two would form a narrow, curved ridge.
    """

    def __init__(self, mode: Mode) -> None:
        self.mode, problem = mode, mode.problem
        parts, covariance, amounts = problem.parts, problem.covariance, problem.amounts
        offset_precision = np.linalg.inv(covariance[parts:, parts:])
        following = covariance[:parts, parts:] @ offset_precision
        left = covariance[:parts, :parts] - following @ covariance[parts:, :parts]
        leverage, bystanders = mode.leverage[:, :parts], slice(amounts.stop, -1)
        beside = mode.slopes[:, bystanders] * mode.prior_sd[bystanders]
        factor = np.linalg.cholesky(leverage @ left @ leverage.T + beside @ beside.T + np.diag(mode.variance))
        self._whiten = solve_triangular(factor, np.eye(len(factor)), lower=True).T
        self._target = problem.observed + leverage @ (mode.discrepancy - problem.mean)[:parts]
        self._target += mode.slopes[:, bystanders] @ (mode.unknowns - mode.prior_mean)[bystanders]
        self._following = (leverage @ following).T
        self._offset_whiten = np.linalg.cholesky(offset_precision)
        self._spread = problem.makeup.prior()[1][amounts]
        self._sampled = np.r_[: amounts.stop, len(mode.unknowns) - 1]
        self._factors = np.exp(mode.discrepancy[:parts])
        self._areas = np.sinh(mode.predicted) * problem.floors
        self._weights = np.tanh(mode.predicted) ** 2 / mode.variance
        self._weights /= self._weights.sum()
        self._plasma = slice(len(PLASMA))
        self._centre = problem.shining(mode.unknowns, mode.discrepancy)

    def unpack(self, points: Floats) -> tuple[Floats, Floats]:
        """From points (..., d), the unknowns as they shine and the constituents' true log amounts."""
        amounts, count = self.mode.problem.amounts, len(self._sampled)
        shining = np.zeros((*points.shape[:-1], len(self._centre)))
        shining[..., self._sampled] = points[..., :count]
        shining[..., amounts] = TAIL * np.sinh(shining[..., amounts] / TAIL)
        shining += self._centre
        return shining, shining[..., amounts] - points[..., count:]

    def __call__(self, points: Floats) -> Floats:
        mode, problem = self.mode, self.mode.problem
        shining, amounts = self.unpack(points)
        offsets = points[:, len(self._sampled) :] - problem.mean[problem.parts :]
        areas = group_areas(problem.table, shining, self._factors)
        brighter = np.log(areas / self._areas) @ self._weights - (shining[:, -1] - self._centre[-1])
        predicted = np.arcsinh(areas * np.exp(-brighter)[:, None] / problem.floors)
        misfit = self._target - predicted - offsets @ self._following
        plasma = ((shining - mode.prior_mean) / mode.prior_sd)[:, self._plasma]
        normal = np.concatenate([misfit @ self._whiten, offsets @ self._offset_whiten, plasma], axis=1)
        heavy = np.log1p(((amounts - mode.prior_mean[problem.amounts]) / self._spread) ** 2 / FREEDOM)
        stretch = np.log(np.cosh(points[:, problem.amounts] / TAIL))
        return np.asarray(
            (stretch - (FREEDOM + 1) / 2 * heavy).sum(axis=1) - np.square(normal).sum(axis=1) / 2
        )

    def approximation(self) -> tuple[Floats, Floats]:
        """A normal's centre and covariance, from the slopes at the mode."""
        mode, problem, sampled = self.mode, self.mode.problem, self._sampled
        shining, offsets = np.split(np.eye(len(sampled) + len(self._spread)), [len(sampled)], axis=1)
        slopes = mode.slopes.T[sampled]
        slopes[:-1] -= np.outer(slopes[:-1] @ (self._weights / np.maximum(slopes[-1], 1e-9)), slopes[-1])
        rows = [
            (shining @ slopes + offsets @ self._following) @ self._whiten,
            offsets @ self._offset_whiten,
            shining[:, self._plasma] / mode.prior_sd[self._plasma],
            (shining[:, problem.amounts] - offsets) / mode.prior_sd[problem.amounts],
        ]
        centre = np.append(np.zeros(len(sampled)), mode.discrepancy[problem.parts :])
        return centre, np.asarray(np.linalg.inv(sum(each @ each.T for each in rows)), float)
