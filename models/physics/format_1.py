"""Physics models of file format 1, in today's terms. They have no network, so they give only posteriors."""

import numpy as np
from pydantic import Field

from shotline.arrays import Counts, Floats
from shotline.models.physics.calibration import PhysicsCalibration
from shotline.models.physics.composition_prior import CompositionPrior
from shotline.models.physics.discrepancy import ErrorModel, ErrorSizes
from shotline.models.physics.priors import Constituent, ElementSet
from shotline.settings import Positive, Settings

CORRECTED = ErrorSizes(
    line=0.25, thickness=0.25, species=0.2, channel=0.25, response=((0.2, 60),), element=0.5, plasma=0
)
UNCORRECTED = CORRECTED.model_copy(update={"channel": 1.0, "response": ((0.2, 60), (1.2, 120), (0.5, 25))})
OWN = ErrorSizes(thickness=0.2, species=0.08, channel=0.15, response=((0.08, 100),), element=0.15, plasma=1)
TAILS = {1.0: 0.6, 2.0: 0.3, 6.0: 0.1}
"""Normals of these widths, in these shares, stand for the Student-t priors of that format."""


class SpreadConstituent(Constituent):
    spread: Positive


class Format1Settings(Settings):
    constituents: tuple[SpreadConstituent, ...] = Field(min_length=2, max_length=24)
    bystanders: dict[str, Positive] = Field(max_length=16)
    response_known: bool

    def element_set(self) -> dict[str, object]:
        return self.model_dump(exclude={"response_known": True, "constituents": {"__all__": {"spread"}}})

    def errors(self) -> ErrorModel:
        return ErrorModel(
            shared=CORRECTED if self.response_known else UNCORRECTED,
            own=OWN,
            scatter=0.08,
            clutter=1,
            own_freedom=1e6,
        )

    def prior(self, element_set: ElementSet) -> CompositionPrior:
        mean = element_set.log_amounts(np.array([each.typical for each in self.constituents]))
        variances = np.diag([each.spread**2 for each in self.constituents])
        covariances = np.multiply.outer(np.square(list(TAILS)), variances)
        return CompositionPrior(np.array(list(TAILS.values())), np.tile(mean, (len(TAILS), 1)), covariances)


def learnt(uncalibrated: PhysicsCalibration, mean: Counts, covariance: Counts) -> tuple[Floats, Floats]:
    """That format's discrepancy had only the parts and the constituents' offsets."""
    blocks = uncalibrated.blocks
    places = np.r_[blocks.parts, blocks.unknowns.start + np.r_[blocks.amounts]]
    whole_mean, whole_covariance = uncalibrated.mean.copy(), uncalibrated.covariance.copy()
    whole_mean[places], whole_covariance[np.ix_(places, places)] = mean, covariance
    return whole_mean, whole_covariance
