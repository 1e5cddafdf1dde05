"""The light of a cooling plasma in each line group, fast enough to sample.

A spectrometer without a gate sees the plasma from hot to cold. That history is a few uniform slabs, along
which temperature, electron density, column and brightness change by even factors. Each has the populations
of `plasma.py`, and each line a curve of growth in place of a profile.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from shotline.instruments.description import Instrument
from shotline.instruments.recording import Floats, Indices
from shotline.kernels.compiled import compiled
from shotline.models.atomic import STAGES, atomic_data
from shotline.models.physics.groups import Groups
from shotline.models.plasma import DALTON_EV, HC_EV_NM, LIGHT_CM_S, SAHA_CM3

STEPS = np.array([1.5, 0.5, -0.5, -1.5])
"""Each slab's distance from the middle, in steps."""
LOG_EV = np.linspace(math.log(0.2), math.log(5), 97)
PLASMA = (
    "temperature",
    "temperature_step",
    "electrons",
    "electrons_step",
    "column_step",
    "light_step",
    "column",
)
"""The first unknowns; logarithms at the middle, and their steps from slab to slab.
Each element's log amount follows."""


class Table(NamedTuple):
    """The lines that matter, in order of their part: one species' light in one group.

    Attributes:
        partition: (temperatures, species), logarithms at `LOG_EV`.
        ionisation_ev: (elements, STAGES).
        level_ev: (levels,), and `level` (lines,), each line's upper one.
        strength: (lines,), λ³ g A / 8πc in cm², and `share`, from its thin emission to photons in its group.
        stark, doppler: (lines,), relative half widths at 1 eV and 1e17 electrons/cm³.
        spill: (lines,), 2/π over the relative half width of its group's window.
        part: (lines,), and `part_group`, `part_species`: (parts,).
        photon_ev: (groups,).
    """

    partition: Floats
    ionisation_ev: Floats
    level_ev: Floats
    level: Indices
    strength: Floats
    share: Floats
    stark: Floats
    doppler: Floats
    spill: Floats
    part: Indices
    part_group: Indices
    part_species: Indices
    photon_ev: Floats


