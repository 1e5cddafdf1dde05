"""A real daemon over loopback, beside bare loops in processes of their own."""

import multiprocessing
import os
import sqlite3
import tempfile
import time
from contextlib import closing, contextmanager
from functools import cache, partial
from pathlib import Path

import numpy as np
import zmq
from support.rig import Daemon, free_address

from shotline.daemon.journal.reader import Archive
from shotline.daemon.protocol.encoder import encode
from shotline.daemon.protocol.wire import pack, unpack
from shotline.daemon.server.loop import BATCH_MESSAGES
from shotline.instruments.recording import Recording
from shotline.instruments.take import Take
from speed import chain
from speed.row import Row

PERIOD_S = 0.01
WINDOW = 256
"""The most messages that are sent and not yet acknowledged."""


def bare_loop(address, work, batch):
    """Hands `work` the frames that are waiting, at most a `batch`, and sends its answer to each."""
    socket = zmq.Context().socket(zmq.ROUTER)
    socket.bind(f"tcp://{address}")
    while True:
        sender, *frames = socket.recv_multipart()
        while len(frames) < batch and socket.poll(0):
            frames.append(socket.recv_multipart()[1])
        for answer in work(frames):
            socket.send_multipart([sender, answer])


def committing(path, work):
    """`work`, with the frames and its answers stored in one durable commit before they are returned."""

    @cache
    def database():  # opened after the fork
        db = sqlite3.connect(path)
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (frame BLOB, answer BLOB)"
        )
        return db

    def work_durably(frames):
        answers = work(frames)
        with database() as db:
            db.executemany("INSERT INTO t VALUES (?, ?)", zip(frames, answers, strict=True))
        return answers

    return work_durably


@contextmanager
def peer(work, batch=1):
    """A socket to a forked process that answers each frame with `work`."""
    address = free_address()
    process = multiprocessing.get_context("fork").Process(
        target=bare_loop, args=(address, work, batch), daemon=True
    )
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
            while sent - acked >= WINDOW or (sent == len(messages) and acked < sent):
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


def journal_bytes(daemon):
    """Of the pages in use, wherever the write-ahead log has them."""
    query = """SELECT (page_count - freelist_count) * page_size
        FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
    with closing(Archive(daemon.data)) as archive:
        return archive.value(query)


def stored_bytes(daemon, recordings):
    """The bytes of a frame's pixels, and the journal's growth for each frame."""
    before = journal_bytes(daemon)
    daemon_rate(daemon, recordings)
    frames = sum(len(each.shots) + len(each.darks) for each in recordings)
    return recordings[0].shots[0].nbytes, (journal_bytes(daemon) - before) / frames


def one_shot_bursts(recordings):
    """Each shot as a burst, less its dark: a raw shot with no dark would leave its burst nothing to do."""
    return [
        Recording(np.rint(shot - each.darks[0][1].astype(float)).astype("i2")[None], level="dark-subtracted")
        for each in recordings
        for shot in each.shots
    ]


def throughput(daemon, recordings, library, folder, rounds):
    """The peers, the long bursts and the bursts of one shot take turns. `library` is the chain's peer."""
    dark, shots = recordings[0].darks[0][1], np.vstack([each.shots for each in recordings])
    long, single = recordings * 20, one_shot_bursts(recordings) * 3

    def predict(frames):
        return [row.tobytes() for row in library(np.array([np.frombuffer(f, "u2") for f in frames]), dark)]

    with peer(predict) as bare, peer(committing(folder / "peer.sqlite", predict), BATCH_MESSAGES) as batched:
        turns = [
            partial(bare_rate, bare, shots),
            partial(bare_rate, batched, shots),
            partial(daemon_rate, daemon, long),
            partial(daemon_rate, daemon, recordings * 2),
            partial(daemon_rate, daemon, single),
        ]
        bare_rate(bare, shots[:5])
        bare_rate(batched, shots[:5])
        rates = [[turn() for turn in turns] for _ in range(rounds)]
    one_by_one, in_batches, ours, of_a_tenth, as_burst = 1e6 / np.median(rates, axis=0)
    against, growth = "The batched library chain with the same commit", 10 * ours / of_a_tenth
    yield Row("daemon_batched_peer", "A durable shot", "µs", ours, against, in_batches, 13, growth=growth)
    yield Row(
        "daemon", "The same", "µs", ours, "That chain, one frame at a time and no commit", one_by_one, 12
    )
    yield Row(
        "one_shot_bursts", "A burst of one shot", "µs", as_burst, "A shot of a long burst", ours, at_most=2.5
    )
    for name, what, bursts, most in (
        ("journal_long_bursts", "Journal for each frame, in long bursts", recordings * 5, 0.8),
        ("journal_one_shot_bursts", "The same in bursts of one shot", single, 1.5),
    ):
        frame, stored = stored_bytes(daemon, bursts)
        yield Row(name, what, "bytes", stored, "The frame's pixels", frame, at_most=most)


def responsiveness(daemon, recordings, folder, rounds):
    dark, shots = recordings[0].darks[0][1], recordings[0].shots
    with peer(committing(folder / "echo.sqlite", lambda frames: [b"ok"])) as echo:
        long = [Recording(np.tile(shots, (2 * rounds, 1)), level="raw", darks=[(0, dark)])]
        latencies_ms(daemon, echo, recordings[:1])
        idle = latencies_ms(daemon, echo, long)
        daemon_rate(daemon, [Recording(shots[-3:], level="raw", darks=[(0, dark)])] * 150 * rounds)
        busy = latencies_ms(daemon, echo, long)
    assert daemon.status()["backlog"], "the posteriors ran out, so the shots met no load"
    (ours, echoed), (calm, loaded) = np.median(idle, axis=1), np.quantile([idle[0], busy[0]], 0.99, axis=1)
    yield Row(
        "latency", "Median latency at 100 Hz", "ms", ours, "An echo with one commit", echoed, at_most=1.5
    )
    yield Row("p99_under_posteriors", "p99 latency under posteriors", "ms", loaded, "Idle", calm, at_most=2)


def rows(quick):
    (setup, bursts), rounds = chain.olivine(), 3 if quick else 8
    recordings = [each.recording for each in bursts]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        daemon = Daemon(folder, "--instrument", "marscode", "--model", "olivine-pls").start()
        try:
            yield from throughput(daemon, recordings, chain.library_model(setup, bursts), folder, rounds)
            daemon.arguments = "--instrument", "marscode"
            yield Row("start_s", "From launch to ready", "s", start_s(daemon), at_most=2)
            yield from responsiveness(daemon, recordings, folder, rounds)
            status = Path(f"/proc/{daemon.process.pid}/status").read_text()
            peak_mb = int(status.split("VmHWM:")[1].split()[0]) / 1e3
            yield Row("memory_mb", "Peak memory of the daemon", "MB", peak_mb, at_most=250)
        finally:
            daemon.stop()
