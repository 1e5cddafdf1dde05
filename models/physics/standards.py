"""Calibrating a physics model on standards, with leave-one-out cross-validation."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from shotline.arrays import Floats, Indices, Mask
from shotline.errors import InputError
from shotline.models.physics.calibration import Observation, PhysicsCalibration
from shotline.models.physics.composition_prior import CompositionPrior
from shotline.models.physics.discrepancy import ON_A_BENCH, ErrorModel
from shotline.models.physics.leverage import Leverage
from shotline.models.physics.line_groups import LineGroups
from shotline.models.physics.mode import Fit, fit_spectrum, inverse, inverse_factor
from shotline.threads import THREADS

ROUNDS, FIRST_ITERATIONS, LATER_ITERATIONS = 4, 12, 4
EARLY_SAMPLES = 16
"""The most samples in the rounds before the last."""
ASSAY_SD = 0.03
TRACE_PERCENT = 0.1
"""Below this a spot may differ severalfold from its assay. An assay of zero says nothing of impurities."""
UNKNOWN_SD = 3.0
USUAL_FREEDOM = np.array([10, 4, 2, 50])
"""The usual size of each of a target's own errors counts for so many degrees of freedom."""


class Standard(NamedTuple):
    """A burst on a standard. Bursts with one assay are taken to be of one sample.

    Attributes:
        spectrum: (points,), its clean mean on the instrument's grid.
        assay: by weight, on any scale.
        saturated: (points,), where the mean is only a lower bound.
        shots: (shots, points), some of its single shots.
        minors: the wt% of each minor element that is assayed, by its symbol.
    """

    spectrum: Floats
    assay: Mapping[str, float]
    saturated: Mask | None = None
    shots: Floats | None = None
    minors: Mapping[str, float] | None = None

    @property
    def marks(self) -> Mask:
        """(points,): `saturated`, also where none is."""
        return np.zeros(len(self.spectrum), np.bool_) if self.saturated is None else self.saturated


@dataclass(frozen=True, eq=False)
class StandardsFit:
    """A physics model's fit to its standards, with leave-one-out predictions.

    Attributes:
        calibration: after all standards.
        percent: (bursts, constituents), the assays scaled to 100; NaN where not assayed.
        sample: (bursts,).
        held_out: (bursts, constituents), as fitted without that sample, on the scale of `percent`.
        fitted: the same, with that sample.
        samples: the fit of each at its assay.
    """

    calibration: PhysicsCalibration
    percent: Floats
    sample: Indices
    held_out: Floats
    fitted: Floats
    samples: list[Fit]


class _Evidence(NamedTuple):
    """A sample's `misfit` (groups,) is its `leverage` times the shared discrepancy, with this `noise`."""

    leverage: Leverage
    misfit: Floats
    noise: Floats


def fit_standards(
    uncalibrated: PhysicsCalibration,
    groups: LineGroups,
    standards: Sequence[Standard],
    advance: Callable[[float], None],
) -> StandardsFit:
    """Each sample is fitted at its assay. What its own plasma cannot explain is put down to shared errors.

    `advance` is told each share of the work as it is done.
    """
    element_set = uncalibrated.blocks.element_set
    assays = _assays(standards, element_set.formulas)
    _, first, sample = np.unique(
        np.nan_to_num(assays, nan=-1), axis=0, return_index=True, return_inverse=True
    )
    percent = _percent(assays, element_set.percent(uncalibrated.prior.moments()[0]))
    pins = [_assay_prior(uncalibrated, percent[at], np.isfinite(assays[at])) for at in first]
    seen = [_pooled(groups, list(compress(standards, sample == each))) for each in range(len(first))]

    with ThreadPoolExecutor(THREADS) as threads:
        calibration, fits, evidence = _learn(
            uncalibrated, seen, pins, threads, lambda share: advance(0.6 * share)
        )
        calibration = replace(calibration, prior=CompositionPrior.of(element_set, list(percent[first])))

        def unseen_and_seen(burst: Standard, own: int) -> Floats:
            prior = CompositionPrior.of(element_set, list(np.delete(percent[first], own, axis=0)))
            observation = Observation.of(groups, burst.spectrum, burst.saturated)
            others, widening = _without(calibration, evidence[own])
            unseen = fit_spectrum(replace(others, prior=prior), observation, widening=widening).state
            again = fit_spectrum(calibration, observation, unseen, LATER_ITERATIONS).state
            advance(0.4 / len(standards))
            return element_set.percent(np.array([unseen.amounts, again.amounts]))

        held_out, fitted = np.stack(list(threads.map(unseen_and_seen, standards, sample)), axis=1)
    return StandardsFit(
        calibration, np.where(np.isfinite(assays), percent, np.nan), sample, held_out, fitted, fits
    )


