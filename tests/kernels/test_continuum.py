import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pybaselines import Baseline
from scipy import sparse
from scipy.sparse.linalg import splu

from shotline.kernels.continuum import continuum_lanes, remove_continuum


def continuum(counts, smoothness=1e5, asymmetry=0.01, edges=None):
    lanes = continuum_lanes(np.array(edges or [0, counts.shape[-1]]), smoothness, asymmetry)
    frames = np.array(counts, ndmin=2)
    unsettled = np.zeros(len(frames), bool)
    lines = remove_continuum(frames, lanes, smoothness, asymmetry, 50, unsettled)
    assert not unsettled.any()
    return counts - lines.reshape(counts.shape)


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


@given(widths=st.lists(st.integers(4, 900), min_size=1, max_size=9), smoothness=st.sampled_from([0.1, 1e3]))
def test_channels_that_share_a_vector_or_are_cut_come_out_as_alone(rock, noisy, widths, smoothness):
    edges = np.cumsum([0, *widths]).tolist()
    frames = np.array([noisy(rock(edges[-1]), seed=seed)[0] for seed in range(3)])
    together = continuum(frames, smoothness, edges=edges)
    assert np.array_equal(together[2], continuum(frames[2], smoothness, edges=edges))
    for counts, found in zip(
        np.split(frames[2], edges[1:-1]), np.split(together[2], edges[1:-1]), strict=True
    ):
        expected = Baseline().asls(counts, smoothness, 0.01, tol=1e-12)[0]
        assert np.abs(found - expected).max() <= 1e-9 * frames.max()


def test_a_cut_does_not_show_where_its_effect_reaches_furthest():
    """On a concave curve nearly every pixel has the lesser weight, and each piece ends on a tall line."""
    pixel = np.arange(40_000.0)
    counts = np.abs(np.sin(pixel / 1300)) * 1e3
    lanes = continuum_lanes(np.array([0, len(pixel)]), 1e5, 0.01)
    assert len(lanes) == 8
    for end in lanes[:, 0] + lanes[:, 1] * np.resize([-1, 1], 8):
        counts += 6e4 * np.exp(-0.5 * ((pixel - end) / 20) ** 2)
    assert np.abs(continuum(counts) - Baseline().asls(counts, 1e5, 0.01, tol=1e-12)[0]).max() <= 1e-9 * 6e4
