"""The command that names the elements in spectrum files."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from shotline.cli.display import notice, plain, print_json
from shotline.cli.options import FileAxis, FileLevel, Files, Json, ShotsIn, read_options

app = Typer()


@app.command()
def identify(
    files: Files,
    instrument: Annotated[
        str | None, Option(metavar="I", help="A preset or a TOML file. Default: drafted from each file.")
    ] = None,
    plot: Annotated[Path | None, Option(metavar="OUT.png", help="Draw the labelled spectra.")] = None,
    level: FileLevel = None,
    shots_in: ShotsIn = None,
    axis: FileAxis = None,
    as_json: Json = False,
) -> None:
    """Name the elements behind the peaks of each burst's mean spectrum."""
    from dataclasses import asdict

    from shotline.spectrometer.identify import identify_files

    surveys = []
    for survey in identify_files(files, instrument, read_options(level, shots_in, axis)):
        found, flags = survey.found, survey.flags
        if as_json:
            print_json({"target": survey.target, "elements": found.elements, "flags": flags, **asdict(found)})
        else:
            words = [
                *(found.elements or ["no elements found. If it has lines, try `instrument calibrate`"]),
                *(f"!{flag}" for flag in flags),
            ]
            print(plain(f"{survey.target}: {' '.join(words)}"), flush=True)
        surveys += [survey] if plot else []
    if plot:
        from shotline.plots import save
        from shotline.plots.lines import MAX_ROWS, draw_lines

        if len(surveys) > MAX_ROWS:
            notice(f"The plot shows the first {MAX_ROWS} of {len(surveys)} bursts")
        save(draw_lines(surveys), plot)
