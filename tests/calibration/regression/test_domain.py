"""What a trained model takes for its own, and what it withholds."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.decomposition import PCA
from support.rig import of_type

import shotline
from shotline.calibration.dataset import collect
from shotline.calibration.regression.domain import fit_domain
from shotline.calibration.training import Trainer
from shotline.instruments.take import Take
from shotline.models.plasma.minerals import OXIDES
from shotline.simulator.rocks import rock_scenario


def results(model, instrument, files):
    takes = [take for file in sorted(files) for take in shotline.read_takes([file], instrument)]
    found = list(shotline.predict(shotline.Setup(instrument, [model]), takes))
    return of_type(found, "shot"), of_type(found, "burst")


def flagged(model, spectra):
    return np.array(["out_of_domain" in flags for flags in model.estimate(spectra).flags])


@pytest.fixture(scope="module")
def brass(standards_of):
    return standards_of("brass/standards.csv", "brass/C2600*")


def test_measured_rocks_get_no_number_from_a_brass_model_and_brass_keeps_its_own(brass, measured):
    model = Trainer(brass).train("pls").model("brass")
    shots, bursts = results(model, brass.instrument, measured.glob("brass/rocks/*"))
    assert len(bursts) == 2
    assert not any(each["composition"] for each in shots + bursts)
    assert flagged(model, brass.shots).mean() <= 0.05


@pytest.mark.parametrize("alloy", ["31XB2", "31XB23", "C2600", "C2801"])
def test_a_measured_alloy_within_the_others_range_keeps_its_number(brass, alloy):
    model = Trainer(brass.subset(brass.samples != alloy)).train("pls").model("brass")
    assert flagged(model, brass.subset(brass.samples == alloy).shots).mean() <= 0.05


def test_a_few_wild_shots_among_the_standards_do_not_let_their_like_in(brass, measured):
    takes = shotline.read_takes(sorted(measured.glob("brass/rocks/JB*")), brass.instrument)
    basalt, shots = collect(brass.instrument, takes, {}).shots, brass.shots.copy()
    shots[::25] = np.resize(basalt[::2], shots[::25].shape)
    model = Trainer(replace(brass, shots=shots)).train("pls").model("brass")
    assert flagged(model, basalt[1::2]).all()


def test_measured_metals_are_foreign_to_a_model_of_minerals(standards_of, measured):
    minerals = standards_of("minerals/compositions.csv", "metals/Cu*")
    model = Trainer(minerals).train("pls").model("minerals")
    _, metals = results(model, minerals.instrument, measured.glob("metals/*"))
    assert ["out_of_domain" in each["flags"] for each in metals] == [True, True]
    assert not flagged(model, minerals.shots[:, model.points_on(minerals.instrument)]).any()


@pytest.mark.slow
@pytest.mark.parametrize(("preset", "shots"), [("chemcam", "*CCS*"), ("supercam", "*.fits")])
def test_measured_spectra_are_foreign_to_a_model_of_simulated_rocks(measured, preset, shots):
    instrument = shotline.load_instrument(preset).model_copy(update={"gain_known": True})

    def rocks(count, seed):
        bursts = shotline.simulate(rock_scenario(instrument, rocks=count, shots=10, seed=seed))
        return collect(instrument, (Take(b.target, b.recording, known=b.known) for b in bursts), units)

    units = {OXIDES[0]: "wt%"}
    model = Trainer(rocks(150, 3)).train("pls").model("rocks")
    files = [*(measured / preset).glob(shots), *(measured / preset).glob("*_spectrum.csv")]
    assert all(not each["composition"] for found in results(model, instrument, files) for each in found)
    assert flagged(model, rocks(30, 99).shots[:, model.points_on(instrument)]).mean() <= 0.02


def test_held_out_distances_are_those_of_scikit_learns_pca_on_the_other_folds():
    """The folds share one projection, which must not bring a held-out spectrum nearer."""
    rng, each = np.random.default_rng(0), np.arange(300)
    parts = rng.normal(size=(8, 400)) * 0.6 ** np.arange(8)[:, None]
    shots = rng.normal(size=(300, 8)) @ parts + rng.normal(0, 0.05, (300, 400))
    found, held = fit_domain(shots, shots, each, each, each % 5), each % 5 == 0
    pca = PCA(len(found.domain.axes), svd_solver="full").fit(shots[~held])
    scores = pca.transform(shots[held])
    t2, q = scores**2 / pca.explained_variance_, (shots[held] - pca.inverse_transform(scores)) ** 2
    np.testing.assert_allclose(found.shots[held], np.column_stack([t2.sum(axis=1), q.sum(axis=1)]), rtol=1e-3)
