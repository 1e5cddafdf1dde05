"""Commands that have no peer: `map`, `report`, `check` and `instrument calibrate`."""

import numpy as np

import shotline
from speed.costs import command_row, journal, scratch, traverses


def calibrating(shots):
    """The command for so many shots of a simulated basalt."""
    scenario = shotline.load_scenario("oddities").model_copy(update={"shots": shots})
    recording = next(shotline.simulate(scenario)).recording
    np.save(file := scratch(f"basalt-{shots}.npy"), recording.shots - recording.darks[0][1].astype(float))
    options = "--instrument marscode --level dark-subtracted --elements Si,Ti,Al,Fe,Mg,Ca,Na,K,O"
    return "instrument", "calibrate", file, *options.split(), "--out", "calibrated.toml"


def rows(quick):
    lines = 30 if quick else 100
    slabs = (journal("map", "marscode-rocks", count) for count in (lines // 10, lines))
    maps = (("map", slab, "--quantity", "CaO", "--out", "map.png") for slab in slabs)
    yield command_row("map", f"`map` of {100 * lines:,} places", *maps)
    bursts, *folders = traverses(quick)
    reports = (("report", folder, "--out", "report.html") for folder in folders)
    yield command_row("report", f"`report` of {bursts} bursts", *reports)
    checks = (("check", "olivine", "--bursts", count, "--latency-ms", 60_000) for count in (3, 30))
    yield command_row("check", "`check` of 30 bursts, with its daemon and posteriors", *checks)
    yield command_row("calibrate", "`instrument calibrate` on 300 shots", *map(calibrating, (30, 300)))
