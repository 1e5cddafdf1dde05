"""Arguments and options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from shotline.errors import InputError
from shotline.instruments.recording import Level

if TYPE_CHECKING:
    from shotline.archiving.export import Format
    from shotline.instruments.readers import ReadOptions


def model_out(out: Path | None) -> Path | None:
    """Checked before the work, which can take minutes."""
    if out and not out.parent.is_dir():
        raise InputError(f"{out.parent}: no such folder")
    if out and out.is_dir():
        raise InputError(f"--out {out}: found a folder, expected a file name such as silica.npz")
    return out


Files = Annotated[list[Path], Argument(metavar="FILE...", help="Spectrum files.")]
InstrumentName = Annotated[
    str, Option("--instrument", metavar="I", help="A preset (marscode, chemcam, supercam) or a TOML file.")
]
ModelNames = Annotated[
    list[str] | None,
    Option(
        "--model", metavar="M", help="A model file or a shipped model. May repeat. Default: the instrument's."
    ),
]
LineNames = Annotated[
    list[str] | None,
    Option(
        "--line",
        metavar="LINE",
        help='Measure a line ("Li 670.8"), an element\'s best lines ("Sr") or a ratio '
        '("Zn 481.05/Cu 521.82"). May repeat.',
    ),
]
ModelOut = Annotated[
    Path, Option(metavar="M", callback=model_out, help="The model file to write, such as silica.npz.")
]
Journal = Annotated[Path, Argument(metavar="DIR", help="The folder that `serve --data` writes.")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Use this Dask cluster, not local processes.")
]
Workers = Annotated[int | None, Option(min=1, max=256, help="Local processes. Default: one for each core.")]
Daemon = Annotated[str, Option(metavar="HOST:PORT", help="The daemon's address.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
FileLevel = Annotated[
    Level | None,
    Option(
        "--level",
        help="What has been done to the frames. Default: what the file says, or else the instrument.",
    ),
]
ShotsIn = Annotated[
    Literal["rows", "columns"] | None,
    Option(help="How the shots lie in a table, where the file leaves it open."),
]
FileAxis = Annotated[
    Literal["wavelength", "pixel", "none"] | None,
    Option("--axis", help="What a table's axis holds, where the file leaves it open."),
]
Columns = Annotated[
    str | None,
    Option(
        metavar="SHOTS,dark=DARK",
        help="A table's shots and darks by name or number, as in Probe,dark=Dunkel or 3-12,dark=2. "
        "Default: the instrument's file_columns, or else what the file shows.",
    ),
]
Dark = Annotated[Path | None, Option(metavar="FILE", help="Darks for raw files that hold none.")]
Positions = Annotated[
    Path | None,
    Option(
        metavar="TABLE", help="Each file's x, y and other housekeeping. Default: positions.csv beside it."
    ),
]
Target = Annotated[
    str | None,
    Option(metavar="NAME", help="Name all bursts so, as the points of one target. Default: by file."),
]
Spectra = Annotated[
    bool, Option("--spectra", help="Put the clean spectrum in each shot's and burst's result.")
]
Sources = Annotated[list[str] | None, Option("--source", help="Only this source. May repeat.")]
Targets = Annotated[list[str] | None, Option("--target", help="Only this target. May repeat.")]
Since = Annotated[int, Option(min=0, metavar="N", help="Start after result number N.")]
Types = Annotated[list[str] | None, Option("--type", help="Such as burst. May repeat.")]
Titanium = Annotated[
    bool, Option("--titanium", help="The target is titanium: measure drift and keep it for later bursts.")
]


def read_options(
    level: Level | None, shots_in: ShotsIn, columns: Columns, axis: FileAxis = None, dark: Path | None = None
) -> "ReadOptions":
    from shotline.instruments.readers import ReadOptions

    return ReadOptions(level, dark, shots_in, axis, columns=columns)


def span_nm(text: str) -> tuple[float, float]:
    """`240-340`, or `240:340`."""
    try:
        first, last = map(float, text.replace(":", "-").replace("–", "-").split("-"))
    except ValueError:
        raise InputError(f"found the range {text!r:.40}, expected two wavelengths such as 240-340") from None
    return first, last


def one_format(form: "Format | None", as_json: bool) -> "Format | None":
    if as_json and form not in (None, "jsonl"):
        raise InputError(f"found both --json and --format {form}, expected one of them")
    return "jsonl" if as_json else form
