"""A ZeroMQ PUSH or PUB source, which may lose any message and never hears of it."""

import time
import uuid
from collections.abc import Callable
from dataclasses import asdict
from threading import Event

import structlog

from shotline.daemon.bridges.inlet import Inlet
from shotline.daemon.bridges.losses import BurstCounter
from shotline.daemon.bridges.outbox import Outbox
from shotline.daemon.protocol.messages import unpack_checked
from shotline.daemon.protocol.wire import Fields
from shotline.errors import InputError
from shotline.instruments.recording import Level

DRAIN_S = 1.0

log = structlog.get_logger()


class BurstFramer:
    """Keeps bursts whole in form, whatever is lost, so that the daemon can tell what is missing.

    A lost frame shows in the frames' numbers, and a lost burst in the bursts'. A lost start is made up.

    Args:
        state: the `state` of an earlier bridge on the same stream, to go on from.
    """

    def __init__(self, post: Callable[[Fields], None], level: Level, state: Fields | None = None) -> None:
        state = state or {}
        self._post, self._level = post, level
        self._counter = BurstCounter(**state.get("counter", {}))
        self._name: str | None = state.get("name")
        self._highest: dict[str, int] = dict(state.get("highest", {}))
        self._inherited = dict(self._highest)

    @property
    def state(self) -> Fields:
        """What a later bridge needs, to go on after the messages posted so far."""
        return {"counter": asdict(self._counter), "name": self._name, "highest": dict(self._highest)}

    def take(self, fields: Fields) -> None:
        number, kind = fields.get("burst"), fields.get("type")
        if type(number) is not int or kind not in ("start", "dark", "shot", "stop"):
            raise InputError("expected a `type` of start, dark, shot or stop, and a whole number as `burst`")
        fields = {"time": time.time()} | fields
        frame = fields["number"] if type(fields.get("number")) is int else None
        # A source that restarted while no bridge ran may be in another burst of the same number.
        again = frame is not None and frame <= self._inherited.get(kind, -1)
        self._inherited = {}
        if kind == "start" or number != self._counter.last or self._name is None or again:
            lost = self._counter.advance(number) or 0
            self._name, self._highest = None, {}
            name = uuid.uuid4().hex[:16]
            made_up = {"type": "start", "time": time.time(), "level": self._level}
            self._post((fields if kind == "start" else made_up) | {"burst": name, "lost_bursts": lost})
            self._name = name
        if kind != "start":
            self._post(fields | {"burst": self._name})
        if frame is not None:
            self._highest[kind] = max(frame, self._highest.get(kind, 0))
        if kind == "stop":
            self._name = None


def relay(inlet: Inlet, level: Level, outbox: Outbox, stop: Event) -> None:
    """Pass on what the source sends until `stop` is set, and then what has arrived already."""
    framer = BurstFramer(outbox.post, level, outbox.state)
    log.info("ready", spool=str(outbox.folder), waiting=outbox.waiting)
    deadline_s = float("inf")
    while time.monotonic() < deadline_s:
        if (packed := inlet.receive()) is not None:
            try:
                framer.take(unpack_checked(packed))
            except InputError as error:
                log.warning("rejected", reason=str(error))
        more = inlet.has_more
        if outbox.due(more):
            outbox.commit(framer.state)
        if stop.is_set():
            deadline_s = min(deadline_s, time.monotonic() + DRAIN_S * more)
    outbox.commit(framer.state)
