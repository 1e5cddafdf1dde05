"""A posterior as a job: all that is needed to compute it again, anywhere, with the same numbers."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from shotline.daemon.protocol import Fields
from shotline.instruments.recording import Floats
from shotline.models.emulation import Inference


@dataclass(frozen=True, eq=False)
class Job:
    """The mean spectrum (points,) of the burst that `header` names, for the model with that digest."""

    header: Fields
    model: str
    spectrum: Floats

    @property
    def seed(self) -> int:
        """Taken from the spectrum, so that live, replayed and offline runs draw alike."""
        return int.from_bytes(hashlib.sha256(self.spectrum.tobytes()).digest()[:4])

    def run(self, model: Inference, deadline_s: float | None = None) -> Fields:
        summary = model.posterior(self.spectrum, self.seed, deadline_s).summary()
        summary["flags"] += self.header.get("flags", ())
        regression = self.header.get("regression") or {}
        if any(_apart(found, regression.get(name)) for name, found in summary["parameters"].items()):
            summary["flags"].append("disagrees")
        return {
            "type": "posterior",
            **self.header,
            **summary,
            "units": model.units,
            "model": self.model,
            "seed": self.seed,
        }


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
