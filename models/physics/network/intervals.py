"""How a network's 90% intervals are adjusted to what its standards showed. All is in square roots of wt%."""

from itertools import product
from typing import NamedTuple

import numpy as np

from shotline.arrays import Floats
from shotline.kernels.compiled import compiled

TAIL = 0.05
DEVIATIONS = 1.645
"""From the centre of a normal 90% interval to its end."""
STRETCHES = np.geomspace(0.6, 4, 30)
IMPURITIES = np.linspace(0, 1, 11)
LEAST_BLUR = 0.1
FEWEST_SAMPLES = 3


class Adjustment(NamedTuple):
    """How a network's intervals are widened or narrowed.

    Attributes:
        stretch: a factor on the distances from a value to its interval's ends.
        blur: added to those in quadrature.
        impurity: the share of a minor constituent that may be in the spot that was shot, and not in the
            assay.
    """

    stretch: float = 0.7
    blur: float = 0.3
    impurity: float = 0.0


@compiled
def ends(root: float, below: float, above: float, adjustment: Floats, scatter: float) -> tuple[float, float]:
    """For the fields of an `Adjustment` (3,), and the `scatter` of single shots about their burst."""
    stretch, extra = adjustment[0], adjustment[1] ** 2 + scatter**2
    below = np.sqrt((stretch * below) ** 2 + extra) + adjustment[2] * minor(root)
    return max(root - below, 0.0), min(root + np.sqrt((stretch * above) ** 2 + extra), 10.0)


@compiled
def minor(root: float) -> float:
    """The root itself up to a few wt%, and nothing for a major constituent."""
    return root / (1 + (root / 2.5) ** 4)


def fit_adjustment(found: Floats, truth: Floats, weights: Floats) -> Adjustment:
    """Of those that hold nine in ten of the held-out values, the one whose intervals are the shortest.

    Args:
        found: (3, values), held-out roots with the distances below and above them.
        truth, weights: (values,).
    """

    def shortfall_and_width(adjustment: Adjustment) -> tuple[float, float]:
        fields = np.array(adjustment)
        low, high = np.transpose([ends(root, below, above, fields, 0.0) for root, below, above in found.T])
        missed = np.average((truth < low) | (truth > high), weights=weights)
        return max(float(missed), 2 * TAIL), float(weights @ (high - low))

    tried = product(STRETCHES.tolist(), IMPURITIES.tolist())
    return min(
        (Adjustment(stretch, LEAST_BLUR, impurity) for stretch, impurity in tried), key=shortfall_and_width
    )


def widened(roots: Floats, adjustment: Floats, rng: np.random.Generator) -> Floats:
    """A posterior's draws (..., constituents), with the errors that its model lacks. They never narrow."""
    stretch, blur, impurity = adjustment.tolist()
    centre = np.median(roots.reshape(-1, roots.shape[-1]), axis=0)
    noise = rng.standard_normal(roots.shape) / DEVIATIONS
    errors = blur * noise + impurity * np.array([minor(each) for each in centre]) * np.minimum(noise, 0)
    return np.asarray(np.clip(centre + max(stretch, 1) * (roots - centre) + errors, 0, 10))
