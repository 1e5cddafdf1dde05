"""A physics model's minor elements as they run: their amounts, and what they say of the whole target."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import compress, takewhile
from typing import Any, Literal, NamedTuple

import numpy as np

from shotline.arrays import Floats, Indices, Mask
from shotline.errors import InputError
from shotline.kernels.compiled import compiled
from shotline.kernels.vector import sum_of
from shotline.models.material import Description, LeftOut, LeftOutForm
from shotline.models.physics.minors.abundance import GRID_POINTS, Minor
from shotline.models.physics.minors.forward import (
    DETECTION_ODDS,
    MAJOR_PERCENT,
    MinorTable,
    any_known,
    blur_kernels,
    fill_minors,
)
from shotline.models.physics.minors.materials import Materials, likeliest, probability_of
from shotline.models.physics.minors.totals import basicity_of, form_of, free_base, left_out_parts, weights_of
from shotline.models.physics.network.forward import FOREIGN, UNCONSTRAINED, run_network
from shotline.models.plasma.composition import WHOLE
from shotline.models.plasma.minerals import OXIDES

MOST_LEFT_OUT_PERCENT = 12.0
"""Past this a target is not what its oxides say, and they are withheld."""
NOTABLE_PERCENT = 5.0
SHOT_ODDS = 500.0
"""Shots are many and noisy. An anion's lines are so faint that it is never claimed in a single one."""
SURE = 0.8
SALTS: tuple[Literal["carbonate", "sulphate", "halide", "phosphate"], ...] = (
    "carbonate",
    "sulphate",
    "halide",
    "phosphate",
)
PARTIAL, NOT_OXIDES = 8, 16
"""Bits beside those of the network."""


class MinorEstimate(NamedTuple):
    """Attributes:
    ends: (3, spectra, minors), each one's value, low and high in wt% of the element. NaN where unknown.
    likelihoods: (spectra, minors, grid).
    relative: `ends` in percent of the majors' weight.
    """

    ends: Floats
    likelihoods: Floats
    relative: Floats


class _Rules(NamedTuple):
    """For `_judge`. Of each minor: whether it is `counted` in the total, `unexpected`, and `reported`.

    `units` (2, minors) holds how many of its own unit make 1 wt%, and how many the whole.
    """

    basicity: Floats
    weights: Floats
    counted: Mask
    unexpected: Mask
    reported: Mask
    most_left_out: float
    units: Floats


