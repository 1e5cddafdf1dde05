"""The folder bridge and a spooled sender, beside their baselines: python benchmarks/feeds.py [OLDER_SRC]

OLDER_SRC is the src folder of commit be25075, whose bridge and daemon then run in turn with these.
"""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
import timeit
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import numpy as np
import psutil
from support.rig import BENCH, COMMAND, Daemon, bench_frame, until

import shotline

FILES = 300
IDLE_FILES = 20_000
IDLE_S = 10
RUNS = 20
RUN_FRAMES = 64


@contextmanager
def running(folder, instrument):
    daemon = Daemon(folder, "--instrument", instrument).start()
    try:
        yield daemon
    finally:
        daemon.stop()


@contextmanager
def bridging(watched, instrument, address):
    command = [
        *COMMAND,
        "bridge",
        "folder",
        watched,
        "--instrument",
        instrument,
        "--daemon",
        address,
        "--settle",
        "0",
    ]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as bridge:
        try:
            yield psutil.Process(bridge.pid)
        finally:
            bridge.kill()


def write_shot(path, seed):
    rows = zip(400 + np.arange(200) / 2, bench_frame(seed), strict=True)
    path.write_text("wavelength,intensity\n" + "".join(f"{nm},{counts}\n" for nm, counts in rows))


def cpu_s(process):
    return sum(process.cpu_times()[:2])


def folder_bridge(folder):
    """Print the rate of one-shot files, and then the idle load once the folder holds many."""
    (watched := folder / "watched").mkdir(parents=True)
    (instrument := folder / "bench.toml").write_text(BENCH)
    (ledger := watched / ".shotline-sent").touch()

    def wait_for(files):
        until(lambda: time.sleep(0.02) or ledger.read_bytes().count(b"}") >= files)
        return time.monotonic()

    for number in range(FILES):
        write_shot(watched / f"rock{number}.csv", number)
    with running(folder, instrument) as daemon:
        with bridging(watched, instrument, daemon.address) as bridge:
            began, before, cpu = wait_for(1), ledger.read_bytes().count(b"}"), cpu_s(bridge)
            rate = (FILES - before) / (wait_for(FILES) - began)
            each_ms = 1000 * (cpu_s(bridge) - cpu) / (FILES - before)
            print(f"  {rate:.0f} files a second, with {each_ms:.1f} ms of the bridge's CPU for each")
        with ledger.open("a") as lines:
            for number in range(FILES, IDLE_FILES):
                (path := watched / f"rock{number}.csv").write_text("sent")
                stamp = [4, path.stat().st_mtime_ns]
                lines.write("\n" + json.dumps({"file": path.name, "stamp": stamp, "shots": 1, "digest": ""}))
        with bridging(watched, instrument, daemon.address) as bridge:
            write_shot(watched / "first.csv", 0)
            wait_for(IDLE_FILES + 1)
            time.sleep(3)
            cpu = cpu_s(bridge)
            time.sleep(IDLE_S)
            load, began = (cpu_s(bridge) - cpu) / IDLE_S, time.monotonic()
            write_shot(watched / "new.csv", 1)
            delay_s = wait_for(IDLE_FILES + 2) - began
            print(f"  idle on {IDLE_FILES} files: {load:.1%} of a core")
            print(f"  a new file is sent in {delay_s:.2f} s")
            write_shot(watched / "rock0.csv", FILES)
            began = time.monotonic()
            print(f"  a change to the oldest file is sent in {wait_for(IDLE_FILES + 3) - began:.2f} s")


def each_s(commit):
    """The times of a short run of commits."""
    return timeit.repeat(commit, number=1, repeat=RUN_FRAMES)


def spooled_sender(folder):
    """Against SQLite as durable as the spool, with one INSERT a commit. Short runs in turn share any load."""
    frame = np.random.default_rng(0).integers(1000, 1100, 5400, dtype=np.uint16)
    with (
        running(folder, "marscode") as daemon,
        closing(sqlite3.connect(folder / "own.sqlite", isolation_level=None)) as db,
        shotline.Sender(daemon.address, spool=folder / "spool") as sender,
        sender.burst() as burst,
    ):
        db.executescript("""PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
            PRAGMA journal_mode = WAL; CREATE TABLE frames (seq INTEGER PRIMARY KEY, data BLOB)""")
        insert = partial(db.execute, "INSERT INTO frames VALUES (NULL, ?)", (frame.tobytes(),))
        runs = [(each_s(insert), each_s(partial(burst.shot, frame))) for _ in range(RUNS)]
    print("A spooled sender, against SQLite's own commits (target: at most 1.3x)")
    for average in np.mean, np.median:
        own_us, spooled_us = 1e6 * average(runs, axis=(0, 2))
        print(f"  {average.__name__}: {spooled_us:.0f} against {own_us:.0f} µs, {spooled_us / own_us:.2f}x")


def main(older):
    with tempfile.TemporaryDirectory() as name:
        spooled_sender(Path(name))
        print("Folder bridge (targets: 8x the rate of be25075, and under 2% when idle)")
        folder_bridge(Path(name, "now"))
        if older:
            print("Folder bridge of be25075")
            os.environ["PYTHONPATH"] = older
            folder_bridge(Path(name, "older"))


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else None)
