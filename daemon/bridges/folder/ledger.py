"""The folder bridge's list of the files that it has sent."""

import contextlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import structlog

from shotline.errors import InputError

Stamp = list[int]
"""A file's size and time of change."""

log = structlog.get_logger()


@dataclass(frozen=True)
class Entry:
    """A file as it was sent. `digest` is that of its `shots`."""

    stamp: Stamp
    shots: int
    digest: str


class Ledger:
    """It only spares work: the daemon knows what it has had, so a line that is lost does no harm."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.entries: dict[str, Entry] = {}
        try:
            path.touch()
            lines = path.read_bytes().splitlines()
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}. Choose another file with --ledger") from None
        for line in lines:
            with contextlib.suppress(ValueError, RecursionError):
                match json.loads(line):
                    case {
                        "file": str(name),
                        "stamp": list(stamp),
                        "shots": int(shots),
                        "digest": str(digest),
                    }:
                        self.entries[name] = Entry(stamp, shots, digest)

    def add(self, entries: Mapping[str, Entry]) -> None:
        self.entries.update(entries)
        lines = ("\n" + json.dumps({"file": name} | vars(entry)) for name, entry in entries.items())
        try:
            with self.path.open("a", encoding="utf-8") as file:
                file.write("".join(lines))
        except OSError as error:
            log.warning("the ledger cannot be written", reason=str(error))
