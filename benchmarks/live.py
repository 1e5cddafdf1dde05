"""A real daemon over loopback, beside bare loops in processes of their own."""

import multiprocessing
import os
import sqlite3
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import zmq

from shotline.daemon.protocol.encoder import encode
from shotline.daemon.protocol.wire import pack, unpack
from shotline.instruments.take import Take

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.rig import Daemon, free_address

PERIOD_S = 0.01


def bare_loop(address, work):
    socket = zmq.Context().socket(zmq.ROUTER)
    socket.bind(f"tcp://{address}")
    while True:
        peer, frame = socket.recv_multipart()
        socket.send_multipart([peer, work(frame)])


def committing(path):
    """An echo after one durable commit of the frame."""
    db = None

    def work(frame):
        nonlocal db
        if db is None:
            db = sqlite3.connect(path, isolation_level=None)
            db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (frame BLOB)"
            )
        db.execute("INSERT INTO t VALUES (?)", (frame,))
        return b"ok"

    return work


@contextmanager
def peer(work):
    """A socket to a forked process that answers each frame with `work`."""
    address = free_address()
    process = multiprocessing.get_context("fork").Process(target=bare_loop, args=(address, work), daemon=True)
    process.start()
    with zmq.Context() as context, context.socket(zmq.DEALER) as socket:
        socket.linger = 0
        socket.connect(f"tcp://{address}")
        try:
            yield socket
        finally:
            process.kill()


def prepared(recordings, stream):
    """Packed messages, so that the load does not depend on making them."""
    messages = []
    for recording in recordings:
        envelope = {"v": 1, "source": "bench", "stream": stream}
        list(
            encode(
                Take("", recording),
                lambda f, e=envelope: messages.append(pack(e | f | {"seq": len(messages) + 1})),
            )
        )
    return messages


@contextmanager
def client(daemon):
    with zmq.Context() as context, context.socket(zmq.DEALER) as socket:
        socket.linger = 0
        socket.connect(f"tcp://{daemon.address}")
        yield socket


def daemon_rate(daemon, recordings):
    """Shots a second, until the last is acknowledged."""
    messages, acked = prepared(recordings, os.urandom(8).hex()), 0
    with client(daemon) as socket:
        start = time.perf_counter()
        for sent, message in enumerate(messages, 1):
            socket.send(message)
            while sent - acked >= 256 or (sent == len(messages) and acked < sent):
                acked = unpack(socket.recv())["seq"]
        return sum(len(each.shots) for each in recordings) / (time.perf_counter() - start)


def bare_rate(socket, shots):
    start = time.perf_counter()
    for shot in shots:
        socket.send(shot.tobytes())
    for _ in shots:
        socket.recv()
    return len(shots) / (time.perf_counter() - start)


def latencies_ms(daemon, echo, recordings):
    """(2, shots): from sending a shot to its published result, and the echo's round trip, each at 100 Hz."""
    times, port = [], daemon.status()["publish_port"]
    with client(daemon) as socket, socket.context.socket(zmq.SUB) as feed:
        feed.connect(f"tcp://127.0.0.1:{port}")
        feed.subscribe(b"")
        feed.recv()
        for message in prepared(recordings, os.urandom(8).hex()):
            is_shot, due = unpack(message)["type"] == "shot", time.perf_counter() + PERIOD_S / 2
            while feed.poll(0):
                feed.recv()
            start = time.perf_counter()
            socket.send(message)
            while is_shot and b"\xa4type\xa4shot" not in feed.recv():
                pass
            ours = time.perf_counter() - start
            socket.recv()
            time.sleep(max(due - time.perf_counter(), 0))
            start = time.perf_counter()
            echo.send(message)
            echo.recv()
            times += [(ours, time.perf_counter() - start)] * is_shot
            time.sleep(max(due + PERIOD_S / 2 - time.perf_counter(), 0))
    return 1e3 * np.transpose(times)


def start_s(daemon):
    """From launch to its "ready" in the log."""
    daemon.stop()
    before, start = daemon.log.read_text().count('"ready"'), time.perf_counter()
    daemon.launch()
    while daemon.log.read_text().count('"ready"') == before:
        time.sleep(0.005)
    return time.perf_counter() - start


def measure(bursts, library, folder, rounds):
    """{name: (the baseline, ours)}. `library` is the chain's peer."""
    recordings = [each.recording for each in bursts]
    dark, shots = recordings[0].darks[0][1], recordings[0].shots
    daemon = Daemon(folder, "--instrument", "marscode", "--model", "olivine-pls").start()
    try:
        with peer(lambda frame: library(np.frombuffer(frame, "u2")[None], dark).tobytes()) as bare:
            bare_rate(bare, shots[:5])
            rates = [
                (bare_rate(bare, np.tile(shots, (2, 1))), daemon_rate(daemon, recordings * 20))
                for _ in range(rounds)
            ]
        daemon.arguments = "--instrument", "marscode"
        found = {"daemon": np.median(rates, axis=0), "start_s": (None, start_s(daemon))}
        with peer(committing(folder / "echo.sqlite")) as echo:
            long = [type(recordings[0])(np.tile(shots, (2 * rounds, 1)), level="raw", darks=[(0, dark)])]
            latencies_ms(daemon, echo, recordings[:1])
            idle = latencies_ms(daemon, echo, long)
            short = type(recordings[0])(shots[-3:], level="raw", darks=[(0, dark)])
            daemon_rate(daemon, [short] * 150 * rounds)
            busy = latencies_ms(daemon, echo, long)
        assert daemon.status()["backlog"], "the posteriors ran out, so the shots met no load"
        status = Path(f"/proc/{daemon.process.pid}/status").read_text()
        return found | {
            "latency": np.median(idle, axis=1)[::-1],
            "p99_under_posteriors": np.quantile([idle[0], busy[0]], 0.99, axis=1),
            "memory_mb": (None, int(status.split("VmHWM:")[1].split()[0]) / 1e3),
        }
    finally:
        daemon.stop()
