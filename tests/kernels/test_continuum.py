import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pybaselines import Baseline
from scipy import sparse
from scipy.sparse.linalg import splu

from shotline.kernels.continuum import remove_continuum


def continuum(counts, smoothness=1e5, asymmetry=0.01):
    lines, unsettled = counts[None].copy(), np.ones((1, 1), bool)
    remove_continuum(lines, np.array([0, len(counts)]), smoothness, asymmetry, 50, unsettled)
    assert not unsettled.any()
    return counts - lines[0]


def refined(counts, smoothness, asymmetry):
    """pybaselines' continuum, rid of its rounding error by iterative refinement."""
    z, details = Baseline().asls(counts, smoothness, asymmetry, tol=1e-12)
    w, bend = details["weights"], sparse.csc_array(np.diff(np.eye(len(counts)), 2, axis=0))
    system = splu(sparse.csc_array(sparse.diags_array(w) + smoothness * bend.T @ bend))
    for _ in range(4):
        z = z + system.solve(w * (counts - z) - smoothness * (bend.T @ np.diff(z, 2)))
    return z


@pytest.mark.parametrize("pixels", [44, 333, 1800, 2047, 40_000])
@pytest.mark.parametrize(("smoothness", "asymmetry"), [(1e5, 0.01), (10.0, 0.5), (1e3, 0.9)])
def test_agrees_with_pybaselines(rock, noisy, pixels, smoothness, asymmetry):
    counts = noisy(rock(pixels))[0]
    expected = Baseline().asls(counts, smoothness, asymmetry, tol=1e-12)[0]
    assert np.abs(continuum(counts, smoothness, asymmetry) - expected).max() <= 1e-9 * counts.max()


@given(
    pixels=st.integers(4, 700),
    smoothness=st.sampled_from([1e-3, 1.0, 1e5, 1e6, 1e8]),
    asymmetry=st.sampled_from([0.001, 0.01, 0.3]),
)
def test_keeps_its_digits_where_a_banded_solver_loses_them(rock, noisy, pixels, smoothness, asymmetry):
    counts = noisy(rock(pixels) + 1000, seed=pixels)[0]
    error = continuum(counts, smoothness, asymmetry) - refined(counts, smoothness, asymmetry)
    assert np.abs(error).max() <= 1e-11 * counts.max()


@pytest.mark.parametrize("pixels", [2, 3, 17, 1801])
@pytest.mark.parametrize("smoothness", [1e-300, 1e5, 1e10])
@pytest.mark.parametrize(("offset", "slope"), [(0, 0), (1234.5, 0), (-7, 0.3)])
def test_a_straight_line_is_its_own_continuum(pixels, smoothness, offset, slope):
    counts = offset + slope * np.arange(pixels, dtype=float)
    assert np.abs(continuum(counts, smoothness) - counts).max() <= 1e-12 * np.abs(counts).max()


@pytest.mark.parametrize("level", [0.0, 1234.5])
def test_flat_frames_agree_with_refined_pybaselines(level):
    counts = np.full(1801, level)
    assert np.abs(continuum(counts) - refined(counts, 1e5, 0.01)).max() <= 1e-12 * level


def test_a_lone_line_without_noise_converges():
    counts = 1e4 * np.exp(-0.5 * ((np.arange(8000) - 700) / 1.5) ** 2)
    assert np.abs(continuum(counts) - Baseline().asls(counts, 1e5, 0.01, tol=1e-12)[0]).max() <= 1e-9 * 1e4
