"""Targets drawn from a physics model's own prior, and the groups that an instrument would see of them."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np

from shotline.arrays import Floats, Mask
from shotline.instruments.description import Instrument
from shotline.models.physics.calibration import Observation, PhysicsCalibration
from shotline.models.physics.cooling import group_areas, in_single_precision
from shotline.models.physics.discrepancy import ON_A_BENCH, RESIDUAL_FREEDOM
from shotline.models.physics.line_groups import LineGroups, element_spectrum
from shotline.models.physics.network.forward import MOST_CENSORED

POOL = 8_192
"""Draws of the long discrepancy vectors, which are costly. They serve again in other pairs."""
CLUTTER = 0.15
"""Without standards, a floor is about this share of the light around it."""
CLUTTER_REACH_POINTS = 60
CLUTTER_SD = 0.1
"""Of the logarithm of all floors together, beyond what the standards show."""
MANY_STANDARDS = 20
"""From so many on, they show how each group's floor varies. Fewer show only how all vary together.
Where the floor is the detector's noise it does not dim with the target, and would pass for a weak line."""
OWN_SCALE_SD = 0.8
NOISE_LOG_MEAN, NOISE_LOG_SD = -0.4, 0.5
"""Of a factor on a draw's scatter, whose long tails make up for its mean."""
DIM_SHARE, SATURATED_SHARE, STRAY_SHARE, FOREIGN_SHARE = 0.05, 0.15, 0.4, 0.06
"""Of draws that are noisy, that saturate, that hold other elements' lines, and that hold little else."""
UNLISTED_SHARE = 0.04
"""Of the groups of a draw with other elements: these hold a line that no list gives so much light."""
DEAD_SHARE = 0.015
CHANGED_SHARE = 0.2
CHANGED_RESPONSE = ON_A_BENCH.model_copy(update={"channel": 0.35, "response": ((0.25, 80),)})
"""Of draws whose response is not the standards', as with another gain table, and by how much.
The more standards agree on one response, the smaller the share."""
FOREIGN_ELEMENTS = (
    "Li Be B Na Mg Al Si K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga "
    "Sr Y Zr Nb Mo Ag Cd In Sn Sb Ba La W Pt Au Pb Bi"
)


class SimulatedTargets(NamedTuple):
    """Training examples for the network.

    Attributes:
        levels: (draws, groups), mean intensities.
        censored: (draws, groups).
        percent: (draws, constituents).
        foreign: (draws,), where most of the light is not the constituents'.
    """

    levels: Floats
    censored: Mask
    percent: Floats
    foreign: Mask


