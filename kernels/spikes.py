"""Which leaps of a pixel or two are cosmic rays, and what becomes of a shot that one struck."""

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.instruments.description import Instrument
from shotline.kernels.artifacts import any_spike, next_spike, spike_runs
from shotline.kernels.fused import BAD_FRAME, FlagBit

RESOLVED_PX = 2.0
"""Lines at least this wide cannot pass for a cosmic ray."""
LASER_NM = (266.0, 354.7, 532.1, 1064.2)
"""Nd:YAG and its harmonics. Stray laser light is as sharp as a cosmic ray, and comes and goes."""
LASER_REACH_NM = 0.5
FULL_SHARE = 0.95
"""A pixel this near the top of its channel may be full, whatever level the instrument states."""
SLIGHT_SHARE = 1e-3
"""Rays under this share of a shot's summed light are removed. A larger leap may be a real, sharp line."""


class SpikeSearch:
    """The search of one instrument's frames, within `windows` (windows, 3) of its active pixels."""

    def __init__(self, instrument: Instrument, windows: Indices) -> None:
        self._edges = instrument.edges
        self._runs = spike_runs(windows)
        resolved = np.array([(c.fwhm_nm or 0) >= RESOLVED_PX * c.step_nm for c in instrument.channels])
        self._resolved_runs = spike_runs(windows[resolved[windows[:, 0]]])
        from_laser_nm = np.abs(instrument.wavelength_nm[:, np.newaxis] - LASER_NM).min(axis=1)
        self._laser = (from_laser_nm <= LASER_REACH_NM) & instrument.wavelengths_known
        self._zeros = np.zeros(len(self._laser))
        self._rays(self._zeros, self._zeros, self._runs)

    def flag(
        self, shots: Floats, flags: Indices, before: Floats | None, dark: Floats | None
    ) -> dict[int, Floats]:
        """As `Chain.flag_spikes`, on checked arrays."""
        runs = self._runs
        if before is None:
            before, runs = (self._zeros, runs[:0]) if dark is None else (dark, self._resolved_runs)
        repaired: dict[int, Floats] = {}
        if not any_spike(shots, flags, before, runs, self._runs):
            return repaired
        for row in np.flatnonzero(flags & BAD_FRAME == 0).tolist():
            shot = shots[row]
            if rays := self._rays(shot, before, runs):
                without = _without(rays, shot, before)
                if (shot - without).max() < SLIGHT_SHARE * np.maximum(shot - np.median(shot), 0).sum():
                    flags[row] |= FlagBit.SPIKE_REMOVED
                    repaired[row] = without
                else:
                    flags[row] |= FlagBit.SPIKE
            before, runs = shot, self._runs
        return repaired

    def _rays(self, shot: Floats, before: Floats, runs: Indices) -> list[int]:
        rays, at = [], -1
        while (at := next_spike(shot, before, runs, at + 1)) >= 0:
            if not self._laser[at] and not self._blooms(shot, before, at):
                rays.append(at)
        return rays

    def _blooms(self, shot: Floats, before: Floats, at: int) -> bool:
        """Charge spills from a pixel that is full in both frames. A ray has no such neighbour."""
        channel = np.searchsorted(self._edges, at, side="right")
        top = shot[self._edges[channel - 1] : self._edges[channel]].max()
        return bool(np.minimum(shot, before)[at - 2 : at + 3].max() >= FULL_SHARE * top)


def _without(rays: list[int], shot: Floats, before: Floats) -> Floats:
    """Each ray's pixel and its neighbours rise since `before` by no more than the pixels beyond them."""
    without = shot.copy()
    for at in rays:
        near, beyond = slice(at - 1, at + 2), [at - 2, at + 2]
        without[near] = np.minimum(without[near], before[near] + (shot[beyond] - before[beyond]).mean())
    return without
