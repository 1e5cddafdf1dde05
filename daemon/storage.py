"""Room on the disk: noticing that it runs out, and making some if the operator has asked for that."""

import shutil
import time

from shotline.daemon.journal import Journal

MARKS = 24
"""How many times in a retention period the journal notes where it stands."""
FRAMES_AT_ONCE = 500


class Storage:
    def __init__(self, journal: Journal, reserve_mb: float, keep_days: float | None) -> None:
        self._journal, self._reserve_mb = journal, reserve_mb
        self._keep_s = keep_days and keep_days * 86_400
        self.free_mb = 0.0
        self.low = False

    def measure(self) -> None:
        """Once low, it takes a tenth more than the reserve to recover, so that it does not flutter."""
        disk = shutil.disk_usage(self._journal.path.parent)
        self.free_mb = (disk.free + self._journal.reusable_bytes) / 1e6
        self.low = self.free_mb < min(self._reserve_mb, disk.total / 4e6) * (1.1 if self.low else 1)

    def prune(self) -> None:
        """Delete a few raw frames that are past their time, by the daemon's clock. Results stay."""
        if not self._keep_s:
            return
        now, journal = time.time(), self._journal
        before = journal.state("marks") or []
        expired = [mark for mark in before if mark[0] < now - self._keep_s]
        marks = before[max(len(expired) - 1, 0) :]
        if not marks or now > marks[-1][0] + self._keep_s / MARKS:
            marks = [*marks, [now, journal.last_frame]]
        if expired or marks != before:
            with journal.transaction():
                if marks != before:
                    journal.save_state("marks", marks)
                if expired:
                    journal.delete_frames(expired[-1][1], FRAMES_AT_ONCE)
