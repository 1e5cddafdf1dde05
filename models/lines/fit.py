"""One line and its neighbours, fitted as pseudo-Voigt profiles on a straight baseline.

The fit is then linearised, so that the area in any spectrum that looks alike is one dot product.
Positions and widths are in points. The parameters are the baseline's level and slope, the profiles'
Lorentzian share, and then each profile's area, centre and log width. The first profile is the line's own.
"""

import math

import numpy as np

from shotline.arrays import Floats
from shotline.kernels.compiled import compiled, compiled_loosely
from shotline.kernels.vector import dot_of

SHARE, AREA, CENTRE, LOG_WIDTH = 2, 3, 4, 5
MOST_PROFILES = 9
PEAK_SNR = 5.5
"""Of a peak above the dip beside it. Noise alone spans about four standard deviations in a window."""
SHOULDER_SNR = 4.0
OFF_POINTS = 2.6
"""A peak may be this far from a line, or half its width if that is more, and still be that line."""
WING_DOUBT = 0.3
"""A line with no peak may be only the lopsided wing of a neighbour, to this share of that wing's height."""
_GAUSS = 4 * math.log(2)


@compiled
def fit_line(
    values: Floats, noise: float, known: Floats, weights: Floats
) -> tuple[float, float, float, bool]:
    """Fill `weights` (points,), whose dot product with `values` (points,) is the line's area.

    Args:
        noise: the standard deviation of a point, before denoising.
        known: (lines, 2), the place and width of the line, and then of those asked for beside it.

    Returns:
        The area's standard deviation from noise, and that from what the profiles leave unexplained; how
        far the nearest peak is from the line, or NaN if none is clear; and whether that peak is the line.
    """
    scale = max(np.abs(values).max(), noise, 1e-300)
    y, noise = values / scale, max(noise / scale, 1e-5)
    start, count, offset, on_peak = _start(y, noise, known)
    theta = start[: AREA + 3 * count].copy()
    slopes, factor, residual = _settle(y, noise, known, on_peak, theta)
    for _ in range(2):
        at = _shoulder(residual, noise, theta)
        if at < 0 or len(theta) == len(start):
            break
        wider = start[: len(theta) + 3].copy()
        wider[: len(theta)] = theta
        wider[-3], wider[-2], wider[-1] = residual[at] * math.exp(theta[LOG_WIDTH]), at, theta[LOG_WIDTH]
        tried = _settle(y, noise, known, on_peak, wider)
        before, after = dot_of(residual, residual), dot_of(tried[2], tried[2])
        apart = abs(wider[-2] - wider[CENTRE]) / math.exp(wider[LOG_WIDTH])
        # Two profiles fit any lopsided line better than one, so a close or faint one must explain nearly all.
        is_noise = after < 2 * len(y) * noise**2
        is_plain = apart > 1.5 and wider[-3] > 0.25 * theta[AREA]
        is_proven = is_plain or (apart > 0.4 and after < before * (0.2 if is_noise else 0.03))
        if wider[-3] <= 0 or after > 0.5 * before or not is_proven:
            break
        theta, (slopes, factor, residual) = wider, tried

    row = np.zeros(len(theta))
    row[AREA] = 1
    _solve(factor, row)
    for at in range(len(y)):
        weights[at] = 0.0
        for k in range(len(theta)):
            weights[at] += row[k] * slopes[k, at]
    squares = dot_of(residual, residual)
    excess = max(squares / _freedom(y, theta) - noise**2, 0.0)
    # A residual that runs on from point to point does not average out as noise does.
    lag = min(max(dot_of(residual[1:], residual[:-1]) / (squares + 1e-300), 0.0), 0.6)
    gain = scale * math.sqrt(row[AREA])
    misfit = gain * math.sqrt(excess * (1 + lag) / (1 - lag))
    if not on_peak:
        at, wings = min(max(round(known[0, 0]), 0), len(y) - 1), 0.0
        for k in range(AREA + 3 * len(known), len(theta), 3):
            wings += theta[k] * slopes[k, at]
        misfit = math.hypot(misfit, WING_DOUBT * wings * math.exp(theta[LOG_WIDTH]) * scale)
    return gain * noise, misfit, offset, on_peak


