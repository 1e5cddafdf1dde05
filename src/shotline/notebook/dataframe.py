"""Results as a pandas table."""

from collections.abc import Collection, Iterable

import pandas as pd

from shotline.archiving.selection import Selection
from shotline.arguments import as_list
from shotline.daemon.protocol.results import Result
from shotline.daemon.tables.meta_columns import MetaColumns
from shotline.daemon.tables.table import COLUMNS, rows
from shotline.daemon.tables.wide import WideTable
from shotline.errors import InputError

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
        a posterior's, `SiO2_low` and `SiO2_high` for its 90% interval, and `SiO2_known` if there is a
        true value. What is withheld is NaN, and `flags` says why. `attrs["units"]` holds the units.
        An element that is not detected is NaN too, beside its `Li_upper_limit`.
        A line or ratio is a quantity too, with `_sd`, and where they apply `_upper_limit`, `_saturated`
        and `_blended`.
        Each key of housekeeping has a column at the end, with `meta_` before it if the name is taken.
        Leave out the rows where `cleaning` is true before you average shots.
    """
    selection = Selection(as_list(types))
    chosen = []
    for result in results:
        if not isinstance(result, dict):
            raise InputError(f"found a {type(result).__name__}, expected results as `predict` gives them")
        if result in selection:
            chosen.append(result)
    wide = WideTable(chosen)
    if long:
        meta = MetaColumns(chosen, COLUMNS)
        frame = pd.DataFrame(rows(chosen, meta), columns=[*COLUMNS, *meta.types])
    else:
        frame = pd.DataFrame(map(wide.row, chosen), columns=wide.columns)
    frame["time"] = pd.to_datetime(frame["time"], utc=True, format="ISO8601")
    frame = frame.astype(dict.fromkeys(WHOLE_NUMBERS, "Int64") | {"cleaning": "boolean"})
    frame = frame.astype(dict.fromkeys(("class_probability", "novelty"), float))
    frame.attrs["units"] = wide.units
    return frame
