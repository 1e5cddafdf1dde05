import io
import subprocess
import sys

import numpy as np
import pytest
from pydantic import ValidationError
from scipy.stats import multivariate_normal
from sklearn.decomposition import PCA
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel

from shotline.errors import InputError
from shotline.models.emulator.fit import fit_emulator, fit_processes
from shotline.models.emulator.surrogate import Emulator
from shotline.models.mcmc.parameter import Parameter, from_unit


def truths(toy, count):
    return from_unit(toy.parameters, np.random.default_rng(5).random((count, 3)))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_processes_predict_as_scikit_learn_does_and_find_as_high_a_likelihood():
    rng = np.random.default_rng(0)
    design, points = rng.random((80, 2)), rng.random((300, 2))
    values = np.sin(design @ [[7, 1], [1, 4]]) + rng.normal(size=(80, 2)) * [0.01, 0.3]
    ours = fit_processes(design, values)
    mean, variance = ours.predict(points)
    np.testing.assert_allclose(ours.mean(points), mean, atol=1e-9)
    for k, column in enumerate(values.T):
        scatter = ours.amplitude[k] * ours.nugget[k]
        kernel = ConstantKernel(ours.amplitude[k]) * RBF(ours.lengths[k]) + WhiteKernel(scatter)
        same = GaussianProcessRegressor(kernel, alpha=0, optimizer=None).fit(design, column)
        their_mean, their_sd = same.predict(points, return_std=True)
        np.testing.assert_allclose(mean[:, k], their_mean, atol=1e-8)
        np.testing.assert_allclose(variance[:, k] + scatter, their_sd**2, rtol=1e-6)

        kernel = ConstantKernel() * RBF([0.5, 0.5]) + WhiteKernel(0.01)
        best = GaussianProcessRegressor(kernel).fit(design, column)
        assert same.log_marginal_likelihood_value_ > best.log_marginal_likelihood_value_ - 0.05


def test_spectra_match_the_forward_model(white):
    theta = truths(white, 30)
    pca = PCA(8).fit(white.features)
    best = pca.inverse_transform(pca.transform(white.spectra(theta)))
    assert np.quantile(np.abs(white.emulator.spectrum(theta) - best), 0.99) < 0.01
    np.testing.assert_allclose(
        white.emulator.spectrum(theta[0]), white.emulator.spectrum(theta)[0], atol=1e-6
    )


def test_the_likelihood_is_equation_13(white):
    scale = (white.features - white.features.mean(axis=0)).std()
    basis = white.emulator.basis.T / scale
    theta = truths(white, 1)
    weights = white.emulator.weights(white.observe(theta, np.random.default_rng(0)))
    (mean,), (variance,) = white.emulator.predict(theta)
    covariance = 3 * np.linalg.inv(25 * basis.T @ basis) + np.diag(variance)
    expected = multivariate_normal(mean, covariance).logpdf(weights)
    assert white.log_likelihood(theta, weights, 3) == pytest.approx([expected], rel=1e-6)


def test_misfits_of_new_observations_are_independent_with_the_stated_variance(toy):
    rng, theta = np.random.default_rng(0), truths(toy, 600)
    weights = np.array([toy.emulator.weights(toy.observe(each, rng)) for each in theta])
    mean, variance = toy.emulator.predict(theta)
    scores = (weights - mean) / np.sqrt(variance + toy.emulator.noise_variance)
    assert np.mean(scores**2) == pytest.approx(1, abs=0.2)
    assert np.abs(np.corrcoef(scores.T) - np.eye(8)).max() < 0.25


def test_noisy_runs_with_many_bins_do_not_inflate_the_weights():
    rng = np.random.default_rng(0)
    share = np.linspace(-1, 1, 40)[:, None]
    features = 0.5 * share + rng.normal(size=(40, 3_000))
    parameters = [Parameter(name="share", low=-1, high=1)]
    emulator = fit_emulator(parameters, share, features, 1, noise=rng.normal(size=(50, 3_000)))
    (predicted,), _ = emulator.predict(np.array([[0.8]]))
    assert predicted == pytest.approx(emulator.weights(np.full(3_000, 0.4)), rel=0.05)


def test_a_fit_repeats_and_survives_a_file(uneven):
    calls = []
    again = fit_emulator(
        uneven.parameters,
        uneven.design,
        uneven.features,
        8,
        progress=lambda: calls.append(1),
        **uneven.options,
    )
    np.savez(file := io.BytesIO(), **again.arrays())
    loaded = Emulator.from_arrays(uneven.parameters, np.load(io.BytesIO(file.getvalue())))
    theta = truths(uneven, 5)
    assert len(calls) == 8
    np.testing.assert_array_equal(loaded.predict(theta), uneven.emulator.predict(theta))
    np.testing.assert_array_equal(loaded.spectrum(theta), uneven.emulator.spectrum(theta))


def test_every_damaged_array_is_refused_by_name(white):
    arrays = white.emulator.arrays()
    for name, array in arrays.items():
        for damaged in (array * np.nan, array[..., None], array.astype(str)):
            with pytest.raises(InputError, match=name):
                Emulator.from_arrays(white.parameters, arrays | {name: damaged})
        with pytest.raises(InputError, match=name):
            Emulator.from_arrays(white.parameters, {key: arrays[key] for key in arrays if key != name})
    for name, damaged in {"lengths": 0 * arrays["lengths"], "basis": arrays["basis"][[0] * 8]}.items():
        with pytest.raises(InputError, match=name):
            Emulator.from_arrays(white.parameters, arrays | {name: damaged})
    with pytest.raises(InputError, match="2 parameters"):
        Emulator.from_arrays(white.parameters[:2], arrays)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"components": 150}, "components"),
        ({"noise_precision": None}, "neither"),
        ({"noise_precision": -1}, "positive"),
        ({"noise_precision": None, "noise": np.ones((5, 600))}, "at least 32"),
        ({"noise_precision": None, "noise": np.zeros((50, 600))}, "unmoved"),
        ({"features": np.ones((150, 600))}, "vary in only 0"),
        ({"features": np.full((150, 600), -np.inf)}, "finite"),
        ({"features": np.ones((149, 600))}, "150 runs"),
        ({"design": np.zeros((150, 3))}, "outside"),
        ({"design": np.zeros((2_001, 3))}, "1 to 2000"),
        ({"parameters": [Parameter(name="a", low=0, high=1)] * 3}, "each once"),
    ],
)
def test_a_bad_fit_is_refused(white, change, words):
    good = {
        "parameters": white.parameters,
        "design": white.design,
        "features": white.features,
        "components": 8,
    }
    with pytest.raises(InputError, match=words):
        fit_emulator(**good | white.options | change)


def test_an_empty_range_is_refused():
    with pytest.raises(ValidationError, match="less than high"):
        Parameter(name="a", low=1, high=1)


def test_sampling_loads_no_training_library():
    script = "import sys, shotline.models.emulator.posterior; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "scipy.linalg" in loaded
    assert not {"sklearn", "scipy.stats", "scipy.optimize"} & set(loaded)
