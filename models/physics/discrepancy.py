"""How real light departs from the model: one Gaussian vector, in blocks.

One share belongs to the instrument and the atomic data, and is the same for every target: standards fix it.
A standard's light holds only its own elements' lines, so it tells nothing of the others. The other share is
each target's own, and always stays. All sizes are standard deviations, of natural logarithms unless stated.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Self

import numpy as np
from pydantic import Field
from scipy.linalg import block_diag

from shotline.arrays import Floats, Indices
from shotline.instruments.description import Instrument
from shotline.models.physics.cooling import PLASMA, LineTable, part_areas
from shotline.models.physics.priors import BYSTANDER_SD, PLASMA_SD, ElementSet
from shotline.models.plasma.slab import HC_EV_NM
from shotline.settings import NonNegative, Positive, Settings


class ErrorSizes(Settings):
    """The standard deviation of each kind of model error.

    Attributes:
        line, thickness: of one part, the second for each factor e by which it absorbs itself.
        species: of all the lines of one ion.
        history: of all the parts that shine at a like temperature and thickness, as four slabs are too few.
        channel, response: of a channel's scale, and of smooth curves in wavelength as (size, length in nm).
        element: of the amount that shines, against the amount in the target.
        exponent: of the power by which that amount follows the target's.
        plasma: the share of the variance of the plasma and the bystanders.
        pedestal: of the light under a group that is not its lines', in units of its floor.
    """

    line: NonNegative = 0
    thickness: NonNegative
    species: NonNegative
    history: NonNegative = 0
    channel: NonNegative
    response: tuple[tuple[NonNegative, Positive], ...]
    element: Positive
    exponent: NonNegative = 0
    plasma: NonNegative
    pedestal: NonNegative = 0


CORRECTED = ErrorSizes(
    line=0.35,
    thickness=0.5,
    species=0.1,
    channel=0.25,
    response=((0.2, 60),),
    element=0.12,
    exponent=0.1,
    plasma=0.5,
    pedestal=1.5,
)
UNCORRECTED = CORRECTED.model_copy(update={"channel": 1.0, "response": ((0.2, 60), (0.7, 120), (0.3, 25))})
"""What all targets share, on an instrument whose response is corrected and on one whose is not."""
ON_A_BENCH = ErrorSizes(
    thickness=0.07,
    species=0.06,
    history=0.15,
    channel=0.08,
    response=((0.04, 100),),
    element=0.06,
    plasma=0.75,
)
AT_A_DISTANCE = ON_A_BENCH.model_copy(update={"history": 0.3, "element": 0.08})
"""Each target's own. On a rover the distance, and with it the laser's irradiance, changes between targets."""
RESIDUAL_FREEDOM = 4
TRACE_AMOUNT = -7.0
ALIKE_HEATING, ALIKE_THICKNESS = 1.5, 1.0
"""Two parts are alike within these differences of d log light / d log T, and of log self-absorption."""


class ErrorModel(Settings):
    """All that a model assumes of its own errors.

    Attributes:
        exponent, column: before any standard, the mean of the exponents and of the log column's offset.
        scatter, clutter: of what is left in a group, in its log area and in units of its floor.
        own_scales: factors on the own variance of the parts, of the plasma and of the constituents.
        own_freedom: each target has factors of its own about those. The more freedom, the less they vary.
    """

    shared: ErrorSizes
    own: ErrorSizes
    exponent: float = Field(0, gt=-1, lt=1)
    column: float = 0
    scatter: Positive = 0.04
    clutter: Positive = 0.7
    own_scales: tuple[Positive, Positive, Positive] = (1, 1, 1)
    own_freedom: Positive = 4

    @classmethod
    def expected_of(cls, instrument: Instrument) -> Self:
        """An instrument with wavelengths in air is taken to fire in air, and any other to be a rover's."""
        corrected = instrument.file_level == "calibrated" or bool(np.ptp(instrument.gain))
        shared = CORRECTED if corrected else UNCORRECTED
        if instrument.medium == "air":  # the plasma's dense, cool rim absorbs more than a curve of growth
            return cls(shared=shared, own=ON_A_BENCH, exponent=-0.2)
        return cls(shared=shared, own=AT_A_DISTANCE, column=-1)


