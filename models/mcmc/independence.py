"""Markov chain Monte Carlo for any vectorised log density on the unit box.

The quick way is independence Metropolis-Hastings from a mixture fitted to the modes: its proposals do not
depend on the chains, so they are evaluated in large batches. Where that mixes badly, a random walk joins it.
"""

import time
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.errors import InputError
from shotline.kernels.compiled import compiled
from shotline.models.mcmc.diagnostics import MAX_R_HAT, Diagnostics, diagnose
from shotline.models.mcmc.mixture import Mixture, inside
from shotline.models.mcmc.modes import LogDensity, choose_starts, differences, laplace
from shotline.threads import one_thread

DRAWS = (400, 1_000_000)
CHAINS = 4
WALKING_CHAINS = 20
PILOT = 1_500
BATCH = {"table": 16_000, "exact": 2_000}
"""Proposals evaluated between two looks at the deadline."""

SPOT_CHECKS = 24
TOLERANCE = 0.05
"""The most that a short cut's log density may be off at a checked point."""


class Shortcut(Protocol):
    """Cheap stand-ins for a costly density. The sampler holds the last of them to the exact one."""

    def starts(self) -> Floats:
        """Points (n, d) to climb from."""

    def expand(self, points: Floats) -> tuple[Floats, Floats, Floats]:
        """A rough `modes.Expansion`."""

    def near(self, proposal: Mixture) -> LogDensity | None:
        """The density, made cheap where the proposal has its mass; None if that cannot be done."""


@dataclass(frozen=True, eq=False)
class Chains:
    """Draws (chains, draws a chain, d) in the unit box, how they were made, and whether time ran out."""

    points: Floats
    method: str
    cut_short: bool

    @cached_property
    def diagnostics(self) -> list[Diagnostics]:
        return [diagnose(each) for each in np.moveaxis(self.points, 2, 0)]

    @property
    def pooled(self) -> Floats:
        return self.points.reshape(-1, self.points.shape[2])

    @property
    def efficiency(self) -> float:
        """Effective draws a draw, at the worst."""
        return min(each.ess for each in self.diagnostics) / len(self.pooled)


def sample(
    log_density: LogDensity,
    dimensions: int,
    *,
    seed: int,
    draws: int = 15_000,
    deadline_s: float | None = None,
    shortcut: Shortcut | None = None,
    freedom: float = 6,
) -> Chains:
    """Draw from a density that is asked only for points within the box, and may answer minus infinity.

    The deadline is looked at between batches, and one small batch is always drawn. `freedom` is the
    proposal's degrees of freedom: its tails should be heavier than the density's.
    """
    if not DRAWS[0] <= draws <= DRAWS[1]:
        raise InputError(f"draws: found {draws}, expected {DRAWS[0]} to {DRAWS[1]}")
    end = np.inf if deadline_s is None else time.monotonic() + deadline_s
    run = _Run(log_density, shortcut, np.random.default_rng(seed), draws, end)
    with one_thread():
        if shortcut:
            starts = shortcut.starts()
            proposal, quality = run.adapt(laplace(shortcut.expand, log_density, starts, freedom))
        else:
            survey = run.rng.random((256 * dimensions, dimensions))
            starts, quality = choose_starts(survey, log_density(survey)), 0
        if not shortcut or (quality < 0.1 and not run.late()):
            proposal, _ = run.adapt(laplace(differences(log_density), log_density, starts, freedom))
        chains = run.chains(proposal)
        if run.shortcut and not run.agrees(chains):
            run.shortcut = None
            chains = run.chains(run.adapt(proposal)[0])
        return chains


