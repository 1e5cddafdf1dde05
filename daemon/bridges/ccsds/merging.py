"""Putting the packets of several APIDs, each with its own counter, into one order. It does no I/O."""

from collections import deque

from shotline.daemon.bridges.ccsds.ordering import HOLD_S, WINDOW
from shotline.daemon.bridges.ccsds.packet import Packet
from shotline.daemon.bridges.ccsds.reassembly import Reassembly

STOP_WAIT_S = 5.0
"""How long a stop waits for frames that it counts, and that have not come."""
MAX_WAITING = 4096
"""Starts and stops that are ahead of their frames."""


class Merging:
    """Frames set the order. Starts and stops from other APIDs are placed around them by their `BURST`.

    Attributes:
        several: whether more than one APID is in use. Frames then wait for packets that they overtook.
    """

    def __init__(self, reassembly: Reassembly) -> None:
        self.several = False
        self._reassembly = reassembly
        self._frames: dict[int, deque[Packet]] = {}
        self._edges: list[Packet] = []
        self._passed: deque[object] = deque(maxlen=2)

    def add(self, packet: Packet) -> None:
        """Take the next packet of an APID that has frames."""
        if self.several:
            self._frames.setdefault(packet.apid, deque()).append(packet)
        else:
            self._reassembly.add(packet)

    def add_edge(self, packet: Packet) -> None:
        """Take a start or a stop from another APID."""
        self._edges.append(packet)
        if len(self._edges) > MAX_WAITING:
            self._pass_edge(self._edges[0])

    def release(self, now_s: float, arrival: int, holding: bool) -> None:
        """Pass on what has waited long enough. `holding` says that frames are still being put in order."""
        while queues := [queue for queue in self._frames.values() if queue]:
            queue = queues[0] if len(queues) == 1 else min(queues, key=self._turn)
            if arrival - queue[0].arrival <= WINDOW and now_s - queue[0].at_s <= HOLD_S:
                return
            self._pass_frame(queue.popleft())
        while self._edges and not holding:
            burst = self._reassembly.burst_id
            edge = self._edge("stop", burst) or min(self._edges, key=_when)
            if now_s - edge.at_s <= (HOLD_S if self._reassembly.has_all(edge.values) else STOP_WAIT_S):
                return
            self._pass_edge(self._edge("start", edge.values["BURST"], before=edge) or edge)

    def _turn(self, queue: deque[Packet]) -> tuple[bool, float]:
        burst = self._reassembly.burst_id
        return queue[0].values.get("BURST", burst) != burst, _when(queue[0])

    def _pass_frame(self, packet: Packet) -> None:
        start = None
        if self._reassembly.opens(packet):
            burst, last = packet.values["BURST"], self._reassembly.burst_id
            if last is not None and (stop := self._edge("stop", last)):
                self._pass_edge(stop)
            start = self._edge("start", burst)
            coming = {burst} | {p.values.get("BURST") for queue in self._frames.values() for p in queue}
            for edge in sorted(self._edges, key=_when):  # of bursts that have lost all their frames
                if edge.values["BURST"] not in coming and _precedes(edge, start or packet):
                    self._pass_edge(edge)
            if start:
                self._edges.remove(start)
            self._passed.append(burst)
        self._reassembly.add(packet, start)

    def _pass_edge(self, edge: Packet) -> None:
        self._edges.remove(edge)
        values = edge.values
        closes = values["MESSAGE"] == "stop" and values["BURST"] == self._reassembly.burst_id
        if closes or values["BURST"] not in self._passed:  # else it is too late
            self._reassembly.add_edge(edge)

    def _edge(self, message: str, burst: object, before: Packet | None = None) -> Packet | None:
        for edge in self._edges:
            if (edge.values["MESSAGE"], edge.values["BURST"]) == (message, burst):
                return edge if not before or burst != self._reassembly.burst_id else None
        return None


def _when(packet: Packet) -> float:
    return float(packet.stamp().get("clock_s", packet.arrival))


def _precedes(one: Packet, other: Packet) -> bool:
    if "clock_s" in one.stamp() and "clock_s" in other.stamp():
        return _when(one) < _when(other)
    return one.arrival < other.arrival
