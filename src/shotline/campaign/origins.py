"""The bursts of a journal or of spectrum files, one at a time and in one form."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import cast

import numpy as np

from shotline.archiving.selection import Selection
from shotline.arrays import Floats
from shotline.campaign.layers import LEAST_SHOTS
from shotline.campaign.profiles import MOST_SHOTS, Shots
from shotline.daemon.journal.reader import Archive, Logged
from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.pipeline.offline import process, run_burst
from shotline.daemon.pipeline.streams import Pipeline
from shotline.daemon.protocol.messages import decode
from shotline.daemon.protocol.results import BurstResult, PosteriorResult, Result, ShotResult, unpack_result
from shotline.errors import InputError, left_out_if_bad
from shotline.flags import Flag
from shotline.instruments.description import Instrument
from shotline.instruments.draft import draft_instrument
from shotline.instruments.readers import ReadOptions
from shotline.instruments.readers.positions import is_table
from shotline.instruments.readers.registry import sets_of_files
from shotline.instruments.readers.takes import takes_in, unchecked_takes
from shotline.instruments.recording import Recording
from shotline.instruments.take import Take
from shotline.models.base import Model
from shotline.progress import Progress

OF_FILES = "files"
"""The source of bursts that come from files."""
LEAST_PIXELS = 32
"""With no instrument to check it against, a narrower table is taken for one of assays or positions."""


@dataclass(frozen=True, eq=False)
class Found:
    """A burst. Its `instrument`, mean `spectrum` (points,) and `shots` are None where they cannot be had."""

    result: BurstResult
    instrument: Instrument | None
    spectrum: Floats | None
    shots: Shots | None
    posterior: PosteriorResult | None = None


def from_journal(archive: Archive, wanted: Selection, progress: Progress) -> Iterator[Found]:
    """The closed bursts. Their numbers are the logged ones, and only shots' spectra are made again."""
    total = archive.count_bursts(wanted.since)
    if not archive.value("SELECT count(*) FROM bursts"):
        yield from _from_results(archive.results(wanted.since), wanted, lambda: progress("bursts", total, 1))
        return

    @lru_cache(16)
    def setup_of(digest: str) -> Setup | None:
        # On the ground, a burst of which only the composition has come goes with the others.
        digest = digest or archive.value("SELECT max(instrument) FROM bursts")
        return Setup.parse(archive.asset(digest), (), spectra=True) if archive.has_asset(digest) else None

    for burst in archive.bursts(wanted.since):
        progress("bursts", total, 1)
        if burst.result not in wanted:
            continue
        try:
            stored = archive.burst(burst.result["seq"])
        except InputError:  # a running daemon has just replaced or deleted it
            continue
        setup = setup_of(stored["instrument"])
        results = [] if Flag.SCAN in burst.result["flags"] else list(map(unpack_result, stored["results"]))
        shots = _shots_in(results)
        is_deep = len(shots) >= LEAST_SHOTS
        has_mean = setup and stored["clean"] and burst.result["good_shots"]
        yield Found(
            burst.result,
            setup.instrument if setup else None,
            np.frombuffer(stored["clean"], "<f4").astype(np.float64) if has_mean else None,
            Shots(shots, _spectra_again(archive, burst, setup) if setup else {}) if is_deep else None,
            next((each for each in results if each["type"] == "posterior"), None),
        )


def _spectra_again(archive: Archive, burst: Logged, setup: Setup) -> dict[int, Floats]:
    start = replace(burst, last_message=min(burst.last_message, burst.first_message + MOST_SHOTS))
    if not (messages := archive.messages_of(start)):
        return {}
    return _spectra_in(run_burst(Pipeline(setup), map(decode, messages), burst.start_drift_px).results)


def _from_results(
    results: Iterable[Result], wanted: Selection, advance: Callable[[], None]
) -> Iterator[Found]:
    """For the journal that `reprocess` writes, which has results alone, burst after burst."""
    shots: list[ShotResult] = []
    for result in results:
        if result["type"] == "shot" and len(shots) < MOST_SHOTS:
            shots.append(result)
        elif result["type"] == "burst":
            advance()
            if result in wanted:
                yield _found(result, None, shots)
            shots = []


