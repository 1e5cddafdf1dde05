"""The steps from frames to merged spectra, in order, and the flags that they raise.

They are one compiled call, since going from Python to each would cost a single shot a third of its time.

To add a step, write its kernel in a module of its own. Then, here: name it in `Step`, give `Plan` and
`make_plan` its settings, and call it in `clean_frames`, followed by `_record`.
"""

import enum
from typing import Any, NamedTuple

import numpy as np

from shotline.arrays import Floats, Indices, Mask
from shotline.instruments.description import Instrument
from shotline.kernels.compiled import compiled
from shotline.kernels.continuum import continuum_lanes, remove_continuum
from shotline.kernels.dark import subtract_dark
from shotline.kernels.denoise import denoise, filter_bank
from shotline.kernels.drift import Singles, correct_drift, measure_drift
from shotline.kernels.merge import merge, plan_merge
from shotline.kernels.noise import WINDOW_PX, find_light
from shotline.kernels.vector import dot

BLOCK_PIXELS = 24_000
"""A batch goes through all steps in blocks of about this size, which stay in the processor's cache."""
DRIFT_SNR = 8.0
"""Drift is measured only in a channel with a line this far above the noise, whatever `misfire_snr` is."""

Found = tuple[Floats, Indices, Floats, Mask, Floats]
"""The first five fields of `Cleaned`."""


class FlagBit(enum.IntFlag):
    """What is remarkable about a shot, for compiled code. Each is the `Flag` of the same name."""

    SATURATED = enum.auto()
    MISFIRE = enum.auto()
    NO_DARK = enum.auto()
    DRIFTED = enum.auto()
    CONTINUUM_NOT_CONVERGED = enum.auto()
    SPIKE = enum.auto()
    SPIKE_REMOVED = enum.auto()
    TOO_SATURATED = enum.auto()
    DRIFT_UNKNOWN = enum.auto()


BAD_FRAME = int(FlagBit.TOO_SATURATED | FlagBit.MISFIRE | FlagBit.NO_DARK)
"""A frame with any of these bits is of no use, whatever the shots around it are like."""


class Step(enum.IntEnum):
    """The steps that change a frame's pixels before they are merged, in order, each named for its result."""

    DARK_SUBTRACTED = 0
    DENOISED = enum.auto()
    CONTINUUM_REMOVED = enum.auto()
    DRIFT_AND_GAIN_CORRECTED = enum.auto()


class Plan(NamedTuple):
    """An instrument's settings for frames of one level. No levels, or no iterations, leave that step out.

    Attributes:
        limit: (active pixels,), the value from which a pixel is saturated.
        response: (active pixels,), what turns a calibrated frame back into counts, where noise is even.
        short: the spectrum may hold no line of a target, so its continuum also shows a plasma.
        runs, overlaps, weights: a `MergePlan`.
    """

    calibrated: bool
    edges: Indices
    limit: Floats
    gain: Floats
    response: Floats
    windows: Indices
    short: bool
    misfire_snr: float
    filters: Floats
    wavelet_levels: int
    lanes: Indices
    smoothness: float
    asymmetry: float
    max_iterations: int
    search_px: int
    min_correlation: float
    flag_px: float
    runs: Indices
    overlaps: Indices
    weights: Floats


def room_for(shots: int, points: int, channels: int) -> Found:
    """A kernel that returns no array is quicker to call."""
    each = shots, channels
    return (
        np.empty((shots, points)),
        np.empty(shots, np.intp),
        np.empty(each),
        np.empty(each, bool),
        np.empty(shots),
    )


def make_plan(instrument: Instrument, limit: Floats, windows: Indices) -> Plan:
    """For frames that are not calibrated. `windows` (windows, 3) are where to look for a plasma's light."""
    chain, drift = instrument.chain, instrument.drift
    gain = np.where(instrument.gain > 0, instrument.gain, 1)
    return Plan(
        calibrated=False,
        edges=instrument.edges,
        limit=limit,
        gain=instrument.gain,
        response=gain.min() / gain,
        windows=windows,
        short=len(instrument.grid.pixel) <= WINDOW_PX,
        misfire_snr=float(chain.misfire_snr),
        filters=filter_bank(chain.wavelet),
        wavelet_levels=chain.wavelet_levels * chain.denoise,
        lanes=continuum_lanes(instrument.edges, chain.smoothness, chain.asymmetry),
        smoothness=float(chain.smoothness),
        asymmetry=float(chain.asymmetry),
        max_iterations=chain.max_iterations * chain.remove_continuum,
        search_px=drift.search_px,
        min_correlation=float(drift.min_correlation),
        flag_px=float(drift.flag_px),
        **plan_merge(instrument)._asdict(),
    )


