"""Jobs for the physics model of either version: `python physics_jobs.py VERSION JOB ARGUMENT...`.

VERSION is `ours` or `released`, and says which one is on the path. Each job prints one line of JSON.
"""

import csv
import json
import sys
import time
from pathlib import Path

import numpy as np

import shotline
from shotline.calibration.dataset import collect

OXIDES = ("SiO2", "TiO2", "Al2O3", "FeOT", "MgO", "CaO", "Na2O", "K2O")


class Ours:
    shipped = "chemcam-rocks"

    def __init__(self, instrument, standards):
        from shotline.models.physics.build import PhysicsBuilder, Standard

        self._builder = PhysicsBuilder.of(instrument, [Standard(*each) for each in standards])

    def model(self):
        """Its network is barely trained, as sampling does not use it."""
        return self._builder.model("taught", draws=4_096)

    @staticmethod
    def best_fit(model, spectrum):
        return model.element_set.percent(model.fit(spectrum).state.amounts)


class Released:
    shipped = "chemcam-physics"

    def __init__(self, instrument, standards):
        from shotline.models.physics.building import physics_model

        self._model = physics_model(instrument, "taught", standards)

    def model(self):
        return self._model

    @staticmethod
    def best_fit(model, spectrum):
        return np.array(list(model.mode(spectrum).values()))


def clean_mean(instrument, path):
    return collect(instrument, shotline.read_takes([path], instrument), {}).means[0]


def read_standards(instrument, table):
    """Each row's clean mean spectrum and its assay."""
    with Path(table).open(newline="") as file:
        rows = list(csv.DictReader(file))
    assays = [{oxide: float(row[oxide]) for oxide in OXIDES} for row in rows]
    spectra = [clean_mean(instrument, Path(table).parent / row["file"]) for row in rows]
    return list(zip(spectra, assays, strict=True))


def timed_posterior(model, spectrum, seed):
    """Its processor time with the summary, and whether it converged."""
    model.posterior(spectrum, seed, deadline_s=0.01)  # loads the kernels
    start = time.process_time()
    converged = model.posterior(spectrum, seed).summary()["converged"]
    return time.process_time() - start, converged


def mission(version, path, seeds):
    setup = shotline.Setup.load("chemcam", [version.shipped])
    spectrum = clean_mean(shotline.load_instrument("chemcam"), Path(path))
    return [timed_posterior(setup.models[0], spectrum, seed) for seed in range(int(seeds))]


def minerals(version, table, instrument, *chosen):
    """Those of these rows, each by a model that is taught on the other formulas."""
    instrument, found = shotline.load_instrument(instrument), []
    standards = read_standards(instrument, table)
    targets = [standards[int(row)] for row in chosen]
    for assay in {str(assay): assay for _, assay in targets}.values():
        model = version(instrument, [each for each in standards if each[1] != assay]).model()
        found += [timed_posterior(model, spectrum, 0) for spectrum, own in targets if own == assay]
    return found


def teaching(version, table, instrument, count, unseen):
    """The processor time for the first `count` standards, and the mean error on the last `unseen`."""
    instrument = shotline.load_instrument(instrument)
    standards = read_standards(instrument, table)
    version(instrument, standards[:2])  # loads the kernels
    start = time.process_time()
    taught = version(instrument, standards[: int(count)])
    seconds, model, errors = time.process_time() - start, taught.model(), []
    for spectrum, assay in standards[-int(unseen) :]:
        truth = 100 * np.array(list(assay.values())) / sum(assay.values())
        errors.append(np.sqrt(np.mean((version.best_fit(model, spectrum) - truth) ** 2)))
    return seconds, np.mean(errors)


if __name__ == "__main__":
    version, job, *arguments = sys.argv[1:]
    run = {"mission": mission, "minerals": minerals, "teaching": teaching}[job]
    print(json.dumps(run({"ours": Ours, "released": Released}[version], *arguments)))