class MinorElements:
    """Args:
    array: gives the model's checked arrays, as `Model.array` does.
    usual_left_out: the wt% that the standards' own oxides leave out, where they are salts themselves.
    """

    def __init__(
        self,
        minors: Sequence[Minor],
        formulas: Sequence[str],
        usual_left_out: float,
        array: Callable[..., Floats],
    ) -> None:
        self.minors, self._is_rock = minors, tuple(formulas) == OXIDES
        self.table = _read_table(array, len(minors), len(formulas))
        self._arrays, self._kernels = tuple(self.table), blur_kernels(self.table)
        self._symbols = [minor.symbol for minor in minors]
        self._basicity, self._weights = basicity_of(formulas), weights_of(self._symbols)
        self._counted = np.array([minor.symbol != "H" or minor.calibrated for minor in minors])
        unexpected = np.array([not minor.assayed and minor.symbol != "H" for minor in minors])
        is_reported = np.array([minor.reported for minor in minors])
        most = MOST_LEFT_OUT_PERCENT + usual_left_out
        units = np.array(
            [[minor.per_percent for minor in minors], [WHOLE[minor.unit] for minor in minors]], float
        )
        self._rules = tuple(
            _Rules(self._basicity, self._weights, self._counted, unexpected, is_reported, most, units)
        )
        self._odds = np.full(len(minors), DETECTION_ODDS)
        in_shots = takewhile(lambda minor: minor.in_shots and minor.reported, minors)
        self._shot_odds = np.array([np.inf if form_of(m.symbol) in SALTS else SHOT_ODDS for m in in_shots])
        self.reported = np.flatnonzero(is_reported)

    def estimate(
        self, network: tuple[Any, ...], spectra: Floats, saturated: Mask, of_burst: bool, of_shots: bool
    ) -> tuple[Floats, Indices, MinorEstimate]:
        """As `run_network`, with the reported minors after the majors, each in its own unit.

        With `of_shots`, it has only the first minors: those that shots carry.
        """
        odds, shots = self._shot_odds if of_shots else self._odds, len(spectra)
        reported = len(odds if of_shots else self.reported)
        ends, bits = np.empty((3, shots, len(self._basicity) + reported)), np.empty(shots, np.intp)
        each = 3, shots, len(odds)
        minors = np.empty(each), np.empty((shots, len(odds), GRID_POINTS)), np.empty(each)
        arrays = network, self._arrays, self._kernels, self._rules
        _fill_estimate(*arrays, spectra, saturated, of_burst, odds, ends, bits, minors)
        return ends, bits, MinorEstimate(*minors)

    def describe(self, majors: Floats, found: MinorEstimate) -> Description | None:
        """For one spectrum, whose oxides and their intervals are `majors` (3, constituents)."""
        if not self._is_rock or not np.isfinite(majors).any():
            return None
        median, least, most = found.relative[:, 0]
        is_possible = np.exp(self.table.log_percent) >= np.nan_to_num(least)[:, np.newaxis]
        detected = set(compress(self._symbols, least > 0))
        probabilities = self._materials.weigh(majors, found.likelihoods[0] * is_possible, detected)
        value, low, high = np.nan_to_num(majors)
        is_acid = self._basicity < 0
        bases = value, np.where(is_acid, high, low), np.where(is_acid, low, high)
        minors = median * self._counted, least * self._counted, np.where(least > 0, most, 4 * median)
        parts = [
            left_out_parts(free_base(b, self._basicity), m, self._weights)
            for b, m in zip(bases, minors, strict=True)
        ]
        total, *bounds = (float(100 * each.sum() / (100 + each.sum())) for each in parts)
        sure = (salt for salt in SALTS if probability_of(salt, probabilities) > SURE)
        unseen: LeftOutForm = next(sure, "unknown anion")
        seen = np.append(least > 0, True) * parts[0]
        mostly = [*map(form_of, self._symbols), unseen][seen.argmax()] if seen.max() > 1 else None
        left_out = LeftOut(value=total, low=min(total, *bounds), high=max(total, *bounds), mostly=mostly)
        return Description(likeliest(probabilities), left_out)

    def draws(self, found: MinorEstimate, shape: Sequence[int], rng: np.random.Generator) -> Floats:
        """(*shape, reported minors): of one spectrum's posterior, in wt% of each element."""
        columns = []
        for at in self.reported:
            grid, prior = self.table.log_percent[at], self.table.prior[at]
            posterior = found.likelihoods[0, at] * prior
            posterior = posterior if np.isfinite(found.ends[0, 0, at]) else prior
            edges = np.append(grid, 2 * grid[-1] - grid[-2]) - (grid[1] - grid[0]) / 2
            columns.append(
                np.interp(rng.random(shape), np.append(0, posterior.cumsum() / posterior.sum()), edges)
            )
        of_total = np.nan_to_num(np.nanmax(np.append(found.ends[0, 0] / found.relative[0, 0], 0))) or 1.0
        return np.asarray(np.minimum(np.exp(np.stack(columns, axis=-1)) * of_total, 100))

    @cached_property
    def _materials(self) -> Materials:
        return Materials(self._symbols, self.table.log_percent, self.table.prior)


@compiled
def _fill_estimate(
    network: tuple[Any, ...],
    table: tuple[Any, ...],
    kernels: Floats,
    rules: tuple[Any, ...],
    spectra: Floats,
    saturated: Mask,
    of_burst: bool,
    odds: Floats,
    ends: Floats,
    bits: Indices,
    minors: tuple[Floats, Floats, Floats],
) -> None:
    """One call, since going from Python to each part would take longer than the parts."""
    majors, major_bits = run_network(network, spectra, saturated, of_burst)
    for row in range(len(bits)):
        bits[row] = major_bits[row]
    named, (absolute, likelihoods, relative) = _Rules(*rules), minors
    fill_minors(table, kernels, spectra, saturated, majors[0], odds, relative, likelihoods)
    _judge(named, relative, majors[0], absolute, bits)
    _join(majors, absolute, named.reported, named.units, ends)


