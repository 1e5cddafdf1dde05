"""Whether a spectrum can be right for a model whose training spectra are unknown.

Each test needs evidence of a fault. Coefficients that merely do not resemble the spectrum are none: those of
a model on standardised points are largest between the lines.
"""

from itertools import pairwise
from math import sqrt
from statistics import median

import numpy as np
from scipy import fft, ndimage

from shotline.arrays import Floats, Indices
from shotline.kernels.compiled import compiled

MIN_POINTS = 200
"""A shorter channel may be a window on one line, or on none."""
LINE_POINTS = 15
"""What is narrower than this counts as a line."""
DARK, FAINT = 5e-4, 0.02
"""Shares of the brightest channel's lines. One of SuperCam's has only 0.005, so a faint one may be alive."""
MIN_SKEWNESS, MIN_SKEWNESS_FAINT = 0.5, 2.5
"""Lines point up, while noise goes both ways. What denoising leaves of a dark channel is less even."""
MAX_FLOOR = 0.2
"""The share of a typical channel's mean that its lowest points may keep once the continuum is removed."""
MATCH, BETTER = 0.43, 0.2
"""Lines belong elsewhere if they correlate with the coefficients there by MATCH, and by BETTER more than
here. The best of thousands of wrong places reaches about 0.35 by chance.
"""


class Plausibility:
    """Looks for a channel with no lines, a continuum that was left in, and lines in the wrong place.

    Args:
        coefficients: (scores, points).
        edges: where each channel starts, and where the last ends.
        wavelength_nm: (points,), or None if the points are taken to follow each other with no gaps.
        continuum_removed: whether the model is known to expect spectra with no continuum.
    """

    def __init__(
        self, coefficients: Floats, edges: Indices, wavelength_nm: Floats | None, continuum_removed: bool
    ) -> None:
        self._channels = [slice(start, end) for start, end in pairwise(edges) if end - start >= MIN_POINTS]
        self._continuum_removed = continuum_removed
        self._patterns = [_pattern(coefficients[:, channel]) for channel in self._channels]
        self._has_patterns = any(pattern.any() for pattern in self._patterns)
        axis = np.arange(edges[-1], dtype=np.float64) if wavelength_nm is None else wavelength_nm
        self._pixels = [_pixels(axis[channel]) for channel in self._channels]
        self._size = fft.next_fast_len(2 * max((int(each[-1]) + 1 for each in self._pixels), default=1), True)
        self._transforms = np.conj(list(map(self._transform, self._patterns, self._pixels)))

    def doubts(self, spectrum: Floats) -> bool:
        """Whether `spectrum` (points,) shows any of the faults."""
        channels = [spectrum[channel] for channel in self._channels]
        if not channels or not np.isfinite(spectrum).all():
            return False
        if len(channels) > 1 and not _all_have_lines(channels):  # with one channel that is a misfire
            return True
        if self._continuum_removed and median(map(_floor, channels)) > MAX_FLOOR:
            return True
        return self._has_patterns and any(
            map(self._belongs_elsewhere, channels, self._patterns, self._pixels)
        )

    def _belongs_elsewhere(self, values: Floats, pattern: Floats, pixels: Indices) -> bool:
        """Tries every shift along every channel."""
        if not pattern.any():
            return False
        lines = _peaks(values)
        if (here := lines @ pattern) >= MATCH:
            return False
        best = fft.irfft(self._transform(lines, pixels) * self._transforms, self._size).max()
        return bool(best >= max(MATCH, here + BETTER))

    def _transform(self, values: Floats, pixels: Indices) -> np.typing.NDArray[np.complex128]:
        return np.asarray(fft.rfft(np.bincount(pixels, values), self._size))


def _pixels(wavelength_nm: Floats) -> Indices:
    """Each point's pixel, counted from the first and through the gaps that a mask has left."""
    steps = np.abs(np.diff(wavelength_nm))
    usual = ndimage.median_filter(steps, LINE_POINTS, mode="mirror")
    pixels = np.rint(np.divide(steps, usual, out=np.ones(len(steps)), where=usual > 0)).clip(1, MIN_POINTS)
    return np.append(0, np.cumsum(pixels)).astype(np.intp)


def _pattern(coefficients: Floats) -> Floats:
    """(points,): the peaks of the coefficients, of either sign. Zeros if few points have any."""
    detail = np.abs(coefficients - ndimage.median_filter(coefficients, (1, 51)))
    detail = (detail / np.maximum(detail.max(axis=1, keepdims=True), 1e-300)).mean(axis=0)
    return _peaks(ndimage.gaussian_filter1d(detail, 0.7) * (np.count_nonzero(detail) >= MIN_POINTS / 2))


def _narrow(values: Floats) -> Floats:
    return np.asarray(values - ndimage.uniform_filter1d(values, LINE_POINTS))


def _peaks(values: Floats) -> Floats:
    """Of unit length. The root keeps one tall line from deciding alone."""
    peaks = _narrow(np.sqrt(np.maximum(values, 0)))
    return peaks / (np.linalg.norm(peaks) or 1.0)


def _all_have_lines(channels: list[Floats]) -> bool:
    tallest = max(np.abs(values).max() for values in channels) or 1.0
    moments = [_narrow_moments(values, 1 / tallest) for values in channels]
    sizes = [sqrt(square) for square, _ in moments]
    if min(sizes) <= DARK * max(sizes):
        return False
    return all(
        cube / size**3 > (MIN_SKEWNESS_FAINT if size < FAINT * max(sizes) else MIN_SKEWNESS)
        for size, (_, cube) in zip(sizes, moments, strict=True)
    )


@compiled
def _narrow_moments(values: Floats, scale: float) -> tuple[float, float]:
    """The mean square and the mean cube of `_narrow(values * scale)`. It runs for every shot."""
    points, reach = len(values), LINE_POINTS // 2
    window = squares = cubes = 0.0
    for at in range(reach):  # beyond each end, the values are mirrored
        window += 2 * values[at]
    for at in range(points):
        entering, leaving = at + reach, at - reach
        window += values[min(entering, 2 * points - 1 - entering)]
        narrow = (values[at] - window * (1 / LINE_POINTS)) * scale
        window -= values[max(leaving, -1 - leaving)]
        squares += narrow * narrow
        cubes += narrow * narrow * narrow
    return squares / points, cubes / points


def _floor(values: Floats) -> float:
    """The level that a twentieth of the points stay under, as a share of the mean."""
    rank, mean = len(values) // 20, values.sum() / len(values)
    return float(np.partition(values, rank)[rank] / mean) if mean > 0 else 0.0
