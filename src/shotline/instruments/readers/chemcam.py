"""The products of ChemCam on Curiosity."""

from pathlib import Path

import numpy as np

from shotline.errors import InputError
from shotline.instruments.readers.binary import checked_array, decoding
from shotline.instruments.recording import Recording


def read_idl(path: Path) -> Recording:
    from scipy.io import readsav

    with decoding(path, "an IDL save file"):
        saved = readsav(str(path))
    names = ["uvdata", "visdata", "vnirdata"]
    if missing := [name for name in names if name not in saved]:
        raise InputError(f"{path}: found no {missing[0]}, expected ChemCam's {', '.join(names)}")
    channels = [np.atleast_2d(checked_array(path, name, saved[name]).T) for name in names]
    if len({len(channel) for channel in channels}) > 1:
        raise InputError(
            f"{path}: found {[len(c) for c in channels]} shots in the channels, expected one number"
        )
    return Recording(
        np.ascontiguousarray(np.hstack(channels)),
        level="dark-subtracted",
        format="ChemCam IDL save file",
        channel_pixels=tuple(channel.shape[1] for channel in channels),
    )
