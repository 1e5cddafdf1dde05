"""From the named arrays of an `.npz`, HDF5 or MAT file to a recording. A name is a path, as `run/dark`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

import numpy as np

from shotline.arrays import Counts
from shotline.errors import InputError
from shotline.instruments.readers.inputs import ReadOptions
from shotline.instruments.readers.meaning.axis import RANGE_NM, is_axis, is_count
from shotline.instruments.readers.meaning.housekeeping import (
    Column,
    is_housekeeping,
    key_of,
    values_of,
    with_columns,
)
from shotline.instruments.readers.meaning.labels import role, stem
from shotline.instruments.readers.meaning.parts import combined
from shotline.instruments.readers.meaning.roles import DARK, MIN_PIXELS, SHOT, picked
from shotline.instruments.readers.text.cells import MAX_BYTES
from shotline.instruments.readers.text.layout import Layout, ShotsIn, arrange, choose
from shotline.instruments.readers.unpacking.binary import checked_array
from shotline.instruments.recording import Recording
from shotline.plurals import listed

MAX_NUMBERS = MAX_BYTES // 8
MAX_DATASETS = 20_000

_SPECTRA = (
    "shots|spectra",
    r"(raw_?)?(spectrum|spectra|specs?|intensit(y|ies)|counts|signal|data|frames)|raw",
)
"""Names of spectra. The first pattern that fits any array decides."""
_POSITIONS = re.compile(r"(?:stage_)?(?:positions?|pos|xyz?|coords|coordinates)(?:_(\w+))?")


def from_datasets(
    path: Path, arrays: Mapping[str, Counts], options: ReadOptions, units: Mapping[str, str] | None = None
) -> Recording:
    """Find the spectra, and for each array of them the axis, darks and housekeeping that lie nearest."""
    file = _Datasets(path, {name: np.squeeze(array) for name, array in arrays.items()}, options, units or {})
    by_group = len(file.with_spectra - {""}) == len(file.spectra)
    return combined(path, {_group(name) if by_group else name: file.recording(name) for name in file.spectra})


def both_ways(path: Path, matrix: Counts) -> tuple[Layout, Layout]:
    """A matrix without labels, with its shots in rows and in columns."""
    height, width = matrix.shape
    return Layout(path, "rows", matrix, [""] * height), Layout(path, "columns", matrix.T, [""] * width)


def lay_out(path: Path, array: Counts, shots_in: ShotsIn | None, bare: bool = False) -> Layout:
    """An array without labels. `bare` says that it holds no axis and no shot numbers."""
    rows, columns = both_ways(path, matrix := np.atleast_2d(array))
    if array.ndim == 1 or (bare and shots_in):
        return columns if array.ndim == 2 and shots_in == "columns" else rows
    if shots_in is None and not columns.evidence() and matrix.shape[1] > max(len(matrix), MIN_PIXELS):
        shots_in = "rows"  # NumPy's convention, and the shape agrees
    return choose(rows, columns, shots_in)


@dataclass
class _Datasets:
    path: Path
    arrays: dict[str, Counts]
    options: ReadOptions
    units: Mapping[str, str]

    def __post_init__(self) -> None:
        self.roles = {name: _role(name) for name, array in self.arrays.items() if array.size > 1}
        axes = self._with_role("wavelength") or self._with_role("foreign") or self._unnamed_axes()
        self.axes = _by_group(axes)
        spectra, darks = self._chosen(self.options.columns) if self.options.columns else ([], [])
        self.picked_darks, darks = darks, darks or self._with_role("dark")
        self.spectra = spectra or self._find_spectra({*axes, *darks})
        taken = {*axes, *darks, *self.spectra}
        self.darks = _by_group(name for name in darks if name not in spectra)
        self.notes = _by_group(name for name in self.arrays if name not in taken)
        self.with_spectra = set(map(_group, self.spectra))

    def _darks_of(self, name: str) -> list[str]:
        """Never those of another group of spectra, unless that group holds this one."""
        others = set() if self.picked_darks else self.with_spectra
        above, found = [*_ancestors(name), name], _nearest(self.darks, name)
        return [dark for dark in found if _group(dark) in above or _group(dark) not in others]

    def _with_role(self, *wanted: str) -> list[str]:
        return [name for name, role in self.roles.items() if role in wanted]

    def _chosen(self, columns: str) -> tuple[list[str], list[str]]:
        """The spectra and the darks that the user names."""
        names = sorted(self.roles, key=_natural)
        taken = dict(zip(names, picked(columns, names, self.path), strict=True))
        spectra, darks = ([name for name in names if taken[name] == kind] for kind in (SHOT, DARK))
        return spectra, darks

    def _unnamed_axes(self) -> list[str]:
        """Such as `x` beside `y`. An array as long as a matrix's shorter side describes the shots instead."""
        arrays = {name: self.arrays[name] for name in self._with_role("shot", "unknown")}
        arrays = {name: array for name, array in arrays.items() if array.dtype.kind in "iuf"}
        sides = {name: max(array.shape) for name, array in arrays.items() if array.ndim > 1}
        lengths = set(sides.values())
        x_has_y = {side for name, side in sides.items() if _leaf(name).lower() == "y"} == lengths

        def may_be_axis(name: str, array: Counts) -> bool:
            fits = array.ndim == 1 and array.size >= MIN_PIXELS and (array.size in lengths or not lengths)
            is_note = is_housekeeping(_leaf(name)) and not (_leaf(name).lower() == "x" and x_has_y)
            if not fits or is_note or _rank(name) < len(_SPECTRA):
                return False
            return bool(is_axis(array) and array.min() >= RANGE_NM[0] and (array % 1).any())

        return [name for name, array in arrays.items() if len(arrays) > 1 and may_be_axis(name, array)]

    def _find_spectra(self, others: set[str]) -> list[str]:
        names = [name for name in self._with_role("shot", "unknown") if name not in others]
        found = [name for name in names if self._fits(name) or self._is_called_spectra(name)] or names
        best = min(map(_rank, found), default=0)
        found = [name for name in found if _rank(name) == best]
        if best:  # `data` or `counts` may be the mean beside a larger array of another name
            lesser = [name for name in names if _rank(name) > best and self._fits(name)]
            found += [name for name in lesser if self.arrays[name].size > self.arrays[found[0]].size]
        found = found or self._with_role("centre")
        # Beside a raw array, any but `shots` may have had the dark taken off.
        if len(found) == 1 and found != ["shots"] and self._with_role("dark"):
            raw = [name for name in names if "raw" in key_of(name)[0].split("_") and self._fits(name)]
            found += [name for name in raw if name not in found]
        kinds = {(stem(_leaf(name)), self.arrays[name].ndim) for name in found}
        alike = len(kinds) == 1 and (len(found) == 1 or not found[0].startswith("arr_"))  # NumPy's own names
        own_axes = len({tuple(_nearest(self.axes, name)) for name in found[:20]}) == len(found)
        if not found or not (alike or own_axes):
            raise InputError(
                f"{self.path}: found the arrays {self._listed(found or self.roles)}, expected `shots`, "
                "and optionally `wavelength_nm` and `dark`. Pick them with --columns NAME,dark=NAME"
            )
        return sorted(found, key=_natural)

    def _is_called_spectra(self, name: str) -> bool:
        """Then nothing else may stand in for it, even if it does not fit the axis."""
        return _rank(name) == 0 and self.arrays[name].ndim > 1

    def _fits(self, name: str) -> bool:
        """Whether its type and shape allow spectra."""
        array = self.arrays[name]
        if array.dtype.kind not in "iuf" or (array.ndim == 1 and is_count(array)):
            return False
        if axes := _nearest(self.axes, name):
            return any(max(self.arrays[axis].shape) in array.shape for axis in axes)
        return bool(max(array.shape) >= MIN_PIXELS)

    def _listed(self, names: Iterable[str]) -> str:
        each = (f"{name[:80]!a} ({' × '.join(map(str, self.arrays[name].shape))})" for name in names)
        return listed(each).replace("'", "") or "none"

    def _title(self, name: str) -> str:
        return f"{_leaf(name)} ({self.units[name]})" if name in self.units else _leaf(name)

    def recording(self, name: str) -> Recording:
        path, shots_in = self.path, self.options.shots_in
        axes = [] if self.options.axis == "none" else _nearest(self.axes, name)
        pixels = max(self.arrays[axes[0]].shape) if axes else None
        shots, grid = self.arrays[name], None
        if shots.ndim == 3 and pixels in (len(shots), shots.shape[-1]):  # a raster, or spots of several shots
            grid = shots.shape[-1] == pixels
            cube = shots if grid else shots.T
            shots, shots_in = cube.reshape(-1, cube.shape[-1]), "rows"
        shots = checked_array(path, name, shots)
        if shots_in is None and axes and shots.ndim == 2 and shots.shape[0] != shots.shape[1]:
            shots_in = "rows" if shots.shape[1] == pixels else "columns"
        layout = lay_out(path, shots, shots_in, bare=bool(axes))
        width = layout.series.shape[1]
        parts, titles = [], list[str]()
        for other in [*axes, *self._darks_of(name)]:
            part = np.atleast_2d(checked_array(path, other, self.arrays[other]))
            if part.shape[1] != width or (len(part) == width and layout.shots_in == "columns"):
                part = part.T
            if part.shape[1] != width:
                found = self.arrays[other].shape
                raise InputError(f"{path}: {other} has shape {found}, which does not fit {shots.shape}")
            parts.append(part)
            titles += [self._axis_title(other) if other in axes else "dark"] * len(part)
        beside, shared = self._housekeeping(name, len(layout.series), grid)
        layout = replace(
            layout,
            shots_in="rows" if axes else layout.shots_in,  # so that every series counts as a frame
            series=np.vstack([*parts, layout.series]),
            names=[*titles, *layout.names],
            beside=[Column(title, [*[None] * len(titles), *values]) for title, values in beside],
        )
        return with_columns(arrange(layout, self.options.axis), shared)

    def _axis_title(self, name: str) -> str:
        if role(_leaf(name)) in ("wavelength", "foreign"):
            return self._title(name)
        return f"wavelength ({self.units.get(name, 'nm')})"

    def _housekeeping(self, spectra: str, count: int, grid: bool | None) -> tuple[list[Column], list[Column]]:
        """What has a value for each of `count` shots, and what has one for all.

        `grid` is None for a matrix of spectra, and for a cube whether its pixels run along its last side.
        """
        groups = list(self.notes) if len(self.spectra) == 1 else [*_ancestors(spectra), spectra]
        beside, shared = [], []
        for name in (name for group in groups for name in self.notes.get(group, ())):
            array, title = self.arrays[name], self._title(name)
            if array.dtype.kind not in "biufU":
                continue
            if not array.ndim:
                shared.append(Column(title, values_of(array)))
            elif array.shape == (count,) or (grid is not None and array.size == count):
                beside.append(Column(title, values_of(array.T if grid is False else array)))
            elif (found := _POSITIONS.fullmatch(key_of(title)[0])) and array.size in (2 * count, 3 * count):
                table = (array if len(array) == count else array.T).reshape(count, -1)
                beside += [
                    Column(f"{letter} ({found[1] or 'mm'})", values_of(values))
                    for letter, values in zip("xyz", table.T, strict=False)
                ]
        return beside, shared


