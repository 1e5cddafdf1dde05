"""The FITS products of SuperCam on Perseverance."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from shotline.arrays import Counts, Mask
from shotline.errors import InputError
from shotline.instruments.readers.binary import checked_array, decoding
from shotline.instruments.readers.inputs import ReadOptions, SpectrumFile
from shotline.instruments.readers.text.layout import Layout, arrange
from shotline.instruments.recording import Recording


def detect(file: SpectrumFile) -> bool:
    return file.start.startswith(b"SIMPLE  =")


def read(file: SpectrumFile, options: ReadOptions) -> Recording:
    from astropy.io import fits

    path = file.path
    with decoding(path, "a FITS file"), path.open("rb") as data, fits.open(data, memmap=False) as units:
        names = [unit.name for unit in units]
        source = next((name for name in ("SPECTRA", "STATISTICS") if name in names), None)
        if source is None or "WAVELENGTH" not in names:
            raise InputError(f"{path}: found {', '.join(names)}, expected SuperCam's SPECTRA and WAVELENGTH")
        table, header = units[source].data, units[0].header
        titles = ["wavelength", *table.names]
        series = np.stack([units["WAVELENGTH"].data.field(0), *(table[name] for name in table.names)])
        pixels = tuple(int(header.get(f"N_{name}", 0)) for name in ("UV", "VIO", "GRE", "ORA", "RED"))
        calibrated = str(header.get("FN_CDRTT", "")).upper().startswith("CL1")
        marks = units["SATURATION"].data if "SATURATION" in names else None
        full = None if marks is None else np.stack([marks[name] != 0 for name in marks.names])
    recording = arrange(Layout(path, "columns", checked_array(path, source, series), titles), None)
    if full is not None and source == "STATISTICS":  # a mean is a lower bound wherever one of its shots is
        full = np.tile(full.any(axis=0), (len(recording.shots), 1))
    return replace(
        recording,
        saturated=_saturated(path, full, recording.shots),
        level="calibrated" if calibrated else None,
        format="SuperCam FITS",
        channel_pixels=pixels if all(pixels) and sum(pixels) == series.shape[1] else None,
    )


def _saturated(path: Path, full: Mask | None, shots: Counts) -> Mask | None:
    if full is None or not full.any():
        return None
    if full.shape != shots.shape:
        raise InputError(f"{path}: SATURATION has shape {full.shape}, expected the shots' {shots.shape}")
    return full
