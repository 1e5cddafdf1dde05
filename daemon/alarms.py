"""Alarms are results like any other: each is raised once, and cleared once."""

import time

from shotline.daemon.journal import Journal
from shotline.daemon.protocol import Fields

Key = tuple[str, str | None]
"""An alarm's name, and the source that it is about, if any."""


class Alarms:
    """`wanted` is what holds now. The journal's list follows it, as soon as it can be written."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.wanted = self._recorded = self._read()

    def _read(self) -> dict[Key, str]:
        return {(name, source): message for name, source, message in self._journal.state("alarms") or ()}

    def set(self, name: str, source: str | None, message: str | None) -> None:
        """Raise it with a message, or clear it with None."""
        if (message is None) == ((name, source) in self.wanted):
            self.wanted = {
                key: text for key, text in (self.wanted | {(name, source): message}).items() if text
            }

    def record(self) -> list[bytes]:
        """Commit what has changed. Gives the results to publish."""
        if self.wanted.keys() == self._recorded.keys():
            return []
        cleared = [
            _alarm(key, text, "cleared") for key, text in self._recorded.items() if key not in self.wanted
        ]
        raised = [
            _alarm(key, text, "raised") for key, text in self.wanted.items() if key not in self._recorded
        ]
        with self._journal.transaction():
            packed = self._journal.add_results(cleared + raised)
            self._journal.save_state("alarms", [[*key, message] for key, message in self.wanted.items()])
        self._recorded = self.wanted
        return packed

    @property
    def active(self) -> list[Fields]:
        return [
            {"name": name, "source": source, "message": text} for (name, source), text in self.wanted.items()
        ]


def _alarm(key: Key, message: str, state: str) -> Fields:
    where = {"source": key[1], "burst": None, "target": None, "time": time.time()}
    return {"type": "alarm", **where, "name": key[0], "state": state, "message": message}
