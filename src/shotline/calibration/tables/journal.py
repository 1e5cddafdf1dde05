"""A journal as a table of standards: the bursts whose sender gave their true composition."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import numpy as np

from shotline.arrays import Counts, Mask
from shotline.calibration.tables.headings import usual_unit
from shotline.daemon.journal.reader import Archive, Logged
from shotline.daemon.pipeline.burst import Burst
from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.protocol.messages import Frame, Start, decode
from shotline.errors import InputError
from shotline.flags import Flag
from shotline.instruments.description import Instrument
from shotline.instruments.recording import Level, Recording
from shotline.instruments.take import Take


@dataclass(frozen=True)
class LoggedStandards:
    """Like `Standards`. A burst's target names its sample."""

    path: Path
    units: dict[str, str]
    remarks: list[str]
    bursts: list[Logged]

    def __len__(self) -> int:
        return len(self.bursts)

    def takes(self, instrument: Instrument, level: Level | None = None, **_: object) -> Iterator[Take]:
        """Each burst, without the frames that the daemon would reject."""
        setup = Setup(instrument)
        with Archive(self.path) as archive:
            for logged in self.bursts:
                if not (messages := archive.messages_of(logged)):
                    raise InputError(f"{self.path}: retention deleted a standard just now. Use a backup")
                start = cast("Start", decode(messages[0]))
                burst = Burst(setup, start, np.zeros(len(instrument.channels)))
                shots, marks, darks = _admitted(burst, messages)
                # Nameless bursts of one composition are one sample, or they would leak between folds.
                sample = start.target or " ".join(f"{n}={v:g}" for n, v in sorted(start.known.items()))
                if not shots:
                    raise InputError(f"{self.path}: no shot of {sample} fits {instrument.name}")
                recording = Recording(
                    np.array(shots),
                    level=level or start.level,
                    darks=darks,
                    simulated=start.simulated,
                    saturated=np.array(marks) if np.any(marks) else None,
                )
                yield Take(sample, recording, known=start.known, kept_drift_px=logged.start_drift_px)


def _admitted(
    burst: Burst, messages: list[bytes]
) -> tuple[list[Counts], list[Mask], list[tuple[int, Counts]]]:
    """The shots, the pixels that their sender marked as saturated, and the darks."""
    shots, marks, darks = list[Counts](), [], []
    for frame in map(decode, messages):
        if isinstance(frame, Frame) and frame.burst == burst.start.burst:
            with suppress(InputError):
                if frame.type == "shot":
                    shots.append(burst.admit(frame))
                    marks.append(burst.marked(frame))
                else:
                    darks.append((len(shots), burst.admit(frame)))
    return shots, marks, darks


def read_logged(path: Path) -> LoggedStandards:
    """Units are those of the journal's results, or else the defaults of a table."""
    bursts, found, deleted = [], dict[str, str](), 0
    with Archive(path) as archive:
        for burst in archive.bursts():
            result = burst.result
            if not result.get("known") or not result["good_shots"] or Flag.TITANIUM in result["flags"]:
                continue
            if not archive.setup_of(burst):
                deleted += 1
                continue
            bursts.append(burst)
            if result["known"].keys() - found.keys():
                for each in reversed(archive.results_of(burst)):
                    found |= each["units"]
    remarks = [f"Bursts left out because retention has deleted their frames: {deleted}."] if deleted else []
    if not bursts:
        raise InputError(" ".join([f"{path}: no burst has good shots and a known composition.", *remarks]))
    names = (name for burst in bursts for name in burst.result["known"])
    units = {name: found.get(name) or usual_unit(name) for name in names}
    if assumed := [f"{name} in {unit}" for name, unit in units.items() if not found.get(name)]:
        remarks.append(f"Assumed, since the results have no unit: {', '.join(assumed)}.")
    return LoggedStandards(path, units, remarks, bursts)
