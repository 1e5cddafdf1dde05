"""Made-up frames from three sources, while the daemon, its workers and the senders are killed at random.

Exits with 1 unless the journal equals an undisturbed offline run, and both subscribers equal the journal.
"""

import argparse
import contextlib
import json
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path

import numpy as np

import shotline
from shotline.daemon.protocol import pack, unpack

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from rig import BENCH, BENCH_DARK, Daemon, bench_frame, until

SOURCES = ("north", "east", "south")
VICTIMS = ("daemon", "worker", "sender")
BURST_FRAMES = 1000
PROCESSES = multiprocessing.get_context("forkserver")


def write_setup(folder):
    """The bench instrument, with a regression and an emulator of its first line."""
    from shotline.emulating.design import Design
    from shotline.emulating.study import study

    (path := folder / "bench.toml").write_text('models = ["share.npz", "height.npz"]' + BENCH)
    instrument = shotline.load_instrument(path)
    rows = "".join(f"{400 + pixel / 2},{100 * (pixel < 50)}\n" for pixel in range(200))
    (folder / "share.csv").write_text("wavelength,share\nintercept,0\n" + rows)
    shotline.import_model(folder / "share.csv", instrument, "total").save(folder / "share.npz")
    height = {"name": "height", "low": 0.5, "high": 1.5}
    design = Design(
        name="height", parameters=[height], instrument=instrument, runs=12, tests=2, components=1, draws=400
    )
    runs = np.tile(np.maximum(bench_frame() - 100.0, 0), (14, 1))
    runs[:, :50] *= design.points()
    study(design, runs).model.save(folder / "height.npz")
    return path


def burst_sizes(frames, source):
    """The frames in each of a source's bursts: a dark, and then shots."""
    share = len(range(source, frames, len(SOURCES)))
    return [len(part) for part in np.array_split(range(share), max(2, round(share / BURST_FRAMES)))]


def shot(seed, source, burst, number):
    return bench_frame([seed, source, burst, number])


def send(address, folder, plan, source, allowed, acknowledged):
    """A source's process. Only its spool tells it where the one before it died."""

    def keep_pace():
        acknowledged[source] = max(acknowledged[source], sender.posted - sender.pending)
        return sender.posted < allowed.value

    sizes = burst_sizes(plan.frames, source)
    ends = np.cumsum(np.add(sizes, 2))  # a start and a stop are messages too
    spool = folder / SOURCES[source]
    with shotline.Sender(address, SOURCES[source], spool=spool, block=True, timeout_s=300) as sender:
        for index in range(np.searchsorted(ends, sender.posted, side="right"), len(sizes)):
            burst = sender.resume() if sender.interrupted else sender.burst(target=str(index))
            if not burst.darks:
                burst.dark(BENCH_DARK)
            while burst.shots < sizes[index] - 1:
                until(keep_pace)
                burst.shot(shot(plan.seed, source, index, burst.shots))
            burst.stop()
    acknowledged[source] = sender.posted


def undisturbed(instrument, plan):
    from shotline.daemon.writing import Take
    from shotline.instruments.recording import Recording

    def takes(source):
        for index, size in enumerate(burst_sizes(plan.frames, source)):
            shots = np.array([shot(plan.seed, source, index, number) for number in range(size - 1)])
            yield Take(str(index), Recording(shots, level="raw", darks=[(0, BENCH_DARK)]))

    setup = shotline.Setup.load(instrument)
    return [
        unpack(pack(result))
        for source, name in enumerate(SOURCES)
        for result in shotline.predict(setup, takes(source), name)
    ]


class Reader(threading.Thread):
    """A subscriber that reads only while `awake` is set."""

    def __init__(self, address):
        super().__init__(daemon=True)
        self.address, self.results = address, []
        self.awake, self.done = threading.Event(), threading.Event()

    def run(self):
        self.awake.wait()
        with shotline.Subscriber(self.address) as subscriber:
            while self.awake.wait() and not self.done.is_set():
                if result := subscriber.receive(0.2):
                    self.results.append(result)

    def stop(self):
        self.done.set()
        self.awake.set()
        self.join()


