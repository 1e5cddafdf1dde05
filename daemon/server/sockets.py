"""The daemon's sockets, and who may do what through them."""

import hmac
import os
from collections.abc import Iterator
from contextlib import suppress

import structlog
import zmq
from zmq.utils import z85

from shotline.daemon.network.addresses import Socket, allowed, bind
from shotline.daemon.network.keys import (
    RIGHTS,
    Allowed,
    Right,
    make_control_secret,
    proof_of_control,
    read_daemon_secret,
)
from shotline.daemon.protocol.messages import Message, Question, Swap
from shotline.daemon.protocol.wire import MAX_MESSAGE_BYTES, WINDOW, Fields, pack
from shotline.daemon.server.options import Options
from shotline.errors import InputError

FEED_OFFSET = 1000
"""By default the feed's port is this far above the daemon's, clear of those that people give to its tools."""
CURVE_BYTES = 64
"""Room for what CURVE adds to a message, which ZeroMQ counts against the limit of its size."""
KEYLESS_RIGHTS = RIGHTS - {"control"}
NEEDS: dict[str, Right | None] = {"hello": None, "swap": "control", "position": "send"}
"""Any other question needs the right to read."""

log = structlog.get_logger()


class Gate:
    """A ROUTER at the daemon's address, and a PUB on another port of the same host.

    With keys, both speak CURVE, and let nobody in unless `admit` answers for them. Without, control is for
    those on loopback who can read a secret in the journal's folder.

    Attributes:
        greeting: what a client needs to know before it asks for control.
    """

    def __init__(self, options: Options) -> None:
        keys = options.keys
        self._ip, port = allowed(options.listen, options.open_to_anyone or keys is not None, takes_keys=True)
        secret = keys and read_daemon_secret(keys)
        self._allowed = Allowed(keys) if keys else None
        self._control = make_control_secret(options.data) if self._ip.is_loopback and not keys else None
        self.greeting = {"control_folder": os.fsencode(options.data.resolve())} if self._control else {}
        self._readers: set[str] = set()
        self._feed_is_bound = True
        self._context: zmq.Context[Socket] = zmq.Context()
        self.authenticator = self._context.socket(zmq.REP)
        self.router, self.feed = self._context.socket(zmq.ROUTER), self._context.socket(zmq.PUB)
        self.router.maxmsgsize = MAX_MESSAGE_BYTES + (CURVE_BYTES if secret else 0)
        self.router.rcvhwm, self.router.sndhwm = WINDOW, 64
        self.feed.maxmsgsize = 1024  # all that a subscriber sends is its subscription
        try:
            if secret:
                self.authenticator.bind("inproc://zeromq.zap.01")
            for socket, domain in (self.router, b"router"), (self.feed, b"feed"):
                socket.linger = 500  # long enough for the last acks, and never hanging a stop
                if secret:
                    socket.curve_secretkey, socket.curve_server = secret, True
                    # Without these, CURVE lets any client in when no authenticator runs.
                    socket.zap_domain, socket.zap_enforce_domain = domain, 1
            bind(self.router, self._ip, port)
            self.publish_port = self._bind_feed(options.feed_port, port)
        except BaseException:
            self.close()
            raise

    def _bind_feed(self, chosen: int | None, own_port: int) -> int:
        """A default that is taken gives way to the next, so that it keeps no daemon from starting."""
        if chosen:
            bind(self.feed, self._ip, chosen)
            return chosen
        first = own_port + FEED_OFFSET if own_port + 2 * FEED_OFFSET < 2**16 else own_port - FEED_OFFSET
        for port in range(first, first + 100):
            with suppress(InputError):
                bind(self.feed, self._ip, port)
                if port != first:
                    log.warning("the feed's usual port is taken. Set --feed-port", usual=first, used=port)
                return port
        raise InputError(f"no port from {first} on is free for the feed. Give --feed-port")

    def admit(self) -> None:
        """Answer one request of the ZeroMQ Authentication Protocol."""
        version, request, domain, peer, _, mechanism, *credentials = self.authenticator.recv_multipart()
        public = z85.encode(credentials[0]) if mechanism == b"CURVE" else b""
        rights = self._rights_of(public.decode())
        welcome = "read" in rights if domain == b"feed" else bool(rights)
        self.authenticator.send_multipart([version, request, b"200" if welcome else b"400", b"", public, b""])
        if not welcome:
            log.warning("key refused", address=peer.decode(), key=public.decode())
        elif domain == b"feed":
            self._readers.add(public.decode())

    def review(self) -> None:
        """End the feed of a withdrawn key. PUB cannot drop one peer, so all must be admitted anew."""
        if withdrawn := [key for key in self._readers if "read" not in self._rights_of(key)]:
            log.warning("key withdrawn", keys=withdrawn)
            if self._feed_is_bound:
                self.feed.unbind(self.feed.getsockopt_string(zmq.LAST_ENDPOINT))
            self._readers, self._feed_is_bound = set(), False
        elif not self._feed_is_bound:  # in a later turn, as ZeroMQ frees the port in its own time
            bind(self.feed, self._ip, self.publish_port)
            self._feed_is_bound = True

    def _rights_of(self, public: str) -> frozenset[Right]:
        return self._allowed.rights_of(public) if self._allowed else KEYLESS_RIGHTS

    def refusal(self, message: Message | Question | Swap, rights: frozenset[Right]) -> str | None:
        """Why a peer with these rights may not send this, if it may not."""
        if isinstance(message, Swap) and self._control:
            proof = proof_of_control(
                self._control, message.request, message.instrument, message.models, message.back
            )
            if hmac.compare_digest(proof, message.proof):
                return None
            return "you lack the right to control. Run `shotline swap` as the daemon's own user, or use keys"
        needed = NEEDS.get(message.type, "read") if isinstance(message, Question | Swap) else "send"
        if not rights or (needed and needed not in rights):
            return f"you lack the right to {needed or 'ask'}"
        return None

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
            rights = self._rights_of(str(part.get("User-Id"))) if self._allowed else KEYLESS_RIGHTS
            whole = None if part.more else part.bytes
            while part.more:
                part = router.recv(copy=False)
            yield peer, whole, rights

    def reply(self, peer: bytes, fields: Fields) -> None:
        """A ROUTER drops what a stalled peer cannot take. Acks are cumulative, and questions are repeated."""
        packed = pack(fields)  # first, so that a failure leaves no half of a message
        self.router.send(peer, zmq.SNDMORE)
        self.router.send(packed)

    def publish(self, results: list[bytes]) -> None:
        for packed in results:
            self.feed.send(packed)

    def close(self) -> None:
        self._context.destroy()
