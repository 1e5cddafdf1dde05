"""Whether chains have mixed, after Vehtari, Gelman, Simpson, Carpenter and Bürkner, "Rank-normalization,
folding, and localization: an improved R-hat for assessing convergence of MCMC".
"""

from typing import NamedTuple

import numpy as np
from scipy.fft import irfft, next_fast_len, rfft
from scipy.special import ndtri

from shotline.arrays import Floats

MAX_R_HAT = 1.01
MIN_EFFECTIVE_DRAWS = 400


class Diagnostics(NamedTuple):
    """Of one quantity. R-hat is not finite where the chains never moved."""

    r_hat: float
    ess_bulk: float
    ess_tail: float

    @property
    def ess(self) -> float:
        return min(self.ess_bulk, self.ess_tail)

    @property
    def mixed(self) -> bool:
        return self.r_hat <= MAX_R_HAT and self.ess >= MIN_EFFECTIVE_DRAWS


def diagnose(draws: Floats) -> Diagnostics:
    """Rank-normalised split R-hat and the effective sample sizes of draws (chains, at least 8)."""
    half = draws.shape[1] // 2
    split = np.vstack([draws[:, :half], draws[:, -half:]])
    scores = _normal_scores(split)
    folded = _normal_scores(np.abs(split - np.median(split)))
    tails = [_effective_size((split <= edge).astype(float)) for edge in np.quantile(draws, (0.05, 0.95))]
    return Diagnostics(max(_r_hat(scores), _r_hat(folded)), _effective_size(scores), min(tails))


def _normal_scores(draws: Floats) -> Floats:
    _, which, counts = np.unique(draws, return_inverse=True, return_counts=True)
    ranks = np.cumsum(counts) - (counts - 1) / 2
    return np.asarray(ndtri((ranks - 3 / 8) / (draws.size + 1 / 4))[which])


def _r_hat(draws: Floats) -> float:
    within = draws.var(axis=1, ddof=1).mean()
    between = draws.mean(axis=1).var(ddof=1)
    return float(np.sqrt(1 - 1 / draws.shape[1] + between / within)) if within > 0 else np.inf


def _effective_size(draws: Floats) -> float:
    """By Geyer's initial monotone sequence of autocorrelations, summed in pairs."""
    if np.ptp(draws) == 0:
        return float(draws.size)
    n = draws.shape[1]
    means = draws.mean(axis=1, keepdims=True)
    padded = next_fast_len(2 * n, real=True)
    power = np.square(np.abs(rfft(draws - means, padded))).mean(axis=0)
    covariance = irfft(power, padded)[:n] / n
    rho = 1 - (covariance[0] * n / (n - 1) - covariance) / (covariance[0] + means.var(ddof=1))
    rho[0] = 1
    pairs = rho[: (n - 1) // 2 * 2].reshape(-1, 2).sum(axis=1)
    last = int(np.argmax(np.append(pairs[:-1] <= 0, True)))
    time = -1 + 2 * np.minimum.accumulate(pairs[:last]).sum() + max(rho[2 * last], 0)
    return float(draws.size / max(time, 1 / np.log10(draws.size)))
