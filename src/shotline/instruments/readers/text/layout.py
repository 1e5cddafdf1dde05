"""From a labelled matrix to a recording: which way the shots lie, and where the axis and the darks are."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np

from shotline.arrays import Counts, Floats, Indices
from shotline.errors import InputError
from shotline.instruments.readers.meaning import roles
from shotline.instruments.readers.meaning.axis import RANGE_NM, Axis, descends, is_axis, is_count, read_axis
from shotline.instruments.readers.meaning.folds import Folds, find_folds, leading_counters, take
from shotline.instruments.readers.meaning.housekeeping import Column, with_samples
from shotline.instruments.readers.meaning.labels import role, roles_of, unit_in
from shotline.instruments.readers.meaning.roles import MIN_PIXELS
from shotline.instruments.recording import Recording

ShotsIn = Literal["rows", "columns"]
NAMED_AXIS = 5  # the surest evidence


@dataclass(frozen=True, eq=False)
class Layout:
    """One way to read a matrix.

    Attributes:
        series: (series, pixels): shots, darks, summaries and the axis.
        names: the label of each series, or "".
        lines: the file's line for each row of the matrix, if it is text.
        beside: what the file says of each series besides its label.
        along: the columns of text, with a value for each point.
        stated: the line of the header that gives the unit of the axis.
        overhang: (series, points) that follow in the longer channels, with NaN for those that have ended.
    """

    path: Path
    shots_in: ShotsIn
    series: Counts
    names: Sequence[str]
    lines: Sequence[int] | Indices = ()
    beside: Sequence[Column] = ()
    along: Sequence[Column] = ()
    stated: str = ""
    overhang: Floats | None = None

    def place(self, series: int, pixel: int) -> str:
        if pixel >= len(self.lines) and (self.shots_in == "columns" or not len(self.lines)):
            return f"{self.path}, point {pixel + 1}"
        if self.shots_in == "columns":
            return f"{self.path}, line {self.lines[pixel]}"
        return f"{self.path}, line {self.lines[series]}, point {pixel + 1}"

    def find_axis(self) -> int | None:
        """A series named as an axis, or else the first or last if it runs like one."""
        said, series = roles_of(self.names), self.series
        if named := set(said) & {"wavelength", "foreign"}:
            return said.index("wavelength" if "wavelength" in named else "foreign")
        first = leading_counters(series) if self.shots_in == "columns" else 0
        ends = [first, len(said) - 1] if len(said) > 1 else []
        numbered = len(said) > first + 2 and is_count(series[first]) and not is_count(series[first + 1])
        if numbered and (not self.names[first + 1] or roles.runs_one_way(series[first + 1 : first + 2])[0]):
            ends.insert(0, first + 1)  # wavelengths after a running number
        if len(ends) < 3 and "pixel" in said:
            return said.index("pixel")
        return next((at for at in ends if said[at] not in ("shot", "dark") and is_axis(series[at])), None)

    def evidence(self) -> int:
        """How surely the shots lie this way: 0 is no sign, and more is surer."""
        count, pixels = self.series.shape
        said = set(map(role, set(self.names)))
        if said & {"wavelength", "pixel", "foreign"} and pixels > 1:
            return NAMED_AXIS
        if "shot" in said and pixels >= MIN_PIXELS:
            return 4
        if pixels < min(count, 4 * MIN_PIXELS):
            return 0
        if (at := self.find_axis()) is None:
            return int(count == 1 and pixels >= 4 * MIN_PIXELS)
        if is_count(self.series[at]):  # might number the shots instead
            return 2 if pixels >= max(count, MIN_PIXELS) else 0
        return 3 if pixels >= MIN_PIXELS else 1


def choose(rows: Layout, columns: Layout, shots_in: ShotsIn | None) -> Layout:
    """The way that the option names, or that the matrix itself speaks for."""
    by_rows, by_columns = rows.evidence(), columns.evidence()
    if shots_in is None and by_rows == by_columns:
        start = f"{rows.path}, line {rows.lines[0]}" if len(rows.lines) else rows.path
        size = f"{len(rows.series)} × {len(columns.series)} numbers"
        if max(rows.series.shape) < MIN_PIXELS and not by_rows:
            raise InputError(f"{start}: found {size} and no wavelengths, expected a spectrum")
        why = "an axis both along and down" if by_rows else "no clear axis of wavelengths or pixels"
        raise InputError(
            f"{start}: found {size} with {why}. "
            "If they are spectra, give --shots-in rows or --shots-in columns"
        )
    in_rows = shots_in == "rows" if shots_in else by_rows > by_columns
    if by_rows != by_columns and (by_columns if in_rows else by_rows) == NAMED_AXIS:
        other = "columns" if in_rows else "rows"
        raise InputError(f"{rows.path}: the labels put the shots in {other}, against --shots-in {shots_in}")
    return _without_shot_numbers(rows if in_rows else columns)


def _without_shot_numbers(layout: Layout) -> Layout:
    """Drop a first point that only numbers the series 0, 1, 2… or 1, 2, 3…"""
    first = layout.series[:, 0]
    if layout.series.shape[1] <= MIN_PIXELS or first[0] not in (0, 1) or (np.diff(first) != 1).any():
        return layout
    rest = replace(layout, series=layout.series[:, 1:], lines=layout.lines[layout.shots_in == "columns" :])
    at = rest.find_axis()
    numbered = len(first) > 2 if at is None else not is_count(layout.series[at]) and not layout.names[at]
    return rest if numbered else layout


def arrange(
    layout: Layout,
    axis: Axis | None,
    axis_at: int | None = None,
    in_time_order: bool = False,
    columns: str | None = None,
) -> Recording:
    """Sort the series into axis, shots and darks.

    Args:
        axis_at: the series that is the axis, where the caller knows it.
        in_time_order: the series stand in the order in which they were taken.
        columns: the user's choice of shots and darks, as `ReadOptions` has it.
    """
    series, names, start = layout.series, layout.names, layout.place(0, 0)
    at = axis_at if axis_at is not None or axis == "none" else layout.find_axis()
    if at is None and axis in ("wavelength", "pixel"):
        at = 0
    if series.shape[1] < (MIN_PIXELS if at is None else 2):
        raise InputError(f"{start}: found {series.shape[1]} points a shot, too few for a spectrum")
    if len(series) == 1 and axis is None and is_axis(series[0]) and series.min() >= RANGE_NM[0]:
        raise InputError(f"{start}: found an axis and no shots. If it is a shot, give --axis none")
    folds = find_folds(series, names, at, layout.path)
    own = folds.first_channel
    folds = folds if layout.overhang is None else folds.with_overhang(layout.overhang, layout.path)
    parts = [part for at in folds.channels if (part := _wavelengths(layout, folds, at, axis)) is not None]
    # The rows of a table are frames, and are judged by their labels alone.
    by_numbers = layout.shots_in == "columns" and axis != "none"
    if layout.shots_in == "rows" and not all(names):
        roles.refuse_for_rows(columns, layout.path)
        columns = None
    taken = roles.sort_out(own, names[: len(own)], folds.axes, by_numbers, columns, layout.path)
    if roles.SHOT not in taken:
        raise InputError(f"{start}: found an axis or statistics, but no shots")
    recording = _frames(layout, folds, taken, in_time_order)
    every = folds.for_all_channels(taken, "wavelength" if parts else "pixel")
    return replace(
        recording,
        wavelength_nm=np.concatenate(parts) if parts else None,
        format=f"table, shots in {layout.shots_in}" if len(recording.shots) > 1 else "table, one spectrum",
        channel_pixels=tuple(map(len, parts)) if len(parts) > 1 else None,
        columns=tuple(zip(names, every, strict=True)) if layout.shots_in == "columns" else (),
    )


def _wavelengths(layout: Layout, folds: Folds, at: int, axis: Axis | None) -> Floats | None:
    values, names = folds.axis(at), layout.names
    name = names[folds.axes[-1] if names[at].endswith("_A") else at]  # no unit, if `wavelength_B` follows
    if layout.shots_in == "rows" and unit_in(name) == "time" and names[-1][:1].isdigit():
        name = ""  # it heads the time stamps below it
    stated = "" if "foreign" in roles_of(names) else layout.stated
    found = read_axis(values, name, stated, axis, partial(layout.place, at))
    return found[::-1].copy() if found is not None and descends(values) else found


def _frames(layout: Layout, folds: Folds, taken: list[str], in_time_order: bool) -> Recording:
    """The shots and darks, with what the file says of each."""
    used, count = roles.in_shot_order(taken, layout.names, in_time_order), folds.frames.shape[1]
    spectra, is_dark = folds.spectra(used), np.tile([taken[at] == roles.DARK for at in used], count)
    notes = [Column(title, [of[at] for at in used] * count) for title, of in layout.beside]
    for title, of in folds.notes(layout.names, layout.along):
        notes.append(Column(title, [value for value in of for _ in used]))
        called_dark = is_dark | [role(str(value)) == "dark" for value in notes[-1].values]
        is_dark = is_dark if called_dark.all() else called_dark
    shots, darks = np.flatnonzero(~is_dark), np.flatnonzero(is_dark)
    places = np.searchsorted(shots, darks)
    if not in_time_order:
        places -= places[:1]  # a dark written beside or after its shots still belongs to them
    placed = list(zip(places.tolist(), spectra[darks], strict=True))
    recording = Recording(take(spectra, shots.tolist()), level="raw" if placed else None, darks=placed)
    return with_samples(recording, [Column(title, [of[at] for at in shots.tolist()]) for title, of in notes])
