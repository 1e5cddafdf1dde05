"""Compression without loss for the downlink, which has time to try several ways, and many frames at once."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgpack
import numpy as np
import zstandard
from numpy.typing import NDArray

from shotline.daemon.journal.compression import decompress, frames_in, from_planes, narrowest, to_planes
from shotline.daemon.protocol.messages import decode
from shotline.errors import InputError

LEVEL = 9
_DIFFERENCES = (), (1,), (0,), (0, 1)
"""The axes to take differences along: 0 is between frames, and 1 between pixels."""


def compress(content: object) -> bytes:
    return zstandard.compress(msgpack.packb(content), LEVEL)


def expand(data: bytes) -> Any:
    return msgpack.unpackb(decompress(data))


def squeeze(rows: NDArray[Any]) -> list[Any]:
    """(frames, pixels) in whichever way is the smallest, for `restore`."""
    narrow = narrowest(rows)
    level = LEVEL if narrow.nbytes < 2**16 else 3

    def compressed(planes: Iterable[NDArray[Any]]) -> list[bytes]:
        return [zstandard.compress(plane.tobytes(), level) for plane in planes]

    ways: list[tuple[tuple[int, ...], list[bytes]]] = [((), compressed([narrow]))]
    ways += [(axes, compressed(to_planes(narrow, axes).swapaxes(0, 1))) for axes in _DIFFERENCES]
    axes, planes = min(ways, key=lambda each: sum(map(len, each[1])))
    return [rows.dtype.str, narrow.dtype.str, len(rows), axes, planes]


def restore(squeezed: Sequence[Any]) -> NDArray[Any]:
    dtype, narrow, count, axes, compressed = squeezed
    size = np.dtype(narrow).itemsize
    planes = [np.frombuffer(decompress(plane), np.uint8).reshape(count, -1) for plane in compressed[:size]]
    is_whole = len(planes) < size
    rows = planes[0].view(narrow) if is_whole else from_planes(np.stack(planes, axis=1), axes, narrow)
    return rows.astype(dtype)


def squeeze_messages(messages: Sequence[bytes]) -> list[Any]:
    """Wire messages, with the pixels taken out of them and squeezed together."""
    shells: list[list[Any]] = [[message, None, b""] for message in messages]
    arrays = []
    for group, (own, rows) in enumerate(frames_in((_decoded(each), each) for each in messages)):
        arrays.append(squeeze(rows))
        for place, before, after in own:
            shells[place] = [before, group, after]
    return [shells, arrays]


def _decoded(message: bytes) -> object:
    try:
        return decode(message)
    except InputError:
        return None


def restore_messages(squeezed: Sequence[Any]) -> list[bytes]:
    shells, arrays = squeezed
    rows = [iter(restore(each)) for each in arrays]
    return [
        before if group is None else before + next(rows[group]).tobytes() + after
        for before, group, after in shells
    ]
