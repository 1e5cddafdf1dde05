"""What an instrument is: its channels, and the settings of the chain that cleans its frames."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
import pywt
from pydantic import (
    Field,
    SerializerFunctionWrapHandler,
    field_validator,
    model_serializer,
    model_validator,
)

from shotline.arrays import Floats, Indices
from shotline.errors import InputError
from shotline.instruments.recording import Level, Normalization
from shotline.plurals import counted
from shotline.settings import NonNegative, Positive, Settings

MAX_CHANNELS = 256
MAX_PIXELS = 1_000_000
MAX_LINES = 64
SEEN_NM = (10.0, 15_000.0)
"""From the extreme ultraviolet to the thermal infrared, both of which LIBS has used."""
ONE_DETECTOR_NM = (400.0, 3_000.0)
"""No detector sees both below the first and above the second."""


class Channel(Settings):
    """One spectrometer. Pixels count from 0 at the start of its read-out."""

    name: str
    pixels: int = Field(ge=2, le=MAX_PIXELS)
    active: tuple[int, int] | None = None
    polynomial_nm: tuple[float, ...] | None = Field(None, min_length=2)
    table_nm: tuple[float, ...] | None = None
    gain: tuple[NonNegative, ...] = Field((1.0,), min_length=1)
    fwhm_nm: Positive | None = None
    dark_counts: NonNegative = 0.0
    noise_counts: NonNegative = 0.0
    saturation: Positive | None = None
    covered: tuple[tuple[int, int], ...] | None = Field(None, min_length=1, max_length=16)

    @field_validator("covered", mode="before")
    @classmethod
    def _one_range_or_several(cls, given: object) -> object:
        is_one = isinstance(given, list | tuple) and given and isinstance(given[0], int)
        return [given] if is_one else given

    @model_serializer(mode="wrap")
    def _without_unset_additions(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Journals know a description by its digest, which a key that it never had must not change."""
        added = "saturation", "covered"
        return {key: value for key, value in dump(self).items() if key not in added or value is not None}

    @property
    def span(self) -> range:
        """The active pixels."""
        return range(*self.active) if self.active else range(self.pixels)

    @cached_property
    def wavelength_nm(self) -> Floats:
        """(active pixels,), rising or falling. A table wins, so that a file can override its preset."""
        if self.table_nm is not None or self.polynomial_nm is None:
            return np.array(self.table_nm, dtype=np.float64)
        pixel = np.array(self.span, dtype=np.float64)
        return np.asarray(np.polynomial.polynomial.polyval(pixel, self.polynomial_nm), dtype=np.float64)

    @cached_property
    def pixel_gain(self) -> Floats:
        """(active pixels,): `gain` spread evenly from the first active pixel to the last."""
        position = np.linspace(0, len(self.gain) - 1, len(self.span))
        return np.interp(position, np.arange(len(self.gain)), self.gain)

    @cached_property
    def step_nm(self) -> float:
        """The usual distance from one pixel to the next."""
        return float(np.median(np.abs(np.diff(self.wavelength_nm))))

    @property
    def resolution_nm(self) -> float:
        """Width of a sharp line at half height. Three pixels where the description gives none."""
        return self.fwhm_nm or 3 * self.step_nm

    def polynomial_fault(self, terms_nm: Sequence[float], most_ratio: float = 10.0) -> str | None:
        """Why no spectrometer has this axis, whose dispersion may change by `most_ratio`. None if sane."""
        with np.errstate(all="ignore"):
            axis_nm = np.polynomial.polynomial.polyval(np.array(self.span, dtype=np.float64), terms_nm)
            steps = np.diff(axis_nm)
        low, high = axis_nm.min(), axis_nm.max()
        if len(turns := np.flatnonzero(np.sign(steps) * np.sign(steps[0]) <= 0)):
            return f"must only rise or only fall, but turns at pixel {self.span[turns[0]]}"
        if not SEEN_NM[0] <= low <= high <= SEEN_NM[1] or (
            low < ONE_DETECTOR_NM[0] and high > ONE_DETECTOR_NM[1]
        ):
            return f"runs from {axis_nm[0]:.5g} to {axis_nm[-1]:.5g} nm, which no spectrometer sees"
        least, most = np.abs(steps).min(), np.abs(steps).max()
        if most > most_ratio * least:
            return f"has {least:.3g} to {most:.3g} nm a pixel, expected a factor of at most {most_ratio:g}"
        return None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.span.start < 0 or self.span.stop > self.pixels or len(self.span) < 2:
            raise ValueError(f"active must cover two or more of the pixels 0 to {self.pixels}")
        if self.polynomial_nm is None and self.table_nm is None:
            raise ValueError("give polynomial_nm or table_nm")
        for first, end in self.covered or ():
            if not (0 <= first < end <= self.span.start or self.span.stop <= first < end <= self.pixels):
                raise ValueError(
                    f"covered: found [{first}, {end}], expected [first, end] within the {self.pixels} pixels "
                    f"and outside active, which is [{self.span.start}, {self.span.stop}]"
                )
        # A slope of exactly 1 only counts pixels, for a channel that is still to be calibrated.
        terms = self.polynomial_nm if self.table_nm is None else None
        if terms and terms[1:] != (1,) and (fault := self.polynomial_fault(terms)):
            raise ValueError(f"polynomial_nm {fault}")
        if len(self.wavelength_nm) != len(self.span):
            raise ValueError(f"table_nm has {len(self.wavelength_nm)} values, expected {len(self.span)}")
        steps = np.diff(self.wavelength_nm)
        if not ((steps > 0).all() or (steps < 0).all()):
            raise ValueError("wavelengths must only rise or only fall over the active pixels")
        return self


