"""Space packets around the downlink's products, and finding the sound ones in a damaged file."""

import re
import struct
from typing import NamedTuple

from shotline.daemon.bridges.ccsds.packet import COUNTS, crc
from shotline.downlink.layout import Apid

_PRIMARY = struct.Struct(">HHH")
_SECONDARY = struct.Struct(">HHI")
HEADER_BYTES = _PRIMARY.size + _SECONDARY.size
MAX_BYTES = 8192
_HAS_SECONDARY, _UNSEGMENTED = 0x0800, 0xC000
_START = re.compile(rb"\x0d[\x00-\x08][\xc0-\xff]")
"""How a packet with one of our APIDs begins."""


class Packet(NamedTuple):
    """`seq` is that of the result that it is of, and `body` all that follows its headers."""

    apid: Apid
    seq: int
    body: bytes

    @property
    def size(self) -> int:
        return HEADER_BYTES + len(self.body)

    def to_bytes(self, journal: int, count: int) -> bytes:
        length = self.size - _PRIMARY.size - 1
        primary = _PRIMARY.pack(_HAS_SECONDARY | self.apid, _UNSEGMENTED | count % COUNTS, length)
        rest = _SECONDARY.pack(0, journal, self.seq)[2:] + self.body
        return primary + crc(primary + rest).to_bytes(2) + rest


def tag_of(journal_id: str) -> int:
    return crc(journal_id.encode())


def find_packets(data: bytes) -> tuple[list[tuple[int, Packet]], int]:
    """Each sound packet after its journal's tag, and how many bytes belong to none."""
    found, at, used = [], 0, 0
    while (match := _START.search(data, at)) and (at := match.start()) + HEADER_BYTES <= len(data):
        identity, _, length = _PRIMARY.unpack_from(data, at)
        stated, journal, seq = _SECONDARY.unpack_from(data, at + _PRIMARY.size)
        size = _PRIMARY.size + length + 1
        whole = data[at : at + size] if HEADER_BYTES <= size <= MAX_BYTES else b""
        if len(whole) == size and crc(whole[: _PRIMARY.size] + whole[_PRIMARY.size + 2 :]) == stated:
            found.append((journal, Packet(Apid(identity ^ _HAS_SECONDARY), seq, whole[HEADER_BYTES:])))
            at, used = at + size, used + size
        else:
            at += 1
    return found, len(data) - used
