"""Pairing a channel's peaks with the lines of known elements, when its axis is only roughly known."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.polynomial.chebyshev import chebval, chebvander
from scipy.ndimage import gaussian_filter1d, grey_opening, uniform_filter1d
from scipy.optimize import nnls
from scipy.signal import find_peaks

from shotline.arrays import Floats, Indices
from shotline.instruments.description import Instrument
from shotline.models.plasma.radiance import radiance
from shotline.models.plasma.slab import Plasma
from shotline.spectrometer.centroids import pixel_noise

TABLE_NM = (195.0, 1005.0)
MAX_PEAKS = 120
MIN_LINES = 4
MIN_EVIDENCE = 5.0
"""The natural logarithm of the odds against chance, after allowing for every axis that was tried."""

_PEAK_SNR = 6.0
_CLIPPED_SHARE = 0.03
_TEMPERATURES_EV = (0.6, 1.2)
_UNLISTED = (0.15, 0.8)  # the chance that the clearest peak, and the faintest, belongs to no listed line
_CHIEF_SHARE = 0.1  # of an element's strongest line
_MAX_STEPS = 80
_CANDIDATES = 40


@dataclass(frozen=True, eq=False)
class Peaks:
    """Each one's fractional `pixel` (peaks,), rising, and `clarity` (peaks,), and their usual width."""

    pixel: Floats
    clarity: Floats
    fwhm_nm: float


@dataclass(frozen=True, eq=False)
class Atlas:
    """Simulated `spectra` (2 × elements, points), cool and hot, on an even axis in air or vacuum."""

    wavelength_nm: Floats
    spectra: Floats
    fwhm_nm: float

    def lines(self, spectrum: Floats) -> tuple[Floats, Floats]:
        """The wavelengths and heights of the peaks of `spectrum` (points,). A blend is one peak."""
        at, _ = find_peaks(spectrum, height=1e-5 * spectrum.max())
        return sample(self.wavelength_nm, _summits(spectrum, at)), spectrum[at]


def sample(values: Floats, pixel: Floats) -> Floats:
    return np.asarray(np.interp(pixel, np.arange(len(values)), values))


def find_lines(counts: Floats, axis_nm: Floats, brightest: float) -> Peaks:
    """The clearest peaks of one channel. `brightest` is the highest value in any channel."""
    noise = pixel_noise(counts)
    # Where the baseline was cut off at zero, noise cannot be measured, and faint spikes prove nothing.
    clipped = uniform_filter1d((counts == counts.min()).astype(np.float64), 201) > 0.25
    least = np.where(clipped, _CLIPPED_SHARE * brightest, np.maximum(_PEAK_SNR * noise, 1e-4 * brightest))
    at, found = find_peaks(counts, prominence=least, width=1.2, wlen=61, plateau_size=1)
    flat = found["plateau_sizes"] > 1
    pixel = np.where(flat, (found["left_ips"] + found["right_ips"]) / 2, _summits(counts, at))
    clarity = found["prominences"] / np.sqrt(least[at])
    best = np.sort(np.argsort(-clarity)[:MAX_PEAKS])
    width_nm = np.abs(sample(axis_nm, found["right_ips"]) - sample(axis_nm, found["left_ips"]))[best]
    return Peaks(pixel[best], clarity[best], float(np.quantile(width_nm, 0.25)) if len(best) else 0.0)


def _summits(values: Floats, at: Indices) -> Floats:
    """The top of the parabola through each maximum and its neighbours."""
    left, top, right = values[at - 1], values[at], values[at + 1]
    return np.asarray(at + (right - left) / np.maximum(2 * (2 * top - left - right), 1e-300))


