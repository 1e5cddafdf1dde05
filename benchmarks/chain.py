"""Times the chain beside the library chain, on simulated MarSCoDe shots: `python benchmarks/chain.py`."""

import time

import numpy as np
from library_chain import LibraryChain
from sklearn.cross_decomposition import PLSRegression

from shotline.kernels.chain import Chain
from shotline.kernels.normalize import normalize
from shotline.kernels.project import project
from shotline.models.reference import simulated_reference
from shotline.simulator.bursts import simulate
from shotline.simulator.scenario import load_scenario


def best_us(rivals, batches, rounds):
    """Each rival's µs a shot: its quickest of `rounds` turns on each batch, so that other load drops out."""
    best = np.full((len(rivals), len(batches)), np.inf)
    for _ in range(rounds):
        for index, rival in enumerate(rivals):
            for place, batch in enumerate(batches):
                start = time.perf_counter()
                rival(*batch)
                best[index, place] = min(best[index, place], time.perf_counter() - start)
    return 1e6 * best.sum(axis=1) / sum(len(frames) for frames, *_ in batches)


def measure(rounds=15):
    """{name: (the libraries' µs a shot, ours)}, from raw counts to two predicted values."""
    scenario = load_scenario("olivine")
    instrument = scenario.instrument
    chain, library = Chain(instrument), LibraryChain(instrument)
    reference = chain.reference(simulated_reference(instrument, "rock"))

    kept_px = np.zeros(len(instrument.channels))

    bursts, spectra, forsterite = [], [], []
    for burst in simulate(scenario, bursts=3):
        frames, dark = burst.recording.shots, burst.recording.darks[0][1]
        cleaned = chain.clean(frames, "raw", dark, reference)
        bursts.append((frames, dark, cleaned.drift_px))
        spectra += list(normalize(cleaned.spectra, "l2", instrument.edges))
        forsterite += [burst.known["Fo"]] * len(frames)
    pls = PLSRegression(4).fit(spectra, [(fo, 100 - fo) for fo in forsterite])
    weights = np.ascontiguousarray(pls.coef_)
    intercept = pls.predict(np.zeros_like(weights[:1]))

    def ours(frames, dark, drift_px):
        cleaned = chain.clean(frames, "raw", dark, reference, kept_px)
        return project(normalize(cleaned.spectra, "l2", instrument.edges), weights) + intercept

    def theirs(frames, dark, drift_px):
        spectra = library.clean(frames, dark, drift_px)
        return pls.predict(spectra / np.linalg.norm(spectra, axis=1, keepdims=True))

    np.testing.assert_allclose(ours(*bursts[0]), theirs(*bursts[0]), atol=1e-6)
    shots = [
        (frames[[i]], dark, drift[[i]]) for frames, dark, drift in bursts for i in range(0, len(frames), 6)
    ]
    return {
        "chain_single": best_us([theirs, ours], shots, rounds),
        "chain_batch": best_us([theirs, ours], bursts, rounds),
    }


if __name__ == "__main__":
    print(f"{'µs a shot':14}{'libraries':>10}{'shotline':>10}{'ratio':>8}")
    for name, (library_us, our_us) in measure().items():
        print(f"{name:14}{library_us:10.0f}{our_us:10.1f}{library_us / our_us:8.1f}")
