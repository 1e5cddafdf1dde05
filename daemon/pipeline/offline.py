"""The daemon's pipeline with no daemon: the same messages, so the same numbers."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import cast

import numpy as np

from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.pipeline.streams import Outcome, Pipeline
from shotline.daemon.protocol.encoder import Take
from shotline.daemon.protocol.messages import Message, check
from shotline.daemon.protocol.wire import VERSION, Fields
from shotline.instruments.recording import Recording


def predict(setup: Setup, takes: Iterable[Take], source: str = "offline") -> Iterator[Fields]:
    """Every result of these bursts, posteriors included, as the daemon would publish them."""
    pipeline, seq = Pipeline(setup), count(1)
    inferences = {model.digest: model for model, _ in setup.inferences}
    for take in takes:
        outcome = process(pipeline, take, source)
        for result in [*outcome.results, *(job.run(inferences[job.model]) for job in outcome.jobs)]:
            yield {"type": result["type"], "seq": next(seq), **result}


def process(pipeline: Pipeline, take: Take, source: str = "offline") -> Outcome:
    messages: list[Message] = []

    def post(fields: Fields) -> None:
        envelope = {"v": VERSION, "source": source, "stream": "offline", "seq": len(messages) + 1}
        messages.append(cast("Message", check(envelope | fields)))

    for _ in take.write(post):
        pass
    if take.kept_drift_px is not None:
        pipeline.keep_drift(source, take.kept_drift_px)
    return pipeline.process(messages)


def warm_up(setup: Setup) -> None:
    """Load or compile every kernel now, so that the first real frame does not wait for it."""
    frames = np.random.default_rng(0).exponential(size=(2, setup.instrument.pixels)) ** 4
    process(Pipeline(setup), Take("", Recording(frames, level="raw", darks=[(0, np.zeros_like(frames[0]))])))