class Campaign(contextlib.ExitStack):
    """The senders are let ahead by one step for each kill, so that the kills are spread over the stream."""

    def __init__(self, folder, instrument, plan):
        super().__init__()
        self.folder, self.plan, self.rng = folder, plan, np.random.default_rng(plan.seed)
        self.daemon = Daemon(folder, "--instrument", instrument)
        self.allowed, self.acknowledged = PROCESSES.RawValue("d"), PROCESSES.RawArray("q", len(SOURCES))
        self.stalled, self.late = Reader(self.daemon.address), Reader(self.daemon.address)
        self.senders, self.kills, self.dead_workers = {}, Counter(), set()

    def run(self):
        self.callback(self.daemon.stop)
        self.daemon.start()
        for source in range(len(SOURCES)):
            self.start_sender(source)
        for reader in self.stalled, self.late:
            reader.start()
            self.callback(reader.stop)
        self.stalled.awake.set()
        count = self.plan.kills
        step = self.plan.frames / len(SOURCES) / (count + 1)
        for done, victim in enumerate(self.rng.permutation(np.resize(VICTIMS, count)).tolist()):
            self.allowed.value = (done + 1) * step
            self.reach(int((done + self.rng.uniform(0.1, 0.9)) * step))
            if done == count // 10:
                until(lambda: self.stalled.results)
                self.stalled.awake.clear()
            if done == count // 2:
                self.late.awake.set()
            if done == 4 * count // 5:
                self.stalled.awake.set()
            self.kill(victim)
            self.kills[victim] += 1
            print(f"kill {done + 1} of {count}: {victim}", file=sys.stderr)
        self.allowed.value = np.inf
        self.late.awake.set()
        self.finish()

    def start_sender(self, source):
        arguments = self.daemon.address, self.folder, self.plan, source, self.allowed, self.acknowledged
        self.senders[source] = process = PROCESSES.Process(target=send, args=arguments)
        process.start()
        self.callback(process.kill)

    def reach(self, messages):
        """Wait until each source has had so many acknowledged."""
        until(lambda: self.check_alive() or min(self.acknowledged) >= messages)

    def check_alive(self):
        assert self.daemon.process.poll() is None, self.daemon.log.read_text()
        assert not any(sender.exitcode for sender in self.senders.values()), "a sender failed"

    def kill(self, victim):
        if victim == "daemon":
            assert self.daemon.stop() == -signal.SIGKILL, self.daemon.log.read_text()
            self.daemon.start()
        elif victim == "worker":
            (pid,) = until(lambda: set(self.daemon.status()["workers"]) - self.dead_workers)
            os.kill(pid, signal.SIGKILL)
            self.dead_workers.add(pid)
        else:
            sender = self.senders[source := int(self.rng.integers(len(SOURCES)))]
            sender.kill()
            sender.join()
            assert sender.exitcode == -signal.SIGKILL, "a sender ended before it was killed"
            self.start_sender(source)

    def finish(self):
        for sender in self.senders.values():
            sender.join()
        self.check_alive()
        while backlog := self.daemon.status()["backlog"]:
            until(lambda: self.daemon.status()["backlog"] < backlog)
        last = self.daemon.status()["seq"]
        with contextlib.suppress(AssertionError):  # `failures` says who is behind
            until(lambda: all(len(reader.results) >= last for reader in (self.stalled, self.late)))


def failures(journal, expected, subscribers):
    """How many times each promise was broken."""

    def place(result):
        return tuple(result.get(key) for key in ("source", "target", "type", "shot", "dark"))

    def numbers(result):
        return {key: value for key, value in result.items() if key not in ("seq", "time", "burst")}

    wanted = {place(result): numbers(result) for result in expected}
    results = [result for result in journal if result["type"] != "alarm"]
    found = Counter(map(place, results))
    sampled = {place(result)[:2] for result in results if result.get("parameters")}
    return {
        "lost": len(wanted.keys() - found),
        "repeated": found.total() - len(found),
        "different": sum(numbers(result) != wanted.get(place(result)) for result in results),
        "without_posterior": len({key[:2] for key in wanted} - sampled),
        "misnumbered": sum(result["seq"] != seq for seq, result in enumerate(journal, 1)),
        "subscribers_wrong": sum(heard != journal for heard in subscribers),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=100_000)
    parser.add_argument("--kills", type=int, default=102)
    parser.add_argument("--seed", type=int, default=0)
    plan, start = parser.parse_args(), time.monotonic()
    if min(plan.kills, plan.seed) < 0 or plan.frames < 60 * (plan.kills + 1):
        parser.error("expected no negative number, and at least 60 × (kills + 1) frames")
    with tempfile.TemporaryDirectory() as name:
        instrument = write_setup(Path(name))
        with Campaign(Path(name), instrument, plan) as campaign:
            campaign.run()
        journal, log = campaign.daemon.results(), campaign.daemon.log.read_text()
        heard = campaign.stalled.results, campaign.late.results
        broken = failures(journal, undisturbed(instrument, plan), heard)
    broken["tracebacks"] = log.count("Traceback")
    summary = {
        "seed": plan.seed,
        "kills": campaign.kills,
        "jobs_cut_short": log.count("posterior failed"),
        "results": Counter(result["type"] for result in journal),
        "subscribers": [len(results) for results in heard],
        "failures": broken,
        "seconds": round(time.monotonic() - start),
    }
    print(json.dumps(summary))
    return int(any(broken.values()))


if __name__ == "__main__":
    sys.exit(main())
