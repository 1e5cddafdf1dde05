"""One cell of a certificate of analysis: its number, without the uncertainty and the footnote marks."""

import re
from enum import StrEnum

_NUMBER = r"[-+−]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?"
_MARKS = r"(?: ?(?:[*†‡§#¹²³⁴-⁹ᵃᵇᶜᵈᵉ]|\([a-z]\)|(?<![a-z])[a-d](?![a-z])))*"
_UNCERTAINTY = rf"(?: ?(?:±|\+/?[-−]) ?{_NUMBER} ?%?)?(?: ?\((?:± ?|n ?= ?)?{_NUMBER} ?%?\))?"
_VALUE = re.compile(
    rf"(?P<doubt>[(\[~≈]|ca\.)? ?(?P<limit><=?|[≤\uff1c])? ?(?P<number>{_NUMBER})(?P<percent> ?%)?"
    rf"{_MARKS}{_UNCERTAINTY}(?(doubt)[)\]]?){_MARKS}",
    re.IGNORECASE,
)
_UNASSAYED = re.compile(
    r"(?:[-–—−.…]*|n[./ ]*[damr]\.?|b\.?d\.?(?:l\.?)?|(?:< ?|b)?(?:lod|loq|lld|m?d\.?l\.?)|nan|#n/a|ind"
    r"|no data|not (?:detected|determined|analy[sz]ed|reported))\**",
    re.IGNORECASE,
)
_NO_NUMBER = re.compile(
    rf"[(\[]?(?:(?:bal|balance|rem|remainder|rest|base|matrix|tr|traces?)\.?|(?:>=?|≥) ?{_NUMBER}"
    rf"|{_NUMBER} ?(?:[-–—]|to) ?{_NUMBER}) ?%?[)\]]?{_MARKS}",
    re.IGNORECASE,
)
MAX_CELL = 80


class Note(StrEnum):
    """What the user is told about a cell."""

    INDICATIVE = "Values that are given only for information are used like the others"
    NO_NUMBER = "A balance, a trace, a range or a lower limit counts as not assayed"
    EITHER_SIGN = "A loss on ignition in brackets could be negative, and counts as not assayed"
    NEGATIVE = "A negative concentration counts as not assayed"


def is_unassayed(text: str) -> bool:
    return bool(_UNASSAYED.fullmatch(text))


def gives_no_number(text: str) -> bool:
    """Whether a cell says that there is some, but not how much."""
    return len(text) <= MAX_CELL and bool(_NO_NUMBER.fullmatch(" ".join(text.split())))


def split_value(text: str) -> re.Match[str] | None:
    """The `number`, and whether it is a `limit`, in `doubt` or marked as a `percent`."""
    return _VALUE.fullmatch(" ".join(text.split())) if len(text) <= MAX_CELL else None
