"""A burst's shots as a depth profile."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.signal import find_peaks

from shotline.arrays import Floats, Indices, Mask
from shotline.campaign.contrast import Contrast, contrast, line_heights, lines_in, shares_of
from shotline.campaign.layers import LEAST_SHOTS, Layer, find_layer
from shotline.daemon.pipeline.novelty import SURFACE_SHOTS
from shotline.daemon.protocol.results import ShotResult, lines_of, quantities_and_lines, units_of
from shotline.flags import Flag
from shotline.models.identification.identifier import Identifier

MOST_SHOTS = 1000
MOST_LINES = 150
UNLIT = frozenset({Flag.MISFIRE, Flag.NO_DARK, Flag.SPIKE, Flag.DRIFT_UNKNOWN, Flag.NO_SIGNAL, Flag.REJECTED})


@dataclass(frozen=True, eq=False)
class Curve:
    """`values` (shots,) are NaN where they are withheld, or only a limit."""

    name: str
    unit: str
    values: Floats


@dataclass(frozen=True, eq=False)
class Profile:
    """A burst's numbers shot by shot, and the layer that they show.

    Attributes:
        numbers: (shots,), from 1.
        quantities, elements: the models' and lines' numbers, and each element's share of the light. In both,
            those that differ most between the layer and what lies beneath come first.
        contrast: the layer against what lies beneath.
    """

    numbers: Indices
    cleaning_shots: int
    layer: Layer | None
    quantities: list[Curve]
    elements: list[Curve]
    contrast: Contrast


class Shots:
    """The first shots of a burst at one place, and the `layer` that they show.

    Args:
        spectra: the clean spectrum (points,) of each shot that has one, by its number. With none, the layer
            is looked for in the composition.
    """

    def __init__(self, results: Sequence[ShotResult], spectra: dict[int, Floats]) -> None:
        self._results = sorted(results, key=lambda shot: shot["shot"])
        self._numbers = np.array([shot["shot"] for shot in self._results])
        self._cleaning_shots = max((shot["shot"] for shot in results if shot["cleaning"]), default=0)
        self._lit = np.array([r["shot"] in spectra and UNLIT.isdisjoint(r["flags"]) for r in self._results])
        self._spectra = np.array([spectra[number] for number in self._numbers[self._lit]])
        if len(self._spectra):
            mean = self._spectra.mean(axis=0)
            peaks = find_peaks(mean, distance=3)[0]
            highest = peaks[mean[peaks].argsort()[-MOST_LINES:]]
            usable, heights = self._lit, line_heights(self._spectra, highest)
        else:
            majors = [curve.values for curve in self._quantities() if curve.unit.endswith("%")]
            table = np.reshape(majors, (len(majors), len(results))).T
            usable = np.asarray(np.isfinite(table).any(axis=1))
            heights = np.nan_to_num(table[usable])
        self.is_judged = bool(usable.sum() >= LEAST_SHOTS)
        self.layer = find_layer(self._numbers[usable], heights, self._cleaning_shots)

    @property
    def surface(self) -> Floats | None:
        """(points,): the mean of the shots in which novelty looks for a coating."""
        chosen = np.isin(self._numbers[self._lit], SURFACE_SHOTS)
        return self._spectra[chosen].mean(axis=0) if chosen.any() else None

    def profile(self, identifier: Identifier | None) -> Profile:
        boundary = self.layer.last_shot if self.layer else self._numbers[len(self._numbers) // 2]
        above = self._numbers <= boundary
        elements, difference = [], Contrast([], [])
        if identifier and len(self._spectra) and 0 < above[self._lit].sum() < len(self._spectra):
            shares = shares_of(self._spectra)
            top, beneath = shares[above[self._lit]].mean(axis=0), shares[~above[self._lit]].mean(axis=0)
            difference = contrast(identifier, top, beneath)
            elements = self._elements(identifier, shares, top + beneath)
        quantities = self._quantities()
        if self.layer:
            quantities.sort(key=lambda curve: -_separation(curve.values, above))
            telling = [f"{line.element} lines" for side in difference for line in side[:1]]
            elements.sort(key=lambda curve: (curve.name not in telling, -_separation(curve.values, above)))
        return Profile(self._numbers, self._cleaning_shots, self.layer, quantities, elements, difference)

    def _quantities(self) -> list[Curve]:
        values: dict[tuple[str, str], Floats] = {}
        for row, shot in enumerate(self._results):
            units, lines = units_of(shot), lines_of(shot)
            for name, found in quantities_and_lines(shot).items():
                if "upper_limit" not in found and "saturated" not in lines.get(name, ()):
                    if (key := (name, units.get(name, ""))) not in values:
                        values[key] = np.full(len(self._results), np.nan)
                    values[key][row] = found["value"]
        return [Curve(name, unit, each) for (name, unit), each in values.items()]

    def _elements(self, identifier: Identifier, shares: Floats, mean: Floats) -> list[Curve]:
        """Brightest first."""
        lines = lines_in(identifier, mean)
        heights = line_heights(shares, np.array([line.point for line in lines], dtype=np.intp))
        percent = 100 * shares_of(heights)
        curves = []
        for element in dict.fromkeys(line.element for line in lines):
            values = np.full(len(self._numbers), np.nan)
            values[self._lit] = percent[:, [line.element == element for line in lines]].sum(axis=1)
            curves.append(Curve(f"{element} lines", "% of light", values))
        return sorted(curves, key=lambda curve: -np.nanmean(curve.values))


def _separation(values: Floats, above: Mask) -> float:
    """How far the shots `above` lie from the others, in standard deviations of all."""
    top, beneath = values[above & np.isfinite(values)], values[~above & np.isfinite(values)]
    if not len(top) or not len(beneath):
        return 0.0
    return float(abs(top.mean() - beneath.mean()) / (np.nanstd(values) or 1))
