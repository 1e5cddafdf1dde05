"""The steps from frames to merged spectra, in order, and the flags that they raise."""

import enum
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from shotline.instruments.description import Channel, Instrument
from shotline.instruments.errors import InputError
from shotline.instruments.recording import Counts, Floats, Indices, Level
from shotline.kernels.artifacts import find_spikes, is_lit, spike_runs
from shotline.kernels.compiled import compiled
from shotline.kernels.continuum import remove_continuum
from shotline.kernels.dark import subtract_dark
from shotline.kernels.denoise import denoise, filter_bank
from shotline.kernels.drift import Reference, correct_drift, measure_drift, prepare_reference
from shotline.kernels.merge import merge, plan_merge
from shotline.kernels.noise import WINDOW_PX, find_light, windows
from shotline.kernels.vector import as_floats

__all__ = ["Chain", "Cleaned", "Flag", "Reference"]

BLOCK_PIXELS = 45_000
"""A batch goes through all steps in blocks of about this size, which stay in the processor's cache."""
SATURATION_MARGIN = 0.01
"""The part of the full scale by which a dark that was already subtracted may exceed its nominal level."""
DRIFT_SNR = 8.0
"""Drift is measured only in a channel with a line this far above the noise, whatever `misfire_snr` is."""
RESOLVED_PX = 2.0
"""Lines at least this wide cannot pass for a cosmic ray."""


class Flag(enum.IntFlag):
    """What is remarkable about a shot. Results carry the names in lower case."""

    SATURATED = enum.auto()
    MISFIRE = enum.auto()
    NO_DARK = enum.auto()
    DRIFTED = enum.auto()
    CONTINUUM_NOT_CONVERGED = enum.auto()
    SPIKE = enum.auto()


@dataclass(frozen=True, eq=False)
class Cleaned:
    """What the chain makes of some frames.

    Attributes:
        spectra: (shots, points) on the instrument's grid, not normalised.
        flags: (shots,), bits of `Flag`.
        drift_px: (shots, channels), the drift that was corrected; positive when the lines sat at higher
            pixels than the reference's.
        measured: (shots, channels), False where the drift is the kept one.
    """

    spectra: Floats
    flags: Indices
    drift_px: Floats
    measured: NDArray[np.bool_]


