"""The thread that keeps a summary up to date, through restarts of the daemon."""

import time
from threading import Event, Lock

from shotline.daemon.client.requests import Link
from shotline.daemon.client.subscriber import Subscriber
from shotline.daemon.monitor.queries import PATIENCE_S, past_bursts
from shotline.daemon.monitor.state import Summary
from shotline.daemon.protocol.wire import WHY_SILENT, Fields
from shotline.errors import DaemonError, InputError

STATUS_S = 0.25
STALE_S = 2.5
LOOK_BACK = 2000
"""Results read from the journal at the start, however long it is."""
MOST_BEHIND = 20_000


class Follower:
    def __init__(self, address: str) -> None:
        Link(address).close()  # refuses a bad address or key file now, and not in the thread
        self._address = address
        self._summary, self._lock = Summary(), Lock()
        self._reason = WHY_SILENT

    def snapshot(self) -> Fields:
        with self._lock:
            state = self._summary.snapshot(time.monotonic())
        stale = state["silent_s"] is None or state["silent_s"] > STALE_S
        return state | {"daemon": self._address, "stale": self._reason if stale else None}

    def run(self, stop: Event) -> None:
        while not stop.is_set():
            try:
                self._follow(stop)
            except DaemonError:
                self._reason = WHY_SILENT
            except InputError as error:  # a refusal, or a new journal
                self._reason = str(error)
                stop.wait(STATUS_S)

    def _follow(self, stop: Event) -> None:
        """Start afresh near the journal's end. Returns if it falls far behind."""
        with Link(self._address) as link:
            since = max(link.ask("status", PATIENCE_S)["seq"] - LOOK_BACK, 0)
            summary = Summary(past_bursts(link))
            with Subscriber(self._address, since) as subscriber:
                while not stop.is_set() and subscriber.latest - (subscriber.seq or 0) < MOST_BEHIND:
                    until = time.monotonic() + STATUS_S
                    while (left_s := until - time.monotonic()) > 0 and (result := subscriber.receive(left_s)):
                        with self._lock:
                            summary.see(result)
                    try:
                        status = link.ask("status", PATIENCE_S)
                    except DaemonError:
                        continue
                    with self._lock:
                        summary.see_status(status, time.monotonic())
                        self._summary, self._reason = summary, WHY_SILENT
