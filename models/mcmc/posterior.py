"""Draws from a posterior, and what is reported of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from shotline.arrays import Floats
from shotline.flags import Flag
from shotline.models.mcmc.independence import Chains
from shotline.models.mcmc.parameter import Parameter, from_unit
from shotline.models.mcmc.summary import Histogram, ParameterSummary, Summary

BINS = 24


def interval(draws: Floats, low: float = -np.inf, high: float = np.inf) -> tuple[float, float]:
    """A 90% interval of a quantity that lies between `low` and `high`.

    It has equal tails, unless one that starts on a bound is shorter. Equal tails alone would never hold a
    truth that sits on the bound, such as a pure end member's.
    """
    q05, q10, q90, q95 = np.quantile(draws, (0.05, 0.1, 0.9, 0.95)).tolist()
    return min((q05, q95), (low, q90), (q10, high), key=lambda ends: ends[1] - ends[0])


@dataclass(frozen=True, eq=False)
class Posterior:
    """The posterior distribution of a model's parameters for one spectrum, as MCMC draws.

    A model's `posterior` method returns it. `summary()` gives means, 90% intervals, convergence
    diagnostics and flags. `draws` (chains, draws a chain, parameters) and `by_name()` give the draws in
    the parameters' own units.

    Attributes:
        parameters: each one's name, unit, range and prior, in the order of the draws' last axis.
        chains: the sampler's draws, scaled to the unit box, with their diagnostics.
        poor_fit: whether the model cannot make this spectrum, so that the draws are not to be trusted.
        noise_scale: the factor on the noise variance: as given, or its posterior's geometric mean.
        widened: the chains' points, with errors added that the sampled model lacks.
        unconstrained: the parameters of which the spectrum tells nothing. The summary leaves them out.
        upper_limits: for each amount that is not detected, the end of its interval from 0.
        long_tailed: the parameters whose mean may lie far outside their interval. They also get a median.
    """

    parameters: tuple[Parameter, ...]
    chains: Chains
    noise_scale: float = 1.0
    poor_fit: bool = False
    widened: Floats | None = None
    unconstrained: tuple[str, ...] = ()
    upper_limits: Mapping[str, float] = field(default_factory=dict)
    long_tailed: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.parameters)

    @property
    def draws(self) -> Floats:
        """(chains, draws a chain, p), in natural units."""
        return from_unit(self.parameters, self.chains.points if self.widened is None else self.widened)

    def by_name(self) -> dict[str, Floats]:
        """Each parameter's draws (chains, draws a chain), as `arviz.from_dict` takes a posterior."""
        return dict(zip(self.names, np.moveaxis(self.draws, 2, 0), strict=True))

    def summary(self) -> Summary:
        """Each parameter's mean, deviation, 90% interval and diagnostics, with correlations and flags.

        All are plain values for JSON, with None for whatever is not finite.
        """
        columns = self.draws.reshape(-1, len(self.parameters)).T.copy()
        rows: dict[str, ParameterSummary] = {}
        at_bound = []
        for each, values, diagnostics in zip(self.parameters, columns, self.chains.diagnostics, strict=True):
            if each.name in self.unconstrained:
                continue
            # Widened draws reach a bound themselves where the truth may sit on it.
            bounds = (each.low, each.high) if self.widened is None else ()
            low, high = interval(values, *bounds)
            mean, sd = values.mean(), values.std(ddof=1)
            checks = _plain(diagnostics._asdict())
            rows[each.name] = ParameterSummary(
                mean=float(mean),
                sd=float(sd),
                low=float(low),
                high=float(high),
                r_hat=checks["r_hat"],
                ess_bulk=checks["ess_bulk"],
                ess_tail=checks["ess_tail"],
            )
            if each.name in self.long_tailed:
                rows[each.name]["median"] = float(np.median(values))
            if (limit := self.upper_limits.get(each.name)) is not None:
                rows[each.name] |= {"low": 0.0, "high": limit, "upper_limit": limit}
            # The mean of a half normal is 1.32 deviations from its bound, and that of a flat density 1.73.
            piled = (low == each.low or high == each.high) and min(
                mean - each.low, each.high - mean
            ) < 1.5 * sd
            if piled and not each.natural_bounds:
                at_bound.append(each.name)
        with np.errstate(invalid="ignore", divide="ignore"):
            correlations = np.atleast_2d(np.corrcoef(columns))
        diagnosed = zip(self.names, self.chains.diagnostics, strict=True)
        stuck = [name for name, each in diagnosed if not each.mixed]
        flags = {
            Flag.STUCK: bool(stuck),
            Flag.DEADLINE: self.chains.cut_short,
            Flag.AT_BOUND: bool(at_bound),
            Flag.POOR_FIT: self.poor_fit,
            Flag.UNCONSTRAINED: bool(self.unconstrained),
        }
        summary: Summary = {
            "converged": not (flags[Flag.STUCK] or flags[Flag.DEADLINE]),
            "flags": [name for name, raised in flags.items() if raised],
            "parameters": rows or None,
            "correlations": {
                name: _plain(dict(zip(self.names, row, strict=True)))
                for name, row in zip(self.names, correlations, strict=True)
            },
            "marginals": dict(zip(self.names, map(_histogram, columns), strict=True)),
            "draws": columns.shape[1],
            "noise_scale": self.noise_scale,
            "method": self.chains.method,
        }
        concerns = {Flag.STUCK: stuck, Flag.AT_BOUND: at_bound, Flag.UNCONSTRAINED: list(self.unconstrained)}
        if any(concerns.values()):
            summary["concerns"] = {flag.value: names for flag, names in concerns.items() if names}
        return summary


def _histogram(draws: Floats) -> Histogram:
    """Counts in even bins over the middle 99.8%."""
    low, high = np.quantile(draws[:: max(1, len(draws) // 2_000)], (0.001, 0.999)).tolist()
    places = (draws - low) * (BINS / ((high - low) or 1))
    counts = np.bincount(places[(places >= 0) & (places < BINS)].astype(np.intp), minlength=BINS)
    return {"from": low, "to": high, "counts": counts.tolist()}


def _plain(values: dict[str, Any]) -> dict[str, float | None]:
    return {name: float(value) if np.isfinite(value) else None for name, value in values.items()}
