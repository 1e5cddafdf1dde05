"""The posterior density around a fit, in coordinates that are easy to sample."""

from dataclasses import replace

import numpy as np

from shotline.arrays import Floats
from shotline.models.mcmc.crank_nicolson import Guess
from shotline.models.physics.calibration import PhysicsCalibration
from shotline.models.physics.cooling import PLASMA, in_single_precision, summed_areas
from shotline.models.physics.discrepancy import level
from shotline.models.physics.mode import BRIGHTNESS_VARIANCE, Fit, inverse_factor

RATIO_FREEDOM, PLASMA_FREEDOM, OFFSET_FREEDOM = 5, 8, 40
"""Of Student-t densities whose tails are a little longer than the posterior's usually are."""


class PhysicsLogPosterior:
    """Over the constituents' log ratios, and the offsets of the plasma and of the amounts.

    Those are exact. The rest of the discrepancy is summed out, as linear about the fit.
    The ratios are to the most abundant constituent. Nothing depends on the amounts' common scale, whose
    width differs so much between the prior's components that it would hold a chain in one of them.
    Each plasma is scaled to the fit's brightness, so that what is left of that is small, and linear too.
    """

    def __init__(self, calibration: PhysicsCalibration, fit: Fit) -> None:
        self._blocks, self._fit = calibration.blocks, fit
        blocks, state, tangent = calibration.blocks, fit.state, fit.tangent
        count, sampled = len(state.amounts), blocks.amounts.stop
        self._to_amounts = np.delete(np.eye(count), state.amounts.argmax(), axis=0)
        self._to_ratios = self._to_amounts - np.eye(count)[state.amounts.argmax()]
        self._prior, self._ratios = calibration.prior.mapped(self._to_ratios), count - 1
        covariance = calibration.covariance.copy()
        covariance[blocks.parts, blocks.parts] += state.own_scales[0] * calibration.own_parts
        covariance[blocks.unknowns, blocks.unknowns] += np.diag(calibration.own_unknowns(state.own_scales))

        # An exponent's departure from the fit acts as one more offset on its amount.
        offsets = np.eye(sampled, blocks.size, blocks.unknowns.start)
        fractions = np.exp(state.amounts) / np.exp(state.amounts).sum()
        offsets[blocks.amounts, blocks.exponents] = np.diag(level(np.log(fractions)))
        bystanders = tangent.leverage.middle.copy()
        bystanders[:, :sampled] = bystanders[:, -count:] = 0
        rest = replace(tangent.leverage, middle=bystanders)

        # The offsets and the groups' misfits are jointly normal.
        of_offsets, apart = offsets @ covariance, calibration.mean - state.discrepancy
        between, misfits = rest @ of_offsets.T, rest.through(covariance)[0] + np.diag(fit.variance)
        misfits += np.outer(BRIGHTNESS_VARIANCE * tangent.by_brightness, tangent.by_brightness)
        whiten = inverse_factor(np.block([[of_offsets @ offsets.T, between.T], [between, misfits]])).T
        whiten[sampled:] *= -1
        self._whiten = whiten.astype(np.float32, "C")
        self._expected = np.concatenate([offsets @ apart, fit.observation.values - rest @ apart])

        table, self._groups = blocks.table, blocks.table.part_group[blocks.table.part]
        factors = np.exp(state.discrepancy[blocks.parts] + state.brightness)[table.part]
        shares = table.share * factors / fit.observation.floors[self._groups]
        self._lines = tuple(in_single_precision(table._replace(share=shares)))
        weights = tangent.by_brightness**2 / fit.variance / np.sqrt(tangent.areas + 1e-300)
        self._weights = weights / (weights @ tangent.areas)
        self._pedestals = state.discrepancy[blocks.pedestals]
        self._offsets = state.discrepancy[blocks.unknowns]
        self._exponents = state.discrepancy[blocks.exponents]
        self._to_offsets = np.eye(sampled, len(self._offsets))

    def unpack(self, points: Floats) -> tuple[Floats, Floats]:
        """From points (..., d), the true log amounts on any scale, and the unknowns as they shine."""
        amounts = points[..., : self._ratios] @ self._to_amounts
        offsets = self._offsets + points[..., self._ratios :] @ self._to_offsets
        return amounts, self._blocks.apparent(amounts, offsets, self._exponents)

    def __call__(self, points: Floats) -> Floats:
        areas = summed_areas(self._lines, self.unpack(points)[1], self._groups, len(self._weights))
        areas /= (areas @ self._weights)[:, None]
        found = np.concatenate([points[:, self._ratios :], np.arcsinh(areas + self._pedestals)], axis=1)
        normal = (found - self._expected).astype(np.float32) @ self._whiten
        return np.asarray(self._prior.log_density(points[:, : self._ratios]) - np.vecdot(normal, normal) / 2)

    def approximation(self) -> Guess:
        """The fit's own normal for the ratios, and for the rest what its slopes give at those ratios."""
        tangent, ratios, sampled = self._fit.tangent, self._ratios, len(self._to_offsets)
        slopes = np.vstack([self._to_amounts @ tangent.by_amounts.T, tangent.by_unknowns.T[:sampled]])
        whitened = np.hstack([np.eye(len(slopes), sampled, -ratios), slopes]) @ self._whiten
        of_ratios, of_rest = whitened[:ratios], whitened[ratios:]
        rest = np.linalg.inv(of_rest @ of_rest.T)
        following = np.hstack([np.eye(ratios), -of_ratios @ of_rest.T @ rest]).T @ self._to_ratios
        covariance = following @ self._fit.uncertainty @ following.T
        covariance[ratios:, ratios:] += rest
        centre = np.append(self._to_ratios @ self._fit.state.amounts, np.zeros(sampled))
        blocks = [(1, RATIO_FREEDOM)] * ratios + [(len(PLASMA), PLASMA_FREEDOM), (ratios + 1, OFFSET_FREEDOM)]
        curving = [ratios + PLASMA.index(each) for each in ("temperature", "temperature_step")]
        return Guess(centre, covariance, np.array(blocks), np.array(curving))
