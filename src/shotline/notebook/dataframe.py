"""Results as a pandas table."""

from collections.abc import Collection, Iterable

import pandas as pd

from shotline.archiving.selection import Selection
from shotline.daemon.protocol.results import (
    Result,
    estimated,
    known_of,
    lines_of,
    quantities_and_lines,
    units_of,
)
from shotline.daemon.protocol.wire import Fields
from shotline.daemon.tables.meta_columns import MetaColumns
from shotline.daemon.tables.table import COLUMNS, LINE_FLAGS, rows, shared_cells
from shotline.errors import InputError

FIRST = ("seq", "type", "time", "source", "target", "burst", "shot")
LAST = (
    "flags",
    "cleaning",
    "good_shots",
    "elements",
    "material",
    "left_out",
    "model",
    "reason",
    "class",
    "class_probability",
    "novelty",
)
OPTIONAL = ("known", "sd", "upper_limit", *LINE_FLAGS)
WHOLE_NUMBERS = ("shot", "good_shots")


def to_dataframe(
    results: Iterable[Result], types: str | Collection[str] = (), *, long: bool = False
) -> pd.DataFrame:
    """A table of results, with a row for each.

    Args:
        results: from `predict`, a `Subscriber` or `Archive.results()`.
        types: only these, such as "burst" or ["shot", "burst"]. By default all.
        long: give a row for each quantity of each result instead, with the columns of `shotline export`.

    Returns:
        After the columns that tell which result it is, each quantity has its own: `SiO2` for the value or
        the posterior's mean, `SiO2_low` and `SiO2_high` for its 90% interval, and `SiO2_known` if there is a
        true value. What is withheld is NaN, and `flags` says why. `attrs["units"]` holds the units.
        An element that is not detected is NaN too, beside its `Li_upper_limit`.
        A line or ratio is a quantity too, with `_sd`, and where they apply `_upper_limit`, `_saturated`
        and `_blended`.
        Each key of housekeeping has a column at the end, with `meta_` before it if the name is taken.
        Leave out the rows where `cleaning` is true before you average shots.
    """
    selection = Selection([types] if isinstance(types, str) else types)
    units: dict[str, str] = {}
    chosen = []
    for result in results:
        if not isinstance(result, dict):
            raise InputError(f"found a {type(result).__name__}, expected results as `predict` gives them")
        if result not in selection:
            continue
        if numbers := estimated(result):
            units |= units_of(numbers)
        chosen.append(result)
    if long:
        columns, meta = list(COLUMNS), MetaColumns(chosen, COLUMNS)
        table = list(rows(chosen, meta))
    else:
        table = [_wide_row(result) for result in chosen]
        columns = [*FIRST, *_number_columns(table, units), *LAST]
        meta = MetaColumns(chosen, columns)
        table = [row | meta.cells(result) for row, result in zip(table, chosen, strict=True)]
    frame = pd.DataFrame(table, columns=[*columns, *meta.types])
    frame["time"] = pd.to_datetime(frame["time"], utc=True, format="ISO8601")
    frame = frame.astype(dict.fromkeys(WHOLE_NUMBERS, "Int64") | {"cleaning": "boolean"})
    frame = frame.astype(dict.fromkeys(("class_probability", "novelty"), float))
    frame.attrs["units"] = units
    return frame


def _column(quantity: str) -> str:
    return f"{quantity}_value" if quantity in FIRST + LAST else quantity


def _wide_row(result: Result) -> Fields:
    cells = shared_cells(result)
    row = {key: cells.get(key) for key in FIRST + LAST}
    for name, found in quantities_and_lines(result).items():
        if "upper_limit" in found:
            row[f"{name}_upper_limit"] = found["upper_limit"]
        else:
            row[_column(name)] = found["value"]
        if found["low"] is not None:
            row |= {f"{name}_low": found["low"], f"{name}_high": found["high"]}
    for name, reading in lines_of(result).items():
        row |= {f"{name}_{key}": value for key, value in reading.items() if key in OPTIONAL}
    return row | {f"{name}_known": value for name, value in known_of(result).items()}


def _number_columns(table: list[Fields], units: dict[str, str]) -> list[str]:
    """A quantity that is always withheld keeps its columns, so that a script finds them."""
    filled = {key for row in table for key in row}
    return [
        column
        for name in units
        for column in (
            _column(name),
            f"{name}_low",
            f"{name}_high",
            *(f"{name}_{key}" for key in OPTIONAL if f"{name}_{key}" in filled),
        )
    ]
