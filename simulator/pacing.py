"""Streaming bursts, simulated or read from files, at a laser's pace."""

import time
from collections.abc import Callable, Iterable

from shotline.daemon.client.sender import Sender
from shotline.daemon.protocol.encoder import encode
from shotline.daemon.protocol.wire import Fields
from shotline.instruments.take import Take

CATCH_UP_S = 1.0
"""A stream catches up on a hiccup, but not on a long stall."""


def stream(
    takes: Iterable[Take], sender: Sender, rate_hz: float, on_shot: Callable[[], None] = lambda: None
) -> None:
    """Send `rate_hz` shots a second, or with 0 as fast as the sender takes them."""
    post_shots(takes, sender.post, 1 / rate_hz if rate_hz else 0.0, CATCH_UP_S, on_shot)


def post_shots(
    takes: Iterable[Take],
    post: Callable[[Fields], None],
    period_s: float,
    catch_up_s: float,
    on_shot: Callable[[], None],
) -> None:
    """Post the bursts' messages, a shot every `period_s`. Of a delay, `catch_up_s` at most is made up for."""
    due = time.monotonic()
    for take in takes:
        for _ in encode(take, post):
            now = time.monotonic()
            if due > now:
                time.sleep(due - now)
            due = max(due, now - catch_up_s) + period_s
            on_shot()