class Simulation:
    """`standards` show how high this instrument's floors are, and where it saturates."""

    def __init__(
        self,
        calibration: PhysicsCalibration,
        instrument: Instrument,
        groups: LineGroups,
        standards: Sequence[Observation],
    ) -> None:
        self._calibration, rng = calibration, np.random.default_rng(0)
        blocks, count = calibration.blocks, len(groups.windows)
        self._shared = calibration.mean.astype(np.float32) + _normal(rng, calibration.covariance)
        self._factors = np.exp(self._shared[:, blocks.parts])
        own = _normal(rng, calibration.own_parts) * np.sqrt(
            self._own_scales(rng, POOL)[:, :1], dtype=np.float32
        )
        self._responses = np.exp(_normal(rng, blocks.response_covariance(CHANGED_RESPONSE)))
        self._own_factors = np.exp(own)
        noisiness = rng.lognormal(NOISE_LOG_MEAN, NOISE_LOG_SD, (POOL, 1))
        self._tails = _single(noisiness * rng.standard_t(RESIDUAL_FREEDOM, (POOL, count)).clip(-25, 25))
        is_unlisted = rng.random((POOL, count)) < UNLISTED_SHARE
        self._unlisted = _single(is_unlisted * rng.lognormal(1, 1, (POOL, count)))
        self._scatter = np.exp(calibration.errors.scatter * self._tails)

        nearby = np.exp(-0.5 * np.minimum(groups.apart_points / CLUTTER_REACH_POINTS, 8) ** 2)
        self._nearby = _single(nearby / nearby.sum(axis=0))
        self._width_nm, self._wings = _single(groups.width_nm), _single(groups.wings.T)
        self._clutter, self._clutter_sd = np.full(count, CLUTTER), 0.8
        self._clutter_patterns = np.zeros((0, count))
        if standards:
            areas = np.abs([each.areas for each in standards])
            clutter = np.maximum([each.floors for each in standards] - areas @ groups.wings.T, 1e-9)
            shares = np.log(clutter / self._light_around(areas))
            self._clutter = np.exp(shares.mean(axis=0))
            if len(standards) < MANY_STANDARDS:
                self._clutter_sd = float(np.hypot(CLUTTER_SD, shares.mean(axis=1).std()))
            else:
                self._clutter_sd = CLUTTER_SD
                self._clutter_patterns = (shares - shares.mean(axis=0)) / np.sqrt(len(standards) - 1)
        self._changed_share = CHANGED_SHARE / max(len(standards), 1)
        self._masks = np.array([each.censored for each in standards]).reshape(-1, count)
        self._gain = np.maximum(instrument.gain[instrument.grid.pixel[groups.windows[:, 0]]], 1e-9)

        others = set(FOREIGN_ELEMENTS.split()) - {each.symbol for each in blocks.element_set.constituents}
        foreign_spectra = np.array(
            [groups.areas(element_spectrum(instrument, each, 1)) for each in sorted(others)]
        )
        self._foreign_spectra = _summing_to_one(foreign_spectra)
        self._first_part = np.searchsorted(blocks.table.part_group, np.arange(count)).clip(
            max=blocks.parts.stop - 1
        )

    def draw(self, count: int, seed: int) -> SimulatedTargets:
        calibration, blocks = self._calibration, self._calibration.blocks
        rng = np.random.default_rng([1, seed])
        shared, own, first, second = rng.integers(POOL, size=(4, count))
        amounts = calibration.prior.draw(rng, count)
        offsets = rng.normal(0, np.sqrt(calibration.own_unknowns(self._own_scales(rng, count))))
        offsets += self._shared[shared, blocks.unknowns]
        unknowns = blocks.apparent(
            amounts, offsets, self._shared[shared, blocks.exponents].astype(np.float64)
        )
        factors = self._factors[shared] * self._own_factors[own]
        areas = _single(_summing_to_one(group_areas(in_single_precision(blocks.table), unknowns, factors)))

        changed = rng.random(count) < self._changed_share
        areas[changed] *= self._responses[own[changed]]
        kind = rng.random(count)
        foreign, stray = kind < FOREIGN_SHARE, kind > 1 - STRAY_SHARE
        response = factors[:, self._first_part]
        areas[foreign] += self._foreign_light(rng, areas[foreign], response[foreign])
        areas[stray] += self._other_elements(rng, response[stray]) * 10 ** rng.uniform(
            -2.5, -0.7, (stray.sum(), 1)
        )
        dead = (kind > FOREIGN_SHARE) & (kind < FOREIGN_SHARE + DEAD_SHARE)
        areas[dead] = self._half_dark(rng, areas[dead])
        foreign |= dead
        floors = self._clutter_shares(rng, count) * self._light_around(areas) + areas @ self._wings
        noise = self._shared[shared, blocks.pedestals] + calibration.errors.clutter * self._tails[first]
        noise[stray] += self._unlisted[first[stray]]
        areas = areas * self._scatter[second] + floors * noise

        censored = self._censored(rng, areas)
        areas[censored] *= rng.uniform(0.4, 1, censored.sum())
        return SimulatedTargets(
            areas / self._width_nm.astype(np.float64), censored, blocks.element_set.percent(amounts), foreign
        )

    def _clutter_shares(self, rng: np.random.Generator, count: int) -> Floats:
        """(count, groups): each floor over the light around it."""
        overall = rng.lognormal(0, self._clutter_sd, count)
        patterns = _single(rng.normal(size=(count, len(self._clutter_patterns))))
        overall *= np.where(rng.random(count) < DIM_SHARE, 100 ** rng.random(count) ** 2, 1)
        varied = np.exp(patterns @ _single(self._clutter_patterns))
        return np.asarray(_single(self._clutter) * _single(overall)[:, None] * varied)

    def _own_scales(self, rng: np.random.Generator, count: int) -> Floats:
        """(count, 3), whose mean is the model's."""
        spread = rng.lognormal(-(OWN_SCALE_SD**2) / 2, OWN_SCALE_SD, (count, 3))
        return np.asarray(spread * self._calibration.errors.own_scales)

    def _light_around(self, areas: Floats) -> Floats:
        """(..., groups): the area that each window would hold at the level of the groups around it."""
        roots = np.sqrt(np.abs(areas) / self._width_nm)
        near, overall = roots @ self._nearby, roots.mean(axis=-1, keepdims=True)
        return np.asarray(near * np.sqrt(near * overall) * self._width_nm)

    def _foreign_light(self, rng: np.random.Generator, areas: Floats, response: Floats) -> Floats:
        """Far more than `areas`: of other elements, of misplaced lines, or of a continuum."""
        light, kind = self._other_elements(rng, response), rng.random(len(areas))
        light[kind < 0.2] = rng.permuted(areas[kind < 0.2], axis=1)
        light[kind > 0.9] = self._width_nm * np.exp(np.log(response[kind > 0.9]) @ self._nearby)
        return np.asarray(_summing_to_one(light) * 10 ** rng.uniform(0.3, 2.5, (len(areas), 1)))

    def _half_dark(self, rng: np.random.Generator, areas: Floats) -> Floats:
        """With next to no light in a run of over a third of the groups, as when a channel fails."""
        count = areas.shape[1]
        length = rng.uniform(count / 3, 0.9 * count, (len(areas), 1))
        first = np.clip(rng.uniform(-count / 2, count, length.shape), 0, count - length)
        dark = (np.arange(count) >= first) & (np.arange(count) < first + length)
        return np.asarray(np.where(dark, 10 ** rng.uniform(-4, -2.5, length.shape), 1) * areas)

    def _other_elements(self, rng: np.random.Generator, response: Floats) -> Floats:
        """The light of three that are no constituents, through this `response` (draws, groups)."""
        amounts = np.zeros((len(response), len(self._foreign_spectra)))
        chosen = rng.integers(amounts.shape[1], size=(3, len(amounts)))
        np.add.at(amounts, (np.arange(len(amounts)), chosen), rng.lognormal(0, 2, chosen.shape))
        light = amounts @ self._foreign_spectra
        return _summing_to_one(light * response * rng.lognormal(0, 0.5, light.shape))

    def _censored(self, rng: np.random.Generator, areas: Floats) -> Mask:
        """The brightest groups of some draws, and in others those that saturate on a standard."""
        censored, kind = np.zeros(areas.shape, np.bool_), rng.random(len(areas))
        bright = kind < SATURATED_SHARE
        counts = areas[bright] / self._gain * rng.lognormal(0, 0.4, areas[bright].shape)
        how_many = (MOST_CENSORED * areas.shape[1]) ** (rng.random(len(counts)) ** 1.5)
        censored[bright] = np.argsort(np.argsort(-counts)) < how_many[:, None].astype(np.intp)
        if self._masks.any():
            alike = kind > 0.5
            censored[alike] = self._masks[rng.integers(len(self._masks), size=alike.sum())]
        return censored


def _single(values: Floats) -> Floats:
    """Single precision is ample for noisy draws, and halves their time."""
    return cast(Floats, values.astype(np.float32))


def _summing_to_one(areas: Floats) -> Floats:
    return np.asarray(areas / (areas.sum(axis=1, keepdims=True) + 1e-300))


def _normal(rng: np.random.Generator, covariance: Floats) -> np.typing.NDArray[np.float32]:
    """(POOL, size), with zero mean."""
    factor = np.linalg.cholesky(covariance + 1e-6 * np.eye(len(covariance))).astype(np.float32)
    half = rng.standard_normal((POOL // 2, len(factor)), dtype=np.float32) @ factor.T
    return np.vstack([half, -half])
