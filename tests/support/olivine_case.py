"""The shipped olivine models on 200 simulated bursts that their training never saw."""

import numpy as np

import shotline
from shotline.instruments.take import Take


def measure(bursts=200, seed=77):
    """For the regression and the posterior: Fo's RMSE in mol%, and how often its 90% interval holds."""
    fired = shotline.simulate(shotline.load_scenario("olivine"), bursts, seed)
    takes = (Take(burst.target, burst.recording, known=burst.truth) for burst in fired)
    results = list(shotline.predict(shotline.Setup.load("marscode"), takes))
    figures = {}
    for kind, field, centre in (("burst", "composition", "value"), ("posterior", "parameters", "mean")):
        rows = [(r[field]["Fo"], r["known"]["Fo"]) for r in results if r["type"] == kind]
        figures[kind] = {
            "rmse": float(np.sqrt(np.mean([(fo[centre] - truth) ** 2 for fo, truth in rows]))),
            "coverage": float(np.mean([fo["low"] <= truth <= fo["high"] for fo, truth in rows])),
        }
    figures["posterior"]["converged"] = float(np.mean([r["converged"] for r in results if "converged" in r]))
    shots = [r for r in results if r["type"] == "shot" and not r["cleaning"]]  # those hit dust, not olivine
    figures["out_of_domain"] = float(np.mean(["out_of_domain" in shot["flags"] for shot in shots]))
    return figures
