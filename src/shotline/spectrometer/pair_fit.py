"""A channel's polynomial through the peaks that a user has named."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.polynomial import Polynomial
from numpy.polynomial.chebyshev import chebvander

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.instruments.description import Channel
from shotline.spectrometer.centroids import find_centroids
from shotline.spectrometer.pairs import Pair

SNAP_PX = 3.0
"""A pair takes the nearest peak within so many pixels, or within half the width of a broader one."""
TOLERANCE_PX = 1.0
"""Pairs agree if each is within so many pixels of the fit, or within a quarter of a broader line's width."""
MOST_MAGNIFICATION = 15.0
"""The factor by which a fit may magnify the errors of its pairs, anywhere in the channel."""
MOST_DISPERSION_RATIO = 3.0
_PAIRS_FOR_DEGREE = (2, 3, 6, 10)


@dataclass(frozen=True, eq=False)
class PairFit:
    """The `channel` on its new axis, and for each of the `pairs` its peak's active `pixel` (pairs,)."""

    channel: Channel
    pairs: list[Pair]
    pixel: Floats
    tolerance_px: float

    @property
    def line_nm(self) -> Floats:
        return np.array([pair.line_nm for pair in self.pairs])


def fit_pairs(channel: Channel, counts: Floats, places: Mapping[Pair, float]) -> PairFit:
    """Fit `channel` to pairs at these `places` in `counts` (active pixels,), or say what is wrong."""
    if len(places) < 2:
        raise InputError(f"{channel.name}: found 1 pair, expected 2 or more")
    pairs = sorted(places, key=places.__getitem__)
    pixel, fwhm_px = _snap(counts, {pair: places[pair] for pair in pairs})
    line_nm, tolerance_px = np.array([pair.line_nm for pair in pairs]), max(TOLERANCE_PX, fwhm_px / 4)
    if not (np.isfinite(line_nm).all() and np.ptp(line_nm)):
        raise InputError(f"{channel.name}: expected pairs of different, finite wavelengths")
    if not (degree := _degree(pixel, len(counts))):
        raise InputError(
            f"{channel.name}: the pairs span {np.ptp(pixel):.0f} of its {len(counts)} pixels, too few to "
            "extrapolate from. Add a pair farther off, or narrow the channel's `active` pixels"
        )
    if _misfit_px(pixel, line_nm, degree) > tolerance_px:
        raise InputError(f"{channel.name}: {_contradiction(pairs, pixel, line_nm, degree, tolerance_px)}")
    polynomial = Polynomial.fit(pixel + channel.span.start, line_nm, degree).convert()
    terms = tuple(map(float, polynomial.coef))
    if fault := channel.polynomial_fault(terms, MOST_DISPERSION_RATIO):
        raise InputError(f"{channel.name}: the axis through these pairs {fault}. Check them, or add more")
    fitted = Channel(**channel.model_dump() | {"polynomial_nm": terms, "table_nm": None})
    return PairFit(fitted, pairs, pixel, tolerance_px)


def _snap(counts: Floats, places: Mapping[Pair, float]) -> tuple[Floats, float]:
    """The centroid (pairs,) of each pair's peak, and the usual width of those peaks."""
    peaks, taken = find_centroids(counts), dict[int, Pair]()
    for pair, place in places.items():
        off_px = peaks.pixel - place
        near = np.flatnonzero(np.abs(off_px) <= np.maximum(SNAP_PX, peaks.fwhm_px / 2))
        if not len(near):
            fault = f"pair {pair}: found no peak within {SNAP_PX:g} pixels"
            if len(off_px):
                fault += f". The nearest is at {pair.pixel + min(off_px, key=abs):.0f}"
            raise InputError(fault)
        if (at := int(near[np.abs(off_px[near]).argmin()])) in taken:
            raise InputError(f"pairs {taken[at]} and {pair} are on the same peak, expected one for each")
        taken[at] = pair
    return peaks.pixel[list(taken)], float(np.median(peaks.fwhm_px[list(taken)]))


def _degree(pixel: Floats, count: int) -> int:
    """The highest that so many pairs allow and that stays steady over all `count` pixels. 0 if none does."""
    for degree in range(int(np.searchsorted(_PAIRS_FOR_DEGREE, len(pixel), side="right")), 0, -1):
        inverse = np.linalg.pinv(chebvander(2 * pixel / (count - 1) - 1, degree))
        weights = chebvander(np.linspace(-1, 1, 50), degree) @ inverse
        if np.linalg.norm(weights, axis=1).max() <= MOST_MAGNIFICATION:
            return degree
    return 0


def _misfit_px(pixel: Floats, line_nm: Floats, degree: int) -> float:
    residual_nm = Polynomial.fit(pixel, line_nm, degree)(pixel) - line_nm
    return float(np.abs(residual_nm).max() * np.ptp(pixel) / max(np.ptp(line_nm), 1e-9))


def _contradiction(
    pairs: list[Pair], pixel: Floats, line_nm: Floats, degree: int, tolerance_px: float
) -> str:
    """A pair is blamed if the others agree without it, and are more than their polynomial has terms."""
    suspects = []
    if lower := min(degree, len(pairs) - 3):
        for at in range(len(pairs)):
            others = np.delete(pixel, at), np.delete(line_nm, at)
            if (misfit_px := _misfit_px(*others, lower)) <= tolerance_px:
                suspects.append((misfit_px, at, Polynomial.fit(*others, lower)(pixel[at])))
    if suspects:
        best_px, at, expected_nm = min(suspects)
        rivals = [str(pairs[other]) for px, other, _ in suspects if other != at and px < 2 * best_px + 0.1]
        doubt = f" (or else {' or '.join(rivals[:3])} is wrong)" if rivals else ""
        return f"pair {pairs[at]} contradicts the others, which put {expected_nm:.2f} nm there{doubt}"
    return (
        f"the pairs miss a polynomial of degree {degree} by {_misfit_px(pixel, line_nm, degree):.1f} pixels, "
        f"expected at most {tolerance_px:.1f}, and no single one is to blame. "
        "Check them, or add more across the channel"
    )
