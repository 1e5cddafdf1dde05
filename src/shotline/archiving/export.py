"""Results and spectra as CSV, Parquet, JSON lines or a PyHAT table, written as they come."""

import json
import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Literal, TextIO, get_args

import numpy as np
import orjson

from shotline.archiving.selection import Selection, parse_time
from shotline.archiving.spectra import Of, Spectra
from shotline.arguments import as_list
from shotline.arrays import Floats
from shotline.atomic_write import draft_of
from shotline.daemon.journal.manifests import manifests_in
from shotline.daemon.journal.reader import FILE, Archive
from shotline.daemon.protocol.results import Result
from shotline.daemon.protocol.wire import Fields, listed
from shotline.daemon.tables.meta_columns import MetaColumns
from shotline.daemon.tables.table import (
    COLUMNS,
    Manifests,
    csv_cells,
    no_manifests,
    rows,
    shared_cells,
    write_csv,
)
from shotline.daemon.tables.wide import WideTable
from shotline.errors import InputError, needs_extra
from shotline.models.mcmc.posterior import Posterior
from shotline.progress import Progress, no_progress

Format = Literal["csv", "wide", "parquet", "jsonl", "pyhat"]
SUFFIXES: dict[str, Format] = {".csv": "csv", ".parquet": "parquet", ".jsonl": "jsonl", ".json": "jsonl"}
ABOUT_SPECTRA = ("target", "source", "burst", "seq", "shot", "time", "flags")
ABOUT_SHOTS = ("cleaning", "good_shots")
GROUP_ROWS = 2048
GROUP_SPECTRA = 64


def export(
    folder: str | Path,
    out: str | Path | None = None,
    *,
    format: Format | None = None,
    spectra: Of | None = None,
    types: Sequence[str] = (),
    sources: Sequence[str] = (),
    targets: Sequence[str] = (),
    start: str | float | datetime | None = None,
    end: str | float | datetime | None = None,
    since: int = 0,
    replaced: bool = False,
    progress: Progress = no_progress,
) -> list[str]:
    """Write a journal's results or spectra as a table. The daemon may be running.

    Args:
        folder: the journal's.
        out: a .csv, .parquet or .jsonl file. By default, CSV goes to standard output.
        format: "csv", "parquet", "jsonl", "wide" for a CSV with one row a result, or "pyhat" for spectra.
            By default, the suffix tells.
        spectra: "bursts" or "shots", to write a preprocessed spectrum (points,) a row in place of results.
        types, sources, targets: one or several to keep, such as `types="burst"`. By default, all.
        start, end: from `start` up to but not at `end`: ISO 8601 or a datetime, in UTC unless it has an
            offset, or seconds since 1970.
        since: start after the result of this number.
        replaced: also write the results that a burst had before it went on.
        progress: called with a stage's name, its total work or None, and the work just done.

    Returns:
        Remarks on the bursts that were left out, if any.
    """
    span = (
        -math.inf if start is None else parse_time(str(start)),
        math.inf if end is None else parse_time(str(end)),
    )
    selection = Selection(as_list(types), as_list(sources), as_list(targets), *span, since)
    out = Path(out) if out else None
    with Archive(folder) as archive:

        def chosen(stage: str) -> Iterator[Result]:
            total, left_out = archive.last_seq - since, () if replaced else archive.replaced()
            for result in archive.results(since):
                progress(stage, total, 1)
                if result in selection and result["seq"] not in left_out:
                    yield result

        if not spectra:
            write(chosen("results"), out, format, manifests_in(archive), preview=chosen("columns"))
            return []
        advance = partial(progress, "bursts", archive.count_bursts(since), 1)
        write(found := Spectra(archive, spectra, selection, advance), out, format)
        absent = "they have not come down" if archive.is_downlinked else "retention has deleted their frames"
    counts = {absent: found.deleted, "they have no good shot": found.empty}
    return [f"Bursts left out because {reason}: {count}" for reason, count in counts.items() if count]


def export_draws(folder: str | Path, seq: int, out: str | Path | None = None) -> Posterior:
    """Draw a logged posterior again, with the same numbers.

    Args:
        folder: the journal's.
        seq: the number of the posterior's result.
        out: a .json file to write, as `{"posterior": {name: draws}}` with draws (chains, draws a chain).

    Returns:
        The `Posterior`, whose `by_name()` gives each parameter's draws (chains, draws a chain).
    """
    if out and Path(out).suffix.lower() != ".json":
        raise InputError(f"{out}: draws are written as JSON, so give a name that ends in .json")
    with Archive(folder) as archive:
        posterior = archive.posterior(seq)
    if out:
        with draft_of(Path(out)) as draft:
            draft.write_text(json.dumps({"posterior": posterior.by_name()}, default=listed), encoding="utf-8")
    return posterior


