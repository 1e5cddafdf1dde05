"""A ZeroMQ PUSH or PUB source, which may lose any message and never hears of it."""

import time
import uuid
from collections.abc import Callable
from threading import Event

import structlog
import zmq

from shotline.daemon.link import Socket, connect
from shotline.daemon.listening import allowed, bind
from shotline.daemon.messages import unpack_checked
from shotline.daemon.protocol import MAX_MESSAGE_BYTES, Fields, split_address
from shotline.instruments.errors import InputError
from shotline.instruments.recording import Level

log = structlog.get_logger()


def puller(address: str, open_to_anyone: bool = False) -> Socket:
    socket: Socket = zmq.Context.instance().socket(zmq.PULL)
    socket.maxmsgsize = MAX_MESSAGE_BYTES
    bind(socket, *allowed(address, open_to_anyone))
    return socket


def subscriber(address: str) -> Socket:
    socket = connect(zmq.SUB, *split_address(address))
    socket.subscribe(b"")
    return socket


class Mender:
    """Keeps bursts whole in form, whatever is lost, so that the daemon can tell what is missing.

    A lost frame shows in the frames' numbers, and a lost burst in the bursts'. A lost start is made up.
    """

    def __init__(self, post: Callable[[Fields], None], level: Level) -> None:
        self._post, self._level = post, level
        self._number: int | None = None
        self._name: str | None = None

    def take(self, fields: Fields) -> None:
        number, kind = fields.get("burst"), fields.get("type")
        if type(number) is not int or kind not in ("start", "dark", "shot", "stop"):
            raise InputError("expected a `type` of start, dark, shot or stop, and a whole number as `burst`")
        fields = {"time": time.time()} | fields
        if kind == "start" or number != self._number or self._name is None:
            lost = 0 if self._number is None else max(number - self._number - 1, 0)
            self._number, self._name = number, uuid.uuid4().hex[:16]
            made_up = {"type": "start", "time": time.time(), "level": self._level}
            self._post((fields if kind == "start" else made_up) | {"burst": self._name, "lost_bursts": lost})
        if kind != "start":
            self._post(fields | {"burst": self._name})
        if kind == "stop":
            self._name = None


def relay(socket: Socket, mender: Mender, stop: Event) -> None:
    """The last part of each message is taken, so that a publisher may put a topic first."""
    log.info("ready")
    while not stop.is_set():
        if socket.poll(100):
            try:
                mender.take(unpack_checked(socket.recv_multipart()[-1]))
            except InputError as error:
                log.warning("rejected", reason=str(error))
