import runpy
from dataclasses import replace
from pathlib import Path

import emcee
import numpy as np
import pytest
from rig import CORONATION, numbers, run, run_json, until
from scipy import stats

import shotline
from shotline.instruments.drafting import draft_instrument
from shotline.models.bayes.crank import sample_around
from shotline.models.bayes.diagnostics import diagnose
from shotline.models.composition import BASALT_WEIGHT, atoms_by_weight, in_mars_air
from shotline.models.physics.building import physics_model
from shotline.models.physics.cooling import group_areas
from shotline.models.physics.density import Density
from shotline.models.physics.priors import ROCK
from shotline.models.plasma import Plasma
from shotline.models.radiance import photon_radiance

CHEMCAM = shotline.load_instrument("chemcam")


@pytest.fixture(scope="module")
def bare():
    return shotline.load_model("chemcam-physics")


@pytest.fixture(scope="module")
def rocks():
    return runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/rocks.py"))


def slab(weights, **options):
    return Plasma(in_mars_air(atoms_by_weight(weights), 0.6), 1.0, 1e17, continuum=False, **options)


def test_one_slab_has_the_areas_of_the_full_radiative_transfer(bare):
    plasma = slab(BASALT_WEIGHT, depth_cm=0.01)
    plasma = replace(plasma, atoms={symbol: plasma.atoms[symbol] for symbol in bare.makeup.symbols})
    columns = np.log(plasma.species_cm3.sum(axis=1) * plasma.depth_cm)
    unknowns = np.r_[0, 0, np.log(1e17), 0, 0, 0, 0, columns, 0]
    (fast,) = group_areas(bare.table, unknowns[None], np.ones(len(bare.table.part_group)))
    full = bare.groups.areas(photon_radiance(plasma, CHEMCAM))
    ratios = np.log(fast / full)[full > np.median(full)]
    assert np.quantile(np.abs(ratios - np.median(ratios)), 0.9) < 0.25


@pytest.mark.parametrize(("formula", "oxide"), [("SiO2", "SiO2"), ("CaCO3", "CaO"), ("Fe2O3", "FeOT")])
def test_the_prior_allows_quartz_carbonate_and_iron_oxide(bare, formula, oxide):
    assert bare.mode(photon_radiance(slab({formula: 1}), CHEMCAM))[oxide] > 85


def test_a_standard_teaches_only_the_elements_that_it_has(bare):
    weights = {"SiO2": 60, "MgO": 40}
    assay = dict.fromkeys(ROCK, 0) | weights
    taught = physics_model(CHEMCAM, "m", [(photon_radiance(slab(weights), CHEMCAM), assay)])
    offsets = taught.learnt[1][-8:, -8:]
    against_silica = np.sqrt(offsets.diagonal() + offsets[0, 0] - 2 * offsets[0])
    assert against_silica[list(ROCK).index("MgO")] < 0.65 * against_silica[list(ROCK).index("TiO2")]


def test_a_chosen_list_of_elements():
    model = physics_model(CHEMCAM, "brass", formulas=["Cu", "Zn", "Sn"])
    found = model.mode(photon_radiance(slab({"Cu": 70, "Zn": 30}, depth_cm=0.01), CHEMCAM))
    assert found == pytest.approx({"Cu": 70, "Zn": 30, "Sn": 0}, abs=12)


def test_measured_copper_is_a_poor_fit_for_a_rock(measured, rocks):
    path = measured / "metals/Cu_spectrum.csv"
    instrument = draft_instrument(shotline.read_recording(path))
    spectrum, _ = rocks["rock"](instrument, path, np.ones(8))
    assert physics_model(instrument, "m").posterior(spectrum, 0, deadline_s=0).poor_fit


def test_the_sampler_follows_a_skewed_density_in_20_dimensions():
    def log_gamma(points):
        return (2 * points - np.exp(points)).sum(axis=1)

    chains = sample_around(log_gamma, np.zeros(20), np.eye(20) / 2, lambda points: points[..., :2], seed=0)
    for axis, diagnostics in enumerate(chains.diagnostics):
        distance = stats.kstest(chains.points[..., axis].ravel(), stats.loggamma(2).cdf).statistic
        assert diagnostics.mixed
        assert distance < 1.95 / np.sqrt(diagnostics.ess)


