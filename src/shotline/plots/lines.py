"""Spectra with their peaks labelled."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from shotline.arrays import Floats
from shotline.models.identification.identifier import Peak
from shotline.spectrometer.identify import Survey

MAX_ROWS = 12
PANELS = 3
LABELS_ACROSS = 100


def draw_lines(surveys: Sequence[Survey]) -> Figure:
    """A row for each of the first `MAX_ROWS` bursts. A burst alone is spread over several rows."""
    surveys, panels = surveys[:MAX_ROWS], PANELS if len(surveys) == 1 else 1
    figure = Figure(figsize=(14, 0.4 + 2.8 * panels * len(surveys)), layout="constrained")
    figure.supxlabel("wavelength, nm")
    rows = figure.subplots(panels * len(surveys), squeeze=False).reshape(-1, panels)
    for survey, row in zip(surveys, rows, strict=True):
        found, grid = survey.found, survey.grid
        title = f"{survey.target}: {' '.join(found.elements or ['no elements found', *survey.flags])}"
        row[0].set_title(title, loc="left", parse_math=False)
        if survey.spectrum is None:
            continue
        for axes, points in zip(row, np.array_split(np.arange(len(grid.pixel)), panels), strict=True):
            axis_nm, values = grid.wavelength_nm[points], survey.spectrum[points]
            breaks = np.isin(points[1:], grid.breaks)
            for run in np.split(np.arange(len(points)), np.flatnonzero(breaks) + 1):
                axes.plot(axis_nm[run], values[run], color="0.25", linewidth=0.6)
            axes.set(ylabel="intensity", xmargin=0.01)
            axes.set_ylim(top=axes.get_ylim()[1] + 0.55 * np.ptp(axes.get_ylim()))
            if len(points):
                _label(axes, axis_nm, values, found.peaks, found.elements)
    return figure


def _label(axes: Axes, axis_nm: Floats, values: Floats, peaks: list[Peak], elements: list[str]) -> None:
    """Label as many peaks as there is room for: first each element's highest, then the others by height."""
    inside = sorted(
        (p for p in peaks if axis_nm[0] <= p.wavelength_nm <= axis_nm[-1]), key=lambda p: -p.height
    )
    highest = {peak.species.split()[0]: peak for peak in reversed(inside)}
    room_nm = np.ptp(axis_nm) / LABELS_ACROSS
    taken_nm: list[float] = []
    for peak in sorted(inside, key=lambda peak: peak not in highest.values()):
        if all(abs(peak.wavelength_nm - other) > room_nm for other in taken_nm):
            taken_nm.append(peak.wavelength_nm)
            colour = f"C{elements.index(peak.species.split()[0]) % 10}"
            top = peak.wavelength_nm, float(np.interp(peak.wavelength_nm, axis_nm, values))
            axes.plot(*top, ".", color=colour, markersize=4)
            axes.annotate(
                f"{peak.species} {peak.wavelength_nm:.1f}",
                top,
                (0, 4),
                textcoords="offset points",
                rotation=90,
                ha="center",
                va="bottom",
                fontsize=7.5,
                color=colour,
            )
