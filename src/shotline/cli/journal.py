"""Commands that read a journal."""

from itertools import groupby
from pathlib import Path
from typing import Annotated, Literal

from rich.console import Console
from typer import Argument, Option

from shotline.cli.display import notice, plain, print_fields, print_json, print_table, stages
from shotline.cli.options import (
    Columns,
    Dark,
    FileAxis,
    FileLevel,
    Journal,
    Json,
    LineNames,
    Scheduler,
    ShotsIn,
    Since,
    Sources,
    Targets,
    Types,
    Workers,
    one_format,
    read_options,
)
from shotline.daemon.protocol.wire import Fields
from shotline.errors import InputError

TIME_HELP = "ISO 8601, in UTC unless it has an offset, or seconds since 1970."


def export(
    folder: Journal,
    out: Annotated[Path | None, Option(metavar="FILE", help="A .csv, .parquet or .jsonl file.")] = None,
    form: Annotated[
        Literal["csv", "wide", "parquet", "jsonl", "pyhat"] | None,
        Option("--format", help="wide is a CSV with one row a result. Default: by the suffix."),
    ] = None,
    spectra: Annotated[
        Literal["bursts", "shots"] | None, Option(help="Write clean spectra: bursts' means or single shots.")
    ] = None,
    types: Types = None,
    sources: Sources = None,
    targets: Targets = None,
    start: Annotated[str | None, Option("--from", metavar="TIME", help=TIME_HELP)] = None,
    end: Annotated[str | None, Option("--to", metavar="TIME", help="Up to this, but not at it.")] = None,
    since: Since = 0,
    replaced: Annotated[
        bool, Option("--replaced", help="Also the results that a burst had before it went on.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Write a journal's results or spectra, by default as CSV. The daemon may be running."""
    from shotline.archiving.export import export

    with stages(shown=out is not None) as progress:  # bars would mix with the table
        remarks = export(
            folder,
            out,
            format=one_format(form, as_json),
            spectra=spectra,
            types=types or (),
            sources=sources or (),
            targets=targets or (),
            start=start or None,
            end=end or None,
            since=since,
            replaced=replaced,
            progress=progress,
        )
    notice(*remarks)


def reprocess(
    folder: Annotated[Path, Argument(metavar="DIR", help="A journal's folder, or one of spectrum files.")],
    models: Annotated[
        list[str] | None,
        Option("--model", metavar="M", help="May repeat. Default: those of --instrument, or the journal's."),
    ] = None,
    instrument: Annotated[
        str | None, Option(metavar="I", help="A preset or a TOML file. Default: the journal's.")
    ] = None,
    lines: LineNames = None,
    out: Annotated[
        Path | None, Option(metavar="NEW", help="A folder for the results. Default: DIR-reprocessed-HASH.")
    ] = None,
    scheduler: Scheduler = None,
    workers: Workers = None,
    level: FileLevel = None,
    dark: Dark = None,
    shots_in: ShotsIn = None,
    columns: Columns = None,
    axis: FileAxis = None,
    as_json: Json = False,
) -> None:
    """Run old bursts through a new model, instrument or lines, and show what changed. Repeat to resume."""
    from shotline.archiving.reprocessing import reprocess
    from shotline.plots import save
    from shotline.plots.changes import draw_changes

    reading = read_options(level, shots_in, columns, axis, dark)
    with stages() as progress:
        out, changes, remarks = reprocess(
            folder,
            models or (),
            instrument=instrument,
            lines=lines or (),
            out=out,
            scheduler=scheduler,
            workers=workers,
            reading=reading,
            progress=progress,
        )
    notice(*remarks)
    plot = out / "changes.png" if any(each.points for each in changes.changes.values()) else None
    if plot:
        save(draw_changes(changes), plot)
    figures = changes.figures | {"out": str(out), "plot": plot and str(plot)}
    (print_json if as_json else _print_changes)(figures)


def _print_changes(figures: Fields) -> None:
    for (name, unit), rows in groupby(figures.pop("quantities"), lambda row: (row["quantity"], row["unit"])):
        table = list(rows)
        columns = [key for key in table[0] if any(row[key] is not None for row in table)]
        print_table(
            [key for key in columns if key not in ("quantity", "unit")], table, plain(f"{name} {unit}")
        )
    if flags := figures.pop("flags"):
        print_table(("flag", "type", "gained", "lost"), flags, "Flags")
    print_fields(figures, as_json=False)


def draws(
    folder: Journal,
    seq: Annotated[int, Argument(min=1, help="The posterior's number.")],
    out: Annotated[Path | None, Option(metavar="OUT.json", help="For `shotline.to_arviz`.")] = None,
    plot: Annotated[Path | None, Option(metavar="OUT.png", help="A corner plot.")] = None,
) -> None:
    """Draw a logged posterior again, with the same numbers."""
    from shotline.archiving.export import export_draws

    if not out and not plot:
        raise InputError("give --out, --plot or both")
    posterior = export_draws(folder, seq, out)
    if plot:
        from shotline.plots import save
        from shotline.plots.corner import corner_figure

        save(corner_figure(posterior), plot)


def check(folder: Journal) -> None:
    """Read all of it, and exit 1 if it is damaged."""
    from shotline.daemon.journal.reader import Archive

    with Console(stderr=True).status("checking"), Archive(folder) as archive:
        results = archive.check()
    print(f"sound, with {results} results")


def backup(folder: Journal, to: Annotated[Path, Argument(help="A new folder.")]) -> None:
    """Copy it as of one moment, and check the copy."""
    from shotline.daemon.journal.backup import back_up
    from shotline.daemon.journal.reader import Archive

    with Console(stderr=True).status("copying"):
        back_up(folder, to)
        with Archive(to) as copy:
            results = copy.check()
    notice(f"wrote {to}, with {results} results")
