"""Firing a scenario's laser at its targets."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.errors import InputError
from shotline.instruments.recording import Recording
from shotline.instruments.take import Take
from shotline.models.plasma.composition import BASALT_WEIGHT, atoms_by_weight, in_mars_air
from shotline.models.plasma.radiance import photon_radiance
from shotline.models.plasma.slab import Plasma
from shotline.simulator.detector import Detector
from shotline.simulator.scenario import Coating, Scenario, Target

NOMINAL_DISTANCE_M = 3.0
_PROBE = 0.02  # the step in a logarithm over which the light's slope is taken
_CRATER_POWER = 6  # a crater's floor is uneven: a coating's light falls from 90% to 10% as the shots double


@dataclass(frozen=True, eq=False, kw_only=True)
class SimulatedBurst(Take):
    """One burst, and what lies behind it.

    Attributes:
        known: the target's values to report.
        truth: those, with `distance_m` and this pellet's `temperature_ev` and `log10_electron_density`
            (per cm³) at the nominal laser energy.
        drift_px: (channels,), positive where lines have moved to higher pixels.
        recording: raw shots of the full read-out, after one averaged dark.
    """

    known: dict[str, float] = field(default_factory=dict)
    truth: dict[str, float]
    drift_px: Floats


def simulate(
    scenario: Scenario, bursts: int | None = None, seed: int | None = None
) -> Iterator[SimulatedBurst]:
    """Simulated bursts on a scenario's targets, made one by one as they are asked for.

    Args:
        scenario: from `load_scenario`.
        bursts: how many, cycling through the targets. By default one on each.
        seed: by default the scenario's. Each burst depends only on it and on the burst's number.

    Returns:
        For each burst its `target`, its `known` composition and a `recording` of raw shots (shots, pixels).
    """
    bursts = len(scenario.targets) if bursts is None else bursts
    seed = scenario.seed if seed is None else seed
    if bursts < 0 or seed < 0:
        raise InputError(f"found {bursts} bursts and the seed {seed}, expected 0 or more for both")
    detector, start = _set_up(scenario), _any_phase(scenario, np.random.default_rng(seed))
    return (
        _fire(
            scenario,
            detector,
            target,
            np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(index,))),
            start + 2 * np.pi * index / scenario.detector.drift_period_bursts,
        )
        for index, target in zip(range(bursts), itertools.cycle(scenario.targets))
    )


def fire(
    scenario: Scenario,
    target: Target,
    rng: np.random.Generator,
    *,
    temperature_ev: float | None = None,
    log10_electron_density: float | None = None,
) -> SimulatedBurst:
    """One burst, anywhere in the cycle of drift. The keywords fix what would be drawn for this pellet."""
    phase = _any_phase(scenario, rng)
    return _fire(scenario, _set_up(scenario), target, rng, phase, temperature_ev, log10_electron_density)


def _any_phase(scenario: Scenario, rng: np.random.Generator) -> Floats:
    return rng.uniform(0, 2 * np.pi, len(scenario.instrument.channels))


def _fire(
    scenario: Scenario,
    detector: Detector,
    target: Target,
    rng: np.random.Generator,
    phase: Floats,
    temperature_ev: float | None = None,
    log10_electron_density: float | None = None,
) -> SimulatedBurst:
    distance_m = target.distance_m or scenario.distance_m
    # Both the light collected and the laser's irradiance fall as 1/r², the second because its spot grows.
    nearness = (NOMINAL_DISTANCE_M / distance_m) ** 2
    plasma, air_share = _draw_pellet(scenario, target, nearness, rng)
    if temperature_ev is not None:
        plasma = replace(plasma, temperature_ev=temperature_ev)
    if log10_electron_density is not None:
        plasma = replace(plasma, electron_density_cm3=10.0**log10_electron_density)

    drift_px = detector.drift_px(phase)
    light = _draw_shots(scenario, target.coating, plasma, air_share, drift_px, rng)
    light *= nearness ** (1 + scenario.laser.brightness_power)
    recording = Recording(
        detector.read_shots(light, rng), level="raw", darks=[(0, detector.read_dark(rng))], simulated=True
    )
    truth = target.known | {
        "temperature_ev": plasma.temperature_ev,
        "log10_electron_density": math.log10(plasma.electron_density_cm3),
        "distance_m": distance_m,
    }
    return SimulatedBurst(
        target.name, recording, target.kind, known=dict(target.known), truth=truth, drift_px=drift_px
    )


def _set_up(scenario: Scenario) -> Detector:
    """The detector, made as sensitive as gives its `peak_counts` on a typical basalt at 3 m."""
    typical = scenario.plasma
    atoms = in_mars_air(atoms_by_weight(BASALT_WEIGHT), typical.air_share)
    electrons_cm3 = 10**typical.log10_electron_density
    basalt = Plasma(atoms, typical.temperature_ev, electrons_cm3, typical.depth_cm, typical.thin)
    return Detector(scenario.instrument, scenario.detector, photon_radiance(basalt, scenario.instrument))


def _draw_pellet(
    scenario: Scenario, target: Target, irradiance: float, rng: np.random.Generator
) -> tuple[Plasma, float]:
    """This pellet's plasma at the nominal laser energy, and the share of its atoms that the air gave."""
    typical, spread, laser = scenario.plasma, scenario.pellet, scenario.laser
    mixed = {name: amount * rng.lognormal(0, spread.mixing) for name, amount in target.composition.items()}
    air = typical.air_share * rng.lognormal(0, spread.air)
    air_share = air / (air + 1 - typical.air_share)
    heating = irradiance**laser.temperature_power * rng.lognormal(0, spread.temperature)
    crowding = irradiance**laser.density_power * rng.lognormal(0, spread.electron_density)
    plasma = Plasma(
        in_mars_air(target.atoms(mixed), air_share),
        typical.temperature_ev * heating,
        10**typical.log10_electron_density * crowding,
        typical.depth_cm * rng.lognormal(0, spread.depth),
        typical.thin,
    )
    return plasma, air_share


