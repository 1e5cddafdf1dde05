import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import shotline

SCRIPT = """
import shotline
from shotline.cli.compiling import show_compiling
from shotline.kernels.fused import clean_frames
from shotline.models.identification.search import search
show_compiling()
shotline.Setup.load("marscode", "olivine-pls")
print(*(len(kernel.stats.cache_hits) for kernel in (clean_frames, search)))
"""


@pytest.mark.slow
def test_a_first_start_shows_progress_and_takes_the_longest_kernels_from_other_processes(tmp_path):
    bare = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(shotline.__file__).parent, tmp_path / "shotline", ignore=bare)
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    first, second = (
        subprocess.run([sys.executable, "-c", SCRIPT], env=environment, capture_output=True, text=True)
        for _ in range(2)
    )
    assert first.stdout == second.stdout == "1 1\n"
    assert "compiling clean_frames" in first.stderr and "compiling fill_scores" in first.stderr
    assert second.stderr == ""
