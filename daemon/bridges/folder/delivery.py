"""Sending the part of a file that the daemon lacks.

A file's stream is named after the file and its first shot. Each stop is resumable, and its note says which
messages the stream holds. So the daemon alone tells whether a file is known, has grown or was overwritten.
"""

import hashlib
import os
from dataclasses import dataclass, field, replace

from shotline.arrays import Counts
from shotline.daemon.bridges.folder.courier import Courier
from shotline.daemon.bridges.folder.ledger import Entry
from shotline.daemon.protocol.encoder import messages_of
from shotline.daemon.protocol.wire import Fields, pack
from shotline.instruments.recording import Recording
from shotline.instruments.take import Take

MAX_PAUSE_S = 240.0
"""Within a burst, the daemon takes a step of 300 s for a clock jump. A file's pauses are no such thing."""


@dataclass
class Delivery:
    """Args:
        file: its name within the folder.
        target: for its burst, unless it is a table of samples.

    Attributes:
        shots: how many were posted.
    """

    courier: Courier
    file: str
    target: str
    recording: Recording
    shots: int = field(default=0, init=False)
    _fresh: str | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self.digest, self._first_digest = digest(self.recording.shots), digest(self.recording.shots[:1])
        self._first_stream, self._whole_stream = self._nth_stream(0), self._stream(self.digest)

    @property
    def to_look_up(self) -> tuple[str, str]:
        """The streams that `post` asks about, if the file is new."""
        return self._first_stream, self._whole_stream

    @property
    def is_refused(self) -> bool:
        """Whether the daemon has not taken what was posted. It is known after the courier's `flush`."""
        return self._fresh in self.courier.refused

    def post(self, listed: Entry | None) -> None:
        """Post what is new. `listed` is what the ledger has of a file of this name."""
        shots = self.recording.shots
        is_listed = listed and digest(shots[: listed.shots]) == listed.digest
        sent = min(max(listed.shots, 0), len(shots)) if listed and is_listed else 0
        positions, fresh = self._streams()
        stopped = [stream for stream, position in positions.items() if position["stop"]]
        skip = (
            0 if stopped and not self.recording.targets else sent
        )  # new rows may reorder a table's messages
        for stream in reversed(stopped):
            if (rest := self._rest(stream, stop := positions[stream]["stop"])) is not None:
                if not rest or self._resume(stream, rest):
                    return
                # If the daemon has deleted the burst's frames, the new shots make a burst of their own.
                position = self.courier.position(stream)
                is_deleted = not position["resumable"] and position["seq"] == stop["seq"]
                skip = len(shots) - _shots(rest) if is_deleted else 0
                break
        if skip == len(shots) or (not positions and self._sent_in_one_piece()):
            return
        for stream in reversed(positions):
            # With no stop, its sender was cut short, in this file or in one that began like it.
            if stream not in stopped and self._is_taken(stream, self._messages(stream, skip)[0]):
                return
        messages = self._messages(fresh, skip)[0]
        self._fresh, self.shots = fresh, _shots(messages)
        self.courier.post(fresh, messages)

    def _resume(self, stream: str, rest: list[Fields]) -> bool:
        """Go on after a stream's stop, if the daemon can."""
        position = self.courier.position(stream)
        stop, is_new_burst = position["stop"], rest[0]["type"] == "start"
        if not (is_new_burst or position["resumable"] or position["seq"] > stop["seq"]):
            return False
        if not is_new_burst and not rest[0].get("dated"):
            then = min(max(rest[0]["time"], stop["time"]), stop["time"] + MAX_PAUSE_S)
            rest = [message | {"time": then} for message in rest]
        return self._is_taken(stream, rest, after=stop["seq"])

    def _is_taken(self, stream: str, messages: list[Fields], after: int = 0) -> bool:
        """Post to a stream that may hold another file, and wait for the outcome."""
        self.courier.post(stream, messages, after)
        self.courier.flush()
        # A connection that begins in mid-stream may be acknowledged before all its repeats are compared.
        if (self.courier.position(stream)["stop"] or {}).get("note") != messages[-1]["note"]:
            return False
        self.shots = _shots(messages)
        return True

    def _streams(self) -> tuple[dict[str, Fields], str]:
        """The streams of files with this name and first shot, oldest first, and the name for the next."""
        positions: dict[str, Fields] = {}
        stream = self._first_stream
        while (position := self.courier.position(stream))["seq"]:
            positions[stream] = position
            stream = self._nth_stream(len(positions))
        return positions, stream

    def _sent_in_one_piece(self) -> bool:
        """Journals may hold a file under a stream that is named after all its shots, with no note."""
        seq = self.courier.position(self._whole_stream)["seq"]
        return bool(seq) and seq == len(self._messages(self._whole_stream, 0)[0])

    def _nth_stream(self, number: int) -> str:
        return self._stream(f"{self._first_digest} {number}")

    def _stream(self, contents: str) -> str:
        return hashlib.sha256(f"{self.file!r} {contents}".encode()).hexdigest()[:16]

    def _rest(self, stream: str, stop: Fields) -> list[Fields] | None:
        """The messages that are to follow a stop. None if the file does not begin with what came before."""
        skip = (note := stop.get("note") or "").partition(" ")[0]
        if not skip.isdecimal() or int(skip) >= len(self.recording.shots):
            return None
        messages, notes = self._messages(stream, int(skip))
        if note not in notes:
            return None
        rest = messages[notes.index(note) + 1 :]
        return rest[1:] if rest[0]["type"] == "stop" else rest

    def _messages(self, stream: str, skip: int) -> tuple[list[Fields], list[str]]:
        """All messages after `skip` shots, and for each the note of a stop that would follow it."""
        messages: list[Fields] = []
        for number, (target, burst) in enumerate(_after(self.recording, skip).bursts(self.target)):
            messages += messages_of(Take(_legible(target), burst, name=f"{stream}-{number}"))
        so_far, notes = hashlib.sha256(self.recording.shots[:skip].tobytes()), []
        for message in messages:
            if message["type"] != "stop":
                # Housekeeping moves from the burst to its shots when a new row differs from the others.
                frame = {key: value for key, value in message.items() if key not in ("meta", "dated")}
                so_far.update(pack(frame | {"time": None}))
            notes.append(f"{skip} {so_far.hexdigest()[:32]}")
            if message["type"] == "stop":
                message.update(resumable=True, note=notes[-1])
        return messages, notes


def digest(shots: Counts) -> str:
    return hashlib.sha256(shots.tobytes()).hexdigest()[:16]


def _shots(messages: list[Fields]) -> int:
    return sum(message["type"] == "shot" for message in messages)


def _legible(name: str) -> str:
    """A file's name may be any bytes, and a message holds only UTF-8."""
    try:
        name.encode()
    except UnicodeEncodeError:
        return os.fsencode(name).decode("latin-1")
    return name


def _after(recording: Recording, sent: int) -> Recording:
    """The shots that a file has gained, with the darks that serve them."""
    if not sent:
        return recording
    serving = max((at for at, _ in recording.darks if at <= sent), default=0)
    darks = [(max(at - sent, 0), dark) for at, dark in recording.darks if at >= serving]
    return replace(recording.part(slice(sent, None)), darks=darks)
