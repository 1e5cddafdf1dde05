"""A burst to reprocess, with all that a worker on another machine needs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from threading import get_ident
from typing import NamedTuple, Self

from shotline.archiving.rerun import rerun
from shotline.daemon.journal.reader import Archive, Logged
from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.pipeline.novelty import History, signature_basis
from shotline.daemon.pipeline.offline import run_burst, with_posteriors
from shotline.daemon.pipeline.streams import Outcome, Pipeline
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
    signature_basis: str

    @classmethod
    def of(cls, setup: Setup) -> Self:
        models = tuple(model.content for model in setup.models)
        return cls(setup.description, models, tuple(setup.digests[1:]), signature_basis(setup.instrument))


@dataclass(frozen=True, eq=False)
class Task:
    """One burst to reprocess.

    Attributes:
        place: where to go on from once it is done.
        messages: none if retention has deleted them.
        before: the results to compare with, or the setup that gives them.
        history: what its novelty was measured against live, if that holds for the new setup too.
        long: in place of `messages` and `before`, the journal and the burst, if it is too long for memory.
    """

    place: int
    messages: Sequence[bytes] = ()
    setup: Portable | None = None
    before: Sequence[Result] | Portable | None = None
    drift_px: Sequence[float] = ()
    history: History | None = None
    long: tuple[Path, Logged] | None = None


class Answer(NamedTuple):
    """A burst's results, and its new signature. Its novelty needs the answers before it, so it has none."""

    before: Sequence[Result]
    after: list[Result]
    signature: bytes | None


def work(numbered: tuple[int, Task]) -> Answer:
    _, task = numbered
    if task.setup is None or task.long:
        return Answer([], [], None)
    with one_thread():
        after, signature = _results(task.setup, task)
        if isinstance(task.before, Portable):
            before = after if task.before == task.setup else _results(task.before, task)[0]
            return Answer(before, after, signature)
    return Answer(task.before or [], after, signature)


def work_in_parts(task: Task) -> Iterator[Answer]:
    """For a `long` task, in this process. The last part has the burst's own results."""
    assert task.long and task.setup
    (folder, burst), setup = task.long, _parsed(task.setup, get_ident())
    with one_thread(), Archive(folder) as archive:
        for before, outcome in rerun(archive, burst, setup, task.drift_px):
            yield Answer(before, *_finished(setup, outcome))


def _results(portable: Portable, task: Task) -> tuple[list[Result], bytes | None]:
    setup = _parsed(portable, get_ident())
    return _finished(setup, run_burst(Pipeline(setup), map(decode, task.messages), task.drift_px))


def _finished(setup: Setup, outcome: Outcome) -> tuple[list[Result], bytes | None]:
    results = [unpack_result(pack(result)) for result in with_posteriors(setup, outcome)]
    return results, outcome.closed[-1].signature if outcome.closed else None


@lru_cache(maxsize=16)
def _parsed(portable: Portable, _thread: int) -> Setup:
    """A Dask worker runs tasks in threads, which must not share a setup's working arrays."""
    return Setup.parse(portable.description, portable.models)
