"""What turns a regression's linear scores (shots, outputs × scores) into its outputs (shots, outputs)."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

import numpy as np

from shotline.arrays import Floats

Head = Literal["linear", "network", "blend"]
HIDDEN_UNITS = (12, 8, 4)


def _network(scores: Floats, arrays: Mapping[str, Floats]) -> Floats:
    """Summed without BLAS, whose order would depend on the number of shots."""
    layer = scores.reshape(len(scores), -1, HIDDEN_UNITS[0])
    for n in range(len(HIDDEN_UNITS)):
        layer = (np.tanh(layer)[:, :, None] * arrays[f"weights_{n}"]).sum(axis=3) + arrays[f"biases_{n}"]
    return np.ascontiguousarray(layer[:, :, 0])


def _blend(scores: Floats, arrays: Mapping[str, Floats]) -> Floats:
    """The full-range model's value picks the low, middle or high one, or between two knots a mixture."""
    full, low, middle, high = np.moveaxis(scores.reshape(len(scores), -1, 4), 2, 0)
    first, second, third, fourth = arrays["knots"].T
    past_low = np.clip((full - first) / np.maximum(second - first, 1e-100), 0, 1)
    past_middle = np.clip((full - third) / np.maximum(fourth - third, 1e-100), 0, 1)
    return np.ascontiguousarray((1 - past_low) * low + (past_low - past_middle) * middle + past_middle * high)


@dataclass(frozen=True)
class Form:
    """How many scores an output takes, and the shape of each array after its first axis, the outputs."""

    scores: int
    apply: Callable[[Floats, Mapping[str, Floats]], Floats]
    shapes: dict[str, tuple[int, ...]] = field(default_factory=dict)


_LAYERS = list(enumerate(pairwise((*HIDDEN_UNITS, 1))))
HEADS: dict[Head, Form] = {
    "linear": Form(1, lambda scores, _: scores),
    "network": Form(
        HIDDEN_UNITS[0],
        _network,
        {f"weights_{n}": (after, before) for n, (before, after) in _LAYERS}
        | {f"biases_{n}": (after,) for n, (_, after) in _LAYERS},
    ),
    "blend": Form(4, _blend, {"knots": (4,)}),
}
