"""The daemon's sockets, and who may do what through them."""

import time
from collections.abc import Iterator
from pathlib import Path

import structlog
import zmq
from zmq.utils import z85

from shotline.daemon.keys import RIGHTS, Right, read_allowed, read_daemon_secret
from shotline.daemon.link import Socket
from shotline.daemon.listening import allowed, bind
from shotline.daemon.protocol import MAX_MESSAGE_BYTES, WINDOW, Fields, pack

REREAD_S = 1.0

log = structlog.get_logger()


class Gate:
    """A ROUTER at `address`, and a PUB on a free port of the same host.

    With `keys`, both speak CURVE, and let nobody in unless `admit` answers for them.
    """

    def __init__(self, address: str, keys: Path | None = None, open_to_anyone: bool = False) -> None:
        ip, port = allowed(address, open_to_anyone or keys is not None, takes_keys=True)
        secret = keys and read_daemon_secret(keys)
        self._keys, self._read_at = keys, -REREAD_S
        self._listed: dict[str, frozenset[Right]] = {}
        self._keyless_rights = RIGHTS if ip.is_loopback else RIGHTS - {"control"}
        self._context: zmq.Context[Socket] = zmq.Context()
        self.authenticator = self._context.socket(zmq.REP)
        self.router, self.feed = self._context.socket(zmq.ROUTER), self._context.socket(zmq.PUB)
        self.router.maxmsgsize, self.router.rcvhwm, self.router.sndhwm = MAX_MESSAGE_BYTES, WINDOW, 64
        self.feed.maxmsgsize = 1024  # all that a subscriber sends is its subscription
        try:
            if secret:
                self.authenticator.bind("inproc://zeromq.zap.01")
            for socket, domain, where in (self.router, b"router", port), (self.feed, b"feed", "*"):
                socket.linger = 500  # long enough for the last acks, and never hanging a stop
                if secret:
                    socket.curve_secretkey, socket.curve_server = secret, True
                    # Without these, CURVE lets any client in when no authenticator runs.
                    socket.zap_domain, socket.zap_enforce_domain = domain, 1
                bind(socket, ip, where)
        except BaseException:
            self.close()
            raise

    @property
    def publish_port(self) -> int:
        return int(self.feed.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2])

    def _rights_of(self, public: str) -> frozenset[Right]:
        if self._keys and time.monotonic() > self._read_at + REREAD_S:
            self._listed, self._read_at = read_allowed(self._keys), time.monotonic()
        return self._listed.get(public, frozenset())

    def admit(self) -> None:
        """Answer one request of the ZeroMQ Authentication Protocol."""
        version, request, domain, peer, _, mechanism, *credentials = self.authenticator.recv_multipart()
        public = z85.encode(credentials[0]) if mechanism == b"CURVE" else b""
        rights = self._rights_of(public.decode())
        welcome = "read" in rights if domain == b"feed" else bool(rights)
        if not welcome:
            log.warning("key refused", address=peer.decode(), key=public.decode())
        self.authenticator.send_multipart([version, request, b"200" if welcome else b"400", b"", public, b""])

    def waiting(self) -> Iterator[tuple[bytes, bytes | None, frozenset[Right]]]:
        """Each peer with its message and its rights. A message of several parts comes as None.

        ZeroMQ takes from the peers in turn, so one that floods cannot starve another.
        """
        router = self.router
        while True:
            try:
                peer = router.recv(zmq.DONTWAIT)
            except zmq.Again:
                return
            part = router.recv(copy=False)
            rights = self._rights_of(str(part.get("User-Id"))) if self._keys else self._keyless_rights
            whole = None if part.more else part.bytes
            while part.more:
                part = router.recv(copy=False)
            yield peer, whole, rights

    def reply(self, peer: bytes, fields: Fields) -> None:
        """A ROUTER drops what a stalled peer cannot take. Acks are cumulative, and questions are repeated."""
        self.router.send(peer, zmq.SNDMORE)
        self.router.send(pack(fields))

    def publish(self, results: list[bytes]) -> None:
        for packed in results:
            self.feed.send(packed)

    def close(self) -> None:
        self._context.destroy()
