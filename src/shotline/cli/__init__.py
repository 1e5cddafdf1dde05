"""The command line. A command imports what it needs when it runs, so that each starts quickly."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from shotline.cli import bridge, emulating, identify, instrument, live, model, offline, reproduce, sending
from shotline.cli.display import plain
from shotline.instruments.errors import InputError

app = typer.Typer(
    no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)
for commands in (live.app, sending.app, offline.app, emulating.app, identify.app):
    app.add_typer(commands)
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
) -> None:
    """LIBS frames in, compositions and posteriors out. Start with `shotline demo`."""


def main() -> None:
    try:
        app(prog_name="shotline")
    except InputError as error:
        sys.exit(plain(f"error: {error}"))
    except OSError as error:
        sys.exit(plain(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}"))
