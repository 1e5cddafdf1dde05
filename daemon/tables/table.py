"""Results as a table, for spreadsheets: one row for each quantity of each shot, burst and posterior."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, TextIO

from shotline.daemon.protocol.results import (
    Result,
    class_of,
    estimated,
    explanation,
    flags_of,
    iso_time,
    known_of,
    lines_of,
    quantities_and_lines,
    units_of,
)
from shotline.daemon.protocol.wire import Fields
from shotline.daemon.tables.meta_columns import MetaColumns
from shotline.escapes import as_text

if TYPE_CHECKING:  # commands that only print results would load pydantic for it
    from shotline.models.manifest import Manifest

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
    "cleaning",
    "good_shots",
    "model_name",
    "trained_on",
    "scaled_to",
    "sd",
    "upper_limit",
    "material",
    "left_out",
    "class",
    "class_probability",
    "novelty",
)
NO_META = MetaColumns((), ())
LINE_FLAGS = ("saturated", "blended")
Manifests = Callable[[str], "Manifest | None"]
"""Gives the manifest of the model with this digest, if it is known."""


def no_manifests(_: str) -> None:
    """For results whose models are not at hand."""


def shared_cells(result: Result) -> Fields:
    """The result, with its time and its lists as cells hold them."""
    burst = result if result["type"] == "burst" else None
    found_class = class_of(result)
    return {
        **result,
        "class": found_class["name"] if found_class else None,
        "class_probability": found_class["probability"] if found_class else None,
        "time": iso_time(result["time"]),
        "flags": " ".join(flags_of(result)),
        "elements": " ".join(burst["elements"] if burst else ()),
        "material": (burst.get("material") or {"name": None})["name"] if burst else None,
        "left_out": burst["left_out"]["value"] if burst and "left_out" in burst else None,
        "reason": explanation(result),
        "alarm": result["name"] if result["type"] == "alarm" else None,
        "message": result["message"] if result["type"] == "alarm" else None,
    }


def _model_cells(digests: str | None, quantity: str, manifests: Manifests) -> Fields:
    """Of the model that gave the quantity, or without a quantity of all that ran."""
    if not digests:
        return {}
    found = [manifest for manifest in map(manifests, digests.split("+")) if manifest]
    if quantity:
        found = [each for each in found if any(output.name == quantity for output in each.outputs)][:1]
    return {
        "model_name": "+".join(each.name for each in found) or None,
        "trained_on": "+".join(dict.fromkeys(each.trained_on for each in found)) or "unknown",
        "scaled_to": found[0].scaled_to(quantity) if found else None,
    }


def _quantity_cells(result: Result, model_cells: Callable[[str | None, str], Fields]) -> Iterator[Fields]:
    """What differs between a result's rows. One with no numbers still gets a row, which shows its flags."""
    if not (numbers := estimated(result)):
        yield {"quantity": "", "known": None}
        return
    found, lines, known = quantities_and_lines(result), lines_of(result), known_of(result)
    units = units_of(numbers)
    for name in found | lines or [""]:
        cells = {"quantity": name, "known": known.get(name), "unit": units.get(name), **found.get(name, {})}
        if "upper_limit" in cells:  # a sum or a plot of the column must not take the guess for a measurement
            cells["value"] = None
        if name in lines:
            flags = *flags_of(result), *(f"line_{key}" for key in LINE_FLAGS if key in lines[name])
            cells |= {key: lines[name].get(key) for key in ("sd", "upper_limit")}
            yield cells | {"model": None, "flags": " ".join(flags)}
        else:
            yield cells | model_cells(numbers["model"], name)


def _rows_by_result(
    results: Iterable[Result], meta: MetaColumns, manifests: Manifests
) -> Iterator[tuple[Fields, Iterator[Fields]]]:
    """For each result, a cell for every column, and what each of its rows has in place of those."""
    model_cells = cache(partial(_model_cells, manifests=manifests))
    for result in results:
        shared = dict(zip(COLUMNS, map(shared_cells(result).get, COLUMNS), strict=True))
        yield shared | meta.cells(result), _quantity_cells(result, model_cells)


def rows(
    results: Iterable[Result], meta: MetaColumns = NO_META, manifests: Manifests = no_manifests
) -> Iterator[Fields]:
    """Each has the `COLUMNS`, and then those of the housekeeping."""
    for shared, own_cells in _rows_by_result(results, meta, manifests):
        yield from (shared | own for own in own_cells)


def write_csv(
    results: Iterable[Result], file: TextIO, manifests: Manifests = no_manifests, meta: MetaColumns = NO_META
) -> None:
    """The `rows`, under a header. What a result's rows share is turned into text once."""
    file.write(csv_cells([*COLUMNS, *meta.types]) + "\n")
    for shared, own_cells in _rows_by_result(results, meta, manifests):
        texts = {column: "" if cell is None else _csv_cell(cell) for column, cell in shared.items()}
        for own in own_cells:
            row = texts.copy()
            for column, cell in own.items():
                row[column] = "" if cell is None else _csv_cell(cell)
            file.write(",".join(row.values()) + "\n")


def csv_cells(cells: Iterable[object]) -> str:
    """With commas between them, and no end of line."""
    return ",".join("" if cell is None else _csv_cell(cell) for cell in cells)


def _csv_cell(cell: object) -> str:
    return _quoted(cell) if isinstance(cell, str) else str(cell)


@lru_cache(maxsize=1024)
def _quoted(cell: str) -> str:
    text = str(as_text(cell))
    return '"' + text.replace('"', '""') + '"' if "," in text or '"' in text or "\n" in text else text
