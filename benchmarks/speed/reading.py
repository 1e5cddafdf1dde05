"""CPU time to read a text table of simulated noise, beside `np.loadtxt` on the same file."""

import tempfile
import time
import timeit
from functools import partial
from pathlib import Path

import numpy as np

from shotline.instruments.readers import read_recording

TABLES = [(200_000, 2, "≤ 3×"), (6_144, 51, "")]


def best_ms(read):
    return 1000 * min(timeit.repeat(read, timer=time.process_time, repeat=7, number=1))


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for rows, columns, target in TABLES:
            table = np.random.default_rng(0).normal(1000, 30, (rows, columns))
            table[:, 0] = np.linspace(200, 900, rows)
            header = ",".join(["wavelength", *(f"shot{number}" for number in range(1, columns))])
            np.savetxt(path, table, fmt="%.4f", delimiter=",", header=header, comments="")
            peer = best_ms(partial(np.loadtxt, path, delimiter=",", skiprows=1))
            ours = best_ms(partial(read_recording, path))
            print(f"{rows:,} × {columns}: {ours:.0f} ms against {peer:.0f} ms, {ours / peer:.1f}×   {target}")


if __name__ == "__main__":
    main()
