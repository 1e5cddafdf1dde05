"""The plasma, composition and discrepancy that best explain a spectrum, and the model's slopes there."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from shotline.arrays import Floats
from shotline.models.physics.calibration import Observation, PhysicsCalibration
from shotline.models.physics.cooling import PLASMA, group_areas, part_areas
from shotline.models.physics.discrepancy import RESIDUAL_FREEDOM, TRACE_AMOUNT, level

ITERATIONS = 18
NUDGE = 1e-4
BRIGHTNESS_VARIANCE = 1e3
"""Of a spectrum's log scale, of which nothing is known."""
CENSORED_VARIANCE = 9.0
"""Added for a saturated group, which then counts for next to nothing."""


@dataclass(frozen=True, eq=False)
class Leverage:
    """The slopes (groups, discrepancy) of the predicted values, block by block.

    Attributes:
        parts: (groups, parts), with one entry for each part.
        middle: (groups, unknowns + exponents).
        pedestals: (groups,), the diagonal.
    """

    parts: csr_array
    middle: Floats
    pedestals: Floats

    def __matmul__(self, right: Floats) -> Floats:
        first, last = self.parts.shape[1], len(right) - len(self.pedestals)
        pedestals = (self.pedestals * right[last:].T).T
        return np.asarray(self.parts @ right[:first] + self.middle @ right[first:last] + pedestals)


@dataclass(frozen=True, eq=False)
class State:
    """Where the search stands.

    Attributes:
        amounts: (constituents,), true log amounts.
        discrepancy: the shared and the target's own together.
        brightness: the log scale of the spectrum.
        trust: (groups,), below 1 for a group that the others contradict.
        own_scales: (3,), this target's, as `ErrorModel` has them.
    """

    amounts: Floats
    discrepancy: Floats
    brightness: float
    trust: Floats
    own_scales: Floats


@dataclass(frozen=True, eq=False)
class Tangent:
    """The model made linear about a state. Rows are groups, on the scale of `Observation.values`.

    Attributes:
        areas: of the lines alone, in units of their floors.
        by_amounts, by_unknowns, by_brightness: the slopes of `predicted`.
    """

    areas: Floats
    predicted: Floats
    leverage: Leverage
    by_amounts: Floats
    by_unknowns: Floats
    by_brightness: Floats


@dataclass(frozen=True, eq=False)
class Fit:
    """The best fit of the model to one spectrum.

    Attributes:
        variance: (groups,), each one's scatter, raised for one that is saturated or contradicted.
        own: (groups, groups), the covariance that the target's own discrepancy, brightness and scatter give.
        misfit: (groups,), the observed values, less what the tangent predicts at zero discrepancy and
            amounts.
        surprise: (groups,), how far each lies from what the others predict, in standard deviations.
        squares, freedom: (4,), whose ratio estimates each of the own scales, and then a factor on the
            scatter's
            variance (MacKay's rule).
    """

    observation: Observation
    state: State
    tangent: Tangent
    variance: Floats
    own: Floats
    misfit: Floats
    surprise: Floats
    squares: Floats
    freedom: Floats


