"""Dates and times as files write them, in seconds since 1970."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone

from shotline.instruments.meta import MetaValue

EPOCH_RANGE_S = (631_152_000, 4_102_444_800)
"""A number is a time stamp only if it falls in the years 1990 to 2099."""

# CST, IST and BST are absent, since each is the name of several zones.
_ZONE_HOURS = {"UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "JST": 9}
_ZONE_HOURS |= {"KST": 9, "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CLOCK = r"(?P<hour>\d\d?):(?P<rest>\d\d(?::\d\d(?:[.,]\d+)?)?)"
_ZONE = r" ?(?P<zone>Z|[A-Z]{3,4}|(?:UTC|GMT)?[-+]\d\d(?::?\d\d)?)?"
_FORMS = [
    re.compile(rf"(?P<year>\d{{4}})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)[T ]{_CLOCK}{_ZONE}"),
    re.compile(rf"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{{4}}) {_CLOCK}{_ZONE}"),
    re.compile(rf"\w{{3}} (?P<month>[A-Za-z]{{3}}) +(?P<day>\d\d?) {_CLOCK}{_ZONE} (?P<year>\d{{4}})"),
]


def seconds_since_1970(stamp: MetaValue | None, utc: bool = False) -> float | None:
    """None unless it is a date with a time of day, or a count of seconds or milliseconds since 1970.

    A time that names no sure zone is in this computer's, unless `utc` is true.
    """
    if isinstance(stamp, int | float):
        return next((s for s in (stamp, stamp / 1000) if EPOCH_RANGE_S[0] <= s < EPOCH_RANGE_S[1]), None)
    if not (found := next(filter(None, (form.fullmatch(stamp or "") for form in _FORMS)), None)):
        return None
    with suppress(ValueError, OverflowError, OSError):
        month = int(found["month"]) if found["month"].isdigit() else _MONTHS.index(found["month"].lower()) + 1
        text = f"{found['year']}-{month:02}-{found['day']:0>2}T{found['hour']:0>2}:{found['rest']}"
        zone = found["zone"] or ""
        if zone in _ZONE_HOURS:
            moment = datetime.fromisoformat(text).replace(tzinfo=timezone(timedelta(hours=_ZONE_HOURS[zone])))
        elif zone == "Z" or zone[-1:].isdigit():
            moment = datetime.fromisoformat(text + zone.lstrip("UTCGM"))
        elif zone:
            return _in_local_zone(datetime.fromisoformat(text), zone)
        else:
            moment = datetime.fromisoformat(text).replace(tzinfo=UTC if utc else None)
        return seconds_since_1970(moment.timestamp()) if moment.year < 2100 else None
    return None


def _in_local_zone(moment: datetime, zone: str) -> float | None:
    """An ambiguous name counts only where it is that of this computer's zone."""
    return seconds_since_1970(moment.timestamp()) if moment.astimezone().tzname() == zone else None
