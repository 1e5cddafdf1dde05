"""The width of lines, measured on a spectrum where the instrument's description gives none."""

import numpy as np
from scipy.signal import find_peaks

from shotline.arrays import Floats
from shotline.instruments.description import Instrument

PROMINENT = 30
"""How many of a channel's most prominent peaks are measured."""
SHARP_QUANTILE = 0.25
"""Blends and self-absorption widen the others."""


def with_measured_widths(instrument: Instrument, spectrum: Floats) -> Instrument:
    """The instrument, with `fwhm_nm` in whole pixels where it had none and lines are wider than assumed."""
    channels = list(instrument.channels)
    for index, channel in enumerate(channels):
        _, peaks = find_peaks(spectrum[instrument.grid.channel == index], prominence=0, width=0, wlen=201)
        widths_px = peaks["widths"][np.argsort(peaks["prominences"])[-PROMINENT:]]
        if channel.fwhm_nm is None and len(widths_px) == PROMINENT:
            fwhm_nm = int(np.quantile(widths_px, SHARP_QUANTILE)) * channel.step_nm
            if fwhm_nm > channel.resolution_nm:
                channels[index] = channel.model_copy(update={"fwhm_nm": fwhm_nm})
    if channels == list(instrument.channels):
        return instrument
    return instrument.model_copy(update={"channels": tuple(channels)})
