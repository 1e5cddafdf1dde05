"""The physics under the network: its light, its prior, what standards teach it, and its posterior."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from support.rig import CORONATION, slab

import shotline
from shotline.models.physics.build import PhysicsBuilder
from shotline.models.physics.calibration import Observation
from shotline.models.physics.composition_prior import CompositionPrior
from shotline.models.physics.cooling import group_areas, in_single_precision, part_areas
from shotline.models.physics.mode import fit_spectrum
from shotline.models.physics.network.residuals import fit_line
from shotline.models.physics.standards import Standard
from shotline.models.plasma.atomic import atomic_data
from shotline.models.plasma.composition import BASALT_WEIGHT
from shotline.models.plasma.minerals import OXIDES
from shotline.models.plasma.radiance import photon_radiance

CHEMCAM = shotline.load_instrument("chemcam")


@pytest.fixture(scope="module")
def bare():
    return PhysicsBuilder.of(CHEMCAM)


@pytest.fixture(scope="module")
def shipped():
    return shotline.load_model("chemcam-rocks")


def light(weights, **options):
    return photon_radiance(slab(weights, **options), CHEMCAM)


def fitted(builder, spectrum, saturated=None):
    calibration = builder.standards_fit.calibration if builder.standards_fit else builder.uncalibrated
    fit = fit_spectrum(calibration, Observation.of(builder.groups, spectrum, saturated))
    return dict(
        zip(
            calibration.blocks.element_set.formulas,
            calibration.blocks.element_set.percent(fit.state.amounts),
            strict=True,
        )
    )


@pytest.mark.parametrize(
    ("symbol", "vacuum_nm", "upper_ev", "ga_per_s"),
    [("Zn", 481.188, 6.6545, 2.1e8), ("Zn", 472.348, 6.6545, 1.37e8), ("Nb", 406.008, 3.184, 1.53e9)],
)
def test_a_line_that_nist_gives_no_a_value_is_listed_once(symbol, vacuum_nm, upper_ev, ga_per_s):
    """Kurucz gives the upper level for zinc, and repeats niobium's line for each hyperfine component."""
    data = atomic_data((symbol,))
    near = (np.abs(data.line_nm - vacuum_nm) < 0.02) & (np.abs(data.line_upper_ev - upper_ev) < 0.01)
    assert data.line_ga_per_s[near].tolist() == pytest.approx([ga_per_s], rel=0.15)


def test_one_slab_has_the_areas_of_the_full_radiative_transfer(bare):
    blocks, plasma = bare.uncalibrated.blocks, slab(BASALT_WEIGHT, depth_cm=0.01)
    plasma = replace(
        plasma, atoms={symbol: plasma.atoms.get(symbol, 1e-9) for symbol in blocks.element_set.symbols}
    )
    columns = np.log(plasma.species_cm3.sum(axis=1) * plasma.depth_cm)
    unknowns = np.r_[0, 0, np.log(1e17), 0, 0, 0, 0, columns]
    (fast,) = group_areas(blocks.table, unknowns[None], np.ones((1, len(blocks.table.part_group))))
    full = bare.groups.areas(photon_radiance(plasma, CHEMCAM))
    ratios = np.log(fast / full)[full > np.median(full)]
    assert np.quantile(np.abs(ratios - np.median(ratios)), 0.9) < 0.25


@given(st.integers(1, 40), st.integers(0, 99))
def test_a_plasma_has_the_same_light_in_any_batch(shipped, count, seed):
    typical = shipped.element_set.typical
    unknowns = typical + np.random.default_rng(seed).normal(0, 0.1, (count, len(typical)))
    assert np.array_equal(
        part_areas(shipped.table, unknowns)[-1], part_areas(shipped.table, unknowns[-1:])[0]
    )


@pytest.mark.parametrize(("formula", "oxide"), [("SiO2", "SiO2"), ("CaCO3", "CaO"), ("Fe2O3", "FeOT")])
def test_the_prior_allows_quartz_carbonate_and_iron_oxide(bare, formula, oxide):
    assert fitted(bare, light({formula: 1}))[oxide] > 85


def test_the_prior_has_the_correlations_of_real_rocks(bare):
    element_set, prior = bare.uncalibrated.blocks.element_set, bare.uncalibrated.prior
    rocks = dict(
        zip(OXIDES, element_set.percent(prior.draw(np.random.default_rng(0), 20_000)).T, strict=True)
    )
    mafic, felsic = ((rocks["SiO2"] > low) & (rocks["SiO2"] < low + 7) for low in (45, 68))
    assert np.median(rocks["K2O"][felsic]) > 2 * np.median(rocks["K2O"][mafic])
    assert np.median(rocks["MgO"][mafic]) > 3 * np.median(rocks["MgO"][felsic])


def test_the_mixture_and_its_update_agree_with_scipy():
    rng = np.random.default_rng(0)
    prior = CompositionPrior(
        np.array([0.3, 0.7]), rng.normal(size=(2, 2)), np.array([np.eye(2), [[2, 1], [1, 3]]])
    )
    points = np.stack(np.meshgrid(*[np.linspace(-9, 9, 241)] * 2), axis=-1).reshape(-1, 2)
    parts = zip(prior.shares, prior.means, prior.covariances, strict=True)
    density = sum(share * stats.multivariate_normal(*normal).pdf(points) for share, *normal in parts)
    assert np.ptp(prior.log_density(points) - np.log(density)) < 1e-9
    weights = density * stats.multivariate_normal([1, -1], 0.5).pdf(points)
    mean, covariance = prior.updated(2 * np.eye(2), np.array([2.0, -2.0])).moments()
    assert mean == pytest.approx(np.average(points, axis=0, weights=weights), abs=1e-6)
    assert covariance == pytest.approx(np.cov(points.T, aweights=weights, bias=True), abs=1e-6)


def test_a_standard_teaches_only_the_elements_that_it_has():
    weights = {"SiO2": 60, "MgO": 40}
    builder = PhysicsBuilder.of(CHEMCAM, [Standard(light(weights), dict.fromkeys(OXIDES, 0) | weights)])
    blocks = builder.uncalibrated.blocks
    left = (
        builder.standards_fit.calibration.covariance.diagonal() / builder.uncalibrated.covariance.diagonal()
    )[blocks.parts]
    element = blocks.table.part_species // 4
    assert left[element == OXIDES.index("MgO")].min() < 0.6 * left[element == OXIDES.index("TiO2")].min()


def test_standards_teach_what_the_physics_gets_wrong():
    """Here zinc shines as a power of its amount, which no constant factor could mend."""

    def alloy(zinc):
        return Standard(
            light({"Cu": 100 - zinc, "Zn": 5 * zinc**0.75}, depth_cm=0.01), {"Cu": 100 - zinc, "Zn": zinc}
        )

    def error(*levels):
        builder = PhysicsBuilder.of(CHEMCAM, [alloy(zinc) for zinc in levels], ["Cu", "Zn"])
        return max(abs(fitted(builder, alloy(zinc).spectrum)["Zn"] - zinc) for zinc in (8, 35))

    assert error(3, 12, 25, 45) < min(4, error() / 4)


def test_a_saturated_line_is_left_out_of_the_fit(bare):
    whole = light(BASALT_WEIGHT, depth_cm=0.01)
    clipped = np.minimum(whole, np.quantile(whole, 0.97))
    expected = np.array(list(fitted(bare, whole).values()))
    marked, unmarked = (
        np.linalg.norm(list(fitted(bare, clipped, mask).values()) - expected)
        for mask in (clipped < whole, None)
    )
    assert marked < 0.7 * unmarked


def test_a_window_on_one_doublet_is_refused(tmp_path):
    (tmp_path / "sodium.toml").write_text("[channels.only]\npixels = 44\npolynomial_nm = [585.15, 0.2246]")
    with pytest.raises(shotline.InputError, match="line groups, and physics needs 4"):
        PhysicsBuilder.of(shotline.load_instrument(tmp_path / "sodium.toml"))


def test_the_residual_line_mends_a_bias_and_leaves_noise_alone():
    truth, noise = np.linspace(2, 8, 12), np.random.default_rng(0).normal(0, 0.1, 12)
    offset, slope, least = fit_line(found := 1 + 0.8 * truth, truth)
    assert (found + offset + slope * found, least) == (pytest.approx(truth, abs=0.02), 2)
    assert np.abs(fit_line(truth + noise, truth)[:2]).max() < 0.05


def test_areas_in_single_precision_are_the_exact_ones_to_five_digits(shipped):
    rng, typical = np.random.default_rng(0), shipped.element_set.typical
    unknowns = typical + rng.standard_normal((21, len(typical))) * np.r_[0.2, 0.05, np.ones(len(typical) - 2)]
    factors = rng.lognormal(size=(21, len(shipped.table.part_group)))
    exact = group_areas(shipped.table, unknowns, factors)
    np.testing.assert_allclose(
        group_areas(in_single_precision(shipped.table), unknowns, factors), exact, 2e-6
    )


@pytest.mark.parametrize("name", ["part_species", "network_expected"])
def test_a_table_that_points_outside_itself_is_refused(shipped, name):
    with pytest.raises(shotline.InputError, match=f"{name} points outside"):
        type(shipped)(shipped.manifest, shipped.arrays | {name: shipped.arrays[name] + 9_999})


@pytest.mark.long
def test_a_physics_model_of_format_1_gives_its_posterior(measured):
    model = shotline.load_model(measured.parent / "released/be25075/physics.npz")
    setup = shotline.Setup.load("chemcam", [model])
    *_, burst, posterior = shotline.predict(setup, shotline.read_takes([measured / CORONATION], CHEMCAM))
    assert burst["composition"] is None
    found = [posterior["parameters"][oxide]["mean"] for oxide in ("SiO2", "FeOT")]
    assert found == pytest.approx([52.9, 15.4], abs=0.6)
