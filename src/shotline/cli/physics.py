"""Commands of the physics model."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from shotline.cli.display import notice, stages
from shotline.cli.options import FileLevel, InstrumentName, ModelOut, ShotsIn, read_options

app = Typer()


@app.command()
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
) -> None:
    """Build a model that infers compositions from plasma physics, with few standards or none."""
    from shotline.calibration.physics import build_physics_model

    reading = read_options(level, shots_in)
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
