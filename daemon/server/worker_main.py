"""A worker process: a job's number in on standard input, its posterior or its failure out, in JSON."""

import json
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import cast

from shotline.daemon.journal.reader import Archive
from shotline.models.files import parse_model
from shotline.models.roles import Inference

TURN_S = 0.0005


@contextmanager
def giving_way() -> Iterator[None]:
    """Offer the processor to others often. Linux lets even a niced process keep it for a tick of 4 ms."""
    running = True

    def give_way(*_: object) -> None:
        os.sched_yield()
        if running:
            signal.setitimer(signal.ITIMER_REAL, TURN_S)

    signal.signal(signal.SIGALRM, give_way)
    give_way()
    try:
        yield
    finally:
        running = False


def work(folder: str, deadline_s: float) -> None:
    """Ends when the daemon does, however that ends, because the pipe closes."""
    with Archive(folder) as archive:

        @lru_cache(maxsize=8)
        def model(digest: str) -> Inference:
            return cast("Inference", parse_model(archive.asset(digest), digest))

        for line in sys.stdin:
            try:
                job = archive.job(int(line))
                with giving_way():
                    result = json.dumps(job.run(model(job.model), deadline_s), allow_nan=False)
            except Exception as error:
                result = json.dumps(f"{type(error).__name__}: {error!s:.200}")
            try:
                print(result, flush=True)
            except BrokenPipeError:
                os._exit(0)  # an ordinary exit would flush again, and complain


if __name__ == "__main__":
    os.nice(10)
    work(sys.argv[1], float(sys.argv[2]))
