"""Errors, coverage and domain of `model train`'s default PLS, on samples that it was not fitted to."""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.measured_cases import DATA, table

import shotline
from shotline.calibration.dataset import collect
from shotline.calibration.training import Recipe, Trainer
from shotline.reproduce.olivine import pellets
from shotline.simulator.rocks import rock_scenario
from shotline.simulator.scenario import olivine_target

CARBON_LINE_NM = 246.5, 248.5


def dataset(instrument, takes, *names):
    return collect(instrument, takes, dict.fromkeys(names, "wt%"))


def files(instrument, *patterns):
    paths = sorted(path for pattern in patterns for path in DATA.glob(pattern))
    return dataset(instrument, shotline.read_takes(paths, instrument))


def folds(data, count=None):
    """(standards, tests), leaving out each of `count` shares of the samples, or each sample."""
    sample = np.unique(data.samples, return_inverse=True)[1]
    fold = sample % count if count else sample
    return [(data.subset(fold != each), data.subset(fold == each)) for each in np.unique(fold)]


def estimated(model, data, of_burst):
    """The model's estimate for the bursts or the shots of `data`, and which are outside its domain."""
    spectra = data.means if of_burst else data.shots
    found = model.estimate(spectra[:, model.points_on(data.instrument)], of_burst)
    return found, np.array(["out_of_domain" in flags for flags in found.flags])


def report(name, splits, foreign=None):
    """A row of the table. A quantity that the training refuses does not count."""
    errors, baseline, let_in = [], [], []
    covered, withheld = {True: [], False: []}, {True: [], False: []}
    for standards, tests in splits:
        model = Trainer(standards).train().model(name)
        truths, mean = tests.only(model.names).values, np.nanmean(standards.only(model.names).values, axis=0)
        for of_burst in True, False:
            found, outside = estimated(model, tests, of_burst)
            truth = truths if of_burst else truths[tests.burst]
            given = ~outside[:, None] & np.isfinite(truth)
            covered[of_burst] += list(((found.low <= truth) & (truth <= found.high))[given])
            withheld[of_burst] += list(outside)
            if of_burst:
                errors += list((found.values - truth)[given])
                baseline += list((mean - truth)[given])
            if foreign:
                let_in += list(~estimated(model, foreign, of_burst)[1])
    cells = [f"{np.sqrt(np.mean(np.square(each))):.2f}" for each in (errors, baseline)]
    cells += [f"{np.mean(covered[True]):.0%}, {np.mean(covered[False]):.0%}"]
    cells += [f"{np.mean(withheld[True]):.0%}, {np.mean(withheld[False]):.1%}"]
    cells += [f"{np.mean(let_in):.1%}" if foreign else ""]
    print("|", " | ".join([name, *cells]), "|", flush=True)


def simulated():
    scenario, standards = shotline.load_scenario("olivine"), pellets()[0].only(["Fo"])
    targets = tuple(map(olivine_target, np.random.default_rng(0).uniform(0, 100, 60)))
    bursts = shotline.simulate(scenario.model_copy(update={"targets": targets}), seed=5)
    report("11 simulated olivines, 60 new", [(standards, dataset(scenario.instrument, bursts, "Fo"))])
    for preset, pattern in ("chemcam", "chemcam/*CCS*"), ("supercam", "supercam/*.fits"):
        instrument = shotline.load_instrument(preset).model_copy(update={"gain_known": True})
        split = [
            dataset(instrument, shotline.simulate(rock_scenario(instrument, count, 10, seed)), "SiO2", "MgO")
            for count, seed in ((150, 3), (60, 99))
        ]
        foreign = files(instrument, pattern, f"{preset}/*_spectrum.csv")
        report(f"150 simulated rocks on {preset}, 60 new", [split], foreign)


def measured():
    path = DATA / "jsc/sodium_window_103_samples.csv"
    instrument = shotline.draft_instrument(shotline.read_recording(path))
    takes = shotline.read_standards(path).takes(instrument)
    report("103 JSC samples", folds(dataset(instrument, takes, "SiO2"), 11))
    instrument, takes = table(DATA / "brass/standards.csv")
    alloys = dataset(instrument, takes, "Cu", "Zn")
    report("9 copper alloys", folds(alloys), files(instrument, "brass/rocks/*"))
    instrument, takes = table(DATA / "minerals/compositions.csv")
    minerals = dataset(instrument, takes, "SiO2", "Al2O3", "FeOT", "MgO", "CaO", "Na2O", "K2O")
    report("19 minerals", folds(minerals), files(instrument, "metals/*"))


def carbon():
    """Seven measured KBr pellets, whose file names give the carbon."""
    paths = sorted(DATA.glob("kbr/*.txt"))
    instrument = shotline.draft_instrument(shotline.read_recording(paths[0]))
    takes = shotline.read_takes(paths, instrument)
    data = dataset(instrument, (replace(take, known={"C": int(take.target[-2:])}) for take in takes), "C")
    for windows_nm in (), [CARBON_LINE_NM]:
        found = Trainer(data, Recipe(windows_nm=windows_nm)).train()
        figures, verdict = found.quantities["C"].figures, "refused" if found.refused else "accepted"
        rmse = f"RMSE {figures['rmse_test']:.2f}, the mean's {figures['rmse_mean']:.2f}"
        print(f"Carbon in KBr, {windows_nm or 'whole spectrum'}: {rmse}, {verdict}")


if __name__ == "__main__":
    print("| standards | RMSE | the mean's | coverage: bursts, shots | withheld: the same | foreign let in |")
    simulated()
    measured()
    carbon()
