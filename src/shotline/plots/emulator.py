"""The figures of an emulator's study, after Hébert et al., Figures 1 to 5."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure, SubFigure

from shotline.arrays import Floats, Indices
from shotline.emulating.study import Study, estimates
from shotline.models.emulator.surrogate import project
from shotline.models.mcmc.parameter import Parameter
from shotline.models.mcmc.posterior import Posterior
from shotline.plots import BLUE, ORANGE
from shotline.plots.corner import corner_side, draw_corner, label

GREEN, GREY = "#23814b", "#b4bcc6"
WAVELENGTH, FEATURE = "wavelength, nm", "log scale"
COMPONENTS = 4

Ends = Sequence[tuple[Floats, Posterior]]


def median_errors(study: Study) -> tuple[Floats, str]:
    """Each test run's median absolute error (tests,), the paper's where it is defined, and its label."""
    percent = study.percent_errors
    if percent is None:
        return np.median(np.abs(100 * study.errors), axis=1), "median error, log scale × 100"
    return np.median(np.abs(percent), axis=1), "median error, % of log intensity"


def r_squared(truth: Floats, errors: Floats) -> Floats:
    """(bins,) over runs (n, bins). NaN where the truth does not vary."""
    variance = np.where(np.ptp(truth, axis=0) > 0, truth.var(axis=0), np.nan)
    return np.asarray(1 - np.mean(errors**2, axis=0) / variance)


def draw_examples(study: Study) -> Figure:
    """The training runs at the 10th, 50th and 90th percentile of the first parameter."""
    runs = study.design.runs
    chosen = np.argsort(study.points[:runs, 0])[[runs // 10, runs // 2, runs * 9 // 10]]
    colours = [BLUE, ORANGE, GREEN]
    above, below = _stacked(4.6, study)
    for (linear, log), run, colour in zip(above.subplots(3, 2, sharex=True), chosen, colours, strict=True):
        features = study.features[run]
        linear.plot(study.model.wavelength_nm, study.model.settings.floor * np.sinh(features), colour, lw=0.6)
        log.plot(study.model.wavelength_nm, features, colour, lw=0.6)
        linear.set_ylabel(f"run {run + 1}\nintensity")
        log.set_ylabel(FEATURE)
    for axes in above.axes[-2:]:
        axes.set_xlabel(WAVELENGTH)
    _design(below, study, chosen, colours)
    return above.figure


def draw_components(study: Study) -> Figure:
    emulator, parameters, runs = study.model.emulator, study.design.parameters, study.design.runs
    weights = project(emulator.basis, study.features - emulator.centre)
    rows, count = min(COMPONENTS, len(emulator.basis)), len(parameters)
    figure = Figure(figsize=(max(12, 4 + 1.4 * count), 1 + 1.6 * rows), layout="constrained")
    grid = figure.subplots(rows, 1 + count, sharex="col", squeeze=False, width_ratios=[3] + [1] * count)
    for at, (component, *panels) in enumerate(grid):
        component.plot(study.model.wavelength_nm, emulator.basis[at], color=BLUE, lw=0.6)
        component.set_ylabel(f"component {at + 1}")
        panels[0].set_ylabel("weight")
        for axes, values in zip(panels, study.points.T, strict=True):
            axes.plot(values[:runs], weights[:runs, at], ".", color=GREY, ms=4)
            axes.plot(values[runs:], weights[runs:, at], ".", color="black", ms=5)
            axes.tick_params(labelleft=axes is panels[0])
    for axes, text in zip(grid[-1], [WAVELENGTH, *map(label, parameters)], strict=True):
        axes.set_xlabel(text)
    return figure


def draw_errors(study: Study) -> Figure:
    runs, wavelength_nm, errors = study.design.runs, study.model.wavelength_nm, study.errors
    medians, measure = median_errors(study)
    kinds = {"error, % of\nlog intensity": study.percent_errors, "error,\nlog scale × 100": 100 * errors}
    curves = {text: values for text, values in kinds.items() if values is not None}
    above, below = _stacked(2.2 + 1.7 * len(curves), study)
    explained, *panels = above.subplots(1 + len(curves), sharex=True)
    explained.plot(wavelength_nm, r_squared(study.features[runs:], errors).clip(0), color=BLUE, lw=0.6)
    explained.set_ylabel("R²")
    explained.ticklabel_format(useOffset=False)
    for axes, (text, values) in zip(panels, curves.items(), strict=True):
        axes.fill_between(wavelength_nm, values.min(axis=0), values.max(axis=0), color=GREY, lw=0.6)
        axes.plot(wavelength_nm, values[medians.argmax()], color=ORANGE, lw=0.6)
        axes.set_ylabel(text)
    panels[-1].set_xlabel(WAVELENGTH)
    dots = _design(below, study, np.arange(runs, len(study.points)), medians)
    below.colorbar(dots, ax=below.axes, label=measure.replace(", ", ",\n"))
    return above.figure


def draw_recovery(study: Study) -> Figure:
    """Recovered against true values, each with its misses below."""
    parameters, (medians, measure) = study.design.parameters, median_errors(study)
    recovered = estimates(study.posteriors)
    columns = min(len(parameters), 4)
    rows = ceil(len(parameters) / columns)
    figure = Figure(figsize=(12, 5 * rows), layout="constrained")
    grid = figure.add_gridspec(2 * rows, columns, height_ratios=[2, 1] * rows)
    for at, (parameter, truth) in enumerate(zip(parameters, study.test_points.T, strict=True)):
        row, column = divmod(at, columns)
        found = recovered[parameter.name][:3]
        parity = figure.add_subplot(grid[2 * row, column], title=label(parameter), ylabel="recovered")
        misses = figure.add_subplot(grid[2 * row + 1, column], xlabel="true", ylabel="recovered − true")
        span = np.array([parameter.low, parameter.high])
        for axes, (mean, low, high), ideal in (parity, found, span), (misses, found - truth, 0 * span):
            axes.plot(span, ideal, color=GREY, lw=1)
            axes.vlines(truth, low, high, color="black", lw=0.8)
            dots = axes.scatter(truth, mean, c=medians, edgecolors="black", linewidths=0.4, zorder=3)
    figure.colorbar(dots, ax=figure.axes, label=measure, aspect=25 * rows)
    return figure


def draw_ends(parameters: Sequence[Parameter], ends: Ends) -> Figure | None:
    """A histogram of posterior means for each bound on which a truth sits. None if there is no such bound."""
    truths = np.array([truth for truth, _ in ends]).reshape(-1, len(parameters))
    means = np.array([posterior.draws.mean(axis=(0, 1)) for _, posterior in ends])
    groups = [
        (each, bound, means[pure, at])
        for at, each in enumerate(parameters)
        for bound in (each.low, each.high)
        if (pure := truths[:, at] == bound).any()
    ]
    if not groups:
        return None
    figure = Figure(figsize=(12, 3 * ceil(len(groups) / 4)), layout="constrained")
    for axes, (each, bound, found) in zip(_panels(figure, len(groups)), groups, strict=True):
        axes.hist(found, np.histogram_bin_edges(np.append(found, bound), 15).tolist(), color=BLUE)
        axes.axvline(bound, color=ORANGE)
        axes.set(title=f"{each.name} = {bound:g}", xlabel=f"recovered {label(each)}", ylabel="targets")
        axes.ticklabel_format(useOffset=False)
        axes.locator_params("y", integer=True)
    return figure


def draw_test(study: Study, test: int) -> Figure:
    """One test run's posterior, its spectrum, and what the emulator misses of it."""
    side, truth = corner_side(len(study.design.parameters)), study.test_points[test]
    figure = Figure(figsize=(side + 6.5, side), layout="constrained")
    left, right = figure.subfigures(1, 2, squeeze=False, width_ratios=[side + 0.5, 6]).flat
    draw_corner(left, study.posteriors[test], truth)
    features, wavelength_nm = study.features[study.design.runs + test], study.model.wavelength_nm
    spectrum, error = right.subplots(2, sharex=True, height_ratios=[2, 1])
    spectrum.plot(wavelength_nm, features, color=BLUE, lw=0.6)
    spectrum.set_ylabel(FEATURE)
    error.plot(wavelength_nm, 100 * (study.model.emulator.spectrum(truth) - features), color=BLUE, lw=0.6)
    error.set(xlabel=WAVELENGTH, ylabel="error, log scale × 100")
    return figure


