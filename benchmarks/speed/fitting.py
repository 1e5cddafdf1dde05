"""Processor time of training, beside commit be25075: `python benchmarks/fitting.py OLDER_SRC TABLE FILE`.

OLDER_SRC is that commit's src folder. TABLE lists standards, and FILE is one of their spectra, from which
the instrument is drafted. The physics model is taught from simulated rocks.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

STANDARDS = 100
TEACH_OLDER = """
pool = rocks({count}, 11)
assays = [dict(zip(OXIDES, row)) for row in pool.values]
teach = lambda count: physics_model(pool.instrument, "m", list(zip(pool.means, assays))[:count])
"""
TEACH = """
from shotline.models.physics.build import PhysicsBuilder
pool = rocks({count}, 11)
teach = lambda count: PhysicsBuilder.of(pool.instrument, pool.by_weight(OXIDES)[:count])
"""
TIMED = """
teach(1)
start = time.process_time()
teach({count})
print(time.process_time() - start)
"""


def run(source, folder, *arguments):
    """What Python prints with `source` on its path, and the processor time that it takes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(source)},
        check=True,
        stdout=subprocess.PIPE,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return done.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def teaching(source, script, count):
    program = "from standards import *" + (script + TIMED).format(count=count)
    return float(run(source, source.parent / "benchmarks", "-c", program)[0])


def show(title, older_s, seconds, target):
    print(f"{title}: {seconds:.1f} s against {older_s:.1f} s, {older_s / seconds:.1f}× (target {target}×)")


def main(older, table, spectrum):
    ours = Path(__file__).resolve().parents[1] / "src"
    with tempfile.TemporaryDirectory() as folder:
        run(older, folder, "-m", "shotline", "instrument", "init", spectrum, "--out", "bench.toml")

        def both(*command):
            arguments = "-m", "shotline", "model", *command, table, "--instrument", "bench.toml"
            return [run(source, folder, *arguments)[1] for source in (older, ours)]

        both("train", "--out", "model.npz")  # compiles the kernels
        show("model train", *both("train", "--out", "model.npz"), 2)
        show("model compare", *both("compare"), 4)
    times = teaching(older, TEACH_OLDER, STANDARDS), teaching(ours, TEACH, STANDARDS)
    show(f"physics from {STANDARDS} standards", *times, 3)


if __name__ == "__main__":
    main(*(Path(each).resolve() for each in sys.argv[1:]))
