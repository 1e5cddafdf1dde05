"""The measured rocks, minerals and alloys of ../shared/data, as cases of standards and unseen targets."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

import shotline
from shotline.calibration.standards import read_standards
from shotline.instruments.description import Instrument
from shotline.instruments.draft import draft_instrument
from shotline.instruments.recording import Recording
from shotline.instruments.take import Take
from shotline.models.plasma.minerals import OXIDES
from support import SHARED

DATA = SHARED / "data"
METALS = ("Cu", "Zn", "Pb", "Fe")
BHVO = (49.9, 2.73, 13.5, 11.07, 7.23, 11.4, 2.22, 0.52)
CORONATION = (45.8, 0.97, 11.6, 17.9, 4.0, 8.4, 3.79, 0.66)
MAAZ = (43.74, 0.68, 9.15, 12.91, 5.73, 4.79, 1.52, 0.72)


class Case(NamedTuple):
    """Each take's `known` holds its assay. With `shipped`, the instrument's own model runs."""

    name: str
    instrument: Instrument
    standards: list[Take]
    targets: list[Take]
    formulas: tuple[str, ...] = OXIDES
    shipped: bool = False


def assayed(instrument, paths, oxides):
    known = dict(zip(OXIDES, oxides, strict=True))
    return [replace(take, known=known) for take in shotline.read_takes(sorted(paths), instrument)]


def table(path):
    """An instrument as `instrument init` drafts it from the table's files, and their takes."""
    standards = read_standards(path)
    files = [entry.file for rows in standards.sets for entry in rows]
    instrument = draft_instrument([shotline.read_recording(file) for file in files])
    return instrument, list(standards.takes(instrument))


def leaving_one_out(name, instrument, takes, formulas=OXIDES):
    for sample in dict.fromkeys(take.target for take in takes):
        others = [take for take in takes if take.target != sample]
        yield Case(name, instrument, others, [take for take in takes if take.target == sample], formulas)


def group_means(data):
    """These files hold only the points that the team's masks leave, so the instrument gets those masks."""
    chemcam, standards = (
        shotline.load_instrument("chemcam"),
        read_standards(data / "group_means/standards.csv"),
    )
    entries = [entry for rows in standards.sets for entry in rows]
    axis_nm, kept_nm = chemcam.wavelength_nm, shotline.read_recording(entries[0].file).wavelength_nm
    kept = np.abs(axis_nm[:, None] - kept_nm).min(axis=1) < 0.01
    runs = np.flatnonzero(np.diff(kept, prepend=True, append=True)).reshape(-1, 2)
    masks_nm = [(axis_nm[first] - 0.01, axis_nm[end - 1] + 0.01) for first, end in runs]
    instrument, takes = Instrument.model_validate(chemcam.model_dump() | {"masks_nm": masks_nm}), []
    for entry in entries:
        frame = np.zeros((1, len(kept)))
        frame[:, kept] = shotline.read_recording(entry.file).shots
        takes.append(Take(entry.sample, Recording(frame, level="calibrated"), known=dict(entry.known)))
    return Case("ChemCam group means", instrument, assayed(instrument, data.glob("*_loc?_*"), BHVO), takes)


def cases(data=DATA) -> Iterator[Case]:
    chemcam, supercam = map(shotline.load_instrument, ("chemcam", "supercam"))
    spots = assayed(chemcam, data.glob("chemcam/*_loc?_*"), BHVO)
    yield Case(
        "Coronation", chemcam, spots, assayed(chemcam, data.glob("chemcam/*CCS*"), CORONATION), shipped=True
    )
    yield group_means(data / "chemcam")
    near, far = assayed(supercam, data.glob("supercam/*mm_loc1_spectrum.csv"), BHVO)
    yield Case("SuperCam", supercam, [near], [*assayed(supercam, data.glob("supercam/*.fits"), MAAZ), far])

    instrument, oreas = table(data / "oreas/standards.csv")
    yield from leaving_one_out("OREAS, leaving one out", instrument, oreas)
    yield Case("OREAS, 501b alone", instrument, oreas[1:2], [oreas[0], *oreas[2:]])
    yield Case("OREAS, no standard", instrument, [], oreas)
    yield from leaving_one_out("Brass, leaving one out", *table(data / "brass/standards.csv"), METALS)
    yield from leaving_one_out("Minerals, leaving one out", *table(data / "minerals/compositions.csv"))
