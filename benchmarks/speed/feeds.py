"""The folder bridge, the plain bridge, a spooled sender and a subscriber, each against a real daemon."""

import json
import signal
import sqlite3
import subprocess
import tempfile
import time
import timeit
from contextlib import closing, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import psutil
import zmq
from support.rig import COMMAND, PATIENCE_S, bench_frame, until

import shotline
from shotline.daemon.child import free_address
from shotline.daemon.protocol.encoder import frame_fields
from shotline.daemon.protocol.wire import pack
from speed.released import CHECKOUT, environment, released
from speed.row import Row

IDLE_FILES = 20_000
RUN_FRAMES = 250


def frame_of(pixels, seed=0):
    return np.resize(bench_frame(seed), pixels)


@contextmanager
def process(version, *arguments):
    command = [*COMMAND, *map(str, arguments)]
    with subprocess.Popen(command, env=environment(version), stderr=subprocess.DEVNULL) as child:
        try:
            yield psutil.Process(child.pid)
        finally:
            child.kill()


def counts(address):
    try:
        return shotline.status(address, 0.3)
    except shotline.DaemonError:
        return None


@contextmanager
def daemon(version, pixels):
    """Its address, and a folder that holds its `instrument.toml`."""
    with tempfile.TemporaryDirectory() as name:
        folder, address = Path(name), free_address()
        (instrument := folder / "instrument.toml").write_text(
            f"saturation = 60000\n[channels.only]\npixels = {pixels}\npolynomial_nm = [400, {100 / pixels}]\n"
        )
        with process(
            version, "serve", "--instrument", instrument, "--data", folder / "data", "--listen", address
        ):
            until(lambda: counts(address))
            yield address, folder


class WatchedFolder:
    def __init__(self, version, address, folder, pixels):
        self.version, self.address, self.path = version, address, folder / "watched"
        self.instrument, self.ledger = folder / "instrument.toml", folder / "ledger"
        self.axis = [f"{nm:.4f}" for nm in 400 + np.arange(pixels) * 100 / pixels]
        self.files = 0
        self.path.mkdir()
        self.ledger.touch()

    @contextmanager
    def bridge(self):
        options = "--instrument", self.instrument, "--daemon", self.address, "--ledger", self.ledger
        with process(self.version, "bridge", "folder", self.path, *options, "--settle", 0) as bridge:
            self.write()
            self.wait()
            yield bridge

    def write(self):
        self.files += 1
        rows = map("{},{}\n".format, self.axis, frame_of(len(self.axis), self.files).tolist())
        (self.path / f"rock{self.files}.csv").write_text("wavelength,intensity\n" + "".join(rows))

    def wait(self):
        deadline = time.monotonic() + PATIENCE_S
        while self.ledger.read_bytes().count(b"}") < self.files:
            assert time.monotonic() < deadline, "the bridge has not sent the files"
            time.sleep(0.005)

    def ms_for(self, bridge, files):
        """The files appear while the bridge is held, so it finds them all at once, and starts at once."""
        bridge.send_signal(signal.SIGSTOP)
        for _ in range(files):
            self.write()
        time.sleep(0.3)
        began = time.perf_counter()
        bridge.send_signal(signal.SIGCONT)
        self.wait()
        taken_ms = 1000 * (time.perf_counter() - began)
        assert shotline.status(self.address)["bursts"] == self.files
        return taken_ms

    def pretend_sent(self, files):
        with self.ledger.open("a") as lines:
            for number in range(files):
                (path := self.path / f"old{number}.csv").write_text("sent")
                stamp = [4, path.stat().st_mtime_ns]
                lines.write("\n" + json.dumps({"file": path.name, "stamp": stamp, "shots": 1, "digest": ""}))
        self.files += files


@contextmanager
def watched_folder(version, pixels):
    with daemon(version, pixels) as (address, folder):
        yield WatchedFolder(version, address, folder, pixels)


def one_shot_files(name, pixels, files, rounds):
    with (
        watched_folder(CHECKOUT, pixels) as ours,
        watched_folder(released(), pixels) as older,
        ours.bridge() as our_bridge,
        older.bridge() as older_bridge,
    ):
        turns = [(ours.ms_for(our_bridge, files), older.ms_for(older_bridge, files)) for _ in range(rounds)]
        our_ms, older_ms = np.median(turns, axis=0)
        growth = ours.ms_for(our_bridge, 10 * files) / our_ms
    what = f"Folder bridge, a one-shot file of {pixels:,} rows"
    return Row(name, what, "ms", our_ms / files, "be25075", older_ms / files, at_least=8, growth=growth)


