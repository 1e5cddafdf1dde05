"""A design's runs in a folder, one file each, so that they can be resumed or made by an outside code."""

import csv
import io
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from shotline.arrays import Floats
from shotline.atomic_write import draft_of
from shotline.emulating.design import Design
from shotline.emulating.forward import run_plasma
from shotline.errors import InputError
from shotline.escapes import as_text
from shotline.instruments.readers.registry import read_recording
from shotline.parallel import spread


@dataclass(frozen=True)
class Runs:
    design: Design
    folder: Path

    @property
    def names(self) -> list[str]:
        return [f"run_{number:04d}" for number in range(1, self.design.runs + self.design.tests + 1)]

    def lay_out(self) -> None:
        """Write `design.csv`, unless the folder has it. A folder of another design is refused."""
        design, table = self.design, io.StringIO()
        writer = csv.writer(table, lineterminator="\n")
        writer.writerow(["run", "set", *(as_text(each.name) for each in design.parameters)])
        for at, (name, theta) in enumerate(zip(self.names, design.points(), strict=True)):
            writer.writerow([name, "training" if at < design.runs else "test", *(f"{x:.10g}" for x in theta)])
        forward = design.model_dump_json(include={"plasma", "instrument", "axis"} if design.plasma else set())
        self.folder.mkdir(parents=True, exist_ok=True)
        for name, text in ("design.csv", table.getvalue()), ("forward.json", forward):
            if not (path := self.folder / name).exists():
                _write(path, text.encode())
            elif path.read_text(encoding="utf-8") != text:
                raise InputError(f"{self.folder} holds the runs of another design ({name} differs)")

    def files(self) -> dict[str, Path]:
        """The runs that are there, whatever their suffix."""
        found, names = dict[str, Path](), set(self.names)
        for path in sorted(self.folder.iterdir()):
            if path.stem.lower() in names and found.setdefault(path.stem.lower(), path) != path:
                raise InputError(f"{path} and {found[path.stem.lower()].name} are the same run: keep one")
        return found

    def missing(self) -> list[str]:
        found = self.files()
        return [name for name in self.names if name not in found]

    def compute(
        self,
        scheduler: str | None = None,
        workers: int | None = None,
        advance: Callable[[], None] = lambda: None,
    ) -> None:
        """Run our plasma model for what is missing."""
        points = dict(zip(self.names, self.design.points(), strict=True))
        jobs = [(name, points[name]) for name in self.missing()]
        for (name, _), spectrum in (
            spread(partial(_run, self.design), jobs, scheduler, workers) if jobs else ()
        ):
            np.save(content := io.BytesIO(), spectrum)
            _write(self.folder / f"{name}.npy", content.getvalue())
            advance()

    def read(self, advance: Callable[[], None] = lambda: None) -> Floats:
        """(runs + tests, active pixels), each on the axis of the design's observer."""
        if missing := self.missing():
            raise InputError(
                f"{self.folder}: {len(missing)} of {len(self.names)} runs are missing, from {missing[0]} on. "
                f"Run your code for the rows of design.csv, and save each spectrum as, say, {missing[0]}.csv"
            )
        axis_nm, files = self.design.observer.wavelength_nm, self.files()
        spectra = np.empty((len(files), len(axis_nm)))
        for row, name in enumerate(self.names):
            spectra[row] = _on_axis(files[name], axis_nm)
            advance()
        return spectra


def _run(design: Design, job: tuple[str, Floats]) -> Floats:
    return run_plasma(design, job[1])


def _write(path: Path, content: bytes) -> None:
    """Whole or not at all."""
    with draft_of(path) as draft:
        draft.write_bytes(content)


def _on_axis(path: Path, axis_nm: Floats) -> Floats:
    """A finer spectrum is averaged over each bin, since picking values would miss narrow lines."""
    recording = read_recording(path)
    values, own_nm = recording.shots[0].astype(np.float64), recording.wavelength_nm
    if len(recording.shots) > 1 or (own_nm is None and len(values) != len(axis_nm)):
        raise InputError(
            f"{path}: found {len(recording.shots)} × {len(values)} values, "
            f"expected one spectrum, with wavelengths or of {len(axis_nm)} bins"
        )
    half_nm = np.abs(np.gradient(axis_nm))
    half_nm = np.minimum(half_nm, 3 * np.median(half_nm)) / 2
    if own_nm is None or (len(own_nm) == len(axis_nm) and (np.abs(own_nm - axis_nm) < half_nm / 5).all()):
        return np.asarray(values)
    if own_nm[0] > axis_nm.min() + half_nm.max() or own_nm[-1] < axis_nm.max() - half_nm.max():
        raise InputError(
            f"{path}: covers {own_nm[0]:g} to {own_nm[-1]:g} nm, "
            f"expected {axis_nm.min():g} to {axis_nm.max():g}"
        )
    steps = int(np.clip(np.ceil(4 * np.median(half_nm) / np.median(np.diff(own_nm))), 1, 64))
    offsets = (2 * np.arange(steps) + 1) / steps - 1
    return np.asarray(np.mean([np.interp(axis_nm + at * half_nm, own_nm, values) for at in offsets], axis=0))
