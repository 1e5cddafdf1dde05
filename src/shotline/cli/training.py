"""Commands that fit models to standards, and compare them."""

from collections.abc import Callable
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option, Typer

from shotline.cli.display import notice, print_rows, stages
from shotline.cli.options import (
    FileLevel,
    InstrumentName,
    Json,
    ModelOut,
    ShotsIn,
    model_out,
    read_options,
    span_nm,
)
from shotline.instruments.description import Normalization

app = Typer()

METHOD_HELP = "ulr, mlr, ridge, lasso, elastic-net, pcr, pls, pls2, bp, blend or physics."
Table = Annotated[Path, Argument(help="Standards: a CSV or xlsx with file, sample and a column a quantity.")]
FIGURES = "rmse_train rmse_test rmse_mean r2_test mae_test sd_test lod lod_multivariate coverage"


def _fit(
    table: Path,
    instrument: str,
    methods: list[str],
    out: Path | None,
    *,
    spectra: Annotated[
        Literal["mean", "all"], Option(help="Fit the bursts' means, or all single shots.")
    ] = "mean",
    lines: Annotated[
        list[float] | None, Option("--line", metavar="NM", help="For ulr and mlr. May repeat.")
    ] = None,
    windows: Annotated[
        list[str] | None, Option("--window", metavar="NM-NM", help="Fit this range alone. May repeat.")
    ] = None,
    normalize: Annotated[Normalization | None, Option(help="Default: the instrument's.")] = None,
    quantities: Annotated[
        list[str] | None, Option("--quantity", help="May repeat. Default: all in the table.")
    ] = None,
    level: FileLevel = None,
    shots_in: ShotsIn = None,
    report: Annotated[
        Path | None, Option(metavar="OUT.html", help="Default: beside the model, or compare.html.")
    ] = None,
    as_json: Json = False,
) -> None:
    """`train` is `compare` with one method, since its report needs the folds as well as the model."""
    from shotline.calibration.training import compare
    from shotline.plots.reports.training import write_report

    with stages() as progress:
        found = compare(
            table,
            instrument,
            methods=methods,
            quantities=quantities or (),
            spectra=spectra,
            normalize=normalize,
            lines_nm=lines or (),
            windows_nm=[span_nm(each) for each in windows or ()],
            reading=read_options(level, shots_in),
            progress=progress,
        )
    rows = found.rows if as_json else sorted(found.rows, key=lambda row: row["quantity"])
    print_rows(
        rows, ("quantity", "method", *FIGURES.split()), "Test figures are of held-out samples", as_json
    )
    notice(*found.remarks)
    write_report(found.contenders, report := report or (out or Path("compare")).with_suffix(".html"))
    notice(f"wrote {report}")
    if out:
        with stages() as progress:
            model = found.best.model(out.stem, partial(progress, "model", 1))
        notice(*(f"left out: {name} {reason}" for name, reason in found.best.refused.items()))
        model.save(out)
        notice(f"wrote {out}: {', '.join(model.names)} by {found.best.method}")


def _with_fit_options(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer the keyword-only options of `_fit` in place of the command's `**options`."""
    *own, _ = signature(command).parameters.values()
    shared = [each for each in signature(_fit).parameters.values() if each.kind is each.KEYWORD_ONLY]
    vars(command)["__signature__"] = signature(command).replace(parameters=own + shared)
    return command


@app.command()
@_with_fit_options
def train(
    table: Table,
    instrument: InstrumentName,
    out: ModelOut,
    method: Annotated[str, Option(help=METHOD_HELP)] = "pls",
    **options: Any,
) -> None:
    """Fit a model to standards, validate it, and write it with a report."""
    _fit(table, instrument, [method], out, **options)


@app.command()
@_with_fit_options
def compare(
    table: Table,
    instrument: InstrumentName,
    methods: Annotated[list[str] | None, Option("--method", help=f"{METHOD_HELP} Default: all.")] = None,
    out: Annotated[
        Path | None, Option(metavar="M", callback=model_out, help="Write the best model here.")
    ] = None,
    **options: Any,
) -> None:
    """Validate several methods on the same standards and folds."""
    _fit(table, instrument, methods or [], out, **options)
