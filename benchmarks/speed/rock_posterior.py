"""CPU time of a physics posterior with its summary: `python benchmarks/rock_posterior.py`.

The spectra are measured, and the model is `chemcam-rocks`. The baseline is what commit be25075 takes for
BHVO-2 with its own, smaller model, and holds only for the machine named in docs/benchmarks.md.
"""

import time

import numpy as np
from support.measured_cases import cases

import shotline
from shotline.daemon.pipeline.offline import process
from shotline.daemon.pipeline.streams import Pipeline

SEEDS = 5
BASELINE_S, TARGET_S = 1.5, 0.3

if __name__ == "__main__":
    case = next(cases())
    setup = shotline.Setup.load(case.instrument, ["chemcam-rocks"])
    (model,) = setup.models
    print(f"{'':12}median    range     converged  baseline  target")
    for name, take in ("Coronation", case.targets[0]), ("BHVO-2", case.standards[0]):
        spectrum = process(Pipeline(setup), take).jobs[0].spectrum
        model.posterior(spectrum, 0, deadline_s=0.01)  # loads the kernels
        seconds, converged = [], 0
        for seed in range(SEEDS):
            start = time.process_time()
            converged += model.posterior(spectrum, seed).summary()["converged"]
            seconds.append(time.process_time() - start)
        times = f"{np.median(seconds):.2f} s  {min(seconds):.2f}-{max(seconds):.2f} s"
        print(f"{name:12}{times}  {converged} of {SEEDS}     {BASELINE_S} s     {TARGET_S} s")
