import numpy as np

from shotline.kernels.vector import LOWEST, decay


def test_decay_agrees_with_numpy_to_the_last_digits():
    exponents = np.r_[0, -np.inf, np.nan, -np.geomspace(1e-20, 1e3, 100_001)]
    values = exponents.copy()
    decay(values)
    np.testing.assert_allclose(values, np.exp(np.maximum(exponents, LOWEST)), rtol=1e-15)
    assert values[0] == 1
