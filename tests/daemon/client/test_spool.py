import resource
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import zmq
from support.rig import BENCH_DARK, bench_frame, free_address, of_type

from shotline import Sender
from shotline.daemon.client import sender as module
from shotline.daemon.client.spool import FILE, OpenBurst
from shotline.daemon.protocol.wire import unpack
from shotline.errors import InputError

CRASH = """
import os, sys, numpy, shotline
sender = shotline.Sender(sys.argv[1], spool=sys.argv[2])
assert not {"scipy", "numba", "pydantic", "structlog"} & set(sys.modules)
burst = sender.burst("basalt")
burst.dark(numpy.full(200, 100))
for _ in range(5):
    burst.shot(numpy.arange(200))
print(burst.name, flush=True)
os.kill(os.getpid(), 9)
"""


def crash(spool):
    """Kills a sender in its burst, with nothing delivered. Gives the burst's name."""
    done = subprocess.run(
        [sys.executable, "-c", CRASH, free_address(), spool], capture_output=True, text=True
    )
    assert done.returncode == -signal.SIGKILL, done.stderr
    return done.stdout.strip()


def test_a_killed_senders_burst_is_delivered_and_either_resumed_or_incomplete(serve, bench, tmp_path):
    daemon = serve("--instrument", bench)
    resumed, left, passed = (crash(tmp_path / name) for name in ("resumed", "left", "passed"))
    with Sender(daemon.address, spool=tmp_path / "resumed") as sender:
        assert sender.interrupted == OpenBurst(resumed, "basalt", shots=5, darks=1)
        with sender.resume() as burst:
            burst.shot(bench_frame())
    with Sender(daemon.address, spool=tmp_path / "left"):
        pass
    with Sender(daemon.address, spool=tmp_path / "passed") as sender, sender.burst() as following:
        following.dark(BENCH_DARK)
        following.shot(bench_frame())
    with Sender(daemon.address, spool=tmp_path / "resumed") as sender:
        assert (sender.interrupted, sender.pending, sender.posted) == (None, 0, 9)
        with pytest.raises(InputError, match="no interrupted burst"):
            sender.resume()
    results = daemon.results()
    assert [(r["burst"], r["shots"], "incomplete" in r["flags"]) for r in of_type(results, "burst")] == [
        (resumed, 6, False),
        (left, 5, True),
        (passed, 5, True),
        (following.name, 1, False),
    ]
    assert [r["shot"] for r in of_type(results, "shot") if r["burst"] == resumed] == [1, 2, 3, 4, 5, 6]
    assert not of_type(results, "rejected") + of_type(results, "missing")


@pytest.mark.parametrize(("hurry_s", "tick_s", "sent"), [(0, 999, 51), (999, 999, 33), (999, 0.01, 51)])
def test_only_frames_in_a_hurry_wait_for_their_group_or_a_tick(tmp_path, monkeypatch, hurry_s, tick_s, sent):
    monkeypatch.setattr(module, "HURRY_S", hurry_s)
    monkeypatch.setattr(module, "TICK_S", tick_s)
    monkeypatch.setattr(module, "RESEND_S", 999)
    with zmq.Context.instance().socket(zmq.ROUTER) as daemon:
        port = daemon.bind_to_random_port("tcp://127.0.0.1")
        with closing(Sender(f"127.0.0.1:{port}", spool=tmp_path)) as sender:
            assert sender._socket.poll(60_000, zmq.POLLOUT)
            burst = sender.burst()
            for _ in range(50):
                burst.shot(BENCH_DARK)
            numbers = [daemon.poll(60_000) and unpack(daemon.recv_multipart()[1])["seq"] for _ in range(sent)]
            assert numbers == list(range(1, sent + 1))
            assert not daemon.poll(50)


def test_a_spool_is_bounded_and_remembers_the_numbers_that_it_dropped(tmp_path):
    sender = Sender(free_address(), spool=tmp_path, spool_bytes=2000)
    burst = sender.burst()
    for _ in range(200):
        burst.shot(bench_frame())
    sender.close()
    assert sender.dropped == 197
    assert (tmp_path / FILE).stat().st_size < 20_000
    again = Sender(free_address(), spool=tmp_path)
    again.close()
    assert (again.pending, again.interrupted.shots) == (4, 200)


def test_a_spool_serves_one_sender_of_one_source_and_stream(tmp_path):
    for _ in "new", "reopened":
        with Sender(free_address(), "a", spool=tmp_path), pytest.raises(InputError, match="another sender"):
            Sender(free_address(), "a", spool=tmp_path)
    with pytest.raises(InputError, match="source 'a', expected 'b'"):
        Sender(free_address(), "b", spool=tmp_path)
    with pytest.raises(InputError, match="expected 'other'"):
        Sender(free_address(), "a", stream="other", spool=tmp_path)


def test_what_is_no_spool_is_refused_untouched(tmp_path):
    other = sqlite3.connect(tmp_path / FILE)
    other.execute("CREATE TABLE notes (text)")
    other.close()
    for content in (tmp_path / FILE).read_bytes(), b"not a database" * 100:
        (tmp_path / FILE).write_bytes(content)
        with pytest.raises(InputError, match=FILE):
            Sender(free_address(), spool=tmp_path)
        assert (tmp_path / FILE).read_bytes() == content


def test_a_frame_that_the_disk_refuses_raises_and_the_spool_goes_on(tmp_path):
    sender = Sender(free_address(), spool=tmp_path)
    burst = sender.burst()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
    try:
        with pytest.raises(OSError, match="cannot be kept"):
            burst.shot(bench_frame())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    burst.shot(bench_frame())
    sender.close()
    again = Sender(free_address(), spool=tmp_path)
    again.close()
    assert (again.posted, again.interrupted.shots) == (2, 2)
