"""The wheel holds the whole tree, however git has written the links in src/shotline."""

import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest
from support import ROOT

LINKED = "daemon", "kernels", "models", "simulator"


def build(kind, source):
    script = f"from setuptools import build_meta; build_meta.build_{kind}('dist')"
    done = subprocess.run([sys.executable, "-c", script], cwd=source, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    (built,) = (source / "dist").glob("*.whl" if kind == "wheel" else "*.tar.gz")
    return built


def files_in(folder, prefix):
    return {f"{prefix}/{path.relative_to(folder).as_posix()}" for path in folder.rglob("*") if path.is_file()}


@pytest.mark.long
@pytest.mark.parametrize("links", [True, False])
def test_the_wheel_is_whole_from_a_clone_and_from_its_sdist(tmp_path, links):
    package = tmp_path / "src/shotline"
    shutil.copytree(ROOT / "src/shotline", package, ignore=shutil.ignore_patterns("__pycache__", *LINKED))
    for name in "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(ROOT / name, tmp_path)
    expected = files_in(package, "shotline")
    for name in LINKED:
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
        expected |= files_in(tmp_path / name, f"shotline/{name}")
        (package / name).symlink_to(f"../../{name}") if links else (package / name).write_text(
            f"../../{name}"
        )
    (tmp_path / "kernels/__pycache__").mkdir()
    (tmp_path / "kernels/__pycache__/stale.nbi").touch()

    with tarfile.open(build("sdist", tmp_path)) as sdist:
        sdist.extractall(tmp_path / "unpacked", filter="data")
    for source in tmp_path, *(tmp_path / "unpacked").iterdir():
        with zipfile.ZipFile(build("wheel", source)) as wheel:
            assert sorted(name for name in wheel.namelist() if ".dist-info/" not in name) == sorted(expected)
