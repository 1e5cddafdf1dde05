"""The sender against a stand-in daemon, whose answers the test writes."""

import time

import pytest
import zmq
from support.rig import PATIENCE_S, bench_frame, free_address, until

from shotline import Sender
from shotline.daemon.protocol.wire import WINDOW, pack, unpack
from shotline.errors import DaemonError


@pytest.fixture
def daemon():
    with zmq.Context() as context, context.socket(zmq.ROUTER) as router:
        router.linger, router.rcvtimeo = 0, 1000 * PATIENCE_S
        router.bind(f"tcp://{free_address()}")
        yield router


def test_a_fatal_answer_raises_at_once_and_the_messages_are_kept(daemon, tmp_path):
    address = daemon.last_endpoint.decode()
    sender = Sender(address, stream="s", spool=tmp_path, timeout_s=10)
    burst = sender.burst()
    peer, _ = daemon.recv_multipart()
    refusal = {"v": 1, "type": "error", "reason": "message 1 differs", "stream": "s", "fatal": True}
    daemon.send_multipart([peer, pack(refusal)])
    began = time.monotonic()
    for call in sender.flush, lambda: burst.shot(bench_frame()), lambda: sender.__exit__(None):
        with pytest.raises(DaemonError, match="message 1 differs"):
            call()
    assert time.monotonic() - began < 5
    again = Sender(free_address(), spool=tmp_path)
    again.close()
    assert again.pending == 1


def test_an_ack_from_an_earlier_run_discards_nothing_that_was_not_sent(daemon):
    sender = Sender(daemon.last_endpoint.decode())
    burst = sender.burst()
    for _ in range(WINDOW + 9):
        burst.shot(bench_frame())
    seq = 0
    while seq < WINDOW:
        peer, packed = daemon.recv_multipart()
        seq = unpack(packed)["seq"]
    daemon.send_multipart([peer, pack({"type": "ack", "seq": 1000, "window": WINDOW, "rejected": []})])
    until(lambda: sender.pending < WINDOW)
    sender.close()
    assert sender.pending == 10
