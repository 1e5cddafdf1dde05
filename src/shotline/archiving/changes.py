"""What differs between two runs of the same bursts, in memory that does not grow with their number."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from shotline.daemon.protocol.results import (
    DOWNLINK_ROUNDING,
    DOWNLINK_ROUNDING_WITHOUT_INTERVAL,
    Estimated,
    Interval,
    PosteriorResult,
    Result,
    known_of,
    quantities,
    quantities_and_lines,
    units_of,
)
from shotline.daemon.protocol.wire import Fields

COMPARED = ("shot", "burst", "posterior")
MAX_POINTS = 400
_INCIDENTAL = ("seq", "replaces", "spectrum", "wavelength_nm", "saturated_points")


@dataclass
class Sums:
    """A plain class, since a model's attributes are slow to set."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0
    largest: float = 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value
        self.largest = max(self.largest, abs(value))

    @property
    def mean(self) -> float | None:
        return self.total / self.count if self.count else None

    @property
    def rms(self) -> float | None:
        return math.sqrt(self.squares / self.count) if self.count else None


class Change(BaseModel):
    """One quantity in one type of result.

    Attributes:
        error_before, error_after: against the known values.
        points: (burst, before, after, known) of every `stride`-th result, for a plot.
    """

    type: str
    quantity: str
    unit: str
    before: Sums = Sums()
    after: Sums = Sums()
    difference: Sums = Sums()
    error_before: Sums = Sums()
    error_after: Sums = Sums()
    seen: int = 0
    stride: int = 1
    points: list[tuple[int, float | None, float | None, float | None]] = []

    def add(self, burst: int, before: float | None, after: float | None, known: float | None) -> None:
        for value, sums, errors in (
            (before, self.before, self.error_before),
            (after, self.after, self.error_after),
        ):
            if value is not None:
                sums.add(value)
                if known is not None:
                    errors.add(value - known)
        if before is not None and after is not None:
            self.difference.add(after - before)
        if self.type != "shot" and self.seen % self.stride == 0:
            self.points.append((burst, before, after, known))
            if len(self.points) > MAX_POINTS:
                self.points, self.stride = self.points[::2], 2 * self.stride
        self.seen += 1

    @property
    def figures(self) -> Fields:
        return {
            "type": self.type,
            "quantity": self.quantity,
            "unit": self.unit,
            "values_before": self.before.count,
            "values_after": self.after.count,
            "mean_before": self.before.mean,
            "mean_after": self.after.mean,
            "mean_change": self.difference.mean,
            "rms_change": self.difference.rms,
            "largest_change": self.difference.largest if self.difference.count else None,
            "rmse_before": self.error_before.rms,
            "rmse_after": self.error_after.rms,
        }


