"""The CCSDS bridge's CPU time for a frame, beside that of space-packet-parser parsing the same packets."""

import time
import warnings

import numpy as np
from space_packet_parser import XtcePacketDefinition

from shotline.daemon.bridges.ccsds.bridge import PacketBridge, Splitter
from shotline.daemon.bridges.ccsds.dialect import EXAMPLE, Dialect
from shotline.daemon.bridges.ccsds.xtce import Definition
from shotline.daemon.protocol.encoder import BurstWriter
from shotline.simulator.packets import Packetizer

FRAMES, PIXELS = 500, 6144


def main():
    packets = []
    with BurstWriter(Packetizer(packets.append).post) as burst:
        for frame in np.random.default_rng(0).integers(0, 60000, (FRAMES, PIXELS), np.uint16):
            burst.shot(frame)
    definition, library = Definition(Dialect()), XtcePacketDefinition.from_xtce(EXAMPLE)

    def bridge():
        bridge = PacketBridge(definition, lambda _: None)
        splitter = Splitter(bridge)
        for at in range(0, len(packets), 45):
            splitter.feed(b"".join(packets[at : at + 45]), 0)
        bridge.end()
        assert bridge.tally["frames"] == FRAMES

    def parse():
        with warnings.catch_warnings(action="ignore"):
            for packet in packets:
                library.parse_bytes(packet)

    ours, theirs = np.min([[microseconds(bridge), microseconds(parse)] for _ in range(5)], axis=0)
    print(
        f"bridge {ours:.0f} µs a frame, space-packet-parser alone {theirs:.0f} µs, ratio {ours / theirs:.2f}"
    )


def microseconds(work):
    began = time.process_time()
    work()
    return (time.process_time() - began) / FRAMES * 1e6


if __name__ == "__main__":
    main()
