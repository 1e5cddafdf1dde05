"""The command that serves the live page."""

from typing import Annotated

from typer import Option, Typer

from shotline.cli.display import start_logs
from shotline.cli.options import Daemon
from shotline.daemon.protocol.wire import DEFAULT_ADDRESS

app = Typer()


@app.command()
def monitor(
    daemon: Daemon = DEFAULT_ADDRESS,
    listen: Annotated[str, Option(metavar="HOST:PORT", help="Where the page is. Loopback only.")] = (
        "127.0.0.1:5590"
    ),
) -> None:
    """Serve a live, read-only page of a daemon's results and health, until Ctrl-C."""
    from shotline.daemon.monitor import web

    start_logs()
    web.monitor(daemon, listen)
