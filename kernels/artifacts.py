"""Light that should not be there: cosmic rays in a shot, and lines in a dark."""

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.instruments.description import Instrument
from shotline.kernels.compiled import compiled
from shotline.kernels.fused import BAD_FRAME, FlagBit
from shotline.kernels.noise import CURVATURE_MAD, NEARBY_PX, WINDOW_PX, median, white_noise
from shotline.kernels.vector import LANES, extremes, greatest, largest, load, scratch, spread, total

BLOCK_PX = 64
STANDOUT = 7.0
RING_PX = 4
SPIKE_SNR = 20.0
SHARPNESS = 8.0
"""A spike is this many times the range of the pixels around it."""
LINE_SNR = 12.0
LONE_LINE_SNR = 60.0
LIT_LINES = 3
BOXCAR_PX = 12
SMOOTHED_SHARE = 0.4
"""Only so much of the scatter between pixels `BOXCAR_PX` apart counts as noise, since lines add to it."""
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


def load_kernels() -> None:
    """Compile or load them now, so that no frame waits for that."""
    pixels, nowhere = np.zeros(1), np.zeros((0, 3), np.intp)
    any_spike(pixels[np.newaxis], np.zeros(1, np.intp), pixels, nowhere, nowhere)
    next_spike(pixels, pixels, nowhere, 0)
    is_lit(pixels, nowhere)


def _without(rays: list[int], shot: Floats, before: Floats) -> Floats:
    """Each ray's pixel and its neighbours rise since `before` by no more than the pixels beyond them."""
    without = shot.copy()
    for at in rays:
        near, beyond = slice(at - 1, at + 2), [at - 2, at + 2]
        without[near] = np.minimum(without[near], before[near] + (shot[beyond] - before[beyond]).mean())
    return without


@compiled
def any_spike(shots: Floats, flags: Indices, before: Floats, first_runs: Indices, runs: Indices) -> bool:
    """Judge each of `shots` (shots, pixels) whose `flags` have no bit of `BAD_FRAME` against the last.

    The first is judged against `before` (pixels,), and only in `first_runs`.
    """
    where = first_runs
    for row in range(len(shots)):
        if not flags[row] & BAD_FRAME:
            if next_spike(shots[row], before, where, 0) >= 0:
                return True
            before, where = shots[row], runs
    return False


@compiled
def next_spike(shot: Floats, before: Floats, runs: Indices, earliest: int) -> int:
    """Where, from the pixel `earliest` on, one or two pixels of `shot` (pixels,) leapt since `before`, while
    their neighbours did not. It is -1 if nowhere.

    Hot pixels and sharp lines are in both, and so are no spikes. `runs` (runs, 2) holds the start and stop
    of each stretch to search, which must lie `RING_PX` inside a channel.
    """
    for run in range(len(runs)):
        start, stop = runs[run, 0], runs[run, 1]
        for block in range(start, stop, BLOCK_PX):
            first, last = max(min(block, stop - BLOCK_PX), start), min(block + BLOCK_PX, stop)
            steepest, steps = spread(0.0), spread(0.0)
            for each in range(first, last, LANES):
                lane = min(each, last - LANES)
                step = load(shot, lane) - load(before, lane) - (load(shot, lane + 2) - load(before, lane + 2))
                steepest = greatest(step, steepest)
                steps = steps + abs(step)
            drop = largest(steepest)
            # Only a block with one step far above its mean is worth a closer look.
            if drop * BLOCK_PX > STANDOUT * total(steps):
                for at in range(max(first, earliest), last):
                    steep = shot[at] - before[at] - (shot[at + 2] - before[at + 2]) > drop / 2
                    if steep and _is_spike(shot, before, at, start - RING_PX, stop + RING_PX):
                        return at
    return -1


