"""From a frame's full pixels to the points of its spectrum that are only lower bounds."""

import numpy as np

from shotline.arrays import Floats, Mask
from shotline.instruments.description import Instrument
from shotline.instruments.recording import Level
from shotline.kernels.drift import correct_drift
from shotline.kernels.merge import MergePlan, merge

SATURATION_MARGIN = 0.01
"""The part of the full scale by which a dark that was already subtracted may exceed its nominal level."""


def saturation_limits(instrument: Instrument) -> dict[Level, Floats]:
    """For each level, (active pixels,): the value from which a pixel counts as saturated."""
    full = np.where(instrument.masked, np.inf, instrument.full_counts)
    dark = np.repeat([channel.dark_counts for channel in instrument.channels], np.diff(instrument.edges))
    return {
        "raw": full,
        "dark-subtracted": full * (1 - SATURATION_MARGIN) - dark,
        "calibrated": full + np.inf,
    }


def saturated_points(instrument: Instrument, merging: MergePlan, full: Mask, drift_px: Floats) -> Mask:
    """(shots, points): those that take anything from the `full` pixels (shots, active pixels).

    The pixel on each side of a plateau counts too, since the charge that overflows ends up there.
    """
    affected, edges = full.copy(), instrument.edges
    affected[:, 1:] |= full[:, :-1]
    affected[:, :-1] |= full[:, 1:]
    for end, inner in (edges[1:-1] - 1, edges[1:-1] - 2), (edges[1:-1], edges[1:-1] + 1):
        affected[:, end] = full[:, end] | full[:, inner]  # no charge crosses to another detector
    weights, points = affected.astype(np.float64), np.empty((len(full), len(instrument.grid.pixel)))
    correct_drift(weights, edges, drift_px, np.ones(full.shape[1]))
    merge(weights, *merging, points)
    return points > 0
