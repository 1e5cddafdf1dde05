"""Commands for whoever keeps the daemon running."""

from pathlib import Path
from typing import Annotated, cast

from rich.console import Console
from typer import Argument, Option, Typer

from shotline.cli.display import notice, print_fields
from shotline.cli.options import Daemon, Journal, Json
from shotline.daemon.network.keys import RIGHTS, Right, add_client
from shotline.daemon.protocol.wire import DEFAULT_ADDRESS
from shotline.errors import InputError

app, journal_app = (
    Typer(),
    Typer(no_args_is_help=True, help="Check or copy a journal, also while it is in use."),
)
app.add_typer(journal_app, name="journal")


@app.command()
def keys(
    folder: Annotated[Path, Argument(metavar="DIR", help="The folder for `serve --keys`.")],
    name: Annotated[str, Argument(help="The new client.")],
    may: Annotated[list[str], Option(metavar="RIGHT", help="send, read or control. May repeat.")],
    out: Annotated[
        Path | None, Option(metavar="FILE", help="The client's secret. Default: NAME.key.")
    ] = None,
) -> None:
    """Make a key for a client, and allow it. To withdraw it, delete DIR/allowed/NAME.toml."""
    if unknown := set(may) - RIGHTS:
        raise InputError(f"--may {unknown.pop()}: expected send, read or control")
    out = out or Path(f"{name}.key")
    add_client(folder, name, cast("list[Right]", may), out)
    notice(f"wrote {out}. Move it to the client, and there set SHOTLINE_KEY to its path")


@app.command()
def swap(
    instrument: Annotated[str | None, Option(metavar="I", help="Default: keep the one in force.")] = None,
    models: Annotated[
        list[str] | None, Option("--model", metavar="M", help="May repeat. Default: keep those in force.")
    ] = None,
    back: Annotated[bool, Option("--back", help="Return to what ran before.")] = False,
    daemon: Daemon = DEFAULT_ADDRESS,
    as_json: Json = False,
) -> None:
    """Change a running daemon's instrument or models, from each source's next burst on."""
    from shotline.daemon.control import swap

    print_fields(swap(models or (), instrument, back, daemon), as_json)


@app.command("compile")
def compile_() -> None:
    """Compile every kernel into numba's cache, so that the first start is quick."""
    from shotline.daemon.pipeline.configuration import Setup
    from shotline.daemon.pipeline.offline import predict
    from shotline.instruments.take import Take
    from shotline.simulator.bursts import simulate
    from shotline.simulator.scenario import load_scenario

    with Console(stderr=True).status("compiling"):
        setup = Setup.load("marscode", ["olivine-pls", "olivine-emulator", "marscode-physics"])
        list(predict(setup, [Take("", next(simulate(load_scenario("olivine"))).recording)]))


@journal_app.command()
def check(folder: Journal) -> None:
    """Read all of it, and exit 1 if it is damaged."""
    from shotline.daemon.journal.reader import Archive

    with Console(stderr=True).status("checking"), Archive(folder) as archive:
        results = archive.check()
    print(f"sound, with {results} results")


@journal_app.command()
def backup(folder: Journal, to: Annotated[Path, Argument(help="A new folder.")]) -> None:
    """Copy it as of one moment, and check the copy."""
    from shotline.daemon.journal.backup import back_up
    from shotline.daemon.journal.reader import Archive

    with Console(stderr=True).status("copying"):
        back_up(folder, to)
        with Archive(to) as copy:
            results = copy.check()
    notice(f"wrote {to}, with {results} results")
