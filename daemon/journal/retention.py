"""Deleting from a journal what is past its time, or past the limit of its size. The oldest goes first."""

import time
from collections.abc import Callable
from pathlib import Path

from shotline.daemon.journal.budget import Budget
from shotline.daemon.journal.writer import Journal
from shotline.daemon.pipeline.novelty import REMEMBERED_BURSTS
from shotline.daemon.protocol.messages import StreamKey
from shotline.daemon.protocol.results import missing, origin
from shotline.daemon.protocol.wire import pack
from shotline.flags import Flag

ROWS_AT_ONCE = 1000
BYTES_AT_ONCE = 4 * 2**20
STREAM_BYTES = 400
"""About what it takes to remember a stream."""
SIGNATURE_BYTES = 350
"""About what it takes to remember a burst for novelty."""
JOB_BYTES = 1000
"""About what a posterior's job takes besides its spectrum."""


class Retention:
    """By age it deletes frames and spectra, and results stay. By size it deletes results too, if need be.

    Attributes:
        budget: None with no limit by size.

    Args:
        save_burst: makes a stream's open burst independent of its frames so far.
    """

    def __init__(
        self,
        journal: Journal,
        save_burst: Callable[[StreamKey], None],
        keep_days: float | None,
        budget: Budget | None,
    ) -> None:
        self._journal, self._save_burst = journal, save_burst
        self._keep_s = keep_days and keep_days * 86_400
        self.budget = budget

    def shrink(self) -> None:
        """Bring the file under the limit. That can take long, so it is for the start."""
        if not (budget := self.budget):
            return
        journal = self._journal
        journal.limit_log(budget.log)
        while self.over_limit:
            with journal.transaction():
                if self.make_room() is None:
                    break
        if journal.value("PRAGMA page_count") * journal.page_size > budget.file:
            journal.rows("VACUUM")
        journal.empty_log()

    @property
    def over_limit(self) -> bool:
        if not self.budget:
            return False
        used = self._journal.value("PRAGMA page_count") - self._journal.value("PRAGMA freelist_count")
        return bool(used * self._journal.page_size > self.budget.content)

    def trim_log(self) -> bool:
        """Whether the write-ahead log is within its share. A long read, such as a backup's, holds it."""
        if not self.budget or Path(f"{self._journal.path}-wal").stat().st_size <= 2 * self.budget.log:
            return True
        return self._journal.empty_log()

    def expired_frame(self) -> int | None:
        """The last of the next few frames that are past their time, by the daemon's clock."""
        if not self._keep_s:
            return None
        query = "SELECT id, received FROM frames WHERE received IS NOT NULL AND id > ? ORDER BY id LIMIT 1"
        oldest = self._journal.rows(query, 0)
        if not oldest or oldest[0][1] >= (before := time.time() - self._keep_s):
            return None
        query = """SELECT max(id) FROM frames WHERE id < ?1 AND received IS NOT NULL
            AND id < (SELECT coalesce(min(id), ?1) FROM frames WHERE id < ?1 AND received >= ?2)"""
        last = self._journal.value(query, oldest[0][0] + ROWS_AT_ONCE, before)
        return min(int(last), self._journal.last_frame - 1) if self._has_frames else None

    def expired_snapshots(self) -> list[int]:
        """A few streams whose bursts paused before the time to keep, and so cannot go on any longer."""
        query = """SELECT n.stream FROM snapshots n CROSS JOIN streams s ON s.id = n.stream
            WHERE NOT open AND heard < ? LIMIT 50"""
        return (
            [each for (each,) in self._journal.rows(query, time.time() - self._keep_s)]
            if self._keep_s
            else []
        )

    def make_room(self) -> list[bytes] | None:
        """Delete a little, within a transaction. Gives results to publish, or None if nothing can go.

        No one thing may crowd out the rest, so each has a share past which it goes before frames do.
        """
        assert self.budget
        journal, content = self._journal, self.budget.content
        if self._pending_bytes > content / 4:
            reason = "the journal reached its size limit before a worker reached this burst"
            jobs = journal.pending_jobs(max(journal.backlog // 20, 1), newest_first=False)[:ROWS_AT_ONCE]
            return self._give_up(jobs, reason)
        freed = (
            self._forget_paused_bursts(content // 10)
            or self._forget_streams(content // 10 // STREAM_BYTES)
            or (self._result_bytes > content / 4 and self._delete_results())
            or self.delete_frames(journal.last_frame - 1)
            or self._delete_results()
        )
        return [] if freed else None

    @property
    def _has_frames(self) -> bool:
        """The newest frame always stays, so that no later one takes its number."""
        return bool(self._journal.value("SELECT min(id) FROM frames") != self._journal.last_frame)

    @property
    def _pending_bytes(self) -> int:
        query = """SELECT avg(size)
            FROM (SELECT length(spectrum) AS size FROM jobs WHERE result IS NULL LIMIT 100)"""
        one = self._journal.value(query)
        return self._journal.backlog * int(one + JOB_BYTES) if one else 0

    @property
    def _result_bytes(self) -> float:
        """An estimate, from the oldest and the newest."""
        query = "SELECT avg(size) FROM (SELECT length(body) AS size FROM results ORDER BY seq {} LIMIT 100)"
        sizes = [self._journal.value(query.format(order)) or 0 for order in ("ASC", "DESC")]
        return (self._journal.last_seq - self._journal.first_seq + 1) * sum(sizes) / 2

    def _give_up(self, jobs: list[int], reason: str) -> list[bytes]:
        results = [each for job in jobs for each in self._journal.give_up_job(job, Flag.NO_ROOM, reason)]
        for job in jobs:
            self._journal.delete_job_spectrum(job)
        return results

    def _last_of_step(self, table: str, key: str, most: int) -> int | None:
        """The `key` of the last row of a table to delete in one step, at `most` that."""
        query = f"SELECT {key}, length(body) FROM {table} WHERE {key} <= ? ORDER BY {key} LIMIT ?"
        last, total = None, 0
        step_bytes = min(self.budget.growth // 2, BYTES_AT_ONCE) if self.budget else BYTES_AT_ONCE
        for last, size in self._journal.rows(query, most, ROWS_AT_ONCE):  # noqa: B007
            if (total := total + size) >= step_bytes:
                break
        return last

    def delete_frames(self, most: int) -> bool:
        """A few of those up to frame `most`, within a transaction. Whether there were any."""
        journal = self._journal
        if (last := self._last_of_step("frames", "id", most)) is None:
            return False
        query = """SELECT source, s.stream, (
                SELECT id FROM frames WHERE stream = s.id AND seq > coalesce(n.seq, start_seq - 1)
                ORDER BY seq LIMIT 1
            ) AS needed
            FROM streams s LEFT JOIN snapshots n ON n.stream = s.id
            WHERE open AND needed <= ? ORDER BY needed LIMIT 2"""
        if needing := journal.rows(
            query, last
        ):  # one at a time, as a snapshot may outweigh what a step frees
            self._save_burst(needing[0][:2])
            last = needing[1][2] - 1 if len(needing) > 1 else last
        journal.rows("DELETE FROM frames WHERE id <= ?", last)
        self._delete_spectra()
        return True

    def _delete_spectra(self) -> None:
        """Those of the bursts that have no frame left. A posterior that is still to come keeps its own."""
        journal = self._journal
        done = journal.spectra_deleted_to
        query = """SELECT seq,
            EXISTS (SELECT 1 FROM frames f WHERE f.stream = b.stream AND f.seq = last_message - 1)
            FROM bursts b WHERE seq > ? ORDER BY seq LIMIT ?"""
        for seq, has_frames in journal.rows(query, done, ROWS_AT_ONCE):
            if has_frames:
                break
            (row,) = journal.rows("DELETE FROM bursts WHERE seq = ? RETURNING *", seq)
            journal.rows(f"INSERT INTO bursts VALUES ({'?, ' * (len(row) - 2)}NULL, NULL)", *row[:-2])
            query = "SELECT id FROM jobs WHERE burst > ? AND burst <= ? AND result IS NOT NULL"
            for (job,) in journal.rows(query, done, seq):
                journal.delete_job_spectrum(job)
            done = seq
        journal.save_state("spectra_deleted_to", done)

    def _delete_results(self) -> bool:
        """A `missing` result takes the place of the last one deleted, and tells readers of them all."""
        journal = self._journal
        last = self._last_of_step("results", "seq", journal.last_seq - 1)
        if last is None or last == journal.first_seq:
            return False
        gap = {**missing(origin(), "result", [[1, last]]), "seq": last}
        journal.rows("DELETE FROM results WHERE seq <= ?", last)
        journal.rows("INSERT INTO results VALUES (?, 'missing', ?, NULL, NULL)", last, pack(gap))
        journal.rows("DELETE FROM bursts WHERE seq <= ?", last)
        journal.rows("DELETE FROM search_terms WHERE seq <= ?", last)
        journal.rows("DELETE FROM frame_flags WHERE first_result <= ?", last)
        self._delete_signatures(last)
        query = "DELETE FROM jobs WHERE burst <= ?1 AND result <= ?1 AND id < (SELECT max(id) FROM jobs)"
        journal.rows(query, last)  # the newest stays for its number, which a worker may still hold
        self._delete_setups(last)
        return True

    def _delete_signatures(self, last_result: int) -> None:
        """Those that no later burst is compared with, and the oldest of any that outgrow their share."""
        assert self.budget
        self._journal.rows("DELETE FROM signatures WHERE replaced_by <= ?", last_result)
        query = """DELETE FROM signatures WHERE seq IN (
            SELECT seq FROM (
                SELECT seq, row_number() OVER (PARTITION BY source, basis ORDER BY seq DESC) AS age
                FROM signatures WHERE seq <= ? AND replaced_by IS NULL
            ) WHERE age > ?
        )"""
        self._journal.rows(query, last_result, REMEMBERED_BURSTS)
        query = """DELETE FROM signatures WHERE seq IN (
            SELECT seq FROM signatures WHERE seq <= ? ORDER BY seq DESC LIMIT -1 OFFSET ?
        )"""
        self._journal.rows(query, last_result, self.budget.content // 10 // SIGNATURE_BYTES)

    def _delete_setups(self, last_result: int) -> None:
        """Those that ended before every frame and result that is left, and the files that only they used."""
        query = """DELETE FROM setups WHERE id < (SELECT max(id) - 1 FROM setups) AND id < (
            SELECT max(id) FROM setups WHERE first_result <= ? AND first_frame <= (SELECT min(id) FROM frames)
        ) RETURNING id"""
        if self._journal.rows(query, last_result):
            self._journal.rows("""DELETE FROM assets
                WHERE NOT EXISTS (SELECT 1 FROM setups WHERE instr(instrument || models, digest))
                AND NOT EXISTS (SELECT 1 FROM snapshots WHERE instr(setup, digest))
                AND NOT EXISTS (SELECT 1 FROM jobs WHERE instr(header, CAST(digest AS BLOB)))
                AND digest NOT IN (SELECT model FROM jobs UNION SELECT instrument FROM bursts)""")

    def _forget_paused_bursts(self, most_bytes: int) -> bool:
        """The one that has been silent longest can then no longer go on, once its frames are gone too."""
        query = """SELECT n.stream, length(state) FROM snapshots n CROSS JOIN streams s ON s.id = n.stream
            WHERE NOT open ORDER BY heard"""
        paused = self._journal.rows(query)
        if len(paused) < 2 or sum(size for _, size in paused) <= most_bytes:
            return False
        self._journal.rows("DELETE FROM snapshots WHERE stream = ?", paused[0][0])
        return True

    def _forget_streams(self, most: int) -> bool:
        """Those that have been silent longest, and have nothing left. The newest stays for its number."""
        if (excess := self._journal.value("SELECT count(*) FROM streams") - most) <= 0:
            return False
        query = """DELETE FROM streams WHERE id IN (
            SELECT id FROM streams s WHERE NOT open AND id < (SELECT max(id) FROM streams)
            AND id NOT IN (SELECT stream FROM snapshots)
            AND NOT EXISTS (SELECT 1 FROM frames WHERE stream = s.id)
            ORDER BY heard LIMIT ?
        ) RETURNING id"""
        return bool(self._journal.rows(query, min(excess + most // 20, ROWS_AT_ONCE)))
