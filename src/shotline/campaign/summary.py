"""All that a report shows, gathered in one pass over the bursts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, cast

import numpy as np

from shotline.archiving.selection import Selection
from shotline.arrays import Floats
from shotline.campaign.components import Components, principal_components
from shotline.campaign.origins import Found, FromFiles, from_journal
from shotline.campaign.ranking import Novel, most_novel
from shotline.campaign.targets import Point, Target, amounts_of
from shotline.daemon.journal.reader import FILE, Archive
from shotline.daemon.pipeline.novelty import signature
from shotline.errors import InputError, with_first_left_out
from shotline.flags import Flag
from shotline.instruments.description import Instrument
from shotline.instruments.readers import ReadOptions
from shotline.instruments.readers.takes import DETECT
from shotline.instruments.widths import with_measured_widths
from shotline.models.base import Model
from shotline.models.identification.identifier import Identifier
from shotline.progress import Progress

MAX_BURSTS = 50_000
KEPT_PROFILES = {"coating": 300, "focus": 12, "gradual": 12, "dust": 12, None: 12}


@dataclass(frozen=True, eq=False)
class Series:
    """The bursts of one instrument, whose spectra can be compared.

    Attributes:
        instrument: None for a journal that does not hold it.
        compared: the points that have a mean spectrum, in the order of `novelties` and `components`.
        novel: the most novel, first.
    """

    instrument: Instrument | None
    points: list[Point]
    targets: list[Target]
    compared: list[Point]
    novelties: list[float | None]
    novel: list[Novel]
    components: Components | None


@dataclass(frozen=True, eq=False)
class Campaign:
    """What a report shows: a `Series` for each instrument, and `remarks` on what was left out."""

    name: str
    series: list[Series]
    remarks: list[str]


def summarise(
    paths: Sequence[Path],
    instrument: Instrument | None,
    models: Sequence[str | Path | Model],
    lines: Sequence[str],
    reading: ReadOptions,
    wanted: Selection,
    progress: Progress,
) -> Campaign:
    """Of one journal, or of spectrum files and folders of them."""
    if absent := [path for path in paths if not path.exists()]:
        raise InputError(f"{absent[0]}: no such file or folder")
    journals = [
        path.parent if path.name == FILE else path
        for path in paths
        if path.name == FILE or (path / FILE).exists()
    ]
    if not paths or (journals and len(paths) > 1):
        raise InputError("expected one journal, or else spectrum files or folders of them")
    if journals and (instrument or models or lines or reading != DETECT):
        raise InputError(
            f"{journals[0]} holds a journal, whose results are reported as they were logged. "
            "For another instrument, model or line, `reprocess` it first"
        )
    name = (journals[0] if journals else paths[0] if len(paths) == 1 else paths[0].parent).resolve().name
    if journals:
        with Archive(journals[0]) as archive:
            series = _gather(from_journal(archive, wanted, progress), progress)
            remarks = []
            if archive.is_downlinked:
                remarks.append("This journal holds only what has come down, and some numbers are rounded.")
            elif archive.first_seq > 1:
                remarks.append("A size limit has deleted the journal's oldest results.")
    else:
        files = [file for path in paths for file in (sorted(path.glob("[!.]*")) if path.is_dir() else [path])]
        spectra = [file for file in files if file.is_file() and file.suffix.lower() != ".html"]
        origin = FromFiles(spectra, instrument, models, lines, reading)
        series, remarks = _gather(origin.bursts(wanted, progress), progress), origin.remarks
    if not series:
        which = (
            "burst of that selection"
            if wanted.sources or wanted.targets or wanted.since
            else "finished burst"
        )
        raise InputError(with_first_left_out(f"{paths[0]}: found no {which} to report", remarks))
    return Campaign(name, series, remarks)


def _gather(bursts: Iterable[Found], progress: Progress) -> list[Series]:
    gatherers: dict[object, _Gatherer] = {}
    with ExitStack() as stack:
        for count, found in enumerate(bursts, 1):
            if count > MAX_BURSTS:
                raise InputError(
                    f"a report holds at most {MAX_BURSTS} bursts. Choose with --source, --target or --since"
                )
            own = found.instrument
            if (key := own and (own.name, own.grid.wavelength_nm.tobytes())) not in gatherers:
                gatherers[key] = _Gatherer(own, stack.enter_context(TemporaryFile()))
            gatherers[key].add(found)
        series = []
        for gatherer in gatherers.values():
            progress("comparing", len(gatherers), 0)
            series.append(gatherer.finish())
            progress("comparing", len(gatherers), 1)
        return series


class _Gatherer:
    """Takes one instrument's bursts. Their spectra wait in a `spool` on disk."""

    def __init__(self, instrument: Instrument | None, spool: IO[bytes]) -> None:
        self._instrument, self._spool = instrument, spool
        self._points: list[Point] = []
        self._compared: list[Point] = []
        self._signatures: list[bytes | None] = []
        self._first: Floats | None = None
        self._kept = Counter[str | None]()

    @cached_property
    def _identifier(self) -> Identifier | None:
        if self._instrument and self._first is not None:
            return Identifier(with_measured_widths(self._instrument, self._first))
        return Identifier(self._instrument) if self._instrument else None

    def add(self, found: Found) -> None:
        result, shots = found.result, found.shots
        posteriors = [found.posterior] if found.posterior and not result["model"] else []
        point = Point(result, *amounts_of(result, *posteriors))
        self._points.append(point)
        if Flag.TITANIUM in result["flags"]:
            return
        if found.spectrum is not None and found.spectrum.max() > 0:
            self._first = found.spectrum if self._first is None else self._first
            surface = shots.surface if shots else None
            self._compared.append(point)
            self._signatures.append(signature(found.spectrum, surface))
            both = np.array([found.spectrum, found.spectrum if surface is None else surface])
            self._spool.write((both / np.abs(both).max()).astype(np.float32).tobytes())
        if shots and shots.is_judged:
            point.is_judged, point.layer = True, shots.layer
            self._kept[kind := shots.layer.kind if shots.layer else None] += 1
            if self._kept[kind] <= KEPT_PROFILES[kind]:
                point.profile = shots.profile(self._identifier)

    def finish(self) -> Series:
        grouped: dict[tuple[str, str, str | None], list[Point]] = {}
        for point in self._points:
            result = point.result
            grouped.setdefault((result["target"], result["source"], result["model"]), []).append(point)
        targets = [Target(name, source, points) for (name, source, _), points in grouped.items()]
        if not self._compared or not self._identifier:
            return Series(self._instrument, self._points, targets, [], [], [], None)
        self._spool.flush()
        spectra = cast(Floats, np.memmap(self._spool, np.float32, "r")).reshape(len(self._compared), 2, -1)
        novelties, novel = most_novel(self._compared, self._signatures, spectra, self._identifier)
        components = principal_components(spectra[:, 0], self._identifier)
        return Series(self._instrument, self._points, targets, self._compared, novelties, novel, components)
