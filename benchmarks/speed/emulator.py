"""Effective draws a second, and the time to fit, against scikit-learn's Gaussian processes with emcee.

The case is Hébert et al.'s, as the design `nacu` holds it. All spectra are simulated. Times are processor
time on one thread. ArviZ counts the effective draws of both sides, and ours pays for its own diagnostics.
"""

import json
import time
import warnings

import emcee
import numpy as np
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel

from shotline.emulating.design import Design, load_design
from shotline.emulating.forward import run_plasma
from shotline.emulating.study import as_observed
from shotline.models.emulator.fit import fit_emulator, fit_processes
from shotline.models.emulator.model import log_scale
from shotline.models.emulator.posterior import sample_posterior
from shotline.models.emulator.surrogate import project
from shotline.threads import one_thread
from speed.row import Row

with warnings.catch_warnings(action="ignore"):
    import arviz

WALKERS = 32
CONVERGED_R_HAT = 1.05
STEPS_BETWEEN_CHECKS, MOST_STEPS = 1_500, 6_000
"""In a shorter chain that only just passes, ArviZ counts too few effective draws, which would flatter us."""
MIXTURE, PURE = (40, 1.0, -5.5), (100, 1.0, -5.5)
QUICK_BINS = 4_000


def timed(function, *args, **options):
    start = time.process_time()
    return function(*args, **options), time.process_time() - start


def effective_draws(draws):
    return min(float(arviz.ess(each)) for each in np.moveaxis(draws, 2, 0))


def r_hat(draws):
    return max(float(arviz.rhat(each)) for each in np.moveaxis(draws, 2, 0))


def paper_design(quick):
    """With fewer bins, each has less noise, so that the spectrum as a whole says about as much."""
    settings = load_design("nacu").model_dump()
    if quick:
        settings["noise_precision"] *= settings["axis"]["bins"] / QUICK_BINS
        settings["axis"]["bins"] = QUICK_BINS
    return Design(**settings)


def folded(theta):
    """The first parameter gives the same mixture on either side of 50, so the posterior has two modes."""
    return np.array([5 + (theta[0] - 50) ** 2 / 28, *theta[1:]])


class Case:
    """A design's runs, and both sides' fits to them. `quick` hands scikit-learn our hyperparameters."""

    def __init__(self, quick, warp=np.array):
        self.design, self.warp = paper_design(quick), warp
        design, points = self.design, self.design.points()[: self.design.runs]
        spectra = self.spectra(points)
        self.floor = spectra[spectra > 0].min() / 100
        features, precision = log_scale(spectra, self.floor), design.noise_precision
        self.noise_sd = (features - features.mean(axis=0)).std() / np.sqrt(precision)
        self.emulator = fit_emulator(
            design.parameters, points, features, design.components, noise_precision=precision
        )
        self.weights = project(self.emulator.basis, features - self.emulator.centre)
        self.processes, self.library_fit_s = timed(
            library_fit, self.emulator.processes, self.weights.T, quick
        )

    def compare_fits(self):
        """The processes alone: both sides are given the weights."""
        _, ours_s = timed(fit_processes, self.emulator.processes.design, self.weights)
        return {
            "seconds": ours_s,
            "library_seconds": self.library_fit_s,
            "ratio": self.library_fit_s / ours_s,
        }

    def spectra(self, points):
        return as_observed(self.design, np.array([run_plasma(self.design, self.warp(at)) for at in points]))

    def compare(self, truth, scale=1):
        """Both samplers on one noisy spectrum. `scale` is a factor on the noise variance."""
        rng, emulator, draws = np.random.default_rng(0), self.emulator, self.design.draws
        (features,) = log_scale(self.spectra([truth]), self.floor)
        observed = rng.normal(features, self.noise_sd * np.sqrt(scale))

        def ours(seed):
            chains = sample_posterior(emulator, observed, seed=seed, draws=draws, noise_scale=scale).chains
            return chains, chains.diagnostics

        # The median passes over the first call, which factors the emulator's matrices once for all bursts.
        runs = [timed(ours, seed) for seed in range(7)]
        rate = np.median([effective_draws(chains.points) / seconds for (chains, _), seconds in runs])
        (chains, _), _ = runs[0]
        starts = rng.choice(np.unique(chains.pooled, axis=0), WALKERS, replace=False)
        weights, noise_variance = emulator.weights(observed), scale * emulator.noise_variance
        points, library_s = library_sample(self.processes, weights, noise_variance, starts)
        library_rate = effective_draws(points) / library_s
        gap = (points.mean(axis=(0, 1)) - chains.pooled.mean(axis=0)) / chains.pooled.std(axis=0)
        return {
            "seconds": np.median([seconds for _, seconds in runs]),
            "library_seconds": library_s,
            "draws_per_s": rate,
            "library_draws_per_s": library_rate,
            "library_steps": points.shape[1],
            "library_r_hat": r_hat(points),
            "ratio": rate / library_rate,
            "means_apart_sd": np.abs(gap).max(),
            "sd": chains.pooled.std(axis=0).max(),
            "method": chains.method,
        }


