"""Commands that make and show models."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from shotline.cli import emulating, physics, training, transfer
from shotline.cli.display import notice, print_fields, print_table, progress
from shotline.cli.options import InstrumentName, Json, ModelOut

app = Typer(no_args_is_help=True, help="Make and show models.")

app.add_typer(training.app)
app.add_typer(physics.app)
app.add_typer(emulating.model_app)
app.add_typer(transfer.app)


@app.command("import")
def import_(
    coefficients: Annotated[
        Path, Argument(help="A table: wavelength, a column an output, and an intercept row.")
    ],
    instrument: InstrumentName,
    normalize: Annotated[
        Literal["none", "l2", "total", "channel-sum"], Option(help="How the model's spectra were normalised.")
    ],
    out: ModelOut,
    unit: Annotated[str, Option(help="The unit of its outputs.")] = "wt%",
) -> None:
    """Take over a linear model from any other tool."""
    from shotline.instruments.files import load_instrument
    from shotline.models.regression.coefficients import import_model

    model = import_model(coefficients, load_instrument(instrument), normalize, unit)
    model.save(out)
    notice(f"wrote {out}: {', '.join(model.names)} from {len(model.wavelength_nm)} points")


@app.command()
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


@app.command()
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
