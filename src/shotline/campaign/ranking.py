"""Bursts ranked by novelty, with what sets each apart."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from shotline.arrays import Floats
from shotline.campaign.contrast import Contrast, contrast, shares_of
from shotline.campaign.targets import Point
from shotline.daemon.pipeline.novelty import novelty_among
from shotline.models.identification.identifier import Identifier

LEAST_BURSTS = 3
MOST_EXPLAINED = 25
MOST_COMPARED = 200
MOST_OF_A_TARGET = 2
"""A target's further bursts wait behind the other targets, or one raster would fill the list."""
SURFACE_MARGIN = 1.5
"""How many times farther from the usual a burst's first shots must lie than its mean, to be the cause."""


class Novel(NamedTuple):
    """`contrast` is against the median burst. `at_surface` says that it is that of the first shots."""

    point: Point
    novelty: float
    contrast: Contrast
    at_surface: bool


def most_novel(
    points: Sequence[Point], signatures: Sequence[bytes | None], spectra: Floats, identifier: Identifier
) -> tuple[list[float | None], list[Novel]]:
    """Each point's novelty among these, and the most novel first.

    `spectra` (bursts, 2, points) are each burst's mean, and that of its first shots.
    """
    if len(points) < LEAST_BURSTS:
        return [None] * len(points), []
    novelties = novelty_among(signatures, [point.result["target"] for point in points])
    scored = sorted(
        ((each, row) for row, each in enumerate(novelties) if each is not None), key=lambda each: -each[0]
    )
    listed, first, further = Counter[str](), [], []
    for novelty, row in scored:
        listed[target := points[row].result["target"]] += 1
        if listed[target] <= MOST_OF_A_TARGET:
            first.append((novelty, row))
        else:
            further.append((novelty, row))
    usual = np.median(shares_of(spectra[:: len(spectra) // MOST_COMPARED + 1]), axis=0)
    ranked = []
    for novelty, row in sorted([*first, *further][:MOST_EXPLAINED], key=lambda each: -each[0]):
        own = shares_of(spectra[row])
        of_mean, of_surface = np.linalg.norm(np.sqrt(own) - np.sqrt(shares_of(usual)), axis=1)
        at_surface = bool(points[row].layer and of_surface > SURFACE_MARGIN * of_mean)
        part = 1 if at_surface else 0
        ranked.append(Novel(points[row], novelty, contrast(identifier, own[part], usual[part]), at_surface))
    return novelties, ranked
