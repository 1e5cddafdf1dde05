"""Compositions and lines as a picture: a panel for each quantity."""

from collections.abc import Iterable, Sequence
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from shotline.daemon.protocol.results import (
    BurstResult,
    Estimated,
    Result,
    estimated,
    known_of,
    lines_of,
    quantities,
    quantities_and_lines,
    units_of,
)
from shotline.errors import InputError
from shotline.plots import BLUE, GREY, ORANGE, shortened

MOST_PANELS = 24
MOST_NAMES = 20
LONGEST_NAME = 22


def draw_results(results: Iterable[Result]) -> Figure:
    """Each burst with its 90% interval or, for a single burst, each shot."""
    try:
        found = list(filter(None, map(estimated, results)))
    except (TypeError, KeyError):
        raise InputError(
            "expected results as `predict` gives them, a recording, stages or a posterior"
        ) from None
    replaced = {each.get("replaces") for each in found}
    bursts = [each for each in found if each["type"] == "burst" and each["seq"] not in replaced]
    shots = [each for each in found if each["type"] == "shot"]
    by_shot = len(shots) > 1 and len({shot["burst"] for shot in shots}) == 1 and len(bursts) < 2
    drawn: Sequence[Estimated] = shots if by_shot else bursts
    units = {
        name: units_of(each).get(name, "")
        for each in drawn
        for name in (*quantities_and_lines(each), *lines_of(each))
    }
    if not units:
        flags = ", ".join(sorted({flag for each in found for flag in each["flags"]})) or "none"
        raise InputError(
            f"none of these {len(found)} results has a composition to draw. Their flags: {flags}"
        )
    names = list(units)[:MOST_PANELS]
    columns = min(len(names), 4)
    rows = ceil(len(names) / columns)
    figure = Figure(figsize=(max(3.1 * columns, 6), 0.7 + 2.9 * rows), layout="constrained")
    for place, name in enumerate(names, 1):
        axes = figure.add_subplot(rows, columns, place)
        axes.set_title(f"{name}, {units[name]}".rstrip(", "), parse_math=False, fontsize="medium")
        if by_shot:
            _draw_shots(axes, name, shots, bursts)
        else:
            _draw_bursts(axes, name, bursts)
    handles = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    figure.legend(handles.values(), handles, loc="outside lower center", ncols=len(handles), frameon=False)
    if by_shot:
        figure.suptitle(shots[0]["target"], parse_math=False)
    return figure


def _draw_values(
    axes: Axes, name: str, places: Sequence[int], results: Sequence[Estimated], colour: str, label: str
) -> None:
    """A result that withholds the quantity is marked on the axis, and an upper limit by a triangle."""
    limits = [_upper_limit(each, name) for each in results]
    if unseen := [(place, limit) for place, limit in zip(places, limits, strict=True) if limit is not None]:
        axes.plot(*np.array(unseen).T, "v", color=colour, ms=4, mfc="none", label="upper limit")
        places = [place for place, limit in zip(places, limits, strict=True) if limit is None]
        results = [each for each, limit in zip(results, limits, strict=True) if limit is None]
    found = [quantities_and_lines(each).get(name) for each in results]
    given = [
        (place, each["value"], each["low"], each["high"])
        for place, each in zip(places, found, strict=True)
        if each
    ]
    if given:
        x, value, low, high = np.array(given, dtype=np.float64).T
        axes.vlines(x, low, high, color=colour, lw=1, alpha=0.6)
        axes.plot(x, value, "o", color=colour, ms=4 if len(x) < 100 else 2, label=label)
    if withheld := [place for place, each in zip(places, found, strict=True) if not each]:
        on_axis = axes.get_xaxis_transform()
        axes.plot(
            withheld, [0.03] * len(withheld), "x", color="black", ms=4, transform=on_axis, label="withheld"
        )


def _upper_limit(result: Estimated, name: str) -> float | None:
    found = lines_of(result).get(name) or quantities(result).get(name)
    return found.get("upper_limit") if found else None


def _draw_shots(axes: Axes, name: str, shots: Sequence[Estimated], bursts: Sequence[BurstResult]) -> None:
    for cleaning, colour, label in (
        (False, BLUE, "shot, with its 90% interval"),
        (True, GREY, "cleaning shot"),
    ):
        chosen = [shot for shot in shots if shot["type"] == "shot" and shot["cleaning"] == cleaning]
        _draw_values(axes, name, [shot["shot"] for shot in chosen], chosen, colour, label)
    for burst in bursts:
        if name in quantities_and_lines(burst) and _upper_limit(burst, name) is None:
            axes.axhline(quantities_and_lines(burst)[name]["value"], color=BLUE, lw=1, ls="--", label="burst")
        if name in known_of(burst):
            axes.axhline(known_of(burst)[name], color=ORANGE, lw=1, label="known")
    axes.set_xlabel("shot")
    axes.locator_params(axis="x", integer=True)


def _draw_bursts(axes: Axes, name: str, bursts: Sequence[BurstResult]) -> None:
    places = range(1, len(bursts) + 1)
    _draw_values(axes, name, places, bursts, BLUE, "burst, with its 90% interval")
    if any(name in known_of(burst) for burst in bursts):
        known = [known_of(burst).get(name, np.nan) for burst in bursts]
        axes.plot(
            places, known, "_", color=ORANGE, ms=12 if len(bursts) <= MOST_NAMES else 4, mew=2, label="known"
        )
    axes.set_xlim(0.4, len(bursts) + 0.6)
    if len(bursts) <= MOST_NAMES:
        labels = [shortened(burst["target"], LONGEST_NAME) for burst in bursts]
        axes.set_xticks(
            places,
            labels,
            rotation=60,
            ha="right",
            rotation_mode="anchor",
            fontsize="small",
            parse_math=False,
        )
    else:
        axes.set_xlabel("burst")
