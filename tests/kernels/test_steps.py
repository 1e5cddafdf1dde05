"""Each stage can be looked at, and a step that is only half added fails here."""

import numpy as np
import pytest

from shotline.errors import InputError
from shotline.flags import Flag
from shotline.instruments.description import ChainSettings
from shotline.kernels.chain import BAD_FRAME, Chain, FlagBit
from shotline.kernels.fused import Step
from shotline.kernels.steps import preprocessing_steps
from shotline.models.base import NOT_SHAPING

CHANNELS = (1000, 300, 0.1), (1000, 490, -0.1)
DARK = np.full(2000, 300.0)
OTHER_VALUES = {"wavelet": "sym8", "normalize": "total"}
"""For the settings whose value cannot be negated or doubled."""
EVERY_STEP = {}
"""The settings that turn on the steps which are off by default."""


@pytest.fixture
def frames(rock, noisy):
    """More shots than one block of the fused loop holds."""
    return noisy(rock(2000, drift_px=1.5), shots=30) + DARK


@pytest.fixture
def instrument(describe):
    return describe(*CHANNELS, each={"gain": (2.0,) * 1000}, chain=EVERY_STEP)


def test_the_last_stage_is_what_the_chain_gives(instrument, frames, rock):
    chain = Chain(instrument)
    reference = chain.reference(rock(2000))
    stages = preprocessing_steps(instrument, frames, "raw", DARK, reference=reference)
    cleaned = chain.clean(frames, "raw", DARK, reference)
    assert cleaned.measured.all()
    assert list(stages)[-1] == "merged"
    np.testing.assert_array_equal(stages["merged"].intensity, cleaned.spectra)
    for name, stage in preprocessing_steps(instrument, frames[-1], "raw", DARK, reference=reference).items():
        np.testing.assert_array_equal(stage.intensity, stages[name].intensity[-1])
        assert stage.intensity.shape == stage.wavelength_nm.shape == (stage.edges[-1],)


def test_every_step_is_recorded_and_documented(instrument, frames):
    stages = preprocessing_steps(instrument, frames, "raw", DARK)
    steps = [step.name.lower() for step in Step]
    assert [name for name in stages if name != "continuum"] == ["raw", *steps, "merged"]
    assert [name for name in stages if f'- "{name}"' not in preprocessing_steps.__doc__] == []


def test_each_stage_follows_from_the_one_before(instrument, frames):
    """A step that is run but not recorded breaks one of these links."""
    stages = preprocessing_steps(instrument, frames, "raw", DARK, drift_px=[1, 1])
    found = {name: stage.intensity for name, stage in stages.items()}
    np.testing.assert_array_equal(found["raw"], frames)
    np.testing.assert_array_equal(found["dark_subtracted"], frames - DARK)
    assert 1 < (found["denoised"] - found["dark_subtracted"]).std() < 40
    np.testing.assert_allclose(found["continuum"] + found["continuum_removed"], found["denoised"], atol=1e-9)
    corrected = found["drift_and_gain_corrected"]
    np.testing.assert_allclose(corrected[:, :999], 2 * found["continuum_removed"][:, 1:1000])
    np.testing.assert_array_equal(found["merged"][:, :800], corrected[:, :800])


def test_steps_that_do_not_run_are_left_out(describe, frames):
    plain = describe(*CHANNELS, chain={"denoise": False, "remove_continuum": False})
    assert list(preprocessing_steps(plain, frames)) == [
        "dark_subtracted",
        "drift_and_gain_corrected",
        "merged",
    ]
    assert list(preprocessing_steps(plain, frames, "calibrated")) == ["calibrated", "merged"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((DARK, "raw"), "need a dark"),
        ((DARK, "calibrated", DARK), "calibrated already"),
        ((DARK, "Raw", DARK), "level: found 'Raw'"),
        ((DARK, "raw", DARK[1:]), "dark: found shape"),
        ((DARK[1:],), "frames: found shape"),
        ((DARK[None, None],), "frames: found shape"),
        ((DARK * np.nan,), "NaN"),
        (([],), "found none"),
        (("rock.csv",), "expected an array"),
    ],
)
def test_bad_arguments_are_refused(instrument, arguments, message):
    with pytest.raises(InputError, match=message):
        preprocessing_steps(instrument, *arguments)


@pytest.mark.parametrize("setting", ChainSettings.model_fields)
def test_a_setting_changes_the_spectrum_unless_models_may_ignore_it(describe, frames, setting):
    usual = getattr(ChainSettings(**EVERY_STEP), setting)
    other = OTHER_VALUES.get(setting, not usual if isinstance(usual, bool) else 2 * usual)
    before, after = (
        Chain(describe(*CHANNELS, chain=EVERY_STEP | {setting: value})).clean(frames[:2], "raw", DARK).spectra
        for value in (usual, other)
    )
    assert np.array_equal(before, after) == (setting in NOT_SHAPING)


def test_every_bit_is_a_flag_and_a_bad_frame_is_withheld():
    assert {bit.name for bit in FlagBit} <= set(Flag.__members__)
    assert all(Flag[bit.name].withholds for bit in FlagBit(BAD_FRAME))
