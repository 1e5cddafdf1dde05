"""The instrument's end: it keeps every message until the daemon has it on disk."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Self

import zmq

from shotline.daemon.client.spool import DiskSpool, OpenBurst, Spool
from shotline.daemon.network.addresses import connect
from shotline.daemon.network.keys import read_client_key
from shotline.daemon.protocol.encoder import BurstWriter, When
from shotline.daemon.protocol.wire import (
    DEFAULT_ADDRESS,
    MAX_MESSAGE_BYTES,
    MAX_NAME,
    VERSION,
    WHY_SILENT,
    WINDOW,
    Fields,
    pack,
    split_address,
    unpack,
)
from shotline.errors import DaemonError, InputError
from shotline.instruments.recording import Level
from shotline.instruments.take import Kind

RESEND_S = 1.0
TICK_S = 0.01
HURRY_S = 1e-4
"""A frame that follows the last so closely has been waiting for the spool's disk."""
HURRY_ALONE, HURRY_GROUP = 4, 32
"""Of such frames in a row, the first few are sent at once, and the others in groups or at the next tick."""

_log = logging.getLogger("shotline")


class StreamReusedError(DaemonError):
    """The daemon has other messages under this stream's name and numbers, and takes no more of it."""


def numbered(fields: Fields, source: str, stream: str, seq: int) -> bytes:
    """A message in its envelope, as it is sent."""
    packed = pack({**fields, "v": VERSION, "source": source, "stream": stream, "seq": seq})
    if len(packed) > MAX_MESSAGE_BYTES:
        raise InputError(f"a message of {len(packed)} bytes is over the limit of {MAX_MESSAGE_BYTES}")
    return packed


