"""Transfer, judged on simulated pellets that it never saw."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from shotline.calibration.dataset import collect
from shotline.calibration.training import Trainer
from shotline.calibration.transfer import by_correction, by_standards
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.instruments.take import Take
from shotline.models.files import load_model, parse_model
from shotline.models.regression.model import Regression
from shotline.reproduce.olivine import pellets
from shotline.simulator.bursts import fire
from shotline.simulator.scenario import Target, load_scenario, olivine_target

SCENARIO = load_scenario("olivine")
OLD = SCENARIO.instrument
FIVE = [olivine_target(fo) for fo in (10, 30, 50, 70, 90)]
FOREIGN = [
    Target(name="gypsum", weight={"CaO": 33, "SO3": 46, "H2O": 21}),
    Target(name="Ti", weight={"Ti": 1}),
]


def changed(tilt=0.0, width=1.4, pixels=False):
    """With lines `width` times as wide, each channel's gain tilted by e^±tilt, and perhaps another grid."""
    fields = OLD.model_dump() | {"name": "other"}
    for channel in fields["channels"]:
        channel["fwhm_nm"] *= width
        channel["gain"] = tuple(channel["gain"] * np.exp(tilt * np.linspace(-1, 1, 9)))
        if pixels:
            start, step, bend = channel["polynomial_nm"]
            channel["polynomial_nm"] = start - 0.5, step * 1.01, bend
    return Instrument.model_validate(fields)


def shoot(targets, seed, told=OLD, shots=12, **changes):
    scenario, rng = SCENARIO.model_copy(update={"shots": shots, **changes}), np.random.default_rng(seed)
    takes = (Take(each.name, fire(scenario, each, rng).recording, known=each.known) for each in targets)
    return collect(told, takes, {"Fo": "mol%"})


def judge(model, data, shots=False):
    spectra, rows = (data.shots, data.burst) if shots else (data.means, slice(None))
    values, _, _, flags = model.estimate(spectra[:, model.points_on(data.instrument)])
    return values[:, 0] - data.values[rows, 0], np.array(["out_of_domain" in each for each in flags])


def half_widths(model, data, shots=False):
    spectra = data.shots if shots else data.means
    found = model.estimate(spectra[:, model.points_on(data.instrument)], not shots)
    return (found.high - found.values)[:, 0]


def rmse(model, data):
    return np.sqrt(np.mean(judge(model, data)[0] ** 2))


@pytest.fixture(scope="module")
def model():
    return Trainer(shoot([olivine_target(fo) for fo in range(0, 101, 10)], 0)).train("pls").model("m")


@pytest.fixture(scope="module")
def old():
    return shoot(FIVE, 1)


@pytest.fixture(scope="module")
def moved(model, old):
    new = shoot(FIVE, 2, changed(pixels=True), instrument=changed(0.4, pixels=True))
    return parse_model(by_standards(model, old, new, "moved").model.content, "moved")


def test_another_grid_response_and_resolution(moved):
    setting = {"told": changed(pixels=True), "instrument": changed(0.4, pixels=True)}
    data = shoot([olivine_target(fo) for fo in (20, 45, 65, 80)], 3, **setting)
    assert rmse(moved, data) < 3
    assert not judge(moved, data, shots=True)[1].any()
    assert judge(moved, shoot(FOREIGN, 4, **setting), shots=True)[1].all()
    spectra = data.shots[:, moved.points_on(data.instrument)]
    assert np.array_equal(moved.estimate(spectra).values[5], moved.answers(spectra[5])[0])
    assert moved.manifest.instrument == "other"
    assert list(moved.manifest.validation["Fo"]) == ["rmse_transfer"]


