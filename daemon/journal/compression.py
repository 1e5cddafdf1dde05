"""Compression of frames without loss: differences, then bytes sorted by significance, then zstd."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import msgpack
import numpy as np
import zstandard
from fastcrc import crc32
from numpy.typing import NDArray

from shotline.daemon.protocol.messages import Frame
from shotline.daemon.protocol.wire import DTYPES

LEVEL = 1
"""What is left after the differences is noise, so a higher level gains about 1%."""
ALONG_PIXELS = (1,)
COMPRESSED = b"\x96"
"""How a stored frame begins, as a msgpack array of six. A message as it came is a map."""
TYPES = frozenset(np.dtype(f"<{each}").str for each in DTYPES)
PROBED_PIXELS = 32
AT_ONCE = 32
"""More frames would take megabytes, and not stay in the processor's cache."""
MAX_BYTES = 64 * 2**20
"""Of anything once it is expanded."""

Bytes = NDArray[np.uint8]


class Shell(NamedTuple):
    """The bytes of a message `before` and `after` its pixels, and its `place` among the messages."""

    place: int
    before: bytes
    after: bytes


def frames_in(messages: Iterable[tuple[object, bytes]]) -> Iterator[tuple[list[Shell], NDArray[Any]]]:
    """For each type and width, the shells and the pixels (frames, pixels) of the sound frames.

    Args:
        messages: each decoded, and as it came.
    """
    groups: dict[tuple[str, int], list[tuple[Shell, bytes]]] = {}
    for place, (frame, packed) in enumerate(messages):
        if isinstance(frame, Frame) and (size := len(frame.data)) and not size % int(frame.dtype[1]):
            # The pixels follow their length. A search for all of them would take longer than the compression.
            start = packed.find(bytes([size % 256]) + frame.data[:16]) + 1
            if packed.startswith(frame.data, start):
                shell = Shell(place, packed[:start], packed[start + size :])
                groups.setdefault((frame.dtype, size), []).append((shell, frame.data))
    for (dtype, _), group in groups.items():
        shells, pixels = zip(*group, strict=True)
        yield list(shells), np.frombuffer(b"".join(pixels), f"<{dtype}").reshape(len(shells), -1)


def narrowest(rows: NDArray[Any]) -> NDArray[Any]:
    """Files often hold whole counts, or float32, as wider numbers."""
    if rows.itemsize <= 2:
        return rows
    probe = rows[0, :: rows.shape[1] // PROBED_PIXELS + 1]
    for dtype in "<u2", "<i4", "<f4":
        if np.dtype(dtype).itemsize > rows.itemsize:
            break
        if _cast_exactly(probe, dtype) is not None and (narrow := _cast_exactly(rows, dtype)) is not None:
            return narrow
    return rows


def _cast_exactly(values: NDArray[Any], dtype: str) -> NDArray[Any] | None:
    with np.errstate(all="ignore"):
        cast = values.astype(dtype)
        return cast if cast.astype(values.dtype).tobytes() == values.tobytes() else None


def to_planes(rows: NDArray[Any], axes: Sequence[int]) -> Bytes:
    """(frames, bytes of a pixel, pixels): the differences of `rows` (frames, pixels) along these `axes`.

    Floats are differenced as the integers that their bits spell, which wrap and so lose nothing.
    """
    size = rows.itemsize
    steps = rows.view(f"<i{size}")
    for axis in axes:
        values, steps = steps.swapaxes(0, axis), steps.copy()
        steps.swapaxes(0, axis)[1:] -= values[:-1]
    if axes:  # so that small steps of either sign have high bytes of 0
        signs = steps >> 8 * size - 1
        steps <<= 1
        steps ^= signs
    planes = np.empty((len(rows), size, rows.shape[1]), np.uint8)
    for byte in range(size):
        planes[:, byte] = steps >> 8 * byte if byte else steps
    return planes


def from_planes(planes: Bytes, axes: Sequence[int], dtype: str) -> NDArray[Any]:
    """The rows, of this `dtype`, that `to_planes` was given."""
    steps = np.stack(list(planes.swapaxes(0, 1)), axis=2).view(f"<u{planes.shape[1]}")[:, :, 0]
    if axes:
        steps = steps >> 1 ^ -(steps & 1)
    for axis in axes:
        steps = steps.cumsum(axis, steps.dtype)
    return steps.view(dtype)


class Compressor:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._zstd = zstandard.ZstdCompressor(LEVEL)

    def stored(self, messages: Sequence[tuple[object, bytes]]) -> list[bytes]:
        """The journal's form of `messages`, which are as for `frames_in`. Each is `expanded` by itself."""
        parts = (messages[at : at + AT_ONCE] for at in range(0, len(messages), AT_ONCE))
        return [body for part in parts for body in self._stored(part)]

    def _stored(self, messages: Sequence[tuple[object, bytes]]) -> list[bytes]:
        bodies = [packed for _, packed in messages]
        for shells, rows in frames_in(messages):
            narrow = narrowest(rows)
            dtypes = rows.dtype.str, narrow.dtype.str
            for (place, before, after), planes in zip(shells, to_planes(narrow, ALONG_PIXELS), strict=True):
                crc = crc32.iso_hdlc(bodies[place])
                body = msgpack.packb((before, after, *dtypes, crc, self._zstd.compress(planes.data)))
                bodies[place] = min(bodies[place], body, key=len)
        return bodies


def expanded(body: bytes) -> bytes:
    """A stored message, byte for byte as it came. Raises `ValueError` if it is damaged."""
    if not body.startswith(COMPRESSED):
        return body
    try:
        before, after, dtype, narrow, crc, compressed = msgpack.unpackb(body)
        if not TYPES.issuperset((dtype, narrow)):
            raise ValueError("its pixels are of no known type")
        planes = np.frombuffer(decompress(compressed), np.uint8).reshape(1, np.dtype(narrow).itemsize, -1)
        pixels = from_planes(planes, ALONG_PIXELS, narrow).astype(dtype)
        message = b"".join([before, pixels.tobytes(), after])
    except TypeError as error:
        raise ValueError(str(error)) from None
    if crc32.iso_hdlc(message) != crc:
        raise ValueError("it does not match its checksum")
    return message


def decompress(data: bytes) -> bytes:
    """Raises `ValueError` if it is damaged, or too large."""
    try:
        if not 0 <= zstandard.frame_content_size(data) <= MAX_BYTES:
            raise ValueError(f"it expands to over {MAX_BYTES // 2**20} MB")
        return zstandard.decompress(data)
    except zstandard.ZstdError as error:
        raise ValueError(str(error)) from None
