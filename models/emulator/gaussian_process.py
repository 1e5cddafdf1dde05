"""Prediction by Gaussian processes that share one design: equations 5 to 7 of Hébert et al."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import blas, lapack

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.kernels.vector import decay


def squared_offsets(points: Floats, design: Floats) -> Floats:
    """(p, n, runs) from points (n, p) and design (runs, p)."""
    return np.square(np.subtract(points.T[:, :, None], design.T[:, None, :], order="C"))


def correlation(squares: Floats, lengths: Floats) -> Floats:
    """The squared exponential (..., n, runs), from squared offsets (p, n, runs) and lengths (..., p)."""
    values: Floats = (-0.5 / lengths**2) @ squares.reshape(len(squares), -1)
    decay(values.reshape(-1))
    return values.reshape(lengths.shape[:-1] + squares.shape[1:])


def cholesky(correlations: Floats, nugget: float) -> Floats:
    """The lower factor of correlations (runs, runs) with the nugget on their diagonal."""
    matrix = correlations.copy().T
    np.fill_diagonal(matrix, 1 + nugget)
    factor, failed = lapack.dpotrf(matrix, lower=True, overwrite_a=True)
    if failed:
        raise InputError(f"emulator: a nugget of {nugget:g} leaves the correlations singular, expected more")
    return np.asarray(factor)


@dataclass(frozen=True, eq=False)
class GaussianProcesses:
    """q processes with mean zero over the unit box.

    Attributes:
        design: (runs, p).
        lengths: (q, p).
        amplitude: (q,), the marginal variance.
        nugget: (q,), the variance of the training runs' scatter, as a share of the amplitude.
        coefficients: (q, runs), the training values times the inverse of their correlation matrix.
    """

    design: Floats
    lengths: Floats
    amplitude: Floats
    nugget: Floats
    coefficients: Floats

    def mean(self, points: Floats) -> Floats:
        """(n, q) at points (n, p). It needs no matrix of runs by runs."""
        mean = np.empty((len(points), len(self.lengths)))
        for rows, squares in self._batches(points, 8):
            mean[rows] = (correlation(squares, self.lengths) @ self.coefficients[:, :, None])[..., 0].T
        return mean

    def slopes(self, points: Floats) -> tuple[Floats, Floats]:
        """The mean (n, q) and its derivatives (n, q, p), for a few points."""
        terms = correlation(squared_offsets(points, self.design), self.lengths) * self.coefficients[:, None]
        terms = terms.transpose(1, 0, 2)
        return terms.sum(axis=2), terms @ (self.design - points[:, None]) / self.lengths**2

    def predict(self, points: Floats) -> tuple[Floats, Floats]:
        """The mean and the variance of the smooth function, without the nugget, each (n, q)."""
        mean, explained = np.empty((2, len(points), len(self.lengths)))
        for rows, squares in self._batches(points, 128):
            for k, inverse in enumerate(self._inverse_factors):
                near = correlation(squares, self.lengths[k])
                mean[rows, k] = near @ self.coefficients[k]
                whitened = blas.dtrmm(1.0, inverse, near.T, lower=True, overwrite_b=True)
                explained[rows, k] = np.einsum("ij,ij->j", whitened, whitened)
        return mean, self.amplitude * np.maximum(1 - explained, 0)

    @cached_property
    def design_mean(self) -> Floats:
        """The mean (runs, q) at the design's own points."""
        return self.mean(self.design)

    @cached_property
    def typical_variance(self) -> Floats:
        """The variance (q,), as a median over the box."""
        points = np.random.default_rng(0).random((64, self.design.shape[1]))
        return np.asarray(np.median(self.predict(points)[1], axis=0))

    @cached_property
    def _inverse_factors(self) -> list[Floats]:
        squares = squared_offsets(self.design, self.design)
        return [
            lapack.dtrtri(cholesky(correlation(squares, lengths), nugget), lower=True, overwrite_c=True)[0]
            for lengths, nugget in zip(self.lengths, self.nugget, strict=True)
        ]

    def _batches(self, points: Floats, size: int) -> Iterator[tuple[slice, Floats]]:
        """Few enough points at a time for their correlations to stay in the cache."""
        for start in range(0, len(points), size):
            rows = slice(start, start + size)
            yield rows, squared_offsets(points[rows], self.design)
