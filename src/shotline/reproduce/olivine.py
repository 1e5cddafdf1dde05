"""Section 3 of "Comparison on Quantitative Analysis of Olivine Using MarSCoDe Laser-Induced Breakdown
Spectroscopy in a Simulated Martian Atmosphere": eight methods, 11 training pellets and 3 test pellets.
"""

import csv
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

import numpy as np

from shotline.calibration.dataset import Dataset, collect
from shotline.calibration.regression.validation import figures
from shotline.calibration.training import Quantity, Recipe, Trainer
from shotline.daemon.protocol.wire import Fields
from shotline.instruments.take import Take
from shotline.simulator.bursts import simulate
from shotline.simulator.scenario import load_scenario

METHODS = ("ulr", "mlr", "ridge", "lasso", "elastic-net", "pcr", "pls", "bp")
SPECTRA = ("mean", "all")
LINES_NM = {"Fo": (294.20, 383.30, 517.40, 518.50), "Fa": (404.70, 372.90, 438.50, 440.60)}
"""The paper's lines of Mg and Fe. Its univariate models use the first of each."""
RUNS = len(METHODS) * len(SPECTRA) * len(LINES_NM)


def pellets(seed: int | None = None) -> tuple[Dataset, Dataset]:
    """The training pellets and the test pellets."""
    scenario = load_scenario("olivine")
    takes = (Take(each.target, each.recording, known=each.known) for each in simulate(scenario, seed=seed))
    data = collect(scenario.instrument, takes, {"Fo": "mol%", "Fa": "mol%"})
    tested = np.char.startswith(data.samples, "T")
    return data.subset(~tested), data.subset(tested)


def experiment(seed: int | None = None, methods: Sequence[str] = METHODS) -> Iterator[Fields]:
    """A row for each method, kind of spectra and quantity, with the paper's figures under `paper`."""
    training, test = pellets(seed)
    for method, spectra, name in product(methods, SPECTRA, LINES_NM):
        lines_nm = LINES_NM[name][:1] if method == "ulr" else LINES_NM[name]
        trainer = Trainer(training.only([name]), Recipe(on_shots=spectra == "all", lines_nm=lines_nm))
        quantity = trainer.train(method).quantities[name]
        row = {"method": method, "spectra": spectra, "quantity": name}
        ours = _figures(trainer, quantity, test.only([name]))
        yield row | {"simulated": True} | ours | {"paper": _published(row)}


def _figures(trainer: Trainer, quantity: Quantity, test: Dataset) -> Fields:
    """Tables 3 and 4, and Table 5, which judges the straight line through predicted against true."""
    found = {"lod": quantity.figures.get("lod"), "rmse_mean": quantity.figures["rmse_mean"]}
    line = np.polynomial.Polynomial.fit(quantity.truth, quantity.fitted, 1)
    for part, data in ("train", trainer.data), ("test", test):
        spectra, rows = (data.shots, data.burst) if trainer.recipe.on_shots else (data.means, slice(None))
        truth = data.values[rows, 0]
        predicted = quantity.fit.predict(trainer.normalized(spectra))[:, 0]
        found |= figures(predicted, truth, part) | figures(line(truth), truth, f"line_{part}")
    return found


def _published(row: Fields) -> dict[str, float]:
    with (Path(__file__).parent / "data" / "olivine.csv").open(encoding="utf-8") as file:
        (found,) = (each for each in csv.DictReader(file) if row.items() <= each.items())
    return {key: float(value) for key, value in found.items() if key not in row and value}
