"""The plain bridge's socket, which outlasts its source's connections."""

import contextlib
import time

import structlog
import zmq
from zmq.utils.monitor import recv_monitor_message

from shotline.daemon.network.addresses import Socket, allowed, bind
from shotline.daemon.network.keepalive import keep_alive
from shotline.daemon.protocol.wire import MAX_MESSAGE_BYTES, split_address
from shotline.errors import InputError

MAX_PART_BYTES = 4 * MAX_MESSAGE_BYTES
"""A larger part costs the connection. One that is only too large for the daemon costs just itself."""
TICK_MS = 100
CONNECT_MS = 3000
"""The kernel's own attempts at a host that is off come up to a minute apart."""
REDIAL_S = 0.5

log = structlog.get_logger()


class Inlet:
    """A PULL socket that listens at `address`, or else a SUB socket that connects to it."""

    def __init__(self, address: str, listen: bool, open_to_anyone: bool = False) -> None:
        host, port = split_address(address)
        self._endpoint, self._listen = f"tcp://{host}:{port}", listen
        self._connections = 0
        self._redial_at_s = float("inf")
        socket: Socket = zmq.Context.instance().socket(zmq.PULL if listen else zmq.SUB)
        socket.linger, socket.maxmsgsize = 0, MAX_PART_BYTES
        keep_alive(socket)
        self._socket = socket
        self._events = socket.get_monitor_socket(zmq.EVENT_HANDSHAKE_SUCCEEDED | zmq.EVENT_DISCONNECTED)
        self._look_at_s = 0.0
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(self.close)
            if listen:
                bind(socket, *allowed(address, open_to_anyone))
            else:
                socket.ipv6, socket.connect_timeout = host.startswith("["), CONNECT_MS
                socket.subscribe(b"")
                try:
                    socket.connect(self._endpoint)
                except zmq.ZMQError as error:
                    raise InputError(f"{address}: {error}") from None
            on_failure.pop_all()

    @property
    def has_more(self) -> bool:
        return bool(self._socket.get(zmq.EVENTS) == zmq.POLLIN)

    def receive(self) -> bytes | None:
        """A message's last part, so that a publisher may put a topic first. None after a short wait."""
        if (now_s := time.monotonic()) > self._look_at_s:
            self._look_at_s = now_s + TICK_MS / 1000
            self._watch(now_s)
        if self.has_more or self._socket.poll(TICK_MS):
            return self._socket.recv_multipart()[-1]
        return None

    def close(self) -> None:
        self._socket.disable_monitor()
        self._events.close(linger=0)
        self._socket.close()

    def _watch(self, now_s: float) -> None:
        while self._events.poll(0):
            if recv_monitor_message(self._events)["event"] == zmq.EVENT_HANDSHAKE_SUCCEEDED:
                self._connections, self._redial_at_s = self._connections + 1, float("inf")
                log.info("source connected", address=self._endpoint)
                continue
            if self._connections:
                self._connections -= 1
                log.warning("source lost", address=self._endpoint)
            if not self._listen:
                self._redial_at_s = min(self._redial_at_s, now_s + REDIAL_S)
        # ZeroMQ reconnects by itself, but not after an oversize message or a breach of its protocol.
        if now_s > self._redial_at_s and not self.has_more:
            self._redial_at_s = float("inf")
            with contextlib.suppress(zmq.ZMQError):
                self._socket.disconnect(self._endpoint)
            self._socket.connect(self._endpoint)
