"""Joining packets that are in order into frames and bursts. It does no I/O."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict

import numpy as np

from shotline.daemon.bridges.ccsds.ordering import Packet
from shotline.daemon.bridges.ccsds.xtce import Definition, Values
from shotline.daemon.bridges.losses import PacketLosses
from shotline.daemon.protocol.encoder import BurstWriter
from shotline.daemon.protocol.wire import MAX_MESSAGE_BYTES, Fields

MAX_FRAME_BYTES = MAX_MESSAGE_BYTES - 4096
IDENTITY = ("BURST", "MESSAGE", "NUMBER", "PIXEL_TYPE")


class Reassembly:
    """A frame is built only from an unbroken run of segments, first to last, that agree on whose they are.

    Any other frame just uses up its number, so that the daemon reports it missing.
    """

    def __init__(
        self,
        definition: Definition,
        post: Callable[[Fields], None],
        tally: Counter[str],
        state: Fields | None = None,
    ) -> None:
        self._dialect, self._post, self._tally = definition.dialect, post, tally
        self._needed = definition.has & {"LEVEL", "KIND"}
        self._usual_type = None if "PIXEL_TYPE" in definition.has else self._dialect.pixel_type
        self._pixel_type = self._usual_type
        self._burst: BurstWriter | None = None
        self._burst_id: object = None
        self._understood = False
        self._highest = {"shot": 0, "dark": 0}
        self._head: Values | None = None
        self._data = bytearray()
        self._paused = False
        self._losses = PacketLosses(bits=definition.burst_bits)
        if state:
            self._burst = BurstWriter.resumed(post, state["name"]) if state["name"] else None
            self._burst_id, self._highest = state["id"], dict(state["highest"])
            self._understood, self._pixel_type = state["understood"], state["pixel_type"]
            self._paused, self._losses = state["paused"], PacketLosses(**state["losses"])

    @property
    def state(self) -> Fields:
        """All but the frame under way, as JSON can hold it."""
        return {
            "name": self._burst and self._burst.name,
            "id": self._burst_id,
            "highest": dict(self._highest),
            "understood": self._understood,
            "pixel_type": self._pixel_type,
            "paused": self._paused,
            "losses": asdict(self._losses),
        }

    def add(self, packet: Packet | None) -> None:
        """Take the next packet, or None for a gap."""
        if packet is None:
            self._head = None
            return
        values = packet.values
        self._losses.count(packet)
        if packet.first:
            self._head, self._data = values, bytearray()
        elif self._head and any(values.get(key, own) != own for key, own in _identity(self._head)):
            self._head = None
        if "BURST" in values and "MESSAGE" in values:
            self._account(values, packet.first)
        if values:
            self._losses.in_burst(stop=values.get("MESSAGE") == "stop")
        if self._head is None or "DATA" not in values or len(self._data) > MAX_FRAME_BYTES:
            self._head = None
            return
        self._data += values["DATA"]
        if packet.last:
            self._deliver(self._head)
            self._head = None

    def close(self, stop: Values | None = None) -> None:
        """End the open burst. With no stop it is marked incomplete."""
        self._stop(stop, resumable=False)
        self._burst, self._paused = None, False

    def pause(self) -> None:
        """Give the open burst its result, as incomplete. It goes on if more of its frames come."""
        self._stop(None, resumable=True)
        self._paused = self._burst is not None

    def _stop(self, stop: Values | None, resumable: bool) -> None:
        if (burst := self._burst) and not self._paused:
            counts = stop or {}
            burst.shots = max(self._highest["shot"], counts.get("SHOTS", 0))
            burst.darks = max(self._highest["dark"], counts.get("DARKS", 0))
            burst.stop(counts.get("ABORTED", stop is None), resumable)

    def _account(self, values: Values, first: bool) -> None:
        """Any segment shows that its burst and its frame existed."""
        message, number = values["MESSAGE"], values.get("NUMBER", 0)
        if message not in self._highest and not first:
            return
        # A number that falls back is a new burst under an old id, as after the instrument's restart.
        again = message in self._highest and 0 < number < self._highest[message] + first
        if self._burst is None or values["BURST"] != self._burst_id or message == "start" or again:
            self._open(values)
        self._paused = False
        if message == "stop":
            self.close(values)
        elif message in self._highest:
            self._highest[message] = max(self._highest[message], number)

    def _open(self, values: Values) -> None:
        self.close()
        frames, number = sum(self._highest.values()), values.get("NUMBER", 1)
        before = {"dark": number - 1, "shot": self._highest["dark"] + number - 1, "stop": frames}
        lost = self._losses.begin(values["BURST"], before.get(values["MESSAGE"]), frames)
        self._burst_id, self._highest = values["BURST"], {"shot": 0, "dark": 0}
        self._understood = self._needed <= values.keys()  # a guessed level would give wrong numbers
        self._burst = BurstWriter(
            self._post,
            values.get("TARGET", f"burst {values['BURST']}"),
            values.get("LEVEL", self._dialect.level),
            values.get("KIND", "sample"),
            values.get("KNOWN"),
            lost_bursts=lost,
        )
        self._pixel_type = values.get("PIXEL_TYPE", self._usual_type)
        self._tally["bursts"] += 1
        self._tally["lost bursts"] += lost

    def _deliver(self, head: Values) -> None:
        order = "<" if self._dialect.little_endian else ">"
        if not (pixel_type := head.get("PIXEL_TYPE", self._pixel_type)):
            return
        dtype = np.dtype(order + pixel_type)
        whole = 0 < len(self._data) <= MAX_FRAME_BYTES and len(self._data) % dtype.itemsize == 0
        if not (self._burst and self._understood and whole and head.keys() >= {"BURST", "MESSAGE", "NUMBER"}):
            return
        pixels = np.frombuffer(bytes(self._data), dtype)
        if head["MESSAGE"] == "shot":
            self._burst.shots = head["NUMBER"] - 1
            self._burst.shot(pixels)
        elif head["MESSAGE"] == "dark":
            self._burst.darks = head["NUMBER"] - 1
            self._burst.dark(pixels)
        self._tally["frames"] += 1


def _identity(values: Values) -> list[tuple[str, object]]:
    return [(key, values[key]) for key in IDENTITY if key in values]