def simulate_atlas(elements: Sequence[str], instrument: Instrument, fwhm_nm: float) -> Atlas:
    """Each element alone, with its strongest line at 1, since the amounts are not known."""
    fwhm_nm = float(np.clip(fwhm_nm, 0.02, 10))
    axis_nm = np.arange(*TABLE_NM, fwhm_nm / 6, dtype=np.float64)
    vacuum_nm = instrument.vacuum_nm(axis_nm)
    spectra = np.array(
        [
            radiance(
                Plasma({symbol: 1}, ev, 1e17, 1e-3, continuum=False, stark_scale=0.3), vacuum_nm, fwhm_nm
            )
            for symbol in elements
            for ev in _TEMPERATURES_EV
        ]
    )
    return Atlas(axis_nm, spectra / np.maximum(spectra.max(axis=1, keepdims=True), 1e-300), fwhm_nm)


def search(
    peak_nm: Floats, place: Floats, clarity: Floats, atlas: Atlas, reach_nm: Floats
) -> tuple[Floats, slice] | None:
    """The correction that puts the peaks on lines, with the run of peaks that bears it out.

    None if chance could do as well. The correction is a Chebyshev series in `place` (peaks,), which runs from
    −1 to 1 over the channel, and `reach_nm` (3,) bounds its shift, tilt and bow.
    """
    step_nm = max(atlas.fwhm_nm / 3, float(reach_nm.max()) / _MAX_STEPS)
    grids = [np.arange(-(count := math.ceil(reach / step_nm)), count + 1) for reach in reach_nm]
    span_nm = float(np.ptp(peak_nm))
    basis = chebvander(place, 3)

    unlisted = np.interp(np.argsort(np.argsort(-clarity)), [0, len(clarity)], _UNLISTED)

    pad_nm = reach_nm.sum() + 4 * step_nm
    coarse_nm = np.arange(peak_nm.min() - pad_nm, peak_nm.max() + pad_nm, step_nm)
    coarse = np.interp(coarse_nm, atlas.wavelength_nm, _odds(atlas, step_nm, span_nm))
    by_peak = np.log(unlisted[:, None] + np.outer(1 - unlisted, coarse), dtype=np.float32)
    shifted = sliding_window_view(by_peak, len(grids[0]), axis=1)
    start = (peak_nm - coarse_nm[0]) / step_nm + grids[0][0]
    trials = []
    for bow in grids[2]:
        rows = np.rint(start + np.outer(grids[1], place) + bow * basis[:, 2]).astype(np.intp)
        scores = shifted[np.arange(len(place)), rows].sum(axis=1)
        tilt, shift = np.unravel_index(scores.argmax(), scores.shape)
        trials.append((scores.max(), step_nm * np.array([grids[0][shift], grids[1][tilt], bow, 0])))
    trials.sort(key=lambda trial: -trial[0])

    sharp = _odds(atlas, atlas.fwhm_nm / 5, span_nm)
    line_nm, height = atlas.lines(atlas.spectra.sum(axis=0))

    def odds(series: Floats) -> Floats:
        listed = np.interp(peak_nm + basis @ series, atlas.wavelength_nm, sharp)
        return np.asarray(np.log(unlisted + (1 - unlisted) * listed))

    def polish(series: Floats) -> Floats:
        """Expectation maximisation: each peak is drawn to the lines near it, ever more narrowly."""
        for sigma_nm in np.geomspace(1.5 * step_nm, atlas.fwhm_nm / 5, 12):
            off_nm = line_nm[near] - (peak_nm + basis @ series)[:, None]
            pull = np.sqrt(height[near]) * np.exp(-0.5 * (off_nm / sigma_nm) ** 2)
            pull /= pull.sum(axis=1, keepdims=True) + 0.01
            normal = (basis.T * pull.sum(axis=1)) @ basis + 0.01 * np.eye(4)
            series = series + np.linalg.solve(normal, basis.T @ (pull * off_nm).sum(axis=1))
        return series

    near = (line_nm > coarse_nm[0]) & (line_nm < coarse_nm[-1])
    best = max((polish(series) for _, series in trials[:_CANDIDATES]), key=lambda series: odds(series).sum())
    if odds(best).sum() < math.log(math.prod(map(len, grids))) + MIN_EVIDENCE:
        return None
    total = np.concatenate([[0], np.cumsum(odds(best) + 0.15)])  # a few strangers do not end the run
    stop = int((total - np.minimum.accumulate(total)).argmax())
    return best, slice(int(total[:stop].argmin()), stop)


def _odds(atlas: Atlas, sigma_nm: float, span_nm: float) -> Floats:
    """(points,): how much likelier a peak is here on the right axis than on a wrong one."""
    step_nm = atlas.wavelength_nm[1] - atlas.wavelength_nm[0]
    line_nm, height = atlas.lines(atlas.spectra.sum(axis=0))
    at = np.rint((line_nm - atlas.wavelength_nm[0]) / step_nm).astype(np.intp)
    sticks = np.bincount(at, np.sqrt(height), len(atlas.wavelength_nm))
    around = uniform_filter1d(sticks, int(max(span_nm / 4, 60 * sigma_nm) / step_nm))
    return np.asarray(gaussian_filter1d(sticks, sigma_nm / step_nm) / np.maximum(around, 1e-9))


def pair(counts: Floats, axis_nm: Floats, pixel: Floats, atlas: Atlas) -> Floats:
    """(peaks,): the wavelength of the line behind each peak, or NaN. `axis_nm` is already nearly right.

    The atlas is first mixed to resemble the spectrum, so that blends lean the way the measured ones do.
    """
    width_px = max(5, int(6 * atlas.fwhm_nm / np.median(np.abs(np.diff(axis_nm)))))
    rows = np.array([counts, *(np.interp(axis_nm, atlas.wavelength_nm, row) for row in atlas.spectra)])
    rows -= grey_opening(rows, size=(1, width_px))
    rows[0] /= rows[0].max()
    weight = 1 / np.sqrt(uniform_filter1d(rows[0], width_px) + 0.01)
    inside = slice(max(0, int(pixel[0]) - width_px), int(pixel[-1]) + width_px)
    amounts, _ = nnls((rows[1:] * weight).T[inside], (rows[0] * weight)[inside])
    line_nm, height = atlas.lines((amounts + 0.01 * amounts.max()) @ atlas.spectra)
    if not len(line_nm):
        return np.full(len(pixel), np.nan)
    off = (line_nm - sample(axis_nm, pixel)[:, None]) / atlas.fwhm_nm
    best = (np.log(height) - 0.5 * (off / 0.25) ** 2).argmax(axis=1)
    # A detector that is blind to some of an element's chief lines makes the mixture far too poor in it.
    is_chief = np.interp(line_nm[best], atlas.wavelength_nm, atlas.spectra.max(axis=0)) > _CHIEF_SHARE
    tall = is_chief | (height[best] > 0.03 * sample(rows[0], pixel))
    return np.where(tall & (np.abs(off[np.arange(len(pixel)), best]) < 0.5), line_nm[best], np.nan)


def fit_correction(place: Floats, off_nm: Floats, clarity: Floats, floor_nm: float) -> tuple[Floats, Indices]:
    """A robust Chebyshev series through `off_nm` (lines,), and the lines that it kept.

    Its degree, 1 to 4, is the lowest that predicts each line from the others nearly as well as any.
    """
    fits, trust = [], np.sqrt(np.minimum(clarity / np.quantile(clarity, 0.75), 1))
    for degree in range(1, min(4, len(place) - 3, 2 + len(place) // 8) + 1):
        basis, weight = chebvander(place, degree), trust
        for _ in range(10):
            inverse = np.linalg.pinv(basis * weight[:, None]) * weight
            series = inverse @ off_nm
            residual_nm = off_nm - chebval(place, series)
            scale_nm = max(1.48 * float(np.median(np.abs(residual_nm))), floor_nm)
            weight = trust / np.sqrt(1 + (residual_nm / (2 * scale_nm)) ** 2)
        unseen_nm = residual_nm / np.maximum(1 - np.einsum("ij,ji->i", basis, inverse), 1e-6)
        fits.append((np.abs(unseen_nm) @ trust, series, np.flatnonzero(np.abs(residual_nm) < 3 * scale_nm)))
    enough = min(error for error, _, _ in fits) * (1 + 1 / math.sqrt(len(place)))  # one standard error more
    return next((series, kept) for error, series, kept in fits if error <= enough)
