"""Line shapes: many Voigt profiles summed on a fine grid, and that grid seen through a spectrometer.

Node i of the fine grid lies at ln(wavelength / nm) = i * STEP.

A Lorentzian is a mixture of Gaussians whose widths double from one to the next. So each line puts a few
numbers on each grid of a pyramid whose steps double likewise, and the pyramid is then summed from the top
down. A line costs the same whatever its width, keeps its area, and has no cut-off that moves with the plasma.
"""

import math

import numpy as np

from shotline.instruments.recording import Floats
from shotline.kernels.compiled import compiled

STEP = 6e-6
"""Fine enough for the Doppler width of iron at 1 eV. A narrower line is widened to that."""

REACH = 6.0
"""Standard deviations beyond which the spectrometer's Gaussian counts as zero."""

_LEVELS = 15
_MARGIN = 8
# In squared steps, what a level's three splines add: placing 1/4, smoothing 1/3, refining 1/3.
_VARIANCE = 11 / 12
_TOP_SIGMA = math.sqrt(_VARIANCE) * 2 ** (_LEVELS - 1)

_CDF_STEPS = 256
_CDF = np.array([math.erf(z / math.sqrt(2)) for z in np.arange(-REACH, REACH + 0.01, 1 / _CDF_STEPS)]) / 2


@compiled
def _split_voigt(sigma: float, gamma: float, weights: Floats) -> None:
    """Fill `weights` (_LEVELS,), which sum to 1, for a Gaussian sd and a Lorentzian half width in steps."""
    weights[:] = 0.0
    ratio = 1 / (_TOP_SIGMA / (gamma + 1e-6) + 8)  # γ/s; the 8 keeps the widest lines inside the pyramid
    complement = -math.expm1(-0.5 * ratio**2)  # 1 − exp(−γ²/2s²), which squaring does not round away
    doppler = (sigma**2 + 1 / 3) / _VARIANCE  # the finest level is not refined, so all fall 1/3 short
    variance = 4.0 ** (_LEVELS - 1)
    level, per_variance, total = _LEVELS - 2, 4 / variance, 0.0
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
    weights *= 1 / total


@compiled
def _refine(coarse: Floats, fine: Floats, offset: int) -> None:
    """Smooth `fine`, and add the cubic spline of `coarse`. Node i of `fine` is (i + offset) / 2 of `coarse`."""
    before = 0.0
    for i in range(len(fine) - 1):
        j = (i + offset) >> 1
        if (i + offset) & 1:
            spline = (coarse[j] + coarse[j + 1]) * 0.5
        else:
            spline = (coarse[j - 1] + 6 * coarse[j] + coarse[j + 1]) * 0.125
        fine[i], before = (before + 4 * fine[i] + fine[i + 1]) * (1 / 6) + spline, fine[i]


@compiled
def sum_voigt(centre: Floats, area: Floats, sigma: Floats, gamma: Floats, first: int, nodes: int) -> Floats:
    """(nodes,): the sum of Voigt profiles from node `first` on. Each array is (lines,), in ln(wavelength)."""
    origin = np.array([(first >> level) - _MARGIN for level in range(_LEVELS)])
    size = np.array([(nodes >> level) + 2 * _MARGIN + 2 for level in range(_LEVELS)])
    start = np.cumsum(size) - size
    pyramid, weights = np.zeros(size.sum()), np.empty(_LEVELS)
    for line in range(len(centre)):
        _split_voigt(sigma[line] / STEP, gamma[line] / STEP, weights)
        per_step = 1 / STEP
        for level in range(_LEVELS):
            position = centre[line] * per_step - origin[level]
            if 1 <= position < size[level] - 2:
                node = int(position + 0.5)
                off, height = position - node, area[line] * weights[level] * per_step
                pyramid[start[level] + node - 1] += height * 0.5 * (0.5 - off) ** 2
                pyramid[start[level] + node] += height * (0.75 - off**2)
                pyramid[start[level] + node + 1] += height * 0.5 * (0.5 + off) ** 2
            per_step *= 0.5
    coarse, offset = np.zeros(size[-1]), 2
    for level in range(_LEVELS - 1, -1, -1):
        fine = pyramid[start[level] : start[level] + size[level]]
        _refine(coarse, fine, offset)
        coarse, offset = fine, origin[max(level - 1, 0)] - 2 * origin[level]
    return coarse[_MARGIN : _MARGIN + nodes]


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
def collect(node_nm: Floats, energy: Floats, edge_nm: Floats, sigma_nm: Floats) -> Floats:
    """(edges − 1,): what falls between rising edges, from point sources blurred by each edge's Gaussian."""
    pixels = np.zeros(len(edge_nm) - 1)
    starts = np.searchsorted(node_nm, edge_nm - REACH * sigma_nm)
    stops = np.searchsorted(node_nm, edge_nm + REACH * sigma_nm)
    for p in range(len(pixels)):
        per_low, per_high, total = 1 / sigma_nm[p], 1 / sigma_nm[p + 1], 0.0
        for i in range(starts[p], stops[p + 1]):
            below_high = _normal_cdf((edge_nm[p + 1] - node_nm[i]) * per_high)
            total += energy[i] * (below_high - _normal_cdf((edge_nm[p] - node_nm[i]) * per_low))
        pixels[p] = total
    return pixels
