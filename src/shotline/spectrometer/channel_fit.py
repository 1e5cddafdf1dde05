"""A channel's fitted axis, and the instrument file that holds such axes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from shotline.arrays import Floats
from shotline.instruments.extension import write_extension
from shotline.instruments.readers.takes import as_instrument
from shotline.instruments.side_tables import SideTables, add_wavelengths, written
from shotline.spectrometer.line_matching import sample
from shotline.spectrometer.pairs import Pair

Range = tuple[float, float]


@dataclass(frozen=True, eq=False)
class ChannelFit:
    """One channel's new axis. With a `fault` it could not be calibrated, and the axis is the old one.

    Attributes:
        wavelength_nm: (active pixels,).
        impossible_nm: the stretches that were not calibrated.
        polynomial_nm: in the pixels of the read-out; None where the axis needs a table.
        pixel, line_nm: (lines,), the active pixel and the true wavelength of each line used.
        pairs: what the user named, each with the active pixel of its peak.
        extrapolated_nm: the long ends beyond the outermost pairs.
        remark: what the user should know about a fit to pairs.
    """

    name: str
    wavelength_nm: Floats
    impossible_nm: tuple[Range, ...]
    fault: str | None = None
    polynomial_nm: tuple[float, ...] | None = None
    pixel: Floats = field(default_factory=lambda: np.empty(0))
    line_nm: Floats = field(default_factory=lambda: np.empty(0))
    pairs: tuple[tuple[Pair, float], ...] = ()
    extrapolated_nm: tuple[Range, ...] = ()
    remark: str | None = None

    @property
    def residual_nm(self) -> Floats:
        return sample(self.wavelength_nm, self.pixel) - self.line_nm

    @property
    def residual_px(self) -> Floats:
        return self.off_px(self.pixel, self.line_nm)

    def off_px(self, pixel: Floats, line_nm: Floats) -> Floats:
        """(lines,): the axis at each active `pixel` less `line_nm`, in pixels."""
        step_nm = sample(np.abs(np.gradient(self.wavelength_nm)), pixel)
        return (sample(self.wavelength_nm, pixel) - line_nm) / step_nm

    @property
    def pair_residual_px(self) -> Floats:
        return self.off_px(
            np.array([at for _, at in self.pairs]), np.array([pair.line_nm for pair, _ in self.pairs])
        )

    def report(self) -> dict[str, Any]:
        fields = {"channel": self.name, "calibrated": not self.fault, "impossible_nm": self.impossible_nm}
        if self.fault:
            return fields | {"reason": self.fault}
        fields |= {
            "polynomial_nm": self.polynomial_nm,
            "lines": len(self.line_nm),
            "range_nm": (float(self.line_nm.min()), float(self.line_nm.max())),
            "rms_nm": float(np.sqrt(np.mean(self.residual_nm**2))),
            "rms_px": float(np.sqrt(np.mean(self.residual_px**2))),
            "lines_nm": self.line_nm.round(4).tolist(),
        }
        if self.pairs:
            pixels = np.arange(len(self.wavelength_nm))
            pairs = [
                {
                    "pair": str(pair),
                    "peak_nm": float(np.interp(at, pixels, self.wavelength_nm)),
                    "residual_px": off,
                }
                for (pair, at), off in zip(self.pairs, self.pair_residual_px.tolist(), strict=True)
            ]
            fields |= {"pairs": pairs, "extrapolated_nm": self.extrapolated_nm, "remark": self.remark}
        return fields


def write_calibration(out: Path, parent: str | Path, fits: Sequence[ChannelFit]) -> list[Path]:
    """Write a file that extends the preset or file `parent` with the fitted axes, and give its tables."""
    instrument = as_instrument(parent)
    channels: dict[str, object] = {}
    tables: SideTables = {}
    for fit, channel in zip(fits, instrument.channels, strict=True):
        if fit.fault:
            continue
        if fit.polynomial_nm and channel.table_nm is None:  # an inherited table would win over it
            channels[fit.name] = {"polynomial_nm": fit.polynomial_nm}
        else:
            axis_nm = fit.wavelength_nm.round(8).tolist()
            channels[fit.name] = {"table_nm": add_wavelengths(tables, out, fit.name, axis_nm)}
    known = {"wavelengths_known": True} if len(channels) == len(fits) else {}
    comment = (
        f"Wavelengths in {instrument.medium}, fitted to known lines. They replace those that files carry."
    )
    with written(tables):
        write_extension(out, parent, comment, known | {"check_file_axis": False, "channels": channels})
    return list(tables)
