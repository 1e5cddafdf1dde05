"""Which of a journal's results are wanted."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime

from shotline.daemon.protocol.results import TYPES, Result
from shotline.errors import InputError


@dataclass(frozen=True)
class Selection:
    """Results after number `since`, from `start` up to but not at `end`. An empty collection takes all."""

    types: Collection[str] = ()
    sources: Collection[str] = ()
    targets: Collection[str] = ()
    start: float = -math.inf
    end: float = math.inf
    since: int = 0

    def __post_init__(self) -> None:
        if unknown := [kind for kind in self.types if kind not in TYPES]:
            raise InputError(f"found the type {unknown[0]!r:.40}, expected one of {', '.join(TYPES)}")
        if self.start >= self.end:
            raise InputError("the time to start from must come before the time to end at")

    def __contains__(self, result: Result) -> bool:
        wanted = (
            (result["type"], self.types),
            (result["source"], self.sources),
            (result["target"], self.targets),
        )
        return (
            result["seq"] > self.since
            and self.start <= result["time"] < self.end
            and all(not values or own in values for own, values in wanted)
        )


def parse_time(text: str) -> float:
    """Seconds since 1970, from that number or from ISO 8601, which is in UTC unless it has an offset."""
    try:
        seconds = text.replace(".", "").isdecimal() and not (len(text) == 8 and text.isdecimal())  # or a date
        time = None if seconds else datetime.fromisoformat(text)
        if time is None:
            return datetime.fromtimestamp(float(text), UTC).timestamp()
    except (ValueError, OverflowError, OSError):
        raise InputError(
            f"found the time {text!r:.40}, expected one like 2026-03-01T14:30, or seconds since 1970"
        ) from None
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp()
