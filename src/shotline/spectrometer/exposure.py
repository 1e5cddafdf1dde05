"""The mean spectrum of the files that an instrument is calibrated with."""

from dataclasses import dataclass

import numpy as np

from shotline.arrays import Floats, Mask
from shotline.errors import InputError
from shotline.instruments.compatibility import match_recording
from shotline.instruments.description import Instrument
from shotline.instruments.readers import ReadOptions
from shotline.instruments.readers.registry import Paths, read_recordings
from shotline.instruments.recording import Level
from shotline.kernels.dark import SATURATION_MARGIN, saturation_limits


@dataclass(frozen=True, eq=False)
class Exposure:
    """Each array is (active pixels,).

    Attributes:
        counts: the mean of the shots, less the dark.
        saturated: True where any shot was.
        level: that of the file.
    """

    counts: Floats
    saturated: Mask
    level: Level


def read_exposure(files: Paths, instrument: Instrument, reading: ReadOptions) -> Exposure:
    """One burst, whatever wavelengths it carries. Raw frames without darks lose the nominal dark level."""
    if reading.dark:
        raise InputError("dark: a calibration takes its darks from the file itself")
    (_, recording, paths), *others = read_recordings(files, shots_in=reading.shots_in, axis=reading.axis)
    if others:
        raise InputError(f"found {len(others) + 1} bursts, expected one file, or one for each spectrometer")
    # Masks are in nm, and the wavelengths may be the very thing that is being calibrated.
    bare = Instrument.model_validate(instrument.model_dump() | {"check_file_axis": False, "masks_nm": ()})
    recording = match_recording(recording, bare, paths[0], reading.level)
    level = recording.level or instrument.file_level
    active = instrument.active if recording.shots.shape[1] == instrument.pixels else slice(None)
    counts, limit = recording.mean_less_dark()[active], saturation_limits(bare)[level]
    if level == "raw":
        limit = limit * (1 - SATURATION_MARGIN)  # a pixel that is all but full is no measure of gain
        if not recording.darks:
            counts -= np.repeat([each.dark_counts for each in bare.channels], np.diff(bare.edges))
    return Exposure(counts, recording.shots.max(axis=0)[active] >= limit, level)