def library_fit(ours, weights, quick):
    if quick:
        settings = zip(ours.amplitude, ours.lengths, ours.amplitude * ours.nugget, strict=True)
        kernels = [
            ConstantKernel(size) * RBF(lengths) + WhiteKernel(noise) for size, lengths, noise in settings
        ]
    else:
        kernels = [ConstantKernel() * RBF([0.4] * 3) + WhiteKernel(1e-4, (1e-10, 10))] * len(weights)
    optimizer = None if quick else "fmin_l_bfgs_b"
    with warnings.catch_warnings(action="ignore"):
        return [
            GaussianProcessRegressor(kernel, optimizer=optimizer).fit(ours.design, each)
            for kernel, each in zip(kernels, weights, strict=True)
        ]


def library_sample(processes, weights, noise_variance, starts):
    """emcee's draws (walkers, steps, parameters) once it has converged, and the seconds that they took.

    The walkers start within the posterior, so they are spared the search and warm-up that we pay for.
    """

    def log_density(points):
        mean, sd = np.array([each.predict(points, return_std=True) for each in processes]).transpose(1, 2, 0)
        variance = sd**2 + noise_variance
        value = -0.5 * ((weights - mean) ** 2 / variance + np.log(variance)).sum(axis=1)
        return np.where(((points >= 0) & (points <= 1)).all(axis=1), value, -np.inf)

    sampler = emcee.EnsembleSampler(*starts.shape, log_density, vectorize=True)
    state, total_s = emcee.State(starts, random_state=np.random.RandomState(0).get_state()), 0
    while True:
        state, seconds = timed(sampler.run_mcmc, state, STEPS_BETWEEN_CHECKS)
        points, total_s = sampler.get_chain().swapaxes(0, 1), total_s + seconds
        if r_hat(points) < CONVERGED_R_HAT or sampler.iteration >= MOST_STEPS:
            return points, total_s


def rows(quick):
    found = Case(quick=True).compare(MIXTURE)
    assert found["library_r_hat"] < CONVERGED_R_HAT, "emcee did not converge"
    ours, emcee_us = 1e6 / found["draws_per_s"], 1e6 / found["library_draws_per_s"]
    yield Row(
        "posterior", "An effective draw from an emulator", "µs", ours, "Converged emcee", emcee_us, 4000
    )


def all_cases():
    case = Case(quick=False)
    yield "fit", case.compare_fits()
    yield "paper", case.compare(MIXTURE)
    yield "wide", case.compare(MIXTURE, 1_000)
    yield "on a bound", case.compare(PURE)
    yield "two modes", Case(quick=True, warp=folded).compare((20, *MIXTURE[1:]))


def main():
    with one_thread():
        for name, row in all_cases():
            rounded = {key: x if isinstance(x, str) else float(f"{x:.3g}") for key, x in row.items()}
            print(json.dumps({"case": name} | rounded), flush=True)


if __name__ == "__main__":
    main()
