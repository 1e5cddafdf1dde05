"""The shipped olivine models on 200 simulated bursts that their training never saw."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.olivine_case import measure

if __name__ == "__main__":
    print(measure())
