"""Spectra of a few known lines, and a library's fit to them."""

import numpy as np
from scipy.optimize import curve_fit
from scipy.special import voigt_profile

import shotline
from shotline.instruments.description import Instrument

AXIS_NM = 460 + 0.1 * np.arange(800)
ZN_NM, CU_NM, ZN_BLUE_NM = 481.053, 521.820, 472.215


def bench(*lines, denoise=False, **fields):
    """Its lines are expected to be 0.3 nm wide."""
    channel = {"name": "only", "pixels": len(AXIS_NM), "polynomial_nm": (460, 0.1), "fwhm_nm": 0.3}
    chain = {"denoise": denoise, "remove_continuum": denoise}
    return shotline.Setup(Instrument(name="bench", channels=[channel], chain=chain, lines=lines, **fields))


def profile(centre_nm, fwhm_nm=0.3, lorentz_nm=0.0, axis_nm=AXIS_NM):
    return voigt_profile(axis_nm - centre_nm, fwhm_nm / 2.3548, lorentz_nm / 2)


def shots_of(spectrum, count, seed=0, flicker=0.0, noise=3.0):
    """With a continuum, and a bright line at 500 nm so that none is a misfire."""
    rng = np.random.default_rng(seed)
    light = (spectrum + 2000 * profile(500) + 50 + 0.5 * (AXIS_NM - 460)) * rng.normal(1, flicker, (count, 1))
    return light + rng.normal(0, noise, light.shape)


def library_area(spectrum, centres_nm, voigt=False):
    """Of the first of these lines, by scipy, with free centres and one free shape."""
    near = abs(AXIS_NM - centres_nm[0]) < 2.5
    count = len(centres_nm)

    def model(nm, level, slope, fwhm, lorentz, *lines):
        shapes = (profile(centre, fwhm, abs(lorentz) * voigt, nm) for centre in lines[count:])
        return level + slope * (nm - centres_nm[0]) + np.dot(lines[:count], list(shapes)) + 1e-9 * lorentz

    start = [50, 0, 0.3, 0.1, *[500] * count, *centres_nm]
    return curve_fit(model, AXIS_NM[near], spectrum[near], start, method="trf")[0][4]
