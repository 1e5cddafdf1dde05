"""What a file holds, as a picture."""

import numpy as np
from matplotlib.figure import Figure

from shotline.instruments.draft import channel_edges
from shotline.instruments.recording import Recording


def draw_recording(name: str, recording: Recording) -> Figure:
    """The mean of the shots within their range, any dark, and each shot's total."""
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
    spectrum.set(xlabel="pixel" if axis_nm is None else "wavelength, nm", ylabel="value")
    spectrum.legend(frameon=False)
    return figure
