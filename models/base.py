"""What every model is: a manifest and arrays, stored as one `.npz` that needs no pickle."""

import hashlib
import io
import zipfile
from abc import ABC, abstractmethod
from functools import cached_property
from pathlib import Path
from typing import ClassVar

import numpy as np

from shotline.arrays import Counts, Floats, Indices
from shotline.atomic_write import draft_of
from shotline.errors import InputError
from shotline.instruments.compatibility import AXIS_TOLERANCE_PX
from shotline.instruments.description import ChainSettings, Instrument
from shotline.kernels.normalize import normalize
from shotline.models.manifest import Manifest
from shotline.plurals import listed

Arrays = dict[str, Counts]

NOT_SHAPING = frozenset({"max_iterations", "misfire_snr", "normalize"})
"""The chain settings that decide only flags or training defaults. A model must match all the others."""


class Model(ABC):
    """A calibration model: it turns preprocessed spectra into a composition, a posterior, or both.

    Get one from `load_model`, `import_model` or training. An `Estimator` has `estimate`, which is quick
    enough for every shot. An `Inference` has `posterior`, for a burst's mean. Both take spectra at the
    model's own wavelengths, which `points_on` finds on an instrument's grid.

    A new kind subclasses one or both of those, states its `kind`, and is listed in `files.KINDS`.

    Args:
        manifest: what the model says of itself. Its `kind` must be the class's.
        arrays: the model's numbers. Besides its own, each has those of `grid_arrays`: `wavelength_nm`,
            `channel` and `check_spectrum`, all (points,). The `answers` to the last are stored on saving
            and checked on loading.
        content: the bytes of the file that it was read from, if any.

    Attributes:
        kind: its name in model files, such as "regression".
        manifest: its name, method, instrument, preprocessing settings and validation errors.
        names: those of its outputs, such as "SiO2".
        units: each output's unit, by name.
        wavelength_nm: (points,), all or part of an instrument's grid.
        edges: where each channel starts among the points, and then their number.
    """

    kind: ClassVar[str]
    tolerance: ClassVar[float] = 1e-6
    """How closely it must give its known answers on loading."""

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

    def __repr__(self) -> str:
        manifest, outputs = self.manifest, listed(self.names, most=8)
        method = f"{manifest.method} for {manifest.instrument}"
        return f"<{type(self).__name__} {manifest.name!r}: {method}; {outputs}>"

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
        self._check_kind()
        manifest = np.frombuffer(self.manifest.model_dump_json().encode(), dtype=np.uint8)
        arrays: Arrays = self.arrays | {"manifest": manifest, "check_answers": self.known_answers()}
        np.savez_compressed(file := io.BytesIO(), allow_pickle=False, **arrays)
        return file.getvalue()

    def _check_kind(self) -> None:
        """Never write a file that would not load, or would load as another class."""
        from shotline.models.files import KINDS  # that module imports every kind, and so this one

        name = type(self).__name__
        if type(self) not in KINDS:
            raise TypeError(f"{name} cannot be saved: add it to KINDS in models/files.py")
        if self.manifest.kind != self.kind:
            raise TypeError(
                f"{name} is of the kind {self.kind!r}, but its manifest says {self.manifest.kind!r}"
            )

    @cached_property
    def digest(self) -> str:
        """The start of the file's SHA-256, by which results name their model."""
        return hashlib.sha256(self.content).hexdigest()[:16]

    def save(self, path: str | Path) -> None:
        """Write the model to one `.npz` file. It replaces an earlier model, but no other kind of file."""
        path, content = Path(path), self.content
        if path.is_file() and path.stat().st_size and not _is_model(path):
            raise InputError(f"{path} exists and is not a model file. Give another name")
        with draft_of(path) as draft:
            draft.write_bytes(content)

    def points_on(self, instrument: Instrument) -> Indices:
        """(points,): the index of each of the model's wavelengths on the instrument's grid.

        Raises:
            InputError: if one is not on the grid, or the model was trained with other preprocessing.
        """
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
