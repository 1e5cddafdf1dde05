"""A map as a picture: an image of a grid, a profile along a line, or a dot for each place."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize, to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from shotline.archiving.lattice import along_line
from shotline.archiving.maps import Map
from shotline.arrays import Floats, Mask
from shotline.daemon.protocol.points import CLASS, State
from shotline.errors import InputError
from shotline.models.material import UNKNOWN
from shotline.plots import BLUE, ORANGE

CLASS_COLOURS = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#f0e442", "#7f3c8d"
WITHHELD_GREYS = "#c9c9c9", "#8c8c8c", "#555555"
UPPER_LIMIT_COLOUR, LOWER_BOUND_COLOUR = "#f6dcc8", "#d62728"
CLIPPED_SHARE = 0.005
"""So much of each end is left out of the colour scale, so that a few wild shots do not flatten the rest."""
MOST_MARKERS = 300
MOST_CLASSES = 24
LONGEST_NAME = 60


@dataclass(frozen=True, eq=False)
class _Category:
    """Places that are drawn in one colour and named in the legend."""

    name: str
    places: Mask
    colour: Floats | tuple[float, ...]

    @property
    def label(self) -> str:
        return f"{self.name:.{LONGEST_NAME}} ({self.places.sum():,})"


def draw_map(found: Map, limits: tuple[float, float] | None = None) -> Figure:
    """`limits` are the ends of the colour scale, or of a profile's axis."""
    if limits and not (np.isfinite(limits).all() and limits[0] < limits[1]):
        raise InputError(f"found the range {limits[0]:g} to {limits[1]:g}, expected the lower number first")
    figure = Figure(layout="constrained" if _is_strip(found) else "compressed")
    axes = figure.add_subplot()
    draw = _draw_profile if found.shape in ("line", "point") else _draw_plane
    draw(figure, axes, found, limits)
    title = " on ".join(f"{name:.{LONGEST_NAME}}" for name in (found.quantity, found.name) if name)
    axes.set_title(title, parse_math=False)
    for legend in figure.legends:
        for text in legend.get_texts():
            text.set_parse_math(False)
    return figure


def _draw_plane(figure: Figure, axes: Axes, found: Map, limits: tuple[float, float] | None) -> None:
    colours = np.zeros((*found.state.shape, 4), np.float32)
    categories, measured = _withheld(found), found.state == State.MEASURED
    if found.quantity == CLASS:
        categories = _classes(found) + categories
    elif measured.any():
        values = found.value[measured]
        low, high = limits or _scale(values)
        scale = ScalarMappable(Normalize(low, high), "viridis")
        below, above = values.min() < low, values.max() > high
        extend = "both" if below and above else "min" if below else "max" if above else "neither"
        figure.colorbar(
            scale, ax=axes, extend=extend, location="bottom" if _is_strip(found) else "right"
        ).set_label(_axis_name(found), parse_math=False)
        colours[measured] = scale.to_rgba(values)
    if (unseen := found.state == State.UPPER_LIMIT).any():
        name = f"not detected, typically under {np.median(found.high[unseen]):.3g}"
        categories.append(_Category(name, unseen, to_rgba(UPPER_LIMIT_COLOUR)))
    if (full := found.state == State.LOWER_BOUND).any():
        categories.append(_Category("saturated", full, to_rgba(LOWER_BOUND_COLOUR)))
    for category in categories:
        colours[category.places] = category.colour
    handles = [Patch(fc=tuple(each.colour), ec="black", lw=0.4, label=each.label) for each in categories]
    if gaps := int((found.count == 0).sum()):
        handles.append(Patch(fc="white", ec="black", lw=0.4, label=f"no shot ({gaps:,})"))

    side_in = float(np.clip(max(found.state.shape) / 120 if found.shape == "grid" else 0, 5.5, 14))
    width_mm, height_mm = np.ptp(found.x_mm), np.ptp(found.y_mm)
    in_per_mm = side_in / max(width_mm, height_mm)
    if found.shape == "grid":
        x_mm, y_mm = found.x_mm[0], found.y_mm[:, 0]
        half_x, half_y = (x_mm[1] - x_mm[0]) / 2, (y_mm[1] - y_mm[0]) / 2
        extent = x_mm[0] - half_x, x_mm[-1] + half_x, y_mm[0] - half_y, y_mm[-1] + half_y
        axes.imshow(colours, origin="lower", extent=extent, interpolation="nearest")
    else:
        spacing_pt = 72 * in_per_mm * np.sqrt(width_mm * height_mm / found.state.size)
        area = np.clip(0.7 * spacing_pt, 1, 11) ** 2
        axes.scatter(found.x_mm, found.y_mm, area, colours, linewidths=0, rasterized=True)
    axes.set(xlabel="x, mm", ylabel="y, mm", aspect="equal")
    legend_in = 0.25 * ceil(len(handles) / 2)
    figure.set_size_inches(
        max(width_mm * in_per_mm + 2.5, 7), max(height_mm * in_per_mm, 1.5) + 1 + legend_in
    )
    if handles:
        labels = [str(each.get_label()) for each in handles]
        figure.legend(handles, labels, loc="outside lower center", ncols=2, frameon=False)


