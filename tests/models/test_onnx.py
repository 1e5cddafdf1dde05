"""Imported networks: their numbers against scikit-learn's, what is refused, and failures."""

import io
import re
import shlex
import signal
import sys
from pathlib import Path

import numpy as np
import onnx
import psutil
import pytest
from onnx import helper, numpy_helper
from skl2onnx import to_onnx
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, normalize
from support.networks import faulty, network, saved
from support.rig import BENCH, BENCH_DARK, bench_frame, of_type, run, until

import shotline
from shotline import Flag, InputError
from shotline.calibration.imported.network_scale import normalization_seen
from shotline.models.files import parse_model
from shotline.models.onnx.graph import checked_graph

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
MEAN = "y = ReduceMean<axes = [1]>(x)"


@pytest.fixture
def instrument(tmp_path):
    (tmp_path / "bench.toml").write_text(BENCH)
    return tmp_path / "bench.toml"


def alloy(share, seed=0):
    """A raw frame whose first line grows with `share`. From about 60 on, it trips a `faulty` network."""
    line = np.exp(-0.5 * ((np.arange(200) - 30) / 1.6) ** 2)
    return (bench_frame(seed) + (share - 40) * 200 * line).astype(np.uint16)


def cleaned(instrument, frames):
    return shotline.preprocess(instrument, np.array(frames), level="raw", dark=BENCH_DARK)["merged"].intensity


def exported(fitted, path, dtype=np.float32):
    return saved(to_onnx(fitted, np.zeros((1, fitted.n_features_in_), dtype)), path)


def values_of(results):
    return np.array([[each["value"] for each in result["composition"].values()] for result in results])


def send(daemon, frames):
    with shotline.Sender(daemon.address, "bench") as sender, sender.burst() as burst:
        burst.dark(BENCH_DARK)
        for frame in frames:
            burst.shot(frame)


def forest():
    return RandomForestRegressor(10, max_features="sqrt", random_state=0)


def perceptron():
    return make_pipeline(
        StandardScaler(), MLPRegressor(hidden_layer_sizes=8, solver="lbfgs", max_iter=40, random_state=0)
    )


@pytest.mark.long
@pytest.mark.parametrize(
    ("make", "dtype", "scale"), [(forest, "f4", np.array), (perceptron, "f8", normalize)]
)
def test_a_daemon_gives_the_numbers_of_scikit_learn(serve, instrument, tmp_path, make, dtype, scale):
    shares = np.linspace(20, 60, 60)
    frames = [alloy(share, seed) for seed, share in enumerate(shares)]
    spectra = scale(cleaned(instrument, frames))
    fitted = make().fit(spectra[::2], np.c_[shares, 90 - shares][::2])
    model = shotline.import_model(exported(fitted, tmp_path / "own.onnx", dtype), instrument)
    model.save(tmp_path / "own.npz")
    assert model.units == {"own_1": "wt%", "own_2": "wt%"}
    daemon = serve("--instrument", instrument, "--model", tmp_path / "own.npz")
    send(daemon, frames)
    live = values_of(daemon.results("shot"))
    np.testing.assert_allclose(live, fitted.predict(spectra), atol=1e-4 * np.ptp(shares), rtol=0)
    offline = shotline.predict(shotline.Setup.load(instrument, model), np.array(frames), dark=BENCH_DARK)
    np.testing.assert_array_equal(live, values_of(of_type(offline, "shot")))


@pytest.mark.parametrize(
    ("make", "kind", "seen"),
    [
        (forest, "none", "none"),
        (forest, "l2", None),
        (Ridge, "none", "none"),
        (Ridge, "l2", None),
        *((perceptron, kind, kind) for kind in ("none", "l2", "total")),
    ],
)
def test_the_normalisation_shows_in_the_first_operator(make, kind, seen):
    shares = np.linspace(20, 60, 12)
    spectra = np.array([alloy(share, seed) - 100.0 for seed, share in enumerate(shares)])
    norms = {"none": 1, "l2": np.linalg.norm(spectra, axis=1)[:, None], "total": spectra.sum(axis=1)[:, None]}
    graph = to_onnx(make().fit(spectra / norms[kind], shares), spectra[:1].astype("f4"))
    assert normalization_seen(graph.SerializeToString(), np.array([0, 200])) == seen


