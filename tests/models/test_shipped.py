import runpy
from pathlib import Path


def test_200_new_bursts_have_small_errors_and_honest_intervals():
    figures = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/olivine.py"))["measure"]()
    assert figures["burst"]["rmse"] <= 2
    assert 0.85 <= figures["burst"]["coverage"] <= 0.95
    assert 0.85 <= figures["posterior"]["coverage"] <= 0.95
    assert figures["posterior"]["converged"] >= 0.98
