"""The lines that each element would show on an instrument, from the atomic table."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.instruments.description import Instrument
from shotline.kernels.compiled import compiled
from shotline.models.identification.peaks import GridSegments
from shotline.models.plasma.atomic import STAGES, AtomicData, atomic_data, atomic_masses_u
from shotline.models.plasma.slab import Plasma

TEMPERATURES_EV = (0.5, 0.7, 1.05)
"""From mostly neutral to mostly ionised, at 1e17 electrons/cm³."""
GROWTH = 0.9
"""Self-absorption: a line grows as a power of its thin strength, between 1 (thin) and 1/2 (thick)."""
STRETCH_POINTS = 500
MAX_LINES = 400
FAINTEST = 1e-4
"""Of the element's strongest line in the table."""

_UNSTABLE = {"Tc", "Pm", "Po", "At", "Rn", "Fr", "Ra", "Ac", "Pa"}


class Signatures(NamedTuple):
    """One for each element and temperature, in that order: its resolved lines, the strongest first.

    Attributes:
        edges: (signatures + 1,), where each starts among the lines, and where the last ends.
        wavelength_nm: (lines,), in vacuum.
        place: (lines,), in points of the grid.
        blur: (lines,), in points: how far pressure and blending may move the peak.
        height: (lines,), relative within a signature.
        stretch: (lines,), numbers the parts of the grid along which the axis is taken to be equally off.
        line: (lines,), in `table()`.
    """

    edges: Indices
    wavelength_nm: Floats
    place: Floats
    blur: Floats
    height: Floats
    stretch: Indices
    line: Indices


@cache
def table() -> AtomicData:
    """Every element that a sample could hold."""
    return atomic_data(tuple(symbol for symbol in atomic_masses_u() if symbol not in _UNSTABLE))


@cache
def strengths() -> Floats:
    """(temperatures, lines of `table()`): thin radiance, for equal numbers of each element's atoms."""
    plasmas = [Plasma(dict.fromkeys(table().symbols, 1.0), t, 1e17) for t in TEMPERATURES_EV]
    line_nm = table().line_nm
    return np.array([p.lines().optical_depth * p.planck(line_nm) * line_nm for p in plasmas])


def find_signatures(instrument: Instrument, runs: GridSegments) -> Signatures:
    data, axis_nm = table(), instrument.vacuum_nm(instrument.grid.wavelength_nm)
    place = np.interp(data.line_nm, axis_nm, np.arange(len(axis_nm)))
    run = np.searchsorted(runs.edges, place, side="right") - 1
    width = runs.width[run]
    seen = (place > runs.edges[run] + 1.5 * width) & (place < runs.edges[run + 1] - 1 - 1.5 * width)
    stark = data.line_stark_nm / np.gradient(axis_nm)[place.astype(np.intp)]
    element = data.line_species // STAGES
    parts = []
    for index in range(len(data.symbols)):
        own = np.flatnonzero(element == index)
        for strength in strengths()[:, own]:
            kept = seen[own] & (strength > FAINTEST * strength.max(initial=0))
            lines = own[kept]
            height = strength[kept] / np.hypot(1, stark[lines] / width[lines])
            order = np.argsort(-height, kind="stable")
            lines = lines[order]
            leaders, centre, total = _blend(place[lines], height[order], width[lines])
            order = np.argsort(-total, kind="stable")
            parts.append((lines[leaders[order]], centre[order], (total[order] / total.sum()) ** GROWTH))
    line, centre, height = (np.concatenate(column) for column in zip(*parts, strict=True))
    blur = np.hypot(np.minimum(0.15 * stark[line], width[line] / 4), centre - place[line])
    edges = np.cumsum([0, *(len(part[0]) for part in parts)], dtype=np.intp)
    cuts = [
        np.linspace(start, stop, max(1, round((stop - start) / STRETCH_POINTS)), endpoint=False)
        for start, stop in pairwise(runs.edges)
    ]
    stretch = np.searchsorted(np.concatenate(cuts), centre) - 1
    return Signatures(edges, data.line_nm[line], centre, blur, height, stretch, line)


@compiled
def _blend(place: Floats, height: Floats, width: Floats) -> tuple[Indices, Floats, Floats]:
    """Join each line, strongest first, to a stronger one that it cannot be told from."""
    leaders, centre, total, count = np.empty(MAX_LINES, np.intp), np.zeros(MAX_LINES), np.zeros(MAX_LINES), 0
    for line in range(len(place)):
        group = 0
        while group < count and abs(centre[group] - place[line]) > 0.8 * width[line]:
            group += 1
        if group == MAX_LINES:
            continue
        if group == count:
            leaders[group] = line
            count += 1
        total[group] += height[line]
        centre[group] += (place[line] - centre[group]) * height[line] / total[group]
    return leaders[:count], centre[:count], total[:count]
