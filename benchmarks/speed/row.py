"""One figure of the speed table, beside its baseline and its target."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """`ours` and `baseline` are costs in `unit`, such as a time or a size, so less is better.

    With `at_least`, the ratio is the baseline's cost over ours. Otherwise it is ours over the baseline's, or
    ours alone where there is none. `growth` is our cost for ten times the input over that for the input.
    """

    name: str
    what: str
    unit: str
    ours: float
    against: str = ""
    baseline: float | None = None
    at_least: float | None = None
    at_most: float | None = None
    growth: float | None = None

    @property
    def ratio(self):
        if self.baseline is None:
            return self.ours
        return self.baseline / self.ours if self.at_least else self.ours / self.baseline

    @property
    def is_met(self):
        return (self.at_least or 0) <= self.ratio <= (self.at_most or float("inf"))
