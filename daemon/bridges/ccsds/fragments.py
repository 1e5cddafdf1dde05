"""Joining one APID's packets, in order, into the bytes of frames. It does no I/O."""

from collections.abc import Callable

from shotline.daemon.bridges.ccsds.packet import Packet, Values
from shotline.daemon.protocol.wire import MAX_MESSAGE_BYTES

MAX_FRAME_BYTES = MAX_MESSAGE_BYTES - 16384
IDENTITY = ("BURST", "MESSAGE", "NUMBER", "PIXEL_TYPE")


def placed(packet: Packet) -> bool:
    """Whether a field, and not the sequence flags, gives this packet's place in its frame."""
    return packet.raw[2] >= 0xC0 and ("OFFSET" in packet.values or "FRAGMENT" in packet.values)


class Fragments:
    """A frame is built only from an unbroken run of packets that agree on whose they are, and leave no hole.

    Args:
        deliver: takes a frame's first packet and its bytes.
        pixel_bytes: tells a pixel's size from a first packet's values.
        pixels: in a frame, if that is known.
        note: takes a kind of fault, and words for it.

    Attributes:
        first_index: a frame's first `FRAGMENT`.
    """

    def __init__(
        self,
        deliver: Callable[[Packet, bytes], None],
        pixel_bytes: Callable[[Values], int],
        pixels: int | None,
        note: Callable[[str, str], None],
    ) -> None:
        self._note = note
        self._deliver, self._pixel_bytes, self._pixels = deliver, pixel_bytes, pixels
        self.first_index = 1
        self._parts: list[Packet] = []
        self._identity: list[tuple[str, object]] = []
        self._bytes = 0
        self._usual_bytes: int | None = None
        self._unfragmented = False

    def goes_on(self, packet: Packet) -> bool:
        """Whether this packet can be more of the frame under way."""
        values = packet.values
        for key, own in self._identity:
            if values.get(key, own) != own:
                return False
        if not packet.first or not self._parts:
            return bool(self._parts)
        return placed(packet) and placed(self._parts[0]) and _place(packet) != _place(self._parts[0])

    def begins(self, packet: Packet) -> bool:
        """Whether this packet is its frame's first."""
        if not placed(packet):
            return packet.first
        return _place(packet) == (0 if "OFFSET" in packet.values else self.first_index)

    def add(self, packet: Packet) -> None:
        """Take a packet with `DATA`. The frame under way must be ended first, unless this one `goes_on`."""
        values, by_field = packet.values, placed(packet)
        if not self._parts:
            if not packet.first or values.get("MESSAGE") in ("start", "stop"):
                return
            self._identity = [(key, values[key]) for key in IDENTITY if key in values]
        self._parts.append(packet)
        self._bytes += len(values["DATA"])
        if self._bytes > MAX_FRAME_BYTES or len(self._parts) > 2**16:
            self._take()
        elif not by_field:
            if packet.last:
                parts = self._take()
                self._deliver(parts[0], b"".join([part.values["DATA"] for part in parts]))
        elif self._unfragmented and self._stands_alone():
            self._deliver(self._take()[0], values["DATA"])
        elif self._complete(values) and (len(self._parts) > 1 or self.begins(packet)):
            self._join()

    def end(self, sure: bool = False, gap: bool = False) -> None:
        """No more of this frame comes. Unless it is `sure` that none was lost, it needs the usual size."""
        if not self._parts:
            return
        head = self._parts[0].values
        told = self._pixels or head.keys() & {"FRAME_BYTES", "FRAGMENTS", "LAST", "MORE"}
        unknown = self._usual_bytes is None and not gap
        if sure and not self._parts[0].after_gap and self._stands_alone():
            self._unfragmented, self._usual_bytes = True, self._bytes
            self._deliver(self._take()[0], head["DATA"])
        elif placed(self._parts[0]) and not told and (sure or unknown or self._bytes == self._usual_bytes):
            self._join()
        else:
            self._take()

    def settle(self) -> None:
        """The link is quiet, so a frame of the usual size need not wait for the next."""
        if self._parts and placed(self._parts[0]) and self._bytes == self._usual_bytes:
            self.end()

    def _stands_alone(self) -> bool:
        """Whether the frame is one packet of the right size, whose `OFFSET` must mean something else."""
        packet = self._parts[0]
        if len(self._parts) > 1 or not placed(packet) or self.begins(packet) or "FRAGMENTS" in packet.values:
            return False
        return self._bytes == (self._size(packet.values) or self._usual_bytes or self._bytes)

    def _size(self, head: Values) -> int | None:
        return head.get("FRAME_BYTES") or (self._pixels and self._pixels * self._pixel_bytes(head))

    def _complete(self, values: Values) -> bool:
        head = self._parts[0].values
        if size := self._size(head):
            return self._bytes >= size
        if "FRAGMENTS" in head:
            return len(self._parts) >= int(head["FRAGMENTS"])
        return bool(values.get("LAST") or not values.get("MORE", True))

    def _join(self) -> None:
        if not all(map(placed, parts := self._take())):
            return
        parts.sort(key=_place)
        head, places, starts = parts[0].values, [_place(part) for part in parts], [0]
        for part in parts[:-1]:
            starts.append(starts[-1] + len(part.values["DATA"]))
        if "OFFSET" in head:  # in bytes or in pixels
            whole = starts in (places, [place * self._pixel_bytes(head) for place in places])
        else:
            whole = places == list(range(self.first_index, self.first_index + len(parts)))
        data = b"".join([part.values["DATA"] for part in parts])
        size = self._size(head) or len(data)
        if whole and starts[-1] < size:  # only the last fragment may be padded
            self._usual_bytes = size
            self._deliver(parts[0], data[:size])
        elif len(parts) > 1 and not any(part.after_gap for part in parts):
            self._note(
                "misplaced fragments",
                f"a frame is missing: its fragments' places begin {places[:3]}, "
                f"expected {starts[:3]} in bytes, the same in pixels, or an index as --name FRAGMENT",
            )

    def _take(self) -> list[Packet]:
        parts, self._parts, self._bytes, self._identity = self._parts, [], 0, []
        return parts


def _place(packet: Packet) -> int:
    return int(packet.values["OFFSET" if "OFFSET" in packet.values else "FRAGMENT"])
