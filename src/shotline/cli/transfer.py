"""The command that moves a regression to another instrument or distance."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from shotline.cli.display import notice, stages
from shotline.cli.options import FileLevel, InstrumentName, ModelOut, ShotsIn, read_options

app = Typer()


@app.command()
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
            reading=read_options(level, shots_in),
            progress=progress,
        )
    (model := done.model).save(out)
    notice(*done.remarks)
    for key, found in model.manifest.validation.items():
        notice(f"{key}: held-out standards differ by {found['rmse_transfer']:.3g} {model.units[key]} rms")
    notice(f"wrote {out}: {', '.join(model.names)} for {model.manifest.instrument}")
