"""An emulator as a model: from a burst's mean spectrum to a posterior."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from pydantic import Field

from shotline.arrays import Floats, Mask
from shotline.errors import InputError
from shotline.models.base import Arrays
from shotline.models.emulator.posterior import NOISIEST, sample_posterior
from shotline.models.emulator.surrogate import Emulator
from shotline.models.manifest import Manifest
from shotline.models.mcmc.parameter import Parameter, unit_prior
from shotline.models.mcmc.posterior import Posterior
from shotline.models.roles import Inference, solvable
from shotline.settings import Positive, Settings, validate
from shotline.threads import one_thread

VAGUE_SHARE = 0.9


class EmulatorSettings(Settings):
    """What an emulator's manifest holds besides the common fields.

    Attributes:
        floor: the normalised intensity below which the log scale turns linear.
        noise_scale: a factor on the emulator's noise variance. A burst that shows more noise raises it.
        infer_noise: take that factor as unknown instead, so that it may fall too.
    """

    parameters: tuple[Parameter, ...] = Field(min_length=1, max_length=16)
    floor: Positive
    draws: int = Field(15_000, ge=400, le=1_000_000)
    noise_scale: float = Field(1.0, ge=1e-6, le=1e6)
    infer_noise: bool = False


def log_scale(normalized: Floats, floor: float) -> Floats:
    """The logarithm for lines, and a straight line through the noise around zero, where a log would fail."""
    return np.arcsinh(normalized / floor)


def _as_wide_as_the_prior(parameters: Sequence[Parameter], points: Floats) -> tuple[str, ...]:
    """The names of such parameters, for draws (draws, p) in the unit box."""
    _, precision = unit_prior(parameters)
    prior_sd = np.maximum(precision, 12) ** -0.5  # a flat prior has a variance of 1/12
    vague = points.std(axis=0) > VAGUE_SHARE * prior_sd
    return tuple(each.name for each, is_vague in zip(parameters, vague, strict=True) if is_vague)


def _without_traces(settings: dict[str, Any]) -> dict[str, Any]:
    """File format 1 gave each parameter a `trace`, which was 0 in every emulator."""
    match settings:
        case {"parameters": [*parameters]} if all(isinstance(each, dict) for each in parameters):
            kept = [{key: value for key, value in each.items() if key != "trace"} for each in parameters]
            return settings | {"parameters": kept}
    return settings


class EmulatorModel(Inference):
    """Bayesian calibration on an `Emulator` of a slow forward model. It gives only posteriors."""

    kind = "emulator"
    takes_lower_bounds = False  # every point has a part in every weight of its basis
    takes_continuum = False  # its fit would take that for noise

    def __init__(self, manifest: Manifest, arrays: Arrays, content: bytes | None = None) -> None:
        super().__init__(manifest, arrays, content)
        fields = _without_traces(manifest.settings) if manifest.format == 1 else manifest.settings
        self.settings = validate(EmulatorSettings, fields, "settings")
        self.emulator = Emulator.from_arrays(self.settings.parameters, arrays)
        if len(self.emulator.centre) != len(self.wavelength_nm):
            raise InputError(
                f"the basis has {len(self.emulator.centre)} bins, expected {len(self.wavelength_nm)}"
            )

    def features(self, spectrum: Floats) -> Floats:
        return log_scale(self.normalized(spectrum[np.newaxis])[0], self.settings.floor)

    @solvable()
    def posterior(
        self, spectrum: Floats, seed: int, deadline_s: float | None = None, saturated: Mask | None = None
    ) -> Posterior:
        spectrum = self.checked_spectrum(spectrum, saturated)
        if saturated is not None and saturated.any():
            raise InputError(f"found {saturated.sum()} saturated points, and an emulator can use none")
        settings, features = self.settings, self.features(spectrum)
        with one_thread():
            shown = float(np.clip(self.emulator.levels(features)[1], 1, NOISIEST))
        found = sample_posterior(
            self.emulator,
            features,
            seed=seed,
            draws=settings.draws,
            infer_noise=settings.infer_noise,
            noise_scale=settings.noise_scale * (1 if settings.infer_noise else shown),
            deadline_s=deadline_s,
        )
        return replace(found, unconstrained=_as_wide_as_the_prior(settings.parameters, found.chains.pooled))

    def answers(self, spectrum: Floats) -> Floats:
        middle = np.array([(each.low + each.high) / 2 for each in self.settings.parameters])
        return self.emulator.weights(
            self.features(spectrum) - self.emulator.spectrum(middle) + self.emulator.centre
        )
