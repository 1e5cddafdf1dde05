import re
from dataclasses import replace
from html import unescape

import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy import stats

from shotline import load_instrument
from shotline.calibration.dataset import Dataset
from shotline.calibration.regression.methods import METHODS
from shotline.calibration.training import Trainer
from shotline.errors import InputError
from shotline.plots.regression import bands, coefficients
from shotline.plots.reports.page import Page
from shotline.plots.reports.training import write_report


@pytest.fixture(scope="module")
def data():
    """One line follows `$a^$`, whose first two assays are wrong. The other quantities cannot be learnt."""
    instrument, rng, count = load_instrument("marscode"), np.random.default_rng(0), 30
    axis_nm, level = instrument.grid.wavelength_nm, rng.uniform(10, 90, count)
    means = 100 + 10 * level[:, None] * np.exp(-(((axis_nm - 518.36) / 0.4) ** 2))
    shots = rng.normal(np.repeat(means, 3, axis=0), 3)
    values = np.column_stack([level, rng.normal(5, 1, count), np.zeros(count), np.full(count, np.nan)])
    values[:2, 0] += 25, -25
    return Dataset(
        instrument,
        {"$a^$": "$%^$", "noise": "<b>", "zero": "", "unassayed": "ppm"},
        np.array(["<script>", "$x^$ 玄武岩", *(f"s{at}" for at in range(2, count))]),
        values,
        shots.reshape(count, 3, -1).mean(axis=1),
        shots,
        np.repeat(np.arange(count), 3),
        np.full(count, 3),
        simulated=True,
        remarks=["<i>left out</i>"],
    )


def test_a_comparison_names_the_best_the_refused_and_the_outlying(data, tmp_path):
    trainer = Trainer(data)
    calibrations = [trainer.train(method) for method in ("ridge", "pcr")]
    write_report(calibrations, path := tmp_path / "report.html")
    html = path.read_text(encoding="utf-8")
    assert not re.search(r'<script|<b>|<i>|(src|href)="(?!data:|#)', html)
    text = unescape(html)
    winner = min(calibrations, key=lambda each: each.quantities["$a^$"].figures["rmse_test"])
    row = re.search(r'<tr class="good"><td>([^<]*) \(best\)(.*)', text)
    assert row[1] == METHODS[winner.method].title
    assert row[2].split("</td><td>")[7] == f"{winner.quantities['$a^$'].figures['rmse_test']:#.3g}"
    top = text.split("<h2")[0]
    assert "noise is no better than the mean" in top
    assert "unassayed has 0 assayed samples" in top
    assert "simulated" in top
    assert "<i>left out</i>" in text
    outlying = text.split("Outlying standards for $a^$")[1]
    assert set(re.findall(r'"plain"><td>(.*?)</td>', outlying)[:2]) == set(data.samples[:2])


def test_a_report_with_nothing_fitted_says_why(data, tmp_path):
    trainer = Trainer(replace(data.only(["unassayed"]), simulated=False))
    write_report([trainer.train()], path := tmp_path / "report.html")
    html = path.read_text(encoding="utf-8")
    assert "No model: PLS1 is refused" in html
    assert "spectra are measured" in html


def test_the_confidence_band_at_zero_is_that_of_the_intercept():
    x, noise = np.random.default_rng(1).normal(3, 1, (2, 12))
    line = stats.linregress(x, x + noise)
    centre, confidence, _ = bands(x, x + noise, 12, np.zeros(1))
    assert centre == pytest.approx(line.intercept)
    assert confidence == pytest.approx(stats.t.ppf(0.975, 10) * line.intercept_stderr)


@pytest.mark.parametrize("method", ["pls", "blend", "bp"])
def test_coefficients_recover_a_known_slope(method):
    x = np.random.default_rng(2).normal(size=(200, 3))
    fit = METHODS[method].fits(x, x @ [[2.0], [-1.0], [0.0]])[-1]
    assert coefficients(fit, x) == pytest.approx([2, -1, 0], abs=0.05)


def test_a_page_that_cannot_be_written_is_named(tmp_path):
    page = Page("title")
    page.figure(Figure(), "empty")
    with pytest.raises(InputError, match="missing"):
        page.write(tmp_path / "missing" / "report.html")


def test_the_limit_of_detection_with_interference_comes_first(data, tmp_path):
    calibration = Trainer(data).train("pls")
    write_report([calibration], tmp_path / "r.html")
    text, each = unescape((tmp_path / "r.html").read_text()), next(iter(calibration.quantities.values()))
    limit = float(re.search(r"Limit of detection, with interference: \S+ ([\d.]+)", text)[1])
    line = stats.linregress(each.truth, each.held_out)
    scatter = np.std(each.held_out - line.intercept - line.slope * each.truth, ddof=2)
    assert 1 < limit / (3.3 * scatter / line.slope) < 1.25 and limit > 10 * each.figures["lod"]
    assert text.index("With interference") < text.index("Noise only")
