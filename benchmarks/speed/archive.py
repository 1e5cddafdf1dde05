"""Peak memory and time of `export` and `reprocess`, on a journal and on one ten times its size.

The journals hold simulated bursts of 30 shots on a 200-pixel instrument. Memory is the peak resident size
of the command's largest process. Usage: python benchmarks/archive.py [BURSTS]
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from support.journals import log_bursts
from support.rig import BENCH, COMMAND

import shotline

# Through a small parent, because a child's peak starts from the size of the process that forked it.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""
LONG_BURSTS = 2000, 20_000
COMMANDS = [
    "export {} --out results.csv",
    "export {} --out results.parquet",
    "export {} --spectra shots --out spectra.parquet",
    "reprocess {} --model share.npz --workers 1",
]


def measure(command: str, folder: Path) -> str:
    began = time.monotonic()
    peak_kb = subprocess.check_output([sys.executable, "-c", PEAK, *COMMAND, *command.split()], cwd=folder)
    return f"{int(peak_kb) / 1024:.0f} MB, {time.monotonic() - began:.0f} s"


def main(bursts: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, sizes = Path(name), (bursts, 10 * bursts)
        (folder / "bench.toml").write_text(BENCH)
        rows = "".join(f"{400 + pixel / 2},{100 * (pixel < 50)}\n" for pixel in range(200))
        (folder / "share.csv").write_text("wavelength,share\nintercept,0\n" + rows)
        instrument = shotline.load_instrument(folder / "bench.toml")
        (model := shotline.import_model(folder / "share.csv", instrument, "total")).save(folder / "share.npz")
        for size in sizes:
            log_bursts(folder / str(size), shotline.Setup(instrument, [model]), size, shots=30)
            print(f"{size} bursts: {(folder / str(size) / 'journal.sqlite').stat().st_size / 2**20:.0f} MB")
        for command in COMMANDS:
            figures = (measure(command.format(size), folder) for size in sizes)
            print(command.format("DIR"), *figures, sep=" | ", flush=True)
        print("One burst of 2,000 shots, and one of 20,000 (target: the same memory, within a fifth)")
        for shots in LONG_BURSTS:
            log_bursts(folder / f"long{shots}", shotline.Setup(instrument, []), 1, shots)
        for suffix in "csv", "parquet":
            command = "export {} --spectra shots --out spectra." + suffix
            figures = (measure(command.format(f"long{shots}"), folder) for shots in LONG_BURSTS)
            print(command.format("DIR"), *figures, sep=" | ", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
