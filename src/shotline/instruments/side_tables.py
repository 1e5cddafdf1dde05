"""The CSV tables that lie beside an instrument file, which names them."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path

from shotline.atomic_write import draft_of

SideTables = dict[Path, str]
"""Each one's text."""


def add_wavelengths(tables: SideTables, out: Path, channel: str, axis_nm: Iterable[float]) -> str:
    """Add a channel's axis to the `tables` of the instrument file `out`, and give the table's file name.

    The name is free, or is that of a file which holds this very table.
    """
    text = "pixel,wavelength_nm\n" + "".join(f"{pixel},{nm!r}\n" for pixel, nm in enumerate(axis_nm))
    name = re.sub(r"[^\w-]", "_", channel)
    names = chain([name], (f"{name}-{number}" for number in count(2)))
    paths = (out.with_suffix(f".{each}.csv") for each in names)
    path = next(each for each in paths if each not in tables and _can_hold(each, text))
    tables[path] = text
    return path.name


def _can_hold(path: Path, text: str) -> bool:
    return not os.path.lexists(path) or (path.is_file() and path.read_bytes() == text.encode())


@contextmanager
def written(tables: SideTables) -> Iterator[None]:
    """Write those that are new, and delete them again if the block fails to write the instrument file."""
    new = [path for path in tables if not path.exists()]
    try:
        for path in new:
            with draft_of(path) as draft:
                draft.write_text(tables[path], encoding="utf-8", newline="\n")
        yield
    except BaseException:
        for path in new:
            path.unlink(missing_ok=True)
        raise