@compiled
def _join(majors: Floats, minors: Floats, reported: Mask, units: Floats, ends: Floats) -> None:
    for end in range(3):
        for row in range(majors.shape[1]):
            column = majors.shape[2]
            for at in range(column):
                ends[end, row, at] = majors[end, row, at]
            for at in range(minors.shape[2]):
                if reported[at]:
                    ends[end, row, column] = _at_most(minors[end, row, at] * units[0, at], units[1, at])
                    column += 1


@compiled
def _at_most(value: float, most: float) -> float:
    """NaN stays NaN."""
    return most if value > most else value


@compiled
def _judge(rules: _Rules, relative: Floats, percent: Floats, ends: Floats, bits: Indices) -> None:
    """Fill `ends` with the minors in wt% of the whole target, and add to each spectrum's `bits`.

    Only what is surely there withholds the oxides: a detected minor counts at the geometric mean of its value
    and its low end. One that the standards assay does not withhold them, as it is reported beside them.
    """
    count = relative.shape[2]
    likely, surely = np.empty(count), np.empty(count)
    for row in range(len(percent)):
        is_lacking = False
        for at in range(count):
            value, low = relative[0, row, at], relative[1, row, at]
            likely[at] = value * (rules.counted[at] and low > 0)
            surely[at] = math.sqrt(value * low) * rules.unexpected[at]
            is_lacking |= math.isnan(value) and rules.reported[at]
        base = free_base(percent[row], rules.basicity)
        whole = 100 + sum_of(left_out_parts(base, likely, rules.weights))
        sure = sum_of(left_out_parts(base, surely, rules.weights))
        for end in range(3):
            for at in range(count):
                ends[end, row, at] = _at_most(relative[end, row, at] * 100 / whole, 100.0)
        if bits[row] & FOREIGN or not any_known(percent[row]):
            continue
        if is_lacking:
            bits[row] |= UNCONSTRAINED
        if 100 * sure / (100 + sure) > rules.most_left_out:
            bits[row] |= NOT_OXIDES
        elif 100 - 100 * 100 / whole > NOTABLE_PERCENT:
            bits[row] |= PARTIAL


def _read_table(array: Callable[..., Any], count: int, constituents: int) -> MinorTable:
    """Every index is checked, since the kernels check none."""
    points = len(array("wavelength_nm", None))
    references, windows = array("minor_references", None, 2), array("minor_windows", None, 3)
    first_line, lines = array("minor_first_line", count + 1), len(windows)
    first, end, side = windows.astype(np.intp).T
    spans = np.vstack(
        [references, np.column_stack([first - side, end + side]), np.column_stack([first, end])]
    )
    spans = spans.astype(np.intp)
    in_order = (np.diff(first_line, prepend=0, append=lines) >= 0).all() and (np.diff(spans) > 0).all()
    if (
        not in_order
        or spans.min() < 0
        or spans.max() > points
        or side.min() < 2
        or np.abs(windows).max() > points
    ):
        raise InputError("the windows of the minor elements point outside the spectrum")
    table = MinorTable(
        references.astype(np.intp),
        windows.astype(np.intp),
        first_line.astype(np.intp),
        array("minor_light", constituents + 1, len(MAJOR_PERCENT), len(references) + lines),
        array("minor_following", lines, len(references)),
        array("minor_signal", lines, GRID_POINTS),
        array("minor_scatter", lines, GRID_POINTS),
        array("minor_blank", lines, 4),
        *(array(f"minor_{name}", count, GRID_POINTS) for name in ("log_percent", "prior", "blur")),
    )
    if table.blur.min() <= 0 or table.prior.min() <= 0:
        raise InputError("the arrays minor_blur and minor_prior must be positive")
    return table
