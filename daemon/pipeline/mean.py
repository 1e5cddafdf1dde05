"""The mean of a burst's frames."""

from functools import cached_property
from typing import Self

import numpy as np

from shotline.arrays import Floats, Indices, Mask
from shotline.daemon.protocol.wire import Fields

SATURATED_SHARE = 0.1
"""A point that is saturated in no more than this share of the shots hardly lowers their mean."""


class Mean:
    """The mean of spectra, summed one by one so that it does not depend on how they were batched.

    Attributes:
        bits: the flags that any of them had.
    """

    def __init__(self, points: int) -> None:
        self._points = points
        self.count = 0
        self.bits = 0
        self._has_masks = False

    @cached_property
    def total(self) -> Floats:
        """Made when first used, since most of a burst's means stay empty."""
        return np.zeros(self._points)

    @cached_property
    def _saturated_counts(self) -> Indices:
        return np.zeros(self._points, np.intp)

    def add(self, spectrum: Floats, bits: int = 0, saturated: Mask | None = None) -> None:
        self.total += spectrum
        self.count += 1
        self.bits |= bits
        if saturated is not None:
            self._saturated_counts += saturated
            self._has_masks = True

    def __add__(self, other: Self) -> Self:
        both = type(self)(self._points)
        both.total, both.count = self.total + other.total, self.count + other.count
        both.bits = self.bits | other.bits
        both._saturated_counts = self._saturated_counts + other._saturated_counts
        both._has_masks = self._has_masks or other._has_masks
        return both

    def snapshot(self) -> Fields | None:
        """What `restore` takes, as msgpack can hold it."""
        if not self.count:
            return None
        total = self.total.astype("<f8").tobytes()
        saturated = self._saturated_counts.astype("<u4").tobytes() if self._has_masks else None
        return {"total": total, "count": self.count, "bits": self.bits, "saturated": saturated}

    def restore(self, snapshot: Fields | None) -> None:
        if snapshot:
            self.total[:] = np.frombuffer(snapshot["total"], "<f8")
            self.count, self.bits = snapshot["count"], snapshot["bits"]
            if snapshot["saturated"]:
                self._saturated_counts[:] = np.frombuffer(snapshot["saturated"], "<u4")
                self._has_masks = True

    @property
    def value(self) -> Floats:
        return self.total / self.count

    @property
    def saturated(self) -> Mask | None:
        """(points,): where the mean is only a lower bound. None if nowhere."""
        if not self._has_masks:
            return None
        saturated = self._saturated_counts > SATURATED_SHARE * self.count
        return saturated if saturated.any() else None
