"""Results as an analyst's table: a row for each result, and columns for each quantity."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TextIO

from shotline.daemon.protocol.results import (
    Result,
    estimated,
    known_of,
    lines_of,
    quantities,
    quantities_and_lines,
    units_of,
)
from shotline.daemon.protocol.wire import Fields
from shotline.daemon.tables.meta_columns import MetaColumns
from shotline.daemon.tables.table import LINE_FLAGS, csv_cells, shared_cells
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


class WideTable:
    """The columns that some results need. They are read once, and not kept.

    Attributes:
        units: of each quantity.
        mixed: the quantities that came in more than one unit.
        columns: in order, with the housekeeping last.
    """

    def __init__(self, results: Iterable[Result]) -> None:
        self.units: dict[str, str] = {}
        self.mixed: set[str] = set()
        self._filled = {*FIRST, *LAST}
        self._meta = MetaColumns(self._noting_columns(results), taken=self._filled)
        numbers = (
            column
            for name in self.units
            for column in (*_usual_columns(name), *(f"{name}_{key}" for key in OPTIONAL))
            if column in self._filled
        )
        self.columns = [*FIRST, *numbers, *LAST, *self._meta.types]

    def _noting_columns(self, results: Iterable[Result]) -> Iterator[Result]:
        """A quantity that is always withheld keeps its usual columns, so that a script finds them."""
        for result in results:
            units = units_of(numbers) if (numbers := estimated(result)) else {}
            if not units.items() <= self.units.items():
                for name, unit in units.items():
                    if self.units.setdefault(name, unit) != unit:
                        self.mixed.add(name)
                    self._filled.update(_usual_columns(name))
            self._filled.update(_optional_cells(result))
            yield result

    def row(self, result: Result) -> Fields:
        """The cells that it fills."""
        shared = shared_cells(result)
        cells = {key: shared.get(key) for key in FIRST + LAST}
        for name, found in quantities_and_lines(result).items():
            value, low, high = _usual_columns(name)
            if "upper_limit" not in found:
                cells[value] = found["value"]
            if found["low"] is not None:
                cells[low], cells[high] = found["low"], found["high"]
        return cells | _optional_cells(result) | self._meta.cells(result)

    def write_csv(self, results: Iterable[Result], file: TextIO) -> None:
        """The heading of each quantity's value has its unit, as in `SiO2 (wt%)`."""
        if self.mixed:
            raise InputError(
                f"{min(self.mixed)} comes in several units, and a column has one. "
                "Select the results of one model, or use --format csv"
            )
        headings = {_value_column(name): f"{name} ({unit})" for name, unit in self.units.items() if unit}
        file.write(csv_cells(headings.get(column, column) for column in self.columns) + "\n")
        for row in map(self.row, results):
            file.write(csv_cells(map(row.get, self.columns)) + "\n")


def _value_column(quantity: str) -> str:
    return f"{quantity}_value" if quantity in FIRST + LAST else quantity


@lru_cache(maxsize=1024)
def _usual_columns(quantity: str) -> tuple[str, str, str]:
    return _value_column(quantity), f"{quantity}_low", f"{quantity}_high"


def _optional_cells(result: Result) -> Fields:
    cells: Fields = {
        f"{name}_upper_limit": found["upper_limit"]
        for name, found in quantities(result).items()
        if "upper_limit" in found
    }
    for name, reading in lines_of(result).items():
        cells |= {f"{name}_{key}": value for key, value in reading.items() if key in OPTIONAL}
    return cells | {f"{name}_known": value for name, value in known_of(result).items()}
