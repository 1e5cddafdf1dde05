"""The sampler alone, on densities whose answers are known."""

import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import signal, stats

from shotline.daemon.protocol.results import quantities
from shotline.errors import InputError
from shotline.models.mcmc.diagnostics import diagnose
from shotline.models.mcmc.independence import Chains, sample
from shotline.models.mcmc.modes import differences
from shotline.models.mcmc.parameter import Parameter
from shotline.models.mcmc.posterior import Posterior, interval

with warnings.catch_warnings(action="ignore"):
    import arviz


def bump(points, centre=0.5, sd=0.05):
    return stats.norm.logpdf(points, centre, sd).sum(axis=1)


def assert_follows(chains, axis, cdf):
    """The Kolmogorov distance is within its 99.9% limit for the effective number of draws."""
    diagnostics = chains.diagnostics[axis]
    assert diagnostics.mixed
    assert stats.kstest(chains.pooled[:, axis], cdf).statistic < 1.95 / np.sqrt(diagnostics.ess)


@given(st.integers(0, 999), st.integers(2, 6), st.integers(100, 501), st.floats(-0.5, 0.99), st.booleans())
def test_diagnostics_agree_with_arviz(seed, chains, length, memory, awkward):
    rng = np.random.default_rng(seed)
    draws = signal.lfilter([1], [1, -memory], rng.normal(size=(chains, length)))
    if awkward:
        draws = np.round(draws + rng.normal(size=(chains, 1)), 1)
    expected = (
        arviz.rhat(draws),
        arviz.ess(draws, method="bulk"),
        arviz.ess(draws, method="tail", prob=(0.05, 0.95)),
    )
    assert diagnose(draws) == pytest.approx(list(map(float, expected)), rel=1e-6)


def test_a_flat_density_fills_the_box():
    assert_follows(sample(lambda points: np.zeros(len(points)), 2, seed=0), 1, stats.uniform.cdf)


def test_a_density_piled_against_a_wall():
    chains = sample(lambda points: -500 * points[:, 0] + bump(points[:, 1:]), 2, seed=0)
    assert_follows(chains, 0, stats.expon(scale=1 / 500).cdf)


def test_unequal_modes_get_their_shares():
    def density(points):
        return np.logaddexp(np.log(0.2) + bump(points, 0.2, 0.004), np.log(0.8) + bump(points, 0.7, 0.02))

    small, large = stats.norm(0.2, 0.004), stats.norm(0.7, 0.02)
    assert_follows(sample(density, 2, seed=0), 0, lambda x: 0.2 * small.cdf(x) + 0.8 * large.cdf(x))


def test_a_region_of_no_density_is_never_entered():
    chains = sample(lambda points: np.where(points.sum(axis=1) < 1, 0, -np.inf), 2, seed=0)
    assert_follows(chains, 0, stats.beta(1, 2).cdf)


def test_a_thin_ring_falls_back_to_the_adaptive_sampler():
    chains = sample(lambda points: bump(np.hypot(*(points - 0.5).T)[:, None], 0.4, 0.002), 2, seed=0)
    assert chains.method == "adaptive, exact"
    angles = np.arctan2(*(chains.points - 0.5).T).T
    assert_follows(Chains(angles[..., None], "", False), 0, stats.uniform(-np.pi, 2 * np.pi).cdf)


def test_a_wrong_short_cut_is_caught():
    class Shifted:
        expand = staticmethod(differences(bump))

        def starts(self):
            return np.full((1, 2), 0.4)

        def near(self, proposal):
            return lambda points: bump(points, 0.51)

    chains = sample(bump, 2, seed=0, shortcut=Shifted())
    assert chains.method == "independence, exact"
    assert_follows(chains, 0, stats.norm(0.5, 0.05).cdf)


def test_a_density_that_is_nowhere_finite_is_refused():
    with pytest.raises(InputError, match="no finite value"):
        sample(lambda points: np.full(len(points), np.nan), 2, seed=0)


@pytest.mark.parametrize("spread", [0, 0.01])
def test_chains_that_never_meet_are_stuck(spread):
    points = np.linspace(0.2, 0.8, 4)[:, None, None] + np.random.default_rng(0).normal(0, spread, (4, 500, 1))
    summary = Posterior((Parameter(name="a", low=0, high=1),), Chains(points, "", False)).summary()
    assert (summary["converged"], summary["flags"]) == (False, ["stuck"])
    assert summary["concerns"]["stuck"]


@given(st.floats(0.3, 30), st.floats(0.3, 30))
def test_an_interval_holds_nine_draws_in_ten(a, b):
    draws = np.random.default_rng(0).beta(a, b, 2_000)
    low, high = interval(draws, 0, 1)
    assert np.mean((low <= draws) & (draws <= high)) == pytest.approx(0.9, abs=0.002)
    assert high - low <= np.ptp(np.quantile(draws, (0.05, 0.95)))


def test_an_interval_is_one_sided_only_near_a_bound():
    levels = np.linspace(0, 1, 20_001)[1:-1]
    assert interval(stats.norm.ppf(levels), -5, 5) == pytest.approx((-1.645, 1.645), abs=0.002)
    assert interval(-stats.halfnorm.ppf(levels), -5, 0) == pytest.approx((-1.645, 0), abs=0.002)


def test_a_long_tailed_parameter_is_quoted_by_its_median():
    rng = np.random.default_rng(0)
    points = np.where(rng.random((4, 1000, 2)) < 0.01, 0.9, rng.normal(3e-4, 3e-5, (4, 1000, 2)))
    parameters = tuple(Parameter(name=name, low=0, high=1e5) for name in ("Li", "other"))
    summary = Posterior(parameters, Chains(points, "", False), long_tailed=("Li",)).summary()
    quoted = quantities({"type": "posterior", **summary})
    assert summary["parameters"]["Li"]["mean"] > 10 * quoted["Li"]["high"]
    assert quoted["Li"]["value"] == pytest.approx(30, abs=0.5)
    assert quoted["other"]["value"] == summary["parameters"]["other"]["mean"]
