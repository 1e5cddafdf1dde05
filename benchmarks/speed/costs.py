"""The time and memory of calls and commands, and the journals that several groups read."""

import gc
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from support.journals import log_takes
from support.rig import COMMAND

import shotline
from speed.row import Row

SCRATCH = TemporaryDirectory()
# Through a small parent, because a child's peak starts from the size of the process that forked it.
USAGE = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)"""


class Usage(NamedTuple):
    """Processor time with start-up and child processes, and the peak resident size of the largest."""

    seconds: float
    peak_mb: float


def usage(*arguments):
    """Of a shotline command, which runs in an empty folder."""
    command = [sys.executable, "-c", USAGE, *COMMAND, *map(str, arguments)]
    with TemporaryDirectory() as folder:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert not done.returncode, done.stderr
    return Usage(*map(float, done.stdout.split()))


def command_row(name, what, small, large):
    """From the arguments of a command for a tenth of the input, and for all of it."""
    usage(*small)  # which may compile kernels
    tenth, whole = usage(*small).seconds, usage(*large).seconds
    return Row(name, what, "s", whole, growth=whole / tenth)


def least_s(*calls, rounds=3, clock=time.process_time):
    """The calls take turns, and each one's quickest run counts."""
    seconds = np.empty((rounds, len(calls)))
    gc.freeze()  # or the collector would charge the calls for all that earlier groups left in memory
    for turn, place in np.ndindex(seconds.shape):
        start = clock()
        calls[place]()
        seconds[turn, place] = clock() - start
    gc.unfreeze()
    return seconds.min(axis=0)


def scratch(name):
    return Path(SCRATCH.name, name)


@cache
def journal(scenario, model, bursts):
    """The folder of a journal of a shipped scenario's simulated bursts, whose posteriors have not run."""
    folder, setup = scratch(f"{scenario}-{bursts}"), shotline.Setup.load("marscode", model)
    log_takes(folder, setup, shotline.simulate(shotline.load_scenario(scenario), bursts))
    return folder


def traverses(quick):
    """A number of bursts of 30 shots on rocks, the journal of a tenth of them, and that of all."""
    bursts = 100 if quick else 400
    return bursts, *(journal("oddities", "marscode-rocks", count) for count in (bursts // 10, bursts))
