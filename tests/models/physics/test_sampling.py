"""The physics posterior's sampler, against known densities and against long runs of emcee."""

import emcee
import numpy as np
import pytest
from scipy import stats
from support.measured_cases import METALS, cases, table

import shotline
from shotline.calibration.dataset import collect
from shotline.models.mcmc.crank_nicolson import Guess, sample_around
from shotline.models.mcmc.diagnostics import diagnose
from shotline.models.physics import likelihood
from shotline.models.physics.build import PhysicsBuilder
from shotline.models.physics.calibration import Observation
from shotline.models.physics.mode import fit_spectrum
from shotline.models.plasma.minerals import OXIDES

SHARES = np.array([0.05, 0.5, 0.95])


def test_the_sampler_follows_a_skewed_and_curved_density_in_20_dimensions():
    def straightened(points):
        return points - 0.3 * np.eye(20)[3] * (points[..., :1] * points[..., 1:2])

    def log_gamma(points):
        return (2 * straightened(points) - np.exp(straightened(points))).sum(axis=1)

    guess = Guess(np.zeros(20), np.eye(20) / 2, np.array([(1, 5), (4, 8), (15, 20)]), np.arange(2))
    chains = sample_around(log_gamma, guess, lambda points: straightened(points)[..., :6], seed=0)
    for axis, diagnostics in enumerate(chains.diagnostics):
        distance = stats.kstest(chains.points[..., axis].ravel(), stats.loggamma(2).cdf).statistic
        assert diagnostics.mixed
        assert distance < 1.95 / np.sqrt(diagnostics.ess)


def mission_rocks(measured):
    case = next(cases(measured))
    (model,) = shotline.Setup.load(case.instrument, ["chemcam-rocks"]).models
    for spectrum in collect(case.instrument, [*case.targets, case.standards[0]], {}).means:
        yield model.calibration, model.fit(spectrum)


def in_halves(path, formulas):
    """Each half of a table's bursts, after the other half as standards."""
    instrument, takes = table(path)
    bursts = collect(instrument, takes, dict.fromkeys(formulas, "wt%")).by_weight(formulas)
    for standards, targets in (bursts[::2], bursts[1::2]), (bursts[1::2], bursts[::2]):
        builder = PhysicsBuilder.of(instrument, standards, formulas)
        calibration = builder.standards_fit.calibration
        for each in targets:
            seen = Observation.of(builder.groups, each.spectrum, each.saturated)
            yield calibration, fit_spectrum(calibration, seen)


FITS = {
    "mission": (2, mission_rocks),
    "oreas": (5, lambda measured: in_halves(measured / "oreas/standards.csv", OXIDES)),
    "minerals": (19, lambda measured: in_halves(measured / "minerals/compositions.csv", OXIDES)),
    "alloys": (9, lambda measured: in_halves(measured / "brass/standards.csv", METALS)),
}


def by_emcee(density, guess):
    """(walkers, steps, d). It shares nothing with our sampler but the place where it starts."""
    starts = np.random.default_rng(0).multivariate_normal(guess.centre, guess.covariance / 4, 64)
    sampler = emcee.EnsembleSampler(*starts.shape, density, moves=emcee.moves.DEMove(), vectorize=True)
    sampler.run_mcmc(emcee.State(starts, random_state=np.random.RandomState(0).get_state()), 500, thin_by=10)
    return sampler.get_chain(discard=120).swapaxes(0, 1)


def errors_apart(ours, theirs):
    """How many Monte Carlo errors lie between two runs' ends and middles of one axis (chains, draws)."""
    below = np.mean(ours.reshape(-1, 1) < np.quantile(theirs, SHARES), axis=0)
    variance = SHARES * (1 - SHARES) * (1 / diagnose(ours).ess + 1 / diagnose(theirs).ess)
    return (below - SHARES) / np.sqrt(variance)


@pytest.mark.slow
@pytest.mark.parametrize("name", FITS)
def test_posteriors_converge_to_a_long_run_in_double_precision(measured, monkeypatch, name):
    (count, fits), apart = FITS[name], []
    for calibration, fit in fits(measured):
        density = likelihood.PhysicsLogPosterior(calibration, fit)
        with monkeypatch.context() as patch:
            patch.setattr(likelihood, "in_single_precision", lambda lines: lines)
            exact = likelihood.PhysicsLogPosterior(calibration, fit)
        guess = density.approximation()
        with np.errstate(all="ignore"):
            ours, theirs = sample_around(density, guess, lambda points: points, 0), by_emcee(exact, guess)
        assert all(each.mixed for each in ours.diagnostics)
        apart.append(list(map(errors_apart, np.moveaxis(ours.points, 2, 0), np.moveaxis(theirs, 2, 0))))
    worst, typical = np.abs(apart).max(), np.sqrt(np.mean(np.square(apart)))
    print(f"{name}: {len(apart)} posteriors, {typical:.2f} Monte Carlo errors apart, and at most {worst:.1f}")
    assert len(apart) == count
    assert worst < 4.5
    assert typical < 1.2
