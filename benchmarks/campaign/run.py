"""Made-up frames from five sources, while the daemon, its workers, senders and bridges are killed at random.

Meanwhile models are swapped, frames are pruned, and backups are made and restored. Exits with 1 unless every
frame is accounted for once, the numbers equal an offline run's, and both subscribers equal the journal.
"""

import argparse
import contextlib
import json
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path

import numpy as np

import shotline
from shotline.daemon.client.requests import Link, request_swap
from shotline.daemon.journal.backup import back_up

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
import sources
import verdict
from sources import SENDERS
from support.rig import COMMAND, Daemon, free_address, until

VICTIMS = ("daemon", "worker", "sender", "plain", "daemon", "worker", "sender", "folder")
KEEP_S = 2
PROCESSES = multiprocessing.get_context("forkserver")


class Reader(threading.Thread):
    """A subscriber that reads only while `awake` is set, and starts again when told of another history."""

    def __init__(self, address):
        super().__init__(daemon=True)
        self.address, self.results, self.restores_noticed = address, [], 0
        self.awake, self.done = threading.Event(), threading.Event()

    def run(self):
        while self.awake.wait() and not self.done.is_set():
            try:
                self.read()
            except shotline.InputError:
                self.results, self.restores_noticed = [], self.restores_noticed + 1

    def read(self):
        with shotline.Subscriber(self.address) as subscriber:
            while self.awake.wait() and not self.done.is_set():
                if result := subscriber.receive(0.2):
                    self.results.append(result)

    def stop(self):
        self.done.set()
        self.awake.set()
        self.join()


class Campaign(contextlib.ExitStack):
    """The sources are let ahead by one step for each kill, so that the kills are spread over the streams."""

    def __init__(self, folder, instrument, plan):
        super().__init__()
        self.folder, self.plan, self.rng = folder, plan, np.random.default_rng(plan.seed)
        self.daemon = Daemon(folder, "--instrument", instrument, "--keep-days", KEEP_S / 86_400)
        self.allowed, self.acknowledged = PROCESSES.RawValue("d"), PROCESSES.RawArray("q", len(SENDERS))
        self.stalled, self.late = Reader(self.daemon.address), Reader(self.daemon.address)
        self.senders, self.bridges, self.events, self.dead_workers = {}, {}, Counter(), set()
        self.plain, self.files = (
            sources.PlainSource(pull := free_address()),
            sources.FileSource(folder / "files", plan.seed),
        )
        self.bridge_options = {
            "plain": ("--pull", pull, "--spool", folder / "plain"),
            "folder": (self.files.folder, "--instrument", instrument, "--source", "files", "--settle", "0.1"),
        }

    def run(self):
        self.callback(self.daemon.stop)
        self.callback(self.plain.socket.close)
        self.daemon.start()
        for source in range(len(SENDERS)):
            self.start_sender(source)
        for kind in self.bridge_options:
            self.start_bridge(kind)
        for reader in self.stalled, self.late:
            reader.start()
            self.callback(reader.stop)
        self.stalled.awake.set()
        self.fire_plain_bursts(1)
        count = self.plan.kills
        step = self.plan.frames / len(SENDERS) / (count + 1)
        restores = np.linspace(0, count, self.plan.restores + 2)[1:-1].astype(int).tolist()
        for done, victim in enumerate(self.rng.permutation(np.resize(VICTIMS, count)).tolist()):
            self.allowed.value = (done + 1) * step
            self.plain.fire()
            if done % 3 == 0:
                self.files.fire()
            self.reach(int((done + self.rng.uniform(0.1, 0.9)) * step))
            self.pace_readers(done, count)
            if done + 2 in restores:
                self.back_up()
            if done in restores:
                self.restore()
            if done % 7 == 1:
                self.swap()
            self.kill(victim)
            print(f"kill {done + 1} of {count}: {victim}", file=sys.stderr)
        self.allowed.value = np.inf
        self.late.awake.set()
        self.finish()

    def pace_readers(self, done, count):
        if done == count // 10:
            until(lambda: self.stalled.results)
            self.stalled.awake.clear()
        if done == count // 2:
            self.late.awake.set()
        if done == 4 * count // 5:
            self.stalled.awake.set()

    def start_sender(self, source):
        arguments = self.daemon.address, self.folder, self.plan, source, self.allowed, self.acknowledged
        self.senders[source] = process = PROCESSES.Process(target=sources.send, args=arguments)
        process.start()
        self.callback(process.kill)

    def start_bridge(self, kind):
        options = *self.bridge_options[kind], "--daemon", self.daemon.address, "--level", "dark-subtracted"
        with (self.folder / "bridges.log").open("a") as log:
            self.bridges[kind] = process = subprocess.Popen([*COMMAND, "bridge", kind, *options], stderr=log)
        self.callback(process.kill)

    def stop_bridge(self, kind):
        self.bridges[kind].kill()
        assert self.bridges[kind].wait() == -signal.SIGKILL, "a bridge ended before it was killed"

    def reach(self, messages):
        """Wait until each sender has had so many acknowledged."""
        until(lambda: self.check_alive() or min(self.acknowledged) >= messages)

    def check_alive(self):
        assert self.daemon.process.poll() is None, self.daemon.log.read_text()
        assert not any(sender.exitcode for sender in self.senders.values()), "a sender failed"

    def back_up(self):
        shutil.rmtree(self.folder / "backup", ignore_errors=True)
        back_up(self.daemon.data, self.folder / "backup")

    def restore(self):
        """As the manual says: the folder bridge starts without its ledger, and so sends what was lost."""
        self.daemon.stop()
        self.stop_bridge("folder")
        shutil.rmtree(self.daemon.data)
        shutil.copytree(self.folder / "backup", self.daemon.data)
        (self.files.folder / ".shotline-sent").unlink(missing_ok=True)
        self.daemon.start()
        self.start_bridge("folder")
        self.events["restore"] += 1

    def swap(self):
        self.events["swap"] += 1
        with Link(self.daemon.address) as link:
            link.ask("hello", 60)
            request_swap(
                link,
                None,
                [path.read_bytes() for path in sources.model_sets(self.folder)[self.events["swap"] % 2]],
            )

    def kill(self, victim):
        self.events[victim] += 1
        if victim == "daemon":
            assert self.daemon.stop() == -signal.SIGKILL, self.daemon.log.read_text()
            self.daemon.start()
        elif victim == "worker":
            (pid,) = until(lambda: set(self.daemon.status()["workers"]) - self.dead_workers)
            os.kill(pid, signal.SIGKILL)
            self.dead_workers.add(pid)
        elif victim == "sender":
            sender = self.senders[source := int(self.rng.integers(len(SENDERS)))]
            sender.kill()
            sender.join()
            assert sender.exitcode == -signal.SIGKILL, "a sender ended before it was killed"
            self.start_sender(source)
        else:
            self.stop_bridge(victim)
            self.start_bridge(victim)

    def fire_plain_bursts(self, count):
        """Until so many more have come whole. A loss shows only between two bursts that did."""
        for _ in range(2 * count + self.plain.halves % 2):
            self.plain.fire()
        last = sources.EPOCH + self.plain.halves // 2 - 1
        until(lambda: any(burst["time"] == last for burst in of(self.daemon.results("burst"), "plain")))

    def finish(self):
        for sender in self.senders.values():
            sender.join()
        self.check_alive()
        self.fire_plain_bursts(1)
        with contextlib.suppress(AssertionError):  # the verdict says what is missing
            until(lambda: len(of(self.daemon.results("shot"), "files")) >= self.files.shots)
        while backlog := self.daemon.status()["backlog"]:
            until(lambda: self.daemon.status()["backlog"] < backlog)
        with contextlib.suppress(AssertionError):
            until(lambda: self.stalled.results == self.late.results == self.daemon.results())


