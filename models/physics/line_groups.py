"""Line groups: windows between the valleys of a simulated spectrum, whose areas ignore line shapes."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from shotline.arrays import Floats, Indices, Mask
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.models.plasma.radiance import photon_radiance
from shotline.models.plasma.slab import Plasma

STRONGEST = 200
EACH_ELEMENT = 24
"""The groups kept: so many of the strongest, and so many of each element's best."""
FEWEST = 4
CLUTTER_POINTS = 201
WINGS = 0.03
"""About the share of a group's light that its wings put into the next group."""
DEPTH = 0.4
"""A valley parts two groups if it is lower than this share of both."""
LASER_NM = (354.7, 532.1)
"""Harmonics of the usual laser. A group that its stray light could reach is not used."""


@dataclass(frozen=True, eq=False)
class LineGroups:
    """`windows` (groups, 2) holds each one's first point and end, on an axis of `wavelength_nm` (points,)."""

    windows: Indices
    wavelength_nm: Floats

    @property
    def centre_nm(self) -> Floats:
        return np.asarray(self.wavelength_nm[self.windows - np.arange(2)].mean(axis=1))

    def areas(self, spectrum: Floats) -> Floats:
        steps_nm = np.diff(self.wavelength_nm)
        width_nm = np.minimum(np.append(steps_nm, np.inf), np.append(np.inf, steps_nm))  # never a gap
        sums = np.append(0, np.cumsum(spectrum * width_nm))
        return np.asarray(sums[self.windows[:, 1]] - sums[self.windows[:, 0]])

    def holding(self, marked: Mask) -> Mask:
        """(groups,): those that hold a point that is `marked` (points,)."""
        return np.asarray(np.diff(np.append(0, np.cumsum(marked))[self.windows])[:, 0] > 0)

    @cached_property
    def width_nm(self) -> Floats:
        return self.areas(np.ones(len(self.wavelength_nm)))

    @cached_property
    def apart_points(self) -> Floats:
        """(groups, groups): the distance between their centres."""
        return np.asarray(np.abs(self.windows.mean(axis=1)[:, None] - self.windows.mean(axis=1)))

    @cached_property
    def wings(self) -> Floats:
        """(groups, groups): the share of each column's area that falls into each row's window."""
        apart, reach = self.apart_points, np.diff(self.windows)[:, 0]
        return np.asarray((apart > 0) * WINGS * (reach[:, None] / np.maximum(apart, 1)) / (1 + apart / reach))

    def floors(self, spectrum: Floats) -> Floats:
        """The area below which a group tells nothing: noise, weak lines and its neighbours' wings."""
        from scipy.ndimage import percentile_filter  # slow to import, and only workers need it

        clutter = percentile_filter(np.abs(spectrum), 40, CLUTTER_POINTS, mode="reflect")
        areas = np.abs(self.areas(spectrum))
        return np.asarray(self.areas(clutter) + self.wings @ areas + 1e-7 * areas.max())


def find_groups(instrument: Instrument, atoms: Mapping[str, float], wanted: list[str]) -> LineGroups:
    """For a plasma of about these atoms. `wanted` are the elements that must each have their best groups."""
    grid = instrument.grid
    alone = {
        symbol: element_spectrum(instrument, symbol, atoms[symbol] / sum(atoms.values())) for symbol in atoms
    }
    whole = np.sum(list(alone.values()), axis=0)
    windows = []
    for start, stop in pairwise(grid.edges):
        channel = instrument.channels[grid.channel[start]]
        width = np.maximum(channel.resolution_nm / np.abs(np.gradient(grid.wavelength_nm[start:stop])), 2)
        windows += [(start + first, start + end) for first, end in _cut(whole[start:stop], width)]
    for laser_nm in LASER_NM:
        near = np.abs(grid.wavelength_nm - laser_nm) < 0.3
        windows = [(first, end) for first, end in windows if not near[first:end].any()]
    if not windows:
        raise InputError(f"{instrument.name} sees no line of {', '.join(wanted)}")
    found = LineGroups(np.array(windows, dtype=np.intp), grid.wavelength_nm)
    total = found.areas(whole)
    kept = set(np.argsort(-total)[:STRONGEST])
    for symbol in atoms:
        own = found.areas(alone[symbol])
        best = np.argsort(-(own**3) / total**2)[: EACH_ELEMENT if symbol in wanted else 3]
        kept |= {at for at in best if own[at] > 0.3 * total[at] and own[at] > 1e-4 * total.max()}
    if len(kept) < FEWEST:
        raise InputError(f"{instrument.name} resolves {len(kept)} line groups, and physics needs {FEWEST}")
    return LineGroups(found.windows[sorted(kept)], grid.wavelength_nm)


def element_spectrum(instrument: Instrument, symbol: str, share: float) -> Floats:
    """(points,): one element's lines, from a hot and a cool plasma where it has this share of the atoms."""
    plasmas = (
        Plasma({symbol: 1}, ev, electrons, depth_cm=depth * share, continuum=False)
        for ev, electrons, depth in ((1.2, 1e17, 0.01), (0.8, 3e16, 0.1))
    )
    return np.asarray(sum(photon_radiance(each, instrument) for each in plasmas))[instrument.grid.pixel]


def _cut(spectrum: Floats, width: Floats) -> list[tuple[int, int]]:
    """Windows between valleys that are deep enough for a small shift to move little light across them."""
    inner = spectrum[1:-1]
    valleys = [0, *(np.flatnonzero((inner < spectrum[:-2]) & (inner <= spectrum[2:])) + 1), len(spectrum)]
    while len(valleys) > 2:
        tops = np.maximum.reduceat(spectrum, valleys[:-1])
        shallow = spectrum[valleys[1:-1]] / np.maximum(np.minimum(tops[:-1], tops[1:]), 1e-300)
        if shallow.max() < DEPTH:
            break
        del valleys[1 + shallow.argmax()]
    windows = []
    for first, end in pairwise(valleys):
        lit = first + np.flatnonzero(spectrum[first:end] > 0.03 * spectrum[first:end].max())
        if len(lit) and lit[0] > 0 and lit[-1] < len(spectrum) - 1:
            margin = round(width[lit[0]])
            windows.append((max(first, lit[0] - margin), min(end, lit[-1] + 1 + margin)))
    return windows
