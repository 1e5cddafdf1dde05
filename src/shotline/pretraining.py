"""Training the shipped models on simulated bursts, through the daemon's own pipeline."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import norm, qmc
from sklearn.decomposition import PCA

from shotline.calibration.dataset import collect
from shotline.calibration.training import Recipe, Trainer
from shotline.daemon.offline import process
from shotline.daemon.pipeline import Pipeline
from shotline.daemon.setup import Setup
from shotline.daemon.writing import Take
from shotline.instruments.errors import InputError
from shotline.instruments.loading import load_instrument
from shotline.instruments.recording import Floats, Indices
from shotline.kernels.normalize import normalize
from shotline.models.bayes.fitting import fit_emulator
from shotline.models.bayes.parameter import Parameter, from_unit
from shotline.models.domain import Domain
from shotline.models.emulation import Emulation, EmulationSettings, log_scale
from shotline.models.manifest import Manifest, Output
from shotline.models.model import Model, grid_arrays
from shotline.models.physics.building import physics_model
from shotline.models.regression import Regression
from shotline.simulator.bursts import fire, simulate
from shotline.simulator.rocks import OXIDES, rock_scenario
from shotline.simulator.scenario import load_scenario, olivine_target

Track = Callable[[Sequence[Any], str], Iterable[Any]]
"""Shows progress over items, under a name."""

PRESETS = ("chemcam", "supercam", "marscode")
PARAMETERS = (
    Parameter(name="Fo", low=0, high=100, unit="mol%", natural_bounds=True, scale="arcsine"),
    Parameter(name="temperature_ev", low=0.8, high=1.2, unit="eV", natural_bounds=False),
    Parameter(name="log10_electron_density", low=16.5, high=17.5, unit="log10(1/cm3)", natural_bounds=False),
)
ROCK_AXES = 24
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
        return np.asarray(
            process(self._pipeline, Take(burst.target, burst.recording)).results[-1]["spectrum"]
        )

    def manifest(self, **fields: Any) -> Manifest:
        chain = self.instrument.chain
        return Manifest(
            instrument=self.instrument.name, chain=chain, normalize="l2", trained_on="simulated", **fields
        )


def rebuild_models(folder: Path, names: Sequence[str] = (), track: Track = lambda items, _: items) -> None:
    """Those that are named, or else all."""
    builders: dict[str, Callable[[Track], Model]] = {
        "olivine-pls": olivine_pls,
        "olivine-emulator": olivine_emulator,
        **{f"{preset}-rocks": partial(rocks_pls, preset) for preset in PRESETS},
        **{f"{preset}-physics": partial(bare_physics, preset) for preset in PRESETS},
    }
    if unknown := [name for name in names if name not in builders]:
        raise InputError(f"model: found {unknown[0]!r:.40}, expected one of {', '.join(builders)}")
    folder.mkdir(parents=True, exist_ok=True)
    for name in dict.fromkeys(names or builders):
        builders[name](track).save(folder / f"{name}.npz")


def rocks_pls(preset: str, track: Track) -> Regression:
    """The simulated detector has the preset's own gain, so it is known even where the real one is not."""
    name, instrument = f"{preset}-rocks", load_instrument(preset).model_copy(update={"gain_known": True})
    scenario = rock_scenario(instrument, rocks=150, shots=10, seed=3)
    bursts = zip(track(scenario.targets, f"{name}: rocks"), simulate(scenario), strict=True)
    takes = (Take(burst.target, burst.recording, known=burst.known) for _, burst in bursts)
    data = collect(instrument, takes, dict.fromkeys(OXIDES, "wt%"))
    trainer = Trainer(data, Recipe(on_shots=True))
    trainer.domain = _rock_domain(trainer.shots, data.burst % 5)
    model = trainer.train("pls").model(name)
    return Regression(
        model.manifest,
        model.arrays
        | {key: _rounded(model.arrays[key]) for key in ("coefficients", "domain_centre", "domain_axes")},
    )


