"""Where the bursts to reprocess come from: a journal, or a folder of spectrum files."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from shotline.archiving.tasks import Portable, Task
from shotline.daemon.journal.reader import Archive
from shotline.daemon.pipeline.configuration import Setup, replacing
from shotline.daemon.pipeline.offline import enveloped
from shotline.daemon.protocol.wire import pack
from shotline.errors import InputError, left_out_if_bad, with_first_left_out
from shotline.instruments.compatibility import width_fault
from shotline.instruments.description import Instrument
from shotline.instruments.readers import ReadOptions
from shotline.instruments.readers.positions import is_table
from shotline.instruments.readers.registry import sets_of_files
from shotline.instruments.readers.takes import takes_in
from shotline.instruments.take import Take
from shotline.models.base import Model

LONG_MESSAGES = 2000
"""A longer burst is not sent to a worker, which would need all of it in memory."""


def _notes(setup: Setup) -> list[str]:
    return list(setup.lines.notes) if setup.lines else []


class FromJournal:
    """What is not given stays as it was for each burst.

    Attributes:
        identity: what tells these bursts from any others.
        remarks: things to tell the user.
    """

    def __init__(
        self, folder: Path, instrument: Instrument | None, models: Sequence[Model], lines: Sequence[str] = ()
    ) -> None:
        self._folder, self._instrument, self._models = folder, instrument, models
        self._lines = lines
        self.remarks: list[str] = []
        with Archive(folder) as archive:
            if not archive.last_frame:
                raise InputError(f"{archive.path} holds no frames, so there is nothing to reprocess")
            self.identity: object = archive.id
            self.is_downlinked = archive.is_downlinked
            if self.is_downlinked:  # older bursts' frames may come later, which a resumed run would miss
                self.identity = archive.id, archive.value("SELECT count(*) FROM frames")
            self.total: int | None = archive.count_bursts()

    def tasks(self, after: int) -> Iterator[Task]:
        with Archive(self._folder) as archive:
            changed = lru_cache(2)(lambda digests: self._changed(archive.setup(digests)))
            for burst in archive.bursts(after):
                is_long = burst.last_message - burst.first_message > LONG_MESSAGES
                digests, messages = archive.setup_of(burst), [] if is_long else archive.messages_of(burst)
                if not (digests if is_long else messages):
                    yield Task(burst.result["seq"])
                    continue
                setup, same_basis = changed(tuple(digests))
                drift_px = burst.start_drift_px if same_basis else ()
                seq, history = burst.result["seq"], None
                if burst.basis == setup.signature_basis:
                    history = archive.history(burst.result["source"], setup.signature_basis, seq)
                if is_long:
                    yield Task(seq, (), setup, None, drift_px, history, (self._folder, burst))
                else:
                    yield Task(seq, messages, setup, archive.results_of(burst), drift_px, history)

    def _changed(self, live: Setup) -> tuple[Portable, bool]:
        """The new setup, and whether the logged drift was measured against its axis and reference."""
        old, new = live.instrument, self._instrument or live.instrument
        if (fault := width_fault(old.pixels, new)) and width_fault(len(old.active), new):
            raise InputError(f"{self._folder}: {fault}")
        models = replacing(self._models, live.models)
        setup = Setup(new.with_lines([*(new.lines or old.lines), *self._lines]), models)
        self.remarks += [note for note in _notes(setup) if note not in self.remarks]
        return Portable.of(setup), setup.drift_basis == live.drift_basis


class FromFiles:
    """The results before are those of the instrument's own models."""

    total: int | None = None
    is_downlinked = False

    def __init__(
        self,
        folder: Path,
        instrument: Instrument,
        models: Sequence[Model],
        reading: ReadOptions,
        lines: Sequence[str] = (),
    ) -> None:
        self._instrument, self._reading = instrument, reading
        self._before = Portable.of(Setup.load(instrument))
        self._after = Portable.of(after := Setup.load(instrument, models, lines=lines))
        paths = (path for path in folder.glob("[!.]*") if path.is_file())
        self._files = sorted(path for path in paths if not is_table(path, reading.positions))
        self.remarks = _notes(after)
        files = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in self._files]
        self.identity: object = files, vars(reading)

    def tasks(self, after: int) -> Iterator[Task]:
        place = 0
        for place, take in enumerate(self._takes(), 1):
            if place > after:
                yield Task(place, list(map(pack, enveloped(take))), self._after, self._before)
        if not place:
            raise InputError(with_first_left_out("no file holds spectra of this instrument", self.remarks))

    def _takes(self) -> Iterator[Take]:
        for files in sets_of_files(self._files):
            with left_out_if_bad(self.remarks):
                yield from takes_in(files, self._instrument, self._reading)
