"""The daemon's pipeline with no daemon: the same messages, so the same numbers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from typing import cast

import numpy as np

from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.pipeline.lifecycle import pauses
from shotline.daemon.pipeline.novelty import History, load_kernels
from shotline.daemon.pipeline.streams import Outcome, Pipeline
from shotline.daemon.protocol.encoder import encode
from shotline.daemon.protocol.messages import Message, Question, Skip, Swap, check
from shotline.daemon.protocol.results import Result
from shotline.daemon.protocol.wire import VERSION, Fields
from shotline.instruments.recording import Recording
from shotline.instruments.take import Take
from shotline.kernels.scoring import beyond_possible

PART_MESSAGES = 256


def predict(setup: Setup, takes: Iterable[Take], source: str = "offline") -> Iterator[Result]:
    """Every result of these bursts, posteriors included, as the daemon would publish them."""
    pipeline, history, seq = Pipeline(setup), History(), count(1)
    for take in takes:
        for outcome in run_in_parts(pipeline, map(check, _each_enveloped(take, source)), take.kept_drift_px):
            for closed in outcome.closed:
                closed.result["novelty"] = history.add(closed.signature)[0] if closed.signature else None
            for result in with_posteriors(setup, outcome):
                result["seq"] = next(seq)
                yield result


def enveloped(take: Take, source: str = "offline") -> list[Fields]:
    """A take's messages, as a stream of their own."""
    return list(_each_enveloped(take, source))


def _each_enveloped(take: Take, source: str) -> Iterator[Fields]:
    envelope, seq, posted = {"v": VERSION, "source": source, "stream": "offline"}, count(1), list[Fields]()
    for _ in chain(encode(take, posted.append), [None]):
        yield from (envelope | {"seq": next(seq)} | fields for fields in posted)
        posted.clear()


def process(pipeline: Pipeline, take: Take, source: str = "offline") -> Outcome:
    return run_burst(pipeline, map(check, enveloped(take, source)), take.kept_drift_px)


def run_burst(
    pipeline: Pipeline, messages: Iterable[Message | Question | Swap], drift_px: Sequence[float] | None = None
) -> Outcome:
    """One burst's messages, as if it had never paused. With no stop, it is closed as a daemon would close it.

    With no `drift_px` (channels,) it starts from the drift of the pipeline's last burst.
    """
    whole = Outcome()
    for part in run_in_parts(pipeline, messages, drift_px):
        whole.results += part.results
        whole.closed += part.closed
    return whole


def run_in_parts(
    pipeline: Pipeline, messages: Iterable[Message | Question | Swap], drift_px: Sequence[float] | None = None
) -> Iterator[Outcome]:
    """As `run_burst`, a few messages at a time, so that memory does not grow with the burst."""
    following = iter(cast("Iterable[Message]", messages))
    last, part = next(following), list[Message]()
    if drift_px is not None:
        pipeline.start_from(last.source, drift_px)
    for message in following:
        if not pauses(last):
            part.append(last)
        if len(part) == PART_MESSAGES:
            yield pipeline.process(part)
            part = []
        last = message
    ending = Skip(type="skip", source=last.source, stream=last.stream, seq=last.seq)
    yield pipeline.process([*part, last, ending])


def with_posteriors(setup: Setup, outcome: Outcome) -> Iterator[Result]:
    """The outcome's results, and then those of its jobs, for which the first do not wait."""
    models = {model.digest: model for model, _ in setup.inferences}
    return chain(outcome.results, (job.run(models[job.model]) for job in outcome.jobs))


def warm_up(setup: Setup) -> None:
    """Load or compile every kernel now, so that the first real frame does not wait for it."""
    load_kernels()
    beyond_possible(0.0, 0.0, 1.0)  # only a flagged burst calls it from Python
    frames = np.random.default_rng(0).exponential(size=(2, setup.instrument.pixels)) ** 4
    process(Pipeline(setup), Take("", Recording(frames, level="raw", darks=[(0, np.zeros_like(frames[0]))])))
