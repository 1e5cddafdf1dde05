"""The daemon's side of its worker processes. Nothing here blocks, so sampling never holds up shots."""

import contextlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from shotline.daemon.protocol.results import PosteriorResult

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
RESPAWN_S = 0.5


class Worker:
    def __init__(self, folder: Path, deadline_s: float) -> None:
        self.job: int | None = None
        self.since = time.monotonic()
        self._heard = b""
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "shotline.daemon.server.worker_main", str(folder), str(deadline_s)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            env=os.environ | ONE_THREAD,
            process_group=0,  # Ctrl-C is for the daemon, which then stops its workers
        )
        assert self.process.stdin and self.process.stdout
        self._pipes = self.process.stdin, self.process.stdout
        self._ask, self.fd = (pipe.fileno() for pipe in self._pipes)
        os.set_blocking(self.fd, False)

    def give(self, job: int) -> None:
        self.job, self.since = job, time.monotonic()
        with contextlib.suppress(BrokenPipeError):  # `read` finds out that it died
            os.write(self._ask, b"%d\n" % job)

    def read(self) -> PosteriorResult | str | None:
        """The job's result or failure, if all of it is here. Raises `EOFError` if the process has ended."""
        with contextlib.suppress(BlockingIOError):
            while not self._heard.endswith(b"\n"):
                if not (chunk := os.read(self.fd, 2**16)):
                    raise EOFError
                self._heard += chunk
            result: PosteriorResult | str = json.loads(self._heard)
            self._heard = b""
            return result
        return None

    def kill(self) -> int:
        self.process.kill()
        for pipe in self._pipes:
            pipe.close()
        return self.process.wait()


class Workers:
    """Up to `count` workers. The sampler stops itself at `deadline_s`; one that does not is killed."""

    def __init__(self, folder: Path, count: int, deadline_s: float) -> None:
        self.count = count
        self.alive: list[Worker] = []
        self._folder, self._deadline_s = folder, deadline_s
        self._spawn_at = 0.0

    def replenish(self) -> None:
        while len(self.alive) < self.count and time.monotonic() > self._spawn_at:
            self.alive.append(Worker(self._folder, self._deadline_s))

    @property
    def idle(self) -> list[Worker]:
        return [worker for worker in self.alive if worker.job is None]

    def assign(self, pending: list[int]) -> None:
        running = {worker.job for worker in self.alive}
        for worker, job in zip(self.idle, (job for job in pending if job not in running), strict=False):
            worker.give(job)

    def collect(self) -> Iterator[tuple[int, PosteriorResult | str]]:
        """Each job that has ended, with its result or the reason for its failure."""
        for worker in list(self.alive):
            job, failure = worker.job, None
            try:
                if (result := worker.read()) and job is not None:
                    worker.job = None
                    yield job, result
                elif job is not None and time.monotonic() - worker.since > 2 * self._deadline_s:
                    failure = "its worker hung"
            except (EOFError, ValueError):
                failure = "its worker died"
            if failure:
                self.alive.remove(worker)
                self._spawn_at = time.monotonic() + RESPAWN_S
                code = worker.kill()
                if job is not None:
                    yield job, f"{failure} (exit status {code})"

    def close(self) -> None:
        """A job that is cut short stays in the journal for the next start."""
        while self.alive:
            self.alive.pop().kill()