class Changes(BaseModel):
    """What differs between two runs, over all their bursts.

    Attributes:
        deleted: bursts that were left out, because retention has deleted their frames.
        identical, different: shots, bursts and posteriors, by all their fields. An unpaired one differs.
        is_downlinked: shots and posteriors may have come down rounded, which is no difference.
        rejected: frames that the new run rejected.
        axis_warnings: bursts of the new run that have one.
        gained, lost: how often each flag was, by type of result.
    """

    bursts: int = 0
    deleted: int = 0
    identical: int = 0
    different: int = 0
    is_downlinked: bool = False
    rejected: int = 0
    axis_warnings: int = 0
    changes: dict[str, Change] = {}
    gained: dict[str, Counter[str]] = {kind: Counter() for kind in COMPARED}
    lost: dict[str, Counter[str]] = {kind: Counter() for kind in COMPARED}

    def add(self, before: Sequence[Result], after: Sequence[Result]) -> None:
        """The results of one burst from both runs."""
        self.bursts += 1
        known = next((known_of(result) for result in after if result["type"] == "burst"), {})
        self.add_part(before, after, known)

    def add_part(self, before: Sequence[Result], after: Sequence[Result], known: dict[str, float]) -> None:
        """Some of a burst's results, which do not count as a burst."""
        self.rejected += sum(result["type"] == "rejected" for result in after)
        self.axis_warnings += any("axis_warning" in result for result in after)
        for kind, old, new in _pairs(before, after):
            same = _same(old, new) or (self.is_downlinked and _same_but_rounded(old, new))
            self.identical += same
            self.different += not same
            if old and new:
                self.gained[kind].update({*new["flags"]} - {*old["flags"]})
                self.lost[kind].update({*old["flags"]} - {*new["flags"]})
            was, now = _values(old), _values(new)
            for name, unit in was | now:
                if (key := f"{name}/{unit}/{kind}") not in self.changes:
                    self.changes[key] = Change(type=kind, quantity=name, unit=unit)
                self.changes[key].add(
                    self.bursts, was.get((name, unit)), now.get((name, unit)), known.get(name)
                )

    @property
    def figures(self) -> Fields:
        changes = sorted(self.changes.values(), key=lambda each: (each.quantity, COMPARED.index(each.type)))
        flags = [
            {"type": kind, "flag": flag, "gained": self.gained[kind][flag], "lost": self.lost[kind][flag]}
            for kind in COMPARED
            for flag in sorted(self.gained[kind] + self.lost[kind])
        ]
        counts = self.model_dump(exclude={"changes", "gained", "lost", "axis_warnings", "is_downlinked"})
        return counts | {"quantities": [each.figures for each in changes], "flags": flags}


def _same(old: Estimated | None, new: Estimated | None) -> bool:
    """By the fields that the old result has, so that a field of a later release is no change."""
    if not (old and new) or ("lines" in old) != ("lines" in new):
        return False
    return all(new.get(key) == value for key, value in old.items() if key not in _INCIDENTAL)


def _same_but_rounded(old: Estimated | None, new: Estimated | None) -> bool:
    """By what a shot, or the summary of a posterior, brings down. A burst is whole before its frames come."""
    if not (old and new) or old["type"] == "burst" or "seed" in old:
        return False
    was, now = quantities(old), quantities(new)
    return (
        {*old["flags"]} == {*new["flags"]}
        and all(old.get(key) == new.get(key) for key in ("cleaning", "class", "lines"))
        and was.keys() == now.keys()
        and all(_is_rounded(was[name], now[name]) for name in now)
    )


def _is_rounded(rounded: Interval, exact: Interval) -> bool:
    allowed = DOWNLINK_ROUNDING_WITHOUT_INTERVAL * abs(exact["value"])
    if exact["low"] is not None and exact["high"] is not None:
        allowed = DOWNLINK_ROUNDING * (exact["high"] - exact["low"])
    return abs(rounded["value"] - exact["value"]) <= allowed


def _values(result: Estimated | None) -> dict[tuple[str, str], float]:
    """By name and unit, since values in different units cannot be compared."""
    if result is None:
        return {}
    units = units_of(result)
    return {(name, units.get(name, "")): each["value"] for name, each in quantities_and_lines(result).items()}


def _pairs(
    before: Sequence[Result], after: Sequence[Result]
) -> Iterator[tuple[str, Estimated | None, Estimated | None]]:
    """Each result's type, and the result from both runs. One of the two may lack it."""
    old, new = (
        {
            (each["type"], each.get("shot")): each
            for each in run
            if each["type"] == "shot" or each["type"] == "burst"
        }
        for run in (before, after)
    )
    yield from ((key[0], old.get(key), new.get(key)) for key in old | new)
    left, right = ([each for each in run if each["type"] == "posterior"] for run in (before, after))
    while left and right:
        pair = max(((a, b) for a in left for b in right), key=_likeness)
        left.remove(pair[0])
        right.remove(pair[1])
        yield "posterior", *pair
    yield from (("posterior", each, None) for each in left)
    yield from (("posterior", None, each) for each in right)


def _likeness(pair: tuple[PosteriorResult, PosteriorResult]) -> tuple[bool, int]:
    return pair[0]["model"] == pair[1]["model"], len(pair[0]["units"].keys() & pair[1]["units"].keys())