def idle_percent(files, seconds):
    with watched_folder(CHECKOUT, 200) as watched:
        watched.pretend_sent(files)
        with watched.bridge() as bridge:
            time.sleep(3)  # for two seconds after a new file, it lists the folder at every look
            bridge.cpu_percent()
            time.sleep(seconds)
            return bridge.cpu_percent()


def each_s(commit):
    return timeit.repeat(commit, number=1, repeat=RUN_FRAMES)


def spooled_sender(address, folder, runs):
    """Against SQLite as durable as the spool, with one INSERT a commit. Short runs in turn share any load."""
    frame = frame_of(5400)
    with (
        closing(sqlite3.connect(folder / "own.sqlite", isolation_level=None)) as db,
        shotline.Sender(address, spool=folder / "spool") as sender,
        sender.burst() as burst,
    ):
        db.executescript("""PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
            PRAGMA journal_mode = WAL; CREATE TABLE frames (seq INTEGER PRIMARY KEY, data BLOB)""")
        insert = partial(db.execute, "INSERT INTO frames VALUES (NULL, ?)", (frame.tobytes(),))
        times = []
        for _ in range(runs):
            times.append((each_s(insert), each_s(partial(burst.shot, frame))))
            sender.flush()
    own_us, spooled_us = 1e6 * np.mean(times, axis=(0, 2))
    what = "A spooled sender, for a frame"
    return Row("spooled_sender", what, "µs", spooled_us, "SQLite's own commit", own_us, at_most=1.3)


def plain_bridge_us(version, frames):
    """The bridge's processor time for a frame, in a burst of each of these lengths."""
    shot, inlet = {"type": "shot"} | frame_fields(frame_of(5400)), free_address()
    with (
        daemon(version, 5400) as (address, folder),
        process(
            version, "bridge", "plain", "--pull", inlet, "--daemon", address, *spool(version, folder)
        ) as bridge,
        zmq.Context.instance().socket(zmq.PUSH) as source,
    ):
        source.connect(f"tcp://{inlet}")
        for burst, length in enumerate([1, *frames], 1):
            cpu_s = sum(bridge.cpu_times()[:2])
            source.send(pack({"type": "start", "burst": burst, "level": "raw"}))
            for number in range(1, length + 1):
                source.send(pack(shot | {"burst": burst, "number": number}))
            source.send(pack({"type": "stop", "burst": burst, "shots": length}))
            until(lambda done=burst: shotline.status(address)["bursts"] == done)
            if burst > 1:
                yield 1e6 * (sum(bridge.cpu_times()[:2]) - cpu_s) / length


def spool(version, folder):
    return ["--spool", folder / "spool"] if version == CHECKOUT else []


def plain_bridge(frames):
    few_us, many_us = plain_bridge_us(CHECKOUT, [frames, 10 * frames])
    _, older_us = plain_bridge_us(released(), [frames, 10 * frames])
    what = "Plain bridge, processor time for a frame"
    return Row(
        "plain_bridge", what, "µs", many_us, "be25075, with no spool", older_us, growth=10 * many_us / few_us
    )


def catch_up(address, folder, results):
    """A late subscriber, beside reading the same results from the journal's file."""
    with shotline.Sender(address, block=True) as sender, sender.burst() as burst:
        for seed in range(10 * results):
            burst.shot(frame_of(200, seed % 10))

    def subscribe(count):
        with shotline.Subscriber(address) as subscriber:
            assert len(list(islice(subscriber, count))) == count

    def read(count):
        with shotline.Archive(folder / "data") as archive:
            assert len(list(islice(archive.results(), count))) == count

    works = partial(subscribe, results), partial(subscribe, 10 * results), partial(read, 10 * results)
    few_s, many_s, file_s = np.min([[timeit.timeit(work, number=1) for work in works] for _ in range(3)], 0)
    ours_us, file_us = 1e5 * many_s / results, 1e5 * file_s / results
    what = "A subscriber's catch-up, for a result"
    return Row("catch_up", what, "µs", ours_us, "reading the journal", file_us, growth=many_s / few_s)


def rows(quick):
    yield one_shot_files("folder_small_files", 200, files=300, rounds=1 if quick else 5)
    yield one_shot_files("folder_large_files", 6144, files=60, rounds=1 if quick else 5)
    load = idle_percent(IDLE_FILES, 5 if quick else 20)
    yield Row("folder_idle", f"Folder bridge, idle on {IDLE_FILES:,} files", "% of a core", load, at_most=2)
    with daemon(CHECKOUT, 5400) as (address, folder):
        yield spooled_sender(address, folder, runs=5 if quick else 30)
    yield plain_bridge(frames=500 if quick else 1000)
    with daemon(CHECKOUT, 200) as (address, folder):
        yield catch_up(address, folder, results=2000 if quick else 10_000)
