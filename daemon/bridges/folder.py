"""A folder that an instrument's own software writes files to."""

import fcntl
import hashlib
import json
import signal
import sys
import time
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event

import structlog

from shotline.daemon.protocol import DEFAULT_ADDRESS, DaemonError, Fields
from shotline.daemon.sender import Sender
from shotline.daemon.writing import Take
from shotline.instruments.description import Instrument
from shotline.instruments.errors import InputError
from shotline.instruments.matching import match_recording
from shotline.instruments.readers import Axis, ShotsIn, read_recordings, sets_of_files
from shotline.instruments.recording import Counts, Level, Recording

SCAN_S = 0.25
UNFINISHED = (".tmp", ".part", ".crdownload", "~")

Stamp = list[int]
"""A file's size and time of change."""

log = structlog.get_logger()


@dataclass
class Folder:
    """Sends each file once it is complete.

    The ledger spares reading a file again. It cannot be written in one step with the daemon's journal, so
    a burst's stream is named after its contents: after a crash in between, the daemon sees a repeat.
    """

    path: Path
    instrument: Instrument
    daemon: str = DEFAULT_ADDRESS
    source: str | None = None
    pattern: str = "*"
    settle_s: float = 2.0
    ledger: Path | None = None
    level: Level | None = None
    shots_in: ShotsIn | None = None
    axis: Axis | None = None
    _sent: dict[str, Fields] = field(default_factory=dict, init=False)
    _seen: dict[Path, tuple[Stamp, float]] = field(default_factory=dict, init=False)
    _refused: dict[Path, list[Stamp]] = field(default_factory=dict, init=False)

    def run(self, stop: Event) -> None:
        if not self.path.is_dir():
            raise InputError(f"{self.path}: no such folder")
        if not self.pattern or Path(self.pattern).is_absolute():
            raise InputError(f"--pattern {self.pattern}: expected names within the folder, such as *.csv")
        self._ledger.touch()
        for line in self._ledger.read_text(encoding="utf-8").splitlines():
            if line.endswith("}"):  # else a crash cut it short
                entry = json.loads(line)
                self._sent[entry["file"]] = entry
        log.info("ready", folder=str(self.path), already_sent=len(self._sent))
        while not stop.wait(SCAN_S):
            self._scan(stop)

    @property
    def _ledger(self) -> Path:
        return self.ledger or self.path / ".shotline-sent"

    def _name(self, path: Path) -> str:
        return str(path.relative_to(self.path))

    def _scan(self, stop: Event) -> None:
        now, seen = time.monotonic(), {}
        for path in self.path.glob(self.pattern):
            if path.name.startswith((".", "~")) or path.name.endswith(UNFINISHED) or path == self._ledger:
                continue
            if (stamp := _stamp(path)) and stamp != self._sent.get(self._name(path), {}).get("stamp"):
                before = self._seen.get(path)
                seen[path] = before if before and before[0] == stamp else (stamp, now)
        self._seen = seen
        for mates in sets_of_files(sorted(seen, key=lambda path: (seen[path][0][1], path))):
            stamps = [seen[path][0] for path in mates]
            settled = all(now - seen[path][1] >= self.settle_s for path in mates)
            if stop.is_set() or not settled or self._refused.get(mates[0]) == stamps:
                continue
            try:
                if not any(map(_being_written, mates)):
                    self._send(mates)
            except DaemonError as error:
                log.warning("not delivered, and kept for another try", reason=str(error))
                return
            except (InputError, OSError) as error:
                log.warning("not sent, until it changes", file=str(mates[0]), reason=str(error))
                self._refused[mates[0]] = stamps

    def _send(self, mates: list[Path]) -> None:
        for name, whole, paths in read_recordings(mates, shots_in=self.shots_in, axis=self.axis):
            if any(_stamp(path) != self._seen[path][0] for path in paths):
                return
            whole = match_recording(whole, self.instrument, paths[0], self.level)
            first = min(paths)
            before = self._sent.get(self._name(first), {"shots": 0})
            grown = _digest(whole.shots[: before["shots"]]) == before.get("digest")
            new = _after(whole, before["shots"] if grown else 0)
            digest = _digest(whole.shots)
            stream = hashlib.sha256(f"{self._name(first)!r} {digest}".encode()).hexdigest()[:16]
            source = self.source or self.instrument.name
            with Sender(self.daemon, source, stream=stream, block=True, timeout_s=5) as sender:
                for number, (target, burst) in enumerate(new.bursts(name) if len(new.shots) else ()):
                    for _ in Take(target, burst, name=f"{stream}-{number}").write(sender.post):
                        pass
            with self._ledger.open("a", encoding="utf-8") as ledger:
                for path in paths:
                    entry = {"stamp": self._seen[path][0], "shots": len(whole.shots), "digest": digest}
                    self._sent[self._name(path)] = entry
                    ledger.write("\n" + json.dumps({"file": self._name(path)} | entry))
            log.info("sent", file=str(first), shots=len(new.shots))


def _stamp(path: Path) -> Stamp | None:
    """None for a folder, an empty file, or one that has just gone."""
    try:
        status = path.stat()
    except OSError:
        return None
    return [status.st_size, status.st_mtime_ns] if status.st_size and path.is_file() else None


def _being_written(path: Path) -> bool:
    """Linux refuses a read lease on a file that any process has open for writing."""
    if sys.platform != "linux":
        return False
    with path.open("rb") as file:
        try:
            fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)  # a broken lease's own signal would be fatal
            fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        except OSError as error:
            return isinstance(error, BlockingIOError)  # else leases are not to be had here
    return False


def _digest(shots: Counts) -> str:
    return hashlib.sha256(shots.tobytes()).hexdigest()[:16]


def _after(recording: Recording, sent: int) -> Recording:
    """The shots that a file has gained, with the darks that serve them."""
    serving = max((at for at, _ in recording.darks if at <= sent), default=0)
    darks = [(max(at - sent, 0), dark) for at, dark in recording.darks if at >= serving]
    return replace(recording.part(slice(sent, None)), darks=darks)
