"""Regressions on spectra that saturate, in training and afterwards."""

from dataclasses import replace

import numpy as np
import pytest
from support.rig import BENCH, of_type

import shotline
from shotline.calibration.dataset import collect
from shotline.calibration.training import Recipe, Trainer
from shotline.instruments.recording import Recording
from shotline.instruments.take import Take

FULL = 60_000


def take(seed, other=20_000.0):
    """The line at 415 nm follows Cu, that at 449 nm is steady, and that at 470 nm has the height `other`."""
    rng = np.random.default_rng(seed)
    copper = rng.uniform(20, 60)
    heights = np.array([500 * copper, 40_000, other]) * rng.lognormal(0, 0.02, 3)
    lines = np.exp(-0.5 * ((np.arange(200) - np.array([[30], [98], [140]])) / 1.6) ** 2)
    frames = np.minimum(heights @ lines + rng.normal(0, 5, (4, 200)), FULL)
    return Take(f"s{seed}", Recording(frames, level="dark-subtracted"), known={"Cu": copper})


@pytest.fixture(scope="module")
def instrument(tmp_path_factory):
    (path := tmp_path_factory.mktemp("bench") / "bench.toml").write_text(BENCH)
    return shotline.load_instrument(path)


def burst_by(model, instrument, new):
    return list(shotline.predict(shotline.Setup(instrument, [model]), [new]))[-1]


def test_a_line_that_saturates_in_the_standards_is_left_out(instrument):
    data = collect(instrument, (take(seed, 70_000 + 2_000 * seed) for seed in range(20)), {"Cu": "wt%"})
    trainer = Trainer(data)
    model, new = trainer.train("pls").model("m"), take(99, 100_000)
    assert np.abs(model.wavelength_nm - 470).min() > 1
    assert "saturate in the standards" in trainer.data.remarks[0]
    burst = burst_by(model, instrument, new)
    assert burst["flags"] == ["saturated"]
    assert burst["composition"]["Cu"]["value"] == pytest.approx(new.known["Cu"], abs=3)
    for recipe in Recipe(lines_nm=[470]), Recipe(windows_nm=[(469.5, 470.5)]):
        with pytest.raises(shotline.InputError, match="saturates in the standards"):
            Trainer(data, recipe).train("ulr")


@pytest.mark.parametrize(("normalize", "withheld"), [("none", False), ("l2", True)])
def test_a_line_model_survives_saturation_elsewhere_unless_it_normalises_by_it(
    instrument, normalize, withheld
):
    data = collect(instrument, (take(seed, 50_000 + 200 * seed) for seed in range(20)), {"Cu": "wt%"})
    model = Trainer(data, Recipe(normalize=normalize, lines_nm=[415])).train("ulr").model("m")
    assert len(model.wavelength_nm) == 200
    spectrum, saturated = data.means[:1], np.abs(np.arange(200) - 140)[None] <= 1
    found = model.estimate(spectrum, True, saturated)
    assert (found.flags, np.isnan(found.values[0, 0])) == ([["too_saturated"] * withheld], withheld)
    assert model.estimate(spectrum, True, np.roll(saturated, -110)).flags == [["too_saturated"]]


def test_all_50_measured_oreas_spectra_get_a_composition(standards_of, measured):
    data = standards_of("oreas/standards.csv", "oreas/OREAS45e.csv")
    # Five samples cannot show that a fit is significant.
    model = replace(Trainer(data).train("pls"), refused={}).model("oreas")
    files = sorted(measured.glob("oreas/OREAS*"))
    takes = [take for file in files for take in shotline.read_takes([file], data.instrument)]
    shots = of_type(list(shotline.predict(shotline.Setup(data.instrument, [model]), takes)), "shot")
    assert sum("saturated" in shot["flags"] for shot in shots) > 25
    assert sum(bool(shot["composition"]) for shot in shots) == 50
