"""Each pixel's gain, from a measured lamp whose spectrum is known."""

from pathlib import Path
from typing import Any, Literal

import numpy as np
from scipy.interpolate import PchipInterpolator
from scipy.ndimage import binary_opening, median_filter

from shotline.arrays import Floats, Mask, runs_of
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.instruments.readers import ReadOptions
from shotline.instruments.readers.registry import Paths, read_curve
from shotline.instruments.readers.takes import DETECT, as_instrument
from shotline.models.plasma.slab import HC_EV_NM, KELVIN_PER_EV
from shotline.spectrometer.exposure import Exposure, read_exposure

KELVIN = (500.0, 50_000.0)
MIN_SNR = 20.0
MIN_SHARE = 0.002
"""Below this share of a channel's brightest part, stray light and the dark's error outweigh the lamp."""
MAX_BRIDGE_PX = 10
"""A run of unusable pixels up to this long takes its neighbours' gain. A longer one is left blind."""

LampUnits = Literal["energy", "photons"]


def measure_response(
    files: Paths,
    instrument: str | Path | Instrument,
    *,
    lamp: str | Path | None = None,
    lamp_units: LampUnits = "energy",
    kelvin: float | None = None,
    reading: ReadOptions = DETECT,
) -> Floats:
    """Derive each pixel's gain from a measured lamp of known spectrum.

    Args:
        files: the lamp's counts: one file, or one for each spectrometer.
        instrument: a preset's name, a path or an `Instrument`.
        lamp: a table of the lamp's known spectrum: two columns, the first in nm.
        lamp_units: whether `lamp` gives "energy" or "photons" for each nm.
        kelvin: take the lamp as a black body of this temperature, in place of `lamp`.
        reading: the level and layout, for files that do not state them.

    Returns:
        (active pixels,): the gain, with a median of 1, and 0 where it cannot be measured.
        `instruments.extension.write_gain` saves it.
    """
    instrument = as_instrument(instrument)
    if lamp and kelvin is None:
        light = certified_lamp(instrument, Path(lamp), lamp_units)
    elif kelvin is not None and not lamp:
        light = black_body(instrument, kelvin)
    else:
        raise InputError("give either --lamp FILE or --kelvin K")
    return derive_gain(read_exposure(files, instrument, reading), light, instrument)


def black_body(instrument: Instrument, kelvin: float) -> Floats:
    """(active pixels,): photon radiance per nm, on a relative scale."""
    if not KELVIN[0] <= kelvin <= KELVIN[1]:
        raise InputError(f"--kelvin: found {kelvin:g}, expected {KELVIN[0]:g} to {KELVIN[1]:g}")
    vacuum_nm = instrument.vacuum_nm(_axis_nm(instrument))
    boltzmann = np.exp(-HC_EV_NM * KELVIN_PER_EV / (vacuum_nm * kelvin))
    return np.asarray(boltzmann / (1 - boltzmann) / vacuum_nm**4)


def certified_lamp(instrument: Instrument, path: Path, units: LampUnits = "energy") -> Floats:
    """(active pixels,): photon radiance per nm from a table against nm, and 0 beyond the table."""
    node_nm, light = read_curve(path, "the lamp's spectrum")
    axis_nm = _axis_nm(instrument)
    if len(node_nm) < 2 or node_nm[0] >= axis_nm.max() or node_nm[-1] <= axis_nm.min():
        raise InputError(
            f"{path}: found {node_nm[0]:g} to {node_nm[-1]:g}, "
            f"expected wavelengths in nm that overlap {axis_nm.min():g} to {axis_nm.max():g}"
        )
    lamp = PchipInterpolator(node_nm, light, extrapolate=False)(axis_nm)
    return np.asarray(np.nan_to_num(lamp).clip(0) * (axis_nm if units == "energy" else 1))


def _axis_nm(instrument: Instrument) -> Floats:
    if not instrument.wavelengths_known or instrument.wavelength_nm.min() <= 0:
        raise InputError(
            f"{instrument.name} has no wavelengths yet. Run `shotline instrument calibrate` first"
        )
    return instrument.wavelength_nm


def derive_gain(exposure: Exposure, lamp: Floats, instrument: Instrument) -> Floats:
    """(active pixels,): `lamp` over the counts, with a median of 1. It is 0 where it cannot be measured."""
    if exposure.level == "calibrated":
        raise InputError(
            "found a calibrated spectrum, expected the lamp's counts. "
            "If the file does hold counts, give --level raw or --level dark-subtracted"
        )
    gain = np.zeros(len(lamp))
    for start, stop in zip(instrument.edges[:-1], instrument.edges[1:], strict=True):
        counts, light = exposure.counts[start:stop], lamp[start:stop]
        good = _measurable(counts) & ~exposure.saturated[start:stop] & (light > 0)
        good = binary_opening(good, np.ones(3, bool))  # a lone pixel among bad ones passed by chance
        if good.any():
            bridged = np.interp(np.arange(len(good)), np.flatnonzero(good), light[good] / counts[good])
            gain[start:stop] = np.where(binary_opening(~good, np.ones(MAX_BRIDGE_PX + 1, bool)), 0, bridged)
    if np.mean(gain > 0) < 0.1:
        raise InputError(
            f"the lamp gives a gain for {np.count_nonzero(gain)} of {len(gain)} pixels, expected a tenth or "
            "more. The rest are saturated, too dim, or outside the lamp's known spectrum"
        )
    return gain / float(np.median(gain[gain > 0]))


def _measurable(counts: Floats) -> Mask:
    """Bright enough, neither dead nor hot, and not on a flat top, which shows saturation of unknown level."""
    level = median_filter(counts, 2 * MAX_BRIDGE_PX + 1, mode="nearest")
    noise = 0.6 * median_filter(np.abs(np.diff(np.pad(counts, 1, mode="edge"), 2)), 101, mode="mirror")
    bright = level > np.maximum(MIN_SNR * noise, MIN_SHARE * abs(level.max()))
    flat_top = binary_opening(counts == counts.max(), np.ones(3, bool))
    return np.asarray(bright & (np.abs(counts - level) < level / 2) & ~flat_top)


def gain_report(gain: Floats, instrument: Instrument) -> list[dict[str, Any]]:
    """For each channel, the range of its gains and the stretches that are left blind."""
    reports = []
    for channel, part in zip(instrument.channels, np.split(gain, instrument.edges[1:-1]), strict=True):
        seen = part[part > 0]
        reports.append(
            {
                "channel": channel.name,
                "gain": (float(seen.min()), float(seen.max())) if len(seen) else None,
                "blind_pixels": len(part) - len(seen),
                "blind_nm": [sorted(channel.wavelength_nm[run].tolist()) for run in runs_of(part == 0)],
            }
        )
    return reports
