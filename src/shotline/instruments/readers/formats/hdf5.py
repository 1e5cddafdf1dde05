"""HDF5 files, and MATLAB's version 7.3, which is one."""

import math
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from shotline.arrays import Counts
from shotline.errors import InputError, needs_extra
from shotline.instruments.readers.inputs import ReadOptions, SpectrumFile
from shotline.instruments.readers.meaning.datasets import MAX_DATASETS, MAX_NUMBERS, from_datasets
from shotline.instruments.readers.meaning.labels import role
from shotline.instruments.readers.unpacking.capped import run_capped, stored
from shotline.instruments.recording import Recording

MAX_DEPTH = 32
_SIGNATURE = b"\x89HDF\r\n\x1a\n"


def detect(file: SpectrumFile) -> bool:
    return _SIGNATURE in (file.start[:8], file.start[512:520])


def read(file: SpectrumFile, options: ReadOptions) -> Recording:
    kind = "MAT 7.3" if file.start.startswith(b"MATLAB") else "HDF5"
    if not find_spec("h5py"):
        raise InputError(needs_extra(f"{file.path}: {kind}", "h5py", "hdf5"))
    arrays, units = run_capped(file.path, f"a file in {kind} format", _parse)
    return replace(from_datasets(file.path, arrays, options, units), format=kind)


def _parse(path: Path) -> tuple[dict[str, Counts], dict[str, str]]:
    import h5py

    with h5py.File(path, "r", locking=False) as file:
        walk = _Walk(path, file)
        walk.add("", file)
    return walk.arrays, walk.units


class _Walk:
    """Collects every dataset and attribute, and the `units` of those that state them."""

    def __init__(self, path: Path, file: Any) -> None:
        self.path, self.file = path, file
        self.arrays: dict[str, Counts] = {}
        self.units: dict[str, str] = {}
        self.seen: set[object] = set()
        self.numbers = 0

    def add(self, name: str, node: Any) -> None:
        import h5py

        if node.id in self.seen:
            return
        self.seen.add(node.id)
        if len(self.seen) > MAX_DATASETS or name.count("/") > MAX_DEPTH:
            raise InputError(
                f"{self.path}: found over {MAX_DATASETS:,} datasets or {MAX_DEPTH} levels of groups"
            )
        if isinstance(node, h5py.Dataset):
            self._add_dataset(name, node)
        for key in node.attrs:
            if key.lower() in ("unit", "units"):
                self.units[name] = "".join(map(str, _plain(node.attrs[key]).ravel()))
            elif not key.startswith(("MATLAB_", "_", "DIMENSION_", "REFERENCE_", "CLASS", "NAME", "H5PATH")):
                self._keep(f"{name}/{key}", node.attrs[key])
        for key in node if isinstance(node, h5py.Group) else ():
            link = node.get(key, getlink=True)
            if isinstance(link, h5py.HardLink) and not key.startswith("#"):  # MATLAB's own
                self.add(f"{name}/{key}".lstrip("/"), node[key])
            elif isinstance(link, h5py.ExternalLink) and role(key) in ("wavelength", "dark", "shot"):
                raise self._elsewhere(key)

    def _add_dataset(self, name: str, dataset: Any) -> None:
        import h5py

        if dataset.is_virtual or dataset.external:
            raise self._elsewhere(name)
        if not dataset.size or dataset.attrs.get("MATLAB_empty"):
            return
        # A whole chunk is unpacked to read any part of it.
        size = max(dataset.size, math.prod(dataset.chunks or ()))
        self.numbers += size * math.ceil(dataset.dtype.itemsize / 8)
        if self.numbers > MAX_NUMBERS:
            raise InputError(
                f"{self.path}: with {name!r} it unpacks to over the limit of {MAX_NUMBERS:,} numbers"
            )
        if dataset.id.get_space_status() != h5py.h5d.SPACE_STATUS_ALLOCATED and not _has_all_chunks(dataset):
            raise InputError(
                f"{self.path}: part of {name!r} was never written, expected a finished recording"
            )
        matlab_class = dataset.attrs.get("MATLAB_class")
        if matlab_class is None and _lies_plainly(dataset):
            self.arrays[name] = stored(dataset.dtype, dataset.shape, dataset.id.get_offset())
            return
        values = np.asarray(dataset[()])
        if matlab_class is not None:
            values = values.T  # as MATLAB shows it
        if h5py.check_ref_dtype(dataset.dtype) is h5py.Reference:  # a cell array, or a struct array's field
            group, _, field = name.rpartition("/")
            for number, reference in enumerate(values.ravel(), 1):
                own = f"{name}/{number}" if matlab_class else f"{group}/{number}/{field}"
                self.add(own, self.file[reference])
        elif matlab_class == b"char":
            self._keep(name, ["".join(map(chr, row)).strip() for row in values])
        elif values.dtype.names:
            for field in values.dtype.names:
                self._keep(f"{name}/{field}", values[field])
        else:
            self._keep(name, values)

    def _keep(self, name: str, value: object) -> None:
        if (array := _plain(value)).dtype.kind in "biufU":
            self.arrays[name.lstrip("/")] = array

    def _elsewhere(self, name: str) -> InputError:
        return InputError(f"{self.path}: {name!r} is stored in another file, expected all data in this one")


def _lies_plainly(dataset: Any) -> bool:
    """Whether it is many numbers of one of NumPy's own types, in one piece."""
    from h5py.h5t import py_create

    in_one_piece = dataset.size > 10_000 and dataset.dtype.kind in "iuf" and dataset.id.get_offset()
    return bool(in_one_piece and dataset.id.get_type() == py_create(dataset.dtype))


def _has_all_chunks(dataset: Any) -> bool:
    """A missing one would read as zeros."""
    if not dataset.chunks:
        return False
    wanted = np.ceil(np.divide(dataset.shape, dataset.chunks)).prod()
    return bool(dataset.id.get_num_chunks() >= wanted)


def _plain(value: object) -> Counts:
    """With text of any kind as NumPy's, and without h5py's notes on the type."""
    array = np.asarray(value)
    if array.dtype.kind in "SO" and all(isinstance(item, bytes | str) for item in array.flat):
        texts = [item.decode(errors="replace") if isinstance(item, bytes) else item for item in array.flat]
        return np.array([text[:1000] for text in texts], str).reshape(array.shape)
    return array.view(array.dtype.str) if array.dtype.kind in "biuf" else array
