"""Fitting each channel's wavelengths to a spectrum of known elements."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial
from numpy.polynomial.chebyshev import chebval
from scipy.ndimage import gaussian_filter1d

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.instruments.description import Channel, Instrument
from shotline.instruments.readers import ReadOptions
from shotline.instruments.readers.registry import Paths
from shotline.instruments.readers.takes import DETECT, as_instrument
from shotline.models.plasma.atomic import atomic_data
from shotline.progress import Progress, no_progress
from shotline.spectrometer.channel_fit import ChannelFit, Range
from shotline.spectrometer.exposure import read_exposure
from shotline.spectrometer.line_matching import (
    MIN_LINES,
    TABLE_NM,
    Peaks,
    find_lines,
    fit_correction,
    pair,
    sample,
    search,
    simulate_atlas,
)
from shotline.spectrometer.pair_fit import MOST_DISPERSION_RATIO, PairFit, fit_pairs
from shotline.spectrometer.pairs import Pairs, as_pairs, by_channel

MAX_ELEMENTS = 30
AXIS_REACH_NM = (2.0, 1.0, 0.25)
"""The shift, tilt and bow by which an instrument's own axis may be wrong."""
RANGE_REACH_NM = 5.0
RANGE_BOW = 0.04
"""How far the middle of a channel may lie from the straight line between its ends, as a share of its span."""
WIDE_PX = 9
"""Wider lines are smoothed, or the noise on each would count as several peaks."""
MAX_EXTRAPOLATION = 0.15
"""The share of a channel beyond its outermost line that the fit still covers."""


def calibrate(
    files: Paths,
    instrument: str | Path | Instrument,
    elements: Sequence[str] = (),
    *,
    pairs: Pairs = (),
    ranges_nm: Sequence[Range] = (),
    reading: ReadOptions = DETECT,
    progress: Progress = no_progress,
) -> tuple[Floats, list[ChannelFit]]:
    """Fit each channel's wavelengths to a measured spectrum of known elements.

    Args:
        files: the spectrum: one file, or one for each spectrometer.
        instrument: a preset's name, a path or an `Instrument`.
        elements: the symbols of those that shine in it, as a list or as in "Hg,Ar".
        pairs: pixels and the lines there, each as "812=Mg279.55", (812, 279.55), a `Pair` or a table's path.
            They give the axis, which any `elements` then refine.
        ranges_nm: each channel's first and last wavelength, to within 5 nm. By default, the instrument's.
        reading: the level and layout, for files that do not state them.
        progress: called with a stage's name, its total work or None, and the work just done.

    Returns:
        The mean spectrum (active pixels,), and a fit for each channel, which `write_calibration` saves.
    """
    instrument = as_instrument(instrument)
    exposure = read_exposure(files, instrument, reading)
    symbols = elements.replace(",", " ").title().split() if isinstance(elements, str) else elements
    advance = partial(progress, "channels", len(instrument.channels), 1)
    return exposure.counts, calibrate_wavelengths(
        exposure.counts,
        instrument,
        symbols,
        ranges_nm,
        advance,
        pairs=pairs,
        full_readout=exposure.full_readout,
    )


