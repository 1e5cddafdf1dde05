"""The physics model on measured spectra: `python benchmarks/rocks.py [FOLDER]`, by default ../shared/data.

The oxide error is the root mean square over the eight oxides in wt%, with both sides scaled to 100.
"""

import csv
import sys
import time
from pathlib import Path

import numpy as np

import shotline
from shotline.calibration.dataset import collect
from shotline.instruments.drafting import draft_instrument
from shotline.models.physics.building import physics_model
from shotline.models.physics.priors import ROCK

BHVO = (49.9, 2.73, 13.5, 11.07, 7.23, 11.4, 2.22, 0.52)
CORONATION = (45.8, 0.97, 11.6, 17.9, 4.0, 8.4, 3.79, 0.66)
MAAZ = (43.74, 0.68, 9.15, 12.91, 5.73, 4.79, 1.52, 0.72)


def rock(instrument, path, oxides):
    (spectrum,) = collect(instrument, shotline.read_takes([path], instrument), {}).means
    return spectrum, dict(zip(ROCK, 100 * np.array(oxides) / sum(oxides), strict=True))


def mission_cases(data):
    """Each is a name, a model and a rock that the model never saw."""
    chemcam, supercam = map(shotline.load_instrument, ("chemcam", "supercam"))
    spots = [rock(chemcam, path, BHVO) for path in sorted(data.glob("chemcam/*_loc?_spectrum.csv"))]
    coronation = rock(chemcam, next(data.glob("chemcam/*CCS*")), CORONATION)
    near, far = (rock(supercam, path, BHVO) for path in sorted(data.glob("supercam/*mm_loc1_spectrum.csv")))
    maaz = rock(supercam, next(data.glob("supercam/*.fits")), MAAZ)
    bare, taught = physics_model(chemcam, "bare"), physics_model(supercam, "taught", [near])
    yield from ((f"BHVO-2 spot {number}, no standard", bare, spot) for number, spot in enumerate(spots, 1))
    yield "Coronation, no standard", bare, coronation
    yield "Coronation, standard BHVO-2", physics_model(chemcam, "taught", spots), coronation
    yield "BHVO-2 at 4.25 m, standard at 1.545 m", taught, far
    yield "Maaz, standard BHVO-2", taught, maaz


def mineral_cases(data):
    with (data / "minerals/compositions.csv").open() as file:
        rows = list(csv.DictReader(file))
    instrument = draft_instrument(shotline.read_recording(data / "minerals" / rows[0]["file"]))
    rocks = [rock(instrument, data / "minerals" / r["file"], [float(r[o]) for o in ROCK]) for r in rows]
    for formula in dict.fromkeys(row["sample"] for row in rows):
        others = [each for each, row in zip(rocks, rows, strict=True) if row["sample"] != formula]
        model = physics_model(instrument, "taught", others)
        yield from (
            (r["file"], model, each) for each, r in zip(rocks, rows, strict=True) if r["sample"] == formula
        )


def judge(cases):
    """For each case (4, oxides): errors, whether intervals hold, half-widths, and the prior's errors."""
    prior = np.array([typical for typical, _ in ROCK.values()])
    for name, model, (spectrum, truth) in cases:
        start = time.process_time()
        summary = model.posterior(spectrum, seed=0).summary()
        seconds = time.process_time() - start
        mean, low, high = np.array(
            [[summary["parameters"][o][k] for o in ROCK] for k in ("mean", "low", "high")]
        )
        true = np.array(list(truth.values()))
        found = np.array(
            [mean - true, (low <= true) & (true <= high), (high - low) / 2, 100 * prior / prior.sum() - true]
        )
        error, _, _, guess = np.sqrt(np.mean(found**2, axis=1))
        print(
            f"{name:40}{error:6.2f}  (prior alone {guess:5.2f}) {seconds:4.1f} s",
            *summary["flags"],
            flush=True,
        )
        yield found


if __name__ == "__main__":
    data = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parents[2] / "shared/data")
    missions, minerals = (np.array(list(judge(cases(data)))) for cases in (mission_cases, mineral_cases))
    each = np.sqrt(np.mean(minerals[:, 0] ** 2, axis=1))
    print(
        f"minerals, leaving one formula out: mean {each.mean():.2f}, pooled {np.sqrt(np.mean(each**2)):.2f}"
    )
    for name, found in {
        "missions": missions,
        "minerals": minerals,
        "all": np.vstack([missions, minerals]),
    }.items():
        ratio = np.median(found[:, 2]) / np.median(np.abs(found[:, 0]))
        print(f"{name}: intervals hold {found[:, 1].mean():.0%}; median half-width {ratio:.1f} median errors")
