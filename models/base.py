"""What every model is: a manifest and arrays, stored as one `.npz` that needs no pickle."""

import hashlib
import io
import zipfile
from abc import ABC, abstractmethod
from functools import cached_property
from pathlib import Path

import numpy as np

from shotline.arrays import Counts, Floats, Indices
from shotline.atomic_write import draft_of
from shotline.errors import InputError
from shotline.instruments.compatibility import AXIS_TOLERANCE_PX
from shotline.instruments.description import ChainSettings, Instrument
from shotline.kernels.normalize import normalize
from shotline.models.manifest import Manifest

Arrays = dict[str, Counts]

NOT_SHAPING = frozenset({"max_iterations", "misfire_snr", "normalize"})
"""The chain settings that decide only flags or training defaults. A model must match all the others."""


class Model(ABC):
    """A model reads clean spectra at its own `wavelength_nm`, which is all or part of an instrument's grid.

    Besides its own arrays each has `wavelength_nm` and `channel`, both (points,), and `check_spectrum`
    (points,), whose answers are stored on saving and checked on loading.
    """

    def __init__(self, manifest: Manifest, arrays: Arrays, content: bytes | None = None) -> None:
        self.manifest = manifest
        self.arrays = arrays
        self._content = content
        self.names = [output.name for output in manifest.outputs]
        self.units = {output.name: output.unit for output in manifest.outputs}
        if len(self.units) != len(self.names):
            raise InputError(f"an output is named twice among {', '.join(self.names)}")
        self.wavelength_nm = self.array("wavelength_nm", None)
        steps = np.flatnonzero(np.diff(self.array("channel", len(self.wavelength_nm)))) + 1
        self.edges = np.array([0, *steps, len(self.wavelength_nm)], dtype=np.intp)

    def array(self, name: str, *shape: int | None) -> Floats:
        """One of the arrays, checked, since the kernels check no bounds. None stands for any length."""
        found = self.arrays.get(name)
        if found is None:
            raise InputError(f"the array {name} is missing")
        fits = found.ndim == len(shape) and all(
            n in (None, m) for n, m in zip(shape, found.shape, strict=True)
        )
        if not fits or found.size == 0 or found.dtype.kind not in "iuf" or not np.isfinite(found).all():
            raise InputError(
                f"the array {name} is {found.dtype} {found.shape}, expected finite numbers {shape}"
            )
        return np.array(found, dtype=np.float64, order="C")

    def normalized(self, spectra: Floats) -> Floats:
        return normalize(spectra, self.manifest.normalize, self.edges)

    @abstractmethod
    def answers(self, spectrum: Floats) -> Floats:
        """Numbers that depend on all of the model and are quick to compute."""

    def known_answers(self) -> Floats:
        return self.answers(self.array("check_spectrum", len(self.wavelength_nm))).ravel()

    @cached_property
    def content(self) -> bytes:
        """The model file's bytes."""
        if self._content is not None:
            return self._content
        manifest = np.frombuffer(self.manifest.model_dump_json().encode(), dtype=np.uint8)
        arrays: Arrays = self.arrays | {"manifest": manifest, "check_answers": self.known_answers()}
        np.savez_compressed(file := io.BytesIO(), allow_pickle=False, **arrays)
        return file.getvalue()

    @cached_property
    def digest(self) -> str:
        """The start of the file's SHA-256, by which results name their model."""
        return hashlib.sha256(self.content).hexdigest()[:16]

    def save(self, path: str | Path) -> None:
        """It replaces an earlier model, but no other kind of file."""
        path = Path(path)
        if path.is_file() and path.stat().st_size and not _is_model(path):
            raise InputError(f"{path} exists and is not a model file. Give another name")
        with draft_of(path) as draft:
            draft.write_bytes(self.content)

    def points_on(self, instrument: Instrument) -> Indices:
        """Where the model's wavelengths lie on the instrument's grid, if the model fits the instrument."""
        misfit = f"the model {self.manifest.name} does not fit the instrument {instrument.name}"
        if self.manifest.instrument != instrument.name:
            misfit += f" (it was made for {self.manifest.instrument})"
        points = grid_points(self.wavelength_nm, instrument, misfit)
        trained = self.manifest.chain or instrument.chain
        for key in ChainSettings.model_fields:
            if key not in NOT_SHAPING and getattr(trained, key) != getattr(instrument.chain, key):
                raise InputError(
                    f"{misfit}: it was trained with chain.{key} = {getattr(trained, key)}, "
                    f"and the instrument has {getattr(instrument.chain, key)}"
                )
        return points


def _is_model(path: Path) -> bool:
    return zipfile.is_zipfile(path) and zipfile.Path(path, "manifest.npy").exists()


def grid_points(wavelength_nm: Floats, instrument: Instrument, origin: object) -> Indices:
    """The grid point at each wavelength. A wavelength between points, or masked, is an error."""
    grid_nm = instrument.grid.wavelength_nm
    points = np.rint(np.interp(wavelength_nm, grid_nm, np.arange(len(grid_nm)))).astype(np.intp)
    step_nm = np.concatenate([np.abs(np.gradient(channel.wavelength_nm)) for channel in instrument.channels])
    off = np.abs(grid_nm[points] - wavelength_nm) > AXIS_TOLERANCE_PX * step_nm[instrument.grid.pixel[points]]
    if off.any():
        first = int(off.argmax())
        raise InputError(
            f"{origin}: {off.sum()} of {len(off)} wavelengths are not on the grid of {instrument.name}; "
            f"the first is {wavelength_nm[first]:.3f} nm, nearest to {grid_nm[points[first]]:.3f} nm"
        )
    return points


def grid_arrays(instrument: Instrument, points: Indices, check_spectrum: Floats) -> Arrays:
    """The arrays that every model has."""
    return {
        "wavelength_nm": instrument.grid.wavelength_nm[points],
        "channel": instrument.grid.channel[points].astype(np.int16),
        "check_spectrum": check_spectrum.astype(np.float32),
    }
