"""The start of the `shotline` command. It sees to signals first, since the imports take a while."""

import atexit
import gc
import io
import os
import signal
import sys
import time
from threading import Timer

REPEAT_S = 1.0
SERVICES = ("serve", "bridge", "monitor")
"""They write no drafts, and an exception at a hang-up would strike in the middle of their loops."""


class Interruption:
    """Makes an exception of each signal that ends a command, so that it clears up its drafts and workers.

    Attributes:
        number: the signal that came, or 0.
    """

    def __init__(self, *names: str) -> None:
        self.number, self._deaf_until = 0, 0.0
        for name in names:
            if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self._raise)
        sys.unraisablehook = self._repeat

    def _raise(self, number: int, _: object) -> None:
        if time.monotonic() < self._deaf_until:  # `timeout` and impatient fingers signal twice
            return
        self.number, self._deaf_until = number, time.monotonic() + REPEAT_S
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # flushing to a stalled reader would hold up the exit
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    def _repeat(self, lost: "sys.UnraisableHookArgs") -> None:
        """Python prints and forgets an exception in a destructor or in a callback from C."""
        if not self.number:
            sys.__unraisablehook__(lost)
        elif issubclass(lost.exc_type, KeyboardInterrupt | SystemExit):
            if sys.platform == "win32":  # where `os.kill` ends a process on the spot
                Timer(0.05, signal.raise_signal, (self.number,)).start()
            else:
                Timer(0.05, os.kill, (os.getpid(), self.number)).start()
            self._deaf_until = 0.0

    def finish(self) -> None:
        """Die of the signal after all, which is what a service manager takes for a clean stop."""
        if self.number and self.number != signal.SIGINT:
            signal.signal(self.number, signal.SIG_DFL)
            signal.raise_signal(self.number)

    def close(self) -> None:
        """While Python shuts down, an exception would only be printed."""
        for number in signal.valid_signals():
            if signal.getsignal(number) == self._raise:
                signal.signal(number, signal.SIG_DFL)


def command_in(arguments: list[str]) -> str | None:
    """The first word that is neither an option nor an option's value."""
    words = zip(["", *arguments], arguments, strict=False)
    return next((word for before, word in words if before != "--key" and not word.startswith("-")), None)


def fill_closed_streams() -> None:
    """Or the next file to be opened, perhaps the journal, would get their number and their output."""
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(spare, True)
    os.close(spare)
    sys.stdout = sys.stdout or os.fdopen(1, "w", encoding="utf-8")


def main() -> None:
    command = command_in(sys.argv[1:])
    if sys.platform != "win32" and command == "serve":
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGHUP})  # until the daemon can reload
    interruption = Interruption("SIGINT", "SIGTERM", *(() if command in SERVICES else ("SIGHUP",)))
    try:
        atexit.register(interruption.finish)  # the first, so that it runs last
        fill_closed_streams()
        if sys.platform == "win32" and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # a file or a pipe would get a code page that lacks σ
        from shotline import cli

        cli.main()
    except BaseException as error:
        # Libraries turn an interruption into ImportError, RuntimeError or SystemError.
        if interruption.number and not (isinstance(error, SystemExit) and not error.code):
            sys.exit(128 + interruption.number)
        raise
    finally:
        interruption.close()
        gc.freeze()  # or Python's exit spends up to 0.3 s on collecting the libraries


if __name__ == "__main__":
    main()
