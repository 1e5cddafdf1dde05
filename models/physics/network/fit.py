"""Fitting the network to draws from its physics model.

The loop is written out because scikit-learn's networks have no loss for quantiles or for shares of a whole.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from scipy.linalg import block_diag

from shotline.arrays import Floats, Indices, Mask, runs_of
from shotline.kernels.compiled import compiled
from shotline.models.physics.cooling import part_areas
from shotline.models.physics.discrepancy import Discrepancy
from shotline.models.physics.line_groups import LASER_NM, LineGroups
from shotline.models.physics.network.draws import Simulation
from shotline.models.physics.network.forward import Network, Singles, fill_features, fill_inputs
from shotline.models.physics.network.intervals import TAIL, Adjustment
from shotline.models.physics.priors import AIR
from shotline.models.plasma.atomic import STAGES
from shotline.threads import THREADS

DRAWS = 300_000
CHUNK = 4_096
HIDDEN_UNITS = 128, 64
EPOCHS = 4
BATCH = 256
LEARNING_RATE = 1.5e-3
WEIGHT_DECAY = 0.1
WHITENING_FLOOR = 0.2
"""Directions in which the features vary less than this are not stretched further."""
MOST_STRAY = 0.5
CORNER = 0.3
"""The loss of a square root turns from quadratic to linear at this error."""


class Examples(NamedTuple):
    """The network's inputs (draws, inputs), the true roots (draws, constituents), and which are foreign."""

    inputs: Singles
    roots: Singles
    foreign: Mask