@compiled
def _is_spike(shot: Floats, before: Floats, at: int, start: int, stop: int) -> bool:
    low = high = min(shot[at - 1] - before[at - 1], shot[at + 1] - before[at + 1])
    floor = before[at]
    for step in range(2, RING_PX + 1):
        for near in (at - step, at + step):
            rise = shot[near] - before[near]
            low, high, floor = min(low, rise), max(high, rise), min(floor, before[near])
    height = shot[at] - before[at] - high
    if height <= SHARPNESS * (high - low) or shot[at] - min(shot[at - 1], shot[at + 1]) < height / 2:
        return False
    # What stood here before may flicker: a narrow peak by several times its height, a wide line by less.
    peak = before[at] - floor
    narrow = min(before[at - 1], before[at + 1]) - floor < peak / 4
    if height <= peak * (4.0 if narrow else 0.75):
        return False
    first, last = max(at - NEARBY_PX, start), min(at + NEARBY_PX, stop)
    nearby = scratch(last - first)
    for near in range(first, last):
        nearby[near - first] = shot[near] - before[near]
    return bool(height > SPIKE_SNR * _noise_floor(nearby, height, scratch(len(nearby) + LANES)))


@compiled
def is_lit(dark: Floats, windows: Indices) -> bool:
    """Whether `dark` (pixels,) holds several lines, or one strong one.

    A line falls away on both sides of its top, over five pixels. Hot pixels, alone or in pairs, and steps do
    not, and a pattern from pixel to pixel counts as noise.
    """
    work, lines, latest = scratch(WINDOW_PX + LANES), 0, -1
    for window in range(len(windows)):
        x = dark[windows[window, 1] : windows[window, 2]]
        noise = white_noise(x, work) if len(x) > 2 * RING_PX else 0.0
        for at in range(2, len(x) - 2):
            shoulder = min(x[at - 1], x[at + 1])
            if x[at] < max(x[at - 1], x[at + 1]) or shoulder <= max(x[at - 2], x[at + 2]) - noise:
                continue
            flank = max(extremes(x[max(at - 16, 0) : at])[0], extremes(x[at + 1 : at + 17])[0])
            height = x[at] - flank
            if height <= LINE_SNR * noise or not 0.2 * height < shoulder - flank < height:
                continue
            snr = height / max(_noise_floor(x, height, work), _smoothed_noise(x, work))
            if snr > LONE_LINE_SNR:
                return True
            if snr > LINE_SNR and windows[window, 1] + at > latest + RING_PX:  # windows overlap
                lines, latest = lines + 1, windows[window, 1] + at
    return lines >= LIT_LINES


@compiled
def _smoothed_noise(x: Floats, work: Floats) -> float:
    """From pixels far apart, since a spectrometer's boxcar hides the noise between neighbours."""
    count = len(x) - 2 * BOXCAR_PX
    if count < BOXCAR_PX:
        return 0.0
    for at in range(count):
        work[at] = abs(x[at] - 2 * x[at + BOXCAR_PX] + x[at + 2 * BOXCAR_PX])
    return float(SMOOTHED_SHARE * median(work, count) / CURVATURE_MAD)


@compiled
def _noise_floor(x: Floats, height: float, work: Floats) -> float:
    """A median sees no noise in rounding errors, nor in whole counts that seldom change."""
    low, high = extremes(x)
    return max(white_noise(x, work), 1.0 if height == np.floor(height) else 1e-6 * max(-low, high))


def spike_runs(windows: Indices) -> Indices:
    """(runs, 2) for `next_spike`: overlapping `windows` (windows, 3) joined, less a ring at each end."""
    runs: list[list[int]] = []
    for _, start, stop in windows.tolist():
        if runs and start < runs[-1][1]:
            runs[-1][1] = stop
        else:
            runs.append([start, stop])
    inner = [(start + RING_PX, stop - RING_PX) for start, stop in runs if stop - start >= 2 * RING_PX + LANES]
    return np.array(inner, dtype=np.intp).reshape(-1, 2)
