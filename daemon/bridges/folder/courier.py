"""Carrying many files' streams to the daemon at once, over one connection."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from typing import Self

import structlog
import zmq

from shotline.daemon.client.requests import Link
from shotline.daemon.client.sender import numbered
from shotline.daemon.network.addresses import Socket, connect
from shotline.daemon.protocol.wire import WHY_SILENT, WINDOW, Fields, split_address, unpack
from shotline.errors import DaemonError, InputError

TIMEOUT_S = 5.0
MAX_STREAMS = 32
"""To be posted between two calls of `flush`. The daemon may drop acknowledgements that come faster."""

log = structlog.get_logger()


class Courier:
    """Unlike a `Sender`, it never reconnects or sends again, so no stream can overtake one that was lost.

    It raises `DaemonError` instead. The files are still there, and the next courier asks where they stand.

    Attributes:
        refused: the streams under whose names the daemon has other messages.
    """

    def __init__(self, link: Link, source: str) -> None:
        self.refused: set[str] = set()
        self._link, self._source = link, source
        self._looked_up: dict[str, Fields] = {}
        self._unacknowledged: dict[str, range] = {}  # the numbers of each stream's messages
        self._closing = ExitStack()

    def look_up(self, streams: Sequence[str]) -> None:
        """Ask about many streams in one question, ahead of `position`."""
        self._looked_up = self._ask(streams)

    def position(self, stream: str) -> Fields:
        """The stream's last `seq`, its latest `stop`, and whether its burst is `resumable`."""
        if stream not in self._looked_up:
            self._looked_up |= self._ask([stream])
        return self._looked_up[stream]

    def post(self, stream: str, messages: Sequence[Fields], after: int = 0) -> None:
        """Send the messages that follow the first `after` of a stream. It waits only to keep the window."""
        self._looked_up.pop(stream, None)
        for seq, message in enumerate(messages, after + 1):
            while len(self._unacknowledged.get(stream, ())) >= WINDOW:
                self._receive()
            if stream in self.refused:
                return
            try:
                self._socket.send(numbered(message, self._source, stream, seq))
            except zmq.Again:
                raise self._silence() from None
            self._unacknowledged[stream] = range(self._unacknowledged.get(stream, [seq])[0], seq + 1)

    def flush(self) -> None:
        """Wait until all that was posted is on the daemon's disk, or is `refused`."""
        while self._unacknowledged:
            self._receive()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.close()

    @cached_property
    def _socket(self) -> Socket:
        socket = connect(zmq.DEALER, *split_address(self._link.address), self._link.key, again=False)
        socket.sndtimeo = socket.rcvtimeo = int(1000 * TIMEOUT_S)
        return self._closing.enter_context(socket)

    def _ask(self, streams: Sequence[str]) -> dict[str, Fields]:
        try:
            answer = self._link.ask("position", TIMEOUT_S, source=self._source, streams=streams)
        except InputError as error:  # no fault of a file's
            raise DaemonError(str(error)) from None
        return dict(zip(streams, answer["positions"], strict=True))

    def _receive(self) -> None:
        try:
            reply = unpack(self._socket.recv())
        except zmq.Again:
            raise self._silence() from None
        if reply["type"] == "error" and not reply.get("fatal"):
            raise DaemonError(f"the daemon at {self._link.address} refuses: {reply['reason']}")
        waiting = self._unacknowledged.pop(reply["stream"], None)
        if reply["type"] == "error":
            self.refused.add(reply["stream"])
            return
        if waiting and reply["seq"] < waiting[-1]:
            self._unacknowledged[reply["stream"]] = range(max(reply["seq"] + 1, waiting[0]), waiting.stop)
        if rejected := reply["rejected"]:
            log.warning(
                "the daemon rejected messages", count=len(rejected), last_reason=rejected[-1]["reason"]
            )

    def _silence(self) -> DaemonError:
        return DaemonError(f"no acknowledgement from {self._link.address} in {TIMEOUT_S:g} s. {WHY_SILENT}")
