"""Which series of a table are shots and darks: by the user's choice, or by their labels and numbers."""

import re
from collections.abc import Sequence

import numpy as np

from shotline.arrays import Counts, Mask
from shotline.errors import InputError
from shotline.instruments.readers.meaning.axis import is_count
from shotline.instruments.readers.meaning.labels import PROCESSED, role, roles_of, stem
from shotline.instruments.readers.meaning.likeness import are_unlike, ends_in_dark, is_copy, is_family
from shotline.plurals import listed

SHOT, DARK, PROCESSED_COPY, LEFT_OUT = "shots", "darks", "processed", "left_out"
MIN_PIXELS = 16
"""Fewer numbers than this pass for a spectrum only beside wavelengths or under a named axis."""
MOST_COMPARED = 64
"""A table of more spectra is a series of shots, unless labels say otherwise."""

# The names that a spreadsheet gives to columns without one.
_MADE_UP = re.compile(r"(column|col|field|var|spalte|colonne|[vx])[ _.]*\d+", re.IGNORECASE)
_BY_LABEL = {"shot": SHOT, "unknown": SHOT, "dark": DARK, "centre": PROCESSED_COPY, "pixel": "pixel"}


class UsualColumns(str):
    """An instrument's `file_columns`. Unlike the user's choice, it passes over files with shots in rows."""


def refuse_for_rows(columns: str | None, origin: object) -> None:
    """The user's choice of columns cannot be followed where the shots lie in rows."""
    if columns and not isinstance(columns, UsualColumns):
        raise InputError(f"{origin}: found shots in rows, but --columns picks shots in columns. Leave it out")


def runs_one_way(series: Counts) -> Mask:
    """(series,): those that are constant, count, or rise or fall like an axis or a clock."""
    found = np.zeros(len(series), np.bool_)
    if series.shape[1] >= MIN_PIXELS:
        start = np.diff(series[:, :8].astype(np.float64))
        for at in np.flatnonzero((start >= 0).all(axis=1) | (start <= 0).all(axis=1)):
            steps = np.diff(series[at].astype(np.float64))
            found[at] = any((way >= 0).all() or np.mean(way > 0) >= 0.99 for way in (steps, -steps))
    return found


def picked(columns: str, names: Sequence[str], origin: object) -> list[str]:
    """What each series is by a choice such as `Probe,dark=Dunkel`, `3-12,dark=2` or `Scan*`."""
    taken = [LEFT_OUT] * len(names)
    for item in columns.split(","):
        is_dark = re.match(r"\s*darks?\s*=", item, re.IGNORECASE)
        wanted = re.sub(r"^\s*(dark|shot)s?\s*=", "", item.lower()).strip()
        span = re.fullmatch(r"(\d{1,9})(-(\d{0,9}))?", wanted)
        if span:
            first, last = int(span[1]), int(span[3] or len(names)) if span[2] else int(span[1])
            found = list(range(first - 1, last)) if 1 <= first <= last <= len(names) else []
        else:
            found = [at for at, name in enumerate(names) if _is_called(name.lower(), wanted)]
        if not found:
            raise InputError(
                f"{origin}: found no column {wanted!r:.40} for --columns or file_columns, "
                f"expected one of {_listed(names, range(len(names)))}"
            )
        for at in found:
            taken[at] = DARK if is_dark or taken[at] == DARK else SHOT
    return taken


def _is_called(name: str, wanted: str) -> bool:
    if wanted.endswith("*"):
        return name.startswith(wanted[:-1])
    return bool(wanted) and wanted in (name, re.sub(r"\s*[(\[].*", "", name))


def _listed(names: Sequence[str], places: Sequence[int]) -> str:
    return listed(f"{at + 1} {names[at]!r:.30}" if names[at] else str(at + 1) for at in places)