def _rock_domain(spectra: Floats, fold: Indices) -> Domain:
    """Tighter than `fit_domain`'s, whose ten axes fit the rarer rocks so badly that measured ones pass.

    So many rocks show their tail, so the limits are the 99th percentile of held-out shots with no margin.
    """

    def fitted(kept: Floats, limits: Floats) -> Domain:
        pca = PCA(ROCK_AXES, random_state=0).fit(kept)
        return Domain(pca.mean_, _rounded(pca.components_), np.sqrt(pca.explained_variance_), limits)

    held_out = [fitted(spectra[fold != k], np.ones(2)).distances(spectra[fold == k]) for k in np.unique(fold)]
    return fitted(spectra, np.quantile(np.vstack(held_out), 0.99, axis=0))


def _rounded(rows: Floats) -> Floats:
    """To about a four-thousandth of each row's largest value, in steps that compress well."""
    step = 2 ** (np.ceil(np.log2(np.abs(rows).max(axis=-1, keepdims=True))) - 12)
    return np.asarray(np.rint(rows / step) * step, dtype=np.float32)


def bare_physics(preset: str, _: Track) -> Model:
    return physics_model(load_instrument(preset), f"{preset}-physics")


def _unit_length(spectra: Floats) -> Floats:
    points = spectra.shape[-1]
    return normalize(spectra.reshape(-1, points), "l2", np.array([0, points])).reshape(spectra.shape)


def olivine_pls(track: Track) -> Regression:
    """Its pellets crowd the end members, where a straight line errs most."""
    lab = Laboratory(seed=1)
    fo_percent = from_unit(PARAMETERS[:1], np.linspace(0, 1, 200)[:, None])[:, 0].tolist()
    bursts = (fire(lab.scenario, olivine_target(fo), lab.rng) for fo in track(fo_percent, "PLSR: pellets"))
    takes = (Take(burst.target, burst.recording, known=burst.known) for burst in bursts)
    data = collect(lab.instrument, takes, {"Fo": "mol%", "Fa": "mol%"}, shots_a_burst=10)
    return Trainer(data, Recipe(on_shots=True)).train("pls2").model("olivine-pls")


def olivine_emulator(track: Track) -> Emulation:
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

    def model(noise_scale: float, **fields: Any) -> Emulation:
        settings = EmulationSettings(parameters=PARAMETERS, floor=FLOOR, noise_scale=noise_scale)
        manifest = lab.manifest(
            name="olivine-emulator",
            kind="emulator",
            method="gaussian-process",
            outputs=[Output(name=each.name, unit=each.unit) for each in PARAMETERS],
            description="Ten components, fitted to 400 pairs of simulated olivine pellets. "
            "Its noise was set on 200 others, and it was validated on 200 more.",
            settings=settings.model_dump(mode="json"),
            **fields,
        )
        return Emulation(manifest, arrays)

    def errors(model: Emulation, name: str) -> Floats:
        """(4, pellets): Fo's mean, low and high less the truth, and its standard deviation."""
        fo_percent = np.linspace(0, 100, 200).tolist()
        found = [model.posterior(lab.spectrum(fo), 0) for fo in track(fo_percent, name)]
        summaries = [each.summary()["parameters"]["Fo"] for each in found]
        table = np.array([[each[key] for key in ("mean", "low", "high", "sd")] for each in summaries]).T
        table[:3] -= fo_percent
        return table

    # Pellets scatter more in some places than in others, so the noise is set by how often intervals hold.
    error, _, _, sd = errors(model(1), "emulator: setting its noise")
    noise_scale = float((np.quantile(np.abs(error) / sd, 0.9) / norm.ppf(0.95)) ** 2)
    error, low, high, _ = errors(model(noise_scale), "emulator: held-out pellets")
    figures = {"rmse_burst": np.sqrt(np.mean(error**2)), "coverage": np.mean((low <= 0) & (high >= 0))}
    return model(noise_scale, validation={"Fo": figures})
