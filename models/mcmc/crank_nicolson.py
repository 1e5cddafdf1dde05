"""Metropolis-Hastings for some dozens of unknowns, where independent proposals are seldom accepted.

Each step is a Crank-Nicolson move that leaves a reference density unchanged. The better that fits the
posterior, the longer the steps can be, whatever the number of dimensions. It is fitted again to the draws
after each block of steps, and the Metropolis test keeps the posterior exact however badly it fits.
"""

import math
import time
from collections.abc import Callable
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np
from scipy.special import ndtr

from shotline.arrays import Floats, Indices
from shotline.kernels.compiled import compiled
from shotline.kernels.vector import as_floats
from shotline.models.mcmc.independence import Chains
from shotline.models.mcmc.modes import LogDensity

METHOD = "Crank-Nicolson, exact"
CHAINS = 8
THINNING = 5
REACHES = np.array([0.35, 0.7, 1.2, 0.5, 1.2])
"""The lengths of the moves in turn, where 1 is an independent draw. Short ones free a chain from a tail."""
ACCEPTANCE = 0.45
GROWTH = 0.25
"""Each block adds this share to the steps so far, so that few are needed."""
SHORTEST_BLOCK, LONGEST_BLOCK = 100, 3_000
"""In steps. The deadline is looked at between blocks."""
WARM_UP = 0.25
"""The share of the steps that is left out."""
LEAST_STEPS, MOST_STEPS = 1_500, 60_000
GUESS_DRAWS = 1_000
"""The first guess counts for so many draws."""
TAIL_SD = 1.88
"""A skew is matched so far from a normal's mean, which leaves 3% in each tail."""


class Guess(NamedTuple):
    """A normal near the posterior, and how the posterior may differ from it.

    Attributes:
        blocks: (blocks, 2), for each run of axes that reach into their tails together, its length and the
            degrees of freedom of a Student-t with such tails.
        curving: the axes with whose squares and products the others may move.
    """

    centre: Floats
    covariance: Floats
    blocks: Indices
    curving: Indices


class Reference(NamedTuple):
    """A map from whitened points w (d,), whose blocks are Student-t, to points like the posterior's.

    It has three stages:

    1. y = centre + w @ factor, which correlates the axes.
    2. The products of y's `pairs` (pairs, 2) of curving axes, times `curves` (pairs, d), are added to y.
    3. A point is median + scale * (y + skew * (sqrt(1 + y²) - 1)). That gives each tail its own slope, as a
       trace needs, whose log amount has an upper limit but no lower one.
    """

    median: Floats
    scale: Floats
    skew: Floats
    pairs: Indices
    curves: Floats
    centre: Floats
    factor: Floats

    def whitened(self, points: Floats) -> Floats:
        """The inverse map, for points (n, d)."""
        even = _unskewed((points - self.median) / self.scale, self.skew)
        straight = even - even[:, self.pairs].prod(axis=2) @ self.curves
        return np.asarray(np.linalg.solve(self.factor.T, (straight - self.centre).T).T)


def _upper_factor(covariance: Floats) -> Floats:
    return as_floats(np.linalg.cholesky(covariance, upper=True))


def _unskewed(scaled: Floats, skew: Floats) -> Floats:
    shifted = scaled + skew
    return np.asarray((shifted - skew * np.sqrt(shifted**2 + 1 - skew**2)) / (1 - skew**2))


def sample_around(
    log_density: LogDensity,
    guess: Guess,
    reported: Callable[[Floats], Floats],
    seed: int,
    deadline_s: float | None = None,
) -> Chains:
    """Draw until the quantities that are `reported` (..., p), in the unit box, have mixed."""
    end = np.inf if deadline_s is None else time.monotonic() + deadline_s
    rng, size = np.random.default_rng(seed), len(guess.centre)
    pairs = np.array(list(combinations_with_replacement(guess.curving, 2)), np.intp).reshape(-1, 2)
    zeros, no_curves, factor = np.zeros(size), np.zeros((len(pairs), size)), _upper_factor(guess.covariance)
    reference = Reference(guess.centre, np.ones(size), zeros, pairs, no_curves, zeros, factor)
    history, stride = np.tile(guess.centre, (1, CHAINS, 1)), 0.7
    while True:
        steps = min(max(int(GROWTH * len(history)) * THINNING, SHORTEST_BLOCK), LONGEST_BLOCK)
        draws, acceptance = _walk(log_density, reference, guess.blocks, history[-1], stride, steps, rng)
        history, late = np.concatenate([history, draws]), time.monotonic() > end
        kept = history[int(WARM_UP * len(history)) :]
        if (so_far := len(history) * THINNING) >= LEAST_STEPS or late:
            chains = Chains(reported(kept).swapaxes(0, 1), METHOD, late)
            if late or so_far >= MOST_STEPS or all(each.mixed for each in chains.diagnostics):
                return chains
        reference = _fitted(kept.reshape(-1, size), guess, pairs)
        stride = min(stride * math.exp(2 * (acceptance - ACCEPTANCE)), 1.5)