def train_network(
    simulation: Simulation,
    groups: LineGroups,
    blocks: Discrepancy,
    draws: int,
    advance: Callable[[float], None],
) -> Network:
    """`advance` is told each share of the work as it is done. The result depends on nothing else."""
    light, pilot = _light_of_constituents(blocks), simulation.draw(2 * CHUNK, seed=0)
    usual = _features(pilot.levels[~pilot.foreign & ~pilot.censored.any(axis=1)])
    centre, (variances, axes) = usual.mean(axis=0), np.linalg.eigh(np.cov(usual.T))
    precision, chunks = axes / (variances + 1e-3) @ axes.T, -(-draws // CHUNK)

    whitening = block_diag(axes / np.sqrt(variances + WHITENING_FLOOR) @ axes.T, np.eye(len(light)))
    whitening = whitening.astype(np.float32)

    def batches_of(seed: int) -> list[Examples]:
        drawn = simulation.draw(CHUNK, seed)
        inputs = _inputs(_features(drawn.levels), drawn.censored, centre, precision, light) @ whitening
        whole = inputs, np.sqrt(drawn.percent).astype(np.float32), drawn.foreign
        advance(0.4 / chunks)
        return list(map(Examples, *(np.split(each, CHUNK // BATCH) for each in whole)))

    with ThreadPoolExecutor(THREADS) as threads:
        batches = list(chain.from_iterable(threads.map(batches_of, range(1, chunks + 1))))
    first, second, third = _descend(batches, lambda share: advance(0.6 * share))
    first[:-1] = whitening @ first[:-1]
    prior_ends = np.quantile(np.sqrt(pilot.percent), (TAIL, 1 - TAIL), axis=0)
    no_lines = np.tile([0.0, 0.0, 1.0], (len(light), 1))
    unadjusted = no_lines, np.array(Adjustment(stretch=1, blur=0.0)), np.zeros(len(light))
    places = groups.windows, _expected_runs(groups, blocks), np.array([MOST_STRAY])
    return Network(*places, centre, precision, light, first, second, third, prior_ends, *unadjusted)


def _expected_runs(groups: LineGroups, blocks: Discrepancy) -> Indices:
    """(runs, 2): the points of the laser's lines, and of the groups that no minor bystander leads."""
    table, element_set = blocks.table, blocks.element_set
    minor = np.array(
        [symbol in element_set.bystanders and symbol not in AIR for symbol in element_set.symbols]
    )
    light = part_areas(table, element_set.typical[None])[0] * np.where(
        minor[table.part_species // STAGES], -1, 1
    )
    expected = np.abs(np.subtract.outer(groups.wavelength_nm, LASER_NM)).min(axis=1) < 1
    for first, end in groups.windows[np.bincount(table.part_group, light, len(groups.windows)) >= 0]:
        expected[first:end] = True
    runs = [(first, last + 1) for first, last in runs_of(expected)]
    return np.array(runs, np.intp).reshape(-1, 2)


def _light_of_constituents(blocks: Discrepancy) -> Floats:
    """(constituents, groups): the root of each one's light in the groups that it leads when it is a major."""
    table, count = blocks.table, len(blocks.element_set.constituents)
    unknowns = np.tile(blocks.element_set.typical, (count, 1))
    unknowns[:, blocks.amounts] = np.where(np.eye(count), np.log(0.5), unknowns[:, blocks.amounts])
    light = np.zeros((count, len(table.photon_ev)))
    for at, parts in enumerate(part_areas(table, unknowns)):
        own = np.bincount(table.part_group, parts * (table.part_species // STAGES == at), light.shape[1])
        light[at] = np.sqrt(own) * (own > 0.5 * np.bincount(table.part_group, parts, light.shape[1]))
    return np.asarray(light / np.maximum(light.sum(axis=1, keepdims=True), 1e-300))


@compiled
def _features(levels: Floats) -> Floats:
    features = np.empty(levels.shape)
    for row in range(len(levels)):
        fill_features(levels[row], features[row])
    return features


@compiled
def _inputs(features: Floats, censored: Mask, centre: Floats, precision: Floats, light: Floats) -> Singles:
    inputs = np.empty((len(features), len(centre) + len(light)), np.float32)
    for row in range(len(features)):
        fill_inputs(features[row], censored[row], centre, precision, light, inputs[row])
    return inputs


def _descend(batches: list[Examples], advance: Callable[[float], None]) -> list[Singles]:
    """The layers, by AdamW with a rate that rises briefly and then falls to zero."""
    rng, (inputs, roots, _) = np.random.default_rng(0), batches[0]
    count, steps = roots.shape[1], EPOCHS * len(batches)
    sizes = pairwise((inputs.shape[1], *HIDDEN_UNITS, 3 * count + 1))
    layers = [rng.normal(0, before**-0.5, (before + 1, after)).astype(np.float32) for before, after in sizes]
    layers[-1] *= 0.1
    layers[-1][-1, :count] = np.log(roots.mean(axis=0))
    moments = [(np.zeros_like(layer), np.zeros_like(layer)) for layer in layers]
    for step in range(steps):
        rate = LEARNING_RATE * min((step + 1) / 40, 1, 1.6 * (1 - step / steps))
        gradients = _gradients(layers, *batches[step % len(batches)])
        for layer, gradient, (mean, square) in zip(layers, gradients, moments, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            layer[:-1] *= 1 - rate * WEIGHT_DECAY
            layer -= rate * (1 - 0.99 ** (step + 1)) ** 0.5 * mean / (np.sqrt(square) + 1e-8)
        advance(1 / steps)
    return layers


def _gradients(layers: list[Singles], inputs: Singles, roots: Singles, foreign: Mask) -> list[Singles]:
    """Of a batch's mean loss, by back-propagation."""
    activations, slopes = [inputs], []
    for layer in layers[:-1]:
        activations.append(activations[-1] @ layer[:-1])
        slopes.append(_bend(activations[-1], layer[-1]))
    errors = _loss_gradient(activations[-1] @ layers[-1][:-1] + layers[-1][-1], roots, foreign) / len(inputs)
    gradients = []
    for layer, activation in zip(layers[::-1], activations[::-1], strict=True):
        gradients.append(np.vstack([activation.T @ errors, errors.sum(axis=0)]))
        if slopes:
            errors = errors @ layer[:-1].T * slopes.pop()
    return gradients[::-1]


@compiled
def _bend(values: Singles, biases: Singles) -> Singles:
    """Add the biases to `values` (rows, units) and apply the network's rectifier. Returns its slopes."""
    slopes = np.empty_like(values)
    for row in range(len(values)):
        for unit in range(len(biases)):
            value = values[row, unit] + biases[unit]
            root = np.sqrt(value * value + np.float32(1))
            values[row, unit] = (value + root - np.float32(1)) * np.float32(0.5)
            slopes[row, unit] = (value + root) / (root + root)
    return slopes


def _loss_gradient(outputs: Singles, roots: Singles, foreign: Mask) -> Singles:
    """Huber's loss on the roots, the pinball loss on the intervals' ends, and the logistic on `foreign`."""
    count = roots.shape[1]
    logs, below, above, odds = np.split(outputs, [count, 2 * count, 3 * count], axis=1)
    found = np.exp(logs - logs.max(axis=1, keepdims=True))
    found *= 10 / np.linalg.norm(found, axis=1, keepdims=True)
    error = found - roots
    by_logs = error / np.sqrt(error**2 + CORNER**2) * found
    by_logs -= found**2 * by_logs.sum(axis=1, keepdims=True) / 100
    by_ends = [2 * (TAIL - (side * error > np.exp(end))) for side, end in ((1, below), (-1, above))]
    by_odds = (1 + np.tanh(odds / 2)) / 2 - foreign[:, None]
    gradient = np.hstack([np.hstack([by_logs, *by_ends]) * ~foreign[:, None], by_odds], dtype=np.float32)
    return np.asarray(gradient)
