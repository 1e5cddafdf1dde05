"""The lines of one burst: each shot's areas, and those of the mean with the scatter of its shots."""

import math
from collections.abc import Sequence

import numpy as np

from shotline.arrays import Floats, Mask
from shotline.models.lines.filters import (
    MISFIT_SD,
    NOISE_SD,
    OFFSET,
    ON_PEAK,
    POINT_NOISE,
    STEP_NM,
    add_areas,
    apply_filters,
    fit_filters,
    noise_near,
)
from shotline.models.lines.plan import LinePlan
from shotline.models.lines.readings import SEEN_SD, Readings, ratio_of

NEARBY_WIDTHS = 3.0
OWN_SHAPE = 0.12
"""A peak's misfit up to this share of its area is put down to its own shape, which repeats in every burst."""
LEAST_MISFIT = 0.1
"""This share of a misfit always counts, since the fitted shape itself varies from burst to burst."""
ERASED_SD = 2.5
"""Denoising takes up to so many of one shot's standard deviations from a faint line, in every shot."""
VOUCHING_ELEMENTS = 2
LEAST_SHOTS = 4
"""With fewer, their scatter tells little, and all of the misfit counts."""


def load_kernels(plan: LinePlan) -> None:
    """Compile or load them now, so that no shot waits for that."""
    spectrum, frame = np.zeros(len(plan.instrument.grid.pixel)), np.zeros(len(plan.instrument.active))
    LineMeter(plan, 0, calibrated=False).shot(spectrum, None, -1, frame, None)


