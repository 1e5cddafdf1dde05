"""Intervals on simulated olivine, whose end members are extrapolated when they are held out."""

import numpy as np
import pytest

from shotline.calibration.dataset import collect
from shotline.calibration.regression.intervals import half_width
from shotline.calibration.training import Trainer
from shotline.instruments.take import Take
from shotline.models.regression.model import Regression
from shotline.reproduce.olivine import pellets
from shotline.simulator.bursts import fire
from shotline.simulator.scenario import load_scenario, olivine_target


@pytest.fixture(scope="module")
def calibration():
    return Trainer(pellets(seed=1)[0].only(["Fo"])).train("pls")


@pytest.fixture(scope="module")
def new():
    scenario, rng = load_scenario("olivine"), np.random.default_rng(5)
    fired = (fire(scenario, olivine_target(fo), rng) for fo in np.linspace(0, 100, 21))
    takes = (Take(each.target, each.recording, known=each.known) for each in fired)
    return collect(scenario.instrument, takes, {"Fo": "mol%"}, shots_a_burst=10)


@pytest.mark.parametrize("of_burst", [True, False])
def test_the_end_members_do_not_set_the_width_of_the_middle(calibration, new, of_burst):
    model, fit = calibration.model("m"), calibration.quantities["Fo"]
    spectra, truth = (new.means, new.values) if of_burst else (new.shots, new.values[new.burst])
    values, low, high, flags = model.estimate(spectra[:, model.points_on(new.instrument)], of_burst)
    half, middle = high - values, (truth > 20) & (truth < 80)
    assert np.median(half[middle]) < 5 < 12 < np.abs(fit.held_out - fit.truth).max()
    assert np.median(half[middle]) < np.median(half[~middle])
    assert np.mean((low <= truth) & (truth <= high)) >= 0.85
    assert not any("out_of_domain" in each for each in flags)


def test_one_shot_and_a_batch_get_the_same_interval(calibration, new):
    model = calibration.model("m")
    spectra = new.shots[:9, model.points_on(new.instrument)]
    assert model.estimate(spectra).low.tolist() == [model.estimate(s[None]).low[0].tolist() for s in spectra]


def test_a_model_file_with_one_width_keeps_it(calibration, new):
    model = calibration.model("m")
    arrays = {key: each for key, each in model.arrays.items() if key != "width_terms"}
    fixed = Regression(model.manifest, arrays | {"half_width": np.array([[2.3], [0.7]])})
    for of_burst, half in (False, 2.3), (True, 0.7):
        values, low, high, _ = fixed.estimate(new.means[:, model.points_on(new.instrument)], of_burst)
        np.testing.assert_array_equal([low, high], [values - half, values + half])


def test_one_bad_shot_does_not_set_the_width_of_nine_samples():
    errors = np.random.default_rng(0).normal(size=900)
    errors[0] = 50
    assert 1.6 < half_width(errors, np.arange(900) % 9) < 2.2
