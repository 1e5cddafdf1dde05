"""The whole live path in one command: real processes, and their results beside the truth."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, Queue
from threading import Thread
from typing import Annotated

from rich.console import Console
from rich.table import Table
from typer import Option

from shotline.cli.result_text import describe, interval
from shotline.daemon.protocol.results import BurstResult, PosteriorResult, Result, quantities
from shotline.daemon.protocol.wire import split_address
from shotline.daemon.signals import require_posix
from shotline.errors import DaemonError

RATE_HZ = 30
EVERY_SHOT = 10
GRAPHICAL = ("x-www-browser", "firefox", "chromium", "chromium-browser", "google-chrome", "microsoft-edge")
TEXT_MODE = ("www-browser", "lynx", "links", "links2", "elinks", "w3m", "browsh")


def demo(
    bursts: Annotated[int, Option(min=1, help="How many olivine pellets to shoot.")] = 4,
    no_page: Annotated[bool, Option("--no-page", help="Stay in the terminal: serve no page.")] = False,
) -> None:
    """Run a daemon, the simulator and a subscriber, and show the results here and on the live page."""
    require_posix()

    from shotline.daemon.child import COMMAND, free_address, start_daemon

    console = Console(highlight=False, markup=False)
    console.print("Starting a daemon, a simulated MarSCoDe and a subscriber.", style="bold")
    console.print(
        f"Each olivine pellet takes 60 shots; one in {EVERY_SHOT} is shown, with its 90% interval.\n"
    )
    with ExitStack() as stack:
        daemon = stack.enter_context(start_daemon("marscode"))
        address, listen = daemon.address, free_address()
        console.print(f"The daemon is at {address}.", style="bold")
        log = stack.enter_context(daemon.log.open("ab"))

        def start(*arguments: object) -> subprocess.Popen[bytes]:
            command = [*COMMAND, *map(str, arguments)]
            process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log))
            stack.callback(process.terminate)
            return process

        processes = [] if no_page else [start("monitor", "--daemon", address, "--listen", listen)]
        opened = not no_page and _open(processes[0], listen, console)
        processes += [
            daemon.process,
            start(
                "simulate",
                "olivine",
                "--daemon",
                address,
                "--bursts",
                bursts,
                "--rate",
                RATE_HZ,
                "--timeout",
                600,
            ),
            start("watch", "--daemon", address, "--json"),
        ]
        ended: dict[str, BurstResult] = {}
        posteriors: dict[str, PosteriorResult] = {}
        for result in _results(processes, daemon.log):
            if result["type"] == "burst":
                ended[result["burst"]] = result
            elif result["type"] == "posterior":
                posteriors[result["burst"]] = result
            elif result["type"] != "shot" or result["shot"] % EVERY_SHOT:
                continue
            console.print(
                describe(result), style="dim" if result["type"] == "shot" else "bold", soft_wrap=True
            )
            if len(posteriors) == bursts:
                break
        console.print()
        console.print(_summary(ended, posteriors))
        if opened and sys.stdin.isatty() and sys.stdout.isatty():
            with suppress(EOFError, KeyboardInterrupt):
                console.input("The page stays up until you press Enter. ")


def _open(monitor: subprocess.Popen[bytes], listen: str, console: Console) -> bool:
    """Wait for the page, and say whether a browser was started for it."""
    while monitor.poll() is None:
        with suppress(ConnectionError), socket.create_connection(split_address(listen)):
            console.print(f"The live page is at http://{listen}/\n", style="bold")
            return open_page(f"http://{listen}/")
        time.sleep(0.1)
    return False


def _results(processes: list[subprocess.Popen[bytes]], log: Path) -> Iterator[Result]:
    """What the last of the processes prints, for as long as none has failed."""
    lines: Queue[bytes] = Queue()

    def read() -> None:
        for line in processes[-1].stdout or ():
            lines.put(line)

    Thread(target=read, daemon=True).start()
    while not any(process.poll() for process in processes):
        try:
            yield json.loads(lines.get(timeout=0.5))
        except Empty:
            continue
    sys.stderr.write(log.read_text(encoding="utf-8", errors="replace"))
    raise DaemonError("a process of the demo has failed; its log is above")


def _summary(bursts: dict[str, BurstResult], posteriors: dict[str, PosteriorResult]) -> Table:
    title = "Forsterite in simulated olivine, mol%, with 90% intervals"
    table = Table("pellet", "truth", "regression (PLSR)", "posterior (MCMC)", "converged", title=title)
    for name, burst in bursts.items():
        found = [quantities(result).get("Fo") for result in (burst, posteriors[name])]
        estimates = [interval(quantity) if quantity else "none" for quantity in found]
        table.add_row(
            burst["target"],
            f"{burst['known']['Fo']:g}",
            *estimates,
            "yes" if posteriors[name]["converged"] else "no",
        )
    return table


def open_page(url: str) -> bool:
    """Whether a browser was started: the one that BROWSER names, or else one for the desktop, if any.

    `webbrowser` and `xdg-open` would fall back on a text-mode browser.
    """
    names = os.environ.get("BROWSER", "").split(os.pathsep)
    if sys.platform == "darwin":
        names.append("open")
    elif os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        names += GRAPHICAL
    for path in filter(None, map(shutil.which, names)):
        if Path(path).name not in TEXT_MODE and Path(path).resolve().name not in TEXT_MODE:
            quiet = subprocess.DEVNULL
            subprocess.Popen([path, url], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
            return True
    return False
