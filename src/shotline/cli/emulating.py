"""Commands that build emulators and open their posteriors."""

import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from shotline.atomic_write import draft_of
from shotline.cli.display import notice, print_json, print_table, progress
from shotline.cli.options import Journal, Json, ModelOut, Scheduler, Workers
from shotline.errors import InputError

if TYPE_CHECKING:
    from shotline.emulating.runs import Runs
    from shotline.emulating.study import Study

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
    from shotline.emulating.design import load_design
    from shotline.emulating.runs import Runs
    from shotline.plots.reports.emulator import write_report

    folder = Runs(load_design(design), runs or out.with_suffix(".runs"))
    folder.lay_out()
    if not folder.design.plasma and not folder.files():
        return notice(
            f"wrote {folder.folder / 'design.csv'}. Run your code for each row, save its spectrum there "
            "under the run's name, such as run_0001.csv, and then repeat this command"
        )
    found = build(folder, scheduler, workers)
    found.model.save(out)
    write_report(found, out.with_suffix(".html"))
    rows = [{"parameter": name} | figures for name, figures in found.model.manifest.validation.items()]
    if as_json:
        for row in rows:
            print_json(row)
    else:
        print_table(list(rows[0]), rows, "On the test runs")
    return notice(f"wrote {out} and {out.with_suffix('.html')}")


def build(runs: "Runs", scheduler: str | None, workers: int | None) -> "Study":
    from shotline.emulating.study import study

    design, total = runs.design, len(runs.names)
    with progress() as bars:
        if design.plasma:
            done = total - len(runs.missing())
            runs.compute(scheduler, workers, partial(bars.advance, bars.add_task("runs", True, total, done)))
        spectra = runs.read(partial(bars.advance, bars.add_task("reading", total=total)))
        steps = design.components + design.tests
        return study(design, spectra, partial(bars.advance, bars.add_task("fit and tests", total=steps)))


@app.command()
def draws(
    folder: Journal,
    seq: Annotated[int, Argument(min=1, help="The posterior's number.")],
    out: Annotated[Path | None, Option(metavar="OUT.json", help="For `arviz.from_json`.")] = None,
    plot: Annotated[Path | None, Option(metavar="OUT.png", help="A corner plot.")] = None,
) -> None:
    """Draw a logged posterior again, with the same numbers."""
    from shotline.daemon.journal.reader import Archive

    if not out and not plot:
        raise InputError("give --out, --plot or both")
    if out and out.suffix.lower() != ".json":
        raise InputError(f"{out}: draws are written as JSON, so give a name that ends in .json")
    with Archive(folder) as archive:
        posterior = archive.posterior(seq)
    if out:
        columns = {name: values.tolist() for name, values in posterior.by_name().items()}
        with draft_of(out) as draft:
            draft.write_text(json.dumps({"posterior": columns}))
    if plot:
        from shotline.plots import save
        from shotline.plots.corner import corner_figure

        save(corner_figure(posterior), plot)