@pytest.mark.parametrize("shots", [False, True])
def test_a_transfer_widens_intervals_that_still_follow_the_sample(model, moved, shots):
    targets = [olivine_target(fo) for fo in (5, 20, 45, 65, 80, 95)]
    before = half_widths(model, shoot(targets, 3), shots)
    new = shoot(targets, 3, changed(pixels=True), instrument=changed(0.4, pixels=True))
    after = half_widths(moved, new, shots)
    assert np.median(after) > np.median(before)
    assert after.max() > 1.2 * after.min()


@pytest.mark.parametrize("key", ["map_starts", "map_columns", "map_edges"])
@pytest.mark.parametrize("value", [-1, 10**7])
def test_a_damaged_map_is_refused(moved, key, value):
    damaged = moved.arrays[key].copy()
    damaged[1] = value
    with pytest.raises(InputError, match=key):
        Regression(moved.manifest, moved.arrays | {key: damaged})


def test_too_few_standards(model, old):
    with pytest.raises(InputError, match="found 2 samples in both"):
        by_standards(model, old, old.subset(np.arange(5) < 2), "m")


def test_a_correction_with_wild_factors_and_back(model, old, tmp_path):
    factor = 1 + 0.5 * np.sin(model.wavelength_nm / 40)
    written, path, out = factor.copy(), tmp_path / "factors.csv", tmp_path / "out.npz"
    written[[100, 900, 2000, 3000]] = 0, -2, 1e-9, 1e6
    np.savetxt(path, np.column_stack([model.wavelength_nm, written]), delimiter=",")
    model.save(tmp_path / "m.npz")
    command = [Path(sys.executable).with_name("shotline"), "model", "transfer", tmp_path / "m.npz"]
    subprocess.run([*command, "--instrument", "marscode", "--correction", path, "--out", out], check=True)
    there, expected = load_model(out), model.estimate(old.means).values
    assert there.estimate(old.means * factor).values == pytest.approx(expected, abs=0.01)
    assert np.isnan(there.estimate(old.means).low).all()
    back = by_correction(there, OLD, path, "back", invert=True).model
    assert back.estimate(old.means).values == pytest.approx(expected)


def trial(**setting):
    """The RMSE before the change, after it, and after transfer, averaged over three sets of standards."""
    model = Trainer(pellets()[0].only(["Fo"])).train("pls").model("m")
    others, setting = [olivine_target(fo) for fo in np.linspace(3, 97, 24)], setting | {"shots": 30}
    data, foreign = shoot(others, 6, **setting), shoot(FOREIGN, 7, **setting)
    base, raw, found = rmse(model, shoot(others, 6, shots=30)), rmse(model, data), []
    for seed in 10, 20, 30:
        moved = by_standards(model, shoot(FIVE, seed, shots=30), shoot(FIVE, seed + 1, **setting), "m").model
        errors, flagged = judge(moved, data, shots=True)
        bursts = np.abs(judge(moved, data)[0]) <= half_widths(moved, data)
        shots = np.abs(errors) <= half_widths(moved, data, shots=True)
        found.append([rmse(moved, data), bursts.mean(), shots.mean()])
        assert flagged.mean() <= 0.02
        assert judge(moved, foreign, shots=True)[1].mean() >= 0.95
    after, bursts, shots = np.mean(found, axis=0)
    print(f"{base=:.2f} {raw=:.2f} {after=:.2f} coverage: {bursts=:.2f} {shots=:.2f}")
    assert min(bursts, shots) >= 0.8
    return base, raw, after


@pytest.mark.slow
@pytest.mark.parametrize(("tilt", "width"), [(0.4, 1.4), (-0.4, 0.8)])
def test_five_standards_remove_most_of_the_added_error(tilt, width):
    base, raw, after = trial(told=changed(0, width), instrument=changed(tilt, width))
    assert raw > 1.5 * base
    assert raw - after >= 0.8 * (raw - base)


@pytest.mark.slow
@pytest.mark.parametrize("distance_m", [2.2, 5.0])
def test_another_distance(distance_m):
    _, raw, after = trial(distance_m=distance_m)
    assert after < raw