def _draw_shots(
    scenario: Scenario,
    coating: Coating | None,
    plasma: Plasma,
    air_share: float,
    drift_px: Floats,
    rng: np.random.Generator,
) -> Floats:
    """(shots, active pixels), in photons/(s m² sr nm).

    Shots differ by a few percent, so the logarithm of their light is taken as linear in those of
    temperature and density. Three spectra then serve for any number of shots.
    """
    laser, shots = scenario.laser, scenario.shots

    def log_light(plasma: Plasma) -> Floats:
        return np.log(np.maximum(photon_radiance(plasma, scenario.instrument, drift_px), 1e-300))

    nominal = log_light(plasma)
    hotter = log_light(replace(plasma, temperature_ev=plasma.temperature_ev * math.exp(_PROBE)))
    denser = log_light(replace(plasma, electron_density_cm3=plasma.electron_density_cm3 * math.exp(_PROBE)))

    energy = rng.normal(0, laser.jitter, shots)
    heating = laser.temperature_power * energy + rng.normal(0, laser.temperature_flicker, shots)
    crowding = laser.density_power * energy + rng.normal(0, laser.density_flicker, shots)
    light: Floats = np.outer(heating / _PROBE, hotter - nominal)
    light += np.outer(crowding / _PROBE, denser - nominal)
    light += nominal
    np.exp(light, out=light)

    fired = rng.random(shots) >= laser.misfire_probability
    change = np.zeros_like(light)
    for weight, cover in _layers(scenario, coating, np.cumsum(fired) - fired):
        layer = replace(plasma, atoms=in_mars_air(atoms_by_weight(weight), air_share))
        change += cover[:, None] * (np.expm1(log_light(layer) - nominal) - change)
    light *= 1 + change
    light *= (fired * np.exp(laser.brightness_power * energy))[:, None]
    return light


def _layers(
    scenario: Scenario, coating: Coating | None, dug: Indices
) -> Iterator[tuple[dict[str, float], Floats]]:
    """From the lowest up: each one's composition, and its share of the spot after `dug` shots."""
    if coating:
        yield coating.weight, 1 / (1 + (dug / coating.shots) ** _CRATER_POWER)
    if (dust := scenario.dust).cover:
        yield dust.weight, dust.cover * np.exp(-dug / dust.decay_shots)
