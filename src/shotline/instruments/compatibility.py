"""Checking that a file's frames come from the instrument that is to clean them."""

from dataclasses import replace

import numpy as np

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.instruments.recording import Level, Recording

AXIS_TOLERANCE_PX = 0.25
NOMINAL_TOLERANCE_PX = 100
"""An axis that is further off than this belongs to another spectrometer."""


def match_recording(
    recording: Recording, instrument: Instrument, origin: object, level: Level | None = None
) -> Recording:
    """The recording with its level settled: `level`, or the file's own, or the instrument's `file_level`."""
    width = recording.shots.shape[1]
    if fault := width_fault(width, instrument):
        if not width_fault(len(recording.shots), instrument):
            fault += ". It fits with its rows and columns swapped"
        raise InputError(f"{origin}: {fault}")
    level = level or recording.level or instrument.file_level
    # Only a calibrated file's axis is final. In any other it is nominal, and drift is still to be corrected.
    if recording.wavelength_nm is not None and instrument.wavelengths_known and instrument.check_file_axis:
        axis = recording.wavelength_nm
        axis = axis if width == len(instrument.active) else axis[instrument.active]
        tolerance_px = AXIS_TOLERANCE_PX if level == "calibrated" else NOMINAL_TOLERANCE_PX
        _check_axis(axis, instrument, origin, tolerance_px)
    return replace(recording, level=level, darks=recording.darks if level == "raw" else [])


def width_fault(width: int, instrument: Instrument) -> str | None:
    """Why a frame of this width is neither the instrument's full read-out nor its active part."""
    widths = dict.fromkeys((instrument.pixels, len(instrument.active)))
    if width in widths:
        return None
    return f"{width} pixels a frame, but {instrument.name} has {' or '.join(map(str, widths))}"


def _check_axis(axis_nm: Floats, instrument: Instrument, origin: object, tolerance_px: float) -> None:
    step_nm = np.repeat([channel.step_nm for channel in instrument.channels], np.diff(instrument.edges))
    off_px = np.abs(axis_nm - instrument.wavelength_nm) / step_nm
    worst = int(off_px.argmax())
    if off_px[worst] > tolerance_px:
        raise InputError(
            f"{origin}: active pixel {worst} is at {axis_nm[worst]:.3f} nm, but {instrument.name} has it at "
            f"{instrument.wavelength_nm[worst]:.3f} nm. Describe this file's axis in an instrument file, "
            "or set check_file_axis = false there if the instrument's axis is the right one"
        )
