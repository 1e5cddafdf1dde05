"""CCSDS space packets in, the sender's messages out: split, decode, order, reassemble. It does no I/O."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable
from copy import copy

from shotline.daemon.bridges.ccsds.housekeeping import Housekeeping
from shotline.daemon.bridges.ccsds.merging import Merging
from shotline.daemon.bridges.ccsds.ordering import HOLD_S, Ordering
from shotline.daemon.bridges.ccsds.packet import HEADER_BYTES, CorruptError, Packet, apid_of
from shotline.daemon.bridges.ccsds.reassembly import Reassembly
from shotline.daemon.bridges.ccsds.xtce import Definition
from shotline.daemon.protocol.wire import Fields
from shotline.errors import InputError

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
            wanted = not self._searched or not bridge.apids or apid_of(waiting) in bridge.apids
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
        if not bridge.apids and self._searched > MAX_SEARCH_BYTES:
            raise InputError(f"no packet of the XTCE definition in {MAX_SEARCH_BYTES} bytes")


class PacketBridge:
    """Args:
        post: takes the messages, as `Sender.post` does.
        silence_s: how long a burst with no stop stays open.
        state: the `state` of an earlier bridge on the same stream, to go on from.

    Attributes:
        apids: those that carry bursts.
        tally: how many packets, frames and bursts came, and how many packets had each fault.
    """

    def __init__(
        self,
        definition: Definition,
        post: Callable[[Fields], None],
        silence_s: float = 30.0,
        state: Fields | None = None,
    ) -> None:
        self.apids = set(definition.dialect.apids)
        self.checked = "CRC" in definition.has
        self.tally = Counter({"packets": 0, "frames": 0, "bursts": 0})
        self._definition, self._silence_s = definition, silence_s
        self._heard_at_s: float | None = None
        self._arrival = 0
        self._carriers: dict[str, int] = {}  # the APID of each kind of message
        self._frame_apids: set[int] = set()
        self._orderings: dict[int, Ordering] = {}
        self._housekeeping = Housekeeping()
        self._reassembly = Reassembly(definition, post, self._housekeeping, self.tally, self.note, state)
        self._merging = Merging(self._reassembly)

    @property
    def state(self) -> Fields:
        """What a later bridge needs, to go on after the messages posted so far."""
        return self._reassembly.state

    def take(self, raw: bytes, now_s: float, searching: bool = False) -> bool:
        """Take a whole packet, or raise `CorruptError`. A search passes over all but a checked one."""
        apid, chosen = apid_of(raw), self._definition.dialect.apids
        if apid == IDLE_APID:
            self.tally["idle"] += not searching
            return not searching
        decoder, values, keeps_house = self._definition.decoder(raw), {}, False
        if not chosen or apid in chosen:
            if decoder.in_burst or (decoder.continues and apid in self.apids):
                values = self._own(apid, decoder.read(raw))
                keeps_house = (
                    decoder.keeps_house and not values and not decoder.continues and apid in self.apids
                )
            elif (keeps_house := decoder.keeps_house) and not searching:
                decoder.check(raw)
        if searching and not values:
            return False
        if not values and not keeps_house:
            self.note("foreign", f"passing over packets that are not the instrument's, first on APID {apid}")
            if apid not in self._orderings:  # else it uses up a count
                return True
        elif decoder.warning and (values or "epoch" not in decoder.warning):
            self.note("partly read", decoder.warning)
        self._arrival += 1
        packet = Packet(raw, values, decoder.stamp, self._arrival, now_s)
        if values:
            self._hear(packet)
        if apid not in self._orderings:
            self._orderings[apid] = Ordering(self.tally)
            self._merging.several = len(self._orderings) > 1
        if self._orderings[apid].repeats(packet):
            self.tally["repeated"] += 1
            return True
        if keeps_house:
            self.tally["housekeeping"] += 1
            self._housekeeping.add(decoder.container, packet)
        elif values and self._frame_apids and apid not in self._frame_apids:
            self._merging.add_edge(packet)  # at once: it is placed by its BURST, not by its count
            packet = Packet(raw, {}, decoder.stamp, self._arrival, now_s)
        self._pass(self._orderings[apid].add(packet))
        if self._merging.several:
            self._release(now_s)
        return True

    def tick(self, now_s: float) -> None:
        """Let time pass."""
        self._release(now_s)
        if self._heard_at_s is None:
            self._heard_at_s = now_s
        if now_s - self._heard_at_s > HOLD_S:
            self._reassembly.settle()
        if now_s - self._heard_at_s > self._silence_s:
            self._release(float("inf"))
            self._reassembly.close()

    def end(self, for_now: bool = False) -> None:
        """End the input, and stop the open burst. A later bridge can go on with one stopped `for_now`."""
        self._release(float("inf"))
        if for_now:
            self._reassembly.pause()
        else:
            self._reassembly.close()

    def note(self, fault: str, words: str) -> None:
        """Count a fault, and tell of the first of its kind."""
        self.tally[fault] += 1
        if self.tally[fault] == 1:
            _log.warning("%s", words)

    def _own(self, apid: int, values: Fields) -> Fields:
        """Nothing, for a message that is not one of ours or that is a second instrument's."""
        if "MESSAGE" not in values:
            return values
        if (message := values["MESSAGE"]) is None:
            self.note(
                "unknown message", "passing over a MESSAGE that is no start, stop, dark or shot: see --name"
            )
            return {}
        if self._definition.dialect.apids or self._carriers.setdefault(message, apid) == apid:
            return values
        return {}

    def _hear(self, packet: Packet) -> None:
        self._heard_at_s = packet.at_s
        self.tally["packets"] += 1
        self.apids.add(packet.apid)
        if packet.values.get("FRAGMENT") == 0:
            self._reassembly.fragments(packet.apid).first_index = 0
        if packet.apid not in self._frame_apids and packet.values.get("MESSAGE") not in ("start", "stop"):
            self._frame_apids.add(packet.apid)
            for apid in self._orderings.keys() - self._frame_apids:
                for held in self._orderings[apid].held.values():
                    if held.values:
                        self._merging.add_edge(copy(held))
                        held.values = {}

    def _release(self, now_s: float) -> None:
        for ordering in self._orderings.values():
            if ordering.held:
                self._pass(ordering.release(now_s, self._arrival if self._merging.several else 0))
        holding = any(self._orderings[apid].held for apid in self._frame_apids)
        self._merging.release(now_s, self._arrival, holding)

    def _pass(self, packets: Iterable[Packet]) -> None:
        for packet in packets:
            if packet.apid in self._frame_apids:
                self._merging.add(packet)
            elif packet.values and not self._merging.several:  # no frame has come yet
                self._reassembly.add_edge(packet)
            elif packet.values:
                self._merging.add_edge(packet)
