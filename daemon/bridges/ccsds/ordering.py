"""Putting one APID's packets back in the order of their 14-bit counter. It does no I/O."""

from collections import Counter, OrderedDict

from shotline.daemon.bridges.ccsds.packet import COUNTS, Packet

WINDOW = 256
"""How many packets may wait for an earlier one."""
HOLD_S = 0.5
"""How long they may wait."""


class Ordering:
    """Gives packets in order and once each, marked wherever some may be missing."""

    def __init__(self, tally: Counter[str]) -> None:
        self._tally = tally
        self._next = 0
        self._settled = self._gap = False
        self.held: dict[int, Packet] = {}
        self._passed: OrderedDict[int, int | None] = OrderedDict()  # a hash, or None for a lost packet

    def repeats(self, packet: Packet) -> bool:
        held, passed = self.held.get(packet.count), self._passed.get(packet.count)
        return held.raw == packet.raw if held else passed is not None and passed == hash(packet.raw)

    def add(self, packet: Packet) -> list[Packet]:
        """Take a packet that is no repeat, and give those that can now go on."""
        count = packet.count
        if count == self._next and self._settled and not self.held:
            self._advance(packet)
            return [packet]
        held, released = self.held.get(count), []
        started = self._settled or bool(self.held)
        if held or not started or (count - self._next) % COUNTS > 3 * WINDOW:
            if not held and self._passed.get(count, 0) is None:
                self._tally["late"] += 1
                return []
            # A restart or a long outage. This packet may itself have overtaken others.
            released = self.release(float("inf"))
            self._tally["counter jumps"] += started
            self._next, self._settled = (count - WINDOW) % COUNTS, False
        self.held[count] = packet
        return released + self.release(packet.at_s)

    def release(self, now_s: float, arrival: int = 0) -> list[Packet]:
        """The packets that are next, or have waited long enough by the time or by other APIDs' `arrival`."""
        released = []
        while self.held:
            if packet := self.held.pop(self._next, None):
                released.append(packet)
            else:
                oldest = next(iter(self.held.values()))
                if max(len(self.held), arrival - oldest.arrival) <= WINDOW and now_s - oldest.at_s <= HOLD_S:
                    break
            self._advance(packet)
        return released

    def _advance(self, packet: Packet | None) -> None:
        """Pass the next count, with its packet or as lost."""
        if packet:
            packet.after_gap, self._gap, self._settled = self._gap, False, True
        else:
            self._tally["lost"] += self._settled
            self._gap = True
        self._passed[self._next] = hash(packet.raw) if packet else None
        self._passed.move_to_end(self._next)
        if len(self._passed) > COUNTS // 2:
            self._passed.popitem(last=False)
        self._next = (self._next + 1) % COUNTS
