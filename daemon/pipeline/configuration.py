"""An instrument with its chain and its models, checked against each other and ready to run."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import isfinite
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from pydantic import ValidationError

from shotline.arrays import Floats, Indices, Mask
from shotline.daemon.pipeline import novelty
from shotline.daemon.pipeline.drift import basis_of, drift_key
from shotline.daemon.pipeline.first_start import compiling_aside
from shotline.daemon.pipeline.novelty import signature_basis
from shotline.daemon.protocol.results import Composition
from shotline.errors import InputError
from shotline.flags import Flag
from shotline.instruments.description import Instrument
from shotline.instruments.files import load_instrument
from shotline.instruments.take import Kind
from shotline.kernels import artifacts
from shotline.kernels.chain import Chain, Reference
from shotline.models.base import Model
from shotline.models.files import load_model, parse_model
from shotline.models.identification.identifier import Identifier
from shotline.models.lines.meter import load_kernels
from shotline.models.lines.plan import LinePlan
from shotline.models.material import Classification, Description
from shotline.models.plasma.reference import simulated_reference
from shotline.models.roles import Classifier, Estimator, Inference
from shotline.settings import explain

EXTRAPOLATING = frozenset({Flag.OUT_OF_DOMAIN, Flag.NOT_OXIDES})
WITHOUT_VALUES = frozenset({Flag.TOO_SATURATED, Flag.MODEL_FAILED, Flag.NO_SIGNAL})


class Quantified(NamedTuple):
    """What the models make of one spectrum.

    Attributes:
        composition: None where it is withheld, or there is no model.
        extrapolated: what the composition would be, but for one of the flags `EXTRAPOLATING`.
        classification: None where there is no classifier, or it cannot use the spectrum.
    """

    composition: Composition | None
    flags: list[Flag]
    extrapolated: Composition | None = None
    classification: Classification | None = None


class Setup:
    """An instrument and its models, checked against each other and ready to run. `Setup.load` makes one.

    Attributes:
        spectra: whether the results of shots and bursts carry their clean spectrum too.
        classifier: the model that gives each `class`, with the points that it reads, or None.
        digest: names the models that give compositions, and then the classifier.
        units: the unit of each quantity in a composition.
        lines: the instrument's lines, ready to measure, with `notes` on them. None if it names none.
    """

    def __init__(self, instrument: Instrument, models: Sequence[Model] = (), spectra: bool = False) -> None:
        self.spectra = spectra
        self.instrument = instrument
        self.models = list({model.digest: model for model in models}.values())
        self.chain = Chain(instrument)
        self.identifier = Identifier(instrument)
        self.lines = LinePlan(instrument) if instrument.lines else None
        if self.lines:
            load_kernels(self.lines)
        placed = [(model, model.points_on(instrument)) for model in self.models]
        self.inferences = [(model, points) for model, points in placed if isinstance(model, Inference)]
        chosen = _chosen_estimators(self.models)
        self.estimators = [(m, points) for m, points in placed if isinstance(m, Estimator) and m in chosen]
        givers = {name: model for model in reversed(chosen) for name in model.quantities}
        self._yielded = {m: [name for name in m.quantities if givers[name] is not m] for m in chosen}
        self.units = {name: givers[name].units[name] for m, _ in self.estimators for name in m.quantities}
        classifiers = [(model, points) for model, points in placed if isinstance(model, Classifier)]
        if len(classifiers) > 1:
            names = " and ".join(model.manifest.name for model, _ in classifiers)
            raise InputError(f"the models {names} each give a class: run one of them")
        self.classifier = classifiers[0] if classifiers else None
        self.digest = "+".join(model.digest for model, _ in (*self.estimators, *classifiers)) or None

    def __repr__(self) -> str:
        return f"<Setup of {self.instrument.name} with {[model.manifest.name for model in self.models]}>"

    @classmethod
    def load(
        cls,
        instrument: str | Path | Instrument,
        models: str | Path | Model | Sequence[str | Path | Model] = (),
        spectra: bool = False,
        lines: str | Sequence[str] = (),
    ) -> Self:
        """Load an instrument and its models.

        Args:
            instrument: a preset ("marscode", "chemcam" or "supercam"), a TOML file or an `Instrument`.
            models: one or several of shipped names, files and `Model`s. By default, the instrument's own.
                A classifier that is given alone runs beside those.
            spectra: put the clean spectrum (points,) in each shot's and burst's result.
            lines: lines to measure besides the instrument's own, such as "Li 670.8", "Sr" or
                "Zn 481.05/Cu 521.82".
        """
        if isinstance(models, str | Path | Model):
            models = [models]
        if not isinstance(instrument, Instrument):
            instrument = load_instrument(instrument)
        with compiling_aside() as is_first_start:
            given = [m if isinstance(m, Model) else load_model(m) for m in models]
            loaded = replacing(given, map(load_model, instrument.models))
            if is_first_start:
                _compile_the_rest(instrument, loaded)
        return cls(instrument.with_lines(lines), loaded, spectra)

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

    @cached_property
    def drift_basis(self) -> str:
        return basis_of(self.instrument)

    @cached_property
    def signature_basis(self) -> str:
        return signature_basis(self.instrument)

    def drift_key(self, source: str) -> str:
        return drift_key(self.drift_basis, source)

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

    def quantify(
        self, spectra: Floats, mean_of: int | None, saturated: Mask | None = None
    ) -> list[Quantified]:
        """What the models make of each of the spectra (n, points), of which some points are `saturated`.

        They are bursts' means of so many shots, or with None, shots.
        """
        found: list[Quantified] = []
        for model, points in self.estimators:
            own = quantified_by(model, points, spectra, mean_of, saturated, self._yielded[model])
            found = list(map(_joined, found, own)) if found else own
        found = found or [Quantified(None, []) for _ in spectra]
        if not self.classifier:
            return found
        classifier, points = self.classifier
        spectra, saturated = _at_points(points, spectra, saturated)
        verdicts = classifier.classify(spectra, mean_of or 1, saturated)
        return [
            Quantified(composition, [*dict.fromkeys([*flags, *more])] if more else flags, extrapolated, named)
            for (composition, flags, extrapolated, _), (named, more) in zip(found, verdicts, strict=True)
        ]

    def describe(self, spectrum: Floats, saturated: Mask | None) -> Description | None:
        """What a burst's mean (points,) is of, by the first model that can say."""
        for model, points in self.estimators:
            if found := model.describe(spectrum[points], None if saturated is None else saturated[points]):
                return found
        return None


