"""Each stage of preprocessing laid open, for plotting and for choosing an instrument's settings."""

from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike

from shotline.arrays import Floats, Indices
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.instruments.recording import Level
from shotline.kernels.chain import Chain, Reference
from shotline.kernels.dark import has_covered_pixels
from shotline.kernels.fused import Step


class Stage(NamedTuple):
    """The spectra at one stage of preprocessing.

    Attributes:
        wavelength_nm: (n,). Until the merge, the channels' active pixels lie side by side in the order of
            the read-out, so the axis may overlap itself or run backwards.
        intensity: (n,) for one frame, or (shots, n).
        edges: where each channel starts along the axis, and then n. Draw one line between each two.
    """

    wavelength_nm: Floats
    intensity: Floats
    edges: Indices


def preprocessing_steps(
    instrument: Instrument,
    frames: ArrayLike,
    level: Level = "dark-subtracted",
    dark: ArrayLike | None = None,
    *,
    reference: Reference | None = None,
    drift_px: ArrayLike | None = None,
) -> dict[str, Stage]:
    """The spectra after each step of preprocessing, recorded from the same kernels that the daemon runs.

    Shots are not judged: a misfire goes through like any other, and cosmic rays stay in.

    Args:
        instrument: its `chain` and `drift` settings decide the steps.
        frames: (pixels,) or (shots, pixels), full read-outs or only their active pixels.
        level: what has been done to the frames already: "raw", "dark-subtracted" or "calibrated".
        dark: (pixels,). Raw frames need it, and others take none.
        reference: what drift is measured against, as `Setup.reference("sample")` gives it.
            Without one, no drift is measured.
        drift_px: (channels,), the drift to correct wherever none is measured. By default 0.

    Returns:
        Each `Stage` by name, in this order. A step that the settings turn off is left out.

        - "raw": the active pixels as given. Only raw frames have it.
        - "dark_subtracted"
        - "denoised": by wavelets.
        - "continuum": the baseline that the next stage lacks.
        - "continuum_removed"
        - "drift_and_gain_corrected": moved onto the nominal pixels, and multiplied by the gain.
        - "merged": on the instrument's grid, without masked pixels. Models read this, and each
          normalises it in its own way.

        Calibrated frames have only "calibrated", as given, and "merged".

    Raises:
        InputError: for a wrong shape or level, values that are not finite, or a missing or needless dark.

    Example:
        >>> for name, stage in preprocessing_steps(instrument, shot, "raw", dark).items():
        ...     plt.plot(stage.wavelength_nm, stage.intensity, label=name)
    """
    check_level(level, dark, has_covered_pixels(instrument))
    given = finite_array("frames", frames)
    chain, shots = Chain(instrument), np.atleast_2d(given)
    after, cleaned = chain.trace(
        shots,
        level,
        None if dark is None else finite_array("dark", dark),
        reference,
        None if drift_px is None else finite_array("drift_px", drift_px),
    )
    pixels: dict[str, Floats] = {}
    if level == "raw":
        pixels["raw"] = chain.active_pixels("frames", shots)
    for step, values in after.items():
        if step is Step.CONTINUUM_REMOVED:
            pixels["continuum"] = next(reversed(pixels.values())) - values
        pixels["calibrated" if level == "calibrated" else step.name.lower()] = values

    def stage(wavelength_nm: Floats, values: Floats, edges: Indices) -> Stage:
        return Stage(wavelength_nm.copy(), values if given.ndim == 2 else values[0], edges.copy())

    stages = {name: stage(instrument.wavelength_nm, each, instrument.edges) for name, each in pixels.items()}
    return stages | {"merged": stage(instrument.grid.wavelength_nm, cleaned.spectra, instrument.grid.edges)}


def check_level(level: Level, dark: object, covered: bool = False) -> None:
    """Refuse an unknown level, raw frames with no dark or `covered` pixels, and a needless dark."""
    if level not in get_args(Level):
        raise InputError(f"level: found {level!r:.40}, expected one of {', '.join(get_args(Level))}")
    if level == "raw" and dark is None and not covered:
        raise InputError("raw frames need a dark")
    if level != "raw" and dark is not None:
        raise InputError(f'dark: the frames are {level} already. If they are not, give level="raw"')


def finite_array(name: str, values: ArrayLike) -> Floats:
    """A copy of a caller's `values` as doubles, provided that there are some and all are finite."""
    try:
        array = np.array(values, dtype=np.float64)
    except (TypeError, ValueError):
        raise InputError(f"{name}: found {values!r:.40}, expected an array of numbers") from None
    if not array.size or not np.isfinite(array).all():
        raise InputError(
            f"{name}: found {'NaN or infinity' if array.size else 'none'}, expected finite values"
        )
    return array
