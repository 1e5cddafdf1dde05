"""Bridges that are killed, stopped or short of disk."""

import os
import re
import resource
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import msgpack
import numpy as np
import pytest
import zmq
from support.rig import BENCH_DARK, COMMAND, bench_frame, free_address, numbers, of_type, run, until

import shotline
from shotline.daemon.protocol.encoder import encode
from shotline.daemon.protocol.wire import split_address
from shotline.instruments.recording import Recording
from shotline.instruments.take import Take
from shotline.simulator.packets import Packetizer, emit

pytestmark = pytest.mark.long


def take(shots=4, seed=0):
    frames = np.array([bench_frame([seed, number]) for number in range(shots)])
    return Take("rock", Recording(frames, level="raw", darks=[(0, BENCH_DARK)]))


class Bridge:
    """A bridge's process, and a source for it that has three bursts of seven messages to send."""

    def __init__(self, way, daemon, log):
        self.way, self.address, self.log = way, free_address(), log
        kind = ("plain", "--level", "calibrated") if way == "pull" else ("ccsds",)
        self.command = [*COMMAND, "bridge", *kind, f"--{way}", self.address, "--daemon", daemon.address]
        self.messages = []
        packetizer = Packetizer(self.messages.append)
        for number in range(3):

            def post(fields, number=number):
                self.messages.append(msgpack.packb(fields | {"burst": number}))

            list(encode(take(), post if way == "pull" else packetizer.post))

    def start(self):
        with self.log.open("w") as file:
            self.process = subprocess.Popen(self.command, stderr=file)
        until(lambda: re.search('"ready"|listening', self.log.read_text()))

    def send(self, first, stop):
        if self.way == "pull":
            with zmq.Context() as context, context.socket(zmq.PUSH) as source:
                source.connect(f"tcp://{self.address}")
                for message in self.messages[first:stop]:
                    source.send(message)
        else:
            with socket.create_connection(split_address(self.address)) as source:
                source.sendall(b"".join(self.messages[first:stop]))

    def stop(self, number=signal.SIGKILL):
        self.process.send_signal(number)
        return self.process.wait(10)


@pytest.fixture
def daemon(serve, bench):
    return serve("--instrument", bench)


@pytest.fixture
def state():
    return Path(os.environ["XDG_STATE_HOME"])


@pytest.fixture(params=["pull", "tcp"])
def bridge(request, daemon, tmp_path):
    bridge = Bridge(request.param, daemon, tmp_path / "bridge.log")
    bridge.start()
    yield bridge
    bridge.stop()
    assert "Traceback" not in bridge.log.read_text()


@pytest.fixture
def expected(bench):
    return numbers(shotline.predict(shotline.Setup.load(bench), [take()]))


def spooled(state, words):
    return any(words in file.read_bytes() for file in state.rglob("spool.sqlite*"))


def test_a_bridge_killed_with_the_daemon_away_loses_nothing_and_goes_on_in_its_burst(
    daemon, bridge, state, expected
):
    daemon.stop()
    bridge.send(0, 11)
    until(lambda: spooled(state, b"\xa3seq\x0b"))
    assert str(state) in bridge.log.read_text()
    time.sleep(0.2)  # from the write to the end of its commit
    bridge.stop()
    bridge.start()
    bridge.send(11, 14)
    daemon.start()
    until(lambda: len(daemon.results("burst")) == 2)
    assert numbers(daemon.results()) == expected * 2


def test_a_burst_that_passed_while_the_bridge_was_dead_is_missing(daemon, bridge):
    bridge.send(0, 7)
    until(lambda: daemon.results("burst"))
    bridge.stop()
    bridge.start()
    bridge.send(14, 21)
    until(lambda: len(daemon.results("burst")) == 2)
    assert [(gap["frames"], gap["count"]) for gap in daemon.results("missing")] == [("burst", 1)]


def test_a_burst_that_its_source_does_not_go_on_with_is_incomplete(daemon, bridge):
    bridge.send(0, 4)
    until(lambda: len(daemon.results("shot")) == 2)
    bridge.stop()
    bridge.start()
    bridge.send(7, 14)
    until(lambda: len(daemon.results("burst")) == 2)
    assert ["incomplete" in burst["flags"] for burst in daemon.results("burst")] == [True, False]
    assert not daemon.results("missing")