@dataclass
class _Run:
    exact: LogDensity
    shortcut: Shortcut | None
    rng: np.random.Generator
    draws: int
    end: float
    density: LogDensity | None = None

    def late(self) -> bool:
        return time.monotonic() > self.end

    def focus(self, proposal: Mixture) -> tuple[LogDensity, str]:
        """The cheapest density that holds around the proposal, and its name."""
        cheap = self.shortcut.near(proposal) if self.shortcut else None
        self.density = cheap or self.exact
        return self.density, "table" if cheap else "exact"

    def agrees(self, chains: Chains) -> bool:
        """Check the density last used at random draws, and at the farthest along each axis."""
        assert self.density
        pooled = chains.pooled
        rows = np.r_[self.rng.integers(len(pooled), size=SPOT_CHECKS), pooled.argmin(0), pooled.argmax(0)]
        errors = np.abs(self.density(pooled[rows]) - self.exact(pooled[rows]))
        # One draw in thousands lies that far out, so an error there weighs less.
        return bool(errors[:SPOT_CHECKS].max() <= TOLERANCE and errors.max() <= 10 * TOLERANCE)

    def adapt(self, proposal: Mixture) -> tuple[Mixture, float]:
        """Refit the proposal to weighted draws of its own. Gives the best, with its share of useful draws."""
        best = proposal, 0.0
        for attempt in range(8):
            if self.late():
                break
            points = proposal.draw(self.rng, PILOT)
            weights = _weights(self.focus(proposal)[0](points) - proposal.log_density(points))
            quality = float(weights.mean() ** 2 / np.square(weights).mean())
            if quality > best[1]:
                best = proposal, quality
            if quality > 0.75 - 0.05 * attempt or (attempt > 2 and best[1] < 0.01):
                break
            # Clipped, so that a few heavy points cannot shrink the proposal onto themselves.
            weights = np.minimum(weights, max(np.sort(weights)[-20], 1e-100))
            proposal = (proposal.split() if attempt else proposal).refit(points, weights)
        return best

    def chains(self, proposal: Mixture) -> Chains:
        """Try ever more patient samplers, each with a proposal refitted to the draws of the last."""
        chains = self.independent(proposal, 1)
        for attempt, thinning in enumerate((3, 1, 1, 3, 6)):
            # The first walk is a warm-up: it starts from draws that cannot be trusted.
            walked = attempt > 2 and all(each.mixed for each in chains.diagnostics)
            quick = chains.efficiency > 0.2 and all(each.r_hat <= MAX_R_HAT for each in chains.diagnostics)
            if chains.cut_short or walked or (attempt != 2 and quick):
                break
            history = chains.pooled[self.rng.integers(len(chains.pooled), size=4_000)]
            proposal = proposal.split().refit(history, np.ones(len(history)))
            chains = (
                self.walk(proposal, history, thinning) if attempt else self.independent(proposal, thinning)
            )
        return chains

    def independent(self, proposal: Mixture, thinning: int) -> Chains:
        density, name = self.focus(proposal)
        warm_up = 25
        steps = warm_up + thinning * -(-self.draws // CHAINS)
        batches, ratios, done = [], [], 0
        while done < steps and not (done and self.late()):
            size = min(steps - done, 4 * warm_up if self.late() else BATCH[name] // CHAINS)
            batches.append(proposal.draw(self.rng, size * CHAINS))
            ratios.append(density(batches[-1]) - proposal.log_density(batches[-1]))
            done += size
        log_ratios = np.concatenate(ratios).reshape(CHAINS, done)
        offers = log_ratios + self.rng.standard_exponential(log_ratios.shape)
        states = _accept(log_ratios, offers)
        rows = states[:, warm_up::thinning] + done * np.arange(CHAINS)[:, None]
        return Chains(np.concatenate(batches)[rows], f"independence, {name}", done < steps)

    def walk(self, proposal: Mixture, history: Floats, thinning: int) -> Chains:
        """Alternate a jump from the proposal with a step along the difference of two earlier draws."""
        density, name = self.focus(proposal)
        rng, n = self.rng, WALKING_CHAINS
        points = history[:n].copy()
        values = density(points)
        steps, block = thinning * -(-self.draws // n), 10 * thinning
        visited: list[Floats] = []
        while len(visited) < steps and not (visited and self.late()):
            jumps = proposal.draw(rng, block * n)
            heights = density(jumps)
            ratios = heights - proposal.log_density(jumps)
            for rows in np.arange(block * n).reshape(block, n):
                taken = ratios[rows] + rng.standard_exponential(n) > values - proposal.log_density(points)
                points[taken], values[taken] = jumps[rows[taken]], heights[rows[taken]]

                first, second = history[rng.integers(len(history), size=(2, n))]
                move = first - second + 0.01 * history.std(axis=0) * rng.standard_normal(points.shape)
                trial = points + 10 ** rng.uniform(-1.5, 0.1, (n, 1)) * move
                found = np.where(inside(trial), density(trial.clip(0, 1)), -np.inf)
                taken = found + rng.standard_exponential(n) > values
                points[taken], values[taken] = trial[taken], found[taken]
                visited.append(points.copy())
        kept = np.stack(visited[:steps:thinning], axis=1)
        return Chains(kept, f"adaptive, {name}", len(visited) < steps)


def _weights(log_ratios: Floats) -> Floats:
    top = log_ratios.max()
    if not np.isfinite(top):
        raise InputError(f"log density: found {top} around its modes, expected finite values")
    return np.asarray(np.exp(log_ratios - top))


@compiled
def _accept(log_ratios: Floats, offers: Floats) -> Indices:
    """The Metropolis-Hastings rule for independent proposals: which one each chain holds at each step."""
    states = np.empty(offers.shape, dtype=np.intp)
    for chain in range(len(offers)):
        state, held = 0, -np.inf
        for step in range(offers.shape[1]):
            if offers[chain, step] > held:
                state, held = step, log_ratios[chain, step]
            states[chain, step] = state
    return states
