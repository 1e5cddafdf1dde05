"""Calibrating the minors' lines on standards. With none, each keeps what plasma physics expects."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from shotline.arrays import Floats, Mask
from shotline.models.physics.minors.abundance import log_grid, prior_on_grid
from shotline.models.physics.minors.forward import (
    DETECTION_ODDS,
    MinorTable,
    blur_kernels,
    fill_minors,
    measure_lines,
)
from shotline.models.physics.minors.lines import MinorLines

ELEMENT_SD, LINE_SD, POWER_SD = 0.9, 0.6, 0.15
"""Before any standard, of an element's and a line's log gain, and of the power that bends a line's growth."""
SCATTER = 0.15
"""Of one line's log intensity from target to target."""
MATRIX_SD = 0.2
"""Of the log amount that shines, which all of an element's lines share."""
MAJORS, MAJORS_SD, MAJORS_SCATTER = 0.6, 0.6, 0.2
CLUTTER, CLUTTER_SD, CLUTTER_SCATTER = 1.0, 1.2, 0.4
"""The factors of a line's blank: their usual values, how they differ by line, and how by target."""
NOISE_SCALES = np.array([0.7, 1.4, 3.0])
NOISE_SCALE_PRIOR = np.array([0.4, 0.45, 0.15])
ELEMENT_GAINS = np.linspace(-4, 4, 33)
DRAWS = 6000
ENOUGH_FOR_SCATTER = 8
CALIBRATED_SD = 0.55
"""An element counts as calibrated once standards have narrowed its log gain to this."""


class MinorStandard(NamedTuple):
    """A burst: its mean (points,), its majors (constituents,) and its minors (elements,), both in percent of
    the majors' weight and the latter NaN where not assayed. `weight` is 1 over its sample's bursts."""

    spectrum: Floats
    saturated: Mask
    majors: Floats
    minors: Floats
    weight: float


def fit_minors(
    lines: MinorLines, standards: Sequence[MinorStandard], for_any_target: bool
) -> tuple[MinorTable, list[bool]]:
    """The table, and for each element whether the standards have calibrated it."""
    grids = np.array([log_grid(symbol) for symbol in lines.symbols])
    places = lines.references, lines.windows, lines.first_line, lines.light, lines.following
    table = MinorTable(
        *places,
        lines.signal.copy(),
        np.zeros_like(lines.signal),
        np.zeros((len(lines.windows), 4)),
        grids,
        np.zeros_like(grids),
        np.zeros_like(grids),
    )
    found = np.array(
        [
            measure_lines(tuple(table), s.spectrum, s.saturated, s.majors, len(lines.windows))
            for s in standards
        ]
    ).reshape(-1, 3, len(lines.windows))
    amounts = np.array([each.minors for each in standards]).reshape(-1, len(grids))
    weights, calibrated = np.array([each.weight for each in standards]), []
    for element, symbol in enumerate(lines.symbols):
        assayed = np.isfinite(amounts[:, element])
        own = slice(lines.first_line[element], lines.first_line[element + 1])
        table.prior[element] = prior_on_grid(
            symbol, [] if for_any_target else np.unique(amounts[assayed, element]).tolist()
        )
        calibrated.append(
            _fit_element(table, element, own, found[assayed], amounts[assayed, element], weights[assayed])
        )
    if len(standards) >= ENOUGH_FOR_SCATTER:
        _widen_to_fit(table, standards)
    return table, calibrated


def found_in(table: MinorTable, standards: Sequence[MinorStandard]) -> Floats:
    """(3, standards, elements): each minor's median, low and high, as `fill_minors` gives them."""
    spectra, saturated, majors, *_ = map(np.array, zip(*standards, strict=True))
    odds = np.full(len(table.prior), DETECTION_ODDS)
    ends, likelihoods = np.empty((3, len(spectra), len(odds))), np.empty((len(spectra), *table.prior.shape))
    fill_minors(tuple(table), blur_kernels(table), spectra, saturated, majors, odds, ends, likelihoods)
    return ends


