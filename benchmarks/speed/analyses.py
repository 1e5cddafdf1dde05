"""What each analysis of a shot costs through the Python interface, beside a library's in its place."""

import time
from dataclasses import replace
from functools import cache, partial
from types import SimpleNamespace

import numpy as np
import pandas as pd
from scipy.optimize import curve_fit
from skl2onnx import to_onnx
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer, StandardScaler, normalize
from sklearn.utils._testing import ignore_warnings
from support.classes import MARSCODE, class_of, mineral_takes
from support.rig import of_type

import shotline
from shotline.calibration.classes import fit_classes
from shotline.calibration.dataset import collect
from shotline.daemon.pipeline.novelty import History, signature
from shotline.models.plasma.minerals import MINERALS
from speed.costs import least_s, scratch
from speed.row import Row

SHOTS = 600
TWENTY_LINES = (
    "Si 288.16,Si 251.61,Si 390.55,Mg 285.21,Mg 279.55,Mg 280.27,Mg 518.36,Mg 448.11,Fe 259.94,Fe 274.93,"
    "Fe 404.58,Fe 438.35,Fe 373.49,O 777.2,O 844.6,C 247.86,Ca 393.37,Na 589.0,Li 670.8,H 656.3"
)


@cache
def olivine():
    """Ten simulated bursts of 60 shots. They are sent as a scan's, which have no posterior."""
    bursts = shotline.simulate(shotline.load_scenario("olivine"), 10)
    return [shotline.Take(each.target, each.recording, "scan", each.known) for each in bursts]


@cache
def clean_shots():
    """(SHOTS, points)"""
    return np.array([each["spectrum"] for each in of_type(predicted(bare(spectra=True), olivine()), "shot")])


def bare(*models, lines=(), spectra=False):
    """A setup with none of the instrument's own models."""
    return shotline.Setup(MARSCODE.with_lines(lines), models, spectra)


def predicted(setup, takes):
    return list(shotline.predict(setup, takes))


def shot_row(name, what, setup, against, peer, rounds, takes=None, **target):
    """`predict` with this setup, beside the call `peer` for the same shots. A child process's time counts."""
    takes = takes or olivine()
    calls = partial(predicted, setup, takes[:1]), partial(predicted, setup, takes), peer
    tenth, ours, theirs = 1e6 * least_s(*calls, rounds=rounds, clock=time.perf_counter) / SHOTS
    return Row(name, what, "µs", ours, against, theirs, growth=ours / tenth, **target)


def gaussian(nm, level, height, centre_nm, sd_nm):
    return level + height * np.exp(-0.5 * ((nm - centre_nm) / sd_nm) ** 2)


@ignore_warnings
def fit_lines(spectra, lines):
    axis_nm = MARSCODE.grid.wavelength_nm
    for line_nm in (float(line.split()[1]) for line in lines):
        near = np.sort(np.argsort(abs(axis_nm - line_nm))[:15])
        for values in spectra[:, near]:
            start = 0, values.max(), line_nm, np.ptp(axis_nm[near]) / 10
            curve_fit(gaussian, axis_nm[near], values, start, maxfev=100_000, ftol=1e-4)


def lines_row(rounds):
    lines, spectra = TWENTY_LINES.split(","), clean_shots()[30::60]
    what, peer = "A shot with 20 line areas", partial(fit_lines, spectra, lines)
    row = shot_row("lines", what, bare(lines=lines), "scipy's `curve_fit`", peer, rounds, at_least=1)
    return replace(row, baseline=row.baseline * SHOTS / len(spectra))


def with_meta(take):
    meta = tuple({"x_mm": 0.1 * n, "y_mm": 2.0, "energy_mj": 21.5, "mode": "survey"} for n in range(60))
    return replace(take, recording=replace(take.recording, shot_meta=meta))


def classes_row(rounds):
    data = collect(MARSCODE, mineral_takes(list(MINERALS)[:12], 5), {})
    classes = class_of(data.samples)
    model = fit_classes(data, classes, "minerals").model
    learner = make_pipeline(Normalizer(), LogisticRegression()).fit(data.means, list(classes.values()))

    def classify(spectra, *_):
        found = learner.predict_proba(spectra)
        return [({"name": learner.classes_[each.argmax()], "probability": each.max()}, ()) for each in found]

    theirs = bare(model)
    theirs.classifier = SimpleNamespace(classify=classify), np.arange(data.means.shape[1])
    peer = partial(predicted, theirs, olivine())
    return shot_row("classes", "A shot with its class", bare(model), "scikit-learn", peer, rounds, at_least=1)


