"""A posterior's marginals, singly and in pairs."""

from itertools import combinations_with_replacement
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.ticker import MaxNLocator
from scipy.ndimage import gaussian_filter

from shotline.arrays import Floats
from shotline.models.mcmc.parameter import Parameter
from shotline.models.mcmc.posterior import Posterior, interval
from shotline.plots import BLUE, ORANGE, PALE

BINS = 36
KEY = "Shaded: 90% intervals. Contours: 50% and 90% of the draws."


def label(parameter: Parameter) -> str:
    text = f"{parameter.name}, {parameter.unit}" if parameter.unit else parameter.name
    return fill(text, 24)


def corner_side(parameters: int) -> float:
    """In inches."""
    return max(5.5, 1 + 1.6 * parameters)


def corner_figure(posterior: Posterior, truth: Floats | None = None) -> Figure:
    """`truth` is (p,), in natural units. The title gives the posterior's flags."""
    side = corner_side(len(_detected(posterior)))
    figure = Figure(figsize=(side + 1, side), layout="constrained")
    draw_corner(figure, posterior, truth)
    key = KEY if truth is None else f"{KEY} Orange: truth."
    if posterior.upper_limits:
        key += f"\nNot detected, and so not drawn: {', '.join(posterior.upper_limits)}."
    figure.supxlabel(key, fontsize=9)
    return figure


def draw_corner(figure: Figure | SubFigure, posterior: Posterior, truth: Floats | None) -> None:
    shown, flags = _detected(posterior), posterior.summary()["flags"]
    parameters, count = [posterior.parameters[at] for at in shown], len(shown)
    columns = posterior.draws[..., shown].reshape(-1, count).T
    truth = None if truth is None else truth[shown]
    edges = [_edges(each, None if truth is None else truth[at]) for at, each in enumerate(columns)]
    grid = figure.add_gridspec(count, count)
    for column, row in combinations_with_replacement(range(count), 2):
        axes = figure.add_subplot(grid[row, column])
        if row == column:
            _marginal(axes, parameters[row], columns[row], edges[row])
            axes.set_title(_title(columns[row], parameters[row].name in posterior.long_tailed), fontsize=9)
        else:
            _pair(axes, columns[column], columns[row], edges[column], edges[row])
            axes.yaxis.set_major_locator(MaxNLocator(3))
            if truth is not None:
                axes.axhline(truth[row], color=ORANGE, lw=1)
        if truth is not None:
            axes.axvline(truth[column], color=ORANGE, lw=1)
        axes.set_xlim(*edges[column][[0, -1]])
        axes.xaxis.set_major_locator(MaxNLocator(3))
        axes.ticklabel_format(useOffset=False)
        axes.tick_params(labelsize=8, labelbottom=row == count - 1, labelleft=column == 0)
        axes.tick_params("x", labelrotation=30)
        if row == count - 1:
            axes.set_xlabel(label(parameters[column]), fontsize=9, parse_math=False)
        if row and not column:
            axes.set_ylabel(label(parameters[row]), fontsize=9, parse_math=False)
    figure.suptitle(
        f"{columns.shape[1]:,} draws, flags: {', '.join(flags) or 'none'}",
        color=ORANGE if flags else "black",
        fontsize=11,
    )


def _detected(posterior: Posterior) -> list[int]:
    """The places of the parameters to draw. The draws of an amount with only a limit are mostly its prior."""
    return [at for at, name in enumerate(posterior.names) if name not in posterior.upper_limits]


def _edges(draws: Floats, truth: float | None) -> Floats:
    """Bins that hold every draw and the truth. A chain that never moved still gets a width."""
    shown = draws if truth is None else np.append(draws, truth)
    margin = max(0.04 * np.ptp(shown), 1e-9 * np.abs(shown).max()) or 1.0
    return np.linspace(shown.min() - margin, shown.max() + margin, BINS + 1)


def _title(draws: Floats, long_tailed: bool) -> str:
    return f"median {np.median(draws):.5g}" if long_tailed else f"{draws.mean():.5g} ± {draws.std():.2g}"


def _marginal(axes: Axes, parameter: Parameter, draws: Floats, edges: Floats) -> None:
    axes.axvspan(*interval(draws, parameter.low, parameter.high), color=PALE, lw=0)
    axes.stairs(np.histogram(draws, edges)[0], edges, color=BLUE, lw=1.3)
    axes.set_yticks([])


def _pair(axes: Axes, x: Floats, y: Floats, x_edges: Floats, y_edges: Floats) -> None:
    counts = np.histogram2d(y, x, (y_edges, x_edges))[0]
    density = gaussian_filter(counts, 0.8)
    # Levels are set by the draws themselves, so that smoothing does not widen the contours.
    levels = np.quantile(density, (0.1, 0.5), weights=counts, method="inverted_cdf") * (0.999, 1)
    every = max(1, len(x) // 2_000)
    axes.plot(x[::every], y[::every], ".", color=PALE, ms=2, zorder=0)
    centres = [(edges[1:] + edges[:-1]) / 2 for edges in (x_edges, y_edges)]
    axes.contour(*centres, density, levels, colors=BLUE, linewidths=(0.9, 1.5))
    axes.set_ylim(*y_edges[[0, -1]])
