"""What is reported of a line, and of a ratio of two."""

import math
from typing import TypedDict

SEEN_SD = 3.0
"""A line is seen if its area is over so many standard deviations."""


class Reading(TypedDict, total=False):
    """A line has `area` and `sd`. A ratio has `ratio` and `sd`, which are None where it is withheld.

    Attributes:
        upper_limit: only for a line that is not seen, or a ratio whose first line is not.
        saturated: only where it is true. An area is then a lower bound.
        blended: only where it is true, in a burst: the line is seen, but has no peak of its own.
    """

    area: float
    ratio: float | None
    sd: float | None
    upper_limit: float
    saturated: bool
    blended: bool


Readings = dict[str, Reading]


def ratio_of(above: Reading, below: Reading, sd: float | None = None) -> Reading:
    """Without an `sd`, the two lines' errors are taken as independent."""
    if "saturated" in above or "saturated" in below:
        return {"ratio": None, "sd": None, "saturated": True}
    if "upper_limit" in below:
        return {"ratio": None, "sd": None}
    if "upper_limit" in above:
        return {"ratio": None, "sd": None, "upper_limit": above["upper_limit"] / below["area"]}
    ratio = above["area"] / below["area"]
    if sd is None:
        sd = math.hypot(above["sd"] or 0, ratio * (below["sd"] or 0)) / below["area"]
    return {"ratio": ratio, "sd": sd}
