"""From the labelled values beside a file's spectra to housekeeping, times and the names of samples."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from shotline.arrays import Counts
from shotline.instruments.meta import MAX_KEY, MAX_KEYS, MAX_TEXT, Meta, MetaValue
from shotline.instruments.readers.meaning.clock import seconds_since_1970
from shotline.instruments.readers.text.cells import Dialect
from shotline.instruments.recording import Recording

POSITIONS = ("x_mm", "y_mm", "z_mm")

_UNIT_WORDS = str.maketrans({"µ": "u", "μ": "u", "%": " pct ", "°": " deg "})
_UNITS = {"sec": "s", "msec": "ms", "usec": "us", "deg_c": "c", "degc": "c", "micron": "um", "microns": "um"}
_MM = {"": 1.0, "mm": 1.0, "um": 1e-3, "nm": 1e-6, "cm": 10.0, "m": 1e3, "in": 25.4, "inch": 25.4}
_PLACE = "(?:stage|pos|position|coord|coordinate)"
_POSITION = re.compile(
    rf"(?:{_PLACE}_?)*([xyz])(?:_?{_PLACE})*(?:_in)??(?:_({'|'.join(filter(None, _MM))}))?"
)
_WITH_UNIT = re.compile(r".+_(mm|um|cm|m|s|ms|us|ns|hz|mj|c|k|v|pa|mbar|torr|pct)")
_TIME = re.compile(
    r"((acquisition|acquired|unix)_)?(date(_and)?_?)?(time(_?stamp)?|date|utc|epoch)(_(utc|m?s))?"
)
_SAMPLE = re.compile(r"(sample|specimen|target)(_?(name|id|no))?")
_NAME = re.compile(r"name|label|material|rock|mineral|alloy|standard")
_NO_NAME = re.compile(r".*(time|date|mode|status|state|type|kind|operator|user|comment|note|flag|unit).*")
_NUMBERED = re.compile(
    r"(shot|spec|spectrum|scan|frame|pulse|rep|repeat|replicate|run|row|acq|acquisition|meas|measurement"
    r"|point|spot|pixel|intensity|counts|no|nr|x|v)?[\W_]*\d[\d\W_]*",
    re.IGNORECASE,
)


class Column(NamedTuple):
    """A title as the file writes it, and a value for each spectrum. None is an empty cell."""

    title: str
    values: Sequence[MetaValue | None]


@lru_cache(maxsize=256)
def key_of(title: str) -> tuple[str, float]:
    """The key for a title, and the factor for its numbers: `X (µm)` gives `x_mm` and 0.001."""
    key = "_".join(re.findall(r"[^\W_]+", title[:200].lower().translate(_UNIT_WORDS)))
    key = re.sub(rf"(?<=_)({'|'.join(_UNITS)})$", lambda unit: _UNITS[unit[0]], key)
    if position := _POSITION.fullmatch(key):
        return f"{position[1]}_mm", _MM[position[2] or ""]
    return key[:MAX_KEY], 1.0


def is_housekeeping(title: str) -> bool:
    """Whether a title by itself tells of a position, a time or a quantity with its unit."""
    key, _ = key_of(title)
    return bool(_TIME.fullmatch(key) or _WITH_UNIT.fullmatch(key))


def value_of(cell: str, dialect: Dialect) -> MetaValue | None:
    """A number where the cell is one. Digits with a leading zero, or too many to count, are a name."""
    if re.fullmatch(r"[-+]?[0-9]+", cell):
        return cell if len(cell) > 15 or (len(cell) > 1 and cell[0] == "0") else int(cell)
    if math.isfinite(number := dialect.value(cell)):
        return number
    return None if cell.lower() in ("", "nan", "na", "n/a", "#n/a", "null") else cell


def values_of(array: Counts) -> list[MetaValue | None]:
    """An array's items, with None for empty text and for numbers that are not finite."""
    items = array.ravel().tolist()
    return [None if v == "" or (isinstance(v, float) and not math.isfinite(v)) else v for v in items]


def columns_of(titles: Sequence[str], rows: Sequence[Sequence[str]], dialect: Dialect) -> list[Column]:
    """Rows may be shorter than the titles."""
    return [
        Column(title, [value_of(row[at], dialect) if at < len(row) else None for row in rows])
        for at, title in enumerate(titles[:MAX_KEYS])
    ]


