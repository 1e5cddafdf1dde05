"""A clean stop: SIGTERM and Ctrl-C ask a loop to end, and interrupt nothing."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Event


@contextmanager
def stop_signal() -> Iterator[Event]:
    """An event that either signal sets. Use it from the main thread."""
    stop = Event()
    with ExitStack() as stack:
        for number in (signal.SIGTERM, signal.SIGINT):
            stack.callback(signal.signal, number, signal.signal(number, lambda *_: stop.set()))
        yield stop
