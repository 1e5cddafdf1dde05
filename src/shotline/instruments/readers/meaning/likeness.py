"""Tells by their numbers which series is a copy of others, a dark, or another quantity."""

from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np

from shotline.arrays import Counts, Floats
from shotline.instruments.readers.meaning.labels import stem

MOST_COMBINED = 6
"""Arithmetic between columns is looked for among so few, as in an export of one measurement."""


def is_family(names: Sequence[str]) -> bool:
    """Whether labels differ only in their numbers."""
    return all(names) and len(set(map(stem, names))) == 1


def is_copy(series: Floats, at: int, shots: list[int], others: list[int]) -> bool:
    """Whether a series follows from others far more closely than its noise would let a measurement."""
    rest, operands = ([index for index in group if index != at] for group in (shots, others))
    own, averaged = series[at], rest if at in (shots[0], shots[-1]) else []  # a mean stands first or last
    tolerance = 0.02 * np.median(np.abs(np.diff(own)))

    def misfit(formula: Floats) -> float:
        usable = np.isfinite(formula) & (formula != 0)
        if usable.mean() < 0.5:
            return np.inf
        return float(np.median(np.abs(own - np.median(own[usable] / formula[usable]) * formula)[usable]))

    with np.errstate(all="ignore"):
        best = min(map(misfit, _formulas(series, averaged, operands)), default=np.inf)
        multiples = (misfit(series[index]) <= 5 * best + 1e-6 * tolerance for index in rest)
        return bool(best < tolerance) and not any(multiples)  # made-up shots may be multiples of one another


def _formulas(series: Floats, averaged: list[int], operands: list[int]) -> Iterator[Floats]:
    """The mean, differences, ratios, and ratios above a dark."""
    if len(averaged) > 1:
        yield series[averaged].mean(axis=0)
    if len(operands) < MOST_COMBINED:
        for first, second in permutations(series[operands], 2):
            yield from (first - second, first / second)
        for first, second, dark in permutations(series[operands], 3):
            yield (first - dark) / (second - dark)


def are_unlike(series: Counts, names: Sequence[str]) -> bool:
    """Whether one looks like a lamp, another quantity, or a dark where a misfire would be a coincidence."""
    if len(names) > 4 and not any(names):
        return False  # a series in time, whose first gates may hold only continuum
    values = series.astype(np.float64)
    noise, level = np.median(np.abs(np.diff(values)), axis=1), np.median(values, axis=1)
    pieces = np.array_split(values, min(32, values.shape[1] // 32), axis=1)
    peak = np.max([piece.max(axis=1) - np.median(piece, axis=1) for piece in pieces], axis=0)
    lined = (peak > 20 * noise) & (peak > 0.3 * level)
    if not lined.any():
        return False
    lamp = (peak < 0.3 * level) & (level > 3 * np.abs(level[lined]).max() + 20 * noise[lined].max())
    bare = (peak <= 10 * noise) & (10 * peak < peak[lined].min())
    rest = [name for name, is_bare in zip(names, bare, strict=True) if not is_bare]
    stands_out = (len(rest) == 1 and len(names) <= 3) or (is_family(rest) and len(rest) == len(names) - 1)
    other_scale = noise.min() > 0 and noise.max() > 300 * noise.min()
    return bool(lamp.any() or other_scale or (bare.any() and stands_out))


def ends_in_dark(frames: Counts) -> bool:
    """Whether the last frame is bare noise while all others have lines: a scan that appends dark and axis."""
    if len(frames) < 3:
        return False
    heights = frames.max(axis=1) - np.median(frames, axis=1)
    noise = np.diff(frames[-1].astype(np.float64)).std()
    return bool(heights[-1] <= 8 * noise and heights[:-1].min() > 10 * heights[-1])
