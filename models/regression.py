"""A linear model at run time: normalise, take a dot product, add the intercept."""

import numpy as np

from shotline.instruments.recording import Floats
from shotline.kernels.project import project
from shotline.models.manifest import Manifest
from shotline.models.model import Arrays, Model


class Regression(Model):
    """Arrays: `coefficients` (outputs, points), `intercept` (outputs,), and optionally `half_width`
    (2, outputs), the half-widths of the 90% intervals for one shot and for a burst's mean."""

    def __init__(self, manifest: Manifest, arrays: Arrays, content: bytes | None = None) -> None:
        super().__init__(manifest, arrays, content)
        self.coefficients = self.array("coefficients", len(self.names), len(self.wavelength_nm))
        self.intercept = self.array("intercept", len(self.names))
        self.half_width = self.array("half_width", 2, len(self.names)) if "half_width" in arrays else None

    def predict(self, spectra: Floats) -> Floats:
        """(shots, points) to (shots, outputs). NaN where a spectrum cannot be normalised."""
        return project(self.normalized(spectra), self.coefficients) + self.intercept

    def answers(self, spectrum: Floats) -> Floats:
        return self.predict(spectrum[np.newaxis])
