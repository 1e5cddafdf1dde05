import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from shotline.kernels.noise import find_light


@given(size=st.integers(40, 128), place=st.floats(0, 1), slope=st.floats(-0.5, 0.5), seed=st.integers(0, 99))
def test_a_line_is_found_just_above_its_limit_and_not_just_under(size, place, slope, seed):
    pixel = np.arange(size)
    x = np.random.default_rng(seed).normal(size=size) + slope * pixel
    x[(at := 2 + int(place * (size - 6))) : at + 2] += 40
    tops, inner = np.minimum(x[1:-2], x[2:-1]), pixel[1:-2]
    flanks = [
        np.maximum(x.take(inner - n, mode="clip"), x.take(inner + 1 + n, mode="clip")) for n in (4, 16, 48)
    ]
    snr = (tops - np.min(flanks, axis=0)).max() / (np.median(np.abs(np.diff(x, 2))) / 0.6745 / np.sqrt(6))

    def is_found(limit):
        find_light(x[None], np.array([[0, 0, size]]), limit, False, found := np.zeros((1, 1), bool))
        return found.item()

    assert not is_found(1.001 * snr)
    near = x[max(at - 24, 0) : at + 2], x[at : at + 26]
    is_even = all(
        np.median(np.abs(np.diff(side, 2))) < 1.9 * np.median(np.abs(np.diff(x, 2))) for side in near
    )
    assert is_found(0.999 * snr) or not is_even
