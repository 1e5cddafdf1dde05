import numpy as np
import pytest
from scipy import optimize
from sklearn.cross_decomposition import PLSRegression

from shotline.errors import InputError
from shotline.kernels.chain import Chain
from shotline.models.plasma.reference import simulated_reference
from shotline.simulator.bursts import fire, simulate
from shotline.simulator.scenario import load_scenario, olivine_target

STEADY = """
pellet = { temperature = 0, electron_density = 0, depth = 0, air = 0, mixing = 0 }
laser.jitter = 0
laser.temperature_flicker = 0
laser.density_flicker = 0
detector.drift_px = 0
"""
CALCIUM_NM = 393.48


@pytest.fixture
def olivine_with(tmp_path):
    def load(*lines):
        (tmp_path / "changed.toml").write_text("\n".join(['extends = "olivine"', *lines]))
        return load_scenario(tmp_path / "changed.toml")

    return load


def signal(burst):
    return burst.recording.shots - burst.recording.darks[0][1].astype(float)


def first(scenario):
    return signal(next(simulate(scenario)))


def test_a_burst_depends_only_on_its_number_and_the_seed(olivine_with):
    scenario = olivine_with("shots = 2")
    many, few = list(simulate(scenario, 15)), list(simulate(scenario, 2))
    np.testing.assert_array_equal(signal(many[1]), signal(few[1]))
    assert many[14].target == many[0].target == "T01"
    assert many[14].truth["temperature_ev"] != many[0].truth["temperature_ev"]
    assert next(simulate(scenario, 10**12, seed=1)).truth != many[0].truth
    drift_px = np.array([burst.drift_px for burst in many])
    assert 0.5 < np.abs(drift_px).max() <= 1.5
    assert 0 < np.abs(np.diff(drift_px, axis=0)).max() < 0.2
    with pytest.raises(InputError, match="seed -1"):
        simulate(scenario, seed=-1)


def test_levels_are_the_papers(olivine_with):
    burst = fire(olivine_with(STEADY), olivine_target(50), np.random.default_rng(0))
    ((before, dark),) = burst.recording.darks
    assert (before, dark.dtype, burst.recording.shots.dtype) == (0, np.float32, np.uint16)
    np.testing.assert_allclose(dark.reshape(3, -1).mean(axis=1), [1339.3, 1474, 1534.8], atol=1)
    mean, variance = signal(burst)[8:].mean(axis=0), signal(burst)[8:].var(axis=0, ddof=1)
    assert mean.max() == pytest.approx(6700, rel=0.05)
    assert np.sqrt(variance[mean < 20].mean()) == pytest.approx(8, rel=0.05)
    assert np.mean((variance[mean > 500] - 64) / mean[mean > 500]) == pytest.approx(1 / 4, rel=0.1)


def test_the_dark_pattern_is_fixed():
    darks = [next(simulate(load_scenario("olivine"), seed=seed)).recording.darks[0][1] for seed in (1, 2)]
    assert darks[0][:1800].std() == pytest.approx(8, rel=0.1)
    assert (darks[0] - darks[1]).std() == pytest.approx(8 * np.sqrt(2 / 60), rel=0.1)


def test_fire_takes_a_given_plasma(olivine_with):
    def burst(temperature_ev):
        plasma = {"temperature_ev": temperature_ev, "log10_electron_density": 16.8}
        return fire(olivine_with(), olivine_target(30), np.random.default_rng(0), **plasma)

    cool, hot = burst(0.9), burst(1.1)
    expected = {"Fo": 30, "Fa": 70, "temperature_ev": 0.9, "log10_electron_density": 16.8, "distance_m": 3}
    assert cool.truth == pytest.approx(expected)
    assert signal(hot).max() > 1.3 * signal(cool).max()


def test_positive_drift_moves_lines_to_higher_pixels(olivine_with):
    still = first(olivine_with(STEADY)).mean(axis=0).reshape(3, -1)
    moved = first(olivine_with(STEADY, "detector.drift_offset_px = 2")).mean(axis=0).reshape(3, -1)
    pixel = np.arange(1800)
    for before, after in zip(still, moved, strict=True):
        shift, _ = optimize.curve_fit(lambda y, px: np.interp(pixel - px, pixel, y), before, after, p0=0.5)
        assert shift == pytest.approx(2, abs=0.05)


