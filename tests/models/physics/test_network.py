"""The compositions that a physics model's network gives, and those that it withholds."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import measured_cases
from support.rig import CORONATION, clean_mean, numbers, of_type, run, run_json, slab, until

import shotline
from shotline.calibration.dataset import collect
from shotline.daemon.pipeline.offline import process
from shotline.daemon.pipeline.streams import Pipeline
from shotline.instruments.draft import draft_instrument
from shotline.instruments.recording import Recording
from shotline.instruments.take import Take
from shotline.models.physics.build import physics_model
from shotline.models.physics.network import fit as training
from shotline.models.physics.network.forward import fill_inputs
from shotline.models.physics.network.intervals import ends, fit_adjustment
from shotline.models.plasma.composition import BASALT_WEIGHT
from shotline.models.plasma.minerals import OXIDES
from shotline.models.plasma.radiance import photon_radiance

CHEMCAM = shotline.load_instrument("chemcam")
FEW_DRAWS = 60_000


@pytest.fixture(scope="module")
def model():
    return shotline.load_model("chemcam-rocks")


@pytest.fixture(scope="module")
def basalt():
    return photon_radiance(slab(BASALT_WEIGHT, depth_cm=0.01), CHEMCAM)


def results(setup, take):
    """Its good shots, and its burst."""
    found = process(Pipeline(setup), take).results
    shots, (burst,) = of_type(found, "shot"), of_type(found, "burst")
    return [shot for shot in shots if not shot["cleaning"] and "misfire" not in shot["flags"]], burst


def table_of(quantities, value="value"):
    return np.array([[quantities[oxide][key] for oxide in OXIDES] for key in (value, "low", "high")])


def oxide_error(result, assay):
    return np.sqrt(np.mean((table_of(result["composition"])[0] - 100 * np.array(assay) / sum(assay)) ** 2))


@given(st.integers(0, 999), st.floats(1e-6, 1e6))
def test_a_shot_gets_the_same_whole_in_any_batch_and_at_any_scale(model, basalt, seed, scale):
    shots = basalt * np.random.default_rng(seed).lognormal(0, 0.1, (3, len(basalt)))
    batch = model.estimate(shots, saturated=np.zeros(shots.shape, bool))
    alone = model.estimate(shots[1:2])
    assert all(np.array_equal(one[0], all_three[1]) for one, all_three in zip(alone, batch, strict=True))
    assert model.estimate(scale * shots).values == pytest.approx(batch.values, rel=1e-3)
    assert batch.values[:, : len(OXIDES)].sum(axis=1) == pytest.approx(100)
    assert ((batch.low >= 0) & (batch.low < batch.values) & (batch.values < batch.high)).all()


def test_the_gradients_are_those_of_the_loss():
    rng = np.random.default_rng(0)
    layers = [rng.normal(0, 0.4, shape) for shape in ((6, 5), (6, 4), (5, 10))]
    inputs, roots, foreign = rng.normal(size=(20, 5)), rng.uniform(1, 8, (20, 3)), rng.random(20) < 0.3

    def outputs():
        values = inputs
        for layer in layers[:-1]:
            values = values @ layer[:-1] + layer[-1]
            values = (values + np.hypot(values, 1) - 1) / 2
        return np.split(values @ layers[-1][:-1] + layers[-1][-1], [3, 6, 9], axis=1)

    def errors(logs):
        return 10 * np.exp(logs) / np.linalg.norm(np.exp(logs), axis=1, keepdims=True) - roots

    missed = np.log(np.maximum([errors(outputs()[0]), -errors(outputs()[0])], 1e-9))

    def loss():
        logs, below, above, odds = outputs()
        past = missed - [below, above]
        each = np.hypot(errors(logs), training.CORNER) + 2 * np.maximum(0.95 * past, -0.05 * past).sum(axis=0)
        return np.mean(each.sum(axis=1) * ~foreign + np.logaddexp(0, odds[:, 0]) - foreign * odds[:, 0])

    singles = [layer.astype(np.float32) for layer in layers]
    gradients = training._gradients(singles, inputs.astype(np.float32), roots.astype(np.float32), foreign)
    for layer, gradient in zip(layers, gradients, strict=True):
        for place in np.ndindex(layer.shape):
            before = loss()
            layer[place] += 1e-7
            assert gradient[place] == pytest.approx((loss() - before) / 1e-7, abs=1e-3)


def test_a_saturated_group_takes_its_conditional_mean_or_its_lower_bound():
    factor = np.random.default_rng(0).normal(size=(6, 6))
    covariance, censored = factor @ factor.T + np.eye(6), np.arange(6) < 3
    features, inputs = np.array([-9, -9, 9, 1, 2, -1.0]), np.empty(7, np.float32)
    fill_inputs(features, censored, np.zeros(6), np.linalg.inv(covariance), np.full((1, 6), 1 / 6), inputs)
    expected = covariance[:2, 3:] @ np.linalg.solve(covariance[3:, 3:], features[3:])
    assert inputs == pytest.approx([*expected, 9, 1, 2, -1, 0.5], abs=1e-6)


@pytest.mark.parametrize("too_narrow_by", [0.7, 2.5])
def test_intervals_are_stretched_until_they_hold_nine_in_ten(too_narrow_by):
    rng = np.random.default_rng(0)
    roots, half = rng.uniform(4, 7, 400), np.full(400, 0.4)
    truths = roots + rng.normal(0, too_narrow_by * 0.4 / 1.645, (2, 400))
    adjustment = np.array(fit_adjustment(np.array([roots, half, half]), truths[0], np.ones(400)))
    low, high = np.transpose([ends(root, 0.4, 0.4, adjustment, 0.0) for root in roots])
    assert np.mean((low < truths[1]) & (truths[1] < high)) == pytest.approx(0.9, abs=0.04)


def test_what_the_spectrum_does_not_show_is_withheld_and_the_rest_is_given(model, basalt):
    potassium = np.zeros(len(basalt), bool)
    for first, end in model.groups.windows[model.network.light[OXIDES.index("K2O")] > 0]:
        potassium[first:end] = True
    recording = Recording(basalt[None], level="calibrated", saturated=potassium[None])
    _, burst = results(shotline.Setup(CHEMCAM, [model]), Take("basalt", recording))
    assert "unconstrained" in burst["flags"]
    assert {"SiO2", "CaO", "FeOT"} <= burst["composition"].keys() and "K2O" not in burst["composition"]
    summary = model.posterior(basalt, 0, deadline_s=0, saturated=potassium).summary()
    assert "unconstrained" in summary["flags"]
    assert "K2O" not in summary["parameters"]


@pytest.mark.parametrize("kind", ["noise", "silver", "dead channels", "shifted", "saturated"])
def test_a_spectrum_that_is_no_rock_gets_no_number(model, basalt, kind):
    spectrum = {
        "noise": np.random.default_rng(0).normal(size=len(basalt)),
        "silver": photon_radiance(slab({"Ag": 1}), CHEMCAM),
        "dead channels": basalt * np.where(CHEMCAM.grid.channel < 2, 1e-3, 1),
        "shifted": np.roll(basalt, 60),
        "saturated": basalt,
    }[kind][None]
    saturated = spectrum > np.quantile(spectrum, 0.4) if kind == "saturated" else None
    (found,) = shotline.Setup(CHEMCAM, [model]).quantify(spectrum, 30, saturated)
    assert found.composition is None
    assert {"out_of_domain", "too_saturated", "unconstrained"} & set(found.flags)


def test_coronation_by_default(measured):
    shots, burst = results(
        shotline.Setup.load("chemcam"), *shotline.read_takes([measured / CORONATION], CHEMCAM)
    )
    assert burst["flags"] == []
    assert oxide_error(burst, measured_cases.CORONATION) <= 1.3
    assert np.mean([oxide_error(shot, measured_cases.CORONATION) for shot in shots]) <= 1.5
    assert np.abs(table_of(burst["composition"])[1:, 0] - burst["composition"]["SiO2"]["value"]).max() <= 8


@pytest.mark.parametrize(
    ("preset", "pattern", "assay"), [("chemcam", "*_loc2_*", "BHVO"), ("supercam", "*.fits", "MAAZ")]
)
def test_other_measured_rocks_by_default(measured, preset, pattern, assay):
    setup = shotline.Setup.load(preset)
    _, burst = results(setup, *shotline.read_takes((measured / preset).glob(pattern), setup.instrument))
    assert oxide_error(burst, getattr(measured_cases, assay)) <= 2


def test_counts_that_are_sent_as_calibrated_get_no_number_and_no_sampling(measured):
    takes = shotline.read_takes([measured / "chemcam/CL5_RMD_test.SAV"], CHEMCAM, level="calibrated")
    *_, burst, posterior = shotline.predict(shotline.Setup.load("chemcam"), takes)
    assert (burst["composition"], list(burst["extrapolated"])[:8]) == (None, list(OXIDES))
    assert (posterior["parameters"], posterior["flags"]) == (None, ["out_of_domain"])


@pytest.mark.long
def test_coronation_is_the_same_live_and_offline_and_its_posterior_agrees(measured, serve):
    daemon = serve("--instrument", "chemcam", "--posterior-deadline", 600)
    run("replay", measured / CORONATION, "--instrument", "chemcam", "--daemon", daemon.address)
    offline = run_json("predict", measured / CORONATION, "--instrument", "chemcam")
    (posterior,) = until(lambda: daemon.results("posterior"))
    assert numbers(daemon.results()) == numbers(offline)
    assert (posterior["converged"], posterior["flags"]) == (True, [])
    value, low, high = table_of(of_type(offline, "burst")[0]["composition"])
    mean, least, _ = table_of(posterior["parameters"], "mean")
    assert (np.abs(mean - value) < (high - low) / 4).all()
    assert 0 < least[OXIDES.index("TiO2")] < 1  # a trace's interval is its own


@pytest.mark.long
def test_predict_prints_a_table_of_oxides(measured, tmp_path):
    shown = run(
        "predict", measured / CORONATION, "--instrument", "chemcam", "--plot", tmp_path / "fit.png"
    ).stdout
    (row,) = (line.split() for line in shown.splitlines() if line.startswith("  FeOT"))
    assert (row[1], float(row[2]), row[4]) == ("wt%", pytest.approx(19.2, abs=2), "to")
    assert max(map(len, shown.splitlines())) < 100
    assert (tmp_path / "fit.png").stat().st_size


@pytest.mark.long
def test_a_brass_model_reads_a_new_brass_and_refuses_rocks(measured):
    instrument, takes = measured_cases.table(measured / "brass/standards.csv")
    metals, (unseen,) = measured_cases.METALS, (take for take in takes if take.target == "C2600")
    data = collect(instrument, (take for take in takes if take is not unseen), dict.fromkeys(metals, "wt%"))
    setup = shotline.Setup(instrument, [physics_model(instrument, "brass", data.by_weight(metals), metals)])
    shots, burst = results(setup, unseen)
    assert burst["composition"]["Zn"]["value"] == pytest.approx(30.1, abs=4)
    assert np.mean([shot["composition"] is None for shot in shots]) <= 0.05
    for rock in shotline.read_takes(sorted(measured.glob("brass/rocks/*")), instrument):
        shots, burst = results(setup, rock)
        assert all(result["composition"] is None for result in (*shots, burst))


@pytest.mark.long
def test_every_saturated_oreas_spectrum_gets_a_composition(measured):
    instrument, takes = measured_cases.table(measured / "oreas/standards.csv")
    data = collect(instrument, takes, dict.fromkeys(OXIDES, "wt%"))
    setup = shotline.Setup(
        instrument, [physics_model(instrument, "m", data.by_weight(OXIDES), draws=FEW_DRAWS)]
    )
    shots = [shot for take in takes for shot in results(setup, take)[0]]
    assert sum("saturated" in shot["flags"] for shot in shots) > 40
    assert [list(shot["composition"]) for shot in shots] == [[*OXIDES, "Mn"]] * 50


@pytest.mark.long
def test_measured_metals_are_no_rocks(measured):
    paths = sorted(measured.glob("metals/*"))
    instrument = draft_instrument(shotline.read_recording(paths[0]))
    model = physics_model(instrument, "m", draws=FEW_DRAWS)
    estimate = model.estimate(np.array([clean_mean(instrument, path) for path in paths]))
    assert estimate.flags == [["out_of_domain"]] * 2


@pytest.mark.long
def test_saturated_lunar_frames_on_a_guessed_axis_do_not_give_back_the_prior(measured, tmp_path):
    (tmp_path / "moon.toml").write_text("[channels.only]\npixels = 2094\npolynomial_nm = [220, 0.28]")
    instrument = shotline.load_instrument(tmp_path / "moon.toml")
    setup = shotline.Setup(instrument, [physics_model(instrument, "m", draws=FEW_DRAWS)])
    takes = shotline.read_takes(sorted(measured.glob("chandrayaan3/*.csv")), instrument)
    given = [
        result.get("composition") or result.get("parameters") for result in shotline.predict(setup, takes)
    ]
    assert len(given) > 15
    assert not any(given)


@pytest.mark.long
def test_compare_takes_in_physics_which_beats_pls_on_five_rocks(measured, tmp_path):
    files, instrument = sorted(measured.glob("oreas/OREAS*")), tmp_path / "bench.toml"
    run("instrument", "init", *files, "--out", instrument)
    options = (
        "--instrument",
        instrument,
        "--method",
        "pls",
        "--method",
        "physics",
        "--out",
        tmp_path / "best.npz",
    )
    rows = run_json("model", "compare", measured / "oreas/standards.csv", *options)
    errors = {(row["method"], row["quantity"]): row["rmse_test"] for row in rows}
    assert all(errors["physics", oxide] < 0.7 * errors["pls", oxide] for oxide in ("SiO2", "FeOT", "CaO"))
    assert shotline.load_model(tmp_path / "best.npz").manifest.kind == "physics"
    assert "Physics" in (tmp_path / "best.html").read_text()
