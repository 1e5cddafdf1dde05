"""Streaming bursts, simulated or read from files, at a laser's pace."""

import time
from collections.abc import Callable, Iterable

from shotline.daemon.client.sender import Sender
from shotline.daemon.protocol.encoder import encode
from shotline.instruments.take import Take


def stream(
    takes: Iterable[Take], sender: Sender, rate_hz: float, on_shot: Callable[[], None] = lambda: None
) -> None:
    """Send `rate_hz` shots a second, or with 0 as fast as the sender takes them."""
    period_s = 1 / rate_hz if rate_hz else 0.0
    due = time.monotonic()
    for take in takes:
        for _ in encode(take, sender.post):
            now = time.monotonic()
            if due > now:
                time.sleep(due - now)
            due = max(due, now - 1.0) + period_s  # catch up on a hiccup, but not on a long stall
            on_shot()
