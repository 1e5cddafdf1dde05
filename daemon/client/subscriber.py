"""The reader's end: every result, once and in order, however late or slow the reader is."""

import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Self, cast

import zmq

from shotline.daemon.client.requests import Link
from shotline.daemon.network.addresses import Socket, connect
from shotline.daemon.protocol.results import Result, unpack_result
from shotline.daemon.protocol.wire import DEFAULT_ADDRESS, HEARTBEAT_S, Fields, unpack
from shotline.errors import DaemonError, InputError

SILENCE_S = 3 * HEARTBEAT_S


class Subscriber:
    """Iterate over it for results. It listens to the live feed, and fills each gap from the journal.

    Args:
        since: the `seq` of the last result that you already have. None starts with the next new one.
        run: the `run` that you kept with `since`, so that a restored or a new journal is noticed.
        key: a client's key file, for a daemon with keys. By default, the file that SHOTLINE_KEY names.

    Attributes:
        seq: the last result given out. Keep it to resume from.
        run: names the history that `seq` belongs to. Keep it too.
        connected: whether the daemon has been heard lately.
        latest: the last result that the daemon is known to have.
    """

    def __init__(
        self,
        address: str = DEFAULT_ADDRESS,
        since: int | None = 0,
        key: str | Path | None = None,
        run: str | None = None,
    ) -> None:
        self.seq, self.run = since, run
        self.connected = False
        self._link = Link(address, key)
        self._feed: Socket | None = None
        self._ready: deque[Result] = deque()
        self._journal: str | None = None
        self.latest = (since or 0) if run else 0
        self._heard_at = 0.0

    def receive(self, timeout_s: float | None = None) -> Result | None:
        """The next result, or None if there is none in time.

        Raises `InputError` if the daemon's journal is no longer the one that the earlier results came from.
        """
        deadline = time.monotonic() + (float("inf") if timeout_s is None else timeout_s)
        while not self._ready:
            try:
                self._fetch(min(max(deadline - time.monotonic(), 0), HEARTBEAT_S))
            except DaemonError:
                self.connected = False
            if not self._ready and time.monotonic() >= deadline:
                return None
        result = self._ready.popleft()
        self.seq = result["seq"]
        return result

    def __iter__(self) -> Iterator[Result]:
        while result := self.receive():
            yield result

    def close(self) -> None:
        self._link.close()
        if self._feed is not None:
            self._feed.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _fetch(self, wait_s: float) -> None:
        if self._feed is None or self.seq is None or not self.connected:
            self._subscribe()
        elif self.latest > self.seq:
            history = self._ask("history", since=self.seq)
            self._ready.extend(map(unpack_result, history["results"]))
            self.latest = max(self.latest, self._ready[-1]["seq"] if self._ready else 0)
        elif self._feed.poll(int(wait_s * 1000)):
            fields = unpack(self._feed.recv())
            self._heard_at = time.monotonic()
            if fields["type"] == "heartbeat":
                self._check_journal(fields)
            elif fields["seq"] == self.seq + 1:
                self._ready.append(cast(Result, fields))
            self.latest = max(self.latest, fields["seq"])
        elif time.monotonic() - self._heard_at > SILENCE_S:
            self.connected = False

    def _subscribe(self) -> None:
        """The feed does not reconnect by itself, or it might give results of another history unchecked."""
        status = self._ask("status")
        if self._feed is not None:
            self._feed.close()
        self._feed = connect(zmq.SUB, self._link.host, status["publish_port"], self._link.key, again=False)
        self._feed.subscribe(b"")
        self.latest, self.connected = status["seq"], True
        if self.seq is None:
            self.seq = self.latest

    def _ask(self, question: str, **fields: object) -> Fields:
        reply = self._link.ask(question, SILENCE_S, **fields)
        self._heard_at = time.monotonic()
        self._check_journal(reply)
        return reply

    def _check_journal(self, fields: Fields) -> None:
        """After a restart, the journal must hold the last run that we knew, at least as far as we knew it."""
        same = self._journal in (None, fields["journal"])
        if same and self.run not in (None, fields.get("run")):
            last = self._link.ask("run", SILENCE_S, run=self.run)["last"]
            same = last is not None and last >= self.latest
        if not same:
            raise InputError(
                f"the daemon at {self._link.address} now has another journal, a new or a restored one, "
                "so its results do not follow on from those before. Subscribe again"
            )
        self._journal, self.run = fields["journal"], fields.get("run")
