"""Results as a table, for spreadsheets: one row for each quantity of each shot, burst and posterior."""

import csv
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import TextIO

from shotline.daemon.protocol import Fields

COLUMNS = (
    "seq",
    "type",
    "time",
    "source",
    "target",
    "burst",
    "shot",
    "quantity",
    "value",
    "low",
    "high",
    "unit",
    "flags",
    "model",
    "reason",
    "known",
    "elements",
    "alarm",
    "state",
    "message",
)


def quantities(result: Fields) -> dict[str, Fields]:
    """A result's composition or parameters, each with `value`, `low` and `high`."""
    if result["type"] == "posterior":
        return {name: {"value": p["mean"], **p} for name, p in (result["parameters"] or {}).items()}
    return result.get("composition") or {}


def missing_count(result: Fields) -> str:
    """How many frames a `missing` result reports, as in "1 dark" or "3 shots"."""
    return f"{result['count']} {result['frames']}{'' if result['count'] == 1 else 's'}"


def _missing_reason(result: Fields) -> str:
    runs = (str(first) if first == last else f"{first}-{last}" for first, last in result["runs"])
    return f"{missing_count(result)} never came: {' '.join(runs) or 'before this one'}"


def shared_cells(result: Fields) -> Fields:
    """The result, with its time and its lists as cells hold them."""
    is_alarm = result["type"] == "alarm"
    return result | {
        "time": datetime.fromtimestamp(result["time"], UTC).isoformat(timespec="milliseconds"),
        "flags": " ".join(result.get("flags", ())),
        "elements": " ".join(result.get("elements", ())),
        "reason": _missing_reason(result) if result["type"] == "missing" else result.get("reason"),
        "alarm": result["name"] if is_alarm else None,
        "message": result["message"] if is_alarm else None,
    }


def rows(result: Fields) -> Iterator[Fields]:
    """A result with no numbers still gets a row, which shows its flags."""
    shared = shared_cells(result)
    for name, quantity in quantities(result).items() or [("", {})]:
        unit, known = (result.get(key, {}).get(name) for key in ("units", "known"))
        row = shared | quantity | {"quantity": name, "unit": unit, "known": known}
        yield {column: row.get(column) for column in COLUMNS}


def write_csv(results: Iterable[Fields], file: TextIO) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows([as_text(cell) for cell in row.values()] for result in results for row in rows(result))


def as_text(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(cell, str):
        return cell
    text = cell.replace("\r", "\n")  # `csv` may leave a lone return unquoted, and it would start a row
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
