import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shotline.errors import InputError
from shotline.instruments.files import load_instrument
from shotline.kernels.chain import Chain, FlagBit

LEVELS = ["raw", "dark-subtracted", "calibrated"]
LAYOUTS = {
    "unequal, falling and out of order": [
        (901, 500, -0.1),
        (2, 900, 1),
        (333, 380, 0.13),
        (3, 950, 1),
        (64, 200, 1),
    ],
    "three overlap": [(400, 300, 0.1), (401, 320, 0.11), (402, 330, 0.12)],
    "echelle": [(40_000, 200, 0.02)],
}


@pytest.fixture(scope="module")
def chain():
    return Chain(load_instrument("marscode"))


@pytest.fixture(scope="module")
def frames(rock, noisy):
    return noisy(rock(5400, 1.3) + 1400, 21).astype(np.uint16)


@pytest.fixture(scope="module")
def dark(noisy):
    return noisy(np.full(5400, 1400.0), seed=1)[0].astype(np.uint16)


def assert_close(spectra, expected):
    assert (np.abs(spectra - expected).max(axis=1) <= 1e-9 * np.abs(expected).max(axis=1)).all()


def test_agrees_with_the_library_chain(chain, library, frames, dark, rock):
    cleaned = chain.clean(frames, "raw", dark, chain.reference(rock(5400) * chain.instrument.gain))
    assert_close(
        cleaned.spectra, library.LibraryChain(chain.instrument).clean(frames, dark, cleaned.drift_px)
    )
    assert not cleaned.flags.any()
    np.testing.assert_allclose(cleaned.drift_px, 1.3, atol=0.1)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("step", [{}, {"denoise": False}, {"remove_continuum": False}])
def test_any_layout_agrees(describe, library, rock, noisy, layout, step):
    channels = LAYOUTS[layout]
    if step.get("remove_continuum", True):  # pybaselines needs a few pixels
        channels = [(max(pixels, 5), *axis) for pixels, *axis in channels]
    instrument = describe(
        *channels, each={"gain": (2, 1, 3)}, masks_nm=[(335, 337), (415, 416.05)], chain=step
    )
    frames, drift_px = noisy(rock(instrument.pixels), 2), np.linspace(-2.7, 6, len(channels))
    cleaned = Chain(instrument).clean(frames, "dark-subtracted", drift_px=drift_px)
    assert_close(
        cleaned.spectra, library.LibraryChain(instrument).clean(frames, 0, np.tile(drift_px, (2, 1)))
    )


def test_overlaps_are_averaged_and_the_rest_untouched(describe):
    chain = Chain(describe((4, 100, 1), (4, 101.5, 1), each={"gain": (7,)}))
    cleaned = chain.clean(np.array([[1, 2, 3, 4, 10, 20, 30, 40]]), "calibrated", np.ones(8), drift_px=[1, 1])
    assert cleaned.spectra.tolist() == [[1, 2, 9, 14.5, 30, 40]]
    assert not cleaned.drift_px.any()


@given(picks=st.lists(st.integers(0, 23), min_size=1, max_size=20), layout=st.sampled_from(list(LAYOUTS)[:2]))
def test_a_shot_does_not_depend_on_its_batch(describe, rock, noisy, picks, layout):
    chain = Chain(describe(*LAYOUTS[layout], chain={"max_iterations": 2}))
    pixels = chain.instrument.pixels
    frames = np.vstack(
        [noisy(rock(pixels, 1.3), 21), np.zeros(pixels), np.ones(pixels), rock(pixels) * 1e300]
    )
    reference = chain.reference(rock(pixels))
    batch = chain.clean(frames[picks], "raw", None, reference)
    for row, pick in enumerate(picks):
        alone = chain.clean(frames[[pick]], "raw", None, reference)
        for name in "spectra", "flags", "drift_px", "measured", "norms":
            np.testing.assert_array_equal(getattr(batch, name)[row], getattr(alone, name)[0])


def test_full_read_outs_are_cropped(describe, rock, noisy):
    instrument = describe((300, 300, 0.1), (320, 400, 0.1), each={"active": (20, 290)}, saturation=60_000)
    chain, active = Chain(instrument), instrument.active
    frames, dark = noisy(rock(620), 2), np.arange(620.0)
    frames[:, 5] = dark[610] = 60_000
    expected = chain.clean(frames[:, active], "raw", dark[active])
    for pair in (frames, dark), (frames, dark[active]), (frames[:, active], dark):
        cleaned = chain.clean(pair[0], "raw", pair[1])
        np.testing.assert_array_equal(cleaned.spectra, expected.spectra)
        assert not cleaned.flags.any()