class ChainSettings(Settings):
    """How frames are cleaned."""

    denoise: bool = True
    wavelet: str = "db4"
    wavelet_levels: int = Field(4, ge=1, le=12)
    remove_continuum: bool = True
    smoothness: float = Field(1e5, gt=0, le=1e10)
    asymmetry: float = Field(0.01, gt=0, lt=1)
    max_iterations: int = Field(50, ge=1, le=1000)
    misfire_snr: NonNegative = 8.0
    normalize: Normalization = "l2"

    @field_validator("wavelet")
    @classmethod
    def _known_wavelet(cls, name: str) -> str:
        if name not in pywt.wavelist(kind="discrete"):
            raise ValueError("expected a discrete wavelet of PyWavelets, such as db4 or sym8")
        return name


class DriftSettings(Settings):
    """How drift is measured. A spectrum here is calibrated, with a value for each active pixel."""

    reference: Literal["none", "rock"] | tuple[float, ...] = "none"
    titanium: Literal["simulated"] | tuple[float, ...] = "simulated"
    search_px: int = Field(8, ge=1, le=200)
    min_correlation: float = Field(0.4, gt=0, lt=1)
    flag_px: Positive = 2.0


@dataclass(frozen=True, eq=False)
class Grid:
    """The axis of a merged spectrum: rising, without masked points. Each array is (points,).

    Where channels overlap, the one that starts at the shorter wavelength supplies the points, so
    each channel's points are one run. `pixel` counts through the active pixels of all channels.
    """

    wavelength_nm: Floats
    channel: Indices
    pixel: Indices

    @cached_property
    def edges(self) -> Indices:
        """Where each channel's run of points starts, and where the last ends."""
        return np.array([0, *np.flatnonzero(np.diff(self.channel)) + 1, len(self.channel)], dtype=np.intp)

    @cached_property
    def breaks(self) -> Indices:
        """The points that follow a mask or a change of channel."""
        return np.flatnonzero((np.diff(self.channel) != 0) | (np.abs(np.diff(self.pixel)) != 1)) + 1


