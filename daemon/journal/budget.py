"""How a limit on the size of the journal's folder is spent. All is in bytes."""

from dataclasses import dataclass

from shotline.daemon.journal.writer import LOG_BYTES
from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.protocol.messages import Frame, Message
from shotline.errors import InputError
from shotline.instruments import meta

MOST_GROWTH = 64 * 2**20
ROW_BYTES = 3000
"""About what a message's rows and its result take besides any frame or spectrum."""
LINE_BYTES = 250
"""A ratio's reading with those of its two lines."""
PACKED_FLOAT_BYTES = 9


@dataclass(frozen=True)
class Budget:
    """For a daemon that runs this `setup`."""

    total: float
    setup: Setup

    @property
    def growth(self) -> int:
        """What one commit may add."""
        return int(max(min(self.total / 10, MOST_GROWTH), 2 * self._burst_end, 2 * self._snapshot))

    @property
    def log(self) -> int:
        """Where the write-ahead log restarts. It is emptied by force at twice this."""
        return int(min(self.total / 20, LOG_BYTES))

    @property
    def file(self) -> int:
        return int(0.99 * self.total) - 2 * self.log - self.growth

    @property
    def content(self) -> int:
        """What the file may hold between commits."""
        return self.file - self.growth

    @property
    def largest_message(self) -> int:
        """Far more than a frame of the instrument takes."""
        return self.growth // 2

    @property
    def open_bursts(self) -> int:
        """How many may be open at once, so that their snapshots leave room for the rest."""
        return max(self.content // 3 // self._snapshot, 2)

    def cost(self, message: Message, size: int) -> int:
        """At most what a message of this size adds to the journal."""
        if isinstance(message, Frame):
            repeated = meta.MAX_BYTES + (0 if message.meta is None else min(size, meta.MAX_BYTES))
            return size + repeated + self._row + self.setup.spectra * PACKED_FLOAT_BYTES * self._points
        return size + self._burst_end

    def check(self, new_bytes: int = 0) -> None:
        """Refuse a limit that is too small for the setup, or for `new_bytes` of its files at once."""
        files = len(self.setup.description) + sum(len(model.content) for model in self.setup.models)
        if new_bytes > self.growth or self.content < files + 3 * self._snapshot:
            needed = max(10 * new_bytes, 2 * files + 10 * max(self._snapshot, self._burst_end))
            raise InputError(
                f"a journal of {self.total / 1e6:g} MB is too small for this instrument and these models. "
                f"Give --max-journal-mb {needed / 1e6 + 1:.0f} or more"
            )

    @property
    def _row(self) -> int:
        return ROW_BYTES + LINE_BYTES * len(self.setup.instrument.lines)

    @property
    def _points(self) -> int:
        return self.setup.instrument.pixels

    @property
    def _burst_end(self) -> int:
        """Its mean, a spectrum for each job, its meta, and perhaps two lists in its result."""
        per_point = 4 + 8 * len(self.setup.inferences) + self.setup.spectra * 2 * PACKED_FLOAT_BYTES
        return self._row + 2 * meta.MAX_BYTES + per_point * self._points

    @property
    def _snapshot(self) -> int:
        """Usually three means with their counts, a shot, and the norms of earlier shots."""
        return 20_000 + 10 * (self._row - ROW_BYTES) + (3 * 12 + 8) * self._points