@pytest.mark.parametrize(("scale", "seen"), [(np.array, "none"), (normalize, None)])
@pytest.mark.parametrize(
    ("learner", "classes"),
    [
        (MLPRegressor(hidden_layer_sizes=8, solver="lbfgs"), 0),
        (MLPClassifier((8, 8), solver="lbfgs"), 2),
        (MLPClassifier(8), 3),
        (LogisticRegression(), 3),
    ],
)
def test_the_weights_of_a_learner_without_a_scaler_show_counts(learner, classes, scale, seen):
    shares = np.linspace(20, 60, 30)
    spectra = scale([alloy(share, seed) - 100.0 for seed, share in enumerate(shares)])
    learner.set_params(random_state=0).fit(spectra, np.arange(30) * classes // 30 if classes else shares)
    graph = to_onnx(learner, spectra[:1].astype("f4"))
    assert normalization_seen(graph.SerializeToString(), np.array([0, 200])) == seen


@pytest.mark.parametrize(
    ("body", "shape", "weight", "seen"),
    [
        ("y = MatMul(x, w)", (200, 1), 1e-4, "none"),
        ("y = MatMul(x, w)", (200, 1), 3.0, None),
        ("y = Gemm<transB = 1>(x, w)", (1, 200), 0.1, None),
        ("a = MatMul(x, w) k = Constant<value = float {1e4}>() y = Mul(a, k)", (200, 1), 1e-4, None),
    ],
)
def test_the_gain_of_a_dense_layer_shows_counts(body, shape, weight, seen):
    graph = network(body)
    graph.graph.initializer.append(onnx.numpy_helper.from_array(np.full(shape, weight, "f4"), "w"))
    assert normalization_seen(graph.SerializeToString(), np.array([0, 200])) == seen


@pytest.mark.parametrize("shape", ["n, 1, 200", "4, 200", "n, m", "200"])
def test_any_usual_input_shape_is_fed(shape):
    from shotline.models.onnx.session import Session

    body = "Cu = ReduceMax<axes = [-1]>(x) Zn = ReduceMin<axes = [-1]>(x)"
    graph = network(body, f"(double[{shape}] x) => (double[] Cu, double[] Zn)")
    session = Session(graph.SerializeToString(), 200)
    assert session.names == ["Cu", "Zn"]
    assert np.concatenate(session.run(np.arange(3.0, 203))).tolist() == [202, 3]


def test_a_wrong_width_bare_labels_and_junk_are_refused():
    from shotline.models.onnx.session import Session

    labels = network("y = ArgMax<axis = 1>(x)", "(float[n, 200] x) => (int64[n, 1] y)")
    for content, points, reason in (
        (network(MEAN).SerializeToString(), 300, r"expected \(n, 300\)"),
        (labels.SerializeToString(), 200, "it is a classifier"),
        (b"wavelength,SiO2", 200, "not an ONNX file"),
        (b"", 200, "not an ONNX file"),
    ):
        with pytest.raises(InputError, match=reason):
            Session(content, points)


def with_external_data(place):
    tensor = numpy_helper.from_array(np.zeros(1, "f4"), "w")
    onnx.external_data_helper.set_external_data(tensor, "weights.bin")
    tensor.ClearField("raw_data")
    constant, model = helper.make_node("Constant", [], ["w"], value=tensor), network(MEAN)
    branch = helper.make_graph([constant], "branch", [], [])
    parts, part = {
        "initializer": (model.graph.initializer, tensor),
        "constant": (model.graph.node, constant),
        "subgraph": (model.graph.node, helper.make_node("If", ["x"], ["w"], then_branch=branch)),
        "function": (model.functions, helper.make_function("own", "F", [], ["w"], [constant], [])),
        "sparse": (model.graph.sparse_initializer, helper.make_sparse_tensor(tensor, tensor, [1])),
    }[place]
    parts.append(part)
    return model


@pytest.mark.parametrize("place", ["initializer", "constant", "subgraph", "function", "sparse"])
def test_external_data_is_refused_wherever_it_is(place):
    with pytest.raises(InputError, match="external data"):
        checked_graph(with_external_data(place).SerializeToString())


def test_custom_operators_are_refused_but_a_networks_own_functions_are_not():
    function = '<domain: "own", opset_import: ["": 17]> F (a) => (b) {{ b = {}(a) }}'
    checked_graph(network("y = own.F(x)", functions=function.format("Relu")).SerializeToString())
    for graph in (
        network("y = own.F(x)"),
        network("y = Unheard(x)"),
        network("y = com.microsoft.EPContext(x)"),
        network("y = own.F(x)", functions=function.format("own.G")),
    ):
        with pytest.raises(InputError, match="custom operator"):
            checked_graph(graph.SerializeToString())


def test_a_model_file_is_checked_again_and_names_a_missing_extra(instrument, tmp_path, monkeypatch):
    model = shotline.import_model(saved(network(MEAN), tmp_path / "mean.onnx"), instrument)
    changed = np.frombuffer(with_external_data("constant").SerializeToString(), np.uint8)
    np.savez(file := io.BytesIO(), **dict(np.load(io.BytesIO(model.content))) | {"network": changed})
    with pytest.raises(InputError, match=r"m\.npz: the tensor 'w' is external data"):
        parse_model(file.getvalue(), "m.npz")
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(InputError, match=r"m\.npz: an ONNX model needs .*\[onnx\]"):
        parse_model(model.content, "m.npz")


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["nan", "error", "loop", "allocation", "product"])
def test_a_fault_or_a_crash_costs_at_most_its_own_shot(instrument, tmp_path, fault):
    model = shotline.import_model(saved(faulty(fault), tmp_path / "faulty.onnx"), instrument)
    spectra = cleaned(instrument, [alloy(30), alloy(120), alloy(35)])
    found = model.estimate(spectra)
    assert found.flags == [[], [Flag.MODEL_FAILED], []]
    np.testing.assert_allclose(found.values[:, 0], normalize(spectra)[:, 30] * [1, np.nan, 1], rtol=1e-6)
    child = model.runner._process.child
    child.send_signal(signal.SIGSEGV)
    child.wait()
    np.testing.assert_array_equal(model.estimate(spectra[:1]).values, found.values[:1])


