"""What is withheld, and which model has the say."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from support.rig import BENCH_DARK, bench_frame, of_type, results_of, written

import shotline
from shotline import InputError, Setup
from shotline.daemon.journal.writer import Journal
from shotline.daemon.pipeline.offline import predict, run_burst
from shotline.daemon.pipeline.streams import Pipeline
from shotline.daemon.protocol.messages import check
from shotline.daemon.protocol.wire import pack
from shotline.daemon.server.intake import Intake, Receipt
from shotline.instruments.recording import Recording
from shotline.instruments.take import Take
from shotline.models.roles import Estimate, Estimator, Inference
from shotline.simulator.scenario import load_scenario


class Heights(Estimator):
    """Gives the heights of two lines. A first line over `domain` is foreign, and a faint line unknown."""

    def __init__(self, like, name, names=("a", "b"), domain=12_000):
        super().__init__(like.manifest, like.arrays, name.encode())
        self.names, self.units, self.domain = list(names), dict.fromkeys(names, "counts"), domain

    def answers(self, spectrum):
        raise NotImplementedError

    def estimate(self, spectra, of_burst=False, saturated=None):
        values = spectra[:, [30, 140]]
        values[values < 500] = np.nan
        flags = [
            ["out_of_domain"] * int(a > self.domain) + ["unconstrained"] * int(np.isnan(b)) for a, b in values
        ]
        return Estimate(values, values - 1, values + 1, flags)


class Sampled(Heights, Inference):
    """As a physics model. Its posterior of `a` is the number of saturated points that it was told of."""

    raised = ()

    def posterior(self, spectrum, seed, deadline_s=None, saturated=None):
        count = 0 if saturated is None else int(saturated.sum())
        parameters = {"a": {"mean": count, "low": count, "high": count}}
        return SimpleNamespace(summary=lambda: {"flags": list(self.raised), "parameters": parameters})


@pytest.fixture
def like(bench):
    return Setup.load(bench).models[0]


@pytest.fixture
def using(bench):
    return lambda *models: Setup(shotline.load_instrument(bench), models)


def scaled(first=1.0, second=1.0):
    """A frame with its first and fourth lines scaled."""
    pixel = np.arange(200)
    factors = np.where(pixel < 50, first, np.where(abs(pixel - 140) < 15, second, 1))
    return np.minimum((bench_frame() - 100.0) * factors + 100, 60_000)


def last_of(setup, *shots):
    return list(predict(setup, [Take("", Recording(np.array(shots), darks=[(0, BENCH_DARK)]))]))[-1]


def test_out_of_domain_numbers_move_to_extrapolated(using, like):
    *_, shot, burst = results_of(using(Heights(like, "r")), written((BENCH_DARK,), *[scaled(2)] * 3))
    for result in shot, burst:
        assert (result["flags"], result["composition"]) == (["out_of_domain"], None)
        assert result["extrapolated"]["a"]["value"] == pytest.approx(18_000, rel=0.01)
    assert burst["good_shots"] == 2


@pytest.mark.parametrize(("foreign", "good_shots", "flags"), [(1, 3, []), (3, 4, ["out_of_domain"])])
def test_foreign_shots_enter_the_mean_only_as_the_majority(using, like, foreign, good_shots, flags):
    burst = last_of(using(Heights(like, "r")), *[scaled()] * (5 - foreign), *[scaled(2)] * foreign)
    assert (burst["good_shots"], burst["flags"]) == (good_shots, flags)


def test_only_the_unconstrained_quantities_are_left_out(using, like):
    setup = using(Heights(like, "r"), Heights(like, "other", ("c", "d")))
    some, none = last_of(setup, scaled(1, 0)), last_of(setup, scaled(0, 0))
    assert (list(some["composition"]), some["flags"]) == (["a", "c"], ["unconstrained"])
    assert some["concerns"] == {"unconstrained": ["b", "d"]}
    assert (none["composition"], none["flags"], none["good_shots"]) == (None, ["unconstrained"], 1)


class Failing(Heights):
    def estimate(self, spectra, of_burst=False, saturated=None):
        return Estimate(*np.full((3, len(spectra), 2), np.nan), [["model_failed"] for _ in spectra])


def test_a_failed_network_costs_only_its_own_quantities(using, like):
    sound, failing = Heights(like, "r"), Failing(like, "network", ("c", "d"))
    for models in (sound, failing), (failing, sound):
        burst = last_of(using(*models), scaled())
        assert burst["composition"] == last_of(using(sound), scaled())["composition"]
        assert (burst["flags"], burst["concerns"]) == (["model_failed"], {"model_failed": ["c", "d"]})
    assert last_of(using(failing), scaled())["composition"] is None


def test_a_physics_model_yields_the_composition_and_keeps_its_posterior(using, like):
    physics, second, regression = Sampled(like, "p"), Sampled(like, "q"), Heights(like, "r", ("a", "c"))
    assert using(physics, second).digest == physics.digest
    setup = using(physics, regression)
    assert (setup.digest, list(setup.units)) == (regression.digest, ["a", "c"])
    posterior = last_of(setup, scaled())
    assert "disagrees" in posterior["flags"]
    assert posterior["concerns"]["disagrees"] == ["a"]
    with pytest.raises(InputError, match="two models give a"):
        using(regression, Heights(like, "s"))


@pytest.mark.parametrize(("own", "others", "withheld"), [(12_000, 1e9, True), (1e9, 12_000, False)])
def test_a_physics_posterior_goes_by_its_own_domain(using, like, own, others, withheld):
    posterior = last_of(using(Heights(like, "r", domain=others), Sampled(like, "p", domain=own)), scaled(2))
    assert ("out_of_domain" in posterior["flags"]) == (posterior["parameters"] is None) == withheld
    assert ("seed" not in posterior) == withheld  # it is not even sampled


def test_a_poor_fit_is_not_quotable(using, like):
    model = Sampled(like, "p")
    model.raised = ["poor_fit"]
    posterior = last_of(using(model), scaled())
    assert (posterior["parameters"], list(posterior["extrapolated"])) == (None, ["a"])


def test_saturated_points_reach_a_posterior_through_the_journal_and_a_replay(using, like, tmp_path):
    model = Sampled(like, "p", domain=1e9)
    setup, messages = using(model), written((BENCH_DARK,), scaled(9), scaled(9))
    with Journal(tmp_path / "data") as journal, journal.transaction():
        journal.add_setup(setup)
        Intake(setup, journal).take(("s", "1"), [(check(each), pack(each)) for each in messages], Receipt())
    with Journal(tmp_path / "data") as journal:
        posterior = journal.job(1).run(model)
    assert posterior["parameters"]["a"]["mean"] == 5
    assert "saturated_points" not in posterior
    assert run_burst(Pipeline(setup), map(check, messages)).jobs[0].run(model) == posterior


@pytest.fixture(scope="module")
def olivine():
    """A burst on Fo 55."""
    return list(shotline.simulate(load_scenario("olivine"), 2))[1].recording


@pytest.mark.parametrize("models", [["olivine-pls", "olivine-emulator"], ["olivine-emulator"]])
def test_frames_at_the_wrong_level_get_no_quotable_posterior(olivine, models):
    setup = Setup.load("marscode", models)
    wrong = replace(olivine, shots=olivine.shots - olivine.darks[0][1], darks=[], level="calibrated")
    (posterior,) = of_type(list(predict(setup, [Take("", wrong)])), "posterior")
    assert "out_of_domain" in posterior["flags"] and posterior["parameters"] is None
    assert posterior["extrapolated"]["Fo"]["low"] > 60

    clean = setup.chain.clean(olivine.shots, "raw", olivine.darks[0][1], setup.reference("sample")).spectra
    shots = np.zeros(olivine.shots.shape)
    shots[:, setup.instrument.grid.pixel] = clean
    *_, posterior = predict(setup, [Take("", replace(wrong, shots=shots))])
    assert posterior["parameters"]["Fo"]["mean"] == pytest.approx(55, abs=2)


def test_an_emulator_gives_no_posterior_of_saturated_points(olivine):
    shots = olivine.shots.copy()
    shots[:, shots[-1].argmax()] = 65535
    *_, posterior = predict(
        Setup.load("marscode", ["olivine-emulator"]), [Take("", replace(olivine, shots=shots))]
    )
    assert (posterior["flags"], posterior["parameters"]) == (["saturated", "too_saturated"], None)
