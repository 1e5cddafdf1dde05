"""Simulated targets that are not oxides, and what `marscode-rocks` makes of any."""

import shotline
from shotline.daemon.pipeline.offline import process
from shotline.daemon.pipeline.streams import Pipeline
from shotline.instruments.take import Take
from shotline.simulator.scenario import Scenario, Target

BASALT = {"SiO2": 50, "TiO2": 2, "Al2O3": 14, "FeO": 11, "MgO": 7, "CaO": 11, "Na2O": 2.3, "K2O": 0.6}
SALTS = [
    Target(name="gypsum", weight={"CaSO4·2H2O": 1}),
    Target(name="calcite", weight={"CaCO3": 1}),
    Target(name="halite", weight={"NaCl": 1}),
    Target(name="apatite", weight={"Ca5(PO4)3F": 1}),
    Target(
        name="manganese basalt", weight={name: 0.75 * share for name, share in BASALT.items()} | {"MnO": 25}
    ),
]


def results_of(targets, seed, shots=10):
    """All but the posteriors that need sampling."""
    setup = shotline.Setup.load("marscode", "marscode-rocks")
    shots += setup.instrument.cleaning_shots
    scenario = Scenario(
        name="salts", instrument=setup.instrument, shots=shots, seed=seed, targets=tuple(targets)
    )
    pipeline = Pipeline(setup)
    takes = (Take(each.target, each.recording, known=each.known) for each in shotline.simulate(scenario))
    results = (result for take in takes for result in process(pipeline, take).results)
    return [result | {"seq": seq} for seq, result in enumerate(results, 1)]


def bursts_of(targets, seed):
    return [result for result in results_of(targets, seed) if result["type"] == "burst"]
