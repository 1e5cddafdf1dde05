"""CCSDS space packets in, the sender's messages out: split, decode, order, reassemble. It does no I/O."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable

from shotline.daemon.bridges.ccsds.ordering import Ordering, Packet
from shotline.daemon.bridges.ccsds.reassembly import Reassembly
from shotline.daemon.bridges.ccsds.xtce import CorruptError, Definition
from shotline.daemon.protocol.wire import Fields
from shotline.errors import InputError

HEADER_BYTES = 6
IDLE_APID = 0x7FF
MAX_SEARCH_BYTES = 2**17
"""How far to look for a first good packet in bytes that are not packets. Twice the largest packet."""

_log = logging.getLogger("shotline")


class Splitter:
    """Cuts one connection, datagram or file into packets."""

    def __init__(self, bridge: "PacketBridge") -> None:
        self._bridge = bridge
        self._bytes = bytearray()
        self._searched = 0

    def feed(self, chunk: bytes, now_s: float, final: bool = False) -> None:
        """After a corrupt packet, whose length may be wrong too, search byte by byte for a good one."""
        bridge, waiting = self._bridge, self._bytes
        waiting += chunk
        while len(waiting) > HEADER_BYTES:
            size = HEADER_BYTES + 1 + int.from_bytes(waiting[4:6])
            wanted = not self._searched or bridge.apid in (None, _apid(waiting))
            try:
                if waiting[0] >> 5 or not wanted:
                    raise CorruptError("its header is not a space packet's")
                if size > len(waiting):
                    if not final:
                        return
                    raise CorruptError(f"it is cut short at {len(waiting)} of {size} bytes")
                if not bridge.take(bytes(waiting[:size]), now_s, searching=bool(self._searched)):
                    raise CorruptError("it is not the instrument's")
            except CorruptError as error:
                self._skip(error)
            else:
                self._searched = 0
                del waiting[:size]

    def _skip(self, error: CorruptError) -> None:
        bridge = self._bridge
        if not self._searched:
            bridge.note("corrupt", f"a packet is corrupt: {error}")
        self._searched += 1
        del self._bytes[0]
        if not bridge.checked:
            self._bytes.clear()
            raise InputError(f"a packet is corrupt ({error}), and with no CRC the next one cannot be found")
        if bridge.apid is None and self._searched > MAX_SEARCH_BYTES:
            raise InputError(f"no packet of the XTCE definition in {MAX_SEARCH_BYTES} bytes")


class PacketBridge:
    """Args:
        post: takes the messages, as `Sender.post` does.
        apid: the instrument's. Default: that of the first packet with our parameters.
        silence_s: how long a burst with no stop stays open.
        state: the `state` of an earlier bridge on the same stream, to go on from.

    Attributes:
        tally: how many packets, frames and bursts came, and how many packets had each fault.
    """

    def __init__(
        self,
        definition: Definition,
        post: Callable[[Fields], None],
        apid: int | None = None,
        silence_s: float = 30.0,
        state: Fields | None = None,
    ) -> None:
        self.apid = apid
        self.checked = "CRC" in definition.has
        self.tally = Counter({"packets": 0, "frames": 0, "bursts": 0})
        self._definition, self._silence_s = definition, silence_s
        self._heard_at_s: float | None = None
        self._ordering = Ordering(self.tally)
        self._reassembly = Reassembly(definition, post, self.tally, state)

    @property
    def state(self) -> Fields:
        """What a later bridge needs, to go on after the messages posted so far."""
        return self._reassembly.state

    def take(self, packet: bytes, now_s: float, searching: bool = False) -> bool:
        """Take a whole packet, or raise `CorruptError`. A search passes over all but a checked one."""
        apid = _apid(packet)
        values = self._definition.read(packet) if apid != IDLE_APID and self.apid in (None, apid) else None
        if values:
            self.apid, self._heard_at_s = apid, now_s
            self.tally["packets"] += 1
        elif searching:
            return False
        if apid == self.apid:  # housekeeping on this APID uses up counts too
            self._pass(self._ordering.add(Packet(packet, values or {}), now_s))
        if apid == IDLE_APID:
            self.tally["idle"] += 1
        elif not values:
            self.note("foreign", f"passing over packets that are not the instrument's, first on APID {apid}")
        return True

    def tick(self, now_s: float) -> None:
        """Let time pass."""
        self._pass(self._ordering.release(now_s))
        if self._heard_at_s is None:
            self._heard_at_s = now_s
        if now_s - self._heard_at_s > self._silence_s:
            self._reassembly.add(None)
            self._reassembly.close()

    def end(self, for_now: bool = False) -> None:
        """End the input, and stop the open burst. A later bridge can go on with one stopped `for_now`."""
        self._pass(self._ordering.release(float("inf")))
        self._reassembly.add(None)
        if for_now:
            self._reassembly.pause()
        else:
            self._reassembly.close()

    def note(self, fault: str, words: str) -> None:
        """Count a fault, and tell of the first of its kind."""
        self.tally[fault] += 1
        if self.tally[fault] == 1:
            _log.warning("%s", words)

    def _pass(self, packets: Iterable[Packet | None]) -> None:
        for packet in packets:
            self._reassembly.add(packet)


def _apid(packet: bytes | bytearray) -> int:
    return int.from_bytes(packet[:2]) & 0x7FF
