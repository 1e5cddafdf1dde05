"""The plasma, composition and discrepancy that best explain a spectrum, and the model's slopes there."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cholesky, lapack

from shotline.arrays import Floats
from shotline.models.physics.calibration import Observation, PhysicsCalibration
from shotline.models.physics.cooling import PLASMA, part_areas
from shotline.models.physics.discrepancy import RESIDUAL_FREEDOM, TRACE_AMOUNT, level
from shotline.models.physics.leverage import Leverage
from shotline.models.plasma.atomic import STAGES

ITERATIONS = 18
UNWEIGHTED = 3
"""In so many first iterations all groups are trusted, since the fit is still far from any."""
SETTLED = 0.03
"""The search ends once no logarithm would move by more."""
NUDGE = 1e-4
BRIGHTNESS_VARIANCE = 1e3
"""Of a spectrum's log scale, of which nothing is known."""
CENSORED_VARIANCE = 9.0
"""Added for a saturated group, which then counts for next to nothing."""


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
            scatter's variance (MacKay's rule).
        uncertainty: (constituents, constituents), the covariance of the log amounts under the tangent.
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
    uncertainty: Floats


def fit_spectrum(
    calibration: PhysicsCalibration,
    seen: Observation,
    start: State | None = None,
    iterations: int = ITERATIONS,
    widening: Floats | None = None,
) -> Fit:
    """Gauss-Newton steps towards the posterior's mean, with Student-t tails by reweighting.

    Each step solves the linear model exactly, for every component of the prior of compositions.
    The square of `widening` (discrepancy, rank) is added to the calibration's covariance.
    """
    blocks, errors, state = calibration.blocks, calibration.errors, start or _first_state(calibration, seen)
    for iteration in range(iterations):
        tangent = _tangent(calibration, seen, state)
        leverage, slopes = tangent.leverage, tangent.by_amounts
        size = (np.abs(np.sinh(tangent.predicted)) + np.abs(seen.areas / seen.floors)) / 2
        usual = errors.scatter**2 + errors.clutter**2 / (1 + size**2) + CENSORED_VARIANCE * seen.censored
        variance = usual / state.trust

        shared, shared_shift = leverage.through(calibration.covariance)
        of_parts = leverage.of_parts(calibration.own_parts)
        of_unknowns = tangent.by_unknowns * calibration.own_unknowns(state.own_scales)
        by_block = [
            tangent.by_unknowns[:, at] @ of_unknowns[:, at].T for at in (slice(len(PLASMA)), blocks.amounts)
        ]
        by_parts = state.own_scales[0] * leverage.of_parts(of_parts.T)
        own_shares = by_parts, *by_block, np.diag(variance * ~seen.censored)
        own = by_parts + tangent.by_unknowns @ of_unknowns.T + np.diag(variance)
        own += np.outer(BRIGHTNESS_VARIANCE * tangent.by_brightness, tangent.by_brightness)
        whole = shared + own
        if widening is not None:
            widened = leverage @ widening
            whole += widened @ widened.T
        precision = inverse(whole)

        misfit = seen.values - tangent.predicted + leverage @ state.discrepancy + slopes @ state.amounts
        unexplained, weighted = misfit - leverage @ calibration.mean, slopes.T @ precision
        posterior = calibration.prior.updated(weighted @ slopes, weighted @ unexplained)
        amounts, uncertainty = posterior.moments()
        pull = precision @ (unexplained - slopes @ amounts)
        alone = 1 / precision.diagonal() - variance + usual
        surprise = pull / precision.diagonal() / np.sqrt(alone)

        left = precision - weighted.T @ uncertainty @ weighted
        squares = np.array([pull @ share @ pull for share in own_shares]) * np.append(state.own_scales, 1)
        freedom = np.array([np.vdot(left, share) for share in own_shares])

        trust, own_scales = state.trust, state.own_scales
        if start or iteration >= UNWEIGHTED:
            excess = np.maximum((RESIDUAL_FREEDOM + surprise**2) / (RESIDUAL_FREEDOM + 1) - 1, 0)
            trust = (trust + usual / (usual + excess * alone)) / 2
            typical = errors.own_freedom * np.array(errors.own_scales)
            own_scales = (typical + squares[:-1]) / (errors.own_freedom + freedom[:-1])

        to_amounts = amounts - state.amounts
        to_discrepancy = calibration.mean + shared_shift(pull) - state.discrepancy
        to_discrepancy[blocks.parts] += state.own_scales[0] * pull @ of_parts
        to_discrepancy[blocks.unknowns] += pull @ of_unknowns
        if widening is not None:
            to_discrepancy += widening @ (pull @ widened)
        longest = [to_amounts, to_discrepancy[blocks.unknowns], to_discrepancy[blocks.parts] / 2]
        rate = 1 / max(step := np.abs(np.concatenate(longest)).max(), 1 / 0.7)
        state = State(
            state.amounts + rate * to_amounts,
            state.discrepancy + rate * to_discrepancy,
            state.brightness + rate * BRIGHTNESS_VARIANCE * float(tangent.by_brightness @ pull),
            trust,
            own_scales,
        )
        if step < SETTLED and (start or iteration > UNWEIGHTED):
            break
    return Fit(seen, state, tangent, variance, own, misfit, surprise, squares, freedom, uncertainty)


def inverse_factor(covariance: Floats) -> Floats:
    """The lower triangle that whitens: the inverse of a covariance's Cholesky factor."""
    return np.asarray(lapack.dtrtri(_factor(covariance), lower=True, overwrite_c=True)[0])


def inverse(covariance: Floats) -> Floats:
    """Twice as fast as numpy's, which does not know that the matrix is positive definite."""
    lower = lapack.dpotri(_factor(covariance), lower=True, overwrite_c=True)[0]
    whole: Floats = lower.T + lower
    np.fill_diagonal(whole, lower.diagonal())
    return whole


def _factor(covariance: Floats) -> Floats:
    return cholesky(covariance.T, lower=True, check_finite=False)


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
    nudges = NUDGE * np.eye(len(PLASMA) + 1, len(unknowns), k=-1)
    light = part_areas(table, unknowns + nudges) * (factors / seen.floors[table.part_group])
    areas = np.asarray(np.bincount(table.part_group, light[0], len(seen.floors)), np.float64)
    predicted = np.arcsinh(areas + discrepancy[blocks.pedestals])
    steepness = 1 / np.cosh(predicted)
    light *= steepness[table.part_group]
    slopes, by_unknowns = (light[1:] - light[0]) / NUDGE, np.zeros((len(areas), len(unknowns)))
    for at, slope in enumerate(slopes):
        by_unknowns[:, at] = np.bincount(table.part_group, slope, len(areas))
    # An element's amount does to its own parts what the column does to all.
    element = len(PLASMA) + table.part_species // STAGES
    np.add.at(by_unknowns, (table.part_group, element), slopes[PLASMA.index("column")])

    fractions = np.exp(state.amounts) / np.exp(state.amounts).sum()
    levels = level(np.log(fractions))
    by_fractions = by_unknowns[:, blocks.amounts] * (1 + exponents * (np.log(fractions) > TRACE_AMOUNT))
    by_amounts = by_fractions - np.outer(by_fractions.sum(axis=1), fractions)
    middle = np.hstack([by_unknowns, by_unknowns[:, blocks.amounts] * levels])
    leverage = Leverage(table.part_group, light[0], middle, steepness)
    return Tangent(areas, predicted, leverage, by_amounts, by_unknowns, areas * steepness)