def test_a_table_that_points_outside_itself_is_refused(bare):
    with pytest.raises(shotline.InputError, match="part_species points outside"):
        type(bare)(bare.manifest, bare.arrays | {"part_species": bare.arrays["part_species"] + 99})


@pytest.mark.long
def test_coronation_live_and_offline_with_no_standard(measured, serve, rocks):
    daemon = serve("--instrument", "chemcam")
    run("replay", measured / CORONATION, "--instrument", "chemcam", "--daemon", daemon.address)
    offline = run_json("predict", measured / CORONATION, "--instrument", "chemcam")
    (posterior,) = until(lambda: daemon.results("posterior"))
    assert numbers(daemon.results()) == numbers(offline)
    assert all("out_of_domain" in result["flags"] for result in offline[:-1])
    official = 100 * np.array(rocks["CORONATION"]) / sum(rocks["CORONATION"])
    found = np.array([posterior["parameters"][oxide]["mean"] for oxide in ROCK])
    assert np.sqrt(np.mean((found - official) ** 2)) <= 3
    assert (posterior["converged"], posterior["flags"]) == (True, [])


@pytest.mark.long
def test_a_standard_from_a_table_improves_coronation(measured, bare, rocks, tmp_path):
    table, out = measured / "chemcam/bhvo2_standard.csv", tmp_path / "m.npz"
    run("model", "physics", "--instrument", "chemcam", "--standards", table, "--out", out)
    spectrum, truth = rocks["rock"](CHEMCAM, measured / CORONATION, rocks["CORONATION"])
    before, after = (
        np.linalg.norm(np.subtract(list(model.mode(spectrum).values()), list(truth.values())))
        for model in (bare, shotline.load_model(out))
    )
    assert after < 0.8 * before


@pytest.mark.slow
def test_the_posterior_agrees_with_emcee(measured, bare, rocks):
    density = Density(bare.fit(rocks["rock"](CHEMCAM, measured / CORONATION, np.ones(8))[0]))
    centre, covariance = density.approximation()
    ours = sample_around(density, centre, covariance, lambda points: points, seed=0).points
    starts = np.random.default_rng(0).multivariate_normal(centre, covariance, 64)
    sampler = emcee.EnsembleSampler(*starts.shape, density, moves=emcee.moves.DEMove(), vectorize=True)
    sampler.run_mcmc(emcee.State(starts, random_state=np.random.RandomState(0).get_state()), 4_000)
    theirs = sampler.get_chain(discard=1_000).swapaxes(0, 1)
    for a, b in zip(np.moveaxis(ours, 2, 0), np.moveaxis(theirs, 2, 0), strict=True):
        assert abs(a.mean() - b.mean()) < 4 * b.std() * np.sqrt(1 / diagnose(a).ess + 1 / diagnose(b).ess)


def test_unlike_standards_widen_the_prior_and_like_ones_leave_it(bare):
    def spreads(*rows):
        return np.array([each.spread for each in bare.makeup.widened(np.array(rows)).constituents])

    usual, basalt = [spread for _, spread in ROCK.values()], [50, 1.3, 14, 11, 7, 10, 2.5, np.nan]
    assert spreads(basalt).tolist() == usual
    assert (spreads(basalt, [100, *[0.1] * 7], [0.1, 0.1, 0.1, 100, *[0.1] * 4]) > usual).all()


def test_bursts_on_one_partly_assayed_standard_widen_the_prior_once(bare):
    standard = photon_radiance(slab({"SiO2": 100}), CHEMCAM), {"SiO2": 99, "MgO": 0}
    once, twice = (physics_model(CHEMCAM, "taught", [standard] * n).makeup for n in (1, 2))
    assert once == twice != bare.makeup
