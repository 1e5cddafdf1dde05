"""Covered pixels as the dark, against scipy's trimmed mean given as a dark frame."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import trim_mean
from support.rig import bench_frame

from shotline import Recording, Setup, Take
from shotline.daemon.pipeline.offline import predict
from shotline.daemon.pipeline.preprocessing import Preprocessing
from shotline.instruments.description import Channel, Instrument
from shotline.instruments.readers import ReadOptions
from shotline.kernels.chain import Chain, FlagBit
from shotline.kernels.steps import preprocessing_steps
from shotline.spectrometer.exposure import read_exposure

CHANNEL = {"pixels": 224, "active": (12, 212), "polynomial_nm": (400, 0.5)}
COVERED = Instrument(
    name="covered",
    saturation=60000,
    channels=[
        CHANNEL | {"name": "a", "covered": [0, 12]},
        CHANNEL | {"name": "b", "covered": [[2, 10], [216, 224]], "polynomial_nm": (600, 0.5)},
    ],
)


def frames_and_darks():
    """The level differs by shot and by channel. A covered pixel is hot, and the last shot saturates."""
    frames = np.random.default_rng(0).normal(100, 3, (3, 2, 224))
    frames[:, :, 12:212] = [[bench_frame(seed)] for seed in range(3)]
    frames += 50 * np.arange(6).reshape(3, 2, 1)
    frames[:, :, 4], frames[2, 0, 41:44] = 30000, 60000
    covered = frames[:, 0, :12], frames[:, 1, np.r_[2:10, 216:224]]
    levels = np.transpose([trim_mean(each, 0.25, axis=1) for each in covered])
    return frames.reshape(3, -1), np.repeat(levels, 200, axis=1)


def test_each_shot_loses_the_level_of_its_covered_pixels():
    (frames, darks), chain = frames_and_darks(), Chain(COVERED)
    cleaned, (steps, traced) = chain.clean(frames, "raw"), chain.trace(frames, "raw", None, None, None)
    np.testing.assert_allclose(next(iter(steps.values())), frames[:, COVERED.active] - darks, atol=1e-9)
    np.testing.assert_array_equal(traced.spectra, cleaned.spectra)
    assert cleaned.flags.tolist() == [0, 0, FlagBit.SATURATED]
    assert cleaned.saturated.any(axis=1).tolist() == [False, False, True]


def test_frames_without_their_covered_pixels_have_no_dark():
    (frames, _), chain = frames_and_darks(), Chain(COVERED)
    assert (chain.clean(frames[:, COVERED.active], "raw").flags & FlagBit.NO_DARK).all()
    frames[0, :12] = np.nan
    assert (chain.clean(frames, "raw").flags & FlagBit.NO_DARK > 0).tolist() == [True, False, False]


def test_a_burst_uses_covered_pixels_until_a_dark_comes():
    (frames, _), chain = frames_and_darks(), Chain(COVERED)
    burst, pixels = Preprocessing(chain, "raw", None, np.zeros(2)), chain.active_pixels("frames", frames)
    messages = [SimpleNamespace(data=frame.tobytes(), dtype="f8") for frame in frames]
    np.testing.assert_array_equal(burst.clean(pixels, None, messages)[0], chain.clean(frames, "raw").spectra)
    burst.add_dark(dark := np.linspace(0, 90, 400))
    expected = chain.clean(frames, "raw", dark).spectra
    np.testing.assert_array_equal(burst.clean(pixels, None, messages)[0], expected)


def test_the_daemons_pipeline_uses_them():
    frames, _ = frames_and_darks()
    results = predict(Setup(COVERED, spectra=True), [Take("t", Recording(frames, level="raw"))])
    shots = [result for result in results if result["type"] == "shot"]
    assert [shot["flags"] for shot in shots[:2]] == [[], []]
    expected = Chain(COVERED).clean(frames, "raw").spectra
    np.testing.assert_array_equal([shot["spectrum"] for shot in shots[:2]], expected[:2])


def test_the_steps_need_no_dark_with_them():
    frames, darks = frames_and_darks()
    stage = preprocessing_steps(COVERED, frames, "raw")["dark_subtracted"]
    np.testing.assert_allclose(stage.intensity, frames[:, COVERED.active] - darks, atol=1e-9)


def test_a_calibration_subtracts_them(tmp_path):
    frames, darks = frames_and_darks()
    np.save(tmp_path / "lamp.npy", frames[:1])
    counts = read_exposure(tmp_path / "lamp.npy", COVERED, ReadOptions("raw")).counts
    np.testing.assert_allclose(counts, frames[0, COVERED.active] - darks[0], atol=1e-9)


@pytest.mark.parametrize("covered", [[0, 13], [5, 5], [-1, 4], [212, 225], []])
def test_they_lie_outside_the_active_pixels(covered):
    with pytest.raises(ValueError, match="covered"):
        Channel(name="a", covered=covered, **CHANNEL)


def test_a_description_without_them_does_not_mention_them():
    assert "covered" not in Channel(name="a", **CHANNEL).model_dump_json()
    assert Instrument.model_validate_json(COVERED.model_dump_json()).model_dump() == COVERED.model_dump()
