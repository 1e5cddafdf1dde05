"""A burst to reprocess, with all that a worker on another machine needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from threading import get_ident
from typing import Self

from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.pipeline.offline import run_burst, with_posteriors
from shotline.daemon.pipeline.streams import Pipeline
from shotline.daemon.protocol.messages import decode
from shotline.daemon.protocol.results import Result, unpack_result
from shotline.daemon.protocol.wire import pack
from shotline.threads import one_thread


@dataclass(frozen=True)
class Portable:
    """A setup as bytes."""

    description: bytes
    models: tuple[bytes, ...]
    model_digests: tuple[str, ...]

    @classmethod
    def of(cls, setup: Setup) -> Self:
        return cls(setup.description, tuple(m.content for m in setup.models), tuple(setup.digests[1:]))


@dataclass(frozen=True, eq=False)
class Task:
    """Attributes:
    place: where to go on from once it is done.
    messages: none if retention has deleted them.
    before: the results to compare with, or the setup that gives them.
    """

    place: int
    messages: Sequence[bytes] = ()
    setup: Portable | None = None
    before: Sequence[Result] | Portable | None = None
    drift_px: Sequence[float] = ()


def work(numbered: tuple[int, Task]) -> tuple[Sequence[Result], list[Result]]:
    """The burst's results before and after."""
    _, task = numbered
    if task.setup is None:
        return [], []
    with one_thread():
        after = _results(task.setup, task)
        if isinstance(task.before, Portable):
            return after if task.before == task.setup else _results(task.before, task), after
    return task.before or [], after


def _results(portable: Portable, task: Task) -> list[Result]:
    setup = _parsed(portable, get_ident())
    outcome = run_burst(Pipeline(setup), map(decode, task.messages), task.drift_px)
    return [unpack_result(pack(result)) for result in with_posteriors(setup, outcome)]


@lru_cache(maxsize=16)
def _parsed(portable: Portable, _thread: int) -> Setup:
    """A Dask worker runs tasks in threads, which must not share a setup's working arrays."""
    return Setup.parse(portable.description, portable.models)
