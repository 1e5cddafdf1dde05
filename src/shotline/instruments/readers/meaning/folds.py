"""Tables that fold their spectra: frames one below another, or channels side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

import numpy as np

from shotline.arrays import Counts, Floats
from shotline.errors import InputError
from shotline.instruments.readers.meaning.axis import descends, is_axis
from shotline.instruments.readers.meaning.housekeeping import Column
from shotline.instruments.readers.meaning.labels import role
from shotline.instruments.readers.meaning.roles import LEFT_OUT, MIN_PIXELS, runs_one_way
from shotline.instruments.readers.text.block import Block


@dataclass(frozen=True, eq=False)
class Folds:
    """How the spectra lie in a matrix. A plain table has one frame, and at most one axis.

    Attributes:
        frames: (series, frames, points), the matrix cut where its axis starts again. A shorter channel ends
            in NaN.
        axes: the series that are axes.
        channels: those of them that differ, from short waves to long.
    """

    frames: Counts
    axes: list[int]
    channels: list[int]

    @property
    def first_channel(self) -> Counts:
        """(series, points): the first frame of the leftmost channel, which speaks for all."""
        return self.frames[: len(self.frames) - max(self._offsets), 0]

    @property
    def _offsets(self) -> list[int]:
        return [at - self.axes[0] for at in self.channels] or [0]

    def axis(self, at: int) -> Counts:
        """(points,): the axis of one of the `channels`, as far as it goes."""
        values: Counts = self.frames[at, 0]
        return values[: np.count_nonzero(~np.isnan(values))] if len(self.channels) > 1 else values

    def with_overhang(self, overhang: Floats, origin: object) -> "Folds":
        """With (series, points) that follow in the longer channels, and are NaN in the others."""
        ended = np.isnan(overhang).sum(axis=1)
        by_channel = np.split(ended, np.array(self.axes[1:], int) - self.axes[0]) if self.axes else []
        if len(self.channels) < 2 or self.frames.shape[1] > 1 or any(map(np.ptp, by_channel)):
            raise InputError(
                f"{origin}: found columns that end in empty cells, expected each as long as its wavelengths"
            )
        return replace(self, frames=np.concatenate([self.frames, overhang[:, None]], axis=2))

    def spectra(self, used: list[int]) -> Counts:
        """(frames × used, pixels): these series of the first channel, joined to the others and rising."""
        parts = [take(self.frames[offset:], used).swapaxes(0, 1) for offset in self._offsets]
        for number, at in enumerate(self.channels):
            axis = self.axis(at)
            parts[number] = parts[number][..., : len(axis)][..., :: -1 if descends(axis) else 1]
        joined = np.concatenate(parts, axis=2) if len(parts) > 1 else parts[0]
        return np.ascontiguousarray(joined.reshape(-1, joined.shape[2]))

    def for_all_channels(self, taken: list[str], axis_kind: str) -> list[str]:
        """What each series was taken for, given those of the first channel."""
        every = [LEFT_OUT] * len(self.frames)
        for offset in sorted(self._offsets, reverse=True):
            every[offset : offset + len(taken)] = taken
        return [axis_kind if at in self.axes else kind for at, kind in enumerate(every)]

    def notes(self, names: Sequence[str], along: Sequence[Column]) -> list[Column]:
        """The columns that hold one value throughout each stacked frame, such as its number or position."""
        if self.frames.shape[1] == 1:
            return []
        notes = [Column(title, values[:: self.frames.shape[2]]) for title, values in along]
        for name, values in zip(names, self.frames, strict=True):
            if (values == values[:, :1]).all():
                notes.append(Column(name, [int(v) if v % 1 == 0 else v for v in values[:, 0].tolist()]))
        return notes


def take(series: Counts, places: list[int]) -> Counts:
    """`series[places]`, without a copy if they follow one another."""
    run = range(places[0], places[-1] + 1)
    return series[run.start : run.stop] if places == list(run) else series[places]


def find_folds(series: Counts, names: Sequence[str], at: int | None, origin: object) -> Folds:
    """The folds of (series, points), whose first axis is `at`."""
    if at is None:
        return Folds(series[:, None], [], [])
    frames = series.reshape(len(series), -1, _frame_length(series[at]))
    axes = _axes(frames[:, 0], names, at)
    return Folds(frames, axes, _channels(frames[:, 0], axes, origin))


def split_overhang(block: Block, columns: list[int]) -> tuple[Block, Floats | None]:
    """The rows that all channels fill, and (columns, points) of the rest, with NaN where a channel has ended.

    Any other block stays whole, so that an empty cell is reported where it stands.
    """
    from_end = map(block.row, reversed(range(len(block.lines))))
    rows = list(takewhile(lambda row: not all(map(row.cell, columns)), from_end))[::-1]
    if not rows or not block.dialect.separator or len(block.lines) - len(rows) < MIN_PIXELS:
        return block, None
    full = replace(block, lines=block.lines[: -len(rows)], ends_in_newline=True)
    filled = np.array([[bool(row.cell(at)) for at in columns] for row in rows])
    resumes = (filled[1:] > filled[:-1]).any()
    is_cut = len(rows) == 1 and len(rows[0].cells) <= columns[-1]
    if resumes or is_cut or any(any(row.cells[columns[-1] + 1 :]) for row in rows):
        return block, None
    # Wherever the length changes a channel must begin, and so there is an axis.
    heads = [0, *(np.flatnonzero(np.diff(filled.sum(axis=0))) + 1).tolist()]
    start = replace(full, lines=full.lines[:50]).numbers(columns)
    if (np.diff([*heads, len(columns)]) < 2).any() or not all(is_axis(start[:, head]) for head in heads):
        return block, None
    number = block.dialect.number
    values = [[number(block.path, row, at) if row.cell(at) else np.nan for at in columns] for row in rows]
    return full, np.array(values).T


def leading_counters(series: Counts) -> int:
    """How many series at the start only number the frames, and so change at most once in each."""
    if len(series) < 3:
        return 0
    changes = np.count_nonzero(np.diff(series[:-2][:8]), axis=1)
    return int(np.cumprod(changes < series.shape[1] // MIN_PIXELS).sum())


def _frame_length(axis: Counts) -> int:
    """After how many points an axis repeats itself exactly. Its whole length if it does not."""
    again = np.flatnonzero((axis[1:] == axis[0]) & (axis[:-1] != axis[0])) + 1
    length = int(again[0]) if len(again) else len(axis)
    repeats = length >= MIN_PIXELS and len(axis) % length == 0
    return length if repeats and (axis.reshape(-1, length) == axis[:length]).all() else len(axis)


def _axes(series: Counts, names: Sequence[str], at: int) -> list[int]:
    """The axis `at`, and each further wavelength axis that heads spectra of its own."""
    further = [index for index in range(at + 1, len(names)) if role(names[index]) == "wavelength"]
    if not further and role(names[at]) != "pixel" and len(series) > at + 2:
        runs = runs_one_way(series)
        for head in map(int, np.flatnonzero(runs[:-1] & ~runs[1:])):
            first, last = series[head, [0, -1]]
            is_like = first != last and series[at, 0] / 10 < first < series[at, 0] * 10.0
            if is_like and role(names[head]) == "unknown" and not runs[at:head].all():
                further.append(head)
    axes = [at, *further]
    adjoin = any(end - start == 1 for start, end in pairwise(axes))
    enclose = at == 0 and len(series) - 1 in further
    return [at] if adjoin or enclose else axes  # as when it is given in two units


def _channels(series: Counts, axes: list[int], origin: object) -> list[int]:
    """The axes that are channels, from short waves to long. Only the first if all are the same."""
    if all(np.array_equal(series[index], series[axes[0]]) for index in axes[1:]):
        return axes[:1]
    order = sorted(axes, key=lambda index: float(series[index].min()))
    shifts = (high.min() - low.min() > 0.2 * np.ptp(low) for low, high in pairwise(series[order]))
    if not all(shifts) or len(set(np.diff(axes)) | {len(series) // len(axes)}) > 1:
        raise InputError(
            f"{origin}: found a second wavelength axis, expected the same one for all shots, "
            "or channels of different ranges with as many columns each"
        )
    return order
