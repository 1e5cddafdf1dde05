"""The steps from frames to merged spectra, in order, and the flags that they raise."""

import enum
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from shotline.instruments.description import Instrument
from shotline.instruments.errors import InputError
from shotline.instruments.recording import Counts, Floats, Indices, Level
from shotline.kernels.compiled import compiled
from shotline.kernels.continuum import remove_continuum
from shotline.kernels.dark import subtract_dark
from shotline.kernels.denoise import denoise, filter_bank
from shotline.kernels.drift import Reference, correct_drift, measure_drift, prepare_reference
from shotline.kernels.merge import merge, plan_merge
from shotline.kernels.noise import find_lines, windows
from shotline.kernels.vector import as_floats

__all__ = ["Chain", "Cleaned", "Flag", "Reference"]

SATURATION_MARGIN = 0.01
"""The part of the full scale by which a dark that was already subtracted may exceed its nominal level."""
DRIFT_SNR = 8.0
"""Drift is measured only in a channel with a line this far above the noise, whatever `misfire_snr` is."""


class Flag(enum.IntFlag):
    """What is remarkable about a shot. Results carry the names in lower case."""

    SATURATED = enum.auto()
    MISFIRE = enum.auto()
    NO_DARK = enum.auto()
    DRIFTED = enum.auto()
    CONTINUUM_NOT_CONVERGED = enum.auto()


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
        self._zeros = np.zeros(edges[-1])
        self._limits = _saturation_limits(instrument)
        self._windows = windows(~instrument.masked & (instrument.gain > 0), edges)
        self._filters = filter_bank(instrument.chain.wavelet)
        self._merge_plan = plan_merge(instrument)
        self.clean(self._zeros[None], "raw", reference=self.reference(self._zeros))

    def reference(self, spectrum: Floats) -> Reference:
        """Prepare a calibrated `spectrum` (active pixels,) on the nominal axis for measuring drift against."""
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
        settings, edges = instrument.chain, instrument.edges
        counts, saturated = self._subtract_dark(frames, level, dark)
        shape = len(counts), len(edges) - 1
        lit = self._find_lines(counts, settings.misfire_snr)
        drift, measured, converged = np.zeros(shape), np.zeros(shape, np.bool_), ~np.zeros(shape, np.bool_)

        if level != "calibrated":
            if drift_px is not None:
                drift[:] = _finite("drift_px", drift_px, shape[1])
            if reference is not None:
                measured = (
                    lit.copy() if settings.misfire_snr == DRIFT_SNR else self._find_lines(counts, DRIFT_SNR)
                )
            if settings.denoise:
                denoise(counts, edges, self._filters, settings.wavelet_levels)
            if settings.remove_continuum:
                remove_continuum(
                    counts, edges, settings.smoothness, settings.asymmetry, settings.max_iterations, converged
                )
            if reference is not None:
                self._measure_drift(counts, reference, drift, measured)
            correct_drift(counts, edges, drift, instrument.gain)

        spectra, flags = np.empty((len(counts), len(instrument.grid.pixel))), np.empty(len(counts), np.intp)
        merge(counts, *self._merge_plan, spectra)
        _raise_flags(
            saturated, lit, level == "raw" and dark is None, drift, instrument.drift.flag_px, converged, flags
        )
        return Cleaned(spectra, flags, drift, measured)

    def _subtract_dark(
        self, frames: Counts, level: Level, dark: Counts | None
    ) -> tuple[Floats, NDArray[np.bool_]]:
        frames = as_floats(frames)
        dark = as_floats(dark) if level == "raw" and dark is not None else self._zeros
        starts, dark_starts = self._starts_in("frames", frames, 2), self._starts_in("dark", dark, 1)
        counts, saturated = np.empty((len(frames), len(self._zeros))), np.empty(len(frames), np.bool_)
        edges = self.instrument.edges
        subtract_dark(frames, starts, dark, dark_starts, edges, self._limits[level], counts, saturated)
        return counts, saturated

    def _starts_in(self, name: str, values: Floats, dimensions: int) -> Indices:
        if values.ndim != dimensions or values.shape[-1] not in self._starts:
            widths = " or ".join(map(str, self._starts))
            raise InputError(
                f"{name}: found shape {values.shape}, expected {dimensions}-D with {widths} pixels"
            )
        return self._starts[values.shape[-1]]

    def _find_lines(self, counts: Floats, snr: float) -> NDArray[np.bool_]:
        found = np.zeros((len(counts), len(self.instrument.channels)), np.bool_)
        if snr == 0:
            return ~found
        find_lines(counts, self._windows, snr, found)
        return found

    def _measure_drift(
        self, counts: Floats, reference: Reference, drift_px: Floats, measured: NDArray[np.bool_]
    ) -> None:
        settings = self.instrument.drift
        if (len(reference.pattern), len(reference.reach_px)) != (counts.shape[1], drift_px.shape[1]):
            raise InputError(
                f"drift reference: found another instrument's, expected one of {self.instrument.name}"
            )
        measure_drift(
            counts,
            self.instrument.edges,
            reference.pattern,
            reference.usable,
            reference.reach_px,
            settings.search_px,
            settings.min_correlation,
            drift_px,
            measured,
        )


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
    lit: NDArray[np.bool_],
    no_dark: bool,
    drift_px: Floats,
    flag_px: float,
    converged: NDArray[np.bool_],
    flags: Indices,
) -> None:
    for shot in range(len(flags)):
        misfire, drifted, unsettled = True, False, False
        for channel in range(lit.shape[1]):
            misfire &= not lit[shot, channel]
            drifted |= abs(drift_px[shot, channel]) > flag_px
            unsettled |= not converged[shot, channel]
        flags[shot] = (
            saturated[shot] * Flag.SATURATED.value
            | misfire * Flag.MISFIRE.value
            | no_dark * Flag.NO_DARK.value
            | drifted * Flag.DRIFTED.value
            | unsettled * Flag.CONTINUUM_NOT_CONVERGED.value
        )
