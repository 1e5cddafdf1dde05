"""Counts and lists in words."""

from collections.abc import Iterable
from itertools import islice


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """Such as "1 burst" or "1,200 bursts"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], most: int = 12) -> str:
    """Such as "a, b, c", or "a, b…" if there are more than `most`."""
    shown = list(islice(items, most + 1))
    return ", ".join(shown[:most]) + ("…" if len(shown) > most else "")