class Chain:
    """Cleans one instrument's frames. It keeps nothing from call to call, so threads may share it.

    Building one compiles or loads every kernel of the chain, so that no frame waits for that.
    """

    def __init__(self, instrument: Instrument) -> None:
        self.instrument = instrument
        edges = instrument.edges
        self._starts = {instrument.pixels: instrument.active[edges[:-1]], int(edges[-1]): edges[:-1]}
        self._edges = edges.tolist()
        self._block = max(1, BLOCK_PIXELS // instrument.pixels // 4) * 4  # four shots fill whole vectors
        self._zeros = np.zeros(edges[-1])
        gain = np.where(instrument.gain > 0, instrument.gain, 1)
        self._response = gain.min() / gain
        self._limits = _saturation_limits(instrument)
        self._windows = windows(~instrument.masked & (instrument.gain > 0), edges)
        self._runs = spike_runs(self._windows)
        resolved = np.array([_is_resolved(channel) for channel in instrument.channels])
        self._resolved_runs = spike_runs(self._windows[resolved[self._windows[:, 0]]])
        self._short = len(instrument.grid.pixel) <= WINDOW_PX
        self._filters = filter_bank(instrument.chain.wavelet)
        self._merge_plan = plan_merge(instrument)
        self.clean(self._zeros[None], "raw", reference=self.reference(self._zeros))
        self.is_lit(self._zeros)
        self.spikes(self._zeros[None], np.ones(1, np.bool_), None, None)

    def is_lit(self, dark: Counts) -> bool:
        """Whether a `dark` (active pixels,) has lines in it."""
        return is_lit(self._active("dark", dark), self._windows)

    def spikes(
        self, shots: Counts, good: NDArray[np.bool_], before: Counts | None, dark: Counts | None
    ) -> NDArray[np.bool_]:
        """(shots,): which `good` ones of `shots` (shots, active pixels) a cosmic ray struck.

        Each is judged against the good shot before it, and the first against `before` (active pixels,).
        Without that the `dark` stands in, but only in channels whose lines are stated to be wide.
        """
        if shots.shape != (expected := (len(good), len(self._zeros))):
            raise InputError(f"shots: found shape {shots.shape}, expected {expected}")
        first_runs = self._runs
        if before is None:
            before, first_runs = (
                (self._zeros, self._runs[:0]) if dark is None else (dark, self._resolved_runs)
            )
        return find_spikes(as_floats(shots), good, self._active("before", before), first_runs, self._runs)

    def _active(self, name: str, values: Counts) -> Floats:
        if values.shape != self._zeros.shape:
            raise InputError(f"{name}: found shape {values.shape}, expected {self._zeros.shape}")
        return as_floats(values)

    def reference(self, spectrum: Floats) -> Reference:
        """Prepare a calibrated `spectrum` (active pixels,) on the nominal axis as a drift reference."""
        return prepare_reference(self.instrument, _finite("drift reference", spectrum, len(self._zeros)))

    def clean(
        self,
        frames: Counts,
        level: Level,
        dark: Counts | None = None,
        reference: Reference | None = None,
        drift_px: Floats | None = None,
    ) -> Cleaned:
        """Take finite `frames` (shots, width) through the steps that their `level` still lacks.

        `frames` and `dark` (width,) each hold a full read-out or only its active pixels. Only raw frames use
        the dark. `drift_px` (channels,) is corrected wherever a shot's own cannot be measured.
        """
        instrument = self.instrument
        self._check_shape("frames", frames, 2)
        shape = len(frames), len(instrument.channels)
        background = self._zeros
        if level == "raw" and dark is not None:
            self._check_shape("dark", dark, 1)
            background = as_floats(dark)
        if reference is not None and reference.edges != self._edges:
            raise InputError(f"drift reference: found channels at {reference.edges}, expected {self._edges}")

        spectra = np.empty((len(frames), len(instrument.grid.pixel)))
        flags = np.empty(len(frames), np.intp)
        drift, measured = np.zeros(shape), np.zeros(shape, np.bool_)
        if drift_px is not None and level != "calibrated":
            drift[:] = _finite("drift_px", drift_px, shape[1])
        for first in range(0, len(frames), self._block):
            rows = slice(first, first + self._block)
            part = spectra[rows], flags[rows], drift[rows], measured[rows]
            self._clean_block(as_floats(frames[rows]), level, background, reference, *part)
        return Cleaned(spectra, flags, drift, measured)

    def _clean_block(
        self,
        frames: Floats,
        level: Level,
        dark: Floats,
        reference: Reference | None,
        spectra: Floats,
        flags: Indices,
        drift_px: Floats,
        measured: NDArray[np.bool_],
    ) -> None:
        """Fill the last four arguments, of which `drift_px` arrives holding the kept drift."""
        instrument = self.instrument
        chain, drift, edges = instrument.chain, instrument.drift, instrument.edges
        no_dark = level == "raw" and dark is self._zeros
        counts, saturated = np.empty((len(frames), len(self._zeros))), np.empty(len(frames), np.bool_)
        starts, dark_starts = self._starts[frames.shape[1]], self._starts[len(dark)]
        subtract_dark(frames, starts, dark, dark_starts, edges, self._limits[level], counts, saturated)
        lit, unsettled = np.empty(measured.shape, np.bool_), np.zeros(measured.shape, np.bool_)
        # A short window may hold no line of this target, so there the continuum also shows a plasma.
        glow = self._short and not no_dark
        detected = counts * self._response if level == "calibrated" else counts  # where noise is even
        find_light(detected, self._windows, chain.misfire_snr, glow, lit)

        if level != "calibrated":
            if reference is not None and chain.misfire_snr == DRIFT_SNR and not glow:
                measured[:] = lit
            elif reference is not None:
                find_light(counts, self._windows, DRIFT_SNR, False, measured)
            if chain.denoise:
                denoise(counts, edges, self._filters, chain.wavelet_levels)
            if chain.remove_continuum:
                remove_continuum(
                    counts, edges, chain.smoothness, chain.asymmetry, chain.max_iterations, unsettled
                )
            if reference is not None:
                lines = reference.pattern, reference.usable, reference.reach_px
                measure_drift(
                    counts, edges, *lines, drift.search_px, drift.min_correlation, drift_px, measured
                )
            correct_drift(counts, edges, drift_px, instrument.gain)

        merge(counts, *self._merge_plan, spectra)
        _raise_flags(saturated, no_dark, lit, drift_px, drift.flag_px, unsettled, flags)

    def _check_shape(self, name: str, values: Counts, dimensions: int) -> None:
        if values.ndim != dimensions or values.shape[-1] not in self._starts:
            widths = " or ".join(map(str, self._starts))
            raise InputError(
                f"{name}: found shape {values.shape}, expected {dimensions}-D with {widths} pixels"
            )


def _is_resolved(channel: Channel) -> bool:
    return bool((channel.fwhm_nm or 0) >= RESOLVED_PX * np.median(np.abs(np.diff(channel.wavelength_nm))))


def _finite(name: str, values: Floats, size: int) -> Floats:
    values = as_floats(values)
    if values.shape != (size,):
        raise InputError(f"{name}: found shape {values.shape}, expected ({size},)")
    if not np.isfinite(values).all():
        raise InputError(f"{name}: found NaN or infinity, expected finite values")
    return values


def _saturation_limits(instrument: Instrument) -> dict[Level, Floats]:
    """For each level, (active pixels,): the value from which a pixel counts as saturated."""
    full = np.where(instrument.masked, np.inf, instrument.saturation or np.inf)
    dark = np.repeat([channel.dark_counts for channel in instrument.channels], np.diff(instrument.edges))
    return {
        "raw": full,
        "dark-subtracted": full * (1 - SATURATION_MARGIN) - dark,
        "calibrated": full + np.inf,
    }


@compiled
def _raise_flags(
    saturated: NDArray[np.bool_],
    no_dark: bool,
    lit: NDArray[np.bool_],
    drift_px: Floats,
    flag_px: float,
    unsettled: NDArray[np.bool_],
    flags: Indices,
) -> None:
    for shot in range(len(flags)):
        bits, plasma = Flag.SATURATED.value * saturated[shot] | Flag.NO_DARK.value * no_dark, False
        for channel in range(lit.shape[1]):
            plasma |= lit[shot, channel]
            bits |= Flag.DRIFTED.value * (abs(drift_px[shot, channel]) > flag_px)
            bits |= Flag.CONTINUUM_NOT_CONVERGED.value * unsettled[shot, channel]
        flags[shot] = bits | Flag.MISFIRE.value * (not plasma)