def _widen_to_fit(table: MinorTable, standards: Sequence[MinorStandard]) -> None:
    """Blur each element until its intervals are as wide as its errors in the standards that show it."""
    assays = np.array([each.minors for each in standards]).T
    for element, (value, low, high) in enumerate(found_in(table, standards).transpose(2, 0, 1)):
        if (shown := (low > 0) & (assays[element] > 0)).sum() >= ENOUGH_FOR_SCATTER:
            error = np.quantile(np.abs(np.log(value[shown] / assays[element, shown])), 0.8)
            stated_sd = np.median(np.log(high[shown] / low[shown])) / 3.3
            missing_sd = np.sqrt(max((error / 1.28) ** 2 - stated_sd**2, 0))
            table.blur[element] = np.hypot(table.blur[element], missing_sd)


def _fit_element(
    table: MinorTable, element: int, own: slice, found: Floats, amounts: Floats, weights: Floats
) -> bool:
    """Fill in the element's rows of the table, by weighing draws of each line's unknowns.

    The lines share a gain. Each has its own too, a power, a blank, and a scale of its noise.
    """
    rng, grid = np.random.default_rng(0), table.log_percent[element]
    logs = np.log(np.maximum(amounts, np.exp(grid[0])))
    centre = float(np.average(logs, weights=weights)) if len(logs) else float(grid @ table.prior[element])
    gains, powers = rng.uniform(-4, 4, DRAWS), rng.normal(0, POWER_SD, DRAWS)
    blanks = np.column_stack([rng.normal(MAJORS, MAJORS_SD, DRAWS), rng.normal(CLUTTER, CLUTTER_SD, DRAWS)])
    scales = rng.choice(NOISE_SCALES, DRAWS, p=NOISE_SCALE_PRIOR)
    given_shared = softmax(-0.5 * ((gains - ELEMENT_GAINS[:, None]) / LINE_SD) ** 2, axis=1)

    fits = []
    for line in range(own.start, own.stop):
        usable = np.isfinite(found[:, 0, line])
        net, majors, clutter = found[usable, :, line].T
        expected = np.exp(np.interp(logs[usable], grid, np.log(table.signal[line] + 1e-300)))
        signal = expected * np.exp(gains[:, None] + powers[:, None] * (logs[usable] - centre))
        floor = (MAJORS_SCATTER * majors) ** 2 + (CLUTTER_SCATTER * clutter) ** 2 + 1e-300
        variance = scales[:, None] ** 2 * (floor + (SCATTER * signal) ** 2) + (MATRIX_SD * signal) ** 2
        misfit = (net - signal - blanks @ [majors, clutter]) ** 2 / variance
        fits.append(softmax((-3 * np.log1p(misfit / 5) - np.log(variance) / 2) @ weights[usable]))
    evidence = np.array(fits) @ given_shared.T + 1e-300
    shared = softmax(np.log(evidence).sum(axis=0) - 0.5 * (ELEMENT_GAINS / ELEMENT_SD) ** 2)

    log_sds, shifts = [], []
    for line, fit, own_evidence in zip(range(own.start, own.stop), fits, evidence, strict=True):
        weight = fit * (shared / own_evidence @ given_shared)
        weight /= weight.sum()
        factors = gains[:, None] + powers[:, None] * (grid - centre)
        mean, scale = weight @ factors, float(weight @ scales)
        log_sd = np.sqrt(weight @ (factors - mean) ** 2)
        table.signal[line] *= np.exp(mean)
        blank_sd = np.sqrt(weight @ (blanks - weight @ blanks) ** 2)
        table.blank[line] = (
            *weight @ blanks,
            *np.hypot(blank_sd, scale * np.array([MAJORS_SCATTER, CLUTTER_SCATTER])),
        )
        log_sds.append(log_sd)
        shifts.append(scale * SCATTER)
    # What even the best line leaves open is common to all. The rest is each line's own.
    common = np.min(log_sds, axis=0)
    for line, log_sd, scatter in zip(range(own.start, own.stop), log_sds, shifts, strict=True):
        table.scatter[line] = np.minimum(log_sd**2 - (0.7 * common) ** 2, 0.4) + scatter**2
    table.blur[element] = np.hypot(MATRIX_SD, 0.8 * common)
    return bool(np.interp(centre, grid, common) < CALIBRATED_SD)
