import pytest
from support.journals import log_bursts

import shotline


@pytest.fixture
def journal(tmp_path, bench):
    """Six bursts of the bench instrument. The second is named like a formula, and has a saturated shot."""
    log_bursts(tmp_path / "data", shotline.Setup.load(bench), 6)
    return tmp_path / "data"


@pytest.fixture
def doubled(tmp_path, bench):
    """A model that gives twice the share."""
    (tmp_path / "twice.csv").write_text((tmp_path / "share.csv").read_text().replace(",100\n", ",200\n"))
    model = shotline.import_model(tmp_path / "twice.csv", shotline.load_instrument(bench), "total")
    model.save(tmp_path / "twice.npz")
    return tmp_path / "twice.npz"
