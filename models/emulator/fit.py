"""Fit an emulator to the runs of a forward model."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

import numpy as np
from scipy.linalg import eigh, lapack

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.models.emulator.gaussian_process import (
    GaussianProcesses,
    cholesky,
    correlation,
    squared_offsets,
)
from shotline.models.emulator.surrogate import LIMITS, Emulator, checked, distinct, project, residual_levels
from shotline.models.mcmc.modes import climb
from shotline.models.mcmc.parameter import Parameter, to_unit
from shotline.threads import one_thread

LENGTHS = (0.02, 50.0)
NUGGETS = (1e-10, 1e3)
NOISE_SAMPLES_PER_COMPONENT = 4


def fit_emulator(
    parameters: Sequence[Parameter],
    design: Floats,
    features: Floats,
    components: int,
    *,
    noise_precision: float | None = None,
    noise: Floats | None = None,
    progress: Callable[[], None] | None = None,
) -> Emulator:
    """Find the basis and fit a process to each weight. Give either `noise_precision` or `noise`.

    Args:
        design: (runs, p), in natural units.
        features: (runs, bins), on the log scale.
        noise_precision: of white noise on the features, once they are divided by their overall deviation.
        noise: (samples, bins), examples of one observation's features less their expectation. The
            training features may then carry such noise too, whole or averaged.
        progress: called once for each component.
    """
    parameters = distinct(parameters)
    sizes = {"parameters": len(parameters)}
    design = to_unit(parameters, checked("design", design, ["runs", "parameters"], sizes))
    features = checked("features", features, ["runs", "bins"], sizes)
    if np.abs(design - 0.5).max() > 0.5 + 1e-9:
        raise InputError("design: found a run outside the parameters' ranges, expected all within them")
    most = min(sizes["runs"] - 1, sizes["bins"], LIMITS["components"])
    if not 1 <= components <= most:
        raise InputError(f"components: found {components}, expected 1 to {most}")
    if (noise is None) == (noise_precision is None):
        raise InputError("noise and noise_precision: found both or neither, expected one")
    if noise_precision is not None and not 0 < noise_precision < np.inf:
        raise InputError(f"noise_precision: found {noise_precision}, expected a positive number")
    if noise is not None:
        noise = checked("noise", noise, ["samples", "bins"], sizes)
        if len(noise) < (least := NOISE_SAMPLES_PER_COMPONENT * components):
            raise InputError(f"noise: found {len(noise)} samples, expected at least {least}")

    with one_thread():
        centre = features.mean(axis=0)
        centred = features - centre
        basis = _principal_basis(centred, components)
        weights = project(basis, centred)
        residual = centred - weights @ basis

        if noise is None:
            assert noise_precision is not None
            white = centred.var() / noise_precision
            basis = _rounded(basis)
            noise_variance = white / np.square(basis).sum(axis=1)
            residual_variance = np.square(residual).mean(axis=0) + white
            examples = residual + np.random.default_rng(0).normal(0, np.sqrt(white), residual.shape)
        else:
            noise_weights = project(basis, noise)
            noise_residual = noise - noise_weights @ basis
            weights = _without_own_noise(weights, basis, residual, noise_residual)
            noise_variance, rotation = _diagonal_noise(noise_weights)
            basis, weights = _rounded(rotation.T @ basis), weights @ rotation
            residual_variance = np.maximum(np.square(residual).mean(0), np.square(noise_residual).mean(0))
            # A bin that never moved in training, such as a clipped one, must not condemn a burst.
            residual_variance += 0.1 * np.median(residual_variance) + 1e-6 * np.square(noise).mean()
            examples = np.vstack([residual, noise_residual])

        processes = fit_processes(design, weights, progress)

    scatter = processes.amplitude * processes.nugget
    # Noisy runs put their noise into the nugget, and the likelihood counts noise already.
    roughness = scatter if noise is None else np.maximum(scatter - noise_variance, 0)
    level, broad_level = residual_levels(examples, residual_variance)
    peakiness = np.asarray(np.max(level / np.maximum(broad_level, 1), initial=1))
    return Emulator(
        parameters, processes, centre, basis, noise_variance, roughness, residual_variance, peakiness
    )


def fit_processes(
    design: Floats, values: Floats, progress: Callable[[], None] | None = None
) -> GaussianProcesses:
    """A maximum-likelihood process for each column of values (runs, q), on a design in the unit box."""
    p = design.shape[1]
    squares = squared_offsets(design, design)
    low, high = np.log([LENGTHS] * p + [NUGGETS]).T

    # The likelihood has a false summit where all is noise. A coarse grid, factored once, steers clear.
    grid = np.log([[length] * p + [nugget] for length, nugget in product((0.15, 0.4, 1), (1e-7, 1e-4, 0.1))])
    heights = [_profile(correlation(squares, np.exp(at[:-1])), np.exp(at[-1]), values)[0] for at in grid]

    fits = []
    for column, start in zip(values.T, grid[np.argmax(heights, axis=0)], strict=True):
        expand = partial(_expand, squares=squares, values=column, low=low, span=high - low)
        (summit,), *_ = climb(expand, ((start - low) / (high - low))[None])
        settings = np.exp(low + (high - low) * summit)
        lengths, nugget = settings[:-1], settings[-1]
        _, amplitude, coefficients, _ = _profile(correlation(squares, lengths), nugget, column)
        fits.append((lengths, amplitude, nugget, coefficients))
        if progress:
            progress()
    return GaussianProcesses(design, *(np.array(each) for each in zip(*fits, strict=True)))


def _profile(correlations: Floats, nugget: float, values: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """The log-likelihood at the best amplitude; that amplitude; coefficients; the factor."""
    factor = cholesky(correlations, nugget)
    coefficients = lapack.dpotrs(factor, values, lower=True)[0]
    amplitude = (values * coefficients).mean(axis=0)
    height = -0.5 * len(values) * np.log(amplitude) - np.log(factor.diagonal()).sum()
    return height, amplitude, coefficients, factor


def _expand(
    points: Floats, squares: Floats, values: Floats, low: Floats, span: Floats
) -> tuple[Floats, Floats, Floats]:
    """The `modes.Expansion` of the profile likelihood at one point: log lengths and log nugget, scaled.

    The curvature is the average information of variance-component fitting. It costs next to
    nothing, and saves most of the steps that a quasi-Newton method would take.
    """
    settings = np.exp(low + span * points[0])
    lengths, nugget = settings[:-1], settings[-1]
    correlations = correlation(squares, lengths)
    height, amplitude, coefficients, factor = _profile(correlations, nugget, values)

    # Each derivative of the matrix is a factor times: the correlations and an offset, or the identity.
    factors = span * np.append(lengths**-2, nugget)
    moved = np.vstack([*((correlations * each) @ coefficients for each in squares), coefficients])
    fitted = moved @ coefficients / amplitude
    information = moved @ lapack.dpotrs(factor, moved.T, lower=True)[0] / amplitude
    information -= np.outer(fitted, fitted) / len(values)

    # LAPACK fills one triangle of the inverse. The offsets are symmetric and 0 on the diagonal, so it serves.
    triangle = lapack.dpotri(factor, lower=True, overwrite_c=True)[0].T
    triangle *= correlations
    traces = np.append(2 * squares.reshape(len(lengths), -1) @ triangle.ravel(), triangle.trace())
    gradient, curvature = factors * (fitted - traces) / 2, np.outer(factors, factors) * information / 2
    return np.array([height]), gradient[None], curvature[None]


def _principal_basis(centred: Floats, components: int) -> Floats:
    """Equation 4: the leading singular vectors (q, bins), scaled so that each weight has variance 1."""
    runs = len(centred)
    energy, vectors = eigh(centred @ centred.T, subset_by_index=(runs - components, runs - 1))
    if (rank := np.count_nonzero(energy > 1e-12 * energy[-1])) < components:
        raise InputError(f"components: found {components}, but the features vary in only {rank} ways")
    return np.asarray(vectors[:, ::-1].T @ centred / np.sqrt(runs), dtype=np.float64)


def _without_own_noise(weights: Floats, basis: Floats, residual: Floats, noise_residual: Floats) -> Floats:
    """The weights that the runs would have had as new observations.

    A basis made of noisy runs holds a little of each run's noise, which inflates that run's weights by
    its noise energy over the component's energy. With more bins than runs this outgrows the noise itself.
    """
    own = np.minimum(np.square(residual).sum(axis=1), np.square(noise_residual).sum(axis=1).mean())
    return np.asarray(weights * (1 - own[:, None] / (len(weights) * np.square(basis).sum(axis=1))))


def _diagonal_noise(noise_weights: Floats) -> tuple[Floats, Floats]:
    """The variances (q,) of the noise along its own axes (q, q), quietest first."""
    samples, q = noise_weights.shape
    variance, rotation = np.linalg.eigh(noise_weights.T @ noise_weights / samples)
    if variance[0] <= 1e-14 * variance[-1]:
        raise InputError("noise: found samples that leave a weight unmoved, expected independent examples")
    # A fit trusts most the axes that the samples happened to understate. This undoes that on average.
    return variance * (samples / (samples - q)) ** 2, rotation


def _rounded(basis: Floats) -> Floats:
    return basis.astype(np.float32).astype(np.float64)
