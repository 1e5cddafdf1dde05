"""From a command's start to its first result, with no kernel compiled, beside the released version."""

import compileall
import json
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

import shotline
from shotline.daemon.child import free_address
from shotline.simulator.rocks import rock_scenario
from speed.released import CHECKOUT, COMMIT, environment, released
from speed.row import Row

LEVELS = {"marscode": "dark-subtracted", "chemcam": "calibrated"}
"""ChemCam's preset has no gain, so only calibrated frames reach its model."""


@contextmanager
def fresh(version, *arguments):
    """A command of a copy of `version` that has its bytecode, as pip leaves it, and no kernels."""
    with tempfile.TemporaryDirectory() as folder:
        bare = shutil.ignore_patterns("__pycache__")
        shutil.copytree(version / "src", Path(folder, "src"), ignore=bare)
        compileall.compile_dir(folder, quiet=1)
        variables = environment(Path(folder)) | {"NUMBA_CACHE_DIR": folder, "PYTHONUNBUFFERED": "1"}
        command = sys.executable, "-P", "-m", "shotline", *map(str, arguments)
        with subprocess.Popen(
            command, cwd=folder, env=variables, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as process:
            try:
                yield process
            finally:
                process.terminate()


def predict_s(version, instrument, shots):
    with tempfile.TemporaryDirectory() as folder:
        np.save(file := Path(folder, "shots.npy"), shots)
        options = "--instrument", instrument, "--level", LEVELS[instrument], "--json"
        with fresh(version, "predict", file, *options) as process:
            start = time.perf_counter()
            next(line for line in process.stdout if json.loads(line)["type"] == "shot")
            return time.perf_counter() - start


def serve_s(version, instrument, shots):
    address = free_address()
    with fresh(version, "serve", "--instrument", instrument, "--listen", address):
        start = time.perf_counter()
        with shotline.Sender(address, timeout_s=300) as sender, sender.burst("", LEVELS[instrument]) as burst:
            burst.shot(shots[-1])
        with shotline.Subscriber(address, 0) as results:
            next(result for result in results if result["type"] == "shot")
            return time.perf_counter() - start


def rows(quick):
    """The worst of `predict` and `serve` on each instrument; with `quick`, of `predict` alone."""
    pairs = []
    for name in LEVELS:
        scenario = rock_scenario(shotline.load_instrument(name), rocks=1, shots=30, seed=1)
        raw = next(shotline.simulate(scenario)).recording
        shots = raw.shots - raw.darks[0][1].astype(float)
        for seconds in (predict_s,) if quick else (predict_s, serve_s):
            pairs.append([seconds(version, name, shots) for version in (CHECKOUT, released())])
    ours, theirs = max(pairs, key=lambda pair: pair[0] / pair[1])
    yield Row("first_start", "The first result after installing", "s", ours, COMMIT, theirs, at_least=2)
