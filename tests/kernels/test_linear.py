import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import preprocessing

from shotline.errors import InputError
from shotline.kernels.normalize import normalize
from shotline.kernels.scoring import score


@given(st.lists(st.integers(1, 70), min_size=1, max_size=5))
def test_normalize_agrees_with_scikit_learn(runs):
    edges = np.cumsum([0, *runs])
    spectra = np.random.default_rng(0).uniform(1, 2, (3, edges[-1]))
    by_run = np.hstack([preprocessing.normalize(run, "l1") for run in np.split(spectra, edges[1:-1], axis=1)])
    np.testing.assert_allclose(normalize(spectra, "channel-sum", edges), by_run, rtol=1e-13)
    np.testing.assert_allclose(
        normalize(spectra, "total", edges), preprocessing.normalize(spectra, "l1"), rtol=1e-13
    )
    np.testing.assert_allclose(normalize(spectra, "l2", edges), preprocessing.normalize(spectra), rtol=1e-13)
    np.testing.assert_array_equal(normalize(spectra, "none", edges), spectra)


def test_a_norm_that_is_not_positive_and_finite_gives_nan():
    spectra, edges = np.array([[1, 3, 0, 0], [1, -3, 1, 1], [1e300] * 4, [0] * 4]), np.array([0, 2, 4])
    expected = [[0.25, 0.75, np.nan, np.nan], [np.nan, np.nan, 0.5, 0.5], [0.5] * 4, [np.nan] * 4]
    np.testing.assert_allclose(normalize(spectra, "channel-sum", edges), expected)
    assert np.isnan(normalize(spectra, "l2", edges)).all(axis=1).tolist() == [False, False, True, True]


@given(shots=st.integers(1, 9), points=st.integers(1, 300))
def test_scores_are_the_matrix_product_whatever_the_batch(shots, points):
    rng = np.random.default_rng(0)
    spectra, weights = rng.normal(size=(shots, points)), rng.normal(size=(points, 3)).T
    nowhere = np.zeros(0), np.zeros((0, 0)), np.zeros(0)

    def project(spectra, weights):
        return score(spectra, np.zeros(0, np.intp), False, weights.copy(), np.zeros(3), *nowhere)[0]

    scores = project(spectra, weights)
    np.testing.assert_allclose(scores, spectra @ weights.T, atol=1e-12)
    np.testing.assert_array_equal(scores, [project(spectrum[None], weights)[0] for spectrum in spectra])


def test_shapes_that_do_not_fit_are_refused():
    for edges in [0, 6], [1, 5], [0, 9, 5]:
        with pytest.raises(InputError, match="edges"):
            normalize(np.ones((1, 5)), "channel-sum", np.array(edges))
