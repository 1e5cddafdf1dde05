"""Line shapes: many Voigt profiles summed on a fine grid, and that grid seen through a spectrometer.

Node i of the fine grid lies at ln(wavelength / nm) = i * STEP.

A Lorentzian is a mixture of Gaussians whose widths double from one to the next. So each line puts a few
numbers on each grid of a pyramid whose steps double likewise, and the pyramid is then summed from the top
down. A line costs the same whatever its width, and has no cut-off that moves with the plasma.
"""

import math

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.kernels.compiled import compiled

STEP = 6e-6
"""Fine enough for the Doppler width of iron at 1 eV. A narrower line is widened to that."""

REACH = 6.0
"""Standard deviations beyond which the spectrometer's Gaussian counts as zero."""

_LEVELS = 16
_MARGIN = 8
# In squared steps, what a level's three splines add: placing 1/4, smoothing 1/3, refining 1/3.
_VARIANCE = 11 / 12
_TOP_SIGMA = math.sqrt(_VARIANCE) * 2 ** (_LEVELS - 1)

_CDF_STEPS = 256
_CDF = np.array([math.erf(z / math.sqrt(2)) for z in np.arange(-REACH, REACH + 0.01, 1 / _CDF_STEPS)]) / 2


@compiled
def _split_voigt(sigma: float, gamma: float, weights: Floats) -> None:
    """Fill `weights` (_LEVELS,) for a Gaussian sd and a Lorentzian half width in steps.

    A Gaussian of width s has the weight (γ/s) exp(−γ²/2s²). Widened by the Doppler effect it falls between
    two levels, which share it so as to keep its variance.
    """
    for level in range(_LEVELS):
        weights[level] = 0.0
    ratio = min((gamma + 1e-6) / _TOP_SIGMA, 0.5)  # γ/s
    complement = -math.expm1(-0.5 * ratio * ratio)  # 1 − exp(−γ²/2s²), which squaring does not round away
    doppler = (sigma * sigma + 1 / 3) / _VARIANCE  # the finest level is not refined, so all fall 1/3 short
    variance = 4.0 ** (_LEVELS - 1)
    level, per_variance = _LEVELS - 2, 4 / variance
    total = ratio  # the weight of all the Gaussians that are wider than the top level
    while ratio < 12:
        weight = ratio * (1 - complement)
        while level > 0 and (variance + doppler) * per_variance < 1:
            level, per_variance = level - 1, per_variance * 4
        upper = min(max(((variance + doppler) * per_variance - 1) * (1 / 3), 0.0), 1.0)
        weights[level] += weight * (1 - upper)
        weights[level + 1] += weight * upper
        total += weight
        ratio, variance = ratio * 2, variance * 0.25
        complement *= 2 - complement
        complement *= 2 - complement
    for level in range(_LEVELS):
        weights[level] *= 1 / total


@compiled
def _refine(coarse: Floats, fine: Floats, offset: int) -> None:
    """Smooth `fine`, and add the cubic spline of `coarse`. Fine node i is coarse node (i + offset) / 2."""
    before = 0.0
    for i in range(len(fine) - 1):
        j = (i + offset) >> 1
        if (i + offset) & 1:
            spline = (coarse[j] + coarse[j + 1]) * 0.5
        else:
            spline = (coarse[j - 1] + 6 * coarse[j] + coarse[j + 1]) * 0.125
        fine[i], before = (before + 4 * fine[i] + fine[i + 1]) * (1 / 6) + spline, fine[i]


