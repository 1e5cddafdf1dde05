"""The network that gives every shot a composition with intervals, as it runs."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shotline.arrays import Floats, Indices, Mask
from shotline.kernels.compiled import compiled, compiled_loosely
from shotline.kernels.vector import any_of, dot_of, mean_of, sum_of
from shotline.models.physics.network.intervals import ends

Singles = NDArray[np.float32]

KNEE = 0.3
"""Features turn from linear to logarithmic at this share of the groups' usual level."""
MOST_CENSORED = 0.5
"""Of the groups. Past this a spectrum is too saturated."""
BLIND = 0.97
"""A constituent is unconstrained when this share of its light is saturated,"""
VAGUE = 0.8
"""or when its interval covers this share of the prior's, on the scale of square roots."""
MOST_UNKNOWN_PERCENT = 50
"""Past this the other constituents are shares of a total that is not known, and are withheld too."""
FOREIGN, UNCONSTRAINED, TOO_SATURATED = 1, 2, 4


class Network(NamedTuple):
    """Its inputs are a feature for each group, and for each constituent the share of its light that is lost.

    Its outputs are three for each constituent, and the log odds that the spectrum is of something else.
    The three give the square root of its percentage, and the distances from that to its interval's ends.

    Attributes:
        windows: (groups, 2), those of the line groups.
        expected: (runs, 2), where the constituents, the air and the laser shine.
        most_stray: (1,), the `stray_share` past which a spectrum is of something else.
        centre, precision: (groups,) and (groups, groups), of the features in training.
        light: (constituents, groups), where each one's light is. A row sums to 1, or to 0 if it has none.
        first, second, third: the layers (inputs + 1, outputs), with their biases in the last row.
        prior_ends: (2, constituents), of the prior's 90% intervals, on the scale of square roots.
        correction: (constituents, 3), each one's line from `residuals.fit_line`.
        adjustment: (3,), the fields of an `intervals.Adjustment`.
        shot_scatter: (constituents,), how far nine in ten of a standard's shots lay from their mean.
    """

    windows: Indices
    expected: Indices
    most_stray: Floats
    centre: Floats
    precision: Floats
    light: Floats
    first: Singles
    second: Singles
    third: Singles
    prior_ends: Floats
    correction: Floats
    adjustment: Floats
    shot_scatter: Floats


@compiled
def fill_features(levels: Floats, features: Floats) -> None:
    """From each group's mean intensity (groups,), on any scale. All are NaN if there is no light."""
    roots = 0.0
    for value in levels:
        roots += math.sqrt(abs(value))
    per_knee = (len(levels) / roots) ** 2 / KNEE
    for group in range(len(levels)):
        ratio = abs(levels[group] * per_knee)  # math.asinh is several times slower than this
        features[group] = math.copysign(math.log(ratio + math.sqrt(ratio * ratio + 1)), levels[group])


@compiled
def fill_inputs(
    features: Floats, censored: Mask, centre: Floats, precision: Floats, light: Floats, inputs: Singles
) -> None:
    """A saturated group takes the value that the others predict, unless its own lower bound is above that."""
    groups = len(features)
    for group in range(groups):
        inputs[group] = features[group] - centre[group]
    for at in range(groups, len(inputs)):
        inputs[at] = 0
    if not any_of(censored):
        return
    lost, seen, count = np.empty(groups, np.intp), np.empty(groups), 0
    for group in range(groups):
        lost[count], seen[group] = group, 0.0 if censored[group] else features[group] - centre[group]
        count += censored[group]
    system = np.empty((count, count + 1))
    for row in range(count):
        system[row, -1] = -dot_of(precision[lost[row]], seen)
        for column in range(count):
            system[row, column] = precision[lost[row], lost[column]]
    _eliminate(system)
    for row in range(count):
        group = lost[row]
        inputs[group] = max(np.float64(inputs[group]), system[row, -1] / system[row, row])
        for constituent in range(len(light)):
            inputs[groups + constituent] += light[constituent, group]


@compiled
def _eliminate(system: Floats) -> None:
    """Gauss-Jordan on a positive definite matrix with one more column. LAPACK's call alone takes longer."""
    for pivot in range(len(system)):
        for row in range(len(system)):
            if row != pivot:
                factor = system[row, pivot] / system[pivot, pivot]
                for column in range(pivot, system.shape[1]):
                    system[row, np.uintp(column)] -= factor * system[pivot, np.uintp(column)]


@compiled_loosely
def _layer(inputs: Singles, weights: Singles, bent: bool) -> Singles:
    """Four inputs at a time, so that each output is loaded and stored a quarter as often."""
    outputs, whole = np.empty(weights.shape[1], np.float32), len(inputs) // 4 * 4
    for unit in range(len(outputs)):
        outputs[unit] = weights[len(inputs), unit]
    for at in range(0, whole, 4):
        a, b, c, d = inputs[at], inputs[at + 1], inputs[at + 2], inputs[at + 3]
        first, second, third, fourth = weights[at], weights[at + 1], weights[at + 2], weights[at + 3]
        for unit in range(len(outputs)):
            outputs[unit] += a * first[unit] + b * second[unit] + c * third[unit] + d * fourth[unit]
    for at in range(whole, len(inputs)):
        for unit in range(len(outputs)):
            outputs[unit] += inputs[at] * weights[at, unit]
    for unit in range(len(outputs) if bent else 0):  # a rectifier with a round corner
        value = outputs[unit]
        outputs[unit] = (value + np.sqrt(value * value + np.float32(1)) - np.float32(1)) * np.float32(0.5)
    return outputs