@pytest.mark.slow
def test_a_network_that_hangs_at_import_or_is_random_is_refused(instrument, tmp_path):
    random = network("noise = RandomUniformLike(x) y = ReduceMean<axes = [1]>(noise)")
    for graph, reason in (faulty("loop", -1.0), "ran out of time"), (random, "other values each time"):
        with pytest.raises(InputError, match=reason):
            shotline.import_model(saved(graph, tmp_path / "bad.onnx"), instrument)


@pytest.mark.slow
def test_a_network_that_always_hangs_is_paused_and_the_daemon_stops_cleanly(serve, instrument, tmp_path):
    shotline.import_model(saved(faulty("loop"), tmp_path / "loop.onnx"), instrument).save(tmp_path / "m.npz")
    daemon = serve("--instrument", instrument, "--model", tmp_path / "m.npz")
    send(daemon, [alloy(30), *(alloy(120, seed) for seed in range(600))])
    first, *others = until(lambda: daemon.results("burst")) and daemon.results("shot")
    assert first["composition"]
    assert [(each["composition"], each["flags"]) for each in others] == [(None, ["model_failed"])] * 600
    children = psutil.Process(daemon.process.pid).children()
    assert daemon.stop(signal.SIGTERM) == 0
    assert not any(child.is_running() for child in children)


def table_of(folder, name, shares, rng):
    """Standards whose lines tell their share only to within 2."""
    rows, axis = ["file,sample,Zn (wt%),Cu (wt%)"], 400 + np.arange(200) / 2
    for at, share in enumerate(shares):
        seen = share + rng.normal(0, 2)
        shots = [alloy(seen, seed) - 100.0 for seed in rng.integers(2**30, size=5)]
        np.savetxt(folder / f"{name}{at}.csv", np.column_stack([axis, *shots]), delimiter=",")
        rows.append(f"{name}{at}.csv,{name}{at},{90 - share},{share}")
    (folder / f"{name}.csv").write_text("\n".join(rows))
    return folder / f"{name}.csv"


