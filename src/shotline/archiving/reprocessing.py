"""Old bursts through a new model or instrument, into a journal of results that is also the checkpoint."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from shotline.archiving.changes import Changes
from shotline.archiving.origins import FromFiles, FromJournal
from shotline.archiving.tasks import Answer, Task, work, work_in_parts
from shotline.arguments import as_list
from shotline.daemon.journal.histories import Histories
from shotline.daemon.journal.reader import FILE, Archive
from shotline.daemon.journal.writer import Journal
from shotline.daemon.protocol.results import known_of
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.instruments.readers import ReadOptions
from shotline.instruments.readers.registry import Axis, ShotsIn
from shotline.instruments.readers.takes import DETECT, as_instrument
from shotline.instruments.recording import Level
from shotline.models.files import Models, as_model
from shotline.parallel import spread
from shotline.progress import Progress, no_progress

STATE = "reprocessing"


class Reprocessed(NamedTuple):
    """The folder of the new results, what changed, and what was left out."""

    out: Path
    changes: Changes
    remarks: list[str]


def reprocess(
    folder: str | Path,
    models: Models = (),
    *,
    instrument: str | Path | Instrument | None = None,
    lines: str | Sequence[str] = (),
    out: str | Path | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
    reading: ReadOptions = DETECT,
    progress: Progress = no_progress,
) -> Reprocessed:
    """Run old bursts through a new model or instrument, and compare. The same call again resumes.

    Args:
        folder: that of a journal, or one of spectrum files. It stays untouched.
        models: one or several names, paths or `Model`s. By default those of `instrument`, or the journal's.
        instrument: a preset's name, a path or an `Instrument`. By default the journal's. Files need one.
        lines: lines to measure, such as "Li 670.8", besides those of `instrument`, or else the journal's.
        out: a folder for the new results. By default FOLDER-reprocessed-HASH in the working directory.
        scheduler: the address of a Dask cluster to use in place of local processes.
        workers: how many local processes. By default, one for each core.
        reading: the level, darks and layout, for files that do not state them.
        progress: called with a stage's name, its total work or None, and the work just done.

    Returns:
        `out`, a journal that `export` and `Archive` read; `changes`, whose `figures` compare each quantity
        and flag before and after; and `remarks`, which say what was left out.
    """
    job, shown = Reprocessing(folder, models, instrument, out, lines=lines, **vars(reading)), 0

    def on_progress(done: int) -> None:
        nonlocal shown
        progress("bursts", job.origin.total, done - shown)
        shown = done

    changes, remarks = job.run(scheduler, workers, on_progress), job.origin.remarks
    if changes.deleted:
        reason = (
            "their frames have not come down"
            if changes.is_downlinked
            else "retention has deleted their frames"
        )
        remarks.append(f"Bursts left out because {reason}: {changes.deleted}")
    if not changes.bursts:
        fault = f"{folder}: no closed burst has its frames, so there is nothing to reprocess"
        raise InputError(". ".join([fault, *remarks]))
    if changes.is_downlinked:
        remarks.append("Shots came down rounded. One that moves by no more than that counts as identical")
    if changes.axis_warnings:
        remarks.append(
            f"Bursts where a line sits on no peak, so the axis may be off: {changes.axis_warnings}"
        )
    if not changes.changes:
        remarks.append(
            f"No shot or burst has a composition, before or after. Their flags in {job.out} say why"
        )
    return Reprocessed(job.out, changes, remarks)


class Reprocessing:
    """The job that `reprocess` runs. The keywords are those of `ReadOptions`.

    Attributes:
        out: by default in the working directory, and named for the inputs, so that the same call resumes.
    """

    def __init__(
        self,
        folder: str | Path,
        models: Models = (),
        instrument: str | Path | Instrument | None = None,
        out: str | Path | None = None,
        *,
        lines: str | Sequence[str] = (),
        level: Level | None = None,
        dark: str | Path | None = None,
        shots_in: ShotsIn | None = None,
        axis: Axis | None = None,
        columns: str | None = None,
        positions: str | Path | None = None,
        target: str | None = None,
    ) -> None:
        folder, reading = Path(folder), ReadOptions(level, dark, shots_in, axis, positions, target, columns)
        lines = as_list(lines)
        described = as_instrument(instrument) if instrument else None
        named = as_list(models or (described.models if described else ()))
        loaded = [as_model(each) for each in named]
        self.origin: FromJournal | FromFiles
        if not folder.is_dir():
            raise InputError(f"{folder}: expected the folder of a journal, or one of spectrum files")
        if (folder / FILE).exists():
            if reading != DETECT:
                raise InputError(f"{folder} holds a journal, and options for reading files do not apply")
            self.origin = FromJournal(folder, described, loaded, lines)
        elif described:
            self.origin = FromFiles(folder, described, loaded, reading, lines)
        else:
            raise InputError(f"{folder} has no {FILE}. For a folder of spectrum files, give --instrument")
        inputs = self.origin.identity, described and described.model_dump_json(), [m.digest for m in loaded]
        self._run = hashlib.sha256(repr((*inputs, lines) if lines else inputs).encode()).hexdigest()[:16]
        home = folder.resolve()
        beside = home.parent if Path.cwd().is_relative_to(home) else Path()
        self.out = Path(out or beside / f"{home.name}-reprocessed-{self._run[:8]}")
        if self.out.resolve().is_relative_to(home):
            raise InputError(f"{self.out} is in {folder}, which stays untouched. Give another --out")

    def run(
        self,
        scheduler: str | None = None,
        workers: int | None = None,
        on_progress: Callable[[int], None] = lambda bursts: None,
    ) -> Changes:
        """Do the bursts that `out` does not have yet. Gives the changes in all of them."""
        place, changes = self._so_far()
        changes.is_downlinked = self.origin.is_downlinked
        on_progress(changes.bursts + changes.deleted)
        tasks = self.origin.tasks(place)
        if (first := next(tasks, None)) is None:  # and a model that does not fit is refused before any work
            return changes
        with Journal(self.out) as journal:
            if self._so_far()[0] != place:
                raise InputError(f"{self.out}: another run has just written to this folder")
            kept, histories = None, Histories(journal)
            for task, answer in _in_order(chain([first], tasks), scheduler, workers):
                with journal.transaction():
                    before, after, signature = _last_part(task, journal, changes) if task.long else answer
                    if task.setup and task.setup is not kept:  # so that an export can name the models
                        kept = task.setup
                        journal.add_assets(zip(kept.model_digests, kept.models, strict=True))
                    for seq, result in enumerate(after, journal.last_seq + 1):
                        if task.setup and result["type"] == "burst":
                            histories.score(seq, result, task.setup.signature_basis, signature, task.history)
                    if after:
                        changes.add(before, after)
                    else:
                        changes.deleted += 1
                    journal.add_results(after)
                    journal.save_state(STATE, [self._run, task.place, changes.model_dump()])
                on_progress(changes.bursts + changes.deleted)
        return changes

    def _so_far(self) -> tuple[int, Changes]:
        if not (self.out / FILE).exists():
            return 0, Changes()
        with Archive(self.out) as archive:
            if not archive.last_seq and not archive.setup_at(1):
                state = archive.state(STATE) or [self._run, 0, {}]
            else:
                state = archive.state(STATE) or [None]
        if state[0] != self._run:
            raise InputError(
                f"{self.out} holds another journal, which is never overwritten. Give a new --out"
            )
        return state[1], Changes.model_validate(state[2])


def _last_part(task: Task, journal: Journal, changes: Changes) -> Answer:
    """Work on a long task, and store and compare all its parts but the last."""
    assert task.long
    parts = work_in_parts(task)
    part = next(parts)
    for following in parts:
        changes.add_part(part.before, part.after, known_of(task.long[1].result))
        journal.add_results(part.after)
        part = following
    return part


def _in_order(
    tasks: Iterable[Task], scheduler: str | None, workers: int | None
) -> Iterator[tuple[Task, Answer]]:
    """Each task and its answer, in the order of the tasks whichever finishes first."""
    early, due = {}, 0
    for (number, task), answer in spread(work, enumerate(tasks), scheduler, workers):
        early[number] = task, answer
        while due in early:
            yield early.pop(due)
            due += 1
