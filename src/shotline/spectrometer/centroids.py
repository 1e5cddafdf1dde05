"""The peaks that a user can point at, and their centres."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter1d, median_filter
from scipy.signal import find_peaks

from shotline.arrays import Floats

LEAST_SNR = 2.5
"""Of the smoothed peak's prominence to one pixel's noise. It is low, since the user vouches for the peak."""


class Centroids(NamedTuple):
    """Each is (peaks,), by rising pixel. `snr` is the prominence over the noise."""

    pixel: Floats
    fwhm_px: Floats
    prominence: Floats
    snr: Floats


def pixel_noise(counts: Floats) -> Floats:
    """(pixels,): the noise's standard deviation, from the median step between neighbours around each."""
    return np.asarray(1.05 * median_filter(np.abs(np.diff(counts, prepend=counts[0])), 201, mode="mirror"))


def find_centroids(counts: Floats) -> Centroids:
    """The centre of the upper half of each peak in one channel's `counts` (pixels,), flat tops included."""
    smooth = gaussian_filter1d(counts, 1.0)
    noise = np.maximum(pixel_noise(counts), 1e-4 * np.ptp(counts) + 1e-300)
    at, found = find_peaks(smooth, prominence=LEAST_SNR * noise, width=1.0, wlen=101)
    centres = []
    for left, right, half in zip(found["left_ips"], found["right_ips"], found["width_heights"], strict=True):
        pixel = np.arange(int(np.ceil(left)), int(right) + 1)
        centres.append(np.average(pixel, weights=smooth[pixel] - half))
    order = np.argsort(centres)
    prominence = found["prominences"]
    return Centroids(
        np.array(centres)[order], found["widths"][order], prominence[order], (prominence / noise[at])[order]
    )
