"""Bursts as CCSDS space packets, laid out as the example XTCE file says."""

import binascii
import contextlib
import json
import random
import socket
import struct
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np

from shotline.atomic_write import draft_of
from shotline.daemon.bridges.ccsds.dialect import LABELS
from shotline.daemon.bridges.ccsds.packet import COUNTS, crc
from shotline.daemon.protocol.wire import Fields, split_address
from shotline.errors import InputError
from shotline.instruments.take import Take
from shotline.simulator.pacing import post_shots

APID = 100
STAMPED = 0x80
"""In the byte of `KIND`: a time and housekeeping follow."""
UDP_PAUSE_S = 0.0005
"""After each datagram, because nothing else keeps UDP from overrunning its receiver."""


class Packetizer:
    """Turns a burst's messages into packets, and hands each to `write`.

    Args:
        count: the counter of the first packet.
        segment_bytes: the most pixel bytes in a packet. The default fits an Ethernet frame.
    """

    def __init__(self, write: Callable[[bytes], object], count: int = 0, segment_bytes: int = 1400) -> None:
        self._write, self._count, self._segment_bytes = write, count, segment_bytes
        self._start: Fields = {}

    def post(self, message: Fields) -> None:
        if message["type"] == "start":
            self._start = message
            texts = message["target"].encode(), json.dumps(message["known"]).encode()
            bodies = [_stamp(message) + b"".join(map(_counted, texts))]
        elif message["type"] == "stop":
            bodies = [struct.pack(">IIB", message["shots"], message["darks"], message["aborted"])]
        else:
            data = np.frombuffer(message["data"], message["dtype"]).byteswap().tobytes()
            label = struct.pack(">IB", message["number"], LABELS["PIXEL_TYPE"].index(message["dtype"]))
            step = self._segment_bytes
            bodies = [_stamp(message) + label + _counted(data[:step])]
            bodies += [label + data[at : at + step] for at in range(step, len(data), step)]
        secondary = struct.pack(
            ">IBB",
            binascii.crc32(message["burst"].encode()),
            LABELS["MESSAGE"].index(message["type"]),
            LABELS["LEVEL"].index(self._start["level"]),
        )
        kind = LABELS["KIND"].index(self._start["kind"])
        for index, content in enumerate(bodies):
            body = bytes([kind | STAMPED if index == 0 and message["type"] != "stop" else kind]) + content
            flags = (index == 0) << 14 | (index == len(bodies) - 1) << 15
            primary = struct.pack(">HHH", 0x800 | APID, flags | self._count, len(secondary + body) + 1)
            packet = primary + secondary + body
            self._count = (self._count + 1) % COUNTS
            self._write(packet + struct.pack(">H", crc(packet)))


def _stamp(message: Fields) -> bytes:
    """Its time as CUC, with 4 bytes of seconds since 1970 and 3 of fraction, and its housekeeping."""
    meta = json.dumps(message["meta"], separators=(",", ":")).encode() if message.get("meta") else b""
    return (round(float(message["time"]) * 2**24) % 2**56).to_bytes(7) + _counted(meta)


def _counted(data: bytes) -> bytes:
    return struct.pack(">H", len(data)) + data


def emit(
    takes: Iterable[Take],
    destination: str,
    rate_hz: float = 0,
    loss: float = 0,
    seed: int = 0,
    on_shot: Callable[[], None] = lambda: None,
) -> None:
    """Send bursts to `tcp://HOST:PORT`, `udp://HOST:PORT` or a file, dropping a share `loss` of packets."""
    chance = random.Random(seed)
    period_s = 1 / rate_hz if rate_hz and "://" in destination else 0.0
    with _opened(destination) as write:
        packetizer = Packetizer(lambda packet: chance.random() < loss or write(packet))
        # Catching up on more than one shot would come as a rush, in which UDP loses packets.
        post_shots(takes, packetizer.post, period_s, catch_up_s=period_s, on_shot=on_shot)


@contextlib.contextmanager
def _opened(destination: str) -> Iterator[Callable[[bytes], object]]:
    scheme, remote, address = destination.partition("://")
    if not remote:
        with draft_of(Path(destination)) as draft, draft.open("wb") as file:
            yield file.write
        return
    if scheme not in ("tcp", "udp"):
        raise InputError(f"{destination}: expected tcp://HOST:PORT, udp://HOST:PORT or a file")
    host, port = split_address(address)
    family = socket.AF_INET6 if host.startswith("[") else socket.AF_INET
    with socket.socket(family, socket.SOCK_STREAM if scheme == "tcp" else socket.SOCK_DGRAM) as link:

        def write(packet: bytes) -> None:
            link.sendall(packet)
            if scheme == "udp":
                time.sleep(UDP_PAUSE_S)

        try:
            link.settimeout(60)
            link.connect((host.strip("[]"), port))
            yield write
        except OSError as error:
            raise InputError(f"{destination}: {error}. Is `shotline bridge ccsds` listening there?") from None