def _stacked(height: float, study: Study) -> list[SubFigure]:
    """A part of this height in inches, above one for the design."""
    heights = [height, 3 * ceil(len(study.design.parameters) / 4)]
    figure = Figure(figsize=(12, sum(heights)), layout="constrained")
    return list(figure.subfigures(2, squeeze=False, height_ratios=heights).flat)


def _panels(figure: Figure | SubFigure, count: int) -> list[Axes]:
    grid = figure.add_gridspec(ceil(count / 4), min(count, 4))
    return [figure.add_subplot(grid[at]) for at in range(count)]


def _design(figure: SubFigure, study: Study, marked: Indices, colours: Floats | list[str]) -> PathCollection:
    """Each parameter against the next, or a lone one against the run's number. Training runs are grey."""
    parameters, runs = study.design.parameters, study.design.runs
    columns, labels = list(study.points.T), [label(each) for each in parameters]
    if len(columns) == 1:
        columns, labels = [*columns, np.arange(len(study.points)) + 1], [*labels, "run"]
    for x, axes in enumerate(_panels(figure, len(columns) if len(columns) > 2 else 1)):
        y = (x + 1) % len(columns)
        axes.plot(columns[x][:runs], columns[y][:runs], ".", color=GREY, ms=4, zorder=0)
        dots = axes.scatter(columns[x][marked], columns[y][marked], 55, colours, edgecolors="black", lw=0.4)
        axes.set(xlabel=labels[x], ylabel=labels[y])
    return dots
