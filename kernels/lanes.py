"""How a frame's channels are laid across the lanes of a vector, for a recurrence along each of them.

Lanes come in pairs. The first runs backwards from its origin and the second forwards, and row j of a folded
array holds the pixel j steps along each of eight lanes. A pair is one of three things:

- a channel, folded in the middle;
- two short channels, which have nothing to do with each other;
- a folded piece of a long channel. It overlaps its neighbours, and keeps only its own part of the result.
"""

import math

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.kernels.compiled import compiled
from shotline.kernels.vector import LANES, Vector, backwards, greatest, load, spread, store, transpose

ORIGIN, LENGTH, KEPT, JOINED, SHOT = range(5)
"""The columns of a table of lanes. `JOINED` is 1 where a pair meets. Only a group has `SHOT`."""
Lane = tuple[int, int, int, int]


def plan_lanes(edges: Indices, overlap_px: int) -> Indices:
    """(lanes, 4): the layout with the fewest rows for one shot. Pieces reach `overlap_px` past each cut."""
    widths = np.diff(edges).tolist()

    def cuttings(width: int) -> list[tuple[int, int]]:
        """Each number of lanes that a channel may take, with its rows. Overlaps add at most a half."""
        pieces = range(1, min(LANES // 2, 1 + width // (4 * overlap_px)) + 1)
        return [(1, width), *((2 * n, math.ceil(_piece_px(width, n, overlap_px) / 2)) for n in pieces)]

    options, layouts = [cuttings(width) for width in widths], []
    for most in {rows for each in options for _, rows in each}:
        counts = [next((lanes for lanes, rows in each if rows <= most), 0) for each in options]
        if all(counts):
            layouts.append((most * math.ceil(sum(counts) / LANES), most * sum(counts), counts))
    counts = min(layouts)[2]
    if sum(counts) % 2:
        counts[counts.index(1)] = 2
    paired: list[Lane] = []
    alone: list[Lane] = []
    for start, width, count in zip(edges.tolist(), widths, counts, strict=False):
        if count == 1:
            alone.append((start if len(alone) % 2 else start + width, width, width, 0))
        else:
            paired += _pieces(start, width, count // 2, overlap_px)
    return np.array(paired + alone, np.intp)


def _piece_px(width: int, pieces: int, overlap_px: int) -> int:
    return math.ceil((width + 2 * overlap_px * (pieces - 1)) / pieces)


def _pieces(start: int, width: int, pieces: int, overlap_px: int) -> list[Lane]:
    size, lanes = _piece_px(width, pieces, overlap_px), []
    for piece in range(pieces):
        first = start + piece * (size - 2 * overlap_px)
        end = min(first + size, start + width)
        middle = (first + end) // 2
        for length, is_cut in (middle - first, piece > 0), (end - middle, piece < pieces - 1):
            lanes.append((middle, length, length - overlap_px * is_cut, 1))
    return lanes


@compiled
def fill_group(lanes: Indices, shots: int, first: int, group: Indices) -> None:
    """(8, 5): the lanes from `first` on, of one shot after another. Any past the last shot are empty."""
    for lane in range(LANES):
        shot, own = (first + lane) // len(lanes), (first + lane) % len(lanes)
        for column in range(SHOT):
            group[lane, column] = lanes[own, column] * (shot < shots)
        group[lane, SHOT] = min(shot, shots - 1)


@compiled
def fold(frames: Floats, group: Indices, folded: Floats) -> Vector:
    """Fill `folded` with a group's lanes of `frames` (shots, pixels), then zeros. Returns each one's peak."""
    peak = spread(0.0)
    for row in range(0, len(folded) // LANES, LANES):
        for lane in range(LANES):
            pixels, origin = frames[group[lane, SHOT]], group[lane, ORIGIN]
            at, left = (row + lane) * LANES, group[lane, LENGTH] - row
            if left >= LANES:
                values = load(pixels, origin + row if lane % 2 else origin - row - LANES)
                store(folded, at, values if lane % 2 else backwards(values, values))
            else:
                store(folded, at, spread(0.0))
                for step in range(left):
                    folded[at + step] = pixels[origin + (row + step if lane % 2 else -1 - row - step)]
        transpose(folded, row * LANES)
        for each in range(LANES):
            peak = greatest(abs(load(folded, (row + each) * LANES)), peak)
    return peak


@compiled
def unfold(folded: Floats, less: Floats, group: Indices, frames: Floats) -> None:
    """Put the kept part of each lane of `folded - less` where `fold` found it. This spoils `folded`."""
    for row in range(0, len(folded) // LANES, LANES):
        for each in range(LANES):
            at = (row + each) * LANES
            store(folded, at, load(folded, at) - load(less, at))
        transpose(folded, row * LANES)
        for lane in range(LANES):
            pixels, origin = frames[group[lane, SHOT]], group[lane, ORIGIN]
            at, left = (row + lane) * LANES, group[lane, KEPT] - row
            if left >= LANES:
                values = load(folded, at)
                start = origin + row if lane % 2 else origin - row - LANES
                store(pixels, start, values if lane % 2 else backwards(values, values))
            else:
                for step in range(left):
                    pixels[origin + (row + step if lane % 2 else -1 - row - step)] = folded[at + step]
