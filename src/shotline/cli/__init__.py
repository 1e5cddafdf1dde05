"""The command line. A command imports what it needs when it runs, so that each starts quickly."""

import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from shotline.cli import (
    bridge,
    check,
    classes,
    client,
    demo,
    downlink,
    files,
    instrument,
    journal,
    maps,
    model,
    report,
    reproduce,
    serve,
)
from shotline.cli.compiling import show_compiling
from shotline.cli.display import plain
from shotline.cli.stderr import guard_stderr
from shotline.errors import InputError, describe_missing

app = typer.Typer(
    no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)


def _commands(*commands: Callable[..., None], name: str | None = None, summary: str | None = None) -> None:
    """With a `name` they are a group, such as `shotline model`. The help lists them in this order."""
    group = typer.Typer(no_args_is_help=True, help=summary)
    for command in commands:
        group.command(command.__name__.rstrip("_"))(command)
    app.add_typer(group, name=name)


app.command(context_settings={"auto_envvar_prefix": "SHOTLINE"})(serve.serve)
_commands(demo.demo, client.watch, client.status, serve.monitor, serve.swap, serve.keys, serve.compile_)
_commands(client.simulate, client.replay, check.check)
_commands(files.inspect, files.predict, files.identify)
_commands(journal.export, journal.reprocess, journal.draws, maps.map_, report.report)
_commands(*instrument.COMMANDS, name="instrument", summary="Describe and calibrate an instrument.")
_commands(*model.COMMANDS, classes.classify, name="model", summary="Make and show models.")
_commands(
    *bridge.COMMANDS, name="bridge", summary="Feed the daemon from a folder, a plain socket or CCSDS packets."
)
_commands(
    journal.check, journal.backup, name="journal", summary="Check or copy a journal, also while it is in use."
)
_commands(
    *downlink.COMMANDS,
    name="downlink",
    summary="Send results over a thin link as CCSDS packets, and read them.",
)
_commands(
    reproduce.olivine,
    reproduce.nacu,
    name="reproduce",
    summary="Repeat a paper's experiment on simulated spectra.",
)


def _show_version(asked: bool) -> None:
    if asked:
        from shotline import __version__

        print(f"shotline {__version__}")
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
    show_compiling()
    try:
        try:
            app(prog_name="shotline")
        finally:
            _flush_stdout()
    except BrokenPipeError:
        sys.exit(1)
    except InputError as error:
        sys.exit(plain(f"error: {error}"))
    except ModuleNotFoundError as error:
        if not error.name or error.name.startswith("shotline"):
            raise
        sys.exit(f"error: {describe_missing(error)}")
    except OSError as error:
        sys.exit(plain(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}"))
