"""An instrument with its chain and its models, checked against each other and ready to run."""

import hashlib
import math
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from pydantic import ValidationError

from shotline.daemon.protocol import Fields
from shotline.daemon.writing import Kind
from shotline.instruments.description import Instrument
from shotline.instruments.errors import InputError
from shotline.instruments.loading import load_instrument
from shotline.instruments.recording import Floats
from shotline.instruments.settings import explain
from shotline.kernels.chain import Chain, Reference
from shotline.models.emulation import Inference
from shotline.models.estimate import Estimator
from shotline.models.identification import Identifier
from shotline.models.loading import load_model, parse_model
from shotline.models.model import Model
from shotline.models.reference import simulated_reference


class Quantified(NamedTuple):
    """The composition is None where a model gives no finite number."""

    composition: Fields | None
    flags: list[str]


class Setup:
    """With `spectra`, the results of shots and bursts carry their clean spectrum too."""

    def __init__(self, instrument: Instrument, models: Sequence[Model] = (), spectra: bool = False) -> None:
        self.spectra = spectra
        self.instrument = instrument
        self.models = list({model.digest: model for model in models}.values())
        self.chain = Chain(instrument)
        self.identifier = Identifier(instrument)
        placed = [(model, model.points_on(instrument)) for model in self.models]
        self.estimators = [(model, points) for model, points in placed if isinstance(model, Estimator)]
        self.inferences = [(model, points) for model, points in placed if isinstance(model, Inference)]
        self.units: dict[str, str] = {}
        for model, _ in self.estimators:
            if shared := self.units.keys() & model.units:
                raise InputError(f"two models give {', '.join(sorted(shared))}: run one of them")
            self.units |= model.units
        self.digest = "+".join(model.digest for model, _ in self.estimators) or None

    @classmethod
    def load(
        cls,
        instrument: str | Path | Instrument,
        models: Sequence[str | Path | Model] = (),
        spectra: bool = False,
    ) -> Self:
        """By names or paths. With no models, those that the instrument lists."""
        if not isinstance(instrument, Instrument):
            instrument = load_instrument(instrument)
        loaded = [m if isinstance(m, Model) else load_model(m) for m in models or instrument.models]
        return cls(instrument, loaded, spectra)

    @classmethod
    def parse(cls, description: bytes, models: Sequence[bytes], spectra: bool = False) -> Self:
        """From a `description` and the contents of model files."""
        try:
            instrument = Instrument.model_validate_json(description)
        except ValidationError as error:
            raise InputError(f"the instrument: {explain(error)}") from None
        return cls(instrument, [parse_model(each, f"model {n}") for n, each in enumerate(models, 1)], spectra)

    @cached_property
    def description(self) -> bytes:
        """The instrument as JSON, with every table read in."""
        return self.instrument.model_dump_json().encode()

    @cached_property
    def digests(self) -> list[str]:
        """Of the description, and then of each model."""
        return [hashlib.sha256(self.description).hexdigest()[:16], *(model.digest for model in self.models)]

    def reference(self, kind: Kind) -> Reference | None:
        """What a burst of this kind measures its drift against."""
        return self._titanium if kind == "titanium" else self._sample

    @cached_property
    def _sample(self) -> Reference | None:
        given = self.instrument.drift.reference
        if given == "none":
            return None
        return self.chain.reference(
            simulated_reference(self.instrument, "rock") if given == "rock" else np.array(given)
        )

    @cached_property
    def _titanium(self) -> Reference | None:
        given = self.instrument.drift.titanium
        simulated = given == "simulated"
        if simulated and not self.instrument.wavelengths_known:
            return None
        return self.chain.reference(
            simulated_reference(self.instrument, "titanium") if simulated else np.array(given)
        )

    def quantify(self, spectra: Floats, of_burst: bool) -> list[Quantified]:
        """What the models make of each of the spectra (n, points)."""
        found = [Quantified({}, []) for _ in range(len(spectra))]
        for model, points in self.estimators:
            read = spectra if len(points) == spectra.shape[1] else spectra.take(points, 1)
            estimate = model.estimate(read, of_burst)
            for at, values in enumerate(estimate.values.tolist()):
                composition, flags = found[at]
                if raised := estimate.flags[at]:
                    flags += [flag for flag in raised if flag not in flags]
                if composition is None or not math.isfinite(sum(values)):
                    found[at] = Quantified(None, flags)
                    continue
                ends = zip(estimate.low[at].tolist(), estimate.high[at].tolist(), strict=True)
                for name, value, (low, high) in zip(model.quantities, values, ends, strict=True):
                    low, high = (None, None) if math.isnan(low) else (low, high)
                    composition[name] = {"value": value, "low": low, "high": high}
        return found
