"""The two inputs of a physics fit: the measured line areas, and the model's calibration."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from shotline.arrays import Counts, Floats, Mask
from shotline.models.physics.composition_prior import CompositionPrior
from shotline.models.physics.cooling import PLASMA
from shotline.models.physics.discrepancy import Discrepancy, ErrorModel
from shotline.models.physics.line_groups import LineGroups


@dataclass(frozen=True, eq=False)
class Observation:
    """A spectrum's groups, each (groups,). The area of one that is `censored` is only a lower bound."""

    areas: Floats
    floors: Floats
    censored: Mask

    @classmethod
    def of(cls, groups: LineGroups, spectrum: Floats, saturated: Mask | None = None) -> "Observation":
        spectrum = spectrum / (np.abs(spectrum).max() or 1)
        blanked = ~groups.holding(spectrum != 0)
        censored = blanked if saturated is None else blanked | groups.holding(saturated)
        return cls(groups.areas(spectrum), groups.floors(spectrum) + 1e-12, censored)

    @cached_property
    def values(self) -> Floats:
        """On the scale of the likelihood: logarithmic for lines, and straight through the noise."""
        return np.arcsinh(self.areas / self.floors)


@dataclass(frozen=True, eq=False)
class PhysicsCalibration:
    """The priors and error sizes that a fit starts from, with or without standards.

    Attributes:
        mean, covariance: of the discrepancy that all targets share.
        own_parts: (parts, parts), the covariance of a target's own factors on the parts.
    """

    blocks: Discrepancy
    errors: ErrorModel
    prior: CompositionPrior
    mean: Floats
    covariance: Floats
    own_parts: Floats

    @classmethod
    def uncalibrated(
        cls, blocks: Discrepancy, errors: ErrorModel, prior: CompositionPrior
    ) -> "PhysicsCalibration":
        mean = np.zeros(blocks.size)
        mean[blocks.exponents] = errors.exponent
        mean[blocks.unknowns.start + PLASMA.index("column")] = errors.column
        return cls(
            blocks, errors, prior, mean, blocks.covariance(errors.shared), blocks.parts_covariance(errors.own)
        )

    def own_unknowns(self, own_scales: Floats) -> Floats:
        """(..., unknowns): a target's own variances, for its `ErrorModel.own_scales` (..., 3)."""
        scales = np.ones((*own_scales.shape[:-1], len(self.blocks.element_set.typical)))
        scales[..., : len(PLASMA)], scales[..., self.blocks.amounts] = (
            own_scales[..., 1:2],
            own_scales[..., 2:],
        )
        return scales * self.blocks.unknowns_variance(self.errors.own)

    def learnt_arrays(self, mean: Floats, covariance: Floats) -> dict[str, Counts]:
        """What a model file keeps of standards. Few of them narrow the covariance in few directions."""
        narrowing, axes = np.linalg.eigh(self.covariance - covariance)
        kept = narrowing >= min(1e-4, narrowing.max())
        factor = axes.T[kept] * np.sqrt(np.abs(narrowing[kept, None]))
        return {"learnt_mean": mean, "learnt_factor": factor.astype(np.float32)}
