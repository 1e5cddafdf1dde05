"""Building the shipped models, through the daemon's own pipeline."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import norm, qmc

from shotline.arrays import Floats
from shotline.calibration.dataset import Dataset, collect
from shotline.calibration.regression.domain import limits_of
from shotline.calibration.training import Recipe, Trainer
from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.pipeline.offline import process
from shotline.daemon.pipeline.streams import Pipeline
from shotline.emulating.study import estimates
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.instruments.files import load_instrument
from shotline.instruments.readers.takes import read_takes
from shotline.instruments.take import Take
from shotline.kernels.normalize import normalize
from shotline.models.base import Model, grid_arrays
from shotline.models.emulator.fit import fit_emulator
from shotline.models.emulator.model import EmulatorModel, EmulatorSettings, log_scale
from shotline.models.manifest import Manifest, Output
from shotline.models.mcmc.parameter import Parameter, from_unit
from shotline.models.physics.build import PhysicsBuilder
from shotline.models.physics.minors.build import with_minors
from shotline.models.physics.model import PhysicsModel
from shotline.models.physics.priors import ROCK
from shotline.models.physics.standards import Standard
from shotline.models.regression.model import Regression
from shotline.simulator.bursts import fire, simulate
from shotline.simulator.rocks import rock_scenario, spiked_rocks
from shotline.simulator.scenario import Scenario, load_scenario, olivine_target

Track = Callable[[Sequence[Any], str], Iterable[Any]]
"""Shows progress over items, under a name."""

PRESETS = ("chemcam", "supercam", "marscode")
PARAMETERS = (
    Parameter(name="Fo", low=0, high=100, unit="mol%", natural_bounds=True, scale="arcsine"),
    Parameter(name="temperature_ev", low=0.8, high=1.2, unit="eV", natural_bounds=False),
    Parameter(name="log10_electron_density", low=16.5, high=17.5, unit="log10(1/cm3)", natural_bounds=False),
)
BHVO = dict(zip(ROCK, (49.9, 2.73, 13.5, 11.07, 7.23, 11.4, 2.22, 0.52), strict=True))
BHVO_PPM = {
    "Li": 4.6,
    "Mn": 1300,
    "Sr": 394,
    "Ba": 131,
    "Rb": 9.3,
    "Cr": 285,
    "Cu": 128,
    "Zn": 103,
    "Ni": 120,
}
"""Round reference values of the USGS basalt."""
SPIKES_PPM = {
    **dict.fromkeys(("Li", "Rb"), (3, 3000)),
    **dict.fromkeys(("Sr", "Ba", "Cr", "Cu", "Zn", "Pb", "Ni"), (20, 20_000)),
    **dict.fromkeys(("H", "P"), (100, 10_000)),
    **dict.fromkeys(("Mn", "S", "Cl"), (100, 150_000)),
}
BHVO_FILES = {
    "chemcam": "chemcam/chemcam_bhvo2_loc*.csv",
    "supercam": "supercam/supercam_*mm_loc1_spectrum.csv",
}
SHIPPED_DRAWS = 1_000_000
FLOOR = 0.01
"""Well above the noise of one shot, in a spectrum of unit length."""


class Laboratory:
    """Fresh olivine pellets under the simulated MarSCoDe."""

    def __init__(self, seed: int) -> None:
        self.scenario = load_scenario("olivine")
        self.instrument = self.scenario.instrument
        self.rng = np.random.default_rng(seed)
        self._pipeline = Pipeline(Setup(self.instrument, spectra=True))

    def spectrum(self, fo_percent: float, **plasma: float) -> Floats:
        """(points,): a burst's clean mean."""
        burst = fire(self.scenario, olivine_target(fo_percent), self.rng, **plasma)
        return np.asarray(process(self._pipeline, Take(burst.target, burst.recording)).burst["spectrum"])

    def manifest(self, **fields: Any) -> Manifest:
        chain = self.instrument.chain
        return Manifest(
            instrument=self.instrument.name, chain=chain, normalize="l2", trained_on="simulated", **fields
        )


def rebuild_models(
    folder: Path,
    names: Sequence[str] = (),
    spectra: Path | None = None,
    track: Track = lambda items, _: items,
) -> None:
    """Those that are named, or else all that can be built. The rovers' need measured `spectra`."""
    builders: dict[str, Callable[[Track], Model]] = {
        "olivine-pls": olivine_pls,
        "olivine-emulator": olivine_emulator,
        **{f"{preset}-rocks": partial(rocks, preset, spectra) for preset in PRESETS},
    }
    names = [name.replace("-physics", "-rocks") for name in names]
    if unknown := [name for name in names if name not in builders]:
        raise InputError(f"model: found {unknown[0]!r:.40}, expected one of {', '.join(builders)}")
    folder.mkdir(parents=True, exist_ok=True)
    possible = [name for name in builders if spectra or name.removesuffix("-rocks") not in BHVO_FILES]
    for name in dict.fromkeys(names or possible):
        builders[name](track).save(folder / f"{name}.npz")


def rocks(preset: str, spectra: Path | None, track: Track) -> Model:
    """A preset with no measured standard is the simulator's instrument, and learns from simulated rocks."""
    instrument, is_measured = load_instrument(preset), preset in BHVO_FILES
    if is_measured:
        of_majors = of_minors = _measured_basalt(instrument, spectra)
        credit = "They are NASA's spectra of the USGS basalt BHVO-2."
    else:
        plain = rock_scenario(instrument, rocks=30, shots=10, seed=3)
        spiked = plain.model_copy(update={"targets": tuple(spiked_rocks(40, 4, SPIKES_PPM))})
        of_majors, of_minors = _simulated(plain), _simulated(spiked)
        credit = "They are simulated rocks."
    builder = PhysicsBuilder.of(instrument, of_majors).for_any_target()
    (majors,) = (
        builder.model_of_majors(
            name, "measured" if is_measured else "simulated", SHIPPED_DRAWS, lambda _: None
        )
        for name in track([f"{preset}-rocks"], preset)
    )
    model = with_minors(majors, instrument, of_minors, for_any_target=True)
    description = f"{model.manifest.description} {credit}"
    return PhysicsModel(model.manifest.model_copy(update={"description": description}), model.arrays)


