"""The most probable plasma and composition for a spectrum."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from shotline.instruments.recording import Floats
from shotline.models.physics.cooling import PLASMA, Table, group_areas, part_areas
from shotline.models.physics.priors import FREEDOM, Makeup

SCATTER = 0.08
"""Of a strong group's log area. One near its floor may be off by the whole floor."""
RESIDUAL_FREEDOM = 4
ASSAY_SD = 0.03
TRACE_PERCENT = 0.1
"""What stands for an assay of zero. Such an amount is left nearly free, as impurities shine too."""
ITERATIONS = 30


@dataclass(frozen=True, eq=False)
class Problem:
    """One spectrum's groups against the model.

    The unknowns are the plasma's, each element's log amount, and a log scale. The discrepancy, with this
    `mean` and `covariance`, has a factor for each part and then an offset for each constituent.
    """

    table: Table
    makeup: Makeup
    areas: Floats
    floors: Floats
    mean: Floats
    covariance: Floats

    @cached_property
    def observed(self) -> Floats:
        return np.arcsinh(self.areas / self.floors)

    @cached_property
    def amounts(self) -> slice:
        """The constituents among the unknowns."""
        return slice(len(PLASMA), len(PLASMA) + len(self.makeup.constituents))

    @cached_property
    def parts(self) -> int:
        return len(self.table.part_group)

    def shining(self, unknowns: Floats, discrepancy: Floats) -> Floats:
        """The unknowns with the amounts that the plasma shows."""
        shown = unknowns.copy()
        shown[self.amounts] += discrepancy[self.parts :]
        return shown

    def predicted(self, shining: Floats, discrepancy: Floats) -> Floats:
        """(n, groups) on the scale of `observed`, for rows of unknowns."""
        return np.arcsinh(group_areas(self.table, shining, np.exp(discrepancy[: self.parts])) / self.floors)


@dataclass(frozen=True, eq=False)
class Mode:
    """Attributes:
    slopes, leverage: of `predicted` (groups,), by the unknowns and by the discrepancy.
    variance: (groups,), each group's own scatter, raised for one that the others contradict.
    surprise: (groups,), how far each lies from what the others predict, in standard deviations.
    prior_mean, prior_sd: of the unknowns; a Student-t's is the normal that matches it here.
    """

    problem: Problem
    unknowns: Floats
    discrepancy: Floats
    predicted: Floats
    slopes: Floats
    leverage: Floats
    variance: Floats
    surprise: Floats
    prior_mean: Floats
    prior_sd: Floats


def find_mode(problem: Problem, assay: Floats | None = None) -> Mode:
    """Gauss-Newton on unknowns and discrepancy together, with Student-t tails by reweighting.

    `assay` (constituents,) pins a standard's composition; NaN where it is not known.
    """
    table, amounts, makeup = problem.table, problem.amounts, problem.makeup
    mean, scale = (np.append(each, last) for each, last in zip(makeup.prior(), (0, 100), strict=True))
    heavy = np.zeros(len(mean), np.bool_)
    heavy[amounts] = True
    if assay is not None:
        known = np.isfinite(assay)
        filled = np.where(known, np.maximum(assay, TRACE_PERCENT), makeup.percent(mean[amounts]))
        mean[amounts] = makeup.log_amounts(filled)
        scale[amounts] = np.where(known & (filled > TRACE_PERCENT), ASSAY_SD, 2)
        heavy[:] = False

    discrepancy, sd, trust = problem.mean.copy(), scale, np.ones(len(problem.areas))
    first = np.sinh(problem.predicted(problem.shining(mean, discrepancy)[None], discrepancy)[0])
    mean[-1] = np.median(np.log(np.maximum(np.sinh(problem.observed), 1) / (first + 1e-300)))
    unknowns, nudges = mean.copy(), np.vstack([np.zeros(len(mean)), 1e-4 * np.eye(len(mean))])
    for iteration in range(ITERATIONS):
        shining = problem.shining(unknowns, discrepancy)
        predicted, *nudged = problem.predicted(shining + nudges, discrepancy)
        slopes = (np.array(nudged) - predicted).T / 1e-4
        light = part_areas(table, shining[:-1]) * np.exp(shining[-1] + discrepancy[: problem.parts])
        leverage = np.zeros((len(predicted), len(discrepancy)))
        per_light = 1 / (problem.floors * np.cosh(predicted))
        leverage[table.part_group, np.arange(problem.parts)] = light * per_light[table.part_group]
        leverage[:, problem.parts :] = slopes[:, amounts]

        size = (np.sinh(predicted) + np.abs(np.sinh(problem.observed))) / 2
        own = SCATTER**2 + 1 / (1 + size**2)
        spread = leverage @ problem.covariance
        precision = np.linalg.inv(spread @ leverage.T + np.diag(own / trust))
        misfit = (
            problem.observed
            - predicted
            + leverage @ (discrepancy - problem.mean)
            + slopes @ (unknowns - mean)
        )
        uncertainty = np.linalg.inv(slopes.T @ precision @ slopes + np.diag(sd**-2.0))
        offset = uncertainty @ slopes.T @ precision @ misfit
        pull = precision @ (misfit - slopes @ offset)
        moves = mean + offset - unknowns, problem.mean + pull @ spread - discrepancy
        rate = min(0.6, 1 / max(np.abs(moves[0][:-1]).max(), np.abs(moves[1]).max() / 2))
        unknowns, discrepancy = unknowns + rate * moves[0], discrepancy + rate * moves[1]

        distance = ((unknowns - mean) ** 2 + uncertainty.diagonal()) / scale**2
        sd = np.where(heavy, scale * np.sqrt((FREEDOM + distance) / (FREEDOM + 1)), scale)
        alone = 1 / precision.diagonal() - own / trust + own
        surprise = pull / precision.diagonal() / np.sqrt(alone)
        if iteration > 2:
            excess = np.maximum((RESIDUAL_FREEDOM + surprise**2) / (RESIDUAL_FREEDOM + 1) - 1, 0)
            trust = (trust + own / (own + excess * alone)) / 2
    predicted = problem.predicted(problem.shining(unknowns, discrepancy)[None], discrepancy)[0]
    return Mode(problem, unknowns, discrepancy, predicted, slopes, leverage, own / trust, surprise, mean, sd)
