"""What the network still gets wrong on the standards: a line for each constituent, in roots of wt%."""

from itertools import product

import numpy as np
from scipy.special import softmax

from shotline.arrays import Floats
from shotline.models.physics.network.intervals import FEWEST_SAMPLES
from shotline.models.physics.standards import TRACE_PERCENT

OFFSET_SD = SLOPE_SD = 0.0, 0.1, 0.3
NOISE_SD = 0.03, 0.1, 0.3, 1.0


def fit_line(found: Floats, truth: Floats) -> tuple[float, float, float]:
    """The offset and slope of the correction, and the least root for which standards vouch.

    `found` and `truth` are (samples,). The line is averaged over the sizes that its terms and the noise may
    have, each by its marginal likelihood, so that standards which show no bias leave the values as they are.
    """
    usable = np.isfinite(found) & (truth > np.sqrt(TRACE_PERCENT))
    if usable.sum() < FEWEST_SAMPLES:
        return 0.0, 0.0, 1.0
    centre, missed = found[usable].mean(), (truth - found)[usable]
    terms = np.column_stack([np.ones(len(missed)), found[usable] - centre])
    lines, likelihoods = [], []
    for *sizes, noise in product(OFFSET_SD, SLOPE_SD, NOISE_SD):
        scaled = terms * np.square(sizes)
        covariance = scaled @ terms.T + noise**2 * np.eye(len(missed))
        weighted = np.linalg.solve(covariance, missed)
        lines.append(weighted @ scaled)
        likelihoods.append(-(missed @ weighted + np.linalg.slogdet(covariance)[1]) / 2)
    offset, slope = softmax(likelihoods) @ np.array(lines)
    return float(offset - slope * centre), float(slope), float(truth[usable].min())
