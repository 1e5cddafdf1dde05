"""From channels side by side to one spectrum on the instrument's grid."""

from typing import NamedTuple

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.instruments.description import Instrument
from shotline.kernels.compiled import compiled


class MergePlan(NamedTuple):
    """Where each point of the grid comes from.

    Attributes:
        runs: (runs, 4), the first point, first pixel, length and direction (±1) of neighbouring pixels.
        overlaps: (terms, 3), a point, and the two pixels of another channel that lie around it.
        weights: (terms, 3), of the point's value so far and of those pixels. They keep a running mean.
    """

    runs: Indices
    overlaps: Indices
    weights: Floats


def plan_merge(instrument: Instrument) -> MergePlan:
    grid, axis_nm = instrument.grid, instrument.wavelength_nm
    first, stop = np.append(0, grid.breaks), np.append(grid.breaks, len(grid.pixel))
    runs = np.column_stack(
        [first, grid.pixel[first], stop - first, np.sign(grid.pixel[stop - 1] - grid.pixel[first])]
    )

    overlaps, weights, sources = [], [], np.ones(len(grid.pixel))
    for index, channel in enumerate(instrument.channels):
        rising = instrument.edges[index] + np.argsort(channel.wavelength_nm)
        place = np.interp(grid.wavelength_nm, axis_nm[rising], np.arange(len(rising)), left=-1, right=-1)
        point = np.flatnonzero((place >= 0) & (grid.channel != index))
        left, right = rising[np.floor(place[point]).astype(int)], rising[np.ceil(place[point]).astype(int)]
        terms = np.column_stack([point, left, right])[~instrument.masked[left] & ~instrument.masked[right]]
        point = terms[:, 0]
        fraction, before = place[point] % 1, sources[point]
        overlaps.append(terms)
        weights.append(np.column_stack([before, 1 - fraction, fraction]) / (before[:, None] + 1))
        sources[point] += 1
    return MergePlan(runs, np.concatenate(overlaps), np.concatenate(weights))


@compiled
def merge(frames: Floats, runs: Indices, overlaps: Indices, weights: Floats, spectra: Floats) -> None:
    """Fill `spectra` (shots, points) from `frames` (shots, active pixels), by a `MergePlan`."""
    for shot in range(len(frames)):
        frame, spectrum = frames[shot], spectra[shot]
        for run in range(len(runs)):
            target, pixel, size = spectrum[runs[run, 0] :], runs[run, 1], runs[run, 2]
            if runs[run, 3] > 0:
                source = frame[pixel:]
                for at in range(size):
                    target[at] = source[at]
            else:
                for at in range(size):
                    target[at] = frame[pixel - at]
        for term in range(len(overlaps)):
            point, left, right = overlaps[term, 0], overlaps[term, 1], overlaps[term, 2]
            other = weights[term, 1] * frame[left] + weights[term, 2] * frame[right]
            spectrum[point] = weights[term, 0] * spectrum[point] + other
