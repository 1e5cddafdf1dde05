"""The command that moves a regression to another instrument or distance."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from shotline.cli.display import notice, progress
from shotline.cli.options import FileLevel, InstrumentName, ModelOut, ShotsIn
from shotline.errors import InputError
from shotline.instruments.recording import Level

if TYPE_CHECKING:
    from shotline.calibration.dataset import Dataset
    from shotline.instruments.description import Instrument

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
    from shotline.calibration.transfer import by_correction, by_standards, regression
    from shotline.instruments.files import load_instrument
    from shotline.models.files import load_model

    model, target = regression(load_model(name)), load_instrument(instrument)
    if correction and not (old or new or origin):
        done = by_correction(model, target, correction, out.stem, invert)
    elif old and new and not (correction or invert):
        source = load_instrument(origin) if origin else target
        model.points_on(source)  # a misfit is refused before the files are read
        before, after = _collect(old, source, level, shots_in), _collect(new, target, level, shots_in)
        done = by_standards(model, before, after, out.stem)
    else:
        raise InputError("give either --old TABLE --new TABLE [--from I], or --correction FILE [--invert]")
    done.model.save(out)
    for remark in done.remarks:
        notice(remark)
    for key, found in done.model.manifest.validation.items():
        notice(f"{key}: held-out standards differ by {found['rmse_transfer']:.3g} {model.units[key]} rms")
    notice(f"wrote {out}: {', '.join(model.names)} for {target.name}")


def _collect(table: Path, instrument: "Instrument", level: Level | None, shots_in: ShotsIn) -> "Dataset":
    from shotline.calibration.dataset import collect
    from shotline.calibration.standards import read_standards

    standards = read_standards(table)
    with progress() as bars:
        takes = standards.takes(instrument, level, shots_in=shots_in)
        data = collect(instrument, bars.track(takes, len(standards), description="bursts"), {})
    for remark in data.remarks:
        notice(remark)
    return data