def of(results, *names):
    return [result for result in results if result["source"] in names]


def judge(campaign, instrument):
    with shotline.Archive(campaign.daemon.data) as archive:
        journal, replaced, frames = (
            list(archive.results()),
            archive.replaced(),
            archive.value("SELECT count(*) FROM frames"),
        )
        archive.check()
    standing = [result for result in journal if result["seq"] not in replaced]
    runs = sources.undisturbed(instrument, campaign.plan, campaign.files.folder)
    broken = verdict.failures(of(standing, *SENDERS), [of(run, *SENDERS) for run in runs])
    broken |= verdict.plain_failures(of(standing, "plain"), campaign.plain.halves // 2, sources.BRIDGED_SHOTS)
    broken |= verdict.file_failures(of(standing, "files"), [of(run, "files") for run in runs])
    broken |= verdict.reader_failures(journal, (campaign.stalled.results, campaign.late.results))
    logs = "".join(path.read_text() for path in campaign.folder.glob("*.log"))
    missing = Counter()
    for result in standing:
        if result["type"] == "missing":
            missing[f"{result['frames']}s of {result['source']}"] += result["count"]
    return {
        "events": campaign.events,
        "jobs_cut_short": logs.count("posterior failed"),
        "results": Counter(result["type"] for result in standing),
        "missing": missing,
        "frames_left": frames,
        "restores_noticed": [campaign.stalled.restores_noticed, campaign.late.restores_noticed],
        "failures": broken | {"tracebacks": logs.count("Traceback")},
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=100_000)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--restores", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the journal and the logs")
    plan, start = parser.parse_args(), time.monotonic()
    if min(plan.restores, plan.seed) < 0 or not 4 * plan.restores <= plan.kills < plan.frames / 60:
        parser.error("expected no negative number, 4 kills for each restore, and 60 frames for each kill")
    with tempfile.TemporaryDirectory() as name:
        (folder := plan.keep or Path(name)).mkdir(exist_ok=not plan.keep)
        instrument = sources.write_setup(folder)
        with Campaign(folder, instrument, plan) as campaign:
            campaign.run()
        summary = judge(campaign, instrument)
    print(json.dumps({"seed": plan.seed, **summary, "seconds": round(time.monotonic() - start)}))
    return int(any(summary["failures"].values()))


if __name__ == "__main__":
    sys.exit(main())
