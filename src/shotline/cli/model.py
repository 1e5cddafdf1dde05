"""Commands that make and show models."""

from collections.abc import Callable
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from shotline.cli.display import notice, print_fields, print_rows, print_table, progress, stages
from shotline.cli.options import (
    Columns,
    FileLevel,
    InstrumentName,
    Json,
    ModelOut,
    Scheduler,
    ShotsIn,
    Workers,
    model_out,
    read_options,
    span_nm,
)
from shotline.instruments.recording import Normalization

METHOD_HELP = "ulr, mlr, ridge, lasso, elastic-net, pcr, pls, pls2, bp, blend or physics."
Table = Annotated[Path, Argument(help="Standards: a CSV or xlsx with file, sample and a column a quantity.")]
FIGURES = "rmse_train rmse_test rmse_mean r2_test mae_test sd_test lod_multivariate noise_limit coverage"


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
    columns: Columns = None,
    report: Annotated[
        Path | None, Option(metavar="OUT.html", help="Default: beside the model, or compare.html.")
    ] = None,
    as_json: Json = False,
) -> None:
    """`train` is `compare` with one method, since its report needs the folds as well as the model."""
    from shotline.calibration.comparison import compare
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
            reading=read_options(level, shots_in, columns),
            progress=progress,
        )
    rows = found.rows
    if not as_json:  # a column named lod would be taken for the limit of detection
        rows = sorted(
            (row | {"noise_limit": row.get("lod")} for row in rows), key=lambda row: row["quantity"]
        )
    title = (
        "Test figures are of held-out samples. The limit of detection, with interference, is lod_multivariate"
    )
    print_rows(rows, ("quantity", "unit", "method", *FIGURES.split()), title, as_json)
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


def physics(
    instrument: InstrumentName,
    out: ModelOut,
    standards: Annotated[
        Path | None, Option(metavar="TABLE", help="Standards, from which it learns the instrument's errors.")
    ] = None,
    elements: Annotated[
        str | None,
        Option(
            metavar="Cu,Zn,...", help="Default: a rock's eight oxides, or the elements of alloy standards."
        ),
    ] = None,
    level: FileLevel = None,
    shots_in: ShotsIn = None,
    columns: Columns = None,
) -> None:
    """Build a model that infers compositions from plasma physics, with few standards or none."""
    from shotline.calibration.physics import build_physics_model

    reading = read_options(level, shots_in, columns)
    with stages() as progress:
        model = build_physics_model(
            instrument,
            standards,
            elements=elements or (),
            name=out.stem,
            reading=reading,
            progress=progress,
            on_remark=notice,
        )
    model.save(out)
    notice(f"wrote {out}: {', '.join(model.quantities)}. {model.manifest.description}")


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


def transfer(
    name: Annotated[str, Argument(metavar="M", help="A model file or a shipped model.")],
    instrument: InstrumentName,
    out: ModelOut,
    origin: Annotated[
        str | None, Option("--from", metavar="I", help="The model's own instrument. Default: --instrument.")
    ] = None,
    old: Annotated[Path | None, Option(metavar="TABLE", help="Standards shot on the model's own.")] = None,
    new: Annotated[Path | None, Option(metavar="TABLE", help="The same samples on the new one.")] = None,
    correction: Annotated[
        Path | None, Option(metavar="FILE", help="Wavelengths and factors: old spectrum × factor = new.")
    ] = None,
    invert: Annotated[bool, Option("--invert", help="The factors lead from new to old.")] = False,
    level: FileLevel = None,
    shots_in: ShotsIn = None,
    columns: Columns = None,
) -> None:
    """Move a regression to another instrument or distance, by shared standards or by a correction."""
    from shotline.calibration.transfer import transfer

    with stages() as progress:
        done = transfer(
            name,
            instrument,
            old=old,
            new=new,
            origin=origin,
            correction=correction,
            invert=invert,
            name=out.stem,
            reading=read_options(level, shots_in, columns),
            progress=progress,
        )
    (model := done.model).save(out)
    notice(*done.remarks)
    for key, found in model.manifest.validation.items():
        notice(f"{key}: held-out standards differ by {found['rmse_transfer']:.3g} {model.units[key]} rms")
    notice(f"wrote {out}: {', '.join(model.names)} for {model.manifest.instrument}")


def import_(
    file: Annotated[
        Path, Argument(help="NETWORK.onnx, or a table: wavelength, a column an output, and an intercept row.")
    ],
    instrument: InstrumentName,
    out: ModelOut,
    normalize: Annotated[
        Normalization | None,
        Option(help="That of its training spectra. Default for ONNX: detected, or the instrument's."),
    ] = None,
    quantities: Annotated[
        list[str] | None, Option("--quantity", help="The name of a network's output. Repeat it for each.")
    ] = None,
    units: Annotated[
        list[str] | None, Option("--unit", help="Of all outputs, or repeated for each. Default: wt%.")
    ] = None,
    standards: Annotated[
        Path | None, Option(metavar="TABLE", help="Standards, which give a network intervals and a domain.")
    ] = None,
    unseen: Annotated[bool, Option("--unseen", help="It was not trained on those standards.")] = False,
    level: FileLevel = None,
    shots_in: ShotsIn = None,
    columns: Columns = None,
) -> None:
    """Take over an ONNX regressor or a linear model from any other tool."""
    from shotline.calibration.imported.files import import_model

    with stages() as progress:
        model = import_model(
            file,
            instrument,
            normalize,
            units or (),
            quantities=quantities or (),
            standards=standards,
            unseen=unseen,
            reading=read_options(level, shots_in, columns),
            progress=progress,
            on_remark=notice,
        )
    model.save(out)
    notice(f"wrote {out}: {', '.join(model.names)} from {len(model.wavelength_nm)} points")
    if not normalize:
        chosen = model.manifest.normalize
        given = "as `export --spectra` writes them" if chosen == "none" else "after normalising them"
        notice(
            f"it is given clean spectra {given} (--normalize {chosen}). "
            "If it was trained on others, import it again with their --normalize"
        )


def show(
    name: Annotated[str, Argument(metavar="M", help="A model file or a shipped model.")],
    as_json: Json = False,
) -> None:
    """Show what a model gives, what it was trained on, and its validation error."""
    from shotline.models.files import load_model

    model = load_model(name)
    fields = model.manifest.model_dump(mode="json") | {
        "hash": model.digest,
        "points": len(model.wavelength_nm),
        "range_nm": model.wavelength_nm[[0, -1]].tolist(),
    }
    if not as_json:
        fields["outputs"] = model.units
        del fields["settings"], fields["validation"]
    print_fields(fields, as_json)
    if (validation := model.manifest.validation) and not as_json:
        figures = dict.fromkeys(figure for each in validation.values() for figure in each)
        rows = [
            {"": figure} | {key: each.get(figure) for key, each in validation.items()} for figure in figures
        ]
        print_table(["", *validation], rows, "Validation")


def rebuild(
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write the model files to.")],
    names: Annotated[list[str] | None, Argument(help="Shipped models. Default: all.")] = None,
    spectra: Annotated[
        Path | None,
        Option(metavar="DIR", help="NASA's spectra of BHVO-2, for ChemCam's and SuperCam's models."),
    ] = None,
) -> None:
    """Build the shipped models again."""
    from shotline.reproduce.shipped_models import rebuild_models

    with progress() as bars:
        rebuild_models(out, names or (), spectra, lambda items, name: bars.track(items, description=name))


COMMANDS = import_, show, rebuild, train, compare, physics, emulate, transfer
