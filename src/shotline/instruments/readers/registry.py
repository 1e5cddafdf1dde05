"""The list of file formats, and the functions that read a file of any of them."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np

from shotline.arguments import as_list
from shotline.arrays import Counts, Floats
from shotline.errors import InputError
from shotline.instruments.readers.formats import (
    andor,
    chandrayaan,
    chemcam,
    hdf5,
    jcamp,
    matlab,
    numpy_files,
    oceanview,
    plain_fits,
    princeton,
    pyhat,
    supercam,
    xlsx,
)
from shotline.instruments.readers.formats.oceanview import sets_of_files as sets_of_files
from shotline.instruments.readers.inputs import ReadOptions, SpectrumFile
from shotline.instruments.readers.meaning.axis import Axis as Axis
from shotline.instruments.readers.positions import is_table, table_for
from shotline.instruments.readers.text.cells import read_start
from shotline.instruments.readers.text.layout import ShotsIn as ShotsIn
from shotline.instruments.readers.text.table import read_table
from shotline.instruments.readers.unsupported import refuse_known
from shotline.instruments.recording import Recording

Paths = str | Path | Iterable[str | Path]

READERS: list[tuple[Callable[[SpectrumFile], bool], Callable[[SpectrumFile, ReadOptions], Recording]]] = [
    # Formats that `file.start` tells. They come first, because `file.block` refuses all but text tables.
    (chemcam.detect_idl, chemcam.read_idl),
    (supercam.detect, supercam.read),
    (plain_fits.detect, plain_fits.read),
    (andor.detect, andor.read),
    (hdf5.detect, hdf5.read),
    (matlab.detect, matlab.read),
    (jcamp.detect, jcamp.read),
    (xlsx.detect, xlsx.read),
    (numpy_files.detect_npy, numpy_files.read_npy),
    (numpy_files.detect_npz, numpy_files.read_npz),
    (princeton.detect, princeton.read),
    # Formats that `file.block` tells.
    (pyhat.detect, pyhat.read),
    (chandrayaan.detect, chandrayaan.read),
    (chemcam.detect_text, chemcam.read_text),
    (oceanview.detect, oceanview.read),
]
"""(detect, read) for each format. The first that detects a file reads it. Any other is a plain table."""


def read_file(path: str | Path, options: ReadOptions) -> Recording:
    """`read_recording`, for a caller that holds its options together."""
    file = SpectrumFile(Path(path))
    if file.start.lstrip(b"\xef\xbb\xbf \r\n").startswith((b"<?xml", b"PDS_VERSION_ID")):
        raise InputError(
            f"{file.path}, line 1: found an XML or PDS label, expected spectra. Give the file it describes"
        )
    refuse_known(file)
    return next((read for detect, read in READERS if detect(file)), read_table)(file, options)


def read_recording(
    path: str | Path, *, shots_in: ShotsIn | None = None, axis: Axis | None = None, columns: str | None = None
) -> Recording:
    """Read the spectra of one file. Its format is detected from its content.

    Args:
        path: a text table, a NumPy file, or another format that docs/files.md lists.
        shots_in: "rows" or "columns", for a table or array that does not show which way its shots lie.
        axis: "wavelength" or "pixel", for an axis that could be either. "none" if the file has no axis.
        columns: a table's shots and darks by name or number, as in "Probe,dark=Dunkel" or "3-12,dark=2".

    Returns:
        A `Recording`, with `shots` (shots, pixels) and `wavelength_nm` (pixels,) or None.

    Raises:
        InputError: the file is missing, damaged or ambiguous. The message says where, and what to do.
    """
    return read_file(path, ReadOptions(shots_in=shots_in, axis=axis, columns=columns))


def read_recordings(
    paths: Paths,
    *,
    shots_in: ShotsIn | None = None,
    axis: Axis | None = None,
    columns: str | None = None,
    positions: str | Path | None = None,
) -> Iterator[tuple[str, Recording, list[Path]]]:
    """Each recording with its name and its files, of which there are several if each holds a spectrometer."""
    files = [Path(path) for path in as_list(paths)]
    for path in files:
        read_start(path)  # a mistyped name fails now, before any burst is sent
    named = None if positions is None else Path(positions)
    spectra = [path for path in files if not is_table(path, named)]
    if files and not spectra:
        raise InputError(f"{files[0]}: found a table of files, expected spectra. Give the files it names")
    table = table_for(spectra[0], named) if named and spectra else None
    if table and not any(table.rows_of([path], oceanview.burst_name(path)) for path in spectra):
        raise InputError(f"{named}: found no row for any of the files, such as {spectra[0].name}")
    for mates in [spectra] if len(spectra) == 1 else sets_of_files(spectra):
        parts = {path: read_recording(path, shots_in=shots_in, axis=axis, columns=columns) for path in mates}
        found = [(path.stem, part, [path]) for path, part in parts.items()]
        if len(parts) > 1 and (joined := oceanview.join(parts)):
            found = [(oceanview.burst_name(mates[0]) or mates[0].stem, joined, mates)]
        table = table_for(mates[0], named)
        for name, recording, own in found:
            yield name, table.placed(recording, own, name) if table else recording, own


def read_bursts(
    paths: Paths,
    *,
    shots_in: ShotsIn | None = None,
    axis: Axis | None = None,
    columns: str | None = None,
    positions: str | Path | None = None,
) -> Iterator[tuple[str, Recording]]:
    """Read files burst by burst, each only when the loop reaches it.

    A file is one burst, named by its stem. OceanView files that each hold one spectrometer are joined into
    one burst, and a table whose rows are named samples gives a burst for each.

    Args:
        paths: one file, or several.
        shots_in, axis, columns: as for `read_recording`.
        positions: a table of each file's housekeeping. By default a `positions.csv` in the file's folder.

    Yields:
        The target's name and a `Recording` with `shots` (shots, pixels), in the order of the files.
    """
    for name, recording, _ in read_recordings(
        paths, shots_in=shots_in, axis=axis, columns=columns, positions=positions
    ):
        yield from recording.bursts(name)


def read_curve(path: Path, quantity: str) -> tuple[Floats, Counts]:
    """A table of two columns, as rising wavelengths in nm (points,) and the `quantity` at each."""
    table = read_recording(path, shots_in="columns", axis="wavelength")
    if table.wavelength_nm is None or len(table.shots) != 1:
        raise InputError(f"{path}: expected two columns, the wavelength in nm and {quantity}")
    wavelength_nm, first = np.unique(table.wavelength_nm, return_index=True)
    return wavelength_nm, table.shots[0, first]
