import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numba.core import caching, event

from shotline import progress
from shotline.kernels import compiled as module
from shotline.kernels.chain import Chain
from shotline.kernels.normalize import normalize


def test_the_cache_follows_a_callee_in_another_file(tmp_path):
    kernels = tmp_path / "shotline" / "kernels"
    kernels.mkdir(parents=True)
    (kernels.parent / "__init__.py").touch()
    (kernels.parent / "progress.py").write_text(Path(progress.__file__).read_text())
    for name in "compiled.py", "dispatcher.py", "disk_cache.py":
        (kernels / name).write_text(Path(module.__file__).with_name(name).read_text())
    head = "from shotline.kernels.compiled import compiled\n"
    (kernels / "outer.py").write_text(
        f"{head}from shotline.kernels.inner import inner\n@compiled\ndef outer(): return inner()"
    )

    def run(value):
        (kernels / "inner.py").write_text(f"{head}@compiled\ndef inner(): return {value}")
        script = "from shotline.kernels.outer import outer; print(outer(), len(outer.stats.cache_hits))"
        return subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).split()

    assert [run(1), run(1), run(22)] == [["1", "0"], ["1", "1"], ["22", "0"]]


def test_a_cache_from_before_a_class_was_renamed_is_not_read(tmp_path):
    def run(name):
        (tmp_path / "kernel.py").write_text(
            "from collections import namedtuple\nfrom shotline.kernels.compiled import compiled\n"
            f"{name} = namedtuple('{name}', 'x')\n@compiled\ndef first(pair): return pair.x\n"
        )
        script = f"import kernel; print(kernel.first(kernel.{name}(7)))"
        return subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)

    assert run("Before") == run("Afterwards") == "7\n"


def test_it_compiles_where_no_folder_is_writable(monkeypatch):
    def refuse(locator):
        raise PermissionError

    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", refuse)
    assert module.compiled(lambda x: 1 / x)(0.0) == np.inf


def test_nothing_compiles_after_one_frame(describe):
    instrument = describe((100, 300, 0.1), (80, 400, 0.1))
    chain = Chain(instrument)
    normalize(chain.clean(np.ones((1, 180)), "calibrated").spectra, "l2", instrument.edges)
    with event.install_recorder("numba:compiler_lock") as compilations:
        for dtype in "u2", ">i4", "f4", "f8":
            fixed = np.frombuffer(np.arange(360, dtype=dtype).tobytes(), dtype).reshape(2, 180)
            for frames in fixed, np.asfortranarray(fixed):
                chain.clean(frames, "raw", frames[0], chain.reference(frames[1]), frames[0, :2])
                normalize(frames, "channel-sum", instrument.edges.astype(np.int32))
    assert not compilations.buffer


@pytest.mark.slow
@pytest.mark.parametrize("setting", [{"NUMBA_CPU_NAME": "generic"}, {"NUMBA_BOUNDSCHECK": "1"}])
def test_the_kernels_pass_without_avx_and_with_bounds_checked(setting, tmp_path):
    environment = os.environ | setting | {"NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run(
        [sys.executable, "-m", "pytest", "-q", str(Path(__file__).parent)], env=environment, check=True
    )


@pytest.mark.long
@pytest.mark.parametrize("other_cache", [False, True])
def test_kernels_are_read_from_a_moved_folder_that_cannot_be_written(tmp_path, other_cache):
    (built := tmp_path / "built").mkdir()
    (built / "kernel.py").write_text(
        "from shotline.kernels.compiled import compiled\n@compiled\ndef double(x): return 2 * x\n"
    )
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    subprocess.run([sys.executable, "-c", "import kernel; kernel.double(1)"], cwd=built, env=environment)
    if other_cache:
        environment["NUMBA_CACHE_DIR"] = str(tmp_path / "other")
    script = """
import sys
def refuse_writing(event, arguments):  # permissions would not stop root
    if event == "open" and arguments[2] & 3 and "other" not in str(arguments[0]).split("/"):
        raise PermissionError
sys.addaudithook(refuse_writing)
from kernel import double
print(double(2), double(0.25), len(double.stats.cache_hits))
"""
    moved = built.rename(tmp_path / "moved")
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=moved, env=environment, text=True)
    assert printed == "4 0.5 1\n"


@module.compiled
def second_half(values):
    return values[len(values) // 2 :]


@module.compiled
def last_of_halves(values):
    return second_half(values)[-1] + second_half(np.ones(4))[-1]


@module.compiled
def last(values):
    return values[1:][-1]


def test_views_keep_their_array_alive_and_borrowing_leaks_no_reference():
    values = np.arange(6.0)
    before = sys.getrefcount(values)
    half = second_half(values)
    assert sys.getrefcount(values) == before + 1  # the view keeps it alive
    del half
    assert (last_of_halves(values), last(values)) == (6.0, 5.0)
    assert sys.getrefcount(values) == before
