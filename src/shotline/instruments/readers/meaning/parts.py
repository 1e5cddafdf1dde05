"""One recording from the named parts of a file: its sheets, blocks or arrays."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from operator import itemgetter
from pathlib import Path

import numpy as np

from shotline.arrays import Counts
from shotline.errors import InputError
from shotline.instruments.readers.meaning.labels import role
from shotline.instruments.recording import Recording
from shotline.plurals import listed


def combined(path: Path, parts: dict[str, Recording]) -> Recording:
    """Parts on one axis are shots or samples, and parts that each cover a range of their own are channels."""
    first, *others = parts.values()
    if not others:
        return first
    if all(same_axis(first, other) for other in others):
        return _stacked(path, parts)
    if _are_channels([first, *others]):
        return side_by_side(parts.values())
    raise InputError(
        f"{path}: {_listed(parts)} have different axes, expected one axis, or a range of its own and "
        "as many shots for each. Save each in its own file"
    )


def same_axis(one: Recording, other: Recording) -> bool:
    if one.wavelength_nm is None or other.wavelength_nm is None:
        return one.wavelength_nm is other.wavelength_nm and one.shots.shape[1] == other.shots.shape[1]
    return np.array_equal(one.wavelength_nm, other.wavelength_nm)


def _listed(parts: dict[str, Recording]) -> str:
    return listed((repr(name[:80]) for name in parts), 6)


def _stacked(path: Path, parts: dict[str, Recording]) -> Recording:
    """A burst for each name, unless the names only count shots."""
    each = list(parts.values())
    if len({(bool(part.darks), part.level) for part in each}) > 1:
        raise InputError(f"{path}: only some of {_listed(parts)} have darks. Save each in its own file")
    targets, darks, shot_meta = list[str](), list[tuple[int, Counts]](), []
    for name, part in parts.items():
        latest = [dark for _, dark in darks[-len(part.darks) :]]
        if not all(any(np.array_equal(own, dark) for dark in latest) for _, own in part.darks):
            darks += [(len(targets) + place, dark) for place, dark in part.darks]
        targets += part.targets or [name] * len(part.shots)
        shot_meta += [part.meta | own for own in part.shot_meta or [{}] * len(part.shots)]
    shared = {key: own for key, own in each[0].meta.items() if all(p.meta.get(key) == own for p in each)}
    own_meta = tuple({key: value for key, value in own.items() if key not in shared} for own in shot_meta)
    counted = all(len(part.shots) == 1 and _counts_shots(name) for name, part in parts.items())
    times = [part.times for part in each if part.times is not None]
    return replace(
        each[0],
        shots=np.vstack([part.shots for part in each]),
        darks=darks,
        targets=None if counted else tuple(targets),
        meta=shared,
        shot_meta=own_meta if any(own_meta) else None,
        times=np.concatenate(times) if len(times) == len(each) else None,
    )


def _counts_shots(name: str) -> bool:
    return any(role(word) == "shot" or word.isdecimal() for word in name.split("/"))


def _are_channels(parts: list[Recording]) -> bool:
    """Whether each covers a range of its own, with the same shots and darks."""
    axes = sorted((part.wavelength_nm for part in parts if part.wavelength_nm is not None), key=itemgetter(0))
    shapes = {(len(part.shots), part.targets, part.level, *(at for at, _ in part.darks)) for part in parts}
    apart = all(high[0] >= np.median(low) and high[-1] > low[-1] for low, high in pairwise(axes))
    return len(axes) == len(parts) and len(shapes) == 1 and apart


def side_by_side(channels: Iterable[Recording]) -> Recording:
    """Channels with wavelengths and the same shots and darks, joined from short waves to long."""
    axis_of = {part: part.wavelength_nm for part in channels if part.wavelength_nm is not None}
    parts = sorted(axis_of, key=lambda part: axis_of[part][0])
    full = np.hstack([np.zeros(p.shots.shape, bool) if p.saturated is None else p.saturated for p in parts])
    darks = zip(*(part.darks for part in parts), strict=True)
    return replace(
        parts[0],
        shots=np.hstack([part.shots for part in parts]),
        wavelength_nm=np.concatenate([axis_of[part] for part in parts]),
        darks=[(mates[0][0], np.concatenate([frame for _, frame in mates])) for mates in darks],
        channel_pixels=tuple(len(axis_of[part]) for part in parts),
        saturated=full if full.any() else None,
    )