def line_table(instrument: Instrument, groups: Groups, symbols: tuple[str, ...], typical: Floats) -> Table:
    """Of the lines that hold a share of their element's light in a group, for `typical` unknowns."""
    data, grid = atomic_data(symbols), instrument.grid
    centre_nm = instrument.vacuum_nm(groups.centre_nm)
    axis_nm = instrument.vacuum_nm(grid.wavelength_nm)
    step_nm = np.abs(np.diff(axis_nm))[np.minimum(groups.windows[:, 0], len(axis_nm) - 2)]
    ends_nm = axis_nm[groups.windows - np.arange(2)] + np.outer(step_nm, [-0.5, 0.5])
    fwhm_nm = np.array([channel.resolution_nm for channel in instrument.channels])[grid.channel]
    near = (data.line_nm > ends_nm[:, :1] - 2) & (data.line_nm < ends_nm[:, 1:] + 2)
    group, line = np.nonzero(near)
    offsets_nm = ends_nm[group] - data.line_nm[line, None]
    width_nm = np.hypot(fwhm_nm[groups.windows[group, 0]], data.line_stark_nm[line] / 2)
    share = np.diff(ndtr(2.355 * offsets_nm / width_nm[:, None]))[:, 0]
    with np.errstate(divide="ignore"):
        partition = np.log([data.partition(ev).ravel() for ev in np.exp(LOG_EV)])

    def table(kept: Indices, by_line: bool) -> Table:
        lines, species = line[kept], data.line_species[line[kept]]
        keys = np.arange(len(kept)) if by_line else group[kept] * STAGES * len(symbols) + species
        _, first, part = np.unique(keys, return_index=True, return_inverse=True)
        level_ev, level = np.unique((data.line_upper_ev[lines] * 25).round() / 25, return_inverse=True)
        return Table(
            partition,
            np.minimum(data.ionisation_ev, 1e3),
            level_ev,
            level,
            (data.line_nm[lines] * 1e-7) ** 3 * data.line_ga_per_s[lines] / (8 * np.pi * LIGHT_CM_S),
            (share * (HC_EV_NM / centre_nm[group]) ** 3)[kept],
            data.line_stark_nm[lines] / (2 * data.line_nm[lines]),
            np.sqrt(1 / (data.mass_u * DALTON_EV))[species // STAGES],
            (4 / np.pi * centre_nm / np.diff(ends_nm)[:, 0])[group[kept]],
            part,
            group[kept][first],
            species[first],
            HC_EV_NM / centre_nm,
        )

    candidates = np.flatnonzero(share > 0.02)
    light = part_areas(table(candidates, by_line=True), typical)
    cell = group[candidates] * len(symbols) + data.line_species[line[candidates]] // STAGES
    element = cell % len(symbols)
    own = np.bincount(cell, light)[cell]
    brightest = np.array([light[element == at].max(initial=0) for at in range(len(symbols))])[element]
    in_group = np.bincount(group[candidates], light)[group[candidates]]
    kept = (light > 0.02 * own) & (light > 3e-3 * np.minimum(brightest, in_group))
    return table(candidates[kept], by_line=False)


@compiled
def part_areas(table: Table, unknowns: Floats) -> Floats:
    """(parts,): photons, on any scale, for the unknowns of `PLASMA` and each element's log amount."""
    areas = np.zeros(len(table.part_group))
    per_state, boltzmann = np.empty(table.partition.shape[1]), np.empty(len(table.level_ev))
    absorbing, depths, light = (
        np.empty(len(table.photon_ev)),
        np.empty(len(table.part)),
        np.zeros(len(table.part)),
    )
    for steps in STEPS:
        log_ev = min(max(unknowns[0] + unknowns[1] * steps, LOG_EV[0]), LOG_EV[-1] - 1e-9)
        ev, log_electrons = math.exp(log_ev), unknowns[2] + unknowns[3] * steps
        _saha(
            table,
            log_ev,
            log_electrons,
            unknowns[len(PLASMA) :] + unknowns[6] + unknowns[4] * steps,
            per_state,
        )
        for level in range(len(boltzmann)):
            boltzmann[level] = math.exp(-table.level_ev[level] / ev)
        for group in range(len(absorbing)):
            absorbing[group] = math.expm1(table.photon_ev[group] / ev)
        thin = np.empty(len(light))
        for line in range(len(light)):
            part = np.uintp(table.part[line])
            upper = per_state[np.uintp(table.part_species[part])] * boltzmann[np.uintp(table.level[line])]
            thin[line] = table.strength[line] * upper
            depths[line] = thin[line] * absorbing[np.uintp(table.part_group[part])]
        crowding, speed, weight = math.exp(log_electrons) / 1e17, math.sqrt(ev), math.exp(unknowns[5] * steps)
        for line in range(len(light)):
            # A Lorentzian's curve of growth, from thin to the square-root law. Thickness also widens the
            # line, and what spreads beyond its window is lost to the continuum.
            width = crowding * table.stark[line] + speed * table.doppler[line]
            growth = math.sqrt(1 + depths[line] / (4 * width))
            light[line] += weight * thin[line] / (growth * (1 + width * growth * table.spill[line]))
    for line in range(len(light)):
        areas[table.part[line]] += table.share[line] * light[line]
    return areas


@compiled
def _saha(table: Table, log_ev: float, log_electrons: float, log_columns: Floats, per_state: Floats) -> None:
    """Fill `per_state` (species,) with each one's column in atoms/cm² over its partition function."""
    place = (log_ev - LOG_EV[0]) / (LOG_EV[1] - LOG_EV[0])
    below, above = table.partition[int(place)], table.partition[int(place) + 1]
    free, ev = math.log(SAHA_CM3) + 1.5 * log_ev - log_electrons, math.exp(log_ev)
    for element in range(len(log_columns)):
        level, total, first = 0.0, 0.0, element * STAGES
        for species in range(first, first + STAGES):
            per_state[species] = math.exp(level)
            total += math.exp(level + below[species] + place % 1 * (above[species] - below[species]))
            level += free - table.ionisation_ev[element, species - first] / ev
        per_state[first : first + STAGES] *= math.exp(log_columns[element]) / total


@compiled
def group_areas(table: Table, unknowns: Floats, factors: Floats) -> Floats:
    """(n, groups), for rows of unknowns that end in a log scale, with a factor (parts,) on each part."""
    areas = np.zeros((len(unknowns), len(table.photon_ev)))
    for row in range(len(unknowns)):
        light, scale = part_areas(table, unknowns[row, :-1].copy()), math.exp(unknowns[row, -1])
        for part in range(len(light)):
            areas[row, table.part_group[part]] += scale * factors[part] * light[part]
    return areas
