"""One burst run again on its own, from its messages and the drift that it began with."""

from collections.abc import Sequence
from typing import cast

from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.pipeline.streams import Outcome, Pipeline
from shotline.daemon.protocol.messages import Message, Skip, decode, pauses


def replay(setup: Setup, messages: Sequence[bytes], drift_px: Sequence[float] = ()) -> Outcome:
    """A burst that has no stop is closed as the daemon closed it. No `drift_px` means none."""
    decoded = [cast("Message", decode(packed)) for packed in messages]
    last, pipeline = decoded[-1], Pipeline(setup)
    pipeline.keep_drift(last.source, drift_px)
    ending = Skip(type="skip", source=last.source, stream=last.stream, seq=last.seq)
    return pipeline.process([*(each for each in decoded[:-1] if not pauses(each)), last, ending])
