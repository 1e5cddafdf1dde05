"""What a physics model costs: `python benchmarks/network.py`. The spectra are simulated."""

import time

import numpy as np

import shotline
from shotline.calibration.dataset import collect
from shotline.instruments.take import Take
from shotline.models.physics.build import physics_model
from shotline.models.plasma.minerals import OXIDES
from shotline.simulator.rocks import rock_scenario

STANDARDS, SHOTS = 20, 20
TARGET_US, TARGET_S = 25, 30


def rocks(preset):
    instrument = shotline.load_instrument(preset).model_copy(update={"gain_known": True})
    bursts = shotline.simulate(rock_scenario(instrument, STANDARDS, SHOTS, seed=5))
    takes = [Take(burst.target, burst.recording, known=burst.known) for burst in bursts]
    return collect(instrument, takes, dict.fromkeys(OXIDES, "wt%"))


def microseconds(setup, shots):
    """From one clean spectrum to its composition: the median over shots, each at its quickest of five."""
    times = np.empty((5, len(shots)))
    for turn, at in np.ndindex(times.shape):
        start = time.perf_counter()
        setup.quantify(shots[at : at + 1], mean_of=None)
        times[turn, at] = time.perf_counter() - start
    return 1e6 * np.median(times.min(axis=0))


if __name__ == "__main__":
    for preset in "marscode", "supercam", "chemcam":
        data = rocks(preset)
        setups = (shotline.Setup.load(data.instrument, [f"{preset}-rocks"]), shotline.Setup(data.instrument))
        with_network, without = (microseconds(setup, data.shots) for setup in setups)
        print(f"{preset}: the network adds {with_network - without:.1f} µs to a shot (at most {TARGET_US})")
    start = time.perf_counter()
    physics_model(data.instrument, "timed", data.by_weight(OXIDES))
    print(f"{preset}: {STANDARDS} standards build in {time.perf_counter() - start:.1f} s (under {TARGET_S})")