def level(amounts: Floats) -> Floats:
    """What an exponent multiplies: 0 for an amount of 5%, and constant among traces, which are thin."""
    return np.asarray(np.maximum(amounts, TRACE_AMOUNT) + 3)


@dataclass(frozen=True, eq=False)
class Discrepancy:
    """The blocks of the vector, and what they do. `channel` (groups,) is each group's.

    Attributes:
        parts: a log factor on each part.
        unknowns: an offset on each of the plasma's unknowns and on each element's log amount.
        exponents: of each constituent.
        pedestals: of each group.
    """

    table: LineTable
    element_set: ElementSet
    channel: Indices

    @cached_property
    def _blocks(self) -> list[slice]:
        sizes = len(self.table.part_group), len(self.element_set.typical), len(self.element_set.constituents)
        return [slice(*ends) for ends in pairwise(accumulate((0, *sizes, len(self.channel))))]

    @property
    def parts(self) -> slice:
        return self._blocks[0]

    @property
    def unknowns(self) -> slice:
        return self._blocks[1]

    @property
    def exponents(self) -> slice:
        return self._blocks[2]

    @property
    def pedestals(self) -> slice:
        return self._blocks[3]

    @property
    def size(self) -> int:
        return int(self.pedestals.stop)

    @property
    def amounts(self) -> slice:
        """The constituents among the unknowns."""
        return slice(len(PLASMA), len(PLASMA) + len(self.element_set.constituents))

    def apparent(self, amounts: Floats, offsets: Floats, exponents: Floats) -> Floats:
        """(..., unknowns) for `cooling`, from true log amounts on any scale and those two blocks."""
        amounts = amounts - np.log(np.exp(amounts).sum(axis=-1, keepdims=True))
        unknowns = self.element_set.typical + offsets
        unknowns[..., self.amounts] = amounts + offsets[..., self.amounts] + exponents * level(amounts)
        return unknowns

    def covariance(self, sizes: ErrorSizes) -> Floats:
        """(size, size)."""
        exponents = sizes.exponent**2 * (np.eye(len(self.element_set.constituents)) + 0.25)
        pedestals = sizes.pedestal**2 * (np.eye(len(self.channel)) + 0.25)
        unknowns = np.diag(self.unknowns_variance(sizes))
        return np.asarray(block_diag(self.parts_covariance(sizes), unknowns, exponents, pedestals))

    def unknowns_variance(self, sizes: ErrorSizes) -> Floats:
        variance = np.full(len(self.element_set.typical), sizes.plasma * BYSTANDER_SD**2)
        variance[: len(PLASMA)], variance[self.amounts] = sizes.plasma * PLASMA_SD**2, sizes.element**2
        return variance

    def response_covariance(self, sizes: ErrorSizes) -> Floats:
        """(groups, groups)."""
        together, centre_nm = self.channel[:, None] == self.channel, HC_EV_NM / self.table.photon_ev
        response: Floats = sizes.channel**2 * together
        for size, length_nm in sizes.response:
            near = np.exp(-0.5 * (np.subtract.outer(centre_nm, centre_nm) / length_nm) ** 2)
            response += size**2 * near * (1 + together) / 2
        return response

    def parts_covariance(self, sizes: ErrorSizes) -> Floats:
        table, typical = self.table, self.element_set.typical
        steps = np.eye(len(typical))
        thin, hotter = typical - 12 * steps[PLASMA.index("column")], typical + 0.1 * steps[0]
        light, thin_light, hotter_light = np.log(part_areas(table, np.array([typical, thin, hotter])))
        thickness, heating = thin_light - light + 12, (hotter_light - light) / 0.1
        likeness = np.column_stack([heating / ALIKE_HEATING, thickness / ALIKE_THICKNESS])
        history = sizes.history**2 * np.exp(-np.square(likeness[:, None] - likeness).sum(axis=2) / 2)
        species, group = table.part_species, table.part_group
        response = self.response_covariance(sizes)
        own = np.diag(sizes.line**2 + (sizes.thickness * thickness) ** 2) + history
        return np.asarray(own + sizes.species**2 * (species[:, None] == species) + response[group][:, group])
