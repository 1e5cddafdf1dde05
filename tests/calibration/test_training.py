import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.linear_model import ElasticNet, LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from support.rig import BENCH, of_type, run, run_json

import shotline
from shotline.calibration import dataset
from shotline.calibration.dataset import collect
from shotline.calibration.regression import lasso, methods, perceptron, principal
from shotline.calibration.regression.intervals import half_width
from shotline.calibration.regression.validation import folds_of
from shotline.calibration.standards import read_standards
from shotline.calibration.training import Recipe, Trainer
from shotline.instruments.draft import draft_instrument
from shotline.instruments.recording import Recording
from shotline.instruments.take import Take
from shotline.models.files import parse_model
from shotline.models.regression.heads import HIDDEN_UNITS

UNITS = {"SiO2": "wt%", "MgO": "wt%", "K2O": "wt%"}
LINES_NM = [415, 435.5, 449, 470]


def take(seed, silica=None, shots=4):
    """Four lines that follow SiO2 and MgO, not quite linearly. Pixel 71 is dead, and K2O is always 0."""
    rng = np.random.default_rng(seed)
    drawn, magnesia = rng.uniform(30, 70), rng.uniform(0, 25)
    silica = drawn if silica is None else silica
    heights = np.array([silica, magnesia, 40, silica * magnesia / 60]) * rng.lognormal(0, 0.02, 4)
    lines = np.exp(-0.5 * ((np.arange(200) - np.array([[30], [71], [98], [140]])) / 1.6) ** 2)
    frames = 50 * heights @ lines + rng.normal(0, 5, (shots, 200))
    frames[:, 71] = 0
    known = {"SiO2": silica, "MgO": magnesia, "K2O": 0.0}
    return Take(f"s{seed}", Recording(frames, level="calibrated"), known=known)


@pytest.fixture(scope="module")
def instrument(tmp_path_factory):
    (path := tmp_path_factory.mktemp("bench") / "bench.toml").write_text(BENCH)
    return shotline.load_instrument(path)


@pytest.fixture(scope="module")
def trainer(instrument):
    return Trainer(collect(instrument, map(take, range(40)), UNITS), Recipe(lines_nm=LINES_NM))


def by_scikit_learn(method, setting, x, y, new):
    """Fitted afresh on the points themselves, with the setting that was chosen."""
    if method in ("ulr", "mlr"):
        near = np.abs(400 + np.arange(200)[:, None] / 2 - LINES_NM) <= 1.125
        if method == "ulr":
            near = near[:, [np.abs(np.corrcoef(y[:, 0], (x @ near).T)[0, 1:]).argmax()]]
        return LinearRegression().fit(x @ near, y).predict(new @ near)[:, 0]
    scale = np.sqrt(x.var(axis=0).sum())
    x, new, first = x / scale, new / scale, y[:, :1]
    if method in ("lasso", "elastic-net"):
        path = list(lasso.sparse_path(x, first, 1 if method == "lasso" else 0.9))
        weights = path[list(lasso.LASSO_SHARES).index(setting)]
        return (new - x.mean(axis=0)) @ weights * first.std() + first.mean()
    if method == "blend":
        rows, knots = methods.sub_ranges(first)
        parts = [PLSRegression(min(int(setting), each.sum() - 2), scale=False) for each in rows]
        full, *subs = (p.fit(x[r], y[r, 0]).predict(new) for p, r in zip(parts, rows, strict=True))
        shares = [np.interp(full, knots, share) for share in ([1, 0, 0, 0], [0, 1, 1, 0], [0, 0, 0, 1])]
        return np.sum(np.multiply(shares, subs), axis=0)
    estimator = {
        "ridge": Ridge(len(x) * setting, solver="svd"),
        "pcr": make_pipeline(PCA(int(setting)), LinearRegression()),
    }.get(method, PLSRegression(int(setting), scale=False, tol=1e-30))
    return estimator.fit(x, y if method == "pls2" else first).predict(new).reshape(len(new), -1)[:, 0]