def onnx_rows(name, learner, rounds):
    """The peer is the same imported model, with scikit-learn's `predict` in place of the network."""
    spectra = normalize(clean_shots()[::5])
    ignore_warnings(learner.fit)(spectra, np.repeat([list(each.known.values()) for each in olivine()], 12, 0))
    (path := scratch("own.onnx")).write_bytes(to_onnx(learner, spectra[:1].astype("f4")).SerializeToString())
    ours, theirs = (bare(shotline.import_model(path, MARSCODE, "l2")) for _ in range(2))
    theirs.models[0].runner = SimpleNamespace(run=learner.predict)
    peer, key = partial(predicted, theirs, olivine()), f"onnx_{name.lower()}"
    yield shot_row(key, f"A shot with an ONNX {name}", ours, "scikit-learn", peer, rounds, at_least=1)

    def one_by_one(setup):
        for spectrum in clean_shots()[::12]:
            setup.quantify(spectrum[np.newaxis], None)

    calls = partial(one_by_one, ours), partial(one_by_one, theirs)
    alone, peer = 1e6 * least_s(*calls, rounds=rounds, clock=time.perf_counter) / (SHOTS // 12)
    yield Row(f"{key}_alone", "That model's step for a lone shot", "µs", alone, "scikit-learn", peer, 1)


def growth_row(name, what, call, whole, rounds):
    """In ms, of a `call` that has no peer, for the sequence `whole` and for its first tenth."""
    calls = partial(call, whole[: len(whole) // 10]), partial(call, whole)
    tenth, ours = 1000 * least_s(*calls, rounds=rounds)
    return Row(name, what, "ms", ours, growth=ours / tenth)


def score_novelty(spectra):
    history = History()
    for spectrum in spectra:
        history.add(signature(spectrum))


def spikes_row(rounds):
    chain, recording = bare().chain, olivine()[0].recording
    dark, frames = recording.darks[0][1].astype(float), np.tile(recording.shots.astype(float), (10, 1))

    def search(shots):
        chain.flag_spikes(shots, np.zeros(len(shots), np.intp), None, dark)

    return growth_row("spikes", "The search for cosmic rays in 600 shots", search, frames, rounds)


def dataframe_row(setup, rounds):
    results = predicted(setup, olivine())
    calls = (partial(shotline.to_dataframe, each) for each in (results, 10 * results))
    tenth, ours, peer = 1000 * least_s(*calls, partial(pd.json_normalize, 10 * results), rounds=rounds)
    what = "`to_dataframe` of 6,000 shots"
    return Row("to_dataframe", what, "ms", ours, "pandas' `json_normalize`", peer, 1, growth=ours / tenth)


def rows(quick):
    rounds, rocks = 3 if quick else 7, shotline.Setup.load(MARSCODE, "marscode-rocks")
    plain = partial(predicted, bare(), olivine())
    frames = [each.recording.shots - each.recording.darks[0][1].astype(float) for each in olivine()]
    on_arrays = partial(
        shotline.predict, shotline.Setup.load(MARSCODE, "olivine-pls"), level="dark-subtracted"
    )
    yield growth_row("predict", "`predict` on arrays of 600 shots", on_arrays, frames, rounds)
    yield dataframe_row(rocks, rounds)
    yield spikes_row(rounds)
    yield lines_row(rounds)
    what, noted = "A shot with four keys of `meta`", list(map(with_meta, olivine()))
    yield shot_row("meta", what, bare(), "With none", plain, rounds, noted)
    what = "A shot with the physics network and minors"
    yield shot_row("physics_network", what, rocks, "With no model", plain, rounds)
    yield classes_row(rounds)
    mlp = MLPRegressor(hidden_layer_sizes=32, solver="lbfgs", max_iter=10, random_state=0)
    yield from onnx_rows("MLP", make_pipeline(StandardScaler(), mlp), rounds)
    yield from onnx_rows("forest", RandomForestRegressor(100, max_features="sqrt", random_state=0), rounds)
    identify = partial(
        shotline.identify, instrument=MARSCODE, reading=shotline.ReadOptions("dark-subtracted")
    )
    yield growth_row("identify", "`identify` of 50 spectra", identify, list(np.vstack(frames)[::12]), rounds)
    bursts = [*clean_shots()] * 10
    yield growth_row("novelty", "The novelty of 6,000 bursts", score_novelty, bursts, rounds)