def _fitted(draws: Floats, guess: Guess, pairs: Indices) -> Reference:
    """To draws (n, d). While they are few, it stays near the guess."""
    known = len(draws) / (len(draws) + GUESS_DRAWS)
    low, median, high = np.quantile(draws[:: len(draws) // 4_000 + 1], ndtr([-TAIL_SD, 0, TAIL_SD]), axis=0)
    scale = known * (high - low) / (2 * TAIL_SD) + (1 - known) * np.sqrt(guess.covariance.diagonal())
    skew = known * (high + low - 2 * median) / (2 * scale * (math.hypot(TAIL_SD, 1) - 1))
    skew = skew.clip(-0.9, 0.9)
    even = _unskewed((draws - median) / scale, skew)
    products = even[:, pairs].prod(axis=2)
    terms = np.column_stack([products, even[:, guess.curving], np.ones(len(draws))])
    curves = known * np.linalg.lstsq(terms.T @ terms, terms.T @ even)[0][: len(pairs)]
    curves[:, guess.curving] = 0
    straight = even - products @ curves
    covariance = known * np.cov(straight.T) + (1 - known) * guess.covariance / np.outer(scale, scale)
    factor = _upper_factor(covariance)
    return Reference(median, scale, skew, pairs, curves, straight.mean(axis=0), factor)


def _walk(
    log_density: LogDensity,
    reference: Reference,
    blocks: Indices,
    points: Floats,
    stride: float,
    steps: int,
    rng: np.random.Generator,
) -> tuple[Floats, float]:
    """From `points` (chains, d): the thinned draws (draws, chains, d), and the share of moves accepted."""
    size, arrays, reaches = points.shape[1], tuple(reference), np.minimum(stride * REACHES, 1)
    squares = rng.chisquare(blocks.sum(axis=1), (steps, CHAINS, len(blocks)))
    kicks = rng.standard_normal((steps, CHAINS, size)) / np.repeat(np.sqrt(squares), blocks[:, 0], axis=2)

    now, trial = np.empty((2, 2, CHAINS, size))  # each holds whitened points, and then the points
    now[0], taken, draws = reference.whitened(points), 0, np.empty((steps // THINNING, CHAINS, size))
    weights = _propose(arrays, blocks, now[0], kicks[0], 0.0, now) + log_density(now[1])
    for at, minus_log_u in enumerate(rng.standard_exponential((steps, CHAINS))):
        found = _propose(arrays, blocks, now[0], kicks[at], reaches[at % len(reaches)], trial)
        taken += _accept(now, weights, trial, found + log_density(trial[1]), minus_log_u)
        draws[at // THINNING] = now[1]
    return draws, taken / (steps * CHAINS)


@compiled
def _propose(
    reference: tuple[Any, ...], blocks: Indices, whitened: Floats, kicks: Floats, reach: float, trial: Floats
) -> Floats:
    """Fill `trial` (2, chains, d) with each chain's move. Returns minus the reference's log density there."""
    median, scale, skew, pairs, curves, centre, factor = reference
    size, surprise = len(centre), np.zeros(len(whitened))
    for chain in range(len(whitened)):
        moved, point, first = trial[0, chain], trial[1, chain], 0
        for block in range(len(blocks)):
            length, freedom = blocks[block, 0], float(blocks[block, 1])
            axes, before, after = range(first, first + length), freedom, freedom
            for axis in axes:
                before += whitened[chain, axis] ** 2
            kept, kicked = math.sqrt(1 - reach**2), reach * math.sqrt(before)
            for axis in axes:
                moved[axis] = kept * whitened[chain, axis] + kicked * kicks[chain, axis]
                after += moved[axis] ** 2
            surprise[chain] += (freedom + length) / 2 * math.log(after)
            first += length
        for axis in range(size):
            straight = centre[axis]
            for earlier in range(axis + 1):
                straight += moved[earlier] * factor[earlier, axis]
            point[axis] = straight
        for pair in range(len(pairs)):
            product = point[pairs[pair, 0]] * point[pairs[pair, 1]]
            for axis in range(size):
                point[axis] += product * curves[pair, axis]
        stretch = 1.0
        for axis in range(size):
            even, root = point[axis], math.sqrt(1 + point[axis] ** 2)
            point[axis] = median[axis] + scale[axis] * (even + skew[axis] * (root - 1))
            stretch *= 1 + skew[axis] * even / root
        surprise[chain] += math.log(stretch)
    return surprise


@compiled
def _accept(now: Floats, weights: Floats, trial: Floats, found: Floats, minus_log_u: Floats) -> int:
    """Move the chains whose trial passes the Metropolis test, and count them.

    `weights` and `found` (chains,) are the log density over the reference's, now and at the trial.
    """
    taken = 0
    for chain in range(len(weights)):
        if found[chain] + minus_log_u[chain] > weights[chain]:
            weights[chain], taken = found[chain], taken + 1
            for axis in range(now.shape[2]):
                now[0, chain, axis], now[1, chain, axis] = trial[0, chain, axis], trial[1, chain, axis]
    return taken
