"""The command line. A command imports what it needs when it runs, so that each starts quickly."""

import gc
import os
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from shotline.cli import (
    archiving,
    bridge,
    emulating,
    identify,
    instrument,
    live,
    model,
    monitor,
    offline,
    operating,
    reproduce,
    sending,
    serving,
)
from shotline.cli.display import plain
from shotline.cli.stderr import guard_stderr
from shotline.errors import InputError

app = typer.Typer(
    no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)
for commands in (serving.app, live.app, sending.app, offline.app, emulating.app, operating.app, identify.app):
    app.add_typer(commands)
app.add_typer(archiving.app)
app.add_typer(monitor.app)
app.add_typer(instrument.app, name="instrument")
app.add_typer(model.app, name="model")
app.add_typer(reproduce.app, name="reproduce")
app.add_typer(bridge.app, name="bridge")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"shotline {version('shotline')}")
        raise typer.Exit


@app.callback()
def shotline(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
    key: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Your key, for a daemon with keys. Or set SHOTLINE_KEY."),
    ] = None,
) -> None:
    """LIBS frames in, compositions and posteriors out. Start with `shotline demo`."""
    if key:
        os.environ["SHOTLINE_KEY"] = str(key)


def _flush_stdout() -> None:
    """Left to Python's exit, a failure would be printed as an exception."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def main() -> None:
    gc.set_threshold(100_000)  # imports make many objects and little garbage
    guard_stderr()
    try:
        try:
            app(prog_name="shotline")
        finally:
            _flush_stdout()
    except BrokenPipeError:
        sys.exit(1)
    except InputError as error:
        sys.exit(plain(f"error: {error}"))
    except OSError as error:
        sys.exit(plain(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}"))
