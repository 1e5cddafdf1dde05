"""What a file holds, as a picture."""

from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from shotline.instruments.draft import channel_edges
from shotline.instruments.recording import Recording
from shotline.spectrometer.centroids import find_centroids

MAX_LABELS = 40
LABEL_SNR = 3.5
LABEL_SHARE = 0.02
"""Of the highest peak. A saturated stretch has no noise, so its ripples would pass for peaks."""
LABEL_GAP = 0.009
"""The share of the axis that one label takes."""


def draw_recording(name: str, recording: Recording) -> Figure:
    """The mean of the shots within their range, any dark, each shot's total, and the peaks' pixels."""
    shots, axis_nm = recording.shots, recording.wavelength_nm
    figure = Figure(figsize=(12, 6 if len(shots) > 1 else 4.5), layout="constrained")
    figure.suptitle(f"{name}: {len(shots)} × {shots.shape[1]}, {recording.format}", parse_math=False)
    grid = figure.add_gridspec(3, 1)
    spectrum = figure.add_subplot(grid[:2] if len(shots) > 1 else grid[:])

    def parted(values: np.ndarray) -> np.ndarray:
        return np.insert(values.astype(np.float64), channel_edges(recording)[1:-1], np.nan)

    x = parted(np.arange(shots.shape[1]) if axis_nm is None else axis_nm)
    if len(shots) > 1:
        spectrum.fill_between(
            x,
            parted(shots.min(axis=0)),
            parted(shots.max(axis=0)),
            color="C0",
            alpha=0.3,
            lw=0,
            label="range",
        )
        totals = figure.add_subplot(grid[2], xlabel="shot", ylabel="total")
        totals.plot(np.arange(1, len(shots) + 1), shots.sum(axis=1, dtype=np.float64), "o-", ms=3, lw=0.7)
        totals.locator_params(axis="x", integer=True)
    spectrum.plot(x, parted(shots.mean(axis=0)), lw=0.6, label="mean of the shots")
    if recording.darks:
        dark = np.mean([dark for _, dark in recording.darks], axis=0)
        spectrum.plot(x, parted(dark), lw=0.6, color="0.3", label="dark")
        spectrum.plot(x, parted(recording.mean_less_dark()), lw=0.6, color="C1", label="mean less dark")
    _number_peaks(spectrum, recording)
    spectrum.set(xlabel="pixel" if axis_nm is None else "wavelength, nm", ylabel="value")
    spectrum.legend(frameon=False)
    return figure


def _number_peaks(axes: Axes, recording: Recording) -> None:
    """The most prominent peaks, by the pixel that `instrument calibrate --pair` takes."""
    counts, peaks = np.nan_to_num(recording.mean_less_dark(), posinf=0, neginf=0), []
    x = np.arange(len(counts)) if recording.wavelength_nm is None else recording.wavelength_nm
    for start, stop in pairwise(channel_edges(recording)):
        found = find_centroids(counts[start:stop])
        clear = (found.snr >= LABEL_SNR) & (found.prominence >= LABEL_SHARE * found.prominence.max(initial=0))
        peaks += list(
            zip(found.prominence[clear], start + np.rint(found.pixel[clear]).astype(int), strict=True)
        )
    shown: list[int] = []
    for _, pixel in sorted(peaks, reverse=True)[: 10 * MAX_LABELS]:
        if len(shown) < MAX_LABELS and (np.abs(x[shown] - x[pixel]) > LABEL_GAP * np.ptp(x)).all():
            shown.append(pixel)
            top = x[pixel], counts[max(pixel - 1, 0) : pixel + 2].max()
            axes.annotate(
                str(pixel), top, (0, 3), textcoords="offset points", rotation=90, ha="center", fontsize=7
            )
    if shown:
        axes.margins(y=0.1)
        axes.set_title("peaks are labelled by pixel, from 0", loc="right", fontsize=8)
