"""The exponential, in a loop that compiles to vector instructions. numpy's needs AVX-512 for that."""

import math

import numpy as np

from shotline.arrays import Floats
from shotline.kernels.compiled import compiled

LOWEST = -60.0
"""Smaller correlations change nothing, and their products are denormal numbers, which are slow."""

_TAYLOR = tuple(1 / math.factorial(n) for n in range(14))
_LN2_HIGH, _LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10
"""The first part has few enough digits for its whole multiples to be exact."""


@compiled
def decay(exponents: Floats) -> None:
    """Replace exponents (n,), at most 700, with exp(max(exponent, LOWEST)), right to the last digits."""
    for i in range(len(exponents)):
        x = LOWEST if exponents[i] < LOWEST else exponents[i]
        doublings = np.rint(x * (1 / _LN2_HIGH))
        rest = x - doublings * _LN2_HIGH - doublings * _LN2_LOW
        square, even, odd = rest * rest, _TAYLOR[12], _TAYLOR[13]
        for n in range(10, -1, -2):  # two short chains of dependent steps run side by side
            even, odd = even * square + _TAYLOR[n], odd * square + _TAYLOR[n + 1]
        # Adding 2**52 leaves a whole number in the low bits, and the shift makes it a float's exponent.
        power = np.float64(doublings + (2.0**52 + 1023)).view(np.int64) << 52
        exponents[i] = (even + rest * odd) * np.int64(power).view(np.float64)