@compiled
def clean_frames(
    settings: tuple[Any, ...],
    frames: Floats,
    starts: Indices,
    dark: Floats,
    dark_starts: Indices,
    no_dark: bool,
    lines: tuple[Singles, Singles, Indices],
    measuring: bool,
    kept_px: Floats,
    trace: Floats,
    found: Found,
) -> bool:
    """Fill what is `found`, and return whether any shot is saturated.

    With `measuring`, drift is measured against the reference's `lines`.
    `trace` (steps, shots, active pixels) takes the result of each `Step` that runs, unless it is empty.

    `settings` is a `Plan` as a plain tuple, which numba takes in three times as fast.
    """
    plan = Plan(*settings)
    spectra, flags, drift_px, measured, norms = found
    edges, glow, any_saturated = plan.edges, plan.short and not no_dark, False
    saturated, unsettled = np.empty(len(frames), np.bool_), np.empty(len(frames), np.bool_)
    lit = np.empty(measured.shape, np.bool_)
    size = max(1, BLOCK_PIXELS // len(plan.gain) // 4) * 4  # four shots fill whole vectors
    for shot in range(len(frames)):
        unsettled[shot] = False
        for channel in range(len(kept_px)):
            drift_px[shot, channel], measured[shot, channel] = kept_px[channel], False

    for first in range(0, len(frames), size):
        end = min(first + size, len(frames))
        counts, drifts = np.empty((end - first, len(plan.gain))), drift_px[first:end]
        subtract_dark(
            frames[first:end], starts, dark, dark_starts, edges, plan.limit, counts, saturated[first:end]
        )
        _record(trace, Step.DARK_SUBTRACTED.value, first, counts)
        if plan.calibrated:
            find_light(_times(counts, plan.response), plan.windows, plan.misfire_snr, glow, lit[first:end])
        else:
            find_light(counts, plan.windows, plan.misfire_snr, glow, lit[first:end])
            trying = measured[first:end]
            if measuring and (glow or plan.misfire_snr != DRIFT_SNR):
                find_light(counts, plan.windows, DRIFT_SNR, False, trying)
            elif measuring:
                for shot in range(first, end):
                    for channel in range(len(kept_px)):
                        measured[shot, channel] = lit[shot, channel]
            if plan.wavelet_levels:
                denoise(counts, edges, plan.filters, plan.wavelet_levels)
                _record(trace, Step.DENOISED.value, first, counts)
            if plan.max_iterations:
                counts = remove_continuum(
                    counts,
                    plan.lanes,
                    plan.smoothness,
                    plan.asymmetry,
                    plan.max_iterations,
                    unsettled[first:end],
                )
                _record(trace, Step.CONTINUUM_REMOVED.value, first, counts)
            if measuring:
                measure_drift(counts, edges, *lines, plan.search_px, plan.min_correlation, drifts, trying)
            correct_drift(counts, edges, drifts, plan.gain)
            _record(trace, Step.DRIFT_AND_GAIN_CORRECTED.value, first, counts)
        merge(counts, plan.runs, plan.overlaps, plan.weights, spectra[first:end])
        for shot in range(first, end):
            norms[shot] = np.sqrt(dot(spectra[shot], spectra[shot]))

    for shot in range(len(flags)):
        bits, plasma = FlagBit.SATURATED.value * saturated[shot] | FlagBit.NO_DARK.value * no_dark, False
        for channel in range(len(kept_px)):
            plasma |= lit[shot, channel]
            bits |= FlagBit.DRIFTED.value * (abs(drift_px[shot, channel]) > plan.flag_px)
        bits |= FlagBit.CONTINUUM_NOT_CONVERGED.value * unsettled[shot]
        any_saturated |= saturated[shot]
        flags[shot] = bits | FlagBit.MISFIRE.value * (not plasma)
    return any_saturated


@compiled
def _record(trace: Floats, step: int, first: int, counts: Floats) -> None:
    for shot in range(len(counts) if len(trace) else 0):
        for at in range(counts.shape[1]):
            trace[step, first + shot, at] = counts[shot, at]


@compiled
def _times(counts: Floats, factors: Floats) -> Floats:
    scaled = np.empty(counts.shape)
    for shot in range(len(counts)):
        for at in range(len(factors)):
            scaled[shot, at] = counts[shot, at] * factors[at]
    return scaled
