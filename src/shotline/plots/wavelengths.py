"""A wavelength calibration: the lines that it used, and what is left over."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from shotline.arrays import Floats
from shotline.spectrometer.channel_fit import ChannelFit
from shotline.spectrometer.line_matching import sample

MAX_ROWS = 16


def calibration_figure(spectrum: Floats, fits: Sequence[ChannelFit]) -> Figure:
    """A row for each of the first `MAX_ROWS` channels. `spectrum` is (active pixels,)."""
    parts = np.split(spectrum, np.cumsum([len(fit.wavelength_nm) for fit in fits]))
    count = min(len(fits), MAX_ROWS)
    figure = Figure(figsize=(12, 0.6 + 2.4 * count), layout="constrained")
    rows = figure.subplots(count, 2, squeeze=False, sharex="row", width_ratios=(3, 2))
    for fit, counts, (left, right) in zip(fits, parts, rows, strict=False):
        left.plot(fit.wavelength_nm, counts, linewidth=0.6)
        left.set_title(fit.name, loc="left", parse_math=False)
        left.set(xlabel="wavelength (nm)", ylabel="intensity")
        right.set(xlabel="wavelength (nm)", ylabel="fit − line (pixels)")
        right.axhline(0, color="0.6", linewidth=0.6)
        if not fit.fault:
            left.plot(fit.line_nm, sample(counts, fit.pixel), ".", color="C1", label="lines used")
            right.plot(fit.line_nm, fit.residual_px, ".", color="C1")
            right.set_title("{lines} lines, rms {rms_px:.2f} pixel".format(**fit.report()), loc="left")
            for index, (low_nm, high_nm) in enumerate(fit.impossible_nm):
                left.axvspan(low_nm, high_nm, color="0.9", label=None if index else "impossible to calibrate")
            for index, (low_nm, high_nm) in enumerate(fit.extrapolated_nm):
                left.axvspan(low_nm, high_nm, color="0.95", label=None if index else "extrapolated")
            if fit.pairs:
                right.plot([pair.line_nm for pair, _ in fit.pairs], fit.pair_residual_px, "o", mfc="none")
                left.set_ylim(top=counts.max() + 0.4 * np.ptp(counts))
            for pair, at in fit.pairs:
                left.annotate(
                    f"{pair.symbol} {pair.line_nm:g}",
                    (pair.line_nm, counts[round(at)]),
                    (0, 4),
                    textcoords="offset points",
                    rotation=90,
                    ha="center",
                    fontsize=7,
                )
            left.legend(loc="best")
        else:
            right.set_title("impossible to calibrate", loc="left")
    return figure