def _learn(
    uncalibrated: PhysicsCalibration,
    samples: Sequence[Observation],
    pins: Sequence[CompositionPrior],
    threads: Executor,
    advance: Callable[[float], None],
) -> tuple[PhysicsCalibration, list[Fit], list[_Evidence]]:
    """In rounds. After the first, each sample is fitted against the calibration from the others.

    The earlier rounds only bring the fits near enough for the last to be linear, so a few samples serve.
    """
    usual = uncalibrated.errors
    if len(samples) == 1:  # whatever its distance, it is the reference for the others
        uncalibrated = replace(uncalibrated, errors=usual.model_copy(update={"own": ON_A_BENCH}))
    calibration, fits, evidence = uncalibrated, dict[int, Fit](), dict[int, _Evidence]()
    few = np.linspace(0, len(samples) - 1, min(len(samples), EARLY_SAMPLES)).round().astype(int).tolist()
    rounds = [few] * (ROUNDS - 1) + [list(range(len(samples)))]

    def fit_at_assay(each: int) -> Fit:
        advance(1 / sum(map(len, rounds)))
        pinned = replace(calibration, prior=pins[each])
        if each not in fits:
            return fit_spectrum(pinned, samples[each], None, FIRST_ITERATIONS)
        others, widening = _without(pinned, evidence[each])
        return fit_spectrum(others, samples[each], fits[each].state, LATER_ITERATIONS, widening)

    for chosen in rounds:
        errors, comparable = calibration.errors, len(fits) > 1
        fits = dict(zip(chosen, list(threads.map(fit_at_assay, chosen)), strict=True))
        if comparable:  # one sample cannot tell its own errors from those that all share
            errors = _resized(uncalibrated.errors, errors, list(fits.values()))
        evidence = {each: _evidence(fit, pins[each]) for each, fit in fits.items()}
        calibration = _with_evidence(replace(uncalibrated, errors=errors), list(evidence.values()))
    if len(samples) == 1:
        calibration = replace(calibration, errors=usual)
    return calibration, list(fits.values()), list(evidence.values())


def _assays(standards: Sequence[Standard], formulas: Sequence[str]) -> Floats:
    """(standards, formulas), NaN where one is not assayed."""
    assays = np.array([[each.assay.get(formula, np.nan) for formula in formulas] for each in standards])
    thin = (np.isfinite(assays).sum(axis=1) < 2) | ~(np.nansum(assays, axis=1) > 0)
    if thin.any():
        raise InputError(f"standard {thin.argmax() + 1} must assay two or more of {', '.join(formulas)}")
    return np.asarray(np.maximum(assays, 0))


def _percent(assays: Floats, typical: Floats) -> Floats:
    """Scaled to 100. What is not assayed is taken as typical, as far as the assays in wt% leave room."""
    unassayed = np.isnan(assays) * typical
    room = np.clip(100 - np.nansum(assays, axis=1, keepdims=True), TRACE_PERCENT, None)
    filled = np.nan_to_num(assays) + unassayed * room / np.maximum(unassayed.sum(axis=1, keepdims=True), room)
    return np.asarray(100 * filled / filled.sum(axis=1, keepdims=True))


def _assay_prior(calibration: PhysicsCalibration, percent: Floats, assayed: Mask) -> CompositionPrior:
    """The prior of a standard: one normal about its assay."""
    floored = np.where(percent > 0, percent, TRACE_PERCENT)
    sd = np.where(
        assayed & (percent > 0), np.hypot(ASSAY_SD, 1 / (1 + 2 * floored / TRACE_PERCENT)), UNKNOWN_SD
    )
    return CompositionPrior(
        np.ones(1), calibration.blocks.element_set.log_amounts(floored)[None], np.diag(sd**2)[None]
    )


def _pooled(groups: LineGroups, bursts: Sequence[Standard]) -> Observation:
    """The bursts of a sample share its own discrepancy, so they count as one."""
    spectrum = np.mean([each.spectrum / (np.linalg.norm(each.spectrum) or 1) for each in bursts], axis=0)
    masks = [each.saturated for each in bursts if each.saturated is not None]
    return Observation.of(groups, spectrum, np.any(masks, axis=0) if masks else None)


def _evidence(fit: Fit, pin: CompositionPrior) -> _Evidence:
    slopes = fit.tangent.by_amounts
    noise = fit.own + slopes @ pin.covariances[0] @ slopes.T
    return _Evidence(fit.tangent.leverage, fit.misfit - slopes @ pin.means[0], noise)


def _resized(usual: ErrorModel, errors: ErrorModel, fits: Sequence[Fit]) -> ErrorModel:
    """With the sizes of a target's own errors that the samples showed, each against the others."""
    squares = np.sum([fit.squares for fit in fits], axis=0) * [1, 1, 1, (errors.clutter / usual.clutter) ** 2]
    freedom = np.sum([fit.freedom for fit in fits], axis=0)
    *own_scales, noise = (
        (USUAL_FREEDOM * np.array([*usual.own_scales, 1]) + squares) / (USUAL_FREEDOM + freedom)
    ).tolist()
    sizes = {"scatter": usual.scatter * noise**0.5, "clutter": usual.clutter * noise**0.5}
    return usual.model_copy(update={"own_scales": tuple(own_scales), **sizes})


def _with_evidence(calibration: PhysicsCalibration, evidence: Sequence[_Evidence]) -> PhysicsCalibration:
    """A Kalman update by all samples at once. Their information adds up, so one large system is solved."""
    size = len(calibration.mean)
    information, pull = np.zeros((size, size)), np.zeros(size)
    for leverage, misfit, noise in evidence:
        weighted = np.zeros((size, len(noise)))
        leverage.add_transposed(weighted, inverse(noise))
        leverage.add_transposed(information, np.ascontiguousarray(weighted.T))
        pull += weighted @ (misfit - leverage @ calibration.mean)
    before = calibration.covariance
    after = np.linalg.solve(np.eye(size) + before @ information, before)
    after = (after + after.T) / 2
    return replace(calibration, mean=calibration.mean + after @ pull, covariance=after)


def _without(calibration: PhysicsCalibration, evidence: _Evidence) -> tuple[PhysicsCalibration, Floats]:
    """A Kalman update with the sign of the noise turned, which takes that evidence out again.

    It gives the calibration with its new mean, and the `widening` of its covariance for `fit_spectrum`.
    """
    leverage, misfit, noise = evidence
    spread = leverage @ calibration.covariance
    whiten = inverse_factor(noise - leverage @ spread.T)
    widening = spread.T @ whiten.T
    mean = calibration.mean - widening @ (whiten @ (misfit - leverage @ calibration.mean))
    return replace(calibration, mean=mean), widening
