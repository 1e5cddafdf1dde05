"""Telling how many whole bursts were lost between two that arrived. It does no I/O."""

from dataclasses import dataclass

from shotline.daemon.bridges.ccsds.ordering import WINDOW
from shotline.daemon.bridges.ccsds.packet import COUNTS, Packet

MAX_LOST = 1_000_000
"""A longer step between two bursts' numbers shows that they do not count."""
MAX_FIRST = 10**9
"""A first number past this is taken for a time or a random id, until two in a row show that they count."""
NEAR = 1000
"""Ids that have not shown that they count are believed only for this long a step, or this close to 0."""
FEWEST_PACKETS = 3
"""A start, a frame and a stop."""


@dataclass
class BurstCounter:
    """Follows bursts' ids, which may count, wrap, restart or be arbitrary.

    Attributes:
        bits: the width at which they wrap, if it is known.
        counts: whether they go up by one. None until they have shown it.
    """

    bits: int | None = None
    last: int | str | None = None
    lowest: int | None = None
    counts: bool | None = None

    def advance(self, burst: int | str) -> int | None:
        """How many ids were passed over on the way to this one. None where they cannot tell."""
        last, self.last = self.last, burst
        if isinstance(burst, str):
            return None
        lowest, self.lowest = self.lowest, burst if self.lowest is None else min(burst, self.lowest)
        if not isinstance(last, int) or burst == last:
            return 0
        step = self._step(last, burst)
        if step == 1:
            self.counts = True
        if 0 < step <= MAX_LOST:
            plausible = burst < last or (abs(last) < MAX_FIRST and min(step, abs(last)) <= NEAR)
            return step - 1 if self.counts or (self.counts is None and plausible) else None
        if self.counts and step < 0 and 0 <= burst <= NEAR:  # a restart
            return burst - lowest if lowest in (0, 1) and lowest <= burst else None
        if not 0 <= burst <= 1:
            self.counts = False
        return None

    def _step(self, last: int, burst: int) -> int:
        """A fall is a wrap only from near the top to near the bottom. Any other is a restart."""
        if burst < last:
            for bits in [self.bits] if self.bits else [16, 32, 64]:
                if 0 < (step := burst + 2**bits - last) <= min(2**bits // 8, NEAR):
                    return int(step)
        return burst - last


@dataclass
class PacketLosses(BurstCounter):
    """Bursts are lost only where packets are. Where ids cannot tell how many, the answer is one or none.

    Attributes:
        sequence: the last packet's count.
        gap: packets lost since the last one of a burst.
        restarted: the packet counter has begun again within that gap.
        span: packets of the latest burst, lost ones included, and `stopped`, whether its stop came.
        usual, usual_frames: the packets and frames of the last burst whose end was seen.
        shared: the APID also carries packets that belong to no burst.
    """

    sequence: int | None = None
    gap: int = 0
    restarted: bool = False
    span: int = 0
    stopped: bool = False
    usual: int = 0
    usual_frames: int = 0
    shared: bool = False

    def count(self, packet: Packet) -> None:
        """Take each packet of the APID, in order."""
        if self.sequence is not None and (gap := (packet.count - self.sequence - 1) % COUNTS):
            if packet.count == 0 or (packet.count < WINDOW and gap > 3 * WINDOW):
                self.gap, self.restarted = packet.count, True
            else:
                self.gap += gap
        self.sequence = packet.count
        self.shared |= not packet.values

    def in_burst(self, stop: bool) -> None:
        """The packet that was counted last belongs to the burst that began last."""
        self.span += self.gap + 1
        self.gap, self.restarted, self.stopped = 0, False, stop

    def begin(self, burst: int | str, frames_before: int | None, last_frames: int) -> int:
        """How many bursts were lost before the one that the last packet opens.

        Args:
            frames_before: about how many of its frames came before that packet. None if it is the start.
            last_frames: how many frames the burst before it had.
        """
        if self.span and (self.stopped or not (self.gap or self.restarted)):
            self.usual, self.usual_frames = self.span, last_frames
        last, counted = self.last, self.counts
        skipped = self.advance(burst)
        fell = isinstance(burst, int) and isinstance(last, int) and burst < last
        if last is None or burst == last:
            lost = 0
        elif skipped is not None and self._fits(skipped, fell):
            lost = max(skipped, int(self.restarted and self._holds_a_burst(frames_before)))
        elif counted and fell and not self.restarted:
            lost = 0  # the instrument has restarted, and its packet counter went anywhere
        else:
            lost = int(self._holds_a_burst(frames_before))
        if skipped and not (self.gap or self.restarted):
            self.counts = False
        self.span = self.gap = 0
        return lost

    def _fits(self, skipped: int, fell: bool) -> bool:
        """Whether enough packets are gone for so many bursts. A long gap may hide laps of the counter."""
        if not self.counts:
            return skipped * max(self.usual / 2, 1) <= self.gap
        long = self.gap > WINDOW or self.restarted
        return (long and not fell) or skipped * min(self.usual or 1, FEWEST_PACKETS) <= self.gap

    def _holds_a_burst(self, frames_before: int | None) -> bool:
        """Whether the gap is more than the end of one burst and the beginning of the next."""
        ended = self.stopped or self.restarted
        if ended and frames_before is None and not self.shared:
            return self.gap >= FEWEST_PACKETS
        if not self.usual_frames:
            return False
        tail = 0 if ended else max(self.usual - self.span, 1)
        head = 0 if frames_before is None else 1 + (frames_before + 0.5) * self.usual / self.usual_frames
        return self.gap - tail - head >= self.usual / 2
