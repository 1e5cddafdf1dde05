"""Choosing each minor element's lines for an instrument, and what plasma physics expects of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.instruments.description import Instrument
from shotline.models.identification.signatures import strengths, table
from shotline.models.physics.calibration import PhysicsCalibration
from shotline.models.physics.cooling import PLASMA, line_table, part_areas
from shotline.models.physics.discrepancy import Discrepancy, level
from shotline.models.physics.line_groups import LASER_NM, LineGroups
from shotline.models.physics.minors.abundance import log_grid, typical_percent
from shotline.models.physics.minors.forward import MAJOR_PERCENT, expected_light
from shotline.models.physics.priors import AIR, PLASMA_SD, Constituent, ElementSet
from shotline.models.plasma.atomic import STAGES, atomic_masses_u

CANDIDATES = 30
LINES_EACH = 6
BASELINE_WIDTHS = 1.5
"""A line's baseline is the deepest valley within so many of its widths."""
REFERENCES = 96
NOISE_SHARE = 0.01
"""Noise and unlisted lines, as a share of the usual reference group's intensity."""
MOST_BLIND_PERCENT = 30.0
"""An element whose best line is lost in the majors' light even at this amount cannot be seen."""
MOST_WEAKER = 60.0
"""A line that is so much weaker than the best shows little but what lies under it."""
REFERENCE_SD, MAJOR_SD, LOCAL_SD, LOCAL_NM = 0.45, 0.25, 0.3, 60.0
"""Of log intensities: one group's own, all those of one major, and the response over so many nanometres."""


@dataclass(frozen=True, eq=False)
class MinorLines:
    """The fields of a `MinorTable` that need no assay, for the `symbols` that the instrument can see."""

    symbols: list[str]
    references: Indices
    windows: Indices
    first_line: Indices
    light: Floats
    following: Floats
    signal: Floats

    @classmethod
    def of(
        cls,
        instrument: Instrument,
        groups: LineGroups,
        calibration: PhysicsCalibration,
        symbols: Sequence[str],
    ) -> Self | None:
        """None if the instrument can see none of them."""
        majors = _Light(
            calibration, calibration.blocks, groups, np.exp(calibration.mean[calibration.blocks.parts])
        )
        usual = majors.of_majors()
        typical = majors.typical_of(usual)
        references = np.sort(np.argsort(-typical * majors.majors_share())[:REFERENCES])
        noise = NOISE_SHARE * np.sqrt(typical[references]).mean() ** 2

        seen, windows, interference, signals, slopes, first_line = [], [], [], [], [], [0]
        for symbol in symbols:
            if not len(candidates := _candidate_windows(instrument, symbol)):
                continue
            own = _Light.with_minor(instrument, calibration, candidates[:, :2], symbol)
            signal, around = own.of_minor(symbol), own.of_majors()
            hidden_by = own.typical_of(around) + own.of_other_minors() + noise
            chosen = _best_lines(symbol, signal / hidden_by[:, None])
            if len(chosen):
                seen.append(symbol)
                first_line.append(first_line[-1] + len(chosen))
                windows.append(candidates[chosen])
                interference.append(around[:, :, chosen])
                signals.append(signal[chosen])
                slopes.append(own.plasma_slopes(symbol)[chosen])
        if not seen:
            return None
        lines = np.vstack(windows)
        places_nm = instrument.grid.wavelength_nm[lines[:, 0]]
        following = _following(majors, references, np.vstack(slopes), places_nm)
        gain = np.exp(_smoothed(majors.log_learnt_factors(), groups.centre_nm, places_nm))
        light = np.concatenate([usual[:, :, references], np.concatenate(interference, axis=2) * gain], axis=2)
        signal = np.vstack(signals) * gain[:, None]
        return cls(seen, groups.windows[references], lines, np.array(first_line), light, following, signal)


