"""From light to counts: response, dark level, noise and saturation."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from shotline.arrays import Floats
from shotline.instruments.description import Instrument
from shotline.simulator.scenario import DetectorSettings

_PATTERN_SEED = 0  # the pattern belongs to the detector, so it is the same in every run


@dataclass(frozen=True, eq=False)
class Detector:
    """`peak_light` (active pixels,) is a spectrum whose strongest line gives the settings' `peak_counts`."""

    instrument: Instrument
    settings: DetectorSettings
    peak_light: Floats

    @cached_property
    def response(self) -> Floats:
        """(active pixels,): counts per unit of light, inverse to the gain. A pixel of zero gain is blind."""
        gain = self.instrument.gain
        relative: Floats = np.divide(1.0, gain, out=np.zeros_like(gain), where=gain > 0)
        return relative * self.settings.peak_counts / float((self.peak_light * relative).max())

    def drift_px(self, phase: Floats) -> Floats:
        """(channels,), at each channel's phase of the thermal cycle, in radians."""
        return self.settings.drift_offset_px + self.settings.drift_px * np.sin(phase)

    def read_shots(self, light: Floats, rng: np.random.Generator) -> NDArray[np.uint16]:
        """(shots, pixels), from the light on the active pixels (shots, active pixels)."""
        counts = np.zeros((len(light), self.instrument.pixels), dtype=np.float32)
        counts[:, self.instrument.active] = light * self.response
        # Shot noise is taken as Gaussian: read noise hides it wherever the electrons are few.
        noise = np.sqrt(counts / self.settings.electrons_per_count + self._noise_counts**2)
        noise *= rng.standard_normal(counts.shape, dtype=np.float32)
        counts += noise
        counts += self._dark_counts
        return np.clip(np.rint(counts), 0, self._saturation).astype(np.uint16)

    def read_dark(self, rng: np.random.Generator) -> NDArray[np.float32]:
        """(pixels,): the mean of `darks_averaged` read-outs with the laser off."""
        noise = rng.normal(0, self._noise_counts / np.sqrt(self.settings.darks_averaged))
        return np.asarray(np.clip(self._dark_counts + noise, 0, self._saturation), dtype=np.float32)

    @cached_property
    def _dark_counts(self) -> NDArray[np.float32]:
        level = self._per_pixel("dark_counts")
        pattern = np.random.default_rng(_PATTERN_SEED).standard_normal(len(level), dtype=np.float32)
        return level + np.float32(self.settings.pattern_counts) * pattern

    @cached_property
    def _noise_counts(self) -> NDArray[np.float32]:
        return self._per_pixel("noise_counts")

    @cached_property
    def _saturation(self) -> Floats:
        return np.ceil(self.settings.full_counts(self.instrument))

    def _per_pixel(self, key: str) -> NDArray[np.float32]:
        channels, override = self.instrument.channels, getattr(self.settings, key)
        values = [getattr(channel, key) if override is None else override for channel in channels]
        return np.repeat(values, [channel.pixels for channel in channels]).astype(np.float32)
