"""Maps and profiles of a journal, of spectrum files or of results in memory."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import cast

from shotline.archiving.maps import Map, map_of
from shotline.archiving.scans import find_scan
from shotline.arguments import as_list
from shotline.daemon.journal.reader import FILE, Archive
from shotline.daemon.pipeline import offline
from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.protocol.results import Result
from shotline.errors import InputError, left_out_if_bad, with_first_left_out
from shotline.instruments.description import Instrument
from shotline.instruments.readers import ReadOptions
from shotline.instruments.readers.positions import is_table
from shotline.instruments.readers.registry import sets_of_files
from shotline.instruments.readers.takes import DETECT, takes_in
from shotline.instruments.take import Take
from shotline.models.base import Model
from shotline.models.plasma.atomic import atomic_masses_u
from shotline.progress import Progress, no_progress

PROGRESS_STEP = 1000
_LINE = re.compile(r"[A-Za-z]{1,2}[ _-]*(I{1,3}[ _-]*)?\d{3}")
"""How the name of a line or of a ratio starts."""


def make_map(
    subject: str | Path | Sequence[str | Path] | Iterable[Result],
    quantity: str,
    *,
    targets: str | Sequence[str] = (),
    sources: str | Sequence[str] = (),
    since: int = 0,
    instrument: str | Path | Instrument | None = None,
    models: Sequence[str | Path | Model] = (),
    reading: ReadOptions = DETECT,
    progress: Progress = no_progress,
) -> Map:
    """One quantity over the positions `x_mm` and `y_mm` in the results' `meta`.

    Args:
        subject: a journal's folder, results as `predict` gives them or, with an `instrument`, spectrum files
            or folders of them.
        quantity: one of a model's, a line or a ratio (which a journal must hold already), "class",
            "novelty", or a key of `meta` that holds numbers.
        targets: those to draw together, by name or by a pattern such as "row *". By default the latest scan.
        sources: those to choose from. By default all.
        since: start after the result of this number.
        instrument, models, reading: for spectrum files. The models are by default the instrument's.
        progress: called with a stage's name, its total work or None, and the work just done.

    Returns:
        A `Map`, whose arrays are (rows, columns) for a grid. `plot` draws it, and its `save` writes it.

    Raises:
        InputError: nothing has a position, or there is no such scan or quantity. It lists those there are.
    """
    remarks: list[str] = []
    if instrument:
        setup = Setup.load(instrument, models, lines=[quantity] if _LINE.match(quantity) else [])
        if quantity in atomic_masses_u() and not any(quantity in model.units for model in setup.models):
            setup = Setup.load(instrument, models, lines=[quantity])
        remarks += setup.lines.notes if setup.lines else ()
        results = offline.predict(
            setup, _takes(as_list(subject), setup.instrument, reading, remarks, progress)
        )
    elif isinstance(subject, str | Path):
        results = _logged(subject, since, progress)
    else:
        results = iter(cast("Iterable[Result]", subject))
    later = (result for result in results if result["seq"] > since)
    scan = find_scan(later, quantity, as_list(sources), as_list(targets))
    found = map_of(scan, scan.quantity)
    found.remarks.extend(remarks)
    return found


def _takes(
    paths: Sequence[str | Path],
    instrument: Instrument,
    reading: ReadOptions,
    remarks: list[str],
    progress: Progress,
) -> Iterator[Take]:
    """A folder may hold other files too, so what cannot be read is only remarked on, unless it is all."""
    files = [
        file
        for path in map(Path, paths)
        for file in (sorted(filter(Path.is_file, path.glob("[!.]*"))) if path.is_dir() else [path])
        if not is_table(file, reading.positions)
    ]
    faults, read = list[str](), False
    for together in sets_of_files(files):
        with left_out_if_bad(faults):
            yield from takes_in(together, instrument, reading)
            read = True
        progress("files", len(files), len(together))
    if not read:
        raise InputError(with_first_left_out("no file holds spectra of this instrument", faults))
    if faults:
        remarks.append(with_first_left_out("Not every file holds spectra of this instrument", faults))


def _logged(folder: str | Path, since: int, progress: Progress) -> Iterator[Result]:
    if not (Path(folder) / FILE).exists():
        raise InputError(f"{folder}: no journal is here. For spectrum files, give --instrument")
    with Archive(folder) as archive:
        total = archive.last_seq - max(since, archive.first_seq - 1)
        for done, result in enumerate(archive.results(since), 1):
            if done % PROGRESS_STEP == 0 or done == total:
                progress("results", total, done % PROGRESS_STEP or PROGRESS_STEP)
            yield result
