"""The posterior density around a fit, in coordinates that are easy to sample."""

from dataclasses import replace

import numpy as np
from scipy.linalg import solve_triangular

from shotline.arrays import Floats
from shotline.models.physics.calibration import PhysicsCalibration
from shotline.models.physics.cooling import QuickAreas
from shotline.models.physics.discrepancy import level
from shotline.models.physics.mode import Fit


class PhysicsLogPosterior:
    """Over the true log amounts, the offsets of the plasma and of those amounts, and the brightness.

    Those are exact. The rest of the discrepancy is summed out, as linear about the fit.
    The brightness is taken against the plasma's own, or the two would form a narrow, curved ridge.
    """

    def __init__(self, calibration: PhysicsCalibration, fit: Fit) -> None:
        self._calibration, self._fit = calibration, fit
        blocks, state, tangent = calibration.blocks, fit.state, fit.tangent
        self._count, sampled = len(state.amounts), blocks.amounts.stop
        covariance = calibration.covariance.copy()
        covariance[blocks.parts, blocks.parts] += state.own_scales[0] * calibration.own_parts
        covariance[blocks.unknowns, blocks.unknowns] += np.diag(calibration.own_unknowns(state.own_scales))

        # An exponent's departure from the fit acts as one more offset on its amount.
        offsets = np.eye(sampled, blocks.size, blocks.unknowns.start)
        fractions = np.exp(state.amounts) / np.exp(state.amounts).sum()
        offsets[blocks.amounts, blocks.exponents] = np.diag(level(np.log(fractions)))
        bystanders = tangent.leverage.middle.copy()
        bystanders[:, :sampled] = bystanders[:, -self._count :] = 0
        rest = replace(tangent.leverage, middle=bystanders)

        spread = rest @ covariance
        offset_precision = np.linalg.inv(offsets @ covariance @ offsets.T)
        following = spread @ offsets.T @ offset_precision
        factor = np.linalg.cholesky(rest @ spread.T - following @ offsets @ spread.T + np.diag(fit.variance))
        self._whiten = solve_triangular(factor, np.eye(len(factor)), lower=True).T.astype(np.float32, "C")
        self._offset_whiten = np.linalg.cholesky(offset_precision)
        self._following = following.T.copy()
        self._offset_mean = offsets @ (calibration.mean - state.discrepancy)
        self._target = fit.observation.values + rest @ (state.discrepancy - calibration.mean)
        factors = np.exp(state.discrepancy[blocks.parts] + state.brightness)
        self._areas = QuickAreas(blocks.table, factors / fit.observation.floors[blocks.table.part_group])
        self._weights = tangent.by_brightness**2 / fit.variance
        self._weights /= self._weights.sum()
        self._fitted_brightness = np.log(tangent.areas + 1e-300) @ self._weights
        self._pedestals = state.discrepancy[blocks.pedestals]

    def unpack(self, points: Floats) -> tuple[Floats, Floats]:
        """From points (..., d), the true log amounts and the unknowns as they shine."""
        blocks, discrepancy = self._calibration.blocks, self._fit.state.discrepancy
        amounts = points[..., : self._count]
        offsets = np.empty((*points.shape[:-1], blocks.unknowns.stop - blocks.unknowns.start))
        offsets[...] = discrepancy[blocks.unknowns]
        offsets[..., : blocks.amounts.stop] += points[..., self._count : -1]
        return amounts, blocks.apparent(amounts, offsets, discrepancy[blocks.exponents])

    def __call__(self, points: Floats) -> Floats:
        amounts, apparent = self.unpack(points)
        offsets = points[:, self._count : -1] - self._offset_mean
        areas = self._areas(apparent)
        dimmer = self._fitted_brightness + points[:, -1] - np.log(areas + 1e-300) @ self._weights
        predicted = np.arcsinh(areas * np.exp(dimmer)[:, None] + self._pedestals)
        misfit = (self._target - predicted - offsets @ self._following).astype(np.float32)
        normal = np.concatenate([misfit @ self._whiten, offsets @ self._offset_whiten], axis=1)
        return np.asarray(self._calibration.prior.log_density(amounts) - np.vecdot(normal, normal) / 2)

    def approximation(self) -> tuple[Floats, Floats]:
        """A normal's centre and covariance, from the slopes at the fit."""
        tangent, count, sampled = self._fit.tangent, self._count, len(self._offset_mean)
        amounts, offsets, _ = np.split(np.eye(count + sampled + 1), [count, count + sampled], axis=1)
        slopes = np.vstack([tangent.by_amounts.T, tangent.by_unknowns.T[:sampled], tangent.by_brightness])
        dimming = slopes[:-1] @ (self._weights / np.maximum(tangent.by_brightness, 1e-9))
        slopes[:-1] -= np.outer(dimming, tangent.by_brightness)
        rows = [
            (slopes + offsets @ self._following) @ self._whiten,
            offsets @ self._offset_whiten,
            amounts @ np.linalg.cholesky(np.linalg.inv(self._calibration.prior.moments()[1])),
        ]
        centre = np.append(self._fit.state.amounts, np.zeros(sampled + 1))
        return centre, np.asarray(np.linalg.inv(sum(each @ each.T for each in rows)), np.float64)
