"""The mean spectrum of the files that an instrument is calibrated with."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.instruments.compatibility import match_recording
from shotline.instruments.description import Instrument
from shotline.instruments.readers.registry import Axis, ShotsIn, read_recordings
from shotline.instruments.recording import Level


@dataclass(frozen=True, eq=False)
class Exposure:
    """Each array is (active pixels,).

    Attributes:
        counts: the mean of the shots, less the dark.
        saturated: True where any shot was.
        level: that of the file.
    """

    counts: Floats
    saturated: NDArray[np.bool_]
    level: Level


def read_exposure(
    files: Sequence[Path],
    instrument: Instrument,
    level: Level | None = None,
    shots_in: ShotsIn | None = None,
    axis: Axis | None = None,
) -> Exposure:
    """One burst, whatever wavelengths it carries. Raw frames without darks lose the nominal dark level."""
    (_, recording, _), *others = read_recordings(files, shots_in=shots_in, axis=axis)
    if others:
        raise InputError(f"found {len(others) + 1} bursts, expected one file, or one for each spectrometer")
    unchecked = instrument.model_copy(update={"check_file_axis": False})
    recording = match_recording(recording, unchecked, files[0], level)
    level = recording.level or instrument.file_level
    active = instrument.active if recording.shots.shape[1] == instrument.pixels else slice(None)
    shots = recording.shots[:, active]
    counts = shots.mean(axis=0, dtype=np.float64)
    dark = np.repeat([channel.dark_counts for channel in instrument.channels], np.diff(instrument.edges))
    if recording.darks:
        dark = np.asarray(np.mean([frame[active] for _, frame in recording.darks], axis=0))
    full = 0.99 * instrument.full_counts
    limit = {"raw": full, "dark-subtracted": full - dark, "calibrated": np.inf}[level]
    return Exposure(counts - dark if level == "raw" else counts, shots.max(axis=0) >= limit, level)