@compiled
def _start(y: Floats, noise: float, known: Floats) -> tuple[Floats, int, float, bool]:
    """First guesses and how many profiles they hold, then the last two results of `fit_line`."""
    theta, floor, count = np.zeros(AREA + 3 * MOST_PROFILES), y.min(), len(known)
    theta[0], theta[SHARE] = floor, 0.1
    peaks = _peaks(y, noise)
    shift, width, offset, on_peak = 0.0, known[0, 1], np.nan, False
    is_alone = True
    for line in range(1, len(known)):
        is_alone &= abs(known[line, 0] - known[0, 0]) > 1.5 * known[0, 1]
    if len(peaks):
        width = min(max(peaks[0, 2], 0.5 * width), 1.5 * width)
    for line in range(len(known)):
        nearest, off = -1, np.inf
        for peak in range(len(peaks)):
            if abs(peaks[peak, 0] - known[line, 0]) < abs(off):
                nearest, off = peak, peaks[peak, 0] - known[line, 0]
        if nearest < 0:
            break
        reach = min(max(OFF_POINTS, 0.5 * known[line, 1]), max(1.2, 0.9 * peaks[nearest, 2]))
        if line == 0:
            on_peak = abs(off) <= reach
            offset = off if on_peak or peaks[nearest, 1] > 2 * PEAK_SNR * noise else np.nan
            if on_peak and is_alone:
                shift, width = off, min(max(peaks[nearest, 2], 0.5 * known[0, 1]), 3 * known[0, 1])
        if abs(off) <= reach:
            peaks[nearest, 1] = 0
    for line in range(len(known)):
        centre, own_width = known[line, 0] + shift, width * known[line, 1] / known[0, 1]
        height = y[min(max(round(centre), 0), len(y) - 1)] - floor
        at = 3 * line
        theta[AREA + at] = height * own_width * (1.0 if on_peak or line else 0.3)
        theta[CENTRE + at], theta[LOG_WIDTH + at] = centre, math.log(own_width)
    for peak in range(len(peaks)):
        is_new = peaks[peak, 1] > 0
        for k in range(CENTRE, AREA + 3 * count, 3):  # noise can split the top of a wide line
            is_new &= abs(peaks[peak, 0] - theta[k]) > 0.6 * math.exp(theta[k + 1])
        if is_new and count < min(MOST_PROFILES, (len(y) - 4) // 3):
            at, count = 3 * count, count + 1
            theta[AREA + at] = (y[round(peaks[peak, 0])] - floor) * width
            theta[CENTRE + at], theta[LOG_WIDTH + at] = peaks[peak, 0], math.log(width)
    return theta, count, offset, on_peak


@compiled
def _peaks(y: Floats, noise: float) -> Floats:
    """(peaks, 3): the place, prominence and width of each maximum above the noise, most prominent first."""
    found, count, last = np.empty((len(y), 3)), 0, len(y) - 1
    for at in range(len(y)):
        if (at > 0 and y[at] <= y[at - 1]) or (at < last and y[at] < y[at + 1]):
            continue
        base, half_width = -np.inf, np.inf
        for step in (-1, 1):
            lowest, to = y[at], at + step
            while 0 <= to <= last and y[to] <= y[at]:
                lowest, to = min(lowest, y[to]), to + step
            if 0 <= to <= last:  # a side that only ends with the window says nothing of the base
                base = max(base, lowest)
        prominence = y[at] - max(base, y.min())
        if prominence < max(PEAK_SNR * noise, 0.004):
            continue
        place, half = float(at), (y[at] + y.min()) / 2
        if 0 < at < last:
            place += 0.5 * (y[at - 1] - y[at + 1]) / (y[at - 1] - 2 * y[at] + y[at + 1])
        for step in (-1, 1):
            to = at + step
            while 0 <= to <= last and half < y[to] <= y[at]:
                to += step
            if 0 <= to <= last:
                back = (half - y[to]) / (y[to - step] - y[to]) if y[to] <= half else 1.0
                half_width = min(half_width, abs(to - step * back - place))
        row, count = count, count + 1
        while row and found[row - 1, 1] < prominence:
            for column in range(3):
                found[row, column] = found[row - 1, column]
            row -= 1
        found[row, 0], found[row, 1], found[row, 2] = place, prominence, 2 * half_width
    return found[:count]


@compiled
def _shoulder(residual: Floats, noise: float, theta: Floats) -> int:
    """The point where a profile is most lacking, or -1."""
    best, height = -1, max(SHOULDER_SNR * noise, 0.01)
    for at in range(len(residual)):
        is_clear = residual[at] > height
        for k in range(CENTRE, len(theta), 3):
            is_clear &= abs(at - theta[k]) > 0.5 * math.exp(theta[k + 1])
        if is_clear:
            best, height = at, residual[at]
    return best


@compiled
def _settle(
    y: Floats, noise: float, known: Floats, on_peak: bool, theta: Floats
) -> tuple[Floats, Floats, Floats]:
    """Move `theta` to the best fit by Gauss-Newton steps of limited length.

    Returns the Jacobian (parameters, points), the Cholesky factor of the normal equations, and the residual.
    """
    size = len(theta)
    slopes, residual = np.empty((size, len(y))), np.empty(len(y))
    normal, step, start = np.empty((size, size)), np.empty(size), theta.copy()
    is_settled = False
    for turn in range(16):
        _evaluate(y, theta, slopes, residual)
        for j in range(size):
            step[j] = dot_of(slopes[j], residual)
            for k in range(j + 1):
                normal[j, k] = dot_of(slopes[j], slopes[k])
        variance = max(noise**2, dot_of(residual, residual) / _freedom(y, theta))
        _add_priors(normal, step, theta, start, known, on_peak, variance)
        _factorise(normal)
        if is_settled or turn == 15:
            break
        _solve(normal, step)
        longest = abs(step[SHARE])
        for k in range(CENTRE, size, 3):
            longest = max(longest, abs(step[k]) / math.exp(theta[k + 1]), abs(step[k + 1]))
        for k in range(size):
            theta[k] += step[k] * min(1.0, 0.4 / (longest + 1e-300))
        theta[SHARE] = min(max(theta[SHARE], -0.3), 1.0)
        for k in range(LOG_WIDTH, size, 3):
            theta[k] = min(max(theta[k], 0.0), math.log(len(y) / 2))
        is_settled = longest < 0.02
    return slopes, normal, residual


@compiled
def _freedom(y: Floats, theta: Floats) -> float:
    return max(len(y) - len(theta), len(y) / 3)


@compiled_loosely
def _evaluate(y: Floats, theta: Floats, slopes: Floats, residual: Floats) -> None:
    share = theta[SHARE]
    for at in range(len(y)):
        slopes[0, at], slopes[1, at], slopes[SHARE, at] = 1.0, at / len(y) - 0.5, 0.0
        residual[at] = y[at] - theta[0] - theta[1] * slopes[1, at]
    for k in range(AREA, len(theta), 3):
        area, centre, per_width = theta[k], theta[k + 1], math.exp(-theta[k + 2])
        for at in range(len(y)):
            x = (at - centre) * per_width
            gauss = math.sqrt(_GAUSS / math.pi) * per_width * math.exp(-_GAUSS * x * x) if x * x < 7 else 0.0
            damping = 1 / (1 + 4 * x * x)
            lorentz = 2 / math.pi * per_width * damping
            profile = gauss + share * (lorentz - gauss)
            fall = x * (2 * _GAUSS * (1 - share) * gauss + 8 * share * lorentz * damping)
            slopes[k, at], slopes[k + 1, at] = profile, area * fall * per_width
            slopes[k + 2, at] = area * (fall * x - profile)
            slopes[SHARE, at] += area * (lorentz - gauss)
            residual[at] -= area * profile


@compiled
def _add_priors(
    normal: Floats, step: Floats, theta: Floats, start: Floats, known: Floats, on_peak: bool, variance: float
) -> None:
    """These hold a faint line to its expected place and shape. A clear one overrules them."""
    _pull(normal, step, SHARE, -1, 0.1 - theta[SHARE], variance / 0.2**2)
    if theta[SHARE] >= 1 and step[SHARE] > 0:  # held at its bound, so that the other steps allow for that
        normal[SHARE, SHARE] *= 1e6
    _pull(normal, step, CENTRE, -1, known[0, 0] - theta[CENTRE], variance / (1.0 if on_peak else 0.15) ** 2)
    _pull(normal, step, LOG_WIDTH, -1, math.log(known[0, 1]) - theta[LOG_WIDTH], variance / 0.3**2)
    for line in range(1, (len(theta) - AREA) // 3):
        centre, width, wider, leeway = CENTRE + 3 * line, LOG_WIDTH + 3 * line, 0.0, 0.15
        if line < len(known):
            apart, wider = known[line, 0] - known[0, 0], math.log(known[line, 1] / known[0, 1])
            _pull(normal, step, centre, CENTRE, apart - theta[centre] + theta[CENTRE], variance / 0.1**2)
            if abs(apart) < known[0, 1]:  # so close, a width and an area can stand in for each other
                leeway = 0.02
        else:
            _pull(normal, step, centre, -1, start[centre] - theta[centre], variance / 0.5**2)
        _pull(normal, step, width, LOG_WIDTH, wider - theta[width] + theta[LOG_WIDTH], variance / leeway**2)


@compiled
def _pull(normal: Floats, step: Floats, k: int, other: int, short: float, weight: float) -> None:
    """Add the equation that parameter `k`, less an earlier `other` unless that is -1, grows by `short`."""
    normal[k, k] += weight
    step[k] += weight * short
    if other >= 0:
        normal[other, other] += weight
        normal[k, other] -= weight
        step[other] -= weight * short


@compiled
def _factorise(normal: Floats) -> None:
    """Cholesky's, in the lower triangle. LAPACK's would raise where two profiles coincide."""
    for j in range(len(normal)):
        for k in range(j + 1):
            rest = normal[j, k]
            for m in range(k):
                rest -= normal[j, m] * normal[k, m]
            normal[j, k] = rest / normal[k, k] if k < j else math.sqrt(max(rest, 1e-9 * normal[j, j], 1e-30))


@compiled
def _solve(factor: Floats, values: Floats) -> None:
    for j in range(len(values)):
        for k in range(j):
            values[j] -= factor[j, k] * values[k]
        values[j] /= factor[j, j]
    for j in range(len(values) - 1, -1, -1):
        values[j] /= factor[j, j]
        for k in range(j):
            values[k] -= factor[j, k] * values[j]
