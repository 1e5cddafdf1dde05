"""A result as a line of text, and the words that tables of results share with it."""

from collections.abc import Iterable

import numpy as np

from shotline.cli.display import in_words, plain, print_json
from shotline.daemon.protocol.results import (
    Interval,
    Result,
    class_of,
    estimated,
    explanation,
    flags_of,
    known_of,
    line_value,
    lines_of,
    meta_of,
    quantities,
)
from shotline.instruments.meta import POSITION
from shotline.models.lines.readings import Reading


def print_results(results: Iterable[Result], as_json: bool) -> None:
    for result in results:
        if as_json:
            print_json(result)
        else:
            print(describe(result), flush=True)


def describe(result: Result) -> str:
    """A result in one line."""
    kind = result["type"]
    parts = [f"{result['seq']:>6}", f"{result['target'] or result['source'] or '':<12}"]
    parts.append(f"{kind} {result.get('shot') or result.get('dark') or ''}".ljust(10))
    if numbers := estimated(result):
        for name, quantity in quantities(numbers).items():
            known = known_of(numbers).get(name)
            parts.append(f"{name} {interval(quantity)} {numbers['units'].get(name, '')}".strip())
            if known is not None:
                parts.append(f"(known: {known:g})")
    parts += [f"{name}: {line_cell(each)} {line_remark(each)}" for name, each in lines_of(result).items()]
    parts += class_words(result)
    if result["type"] == "burst":
        parts.append(f"from {result['good_shots']} of {result['shots']} shots")
        if "replaces" in result:
            parts.append(f"in place of {result['replaces']}")
        if material := result.get("material"):
            parts.append(f"like {material['name']}")
        if (novelty := result.get("novelty")) is not None:
            parts.append(f"novelty {novelty:.1f}")
        if result["elements"]:
            parts.append(f"elements: {' '.join(result['elements'])}")
    elif result["type"] == "alarm":
        parts.append(f"{result['name']} {result['state']}: {result['message']}")
    elif result["type"] == "posterior" and not result["converged"]:
        parts.append("not converged" if result.get("draws") else "not sampled")
    parts += position_words(result)
    if reason := explanation(result):
        parts.append(f"{reason:.400}")
    parts += [f"!{flag}" for flag in flags_of(result) if flag != kind]
    if result.get("cleaning"):
        parts.append("(cleaning)")
    return plain("  ".join(parts).rstrip())


def interval(quantity: Interval) -> str:
    if "upper_limit" in quantity:
        return value_cell(quantity)
    if 100 < quantity["value"] < 1e7 and quantity["low"] is not None:
        return "{value:.0f} [{low:.0f}, {high:.0f}]".format_map(quantity)
    value = f"{quantity['value']:.2f}" if 0.1 <= abs(quantity["value"]) < 1e6 else f"{quantity['value']:.3g}"
    if quantity["low"] is None:
        return value
    return f"{value} [{quantity['low']:.4g}, {quantity['high']:.4g}]"


def rounded(value: float) -> str:
    """To about the precision that LIBS can have."""
    for least, decimals in (200, 0), (3, 1), (0.03, 2):
        if least <= abs(value) < 1e7:
            return f"{value:.{decimals}f}"
    return f"{value:.2g}"


def value_cell(quantity: Interval) -> str:
    if (limit := quantity.get("upper_limit")) is not None:
        return "<" + np.format_float_positional(limit, 2, fractional=False, trim="-")
    return rounded(quantity["value"])


def line_cell(reading: Reading | None) -> str:
    """An upper limit follows "<", and the lower bound of a saturated line ">"."""
    if reading and "upper_limit" in reading:
        return f"<{reading['upper_limit']:.2g}"
    if not reading or (value := line_value(reading)) is None:
        return "-"
    return f">{value:.4g}" if "saturated" in reading else f"{value:.4g}"


def line_remark(reading: Reading) -> str:
    if "saturated" in reading:
        return "saturated"
    if "upper_limit" in reading:
        return "not seen"
    if "blended" in reading:
        return f"± {reading['sd']:.2g}, blended: it has no peak of its own"
    return "its second line is not seen" if reading["sd"] is None else f"± {reading['sd']:.2g}"


def class_words(result: Result) -> list[str]:
    found = class_of(result)
    return [f"{found['name']} ({found['probability']:.2f})"] if found else []


def position_words(result: Result) -> list[str]:
    """A line has no room for the rest of its housekeeping."""
    meta = meta_of(result)
    return [f"{key} {in_words(meta[key])}" for key in POSITION if key in meta]
