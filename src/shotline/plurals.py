"""Counts and lists in words."""

from collections.abc import Iterable


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """Such as "1 burst" or "1,200 bursts"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], most: int = 12, separator: str = ", ") -> str:
    """Such as "a, b, c", or "a, b and 7 more" if there are more than `most`."""
    names = list(items)
    shown = separator.join(names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown
