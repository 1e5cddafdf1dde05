"""A bridge's messages on their way to the daemon: on disk first, many to a sync."""

import contextlib
import hashlib
import re
import shutil
import sys
import time
from pathlib import Path
from threading import Event
from typing import Self

import platformdirs
import structlog

from shotline.daemon.client.sender import TICK_S, Sender, StreamReusedError
from shotline.daemon.protocol.wire import WHY_SILENT, Fields, split_address
from shotline.errors import DaemonError, InputError

GROUP_S = 0.05
"""How long a message may wait for its commit, while more keep coming."""
RETRY_S = 1.0
PARTING_S = 2.0
"""How long a bridge that ends waits for an acknowledgement."""

log = structlog.get_logger()


class Outbox:
    """Leaving the `with` block delivers what it can at once, and leaves the rest for the next run.

    Args:
        way, origin: the bridge's input, such as "tcp" and its address.
        folder: the spool's. By default, one for this daemon, source and input.

    Attributes:
        state: what the bridge gave with the last commit of an earlier run, if it took the same `way`.
    """

    def __init__(self, daemon: str, source: str, way: str, origin: str, folder: Path | None = None) -> None:
        self._way, self._chosen = way, folder is not None
        self.folder = folder or _default_folder(daemon, source, way, origin)
        # A file can wait, so none of its frames is dropped: `deliver` bounds its spool.
        room = sys.maxsize if way == "file" else 256 * 2**20
        try:
            self._sender = Sender(daemon, source, spool=self.folder, spool_bytes=room)
        except InputError as error:
            if str(self.folder) not in str(error):
                raise
            raise InputError(f"{error}. Choose another folder with --spool") from None
        self.state: Fields | None = self._sender.note.get(way)
        self._staged_at_s: float | None = None
        self._retry_at_s: float | None = None

    @property
    def waiting(self) -> int:
        """Messages that the daemon has not acknowledged."""
        return self._sender.pending

    def post(self, fields: Fields) -> None:
        """Take a message, which goes out with the next `commit`."""
        dropped = self._sender.dropped
        self._sender.stage(fields)
        if self._sender.dropped and not dropped:
            log.warning("the spool is at its limit, so further frames will be reported missing")
        if self._staged_at_s is None:
            self._staged_at_s = time.monotonic()

    def due(self, more: bool) -> bool:
        """Whether it is time to `commit`, given whether `more` input is ready to be read."""
        self._sender.check()
        if self._retry_at_s is not None:
            return time.monotonic() > self._retry_at_s
        return self._staged_at_s is not None and (not more or time.monotonic() > self._staged_at_s + GROUP_S)

    def commit(self, state: Fields | None) -> None:
        """Keep the messages so far, with the `state` of the bridge that they left it in."""
        self._staged_at_s = None
        try:
            self._sender.commit({self._way: state})
        except OSError as error:
            if self._retry_at_s is None:
                log.warning("the spool cannot be written, so frames wait in memory", reason=str(error))
            self._retry_at_s = time.monotonic() + RETRY_S
        else:
            if self._retry_at_s is not None:
                log.info("the spool can be written again")
            self._retry_at_s = None

    def deliver(self, timeout_s: float, stop: Event, leave_bytes: int = 0) -> None:
        """After a `commit`, wait until no more than `leave_bytes` is unacknowledged, or `stop` is set."""
        sender, waiting, deadline_s = self._sender, self.waiting, time.monotonic() + timeout_s
        while sender.pending_bytes > leave_bytes and not stop.is_set():
            time.sleep(TICK_S)
            if self.due(more=False):
                self.commit(sender.note.get(self._way))
            if self.waiting < waiting:
                waiting, deadline_s = self.waiting, time.monotonic() + timeout_s
            elif time.monotonic() > deadline_s:
                raise DaemonError(
                    f"no acknowledgement from {sender.address} in {timeout_s:g} s. {WHY_SILENT}"
                )

    def retire(self) -> None:
        """The input is delivered to its end, so no later run goes on with it."""
        self.commit(None)
        if not self._chosen:
            shutil.rmtree(self.folder, ignore_errors=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        sender = self._sender
        with contextlib.closing(sender), contextlib.suppress(DaemonError):
            if self._staged_at_s is None and not isinstance(error, DaemonError):
                self.deliver(PARTING_S, Event())
        if sender.rejected:
            log.warning("the daemon rejected messages", count=sender.rejected, last_reason=sender.reason)
        if isinstance(error, StreamReusedError):
            raise DaemonError(
                f"{error}. The spool {self.folder} is a copy or was restored: move it away to start afresh"
            ) from None
        if self.waiting and self._retry_at_s is not None:
            raise DaemonError(
                f"{self.waiting} messages are not delivered, and the spool {self.folder} cannot take them all"
            )
        if self.waiting:
            log.warning("left in the spool for the next run", messages=self.waiting, spool=str(self.folder))


def _default_folder(daemon: str, source: str, way: str, origin: str) -> Path:
    key = ascii((split_address(daemon), source, way, origin.removeprefix("tcp://")))
    name = (
        f"{re.sub(r'[^A-Za-z0-9]+', '-', source)[:40]}-{way}-{hashlib.sha256(key.encode()).hexdigest()[:12]}"
    )
    try:
        spools = platformdirs.user_state_path("shotline").expanduser() / "spools"
        spools.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError) as error:  # the second is for a user with no home
        raise InputError(f"cannot make a folder for the spool: {error}. Choose one with --spool") from None
    return spools / name
