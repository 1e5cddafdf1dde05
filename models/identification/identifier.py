"""Naming the elements behind a spectrum's peaks."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.models.identification.evidence import weigh
from shotline.models.identification.peaks import DetectedPeaks, find_peaks, find_segments
from shotline.models.identification.signatures import find_signatures, species_name, table

LOG_ODDS_AGAINST = {
    4.0: "H C N O Na Mg Al Si K Ca Ti Fe",
    7.0: "He Li Be B F Ne P S Cl Ar V Cr Mn Co Ni Cu Zn Br Rb Sr Zr Mo Ag Cd Sn Ba W Au Hg Pb",
}
"""The evidence that an element needs: least for those of rock and air, more for minor ones and metals."""
LOG_ODDS_AGAINST_RARE = 12.0
LEAST_EXPLAINED = 0.25
"""Elements that account for less of the peaks' height are taken for coincidences on a wrong axis."""
AXIS_SIGMA_PX = 2.0
"""How far the axis is taken to be off, until the lines found show how far it is."""


@dataclass(frozen=True)
class Peak:
    """`wavelength_nm` is where it stands on the instrument's axis, and `species` is such as "Fe II"."""

    wavelength_nm: float
    species: str
    height: float


@dataclass(frozen=True)
class Identification:
    """The elements found in one spectrum.

    Attributes:
        evidence: the log likelihood ratio of each element found, by atomic number.
        peaks: those that the elements account for, by wavelength.
    """

    evidence: dict[str, float]
    peaks: list[Peak]

    @property
    def elements(self) -> list[str]:
        return list(self.evidence)


class Identifier:
    """Element identification: which elements' emission lines are in a spectrum, and which peak is whose.

    It needs no model and no standards. It keeps nothing from call to call, so threads may share it.

    Args:
        instrument: gives the wavelength grid and the line widths. If its wavelengths are not known,
            no element is ever found.

    Example:
        >>> Identifier(instrument).identify(spectrum).elements
        ['O', 'Mg', 'Si', 'Fe']
    """

    def __init__(self, instrument: Instrument) -> None:
        self.instrument = instrument
        self._runs = find_segments(instrument)
        self._lines = find_signatures(instrument, self._runs)
        needed = {symbol: odds for odds, symbols in LOG_ODDS_AGAINST.items() for symbol in symbols.split()}
        self._needed = np.array([needed.get(symbol, LOG_ODDS_AGAINST_RARE) for symbol in table().symbols])
        self._width = np.ones(self._lines.stretch.max(initial=0) + 1)
        self._width[self._lines.stretch] = self._runs.width[
            np.searchsorted(self._runs.edges, self._lines.place) - 1
        ]
        self.elements(np.zeros(len(instrument.grid.pixel)))  # loads the kernels

    def elements(self, spectrum: Floats) -> list[str]:
        """The symbols of the elements in a `spectrum` (points,), by atomic number. See `identify`."""
        return [table().symbols[element] for element in np.flatnonzero(self._weigh(spectrum)[1])]

    def identify(self, spectrum: Floats) -> Identification:
        """Find the elements in a spectrum, and label their peaks.

        Args:
            spectrum: (points,), preprocessed and on the instrument's grid, on any scale.

        Returns:
            The evidence for each element found, and the peaks that they account for. Both are empty
            for a spectrum that is not finite.

        Raises:
            InputError: if the spectrum has another shape.
        """
        peaks, evidence, label = self._weigh(spectrum)
        axis_nm = self.instrument.grid.wavelength_nm
        peak_nm = np.interp(peaks.place, np.arange(len(axis_nm)), axis_nm)
        return Identification(
            {table().symbols[element]: float(evidence[element]) for element in np.flatnonzero(evidence)},
            [
                Peak(float(nm), species_name(self._lines.line[line]), float(height))
                for nm, line, height in zip(peak_nm, label, peaks.height, strict=True)
                if line >= 0
            ],
        )

    def _weigh(self, spectrum: Floats) -> tuple[DetectedPeaks, Floats, Indices]:
        spectrum, shape = np.array(spectrum, dtype=np.float64), self.instrument.grid.pixel.shape
        if spectrum.shape != shape:
            raise InputError(f"spectrum: found shape {spectrum.shape}, expected {shape}")
        if not (self.instrument.wavelengths_known and np.abs(spectrum).max() < 1e300):
            spectrum[:] = 0
        peaks = find_peaks(spectrum, self._runs)
        shift, sigma = np.zeros(len(self._width)), np.hypot(AXIS_SIGMA_PX, self._width / 8)
        _, label = weigh(self._lines, peaks, self._needed, shift, sigma)
        evidence, label = weigh(self._lines, peaks, self._needed, *self._align(peaks, label, sigma))
        if peaks.height[label >= 0].sum() < LEAST_EXPLAINED * peaks.height.sum():
            return peaks, np.zeros_like(evidence), np.full_like(label, -1)
        return peaks, evidence, label

    def _align(self, peaks: DetectedPeaks, label: Indices, sigma: Floats) -> tuple[Floats, Floats]:
        """(stretches,) twice: how far labelled peaks lie above their lines, and the scatter of that."""
        named = label >= 0
        lines = label[named]
        offset, stretch = peaks.place[named] - self._lines.place[lines], self._lines.stretch[lines]
        total = partial(np.bincount, stretch, minlength=len(sigma))
        # The highest peaks have the surest labels.
        height = peaks.height[named]
        weight = trust = height * total()[stretch] / total(height)[stretch]
        for _ in range(3):  # Cauchy's weights, because some labels are wrong.
            count = total(weight) + 0.25
            shift = total(weight * offset) / count
            square = (offset - shift[stretch]) ** 2
            weight = np.sqrt(trust) / (1 + square)
        variance = (total(weight * square) + 0.25 * sigma**2) / count
        return shift, np.maximum(np.sqrt(variance * (1 + 1 / (count + 1))), self._width / 8)
