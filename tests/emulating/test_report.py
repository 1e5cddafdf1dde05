import re

import numpy as np
import pytest

from shotline.emulating.design import Design
from shotline.emulating.study import study
from shotline.plots.corner import corner_figure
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
