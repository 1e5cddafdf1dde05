"""The figures of a campaign: targets' means, depth profiles and principal components."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from shotline.arrays import Floats
from shotline.campaign.components import Components
from shotline.campaign.contrast import Contrast, Line
from shotline.campaign.profiles import Curve, Profile
from shotline.campaign.targets import Target
from shotline.plots import BLUE, GREY, ORANGE, PALE, shortened

WIDTH_IN = 12
MOST_NAMED = 40
MOST_LABELLED = 24
COLUMNS = 5
CLUSTER_COLOURS = [colormaps["tab20"](index) for index in (*range(0, 20, 2), 1, 3)]
LAYER_COLOURS = {"coating": ORANGE, "dust": "#d9b44a"}


def _panels(count: int, columns: int, row_in: float, **shared: bool) -> tuple[Figure, list[Axes]]:
    rows = ceil(count / columns)
    figure = Figure((WIDTH_IN, rows * row_in), layout="constrained")
    panels = list(figure.subplots(rows, columns, squeeze=False, **shared).flat)  # type: ignore[call-overload]
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(labelsize=8)
    for axes in panels[count:]:
        axes.set_visible(False)
    return figure, panels[:count]


def draw_targets(targets: Sequence[Target], units: dict[str, str]) -> Figure:
    """A panel for each quantity, with a row for each target."""
    is_named = len(targets) <= MOST_NAMED
    height_in = 0.9 + 0.2 * len(targets) if is_named else 3.6
    columns = 4 if len(units) in (7, 8) else min(len(units), COLUMNS)  # the eight oxides fill two rows
    figure, panels = _panels(len(units), columns, height_in, sharey=True)
    size = 5 if is_named else 2
    for axes, name in zip(panels, units, strict=True):
        points = [
            (point.amounts[name].value, row)
            for row, target in enumerate(targets, 1)
            for point in target.points
            if name in point.amounts and not point.amounts[name].bound
        ]
        axes.plot(
            *np.reshape(points, (-1, 2)).T, "o", color=ORANGE, ms=size * 0.7, alpha=0.6, mew=0, zorder=3
        )
        means = [(t.means[name], row) for row, t in enumerate(targets, 1) if name in t.means]
        bars = [(row, mean.low, mean.high) for mean, row in means if mean.low is not None]
        axes.hlines(*np.array(bars, float).reshape(-1, 3).T, color=PALE, lw=size)
        for bound, marker in ("", "|"), ("<", "<"), (">", ">"):
            marks = np.reshape([(mean.value, row) for mean, row in means if mean.bound == bound], (-1, 2))
            axes.plot(
                *marks.T, marker, color=BLUE, ms=size * (1 if bound else 2), mfc="none", mew=1.3, zorder=4
            )
        for row, target in enumerate(targets if is_named else (), 1):
            if name not in target.means:
                axes.text(
                    0.5,
                    row,
                    "withheld",
                    color=GREY,
                    size=7,
                    ha="center",
                    va="center",
                    transform=axes.get_yaxis_transform(),
                )
        axes.set_title(shortened(f"{name}  {units[name]}", 34), size=10)
        axes.xaxis.set_major_locator(MaxNLocator(4))
    if is_named:
        panels[0].set_yticks(range(1, len(targets) + 1), [shortened(target.name) for target in targets])
    else:
        figure.supylabel("target, by its number in the table", size=9)
    panels[0].set_ylim(len(targets) + 0.6, 0.4)
    return figure


def draw_profile(profile: Profile, rows: int) -> Figure:
    """So many rows of panels: the quantities and lines, and then the light of elements."""
    room = rows * COLUMNS
    quantities = profile.quantities[: room - min(2, len(profile.elements))]
    curves = [*quantities, *profile.elements[: min(COLUMNS, room - len(quantities))]]
    figure, panels = _panels(len(curves), COLUMNS, 1.9)
    figure.set_layout_engine(None)  # fitting the margins takes longer than drawing, and a report has many
    height_in = figure.get_figheight()
    figure.subplots_adjust(0.05, 0.38 / height_in, 0.99, 1 - 0.25 / height_in, wspace=0.27, hspace=0.5)
    for axes, curve in zip(panels, curves, strict=True):
        _draw_curve(axes, profile, curve)
    return figure


def _draw_curve(axes: Axes, profile: Profile, curve: Curve) -> None:
    numbers, layer = profile.numbers, profile.layer
    if layer and layer.kind in LAYER_COLOURS:
        axes.axvspan(0.5, layer.last_shot + 0.5, color=LAYER_COLOURS[layer.kind], alpha=0.2, lw=0)
    size, cleaning = 3.5 if len(numbers) <= 60 else 1.5, numbers <= profile.cleaning_shots
    axes.plot(numbers, curve.values, color=PALE, lw=1)
    axes.plot(numbers[cleaning], curve.values[cleaning], "o", color=BLUE, mfc="white", ms=size)
    axes.plot(numbers[~cleaning], curve.values[~cleaning], "o", color=BLUE, ms=size)
    absent = numbers[np.isnan(curve.values)]
    axes.plot(
        absent, np.full(len(absent), 0.04), "x", color=GREY, ms=size, transform=axes.get_xaxis_transform()
    )
    axes.set_title(shortened(f"{curve.name}  {curve.unit}", 30), size=9, y=1)
    axes.set_xlabel("shot", size=8, labelpad=1)
    axes.xaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.yaxis.set_major_locator(MaxNLocator(4))
    axes.yaxis.set_major_formatter("{x:.5g}")  # a common factor would stand in the title's place


def _symbols(lines: Sequence[Line]) -> str:
    if lines and not lines[0].element:
        return f"{lines[0].wavelength_nm:.1f} nm"
    return ", ".join(line.element for line in lines)


def _axis_name(components: Components, index: int) -> str:
    rising, falling = map(_symbols, components.axes[index])
    name = f"PC{index + 1} ({components.explained[index]:.0%})"
    return "    ".join(filter(None, [falling and f"← {falling}", name, rising and f"{rising} →"]))


def draw_scores(components: Components, labels: dict[int, str]) -> Figure:
    """The first component against each of the next. `labels` name some rows, the most important first."""
    scores, clusters = components.scores, components.clusters
    figure, panels = _panels(len(components.axes) - 1, len(components.axes) - 1, 5)
    for index, axes in enumerate(panels, 1):
        plane = scores[:, [0, index]]
        for cluster in np.unique(clusters):
            own = plane[clusters == cluster]
            size = 6 if len(scores) < 300 else 3
            axes.plot(
                *own.T,
                "o",
                color=CLUSTER_COLOURS[cluster],
                ms=size,
                alpha=0.75,
                mew=0,
                label=str(cluster + 1),
            )
        places = (plane - plane.min(axis=0)) / (np.ptp(plane, axis=0) + 1e-30)
        taken: list[Floats] = []
        for row, text in labels.items():
            if len(taken) < MOST_LABELLED and all(
                (np.abs(places[row] - each) > (0.3, 0.04)).any() for each in taken
            ):
                taken.append(places[row])
                side, offset = ("right", -5) if places[row, 0] > 0.5 else ("left", 5)
                place = scores[row, 0], scores[row, index]
                axes.annotate(
                    shortened(text), place, (offset, 3), textcoords="offset points", size=7.5, ha=side
                )
        axes.set(xlabel=_axis_name(components, 0), ylabel=_axis_name(components, index))
    if clusters.any():
        figure.legend(
            *panels[0].get_legend_handles_labels(), title="cluster", loc="outside right upper", frameon=False
        )
    return figure


def draw_loadings(components: Components, wavelength_nm: Floats, breaks: Sequence[int]) -> Figure:
    """`breaks` are the points that follow a gap in the axis."""
    figure, panels = _panels(len(components.axes), 1, 1.8, sharex=True)
    for index, (axes, named) in enumerate(zip(panels, components.axes, strict=True)):
        loading = components.loadings[index]
        axes.plot(
            np.insert(wavelength_nm, breaks, np.nan), np.insert(loading, breaks, np.nan), color=BLUE, lw=0.6
        )
        _label_lines(axes, named, loading)
        axes.set_ylabel(f"PC{index + 1}")
        axes.margins(x=0.01, y=0.2)
    panels[-1].set_xlabel("wavelength (nm)")
    return figure


def _label_lines(axes: Axes, named: Contrast, loading: Floats) -> None:
    for lines, sign in (named.stronger, 1), (named.weaker, -1):
        for line in lines:
            tip = sign * (sign * loading[max(line.point - 2, 0) : line.point + 3]).max()
            side = "bottom" if sign > 0 else "top"
            axes.text(
                line.wavelength_nm,
                tip,
                line.element,
                color=ORANGE,
                size=9,
                weight="bold",
                ha="center",
                va=side,
            )
