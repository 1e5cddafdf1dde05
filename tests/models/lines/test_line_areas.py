"""Areas against scipy's fit and known truths, and their way through the pipeline and out of it."""

import csv
import json

import msgpack
import numpy as np
import pandas as pd
import pytest
from support.journals import log_bursts
from support.line_cases import AXIS_NM, CU_NM, ZN_NM, bench, library_area, profile, shots_of
from support.rig import BENCH, of_type, results_of, run, run_json, shoot, written

import shotline
from shotline.archiving.export import write
from shotline.daemon.journal.writer import Journal
from shotline.daemon.pipeline.burst import Burst
from shotline.daemon.pipeline.streams import Pipeline
from shotline.daemon.protocol.messages import Swap, check
from shotline.daemon.server.hot_swap import Setups

ZN, CU, RATIO = "Zn 481.05", "Cu 521.82", "Zn 481.05/Cu 521.82"
BRASS = 500 * profile(ZN_NM) + 800 * profile(CU_NM)


def burst_of(setup, shots):
    return shotline.predict(setup, shots)[-1]


@pytest.mark.parametrize(
    ("off_nm", "fwhm_nm", "lorentz_nm", "apart_nm"),
    [
        (0, 0.3, 0, 0),
        (0.2, 0.3, 0, 0),
        (-0.1, 0.6, 0, 0),
        (0, 0.18, 0, 0),
        (0, 0.3, 0.2, 0),
        (0, 0.3, 0, 0.3),
        (0.1, 0.4, 0, -0.6),
    ],
)
def test_areas_agree_with_scipy(off_nm, fwhm_nm, lorentz_nm, apart_nm):
    centres = [ZN_NM + off_nm, ZN_NM + off_nm + apart_nm][: 1 + bool(apart_nm)]
    shots = shots_of(sum(500 * k * profile(at, fwhm_nm, lorentz_nm) for k, at in enumerate(centres, 1)), 3)
    areas = [result["lines"][ZN]["area"] for result in shotline.predict(bench(ZN), shots)]
    expected = [library_area(each, centres, lorentz_nm > 0) for each in (*shots, shots.mean(axis=0))]
    assert areas == pytest.approx(expected, rel=0.03)


@pytest.mark.parametrize("denoise", [False, True])
@pytest.mark.parametrize("flicker", [0, 0.1])
def test_sd_is_the_scatter_of_repeats(denoise, flicker):
    results = shotline.predict(
        bench(RATIO, denoise=denoise), shots_of(BRASS, 800, flicker=flicker).reshape(80, 10, -1)
    )
    for kind, name, key in [("burst", ZN, "area"), ("burst", RATIO, "ratio"), ("shot", RATIO, "ratio")]:
        found = pd.DataFrame([each["lines"][name] for each in of_type(results, kind)])
        assert 0.65 < found[key].std() / found["sd"].mean() < 1.3


@pytest.mark.parametrize("denoise", [False, True])
@pytest.mark.parametrize("area", [0, 1, 2.5])
def test_upper_limits_hold_though_denoising_erases_faint_lines(denoise, area):
    results = shotline.predict(
        bench(ZN, denoise=denoise), shots_of(area * profile(ZN_NM), 400).reshape(20, 20, -1)
    )
    for kind in "shot", "burst":
        limits = np.array([each["lines"][ZN].get("upper_limit", np.inf) for each in of_type(results, kind)])
        assert (limits > area).mean() > 0.94
        assert area or np.isfinite(limits).mean() > 0.94


def test_a_ratio_is_a_limit_or_withheld_when_a_side_is_not_seen():
    lines = burst_of(bench(RATIO, "Cu 521.82/Zn 481.05"), shots_of(800 * profile(CU_NM), 5))["lines"]
    assert lines[RATIO] == {
        "ratio": None,
        "sd": None,
        "upper_limit": lines[ZN]["upper_limit"] / lines[CU]["area"],
    }
    assert lines["Cu 521.82/Zn 481.05"] == {"ratio": None, "sd": None}


def test_a_scan_onto_another_material_is_followed():
    shots = np.vstack(
        [shots_of(0, 3), shots_of(500 * profile(ZN_NM + 0.1, 0.45) + 900 * profile(ZN_NM + 0.8), 3)]
    )
    areas = [each["lines"][ZN]["area"] for each in shotline.predict(bench(ZN), shots)[:6]]
    assert areas == pytest.approx([0] * 3 + [500] * 3, abs=20)


def test_only_the_saturated_line_is_flagged_and_a_misfire_has_no_lines():
    shots = np.minimum(shots_of(500 * profile(ZN_NM) + 9000 * profile(CU_NM), 4), 10000)
    shots[1] = np.random.default_rng(0).normal(50, 3, len(AXIS_NM))
    results = results_of(bench(RATIO, saturation=10000), written((np.zeros(len(AXIS_NM)),), *shots))
    assert results[2]["lines"] is None
    for result in results[1], results[-1]:
        assert [name for name, each in result["lines"].items() if "saturated" in each] == [CU, RATIO]
        assert result["lines"][RATIO]["ratio"] is None
    assert [each["lines"] for each in results_of(bench(ZN), written(*shots))] == [None] * 5  # no dark
    assert not any("lines" in each for each in shotline.predict(bench(), shots))