def as_mlp(layers):
    """scikit-learn's network, with these weights."""
    network = MLPRegressor(hidden_layer_sizes=HIDDEN_UNITS, activation="tanh")
    network.partial_fit(np.eye(len(layers[0]) - 1), layers[0][1:, 0])
    network.coefs_, network.intercepts_ = [each[:-1] for each in layers], [each[-1] for each in layers]
    return network


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("rows", "inputs", "penalty"), [(7, 5, 0.1), (17, 10, 1.0), (150, 10, 0.1), (30, 1, 1.0)]
)
def test_the_network_reaches_as_low_a_loss_as_scikit_learns(rows, inputs, penalty):
    rng = np.random.default_rng(rows)
    x = rng.normal(0, inputs**-0.5, (rows, inputs))
    y = np.sin(2 * x.sum(axis=1)) + x[:, 0] + rng.normal(0, 0.1, rows)

    def loss(network):
        size = sum(np.square(each).sum() for each in network.coefs_)
        return np.square(network.predict(x) - y).sum() + penalty * size

    peer = MLPRegressor(
        hidden_layer_sizes=HIDDEN_UNITS, activation="tanh", solver="lbfgs", alpha=penalty, random_state=0
    )
    assert loss(as_mlp(perceptron.fit_perceptron(x, y, penalty))) < 1.03 * loss(peer.fit(x, y))


@pytest.mark.parametrize("shape", [(12, 90), (90, 12), (70, 80)])
def test_principal_axes_are_scikit_learns(shape, monkeypatch):
    monkeypatch.setattr(principal, "EXACT_SIZE", 60)
    rng = np.random.default_rng(0)
    x = 5 + rng.normal(size=(shape[0], 30)) * 0.7 ** np.arange(30) @ rng.normal(size=(30, shape[1]))
    (axes, deviations), expected = principal.principal_axes(x, 5), PCA(5, svd_solver="full").fit(x)
    np.testing.assert_allclose(axes, expected.components_, atol=1e-7)
    np.testing.assert_allclose(deviations**2, expected.explained_variance_, rtol=1e-9)


@pytest.mark.parametrize("method", ["pls", "pcr", "mlr", "ridge"])
@given(seed=st.integers(0, 1000), rank=st.integers(1, 4))
def test_spectra_of_a_few_pure_parts_give_no_component_made_of_rounding(method, seed, rank):
    rng = np.random.default_rng(seed)
    shares, parts = rng.normal(size=(25, rank)), rng.normal(size=(rank, 12))
    x, y = shares @ parts, shares[:, :1] + rng.normal(0, 0.1, (25, 1))
    expected = LinearRegression().fit(shares[:20], y[:20]).predict(shares[20:])
    fit = methods.METHODS[method].fits(x[:20], y[:20])[-1]
    np.testing.assert_allclose(fit.predict(x[20:]), expected, atol=1e-4)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("method", methods.METHODS)
def test_live_predictions_equal_scikit_learns(instrument, trainer, method):
    model = parse_model(trainer.train(method).model("m").content, "m")
    new = take(99)
    shots = of_type(shotline.predict(shotline.Setup(instrument, [model]), [new]), "shot")
    frames = new.recording.shots / np.linalg.norm(new.recording.shots, axis=1, keepdims=True)
    setting = model.manifest.settings[methods.METHODS[method].tuned][0]
    y = trainer.data.values[:, : 2 if method == "pls2" else 1]
    if method == "bp":  # its optimiser magnifies rounding, so it must be given the very same numbers
        seen = trainer._features(methods.METHODS["bp"])
        inputs, centre = methods.network_inputs(seen.means), seen.means.mean(axis=0)
        scores, scaled = (seen.means - centre) @ inputs, (y[:, 0] - y.mean()) / y.std()
        fitted = as_mlp(perceptron.fit_perceptron(scores, scaled, setting))
        expected = fitted.predict((frames @ seen.basis - centre) @ inputs) * y.std() + y.mean()
    else:
        expected = by_scikit_learn(method, setting, trainer.means, y, frames)
    live = [shot["composition"]["SiO2"]["value"] for shot in shots]
    np.testing.assert_allclose(live, expected, rtol=0, atol=1e-9)
    assert model.names == ["SiO2", "MgO"]
    alone = [model.estimate(frame[None]).values[0, 0] for frame in new.recording.shots]
    assert alone == live


