import re

import numpy as np
import pytest

from shotline.emulating.design import Design
from shotline.emulating.study import study
from shotline.models.mcmc.independence import Chains
from shotline.models.mcmc.parameter import Parameter
from shotline.models.mcmc.posterior import Posterior
from shotline.plots.corner import corner_figure, label
from shotline.plots.reports.emulator import write_report


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.long
def test_report_of_a_made_up_forward_model(count, tmp_path):
    names = ["<b>$\\x$", "second", "third"][:count]
    design = Design.model_validate(
        {
            "name": "lines",
            "parameters": [{"name": name, "low": 0, "high": 1} for name in names],
            "axis": {"range_nm": (300, 400), "bins": 120},
            "runs": 30,
            "tests": 3,
            "components": count,
            "draws": 400,
            "noise_precision": 100,
        }
    )
    lines = np.exp(-(((np.arange(120) - np.array([[30], [60], [90]])[:count]) / 4) ** 2))
    # Only the brighter spectra have a logarithm far enough from zero for the paper's percent error.
    found = study(design, (1e6 if count == 3 else 1) * np.exp(3 * design.points() @ lines))
    pure = np.zeros(count)
    ends = [(pure, found.observe(found.model.emulator.spectrum(pure), 9))] if count == 3 else []

    write_report(found, tmp_path / "report.html", ends)

    page = (tmp_path / "report.html").read_text()
    assert "simulated" in page
    assert "<b>" not in page
    assert page.count("<img") == 6 + len(ends)
    assert ("% of log intensity" in page) == (count == 3)
    misses = [each.draws[..., 0].mean() for each in found.posteriors] - found.test_points[:, 0]
    cell = re.search(r"&lt;b&gt;[^<]*</td><td>([^<]*)", page)
    assert float(cell[1]) == pytest.approx(np.abs(misses).mean(), rel=0.01)
    corner = corner_figure(found.posteriors[0], found.test_points[0])
    corner.savefig(tmp_path / "corner.png", dpi=30)
    assert len(corner.axes) == count * (count + 1) // 2


def test_a_corner_plot_keeps_a_long_name_whole():
    assert label(Parameter(name="log10_electron_density", low=16, high=18)) == "log10_electron_density"


def test_a_corner_plot_gives_a_long_tail_its_median_and_leaves_out_what_is_not_detected():
    points = np.full((4, 100, 2), 0.001)
    points[:, :2] = 0.9
    parameters = tuple(Parameter(name=name, low=0, high=1e4) for name in ("Rb", "Li"))
    chains = Chains(points, "", False)
    figure = corner_figure(Posterior(parameters, chains, upper_limits={"Rb": 50}, long_tailed=("Rb", "Li")))
    assert [(axes.get_xlabel(), axes.get_title()) for axes in figure.axes] == [("Li", "median 10")]
    assert figure.get_supxlabel().endswith("not drawn: Rb.")