@compiled
def _fill_roots(logs: Singles, correction: Floats, roots: Floats) -> None:
    """The square roots of percentages that sum to 100. A correction fades out below the lowest standard."""
    top = logs[0]
    for at in range(len(logs)):
        top = max(top, logs[at])
    for at in range(len(roots)):
        roots[at] = math.exp(logs[at] - top)
    scale = 10 / math.sqrt(dot_of(roots, roots))
    for at in range(len(roots)):
        root, offset, slope, least = (
            roots[at] * scale,
            correction[at, 0],
            correction[at, 1],
            correction[at, 2],
        )
        roots[at] = max(root + (offset + slope * root) * min(root / least, 1.0), 0.0)
    scale = 10 / math.sqrt(dot_of(roots, roots))
    for at in range(len(roots)):
        roots[at] *= scale


@compiled
def is_vague(low: float, high: float, prior_ends: Floats) -> bool:
    """Whether an interval is little more than the prior's (2,)."""
    return bool(min(high, prior_ends[1]) - max(low, prior_ends[0]) > VAGUE * (prior_ends[1] - prior_ends[0]))


@compiled
def stray_share(spectrum: Floats, expected: Indices) -> float:
    """The share of a spectrum's sum of squares, and so of its tall lines, outside these runs (runs, 2)."""
    inside = 0.0
    for run in range(len(expected)):
        points = spectrum[expected[run, 0] : expected[run, 1]]
        inside += dot_of(points, points)
    return 1 - inside / dot_of(spectrum, spectrum)


@compiled
def _fill_levels(spectrum: Floats, saturated: Mask, windows: Indices, levels: Floats, censored: Mask) -> int:
    """Each group's mean intensity, and whether it is lost. Returns how many are. `saturated` may be empty."""
    lost = 0
    for group in range(len(windows)):
        first, end = windows[group, 0], windows[group, 1]
        levels[group] = mean_of(spectrum[first:end])
        full = len(saturated) > 0 and any_of(saturated[first:end])
        censored[group] = full or levels[group] == 0  # only pixels that were blanked are exactly zero
        lost += censored[group]
    return lost


@compiled
def _withhold(found: Floats, shot: int) -> None:
    for at in range(found.shape[2]):
        found[0, shot, at] = found[1, shot, at] = found[2, shot, at] = np.nan


@compiled
def run_network(
    arrays: tuple[Any, ...], spectra: Floats, saturated: Mask, of_burst: bool
) -> tuple[Floats, Indices]:
    """Values, low ends and high ends (3, spectra, constituents) in wt%, and each spectrum's flag bits.

    `arrays` is a `Network` as a plain tuple. `saturated` is shaped as `spectra`, or empty.
    """
    network = Network(*arrays)
    count, groups = network.light.shape
    found, bits = np.empty((3, len(spectra), count)), np.empty(len(spectra), np.intp)
    levels, features, censored = np.empty(groups), np.empty(groups), np.empty(groups, np.bool_)
    inputs, roots = np.empty(groups + count, np.float32), np.empty(count)
    for shot in range(len(spectra)):
        _withhold(found, shot)
        marks = saturated[shot] if len(saturated) else censored[:0]
        if _fill_levels(spectra[shot], marks, network.windows, levels, censored) > MOST_CENSORED * groups:
            bits[shot] = TOO_SATURATED * any_of(marks)
            continue
        fill_features(levels, features)
        fill_inputs(features, censored, network.centre, network.precision, network.light, inputs)
        hidden = _layer(_layer(inputs, network.first, True), network.second, True)
        outputs = _layer(hidden, network.third, False)
        strays = stray_share(spectra[shot], network.expected) > network.most_stray[0]
        bits[shot] = FOREIGN * (outputs[-1] > 0 or strays)

        _fill_roots(outputs[:count], network.correction, roots)
        unknown_percent = 0.0
        for at in range(count):
            root, below, above = roots[at], math.exp(outputs[count + at]), math.exp(outputs[2 * count + at])
            unseen = sum_of(network.light[at]) == 0 or inputs[groups + at] > BLIND
            vague = is_vague(root - below, root + above, network.prior_ends[:, at])
            if (unseen or vague) and bits[shot] != FOREIGN:
                bits[shot], unknown_percent = UNCONSTRAINED, unknown_percent + root**2
                continue
            scatter = 0.0 if of_burst else network.shot_scatter[at]
            low, high = ends(root, below, above, network.adjustment, scatter)
            found[0, shot, at], found[1, shot, at], found[2, shot, at] = min(root, 10.0) ** 2, low**2, high**2
        if unknown_percent > MOST_UNKNOWN_PERCENT:
            _withhold(found, shot)
    return found, bits