@compiled
def _place(
    lines: Floats, origin: Indices, size: Indices, start: Indices, pyramid: Floats, weights: Floats
) -> None:
    """Add `lines` (lines, 4), in steps, to each level as a quadratic spline. `weights` is scratch space."""
    for line in range(len(lines)):
        centre, area = lines[line, 0], lines[line, 1]
        _split_voigt(lines[line, 2], lines[line, 3], weights)
        for level in range(_LEVELS):
            position = centre - origin[level]
            if 1 <= position < size[level] - 2:
                node = int(position + 0.5)
                off, height = position - node, area * weights[level]
                pyramid[start[level] + node - 1] += height * 0.5 * (0.5 - off) * (0.5 - off)
                pyramid[start[level] + node] += height * (0.75 - off * off)
                pyramid[start[level] + node + 1] += height * 0.5 * (0.5 + off) * (0.5 + off)
            centre, area = centre * 0.5, area * 0.5


def sum_voigt(centre: Floats, area: Floats, sigma: Floats, gamma: Floats, first: int, nodes: int) -> Floats:
    """(nodes,): the sum of Voigt profiles from node `first` on. Each array is (lines,), in ln(wavelength)."""
    origin = (first >> np.arange(_LEVELS)) - _MARGIN
    size = (nodes >> np.arange(_LEVELS)) + 2 * _MARGIN + 2
    start, pyramid = np.cumsum(size) - size, np.zeros(size.sum())
    lines = np.column_stack([centre, area, sigma, gamma]) / STEP
    _place(lines, origin, size, start, pyramid, np.empty(_LEVELS))
    levels = np.split(pyramid, start[1:])
    _refine(np.zeros(size[-1]), levels[-1], 2)
    for level in reversed(range(_LEVELS - 1)):
        _refine(levels[level + 1], levels[level], int(origin[level] - 2 * origin[level + 1]))
    return levels[0][_MARGIN : _MARGIN + nodes]


@compiled
def add_interpolated(fine: Floats, coarse: Floats, factor: int) -> None:
    """Add straight lines between the values of `coarse`, which lie at every `factor`-th node of `fine`."""
    for node in range(len(coarse) - 1):
        run, slope = fine[node * factor : (node + 1) * factor], (coarse[node + 1] - coarse[node]) / factor
        for i in range(len(run)):
            run[i] += coarse[node] + slope * i


@compiled
def coarsen(fine: Floats, factor: int) -> Floats:
    """Sums at every `factor`-th node. Each value is shared between two, which keeps area and centroid."""
    coarse = np.zeros((len(fine) - 1) // factor + 2)
    for node in range(len(coarse) - 1):
        total, moment = 0.0, 0.0
        for i, value in enumerate(fine[node * factor : (node + 1) * factor]):
            total, moment = total + value, moment + i * value
        coarse[node] += total - moment / factor
        coarse[node + 1] += moment / factor
    return coarse


@compiled
def _normal_cdf(z: float) -> float:
    """Less one half."""
    position = (min(max(z, -REACH), REACH) + REACH) * _CDF_STEPS
    i = int(position)
    return float(_CDF[i] + (position - i) * (_CDF[i + 1] - _CDF[i]))


@compiled
def _share_out(
    node_nm: Floats, energy: Floats, sigma_nm: Floats, edge_nm: Floats, first: Indices, pixels: Floats
) -> None:
    for i in range(len(node_nm)):
        pixel, per_sigma = first[i], 1 / sigma_nm[i]
        z = (edge_nm[pixel] - node_nm[i]) * per_sigma
        below = _normal_cdf(z)
        while z < REACH and pixel < len(pixels):
            z = (edge_nm[pixel + 1] - node_nm[i]) * per_sigma
            through = _normal_cdf(z)
            pixels[pixel] += energy[i] * (through - below)
            pixel, below = pixel + 1, through


def collect(node_nm: Floats, energy: Floats, sigma_nm: Floats, edge_nm: Floats) -> Floats:
    """(edges − 1,): what falls between rising edges, from point sources each blurred to a Gaussian."""
    first = np.maximum(np.searchsorted(edge_nm, node_nm - REACH * sigma_nm) - 1, 0)
    pixels = np.zeros(len(edge_nm) - 1)
    _share_out(node_nm, energy, sigma_nm, edge_nm, first, pixels)
    return pixels
