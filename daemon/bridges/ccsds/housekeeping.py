"""The latest housekeeping packets, for the shots that follow them. It does no I/O."""

from bisect import bisect_right, insort
from operator import attrgetter

from shotline.daemon.bridges.ccsds.packet import Packet, Values

KEPT = 4096
"""Packets of each container."""
STALE_S = 600.0


class Housekeeping:
    def __init__(self) -> None:
        self._by_clock: dict[str, list[tuple[float, int, Values]]] = {}
        self._by_arrival: dict[str, list[Packet]] = {}

    def add(self, container: str, packet: Packet) -> None:
        stamp = packet.stamp()
        stamp["meta"].pop("spacecraft_clock_s", None)
        arrived = self._by_arrival.setdefault(container, [])
        arrived.append(packet)
        del arrived[:-KEPT]
        if "clock_s" in stamp:
            timed = self._by_clock.setdefault(container, [])
            insort(timed, (stamp["clock_s"], packet.arrival, stamp["meta"]))
            if len(timed) > KEPT:  # the end that is further from now, since a clock may restart
                del timed[0 if stamp["clock_s"] > timed[KEPT // 2][0] else -1]

    def at(self, packet: Packet) -> Values:
        """Of each container, the last before this packet: by their clocks, or else by their arrival."""
        meta: Values = {}
        clock_s = packet.stamp().get("clock_s")
        for container, arrived in self._by_arrival.items():
            if clock_s is not None and (timed := self._by_clock.get(container)):
                index = bisect_right(timed, clock_s, key=lambda entry: entry[0])
                if index and clock_s - timed[index - 1][0] <= STALE_S:
                    meta |= timed[index - 1][2]
            elif index := bisect_right(arrived, packet.arrival, key=attrgetter("arrival")):
                meta |= arrived[index - 1].stamp()["meta"]
        return meta
