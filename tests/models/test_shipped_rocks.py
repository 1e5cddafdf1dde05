import numpy as np
import pytest
from rig import of_type

import shotline
from shotline.daemon.setup import Setup
from shotline.daemon.writing import Take
from shotline.instruments.errors import InputError
from shotline.models.minerals import OXIDES
from shotline.pretraining import PRESETS, rebuild_models
from shotline.simulator.bursts import fire
from shotline.simulator.rocks import rock_scenario


def oxides(result):
    return np.array([result["composition"][oxide]["value"] for oxide in OXIDES])


@pytest.mark.parametrize("preset", PRESETS)
def test_a_rock_model_is_small_and_marked_as_simulated(preset):
    model = shotline.load_model(f"{preset}-rocks")
    assert (model.manifest.trained_on, tuple(model.names)) == ("simulated", OXIDES)
    assert len(model.content) < 520_000


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_new_simulated_rocks_are_in_domain_and_predicted_about_as_stated(preset):
    instrument = shotline.load_instrument(preset).model_copy(update={"gain_known": True})
    model = shotline.load_model(f"{preset}-rocks")
    fired = list(shotline.simulate(rock_scenario(instrument, rocks=30, shots=4, seed=99)))
    takes = [Take(burst.target, burst.recording) for burst in fired]
    bursts = of_type(list(shotline.predict(Setup(instrument, (model,)), takes)), "burst")
    truth = np.array([list(burst.known.values()) for burst in fired])
    rmse = np.sqrt(np.mean((np.array([oxides(burst) for burst in bursts]) - truth) ** 2))
    stated = np.sqrt(np.mean([each["rmse_burst"] ** 2 for each in model.manifest.validation.values()]))
    assert rmse < min(2 * stated, truth.var(axis=0).mean() ** 0.5 / 2)
    assert sum("out_of_domain" in burst["flags"] for burst in bursts) <= 1


@pytest.mark.parametrize(
    ("preset", "pattern"),
    [
        ("chemcam", "*CCS*"),
        ("chemcam", "*_spectrum.csv"),
        ("supercam", "*.fits"),
        ("supercam", "*_spectrum.csv"),
    ],
)
def test_measured_spectra_are_out_of_domain(measured, preset, pattern):
    setup = shotline.Setup.load(preset, [f"{preset}-rocks"])
    takes = shotline.read_takes(sorted((measured / preset).glob(pattern)), setup.instrument)
    results = list(shotline.predict(setup, takes))
    shots, bursts = of_type(results, "shot"), of_type(results, "burst")
    assert shots
    assert all("out_of_domain" in result["flags"] for result in shots + bursts)


def test_the_coating_of_the_traverse_shows_in_the_depth_profile():
    scenario = shotline.load_scenario("traverse")
    (target,) = (target for target in scenario.targets if target.coating)
    take = Take(target.name, fire(scenario, target, np.random.default_rng(0)).recording)
    shots = of_type(
        list(shotline.predict(shotline.Setup.load("marscode", ["marscode-rocks"]), [take])), "shot"
    )
    iron = np.array([shot["composition"]["FeOT"]["value"] for shot in shots])
    assert iron[2:7].min() > iron[20:].max() + 20
    assert iron[20:].mean() == pytest.approx(target.known["FeOT"], abs=4)


def test_only_the_named_models_are_rebuilt(tmp_path):
    with pytest.raises(InputError, match=r"'basalt', expected one of .*chemcam-rocks"):
        rebuild_models(tmp_path, ["chemcam-physics", "basalt"])
    rebuild_models(tmp_path, ["marscode-physics"])
    (path,) = tmp_path.iterdir()
    shipped = shotline.load_model("marscode-physics")
    np.testing.assert_allclose(shotline.load_model(path).known_answers(), shipped.known_answers(), atol=1e-6)