def calibrate_wavelengths(
    spectrum: Floats,
    instrument: Instrument,
    elements: Sequence[str] = (),
    ranges_nm: Sequence[Range] = (),
    advance: Callable[[], object] = lambda: None,
    *,
    pairs: Pairs = (),
    full_readout: bool = False,
) -> list[ChannelFit]:
    """Fit every channel to `spectrum` (active pixels,). If none can be fitted, that is an error.

    `ranges_nm` gives each channel's first and last wavelength roughly, in place of the instrument's axis.
    `advance` is called after each channel. `pairs` are as for `calibrate`. Those that name no channel
    count through `spectrum`, or with `full_readout` through all of the instrument's pixels.
    """
    elements, named = tuple(dict.fromkeys(elements)), by_channel(as_pairs(pairs), instrument, full_readout)
    if not elements and (ranges_nm or not any(named)):
        raise InputError("--range needs --elements" if ranges_nm else "give --elements, --pair or both")
    if len(elements) > MAX_ELEMENTS:
        raise InputError(f"elements: found {len(elements)}, expected 1 to {MAX_ELEMENTS}")
    if elements:
        atomic_data(elements)  # refuses what is not an element
    if spectrum.shape != instrument.active.shape or not np.isfinite(spectrum).all():
        raise InputError(f"spectrum: expected {len(instrument.active)} finite values, found {spectrum.shape}")
    if ranges_nm and len(ranges_nm) != len(instrument.channels):
        names = ", ".join(channel.name for channel in instrument.channels)
        raise InputError(f"--range: found {len(ranges_nm)}, expected one for each channel ({names})")
    for ends in ranges_nm:
        if not (100 <= min(ends) <= max(ends) - 1 and max(ends) <= 2000):
            raise InputError(
                f"--range: found {ends[0]:g}-{ends[1]:g}, expected ends from 100 to 2000 nm, 1 or more apart"
            )

    def match(channel: Channel, counts: Floats, rough: _Rough) -> ChannelFit:
        if (width_px := channel.resolution_nm / channel.step_nm) > WIDE_PX:
            counts = gaussian_filter1d(counts, width_px / 6)
        peaks = find_lines(counts, rough.wavelength_nm, float(spectrum.max()))
        return _fit_channel(channel, counts, peaks, rough, elements, instrument)

    fits = []
    for index, counts in enumerate(np.split(spectrum, instrument.edges[1:-1])):
        channel = instrument.channels[index]
        if named[index]:
            paired = fit_pairs(channel, counts, named[index])
            matched = match(paired.channel, counts, _Rough.from_pairs(paired)) if elements else None
            fits.append(_with_pairs(paired, matched))
        elif elements:
            rough = _Rough.from_range(channel, ranges_nm[index]) if ranges_nm else _Rough.from_axis(channel)
            fits.append(match(channel, counts, rough))
        else:
            axis_nm = channel.wavelength_nm
            fits.append(ChannelFit(channel.name, axis_nm, (_ends(axis_nm),), "it has no pairs"))
        advance()
    if all(fit.fault for fit in fits):
        faults = "; ".join(f"{fit.name}: {fit.fault}" for fit in fits[:5])
        raise InputError(
            f"no channel can be calibrated ({faults}). Check --elements (with the gas: N, O, H, C or Ar), "
            f"and give --range if the instrument's axis is more than {AXIS_REACH_NM[0]:g} nm off. "
            f"A range must be right to {RANGE_REACH_NM:g} nm. Or name some peaks with --pair"
        )
    return fits


@dataclass(frozen=True, eq=False)
class _Rough:
    """The axis to be corrected, each pixel's `place` from −1 to 1, and the polynomial if there is one."""

    wavelength_nm: Floats
    place: Floats
    reach_nm: Floats
    polynomial_nm: Sequence[float] | None

    @classmethod
    def from_axis(cls, channel: Channel) -> "_Rough":
        axis_nm, reach_nm = channel.wavelength_nm, np.array(AXIS_REACH_NM)
        if channel.table_nm is None:
            return cls(axis_nm, np.linspace(-1, 1, len(axis_nm)), reach_nm, channel.polynomial_nm)
        return cls(axis_nm, 2 * (axis_nm - axis_nm[0]) / (axis_nm[-1] - axis_nm[0]) - 1, reach_nm, None)

    @classmethod
    def from_range(cls, channel: Channel, ends_nm: Range) -> "_Rough":
        count, span_nm = len(channel.span), ends_nm[1] - ends_nm[0]
        bow_nm, step_nm = RANGE_BOW * abs(span_nm) / 2, span_nm / (count - 1)
        reach_nm = np.array([RANGE_REACH_NM + bow_nm, RANGE_REACH_NM, bow_nm])
        line = (ends_nm[0] - step_nm * channel.span.start, step_nm)
        return cls(np.linspace(*ends_nm, count), np.linspace(-1, 1, count), reach_nm, line)

    @classmethod
    def from_pairs(cls, paired: PairFit) -> "_Rough":
        """A straight line lacks the spectrometer's bow, so it is trusted no more than a range."""
        rough = cls.from_axis(paired.channel)
        if len(rough.polynomial_nm or ()) > 2:
            return rough
        return cls.from_range(paired.channel, (rough.wavelength_nm[0], rough.wavelength_nm[-1]))


