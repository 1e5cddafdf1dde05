"""Running a network in a process of its own, which may hang or crash without harm to ours."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
import weakref
from importlib.util import find_spec

import numpy as np

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.models.manifest import MAX_OUTPUTS
from shotline.models.onnx import limits
from shotline.models.onnx.limits import receive, send

BATCH = 32
FREE_LOSSES = 3
"""After more losses of its process a network is paused: for `FIRST_PAUSE` spectra, then 4 times as many."""
FIRST_PAUSE, LONGEST_PAUSE_S = 8, 30.0
ANSWERS_A_LOSS = 200
"""So many answers make up for one loss."""
MAX_LOSSES = 10


class NetworkError(InputError):
    """A network is refused or cannot run here, which does not make its model file a damaged one."""


class _Process:
    """One life of the network's process. It ends with `stop`, or when nothing refers to it."""

    def __init__(self, content: bytes, trial: Floats) -> None:
        self.link, theirs = socket.socketpair()
        with theirs:
            self.child = subprocess.Popen(
                [sys.executable, "-P", "-m", "shotline.models.onnx.process_main"],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "ORT_DISABLE_TELEMETRY": "1"},
                process_group=0,  # Ctrl-C is for the daemon
            )
        self.stop = weakref.finalize(self, _stop, self.child, self.link)
        self.link.settimeout(limits.WALL_PER_CPU * limits.load_cpu_s(content))
        try:
            send(self.link, content)
            send(self.link, trial.tobytes())
            answer = json.loads(receive(self.link))
        except (EOFError, OSError) as error:
            self.stop()
            is_slow = isinstance(error, TimeoutError) or self.child.returncode == -signal.SIGPROF
            answer = (
                f"the network ran out of time: it may take {limits.load_cpu_s(content):.0f} s to load, "
                f"and {limits.SHOT_CPU_S} s for a spectrum"
                if is_slow
                else "onnxruntime crashed on this network"
            )
        if isinstance(answer, str):
            self.stop()
            raise NetworkError(answer)
        self.widths: dict[str, int] = answer[0]
        self.classes: list[str] = answer[1]
        self.dtype = np.dtype(answer[2])
        self.link.settimeout(limits.WALL_PER_CPU * limits.SHOT_CPU_S)


def _stop(child: subprocess.Popen[bytes], link: socket.socket) -> None:
    child.kill()
    child.wait()
    link.close()


class Runner:
    """A network that has been checked, loaded and tried on the spectrum `trial` (points,).

    Attributes:
        widths: how many values each of the network's outputs has, and `outputs` their sum.
        classes: a classifier's, whose probabilities those values are. Empty for a regressor.
    """

    def __init__(self, content: bytes, trial: Floats) -> None:
        if not (find_spec("onnxruntime") and find_spec("onnx")):
            raise NetworkError(limits.NEEDS_EXTRA)
        self._content, self._trial = content, trial.astype(np.float64)
        self._process = _Process(content, self._trial)
        self.widths, self.classes = self._process.widths, self._process.classes
        self.outputs = sum(self.widths.values())
        if not 1 <= self.outputs <= MAX_OUTPUTS:
            raise NetworkError(f"it gives {self.outputs} values for a spectrum, expected 1 to {MAX_OUTPUTS}")
        self._lock = threading.Lock()
        self._debt = 0  # the answers that would make up for its losses
        self._to_skip, self._paused_until = 0, 0.0

    def run(self, spectra: Floats) -> Floats:
        """(spectra, outputs) for doubles (spectra, points). A row is NaN where the network failed."""
        values, done = np.full((len(spectra), self.outputs), np.nan), 0
        with self._lock:
            while done < len(spectra):
                if self._to_skip and time.monotonic() < self._paused_until:
                    count = min(self._to_skip, len(spectra) - done)
                    self._to_skip -= count
                else:
                    count = self._answer(spectra[done : done + BATCH], values[done : done + BATCH])
                done += count
        values[~np.isfinite(values).all(axis=1)] = np.nan
        return values

    def _answer(self, spectra: Floats, values: Floats) -> int:
        """Fill in `values`, up to a spectrum that costs the process. Returns how many were dealt with."""
        answers, received, is_lost = values.data.cast("B"), 0, False
        try:
            if self._process.child.poll() is not None:
                self._process = _Process(self._content, self._trial)
            with np.errstate(over="ignore"):  # what the network makes of infinity is judged as any answer
                send(self._process.link, spectra.astype(self._process.dtype, order="C").data.cast("B"))
            while received < len(answers):
                received += limits.receive_some(self._process.link, answers[received:])
        except (EOFError, OSError, NetworkError):
            self._process.stop()
            is_lost = True
        except BaseException:  # after Ctrl-C, the answers still to come would be taken for the next batch's
            self._process.stop()
            raise
        done = received // (values.itemsize * self.outputs)
        if self._debt:
            answered = int(np.isfinite(values[:done]).all(axis=1).sum())
            self._debt = max(0, self._debt - answered)
        if not is_lost:
            return done
        values[done] = np.nan
        self._count_loss()
        return done + 1

    def _count_loss(self) -> None:
        """A pause is counted in spectra, so that batches and replays skip the same ones."""
        self._debt = min(self._debt + ANSWERS_A_LOSS, MAX_LOSSES * ANSWERS_A_LOSS)
        if (excess := round(self._debt / ANSWERS_A_LOSS) - FREE_LOSSES) > 0:
            self._to_skip = FIRST_PAUSE * 4 ** (excess - 1)
            self._paused_until = time.monotonic() + LONGEST_PAUSE_S
