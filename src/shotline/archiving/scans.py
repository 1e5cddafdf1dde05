"""Finding a scan among results: the shots or bursts that have a position, and one quantity of each."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from itertools import chain
from math import nan

import numpy as np
from numpy.typing import NDArray

from shotline.archiving.line_names import could_mean, name_meant
from shotline.daemon.protocol.points import CLASS, State, number_or_nan, point_of
from shotline.daemon.protocol.results import (
    Estimated,
    Result,
    estimated,
    lines_of,
    meta_of,
    units_of,
)
from shotline.errors import InputError
from shotline.instruments.meta import POSITION
from shotline.plurals import listed

_SHOT, _CLEANING_SHOT, _BURST, _POSTERIOR = range(4)
_TYPES = {"shot": _SHOT, "burst": _BURST, "posterior": _POSTERIOR}
_FIELDS = "scan", "burst", "type", "seq", "x_mm", "y_mm", "state", "label", "value", "low", "high"
Spots = NDArray[np.void]
"""(spots,): a record of floats for each shot or burst. `label` numbers its class, or why it is withheld."""


@dataclass(frozen=True, eq=False)
class Scan:
    """One quantity at each spot of a scan. A position that the sender did not give is NaN."""

    name: str
    quantity: str
    unit: str
    spots: Spots
    labels: list[str]
    remarks: list[str]


def find_scan(
    results: Iterable[Result], quantity: str, sources: Sequence[str] = (), targets: Sequence[str] = ()
) -> Scan:
    """The scan of these sources and targets, which may be patterns. With no `targets`, the latest scan."""
    found = _Collector(quantity)
    found.add_all(filter(None, map(estimated, results)))
    spots = found.spots()
    found.numbers = array("d")  # frees as much memory as the spots take
    names = list(found.scans)
    if not len(spots):
        keys = f" Their housekeeping: {listed(found.housekeeping)}" if found.housekeeping else ""
        raise InputError(f"no shot or burst has a position, as the numbers x_mm and y_mm in its meta.{keys}")
    placed = np.unique(spots["scan"]).astype(int).tolist()
    wanted = [n for n in placed if _matches(names[n][0], sources) and _matches(names[n][1], targets)]
    if not wanted:
        there = listed(f"{names[n][1]!r} of {names[n][0]!r}" for n in placed)
        raise InputError(f"no scan has that target and source. There are: {there}")
    if not (wanted := [n for n in wanted if n in found.units]):
        raise InputError(
            f"this scan has no quantity {quantity!r:.60}. The results have: "
            f"{listed(sorted(found.others - {quantity}), most=80) or 'none'}. "
            "To get another, `reprocess` with --line or --model"
        )
    spots, remarks = spots[np.isin(spots["scan"], wanted)], []
    chosen = wanted if targets else _latest(spots, names)
    if left_out := [names[n] for n in sorted(set(wanted) - set(chosen))]:
        others = listed(f"{target!r} of {source!r}" for source, target in left_out)
        remarks.append(f"This is the latest scan. --target and --source choose among the others: {others}")
    if found.quantity != quantity:
        remarks.append(f"For {quantity}, this is {found.quantity}.")
    if warned := [n for n in chosen if n in found.axis_warnings]:
        remarks.append(f"{listed((names[n][1] for n in warned), most=1)}: {found.axis_warnings[warned[0]]}")
    if len(units := {unit for n in chosen for unit in found.units[n]}) > 1:
        raise InputError(f"{quantity} comes in {listed(sorted(units))}. Choose one scan, as with --since")
    first, last = names[chosen[0]][1], names[chosen[-1]][1]
    name = first if first == last else f"{first} to {last}"
    spots = spots[np.isin(spots["scan"], chosen)]
    return Scan(name, found.quantity, units.pop(), spots, list(found.labels), remarks)


@dataclass
class _Collector:
    """Keeps a few numbers of each result, so that a million fit in memory."""

    quantity: str
    scans: dict[tuple[str, str], int] = field(default_factory=dict)
    labels: dict[str, int] = field(default_factory=lambda: {"": 0})
    units: dict[int, set[str]] = field(default_factory=dict)
    others: set[str] = field(default_factory=set)
    housekeeping: set[str] = field(default_factory=set)
    axis_warnings: dict[int, str] = field(default_factory=dict)
    replaced: list[int] = field(default_factory=list)
    numbers: "array[float]" = field(default_factory=lambda: array("d"))

    def add_all(self, results: Iterator[Estimated]) -> None:
        """Until the quantity turns up, a line that it could mean may take its place."""
        for result in results:
            new_lines = lines_of(result).keys() - self.others
            if self.units or any(could_mean(self.quantity, name) for name in new_lines):
                results = chain([result], results)
                break
            self.add(result)
        if not self.units:
            self.quantity, results = name_meant(self.quantity, results)
        for result in results:
            self.add(result)

    def add(self, result: Estimated) -> None:
        meta, kind = meta_of(result), _TYPES[result["type"]]
        scan = self.scans.setdefault((result["source"], result["target"]), len(self.scans))
        unit = self._unit(result)
        if unit is not None:
            self.units.setdefault(scan, set()).add(unit)
        elif kind == _POSTERIOR:
            return
        elif scan not in self.units:
            self.others.update(units_of(result), [CLASS] if CLASS in result else [])
            self.others.update(key for key, value in meta.items() if not isinstance(value, str))
        self.housekeeping.update(meta)
        if result["type"] == "burst" and "replaces" in result:
            self.replaced.append(result["replaces"])
        if result["type"] == "burst" and "axis_warning" in result and self.quantity in lines_of(result):
            self.axis_warnings[scan] = result["axis_warning"]
        if result["type"] == "shot" and result["cleaning"]:
            kind = _CLEANING_SHOT
        burst = hash((scan, result["burst"])) >> 11  # as many bits as a float holds
        position = number_or_nan(meta.get("x_mm")), number_or_nan(meta.get("y_mm"))
        state, label, value, low, high = point_of(result, self.quantity)
        labelled = self.labels.setdefault(label, len(self.labels))
        self.numbers.extend((scan, burst, kind, result["seq"], *position, state, labelled, value, low, high))

    def _unit(self, result: Estimated) -> str | None:
        """None if the result neither gives nor withholds the quantity."""
        if self.quantity in result["units"]:
            return result["units"][self.quantity]
        if self.quantity in lines_of(result):
            return units_of(result)[self.quantity]
        if self.quantity in (CLASS, "novelty") and self.quantity in result:
            return ""
        return None if isinstance(meta_of(result).get(self.quantity, ""), str) else ""

    def spots(self) -> Spots:
        """A burst that stays in one place counts once, by its own result. One that moves counts by shot."""
        found = np.frombuffer(self.numbers, [(name, np.float64) for name in _FIELDS])
        _, burst = np.unique(found["burst"], return_inverse=True)
        is_shot, given = found["type"] <= _CLEANING_SHOT, found["state"] != State.WITHHELD

        def any_in_burst(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
            return np.bincount(burst, mask, len(burst))[burst] > 0

        moves = np.zeros(len(found), np.bool_)
        for axis in POSITION:
            least = np.full(len(found), nan)
            np.fmin.at(least, burst[is_shot], found[axis][is_shot])
            moves |= any_in_burst(is_shot & (found[axis] > least[burst]))
            np.fmin.at(least, burst, np.where(np.isnan(least[burst]), found[axis], nan))
            found[axis][~is_shot] = least[burst[~is_shot]]
        is_burst = (found["type"] == _BURST) & ~np.isin(found["seq"], self.replaced)
        by_shot = moves | ~any_in_burst(is_burst)
        if self.quantity in self.housekeeping:
            by_shot |= any_in_burst(is_shot & given)
        is_sampled = (found["type"] == _POSTERIOR) & ~any_in_burst(is_burst & given)
        keep = np.where(by_shot, is_shot, is_burst | is_sampled)
        spots: Spots = found[keep & ~(np.isnan(found["x_mm"]) & np.isnan(found["y_mm"]))]
        return spots


def is_cleaning(spots: Spots) -> NDArray[np.bool_]:
    return np.asarray(spots["type"] == _CLEANING_SHOT)


def _latest(spots: Spots, names: Sequence[tuple[str, str]]) -> list[int]:
    """The targets of the latest scan. That is one target shot in several places, or else all of a source's
    targets of one place each. Three or more targets that are the rows or columns of a grid are one scan too.
    """
    scan = spots["scan"].astype(np.intp)
    low, high = np.full((2, len(names)), np.inf), np.full((2, len(names)), -np.inf)
    for axis, key in enumerate(POSITION):
        np.minimum.at(low[axis], scan, np.nan_to_num(spots[key]))
        np.maximum.at(high[axis], scan, np.nan_to_num(spots[key]))
    spreads = high > low
    moved = scan[(spreads[0] | spreads[1])[scan]]
    last = int(moved[-1] if len(moved) else scan[-1])
    kin = np.array([n for n in np.unique(scan).tolist() if names[n][0] == names[last][0]])
    if not len(moved):
        return list(map(int, kin))
    along = int(spreads[:, last].argmax())
    same_ends = np.isclose(low[along, kin], low[along, last]) & np.isclose(
        high[along, kin], high[along, last]
    )
    rows = kin[same_ends & ~spreads[1 - along, kin]]
    is_grid = last in rows and len(np.unique(low[1 - along, rows])) == len(rows) >= 3
    return list(map(int, rows)) if is_grid else [last]


def _matches(name: str, patterns: Sequence[str]) -> bool:
    return not patterns or any(name == pattern or fnmatchcase(name, pattern) for pattern in patterns)
