"""What a reader is given: the file, and the user's options."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from numpy.typing import ArrayLike

from shotline.instruments.readers.meaning.axis import Axis
from shotline.instruments.readers.meaning.roles import UsualColumns
from shotline.instruments.readers.text.block import Block, find_block
from shotline.instruments.readers.text.cells import read_start
from shotline.instruments.readers.text.layout import ShotsIn
from shotline.instruments.recording import Level


@dataclass(frozen=True)
class ReadOptions:
    """What the user says about files that do not say it themselves.

    A reader uses `shots_in`, `axis` and `columns`. The others apply when a recording meets an instrument.

    Attributes:
        level: how much preprocessing the frames have had.
        dark: a file of darks, or an array (darks, pixels), for files that hold none.
        shots_in: whether each shot is one of the "rows" or "columns" of a table.
        axis: whether the axis holds "wavelength" or "pixel", or "none" if the first numbers are a shot.
        positions: a table with a row for each file, in place of a `positions.csv` beside them.
        target: one name for all bursts, which are then its points. Each keeps its own as the meta `point`.
        columns: a table's shots and darks by name or number, as in "Probe,dark=Dunkel" or "3-12,dark=2".
    """

    level: Level | None = None
    dark: str | Path | ArrayLike | None = None
    shots_in: ShotsIn | None = None
    axis: Axis | None = None
    positions: str | Path | None = None
    target: str | None = None
    columns: str | None = None

    def with_columns(self, kept: str | None) -> Self:
        """With an instrument's `file_columns`, unless the user picks others."""
        return replace(self, columns=self.columns or (UsualColumns(kept) if kept else None))


class SpectrumFile:
    """A file of unknown format. `start` is its first 1,024 bytes."""

    def __init__(self, path: Path) -> None:
        self.path, self.start = path, read_start(path)

    @cached_property
    def block(self) -> Block:
        """The header and rows of a text file, found once for all readers. Any other raises `InputError`."""
        return find_block(self.path)
