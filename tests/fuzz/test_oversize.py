"""What is too large is refused before it takes memory."""

import io
import re
import resource
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
import zmq
from fuzz.mutation import zipped
from support.rig import PATIENCE_S

from shotline.daemon.protocol.wire import MAX_MESSAGE_BYTES, unpack

ROOM = 64 * 2**20
CAPPED = f"""
import resource, sys, time
from shotline import InputError, load_model
from shotline.instruments.readers import read_recording
cap = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize() + {ROOM}
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for read in load_model, read_recording:
    start = time.process_time()
    try:
        read(sys.argv[1])
    except InputError as error:
        print(time.process_time() - start, error)
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and RLIMIT_AS")


def header(dtype, *shape):
    fields = {"descr": dtype, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file := io.BytesIO(), fields)
    return file.getvalue()


def bomb(start, compression=zipfile.ZIP_DEFLATED, claimed=None):
    content = bytearray(zipped({"shots.npy": start + bytes(ROOM + 2**20)}, compression))
    if claimed:
        struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, claimed)
    return content


FILES = {
    "limit": None,
    r"or [\d,]+ bytes": lambda: bomb(header("<f8", 2**27), claimed=2**30),
    r"over [\d,]+ numbers": lambda: bomb(header("|i1", ROOM)),
    "claims the shape": lambda: zipped({"shots.npy": header("<f8", 10**6, 10**6)}),
    "compression 12": lambda: bomb(header("<f8", 1), zipfile.ZIP_BZIP2, claimed=200),
    r"version \(2, 0\)": lambda: bomb(b"\x93NUMPY\2\0\xff\xff\xff\x7f", claimed=10_000),
    "over 256 arrays": lambda: zipped({f"{n}.npy": b"" for n in range(5_000)}),
}


@pytest.mark.parametrize("reason", FILES)
def test_an_oversize_model_or_archive_is_refused_at_once(tmp_path, reason):
    with (path := tmp_path / "big.npz").open("wb") as file:
        file.write(FILES[reason]()) if FILES[reason] else file.truncate(2**32)
    lines = subprocess.check_output([sys.executable, "-c", CAPPED, path], text=True).splitlines()
    assert len(lines) == 2
    for line in lines:
        assert re.search(reason, line)
        assert float(line.split()[0]) < 1


def test_a_capped_daemon_drops_an_oversize_message_and_refuses_one_that_claims_to_be(serve, bench):
    daemon = serve("--instrument", bench)
    pages = int(Path(f"/proc/{daemon.process.pid}/statm").read_text().split()[0])
    resource.prlimit(daemon.process.pid, resource.RLIMIT_AS, (pages * resource.getpagesize() + ROOM,) * 2)
    with zmq.Context() as context, context.socket(zmq.DEALER) as dealer:
        dealer.rcvtimeo, dealer.linger = 1000 * PATIENCE_S, 0
        dealer.connect(f"tcp://{daemon.address}")
        claims = [mark + b"\xff" * 4 for mark in (b"\xdd", b"\xdf", b"\xc6", b"\xdb")]
        for message in *claims, b"\x91" * MAX_MESSAGE_BYTES, b"\xdc\xff\xff" * 100_000:
            dealer.send(message)
            assert "not a msgpack message" in unpack(dealer.recv())["reason"]
        with dealer.get_monitor_socket(zmq.EVENT_DISCONNECTED) as dropped:
            dealer.send(bytes(2 * ROOM))
            assert dropped.poll(1000 * PATIENCE_S)
    assert daemon.status()["rejected"] == 6
