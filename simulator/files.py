"""Writing simulated bursts as files, with the truth beside them."""

import csv
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from shotline.daemon.export import as_text
from shotline.instruments.errors import InputError
from shotline.simulator.bursts import SimulatedBurst


def write_bursts(bursts: Iterable[SimulatedBurst], folder: Path) -> None:
    """A CSV a burst. `standards.csv` lists their compositions, and `truth.csv` their plasma and drift too."""
    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder}: not empty. Give a new folder, so that nothing is overwritten")
    folder.mkdir(parents=True, exist_ok=True)
    standards, truths = [], []
    for number, burst in enumerate(bursts, 1):
        name = f"burst_{number:04d}.csv"
        _write_frames(burst, folder / name)
        row = {"file": name, "sample": as_text(burst.target)}
        truths.append(
            row | burst.truth | {f"drift_px_{i}": px for i, px in enumerate(burst.drift_px.tolist(), 1)}
        )
        if burst.kind == "sample":
            standards.append(row | burst.known)
    for name, rows in (("standards.csv", standards), ("truth.csv", truths)):
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
            writer.writeheader()
            writer.writerows(rows)


def _write_frames(burst: SimulatedBurst, path: Path) -> None:
    shots, darks = burst.recording.shots, [dark for _, dark in burst.recording.darks]
    names = ["pixel", *["dark"] * len(darks), *(f"shot{number}" for number in range(1, len(shots) + 1))]
    columns = np.column_stack([np.arange(shots.shape[1]), *darks, *shots])
    header = f"# spectra = simulated\n# level = {burst.recording.level}\n{','.join(names)}"
    np.savetxt(path, columns, fmt="%.17g", delimiter=",", header=header, comments="")
