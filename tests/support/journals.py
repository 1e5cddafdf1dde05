"""Journals that are written by the daemon's own intake without its sockets."""

import numpy as np

from shotline.daemon.journal.writer import Journal
from shotline.daemon.pipeline.offline import enveloped
from shotline.daemon.protocol.encoder import BurstWriter
from shotline.daemon.protocol.messages import decode
from shotline.daemon.protocol.wire import VERSION, pack
from shotline.daemon.server.intake import Intake, Receipt
from support.rig import BENCH_DARK, bench_frame

EPOCH = 1_800_000_000


def log_streams(folder, setup, streams):
    """Each stream is a list of messages."""
    with Journal(folder) as journal:
        journal.add_setup(setup)
        intake = Intake(setup, journal)
        for messages in streams:
            key = messages[0]["source"], messages[0]["stream"]
            with journal.transaction():
                intake.take(key, [(decode(each), each) for each in map(pack, messages)], Receipt())


def log_takes(folder, setup, takes):
    streams = ([each | {"stream": str(n)} for each in enveloped(take)] for n, take in enumerate(takes))
    log_streams(folder, setup, streams)


def log_bursts(folder, setup, bursts, shots=4):
    """Burst n is at EPOCH + 100 n, from the source s0 or s1, and its first line grows with n."""
    log_streams(folder, setup, (_bench_burst(n, shots) for n in range(bursts)))


def _bench_burst(n, shots):
    posted, scale = [], np.where(np.arange(200) < 50, 1 + n % 20 / 10, 1)
    known = {"share": 100 * 9 * scale[0] / (9 * scale[0] + 18)}
    with BurstWriter(posted.append, "=1+1" if n == 1 else f"T{n}", known=known) as burst:
        burst.dark(BENCH_DARK)
        for shot in range(shots):
            frame = (bench_frame(n * shots + shot) - 100.0) * scale + 100
            burst.shot(np.full(200, 65000.0) if (n, shot) == (1, 2) else frame)
    envelope = {"v": VERSION, "source": f"s{n % 2}", "stream": f"run{n}", "time": float(EPOCH + 100 * n)}
    return [fields | envelope | {"seq": seq} for seq, fields in enumerate(posted, 1)]
