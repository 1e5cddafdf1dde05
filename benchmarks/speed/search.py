"""A search of the bursts through the live page's HTTP interface, beside one plain scan in SQLite."""

import json
import subprocess
import time
from functools import partial
from urllib.request import urlopen

from support.journals import log_bursts
from support.rig import BENCH, COMMAND, free_address

import shotline
from shotline.daemon.journal.writer import Journal
from speed.costs import least_s, scratch
from speed.row import Row

SCAN = "SELECT seq FROM search_terms WHERE instr(target, ?1) OR instr(source, ?1) OR instr(flags, ?1)"


def fill(folder, instrument, bursts):
    """With copies of one burst's result, under different targets."""
    log_bursts(folder, shotline.Setup.load(instrument), 1)
    with Journal(folder) as journal, journal.transaction():
        burst = next(journal.bursts()).result
        journal.add_results([{**burst, "burst": str(n), "target": f"Rock {n}"} for n in range(bursts)])


def fetch(url, expected):
    with urlopen(url) as response:
        assert len(json.load(response)["bursts"]) == expected


def search_ms(bursts):
    """Of a search that finds only the oldest burst, of one that fills a page, and of the plain scan."""
    (instrument := scratch("bench.toml")).write_text(BENCH)
    folder, listen = scratch(f"search-{bursts}"), free_address()
    fill(folder / "data", instrument, bursts)
    with shotline.start_daemon(instrument, folder=folder) as daemon, shotline.Archive(daemon.data) as archive:
        command = [*COMMAND, "monitor", "--daemon", daemon.address, "--listen", listen]
        with subprocess.Popen(command, stderr=subprocess.PIPE) as monitor:
            try:
                monitor.stderr.readline()  # it is ready
                url = f"http://{listen}/api/bursts?text="
                calls = partial(fetch, url + "t0", 1), partial(fetch, url + "rock", 50)
                scan = partial(archive.rows, SCAN, "t0")
                return 1000 * least_s(*calls, scan, rounds=15, clock=time.perf_counter)
            finally:
                monitor.kill()


def rows(quick):
    (*small, _), (*large, scan) = map(search_ms, (10_000, 100_000))
    searches = {"search": "finds only the oldest", "search_page": "fills a page"}
    for (name, finding), tenth, ours in zip(searches.items(), small, large, strict=True):
        what = f"The page's search of 100,000 bursts that {finding}"
        yield Row(name, what, "ms", ours, "One SQLite scan", scan, at_least=1, growth=ours / tenth)
