"""Independent jobs, spread over local processes or a Dask cluster."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from multiprocessing import get_context
from typing import TypeVar

from shotline.instruments.errors import InputError

Job = TypeVar("Job")
Answer = TypeVar("Answer")


def spread(
    work: Callable[[Job], Answer],
    jobs: Iterable[Job],
    scheduler: str | None = None,
    workers: int | None = None,
) -> Iterator[tuple[Job, Answer]]:
    """Each job with its answer, as they finish. Only a few are on the way at a time, so memory stays flat.

    Args:
        scheduler: a Dask scheduler's address. Dask gives the jobs of a worker that dies to another.
        workers: local processes; by default one for each core.
    """
    waiting, running = iter(jobs), dict[Future[Answer], Job]()
    with _executor(scheduler, workers or os.cpu_count() or 1) as (executor, width):
        while True:
            running |= {executor.submit(work, job): job for job in islice(waiting, 3 * width - len(running))}
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()


@contextmanager
def _executor(scheduler: str | None, workers: int) -> Iterator[tuple[Executor, int]]:
    if scheduler is None:
        with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
            yield pool, workers
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask: pip install '.[dask]' in shotline's folder") from None
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {scheduler}: {error}") from None
    with client:
        yield client.get_executor(pure=False), max(sum(client.nthreads().values()), workers)
