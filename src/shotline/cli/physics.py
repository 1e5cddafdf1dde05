"""Commands of the physics model."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from shotline.cli.display import notice, progress
from shotline.cli.options import FileLevel, InstrumentName, ModelOut, ShotsIn

app = Typer()


@app.command()
def physics(
    instrument: InstrumentName,
    out: ModelOut,
    standards: Annotated[
        Path | None, Option(metavar="TABLE", help="Standards, from which it learns the instrument's errors.")
    ] = None,
    elements: Annotated[
        str | None, Option(metavar="Cu,Zn,...", help="Elements or oxides. Default: a rock's eight oxides.")
    ] = None,
    level: FileLevel = None,
    shots_in: ShotsIn = None,
) -> None:
    """Build a model that infers a burst's composition from plasma physics, with few standards or none."""
    from shotline.calibration.dataset import collect
    from shotline.calibration.standards import read_standards
    from shotline.instruments.loading import load_instrument
    from shotline.models.physics.building import ROUNDS, Standard, physics_model
    from shotline.models.physics.priors import ROCK

    described = load_instrument(instrument)
    formulas = elements.replace(",", " ").split() if elements else tuple(ROCK)
    known, measured = list[Standard](), False
    with progress() as bars:
        if standards:
            table = read_standards(standards)
            takes = bars.track(
                table.takes(described, level, shots_in=shots_in), len(table), description="bursts"
            )
            data = collect(described, takes, table.units, shots_a_burst=1)
            known, measured = [*data.by_weight(formulas)], not data.simulated
            for remark in (*table.remarks, *data.remarks):
                notice(remark)
        advance = partial(bars.advance, bars.add_task("fits", total=ROUNDS * len(known), visible=bool(known)))
        model = physics_model(
            described, out.stem, known, formulas, "measured" if measured else "simulated", advance
        )
    model.save(out)
    notice(f"wrote {out}. {model.manifest.description}")
