"""A standard error that never fails or stalls, whatever becomes of its reader."""

import atexit
import io
import os
import sys
import time
from collections import deque
from threading import Condition, Thread
from typing import Any

MAX_BYTES = 2**18
PATIENCE_S = 0.1
LAST_PATIENCE_S = 2.0


class Outlet(io.RawIOBase):
    """A thread writes the lines. It drops the oldest when too many wait, and later says how many.

    The descriptor cannot simply be made non-blocking, since the shell and other processes share that mode.

    Attributes:
        patience_s: how long a line may hold up its writer, which keeps it in order with standard output.
        report: the line that tells of dropped lines, with `%d` for their number.
    """

    name = "<stderr>"

    def __init__(self, fd: int) -> None:
        self.patience_s, self.report = PATIENCE_S, "%d lines of standard error were dropped"
        self._fd, self._lines, self._changed = fd, deque[bytes](), Condition()
        self._bytes = self._dropped = 0
        self._busy = self._torn = self._finished = False
        Thread(target=self._drain, name="stderr", daemon=True).start()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._fd

    def isatty(self) -> bool:
        return os.isatty(self._fd)

    def write(self, data: Any) -> int:
        if self._finished:  # Python may have frozen the thread, with the lock held
            return len(data)
        with self._changed:
            patience_s = self.patience_s if self._idle() else 0
            while self._lines and self._bytes + len(data) > MAX_BYTES:
                self._dropped += self._take().count(b"\n")
            self._lines.append(bytes(data))
            self._bytes += len(data)
            self._changed.notify_all()
            if patience_s:
                self._changed.wait_for(self._idle, patience_s)
        return len(data)

    def finish(self) -> None:
        """Give the last lines a moment to get out."""
        with self._changed:
            self._changed.wait_for(self._idle, LAST_PATIENCE_S)
            self._finished = True

    def _idle(self) -> bool:
        return not self._lines and not self._busy

    def _take(self) -> bytes:
        self._bytes -= len(self._lines[0])
        return self._lines.popleft()

    def _drain(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._lines)
                line, dropped, self._dropped, self._busy = self._take(), self._dropped, 0, True
            fresh_line = "\n" if self._torn else ""
            if dropped and self._send(f"{fresh_line}{self.report % dropped}\n".encode()):
                dropped = 0
            if dropped or not self._send(line):
                dropped += line.count(b"\n")
            with self._changed:
                self._dropped, self._busy = self._dropped + dropped, False
                self._changed.notify_all()

    def _send(self, data: bytes) -> bool:
        while data:
            try:
                count = os.write(self._fd, data)
            except BlockingIOError:
                time.sleep(0.005)  # Windows has no `select` for a pipe
            except OSError:
                return False
            else:
                self._torn, data = not data[:count].endswith(b"\n"), data[count:]
        return True


def guard_stderr() -> Outlet | None:
    """Put an `Outlet` under `sys.stderr`, once. Gives it, unless a caller has redirected `sys.stderr`."""
    if sys.platform == "win32" and os.isatty(2):  # its console would garble bytes that are not ASCII
        return None
    if sys.stderr is sys.__stderr__:
        outlet = Outlet(2 if sys.stderr else os.open(os.devnull, os.O_WRONLY))
        encoding = sys.stderr.encoding if sys.stderr else "utf-8"
        sys.stderr = io.TextIOWrapper(outlet, encoding, "backslashreplace", line_buffering=True)
        atexit.register(outlet.finish)
    found = getattr(sys.stderr, "buffer", None)
    return found if isinstance(found, Outlet) else None