def sort_out(
    series: Counts,
    names: Sequence[str],
    axes: Sequence[int],
    by_numbers: bool,
    columns: str | None,
    origin: object,
) -> list[str]:
    """What each of (series, points) is taken for, besides the `axes`.

    Args:
        by_numbers: the numbers have a say, and not only the labels.
        columns: the user's choice. If it names only darks, the rest is judged as usual.
    """
    chosen = picked(columns, names, origin) if columns else []
    if SHOT in chosen:
        return [LEFT_OUT if at in axes else kind for at, kind in enumerate(chosen)]
    taken = [_BY_LABEL.get(said, LEFT_OUT) for said in roles_of(names)]
    if chosen:
        taken = [DARK if own == DARK else kind for own, kind in zip(chosen, taken, strict=True)]
    elif list(axes) == [len(series) - 1] and not any(names) and ends_in_dark(series[:-1]):
        taken[-2] = DARK
    if axes and is_count(series[0]):
        taken[0] = "pixel"
    taken = [LEFT_OUT if at in axes else kind for at, kind in enumerate(taken)]
    if by_numbers:
        names = ["" if _MADE_UP.fullmatch(name) else name for name in names]
        for at in _no_spectra(series, names, taken):
            taken[at] = LEFT_OUT
        _compare(series, names, taken, origin)
    if SHOT not in taken:
        _stand_in(names, taken)
    return taken


def _no_spectra(series: Counts, names: Sequence[str], taken: list[str]) -> list[int]:
    """The supposed shots that are constant, count or run like an axis."""
    shots = [at for at, kind in enumerate(taken) if kind == SHOT]
    if not shots:
        return []
    runs = dict(enumerate(runs_one_way(series[shots[0] :]).tolist(), shots[0]))
    families = {stem(names[at]) for at in shots if not runs[at] and re.search(r"\d", names[at])}
    running = [at for at in shots if runs[at] and role(names[at]) != "shot"]
    if len(running) == len(shots) and PROCESSED_COPY not in taken:  # curves, such as a gain or a lamp's
        straight = [at for at in running if np.ptp(np.diff(series[at].astype(np.float64))) == 0]
        return [] if straight == shots and len({stem(names[at]) for at in shots}) == 1 else straight
    # A constant among numbered fellows is a frame that was lost.
    return [at for at in running if np.ptp(series[at]) or stem(names[at]) not in families]


def _stand_in(names: Sequence[str], taken: list[str]) -> None:
    """A mean or processed copy stands in where there are no shots, and darks where there is nothing else."""
    copies = [at for at, kind in enumerate(taken) if kind == PROCESSED_COPY]
    best = min((names[at] for at in copies), key=lambda name: "median" in name.lower(), default="")
    for at, kind in enumerate(taken):
        if (kind == PROCESSED_COPY and stem(names[at]) == stem(best)) or (kind == DARK and not copies):
            taken[at] = SHOT
        elif kind == DARK and re.search(rf"{PROCESSED}|radiance|^p$|^net", best.lower()):
            taken[at] = LEFT_OUT  # it has been taken off already


def _compare(series: Counts, names: Sequence[str], taken: list[str], origin: object) -> None:
    """Mark an arithmetic copy in `taken`, and refuse if the shots that remain are unlike."""
    shots = [at for at, kind in enumerate(taken) if kind == SHOT]
    comparable = 1 < len(shots) <= MOST_COMPARED and series.shape[1] >= 2 * MIN_PIXELS
    if not comparable or is_family([names[at] for at in shots]):
        return
    others = np.flatnonzero(~runs_one_way(series)).tolist()
    sample = series[:, :: max(1, series.shape[1] // 256)].astype(np.float64)
    copies = [at for at in shots if role(names[at]) != "shot" and is_copy(sample, at, shots, others)]
    if len(copies) == 1:  # of two, either may be the original
        taken[copies[0]] = PROCESSED_COPY
        shots.remove(copies[0])
    if len(copies) > 1 or (len(shots) > 1 and are_unlike(series[shots], [names[at] for at in shots])):
        levels = np.median(series[shots], axis=1)
        shot = shots[int(np.argmax(series[shots].max(axis=1) - levels))]
        dark = min((at for at in shots if at != shot), key=lambda at: series[at].max(), default=shot)
        raise InputError(
            f"{origin}: found the unlike columns {_listed(names, shots)}, and their labels do not say which "
            f"are shots. Pick them by name or number, as in --columns {shot + 1},dark={dark + 1}"
        )


def in_shot_order(taken: list[str], names: Sequence[str], in_time_order: bool) -> list[int]:
    """The shots and darks. `shot10` may stand before `shot2`, but darks between shots keep all in place."""
    shots, darks = ([at for at, own in enumerate(taken) if own == kind] for kind in (SHOT, DARK))
    interleaved = darks and (in_time_order or any(darks[0] < at < darks[-1] for at in shots))
    if interleaved or any(role(names[at]) != "shot" for at in shots):
        return sorted(shots + darks)
    return darks + sorted(shots, key=lambda at: int(re.findall(r"\d+", names[at])[0]))
