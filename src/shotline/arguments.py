"""Arguments that take one value or several."""

from collections.abc import Iterable
from typing import Any


def as_list(given: object) -> list[Any]:
    """A text counts as one value, and None as no value."""
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