class Instrument(Settings):
    """A spectrometer: its channels, wavelengths and gain, and the settings that preprocess its frames.

    `load_instrument` reads one from a preset or a TOML file, with every table that the file refers to.
    The fields are that file's keys, which docs/instruments.md lists. An instrument cannot be changed.

    Attributes:
        channels: the spectrometers or detectors, in the order in which a frame holds them.
        pixels: the length of a full read-out. Only its active pixels see light.
        wavelength_nm: (active pixels,), in `medium`, channel after channel.
        gain: (active pixels,), what counts are multiplied by.
        grid: the axis of a preprocessed spectrum, with `grid.wavelength_nm` (points,).
        chain: the settings of denoising, continuum removal and normalization.
        drift: the settings of wavelength drift correction.
        lines: the names of the emission lines, and ratios of lines, that are measured in each shot.
    """

    format: Literal[1] = 1
    name: str
    medium: Literal["vacuum", "air"] = "air"
    channels: tuple[Channel, ...] = Field(min_length=1, max_length=MAX_CHANNELS)
    saturation: Positive | None = None
    gain_known: bool = True
    wavelengths_known: bool = True
    check_file_axis: bool = True
    masks_nm: tuple[tuple[float, float], ...] = ()
    cleaning_shots: int = Field(0, ge=0)
    file_level: Level = "dark-subtracted"
    file_columns: str | None = Field(None, max_length=1000)
    models: tuple[str, ...] = ()
    chain: ChainSettings = ChainSettings()
    drift: DriftSettings = DriftSettings()
    lines: tuple[str, ...] = Field((), max_length=MAX_LINES)

    @model_serializer(mode="wrap")
    def _without_unset_additions(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Journals know a description by its digest, which a key that it never had must not change."""
        return {
            key: value for key, value in dump(self).items() if key not in ("lines", "file_columns") or value
        }

    def with_lines(self, lines: str | Sequence[str]) -> Self:
        """The same instrument, measuring these lines after its own."""
        added = [lines] if isinstance(lines, str) else list(lines)
        for name in added:
            if not isinstance(name, str):
                raise InputError(f"lines: found {name!r:.40}, expected a name such as 'Li 670.8'")
        names = tuple(dict.fromkeys([*self.lines, *added]))
        if len(names) > MAX_LINES:
            raise InputError(f"found {len(names)} lines, and the limit is {MAX_LINES}")
        return self if names == self.lines else self.model_copy(update={"lines": names})

    def __repr__(self) -> str:
        count, axis_nm = len(self.channels), self.wavelength_nm
        span = f"{axis_nm.min():.1f} to {axis_nm.max():.1f} nm in {self.medium}"
        return (
            f"<Instrument {self.name}: {counted(count, 'channel')}, {len(self.active)} active pixels, "
            f"{span if self.wavelengths_known else 'no wavelengths'}>"
        )

    __str__ = __repr__

    @cached_property
    def pixels(self) -> int:
        """Length of a full read-out."""
        return sum(channel.pixels for channel in self.channels)

    @cached_property
    def edges(self) -> Indices:
        """(channels + 1,): where each channel starts among the active pixels, and where the last ends."""
        return np.cumsum([0, *(len(channel.span) for channel in self.channels)], dtype=np.intp)

    @cached_property
    def active(self) -> Indices:
        """(active pixels,): the place of each in a full read-out."""
        starts = np.cumsum([0, *(channel.pixels for channel in self.channels[:-1])])
        return np.concatenate([at + np.array(c.span) for at, c in zip(starts, self.channels, strict=True)])

    @cached_property
    def wavelength_nm(self) -> Floats:
        """(active pixels,), channel after channel."""
        return np.concatenate([channel.wavelength_nm for channel in self.channels])

    @cached_property
    def gain(self) -> Floats:
        """(active pixels,): what counts are multiplied by."""
        return np.concatenate([channel.pixel_gain for channel in self.channels])

    @cached_property
    def full_counts(self) -> Floats:
        """(active pixels,): the raw count at which each is full, or infinity where that is not known."""
        levels = [channel.saturation or self.saturation or np.inf for channel in self.channels]
        return np.repeat(levels, np.diff(self.edges))

    @cached_property
    def masked(self) -> np.typing.NDArray[np.bool_]:
        """(active pixels,): True inside a mask."""
        masked = np.zeros(len(self.active), dtype=np.bool_)
        for low, high in self.masks_nm:
            masked |= (self.wavelength_nm >= low) & (self.wavelength_nm <= high)
        return masked

    @cached_property
    def grid(self) -> Grid:
        runs, covered_nm = [], -np.inf
        for index in np.argsort([channel.wavelength_nm.min() for channel in self.channels], kind="stable"):
            run = self.edges[index] + np.argsort(self.channels[index].wavelength_nm)
            runs.append(run[self.wavelength_nm[run] > covered_nm])
            covered_nm = max(covered_nm, self.wavelength_nm[run[-1]])
        pixel = np.concatenate(runs)
        pixel = pixel[~self.masked[pixel]]
        return Grid(self.wavelength_nm[pixel], np.searchsorted(self.edges, pixel, side="right") - 1, pixel)

    def vacuum_nm(self, wavelength_nm: Floats) -> Floats:
        """Wavelengths of this instrument's axis in vacuum, by the dispersion formula of Ciddor (1996)."""
        if self.medium == "vacuum":
            return wavelength_nm
        vacuum_nm = wavelength_nm
        for _ in range(3):  # the index depends on the vacuum wavelength that is being sought
            per_um2 = (1e3 / np.maximum(vacuum_nm, 185.0)) ** 2
            index = 1 + 0.05792105 / (238.0185 - per_um2) + 0.00167917 / (57.362 - per_um2)
            vacuum_nm = wavelength_nm * index
        return vacuum_nm

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.pixels > MAX_PIXELS:
            raise ValueError(f"the channels have {self.pixels} pixels, and the limit is {MAX_PIXELS}")
        if any(low >= high for low, high in self.masks_nm):
            raise ValueError("each of masks_nm must be [shortest, longest]")
        if len(self.grid.pixel) < 2:
            raise ValueError("masks_nm leaves no spectrum")
        if self.drift.reference == "rock" and not self.wavelengths_known:
            raise ValueError('drift.reference = "rock" needs wavelengths, but wavelengths_known is false')
        for name in ("reference", "titanium"):
            spectrum = getattr(self.drift, name)
            if isinstance(spectrum, tuple) and len(spectrum) != len(self.active):
                raise ValueError(f"drift.{name} has {len(spectrum)} values, expected {len(self.active)}")
        return self
