import csv
from threading import Thread

import arviz
import numpy as np
import pytest
from support import ROOT
from support.rig import of_type, run, run_json, until

import shotline
from shotline.emulating.design import load_design
from shotline.emulating.runs import Runs
from shotline.emulating.study import study
from shotline.instruments.take import Take

SMALL = 'extends = "nacu"\nruns = 30\ntests = 3\ncomponents = 4\ndraws = 2000\naxis.bins = 500\n'
OUTSIDE = """
runs = 20
tests = 3
components = 2
noise_precision = 100
parameters = [{ name = "share", low = 10, high = 90, unit = "%" }]
axis = { range_nm = [400, 499.5], bins = 200 }
"""


def runs_of(text, folder):
    folder.mkdir(exist_ok=True)
    (folder / "d.toml").write_text(text)
    runs = Runs(load_design(folder / "d.toml"), folder / "runs")
    runs.lay_out()
    return runs


def two_lines(share, axis_nm):
    first, second = (np.exp(-0.5 * (axis_nm - at) ** 2) for at in (415, 470))
    return 1 + 10 * (share * first + (100 - share) * second)


@pytest.mark.long
def test_an_interrupted_design_resumes_and_another_is_refused(tmp_path):
    runs = runs_of(SMALL, tmp_path)
    runs.compute(workers=1)
    whole, files = runs.read(), runs.files()
    kept = files["run_0001"].stat().st_mtime_ns
    files["run_0007"].rename(tmp_path / "runs" / ".run_0007.npy")
    assert runs.missing() == ["run_0007"]
    runs.compute(workers=1)
    np.testing.assert_array_equal(runs.read(), whole)
    assert files["run_0001"].stat().st_mtime_ns == kept
    with pytest.raises(shotline.InputError, match="another design"):
        runs_of(SMALL + "plasma.thin = false", tmp_path)


@pytest.mark.long
def test_a_dask_cluster_that_loses_a_worker_gives_the_same_emulator(tmp_path, cluster):
    local, remote = runs_of(SMALL, tmp_path / "local"), runs_of(SMALL, tmp_path / "remote")
    local.compute(workers=1)
    killer = Thread(target=lambda: until(lambda: len(remote.files()) > 5) and cluster.workers[0].kill())
    killer.start()
    remote.compute(scheduler=cluster.address)
    killer.join()
    assert (
        study(remote.design, remote.read()).model.content == study(local.design, local.read()).model.content
    )


@pytest.mark.long
def test_an_outside_codes_spectra_make_a_model_whose_draws_open_in_arviz(tmp_path, serve):
    (tmp_path / "d.toml").write_text(OUTSIDE)
    command = "model", "emulate", tmp_path / "d.toml", "--out", tmp_path / "m.npz"
    assert "design.csv" in run(*command).stderr
    fine_nm, rows = np.linspace(390, 510, 2001), csv.DictReader((tmp_path / "m.runs/design.csv").open())
    for row in rows:
        table = np.column_stack([fine_nm, two_lines(float(row["share"]), fine_nm)])
        np.savetxt(tmp_path / "m.runs" / f"{row['run']}.txt", table)
    (figures,) = run_json(*command)
    assert figures["mae"] < 2

    (tmp_path / "i.toml").write_text(
        "channels.only = { pixels = 200, polynomial_nm = [400, 0.5] }\n"
        "chain = { denoise = false, remove_continuum = false, misfire_snr = 0 }"
    )
    daemon = serve("--instrument", tmp_path / "i.toml", "--model", tmp_path / "m.npz")
    with shotline.Sender(daemon.address) as sender, sender.burst(level="calibrated") as burst:
        within_pixels_nm = np.add.outer(400 + np.arange(200) / 2, np.arange(-0.225, 0.25, 0.05))
        burst.shot(two_lines(30, within_pixels_nm).mean(axis=1))
    (posterior,) = until(lambda: daemon.results("posterior"))
    assert posterior["flags"] == []
    published = posterior["parameters"]["share"]
    assert published["mean"] == pytest.approx(30, abs=2)
    run("draws", daemon.data, posterior["seq"], "--out", tmp_path / "d.json", "--plot", tmp_path / "c.png")
    draws = shotline.to_arviz(tmp_path / "d.json")
    assert float(draws.posterior["share"].mean()) == pytest.approx(published["mean"], rel=1e-12)
    assert float(arviz.ess(draws)["share"]) == pytest.approx(published["ess_bulk"], rel=1e-6)


def test_missing_and_short_runs_are_named(tmp_path):
    runs = runs_of(OUTSIDE, tmp_path)
    for name in runs.names[1:]:
        np.save(runs.folder / f"{name}.npy", two_lines(50, 400 + np.arange(200) / 2))
    with pytest.raises(shotline.InputError, match="1 of 23 runs are missing, from run_0001"):
        runs.read()
    short_nm = np.linspace(420, 500, 300)
    np.savetxt(runs.folder / "run_0001.txt", np.column_stack([short_nm, two_lines(50, short_nm)]))
    with pytest.raises(shotline.InputError, match="covers 420 to 500 nm"):
        runs.read()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ('instrument = "marscode"', "either an instrument or"),
        ("plasma.fixed.K = 5", "must leave the balance"),
        ('plasma.balance = "Xx"', "expected an element"),
        ("plasma.fixed.log10_electron_density = 17", "one of log10_density"),
    ],
)
def test_a_bad_design_is_refused(tmp_path, change, words):
    with pytest.raises(shotline.InputError, match=words):
        runs_of(SMALL + change, tmp_path)


@pytest.mark.parametrize(("shift", "flagged"), [(0, False), (10, True)])
def test_a_regression_far_from_the_posterior_is_flagged(shift, flagged):
    pls = shotline.load_model("olivine-pls")
    moved = type(pls)(pls.manifest, pls.arrays | {"intercept": pls.intercept + shift})
    fired = next(shotline.simulate(shotline.load_scenario("olivine")))
    setup = shotline.Setup.load("marscode", [moved, "olivine-emulator"])
    (posterior,) = of_type(shotline.predict(setup, [Take("", fired.recording)]), "posterior")
    assert ("disagrees" in posterior["flags"]) == flagged


@pytest.mark.slow
def test_the_manuals_design_recovers_simulated_olivine(tmp_path):
    page = (ROOT / "docs/emulating.md").read_text()
    (tmp_path / "d.toml").write_text(page.split("```toml")[1].split("```")[0])
    run("model", "emulate", tmp_path / "d.toml", "--out", tmp_path / "m.npz")
    setup = shotline.Setup.load("marscode", [tmp_path / "m.npz"])
    for fired in shotline.simulate(shotline.load_scenario("olivine"), 3):
        (posterior,) = of_type(shotline.predict(setup, [Take("", fired.recording)]), "posterior")
        assert posterior["parameters"]["Mg2SiO4"]["mean"] == pytest.approx(fired.known["Fo"], abs=5)


@pytest.mark.slow
def test_the_papers_experiment_has_honest_intervals():
    summary = run_json("reproduce", "nacu")[-1]
    assert summary["pure_worst"] <= 2
    assert summary["na_mae"] < 1.5 * summary["na_mae_expected"]
    assert all(0.85 <= share <= 0.95 for share in summary["coverage"].values())
