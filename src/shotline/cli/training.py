"""Commands that fit models to standards, and compare them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer

from shotline.cli.display import notice, print_json, print_table, progress
from shotline.cli.options import FileLevel, InstrumentName, Json, ModelOut, ShotsIn, model_out, span_nm
from shotline.errors import InputError
from shotline.instruments.description import Normalization
from shotline.instruments.recording import Level

if TYPE_CHECKING:
    from shotline.calibration.training import Contender, Recipe

app = Typer()

METHOD_HELP = "ulr, mlr, ridge, lasso, elastic-net, pcr, pls, pls2, bp, blend or physics."
Table = Annotated[Path, Argument(help="Standards: a CSV or xlsx with file, sample and a column a quantity.")]
Spectra = Annotated[Literal["mean", "all"], Option(help="Fit the bursts' means, or all single shots.")]
Lines = Annotated[list[float] | None, Option("--line", metavar="NM", help="For ulr and mlr. May repeat.")]
Windows = Annotated[
    list[str] | None, Option("--window", metavar="NM-NM", help="Fit this range alone. May repeat.")
]
Normalize = Annotated[Normalization | None, Option(help="Default: the instrument's.")]
Quantities = Annotated[list[str] | None, Option("--quantity", help="May repeat. Default: all in the table.")]
Report = Annotated[
    Path | None, Option(metavar="OUT.html", help="Default: beside the model, or compare.html.")
]
COLUMNS = (
    "rmse_train",
    "rmse_test",
    "rmse_mean",
    "r2_test",
    "mae_test",
    "sd_test",
    "lod",
    "lod_multivariate",
    "coverage",
)


@app.command()
def train(
    table: Table,
    instrument: InstrumentName,
    out: ModelOut,
    method: Annotated[str, Option(help=METHOD_HELP)] = "pls",
    spectra: Spectra = "mean",
    lines: Lines = None,
    windows: Windows = None,
    normalize: Normalize = None,
    quantities: Quantities = None,
    level: FileLevel = None,
    shots_in: ShotsIn = None,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Fit a model to standards, validate it, and write it with a report."""
    recipe = _recipe(spectra, normalize, lines, windows)
    compared = _compare(table, instrument, [method], recipe, quantities, level, shots_in)
    _finish(compared, out, report or out.with_suffix(".html"), as_json)


@app.command()
def compare(
    table: Table,
    instrument: InstrumentName,
    methods: Annotated[list[str] | None, Option("--method", help=f"{METHOD_HELP} Default: all.")] = None,
    out: Annotated[
        Path | None, Option(metavar="M", callback=model_out, help="Write the best model here.")
    ] = None,
    spectra: Spectra = "mean",
    lines: Lines = None,
    windows: Windows = None,
    normalize: Normalize = None,
    quantities: Quantities = None,
    level: FileLevel = None,
    shots_in: ShotsIn = None,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Validate several methods on the same standards and folds."""
    recipe = _recipe(spectra, normalize, lines, windows)
    compared = _compare(table, instrument, methods, recipe, quantities, level, shots_in)
    _finish(compared, out, report or (out or Path("compare")).with_suffix(".html"), as_json)


def _recipe(
    spectra: str, normalize: Normalization | None, lines: list[float] | None, windows: list[str] | None
) -> "Recipe":
    from shotline.calibration.training import Recipe

    return Recipe(spectra == "all", normalize, lines or (), [span_nm(each) for each in windows or ()])


def _compare(
    table: Path,
    instrument: str,
    methods: list[str] | None,
    recipe: "Recipe",
    quantities: list[str] | None,
    level: Level | None,
    shots_in: ShotsIn,
) -> list["Contender"]:
    from shotline.calibration import physics
    from shotline.calibration.dataset import collect
    from shotline.calibration.methods import METHODS, method_name
    from shotline.calibration.standards import read_standards
    from shotline.calibration.training import Trainer
    from shotline.instruments.files import load_instrument

    names = [method_name(each) for each in methods or METHODS if each.lower() != physics.METHOD]
    with_physics = not methods or len(names) < len(methods)
    described, standards = load_instrument(instrument), read_standards(table)
    with progress() as bars:
        takes = standards.takes(described, level, shots_in=shots_in)
        data = collect(described, bars.track(takes, len(standards), description="bursts"), standards.units)
        data.remarks.extend(standards.remarks)
        trainer = Trainer(data.only(quantities) if quantities else data, recipe)

        def bar(name: str) -> Callable[[float], None]:
            return partial(bars.advance, bars.add_task(name, total=1))

        compared: list[Contender] = [trainer.train(name, bar(name)) for name in names]
        try:
            compared += [physics.validate_physics(trainer, bar(physics.METHOD))] if with_physics else []
        except InputError as error:
            if methods:
                raise
            trainer.data.remarks.append(f"physics is not compared: {error}")
        return compared


def _finish(compared: list["Contender"], out: Path | None, report: Path, as_json: bool) -> None:
    from shotline.plots.reports.training import write_report

    best = min(compared, key=lambda each: each.score)
    rows = [
        {"quantity": name, "method": each.method, **quantity.figures, "refused": name in each.refused}
        for each in compared
        for name, quantity in each.quantities.items()
    ]
    if not rows:
        best.model("")  # says why nothing could be fitted
    if as_json:
        for row in rows:
            print_json(row)
    else:
        rows.sort(key=lambda row: str(row["quantity"]))
        print_table(("quantity", "method", *COLUMNS), rows, "Test figures are of held-out samples")
    for remark in best.trainer.data.remarks:
        notice(remark)
    write_report(compared, report)
    notice(f"wrote {report}")
    if out:
        with progress() as bars:
            model = best.model(out.stem, partial(bars.advance, task := bars.add_task("model", total=1)))
            bars.update(task, completed=1)
        for name, reason in best.refused.items():
            notice(f"left out: {name} {reason}")
        model.save(out)
        notice(f"wrote {out}: {', '.join(model.names)} by {best.method}")
