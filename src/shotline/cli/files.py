"""Commands that read spectrum files, with no daemon."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal, cast

from typer import Option

from shotline.arrays import mask_of
from shotline.cli.burst_table import print_bursts
from shotline.cli.display import notice, plain, print_fields, print_json
from shotline.cli.options import (
    Columns,
    Dark,
    FileAxis,
    FileLevel,
    Files,
    InstrumentName,
    Json,
    LineNames,
    ModelNames,
    Positions,
    ShotsIn,
    Spectra,
    Target,
    Types,
    one_format,
    read_options,
)
from shotline.cli.result_text import print_results
from shotline.daemon.protocol.results import Result
from shotline.daemon.protocol.wire import Fields
from shotline.errors import InputError

SPECTRUM_FIELDS = "spectrum", "wavelength_nm", "saturated_points"


def inspect(
    files: Files,
    shots_in: ShotsIn = None,
    columns: Columns = None,
    axis: FileAxis = None,
    positions: Positions = None,
    plot: Annotated[Path | None, Option(metavar="OUT.png", help="Draw the first of the files.")] = None,
    as_json: Json = False,
) -> None:
    """Tell what a spectrum file holds."""
    from shotline.instruments.draft import overview
    from shotline.instruments.readers.registry import read_recordings

    for name, recording, paths in read_recordings(
        files, shots_in=shots_in, columns=columns, axis=axis, positions=positions
    ):
        fields = {"file": ", ".join(map(str, paths))} | overview(recording)
        if not as_json and isinstance(uses := fields.pop("columns", None), dict):
            fields |= {f"columns: {use}": labels for use, labels in uses.items()}
        print_fields(fields, as_json)
        if plot:
            from shotline.plots import save
            from shotline.plots.recording import draw_recording

            save(draw_recording(name, recording), plot)
            plot = None


def predict(
    files: Files,
    instrument: InstrumentName,
    models: ModelNames = None,
    lines: LineNames = None,
    level: FileLevel = None,
    spectra: Spectra = False,
    dark: Dark = None,
    shots_in: ShotsIn = None,
    columns: Columns = None,
    axis: FileAxis = None,
    positions: Positions = None,
    target: Target = None,
    titanium: Annotated[
        Path | None, Option(metavar="FILE", help="A burst on titanium, whose drift is kept for the files.")
    ] = None,
    plot: Annotated[
        Path | None,
        Option(
            metavar="OUT.png", help="Draw the results or, with a physics model and no line, its last fit."
        ),
    ] = None,
    types: Types = None,
    form: Annotated[
        Literal["csv", "wide", "jsonl", "parquet"] | None,
        Option("--format", help="wide is a CSV with one row a result. Default: by the suffix."),
    ] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="A .csv, .parquet or .jsonl file.")] = None,
    as_json: Json = False,
) -> None:
    """Run files through the daemon's pipeline, with no daemon."""
    from shotline.archiving.selection import Selection
    from shotline.daemon.pipeline import offline
    from shotline.daemon.pipeline.configuration import Setup
    from shotline.instruments.readers.takes import takes_in

    wanted, chosen_form = Selection(types or ()), one_format(form, as_json)
    if out and out.resolve() in {path.resolve() for path in (*files, dark, titanium, positions) if path}:
        raise InputError(f"{out} is one of the spectrum files. Give --out another name")
    setup = Setup.load(instrument, models or (), spectra or bool(plot), lines or ())
    if setup.lines:
        notice(*setup.lines.notes)
    elif not setup.models:
        notice(f"{setup.instrument.name} has no model of its own, so no compositions. Give --model")
    reading = read_options(level, shots_in, columns, axis, dark)
    takes = chain(
        takes_in([titanium] if titanium else [], setup.instrument, reading, "titanium"),
        takes_in(files, setup.instrument, replace(reading, positions=positions, target=target)),
    )
    last: Fields = {}
    drawn: list[Result] = []

    def results() -> Iterator[Result]:
        for result in offline.predict(setup, takes):
            if result["type"] == "burst" and result.get("spectrum") is not None:
                last.update(result)
            if result["type"] == "burst" and "axis_warning" in result:
                notice(f"{result['target']}: {result['axis_warning']}")
            bare = cast(Result, {k: v for k, v in result.items() if k not in SPECTRUM_FIELDS})
            if plot:
                drawn.append(bare)
            if result in wanted:
                yield result if spectra else bare

    if out or form:
        from shotline.archiving.export import write

        write(results(), out, chosen_form, {model.digest: model.manifest for model in setup.models}.get)
    elif as_json or types:  # the table of a burst needs all its results
        print_results(results(), as_json)
    else:
        print_bursts(results(), setup)
    if plot:
        from shotline.models.physics.model import PhysicsModel
        from shotline.plots import save
        from shotline.plots.physics import fit_figure
        from shotline.plots.results import draw_results

        placed = [(model, points) for model, points in setup.inferences if isinstance(model, PhysicsModel)]
        if setup.lines or not placed:
            save(draw_results(drawn), plot)
            return
        if not last:
            raise InputError("--plot needs a burst with good shots")
        model, points = placed[0]
        saturated = mask_of(last.get("saturated_points", ()), len(last["spectrum"]))
        save(fit_figure(model, last["spectrum"][points], saturated[points], last["target"]), plot)


def identify(
    files: Files,
    instrument: Annotated[
        str | None, Option(metavar="I", help="A preset or a TOML file. Default: drafted from each file.")
    ] = None,
    plot: Annotated[Path | None, Option(metavar="OUT.png", help="Draw the labelled spectra.")] = None,
    level: FileLevel = None,
    shots_in: ShotsIn = None,
    columns: Columns = None,
    axis: FileAxis = None,
    as_json: Json = False,
) -> None:
    """Name the elements behind the peaks of each burst's mean spectrum."""
    from dataclasses import asdict

    from shotline.spectrometer.identify import identify_files

    surveys = []
    for survey in identify_files(files, instrument, read_options(level, shots_in, columns, axis)):
        found, flags = survey.found, survey.flags
        if as_json:
            print_json({"target": survey.target, "elements": found.elements, "flags": flags, **asdict(found)})
        else:
            words = [
                *(found.elements or ["no elements found. If it has lines, try `instrument calibrate`"]),
                *(f"!{flag}" for flag in flags),
            ]
            print(plain(f"{survey.target}: {' '.join(words)}"), flush=True)
        if plot:
            surveys.append(survey)
    if plot:
        from shotline.plots import save
        from shotline.plots.lines import MAX_ROWS, draw_lines

        if len(surveys) > MAX_ROWS:
            notice(f"The plot shows the first {MAX_ROWS} of {len(surveys)} bursts")
        save(draw_lines(surveys), plot)
