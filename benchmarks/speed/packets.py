"""The CCSDS bridge beside that of be25075, on the same file of packets, which both can read."""

import resource
import subprocess
import sys
import time
from functools import partial

import numpy as np
from support.rig import COMMAND

import shotline
from speed.feeds import daemon, spool
from speed.released import CHECKOUT, environment, released
from speed.row import Row

PIXELS = 6144
WRITE = f"""
import sys
import numpy as np
from shotline.daemon.writing import BurstWriter
from shotline.simulator.packets import Packetizer

path, bursts = sys.argv[1], int(sys.argv[2])
with open(path, "wb") as file:
    packetizer, chance = Packetizer(file.write), np.random.default_rng()
    for _ in range(bursts):
        with BurstWriter(packetizer.post) as burst:
            for frame in chance.integers(1000, 1100, (30, {PIXELS}), np.uint16):
                burst.shot(frame)
"""
IMPORTS = """
from shotline.daemon.bridges.ccsds.bridge import PacketBridge, Splitter
from shotline.daemon.bridges.ccsds.dialect import Dialect
from shotline.daemon.bridges.ccsds.xtce import Definition
"""
RELEASED_IMPORTS = """
from shotline.daemon.bridges.ccsds import PacketBridge, Splitter
from shotline.daemon.bridges.xtce import Definition, Dialect
"""
DECODE = """
import sys, time

definition, data, times_s = Definition(Dialect()), open(sys.argv[1], "rb").read(), []
for _ in range(3):
    began = time.process_time()
    bridge = PacketBridge(definition, lambda _: None)
    splitter = Splitter(bridge)
    for at in range(0, len(data), 2**16):
        splitter.feed(data[at : at + 2**16], 0)
    bridge.tick(float("inf"))
    times_s.append(time.process_time() - began)
print(min(times_s), bridge.tally["frames"])
"""


def python(version, code, *arguments):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, env=environment(version), check=True, stdout=subprocess.PIPE).stdout


def write(file, frames):
    """New frames each time, since ours leaves out those that it has sent before."""
    python(released(), WRITE, file, frames // 30)


def decoding_s(version, file, frames):
    imports = IMPORTS if version == CHECKOUT else RELEASED_IMPORTS
    seconds, found = python(version, imports + DECODE, file).split()
    assert int(found) == frames
    return float(seconds)


def command_s(version, address, file, frames):
    """From the command's start until the daemon has all on disk: by the clock, and its processor time."""
    command = [*COMMAND, "bridge", "ccsds", "--file", file, "--daemon", address, *spool(version, file.parent)]
    shots, cpu_s, began = shotline.status(address)["shots"], children_cpu_s(), time.perf_counter()
    subprocess.run(command, env=environment(version), check=True, stderr=subprocess.DEVNULL)
    taken_s = time.perf_counter() - began, children_cpu_s() - cpu_s
    assert shotline.status(address)["shots"] == shots + frames
    return taken_s


def children_cpu_s():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def each_us(measures, file, frames, rounds):
    """The median of each measure for a frame, with the measures in turn."""
    times_s = []
    for _ in range(rounds):
        write(file, frames)
        times_s.append([measure(file, frames) for measure in measures])
    return 1e6 * np.median(times_s, axis=0) / frames


def rows(quick):
    with daemon(CHECKOUT, PIXELS) as (address, folder), daemon(released(), PIXELS) as (older_address, _):
        file, rounds = folder / "pass.bin", 1 if quick else 3
        decoders = partial(decoding_s, CHECKOUT), partial(decoding_s, released())
        (few_us,) = each_us(decoders[:1], file, 120, rounds)
        ours_us, older_us = each_us(decoders, file, 1200, rounds)
        what, growth = "CCSDS bridge, from packets to a frame", 10 * ours_us / few_us
        yield Row("ccsds_frame", what, "µs", ours_us, "be25075", older_us, at_least=4, growth=growth)

        commands = partial(command_s, CHECKOUT, address), partial(command_s, released(), older_address)
        (few_us,) = each_us(commands[:1], file, 600, rounds)
        ours_us, older_us = each_us(commands, file, 6000, rounds)
        clocks = {"ccsds_command": "time", "ccsds_command_cpu": "processor time"}
        for name, few, ours, older in zip(clocks, few_us, ours_us, older_us, strict=True):
            what = f"`bridge ccsds --file`, {clocks[name]} for a frame"
            yield Row(
                name, what, "µs", ours, "be25075, with no spool", older, at_least=1, growth=10 * ours / few
            )