@pytest.mark.parametrize("dtype", ["<u2", ">u2", "<i4", "<f4", "<f8"])
def test_any_dtype_gives_the_same_and_input_is_kept(chain, frames, dark, dtype):
    given = frames.astype(dtype)
    cleaned = chain.clean(given, "raw", dark.astype(dtype))
    np.testing.assert_array_equal(cleaned.spectra, chain.clean(frames * 1.0, "raw", dark * 1.0).spectra)
    np.testing.assert_array_equal(given, frames)


def test_saturation(chain, frames, dark):
    def saturated(level, pixel, counts, dark=dark):
        frame = frames[:1].copy()
        frame[0, pixel] = counts
        return bool(chain.clean(frame, level, dark).flags[0] & FlagBit.SATURATED)

    assert saturated("raw", 2000, 65535)
    assert not saturated("raw", 2000, 65534)
    assert not saturated("raw", 0, 65535)  # masked
    assert saturated("raw", 2000, 0, np.where(np.arange(5400) == 3000, 65535, dark))
    assert saturated("dark-subtracted", 2000, 65535 - 1600)
    assert not saturated("dark-subtracted", 2000, 62_000)
    assert not saturated("calibrated", 2000, 65535)


def test_no_dark_is_flagged_on_raw_frames_only(chain, frames):
    assert [chain.clean(frames[:1], level).flags[0] for level in LEVELS] == [FlagBit.NO_DARK, 0, 0]


def test_the_iteration_cap_is_flagged(describe, rock, noisy):
    frames = noisy(rock(1800), 8)
    for cap, flagged in (1, True), (50, False):
        chain = Chain(describe((1800, 300, 0.1), chain={"max_iterations": cap, "smoothness": 10}))
        assert (
            chain.clean(frames, "dark-subtracted").flags == FlagBit.CONTINUUM_NOT_CONVERGED * flagged
        ).all()


@pytest.mark.parametrize("level", LEVELS)
def test_misfires(chain, noisy, rock, level):
    noise, pixel = noisy(np.zeros(5400), 200), np.arange(5400)
    cosmic_ray = noise[0] + 5000 * (pixel == 2500)
    masked_line = noise[0] + 5000 * np.exp(-0.5 * (pixel - 50) ** 2)
    quiet = np.round(noise[:20] / 30) * (level != "calibrated")  # whole counts that seldom change
    unlit = [0 * pixel, 0 * pixel + 0.1, 0.3 * pixel, cosmic_ray, masked_line, quiet, noise + 1400]
    gain = chain.instrument.gain if level == "calibrated" else 1
    assert (chain.clean(np.vstack([*unlit, noise]) * gain, level).flags & FlagBit.MISFIRE).all()

    weak_line = noise + 160 * np.exp(-0.5 * ((pixel - 4000) / 1.2) ** 2)
    lit = np.vstack([weak_line, rock(5400), 1e-9 * rock(5400), 1e12 * rock(5400)])
    assert not (chain.clean(lit * gain, level).flags & FlagBit.MISFIRE).any()


def test_in_a_short_window_the_continuum_shows_a_plasma(describe, noisy):
    chain, noise = Chain(describe((44, 585, 0.2))), noisy(np.zeros(44), 200)
    assert not chain.clean(noise + 300, "calibrated").flags.any()
    assert (chain.clean(noise + 300, "raw").flags & FlagBit.MISFIRE).all()
    assert (chain.clean(np.vstack([noise, np.full(44, 300)]), "calibrated").flags == FlagBit.MISFIRE).all()


def test_misfires_can_be_turned_off(describe):
    chain = Chain(describe((100, 300, 0.1), chain={"misfire_snr": 0}))
    assert chain.clean(np.zeros((1, 100)), "dark-subtracted").flags[0] == 0


@pytest.mark.parametrize("size", [1e300, 1.7e308, 5e-324])
@pytest.mark.parametrize("level", LEVELS)
def test_extreme_values_come_back(chain, rock, size, level):
    frames = size * np.vstack([np.ones(5400), (-1.0) ** np.arange(5400), rock(5400) / rock(5400).max()])
    cleaned = chain.clean(frames, level, -frames[0], chain.reference(rock(5400)), np.array([size, -size, 0]))
    assert cleaned.spectra.shape == (3, len(chain.instrument.grid.pixel))
    assert np.isfinite(cleaned.drift_px).all()


def test_bad_input_is_named(chain, describe, frames, dark):
    foreign = Chain(describe((5400, 300, 0.1))).reference(np.zeros(5400))
    for field, change in [
        ("frames", {"frames": frames[:, 1:]}),
        ("frames", {"frames": frames[0]}),
        ("dark", {"dark": dark[1:]}),
        ("drift_px", {"drift_px": np.zeros(2)}),
        ("drift_px", {"drift_px": np.full(3, np.nan)}),
        ("drift reference", {"reference": foreign}),
    ]:
        with pytest.raises(InputError, match=f"^{field}: found"):
            chain.clean(**{"frames": frames, "level": "raw", "dark": dark} | change)
