"""The checked rows of a table, and the bursts in the files that they name."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from shotline.calibration.tables.listing import refuse
from shotline.calibration.tables.spellings import sample_key
from shotline.errors import InputError
from shotline.instruments.compatibility import match_recording
from shotline.instruments.description import Instrument
from shotline.instruments.readers import ReadOptions
from shotline.instruments.readers.formats import pyhat
from shotline.instruments.readers.registry import Axis, ShotsIn, read_file, read_recordings, sets_of_files
from shotline.instruments.recording import Level, Recording
from shotline.instruments.take import Take


@dataclass(frozen=True)
class Entry:
    """One row of the table."""

    line: int
    file: Path
    sample: str
    known: dict[str, float]


@dataclass(frozen=True)
class Standards:
    """A checked table, whose spectra are read only by `takes`.

    Attributes:
        units: each quantity's unit, in the order of the columns.
        remarks: things to tell the user.
        sets: the rows that are read together: one burst's, or all that name one PyHAT table.
    """

    path: Path
    units: dict[str, str]
    remarks: list[str]
    sets: list[list[Entry]]

    def __len__(self) -> int:
        """About how many bursts there are. The exact number shows only in the files."""
        return sum(
            len({e.sample for e in rows}) if rows[0].file != self.path else len(rows) for rows in self.sets
        )

    def takes(
        self,
        instrument: Instrument,
        level: Level | None = None,
        *,
        shots_in: ShotsIn | None = None,
        axis: Axis | None = None,
        columns: str | None = None,
    ) -> Iterator[Take]:
        """Each burst, with its sample's name and assayed values. The options are those of `ReadOptions`."""
        options = ReadOptions(shots_in=shots_in, axis=axis, columns=columns).with_columns(
            instrument.file_columns
        )
        for rows in self.sets:
            for entry, recording in self._bursts(rows, options):
                matched = match_recording(recording, instrument, entry.file, level)
                yield Take(entry.sample, matched, known=dict(entry.known))

    def _bursts(self, rows: list[Entry], options: ReadOptions) -> Iterator[tuple[Entry, Recording]]:
        if rows[0].file == self.path:
            bursts = read_file(self.path, options).bursts("")
            if len(bursts) != len(rows):
                raise InputError(f"{self.path}: found {len(bursts)} spectra, expected {len(rows)}, one a row")
            yield from ((entry, burst) for entry, (_, burst) in zip(rows, bursts, strict=True))
            return
        paths = dict.fromkeys(entry.file for entry in rows)
        for _, recording, files in read_recordings(
            paths, shots_in=options.shots_in, axis=options.axis, columns=options.columns
        ):
            own = [entry for entry in rows if entry.file in files]
            named = {sample_key(name) for name in recording.targets or ()}
            if recording.burst_each_row or any(sample_key(entry.sample) in named for entry in own):
                yield from self._picked(own, recording)
            else:  # any names of its rows are those of spots on one sample
                yield self._joined(own), replace(recording, targets=None)

    def _joined(self, rows: list[Entry]) -> Entry:
        """One row for the spectrometers of a burst."""
        known = {name: value for entry in rows for name, value in entry.known.items()}
        if any(entry.sample != rows[0].sample or entry.known.items() - known.items() for entry in rows):
            lines = ", ".join(str(entry.line) for entry in rows)
            raise InputError(
                f"{self.path}, lines {lines}: found different values for one burst, expected one set"
            )
        return replace(rows[0], known=known)

    def _picked(self, rows: list[Entry], table: Recording) -> Iterator[tuple[Entry, Recording]]:
        """The spectra that each row's sample has in a table of samples."""
        spectra = defaultdict(list)
        for name, burst in table.bursts(""):
            spectra[sample_key(name)].append(burst)
        absent = (entry for entry in rows if sample_key(entry.sample) not in spectra)
        refuse(self.path, [f"line {e.line}: {e.file.name} has no sample {e.sample!r}" for e in absent])
        yield from ((entry, burst) for entry in rows for burst in spectra[sample_key(entry.sample)])


def sets_of_entries(path: Path, entries: list[Entry]) -> list[list[Entry]]:
    by_file = defaultdict(list)
    for entry in entries:
        by_file[entry.file.resolve()].append(entry)
    twice = [
        f"lines {', '.join(str(entry.line) for entry in rows)}: {file.name} is listed again, expected once"
        for file, rows in by_file.items()
        if len(rows) > 1 and (len({entry.sample for entry in rows}) < len(rows) or not pyhat.is_pyhat(file))
    ]
    refuse(path, twice)
    sets = [[replace(e, file=rows[0].file) for e in rows] for rows in by_file.values() if len(rows) > 1]
    by_sample = defaultdict[str, dict[Path, Entry]](dict)
    for entry in (rows[0] for rows in by_file.values() if len(rows) == 1):
        by_sample[entry.sample][entry.file] = entry
    sets += [[own[file] for file in mates] for own in by_sample.values() for mates in sets_of_files(own)]
    return sorted(sets, key=lambda rows: rows[0].line)