@pytest.mark.parametrize("l1_ratio", [1.0, 0.9])
def test_working_sets_reach_the_minimum_that_scikit_learn_finds_on_all_points(l1_ratio):
    rng = np.random.default_rng(0)
    x = rng.normal(3, 1, (40, 600))
    y = x[:, :8] @ rng.normal(size=8) + rng.normal(0, 0.3, 40)
    y = (y - y.mean()) / y.std()
    strongest = np.abs(y @ x).max() / len(x) / l1_ratio

    def loss(weights, penalty):
        size = l1_ratio * np.abs(weights).sum() + (1 - l1_ratio) * weights @ weights / 2
        return np.var(y - x @ weights) / 2 + penalty * size

    path = lasso.sparse_path(x, y[:, None], l1_ratio)
    exact = ElasticNet(l1_ratio=l1_ratio, tol=1e-6, max_iter=100_000, warm_start=True)
    for penalty, weights in zip(lasso.LASSO_SHARES * strongest, path, strict=True):
        least = loss(exact.set_params(alpha=penalty).fit(x, y).coef_, penalty)
        assert loss(weights, penalty) == pytest.approx(least, abs=1e-3)  # the duality gap that is allowed


def test_the_nested_error_is_that_of_scikit_learns_nested_search(trainer):
    x, y = trainer.means, trainer.data.values[:, 0]
    fold, expected = folds_of(trainer.data.samples, y, 5), np.empty(len(y))
    for held in range(5):
        rest, grid = fold != held, {"n_components": range(1, 21)}
        search = GridSearchCV(
            PLSRegression(scale=False),
            grid,
            scoring="neg_mean_squared_error",
            cv=PredefinedSplit(fold[rest]),
            refit=lambda found: int(
                (found["mean_test_score"] >= 1.02 * found["mean_test_score"].max()).argmax()
            ),
        )
        expected[~rest] = search.fit(x[rest], y[rest]).predict(x[~rest])
    np.testing.assert_allclose(trainer.train("pls").quantities["SiO2"].held_out, expected, atol=1e-8)


def test_a_samples_bursts_never_straddle_folds_so_noise_is_refused(instrument):
    takes = [take(seed) for seed in range(12)]
    labels = np.random.default_rng(0).uniform(0, 50, 12)
    repeats = [Take(t.target, t.recording, known={"X": x}) for t, x in zip(takes, labels, strict=True)] * 5
    with pytest.raises(shotline.InputError, match="X is no better than the mean"):
        Trainer(collect(instrument, repeats, {"X": "wt%"})).train("pls").model("m")


def test_an_unassayed_quantity_is_left_out_and_the_rest_kept(instrument):
    takes = [take(seed) for seed in range(20)]
    for each in takes[3:]:
        del each.known["MgO"]
    del takes[0].known["SiO2"]
    calibration = Trainer(collect(instrument, takes, UNITS)).train("pls")
    assert calibration.model("m").names == ["SiO2"]
    assert "is 0 in every standard" in calibration.refused["K2O"]
    assert "3 assayed samples" in calibration.refused["MgO"]


@pytest.mark.parametrize(("silica", "flags"), [(50, set()), (400, {"out_of_domain", "impossible_total"})])
def test_impossible_and_foreign_results_are_flagged(instrument, trainer, silica, flags):
    model = trainer.train("pls").model("m")
    *_, burst = shotline.predict(shotline.Setup(instrument, [model]), [take(7, silica)])
    assert set(burst["flags"]) - {"impossible_value"} <= flags
    assert ("out_of_domain" in burst["flags"]) == bool(flags)


def test_a_negative_value_and_a_total_past_100_are_flagged(instrument, bench, tmp_path):
    rows = "".join(f"{400 + pixel / 2},0,0,0\n" for pixel in range(200))
    (tmp_path / "c.csv").write_text("wavelength,SiO2,MgO,CaO\nintercept,80,40,-1\n" + rows)
    model = shotline.import_model(tmp_path / "c.csv", instrument, "l2")
    for result in shotline.predict(shotline.Setup(instrument, [model]), [take(0)]):
        assert result["flags"] == ["impossible_value", "impossible_total"]


@pytest.mark.parametrize(
    ("names", "flags"),
    [("SiO2,FeO,Fe2O3T,LOI", []), ("SiO2,FeO,Fe2O3,LOI", ["impossible_total"]), ("SiO2,S,SO3,LOI", [])],
)
def test_an_element_counts_once_in_the_total_and_ignition_may_add_weight(instrument, tmp_path, names, flags):
    rows = "".join(f"{400 + pixel / 2},0,0,0,0\n" for pixel in range(200))
    (tmp_path / "c.csv").write_text(f"wavelength,{names}\nintercept,88,10,12,-1\n{rows}")
    model = shotline.import_model(tmp_path / "c.csv", instrument, "l2")
    *_, burst = shotline.predict(shotline.Setup(instrument, [model]), [take(0)])
    assert burst["flags"] == flags


