"""Writing an instrument file that extends another with a calibration."""

import os
import textwrap
from pathlib import Path

import tomlkit

from shotline.arrays import Floats
from shotline.atomic_write import draft_of
from shotline.errors import InputError
from shotline.instruments.files import PRESETS
from shotline.instruments.side_tables import written
from shotline.settings import Tables, locate


def check_new(*paths: Path) -> None:
    """Any existing file may be one that the instrument extends or refers to, so none is replaced."""
    for path in paths:
        if path.exists():
            raise InputError(f"{path} exists. Give --out a new name, or delete the file")


def write_extension(out: Path, parent: str | Path, comment: str, tables: Tables) -> None:
    """`parent` is a preset or a file, which is named relative to `out` so that the two can move together."""
    check_new(out)
    path = locate(parent, PRESETS, ".toml")
    relative = Path(os.path.relpath(path.parent.resolve() / path.name, out.parent.resolve())).as_posix()
    extends = path.stem if path.parent == PRESETS else relative if "/" in relative else f"./{relative}"
    heading = "".join(f"# {line}\n" for line in textwrap.wrap(comment, 100))
    with draft_of(out) as draft:
        draft.write_text(heading + tomlkit.dumps({"extends": extends} | tables), encoding="utf-8")


def write_gain(out: Path, parent: str | Path, gain: Floats) -> None:
    """The instrument file `out`, and beside it the table of `gain` (active pixels,)."""
    table = out.with_suffix(".gain.csv")
    check_new(out, table)
    rows = "".join(f"{pixel},{value:.6g}\n" for pixel, value in enumerate(gain))
    comment = "Gain from a lamp: counts times gain is photon radiance, on a relative scale."
    with written({table: "pixel,gain\n" + rows}):
        write_extension(out, parent, comment, {"gain": table.name})