class Sender:
    """Sends bursts to the daemon, through its restarts. Leaving the `with` block waits for the last ack.

    Args:
        source: the instrument's name. The daemon keeps drift by source.
        stream: names this run. The daemon ignores the messages that it has had under the same name. If
            they differ from those, `post`, `flush` and the end of the block raise `StreamReusedError`.
        key: a client's key file, for a daemon with keys. By default, the file that SHOTLINE_KEY names.
        spool: a folder that keeps the waiting messages through a crash of this process. The next sender
            on that folder goes on with the same stream, and delivers them.
        spool_bytes: how much may wait for the daemon. A laser cannot wait, so past this a frame is dropped,
            counted in `dropped`, and reported missing by the daemon.
        block: wait for room in the spool instead, as a source that reads files can.
        timeout_s: how long any wait may go without an acknowledgement before it raises `DaemonError`.

    Attributes:
        rejected: how many messages the daemon has rejected, and `reason`, why it rejected the latest.
        interrupted: the burst that the last sender on this `spool` left open, if any. Unless you `resume`
            it, it ends as incomplete at the next burst or at the end of the `with` block.
    """

    def __init__(
        self,
        address: str = DEFAULT_ADDRESS,
        source: str = "instrument",
        *,
        stream: str | None = None,
        key: str | Path | None = None,
        spool: str | Path | None = None,
        spool_bytes: int = 256 * 2**20,
        block: bool = False,
        timeout_s: float = 60.0,
    ) -> None:
        if not 0 < len(source) <= MAX_NAME:
            raise InputError(f"a source's name must have 1 to {MAX_NAME} characters")
        self.address = address
        self.dropped = 0
        self.rejected = 0
        self.reason = ""
        self._spool_bytes, self._block, self._timeout_s = spool_bytes, block, timeout_s
        self._refusal = ""
        self._fatal = ""
        self._sent = 0
        self._on_the_way = 0
        self._window = WINDOW
        self._resend_at = 0.0
        self._on_disk, self._posted_at, self._hurried = spool is not None, 0.0, 0
        self._socket = connect(zmq.DEALER, *split_address(address), read_client_key(key))
        try:
            self._spool = Spool(stream) if spool is None else DiskSpool(Path(spool), source, stream)
        except InputError:
            self._socket.close()
            raise
        self.interrupted: OpenBurst | None = self._spool.burst
        self._source = source
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._tend, name="shotline-sender", daemon=True)
        self._thread.start()

    def burst(
        self,
        target: str = "",
        level: Level = "raw",
        kind: Kind = "sample",
        known: Mapping[str, float] | None = None,
        *,
        meta: Mapping[str, object] | None = None,
        time: When | None = None,
    ) -> BurstWriter:
        """Start a burst, whose arguments `BurstWriter` explains. A sender has one open at a time."""
        return BurstWriter(self.post, target, level, kind, known, meta=meta, time=time)

    def resume(self) -> BurstWriter:
        """Go on with the `interrupted` burst, under its name and from its next numbers."""
        if (burst := self.interrupted) is None:
            raise InputError("there is no interrupted burst to resume")
        self.interrupted = None
        return BurstWriter.resumed(self.post, burst.name, burst.shots, burst.darks)

    def post(self, fields: Fields) -> None:
        """Number a message and send it. Raises `OSError` if a spool on disk cannot take it."""
        if self.interrupted:
            self.resume().stop(aborted=True)
        # The daemon's commit of each frame by itself would slow the spool's, where they share a disk.
        in_hurry = self._on_disk and "data" in fields and time.perf_counter() < self._posted_at + HURRY_S
        self._hurried = self._hurried + 1 if in_hurry else 0
        with self._lock:
            self._add(fields, self._spool.keep)
            if self._hurried < HURRY_ALONE:
                self._transmit()
            elif self._hurried % HURRY_GROUP == 0:
                self._exchange()
        self._posted_at = time.perf_counter()

    def stage(self, fields: Fields) -> None:
        """Number a message, which is sent after the next `commit`. On disk, many then share one sync."""
        with self._lock:
            self._add(fields, self._spool.add)

    def commit(self, note: Fields) -> None:
        """Keep the staged messages and the `note` in one step, and send the messages.

        Raises `OSError` if the disk cannot take them. They then stay in memory: call it again now and then,
        and they are sent once the disk has room or the daemon has all that is on it.
        """
        with self._lock:
            try:
                self._spool.commit(note)
            finally:
                self._transmit()

    @property
    def note(self) -> Fields:
        """That of the last `commit` on this `spool`, by this sender or an earlier one."""
        return self._spool.note

    @property
    def posted(self) -> int:
        """Messages in the stream so far, with those of earlier senders on the same `spool`."""
        with self._lock:
            return self._spool.last

    @property
    def pending_bytes(self) -> int:
        """The size of the messages that are not acknowledged yet."""
        return self._spool.bytes

    @property
    def pending(self) -> int:
        """Messages that are not acknowledged yet."""
        return len(self._spool.messages)

    def flush(self, timeout_s: float | None = None) -> None:
        """Wait until the daemon has everything on disk."""
        with self._lock:
            self._wait(lambda: not self._spool.messages, timeout_s or self._timeout_s)

    def check(self) -> None:
        """Raise `StreamReusedError` if the daemon has refused the stream for good."""
        if self._fatal:
            raise StreamReusedError(
                f"the daemon at {self.address} refuses the stream {self._spool.stream} for good, so "
                f"{self.pending} messages are not delivered: {self._fatal}"
            )

    def close(self) -> None:
        """Stop at once. Call `flush` first to lose nothing."""
        self._closed.set()
        self._thread.join()
        self._socket.close()
        self._spool.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        try:
            if error is None:
                if self.interrupted:
                    self.resume().stop(aborted=True)
                self.flush()
            else:
                with contextlib.suppress(DaemonError):
                    self.flush(2 * RESEND_S)
        finally:
            self.close()
        if self.rejected:
            _log.warning("the daemon rejected %d messages, the last because: %s", self.rejected, self.reason)

    def _add(self, fields: Fields, add: Callable[[Fields, bytes | None], None]) -> None:
        spool, size = self._spool, len(data) if isinstance(data := fields.get("data"), bytes) else 0
        self.check()
        if size and spool.messages and spool.bytes + size > self._spool_bytes:
            if not self._block:
                self.dropped += 1
                add(fields, None)
                return
            self._wait(lambda: not spool.messages or spool.bytes + size <= self._spool_bytes, self._timeout_s)
        add(fields, numbered(fields, self._source, spool.stream, spool.last + 1))

    def _tend(self) -> None:
        """Keep resending while the caller is busy with other things."""
        while not self._closed.wait(TICK_S):
            with self._lock:
                self._exchange()

    def _wait(self, done: Callable[[], bool], timeout_s: float) -> None:
        acked, deadline = self._spool.acked, time.monotonic() + timeout_s
        self._exchange()
        while not done():
            self.check()
            # A new connection takes nothing at first, and no answer comes until it has.
            held_up = self._on_the_way < min(self._spool.sendable, self._window)
            self._socket.poll(int(TICK_S * 1000), zmq.POLLIN | zmq.POLLOUT if held_up else zmq.POLLIN)
            self._exchange()
            if self._spool.acked > acked:
                acked, deadline = self._spool.acked, time.monotonic() + timeout_s
            elif time.monotonic() > deadline:
                raise DaemonError(
                    f"no acknowledgement from {self.address} in {timeout_s:g} s, so "
                    f"{len(self._spool.messages)} messages are not delivered. {self._refusal or WHY_SILENT}"
                )

    def _exchange(self) -> None:
        while not self._fatal and self._socket.poll(0):
            reply = unpack(self._socket.recv())
            if reply["type"] == "ack":
                self._acknowledge(reply)
            elif reply.get("fatal"):
                self._fatal = reply["reason"]
            elif reply["type"] == "error":
                if reply["reason"] != self._refusal:
                    _log.warning("the daemon at %s refuses: %s", self.address, reply["reason"])
                self._refusal = reply["reason"]
        if time.monotonic() > self._resend_at:
            self._on_the_way = 0
        self._transmit()

    def _acknowledge(self, ack: Fields) -> None:
        self._window, self._refusal = ack["window"], ""
        for rejection in ack["rejected"]:
            self.rejected, self.reason = self.rejected + 1, rejection["reason"]
        # Past what this sender has sent, an ack speaks of another sender's messages.
        while self._spool.acked < min(ack["seq"], self._sent):
            self._spool.release()
            self._on_the_way = max(self._on_the_way - 1, 0)
            self._resend_at = time.monotonic() + RESEND_S
        if ack["seq"] < self._spool.acked:
            # The daemon has another journal now, and waits for messages that are gone from the spool.
            skip = numbered({"type": "skip"}, self._source, self._spool.stream, self._spool.acked)
            with contextlib.suppress(zmq.Again):
                self._socket.send(skip, zmq.DONTWAIT)

    def _transmit(self) -> None:
        if self._fatal:
            return
        if self._on_the_way == 0:
            self._resend_at = time.monotonic() + RESEND_S
        with contextlib.suppress(zmq.Again):
            while self._on_the_way < min(self._spool.sendable, self._window):
                self._socket.send(self._spool.messages[self._on_the_way], zmq.DONTWAIT)
                self._on_the_way += 1
                self._sent = max(self._sent, self._spool.acked + self._on_the_way)
