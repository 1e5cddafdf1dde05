"""Notices, records, tables and progress bars for a terminal."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from rich import box
from rich.console import Console
from rich.progress import Progress as Bars
from rich.progress import TextColumn
from rich.table import Table

from shotline.daemon.protocol.wire import Fields, listed
from shotline.progress import Progress


def plain(text: str) -> str:
    """Users' text with its control characters spelt out, so that it cannot steer the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def print_json(fields: object) -> None:
    print(json.dumps(fields, default=listed), flush=True)


def print_fields(fields: Fields, as_json: bool) -> None:
    """One record: as JSON, or a line for each field."""
    if as_json:
        return print_json(fields)
    width = max(map(len, fields))
    for key, value in fields.items():
        print(plain(f"{key.replace('_', ' '):<{width}}  {in_words(value)}"))
    return None


def print_table(columns: Sequence[str], rows: Iterable[Fields], title: str) -> None:
    """As wide as it needs to be, since a squeezed table loses digits."""
    headers = (plain(name).replace("_", "\n") for name in columns)
    table = Table(*headers, title=plain(title), box=box.SIMPLE_HEAD, padding=0)
    for row in rows:
        cells = ("" if row.get(name) is None else row[name] for name in columns)
        table.add_row(*(f"{x:.4g} " if isinstance(x, float) else plain(f"{x} ") for x in cells))
    Console(markup=False, highlight=False, width=200).print(table)


def in_words(value: object) -> str:
    if isinstance(value, dict):
        value = [
            f"{key} ({in_words(item)})" if isinstance(item, dict) else f"{key} {in_words(item)}"
            for key, item in value.items()
        ]
    if isinstance(value, list | tuple):
        return ", ".join(map(in_words, value)) or "none"
    return "none" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)


def progress() -> Bars:
    """Bars on standard error. In a log, each leaves one line when it ends."""
    columns = *Bars.get_default_columns(), TextColumn("{task.completed:.0f}")
    return Bars(*columns, console=Console(stderr=True), redirect_stdout=False)


@contextmanager
def stages(shown: bool = True) -> Iterator[Progress]:
    """The `progress` that library functions take, with a bar for each stage."""
    bars = progress()
    bars.disable, bar = not shown, cache(bars.add_task)
    with bars:
        yield lambda name, total, done: bars.advance(bar(name, total=total), done)


def print_rows(rows: Sequence[Fields], columns: Sequence[str], title: str, as_json: bool) -> None:
    if not as_json:
        return print_table(columns, rows, title)
    for row in rows:
        print_json(row)
    return None


def notice(*lines: str) -> None:
    for line in lines:
        print(plain(line), file=sys.stderr, flush=True)