def _with_pairs(paired: PairFit, matched: ChannelFit | None) -> ChannelFit:
    """The fit that was `matched` to the elements' lines if the pairs bear it out, and else their own."""
    channel, pixel = paired.channel, paired.pixel
    axis_nm, pairs = channel.wavelength_nm, tuple(zip(paired.pairs, pixel.tolist(), strict=True))
    remarks = []
    if matched and matched.fault:
        remarks.append(f"not refined: {matched.fault}")
    elif matched:
        off_px = np.abs(matched.off_px(pixel, paired.line_nm))
        if off_px.max() <= 2 * paired.tolerance_px:
            # An end without lines keeps the axis that it started from, which here is that of the pairs.
            return replace(matched, pairs=pairs, impossible_nm=(), extrapolated_nm=matched.impossible_nm)
        worst = paired.pairs[off_px.argmax()]
        remarks.append(f"not refined: the elements' lines contradict {worst} by {off_px.max():.1f} pixels")
    if len(pairs) == len(channel.polynomial_nm or ()):
        remarks.append("the fit is exact, so a wrong pair would not show. Add another as a check")
    ends = axis_nm[: int(pixel[0]) + 1], axis_nm[int(pixel[-1]) :]
    long = tuple(_ends(end) for end in ends if len(end) > MAX_EXTRAPOLATION * len(axis_nm))
    fit = ChannelFit(channel.name, axis_nm, (), None, channel.polynomial_nm, pixel, paired.line_nm)
    return replace(fit, pairs=pairs, extrapolated_nm=long, remark="; ".join(remarks) or None)


def _fit_channel(
    channel: Channel,
    counts: Floats,
    peaks: Peaks,
    rough: _Rough,
    elements: Sequence[str],
    instrument: Instrument,
) -> ChannelFit:
    def refuse(fault: str) -> ChannelFit:
        return ChannelFit(channel.name, channel.wavelength_nm, (_ends(rough.wavelength_nm),), fault)

    peak_nm = sample(rough.wavelength_nm, peaks.pixel)
    covered = (peak_nm > TABLE_NM[0]) & (peak_nm < TABLE_NM[1])
    pixel, peak_nm, clarity = peaks.pixel[covered], peak_nm[covered], peaks.clarity[covered]
    if len(pixel) < MIN_LINES:
        return refuse(f"found {len(pixel)} peaks between 200 and 1000 nm, expected {MIN_LINES} or more")
    strangers = f"its {len(pixel)} peaks fit the lines of {', '.join(elements)} no better than chance"
    atlas = simulate_atlas(elements, instrument, peaks.fwhm_nm)
    place = sample(rough.place, pixel)
    if not (found := search(peak_nm, place, clarity, atlas, rough.reach_nm)):
        return refuse(strangers)
    series, run = found
    pixel, peak_nm, place, clarity = pixel[run], peak_nm[run], place[run], clarity[run]
    for _ in range(3):
        line_nm = pair(counts, rough.wavelength_nm + chebval(rough.place, series), pixel, atlas)
        used = np.flatnonzero(np.isfinite(line_nm))
        if len(used) < max(MIN_LINES, len(pixel) / 4):
            return refuse(strangers)
        series, kept = fit_correction(
            place[used], (line_nm - peak_nm)[used], clarity[used], atlas.fwhm_nm / 50
        )
    pixel, line_nm = pixel[used[kept]], line_nm[used[kept]]

    axis_nm, impossible_nm = _correct(rough, series, pixel)
    if not (np.diff(axis_nm) * np.diff(rough.wavelength_nm) > 0).all():
        return refuse("the fitted axis turns back on itself")
    polynomial_nm = None
    if rough.polynomial_nm is not None and not impossible_nm:
        correction = Chebyshev(series, domain=[channel.span[0], channel.span[-1]]).convert(kind=Polynomial)
        polynomial_nm = tuple(map(float, (correction + Polynomial(rough.polynomial_nm)).coef))
        if fault := channel.polynomial_fault(polynomial_nm, MOST_DISPERSION_RATIO):
            return refuse(f"the fitted axis {fault}")
    return ChannelFit(channel.name, axis_nm, impossible_nm, None, polynomial_nm, pixel, line_nm)


def _correct(rough: _Rough, series: Floats, pixel: Floats) -> tuple[Floats, tuple[Range, ...]]:
    """The corrected axis, and the long ends without lines, which stay as they were."""
    old_nm, index = rough.wavelength_nm, np.arange(len(rough.place))
    correction_nm = chebval(rough.place, series)
    impossible_nm = []
    for last, beyond in ((int(pixel[0]), index < int(pixel[0])), (int(pixel[-1]) + 1, index > pixel[-1] + 1)):
        if beyond.mean() > MAX_EXTRAPOLATION:
            # A step could fold the axis, so the correction fades out over twice its own size.
            fade = np.abs(old_nm[beyond] - old_nm[last]) / (2 * abs(correction_nm[last]) + 1e-12)
            correction_nm[beyond] = correction_nm[last] * np.maximum(1 - fade, 0)
            impossible_nm.append(_ends(old_nm[beyond]))
        elif rough.polynomial_nm is None:
            correction_nm[beyond] = correction_nm[last]
    return old_nm + correction_nm, tuple(impossible_nm)


def _ends(axis_nm: Floats) -> Range:
    return float(axis_nm.min()), float(axis_nm.max())
