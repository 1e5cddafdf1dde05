"""One burst's frames in memory, whether read from a file or simulated."""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

from shotline.arrays import Counts, Floats, Mask

Level = Literal["raw", "dark-subtracted", "calibrated"]
"""How much of the chain a frame has been through already."""


@dataclass(frozen=True, eq=False)
class Recording:
    """The shots of one burst, with its darks.

    Attributes:
        shots: (shots, pixels), all channels side by side.
        wavelength_nm: (pixels,), or None where the file has no wavelength axis.
        level: None where the file does not say.
        darks: each dark (pixels,), after the number of shots that came before it.
        format: the kind of file, in a few words.
        channel_pixels: the length of each channel, where the file tells.
        targets: a name for each shot, where the file is a table of different samples.
        simulated: the simulator made it, so a model trained on it must say so.
        saturated: (shots, pixels), the pixels that the file marks as saturated. None where it marks none.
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

    def part(self, shots: slice) -> Self:
        """With only these shots. The darks stay as they are."""
        return replace(
            self,
            shots=self.shots[shots],
            targets=self.targets and self.targets[shots],
            saturated=None if self.saturated is None else self.saturated[shots],
        )

    def bursts(self, name: str) -> list[tuple[str, Self]]:
        """Itself under that name or, for a table of samples, a burst of one shot for each."""
        if self.targets is None:
            return [(name, self)]
        unnamed = replace(self, targets=None)
        return [(target, unnamed.part(slice(row, row + 1))) for row, target in enumerate(self.targets)]
