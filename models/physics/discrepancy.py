"""How real light departs from the model: a Gaussian over log factors on each part and each element's amount.

One share belongs to the instrument and the atomic data, and is the same for every target: standards teach it.
A standard's light holds only its own elements' parts, so it teaches nothing of the others. The other share
is each target's own, and always stays. All figures are standard deviations of natural logarithms.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import block_diag

from shotline.instruments.recording import Floats, Indices
from shotline.models.physics.cooling import PLASMA, Table, part_areas


@dataclass(frozen=True)
class Sizes:
    """Attributes:
    line, thickness: of one part, the second for each factor e by which it absorbs itself.
    species: of all the lines of one ion.
    element: of the amount that shines, against the amount in the target.
    response: of a channel's scale and of smooth curves in wavelength, as (size, length in nm).
    """

    line: float
    thickness: float
    species: float
    element: float
    channel: float
    response: tuple[tuple[float, float], ...]


SHARED = Sizes(0.25, 0.25, 0.2, 0.5, 0.25, ((0.2, 60),))
UNCORRECTED = Sizes(0.25, 0.25, 0.2, 0.5, 1.0, ((0.2, 60), (1.2, 120), (0.5, 25)))
OWN = Sizes(0.0, 0.2, 0.08, 0.15, 0.15, ((0.08, 100),))
LEVEL = 0.1
"""An element's discrepancy changes by about this much for each factor e in its amount."""


def covariance(sizes: Sizes, table: Table, channel: Indices, typical: Floats, constituents: int) -> Floats:
    """Over the parts, and then over the constituents' offsets. `channel` is each group's."""
    thin = typical - 12 * (np.arange(len(typical)) == PLASMA.index("column"))
    thickness = np.log(part_areas(table, thin) / part_areas(table, typical)) + 12
    species, group = table.part_species, table.part_group
    together = channel[group, None] == channel[group]
    apart_nm = np.subtract.outer(*[1239.84 / table.photon_ev[group]] * 2)
    parts = np.diag(sizes.line**2 + (sizes.thickness * thickness) ** 2)
    parts += sizes.species**2 * (species[:, None] == species) + sizes.channel**2 * together
    for size, length_nm in sizes.response:
        parts += size**2 * np.exp(-0.5 * (apart_nm / length_nm) ** 2) * (1 + together) / 2
    return np.asarray(block_diag(parts, sizes.element**2 * np.eye(constituents)))
