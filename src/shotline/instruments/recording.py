"""One burst's frames in memory, whether read from a file or simulated."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Literal, Self

import numpy as np

from shotline.arrays import Counts, Floats, Mask
from shotline.instruments.meta import Meta
from shotline.plurals import counted

Level = Literal["raw", "dark-subtracted", "calibrated"]
"""How much preprocessing a frame has had already."""
Normalization = Literal["none", "l2", "total", "channel-sum"]
"""What a model divides a spectrum by."""


@dataclass(frozen=True, eq=False)
class Recording:
    """The spectra of one burst of laser shots, with its darks, as read from a file or simulated.

    `read_recording` and `read_bursts` return these. To make one from an array, pass it as `shots`.

    Attributes:
        shots: (shots, pixels), all channels side by side.
        wavelength_nm: (pixels,), or None where the file has no wavelength axis.
        level: "raw", "dark-subtracted" or "calibrated". None where the file does not say.
        darks: a pair for each dark: the number of shots before it, and its frame (pixels,).
        format: the kind of file, in a few words.
        channel_pixels: the length of each channel, where the file tells.
        targets: a name for each shot, where the file is a table of different samples.
        simulated: the simulator made it, so a model trained on it must say so.
        saturated: (shots, pixels), the pixels that the file marks as saturated. None where it marks none.
        meta: the housekeeping of the whole burst.
        shot_meta: that of each shot, where it differs between them.
        times: (shots,), when each shot was fired, in seconds since 1970. None where the file does not say.
        burst_each_row: rows with the same one of `targets` are separate spots, and not shots of one burst.
        columns: for a table, each column's label and what it was taken for.
    """

    shots: Counts
    wavelength_nm: Floats | None = None
    level: Level | None = None
    darks: list[tuple[int, Counts]] = field(default_factory=list)
    format: str = ""
    channel_pixels: tuple[int, ...] | None = None
    targets: tuple[str, ...] | None = None
    simulated: bool = False
    saturated: Mask | None = None
    meta: Meta = field(default_factory=dict)
    shot_meta: tuple[Meta, ...] | None = None
    times: Floats | None = None
    burst_each_row: bool = False
    columns: tuple[tuple[str, str], ...] = ()

    def __repr__(self) -> str:
        facts = [f"shots {self.shots.shape}"]
        if self.wavelength_nm is not None:
            facts.append(f"{self.wavelength_nm.min():.1f} to {self.wavelength_nm.max():.1f} nm")
        if self.darks:
            facts.append(counted(len(self.darks), "dark"))
        return f"<Recording: {', '.join(filter(None, [*facts, self.level, self.format]))}>"

    def mean_less_dark(self) -> Floats:
        """(pixels,): the mean of the shots, less the mean of the darks if there are any."""
        mean: Floats = self.shots.mean(axis=0, dtype=np.float64)
        if self.darks:
            mean -= np.mean([dark for _, dark in self.darks], axis=0)
        return mean

    def part(self, shots: slice | list[int]) -> Self:
        """With only these shots. The darks stay as they are."""
        rows = range(len(self.shots))[shots] if isinstance(shots, slice) else shots
        return replace(
            self,
            shots=self.shots[shots],
            targets=self.targets and tuple(self.targets[row] for row in rows),
            saturated=None if self.saturated is None else self.saturated[shots],
            shot_meta=self.shot_meta and tuple(self.shot_meta[row] for row in rows),
            times=None if self.times is None else self.times[shots],
        )

    def bursts(self, name: str) -> list[tuple[str, Self]]:
        """Itself under that name or, for a table of samples, a burst for each, in the table's order."""
        if self.targets is None:
            return [(name, self)]
        rows_of = defaultdict(list)
        for row, target in enumerate(self.targets):
            rows_of[target, row if self.burst_each_row else 0].append(row)
        unnamed = replace(self, targets=None)
        return [(target, unnamed._burst_of(rows)) for (target, _), rows in rows_of.items()]

    def _burst_of(self, rows: list[int]) -> Self:
        """These shots, with the darks that serve them. Housekeeping that they share becomes the burst's."""
        places = sorted({at for at, _ in self.darks})
        serving = {places[max(bisect_right(places, row) - 1, 0)] for row in rows} if places else ()
        darks = [(bisect_left(rows, at), dark) for at, dark in self.darks if at in serving]
        burst = self.part(rows)
        first, *others = burst.shot_meta or [{}]
        shared = {key: value for key, value in first.items() if all(o.get(key) == value for o in others)}
        own = tuple({k: v for k, v in each.items() if k not in shared} for each in (first, *others))
        return replace(burst, darks=darks, meta=self.meta | shared, shot_meta=own if any(own) else None)
