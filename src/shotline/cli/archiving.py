"""Commands that read a journal."""

import math
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from shotline.cli.display import notice, plain, print_fields, print_json, print_table, progress
from shotline.cli.options import Dark, FileAxis, FileLevel, Journal, Json, Scheduler, ShotsIn, Workers
from shotline.daemon.protocol.wire import Fields
from shotline.errors import InputError

app = Typer()

TIME_HELP = "ISO 8601, in UTC unless it has an offset, or seconds since 1970."


@app.command()
def export(
    folder: Journal,
    out: Annotated[Path | None, Option(metavar="FILE", help="A .csv, .parquet or .jsonl file.")] = None,
    form: Annotated[
        Literal["csv", "parquet", "jsonl", "pyhat"] | None, Option("--format", help="Default: by the suffix.")
    ] = None,
    spectra: Annotated[
        Literal["bursts", "shots"] | None, Option(help="Write clean spectra: bursts' means or single shots.")
    ] = None,
    types: Annotated[list[str] | None, Option("--type", help="Such as burst. May repeat.")] = None,
    sources: Annotated[list[str] | None, Option("--source", help="May repeat.")] = None,
    targets: Annotated[list[str] | None, Option("--target", help="May repeat.")] = None,
    start: Annotated[str | None, Option("--from", metavar="TIME", help=TIME_HELP)] = None,
    end: Annotated[str | None, Option("--to", metavar="TIME", help="Up to this, but not at it.")] = None,
    since: Annotated[int, Option(min=0, metavar="N", help="Start after result number N.")] = 0,
    replaced: Annotated[
        bool, Option("--replaced", help="Also the results that a burst had before it went on.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Write a journal's results or spectra, by default as CSV. The daemon may be running."""
    from shotline.archiving.export import manifests_in, write
    from shotline.archiving.selection import Selection, parse_time
    from shotline.archiving.spectra import Spectra
    from shotline.daemon.journal.reader import Archive

    if as_json and form not in (None, "jsonl"):
        raise InputError(f"found both --json and --format {form}, expected one of them")
    form = "jsonl" if as_json else form
    span = parse_time(start) if start else -math.inf, parse_time(end) if end else math.inf
    selection = Selection(types or (), sources or (), targets or (), *span, since)
    bars = progress()
    bars.disable = out is None  # they would mix with the table
    with Archive(folder) as archive:
        if not spectra:
            with bars:
                results = bars.track(archive.results(since), archive.last_seq - since, description="results")
                left_out = () if replaced else archive.replaced()
                chosen = (each for each in results if each in selection and each["seq"] not in left_out)
                return write(chosen, out, form, manifests_in(archive))
        advance = partial(bars.advance, bars.add_task("bursts", total=archive.count_bursts(since)))
        with bars:
            write(found := Spectra(archive, spectra, selection, advance), out, form)
    if found.deleted:
        notice(f"Bursts left out because retention has deleted their frames: {found.deleted}")
    if found.empty:
        notice(f"Bursts left out because they have no good shot: {found.empty}")
    return None


@app.command()
def reprocess(
    folder: Annotated[Path, Argument(metavar="DIR", help="A journal's folder, or one of spectrum files.")],
    models: Annotated[
        list[str] | None,
        Option("--model", metavar="M", help="May repeat. Default: those of --instrument, or the journal's."),
    ] = None,
    instrument: Annotated[
        str | None, Option(metavar="I", help="A preset or a TOML file. Default: the journal's.")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="NEW", help="A folder for the results. Default: DIR-reprocessed-HASH.")
    ] = None,
    scheduler: Scheduler = None,
    workers: Workers = None,
    level: FileLevel = None,
    dark: Dark = None,
    shots_in: ShotsIn = None,
    axis: FileAxis = None,
    as_json: Json = False,
) -> None:
    """Run old bursts through a new model or instrument, and show what changed. Run it again to resume."""
    from shotline.archiving.reprocessing import Reprocessing
    from shotline.plots import save
    from shotline.plots.changes import draw_changes

    job = Reprocessing(
        folder, models or (), instrument, out, level=level, dark=dark, shots_in=shots_in, axis=axis
    )
    with progress() as bars:
        bar = bars.add_task("bursts", total=job.origin.total)
        changes = job.run(scheduler, workers, lambda done: bars.update(bar, completed=done))
    for remark in job.origin.remarks:
        notice(remark)
    if changes.deleted:
        notice(f"Bursts left out because retention has deleted their frames: {changes.deleted}")
    if not changes.bursts:
        raise InputError(f"{folder}: no closed burst has its frames, so there is nothing to reprocess")
    if not changes.changes:
        notice(f"No shot or burst has a composition, before or after. Their flags in {job.out} say why")
    plot = job.out / "changes.png" if any(each.points for each in changes.changes.values()) else None
    if plot:
        save(draw_changes(changes), plot)
    figures = changes.figures | {"out": str(job.out), "plot": plot and str(plot)}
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
