"""Whether a spectrum is like those that a model was trained on."""

from dataclasses import dataclass, fields

import numpy as np

from shotline.instruments.recording import Floats
from shotline.kernels.compiled import compiled
from shotline.kernels.vector import as_floats, dot


@dataclass(frozen=True, eq=False)
class Domain:
    """The training spectra's centre (points,), principal axes (k, points) and deviations along them (k,).

    `limits` (2,) are the most that Hotelling's T² and the squared residual Q may be.
    """

    centre: Floats
    axes: Floats
    deviations: Floats
    limits: Floats

    def arrays(self) -> dict[str, Floats]:
        return {f"domain_{field.name}": getattr(self, field.name) for field in fields(self)}

    def distances(self, normalized: Floats) -> Floats:
        """(shots, 2): T² and Q, each over its limit."""
        found = np.empty((len(normalized), 2))
        _distances(as_floats(normalized), self.centre, as_floats(self.axes), self.deviations, found)
        return found / self.limits


@compiled
def _distances(spectra: Floats, centre: Floats, axes: Floats, deviations: Floats, found: Floats) -> None:
    offset = np.empty(len(centre))
    for shot in range(len(spectra)):
        for at in range(len(centre)):
            offset[at] = spectra[shot, at] - centre[at]
        t2, q = 0.0, dot(offset, offset)
        for axis in range(len(axes)):
            score = dot(offset, axes[axis])
            t2, q = t2 + (score / deviations[axis]) ** 2, q - score**2
        found[shot, 0], found[shot, 1] = t2, q
