"""The names of samples and classes, which one table may spell in several ways."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable


def sample_key(name: str) -> str:
    """What all spellings of one sample's name share."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def one_spelling(cells: Iterable[str], noun: str) -> tuple[list[str], list[str]]:
    """Each name in its first spelling, and remarks. One sample under two names would leak between folds."""
    names = [re.sub(r"^'(?=[-=+@])", "", " ".join(text.split())) for text in cells]  # undoes `as_text`
    spellings = defaultdict[str, dict[str, None]](dict)
    for name in names:
        spellings[sample_key(name)][name] = None
    remarks = [
        f"{' and '.join(map(repr, ways))} are one {noun}." for ways in spellings.values() if len(ways) > 1
    ]
    return [next(iter(spellings[sample_key(name)])) for name in names], remarks