def test_light_falls_with_distance(olivine_with):
    same_plasma = [STEADY, *(f"laser.{name}_power = 0" for name in ("brightness", "temperature", "density"))]
    near, far = (first(olivine_with(f"distance_m = {metres}", *same_plasma)).sum() for metres in (2, 4))
    assert near / far == pytest.approx(4, rel=0.01)
    burst = next(simulate(olivine_with(STEADY, 'targets = [{ name = "a", mole.Cu = 1, distance_m = 6 }]')))
    assert burst.truth["distance_m"] == 6
    assert burst.truth["temperature_ev"] < 0.95
    assert burst.truth["log10_electron_density"] < 16.9


def test_dust_shows_calcium_in_the_first_shots_only(olivine_with):
    scenario = olivine_with(STEADY)
    calcium = first(scenario)[:, np.abs(scenario.instrument.wavelength_nm - CALCIUM_NM).argmin()]
    excess = calcium - calcium[10:].mean()
    assert excess[0] > 3 * excess[1] > 9 * excess[2] > 0
    assert excess[0] > 1000
    assert np.abs(excess[5:]).max() < 50


def test_misfires_are_dark_and_bright_lines_saturate(olivine_with):
    burst = next(simulate(olivine_with("laser.misfire_probability = 0.3", "detector.saturation = 3000")))
    dark = signal(burst).max(axis=1) < 50
    assert 8 < dark.sum() < 30
    assert (burst.recording.shots[~dark].max(axis=1) == 3000).all()


def test_a_pixel_without_gain_is_blind(olivine_with, tmp_path):
    (tmp_path / "half.toml").write_text('extends = "marscode"\nchannels.vis.gain = [0]')
    uv, vis, _ = first(olivine_with('instrument = "half.toml"')).mean(axis=0).reshape(3, -1)
    assert uv.max() > 1000
    assert np.abs(vis).max() < 8


@pytest.mark.parametrize("preset", ["marscode", "chemcam", "supercam"])
def test_the_chain_finds_the_drift_of_a_titanium_plate(olivine_with, preset):
    plate = 'targets = [{ name = "plate", kind = "titanium", weight.Ti = 100 }]'
    scenario = olivine_with(f'instrument = "{preset}"', "shots = 4", "dust.cover = 0", plate)
    (burst,) = simulate(scenario)
    assert (burst.kind, burst.recording.shots.shape) == ("titanium", (4, scenario.instrument.pixels))
    chain = Chain(scenario.instrument)
    reference = chain.reference(simulated_reference(scenario.instrument, "titanium"))
    cleaned = chain.clean(burst.recording.shots, "raw", burst.recording.darks[0][1], reference)
    np.testing.assert_allclose(cleaned.drift_px.mean(axis=0), burst.drift_px, atol=0.3)


@pytest.mark.slow
def test_olivine_is_about_as_hard_as_the_papers_experiment():
    scenario = load_scenario("olivine")
    chain = Chain(scenario.instrument)
    reference = chain.reference(simulated_reference(scenario.instrument, "rock"))

    def unit(spectra):
        return spectra / np.linalg.norm(spectra, axis=1, keepdims=True)

    burst_errors, shot_errors = [], []
    for seed in range(12):
        bursts = list(simulate(scenario, seed=seed))
        fo, frames = np.array([b.known["Fo"] for b in bursts]), [b.recording for b in bursts]
        shots = np.array([chain.clean(f.shots[2:], "raw", f.darks[0][1], reference).spectra for f in frames])
        means = unit(shots.mean(axis=1))
        model = PLSRegression(5, scale=False).fit(means[3:], fo[3:])
        burst_errors.append(model.predict(means[:3]) - fo[:3])
        shot_errors.append(model.predict(unit(np.concatenate(shots[:3]))) - np.repeat(fo[:3], 58))
    burst_rmse, shot_rmse = (np.sqrt(np.mean(np.square(errors))) for errors in (burst_errors, shot_errors))
    print(f"RMSE in mol% Fo: {burst_rmse:.2f} on burst means, {shot_rmse:.2f} on single shots")
    assert burst_rmse == pytest.approx(1.3, rel=0.3)
    assert shot_rmse == pytest.approx(1.8, rel=0.3)
