"""The light that leaves a plasma, as a spectrometer's pixels see it."""

import math
from collections.abc import Sequence

import numpy as np

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.models.plasma.profiles import REACH, STEP, add_interpolated, coarsen, collect, sum_voigt
from shotline.models.plasma.slab import HC_EV_NM, JOULE_PER_EV, Plasma

RANGE_NM = (50.0, 20_000.0)
"""Where radiance can be asked for. The table has lines from 200 to 1,000 nm."""

_FWHM_PER_SIGMA = math.sqrt(8 * math.log(2))
_CONTINUUM_NODES = 512


def radiance(plasma: Plasma, wavelength_nm: Floats, fwhm_nm: float | Floats) -> Floats:
    """(pixels,): the mean radiance over each pixel, in W/(m² sr nm).

    Args:
        wavelength_nm: (pixels,), their centres in vacuum, rising or falling. Pixels meet half way.
        fwhm_nm: the width of the spectrometer's Gaussian profile: one for all pixels, or one for each.
    """
    return _observe(plasma, [_Pixels(wavelength_nm, fwhm_nm)])


def photon_radiance(plasma: Plasma, instrument: Instrument, drift_px: Floats | None = None) -> Floats:
    """(active pixels,), in photons/(s m² sr nm). `drift_px` (channels,) moves lines to higher pixels."""
    drifts = np.zeros(len(instrument.channels)) if drift_px is None else drift_px
    axes_nm = [
        instrument.vacuum_nm(channel.wavelength_nm - drift * np.gradient(channel.wavelength_nm))
        for channel, drift in zip(instrument.channels, drifts, strict=True)
    ]
    pixels = [_Pixels(axis, c.resolution_nm) for axis, c in zip(axes_nm, instrument.channels, strict=True)]
    return _observe(plasma, pixels) * np.concatenate(axes_nm) / (HC_EV_NM * JOULE_PER_EV)


class _Pixels:
    """One channel: its edges in rising order, and the nodes of the fine grid whose light can reach them."""

    def __init__(self, wavelength_nm: Floats, fwhm_nm: float | Floats) -> None:
        centre_nm = np.asarray(wavelength_nm, dtype=np.float64)
        if centre_nm.ndim != 1 or len(centre_nm) < 2 or np.shape(fwhm_nm) not in ((), centre_nm.shape):
            raise InputError(
                f"found wavelength_nm of shape {centre_nm.shape} and fwhm_nm of shape {np.shape(fwhm_nm)}, "
                "expected two or more wavelengths, and one width for all or for each"
            )
        self.direction = 1 if centre_nm[-1] > centre_nm[0] else -1
        width_nm = np.broadcast_to(fwhm_nm, centre_nm.shape)[:: self.direction]
        centre_nm = centre_nm[:: self.direction]
        padded_nm = np.pad(centre_nm, 1, mode="reflect", reflect_type="odd")
        self.edge_nm = (padded_nm[:-1] + padded_nm[1:]) / 2
        if not (np.diff(centre_nm) > 0).all():
            raise InputError("wavelength_nm must only rise or only fall")
        if not RANGE_NM[0] <= self.edge_nm[0] < self.edge_nm[-1] <= RANGE_NM[1]:
            raise InputError(
                f"the pixels span {self.edge_nm[0]:g} to {self.edge_nm[-1]:g} nm, "
                f"and the plasma model covers {RANGE_NM[0]:g} to {RANGE_NM[1]:g}"
            )
        if not ((width_nm >= 0) & (width_nm <= centre_nm / 10)).all():
            raise InputError(f"fwhm_nm: found {np.max(width_nm):g}, expected 0 to a tenth of the wavelength")
        sigma_nm = np.interp(self.edge_nm, centre_nm, width_nm) / _FWHM_PER_SIGMA
        self.sigma_nm = np.maximum(sigma_nm, STEP * self.edge_nm)
        self.factor = max(1, int((self.sigma_nm / self.edge_nm).min() / STEP / 3))
        self.first = int(math.log((self.edge_nm - REACH * self.sigma_nm).min()) / STEP)
        self.stop = int(math.log((self.edge_nm + REACH * self.sigma_nm).max()) / STEP) + 2

    def see(self, plasma: Plasma, emissivity: Floats) -> Floats:
        """(pixels,), from the share of a black body's light at the nodes `first` to `stop`."""
        coarse = coarsen(emissivity, self.factor)
        node_nm = np.exp((self.first + self.factor * np.arange(len(coarse))) * STEP)
        energy = coarse * plasma.planck(node_nm) * node_nm * STEP
        blurred_already = (self.factor**2 - 1) / 6 * (STEP * node_nm) ** 2
        variance = np.interp(node_nm, self.edge_nm, self.sigma_nm) ** 2 - blurred_already
        pixels = collect(node_nm, energy, np.sqrt(variance), self.edge_nm)
        return (pixels / np.diff(self.edge_nm))[:: self.direction]


def _observe(plasma: Plasma, channels: Sequence[_Pixels]) -> Floats:
    first, stop = min(c.first for c in channels), max(c.stop for c in channels)
    emissivity = _emissivity(plasma, first, stop - first)
    return np.concatenate([c.see(plasma, emissivity[c.first - first : c.stop - first]) for c in channels])


def _emissivity(plasma: Plasma, first: int, nodes: int) -> Floats:
    """(nodes,): 1 − exp(−τ). Opacities add first, so overlapping thick lines shade each other."""
    lines = plasma.lines()
    centre = np.log(lines.wavelength_nm)
    depth = sum_voigt(centre, lines.optical_depth, lines.doppler_sigma, lines.stark_gamma, first, nodes)
    if plasma.continuum:
        knots = first + _CONTINUUM_NODES * np.arange(nodes // _CONTINUUM_NODES + 2)
        add_interpolated(depth, plasma.continuum_depth(np.exp(knots * STEP)), _CONTINUUM_NODES)
    if not plasma.thin:  # in place: a fresh array of this size costs more than the arithmetic
        np.negative(np.expm1(np.negative(depth, out=depth), out=depth), out=depth)
    return depth
