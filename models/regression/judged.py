"""The intervals and flags of a model that gives only values, such as a regression or an imported network."""

from abc import abstractmethod
from collections.abc import Mapping

import numpy as np

from shotline.arrays import Floats, Indices, Mask, runs_of
from shotline.flags import Flag
from shotline.kernels.normalize import norm_edges
from shotline.kernels.scoring import IMPOSSIBLE_TOTAL, IMPOSSIBLE_VALUE, OUT_OF_DOMAIN, judge
from shotline.kernels.vector import as_floats
from shotline.models.plasma.composition import WHOLE
from shotline.models.plasma.totals import counted_once
from shotline.models.regression.domain import Domain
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


def whole_of(name: str, unit: str) -> float:
    """The quantity's value in a pure substance, or infinity for what is no concentration."""
    # A loss on ignition has no bounds here, as it is negative where iron gains weight.
    return np.inf if name == "LOI" else float(WHOLE.get(unit, np.inf))


def summed(units: Mapping[str, str]) -> list[str]:
    """The quantities whose sum cannot pass 100."""
    counted = counted_once(name for name, unit in units.items() if unit == "wt%")
    return [name for name in units if name in counted]


class JudgedEstimator(Estimator):
    """A subclass gives values with `_predict`, and calls `_prepare_judging` when it is made.

    Arrays, all optional: those of a `Domain`, and two parts of the 90% intervals of a shot and of a burst,
    added in quadrature: `width_terms` (2, outputs, 3), which multiply 1, T² and Q, and the fixed
    `half_width` (2, outputs).
    """

    @abstractmethod
    def _predict(self, spectra: Floats) -> tuple[Floats, Floats]:
        """The values (spectra, outputs) of `_fitted` spectra, and their T² and Q (spectra, 2)."""

    def _fitted(self, spectra: Floats) -> Floats:
        """The spectra on the points that the model was fitted to."""
        return as_floats(spectra)

    def _prepare_judging(
        self, coefficients: Floats, intercept: Floats, edges: Indices, wavelength_nm: Floats | None
    ) -> None:
        """Takes the model's linear part, which may be zeros, and its points as `Plausibility` does."""
        manifest, arrays, outputs, points = self.manifest, self.arrays, len(self.names), int(edges[-1])
        self.width_terms, self.half_width = (
            self.array(key, *shape) if key in arrays else np.zeros(shape)
            for key, shape in (("width_terms", (2, outputs, 3)), ("half_width", (2, outputs)))
        )
        self.domain, self._plausibility = None, None
        if "domain_axes" in arrays:
            self.domain = Domain.of(self, points)
        else:
            from shotline.models.regression.plausibility import Plausibility  # its libraries take megabytes

            self._plausibility = Plausibility(
                coefficients,
                edges,
                wavelength_nm,
                manifest.settings.get("continuum_removed") is True,
            )

        domain = self.domain or Domain(np.zeros(0), np.zeros((0, 0)), np.zeros(0), np.ones(2))
        self._scoring = (
            norm_edges(manifest.normalize, edges, points),
            manifest.normalize == "l2",
            coefficients,
            intercept,
            domain.centre,
            domain.axes,
            domain.deviations,
        )
        whole = np.array([whole_of(key, unit) for key, unit in self.units.items()])
        counted = summed(self.units)
        in_total = np.array([key in counted for key in self.units])
        in_total &= in_total.sum() > 1
        widths = np.dstack([self.width_terms, self.half_width])
        self._judging = [(each.copy(), domain.limits, whole, in_total) for each in widths]
        self.has_interval = widths.any(axis=2)  # (2, outputs)

    def estimate(self, spectra: Floats, of_burst: bool = False, saturated: Mask | None = None) -> Estimate:
        """Values are never clipped or rescaled, which would bias them."""
        self.check_spectra(spectra, saturated)
        fitted = self._fitted(spectra)
        values, distances = self._predict(fitted)
        low, high, raised = judge(values, distances, *self._judging[int(of_burst)])
        if self._plausibility:
            raised[list(map(self._plausibility.doubts, fitted))] |= OUT_OF_DOMAIN
        flags = [
            [name for bit, name in _FLAGS.items() if bits & bit] if bits else [] for bits in raised.tolist()
        ]
        found = Estimate(values, low, high, flags)
        if saturated is not None:
            for row in np.flatnonzero(saturated.any(axis=1)).tolist():
                half = high[row] - values[row]
                tolerated = np.where(
                    half > 0, TOLERATED_OF_WIDTH * half, TOLERATED_OF_VALUE * abs(values[row])
                )
                if (self._hidden_by_saturation(spectra[row], saturated[row]) > tolerated).any():
                    withhold_saturated(found, row)
        return found

    def _hidden_by_saturation(self, spectrum: Floats, saturated: Mask) -> Floats:
        """(outputs,): how far the values could move if the saturated lines had their whole height.

        Each line is raised alone, since the effects of two could cancel by chance.
        """
        lines = runs_of(saturated)
        trials = np.tile(as_floats(spectrum), (len(lines) + 1, 1))
        for trial, (first, last) in zip(trials[1:], lines, strict=True):
            line = trial[first : last + 1]
            line += EXCESS_PER_POINT * len(line) * np.abs(line).max()
        values, _ = self._predict(self._fitted(trials))
        return np.asarray(np.abs(values[1:] - values[0]).sum(axis=0))


def withhold_saturated(found: Estimate, row: int) -> None:
    found.values[row] = found.low[row] = found.high[row] = np.nan
    found.flags[row] = [Flag.TOO_SATURATED]
