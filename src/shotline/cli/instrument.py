"""Commands that describe an instrument."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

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
    """Write a commented instrument file from sample files, with any long wavelength tables beside it."""
    from shotline.instruments.draft import write_draft
    from shotline.instruments.readers.registry import read_recordings

    if out.resolve() in {file.resolve() for file in files}:
        raise InputError(f"{out} is one of the sample files. Give --out another name")
    if out.exists() and out.stat().st_size and not force:
        raise InputError(f"{out} exists, and may hold your edits. Give --force to overwrite it")
    recordings = [(name, found) for name, found, _ in read_recordings(files, shots_in=shots_in, axis=axis)]
    written = ", ".join(map(str, [out, *write_draft(recordings, out)]))
    notice(f"wrote {written}. Read the comments, then run: shotline serve --instrument {out}")
