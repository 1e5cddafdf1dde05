"""Whether the journal has room for more frames, and making some if the operator has set a limit."""

import shutil

from shotline.daemon.journal.retention import Retention
from shotline.daemon.journal.writer import Journal

STEPS_AT_ONCE = 300
"""More than there can be open bursts, each of which may take a step."""


class Storage:
    """Attributes:
    shortage: why frames cannot be taken now, if they cannot.
    """

    def __init__(self, journal: Journal, retention: Retention, reserve_mb: float) -> None:
        self._journal, self._retention, self._reserve_mb = journal, retention, reserve_mb
        self.free_mb = 0.0
        self._low = False
        self._at_limit: str | None = None

    @property
    def shortage(self) -> str | None:
        return f"the disk is full: {self.free_mb:.0f} MB are free" if self._low else self._at_limit

    def measure(self) -> None:
        """Once low, it takes a tenth more than the reserve to recover, so that it does not flutter."""
        disk = shutil.disk_usage(self._journal.path.parent)
        self.free_mb = (
            disk.free + self._journal.value("PRAGMA freelist_count") * self._journal.page_size
        ) / 1e6
        self._low = self.free_mb < min(self._reserve_mb, disk.total / 4e6) * (1.1 if self._low else 1)

    def compress(self) -> None:
        """The frames that came alone."""
        if self._journal.frames.is_behind and not self.shortage:
            with self._journal.transaction():
                self._journal.frames.catch_up()

    def expire(self) -> None:
        """Delete a little of what is past its time."""
        last_frame, streams = self._retention.expired_frame(), self._retention.expired_snapshots()
        if last_frame or streams:
            with self._journal.transaction():
                self._retention.delete_frames(last_frame or 0)
                for stream in streams:
                    self._journal.rows("DELETE FROM snapshots WHERE stream = ?", stream)

    def make_room(self) -> list[bytes]:
        """Get under the size limit before the next commit. Gives the results to publish."""
        results: list[bytes] = []
        for _ in range(STEPS_AT_ONCE):
            if not self._retention.trim_log():
                self._at_limit = "the journal is at its size limit, and a long read keeps it from making room"
                return results
            if not self._retention.over_limit:
                self._at_limit = None
                return results
            with self._journal.transaction():
                if (given_up := self._retention.make_room()) is None:
                    break
            results += given_up
        self._at_limit = "the journal is at its size limit, which is too small for its models and open bursts"
        return results
