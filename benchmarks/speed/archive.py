"""`export` beside the libraries' writers, its memory for a long burst, and `reprocess`."""

from functools import partial

import pandas as pd
import pyarrow.csv
from support.journals import log_bursts
from support.rig import BENCH

import shotline
from speed.costs import command_row, journal, least_s, scratch, traverses, usage
from speed.row import Row


def long_burst_mb(shots):
    (instrument := scratch("bench.toml")).write_text(BENCH)
    log_bursts(folder := scratch(f"long-{shots}"), shotline.Setup.load(instrument), 1, shots)
    return usage("export", folder, "--spectra", "shots", "--out", "long.csv").peak_mb


def exporting(folder, **options):
    """The call that exports this journal, and the file that it has written once."""
    call = partial(shotline.export, folder, out := scratch(f"{folder.name}.csv"), **options)
    call()
    return call, out


def spectra_row():
    (tenth, _), (whole, out) = (
        exporting(journal("olivine", "olivine-pls", bursts), spectra="shots") for bursts in (2, 20)
    )
    table = pyarrow.csv.read_csv(out, pyarrow.csv.ReadOptions(block_size=2**30)).combine_chunks()
    small, ours, peer = least_s(tenth, whole, partial(pyarrow.csv.write_csv, table, scratch("peer.csv")))
    what = "`export --spectra` of 1,200 shots to CSV"
    return Row("export_spectra", what, "s", ours, "pyarrow's writer", peer, at_least=1, growth=ours / small)


def results_row():
    (tenth, _), (whole, out) = (exporting(journal("oddities", "marscode-rocks", n)) for n in (10, 100))
    table = pd.read_csv(out, low_memory=False)
    small, ours, peer = least_s(tenth, whole, partial(table.to_csv, scratch("peer.csv"), index=False))
    what = "`export` of 100 bursts' results to CSV"
    return Row("export", what, "s", ours, "pandas' writer", peer, at_least=1, growth=ours / small)


def rows(quick):
    short, long = map(long_burst_mb, (2000, 20_000))
    what = "Peak memory of `export --spectra` for a burst of 20,000 shots"
    yield Row("export_memory", what, "MB", long, "2,000 shots", short, at_most=1.2, growth=long / short)
    yield spectra_row()
    yield results_row()
    bursts, *folders = traverses(quick)
    commands = (("reprocess", each, "--model", "olivine-pls", "--workers", 1) for each in folders)
    yield command_row("reprocess", f"`reprocess` of {bursts} bursts", *commands)
