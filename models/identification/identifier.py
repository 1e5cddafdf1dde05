"""Naming the elements behind a spectrum's peaks."""

from dataclasses import dataclass

import numpy as np

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.kernels.vector import as_floats
from shotline.models.identification.labels import label_peaks
from shotline.models.identification.peaks import DetectedPeaks, find_segments
from shotline.models.identification.search import Needs, search
from shotline.models.identification.signatures import find_signatures, table

LOG_ODDS_AGAINST = {
    4.0: "H C N O Na Mg Al Si K Ca Ti Fe",
    7.0: "He Li Be B F Ne P S Cl Ar V Cr Mn Co Ni Cu Zn Br Rb Sr Zr Mo Ag Cd Sn Ba W Au Hg Pb",
}
"""The evidence that an element needs: least for those of rock and air, more for minor ones and metals."""
LOG_ODDS_AGAINST_RARE = 12.0
TRACES = ("H", "Li", "Mn", "Rb", "Sr", "Ba")
"""Nearly every rock has them, and they show few lines. Among the peaks left over they need the least."""
LOG_ODDS_LEFTOVER = 3.0
"""What the other elements need in addition there, since that search is more lenient."""


@dataclass(frozen=True)
class Peak:
    """A peak that the elements found account for.

    Attributes:
        wavelength_nm: where it stands on the instrument's axis.
        species: such as "Fe II", or for a blend "Fe II + Si I", with the larger share first.
    """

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
        against = {symbol: odds for odds, symbols in LOG_ODDS_AGAINST.items() for symbol in symbols.split()}
        needed = np.array([against.get(symbol, LOG_ODDS_AGAINST_RARE) for symbol in table().symbols])
        common, least = needed < LOG_ODDS_AGAINST_RARE, min(LOG_ODDS_AGAINST)
        last = np.where(np.isin(table().symbols, TRACES), least, needed + LOG_ODDS_LEFTOVER)
        self._needs = Needs(np.where(common, least, needed), needed, last, common)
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
        peaks, evidence, shift = self._weigh(spectrum)
        labels = label_peaks(self._lines, peaks, np.flatnonzero(evidence), shift, self._width)
        axis_nm = self.instrument.grid.wavelength_nm
        peak_nm = np.interp(peaks.place, np.arange(len(axis_nm)), axis_nm)
        return Identification(
            {table().symbols[element]: float(evidence[element]) for element in np.flatnonzero(evidence)},
            [
                Peak(float(nm), label, float(height))
                for nm, label, height in zip(peak_nm, labels, peaks.height, strict=True)
                if label
            ],
        )

    def _weigh(self, spectrum: Floats) -> tuple[DetectedPeaks, Floats, Floats]:
        """The peaks, each element's evidence or 0, and the shift of each stretch of the axis in points."""
        spectrum, shape = as_floats(spectrum), self.instrument.grid.pixel.shape
        if spectrum.shape != shape:
            raise InputError(f"spectrum: found shape {spectrum.shape}, expected {shape}")
        if not self.instrument.wavelengths_known:
            spectrum = np.zeros(shape)
        return search(spectrum, self._runs, self._lines, self._needs, self._width)
