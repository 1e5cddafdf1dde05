"""Time and peak memory of training, on 400 standards × 5 bursts × 50 shots × 6,144 pixels and on a tenth.

The spectra are random mixtures of eight simulated oxides, with noise: they test size, not accuracy.
"""

import resource
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np

import shotline
from shotline.calibration.dataset import collect
from shotline.calibration.training import Recipe, Trainer
from shotline.instruments.recording import Recording
from shotline.instruments.take import Take
from shotline.models.plasma.composition import atoms_by_weight
from shotline.models.plasma.minerals import OXIDES
from shotline.models.plasma.radiance import photon_radiance
from shotline.models.plasma.slab import Plasma


def takes(instrument, standards):
    pure = np.array([photon_radiance(Plasma(atoms_by_weight({o: 1}), 1, 1e17), instrument) for o in OXIDES])
    rng = np.random.default_rng(0)
    noise = rng.normal(0, 1e-3 * pure.max(), (500, pure.shape[1]))
    for standard in range(standards):
        shares = rng.dirichlet(np.ones(8))
        for _ in range(5):
            frames = (shares * rng.lognormal(0, 0.05, (50, 8))) @ pure + noise[rng.integers(500, size=50)]
            known = dict(zip(OXIDES, 100 * shares, strict=True))
            yield Take(f"s{standard}", Recording(frames, level="calibrated"), known=known)


def measure(standards, method, on_shots):
    start, instrument = time.perf_counter(), shotline.load_instrument("chemcam")
    data = collect(instrument, takes(instrument, standards), dict.fromkeys(OXIDES, "wt%"))
    Trainer(data, Recipe(on_shots)).train(method).model("m")
    return time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


if __name__ == "__main__":
    for method, on_shots in ("pls", False), ("pls2", True):
        with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
            (small_s, _), (seconds, gb) = (
                fresh.submit(measure, n, method, on_shots).result() for n in (40, 400)
            )
        what = f"{method} on {'shots' if on_shots else 'means'}"
        print(f"{what}: {gb:.2f} GB, {seconds:.0f} s, {seconds / small_s:.1f} times a tenth's", flush=True)
