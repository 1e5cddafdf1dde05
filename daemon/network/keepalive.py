"""Noticing a source that went without a word, as one does that loses power.

The kernel's probes do it. ZeroMQ's own heartbeats can abort the process on a socket that is stalled.
"""

import socket

from shotline.daemon.network.addresses import Socket

IDLE_S = 4
INTERVAL_S = 2
PROBES = 3


def keep_alive(connection: socket.socket | Socket) -> None:
    """A ZeroMQ socket needs this before it binds or connects."""
    if isinstance(connection, socket.socket):
        idle = getattr(socket, "TCP_KEEPIDLE", None) or vars(socket)["TCP_KEEPALIVE"]  # as macOS names it
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        connection.setsockopt(socket.IPPROTO_TCP, idle, IDLE_S)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL, INTERVAL_S)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPCNT, PROBES)
    else:
        connection.tcp_keepalive, connection.tcp_keepalive_idle = 1, IDLE_S
        connection.tcp_keepalive_intvl, connection.tcp_keepalive_cnt = INTERVAL_S, PROBES
        connection.tcp_maxrt = 1000 * (IDLE_S + PROBES * INTERVAL_S)  # no probe goes while data is unanswered
