"""How often cosmic rays are found and imagined in simulated shots."""

import numpy as np

import shotline
from shotline.kernels.chain import Chain
from shotline.simulator.rocks import rock_scenario
from shotline.simulator.scenario import load_scenario

HEIGHTS = 300, 1000, 3000


def spikes(chain, frames, before, dark):
    flags = np.zeros(len(frames), np.intp)
    chain.flag_spikes(frames, flags, before, dark)
    return np.count_nonzero(flags)


def measure(scenario, bursts):
    instrument, rng = scenario.instrument, np.random.default_rng(0)
    chain, seen = Chain(instrument), np.flatnonzero(~instrument.masked & (instrument.gain > 0))
    shots, false, lit, found = 0, 0, 0, dict.fromkeys(HEIGHTS, 0)
    for burst in shotline.simulate(scenario, bursts):
        frames = np.ascontiguousarray(burst.recording.shots[:, instrument.active], dtype=float)
        dark = burst.recording.darks[0][1][instrument.active].astype(float)
        lit += chain.is_lit(dark)
        shots, false = shots + len(frames), false + spikes(chain, frames, None, dark)
        for shot, before in zip(frames, [None, *frames], strict=False):
            for height in HEIGHTS:
                struck, at = shot.copy(), rng.choice(seen)
                struck[at : at + rng.integers(1, 3)] += height
                found[height] += spikes(chain, struck[None], before, dark)
    shares = ", ".join(f"{count / shots:.1%} of {height} counts" for height, count in found.items())
    print(f"{instrument.name}: {false} false in {shots} shots, {lit} lit in {bursts} darks; found {shares}")


if __name__ == "__main__":
    measure(load_scenario("olivine"), 170)
    for name in "chemcam", "supercam":
        measure(rock_scenario(shotline.load_instrument(name), rocks=30, shots=30, seed=0), 30)