class _Light:
    """Mean intensities in some windows, from the plasma that the standards showed."""

    def __init__(
        self,
        calibration: PhysicsCalibration,
        blocks: Discrepancy,
        groups: LineGroups,
        factors: Floats | float,
    ) -> None:
        self._blocks, self._groups, self._factors = blocks, groups, factors
        known, self._majors = calibration.blocks, calibration.blocks.element_set
        self._offsets, self._exponents = calibration.mean[known.unknowns], calibration.mean[known.exponents]
        amounts = self._majors.typical[known.amounts]
        shining = known.apparent(amounts, self._offsets, self._exponents)
        by_symbol = dict(zip(self._majors.symbols, shining[len(PLASMA) :], strict=True))
        self._symbols = blocks.element_set.symbols
        usual = blocks.element_set.typical[len(PLASMA) :]
        self._unknowns = np.array([*shining[: len(PLASMA)], *map(by_symbol.get, self._symbols, usual)])
        self._grams = float(np.exp(amounts) @ [each.mass_g for each in self._majors.constituents])

    @classmethod
    def with_minor(
        cls, instrument: Instrument, calibration: PhysicsCalibration, windows: Indices, symbol: str
    ) -> Self:
        majors = calibration.blocks.element_set
        total = sum(each.typical for each in majors.constituents)
        minor = Constituent(formula=symbol, typical=max(typical_percent(symbol), 0.01) * total / 100)
        others = {name: share for name, share in majors.bystanders.items() if name != symbol}
        element_set = ElementSet.model_construct(
            constituents=(*majors.constituents, minor), bystanders=others
        )
        groups = LineGroups(np.ascontiguousarray(windows), instrument.grid.wavelength_nm)
        blocks = Discrepancy(
            line_table(instrument, groups, element_set), element_set, np.zeros(len(windows), np.intp)
        )
        return cls(calibration, blocks, groups, 1.0)

    def _of(self, symbols: Sequence[str], unknowns: Floats) -> Floats:
        """(rows, windows), of these elements alone."""
        lines = self._blocks.table
        own = np.isin(lines.part_species // STAGES, [self._symbols.index(each) for each in symbols])
        parts = part_areas(lines, np.atleast_2d(unknowns)) * own * self._factors
        count = len(self._groups.windows)
        return np.array([np.bincount(lines.part_group, row, count) for row in parts]) / self._groups.width_nm

    def _at(self, symbol: str, log_fractions: Floats) -> Floats:
        unknowns = np.tile(self._unknowns, (len(log_fractions), 1))
        unknowns[:, len(PLASMA) + self._symbols.index(symbol)] = log_fractions
        return self._of([symbol], unknowns)

    def of_majors(self) -> Floats:
        """(constituents + 1, amounts, windows), as `MinorTable.light`."""
        rows = []
        for at, major in enumerate(self._majors.constituents):
            fractions = np.log(MAJOR_PERCENT / 100 * self._grams / major.mass_g)
            shining = fractions + self._offsets[len(PLASMA) + at] + self._exponents[at] * level(fractions)
            rows.append(self._at(major.symbol, shining))
        air = self._of([each for each in AIR if each in self._blocks.element_set.bystanders], self._unknowns)
        return np.array([*rows, np.tile(air, (len(MAJOR_PERCENT), 1))])

    def typical_of(self, light: Floats) -> Floats:
        """(windows,), from what `of_majors` gave."""
        return expected_light(
            light, self._majors.percent(self._majors.typical[len(PLASMA) :][: len(light) - 1])
        )

    def of_minor(self, symbol: str) -> Floats:
        """(windows, grid)."""
        return self._at(symbol, log_grid(symbol) + np.log(self._grams / 100 / atomic_masses_u()[symbol])).T

    def of_other_minors(self) -> Floats:
        """(windows,), at their usual amounts."""
        minors = [each for each in self._blocks.element_set.bystanders if each not in AIR]
        return np.asarray(self._of(minors, self._unknowns)[0])

    def majors_share(self) -> Floats:
        """(windows,): 1 where the majors give nearly all of the light, and otherwise 0."""
        majors = self._of([each.symbol for each in self._majors.constituents], self._unknowns)[0]
        return np.asarray(majors > 0.85 * self._of(self._symbols, self._unknowns)[0], np.float64)

    def shares_by_major(self) -> Floats:
        """(windows, constituents)."""
        light = np.vstack([self._of([each.symbol], self._unknowns) for each in self._majors.constituents]).T
        return np.asarray(light / (light.sum(axis=1, keepdims=True) + 1e-300))

    def plasma_slopes(self, *symbols: str) -> Floats:
        """(windows, plasma): of the log intensity of these elements, or of all."""
        nudges = 0.02 * np.eye(len(PLASMA) + 1, len(self._unknowns), k=-1)
        light = np.log(self._of(symbols or self._symbols, self._unknowns + nudges) + 1e-300)
        return np.asarray((light[1:] - light[0]).T / 0.02)

    def log_learnt_factors(self) -> Floats:
        """(windows,): how much brighter the standards showed each than physics alone."""
        plain = np.bincount(
            self._blocks.table.part_group,
            part_areas(self._blocks.table, self._unknowns[None])[0],
            len(self._groups.windows),
        )
        return np.asarray(
            np.log(
                (self._of(self._symbols, self._unknowns)[0] * self._groups.width_nm + 1e-300)
                / (plain + 1e-300)
            )
        )

    @property
    def centre_nm(self) -> Floats:
        return self._groups.centre_nm


def _candidate_windows(instrument: Instrument, symbol: str) -> Indices:
    """(candidates, 3), as `MinorTable.windows`: about the element's strongest lines, none overlapping."""
    data, grid = table(), instrument.grid
    if symbol not in data.symbols:
        return np.zeros((0, 3), np.intp)
    axis_nm = instrument.vacuum_nm(grid.wavelength_nm)
    own = np.flatnonzero(data.line_species // STAGES == data.symbols.index(symbol))
    strength = strengths()[1:, own].sum(axis=0)
    windows: list[tuple[int, int, int]] = []
    for line in own[np.argsort(-strength)]:
        line_nm = data.line_nm[line]
        at = min(int(np.searchsorted(axis_nm, line_nm)), len(axis_nm) - 1)
        channel = instrument.channels[grid.channel[at]]
        half_nm = (
            np.hypot(channel.resolution_nm, min(data.line_stark_nm[line] / 2, 1.5)) / 2 + channel.step_nm / 4
        )
        first, end = np.searchsorted(axis_nm, [line_nm - half_nm, line_nm + half_nm]).tolist()
        side = max(round(BASELINE_WIDTHS * (end - first)), 2)
        if first - side < 1 or end + side > len(axis_nm) - 1 or end == first:
            continue
        is_whole = np.diff(axis_nm[first - side : end + side]).max() < 3 * channel.step_nm
        is_whole &= grid.channel[first - side] == grid.channel[end + side]
        is_new = all(end <= other[0] or first >= other[1] for other in windows)
        if is_whole and is_new and np.abs(np.subtract(LASER_NM, line_nm)).min() > 0.6:
            windows.append((first, end, side))
        if len(windows) == CANDIDATES:
            break
    return np.array(windows, np.intp).reshape(-1, 3)


def _best_lines(symbol: str, contrast: Floats) -> Indices:
    """Of candidates whose signal is `contrast` (candidates, grid) times what hides it.

    Most are those that show the least amount. Two are for high amounts, where strong lines absorb themselves.
    """
    grid = log_grid(symbol)
    shown_from = np.array([np.interp(0, np.log(row + 1e-300), grid, right=np.inf) for row in contrast])
    usable = np.flatnonzero(shown_from < np.log(MOST_BLIND_PERCENT))
    sensitive = usable[np.argsort(shown_from[usable])]
    sensitive = sensitive[shown_from[sensitive] < shown_from.min() + np.log(MOST_WEAKER)]
    at = int(np.searchsorted(grid, np.log(2.0)))
    steepness = np.log((contrast[:, at + 1] + 1e-300) / (contrast[:, at] + 1e-300))
    rest = sensitive[LINES_EACH - 2 :]
    linear = rest[np.argsort(-(steepness * contrast[:, at] / (contrast[:, at] + 3))[rest])]
    return np.concatenate([sensitive[: LINES_EACH - 2], linear[:2]])


def _nearness(first_nm: Floats, second_nm: Floats) -> Floats:
    return np.asarray(np.exp(-0.5 * (np.subtract.outer(first_nm, second_nm) / LOCAL_NM) ** 2))


def _smoothed(values: Floats, own_nm: Floats, wanted_nm: Floats) -> Floats:
    weights = _nearness(wanted_nm, own_nm) + 1e-6
    return np.asarray(weights @ values / weights.sum(axis=1))


def _following(majors: _Light, references: Indices, slopes: Floats, lines_nm: Floats) -> Floats:
    """(lines, references): the best linear prediction of a line's log intensity from the references'.

    They share the brightness, the plasma's state and, where they lie close, the instrument's response.
    """
    own_slopes, own_nm = majors.plasma_slopes()[references] * PLASMA_SD, majors.centre_nm[references]
    by_major = majors.shares_by_major()[references]
    among = 100 + own_slopes @ own_slopes.T + LOCAL_SD**2 * _nearness(own_nm, own_nm)
    among += MAJOR_SD**2 * by_major @ by_major.T + REFERENCE_SD**2 * np.eye(len(references))
    between = 100 + slopes * PLASMA_SD @ own_slopes.T + LOCAL_SD**2 * _nearness(lines_nm, own_nm)
    return np.asarray(np.linalg.solve(among, between.T).T)
