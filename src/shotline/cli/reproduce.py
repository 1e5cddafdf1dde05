"""Commands that repeat the papers' experiments."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from shotline.cli.display import print_fields, print_json, print_table, progress, stages
from shotline.cli.options import Json, Scheduler, Workers
from shotline.daemon.protocol.wire import Fields

app = Typer(no_args_is_help=True, help="Repeat a paper's experiment on simulated spectra.")

Seed = Annotated[int | None, Option(min=0, help="For another simulated run.")]


@app.command()
def olivine(seed: Seed = None, as_json: Json = False) -> None:
    """Eight regressions on MarSCoDe's olivine pellets, beside the paper's Tables 3, 4 and 5."""
    from shotline.reproduce.olivine import RUNS, experiment

    with progress() as bars:
        rows = list(bars.track(experiment(seed), RUNS, description="models"))
    if as_json:
        for row in rows:
            print_json(row)
        return
    rows.sort(key=lambda row: row["quantity"] + row["spectra"], reverse=True)
    univariate = [row for row in rows if row["method"] == "ulr"]
    others = [row for row in rows if row["method"] != "ulr"]
    _beside("Table 3, one line", univariate, "", "lod")
    _beside("Table 4, calibration", others, "")
    _beside("Table 5, the line through predicted against true", others, "line_")


def _beside(title: str, rows: list[Fields], prefix: str, *more: str) -> None:
    keys = [
        f"{figure}_{prefix}{part}" for figure in ("r2", "mae", "rmse", "sd") for part in ("train", "test")
    ]
    columns = {key: key.replace("line_", "") for key in (*keys, *more)}
    table = []
    for row in rows:
        label = {"model": f"{row['quantity']} {row['spectra']} {row['method']}", "": "ours"}
        for names, figures in (label, row), ({"model": "", "": "paper"}, row["paper"]):
            table.append(names | {column: figures.get(key) for key, column in columns.items()})
    print_table(
        ("model", "", *columns.values()), table, f"{title}, mol%. Ours SIMULATED, the paper's measured"
    )


@app.command()
def nacu(
    report: Annotated[Path | None, Option(metavar="OUT.html", help="Draw the paper's five figures.")] = None,
    scheduler: Scheduler = None,
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """Emulate sodium in copper at the paper's full size, and recover mixtures and pure targets."""
    from shotline.reproduce.nacu import experiment, pure_points

    with stages() as progress:
        study, pure, (*rows, summary) = experiment(scheduler, workers, progress)
    if report:
        from shotline.plots.reports.emulator import write_report

        write_report(study, report, ends=list(zip(pure_points(study), pure, strict=True)))
    for row in rows if as_json else ():
        print_json(row)
    print_fields(summary, as_json)
