"""The shipped models on simulated bursts, with seeds that their training never used."""

import numpy as np
import pytest
from rig import of_type

import shotline
from shotline.daemon.writing import Take


def estimates(bursts, seed):
    fired = shotline.simulate(shotline.load_scenario("olivine"), bursts, seed)
    takes = (Take(burst.target, burst.recording, known=burst.truth) for burst in fired)
    return [
        result for result in shotline.predict(shotline.Setup.load("marscode"), takes) if "known" in result
    ]


def coverage(results, field, name):
    return np.mean([r[field][name]["low"] <= r["known"][name] <= r[field][name]["high"] for r in results])


def test_200_new_bursts_have_small_errors_and_honest_intervals():
    results = estimates(200, seed=77)
    bursts, posteriors = of_type(results, "burst"), of_type(results, "posterior")
    errors = [burst["composition"]["Fo"]["value"] - burst["known"]["Fo"] for burst in bursts]
    assert np.sqrt(np.mean(np.square(errors))) <= 2
    assert coverage(bursts, "composition", "Fo") == pytest.approx(0.9, abs=0.0501)
    assert coverage(posteriors, "parameters", "Fo") == pytest.approx(0.9, abs=0.0501)
    assert np.mean([posterior["converged"] for posterior in posteriors]) >= 0.98
