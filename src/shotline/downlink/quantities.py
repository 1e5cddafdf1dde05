"""Quantities in a packet's slots, with as few bits as their intervals allow."""

import math
import struct
from collections.abc import Iterator
from typing import NamedTuple

from shotline.daemon.protocol.results import DOWNLINK_ROUNDING_WITHOUT_INTERVAL
from shotline.daemon.protocol.wire import Fields
from shotline.downlink.fields import FLOAT_FORMATS, read_fields, write_fields
from shotline.downlink.layout import OXIDES, QUANTITIES, SD_STEPS, SLOTS, STATES, Form, slot_fields, slot_name

ROUNDING = 0.02
"""The most that a number is moved, as a share of its interval's width."""
_CODES = {quantity: code for code, quantity in enumerate(QUANTITIES)}


class Quantity(NamedTuple):
    """One of a composition or of a posterior. `low` and `high` are NaN where it has no interval.

    `value` is the number to quote. Only where that is a posterior's median does `mean` stand beside it.
    """

    name: str
    unit: str
    value: float
    low: float
    high: float
    upper_limit: float | None = None
    sd: float | None = None
    mean: float | None = None

    def as_entry(self) -> Fields:
        """As it stands in a result."""
        entry: Fields = {"value": self.value} if self.sd is None else {"mean": self.value, "sd": self.sd}
        entry |= {end: None if math.isnan(x) else x for end, x in (("low", self.low), ("high", self.high))}
        if self.sd is not None:
            entry |= dict.fromkeys(("r_hat", "ess_bulk", "ess_tail"))
        if self.mean is not None:
            entry |= {"mean": self.mean, "median": self.value}
        return entry if self.upper_limit is None else entry | {"upper_limit": self.upper_limit}


def quotable_key(result: Fields) -> str:
    return "parameters" if result["type"] == "posterior" else "composition"


def quantities_of(result: Fields) -> tuple[int, list[Quantity]]:
    """Their place in `STATES`, and the quantities."""
    quotable, extrapolated = result[quotable_key(result)], result.get("extrapolated")
    found = [
        Quantity(
            name,
            result["units"].get(name, ""),
            next(entry[key] for key in ("value", "median", "mean") if key in entry),
            math.nan if entry["low"] is None else entry["low"],
            math.nan if entry["high"] is None else entry["high"],
            entry.get("upper_limit"),
            entry.get("sd"),
            entry["mean"] if "median" in entry else None,
        )
        for name, entry in (quotable or extrapolated or {}).items()
    ]
    state = "quotable" if quotable is not None else "extrapolated" if extrapolated else "withheld"
    return STATES.index(state), found


def add_quantities(result: Fields, state: int, quantities: list[Quantity]) -> None:
    if STATES[state] != "withheld":
        key = quotable_key(result) if STATES[state] == "quotable" else "extrapolated"
        result[key] = (result.get(key) or {}) | {each.name: each.as_entry() for each in quantities}
        result["units"] |= {each.name: each.unit for each in quantities}


def split_oxides(quantities: list[Quantity]) -> tuple[list[Quantity], list[Quantity]]:
    """The eight oxides in their order, if all are there and detected, and the others."""
    named = {each.name: each for each in quantities if each.unit == "wt%" and each.upper_limit is None}
    if not named.keys() >= set(OXIDES):
        return [], quantities
    return [named[name] for name in OXIDES], [each for each in quantities if each.name not in OXIDES]


def _fits(quantity: Quantity, form: Form) -> bool:
    width, layout = quantity.high - quantity.low, FLOAT_FORMATS[form.bits]
    allowed = (
        DOWNLINK_ROUNDING_WITHOUT_INTERVAL * abs(quantity.value) if math.isnan(width) else ROUNDING * width
    )
    numbers = [x for x in (quantity.value, quantity.low, quantity.high) if not math.isnan(x)]
    try:
        return all(abs(struct.unpack(layout, struct.pack(layout, x))[0] - x) <= allowed for x in numbers)
    except OverflowError:
        return False


def in_packets(quantities: list[Quantity]) -> Iterator[tuple[Form, list[Quantity]]]:
    """What each packet of a result holds. The eight oxides have the first to themselves."""
    oxides, others = split_oxides(quantities)
    if oxides and all(_fits(each, Form.OXIDES) for each in oxides):
        yield Form.OXIDES, oxides
    else:
        others = quantities
    for start in range(0, len(others), SLOTS):
        group = others[start : start + SLOTS]
        fitting = (form for form in (Form.FLOAT16, Form.FLOAT32) if all(_fits(each, form) for each in group))
        yield next(fitting, Form.FLOAT64), group


def write_slots(form: Form, quantities: list[Quantity]) -> tuple[bytes, Fields]:
    """The slots, and the notes on what they cannot hold."""
    slots, notes = [], dict[str, list[object]]()
    for place, each in enumerate(quantities):
        name, code = slot_name(form, place), _CODES.get((each.name, each.unit), 0)
        if not code:
            notes.setdefault("names", []).append([each.name, each.unit])
        if each.upper_limit not in (None, each.high):
            notes.setdefault("exact", []).append([place, "upper_limit", each.upper_limit])
        sd, width = each.sd or 0, each.high - each.low
        if sd > width:
            notes.setdefault("exact", []).append([place, "sd", sd])
        values = {
            name: each.value,
            f"{name}_LOW": each.low,
            f"{name}_HIGH": each.high,
            f"{name}_SD": round(SD_STEPS * sd / width) if 0 < sd <= width else 0,
            f"{name}_NAME": code,
            f"{name}_LIMIT": each.upper_limit is not None,
        }
        slots.append(write_fields(slot_fields(form, place, each.sd is not None), values))
    if any(each.mean is not None for each in quantities):
        notes["means"] = [each.mean for each in quantities]
    return b"".join(slots), notes


def read_slots(form: Form, count: int, with_sd: bool, data: bytes, notes: Fields) -> list[Quantity]:
    """Takes its own entries out of the `notes`."""
    found, spelt = [], iter(notes.pop("names", ()))
    for place, mean in enumerate(notes.pop("means", [None] * count)):
        name = slot_name(form, place)
        values, data = read_fields(slot_fields(form, place, with_sd), data)
        code = _CODES[name, "wt%"] if form == Form.OXIDES else values[f"{name}_NAME"]
        low, high = values[f"{name}_LOW"], values[f"{name}_HIGH"]
        limit = high if values.get(f"{name}_LIMIT") else None
        sd = values[f"{name}_SD"] / SD_STEPS * (high - low) if with_sd else None
        called, unit = QUANTITIES[code] if code else next(spelt)
        found.append(Quantity(called, unit, values[name], low, high, limit, sd, mean))
    for place, field, exact in notes.pop("exact", ()):
        found[place] = found[place]._replace(**{field: exact})
    return found
