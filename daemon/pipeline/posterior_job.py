"""A posterior as a job: all that is needed to compute it again, anywhere, with the same numbers."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from shotline.arrays import Floats, Mask, mask_of, runs_of
from shotline.daemon.pipeline.configuration import Quantified, Setup, quantified_by
from shotline.daemon.pipeline.mean import Mean
from shotline.daemon.protocol.wire import Fields, pack, unpack
from shotline.instruments.recording import Level
from shotline.models.roles import Estimator, Inference

WITHHOLDING = ("out_of_domain", "poor_fit")
"""A posterior with one of these flags has its parameters under `extrapolated`."""
MOST_CONTINUUM = 0.1
"""Calibrated frames with more than this never had it removed."""


@dataclass(frozen=True, eq=False)
class Job:
    """The mean spectrum (points,) of the burst that `header` names, for the model with that digest.

    Attributes:
        saturated: (points,), where the spectrum is only a lower bound. None if nowhere.
    """

    header: Fields
    model: str
    spectrum: Floats
    saturated: Mask | None = None

    def stored(self) -> tuple[bytes, str, bytes]:
        """The journal's columns `header`, `model` and `spectrum`."""
        mask = {} if self.saturated is None else {"saturated_points": runs_of(self.saturated)}
        return pack(self.header | mask), self.model, self.spectrum.astype("<f8").tobytes()

    @classmethod
    def from_stored(cls, header: bytes, model: str, spectrum: bytes) -> Self:
        fields, values = unpack(header), np.frombuffer(spectrum, dtype="<f8").copy()
        runs = fields.pop("saturated_points", None)
        return cls(fields, model, values, mask_of(runs, len(values)) if runs else None)

    @property
    def seed(self) -> int:
        """Taken from the spectrum, so that live, replayed and offline runs draw alike."""
        return int.from_bytes(hashlib.sha256(self.spectrum.tobytes()).digest()[:4])

    def run(self, model: Inference, deadline_s: float | None = None) -> Fields:
        summary = model.posterior(self.spectrum, self.seed, deadline_s, self.saturated).summary()
        flags = summary["flags"] = list(dict.fromkeys([*summary["flags"], *self.header.get("flags", ())]))
        parameters, regression = summary["parameters"] or {}, self.header.get("regression") or {}
        if any(_apart(found, regression.get(name)) for name, found in parameters.items()):
            flags.append("disagrees")
        if parameters and any(flag in flags for flag in WITHHOLDING):
            summary |= {"parameters": None, "extrapolated": parameters}
        return {
            "type": "posterior",
            **self.header,
            **summary,
            "units": model.units,
            "model": self.model,
            "seed": self.seed,
        }


def request_posteriors(
    setup: Setup, header: Fields, level: Level, flags: Sequence[str], mean: Mean | None, found: Quantified
) -> tuple[list[Fields], list[Job]]:
    """For each model that samples, either a result that says why it cannot, or a job.

    Args:
        header, level, flags: those of the burst.
        mean: None if the burst has nothing to sample.
        found: what the models made of that mean.
    """
    if mean is None:
        return [no_posterior(header, model.digest, flags) for model, _ in setup.inferences], []
    unsampled, jobs = [], []
    spectrum, saturated = mean.value, mean.saturated
    shared = [flag for flag in flags if flag not in found.flags]
    for model, points in setup.inferences:
        bounds = saturated[points] if saturated is not None and saturated[points].any() else None
        if isinstance(model, Estimator) and model.quantities:  # its own verdict, whatever others make of it
            masks = None if saturated is None else saturated[np.newaxis]
            verdict = quantified_by(model, points, spectrum[np.newaxis], mean.count > 1, masks)[0].flags
        elif (
            not model.takes_continuum
            and level == "calibrated"
            and setup.chain.continuum_share(spectrum) > MOST_CONTINUUM
        ):
            verdict = ["out_of_domain"]
        else:
            verdict = [flag for flag in found.flags if flag == "out_of_domain"]
        if "too_saturated" in verdict or (bounds is not None and not model.takes_lower_bounds):
            unsampled.append(no_posterior(header, model.digest, [*shared, "too_saturated"]))
        elif isinstance(model, Estimator) and model.quantities and "out_of_domain" in verdict:
            unsampled.append(
                no_posterior(header, model.digest, [*shared, "out_of_domain"])
            )  # it would not mix
        else:
            warnings = ["out_of_domain"] if "out_of_domain" in verdict else []
            fields = header | {"flags": shared + warnings, "regression": found.composition}
            jobs.append(Job(fields, model.digest, spectrum[points], bounds))
    return unsampled, jobs


def _apart(posterior: Fields, regression: Fields | None) -> bool:
    if regression is None or regression["low"] is None:
        return False
    return bool(posterior["low"] > regression["high"] or posterior["high"] < regression["low"])


def no_posterior(header: Fields, model: str, flags: Sequence[str]) -> Fields:
    """What a burst gets in place of a posterior, so that nobody waits for one."""
    return {
        "type": "posterior",
        **header,
        "converged": False,
        "flags": list(flags),
        "parameters": None,
        "units": {},
        "model": model,
    }
