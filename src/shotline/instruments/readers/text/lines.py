"""The lines of a text, held as their places in it, so that a tall table needs no loop over its lines."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from shotline.arrays import Counts, Indices, Mask
from shotline.errors import InputError

MAX_LINES = 2_000_000
_ZEROS = str.maketrans("123456789", "0" * 9)


@dataclass(frozen=True, eq=False)
class Lines:
    """Some lines of the text `whole`. `numbers` count from 1, and a `worded` line opens with no digit."""

    whole: str
    numbers: Indices
    starts: Indices
    ends: Indices
    worded: Mask

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return zip(self.numbers.tolist(), self.texts(), strict=True)

    def __getitem__(self, kept: slice | Mask | Indices) -> "Lines":
        return Lines(self.whole, self.numbers[kept], self.starts[kept], self.ends[kept], self.worded[kept])

    def text(self, at: int) -> str:
        return self.whole[self.starts[at] : self.ends[at]]

    def texts(self) -> list[str]:
        whole, ends = self.whole, self.ends.tolist()
        return [whole[start:end] for start, end in zip(self.starts.tolist(), ends, strict=True)]

    def joined(self) -> str:
        adjoin = (self.starts[1:] - self.ends[:-1] == 1).all()
        return self.whole[self.starts[0] : self.ends[-1]] if adjoin else "\n".join(self.texts())

    def count(self, character: str) -> Indices:
        """How often each line has an ASCII character."""
        places = np.flatnonzero(_codes(self.joined()) == ord(character))
        return np.diff(np.searchsorted(places, np.cumsum(self.ends - self.starts + 1)), prepend=0)

    def spread(self, count: int) -> "Lines":
        """Up to `count` lines, evenly from all over."""
        return self[:: 1 + max(len(self) - 1, 0) // count]

    def under(self, number: int, text: str) -> "Lines":
        """With a new first line."""
        starts, ends = np.r_[len(self.whole), self.starts], np.r_[len(self.whole) + len(text), self.ends]
        return Lines(self.whole + text, np.r_[number, self.numbers], starts, ends, np.r_[True, self.worded])


def split_lines(text: str, origin: object) -> Lines:
    """Those that hold more than separators."""
    codes = _codes(f"\n{text}" if text.endswith("\n") else f"\n{text}\n")
    if np.count_nonzero(is_break := codes == ord("\n")) > MAX_LINES + 1:
        raise InputError(f"{origin}: the file has more lines than the limit of {MAX_LINES:,}")
    breaks = np.flatnonzero(is_break)
    initials = codes[1:][breaks[:-1]]
    if any(padding in initials.tobytes() for padding in b' \t"'):  # what counts is the character after these
        codes = np.frombuffer(codes.tobytes().translate(None, b' \t"'), np.uint8)
        initials = codes[1:][codes[:-1] == ord("\n")]
    worded = (initials < ord("0")) | (initials > ord("9"))
    lines, kept = Lines(text, np.arange(1, len(breaks)), breaks[:-1], breaks[1:] - 1, worded), ~worded
    kept[worded] = [bool(line.strip(' \t\f\v\xa0,;|"\x1a')) for line in lines[worded].texts()]
    return lines if kept.all() else lines[kept]


def forms(texts: list[str]) -> Counter[str]:
    """The texts with 0 for each digit, and how many have each form. A table's rows have only a few forms."""
    return Counter("\r".join(texts).translate(_ZEROS).split("\r") if texts else [])


def _codes(text: str) -> Counts:
    return np.frombuffer(text.encode("ascii", "replace"), np.uint8)  # a byte for each character
