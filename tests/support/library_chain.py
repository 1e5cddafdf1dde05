"""The chain written with PyWavelets, pybaselines and numpy: the peer in tests and benchmarks."""

import numpy as np
import pywt
from pybaselines import Baseline


def denoise(counts, wavelet, levels):
    """`counts` is (pixels,) or (shots, pixels)."""
    size = counts.shape[-1]
    levels = min(levels, pywt.dwt_max_level(size, wavelet))
    if levels == 0:
        return counts
    smooth, *details = pywt.wavedec(counts, wavelet, level=levels)
    threshold = np.median(np.abs(details[-1]), axis=-1, keepdims=True) / 0.6745 * np.sqrt(2 * np.log(size))
    details = [np.where(np.abs(detail) < threshold, 0.0, detail) for detail in details]
    return pywt.waverec([smooth, *details], wavelet)[..., :size]


class LibraryChain:
    """Cleans the active pixels of raw frames. It is given the drift, and raises no flags."""

    def __init__(self, instrument):
        self.instrument = instrument
        self.fitters = [Baseline(check_finite=False, assume_sorted=True) for _ in instrument.channels]
        grid = instrument.grid
        self.overlaps = []
        for index, channel in enumerate(instrument.channels):
            order = instrument.edges[index] + np.argsort(channel.wavelength_nm)
            axis_nm = instrument.wavelength_nm[order]
            hidden = np.interp(grid.wavelength_nm, axis_nm, instrument.masked[order], left=1, right=1)
            points = np.flatnonzero((hidden == 0) & (grid.channel != index))
            if len(points):
                self.overlaps.append((points, grid.wavelength_nm[points], axis_nm, order))
        self.sources = np.ones(len(grid.pixel))
        for points, *_ in self.overlaps:
            self.sources[points] += 1

    def clean(self, frames, dark, drift_px):
        """(shots, points), from frames (shots, pixels), a dark (pixels,) and drifts (shots, channels)."""
        settings, edges = self.instrument.chain, self.instrument.edges
        counts = frames.astype(float) - dark
        for index, fitter in enumerate(self.fitters):
            channel = counts[:, edges[index] : edges[index + 1]]
            pixel = np.arange(channel.shape[1], dtype=float)
            if settings.denoise:
                channel[:] = denoise(channel, settings.wavelet, settings.wavelet_levels)
            for row, drift in zip(channel, drift_px[:, index], strict=True):
                if settings.remove_continuum:
                    row -= fitter.asls(row, settings.smoothness, settings.asymmetry, tol=1e-12)[0]
                row[:] = np.interp(pixel + drift, pixel, row)
        return self.merge(counts * self.instrument.gain)

    def merge(self, frames):
        spectra = frames.take(self.instrument.grid.pixel, axis=1)
        for points, points_nm, axis_nm, order in self.overlaps:
            for spectrum, frame in zip(spectra, frames, strict=True):
                spectrum[points] += np.interp(points_nm, axis_nm, frame[order])
        return spectra / self.sources
