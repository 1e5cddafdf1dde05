"""From the features of one spectrum to the posterior of an emulator's parameters."""

import numpy as np
from scipy.special import chdtri

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.models.emulator.likelihood import EmulatorLogPosterior
from shotline.models.emulator.surrogate import Emulator
from shotline.models.mcmc.independence import sample
from shotline.models.mcmc.posterior import Posterior
from shotline.threads import one_thread

NOISIEST = 50.0
"""The most that a spectrum's noise variance may exceed the stated one and still pass for noise."""

SLACK = 3.0
"""Real noise has heavy tails and varies with the target, so a misfit must be this far past its limit."""


def sample_posterior(
    emulator: Emulator,
    features: Floats,
    *,
    seed: int,
    draws: int = 15_000,
    infer_noise: bool = False,
    noise_scale: float = 1.0,
    deadline_s: float | None = None,
) -> Posterior:
    """Sample the parameters behind features (bins,). A seed fixes the result unless the deadline cuts it.

    Args:
        draws: in all chains together.
        infer_noise: treat the factor on the noise variance as unknown. Its weak prior is centred on
            `noise_scale`, or higher where the residual outside the basis shows more noise.
        noise_scale: a factor on the emulator's noise variance.
    """
    if not 1e-12 <= noise_scale <= 1e12:
        raise InputError(f"noise_scale: found {noise_scale}, expected 1e-12 to 1e12")
    with one_thread():
        weights = emulator.weights(features)
        level, broad_level = emulator.levels(features)
        shown = float(np.clip(broad_level, noise_scale, NOISIEST * max(noise_scale, 1)))
        scale = shown if infer_noise else noise_scale

        density = EmulatorLogPosterior(emulator, weights, scale, infer_noise)
        chains = sample(
            density.exact,
            len(emulator.parameters),
            seed=seed,
            draws=draws,
            deadline_s=deadline_s,
            shortcut=density,
            freedom=4 if infer_noise else 10,  # unknown noise makes the posterior's tails heavy
        )
        mean, variance = density.moments(chains.pooled[:: len(chains.pooled) // 16])

    # The inferred factor would excuse any misfit, so it is left out. Real noise shows outside the basis too.
    total = variance + emulator.roughness + scale * emulator.noise_variance
    misfit = (np.square(weights - mean) / total).sum(axis=1).min()
    foreign = level > SLACK * emulator.worst_peakiness * max(scale, 1)
    poor_fit = foreign or misfit > SLACK * chdtri(len(weights), 0.01)
    factor = np.exp(density.log_factors @ density.factor_shares(mean, variance).mean(axis=1))
    return Posterior(emulator.parameters, chains, float(scale * factor), bool(poor_fit))
