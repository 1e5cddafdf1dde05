"""An instrument's chain: its settings made ready for the kernels, which get only checked arrays."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from shotline.arrays import Counts, Floats, Indices, Mask
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.instruments.recording import Level
from shotline.kernels.artifacts import SpikeSearch, is_lit, load_kernels
from shotline.kernels.dark import covered_dark, has_covered_pixels, saturation_limits, with_overflow
from shotline.kernels.drift import Reference, prepare_reference
from shotline.kernels.fused import BAD_FRAME, FlagBit, Step, clean_frames, make_plan, room_for
from shotline.kernels.noise import SHORTEST_WINDOW_PX, windows
from shotline.kernels.vector import as_floats

__all__ = ["BAD_FRAME", "Chain", "Cleaned", "Cleaner", "FlagBit", "Reference", "stacked_masks"]

SETTLING_PX = 32
"""An amplifier may ring for so many pixels at the start of a read-out, which looks like a line."""
MOST_SATURATED = 0.5
"""A frame with more than this share of its pixels full is of no use."""
MOST_STUCK = 0.002
"""Up to this share of a dark's pixels may be full because they are stuck, and not for light."""
_NO_TRACE = np.empty((0, 0, 0))


class Cleaned(NamedTuple):
    """What the chain makes of some frames.

    Attributes:
        spectra: (shots, points) on the instrument's grid, not normalised.
        flags: (shots,), bits of `FlagBit`.
        drift_px: (shots, channels), the drift that was corrected; positive when the lines sat at higher
            pixels than the reference's.
        measured: (shots, channels), False where the drift is the kept one.
        norms: (shots,), the L2 norm of each spectrum.
        saturated: (shots, points), True where a value is only a lower bound. None if no shot is saturated.
    """

    spectra: Floats
    flags: Indices
    drift_px: Floats
    measured: Mask
    norms: Floats
    saturated: Mask | None


Cleaner = Callable[[Floats, Mask | None], Cleaned]


def stacked_masks(masks: Sequence[Mask | None], points: int) -> Mask | None:
    """`Cleaned.saturated` (shots, points) of shots that were cleaned one at a time."""
    if all(mask is None for mask in masks):
        return None
    return np.vstack([np.zeros(points, np.bool_) if mask is None else mask for mask in masks])


def _stacked(shots: Sequence[Cleaned]) -> Cleaned:
    *fields, masks = zip(*shots, strict=True)
    return Cleaned._make([*map(np.concatenate, fields), stacked_masks(masks, shots[0].spectra.shape[1])])


