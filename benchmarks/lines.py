"""Line areas: their agreement with scipy's fit, their standard deviations, and brass."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from support.line_cases import CU_NM, ZN_NM, bench, library_area, profile, shots_of  # noqa: E402
from support.rig import of_type, run  # noqa: E402

import shotline  # noqa: E402

BRASS = ROOT.parent / "shared/data/brass"
ZN, RATIO = "Zn 481.05", "Zn 481.05/Cu 521.82"


def agreement():
    """The largest difference from scipy's fit in 20 single shots, in %."""
    cases = {
        "isolated": (0, 0.3, 0, None),
        "two pixels off": (0.2, 0.3, 0, None),
        "twice as wide": (0.1, 0.6, 0, None),
        "0.6 times as wide": (0, 0.18, 0, None),
        "Voigt": (0, 0.3, 0.2, None),
        **{f"neighbour at {widths} widths": (0, 0.3, 0, 0.3 * widths) for widths in (2, 1.3, 1, 0.7)},
    }
    for name, (off_nm, fwhm_nm, lorentz_nm, apart_nm) in cases.items():
        centres = [ZN_NM + off_nm, *([ZN_NM + apart_nm] if apart_nm else [])]
        spectrum = sum(500 * k * profile(at, fwhm_nm, lorentz_nm) for k, at in enumerate(centres, 1))
        shots = shots_of(spectrum, 20)
        theirs = np.array([library_area(shot, centres, lorentz_nm > 0) for shot in shots])
        for asked in ([], [f"H {centres[-1]:.3f}"])[: len(centres)]:
            results = of_type(shotline.predict(bench(ZN, *asked), shots[:, None]), "shot")
            ours = np.array([each["lines"][ZN]["area"] for each in results])
            print(
                f"{name}{', also asked for' * bool(asked)}: {100 * abs(ours / theirs - 1).max():.1f}%; "
                f"from the truth, ours {abs(ours / 5 - 100).max():.1f}% "
                f"and scipy's {abs(theirs / 5 - 100).max():.1f}%"
            )


def calibration():
    """The scatter of repeats over their mean sd, and how often the truth is under an upper limit."""
    for denoise, area, flicker in [
        (d, *case) for d in (False, True) for case in ((0, 0), (4, 0), (20, 0), (500, 0), (500, 0.1))
    ]:
        shots = shots_of(area * profile(ZN_NM) + 800 * profile(CU_NM), 2000, flicker=flicker)
        results = shotline.predict(bench(RATIO, denoise=denoise), shots.reshape(200, 10, -1))
        words = []
        for kind, name, key in ("shot", ZN, "area"), ("burst", ZN, "area"), ("burst", RATIO, "ratio"):
            found = pd.DataFrame(
                [each["lines"][name] for each in of_type(results, kind) if each["lines"]], dtype=float
            )
            words.append(f"{kind} {key} {found[key].std() / found['sd'].mean():.2f}")
            if key == "area":
                limits = found.get("upper_limit", pd.Series([], dtype=float)).dropna()
                words.append(
                    f"(mean {found[key].mean():.1f}, seen {1 - len(limits) / len(found):.1%}, "
                    f"limits hold {(limits > area).mean():.0%})"
                )
        print(f"denoise {denoise}, area {area}, flicker {flicker}:", *words)


def brass():
    """The ratio against the assay, and the scatter of bursts of ten random shots over their sd."""
    table = pd.read_csv(BRASS / "standards.csv")
    with TemporaryDirectory() as folder:
        run("instrument", "init", BRASS / table.file[0], "--out", Path(folder, "brass.toml"))
        setup = shotline.Setup.load(Path(folder, "brass.toml"), lines=RATIO)
    ratios, spreads = [], []
    for file in table.file:
        shots = np.random.default_rng(0).permutation(shotline.read_recording(BRASS / file).shots)
        whole, *parts = of_type(
            shotline.predict(setup, [shots, *(shots[at::10] for at in range(10))]), "burst"
        )
        ratios.append(whole["lines"][RATIO]["ratio"] or whole["lines"][RATIO]["upper_limit"])
        found = [
            pd.DataFrame([part["lines"][name] for part in parts], dtype=float)
            for name in ("Cu 521.82", RATIO)
        ]
        spreads.append([each.iloc[:, 0].std() / each["sd"].mean() for each in found])
    zinc, copper = table["Zn (wt%)"], table["Cu (wt%)"]
    print(
        f"brass: r {np.corrcoef(ratios, zinc)[0, 1]:.3f} with Zn, "
        f"{np.corrcoef(ratios, zinc / copper)[0, 1]:.3f} with Zn/Cu"
    )
    print(
        "scatter over sd, median of the alloys: area {:.2f}, ratio {:.2f}".format(
            *np.nanmedian(spreads, axis=0)
        )
    )


if __name__ == "__main__":
    for part in agreement, calibration, *([brass] if BRASS.is_dir() else []):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
