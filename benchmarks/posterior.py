"""Effective draws a second, and the time to fit, against scikit-learn's Gaussian processes with emcee.

The case is Hébert et al.'s: sodium and copper, 500 runs, 15 components, noise precision 4, 15,000 draws.
All spectra are simulated. Both sides use one thread, and ArviZ counts the effective draws of both.
"""

import argparse
import json
import time
import warnings

import arviz
import emcee
import numpy as np
from scipy.stats import qmc
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel

from shotline.models.bayes.fitting import fit_emulator
from shotline.models.bayes.parameter import Parameter, from_unit, to_unit
from shotline.models.bayes.posterior import sample_posterior
from shotline.models.bayes.threads import one_thread
from shotline.models.plasma import Plasma
from shotline.models.radiance import radiance

PARAMETERS = (
    Parameter(name="Na", low=0, high=100, unit="%", natural_bounds=True),
    Parameter(name="temperature_ev", low=0.5, high=1.5, unit="eV"),
    Parameter(name="log10_density", low=-7, high=-4, unit="log10(g/cm3)"),
)
RUNS, COMPONENTS, PRECISION, DRAWS = 500, 15, 4, 15_000
WALKERS, WARM_UP = 32, 100


def log_spectrum(theta, bins):
    sodium, temperature_ev, log10_density = theta
    plasma = Plasma.from_mass_density({"Na": sodium, "Cu": 100 - sodium}, temperature_ev, 10**log10_density)
    return np.log(radiance(plasma, np.linspace(240, 850, bins), 0.15))


def folded_log_spectrum(theta, bins):
    """The first parameter gives the same mixture on either side of 50, so the posterior has two modes."""
    return log_spectrum((5 + (theta[0] - 50) ** 2 / 28, *theta[1:]), bins)


def timed(function, *args, **options):
    start = time.perf_counter()
    return function(*args, **options), time.perf_counter() - start


def effective_draws(draws):
    return min(float(arviz.ess(each)) for each in np.moveaxis(draws, 2, 0))


def library_fit(emulator, features):
    weights = np.linalg.lstsq(emulator.basis.T, (features - emulator.centre).T)[0]
    kernel = ConstantKernel() * RBF([0.4] * 3) + WhiteKernel(1e-4, (1e-10, 10))
    return [GaussianProcessRegressor(kernel).fit(emulator.processes.design, each) for each in weights]


def library_sample(processes, weights, noise_variance, starts):
    """The walkers start within the posterior, which spares them the search that our side pays for."""

    def log_density(points):
        mean, sd = np.array([each.predict(points, return_std=True) for each in processes]).transpose(1, 2, 0)
        variance = sd**2 + noise_variance
        value = -0.5 * ((weights - mean) ** 2 / variance + np.log(variance)).sum(axis=1)
        return np.where(((points >= 0) & (points <= 1)).all(axis=1), value, -np.inf)

    sampler = emcee.EnsembleSampler(WALKERS, 3, log_density, vectorize=True)
    start = emcee.State(starts, random_state=np.random.RandomState(0).get_state())
    sampler.run_mcmc(start, WARM_UP + DRAWS // WALKERS)
    return sampler.get_chain(discard=WARM_UP).swapaxes(0, 1)


def compare(forward, cases, bins):
    design = from_unit(PARAMETERS, qmc.LatinHypercube(3, seed=0).random(RUNS))
    features = np.array([forward(theta, bins) for theta in design])
    emulator, ours_s = timed(
        fit_emulator, PARAMETERS, design, features, COMPONENTS, noise_precision=PRECISION
    )
    processes, library_s = timed(library_fit, emulator, features)
    yield {"case": "fit", "seconds": ours_s, "library_seconds": library_s, "ratio": library_s / ours_s}

    rng = np.random.default_rng(0)
    noise_sd = (features - emulator.centre).std() / np.sqrt(PRECISION)
    for case, (truth, scale) in cases.items():
        observed = forward(truth, bins) + rng.normal(0, noise_sd * np.sqrt(scale), bins)
        # The median passes over the first call, which factors the emulator's matrices once for all bursts.
        runs = [
            timed(sample_posterior, emulator, observed, seed=seed, noise_scale=scale) for seed in range(7)
        ]
        rate = np.median([effective_draws(posterior.draws) / seconds for posterior, seconds in runs])
        posterior = runs[0][0]
        starts = rng.choice(
            np.unique(to_unit(PARAMETERS, posterior.draws[0]), axis=0), WALKERS, replace=False
        )
        draws, library_s = timed(
            library_sample, processes, emulator.weights(observed), scale * emulator.noise_variance, starts
        )
        library_rate = effective_draws(draws) / library_s
        yield {
            "case": case,
            "seconds": np.median([seconds for _, seconds in runs]),
            "draws_per_s": rate,
            "library_draws_per_s": library_rate,
            "ratio": rate / library_rate,
            "method": posterior.chains.method,
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bins", type=int, default=32_000)
    bins = parser.parse_args().bins
    warnings.simplefilter("ignore", ConvergenceWarning)
    mixture = (40, 1.0, -5.5)
    plain = {"narrow": (mixture, 1), "wide": (mixture, 1_000), "on a bound": ((100, 1.0, -5.5), 1)}
    with one_thread():
        for forward, cases in (
            (log_spectrum, plain),
            (folded_log_spectrum, {"two modes": ((20, 1.0, -5.5), 1)}),
        ):
            for row in compare(forward, cases, bins):
                rounded = {key: x if isinstance(x, str) else float(f"{x:.3g}") for key, x in row.items()}
                print(json.dumps(rounded), flush=True)


if __name__ == "__main__":
    main()