def _is_strip(found: Map) -> bool:
    """Too low for a colour bar of its own height."""
    return bool(np.ptp(found.x_mm) > 3 * np.ptp(found.y_mm))


def _scale(values: Floats) -> tuple[float, float]:
    low = float(np.quantile(values, CLIPPED_SHARE, method="lower"))
    high = float(np.quantile(values, 1 - CLIPPED_SHARE, method="higher"))
    return (low, high) if low < high else (float(values.min()), float(values.max()))


def _draw_profile(figure: Figure, axes: Axes, found: Map, limits: tuple[float, float] | None) -> None:
    figure.set_size_inches(8, 4.5)
    at_mm, axis_name = _profile_axis(found)
    few = found.state.size <= MOST_MARKERS
    size = 5 if few else 2
    if found.quantity == CLASS:
        for each in _classes(found):
            places = each.places
            axes.plot(at_mm[places], found.value[places], "o", c=each.colour, ms=size + 1, label=each.label)
        limits = limits or (-0.08, 1.05)
    elif (measured := found.state == State.MEASURED).any():
        order = np.argsort(at_mm)
        value = np.where(measured, found.value, np.nan)[order]
        label = "measured, with its 90% interval" if np.isfinite(found.low).any() else "measured"
        if few:
            axes.vlines(at_mm[measured], found.low[measured], found.high[measured], color=BLUE, alpha=0.6)
        else:
            axes.fill_between(at_mm[order], found.low[order], found.high[order], color=BLUE, alpha=0.2, lw=0)
        axes.plot(at_mm[order], value, "o-", color=BLUE, ms=size if few else 1, lw=0.7, label=label)
    for state, values, marker, label in (
        (State.UPPER_LIMIT, found.high, "v", "upper limit"),
        (State.LOWER_BOUND, found.value, "^", "saturated: a lower bound"),
    ):
        if (places := found.state == state).any():
            axes.plot(at_mm[places], values[places], marker, color=ORANGE, mfc="none", ms=size, label=label)
    for each, marker in zip(_withheld(found), "x+1", strict=False):
        on_axis = at_mm[each.places], np.full(each.places.sum(), 0.025)
        axes.plot(*on_axis, marker, c="black", transform=axes.get_xaxis_transform(), label=each.label)
    axes.margins(y=0.1)
    axes.set(xlabel=axis_name, ylim=limits)
    axes.set_ylabel("probability" if found.quantity == CLASS else _axis_name(found), parse_math=False)
    labels = [str(line.get_label()) for line in axes.lines]
    figure.legend(list(axes.lines), labels, loc="outside lower center", ncols=3, frameon=False)


def _profile_axis(found: Map) -> tuple[Floats, str]:
    x_mm, y_mm = found.x_mm, found.y_mm
    if np.ptp(y_mm) <= 0.02 * np.ptp(x_mm):
        return x_mm, f"x, mm (at y = {np.median(y_mm):g} mm)"
    if np.ptp(x_mm) <= 0.02 * np.ptp(y_mm):
        return y_mm, f"y, mm (at x = {np.median(x_mm):g} mm)"
    along, _ = along_line(x_mm, y_mm)
    first, last = (f"({x_mm[end]:g}, {y_mm[end]:g})" for end in (along.argmin(), along.argmax()))
    return along, f"distance from {first} towards {last}, mm"


def _axis_name(found: Map) -> str:
    return f"{found.quantity:.{LONGEST_NAME}}, {found.unit}".rstrip(", ")


def _by_label(found: Map, state: State) -> list[tuple[str, Mask]]:
    """The commonest first."""
    chosen = found.state == state
    labels, counts = np.unique(found.label[chosen], return_counts=True)
    return [(found.labels[label], chosen & (found.label == label)) for label in labels[np.argsort(-counts)]]


def _at_most(groups: list[tuple[str, Mask]], most: int, rest: str) -> list[tuple[str, Mask]]:
    if len(groups) <= most:
        return groups
    return [*groups[: most - 1], (rest, np.any([places for _, places in groups[most - 1 :]], axis=0))]


def _classes(found: Map) -> list[_Category]:
    """In the order of their names, so that maps of the same classes have the same colours."""
    groups = dict(_at_most(_by_label(found, State.MEASURED), MOST_CLASSES, "other classes"))
    unknown = [_Category(UNKNOWN, groups.pop(UNKNOWN), to_rgba("black"))] if UNKNOWN in groups else []
    colours = [*map(to_rgba, CLASS_COLOURS), *colormaps["tab20b"](np.arange(20) * 7 % 20)]
    return [_Category(name, groups[name], colours[n]) for n, name in enumerate(sorted(groups))] + unknown


def _withheld(found: Map) -> list[_Category]:
    groups = _at_most(_by_label(found, State.WITHHELD), len(WITHHELD_GREYS), "other flags")
    return [
        _Category(f"withheld: {reason}" if reason else "withheld", places, to_rgba(grey))
        for (reason, places), grey in zip(groups, WITHHELD_GREYS, strict=False)
    ]
