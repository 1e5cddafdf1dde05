"""Files through the daemon's pipeline, for the elements and labelled peaks of each burst."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from shotline.arrays import Floats
from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.pipeline.offline import predict
from shotline.daemon.protocol.results import flags_of
from shotline.errors import InputError
from shotline.instruments.compatibility import match_recording
from shotline.instruments.description import Grid, Instrument
from shotline.instruments.draft import draft_instrument
from shotline.instruments.readers.registry import read_bursts
from shotline.instruments.recording import Level
from shotline.instruments.take import Take
from shotline.models.identification.identifier import Identification


@dataclass(frozen=True, eq=False)
class Survey:
    """`spectrum` is the burst's clean mean on `grid`, or None if it has no good shots."""

    target: str
    flags: list[str]
    grid: Grid
    spectrum: Floats | None
    found: Identification


def identify_files(
    paths: Iterable[str | Path],
    instrument: Instrument | None = None,
    level: Level | None = None,
    **reading: Any,
) -> Iterator[Survey]:
    """With no `instrument`, one is drafted from each burst. `reading` goes to `read_bursts`."""
    setup = None
    for target, recording in read_bursts([Path(path) for path in paths], **reading):
        described = instrument or draft_instrument(recording)
        if not described.wavelengths_known:
            raise InputError(
                f"{target}: found pixel numbers, expected wavelengths. "
                "Give an --instrument that `shotline instrument calibrate` wrote"
            )
        if setup is None or setup.instrument != described:
            setup = Setup(described, spectra=True)
        results = list(predict(setup, [Take(target, match_recording(recording, described, target, level))]))
        burst = next(result for result in results if result["type"] == "burst")
        spectrum = burst["spectrum"]
        if spectrum is None:  # the shots' own flags say why
            flags = sorted({flag for result in results for flag in flags_of(result)})
            yield Survey(target, flags, described.grid, None, Identification({}, []))
        else:
            spectrum = np.asarray(spectrum)
            yield Survey(
                target, burst["flags"], described.grid, spectrum, setup.identifier.identify(spectrum)
            )