def write(
    results: Iterable[Result] | Spectra,
    out: Path | None = None,
    form: Format | None = None,
    manifests: Manifests = no_manifests,
    preview: Iterable[Result] | None = None,
) -> None:
    """Write results, or `Spectra`, to a file or to standard output. By default the suffix tells the form.

    A table describes each value's model from `manifests`, which `manifests_in` gives for a journal.
    Its header names every key of housekeeping, so all results are held in memory until that is written,
    unless a `preview` gives the same results beforehand.
    """
    if out:
        _refuse_journal(out)
    if not (form := form or (SUFFIXES.get(out.suffix.lower()) if out else "csv")):
        raise InputError(f"{out}: expected a name that ends in {', '.join(SUFFIXES)}, or --format")
    if form not in get_args(Format):
        raise InputError(f"format: found {form!r:.40}, expected one of {', '.join(get_args(Format))}")
    if form == "pyhat" and not isinstance(results, Spectra):
        raise InputError("a PyHAT table holds spectra. Give --spectra bursts or --spectra shots")
    if form == "parquet" and out is None:
        raise InputError("Parquet needs a file. Give --out")
    if form == "jsonl":
        preview = ()
    elif isinstance(results, Spectra):
        preview = results.logged()
    elif preview is None:
        results = preview = list(results)
    if form == "wide" and not isinstance(results, Spectra):  # a CSV of spectra is always wide
        table = WideTable(preview)
        with _text_file(out) as file:
            return table.write_csv(results, file)
    known = results.known_names if isinstance(results, Spectra) else []
    meta = MetaColumns(preview, {*COLUMNS, *known, "wavelength_nm", "spectrum"})
    if out and form == "parquet":
        with draft_of(out) as draft:
            return _write_parquet(results, draft, manifests, meta)
    with _text_file(out) as file:
        return _write_text(results, file, form, manifests, meta)


@contextmanager
def _text_file(out: Path | None) -> Iterator[TextIO]:
    if out is None:
        yield sys.stdout
        return
    with draft_of(out) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        yield file


def _refuse_journal(out: Path) -> None:
    if not out.parent.is_dir():
        raise InputError(f"{out.parent}: no such folder")
    if out.exists() and not out.is_file():
        raise InputError(f"{out}: expected the name of an ordinary file")
    start = b""
    if out.exists():
        with out.open("rb") as file:
            start = file.read(16)
    if out.resolve().name.lower().startswith(FILE) or start == b"SQLite format 3\0":
        raise InputError(f"{out} belongs to a journal or a database, and is never overwritten")


def _write_text(
    results: Iterable[Result] | Spectra, file: TextIO, form: Format, manifests: Manifests, meta: MetaColumns
) -> None:
    if form == "jsonl":
        objects = (
            ({**each.result, **each.fields} for each in results) if isinstance(results, Spectra) else results
        )
        file.writelines(json.dumps(each, default=listed) + "\n" for each in objects)
    elif isinstance(results, Spectra):
        _write_spectra(results, meta, file, form == "pyhat")
    else:
        write_csv(results, file, manifests, meta)


def _write_spectra(spectra: Spectra, meta: MetaColumns, file: TextIO, pyhat: bool) -> None:
    """A row for each spectrum, and a column for each wavelength."""
    axis_nm = None
    columns, known = (*ABOUT_SPECTRA, *ABOUT_SHOTS, *meta.types), spectra.known_names
    for result, truth, wavelength_nm, values in spectra:
        if axis_nm is None:
            axis_nm = wavelength_nm
            if pyhat:
                kinds = ["meta"] * len(columns) + ["comp"] * len(known) + ["wvl"] * len(axis_nm)
                file.write(csv_cells(kinds) + "\n")
            _write_row(file, [*columns, *known], axis_nm)
        if not np.array_equal(axis_nm, wavelength_nm):
            raise InputError(
                f"the wavelengths change at result {result['seq']}, and a table has one axis. "
                "Select a time before or after it, or write Parquet or JSON lines"
            )
        about = map((shared_cells(result) | meta.cells(result)).get, columns)
        _write_row(file, [*about, *map(truth.get, known)], values)
    if axis_nm is None:
        raise InputError("the selection has no spectrum, or retention has deleted the frames of all")


def _write_row(file: TextIO, cells: Iterable[object], numbers: Floats) -> None:
    """orjson too writes the fewest digits that read back exactly, and far faster than Python."""
    as_json = orjson.dumps(np.ascontiguousarray(numbers), option=orjson.OPT_SERIALIZE_NUMPY).decode()
    digits = as_json[1:-1] if np.isfinite(numbers).all() else csv_cells(numbers.tolist())
    file.writelines([csv_cells(cells), ",", digits, "\n"])


def _write_parquet(
    results: Iterable[Result] | Spectra, path: Path, manifests: Manifests, meta: MetaColumns
) -> None:
    try:
        import pyarrow as pa
        from pyarrow.parquet import ParquetWriter
    except ImportError:
        raise InputError(needs_extra("Parquet", "pyarrow", "parquet")) from None
    kinds = {"seq": pa.int64(), "shot": pa.int64(), "time": pa.timestamp("ms", "UTC")}
    kinds |= {"cleaning": pa.bool_(), "good_shots": pa.int64()}
    kinds |= dict.fromkeys(("value", "low", "high", "known", "scaled_to", "sd", "upper_limit"), pa.float64())
    kinds |= dict.fromkeys(("class_probability", "novelty"), pa.float64())
    arrow_types = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), str: pa.string()}
    kinds |= {column: arrow_types[each] for column, each in meta.types.items()}
    columns: Sequence[str] = COLUMNS
    if isinstance(results, Spectra):
        kinds |= dict.fromkeys(("wavelength_nm", "spectrum"), pa.list_(pa.float64()))
        kinds["known"] = pa.map_(pa.string(), pa.float64())
        columns = (*ABOUT_SPECTRA, "known", "wavelength_nm", "spectrum", *ABOUT_SHOTS)
        table: Iterator[Fields] = (
            shared_cells(each.result) | each.fields | meta.cells(each.result) for each in results
        )
        size = GROUP_SPECTRA
    else:
        table, size = rows(results, meta, manifests), GROUP_ROWS
    schema = pa.schema([(name, kinds.get(name, pa.string())) for name in (*columns, *meta.types)])
    timed = (row | {"time": datetime.fromisoformat(row["time"])} for row in table)
    with ParquetWriter(path, schema, compression="zstd") as writer:
        while group := list(islice(timed, size)):
            writer.write_table(pa.Table.from_pylist(group, schema))