@given(st.integers(9, 60), st.integers(1, 4), st.integers(0, 99))
def test_the_conformal_width_is_the_rank_that_holds_nine_in_ten(samples, repeats, seed):
    errors = np.random.default_rng(seed).standard_t(3, samples)
    expected = np.sort(np.abs(errors))[int(np.ceil(0.9 * (samples + 1) - 1e-9)) - 1]
    assert half_width(errors.repeat(repeats), np.arange(samples).repeat(repeats)) == expected


def test_shots_are_thinned_past_the_limit_but_means_are_not(instrument, monkeypatch):
    whole = collect(instrument, [take(seed, shots=21) for seed in range(10)], UNITS)
    monkeypatch.setattr(dataset, "MAX_SHOT_VALUES", 200 * 50)
    thin = collect(instrument, [take(seed, shots=21) for seed in range(10)], UNITS)
    assert (len(whole.shots), set(thin.burst)) == (200, set(range(10)))
    assert len(thin.shots) <= 50
    assert "of 200 single shots" in thin.remarks[0]
    np.testing.assert_array_equal(thin.means, whole.means)


def test_103_measured_samples_beat_pls_and_are_covered(measured):
    path = measured / "jsc/sodium_window_103_samples.csv"
    described, standards = draft_instrument(shotline.read_recording(path)), read_standards(path)
    data = collect(described, standards.takes(described), standards.units)
    assert Trainer(data).train("mlr").quantities["SiO2"].figures["rmse_test"] < 9.56
    held = []
    for fold in range(10):
        left_out = np.arange(103) % 10 == fold
        model = Trainer(data.subset(~left_out)).train("mlr").model("m")
        _, low, high, _ = model.estimate(data.means[left_out])
        held += list((low <= data.values[left_out]) & (data.values[left_out] <= high))
    assert 0.85 <= np.mean(held) <= 0.95


@pytest.mark.long
def test_on_kbr_the_whole_spectrum_is_refused_and_the_carbon_line_accepted(measured, tmp_path):
    files = sorted(measured.glob("kbr/*.txt"))
    rows = "".join(f"{file},{file.stem},{int(file.stem[-2:])}\n" for file in files)
    (table := tmp_path / "kbr.csv").write_text("file,sample,C\n" + rows)
    run("instrument", "init", files[0], "--out", tmp_path / "i.toml")
    command = "model", "train", table, "--instrument", tmp_path / "i.toml", "--out", tmp_path / "c.npz"
    assert "C is no better than the mean" in run(*command, check=False).stderr
    assert not (tmp_path / "c.npz").exists()
    (row,) = run_json(*command, "--window", "246.5-248.5")
    assert row["rmse_test"] < 5 < 11 < row["rmse_mean"]
    assert shotline.load_model(tmp_path / "c.npz").manifest.trained_on == "measured"
    assert "<html" in (tmp_path / "c.html").read_text()


@pytest.mark.parametrize("columns", [("FeO", "Fe2O3", "FeOT"), ("FeOT", "FeO", "Fe2O3")])
def test_a_row_with_no_total_iron_takes_the_sum_of_its_oxides(instrument, columns):
    irons = [{"FeO": 8, "Fe2O3": 2}, {"FeOT": 12}, {"FeO": 3, "FeOT": 12}]
    takes = [Take("s", take(0).recording, known={"SiO2": 50} | iron) for iron in irons]
    data = collect(instrument, takes, dict.fromkeys(("SiO2", *columns), "wt%"))
    found = [each.assay["FeOT"] for each in data.by_weight(["SiO2", "FeOT"])]
    assert found == pytest.approx([9.8, 12, 12], abs=0.01)


@pytest.mark.parametrize("method", ["pls", "pcr"])
def test_bursts_that_were_logged_twice_change_no_fit(trainer, method):
    x, y, new = trainer.means[:8], trainer.data.values[:8, :1], trainer.means[8:]
    once, twice = (methods.METHODS[method].fits(np.tile(x, (n, 1)), np.tile(y, (n, 1))) for n in (1, 2))
    np.testing.assert_allclose([fit.predict(new) for fit in twice], [fit.predict(new) for fit in once])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("method", methods.METHODS)
def test_standards_with_one_and_the_same_spectrum_are_refused_by_every_method(instrument, method):
    takes = [Take(f"s{n}", take(0).recording, known={"X": float(n)}) for n in range(4)]
    with pytest.raises(shotline.InputError, match="X is no better than the mean"):
        Trainer(collect(instrument, takes, {"X": "wt%"})).train(method).model("m")
