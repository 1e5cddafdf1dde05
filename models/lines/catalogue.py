"""The tabulated lines as an instrument sees them: which one a name means, and what overlaps it."""

from functools import cache
from typing import NamedTuple

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.models.lines.names import LineName
from shotline.models.plasma.atomic import STAGES, AtomicData, atomic_data, atomic_masses_u
from shotline.models.plasma.slab import Plasma

ROCK_PPM = {
    "O": 460e3,
    "Si": 260e3,
    "Al": 80e3,
    "Fe": 70e3,
    "Ca": 50e3,
    "Mg": 30e3,
    "Na": 22e3,
    "K": 14e3,
    "Ti": 6000,
    "Mn": 1000,
    "H": 1000,
    "P": 800,
    "S": 500,
    "F": 500,
    "Ba": 450,
    "Sr": 320,
    "Cl": 250,
    "V": 140,
    "Cr": 130,
    "Zr": 130,
    "Zn": 70,
    "Ni": 60,
    "Rb": 50,
    "Ce": 40,
    "Cu": 30,
    "Co": 25,
    "Li": 16,
    "La": 20,
    "Y": 20,
    "Sc": 20,
    "Pb": 11,
    "C": 20e3,
    "N": 20e3,
}
"""Round values for the Earth's crust, by weight. Carbon and nitrogen stand for the air."""
OTHER_PPM = 2.0
UNRESOLVED = 0.5
"""Lines that are closer than this, in widths at half height, cannot be parted."""
MOST_PICKED = 3
DIM_BELOW_NM = 230.0
"""Air, fibres and detectors let little through below this."""


class Line(NamedTuple):
    """A line on an instrument's grid.

    Attributes:
        label: its species and its tabulated wavelength in the instrument's medium, as in "Li I 670.78".
        place, width: in points of the grid. The width is that expected at half height.
        run: the first point of the unbroken run that it is in, and the one after the last.
        row: in the atomic table, or None for a line that is not tabulated.
    """

    label: str
    wavelength_nm: float
    place: float
    width: float
    run: tuple[int, int]
    row: int | None


@cache
def _table() -> tuple[AtomicData, Floats]:
    """All lines, and the photons (lines,) that each gives in a typical plasma of rock."""
    masses_u = atomic_masses_u()
    atoms = {symbol: ROCK_PPM.get(symbol, OTHER_PPM) / mass_u for symbol, mass_u in masses_u.items()}
    data, plasma = atomic_data(tuple(masses_u)), Plasma(atoms, 0.9, 1e17)
    photons = plasma.lines().optical_depth * plasma.planck(data.line_nm) * data.line_nm**2
    return data, np.nan_to_num(photons)


def _in_air(vacuum_nm: Floats) -> Floats:
    """By the dispersion formula of Ciddor (1996)."""
    per_um2 = (1e3 / np.maximum(vacuum_nm, 185.0)) ** 2
    return vacuum_nm / (1 + 0.05792105 / (238.0185 - per_um2) + 0.00167917 / (57.362 - per_um2))


