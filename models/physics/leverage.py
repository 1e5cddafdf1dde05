"""The slopes of a spectrum's groups by the discrepancy: a wide matrix that is nearly empty."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.kernels.compiled import compiled


@dataclass(frozen=True, eq=False)
class Leverage:
    """A matrix (groups, discrepancy). Each part and each pedestal acts on one group only.

    Attributes:
        part_group, parts: (parts,), each one's group and slope.
        middle: (groups, unknowns + exponents).
        pedestals: (groups,), the diagonal.
    """

    part_group: Indices
    parts: Floats
    middle: Floats
    pedestals: Floats

    def __matmul__(self, right: Floats) -> Floats:
        """For `right` (discrepancy,) or (discrepancy, columns)."""
        if right.ndim == 1:
            return (self @ right[:, None])[:, 0]
        return self._add_entries(self.middle @ right[self._middle], right)

    def through(self, covariance: Floats) -> tuple[Floats, Callable[[Floats], Floats]]:
        """L C Lᵀ (groups, groups), and a function that gives C Lᵀ x for x (groups,).

        L C is never formed, as its middle alone would cost more than all this.
        """
        of_entries = self._add_entries(np.zeros((len(self.pedestals), len(covariance))), covariance)
        of_middle = covariance[self._middle]
        return (
            self @ of_entries.T + self @ of_middle.T @ self.middle.T,
            lambda pull: pull @ of_entries + pull @ self.middle @ of_middle,
        )

    def of_parts(self, right: Floats) -> Floats:
        """The block of the parts times `right` (parts, columns)."""
        product = np.zeros((len(self.pedestals), right.shape[1]))
        _add_rows(product, self.part_group, self.parts, right, np.arange(len(self.parts)))
        return product

    def add_transposed(self, total: Floats, right: Floats) -> None:
        """Add the transpose times `right` (groups, columns) to `total` (discrepancy, columns)."""
        total[self._middle] += self.middle.T @ right
        places, groups, slopes = self._entries
        _add_rows(total, places, slopes, right, groups)

    def _add_entries(self, total: Floats, right: Floats) -> Floats:
        places, groups, slopes = self._entries
        _add_rows(total, groups, slopes, right, places)
        return total

    @property
    def _middle(self) -> slice:
        return slice(len(self.parts), len(self.parts) + self.middle.shape[1])

    @cached_property
    def _entries(self) -> tuple[Indices, Indices, Floats]:
        """The columns, rows and values outside the middle."""
        groups = np.arange(len(self.pedestals))
        places = np.concatenate([np.arange(len(self.parts)), self._middle.stop + groups])
        return places, np.concatenate([self.part_group, groups]), np.concatenate([self.parts, self.pedestals])


@compiled
def _add_rows(total: Floats, into: Indices, factors: Floats, source: Floats, rows: Indices) -> None:
    for entry in range(len(factors)):
        target, row, factor = np.uintp(into[entry]), np.uintp(rows[entry]), factors[entry]
        for column in range(total.shape[1]):
            total[target, column] += factor * source[row, column]
