"""Every speed and memory target beside its baseline, in one run. All spectra are simulated."""

import argparse
import json
import tempfile
from pathlib import Path

import chain
import live
import posterior

import shotline
from shotline.threads import one_thread

ROWS = {
    "chain_single": ("One shot through the chain, µs", "≥ 20×"),
    "chain_batch": ("A shot in a batch, µs", "≥ 20× (15× on AVX2)"),
    "daemon": ("Durable frames a second", "≥ 12×"),
    "posterior": ("Effective draws a second", "≥ 2,000×"),
    "latency": ("Median latency at 100 Hz, ms", "≤ 1.5×"),
    "p99_under_posteriors": ("p99 latency: idle, and under posteriors, ms", "≤ 2×"),
    "ten_times_the_pixels": ("A shot: usual pixels, and ten times, µs", "≤ 12×"),
    "memory_mb": ("Peak memory of the daemon, MB", "< 250"),
    "start_s": ("Start to ready, s", "< 2"),
}


def measure(quick):
    """Each row's name with its baseline's figure, if it has one, and ours."""
    setup = shotline.Setup.load("marscode", ["olivine-pls"])
    bursts = list(shotline.simulate(shotline.load_scenario("olivine"), 3))
    with one_thread(), tempfile.TemporaryDirectory() as folder:
        yield from chain.against_libraries(setup, bursts, 5 if quick else 20).items()
        yield "ten_times_the_pixels", chain.by_pixels(setup, bursts, 10)
        yield from live.measure(
            bursts, chain.library_model(setup, bursts), Path(folder), 3 if quick else 8
        ).items()
        row = posterior.paper_case(quick)
        yield "posterior", (row["library_draws_per_s"], row["draws_per_s"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer rounds, in under a minute")
    parser.add_argument("--json", action="store_true", help="end with a line of the ratios")
    options, figures = parser.parse_args(), {}
    for name, (baseline, ours) in measure(options.quick):
        ratio = ours / (baseline or 1)
        figures[name] = float(f"{1 / ratio if name.startswith('chain') else ratio:.4g}")
        title, target = ROWS[name]
        both = f"{baseline:10.4g}{ours:10.4g}" if baseline else " " * 20
        print(f"{title:45}{both}{figures[name]:10g}   {target}", flush=True)
    if options.json:
        print(json.dumps(figures))


if __name__ == "__main__":
    main()