class Catalogue:
    def __init__(self, instrument: Instrument) -> None:
        if not instrument.wavelengths_known:
            raise InputError(f"lines need wavelengths, and {instrument.name} has none: calibrate it first")
        self._instrument, grid = instrument, instrument.grid
        self._data, self._photons = _table()
        self._air_nm = _in_air(self._data.line_nm)
        self._nm = self._air_nm if instrument.medium == "air" else self._data.line_nm
        self._edges = np.array([0, *grid.breaks, len(grid.pixel)])
        self._resolution_nm = np.array([each.resolution_nm for each in instrument.channels])[grid.channel]

    def find(self, name: LineName) -> list[Line]:
        """The line of that name or, for a bare symbol, the element's best ones, the best first."""
        species = self._data.line_species
        own = (species // STAGES == self._data.symbols.index(name.symbol)) & (self._photons > 0)
        rows = np.flatnonzero(own if name.charge is None else own & (species % STAGES == name.charge))
        if name.wavelength_nm is None:
            return self._best(name, rows)
        row = self._meant(name.wavelength_nm, name.last_digit_nm, rows)
        wavelength_nm = name.wavelength_nm if row is None else float(self._nm[row])
        if not (line := self._placed(name.symbol, wavelength_nm, row)):
            axis_nm, edges = self._instrument.grid.wavelength_nm, self._edges
            spans = zip(axis_nm[edges[:-1]][:8], axis_nm[edges[1:] - 1], strict=False)
            raise InputError(
                f"line {name.text!r}: {wavelength_nm:.2f} nm is outside or at the very edge of the range of "
                f"{self._instrument.name}, {', '.join(f'{a:.1f} to {b:.1f}' for a, b in spans)} nm"
            )
        return [line]

    def blends(self, line: Line) -> list[str]:
        """Other elements' lines that add a fifth or more to this one in an ordinary rock, strongest first."""
        if line.row is None:
            return []
        element, overlap = self._data.line_species // STAGES, self._overlap(line, UNRESOLVED)
        is_own = element == element[line.row]
        others = np.where(is_own, 0, overlap)
        rows = np.argsort(-others)[:2]
        return list(
            dict.fromkeys(self._label(row) for row in rows if others[row] > overlap[is_own].sum() / 5)
        )

    def _meant(self, wavelength_nm: float, last_digit_nm: float, rows: Indices) -> int | None:
        """A strong line wins over a faint one that is slightly nearer."""
        off_nm = np.minimum(*(abs(nm[rows] - wavelength_nm) for nm in (self._air_nm, self._data.line_nm)))
        near = off_nm <= max(last_digit_nm, 0.12)
        if not near.any():
            return None
        spread_nm = max(last_digit_nm / 2, 0.015)
        return int(rows[near][np.argmax(np.log(self._photons[rows[near]]) - (off_nm[near] / spread_nm) ** 2)])

    def _placed(self, symbol: str, wavelength_nm: float, row: int | None, margin: float = 1) -> Line | None:
        """None unless the line is `margin` widths inside a run of points that see light."""
        grid = self._instrument.grid
        place = float(np.interp(wavelength_nm, grid.wavelength_nm, np.arange(len(grid.pixel))))
        run = int(np.searchsorted(self._edges, place, side="right"))
        start, stop = self._edges[run - 1 : run + 1].tolist()
        point = int(place)
        if stop - start < 8 or point + 1 >= stop or not self._instrument.gain[grid.pixel[point]]:
            return None
        step_nm = grid.wavelength_nm[point + 1] - grid.wavelength_nm[point]
        # Only hydrogen is so widened by the plasma that the instrument's width is no guide.
        stark_nm = self._data.line_stark_nm[row] if row is not None and symbol == "H" else 0.0
        sharp = self._resolution_nm[point] / step_nm
        if min(place - start, stop - 1 - place) < margin * max(sharp, 2):
            return None
        width = max(float(np.hypot(sharp, min(stark_nm, 1.5) / step_nm)), 1.0)
        label = f"{symbol} {wavelength_nm:.2f}" if row is None else self._label(row)
        return Line(label, wavelength_nm, place, width, (start, stop), row)

    def _label(self, row: int) -> str:
        return f"{self._data.species_name(row)} {self._nm[row]:.2f}"

    def _overlap(self, line: Line, widths: float) -> Floats:
        """(lines,): their photons in rock, weighted by a bell that is `widths` wide to each side."""
        off = (self._nm - line.wavelength_nm) / (widths * self._resolution_nm[int(line.place)])
        overlap, near = np.zeros(len(off)), abs(off) < 4
        overlap[near] = self._photons[near] * 0.5 ** (off[near] ** 2)
        return overlap

    def _best(self, name: LineName, rows: Indices) -> list[Line]:
        """By a line's strength times its share of the light around it."""
        axis_nm, scored = self._instrument.grid.wavelength_nm, []
        inside = rows[(self._nm[rows] > axis_nm[0]) & (self._nm[rows] < axis_nm[-1])]
        for row in inside[np.argsort(-self._photons[inside], kind="stable")][:80].tolist():
            if line := self._placed(name.symbol, float(self._nm[row]), row, margin=4):
                is_same = self._data.line_species == self._data.line_species[row]
                own = self._overlap(line, UNRESOLVED / 2)[is_same].sum()
                share = own / self._overlap(line, 1.0).sum()
                scored.append((own * share * (0.03 if line.wavelength_nm < DIM_BELOW_NM else 1), line))
        if not scored:
            raise InputError(
                f"line {name.text!r}: the table has no line of it in the range of {self._instrument.name}"
            )
        scored.sort(key=lambda each: -each[0])
        picked: list[Line] = []
        for score, line in scored:
            is_apart = all(abs(line.place - each.place) > 2 * line.width for each in picked)
            if score >= 0.1 * scored[0][0] and is_apart:
                picked.append(line)
        return picked[:MOST_PICKED]
