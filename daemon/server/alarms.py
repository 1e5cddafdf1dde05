"""Alarms are results like any other: each is raised once, and cleared once."""

from typing import Literal

from shotline.daemon.journal.writer import Journal
from shotline.daemon.protocol.results import UNNUMBERED, AlarmResult, origin
from shotline.daemon.protocol.wire import Fields

Key = tuple[str, str | None, str | None]
"""An alarm's name, and the source and target that it is about, if any."""


class Alarms:
    """Changes wait in memory until the journal can take them, since a full disk is an alarm too."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._raised: dict[Key, str] = {}
        stored = journal.state("alarms")
        for alarm in stored if isinstance(stored, list) else ():
            match alarm:
                case {
                    "name": str(name),
                    "source": str() | None,
                    "target": str() | None,
                    "message": str(text),
                }:
                    self._raised[name, alarm["source"], alarm["target"]] = text
        self._changes: list[AlarmResult] = []
        self._unsaved = False

    def set(
        self, name: str, message: str | None, source: str | None = None, target: str | None = None
    ) -> None:
        """Raise it with a message, or clear it with None. One that stands takes the new message."""
        key = name, source, target
        if message == (standing := self._raised.get(key)):
            return
        self._unsaved = True
        if message is None:
            self._changes.append(_change(key, "cleared", self._raised.pop(key)))
            return
        self._raised[key] = message
        if standing is None:
            self._changes.append(_change(key, "raised", message))

    def retire(self, source: str) -> None:
        """Clear all that are about a source which is no longer in use."""
        for name, _, target in [key for key in self._raised if key[1] == source]:
            self._raised[name, source, target] = "the source is taken to be retired"
            self.set(name, None, source, target)

    def record(self) -> list[bytes]:
        """Commit what has changed. Gives the results to publish."""
        if not self._unsaved:
            return []
        with self._journal.transaction():
            packed = self._journal.add_results(self._changes)
            self._journal.save_state("alarms", self.active)
        self._changes, self._unsaved = [], False
        return packed

    @property
    def active(self) -> list[Fields]:
        return [_fields(key, message) for key, message in self._raised.items()]


def _change(key: Key, state: Literal["raised", "cleared"], message: str) -> AlarmResult:
    name, source, target = key
    return {
        "type": "alarm",
        "seq": UNNUMBERED,
        **origin(source, target),
        "state": state,
        "name": name,
        "message": message,
    }


def _fields(key: Key, message: str) -> Fields:
    return dict(zip(("name", "source", "target"), key, strict=True)) | {"message": message}