def test_an_axis_that_is_off_is_said_to_be():
    assert "axis_warning" not in burst_of(bench(ZN, CU), shots_of(BRASS, 5))
    assert "axis_warning" not in burst_of(bench(ZN, CU), shots_of(800 * profile(CU_NM), 5))
    assert "0.50 nm above" in burst_of(bench(ZN), shots_of(np.roll(BRASS, 5), 5))["axis_warning"]
    assert "None of the 2" in burst_of(bench(ZN, CU), shots_of(np.roll(BRASS, 40), 5))["axis_warning"]


def test_any_frames_give_finite_numbers():
    rng, setup = np.random.default_rng(0), bench(RATIO, "H 486.1", "Fe 460.8", "Zn 481.3")
    for _ in range(150):
        shots = rng.standard_cauchy((3, len(AXIS_NM))) * (rng.random(len(AXIS_NM)) < rng.choice([0, 0.1, 1]))
        shots = (shots + 1e5 * profile(500)) * 10.0 ** rng.integers(-60, 60)
        for result in shotline.predict(setup, shots, level="calibrated"):
            json.dumps(result["lines"], allow_nan=False)
            assert all(each["sd"] is None or each["sd"] >= 0 for each in (result["lines"] or {}).values())


def test_batching_and_a_snapshot_change_nothing():
    setup = bench(RATIO, denoise=True, cleaning_shots=2)
    shots = np.vstack([shots_of(BRASS, 6, flicker=0.1), shots_of(np.roll(BRASS, 1), 6, seed=1)])
    messages = written((np.zeros(len(AXIS_NM)),), *shots)
    pipeline, results = Pipeline(setup), []
    for message in map(check, messages):
        results += pipeline.process([message]).results
        for key, burst in pipeline.bursts.items():
            pipeline.bursts[key] = Burst.restored(setup, msgpack.unpackb(msgpack.packb(burst.snapshot())))
    assert results == results_of(setup, messages)
    assert results[-1]["lines"][RATIO]["ratio"]


def test_lines_outlast_a_swap_of_instrument_and_a_restart(tmp_path):
    other = bench(cleaning_shots=3).description
    with Journal(tmp_path) as journal:
        Setups(journal, bench(ZN)).swap(
            Swap.model_construct(instrument=other, models=None, back=False, request="")
        )
    with Journal(tmp_path) as journal:
        instrument = Setups(journal, bench(ZN)).current.instrument
    assert (instrument.lines, instrument.cleaning_shots) == ((ZN,), 3)


@pytest.mark.long
def test_reprocess_measures_in_an_old_journal_what_a_daemon_does_live(serve, tmp_path):
    (file := tmp_path / "i.toml").write_text(BENCH)
    log_bursts(tmp_path / "old", shotline.Setup.load(file), 2)
    figures = run_json(
        "reprocess", tmp_path / "old", "--line", "Hg 435.8", "--out", tmp_path / "new", "--workers", 1
    )[0]
    assert {
        (row["quantity"], row["values_before"], row["values_after"] > 0) for row in figures["quantities"]
    } == {("Hg 435.8", 0, True)}
    shoot(daemon := serve("--instrument", file, "--line", "Hg 435.8"), shots=3)
    area = daemon.results("burst")[0]["lines"]["Hg 435.8"]["area"]
    assert area == pytest.approx(4000 * 0.8 * np.sqrt(2 * np.pi), rel=0.02)
    changes = shotline.reprocess(daemon.data, out=tmp_path / "again", workers=1).changes
    assert (changes.identical, changes.different) == (4, 0)


def test_lines_reach_tables_and_plots(tmp_path):
    results = shotline.predict(bench(), [shots_of(BRASS, 3), shots_of(800 * profile(CU_NM), 3)], lines=RATIO)
    frame = shotline.to_dataframe(results, "burst")
    assert frame[ZN].tolist() == pytest.approx([500, 0], abs=3)
    assert frame[RATIO].isna().tolist() == frame[f"{RATIO}_upper_limit"].notna().tolist() == [False, True]
    for name, read in ("r.csv", pd.read_csv), ("r.parquet", pd.read_parquet):
        write(results, tmp_path / name)
        rows = read(tmp_path / name).query("type == 'burst' and quantity == @ZN")
        assert rows["value"].tolist() == pytest.approx(frame[ZN].tolist())
        assert rows["sd"].tolist() == pytest.approx(frame[f"{ZN}_sd"].tolist())
        assert rows["upper_limit"].notna().tolist() == [False, True]
    assert len(shotline.plot(results).axes) == 3


@pytest.mark.long
def test_zinc_over_copper_follows_the_assay_of_brass(measured, tmp_path):
    with (measured / "brass/standards.csv").open() as file:
        zinc = {measured / "brass" / row["file"]: float(row["Zn (wt%)"]) for row in csv.DictReader(file)}
    run("instrument", "init", next(iter(zinc)), "--out", tmp_path / "i.toml")
    bursts = run_json(
        "predict", *zinc, "--instrument", tmp_path / "i.toml", "--line", RATIO, "--type", "burst"
    )
    ratios = [each["lines"][RATIO]["ratio"] or 0 for each in bursts]
    assert np.corrcoef(ratios, list(zinc.values()))[0, 1] > 0.95
    assert [ratio > 0 for ratio in ratios] == [share > 1 for share in zinc.values()]
