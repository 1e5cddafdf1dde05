"""Alarms are results like any other: each is raised once, and cleared once."""

import time

from shotline.daemon.journal import Journal
from shotline.daemon.protocol import Fields

Key = tuple[str, str | None, str | None]
"""An alarm's name, and the source and target that it is about, if any."""


class Alarms:
    """Changes wait in memory until the journal can take them, since a full disk is an alarm too."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        stored = journal.state("alarms") or ()
        self._raised: dict[Key, str] = {(a["name"], a["source"], a["target"]): a["message"] for a in stored}
        self._changes: list[Fields] = []

    def set(
        self, name: str, message: str | None, source: str | None = None, target: str | None = None
    ) -> None:
        """Raise it with a message, or clear it with None."""
        key = name, source, target
        if message is None and key in self._raised:
            self._change(key, self._raised.pop(key), "cleared")
        elif message is not None and key not in self._raised:
            self._change(key, self._raised.setdefault(key, message), "raised")

    def _change(self, key: Key, message: str, state: str) -> None:
        self._changes.append(
            {"type": "alarm", "burst": None, "time": time.time(), "state": state, **_fields(key, message)}
        )

    def record(self) -> list[bytes]:
        """Commit what has changed. Gives the results to publish."""
        if not self._changes:
            return []
        with self._journal.transaction():
            packed = self._journal.add_results(self._changes)
            self._journal.save_state("alarms", self.active)
        self._changes = []
        return packed

    @property
    def active(self) -> list[Fields]:
        return [_fields(key, message) for key, message in self._raised.items()]


def _fields(key: Key, message: str) -> Fields:
    return dict(zip(("name", "source", "target"), key, strict=True)) | {"message": message}
