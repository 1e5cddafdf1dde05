"""A burst's usable shots, summed in groups, since only its end tells which of them stand for the target."""

from collections.abc import Sequence

from shotline.arrays import Floats, Mask
from shotline.daemon.pipeline.mean import Mean
from shotline.daemon.pipeline.novelty import SURFACE_SHOTS, signature
from shotline.daemon.protocol.wire import Fields
from shotline.flags import Flag

GROUPS = GOOD, CLEANING, OUT_OF_DOMAIN, TOO_SATURATED = range(4)


def group_of(model_flags: Sequence[Flag]) -> int:
    """For a shot that is no cleaning shot."""
    if not model_flags:  # as is usual, and an enum's members are slow to look up
        return GOOD
    if Flag.TOO_SATURATED in model_flags:
        return TOO_SATURATED
    return OUT_OF_DOMAIN if Flag.OUT_OF_DOMAIN in model_flags else GOOD


class ShotGroups:
    """The mean of each of the `GROUPS`, and the sum of the `SURFACE_SHOTS`."""

    def __init__(self, points: int) -> None:
        self._means = [Mean(points) for _ in GROUPS]
        self._surface = Mean(points)

    def add(self, group: int, number: int, spectrum: Floats, bits: int, saturated: Mask | None) -> None:
        """The shot with this `number`. The rest is as for `Mean.add`."""
        self._means[group].add(spectrum, bits, saturated)
        if number in SURFACE_SHOTS:
            self._surface.add(spectrum)

    def filled(self, groups: Sequence[int]) -> list[int]:
        """Those of the `groups` that have a shot."""
        return [group for group in groups if self._means[group].count]

    def of_target(self, is_scan: bool) -> list[int]:
        """A few shots that a model withheld stay out. Where they are the rule, they are the target.

        A scan has no cleaning shots, though its first were set aside until it moved.
        """
        if is_scan:
            return self.filled(GROUPS)
        if self._means[OUT_OF_DOMAIN].count > self._means[GOOD].count:
            return [GOOD, OUT_OF_DOMAIN]
        return self.filled([GOOD, TOO_SATURATED])[:1]

    def mean(self, groups: Sequence[int]) -> Mean:
        """Of all the shots of these groups."""
        means = [self._means[group] for group in groups] or [Mean(0)]
        return sum(means[1:], means[0])

    def signature(self, is_scan: bool) -> bytes | None:
        """What novelty compares. Shots that a model withheld count too, so that it needs no model."""
        mean = self.mean(self.filled([GOOD, OUT_OF_DOMAIN, TOO_SATURATED]) or [CLEANING])
        return signature(mean.total, self._surface.total if self._surface.count and not is_scan else None)

    def snapshot(self) -> list[Fields | None]:
        """What `restore` takes, as msgpack can hold it."""
        return [mean.snapshot() for mean in (*self._means, self._surface)]

    def restore(self, snapshot: Sequence[Fields | None]) -> None:
        for mean, stored in zip((*self._means, self._surface), snapshot, strict=True):
            mean.restore(stored)
