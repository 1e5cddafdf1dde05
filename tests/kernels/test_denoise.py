import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shotline.kernels.denoise import denoise, filter_bank
from shotline.kernels.noise import median


def denoised(frames, wavelet, levels):
    result = frames.copy()
    denoise(result, np.array([0, frames.shape[1]]), filter_bank(wavelet), levels)
    return result


@pytest.mark.parametrize("wavelet", ["haar", "db4", "sym8", "bior3.5", "coif17"])
@pytest.mark.parametrize("pixels", [2, 3, 13, 14, 44, 111, 112, 1801, 2048])
def test_agrees_with_pywavelets(library, rock, noisy, wavelet, pixels):
    frames = np.vstack([noisy(rock(pixels), 2), rock(pixels), np.full(pixels, 1234.5), np.zeros(pixels)])
    error = np.abs(denoised(frames, wavelet, 4) - library.denoise(frames, wavelet, 4))
    assert (error.max(axis=1) <= 1e-9 * np.abs(frames).max(axis=1)).all()


@given(pixels=st.integers(2, 5000), levels=st.integers(1, 12))
def test_any_length_and_depth(library, pixels, levels):
    frames = np.random.default_rng(pixels).standard_t(2, (2, pixels))
    np.testing.assert_allclose(
        denoised(frames, "db4", levels), library.denoise(frames, "db4", levels), atol=1e-9
    )


@given(st.lists(st.floats(0, 1e300) | st.integers(0, 3).map(float), min_size=1, max_size=300))
def test_median_is_exact(values):
    assert median(np.array(values + [0.0] * 8), len(values)) == np.median(values)


@pytest.mark.parametrize("count", [999, 1000])
def test_median_over_every_magnitude(count):
    values = np.random.default_rng(0).permutation(np.logspace(-320, 300, count))
    assert median(np.append(values, np.zeros(8)), count) == np.median(values)
