"""One quantity's regression: how well it predicts, and which lines it leans on."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter
from scipy.special import stdtrit

from shotline.arrays import Floats
from shotline.calibration.regression.fits import Fit
from shotline.calibration.training import Quantity, Validated
from shotline.instruments.description import Grid
from shotline.models.regression.heads import HEADS
from shotline.plots import BLUE, GREY, ORANGE

MAX_LABELS = 12
TICKS = 6
"""At most, on a panel's axis. Most of a figure's time goes to its ticks."""
WIDTH_IN, PLOT_HEIGHT_IN, LETTER_IN = 12, 3.2, 0.075
LEFT_IN, RIGHT_IN, BOTTOM_IN = 0.9, 0.1, 0.55
"""Each panel's margins. They are fixed, since matplotlib takes as long to find them as to draw."""


def bands(truth: Floats, predicted: Floats, samples: int, at: Floats) -> tuple[Floats, Floats, Floats]:
    """The straight line at `at`, and the half-widths of its 95% confidence and prediction bands.

    A sample's bursts share its error, so only samples count as independent.
    """
    line = np.polynomial.Polynomial.fit(truth, predicted, 1)
    scatter = np.sqrt(np.mean((predicted - line(truth)) ** 2) * samples / (samples - 2))
    leverage = (1 + (at - truth.mean()) ** 2 / truth.var()) / samples
    reach = stdtrit(samples - 2, 0.975) * scatter
    return line(at), reach * np.sqrt(leverage), reach * np.sqrt(1 + leverage)


def coefficients(fit: Fit, spectra: Floats) -> Floats:
    """(points,): the prediction's slope on each point, averaged over `spectra` if it is not linear."""
    scores, apply = spectra @ fit.weights.T + fit.intercept, HEADS[fit.head].apply
    sizes = 1e-4 * np.where(np.ptp(scores, axis=0) > 0, scores.std(axis=0), 1)
    rises = [
        np.mean(apply(scores + step, fit.arrays) - apply(scores - step, fit.arrays))
        for step in np.diag(sizes)
    ]
    return np.asarray(np.array(rises) / (2 * sizes) @ fit.weights)


def draw_validation(each: Quantity, samples: int, unit: str, tuned: str, named: Mapping[int, str]) -> Figure:
    """`named` labels some of its bursts, by their place in `each.truth`."""
    figure, (parity, residuals, tuning) = _panels("Predicted against true", "Residuals", "Tuning")
    unit, errors, few = f", {unit}" if unit else "", each.held_out - each.truth, len(each.truth) < 200
    size, alpha = (5, 0.9) if few else (2.5, 0.5)

    at = np.linspace(each.truth.min(), each.truth.max())
    line, confidence, prediction = bands(each.truth, each.held_out, samples, at)
    for width, shade, label in (prediction, 0.12, "95% prediction"), (confidence, 0.3, "95% confidence"):
        parity.fill_between(at, line - width, line + width, color=BLUE, alpha=shade, lw=0, label=label)
    parity.plot(at, at, "--", color="0.25", lw=0.8, label="1:1", zorder=3)
    parity.set(xlabel=f"true{unit}", ylabel=f"predicted{unit}")

    residuals.vlines(each.truth, -each.widths, each.widths, color=BLUE, alpha=0.18 * alpha, lw=size)
    residuals.axhline(0, color="0.25", lw=0.8, ls="--")
    residuals.set(xlabel=f"true{unit}", ylabel=f"predicted − true{unit}")
    if reach := 1.15 * max(np.abs(errors).max(), np.median(each.widths)):
        residuals.set_ylim(-reach, reach)  # an extrapolated standard's bar would flatten all the others
    for axes, base in (parity, 0), (residuals, each.truth):
        axes.plot(each.truth, each.fitted - base, "x", color=GREY, ms=size, alpha=alpha, label="training")
        axes.plot(
            each.truth, each.held_out - base, "o", color=BLUE, ms=size, mew=0, alpha=alpha, label="held out"
        )
    _name_outliers(residuals, each, named)
    parity.legend(frameon=False, fontsize=9, loc="upper left")

    tuning.plot(*each.curve.T, "o-", color=BLUE, ms=3.5, lw=1.2)
    tuning.axvline(each.fit.setting, color=ORANGE, lw=1, label=f"chosen: {each.fit.setting:.3g}")
    tuning.set(xlabel=tuned, ylabel=f"cross-validated RMSE{unit}", ylim=(0, None))
    if tuned == "penalty":
        tuning.set_xscale("log")
        tuning.locator_params(axis="x", numticks=5)
        tuning.xaxis.set_major_formatter("{x:g}")
        tuning.xaxis.set_minor_formatter(NullFormatter())
    else:
        tuning.locator_params(axis="x", integer=True, min_n_ticks=1)
    tuning.legend(frameon=False, fontsize=9)
    return figure


