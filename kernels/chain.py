"""An instrument's chain: its settings made ready for the kernels, which get only checked arrays."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shotline.instruments.description import Channel, Instrument
from shotline.instruments.errors import InputError
from shotline.instruments.recording import Counts, Floats, Indices, Level
from shotline.kernels.artifacts import flag_spikes, is_lit, spike_runs
from shotline.kernels.denoise import filter_bank
from shotline.kernels.drift import Reference, prepare_reference
from shotline.kernels.merge import plan_merge
from shotline.kernels.noise import WINDOW_PX, windows
from shotline.kernels.steps import SPOILT, Flag, Plan, clean_frames
from shotline.kernels.vector import as_floats

__all__ = ["SPOILT", "Chain", "Cleaned", "Flag", "Reference"]

SATURATION_MARGIN = 0.01
"""The part of the full scale by which a dark that was already subtracted may exceed its nominal level."""
RESOLVED_PX = 2.0
"""Lines at least this wide cannot pass for a cosmic ray."""


class Cleaned(NamedTuple):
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
        self._zeros = np.zeros(edges[-1])
        gain = np.where(instrument.gain > 0, instrument.gain, 1)
        self._windows = windows(~instrument.masked & (instrument.gain > 0), edges)
        self._runs = spike_runs(self._windows)
        resolved = np.array([_is_resolved(channel) for channel in instrument.channels])
        self._resolved_runs = spike_runs(self._windows[resolved[self._windows[:, 0]]])
        self._no_drift, self._no_reference = np.zeros(len(instrument.channels)), self.reference(self._zeros)
        chain, drift, merging = instrument.chain, instrument.drift, plan_merge(instrument)
        plans = {
            level: Plan(
                calibrated=level == "calibrated",
                edges=edges,
                limit=limit,
                gain=instrument.gain,
                response=gain.min() / gain,
                windows=self._windows,
                short=len(instrument.grid.pixel) <= WINDOW_PX,
                misfire_snr=float(chain.misfire_snr),
                filters=filter_bank(chain.wavelet),
                wavelet_levels=chain.wavelet_levels * chain.denoise,
                smoothness=float(chain.smoothness),
                asymmetry=float(chain.asymmetry),
                max_iterations=chain.max_iterations * chain.remove_continuum,
                search_px=drift.search_px,
                min_correlation=float(drift.min_correlation),
                flag_px=float(drift.flag_px),
                **merging._asdict(),
                points=len(instrument.grid.pixel),
            )
            for level, limit in _saturation_limits(instrument).items()
        }
        self._plans = {level: tuple(plan) for level, plan in plans.items()}
        self.clean(self._zeros[None], "raw")
        self.is_lit(self._zeros)
        self.flag_spikes(self._zeros[None], np.zeros(1, np.intp), None, None)

    def is_lit(self, dark: Counts) -> bool:
        """Whether a `dark` (active pixels,) has lines in it."""
        return is_lit(self._active("dark", dark), self._windows)

    def flag_spikes(self, shots: Counts, flags: Indices, before: Counts | None, dark: Counts | None) -> None:
        """Add to the `flags` (shots,) of those `shots` (shots, active pixels) that a cosmic ray struck.

        Spoilt shots are passed over. Each of the others is judged against the one before it, and the first
        against `before` (active pixels,).
        Without that the `dark` stands in, but only in channels whose lines are stated to be wide.
        """
        if shots.shape != (expected := (len(flags), len(self._zeros))):
            raise InputError(f"shots: found shape {shots.shape}, expected {expected}")
        first_runs = self._runs
        if before is None:
            before, first_runs = (
                (self._zeros, self._runs[:0]) if dark is None else (dark, self._resolved_runs)
            )
        flag_spikes(as_floats(shots), flags, self._active("before", before), first_runs, self._runs)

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
        self._check_shape("frames", frames, 2)
        background, kept_px = self._zeros, self._no_drift
        if level == "raw" and dark is not None:
            self._check_shape("dark", dark, 1)
            background = as_floats(dark)
        if reference is not None and reference.edges != self._edges:
            raise InputError(f"drift reference: found channels at {reference.edges}, expected {self._edges}")
        if drift_px is not None and level != "calibrated":
            kept_px = as_floats(drift_px)
            if kept_px.shape != self._no_drift.shape or not math.isfinite(sum(kept_px.tolist())):
                raise InputError(f"drift_px: found {kept_px}, expected {len(self._no_drift)} finite values")
        lines = reference or self._no_reference
        return Cleaned(
            *clean_frames(
                self._plans[level],
                as_floats(frames),
                self._starts[frames.shape[1]],
                background,
                self._starts[len(background)],
                level == "raw" and dark is None,
                (lines.pattern, lines.usable, lines.reach_px),
                reference is not None,
                kept_px,
            )
        )

    def _check_shape(self, name: str, values: Counts, dimensions: int) -> None:
        if values.ndim != dimensions or values.shape[-1] not in self._starts:
            widths = " or ".join(map(str, self._starts))
            raise InputError(
                f"{name}: found shape {values.shape}, expected {dimensions}-D with {widths} pixels"
            )


def _is_resolved(channel: Channel) -> bool:
    return bool((channel.fwhm_nm or 0) >= RESOLVED_PX * channel.step_nm)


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
