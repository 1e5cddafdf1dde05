"""Putting one APID's packets back in the order of their 14-bit counter. It does no I/O."""

from collections import Counter, OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass

from shotline.daemon.bridges.ccsds.xtce import Values

COUNTS = 2**14
WINDOW = 256
"""How many packets may wait for an earlier one."""
HOLD_S = 0.5
"""How long they may wait."""


@dataclass(frozen=True)
class Packet:
    raw: bytes
    values: Values

    @property
    def count(self) -> int:
        return int.from_bytes(self.raw[2:4]) % COUNTS

    @property
    def first(self) -> bool:
        return bool(self.raw[2] & 0x40)

    @property
    def last(self) -> bool:
        return bool(self.raw[2] & 0x80)


class Ordering:
    """Yields packets in order and once each, with None wherever some may be missing."""

    def __init__(self, tally: Counter[str]) -> None:
        self._tally = tally
        self._next = 0
        self._settled = False
        self._held: dict[int, tuple[Packet, float]] = {}
        self._passed: OrderedDict[int, int | None] = OrderedDict()  # a hash, or None for a lost packet

    def add(self, packet: Packet, now_s: float) -> Iterator[Packet | None]:
        count = packet.count
        held = self._held.get(count)
        if self._passed.get(count) == hash(packet.raw) or (held and held[0].raw == packet.raw):
            self._tally["repeated"] += 1
            return
        started = self._settled or bool(self._held)
        if held or not started or (count - self._next) % COUNTS > 3 * WINDOW:
            if not held and self._passed.get(count, 0) is None:
                self._tally["late"] += 1
                return
            # A restart or a long outage. This packet may itself have overtaken others.
            yield from self.release(float("inf"))
            self._tally["counter jumps"] += started
            self._next, self._settled = (count - WINDOW) % COUNTS, False
        self._held[count] = packet, now_s
        yield from self.release(now_s)

    def release(self, now_s: float) -> Iterator[Packet | None]:
        """The packets that are next, or have waited long enough."""
        while self._held:
            packet = None
            if self._next in self._held:
                packet, self._settled = self._held.pop(self._next)[0], True
            elif len(self._held) > WINDOW or now_s - next(iter(self._held.values()))[1] > HOLD_S:
                self._tally["lost"] += self._settled
            else:
                return
            self._passed[self._next] = hash(packet.raw) if packet else None
            self._passed.move_to_end(self._next)
            if len(self._passed) > COUNTS // 2:
                self._passed.popitem(last=False)
            self._next = (self._next + 1) % COUNTS
            yield packet
