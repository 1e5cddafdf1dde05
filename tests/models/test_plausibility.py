"""The kernel that looks for lines in a channel, against scipy."""

import numpy as np
import pytest
from scipy.ndimage import uniform_filter1d

from shotline.models.regression.plausibility import LINE_POINTS, _narrow_moments


@pytest.mark.parametrize("points", [200, 2047])
def test_the_moments_of_what_is_narrow_are_scipys(points):
    values = np.random.default_rng(points).exponential(size=points) ** 3
    narrow = (values - uniform_filter1d(values, LINE_POINTS)) / 4
    assert _narrow_moments(values, 0.25) == pytest.approx((np.mean(narrow**2), np.mean(narrow**3)), rel=1e-9)
