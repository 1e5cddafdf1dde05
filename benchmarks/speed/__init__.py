"""The groups of the speed table. Each module has `rows(quick)`, which yields a `Row` for each figure."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))  # for `support`
