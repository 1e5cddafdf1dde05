"""Commands that describe an instrument."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from shotline.atomic_write import draft_of
from shotline.cli import calibrating
from shotline.cli.display import notice
from shotline.cli.options import FileAxis, Files, ShotsIn
from shotline.errors import InputError

app = Typer(no_args_is_help=True, help="Describe and calibrate an instrument.")
app.add_typer(calibrating.app)


@app.command()
def init(
    files: Files,
    out: Annotated[Path, Option(metavar="I.toml", help="The instrument file to write.")],
    shots_in: ShotsIn = None,
    axis: FileAxis = None,
    force: Annotated[bool, Option("--force", help="Overwrite the file if it exists.")] = False,
) -> None:
    """Write a commented instrument file from sample files."""
    from shotline.instruments.draft import commented_toml
    from shotline.instruments.readers.registry import read_recordings

    if out.exists() and out.stat().st_size and not force:
        raise InputError(f"{out} exists, and may hold your edits. Give --force to overwrite it")
    recordings = [(name, found) for name, found, _ in read_recordings(files, shots_in=shots_in, axis=axis)]
    with draft_of(out) as draft:
        draft.write_text(commented_toml(recordings), encoding="utf-8")
    notice(f"wrote {out}. Read its comments, then run: shotline serve --instrument {out}")
