"""Commands that build emulators and open their posteriors."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from shotline.cli.display import notice, print_rows, stages
from shotline.cli.options import Journal, Json, ModelOut, Scheduler, Workers
from shotline.errors import InputError

model_app, app = Typer(), Typer()


@model_app.command()
def emulate(
    design: Annotated[str, Argument(help="A TOML file of parameters and ranges, or the shipped `nacu`.")],
    out: ModelOut,
    runs: Annotated[
        Path | None, Option(metavar="DIR", help="Keeps the runs. Default: beside the model.")
    ] = None,
    scheduler: Scheduler = None,
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """Run a design, or read an outside code's runs, and fit an emulator. It resumes where it stopped."""
    from shotline.emulating.study import emulate
    from shotline.plots.reports.emulator import write_report

    runs = runs or out.with_suffix(".runs")
    with stages() as progress:
        found = emulate(design, runs, scheduler=scheduler, workers=workers, progress=progress)
    if not found:
        return notice(
            f"wrote {runs / 'design.csv'}. Run your code for each row, save its spectrum there "
            "under the run's name, such as run_0001.csv, and then repeat this command"
        )
    found.model.save(out)
    write_report(found, out.with_suffix(".html"))
    rows = [{"parameter": name} | figures for name, figures in found.model.manifest.validation.items()]
    print_rows(rows, list(rows[0]), "On the test runs", as_json)
    return notice(f"wrote {out} and {out.with_suffix('.html')}")


@app.command()
def draws(
    folder: Journal,
    seq: Annotated[int, Argument(min=1, help="The posterior's number.")],
    out: Annotated[Path | None, Option(metavar="OUT.json", help="For `arviz.from_json`.")] = None,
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
