"""Where space packets come from over a network: TCP connections or UDP datagrams."""

import contextlib
import select
import socket
import time
from threading import Event

import structlog

from shotline.daemon.bridges.ccsds.bridge import PacketBridge, Splitter
from shotline.daemon.bridges.outbox import Outbox
from shotline.daemon.network.addresses import allowed, listening_socket
from shotline.daemon.network.keepalive import keep_alive
from shotline.errors import InputError

CHUNK_BYTES = 2**16
MAX_CONNECTIONS = 16
TICK_S = 0.05
DRAIN_S = 2.0
"""After a stop, how long to go on reading what has arrived already."""

log = structlog.get_logger()


def listener(address: str, tcp: bool, open_to_anyone: bool = False) -> socket.socket:
    bound = listening_socket(*allowed(address, open_to_anyone), tcp)
    if not tcp:
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**22)
    return bound


def relay(bound: socket.socket, bridge: PacketBridge, outbox: Outbox, stop: Event) -> None:
    """Pass on what reaches a `listener` until `stop` is set."""
    connections: dict[socket.socket, Splitter] = {}
    deadline_s = float("inf")

    def hang_up(connection: socket.socket, now_s: float) -> None:
        connection.close()
        _feed(bridge, connections.pop(connection), b"", now_s, final=True)

    try:
        while time.monotonic() < deadline_s:
            ready = select.select([*connections, bound], [], [], TICK_S)[0]
            now_s = time.monotonic()
            if stop.is_set():
                deadline_s = min(deadline_s, now_s + DRAIN_S if ready else now_s)
            # The oldest connection first, so that one that follows it cannot overtake it.
            if connection := next((each for each in connections if each in ready), None):
                chunk = b""
                try:
                    chunk = connection.recv(CHUNK_BYTES)
                except OSError as error:
                    log.warning("source lost", reason=error.strerror)
                if not chunk or not _feed(bridge, connections[connection], chunk, now_s, final=False):
                    hang_up(connection, now_s)
            elif ready and bound.type == socket.SOCK_DGRAM:
                _feed(bridge, Splitter(bridge), bound.recv(CHUNK_BYTES), now_s, final=True)
            elif ready:
                if len(connections) == MAX_CONNECTIONS:
                    hang_up(next(iter(connections)), now_s)
                with contextlib.suppress(OSError):
                    connection, (host, *_) = bound.accept()
                    connections[connection] = Splitter(bridge)
                    keep_alive(connection)
                    log.info("source connected", host=host)
            bridge.tick(now_s)
            if outbox.due(more=bool(select.select([*connections, bound], [], [], 0)[0])):
                outbox.commit(bridge.state)
    finally:
        for connection in list(connections):
            hang_up(connection, time.monotonic())
        bridge.end(for_now=True)
        outbox.commit(bridge.state)


def _feed(bridge: PacketBridge, splitter: Splitter, chunk: bytes, now_s: float, final: bool) -> bool:
    """Whether the bytes could be read. Those that cannot must not end the bridge."""
    try:
        splitter.feed(chunk, now_s, final)
    except InputError as error:
        bridge.note("unreadable", f"giving up on a connection or datagram: {error}")
        return False
    return True
