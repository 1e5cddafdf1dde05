"""Fitting a small network of tanh units by L-BFGS.

The loss, the start and the limits are those of scikit-learn's `MLPRegressor`. A comparison fits a thousand
such networks to a few spectra each, where that class spends nearly all its time in Python.

A layer is (inputs + 1, units): its weights, and then a row of biases. `parameters` holds all layers, flat.
"""

from itertools import pairwise

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.kernels.compiled import compiled_loosely
from shotline.kernels.vector import as_floats, decay, dot_of
from shotline.models.regression.heads import HIDDEN_UNITS

MAX_STEPS = 200
MEMORY = 10
"""So many past steps give L-BFGS its estimate of the curvature."""
FLAT = 1e-4
"""A fit ends once no derivative of the loss is larger."""
SUFFICIENT = 1e-4
"""A step must lower the loss by this share of what its slope promises."""
SHORTEST = 1e-10
_START = np.random.RandomState(0).uniform(-1, 1, 1_000)


def fit_perceptron(x: Floats, y: Floats, penalty: float) -> list[Floats]:
    """The layers that fit y (rows,) from x (rows, up to ten inputs), with a penalty on squared weights."""
    sizes = [x.shape[1], *HIDDEN_UNITS, 1]
    shapes = [(inputs + 1, units) for inputs, units in pairwise(sizes)]
    counts = [rows * units for rows, units in shapes]
    reach = [np.sqrt(6 / (inputs + units)) for inputs, units in pairwise(sizes)]  # Glorot and Bengio 2010
    parameters = np.repeat(reach, counts) * _START[: sum(counts)]
    signals, errors = np.zeros((2, sum(sizes), len(x)))
    signals[: sizes[0]] = x.T
    network = np.array(sizes), signals, errors, as_floats(y), float(penalty)
    _minimise(parameters, *network)
    layers = np.split(parameters, np.cumsum(counts[:-1]))
    return [layer.reshape(shape) for layer, shape in zip(layers, shapes, strict=True)]


@compiled_loosely
def _add(total: Floats, factor: float, values: Floats) -> None:
    for i in range(len(total)):
        total[i] += factor * values[i]


@compiled_loosely
def _tanh(values: Floats) -> None:
    """In place, and with vector instructions, which numba's own lacks."""
    for i in range(len(values)):
        values[i] = min(-2 * values[i], 700.0)
    decay(values)
    for i in range(len(values)):
        values[i] = 2 / (1 + values[i]) - 1


@compiled_loosely
def _forward(parameters: Floats, sizes: Indices, signals: Floats) -> None:
    """`signals` is (inputs and units, rows), layer by layer. All but the inputs are filled in."""
    rows, at, first = signals.shape[1], 0, 0
    for layer in range(len(sizes) - 1):
        inputs, units = sizes[layer], sizes[layer + 1]
        for unit in range(units):
            total = signals[first + inputs + unit]
            for row in range(rows):
                total[row] = parameters[at + inputs * units + unit]
            for source in range(inputs):
                _add(total, parameters[at + source * units + unit], signals[first + source])
        at, first = at + (inputs + 1) * units, first + inputs
        if layer < len(sizes) - 2:
            _tanh(signals[first : first + units].reshape(-1))


@compiled_loosely
def _loss(
    parameters: Floats,
    gradient: Floats,
    sizes: Indices,
    signals: Floats,
    errors: Floats,
    y: Floats,
    penalty: float,
) -> float:
    """Half the squared errors and penalised weights, over the rows. Back-propagation fills in `gradient`."""
    _forward(parameters, sizes, signals)
    rows, at, first = len(y), len(parameters), len(signals) - 1
    errors.fill(0.0)
    for row in range(rows):
        errors[first, row] = signals[first, row] - y[row]
    squares = dot_of(errors[first], errors[first])
    for layer in range(len(sizes) - 2, -1, -1):
        inputs, units = sizes[layer], sizes[layer + 1]
        at, first = at - (inputs + 1) * units, first - inputs
        for unit in range(units):
            error, total = errors[first + inputs + unit], 0.0
            for row in range(rows):
                if layer < len(sizes) - 2:
                    error[row] *= 1 - signals[first + inputs + unit, row] ** 2
                total += error[row]
            gradient[at + inputs * units + unit] = total / rows
            for source in range(inputs):
                place = at + source * units + unit
                weight = parameters[place]
                gradient[place] = (dot_of(error, signals[first + source]) + penalty * weight) / rows
                squares += penalty * weight**2
                if layer:
                    _add(errors[first + source], weight, error)
    return squares / rows / 2


@compiled_loosely
def _minimise(
    parameters: Floats, sizes: Indices, signals: Floats, errors: Floats, y: Floats, penalty: float
) -> None:
    """Nocedal and Wright, Numerical Optimization, algorithms 7.4 and 7.5, with a backtracking search."""
    size, known = len(parameters), 0
    moves, changes = np.zeros((MEMORY + 1, size)), np.zeros((MEMORY + 1, size))
    gradient, curvatures, shares = np.zeros(size), np.zeros(MEMORY + 1), np.zeros(MEMORY + 1)
    loss = _loss(parameters, gradient, sizes, signals, errors, y, penalty)
    scale = 1 / np.sqrt(dot_of(gradient, gradient))
    for _ in range(MAX_STEPS):
        steepest = 0.0
        move, change = moves[known % (MEMORY + 1)], changes[known % (MEMORY + 1)]
        for i in range(size):
            steepest = max(steepest, abs(gradient[i]))
            move[i] = change[i] = -gradient[i]
        if steepest <= FLAT:
            return
        for step in range(known - 1, max(known - MEMORY, 0) - 1, -1):
            past = step % (MEMORY + 1)
            shares[past] = dot_of(moves[past], move) / curvatures[past]
            _add(move, -shares[past], changes[past])
        _add(move, scale - 1, move)
        for step in range(max(known - MEMORY, 0), known):
            past = step % (MEMORY + 1)
            _add(move, shares[past] - dot_of(changes[past], move) / curvatures[past], moves[past])

        before, slope = loss, dot_of(gradient, move)
        _add(parameters, 1.0, move)
        while True:
            loss = _loss(parameters, gradient, sizes, signals, errors, y, penalty)
            if loss <= before + SUFFICIENT * slope:
                break
            if not slope < -SHORTEST:
                return
            _add(move, -0.5, move)
            _add(parameters, -1.0, move)
            slope /= 2
        _add(change, 1.0, gradient)
        curvature = dot_of(move, change)
        if curvature > 0:
            curvatures[known % (MEMORY + 1)] = curvature
            scale, known = curvature / dot_of(change, change), known + 1