def draw_held_out(each: Validated, unit: str, named: Mapping[int, str]) -> Figure:
    """For a model that has no fitted line and nothing to tune."""
    figure, (parity, residuals) = _panels("Held out against true", "Residuals")
    unit = f", {unit}" if unit else ""
    ends = np.array([each.truth.min(), each.truth.max()])
    for axes, slope in (parity, 0), (residuals, 1):
        axes.plot(ends, (1 - slope) * ends, "--", color="0.25", lw=0.8)
        axes.plot(each.truth, each.held_out - slope * each.truth, "o", color=BLUE, ms=5, mew=0)
        axes.set(xlabel=f"true{unit}", ylabel=f"predicted − true{unit}" if slope else f"predicted{unit}")
    _name_outliers(residuals, each, named)
    return figure


def _name_outliers(residuals: Axes, each: Validated, named: Mapping[int, str]) -> None:
    for burst, name in named.items():
        point = each.truth[burst], each.held_out[burst] - each.truth[burst]
        right = 2 * point[0] > each.truth.min() + each.truth.max()
        residuals.plot(*point, "o", color=ORANGE, ms=5)
        residuals.annotate(
            " ".join(name.split())[:20],
            point,
            (-5 if right else 5, 2),
            textcoords="offset points",
            ha="right" if right else "left",
            color=ORANGE,
            size=9,
        )


def draw_coefficients(grid: Grid, slopes: Floats, spread: Floats, name: Callable[[float], str]) -> Figure:
    """`name` labels the wavelengths whose slope times `spread` (points,) is largest."""
    axis_nm, breaks, effect = grid.wavelength_nm, grid.breaks, np.abs(slopes) * spread
    least, labels = 0.03 * effect.max(), dict[int, str]()
    while len(labels) < MAX_LABELS and effect[point := int(effect.argmax())] > least:
        effect[np.abs(axis_nm - axis_nm[point]) <= np.ptp(axis_nm) / 75] = 0
        labels[point] = name(float(axis_nm[point]))
    longest = max(map(len, labels.values()), default=0)
    figure, (axes,) = _panels("", height_in=0.7 * PLOT_HEIGHT_IN, top_in=0.1 + LETTER_IN * longest)
    axes.plot(np.insert(axis_nm, breaks, np.nan), np.insert(slopes, breaks, np.nan), color=BLUE, lw=0.7)
    marked, upright = list(labels), axes.get_xaxis_transform()
    axes.plot(axis_nm[marked], slopes[marked], ".", color=ORANGE)
    axes.vlines(axis_nm[marked], 0, 1, transform=upright, color=ORANGE, lw=0.5, alpha=0.35, zorder=0)
    for point, label in labels.items():
        axes.text(
            axis_nm[point], 1.02, label, transform=upright, rotation=90, ha="center", va="bottom", size=9
        )
    axes.set(xlabel="wavelength, nm", ylabel="coefficient", xmargin=0.01)
    axes.locator_params(axis="x", nbins=2 * TICKS)
    return figure


def _panels(
    *titles: str, height_in: float = PLOT_HEIGHT_IN, top_in: float = 0.35
) -> tuple[Figure, list[Axes]]:
    """A figure with a panel for each title, side by side."""
    figure, each_in = Figure(figsize=(WIDTH_IN, BOTTOM_IN + height_in + top_in)), WIDTH_IN / len(titles)
    for at, title in enumerate(titles):
        box_in = np.array([[at * each_in + LEFT_IN, BOTTOM_IN], [each_in - LEFT_IN - RIGHT_IN, height_in]])
        axes = figure.add_axes(tuple((box_in / figure.get_size_inches()).flat))
        axes.set_title(title, y=1, size=11, weight="bold")
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(labelsize=9)
        axes.locator_params(nbins=TICKS)
        axes.ticklabel_format(scilimits=(-3, 5))  # longer numbers would not fit the margin
    return figure, figure.axes
