"""The released version, unpacked from the repository's history, to be run in turn with this one."""

import os
import subprocess
from functools import cache
from pathlib import Path

COMMIT = "be25075"
CHECKOUT = Path(__file__).resolve().parents[2]


@cache
def released():
    """Its folder. It is kept under build/, so that its kernels are compiled only once."""
    folder = CHECKOUT / "build" / COMMIT
    if not (folder / "src").exists():
        folder.mkdir(parents=True, exist_ok=True)
        archive = subprocess.run(["git", "archive", COMMIT], cwd=CHECKOUT, check=True, stdout=subprocess.PIPE)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return folder


def environment(version):
    """For a process that imports shotline from `version`, which is `CHECKOUT` or `released()`."""
    return os.environ | {"PYTHONPATH": str(version / "src")}
