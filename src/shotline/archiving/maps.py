"""A map: one quantity at each place of a scan, and its files."""

import csv
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shotline.archiving.lattice import Shape, find_places
from shotline.archiving.scans import Scan, is_cleaning
from shotline.arrays import Floats, Indices, Mask
from shotline.atomic_write import draft_of
from shotline.daemon.protocol.points import CLASS, State
from shotline.errors import InputError
from shotline.escapes import as_text

NOT_SHOT = len(State)
STATES = (*(state.name.lower() for state in State), "not_shot")
CSV_ROWS = 10_000


@dataclass(frozen=True, eq=False, repr=False)
class Map:
    """One quantity over x and y, as `make_map` gives it. `plot` draws it.

    Each array is (rows, columns) for a grid, with y rising by row and x by column, and otherwise (places,).

    Attributes:
        name: the scan's target.
        shape: "grid", "line", "scattered" or "point".
        state: an index into `states`: measured, lower_bound, upper_limit, withheld or not_shot.
        value: NaN unless it is measured or a lower bound. For a class, its probability.
        low, high: the 90% interval, or NaN. An upper limit is in `high`.
        label: an index into `labels`: the class, or why the place is withheld.
        count: how many shots or bursts were combined there.
        remarks: things to tell the user, such as which other scans there are.
    """

    name: str
    quantity: str
    unit: str
    shape: Shape
    x_mm: Floats
    y_mm: Floats
    state: Indices
    value: Floats
    low: Floats
    high: Floats
    label: Indices
    count: Indices
    labels: list[str]
    remarks: list[str] = field(default_factory=list)
    states = STATES

    def __repr__(self) -> str:
        return f"<Map of {self.quantity} on {self.name}: {self.summary}>"

    @property
    def summary(self) -> str:
        """As in "a grid of 4 × 4: 15 measured, 1 withheld"."""
        size = " × ".join(map(str, self.state.shape[::-1]))
        shapes = {"point": "one place", "scattered": f"{size} scattered places"}
        counts = zip(np.bincount(self.state.ravel()), STATES, strict=False)
        tally = ", ".join(f"{count:,} {state.replace('_', ' ')}" for count, state in counts if count)
        return f"{shapes.get(self.shape, f'a {self.shape} of {size}')}: {tally}"

    @property
    def classes(self) -> NDArray[np.str_]:
        """The name of each place's class, which is empty where it has none."""
        return np.where(self.state == State.MEASURED, np.array(self.labels)[self.label], "")

    def save(self, path: str | Path) -> None:
        """Write a .csv with a row for each place, or a .npz of the arrays."""
        path = Path(path)
        if path.suffix.lower() not in (".csv", ".npz"):
            raise InputError(f"{path}: expected a name that ends in .csv or .npz")
        with draft_of(path) as draft:
            write = self._write_csv if path.suffix.lower() == ".csv" else self._write_npz
            write(draft)

    def _write_npz(self, path: Path) -> None:
        arrays: dict[str, Any] = {name: each for name, each in vars(self).items() if name != "remarks"}
        with path.open("wb") as file:
            np.savez(file, states=STATES, **arrays)

    def _write_csv(self, path: Path) -> None:
        labels = np.array([as_text(label) for label in self.labels], dtype=object)[self.label]
        numbers = {"value": self.value, "low": self.low, "high": self.high}
        if self.quantity == CLASS:
            numbers = {CLASS: np.where(self.state == State.MEASURED, labels, ""), "probability": self.value}
        columns = {"x_mm": self.x_mm, "y_mm": self.y_mm, **numbers}
        columns["state"] = np.array(STATES, dtype=object)[self.state]
        columns["reason"] = np.where(self.state == State.WITHHELD, labels, "")
        named = as_text(self.quantity), as_text(self.unit)
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow([*columns, "count", "quantity", "unit"])
            for start in range(0, self.state.size, CSV_ROWS):
                parts = (each.ravel()[start : start + CSV_ROWS] for each in (*columns.values(), self.count))
                # Only NaN differs from itself, and `isnan` would refuse the columns of text.
                cells = (np.where(part == part, part.astype(object), "").tolist() for part in parts)
                writer.writerows(row + named for row in zip(*cells, strict=True))


def map_of(scan: Scan, quantity: str) -> Map:
    """Combine the spots at each place. A position that is not given is 0."""
    spots = scan.spots
    places = find_places(np.nan_to_num(spots["x_mm"]), np.nan_to_num(spots["y_mm"]))
    place, size = places.index, len(places.x_mm)

    def count(mask: Mask) -> Indices:
        return np.bincount(place[mask], minlength=size)

    def mean(values: Floats, mask: Mask) -> Floats:
        mask = mask & np.isfinite(values)
        with np.errstate(invalid="ignore"):
            return np.bincount(place[mask], values[mask], size) / count(mask)

    cleaning = is_cleaning(spots)
    used = ~cleaning | (count(~cleaning) == 0)[place]
    given = used & (spots["state"] != State.WITHHELD)
    limited = used & (spots["state"] == State.UPPER_LIMIT)
    state = np.select(
        [
            count(used) == 0,
            count(given) == 0,
            2 * count(limited) > count(given),
            count(used & (spots["state"] == State.LOWER_BOUND)) > 0,
        ],
        [NOT_SHOT, State.WITHHELD, State.UPPER_LIMIT, State.LOWER_BOUND],
        State.MEASURED,
    )
    voting = np.where(state[place] == State.WITHHELD, used, given)
    labels = spots["label"].astype(np.intp)
    label = _commonest(place[voting], labels[voting], np.nan_to_num(spots["value"][voting], nan=1), size)
    agreeing = np.where(labels == label[place], spots["value"], 0)
    value = mean(agreeing, given)
    low, high = (value + mean(spots[end] - spots["value"], given & ~limited) for end in ("low", "high"))
    unseen = state == State.UPPER_LIMIT
    value[unseen], low[unseen], high[unseen] = np.nan, np.nan, mean(spots["high"], limited)[unseen]
    combined = np.where(state == State.WITHHELD, count(used), count(given))

    def shaped(values: NDArray[Any]) -> NDArray[Any]:
        return values.reshape(places.grid or -1)

    x_mm, y_mm, state, value, low, high, label, combined = map(
        shaped, (places.x_mm, places.y_mm, state, value, low, high, label, combined)
    )
    about = scan.name, quantity, scan.unit, places.shape
    return Map(*about, x_mm, y_mm, state, value, low, high, label, combined, scan.labels, scan.remarks)


def _commonest(place: Indices, label: Indices, weight: Floats, size: int) -> Indices:
    """(size,): at each place, the label with the most weight."""
    pairs, pair = np.unique(label * size + place, return_inverse=True)
    pairs = pairs[np.argsort(-np.bincount(pair, weight), kind="stable")]
    where, heaviest = np.unique(pairs % size, return_index=True)
    commonest = np.zeros(size, np.intp)
    commonest[where] = pairs[heaviest] // size
    return commonest
