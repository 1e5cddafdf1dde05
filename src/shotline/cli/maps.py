"""The command that draws maps and profiles."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from shotline.cli.display import notice, stages
from shotline.cli.options import (
    Columns,
    Dark,
    FileAxis,
    FileLevel,
    ModelNames,
    Positions,
    ShotsIn,
    Since,
    Sources,
)
from shotline.errors import InputError


def map_(
    paths: Annotated[
        list[Path],
        Argument(metavar="DIR", help="A journal's folder. With --instrument, spectra or their folder."),
    ],
    quantity: Annotated[str, Option(metavar="Q", help='Such as CaO, "Ni 361.9", class or laser_energy_mj.')],
    out: Annotated[Path, Option(metavar="MAP.png", help="A .png, .svg or .pdf file.")],
    grid: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="A .csv or .npz of the numbers. Default: MAP.grid.csv and MAP.grid.npz."),
    ] = None,
    targets: Annotated[
        list[str] | None, Option("--target", help="May repeat, and hold * or ?. Default: the latest scan.")
    ] = None,
    sources: Sources = None,
    since: Since = 0,
    limits: Annotated[
        tuple[float, float] | None, Option("--range", metavar="LOW HIGH", help="The ends of the scale.")
    ] = None,
    instrument: Annotated[
        str | None, Option(metavar="I", help="For spectra: a preset or a TOML file.")
    ] = None,
    models: ModelNames = None,
    positions: Positions = None,
    level: FileLevel = None,
    dark: Dark = None,
    shots_in: ShotsIn = None,
    columns: Columns = None,
    axis: FileAxis = None,
) -> None:
    """Draw a quantity, line or class over x and y, and save its grid. The daemon may be running."""
    from shotline.instruments.readers import ReadOptions
    from shotline.notebook.maps import make_map
    from shotline.plots import save
    from shotline.plots.maps import draw_map

    grids = grid or [out.with_name(f"{out.stem}.grid{suffix}") for suffix in (".csv", ".npz")]
    for path, suffixes in (out, (".png", ".svg", ".pdf")), *((each, (".csv", ".npz")) for each in grids):
        if path.suffix.lower() not in suffixes:
            raise InputError(f"{path}: expected a name that ends in {' or '.join(suffixes)}")
        if not path.parent.is_dir():
            raise InputError(f"{path.parent}: no such folder")
    if not instrument and (len(paths) > 1 or models or positions):
        raise InputError(
            "spectrum files, --model and --positions need --instrument. For a journal, give one DIR"
        )
    with stages() as progress:
        found = make_map(
            paths if instrument else paths[0],
            quantity,
            targets=targets or (),
            sources=sources or (),
            since=since,
            instrument=instrument,
            models=models or (),
            reading=ReadOptions(level, dark, shots_in, axis, positions, columns=columns),
            progress=progress,
        )
    save(draw_map(found, limits), out)
    for path in grids:
        found.save(path)
    notice(*found.remarks, f"{found.name}, {found.summary}", f"wrote {', '.join(map(str, [out, *grids]))}")