class LineMeter:
    """Shots must come in their order. Each belongs to one of `groups` means, or to none.

    Args:
        calibrated: whether the frames have had their gain applied already.
    """

    def __init__(self, plan: LinePlan, groups: int, calibrated: bool) -> None:
        self._plan, self._names, self._gain = plan, list(plan.lines), 1.0 if calibrated else plan.gain
        self._filters, self._found = plan.filters.copy(), np.zeros((2, len(self._names)))
        self._erased_sd = ERASED_SD if plan.instrument.chain.denoise and not calibrated else 0.0
        row = {name: at for at, name in enumerate(self._names)}
        self._pairs = {name: (row[above], row[below]) for name, (above, below) in plan.ratios.items()}
        terms = [(at, at, 0.0, 0.0) for at in row.values()] + [(*pair, 0, 0) for pair in self._pairs.values()]
        self._sums = [np.array(terms) for _ in range(groups + 1)]

    def snapshot(self) -> list[bytes]:
        return [each.astype("<f8").tobytes() for each in (self._filters, *self._sums)]

    def restore(self, snapshot: Sequence[bytes]) -> None:
        for array, stored in zip((self._filters, *self._sums), snapshot, strict=True):
            array[:] = np.frombuffer(stored, "<f8").reshape(array.shape)

    def shot(
        self, spectrum: Floats, saturated: Mask | None, group: int, frame: Floats, dark: Floats | None
    ) -> Readings:
        """A clean `spectrum` (points,), whose `group` is -1 if it joins no mean.

        Noise is read from the `frame` (active pixels,), since denoising hides it, and weak lines with it.
        """
        found = self._found
        if not apply_filters(spectrum, self._filters, found, self._sums[group]):
            noise = noise_near(frame if dark is None else frame - dark, self._plan.spans, found) * self._gain
            fit_filters(spectrum, noise, self._plan.known, self._filters, found)
            add_areas(found, self._sums[group])
        readings = self._readings(found, saturated, SEEN_SD + self._erased_sd)
        for name, (above, below) in self._plan.ratios.items():
            readings[name] = ratio_of(readings[above], readings[below])
        return readings

    def burst(
        self, mean: Floats, saturated: Mask | None, shots: int, groups: Sequence[int], elements: Sequence[str]
    ) -> tuple[Readings, str | None]:
        """The readings of the `mean` (points,) of the `shots` in `groups`, and any doubt of the axis.

        `elements` are those identified in it.
        """
        lines = len(self._names)
        filters, found = self._plan.filters.copy(), np.full((2, lines), -1.0)
        fit_filters(mean, self._filters[:, POINT_NOISE] / math.sqrt(shots), self._plan.known, filters, found)
        sums, products = sum((self._sums[group][:, 2:] for group in groups), np.zeros((1, 2))).T / shots
        own_shape = OWN_SHAPE * found[0] * filters[:, ON_PEAK] if shots >= LEAST_SHOTS else 0.0
        misfits = np.maximum(
            filters[:, MISFIT_SD] ** 2 - own_shape**2, (LEAST_MISFIT * filters[:, MISFIT_SD]) ** 2
        )
        means, noises = sums[:lines], filters[:, NOISE_SD] ** 2
        # What scatters from shot to shot, as a variance of the mean. It holds the noise too.
        scatter = (products[:lines] - means**2).clip(0) / max(shots - 1, 1)
        found[1] = np.sqrt(np.maximum(noises, scatter) + misfits)
        readings = self._readings(found, saturated, SEEN_SD)
        for at, reading in enumerate(readings.values()):
            if "upper_limit" in reading:
                reading["upper_limit"] += self._erased_sd * filters.item(at, NOISE_SD) * math.sqrt(shots)
            elif not filters[at, ON_PEAK] and "saturated" not in reading:
                reading["blended"] = True
        for term, (name, (above, below)) in enumerate(self._pairs.items(), lines):
            sides, sd = (readings[self._names[above]], readings[self._names[below]]), None
            if min(means[above], means[below], found[0, above], found[0, below]) > 0:
                # The plasma's brightness moves both lines together, and cancels.
                shared = (products[term] / (means[above] * means[below]) - 1) / max(shots - 1, 1)
                pair = [above, below]
                scattered = (scatter[pair] / means[pair] ** 2).sum() - 2 * shared
                misfit, noise = ((each[pair] / found[0, pair] ** 2).sum() for each in (misfits, noises))
                sd = float(found[0, above] / found[0, below] * math.sqrt(max(noise, scattered) + misfit))
            readings[name] = ratio_of(*sides, sd)
        return readings, self._axis_doubt(filters, found[0] > SEEN_SD * found[1], elements)

    def _readings(self, found: Floats, saturated: Mask | None, limit_sd: float) -> Readings:
        areas, sds = found.tolist()
        readings: Readings = {
            name: {"area": area, "sd": sd}
            if area > SEEN_SD * sd
            else {"area": area, "sd": sd, "upper_limit": (area if area > 0 else 0.0) + limit_sd * sd}
            for name, area, sd in zip(self._names, areas, sds)  # noqa: B905 (a strict zip is slower)
        }
        if saturated is not None and (full := saturated[self._plan.cores]).any():
            for at in np.flatnonzero(full.any(axis=1)).tolist():
                readings[self._names[at]] = {"area": areas[at], "sd": sds[at], "saturated": True}
        return readings

    def _axis_doubt(self, filters: Floats, seen: Mask, elements: Sequence[str]) -> str | None:
        """A peak beside a line casts no doubt where enough lines of that channel sit right on their own.

        Nor does the line of an absent element, where enough others are identified to vouch for the axis.
        """
        vouched = len(elements) >= VOUCHING_ELEMENTS
        expected = np.array([not vouched or self._plan.symbols[name] in elements for name in self._names])
        on_peak, offset, channels = filters[:, ON_PEAK] > 0, filters[:, OFFSET], self._plan.channels
        beside = expected & ~on_peak & (abs(offset) <= NEARBY_WIDTHS * self._plan.known[:, 0, 1])
        off_nm = abs(offset * filters[:, STEP_NM])
        centred = on_peak & seen & (abs(offset) < 1)
        found = [
            f"{self._names[at]} sits on no peak, but there is one {off_nm[at]:.2f} nm "
            + ("above it" if offset[at] > 0 else "below it")
            for at in np.flatnonzero(beside).tolist()
            if 2 * centred[channels == channels[at]].sum() < beside[channels == channels[at]].sum()
        ]
        if not found and expected.sum() > 1 and not (on_peak | seen).any():
            found = [f"None of the {len(on_peak)} lines sits on a peak"]
        if not found:
            return None
        return f"{'; '.join(found[:3])}. Unless the element is absent, the wavelength axis may be off."