def _leaf(name: str) -> str:
    return name.rpartition("/")[2]


def _group(name: str) -> str:
    return name.rpartition("/")[0]


def _ancestors(name: str) -> list[str]:
    parts = name.split("/")
    return ["/".join(parts[:depth]) for depth in range(len(parts))]


def _role(name: str) -> str:
    """That of its own name, or else of its group: `dark/counts` is a dark. `darkSpectrum` is two words."""
    own, group = (role(re.sub("(?<=[a-z])(?=[A-Z])", " ", _leaf(part))) for part in (name, _group(name)))
    inherits = own in ("shot", "unknown") and not is_housekeeping(_leaf(name))
    return group if inherits and group in ("dark", "centre", "other") else own


def _rank(name: str) -> int:
    key = key_of(_leaf(name))[0]
    return next((at for at, pattern in enumerate(_SPECTRA) if re.fullmatch(pattern, key)), len(_SPECTRA))


def _natural(name: str) -> list[str]:
    """Sorts shot2 before shot10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def _by_group(names: Iterable[str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name in names:
        groups.setdefault(_group(name), []).append(name)
    return groups


def _nearest(names: dict[str, list[str]], to: str) -> list[str]:
    """Those that share most groups with `to`. Those of a sibling, as `run2` is of `run1`, never serve."""
    if own := names.get(to) or names.get(_group(to)):
        number = re.findall(r"\d+", _leaf(to))  # `wl2` belongs to `spectra2`
        mates = [name for name in own if number and re.findall(r"\d+", _leaf(name)) == number]
        return mates if mates and role(_leaf(to)) != "shot" else own
    groups = _group(to).split("/")
    depths = {}
    for group in names:
        theirs = group.split("/")
        depth = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(groups, theirs, strict=False))))
        stems = [stem(part) for part in (*groups[depth : depth + 1], *theirs[depth : depth + 1])]
        if len(stems) < 2 or stems[0] != stems[1]:
            depths[group] = depth
    deepest = max(depths.values(), default=0)
    return [name for group, depth in depths.items() if depth == deepest for name in names[group]]