@pytest.mark.parametrize("sent", [4, 6])
def test_sigterm_with_the_daemon_away_is_prompt_and_says_what_is_left(daemon, bridge, expected, sent):
    daemon.stop()
    bridge.send(0, sent)
    assert bridge.stop(signal.SIGTERM) == 0
    assert re.search('"messages": [4-7].*left in the spool', bridge.log.read_text())
    daemon.start()
    bridge.start()
    bridge.send(sent, 7)
    until(lambda: any("incomplete" not in burst["flags"] for burst in daemon.results("burst")))
    last = numbers(daemon.results("burst"))[-1]
    last.pop("replaces", None)
    assert [*numbers(daemon.results("shot")), last] == expected[1:]
    assert not daemon.results("rejected") + daemon.results("missing")


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
@pytest.mark.parametrize("room_again", [True, False])
def test_a_full_disk_neither_ends_a_bridge_nor_spoils_its_next_run(daemon, bridge, expected, room_again):
    def limit(size):  # the log is smaller than this, and the spool is not
        resource.prlimit(bridge.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit(4000)
    bridge.send(0, 7)
    until(lambda: daemon.results("burst"))
    assert "the spool cannot be written" in bridge.log.read_text()
    if room_again:
        limit(resource.RLIM_INFINITY)
        until(lambda: "can be written again" in bridge.log.read_text())
    bridge.stop()
    bridge.start()
    bridge.send(7, 14)
    until(lambda: len(daemon.results("burst")) == 2)
    assert numbers(daemon.results()) == expected * 2


def test_bridges_with_different_inputs_run_side_by_side(launch, state):
    daemon = free_address()
    for _ in range(2):
        launch("bridge", "plain", "--pull", free_address(), "--daemon", daemon)
    assert len(list(state.rglob("spool.sqlite"))) == 2


def test_a_home_that_cannot_be_written_names_the_option(state):
    (state / "shotline").write_text("no folder")
    done = run("bridge", "ccsds", "--file", os.devnull, check=False)
    assert done.returncode and "--spool" in done.stderr


def test_a_senders_spool_is_delivered(daemon, launch, tmp_path):
    sender = shotline.Sender(free_address(), "bench", spool=tmp_path / "old")
    list(encode(take(), sender.post))
    sender.close()
    options = "--source", "bench", "--spool", tmp_path / "old", "--daemon", daemon.address
    launch("bridge", "plain", "--pull", free_address(), *options)
    until(lambda: daemon.results("burst"))


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_file_that_is_run_again_after_a_kill_is_logged_once(daemon, bench, state, tmp_path, number):
    takes = [take(1000, seed) for seed in range(6)]
    emit(takes, str(file := tmp_path / "packets"))
    command = "bridge", "ccsds", "--file", file, "--daemon", daemon.address
    with subprocess.Popen([*COMMAND, *command], stderr=subprocess.DEVNULL) as process:
        until(lambda: daemon.status()["shots"])
        process.send_signal(number)
    assert daemon.status()["shots"] < 6000
    run(*command)
    results = daemon.results()
    assert [shot["shot"] for shot in of_type(results, "shot")] == [*range(1, 1001)] * 6
    assert [(burst["shots"], burst["flags"]) for burst in of_type(results, "burst")] == [(1000, [])] * 6
    assert not of_type(results, "rejected")
    assert not list(state.rglob("spool.sqlite"))


def test_another_file_under_the_same_name_is_not_taken_for_the_unfinished_one(daemon, tmp_path):
    file = tmp_path / "packets"
    command = "bridge", "ccsds", "--file", file, "--daemon", daemon.address
    daemon.stop()
    emit([take(3)], str(file))
    assert "left in the spool" in run(*command, "--timeout", 0.1, check=False).stderr
    emit([take(5, seed=1)], str(file))
    daemon.start()
    run(*command)
    assert [(burst["shots"], burst["flags"]) for burst in daemon.results("burst")] == [(3, []), (5, [])]
