"""A regression at run time: normalise, project, apply its head, and judge what came out."""

from operator import gt, lt

import numpy as np

from shotline.instruments.errors import InputError
from shotline.instruments.recording import Floats, Mask
from shotline.kernels.normalize import normalize, runs_of
from shotline.kernels.scoring import score
from shotline.kernels.vector import as_floats
from shotline.models.domain import Domain
from shotline.models.estimate import Estimate, Estimator
from shotline.models.heads import HEADS
from shotline.models.manifest import Manifest
from shotline.models.mapping import PointMap
from shotline.models.model import Arrays

WHOLE = {"%": 100.0, "wt%": 100.0, "mol%": 100.0, "at%": 100.0, "ppm": 1e6, "mg/kg": 1e6, "ppb": 1e9}
"""For each unit of concentration, the value of a pure substance."""
TOTAL_SLACK = 5.0
"""By how many wt% the total of a model without intervals may pass 100."""


class Regression(Estimator):
    """Arrays: `coefficients` (scores, points), `intercept` (scores,), those of its head, and optionally those
    of a `Domain` and `half_width` (2, outputs), for the 90% intervals of a shot and of a burst (0 for none).
    A transferred model also has those of a `PointMap`, and `points` then counts the map's rows.
    """

    def __init__(self, manifest: Manifest, arrays: Arrays, content: bytes | None = None) -> None:
        super().__init__(manifest, arrays, content)
        head = manifest.settings.get("head", "linear")
        if not isinstance(head, str) or head not in HEADS:
            raise InputError(f"head: found {head!r:.40}, expected one of {', '.join(HEADS)}")
        self.head, outputs, points = HEADS[head], len(self.names), len(self.wavelength_nm)
        self.map = PointMap.of(self) if "map_weights" in arrays else None
        if self.map:
            points = len(self.map.starts) - 1
        self.coefficients = self.array("coefficients", outputs * self.head.scores, points)
        self.intercept = self.array("intercept", outputs * self.head.scores)
        self.head_arrays = {key: self.array(key, outputs, *shape) for key, shape in self.head.shapes.items()}
        self.half_width = np.zeros((2, outputs))
        if "half_width" in arrays:
            self.half_width = self.array("half_width", 2, outputs)
        self.domain = None
        if "domain_axes" in arrays:
            axes = self.array("domain_axes", None, points)
            deviations, limits = self.array("domain_deviations", len(axes)), self.array("domain_limits", 2)
            self.domain = Domain(self.array("domain_centre", points), axes, deviations, limits)

        edges = runs_of(manifest.normalize, self.map.edges if self.map else self.edges, points)
        domain = self.domain or Domain(np.zeros(0), np.zeros((0, 0)), np.zeros(0), np.ones(2))
        self._scoring = (
            edges,
            manifest.normalize == "l2",
            self.coefficients,
            self.intercept,
            (domain.centre, domain.axes, domain.deviations, domain.limits),
        )
        whole = np.array([WHOLE.get(unit, np.inf) for unit in self.units.values()])
        self._possible = np.where(np.isfinite(whole), -1e-9, -np.inf).tolist(), (whole + 1e-9).tolist()
        by_weight = [unit == "wt%" and "total" not in name.lower() for name, unit in self.units.items()]
        self._by_weight = np.flatnonzero(by_weight).tolist()
        self._most = 100 + (float(np.linalg.norm(self.half_width[0, self._by_weight])) or TOTAL_SLACK)

    def normalized(self, spectra: Floats) -> Floats:
        if self.map:
            return normalize(self.map.apply(spectra), self.manifest.normalize, self.map.edges)
        return super().normalized(spectra)

    def estimate(self, spectra: Floats, of_burst: bool = False, saturated: Mask | None = None) -> Estimate:
        """Values are never clipped or rescaled, which would bias them."""
        self.check_spectra(spectra)
        scores, distances = score(self.map.apply(spectra) if self.map else as_floats(spectra), *self._scoring)
        values = self.head.apply(scores, self.head_arrays)
        flags = list(map(self._flags, values.tolist(), distances.tolist()))
        for row in () if saturated is None else np.flatnonzero(saturated.any(axis=1)):
            values[row], flags[row] = np.nan, ["too_saturated"]
        half = np.where(self.half_width > 0, self.half_width, np.nan)[int(of_burst)]
        return Estimate(values, values - half, values + half, flags)

    def _flags(self, values: list[float], distance: float) -> list[str]:
        flags, (lows, highs) = [], self._possible
        if any(map(lt, values, lows)) or any(map(gt, values, highs)):
            flags.append("impossible_value")
        if len(self._by_weight) > 1 and sum(values[at] for at in self._by_weight) > self._most:
            flags.append("impossible_total")
        if not distance <= 1:
            flags.append("out_of_domain")
        return flags

    def answers(self, spectrum: Floats) -> Floats:
        return self.estimate(spectrum[np.newaxis]).values
