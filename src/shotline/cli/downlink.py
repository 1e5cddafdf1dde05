"""Commands for the downlink."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from shotline.cli.display import notice, print_json, print_table, stages
from shotline.cli.options import Journal, Json
from shotline.cli.result_text import print_results
from shotline.downlink import XTCE
from shotline.plurals import counted


def pack(
    folder: Journal,
    budget_kb: Annotated[
        float, Option(metavar="N", help="The most that the pass may take. 1 kB is 1,000 bytes.")
    ],
    out: Annotated[Path, Option(metavar="FILE", help="A new file for the packets.")],
    bursts: Annotated[
        list[str] | None,
        Option(
            "--burst",
            metavar="B",
            help="Send all of this burst, even again: a seq, name or target. May repeat.",
        ),
    ] = None,
    state: Annotated[
        Path | None, Option(metavar="FOLDER", help="Where to remember what was sent. Default: DIR/downlink.")
    ] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace FILE if it exists.")] = False,
    as_json: Json = False,
) -> None:
    """Fill a byte budget with the most useful of what has not been sent. The daemon may be running."""
    from shotline.downlink.packing import pack_downlink

    with stages(shown=not as_json) as progress:
        done = pack_downlink(
            folder, budget_kb, out, bursts=bursts or (), state=state, overwrite=overwrite, progress=progress
        )
    notice(*done.remarks)
    if as_json:
        return print_json(asdict(done))
    if not done.size_bytes:
        return print(f"Everything has been sent, so {out} is empty.")
    rows = (
        {"product": name, "completed": done.products.get(name, 0), "bytes": size}
        for name, size in done.bytes_by_product.items()
    )
    print_table(("product", "completed", "bytes"), rows, f"Pass {done.number}")
    left = "More waits for the next pass" if done.waiting else "Nothing more waits"
    return print(f"{done.size_bytes} of {done.budget_bytes} bytes. {left}.")


def unpack(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Passes, in any order.")],
    journal: Annotated[
        Path | None, Option("--journal", "--out", metavar="DIR", help="Make or extend a ground journal.")
    ] = None,
    instrument: Annotated[
        str | None, Option(metavar="I", help="The one on board, unless it is a preset or has come down.")
    ] = None,
    models: Annotated[
        list[str] | None, Option("--model", metavar="M", help="One on board that is not shipped. May repeat.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Print the results that passes hold, and say what was lost."""
    from shotline.downlink.unpacking import unpack_downlink

    with stages(shown=not as_json) as progress:
        unpacked = unpack_downlink(
            files, journal, instrument=instrument, models=models or (), progress=progress
        )
    print_results(unpacked.results, as_json)
    results, bursts = counted(len(unpacked.results), "result"), counted(len(unpacked.frames), "burst")
    spectra = counted(len(unpacked.spectra), "mean spectrum", "mean spectra")
    notice(f"{results}, {spectra} and the raw frames of {bursts}.", *unpacked.remarks)


def xtce() -> None:
    """Print the path of the XTCE file that describes the packets."""
    print(XTCE)


COMMANDS = pack, unpack, xtce