def _measured_basalt(instrument: Instrument, spectra: Path | None) -> list[Standard]:
    pattern = BHVO_FILES[instrument.name]
    if not (files := sorted(spectra.glob(pattern)) if spectra else []):
        raise InputError(f"{instrument.name}-rocks needs NASA's {pattern} in the folder of --spectra")
    takes = [replace(take, known=BHVO | BHVO_PPM) for take in read_takes(files, instrument)]
    return _standards(instrument, takes)


def _simulated(scenario: Scenario) -> list[Standard]:
    takes = [Take(burst.target, burst.recording, known=burst.known) for burst in simulate(scenario)]
    return _standards(scenario.instrument, takes)


def _standards(instrument: Instrument, takes: Sequence[Take]) -> list[Standard]:
    units = dict.fromkeys(ROCK, "wt%") | dict.fromkeys(SPIKES_PPM, "ppm")
    return collect(instrument, takes, units).by_weight(list(ROCK), list(SPIKES_PPM))


def _unit_length(spectra: Floats) -> Floats:
    points = spectra.shape[-1]
    return normalize(spectra.reshape(-1, points), "l2", np.array([0, points])).reshape(spectra.shape)


def olivine_pls(track: Track) -> Regression:
    """Its pellets crowd the end members, where a straight line errs most.

    The last traces of Mg or Fe change a spectrum a lot, so the end members are still the very tail that a
    domain cuts off. Its limits are therefore set on other pellets, which are all nearly pure.
    """
    lab = Laboratory(seed=1)

    def pellets(fo_percent: Floats, name: str) -> Dataset:
        bursts = (fire(lab.scenario, olivine_target(fo), lab.rng) for fo in track(fo_percent.tolist(), name))
        takes = (Take(burst.target, burst.recording, known=burst.known) for burst in bursts)
        return collect(lab.instrument, takes, {"Fo": "mol%", "Fa": "mol%"}, shots_a_burst=10)

    data = pellets(from_unit(PARAMETERS[:1], np.linspace(0, 1, 200)[:, None])[:, 0], "PLSR: pellets")
    trainer = Trainer(data, Recipe(on_shots=True))
    model, domain = trainer.train("pls2").model("olivine-pls"), trainer.fitted_domain.domain
    traces = np.geomspace(0.001, 0.1, 30)
    ends = pellets(np.concatenate([traces, 100 - traces]), "PLSR: end members")
    distances = domain.distances(trainer.normalized(ends.shots)[:, trainer.usable])
    limits = np.maximum(domain.limits, limits_of(distances, len(ends.means)))
    return Regression(model.manifest, model.arrays | replace(domain, limits=limits).arrays())


def olivine_emulator(track: Track) -> EmulatorModel:
    """A run is two pellets at the same parameters. Their difference shows what all else adds to a burst."""
    lab = Laboratory(seed=2)
    design = from_unit(PARAMETERS, qmc.LatinHypercube(len(PARAMETERS), rng=lab.rng).random(400))
    means = np.array(
        [
            [lab.spectrum(fo, temperature_ev=ev, log10_electron_density=density) for _ in range(2)]
            for fo, ev, density in track(design.tolist(), "emulator: runs")
        ]
    )
    first, second = log_scale(_unit_length(means), FLOOR).swapaxes(0, 1)
    emulator = fit_emulator(PARAMETERS, design, (first + second) / 2, 10, noise=(first - second) / np.sqrt(2))
    arrays = grid_arrays(lab.instrument, np.arange(first.shape[1]), means[0, 0]) | emulator.arrays()

    def model(noise_scale: float, **fields: Any) -> EmulatorModel:
        settings = EmulatorSettings(parameters=PARAMETERS, floor=FLOOR, noise_scale=noise_scale)
        manifest = lab.manifest(
            name="olivine-emulator",
            kind=EmulatorModel.kind,
            method="gaussian-process",
            outputs=[Output(name=each.name, unit=each.unit) for each in PARAMETERS],
            description="Ten components, fitted to 400 pairs of simulated olivine pellets. "
            "Its noise was set on 200 others, and it was validated on 200 more.",
            settings=settings.model_dump(mode="json"),
            **fields,
        )
        return EmulatorModel(manifest, arrays)

    def errors(model: EmulatorModel, name: str) -> Floats:
        """(4, pellets): Fo's mean, low and high less the truth, and its standard deviation."""
        fo_percent = np.linspace(0, 100, 200).tolist()
        found = [model.posterior(lab.spectrum(fo), 0) for fo in track(fo_percent, name)]
        table = estimates(found)["Fo"]
        table[:3] -= fo_percent
        return table

    # Pellets scatter more in some places than in others, so the noise is set by how often intervals hold.
    error, _, _, sd = errors(model(1), "emulator: setting its noise")
    noise_scale = float((np.quantile(np.abs(error) / sd, 0.9) / norm.ppf(0.95)) ** 2)
    error, low, high, _ = errors(model(noise_scale), "emulator: held-out pellets")
    figures = {"rmse_burst": np.sqrt(np.mean(error**2)), "coverage": np.mean((low <= 0) & (high >= 0))}
    return model(noise_scale, validation={"Fo": figures})
