"""Which bursts `report` calls coated, with no model, on simulated scenarios and on measured files."""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy.stats import ttest_ind

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.measured_cases import DATA

import shotline
from shotline.simulator.files import write_bursts

SEEDS = range(101, 121)
SEEDS_WITH_UNCOATED = SEEDS[:3]
MOST_T = 4
UNCOATED_FILES = ("brass/*.*", "kbr/*.txt", "oreas/*.*", "chemcam/*CCS*", "supercam/*.fits")


def baseline_finds_coating(instrument, burst):
    """By the largest Student's t between the two sides of a shot, in the first principal component."""
    spectra = shotline.preprocess(instrument, burst)["merged"].intensity[instrument.cleaning_shots :]
    shares = spectra / spectra.sum(axis=1, keepdims=True)
    scores = np.linalg.svd(shares - shares.mean(axis=0), full_matrices=False)[0][:, 0]
    splits = range(2, len(scores) - 1)
    return max(abs(ttest_ind(scores[:at], scores[at:]).statistic) for at in splits) > MOST_T


def coating_depths(paths, instrument=None):
    """For each burst that is judged, the last shot on its coating, or None."""
    with tempfile.TemporaryDirectory() as folder:
        campaign = shotline.report(paths, Path(folder) / "report.html", instrument=instrument)
    layers = [point.layer for series in campaign.series for point in series.points if point.is_judged]
    return [layer.last_shot if layer and layer.kind == "coating" else None for layer in layers]


def simulated():
    instrument = shotline.load_instrument("marscode").model_copy(update={"models": ()})
    cases = defaultdict(list)
    for name in "traverse", "oddities", "olivine":
        scenario = shotline.load_scenario(name)
        rocks = [target for target in scenario.targets if target.kind == "sample"]
        coated = [target for target in rocks if target.coating]
        for seed in SEEDS:
            if targets := tuple(rocks if seed in SEEDS_WITH_UNCOATED else coated):
                bursts = shotline.simulate(scenario.model_copy(update={"targets": targets}), seed=seed)
                for target, burst in zip(targets, bursts, strict=True):
                    cases[
                        f"A coating of {target.coating.shots:g} shots" if target.coating else "None"
                    ].append(burst)
    for name, bursts in cases.items():
        with tempfile.TemporaryDirectory() as folder:
            write_bursts(bursts, Path(folder))
            depths = coating_depths(sorted(Path(folder).glob("burst_*")), instrument)
        show(name, depths, sum(baseline_finds_coating(instrument, burst) for burst in bursts))


def show(name, depths, by_baseline=""):
    found = [depth for depth in depths if depth]
    down_to = f"{min(found)} to {max(found)}" if found else ""
    print(f"| {name} | {len(depths)} | {len(found)} | {down_to} | {by_baseline} |", flush=True)


if __name__ == "__main__":
    print("| coating | bursts | called coated | down to shot | by the baseline |")
    simulated()
    show(
        "None known, measured",
        [depth for files in UNCOATED_FILES for depth in coating_depths(sorted(DATA.glob(files)))],
    )
