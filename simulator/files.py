"""Writing simulated bursts as files, with the truth beside them."""

import csv
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from shotline.atomic_write import draft_of
from shotline.daemon.protocol.wire import Fields
from shotline.errors import InputError
from shotline.escapes import as_text
from shotline.simulator.bursts import SimulatedBurst


def write_bursts(bursts: Iterable[SimulatedBurst], folder: Path) -> None:
    """A CSV a burst. `standards.csv` lists their compositions, and `truth.csv` their plasma and drift too.

    If it is interrupted, the tables list the bursts that were written.
    """
    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder}: not empty. Give a new folder, so that nothing is overwritten")
    folder.mkdir(parents=True, exist_ok=True)
    standards: list[Fields] = []
    truths: list[Fields] = []
    try:
        for number, burst in enumerate(bursts, 1):
            name = f"burst_{number:04d}.csv"
            row = {"file": name, "sample": burst.target}
            drifts = {f"drift_px_{i}": px for i, px in enumerate(burst.drift_px.tolist(), 1)}
            truths.append(row | burst.truth | drifts)
            if burst.kind == "sample":
                standards.append(row | burst.known)
            with draft_of(folder / name) as draft:
                _write_frames(burst, draft)
    finally:
        try:
            _write_tables(standards, truths, folder)
        except (KeyboardInterrupt, SystemExit):  # it came after the last burst
            _write_tables(standards, truths, folder)
            raise


def _write_tables(standards: list[Fields], truths: list[Fields], folder: Path) -> None:
    """With no burst there are no tables, so that the folder can be used again."""
    written = {path.name for path in folder.iterdir()}
    for name, rows in (("standards.csv", standards), ("truth.csv", truths)) if written else ():
        columns = list(dict.fromkeys(key for row in rows for key in row))
        with draft_of(folder / name) as draft, draft.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(map(as_text, columns))
            writer.writerows(map(as_text, map(row.get, columns)) for row in rows if row["file"] in written)


def _write_frames(burst: SimulatedBurst, path: Path) -> None:
    shots, darks = burst.recording.shots, [dark for _, dark in burst.recording.darks]
    names = ["pixel", *["dark"] * len(darks), *(f"shot{number}" for number in range(1, len(shots) + 1))]
    columns = np.column_stack([np.arange(shots.shape[1]), *darks, *shots])
    header = f"# spectra = simulated\n# level = {burst.recording.level}\n{','.join(names)}"
    np.savetxt(path, columns, fmt="%.17g", delimiter=",", header=header, comments="")
