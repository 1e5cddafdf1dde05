"""Commands of the physics model."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from shotline.cli.display import notice, progress
from shotline.cli.options import FileLevel, InstrumentName, ModelOut, ShotsIn

app = Typer()

SHOTS_A_BURST = 20
"""Enough to show how much single shots scatter."""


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
    from shotline.calibration.dataset import collect
    from shotline.calibration.physics import formulas_of
    from shotline.calibration.standards import read_standards
    from shotline.instruments.files import load_instrument
    from shotline.models.physics.build import physics_model
    from shotline.models.physics.priors import ROCK

    described, formulas = load_instrument(instrument), (elements or "").replace(",", " ").split()
    known, measured = [], False
    with progress() as bars:
        if standards:
            table = read_standards(standards)
            takes = table.takes(described, level, shots_in=shots_in)
            tracked = bars.track(takes, len(table), description="bursts")
            data = collect(described, tracked, table.units, SHOTS_A_BURST)
            formulas = formulas or formulas_of(data)
            known, measured = data.by_weight(formulas), not data.simulated
            for remark in (*table.remarks, *data.remarks):
                notice(remark)
        advance = partial(bars.advance, bars.add_task("model", total=1))
        model = physics_model(
            described,
            out.stem,
            known,
            formulas or list(ROCK),
            "measured" if measured else "simulated",
            advance=advance,
        )
    model.save(out)
    notice(f"wrote {out}: {', '.join(model.quantities)}. {model.manifest.description}")