@pytest.mark.long
def test_standards_give_intervals_that_hold_even_if_they_were_trained_on(tmp_path):
    (instrument := tmp_path / "bench.toml").write_text('file_level = "dark-subtracted"' + BENCH)
    rng, setup = np.random.default_rng(0), shotline.Setup.load(instrument, spectra=True)
    tables = [table_of(tmp_path, name, rng.uniform(20, 60, 40), rng) for name in ("seen", "unseen", "test")]

    def means(table):
        takes = list(shotline.read_standards(table).takes(setup.instrument))
        spectra = [each["spectrum"] for each in of_type(shotline.predict(setup, takes), "burst")]
        return np.array(spectra, float), np.array([[take.known["Cu"], take.known["Zn"]] for take in takes])

    (spectra, assays), (new, truth) = means(tables[0]), means(tables[2])
    memorising = RandomForestRegressor(10, max_features=0.3, bootstrap=False, random_state=0)
    path = exported(memorising.fit(normalize(spectra), assays), tmp_path / "forest.onnx")
    for table, unseen in (tables[0], False), (tables[1], True):
        remarks = []
        model = shotline.import_model(
            path, instrument, standards=table, unseen=unseen, on_remark=remarks.append
        )
        assert model.names == ["Cu", "Zn"]
        assert any("may have been trained" in each for each in remarks) != unseen
        model = parse_model(model.content, "")
        _, low, high, _ = model.estimate(new, True)
        assert np.mean((low <= truth) & (truth <= high)) >= 0.75
        assert np.median(high - low) < 20
        assert Flag.OUT_OF_DOMAIN in model.estimate(new[:1, ::-1]).flags[0]


@pytest.mark.slow
@pytest.mark.parametrize("zipmap", [True, False])
@pytest.mark.parametrize("learner", [RandomForestClassifier(10), MLPClassifier(8, solver="lbfgs")])
def test_a_classifier_gives_its_own_class_or_unknown(tmp_path, learner, zipmap):
    (instrument := tmp_path / "bench.toml").write_text('file_level = "dark-subtracted"' + BENCH)
    shares = np.linspace(20, 60, 12)
    frames = np.array([alloy(share, seed) for seed, share in enumerate(shares)])
    spectra = normalize(cleaned(instrument, frames))
    learner.set_params(random_state=0).fit(spectra, np.repeat(["poor", "fair", "rich"], 4))
    graph = to_onnx(learner, spectra[:1].astype("f4"), options={"zipmap": zipmap})
    table = table_of(tmp_path, "classes", shares, np.random.default_rng(0))
    table.write_text(table.read_text().replace("Cu (wt%)", "class"))
    model = shotline.import_model(saved(graph, tmp_path / "kinds.onnx"), instrument, standards=table)
    setup = shotline.Setup.load(instrument, parse_model(model.content, ""))
    results = shotline.predict(setup, [frames, frames[:1, ::-1]], level="raw", dark=BENCH_DARK)
    *known, other = (each["class"] for each in of_type(results, "shot"))
    assert [each["name"] for each in known] == learner.predict(spectra).tolist()
    expected = learner.predict_proba(spectra).max(axis=1)
    np.testing.assert_allclose([each["probability"] for each in known], expected, atol=1e-4)
    assert other["name"] == "unknown"


@pytest.mark.slow
def test_the_manuals_forest_runs_on_measured_brass(measured, serve, tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/onnx.md").read_text()
    monkeypatch.chdir(tmp_path)
    for file in measured.glob("brass/*.csv"):
        (tmp_path / file.name).symlink_to(file)
    files = sorted(tmp_path.glob("*_*.csv"))
    run("instrument", "init", *files, "--out", "bench.toml")
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], names := {})
    importing, serving = (shlex.split(line) for line in re.findall(r"^shotline (.*)", page, re.M))
    run(*importing)
    daemon = serve(*serving[1:])
    run("replay", *files[:2], "--instrument", "bench.toml", "--daemon", daemon.address, "--rate", 0)
    shots = daemon.results("shot")
    assert all(each["composition"] is None for each in shots if "misfire" in each["flags"])
    offline = of_type(shotline.predict(shotline.Setup.load("bench.toml", spectra=True), files[:2]), "shot")
    live, spectra = zip(
        *((a, b["spectrum"]) for a, b in zip(shots, offline, strict=True) if a["composition"]), strict=True
    )
    assert len(live) > 180
    expected = names["forest"].predict(normalize(np.array(spectra, float)))
    np.testing.assert_allclose(values_of(live), expected, atol=1e-4 * 40, rtol=0)
