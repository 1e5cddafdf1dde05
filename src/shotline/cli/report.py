"""The command that writes a report across targets."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from shotline.cli.display import notice, stages
from shotline.cli.options import (
    Columns,
    Dark,
    FileAxis,
    FileLevel,
    LineNames,
    ModelNames,
    Positions,
    ShotsIn,
    Since,
    Sources,
    Targets,
)


def report(
    paths: Annotated[
        list[Path],
        Argument(metavar="DIR...", help="A journal's folder, or spectrum files or folders of them."),
    ],
    out: Annotated[Path, Option(metavar="REPORT.html", help="The file to write.")],
    instrument: Annotated[
        str | None,
        Option(metavar="I", help="For files: a preset or a TOML file. Default: drafted from them."),
    ] = None,
    models: ModelNames = None,
    lines: LineNames = None,
    sources: Sources = None,
    targets: Targets = None,
    since: Since = 0,
    one_target: Annotated[
        str | None, Option(metavar="NAME", help="Take all files as points of this target.")
    ] = None,
    positions: Positions = None,
    level: FileLevel = None,
    dark: Dark = None,
    shots_in: ShotsIn = None,
    columns: Columns = None,
    axis: FileAxis = None,
) -> None:
    """Compare targets in one HTML file: means, coatings, clusters and novelty."""
    from shotline.instruments.readers import ReadOptions
    from shotline.plots.reports.campaign import report

    with stages() as progress:
        campaign = report(
            paths,
            out,
            instrument=instrument,
            models=models or (),
            lines=lines or (),
            sources=sources or (),
            targets=targets or (),
            since=since,
            reading=ReadOptions(level, dark, shots_in, axis, positions, one_target, columns=columns),
            progress=progress,
        )
    notice(*campaign.remarks, f"wrote {out}")