def replacing(given: Sequence[Model], usual: Iterable[Model]) -> list[Model]:
    """What runs when models are `given` in place of the `usual`. A classifier replaces only its like."""
    if not all(isinstance(model, Classifier) for model in given):
        return list(given)
    return [*(model for model in usual if not (given and isinstance(model, Classifier))), *given]


def _compile_the_rest(instrument: Instrument, models: Sequence[Model]) -> None:
    for model in _chosen_estimators(models):
        model.estimate(np.ones((1, len(model.wavelength_nm))))
    simulated_reference(instrument, "rock")
    novelty.load_kernels()
    artifacts.load_kernels()


def _chosen_estimators(models: Sequence[Model]) -> list[Estimator]:
    """A physics model yields to a regression or an earlier model that gives any of its majors."""
    estimators = [model for model in models if isinstance(model, Estimator) and model.quantities]
    chosen, taken = [], set[str]()
    for model in sorted(estimators, key=lambda model: isinstance(model, Inference)):
        if not (shared := taken.intersection(model.quantities).difference(model.minor_quantities)):
            chosen.append(model)
            taken.update(model.quantities)
        elif not isinstance(model, Inference):
            raise InputError(f"two models give {', '.join(sorted(shared))}: run one of them")
    return chosen


def _at_points(points: Indices, spectra: Floats, saturated: Mask | None) -> tuple[Floats, Mask | None]:
    """What a model reads of spectra on the grid. The mask is None if none of that is saturated."""
    if len(points) != spectra.shape[1]:
        spectra = spectra.take(points, 1)
        saturated = None if saturated is None else saturated.take(points, 1)
    return spectra, saturated if saturated is not None and saturated.any() else None


def quantified_by(
    model: Estimator,
    points: Indices,
    spectra: Floats,
    mean_of: int | None,
    saturated: Mask | None,
    without: Sequence[str] = (),
) -> list[Quantified]:
    """What one model, which reads these `points` of the grid, makes of each of the spectra (n, points)."""
    spectra, saturated = _at_points(points, spectra, saturated)
    values, lows, highs, flags = (
        model.estimate_shots(spectra, saturated)
        if mean_of is None
        else model.estimate(spectra, mean_of > 1, saturated)
    )
    names, minors, found = model.quantities, model.minor_quantities, []
    for raised, row, low_row, high_row in zip(flags, values.tolist(), lows.tolist(), highs.tolist()):  # noqa: B905
        composition: Composition = {}
        for name, value, low, high in zip(names, row, low_row, high_row):  # noqa: B905 (strict is slower)
            if isfinite(value + low + high):
                composition[name] = {"value": value, "low": low, "high": high}
            elif isfinite(value):
                composition[name] = {"value": value, "low": None, "high": None}
        is_lacking = len(composition) < len(row) and Flag.UNCONSTRAINED not in raised
        for name in minors:
            if (minor := composition.get(name)) and minor["low"] == 0:
                minor["upper_limit"] = minor["high"] or 0.0
        for name in without:
            composition.pop(name, None)
        if is_lacking:
            found.append(
                Quantified(None, [Flag.NO_SIGNAL, *raised] if WITHOUT_VALUES.isdisjoint(raised) else raised)
            )
        elif not EXTRAPOLATING.isdisjoint(raised):
            found.append(Quantified(None, raised, composition or None))
        else:
            found.append(Quantified(composition or None, raised))
    return found


def _joined(first: Quantified, second: Quantified) -> Quantified:
    """What withholds one composition withholds both, but for `unconstrained` and `model_failed`."""
    flags = list(dict.fromkeys(first.flags + second.flags))
    if Flag.TOO_SATURATED in flags or Flag.NO_SIGNAL in flags:
        return Quantified(None, flags)
    both = (first.composition or first.extrapolated or {}) | (second.composition or second.extrapolated or {})
    if EXTRAPOLATING.isdisjoint(flags):
        return Quantified(both or None, flags)
    return Quantified(None, flags, both or None)
