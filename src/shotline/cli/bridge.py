"""Commands that feed the daemon from sources that do not speak its protocol."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from shotline.cli import ccsds
from shotline.cli.display import start_logs
from shotline.cli.options import Daemon, FileAxis, FileLevel, InstrumentName, ShotsIn
from shotline.daemon.protocol.wire import DEFAULT_ADDRESS
from shotline.daemon.signals import stop_signal
from shotline.errors import InputError
from shotline.instruments.recording import Level

app = Typer(no_args_is_help=True, help="Feed the daemon from a folder, a plain socket or CCSDS packets.")
app.add_typer(ccsds.app)


@app.command()
def folder(
    watched: Annotated[Path, Argument(metavar="DIR", help="Where the instrument's software saves files.")],
    instrument: InstrumentName,
    daemon: Daemon = DEFAULT_ADDRESS,
    pattern: Annotated[str, Option(help="Which files to read. '**/*.csv' looks in subfolders too.")] = "*",
    settle: Annotated[float, Option(min=0, help="Seconds that a file must stay unchanged.")] = 2,
    ledger: Annotated[
        Path | None, Option(metavar="FILE", help="Lists the files sent. Default: DIR/.shotline-sent.")
    ] = None,
    source: Annotated[str | None, Option(help="The name that results carry.")] = None,
    level: FileLevel = None,
    shots_in: ShotsIn = None,
    axis: FileAxis = None,
) -> None:
    """Send each file that appears in a folder, once, until SIGTERM or Ctrl-C."""
    from shotline.daemon.bridges.folder.bridge import Folder
    from shotline.instruments.files import load_instrument

    start_logs()
    described = load_instrument(instrument)
    bridge = Folder(watched, described, daemon, source, pattern, settle, ledger, level, shots_in, axis)
    with stop_signal() as stop:
        bridge.run(stop)


@app.command()
def plain(
    pull: Annotated[str | None, Option(metavar="HOST:PORT", help="Listen here for a PUSH socket.")] = None,
    sub: Annotated[str | None, Option(metavar="HOST:PORT", help="Connect to the PUB socket there.")] = None,
    daemon: Daemon = DEFAULT_ADDRESS,
    source: Annotated[str, Option(help="The name that results carry.")] = "plain",
    level: Annotated[Level, Option(help="The level of a burst whose start is lost.")] = "raw",
    spool: ccsds.SpoolFolder = None,
    open_to_anyone: Annotated[
        bool, Option("--open-to-anyone", help="Listen beyond loopback, with no authentication.")
    ] = False,
) -> None:
    """Pass on a ZeroMQ source that cannot take acknowledgements, and report its gaps."""
    from shotline.daemon.bridges import plain
    from shotline.daemon.bridges.inlet import Inlet
    from shotline.daemon.bridges.outbox import Outbox

    if bool(pull) == bool(sub):
        raise InputError("give either --pull or --sub")
    start_logs()
    way, address = ("pull", pull) if pull else ("sub", sub or "")
    with (
        stop_signal() as stop,
        closing(Inlet(address, bool(pull), open_to_anyone)) as inlet,
        Outbox(daemon, source, way, address, spool) as outbox,
    ):
        plain.relay(inlet, level, outbox, stop)
