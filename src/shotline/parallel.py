"""Independent jobs, spread over local processes or a Dask cluster."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, ThreadPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice
from multiprocessing import get_context
from typing import Any, TypeVar

from shotline.errors import InputError, needs_extra

Job = TypeVar("Job")
Answer = TypeVar("Answer")
Submit = Callable[..., Future[Any]]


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
    with _executor(scheduler, workers or os.cpu_count() or 1) as (submit, width):
        while True:
            running |= {submit(work, job): job for job in islice(waiting, 3 * width - len(running))}
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()


@contextmanager
def _executor(scheduler: str | None, workers: int) -> Iterator[tuple[Submit, int]]:
    if scheduler is None:
        with _local(workers) as submit:
            yield submit, workers
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError(needs_extra("--scheduler", "Dask", "dask")) from None
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {scheduler}: {error}") from None
    with client:
        yield client.get_executor(pure=False).submit, max(sum(client.nthreads().values()), workers)


@contextmanager
def _local(workers: int) -> Iterator[Submit]:
    """Ctrl-C reaches every process of the terminal, but only this one heeds it, and ends the workers.

    A thread of its own starts them. It is never interrupted halfway, and they inherit its blocked signal.
    """
    if sys.platform == "win32":
        workers = min(workers, 61)  # the most that a pool takes there
    ignoring = signal.SIGINT, signal.SIG_IGN
    with ProcessPoolExecutor(workers, get_context("spawn"), signal.signal, ignoring) as pool:
        try:
            with ThreadPoolExecutor(1, initializer=_block_ctrl_c) as starter:
                yield lambda work, job: starter.submit(pool.submit, work, job).result()
        except BrokenProcessPool:
            raise ChildProcessError("a worker process died. If memory ran out, try fewer --workers") from None
        except BaseException:
            for process in list(pool._processes.values()):  # no public way before Python 3.14
                process.kill()
            # Or the pool would wait for ever for the rest of an answer that was cut short.
            pool._result_queue._writer.close()  # type: ignore[attr-defined]
            raise


def _block_ctrl_c() -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