def fit_spectrum(
    calibration: PhysicsCalibration,
    seen: Observation,
    start: State | None = None,
    iterations: int = ITERATIONS,
) -> Fit:
    """Gauss-Newton steps towards the posterior's mean, with Student-t tails by reweighting.

    Each step solves the linear model exactly, for every component of the prior of compositions.
    """
    blocks, errors, state = calibration.blocks, calibration.errors, start or _first_state(calibration, seen)
    for iteration in range(iterations):
        tangent = _tangent(calibration, seen, state)
        leverage, slopes = tangent.leverage, tangent.by_amounts
        size = (np.abs(np.sinh(tangent.predicted)) + np.abs(seen.areas / seen.floors)) / 2
        usual = errors.scatter**2 + errors.clutter**2 / (1 + size**2) + CENSORED_VARIANCE * seen.censored
        variance = usual / state.trust

        # How each entry of the discrepancy varies with each group.
        spread = leverage @ calibration.covariance
        of_parts = state.own_scales[0] * (leverage.parts @ calibration.own_parts)
        of_unknowns = tangent.by_unknowns * calibration.own_unknowns(state.own_scales)
        by_block = [
            tangent.by_unknowns[:, at] @ of_unknowns[:, at].T for at in (slice(len(PLASMA)), blocks.amounts)
        ]
        own_shares = leverage.parts @ of_parts.T, *by_block, np.diag(variance * ~seen.censored)
        own = own_shares[0] + tangent.by_unknowns @ of_unknowns.T + np.diag(variance)
        own += BRIGHTNESS_VARIANCE * np.outer(tangent.by_brightness, tangent.by_brightness)
        precision = np.linalg.inv(leverage @ spread.T + own)
        spread[:, blocks.parts] += of_parts
        spread[:, blocks.unknowns] += of_unknowns

        misfit = seen.values - tangent.predicted + leverage @ state.discrepancy + slopes @ state.amounts
        unexplained, weighted = misfit - leverage @ calibration.mean, slopes.T @ precision
        posterior = calibration.prior.updated(weighted @ slopes, weighted @ unexplained)
        amounts, uncertainty = posterior.moments()
        pull = precision @ (unexplained - slopes @ amounts)
        alone = 1 / precision.diagonal() - variance + usual
        surprise = pull / precision.diagonal() / np.sqrt(alone)

        left = precision - weighted.T @ uncertainty @ weighted
        squares = np.array([pull @ share @ pull for share in own_shares]) * np.append(state.own_scales, 1)
        freedom = np.array([(left * share).sum() for share in own_shares])

        trust, own_scales = state.trust, state.own_scales
        if start or iteration > 2:
            excess = np.maximum((RESIDUAL_FREEDOM + surprise**2) / (RESIDUAL_FREEDOM + 1) - 1, 0)
            trust = (trust + usual / (usual + excess * alone)) / 2
            typical = errors.own_freedom * np.array(errors.own_scales)
            own_scales = (typical + squares[:-1]) / (errors.own_freedom + freedom[:-1])

        to_amounts, to_discrepancy = (
            amounts - state.amounts,
            calibration.mean + pull @ spread - state.discrepancy,
        )
        longest = [to_amounts, to_discrepancy[blocks.unknowns], to_discrepancy[blocks.parts] / 2]
        rate = 1 / max(np.abs(np.concatenate(longest)).max(), 1 / 0.7)
        state = State(
            state.amounts + rate * to_amounts,
            state.discrepancy + rate * to_discrepancy,
            state.brightness + rate * BRIGHTNESS_VARIANCE * float(tangent.by_brightness @ pull),
            trust,
            own_scales,
        )
    return Fit(seen, state, tangent, variance, own, misfit, surprise, squares, freedom)


def _first_state(calibration: PhysicsCalibration, seen: Observation) -> State:
    own_scales = np.array(calibration.errors.own_scales, np.float64)
    state = State(calibration.prior.moments()[0], calibration.mean, 0.0, np.ones(len(seen.areas)), own_scales)
    areas = _tangent(calibration, seen, state).areas
    brightness = np.median(np.log(np.maximum(seen.areas / seen.floors, 1) / (areas + 1e-300)))
    return State(state.amounts, state.discrepancy, float(brightness), state.trust, own_scales)


def _tangent(calibration: PhysicsCalibration, seen: Observation, state: State) -> Tangent:
    blocks, table, discrepancy = calibration.blocks, calibration.blocks.table, state.discrepancy
    exponents, factors = discrepancy[blocks.exponents], np.exp(discrepancy[blocks.parts] + state.brightness)
    unknowns = blocks.apparent(state.amounts, discrepancy[blocks.unknowns], exponents)
    nudges = NUDGE * np.eye(len(unknowns) + 1, len(unknowns), k=-1)
    areas, *nudged = group_areas(table, unknowns + nudges, factors[None]) / seen.floors
    predicted = np.arcsinh(areas + discrepancy[blocks.pedestals])
    steepness = 1 / np.cosh(predicted)
    by_unknowns = ((np.array(nudged) - areas) * steepness).T / NUDGE

    fractions = np.exp(state.amounts) / np.exp(state.amounts).sum()
    levels = level(np.log(fractions))
    by_fractions = by_unknowns[:, blocks.amounts] * (1 + exponents * (np.log(fractions) > TRACE_AMOUNT))
    by_amounts = by_fractions - np.outer(by_fractions.sum(axis=1), fractions)
    light = part_areas(table, unknowns[None])[0] * factors * (steepness / seen.floors)[table.part_group]
    by_parts = csr_array((light, (table.part_group, np.arange(len(light)))), shape=(len(areas), len(light)))
    middle = np.hstack([by_unknowns, by_unknowns[:, blocks.amounts] * levels])
    return Tangent(
        areas, predicted, Leverage(by_parts, middle, steepness), by_amounts, by_unknowns, areas * steepness
    )
