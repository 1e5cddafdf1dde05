"""A regression at run time: normalise, project, apply its head, and judge what came out."""

import numpy as np

from shotline.arrays import Floats, Mask, runs_of
from shotline.errors import InputError
from shotline.flags import Flag
from shotline.kernels.normalize import norm_edges, normalize
from shotline.kernels.scoring import IMPOSSIBLE_TOTAL, IMPOSSIBLE_VALUE, OUT_OF_DOMAIN, judge, score
from shotline.kernels.vector import as_floats
from shotline.models.base import Arrays
from shotline.models.manifest import Manifest
from shotline.models.plasma.composition import WHOLE
from shotline.models.regression.domain import Domain
from shotline.models.regression.heads import HEADS
from shotline.models.regression.plausibility import Plausibility
from shotline.models.regression.transfer_map import PointMap
from shotline.models.roles import Estimate, Estimator

EXCESS_PER_POINT = 0.25
"""A saturated line is taken to be taller by this share for each of its points that is full."""
TOLERATED_OF_WIDTH, TOLERATED_OF_VALUE = 0.5, 0.02
"""How far saturation may move a value: a share of its half-width, or of the value if it has no interval."""

_FLAGS = {
    IMPOSSIBLE_VALUE: Flag.IMPOSSIBLE_VALUE,
    IMPOSSIBLE_TOTAL: Flag.IMPOSSIBLE_TOTAL,
    OUT_OF_DOMAIN: Flag.OUT_OF_DOMAIN,
}


class Regression(Estimator):
    """A model that is linear in the normalised spectrum up to its head, such as PLS or an imported one.

    Arrays: `coefficients` (scores, points), `intercept` (scores,), those of its head, and optionally those
    of a `Domain`. The 90% intervals of a shot and of a burst have two optional parts, added in quadrature:
    `width_terms` (2, outputs, 3), which multiply 1, T² and Q, and the fixed `half_width` (2, outputs).
    A transferred model also has those of a `PointMap`, and `points` then counts the map's rows.
    """

    kind = "regression"

    def __init__(self, manifest: Manifest, arrays: Arrays, content: bytes | None = None) -> None:
        super().__init__(manifest, arrays, content)
        head = manifest.settings.get("head", "linear")
        if not isinstance(head, str) or head not in HEADS:
            raise InputError(f"head: found {head!r:.40}, expected one of {', '.join(HEADS)}")
        self.head, outputs = HEADS[head], len(self.names)
        self.map = PointMap.of(self) if "map_weights" in arrays else None
        edges = self.map.edges if self.map else self.edges
        points = int(edges[-1])
        self.coefficients = self.array("coefficients", outputs * self.head.scores, points)
        self.intercept = self.array("intercept", outputs * self.head.scores)
        self.head_arrays = {key: self.array(key, outputs, *shape) for key, shape in self.head.shapes.items()}
        self.width_terms, self.half_width = (
            self.array(key, *shape) if key in arrays else np.zeros(shape)
            for key, shape in (("width_terms", (2, outputs, 3)), ("half_width", (2, outputs)))
        )
        self.domain, self._plausibility = None, None
        if "domain_axes" in arrays:
            axes = self.array("domain_axes", None, points)
            deviations, limits = self.array("domain_deviations", len(axes)), self.array("domain_limits", 2)
            self.domain = Domain(self.array("domain_centre", points), axes, deviations, limits)
        else:
            self._plausibility = Plausibility(
                self.coefficients,
                edges,
                None if self.map else self.wavelength_nm,
                manifest.settings.get("continuum_removed") is True,
            )

        domain = self.domain or Domain(np.zeros(0), np.zeros((0, 0)), np.zeros(0), np.ones(2))
        self._scoring = (
            norm_edges(manifest.normalize, edges, points),
            manifest.normalize == "l2",
            self.coefficients,
            self.intercept,
            domain.centre,
            domain.axes,
            domain.deviations,
        )
        whole = np.array([WHOLE.get(unit, np.inf) for unit in self.units.values()])
        in_total = np.array(
            [unit == "wt%" and "total" not in key.lower() for key, unit in self.units.items()]
        )
        in_total &= in_total.sum() > 1
        widths = np.dstack([self.width_terms, self.half_width])
        self._judging = [(each.copy(), domain.limits, whole, in_total) for each in widths]
        self.has_interval = widths.any(axis=2)  # (2, outputs)

    def normalized(self, spectra: Floats) -> Floats:
        if self.map:
            return normalize(self.map.apply(spectra), self.manifest.normalize, self.map.edges)
        return super().normalized(spectra)

    def estimate(self, spectra: Floats, of_burst: bool = False, saturated: Mask | None = None) -> Estimate:
        """Values are never clipped or rescaled, which would bias them."""
        self.check_spectra(spectra, saturated)
        fitted = self.map.apply(spectra) if self.map else as_floats(spectra)
        scores, distances = score(fitted, *self._scoring)
        values = self.head.apply(scores, self.head_arrays)
        low, high, raised = judge(values, distances, *self._judging[int(of_burst)])
        if self._plausibility:
            raised[list(map(self._plausibility.doubts, fitted))] |= OUT_OF_DOMAIN
        flags = [
            [name for bit, name in _FLAGS.items() if bits & bit] if bits else [] for bits in raised.tolist()
        ]
        if saturated is not None:
            for row in np.flatnonzero(saturated.any(axis=1)):
                half = high[row] - values[row]
                tolerated = np.where(
                    half > 0, TOLERATED_OF_WIDTH * half, TOLERATED_OF_VALUE * abs(values[row])
                )
                if (self._hidden_by_saturation(spectra[row], saturated[row]) > tolerated).any():
                    values[row], low[row], high[row], flags[row] = (
                        np.nan,
                        np.nan,
                        np.nan,
                        [Flag.TOO_SATURATED],
                    )
        return Estimate(values, low, high, flags)

    def _hidden_by_saturation(self, spectrum: Floats, saturated: Mask) -> Floats:
        """(outputs,): how far the values could move if the saturated lines had their whole height.

        Each line is raised alone, since the effects of two could cancel by chance.
        """
        lines = runs_of(saturated)
        trials = np.tile(as_floats(spectrum), (len(lines) + 1, 1))
        for trial, (first, last) in zip(trials[1:], lines, strict=True):
            line = trial[first : last + 1]
            line += EXCESS_PER_POINT * len(line) * np.abs(line).max()
        scores, _ = score(self.map.apply(trials) if self.map else trials, *self._scoring)
        values = self.head.apply(scores, self.head_arrays)
        return np.asarray(np.abs(values[1:] - values[0]).sum(axis=0))

    def answers(self, spectrum: Floats) -> Floats:
        return self.estimate(spectrum[np.newaxis]).values
