"""Results and progress for a terminal."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, MutableMapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import Progress, TextColumn
from rich.table import Table

from shotline.cli.stderr import guard_stderr
from shotline.daemon.protocol.results import (
    Interval,
    Result,
    estimated,
    explanation,
    flags_of,
    known_of,
    quantities,
)
from shotline.daemon.protocol.wire import Fields, listed


def plain(text: str) -> str:
    """Users' text with its control characters spelt out, so that it cannot steer the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def interval(quantity: Interval) -> str:
    value = f"{quantity['value']:.2f}" if 0.1 <= abs(quantity["value"]) < 1e6 else f"{quantity['value']:.3g}"
    if quantity["low"] is None:
        return value
    return f"{value} [{quantity['low']:.4g}, {quantity['high']:.4g}]"


def describe(result: Result) -> str:
    """A result in one line."""
    kind = result["type"]
    parts = [f"{result['seq']:>6}", f"{result['target'] or result['source'] or '':<12}"]
    parts.append(f"{kind} {result.get('shot') or result.get('dark') or ''}".ljust(10))
    if numbers := estimated(result):
        for name, quantity in quantities(numbers).items():
            known = known_of(numbers).get(name)
            parts.append(f"{name} {interval(quantity)} {numbers['units'].get(name, '')}".strip())
            parts += [f"(known: {known:g})"] if known is not None else []
    if result["type"] == "burst":
        parts.append(f"from {result['good_shots']} of {result['shots']} shots")
        parts += [f"in place of {result['replaces']}"] if "replaces" in result else []
        parts += [f"elements: {' '.join(result['elements'])}"] if result["elements"] else []
    elif result["type"] == "alarm":
        parts.append(f"{result['name']} {result['state']}: {result['message']}")
    elif result["type"] == "posterior" and not result["converged"]:
        parts.append("not converged" if result.get("draws") else "not sampled")
    parts += [f"{reason:.400}"] if (reason := explanation(result)) else []
    parts += [f"!{flag}" for flag in flags_of(result) if flag != kind]
    parts += ["(cleaning)"] if result.get("cleaning") else []
    return plain("  ".join(parts).rstrip())


def print_json(fields: object) -> None:
    print(json.dumps(fields, default=listed), flush=True)


def print_results(results: Iterable[Result], as_json: bool) -> None:
    for result in results:
        if as_json:
            print_json(result)
        else:
            print(describe(result), flush=True)


def print_fields(fields: Fields, as_json: bool) -> None:
    """One record: as JSON, or a line for each field."""
    if as_json:
        return print_json(fields)
    width = max(map(len, fields))
    for key, value in fields.items():
        print(plain(f"{key.replace('_', ' '):<{width}}  {_words(value)}"))
    return None


def print_table(columns: Sequence[str], rows: Iterable[Fields], title: str) -> None:
    """As wide as it needs to be, since a squeezed table loses digits."""
    headers = (plain(name).replace("_", "\n") for name in columns)
    table = Table(*headers, title=plain(title), box=box.SIMPLE_HEAD, padding=0)
    for row in rows:
        cells = ("" if row.get(name) is None else row[name] for name in columns)
        table.add_row(*(f"{x:.4g} " if isinstance(x, float) else plain(f"{x} ") for x in cells))
    Console(markup=False, highlight=False, width=200).print(table)


def _words(value: object) -> str:
    if isinstance(value, dict):
        value = [
            f"{key} ({_words(item)})" if isinstance(item, dict) else f"{key} {_words(item)}"
            for key, item in value.items()
        ]
    if isinstance(value, list | tuple):
        return ", ".join(map(_words, value)) or "none"
    return "none" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)


def progress() -> Progress:
    """Bars on standard error. In a log, each leaves one line when it ends."""
    columns = *Progress.get_default_columns(), TextColumn("{task.completed:.0f}")
    return Progress(*columns, console=Console(stderr=True), redirect_stdout=False)


@contextmanager
def stages(shown: bool = True) -> Iterator[Callable[[str, float | None, float], None]]:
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


def start_logs() -> None:
    """To standard error: for the eye in a terminal, and as JSON elsewhere. Logging never waits or fails."""
    import logging

    import structlog
    from structlog import dev, processors, stdlib
    from structlog.typing import Processor

    outlet, terminal = guard_stderr(), sys.stderr.isatty()
    if outlet:
        outlet.patience_s = 0
        if not terminal:
            outlet.report = '{"count": %d, "event": "log lines dropped", "level": "warning"}'
    console = dev.ConsoleRenderer(repr_native_str=True, exception_formatter=dev.plain_traceback)
    steps: list[Processor] = [
        processors.add_log_level,
        processors.TimeStamper("iso"),
        processors.format_exc_info,
    ]
    steps += [_plain_entry, console] if terminal else [processors.JSONRenderer()]
    structlog.configure(processors=steps, logger_factory=structlog.WriteLoggerFactory(sys.stderr))
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        stdlib.ProcessorFormatter(processors=[stdlib.ProcessorFormatter.remove_processors_meta, *steps])
    )
    logging.getLogger("shotline").handlers = [handler]


def _plain_entry(_logger: object, _level: str, entry: MutableMapping[str, Any]) -> MutableMapping[str, Any]:
    """The console's renderer escapes every field but these."""
    entry["event"] = plain(str(entry["event"]))
    if "exception" in entry:
        entry["exception"] = "\n".join(map(plain, entry["exception"].split("\n")))
    return entry


def notice(*lines: str) -> None:
    for line in lines:
        print(plain(line), file=sys.stderr, flush=True)
