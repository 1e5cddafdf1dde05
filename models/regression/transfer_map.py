"""The sparse linear map by which a transferred model sees spectra as its first instrument would."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.errors import InputError
from shotline.kernels.compiled import compiled
from shotline.kernels.vector import as_floats
from shotline.models.base import Model


@dataclass(frozen=True, eq=False)
class PointMap:
    """Compressed sparse rows: one for each fitted point, over the `points` that the model reads.

    `edges` are where the channels of the fitted points start, and where the last ends.
    """

    starts: Indices
    columns: Indices
    weights: Floats
    edges: Indices
    points: int

    @classmethod
    def of(cls, model: Model) -> Self:
        weights, points = model.array("map_weights", None), len(model.wavelength_nm)
        starts, edges = model.array("map_starts", None), model.array("map_edges", None)
        columns = model.array("map_columns", len(weights))
        for name, found, end in ("starts", starts, len(weights)), ("edges", edges, len(starts) - 1):
            if found[0] != 0 or found[-1] != end or (np.diff(found) < 0).any():
                raise InputError(f"the array map_{name} does not rise from 0 to {end}")
        if columns.min() < 0 or columns.max() > points - 1:
            raise InputError(f"the array map_columns leaves the range 0 to {points - 1}")
        return cls(starts.astype(np.intp), columns.astype(np.intp), weights, edges.astype(np.intp), points)

    def apply(self, spectra: Floats) -> Floats:
        """From (shots, points) to (shots, fitted points)."""
        if spectra.shape[1:] != (self.points,):
            raise InputError(f"spectra: found shape {spectra.shape}, expected (shots, {self.points})")
        mapped = np.empty((len(spectra), len(self.starts) - 1))
        _apply(
            as_floats(spectra), self.starts.view(np.uintp), self.columns.view(np.uintp), self.weights, mapped
        )
        return mapped


@compiled
def _apply(
    spectra: Floats,
    starts: np.typing.NDArray[np.uintp],
    columns: np.typing.NDArray[np.uintp],
    weights: Floats,
    mapped: Floats,
) -> None:
    """Unsigned indices spare the test for negative ones."""
    for shot in range(len(spectra)):
        for row in range(len(starts) - 1):
            value = 0.0
            for at in range(starts[row], starts[row + 1]):
                value += weights[at] * spectra[shot, columns[at]]
            mapped[shot, row] = value
