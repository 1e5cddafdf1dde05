"""A fast stand-in for a forward model: equations 3 to 13 of Hébert et al., "An Initial Exploration of
Bayesian Model Calibration for Estimating the Composition of Rocks and Soils on Mars".
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.models.emulator.gaussian_process import GaussianProcesses
from shotline.models.mcmc.parameter import Parameter, to_unit

LIMITS = {"parameters": 12, "runs": 2_000, "components": 64, "bins": 1_000_000}
LARGEST = 1e30
"""Squares and products of numbers up to this size cannot overflow."""

_PROCESS_SHAPES = {
    "design": ("runs", "parameters"),
    "lengths": ("components", "parameters"),
    "amplitude": ("components",),
    "nugget": ("components",),
    "coefficients": ("components", "runs"),
}
_OWN_SHAPES = {
    "centre": ("bins",),
    "basis": ("components", "bins"),
    "noise_variance": ("components",),
    "roughness": ("components",),
    "residual_variance": ("bins",),
    "worst_peakiness": (),
}
_POSITIVE = ("lengths", "amplitude", "nugget", "noise_variance", "residual_variance", "worst_peakiness")


def checked(name: str, values: ArrayLike, axes: Sequence[str], sizes: dict[str, int]) -> Floats:
    """Finite numbers whose named axes have the given sizes. An axis that is new is added to `sizes`."""
    array = np.asarray(values)
    if array.dtype.kind not in "fiu":
        raise InputError(f"{name}: found values of type {array.dtype}, expected real numbers")
    expected = ", ".join(f"{sizes[axis]} {axis}" if axis in sizes else axis for axis in axes)
    if array.ndim != len(axes) or any(
        sizes.setdefault(axis, size) != size for axis, size in zip(axes, array.shape, strict=True)
    ):
        raise InputError(f"{name}: found shape {array.shape}, expected ({expected})")
    for axis in axes:
        if axis in LIMITS and not 1 <= sizes[axis] <= LIMITS[axis]:
            raise InputError(f"{name}: found {sizes[axis]} {axis}, expected 1 to {LIMITS[axis]}")
    if not (np.abs(array) <= LARGEST).all():
        raise InputError(f"{name}: found NaN or a value beyond {LARGEST:g}, expected finite numbers")
    return np.asarray(array, dtype=np.float64, order="C")


def distinct(parameters: Sequence[Parameter]) -> tuple[Parameter, ...]:
    """The parameters, provided that no two share a name."""
    names = [each.name for each in parameters]
    if len(set(names)) < len(names):
        raise InputError(f"parameters: found the names {names}, expected each once")
    return tuple(parameters)


def project(basis: Floats, centred: Floats) -> Floats:
    """Equation 10: the least-squares weights (..., q) of centred features (..., bins)."""
    return np.asarray(np.linalg.solve(basis @ basis.T, basis @ centred.T).T, dtype=np.float64)


def residual_levels(residual: Floats, variance: Floats) -> tuple[Floats, Floats]:
    """The mean square of residuals (..., bins) over their variance, and the same judged from the median.

    More noise raises both. A few foreign lines raise only the first.
    """
    squares = residual**2 / variance
    return squares.mean(axis=-1), np.median(squares, axis=-1) / 0.455  # the median of chi-squared(1)


def normal_log_density(misfit: Floats, variance: Floats) -> Floats:
    """(n,) for independent normal misfits (n, q)."""
    return np.asarray(-0.5 * (misfit**2 / variance + np.log(2 * np.pi * variance)).sum(axis=-1))


@dataclass(frozen=True, eq=False)
class Emulator:
    """Features as a centre plus q basis spectra, whose weights are Gaussian processes of the parameters.

    Attributes:
        centre: (bins,), the mean of the training features.
        basis: (q, bins), in the features' own scale.
        noise_variance: (q,), what the noise of one observation adds to each weight.
        roughness: (q,), the variance of the forward model about each smooth process.
        residual_variance: (bins,), what an honest observation leaves outside the basis.
        worst_peakiness: (), the largest ratio of the two `residual_levels` that training showed.
    """

    parameters: tuple[Parameter, ...]
    processes: GaussianProcesses
    centre: Floats
    basis: Floats
    noise_variance: Floats
    roughness: Floats
    residual_variance: Floats
    worst_peakiness: Floats

    def arrays(self) -> dict[str, NDArray[Any]]:
        """All but the parameters, for `from_arrays`. The fit rounds the basis, so nothing is lost."""
        return (
            {name: getattr(self.processes, name) for name in _PROCESS_SHAPES}
            | {name: getattr(self, name) for name in _OWN_SHAPES}
            | {"basis": self.basis.astype(np.float32)}
        )

    @classmethod
    def from_arrays(cls, parameters: Sequence[Parameter], arrays: Mapping[str, NDArray[Any]]) -> Self:
        """Check and adopt the arrays of a file. Other keys are ignored."""
        sizes = {"parameters": len(parameters)}
        found = {}
        for name, axes in (_PROCESS_SHAPES | _OWN_SHAPES).items():
            if name not in arrays:
                raise InputError(f"emulator: found no array {name!r}, expected one of shape {axes}")
            found[name] = checked(f"emulator array {name!r}", arrays[name], axes, sizes)
        for name, least in (dict.fromkeys(_POSITIVE, 1 / LARGEST) | {"roughness": 0.0}).items():
            if (lowest := found[name].min()) < least:
                raise InputError(f"emulator array {name!r}: found {lowest:g}, expected at least {least:g}")
        if (rank := np.linalg.matrix_rank(found["basis"] @ found["basis"].T)) < sizes["components"]:
            raise InputError(f"emulator array 'basis': found rank {rank}, expected {sizes['components']}")
        processes = GaussianProcesses(**{name: found.pop(name) for name in _PROCESS_SHAPES})
        return cls(distinct(parameters), processes, **found)

    def weights(self, features: Floats) -> Floats:
        """(q,) for features (bins,)."""
        features = checked("features", features, ["bins"], {"bins": len(self.centre)})
        return project(self.basis, features - self.centre)

    def levels(self, features: Floats) -> tuple[Floats, Floats]:
        """The `residual_levels` of what the basis cannot make of features (bins,)."""
        residual = features - self.centre - self.weights(features) @ self.basis
        return residual_levels(residual, self.residual_variance)

    def predict(self, theta: Floats) -> tuple[Floats, Floats]:
        """The weights' mean and variance, each (n, q), at theta (n, p). The variance holds no noise."""
        mean, variance = self.processes.predict(self._points(theta))
        return mean, variance + self.roughness

    def spectrum(self, theta: Floats) -> Floats:
        """Features (bins,) at theta (p,), or (n, bins) at (n, p). Cheap: no matrix is factored."""
        features = self.centre + self.processes.mean(self._points(theta)) @ self.basis
        return features if np.ndim(theta) == 2 else features[0]

    def _points(self, theta: Floats) -> Floats:
        sizes = {"parameters": len(self.parameters)}
        return to_unit(self.parameters, checked("theta", np.atleast_2d(theta), ["n", "parameters"], sizes))