def _found(result: BurstResult, instrument: Instrument | None, shots: list[ShotResult]) -> Found:
    spectrum, scan = result.pop("spectrum", None), Flag.SCAN in result["flags"]
    result.pop("wavelength_nm", None)
    deep = Shots(shots, _spectra_in(shots)) if not scan and len(shots) >= LEAST_SHOTS else None
    return Found(result, instrument, None if spectrum is None else np.asarray(spectrum), deep)


def _shots_in(results: Iterable[Result]) -> list[ShotResult]:
    return [result for result in results if result["type"] == "shot"]


def _spectra_in(results: Iterable[Result]) -> dict[int, Floats]:
    found = {shot["shot"]: shot.get("spectrum") for shot in _shots_in(results)}
    return {number: np.asarray(spectrum) for number, spectrum in found.items() if spectrum is not None}


class FromFiles:
    """The bursts of spectrum files, with no posteriors. With no instrument, one is drafted for each axis.

    Attributes:
        remarks: which files were left out and why, and which instruments were drafted.
    """

    def __init__(
        self,
        files: Sequence[Path],
        instrument: Instrument | None,
        models: Sequence[str | Path | Model],
        lines: Sequence[str],
        reading: ReadOptions,
    ) -> None:
        named = Path(reading.positions) if reading.positions else None
        self._sets = list(sets_of_files([file for file in files if not is_table(file, named)]))
        self._instrument = instrument
        self._reading = reading.with_columns(instrument.file_columns if instrument else None)
        self._models, self._lines = models, lines
        self.remarks: list[str] = []

    def bursts(self, wanted: Selection, progress: Progress) -> Iterator[Found]:
        given = self._instrument and self._pipeline(self._instrument)
        drafts, seq = {} if given else self._drafts(progress), count(1)
        for files in self._sets:
            with left_out_if_bad(self.remarks):
                for take in unchecked_takes(files, self._reading):
                    if not (pipeline := given or drafts.get(_axis_of(take.recording))):
                        raise InputError(
                            f"{files[0].name}: no spectra on a wavelength axis. Give --instrument"
                        )
                    if found := self._burst(pipeline, take, next(seq), wanted):
                        yield found
            progress("files", len(self._sets), 1)

    def _burst(self, pipeline: Pipeline, take: Take, seq: int, wanted: Selection) -> Found | None:
        instrument = pipeline.setup.instrument
        sample = take.recording.meta.get("sample")
        reading = replace(self._reading, target=self._reading.target or (str(sample) if sample else None))
        outcome = process(pipeline, next(takes_in(take, instrument, reading)), OF_FILES)
        outcome.burst["seq"] = seq
        shots = _shots_in(outcome.results)[:MOST_SHOTS]
        return _found(outcome.burst, instrument, shots) if outcome.burst in wanted else None

    def _pipeline(self, instrument: Instrument) -> Pipeline:
        setup = Setup.load(instrument, self._models, True, self._lines)
        self.remarks += setup.lines.notes if setup.lines else []
        return Pipeline(setup)

    def _drafts(self, progress: Progress) -> dict[str, Pipeline]:
        """Each is drafted from the brightest burst on its axis, which shows where the detector saturates."""
        brightest: dict[str, Recording] = {}
        for files in self._sets:
            progress("drafting", len(self._sets), 1)
            try:
                for take in unchecked_takes(files, self._reading):
                    own, axis = take.recording, _axis_of(take.recording)
                    if axis and own.shots.max() >= brightest.get(axis, own).shots.max():
                        brightest[axis] = own
            except InputError:  # the second reading reports it
                continue
        drafts = {}
        for axis, recording in brightest.items():
            span_nm = cast(Floats, recording.wavelength_nm)
            name = f"draft of {span_nm.min():.0f}–{span_nm.max():.0f} nm"
            with left_out_if_bad(self.remarks):
                drafts[axis] = self._pipeline(draft_instrument(recording, name))
        return drafts


def _axis_of(recording: Recording) -> str:
    """What the recordings of one instrument share. Empty for one that no instrument can be drafted from."""
    if recording.wavelength_nm is None or len(recording.wavelength_nm) < LEAST_PIXELS:
        return ""
    return f"{recording.level} {hashlib.sha256(recording.wavelength_nm.round(2).tobytes()).hexdigest()}"
