"""How often a classifier is right, on samples that it never saw: `python benchmarks/classes.py`.

Each case trains a whole model without the spectra that it is asked about. An unseen class is one whose
standards are all left out. The measured cases need the folder ../shared/data.
"""

import sys
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.classes import MARSCODE, brass_classes, class_of, mineral_takes, simulated

import shotline
from shotline.calibration.classes import fit_classes
from shotline.calibration.dataset import collect
from shotline.instruments.take import Take
from shotline.models.plasma.minerals import MINERALS
from shotline.simulator.rocks import random_rocks

DATA = Path(__file__).parents[2] / "shared" / "data"


def measured(folder, table, name_of=lambda take, number: take.target, split=False):
    """With `split`, each shot is a burst of its own."""
    standards = shotline.read_standards(DATA / folder / table)
    instrument = shotline.draft_instrument([shotline.read_recording(rows[0].file) for rows in standards.sets])
    takes = list(standards.takes(instrument))
    if split:
        takes = [
            Take(take.target, shotline.Recording(shot[None], level=take.recording.level))
            for take in takes
            for shot in take.recording.shots
        ]
    return collect(instrument, [Take(name_of(t, n), t.recording) for n, t in enumerate(takes)], {}, 50)


def answers(data, classes, taught, asked):
    """For each burst that is `asked`, then for each of its shots: truth, answer, probability, plain match."""
    training, test = data.subset(taught), data.subset(asked)
    model = fit_classes(training, classes, "test").model
    unit, found = training.normalized(training.means, "l2"), ([], [])
    for at, sample in enumerate(test.samples):
        own = test.burst == at
        burst = test.means[[at]], int(test.good_shots[at]), test.saturated[[at]]
        for rows, asking in zip(found, (burst, (test.shots[own], 1, test.shots_saturated[own])), strict=True):
            plain = training.samples[(asking[0] @ unit.T).argmax(axis=1)]
            for (verdict, _), nearest in zip(model.classify(*asking), plain, strict=True):
                rows.append((classes[sample], verdict["name"], verdict["probability"], classes[nearest]))
    return found


def report(title, data, classes, splits):
    """`splits` are pairs of masks (bursts,): the standards, and the bursts to ask about."""
    labels = np.array([classes[sample] for sample in data.samples])
    known = [answers(data, classes, *split) for split in splits]
    pool = splits[0][0] if len(splits) == 1 or splits[0][1].sum() > 1 else np.ones(len(labels), bool)
    unseen = [answers(data, classes, pool & (labels != each), labels == each) for each in np.unique(labels)]
    for part, name in enumerate(("bursts", "shots")[: 1 + (data.good_shots.max() > 1)]):
        truth, answer, probability, plain = map(
            np.array, zip(*(r for k in known for r in k[part]), strict=True)
        )
        named, strangers = answer != "unknown", [row[1] for each in unseen for row in each[part]]
        print(
            f"{title:34}{len(truth):5} {name:7} right {np.mean(truth == answer):4.0%}"
            f"  plain match {np.mean(truth == plain):4.0%}  called unknown {1 - named.mean():4.0%}"
            f"  stated {probability[named].mean():4.0%}, right {np.mean((truth == answer)[named]):4.0%}"
            f"  unseen class named {np.mean(np.array(strangers) != 'unknown'):4.0%}",
            flush=True,
        )


def one_out(data, classes):
    labels = [classes[sample] for sample in data.samples]
    repeated = [sample for sample in data.samples if labels.count(classes[sample]) > 1]
    return [(data.samples != sample, data.samples == sample) for sample in repeated]


def library(data, classes, turn):
    """One standard of each class, and all its other bursts."""
    labels, taught = np.array([classes[sample] for sample in data.samples]), np.zeros(len(data.means), bool)
    for label in set(labels):
        own = np.flatnonzero(labels == label)
        taught[own[turn % len(own)]] = True
    return taught, ~taught


def numbered(take, number):
    return f"{take.target} {number}"


def measured_cases():
    data = measured("brass", "standards.csv")
    classes = {row["sample"]: row["class"] for row in brass_classes(DATA / "brass" / "standards.csv")}
    report("brass, one alloy out", data, classes, one_out(data, classes))
    data = measured("minerals", "compositions.csv", numbered)
    classes = class_of(data.samples)
    report("minerals, one specimen out", data, classes, one_out(data, classes))
    report("minerals, one spectrum each", data, classes, [library(data, classes, turn) for turn in (0, 1)])
    data = measured("oreas", "standards.csv", numbered, split=True)
    classes = class_of(data.samples)
    report("OREAS, one spectrum each", data, classes, [library(data, classes, turn) for turn in (0, 4, 9)])


def simulated_cases():
    data = collect(MARSCODE, mineral_takes(list(MINERALS)[:12], 5), {})
    taught = np.arange(len(data.means)) % 5 < 3
    report("simulated minerals, three each", data, class_of(data.samples), [(taught, ~taught)])
    data = collect(MARSCODE, simulated(tuple(random_rocks(120, seed=5)), 4, seed=5), {})
    classes, taught = class_of(data.samples), np.arange(len(data.means)) < 60
    seen = [classes[each] in class_of(data.samples[taught]).values() for each in data.samples]
    report("simulated rock types, 60 standards", data, classes, [(taught, ~taught & seen)])


if __name__ == "__main__":
    if DATA.is_dir():
        measured_cases()
    simulated_cases()
