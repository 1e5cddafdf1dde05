"""A folder that an instrument's own software writes files to."""

import contextlib
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import NamedTuple

import structlog

from shotline.daemon.bridges.folder.courier import MAX_STREAMS, Courier
from shotline.daemon.bridges.folder.delivery import Delivery
from shotline.daemon.bridges.folder.ledger import Entry, Ledger, Stamp
from shotline.daemon.bridges.folder.listing import Listing, stamp_of
from shotline.daemon.bridges.folder.retries import Retries
from shotline.daemon.bridges.folder.settling import has_settled
from shotline.daemon.client.requests import Link
from shotline.daemon.protocol.wire import DEFAULT_ADDRESS, MAX_NAME
from shotline.errors import InputError
from shotline.instruments.compatibility import match_recording
from shotline.instruments.description import Instrument
from shotline.instruments.readers.formats.oceanview import burst_name
from shotline.instruments.readers.inputs import ReadOptions
from shotline.instruments.readers.positions import is_table, table_for
from shotline.instruments.readers.registry import Axis, ShotsIn, read_recordings, sets_of_files
from shotline.instruments.recording import Level

SCAN_S = 0.25
GROUP_BYTES = 2**21
"""Files are sent together until they are this large, which bounds the memory and the first one's wait."""
UNLISTED_S = 10.0
"""The least wait for a file that the table of positions lacks, since its row may be written after it."""

log = structlog.get_logger()


class Seen(NamedTuple):
    """A file that is not sent as it is now: its name within the folder, and since when it has been so."""

    name: str
    stamp: Stamp
    since_s: float


class Parcel(NamedTuple):
    """One recording's files, read and ready to go."""

    paths: list[Path]
    delivery: Delivery


@dataclass
class Folder:
    """Sends each file once it is complete, and then whatever it gains."""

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
    positions: Path | None = None
    columns: str | None = None
    _seen: dict[Path, Seen] = field(default_factory=dict, init=False)
    _retries: Retries = field(default_factory=Retries, init=False)

    def run(self, stop: Event) -> None:
        if not self.path.is_dir():
            raise InputError(f"{self.path}: no such folder")
        if not self.pattern or Path(self.pattern).is_absolute():
            raise InputError(f"--pattern {self.pattern}: expected names within the folder, such as *.csv")
        if len(self.source or "") > MAX_NAME:
            raise InputError(f"a source's name must have 1 to {MAX_NAME} characters")
        if self.positions:
            table_for(self.path, self.positions)  # a mistyped name fails now
        ledger, trouble = Ledger(self.ledger or self.path / ".shotline-sent"), ""
        listing = Listing(self.path, self.pattern)
        with Link(self.daemon) as link:
            log.info("ready", folder=str(self.path), already_sent=len(ledger.entries))
            while not stop.wait(SCAN_S):
                try:
                    self._scan(listing, ledger)
                    with Courier(link, self.source or self.instrument.name) as courier:
                        self._send(courier, ledger, stop)
                    trouble = ""
                except OSError as error:  # the daemon is away, or the folder's share is
                    if str(error) != trouble:
                        log.warning("not delivered, and kept for another try", reason=str(error))
                    trouble = str(error)

    def _scan(self, listing: Listing, ledger: Ledger) -> None:
        """Find the files that are not sent as they are now, and since when each has been so."""
        changes = listing.changes(waiting=(file.name for file in self._seen.values()))
        now, seen = time.monotonic(), {}
        for name, stamp in changes.items():
            if not stamp or ((sent := ledger.entries.get(name)) and sent.stamp == stamp):
                continue
            if (path := self.path / name) != ledger.path and not is_table(path, self.positions):
                before = self._seen.get(path)
                seen[path] = before if before and before.stamp == stamp else Seen(name, stamp, now)
        self._seen = seen
        self._retries.keep_only(seen)

    def _send(self, courier: Courier, ledger: Ledger, stop: Event) -> None:
        """Each group is read while the daemon takes the one before."""
        posted: list[Parcel] = []
        for group in self._groups(courier, stop):
            courier.look_up([stream for parcel in group for stream in parcel.delivery.to_look_up])
            courier.flush()
            taken, posted = posted, []
            for parcel in group:
                with self._retries.attempt(self._stamps(parcel.paths)):
                    parcel.delivery.post(ledger.entries.get(parcel.delivery.file))
                    posted.append(parcel)
            self._record(taken, ledger)
        courier.flush()
        self._record(posted, ledger)

    def _record(self, flushed: list[Parcel], ledger: Ledger) -> None:
        """List what the daemon has taken. What it has refused is found again by the next scan."""
        entries = {}
        for paths, delivery in flushed:
            if not delivery.is_refused:
                for file in map(self._seen.__getitem__, paths):
                    entries[file.name] = Entry(file.stamp, len(delivery.recording.shots), delivery.digest)
                log.info("sent", file=str(min(paths)), shots=delivery.shots)
        if entries:
            ledger.add(entries)

    def _groups(self, courier: Courier, stop: Event) -> Iterator[list[Parcel]]:
        """The files that are ready, oldest first, as many at a time as are quickly read."""
        group, size = list[Parcel](), 0
        for mates in sets_of_files(sorted(self._seen, key=lambda path: (self._seen[path].stamp[1], path))):
            if stop.is_set():
                break
            for parcel in self._attempt(mates, courier):
                group.append(parcel)
                size += sum(self._seen[path].stamp[0] for path in parcel.paths)
                if len(group) == MAX_STREAMS or size > GROUP_BYTES:
                    yield group
                    group, size = [], 0
        if group:
            yield group

    def _attempt(self, mates: list[Path], courier: Courier) -> list[Parcel]:
        quiet_s = time.monotonic() - max(self._seen[path].since_s for path in mates)
        if quiet_s < self.settle_s or not self._retries.is_due(stamps := self._stamps(mates)):
            return []
        with self._retries.attempt(stamps):
            return self._read(mates, quiet_s, courier)
        parcels = []
        for path in mates if len(mates) > 1 else ():  # their names may only look like one burst's
            with contextlib.suppress(Exception):
                parcels += self._read([path], quiet_s, courier)
        return parcels

    def _read(self, mates: list[Path], quiet_s: float, courier: Courier) -> list[Parcel]:
        """Nothing, if the files must wait longer."""
        if not all(has_settled(path, quiet_s, self.settle_s) for path in mates):
            return []
        table = table_for(mates[0], self.positions)
        has_row = table and table.rows_of(mates, burst_name(mates[0]))
        if table and not has_row and quiet_s < max(5 * self.settle_s, UNLISTED_S):
            return []
        parcels = []
        for target, whole, paths in read_recordings(
            mates,
            shots_in=self.shots_in,
            axis=self.axis,
            columns=ReadOptions(columns=self.columns).with_columns(self.instrument.file_columns).columns,
            positions=self.positions if has_row else None,
        ):
            if any(stamp_of(path) != self._seen[path].stamp for path in paths):
                break
            whole = match_recording(whole, self.instrument, paths[0], self.level)
            parcels.append(Parcel(paths, Delivery(courier, self._seen[min(paths)].name, target, whole)))
        return parcels

    def _stamps(self, paths: list[Path]) -> dict[Path, Stamp]:
        return {path: self._seen[path].stamp for path in paths}
