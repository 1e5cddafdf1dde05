"""Turning a burst into messages: start, darks and shots, stop. Where they go is up to the caller."""

import time
import uuid
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from shotline.daemon.protocol.wire import DTYPES, MAX_NAME, Fields
from shotline.errors import InputError
from shotline.instruments.recording import Level
from shotline.instruments.take import Kind, Take


class BurstWriter:
    """One burst. Leaving the `with` block stops it.

    Args:
        known: the target's true composition, if it is a standard. Results repeat it.
        lost_bursts: how many whole bursts were lost just before this one.
    """

    def __init__(
        self,
        post: Callable[[Fields], None],
        target: str = "",
        level: Level = "raw",
        kind: Kind = "sample",
        known: Mapping[str, float] | None = None,
        name: str | None = None,
        simulated: bool = False,
        lost_bursts: int = 0,
    ) -> None:
        self.name = name or uuid.uuid4().hex[:16]
        self.shots = 0
        self.darks = 0
        self._post = post
        known = {name: float(value) for name, value in (known or {}).items()}
        lost = {"lost_bursts": lost_bursts} if lost_bursts else {}
        self._write(
            "start",
            target=target[:MAX_NAME],
            level=level,
            kind=kind,
            known=known,
            simulated=simulated,
            **lost,
        )

    @classmethod
    def resumed(cls, post: Callable[[Fields], None], name: str, shots: int = 0, darks: int = 0) -> Self:
        """A burst whose start, and so many shots and darks, its stream has had already."""
        burst = cls(lambda _: None, name=name)
        burst._post, burst.shots, burst.darks = post, shots, darks
        return burst

    def shot(self, frame: ArrayLike, saturated: ArrayLike | None = None) -> None:
        """Send a shot: one value for each pixel, all channels side by side.

        `saturated` is true for each pixel that the instrument knows to be full, where the values do not tell.
        """
        fields = frame_fields(frame)
        if saturated is not None:
            full = np.asarray(saturated, dtype=np.bool_)
            if full.shape != np.shape(frame):
                raise InputError(f"saturated: found shape {full.shape}, expected {np.shape(frame)}")
            if full.any():
                fields["saturated"] = np.packbits(full, bitorder="little").tobytes()
        self.shots += 1
        self._write("shot", number=self.shots, **fields)

    def dark(self, frame: ArrayLike) -> None:
        """Send a dark. Darks in a row are averaged, and serve the shots that follow."""
        self.darks += 1
        self._write("dark", number=self.darks, **frame_fields(frame))

    def stop(self, aborted: bool = False, resumable: bool = False) -> None:
        """End the burst. A `resumable` one goes on if more frames follow, and gets its result again."""
        more = {"resumable": True} if resumable else {}
        self._write("stop", shots=self.shots, darks=self.darks, aborted=aborted, **more)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self.stop(aborted=error is not None)

    def _write(self, message_type: str, **fields: object) -> None:
        self._post({"type": message_type, "burst": self.name, "time": time.time(), **fields})


def encode(take: Take, post: Callable[[Fields], None]) -> Iterator[None]:
    """Post a take's messages in their order, pausing before each shot for the caller to keep time."""
    recording, post = take.recording, take.on_its_way_to(post)
    darks = deque(sorted(recording.darks, key=lambda dark: dark[0]))
    level, marks = recording.level or "raw", recording.saturated
    with BurstWriter(
        post, take.target, level, take.kind, take.known, take.name, recording.simulated
    ) as burst:
        for shot in recording.shots:
            while darks and darks[0][0] <= burst.shots:
                burst.dark(darks.popleft()[1])
            yield
            burst.shot(shot, None if marks is None else marks[burst.shots])
        for _, dark in darks:
            burst.dark(dark)


def messages_of(take: Take) -> list[Fields]:
    """All of a take's messages at once, with no envelope."""
    messages: list[Fields] = []
    for _ in encode(take, messages.append):
        pass
    return messages


def frame_fields(frame: ArrayLike) -> Fields:
    """The keys of a message that carry a frame's pixels."""
    array = np.asarray(frame)
    if array.dtype.kind not in "iuf":
        raise InputError(f"a frame must hold real numbers, found {array.dtype}")
    dtype = array.dtype.str[1:] if array.dtype.str[1:] in DTYPES else "f8"
    data = array.astype(f"<{dtype}", copy=False).tobytes()
    return {"dtype": dtype, "data": data, "crc": zlib.crc32(data)}
