"""A CCSDS space packet: its primary header and its CRC."""

from collections.abc import Callable
from typing import Any

from fastcrc import crc16

HEADER_BYTES = 6
COUNTS = 2**14
"""A packet's counter wraps here."""

crc = crc16.ibm_3740
"""CRC-16-CCITT, from 0xFFFF. It is 0 for bytes that end in their own."""

Values = dict[str, Any]
"""A packet's parameters, by the names in `ROLES`."""


class CorruptError(ValueError):
    """A packet fails its CRC, or does not fit its definition."""


class Packet:
    """Attributes:
    values: empty unless it is part of a burst.
    arrival, at_s: how many of the instrument's packets came before it, and when it came.
    after_gap: whether packets just before it may be missing.
    """

    __slots__ = ("_read_stamp", "_stamp", "after_gap", "apid", "arrival", "at_s", "count", "raw", "values")

    def __init__(
        self, raw: bytes, values: Values, stamp: Callable[[bytes], Values], arrival: int, at_s: float
    ) -> None:
        self.raw, self.values, self.arrival, self.at_s = raw, values, arrival, at_s
        self.apid, self.count = apid_of(raw), (raw[2] << 8 | raw[3]) % COUNTS
        self.after_gap = False
        self._read_stamp = stamp
        self._stamp: Values | None = None

    def stamp(self) -> Values:
        """Its time and housekeeping, which most packets are never asked for."""
        self._stamp = self._stamp or self._read_stamp(self.raw)
        return self._stamp

    @property
    def first(self) -> bool:
        return bool(self.raw[2] & 0x40)

    @property
    def last(self) -> bool:
        return bool(self.raw[2] & 0x80)


def apid_of(packet: bytes | bytearray) -> int:
    return (packet[0] & 7) << 8 | packet[1]