def with_columns(recording: Recording, columns: Iterable[Column]) -> Recording:
    """Add columns that have a value for each shot, or one for all. They replace what has the same key.

    What is the same for all shots becomes the burst's. Positions come first, should there be too many keys.
    """
    if not (columns := list(columns)):
        return recording
    times, by_key = recording.times, dict[str, Sequence[MetaValue | None]]()
    for title, values in _with_dates_joined(columns):
        key, factor = key_of(title)
        if not key or _TIME.fullmatch(key):
            stamps = _stamps(values, key)
            if stamps and (key or times is None or not isinstance(values[0], str)):
                times = np.broadcast_to(np.array(stamps, np.float64), len(recording.shots)).copy()
                continue
            key = f"file_{key}" if key in ("time", "date") else key
        if key in POSITIONS:
            values = [_scaled(value, factor) for value in values]
        if key:
            by_key[key] = [value[:MAX_TEXT] if isinstance(value, str) else value for value in values]
    meta, own = dict(recording.meta), [dict(each) for each in recording.shot_meta or ()]
    known = {*meta, *(key for each in own for key in each)}
    for key, values in sorted(by_key.items(), key=lambda item: item[0] not in POSITIONS):
        if all(value is None for value in values):
            continue
        if values[0] is not None and len(set(values)) == 1:
            meta[key] = values[0]
            for each in own if key in known else ():
                each.pop(key, None)
            continue
        meta.pop(key, None)
        own = own or [Meta() for _ in values]
        for each, value in zip(own, values, strict=True):
            if value is not None:
                each[key] = value
    return replace(recording, meta=meta, shot_meta=tuple(own) if any(own) else None, times=times)


def with_header(recording: Recording, notes: Mapping[str, str], dialect: Dialect) -> Recording:
    """Add the `key = value` lines that give a time, or a number with a unit. The table's own values win."""
    taken = {*recording.meta, *(recording.shot_meta or [{}])[0]}
    columns = []
    for title, text in notes.items():
        key, value = key_of(title)[0], value_of(text, dialect)
        value = value_of(text, Dialect(None)) if isinstance(value, str) else value
        if _TIME.fullmatch(key):
            wanted = recording.times is None
        else:
            wanted = is_housekeeping(title) and isinstance(value, int | float) and key not in taken
        if wanted:
            columns.append(Column(title, [value]))
    return with_columns(recording, columns)


def with_samples(recording: Recording, columns: Sequence[Column]) -> Recording:
    """`with_columns`, but a column that names samples gives the recording its `targets`."""
    keys = [key_of(column.title)[0] for column in columns]
    titled = [at for title in (_SAMPLE, _NAME) for at, key in enumerate(keys) if title.fullmatch(key)]
    first = [0] if keys and not _NO_NAME.fullmatch(keys[0]) and not is_housekeeping(keys[0]) else []
    for at in [*titled, *first]:
        if names := _sample_names(columns[at].values, bool(_SAMPLE.fullmatch(keys[at])), at in titled):
            return with_columns(replace(recording, targets=names), [*columns[:at], *columns[at + 1 :]])
    return with_columns(recording, columns)


def _sample_names(
    values: Sequence[MetaValue | None], may_be_numbers: bool, may_be_one: bool
) -> tuple[str, ...] | None:
    """An empty cell repeats the name above it, as under a spreadsheet's merged cells."""
    if values[0] is None:
        return None
    names: list[str] = []
    for value in values:
        names.append(names[-1] if value is None else str(value))
    distinct = set(names)
    if all(isinstance(value, int) or str(value).isdecimal() for value in values if value is not None):
        first = int(names[0])
        running = [int(name) for name in names] == list(range(first, first + len(names)))
        return tuple(names) if may_be_numbers and not running and len(distinct) > 1 else None
    if all(not isinstance(value, str) for value in values) or seconds_since_1970(names[0]):
        return None
    if all(_NUMBERED.fullmatch(name) for name in distinct):
        return None
    return tuple(names) if may_be_one or len(distinct) > 1 else None


def _with_dates_joined(columns: list[Column]) -> list[Column]:
    """A column of dates and one of times of day, as one."""
    keys = [key_of(column.title)[0] for column in columns]
    if "date" not in keys or "time" not in keys:
        return columns
    dates, times = columns[keys.index("date")], columns[keys.index("time")]
    joined = [f"{date} {time}" for date, time in zip(dates.values, times.values, strict=True)]
    if seconds_since_1970(joined[0]) is None:
        return columns
    return [*(c for c in columns if c is not dates and c is not times), Column("time", joined)]


def _stamps(values: Sequence[MetaValue | None], key: str) -> list[float] | None:
    """Only if every value is a time. With no title, a number must count milliseconds to be taken for one."""
    stamps = []
    for value in values:
        stamp = seconds_since_1970(value, utc="utc" in key)
        if stamp is None or (not key and stamp == value):
            return None
        stamps.append(stamp)
    return stamps


def _scaled(value: MetaValue | None, factor: float) -> float | None:
    """Rounded, so that 300 µm is 0.3 mm and not 0.30000000000000004. Text is no position."""
    try:
        scaled = float(f"{float(value) * factor:.12g}") if value is not None else math.nan
    except ValueError:
        return None
    return scaled if math.isfinite(scaled) else None
