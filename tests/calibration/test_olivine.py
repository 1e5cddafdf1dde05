import pytest
from support.rig import run_json

from shotline.reproduce.olivine import experiment


def test_pls_is_within_the_papers_test_errors():
    for row in experiment(methods=["pls"]):
        assert row["rmse_test"] <= {"mean": 1.33, "all": 1.81}[row["spectra"]]
        assert row["paper"].get("rmse_test") in (1.3313, 1.8087, None)


@pytest.mark.slow
def test_every_method_runs_and_beats_the_mean():
    rows = run_json("reproduce", "olivine")
    assert len({(row["method"], row["spectra"], row["quantity"]) for row in rows}) == 32
    assert all(row["rmse_test"] < row["rmse_mean"] for row in rows)
