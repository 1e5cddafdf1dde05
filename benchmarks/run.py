"""Every speed and memory figure beside its baseline and its target, in one run."""

import argparse
import importlib
import json

from shotline.threads import one_thread

LIVE_PATH = ["chain", "live", "emulator"]
GROUPS = [*LIVE_PATH, "rock_posterior", "first_start", "fitting", "reading", "feeds", "packets", "archive"]
GROUPS += ["analyses", "commands", "downlink", "search"]


def figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def cells(row):
    """A row of the table, as text."""
    baseline, ratio, target = "", "", ""
    if row.baseline is not None:
        baseline = f"{row.against}: {figure(row.baseline)} {row.unit}"
        is_gain = row.at_least and row.ours < row.baseline
        ratio = (
            f"{figure(row.ratio)} times better"
            if is_gain
            else f"{figure(row.ours / row.baseline)} times as much"
        )
    if row.at_least or row.at_most:
        target = f"≥ {row.at_least:g}" if row.at_least else f"≤ {row.at_most:g}"
        target += "" if row.is_met else ", missed"
    growth = "" if row.growth is None else f"{row.growth:.1f}"
    return [row.what, f"{figure(row.ours)} {row.unit}", baseline, ratio, growth, target]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)}. By default, all")
    parser.add_argument(
        "--quick", action="store_true", help="fewer rounds, and by default the live path alone"
    )
    parser.add_argument("--json", action="store_true", help="end with a line of the ratios")
    options, ratios = parser.parse_args(), {}
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"no such group: {', '.join(unknown)}")
    print("| what | shotline | baseline | ratio | growth | target |\n|---|---|---|---|---|---|")
    with one_thread():
        for group in options.groups or (LIVE_PATH if options.quick else GROUPS):
            for row in importlib.import_module(f"speed.{group}").rows(options.quick):
                ratios[row.name] = float(f"{row.ratio:.4g}")
                print("|", " | ".join(cells(row)), "|", flush=True)
    if options.json:
        print(json.dumps(ratios))


if __name__ == "__main__":
    main()
