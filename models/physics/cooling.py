"""The light of a cooling plasma in each line group, fast enough to sample.

A spectrometer without a gate sees the plasma from hot to cold. That history is a few uniform slabs, along
which temperature, electron density, column and brightness change by even factors. Each has the populations
of `plasma.slab`, and each line a curve of growth in place of a profile.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from scipy.special import ndtr

from shotline.arrays import Floats, Indices
from shotline.instruments.description import Instrument
from shotline.kernels.compiled import compiled
from shotline.kernels.vector import as_floats, decay
from shotline.models.physics.line_groups import LineGroups
from shotline.models.physics.priors import ElementSet
from shotline.models.plasma.atomic import STAGES, atomic_data
from shotline.models.plasma.slab import DALTON_EV, HC_EV_NM, LIGHT_CM_S, SAHA_CM3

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
LEAST_SHARE, FAINTEST = 0.06, 5e-3
"""A line is kept if it has these shares of its element's light in a group, and of the group or element."""
PLASMAS_AT_ONCE = 16
"""Their slabs lie side by side, so that each line's arithmetic fills whole vectors."""
OF_EACH_LINE = ("strength", "share", "stark", "doppler", "spill")


class LineTable(NamedTuple):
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


def line_table(instrument: Instrument, groups: LineGroups, element_set: ElementSet) -> LineTable:
    """Of the lines that hold a share of their element's light in a group, for a typical target."""
    symbols, typical = element_set.symbols, element_set.typical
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

    def table(kept: Indices, by_line: bool) -> LineTable:
        lines, species = line[kept], data.line_species[line[kept]]
        keys = np.arange(len(kept)) if by_line else group[kept] * STAGES * len(symbols) + species
        _, first, part = np.unique(keys, return_index=True, return_inverse=True)
        level_ev, level = np.unique((data.line_upper_ev[lines] * 25).round() / 25, return_inverse=True)
        return LineTable(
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
    light = part_areas(table(candidates, by_line=True), typical[None])[0]
    cell = group[candidates] * len(symbols) + data.line_species[line[candidates]] // STAGES
    element = cell % len(symbols)
    own = np.bincount(cell, light)[cell]
    brightest = np.array([light[element == at].max(initial=0) for at in range(len(symbols))])[element]
    in_group = np.bincount(group[candidates], light)[group[candidates]]
    brightest *= np.where(element < len(element_set.constituents), 1, 10)  # a bystander needs fewer lines
    kept = (light > LEAST_SHARE * own) & (light > FAINTEST * np.minimum(brightest, in_group))
    # The lines that are kept stand in for the rest of their element's in that group.
    share[candidates[kept]] *= own[kept] / np.bincount(cell, light * kept)[cell[kept]]
    return table(candidates[kept], by_line=False)


def in_single_precision(table: LineTable) -> LineTable:
    """Its areas are good to five digits and take half the time: enough to sample, but not for slopes."""
    return table._replace(**{name: getattr(table, name).astype(np.float32) for name in OF_EACH_LINE})


def part_areas(table: LineTable, unknowns: Floats) -> Floats:
    """(plasmas, parts): photons on any scale, for rows of `PLASMA` and then each element's log amount."""
    return summed_areas(tuple(table), as_floats(unknowns), table.part, len(table.part_group))


@compiled
def group_areas(table: LineTable, unknowns: Floats, factors: Floats) -> Floats:
    """(plasmas, groups), with `factors` (plasmas, parts) on the parts."""
    areas = np.zeros((len(unknowns), len(table.photon_ev)))
    for first in range(0, len(unknowns), PLASMAS_AT_ONCE):
        light = summed_areas(
            table[:], unknowns[first : first + PLASMAS_AT_ONCE], table.part, factors.shape[1]
        )
        for row in range(len(light)):
            factor, summed = factors[first + row], areas[first + row]
            for part in range(len(factor)):
                summed[np.uintp(table.part_group[part])] += factor[part] * light[row, part]
    return areas


@compiled
def summed_areas(arrays: tuple[Any, ...], unknowns: Floats, columns: Indices, count: int) -> Floats:
    """(plasmas, count), with each line's light added to its one of `columns` (lines,).

    `arrays` are a `LineTable`'s, as numba takes in a plain tuple three times as fast.
    """
    table, areas = LineTable(*arrays), np.empty((len(unknowns), count))
    for first in range(0, len(unknowns), PLASMAS_AT_ONCE):
        plasmas = unknowns[first : first + PLASMAS_AT_ONCE]
        light = _slab_light(table, plasmas, columns, count)
        for plasma in range(len(plasmas)):
            for column in range(count):
                summed = light[column, np.uintp(plasma * len(STEPS))]
                for step in range(1, len(STEPS)):
                    summed += light[column, np.uintp(plasma * len(STEPS) + step)]
                areas[np.uintp(first + plasma), column] = summed
    return areas


@compiled
def _slab_light(table: LineTable, unknowns: Floats, rows: Indices, count: int) -> Floats:
    """(count, slabs), with each line added to its one of `rows`. Each plasma's slabs follow one another.

    The loop over lines, which takes most of the time, has the precision of their arrays.
    """
    slabs, real = len(unknowns) * len(STEPS), table.spill.dtype.type
    per_ev, log_ev, log_electrons = np.empty(slabs), np.empty(slabs), np.empty(slabs)
    crowding, speed, weight = np.empty(slabs, real), np.empty(slabs, real), np.empty(slabs, real)
    log_columns = np.empty((len(table.ionisation_ev), slabs))
    for slab in range(slabs):
        plasma, steps = unknowns[slab // len(STEPS)], STEPS[slab % len(STEPS)]
        log_ev[slab] = min(max(plasma[0] + plasma[1] * steps, LOG_EV[0]), LOG_EV[-1] - 1e-9)
        log_electrons[slab], per_ev[slab] = plasma[2] + plasma[3] * steps, math.exp(-log_ev[slab])
        crowding[slab], speed[slab] = math.exp(log_electrons[slab]) / 1e17, 1 / math.sqrt(per_ev[slab])
        weight[slab] = math.exp(plasma[5] * steps)
        for element in range(len(log_columns)):
            log_columns[element, slab] = plasma[6] + plasma[4] * steps + plasma[len(PLASMA) + element]
    per_state = _saha(table, log_ev, per_ev, log_electrons, log_columns)
    boltzmann, per_photon = (
        _exponentials(table.level_ev, per_ev, -1.0),
        _exponentials(table.photon_ev, per_ev, 1.0),
    )
    per_state, boltzmann, per_photon = _as(per_state, weight), _as(boltzmann, weight), _as(per_photon, weight)

    light = np.zeros((count, slabs), real)
    for line in range(len(table.part)):
        part, level = np.uintp(table.part[line]), np.uintp(table.level[line])
        species, group = np.uintp(table.part_species[part]), np.uintp(table.part_group[part])
        into, strength, share = np.uintp(rows[line]), table.strength[line], table.share[line]
        stark, doppler, spill = table.stark[line], table.doppler[line], table.spill[line]
        for slab in range(slabs):
            # A Lorentzian's curve of growth, from thin to the square-root law. Thickness also widens the
            # line, and what spreads beyond its window is lost to the continuum.
            thin = strength * per_state[species, slab] * boltzmann[level, slab]
            width = crowding[slab] * stark + speed[slab] * doppler
            widened = np.sqrt(width * (width + thin * (per_photon[group, slab] - real(1)) * real(0.25)))
            light[into, slab] += share * weight[slab] * thin * (width / (widened + widened * widened * spill))
    return light


@compiled
def _as(values: Floats, like: Floats) -> Floats:
    return values.astype(like.dtype)


@compiled
def _exponentials(energy_ev: Floats, per_ev: Floats, sign: float) -> Floats:
    """(energies, slabs): exp(±E / kT)."""
    factors = np.empty((len(energy_ev), len(per_ev)))
    for row in range(len(energy_ev)):
        exponent = sign * energy_ev[row]
        for slab in range(len(per_ev)):
            factors[row, slab] = exponent * per_ev[slab]
    decay(factors.ravel())
    return factors


@compiled
def _saha(table: LineTable, log_ev: Floats, per_ev: Floats, log_electrons: Floats, columns: Floats) -> Floats:
    """(species, slabs): each one's column in atoms/cm² over its partition function.

    `columns` (elements, slabs) are logarithms, and are overwritten.
    """
    slabs, count = len(log_ev), table.partition.shape[1]
    ground, states, free = np.zeros((count, slabs)), np.empty((count, slabs)), np.empty(slabs)
    for slab in range(slabs):
        place = (log_ev[slab] - LOG_EV[0]) / (LOG_EV[1] - LOG_EV[0])
        below, above, beyond = (
            table.partition[int(place)],
            table.partition[int(place) + 1],
            place - int(place),
        )
        free[slab] = math.log(SAHA_CM3) + 1.5 * log_ev[slab] - log_electrons[slab]
        for species in range(count):
            states[species, slab] = below[species] + beyond * (above[species] - below[species])
    for element in range(len(columns)):
        for stage in range(1, STAGES):
            ion, energy_ev = np.uintp(element * STAGES + stage), table.ionisation_ev[element, stage - 1]
            for slab in range(slabs):
                ground[ion, slab] = ground[ion - np.uintp(1), slab] + free[slab] - energy_ev * per_ev[slab]
                states[ion, slab] += ground[ion, slab]
    decay(ground.ravel())
    decay(states.ravel())
    decay(columns.ravel())
    for element in range(len(columns)):
        first = np.uintp(element * STAGES)
        for slab in range(slabs):
            total = 0.0
            for stage in range(STAGES):
                total += states[first + np.uintp(stage), slab]
            columns[element, slab] /= total
        for stage in range(STAGES):
            for slab in range(slabs):
                ground[first + np.uintp(stage), slab] *= columns[element, slab]
    return ground
