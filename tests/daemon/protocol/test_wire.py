"""The protocol page, held to its bytes and to a sender in C."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import zmq
from support import ROOT
from support.rig import BENCH_DARK, PATIENCE_S, bench_frame, numbers

import shotline
from shotline.instruments.recording import Recording
from shotline.instruments.take import Take


def test_the_pages_bytes_are_a_burst_and_get_the_pages_ack(serve, tmp_path):
    page = (ROOT / "docs/protocol.md").read_text()
    found = re.findall(r"^(start|shot|stop|ack) +((?:[0-9a-f ]|\n {6})+)$", page, re.MULTILINE)
    *burst, ack = (bytes.fromhex(digits) for _, digits in found)
    (tmp_path / "two.toml").write_text(
        "chain.remove_continuum = false\nchannels.only = {pixels = 2, polynomial_nm = [400, 1]}"
    )
    daemon = serve("--instrument", tmp_path / "two.toml", "--spectra")
    with zmq.Context() as context, context.socket(zmq.DEALER) as dealer:
        dealer.rcvtimeo = 1000 * PATIENCE_S
        dealer.connect(f"tcp://{daemon.address}")
        for message in burst:
            dealer.send(message)
            reply = dealer.recv()
    assert reply == ack
    shot, whole = daemon.results()
    assert (shot["spectrum"], shot["source"], shot["burst"]) == ([1, 256], "a", "b")
    assert whole["wavelength_nm"] == [400, 401]


def test_the_sender_in_c_delivers_a_burst(serve, bench, tmp_path, require):
    source, program = ROOT / "examples/sender.c", tmp_path / "sender"
    assert len(source.read_text().splitlines()) < 100
    require(Path("/usr/include/zmq.h").exists() and Path("/usr/include/msgpack.h").exists(), "C headers")
    subprocess.run(["cc", "-Wall", "-Werror", source, "-o", program, "-lzmq", "-lmsgpackc"], check=True)
    daemon, shots = serve("--instrument", bench), np.array([bench_frame(seed) for seed in range(5)])
    frames = np.vstack([BENCH_DARK, shots]).astype("<u2").tobytes()
    subprocess.run([program, f"tcp://{daemon.address}", "200"], input=frames, check=True)
    take = Take("", Recording(shots, level="raw", darks=[(0, BENCH_DARK)]))
    assert numbers(daemon.results()) == numbers(shotline.predict(shotline.Setup.load(bench), [take]))


def test_the_python_example_prints_a_composition(serve):
    daemon = serve("--instrument", "marscode", "--model", "olivine-pls")
    command = [sys.executable, ROOT / "examples/send_and_read.py", daemon.address]
    assert subprocess.check_output(command, text=True) == f"{daemon.results('burst')[0]['composition']}\n"
