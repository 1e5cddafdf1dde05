import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shotline.kernels.chain import Chain, FlagBit


@pytest.fixture(scope="module")
def chain(describe):
    return Chain(describe((1800, 300, 0.1)))


@given(drift_px=st.floats(-62, 62), seed=st.integers(1, 1000))
def test_measures_against_another_rock(chain, rock, noisy, drift_px, seed):
    reference = chain.reference(rock(1800, continuum=3000))
    cleaned = chain.clean(noisy(rock(1800, drift_px, seed)), "dark-subtracted", reference=reference)
    assert cleaned.measured.all()
    assert cleaned.drift_px[0, 0] == pytest.approx(drift_px, abs=0.15)
    assert bool(cleaned.flags[0] & FlagBit.DRIFTED) == (abs(cleaned.drift_px[0, 0]) > 2)


@given(drift_px=st.floats(64.1, 150), sign=st.sampled_from([-1, 1]))
def test_beyond_the_wide_search_it_keeps_the_old_drift(chain, rock, noisy, drift_px, sign):
    frames, reference = noisy(rock(1800, sign * drift_px)), chain.reference(rock(1800))
    cleaned = chain.clean(frames, "dark-subtracted", reference=reference, drift_px=[0.25])
    assert not cleaned.measured.any()
    assert cleaned.drift_px[0, 0] == 0.25


@pytest.mark.parametrize("pixels", [44, 200, 1800])
def test_noise_is_never_measured(describe, rock, noisy, pixels):
    chain = Chain(describe((pixels, 300, 0.1), chain={"misfire_snr": 0}, drift={"min_correlation": 0.01}))
    cleaned = chain.clean(
        noisy(np.zeros(pixels), 500), "dark-subtracted", None, chain.reference(rock(pixels))
    )
    assert not cleaned.measured.any()


def test_an_ambiguous_match_is_not_a_measurement(chain):
    comb = 1000 * np.cos(np.pi * np.arange(1800) / 6) ** 8
    comb[np.arange(1800) % 300 > 40] = 0
    cleaned = chain.clean(np.roll(comb, 1)[None], "dark-subtracted", reference=chain.reference(comb))
    assert cleaned.flags[0] == 0
    assert not cleaned.measured.any()


def test_huge_lines_odd_gains_and_masks_do_not_mislead(describe, rock, noisy):
    gain = np.ones(1800)
    gain[[100, 101]], gain[700] = 0, 1e12
    chain = Chain(describe((1800, 300, 0.1), each={"gain": tuple(gain)}, masks_nm=[(400, 420)]))
    spectrum, frames = rock(1800) * gain, noisy(rock(1800, 2.4, seed=1))
    spectrum[400:403] += 1e6
    frames[0, 395:398] += 6e4
    spectrum[1050:1150:10] = frames[0, 1046:1146:10] = 6e4
    cleaned = chain.clean(frames, "dark-subtracted", reference=chain.reference(spectrum))
    assert cleaned.drift_px[0, 0] == pytest.approx(2.4, abs=0.15)


def test_a_wide_search(describe, rock, noisy):
    chain = Chain(describe((1800, 300, -0.1), drift={"search_px": 200}))
    cleaned = chain.clean(noisy(rock(1800, -131.5)), "dark-subtracted", reference=chain.reference(rock(1800)))
    assert cleaned.drift_px[0, 0] == pytest.approx(-131.5, abs=0.1)


def test_different_measured_minerals_never_lock_wrongly(describe, measured):
    files = sorted(measured.glob("minerals/*_spectrum.csv"))
    minerals = np.array([np.loadtxt(file, delimiter=",", skiprows=1)[:, 1] for file in files])
    chain = Chain(describe(*[(2047, 200 + 300 * index, 0.1) for index in range(4)]))
    shares = []
    for index, spectrum in enumerate(minerals):
        others, reference = np.delete(minerals, index, axis=0), chain.reference(spectrum)
        for by in 3, 13, 70:
            cleaned = chain.clean(np.roll(others, by, 1), "dark-subtracted", None, reference)
            assert np.abs(cleaned.drift_px[cleaned.measured] - by).max(initial=0) < 0.6
            shares += [cleaned.measured.mean()] * (by < 64)
    assert np.mean(shares) > 0.5
