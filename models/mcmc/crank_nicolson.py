"""Metropolis-Hastings for some dozens of unknowns, where independent proposals are seldom accepted.

Each step is a Crank-Nicolson move that leaves a Student-t fitted to the posterior unchanged. The better that
fits, the longer the steps can be, whatever the number of dimensions.
"""

import time
from collections.abc import Callable

import numpy as np

from shotline.arrays import Floats
from shotline.models.mcmc.independence import Chains
from shotline.models.mcmc.modes import LogDensity

METHOD = "Crank-Nicolson, exact"
CHAINS = 8
FREEDOM = 15
WARM_UP = (300, 500, 800, 1_200)
BLOCK = 1_000
MAX_BLOCKS = 50
ACCEPTANCE = 0.3


def sample_around(
    log_density: LogDensity,
    centre: Floats,
    covariance: Floats,
    reported: Callable[[Floats], Floats],
    seed: int,
    deadline_s: float | None = None,
) -> Chains:
    """Draw until the quantities that are `reported` (..., p), in the unit box, have mixed."""
    end = np.inf if deadline_s is None else time.monotonic() + deadline_s
    rng, size, guess = np.random.default_rng(seed), len(centre), covariance
    points, step = np.tile(centre, (CHAINS, 1)), 0.3

    def walk(steps: int, adapting: bool) -> Floats:
        nonlocal points, step
        factor = np.linalg.cholesky(covariance).T
        whitened = np.linalg.solve(factor.T, (points - centre).T).T
        squares = np.square(whitened).sum(axis=1)
        heights = log_density(points) + (FREEDOM + size) / 2 * np.log(FREEDOM + squares)
        kicks = rng.standard_normal((steps, CHAINS, size)) / np.sqrt(
            rng.chisquare(FREEDOM + size, (steps, CHAINS, 1))
        )
        varied = rng.choice([0.2, 0.6, 1.0, 1.5], steps)  # short steps free a chain where the fit is poor
        visited = np.empty((steps, CHAINS, size))
        for at, minus_log_u in enumerate(rng.standard_exponential((steps, CHAINS))):
            reach = min(step * varied[at], 1.0)
            trial = np.sqrt(1 - reach**2) * whitened + reach * np.sqrt(FREEDOM + squares)[:, None] * kicks[at]
            lengths = np.square(trial).sum(axis=1)
            found = log_density(centre + trial @ factor) + (FREEDOM + size) / 2 * np.log(FREEDOM + lengths)
            taken = found + minus_log_u > heights
            whitened[taken], squares[taken], heights[taken] = trial[taken], lengths[taken], found[taken]
            visited[at] = whitened
            if adapting:
                step = min(step * np.exp(0.05 * (taken.mean() - ACCEPTANCE)), 2.0)
        draws: Floats = centre + visited @ factor
        points = draws[-1]
        return draws

    def refit(draws: Floats) -> None:
        nonlocal centre, covariance
        known = len(draws) / (len(draws) + 1_500)
        centre, covariance = draws.mean(axis=0), known * np.cov(draws.T) + (1 - known) * guess

    history = np.empty((0, size))
    for steps in WARM_UP:
        if time.monotonic() > end:
            return Chains(reported(walk(50, True)).swapaxes(0, 1), METHOD, True)
        history = np.vstack([history[len(history) // 2 :], walk(steps, True).reshape(-1, size)])
        refit(history)
    walk(200, True)

    blocks: list[Floats] = []
    while True:
        draws = walk(BLOCK, False)[::5]
        blocks.append(reported(draws))
        chains = Chains(np.concatenate(blocks).swapaxes(0, 1), METHOD, False)
        if len(blocks) == MAX_BLOCKS or all(each.mixed for each in chains.diagnostics):
            return chains
        if time.monotonic() > end:
            return Chains(chains.points, chains.method, True)
        history = np.vstack([history, draws.reshape(-1, size)])
        refit(history)  # each block changes the fit less than the last, so the chains still converge
