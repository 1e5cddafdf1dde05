"""The first look at a read-out: its active pixels, saturation and the dark."""

import numpy as np
from numpy.typing import NDArray

from shotline.arrays import Floats, Indices
from shotline.kernels.compiled import compiled


@compiled
def subtract_dark(
    frames: Floats,
    starts: Indices,
    dark: Floats,
    dark_starts: Indices,
    edges: Indices,
    limit: Floats,
    counts: Floats,
    saturated: NDArray[np.bool_],
) -> None:
    """Fill `counts` (shots, active pixels) with `frames` less `dark`, and set `saturated` (shots,).

    Each channel's active pixels begin at `starts` in a frame, at `dark_starts` in the dark, and at `edges` in
    the result. A shot is saturated if it or the dark reaches `limit` (active pixels,) anywhere.
    """
    for shot in range(len(frames)):
        reached = False
        for channel in range(len(starts)):
            frame, background = frames[shot, starts[channel] :], dark[dark_starts[channel] :]
            result, ceiling = counts[shot, edges[channel] : edges[channel + 1]], limit[edges[channel] :]
            for at in range(len(result)):
                result[at] = frame[at] - background[at]
                reached |= (frame[at] >= ceiling[at]) | (background[at] >= ceiling[at])
        saturated[shot] = reached
