"""A process and its supervisor: stopping cleanly, and saying that it is alive."""

import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Event

from shotline.errors import InputError


def require_posix() -> None:
    """The daemon controls its workers with POSIX signals, pipes and process groups."""
    if sys.platform == "win32":
        raise InputError(
            "the daemon needs Linux or macOS. Run it there or in WSL, and connect from Windows with --daemon"
        )


@contextmanager
def stop_signal() -> Iterator[Event]:
    """An event that SIGTERM and Ctrl-C set, interrupting nothing. Use it from the main thread."""
    stop = Event()
    with ExitStack() as stack:
        for number in (signal.SIGTERM, signal.SIGINT):
            stack.callback(signal.signal, number, signal.signal(number, lambda *_: stop.set()))
        yield stop


def notify_systemd(state: str) -> None:
    """Does nothing unless systemd has started the process."""
    if sys.platform != "win32" and (address := os.environ.get("NOTIFY_SOCKET")):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.sendto(state.encode(), socket.MSG_DONTWAIT, address.replace("@", "\0", address[0] == "@"))
