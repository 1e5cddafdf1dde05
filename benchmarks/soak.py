"""A million small frames through a daemon: its memory, and start-up and catch-up as its journal grows."""

import json
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import shotline

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.rig import BENCH, BENCH_DARK, Daemon, bench_frame


def memory_mb(daemon):
    status = Path(f"/proc/{daemon.process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1e3


def send(daemon, frames):
    """A new stream for each 10,000 frames, as senders come and go."""
    shots = [bench_frame(seed) for seed in range(99)]
    for _ in range(frames // 10_000):
        with shotline.Sender(daemon.address, block=True, spool_bytes=2**20) as sender:
            for _ in range(100):
                with sender.burst() as burst:
                    burst.dark(BENCH_DARK)
                    for shot in shots:
                        burst.shot(shot)


def restart_and_catch_up(daemon):
    """The least of three: seconds from SIGKILL to an answer, and to read the last 10,000 results."""
    times = []
    for _ in range(3):
        daemon.stop()
        start = time.perf_counter()
        last = daemon.start().status()["seq"]
        ready = time.perf_counter()
        with shotline.Subscriber(daemon.address, since=last - 10_000) as results:
            next(result for result in results if result["seq"] == last)
        times.append((ready - start, time.perf_counter() - ready))
    return np.min(times, axis=0).round(3).tolist()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        (description := Path(name) / "bench.toml").write_text(BENCH)
        daemon = Daemon(Path(name), "--instrument", description).start()
        try:
            send(daemon, 100_000)
            small = restart_and_catch_up(daemon)
            send(daemon, 20_000)
            warm = memory_mb(daemon)
            send(daemon, 1_000_000)
            figures = {"warm_mb": warm, "end_mb": memory_mb(daemon), "results": daemon.status()["seq"]}
            print(json.dumps(figures | {"small_s": small, "large_s": restart_and_catch_up(daemon)}))
        finally:
            daemon.stop()