class Chain:
    """Cleans one instrument's frames. It keeps nothing from call to call, so threads may share it.

    Building one compiles or loads every kernel of the chain, so that no frame waits for that.
    """

    def __init__(self, instrument: Instrument) -> None:
        self.instrument, self.covered = instrument, has_covered_pixels(instrument)
        edges = instrument.edges
        self._starts = {instrument.pixels: instrument.active[edges[:-1]], int(edges[-1]): edges[:-1]}
        self._edges, self._sizes = edges.tolist(), (len(instrument.grid.pixel), len(instrument.channels))
        self._zeros = np.zeros(edges[-1])
        self._windows = windows(~instrument.masked & (instrument.gain > 0), edges)
        self.spikes = SpikeSearch(instrument, self._windows)
        self._limits = saturation_limits(instrument)
        self._no_drift, self._no_reference = np.zeros(len(instrument.channels)), self.reference(self._zeros)
        plan = make_plan(instrument, self._limits["raw"], _settled(self._windows, edges))
        self._plans = {
            level: tuple(plan._replace(calibrated=level == "calibrated", limit=limit))
            for level, limit in self._limits.items()
        }
        bare = plan._replace(gain=np.ones(edges[-1]), misfire_snr=0.0, wavelet_levels=0)
        self._only_continuum = tuple(bare._replace(overlaps=plan.overlaps[:0]))
        self._only_drift = tuple(bare._replace(max_iterations=0))
        self.clean(self._zeros[None], "raw")
        load_kernels()

    def is_lit(self, dark: Counts) -> bool:
        """Whether a `dark` (active pixels,) has lines in it."""
        return is_lit(self._active("dark", dark), self._windows)

    def flag_spikes(
        self, shots: Counts, flags: Indices, before: Counts | None, dark: Counts | None
    ) -> dict[int, Floats]:
        """Add to the `flags` (shots,) of those `shots` (shots, active pixels) that a cosmic ray struck.

        Bad frames are passed over. Each of the others is judged against the one before it, and the first
        against `before` (active pixels,).
        Without that the `dark` stands in, but only in channels whose lines are stated to be wide.

        Returns, by row, the shots whose rays were slight, with the rays removed.
        """
        if shots.shape != (expected := (len(flags), len(self._zeros))):
            raise InputError(f"shots: found shape {shots.shape}, expected {expected}")
        if before is not None:
            before = self._active("before", before)
        dark = None if dark is None else self._active("dark", dark)
        return self.spikes.flag(as_floats(shots), flags, before, dark)

    def continuum_share(self, spectrum: Floats) -> float:
        """How much of a merged `spectrum` (points,) is continuum that the chain would remove."""
        pixels = np.interp(self.instrument.wavelength_nm, self.instrument.grid.wavelength_nm, spectrum)
        lines = self._run(self._only_continuum, pixels, self._no_drift)
        return float(abs((spectrum - lines).sum()) / (np.abs(spectrum).sum() or 1))

    def active_pixels(self, name: str, values: Counts) -> Floats:
        """(..., active pixels) from full read-outs (..., width), or from their active pixels alone."""
        self._check_shape(name, values, values.ndim)
        return as_floats(
            values if values.shape[-1] == len(self._zeros) else values[..., self.instrument.active]
        )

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
        marked: Mask | None = None,
    ) -> Cleaned:
        """Take finite `frames` (shots, width) through the steps that their `level` still lacks.

        `frames` and `dark` (width,) each hold a full read-out or only its active pixels. Only raw frames use
        the dark, or without one the covered pixels of a full read-out.
        `drift_px` (channels,) is corrected wherever a shot's own cannot be measured.
        `marked` (shots, active pixels) holds the pixels that the instrument itself reports as saturated.
        """
        self._check_shape("frames", frames, 2)
        if self.covered and level == "raw" and dark is None and len(frames):
            return _stacked(
                [
                    self.cleaner(level, covered_dark(self.instrument, frame), reference, drift_px)(
                        as_floats(frame[None]), None if marked is None else marked[row : row + 1]
                    )
                    for row, frame in enumerate(frames)
                ]
            )
        return self.cleaner(level, dark, reference, drift_px)(as_floats(frames), marked)

    def trace(
        self,
        frames: Counts,
        level: Level,
        dark: Counts | None,
        reference: Reference | None,
        drift_px: Floats | None,
    ) -> tuple[dict[Step, Floats], Cleaned]:
        """As `clean`, and first the pixels (shots, active pixels) after each step that ran."""
        self._check_shape("frames", frames, 2)
        if self.covered and level == "raw" and dark is None and len(frames):
            if len(frames) > 1:
                shots = [self.trace(frame[None], level, None, reference, drift_px) for frame in frames]
                steps = {step: np.vstack([after[step] for after, _ in shots]) for step in shots[0][0]}
                return steps, _stacked([cleaned for _, cleaned in shots])
            dark = covered_dark(self.instrument, frames[0])
        trace = np.full((len(Step), len(frames), len(self._zeros)), np.nan)
        cleaned = self._cleaner(level, dark, reference, drift_px, trace)(as_floats(frames), None)
        return {step: trace[step] for step in Step if not np.isnan(trace[step]).all()}, cleaned

    def cleaner(
        self, level: Level, dark: Counts | None, reference: Reference | None, drift_px: Floats | None
    ) -> Cleaner:
        """`clean` as a function of `frames` and `marked`, so that the other arguments are checked once."""
        return self._cleaner(level, dark, reference, drift_px, _NO_TRACE)

    def _cleaner(
        self,
        level: Level,
        dark: Counts | None,
        reference: Reference | None,
        drift_px: Floats | None,
        trace: Floats,
    ) -> Cleaner:
        background, kept_px = self._zeros, self._no_drift
        if level == "raw" and dark is not None:
            self._check_shape("dark", dark, 1)
            background = as_floats(dark)
        if reference is not None and reference.edges != self._edges:
            raise InputError(f"drift reference: found channels at {reference.edges}, expected {self._edges}")
        if drift_px is not None and level != "calibrated":
            kept_px = as_floats(drift_px)
            if kept_px.shape != self._no_drift.shape or not np.isfinite(kept_px).all():
                raise InputError(f"drift_px: found {kept_px}, expected {len(self._no_drift)} finite values")
        plan, starts = self._plans[level], self._starts
        shared = (
            background,
            starts[len(background)],
            level == "raw" and dark is None,
            (reference or self._no_reference).lines,
            reference is not None,
            kept_px,
            trace,
        )

        def clean(frames: Floats, marked: Mask | None) -> Cleaned:
            found = room_for(len(frames), *self._sizes)
            if not clean_frames(plan, frames, starts[frames.shape[1]], *shared, found) and marked is None:
                return Cleaned(*found, None)
            _, flags, drifts_px, _, _ = found
            full = self._full_pixels(frames, level, background, marked)
            counts, usable = np.count_nonzero(full, axis=1), np.count_nonzero(~self.instrument.masked)
            flags[counts > 0] |= FlagBit.SATURATED
            flags[counts > MOST_SATURATED * usable] |= FlagBit.TOO_SATURATED
            return Cleaned(*found, self._saturated_points(full, drifts_px))

        return clean

    def _saturated_points(self, full: Mask, drifts_px: Floats) -> Mask:
        """(shots, points): those that take anything from the `full` pixels (shots, active pixels)."""
        shots = zip(with_overflow(full, self.instrument.edges), drifts_px, strict=True)
        return np.array([self._run(self._only_drift, pixels, drift_px) > 0 for pixels, drift_px in shots])

    def _run(self, plan: tuple[Any, ...], pixels: Counts | Mask, drift_px: Floats) -> Floats:
        """(points,) from (active pixels,), by a plan of few steps, which alone would compile again."""
        starts, lines = self._starts[len(pixels)], self._no_reference.lines
        frames, found = pixels[np.newaxis].astype(np.float64), room_for(1, *self._sizes)
        clean_frames(
            plan, frames, starts, self._zeros, starts, False, lines, False, drift_px, _NO_TRACE, found
        )
        return found[0].ravel()

    def is_saturated(self, dark: Counts) -> bool:
        """Whether a raw `dark` (active pixels,) has a full pixel."""
        return bool((dark >= self._limits["raw"]).any())

    def _full_pixels(self, frames: Counts, level: Level, dark: Floats, marked: Mask | None) -> Mask:
        """(shots, active pixels). A dark with more full pixels than can be stuck leaves none to trust."""
        active, width = self.instrument.active, len(self._zeros)
        full = (frames if frames.shape[1] == width else frames[:, active]) >= self._limits[level]
        if marked is not None:
            if marked.shape != full.shape:
                raise InputError(f"marked: found shape {marked.shape}, expected {full.shape}")
            full |= marked & ~self.instrument.masked
        stuck = (dark if len(dark) == width else dark[active]) >= self._limits["raw"]
        return np.ascontiguousarray(full | stuck | (stuck.mean() > MOST_STUCK))

    def _check_shape(self, name: str, values: Counts, dimensions: int) -> None:
        if values.ndim != dimensions or values.shape[-1] not in self._starts:
            widths = " or ".join(map(str, self._starts))
            raise InputError(
                f"{name}: found shape {values.shape}, expected {dimensions}-D with {widths} pixels"
            )


def _settled(windows: Indices, edges: Indices) -> Indices:
    """The `windows` (windows, 3) without the ends of long channels, either of which may be read first."""
    start, stop = edges[windows[:, :1]], edges[windows[:, :1] + 1]
    margin = SETTLING_PX * (stop - start >= 16 * SETTLING_PX)
    inner = np.hstack([windows[:, :1], windows[:, 1:].clip(start + margin, stop - margin)])
    long = inner[:, 2] - inner[:, 1] >= SHORTEST_WINDOW_PX
    return inner[long] if long.any() else windows


def _finite(name: str, values: Floats, size: int) -> Floats:
    values = as_floats(values)
    if values.shape != (size,):
        raise InputError(f"{name}: found shape {values.shape}, expected ({size},)")
    if not np.isfinite(values).all():
        raise InputError(f"{name}: found NaN or infinity, expected finite values")
    return values
