"""A polynomial table of a smooth function over a box."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander

from shotline.arrays import Floats, Indices


@dataclass(frozen=True, eq=False)
class ChebyshevTable:
    """A box (2, p), the degree of each term along each axis (p, terms), and coefficients (q, terms)."""

    box: Floats
    degrees: Indices
    coefficients: Floats

    @classmethod
    def fit(cls, function: Callable[[Floats], Floats], box: Floats, order: int) -> Self:
        """Tabulate a function from (n, p) to (n, q), on `order` Chebyshev nodes along each axis."""
        low, high = box
        shape = (order,) * len(low)
        nodes = chebpts1(order)
        grid = np.indices(shape).reshape(len(low), -1)
        values = function(low + (high - low) * (nodes[grid.T] + 1) / 2).reshape(*shape, -1)
        transform = np.linalg.inv(chebvander(nodes, order - 1))
        for _ in shape:
            values = np.tensordot(values, transform, (0, 1))
        # Terms of high degree along several axes at once are most of the work and next to none of the sum.
        kept = grid.sum(axis=0) <= order
        return cls(box, grid[:, kept], values.reshape(len(values), -1)[:, kept])

    def __call__(self, points: Floats) -> Floats:
        """(n, q) at points (n, p) within the box."""
        low, high = self.box
        scaled = (2 * points - low - high) / (high - low)
        polynomials = chebvander(scaled.T, self.degrees.max()).transpose(0, 2, 1)
        values = np.empty((len(self.coefficients), len(points)))
        size = max(32, 40_000 // self.degrees.shape[1])
        for start in range(0, len(points), size):
            batch = polynomials[:, :, start : start + size]
            terms = batch[0][self.degrees[0]]
            for along, degrees in zip(batch[1:], self.degrees[1:], strict=True):
                terms *= along[degrees]
            values[:, start : start + size] = self.coefficients @ terms
        return values.T
