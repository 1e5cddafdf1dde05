import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

MEASURED = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def measured():
    """The folder of other people's measured files, which lies beside the checkout."""
    if not MEASURED.is_dir():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("the measured files in ../shared/data are not here")
    return MEASURED
