"""Fitting an emulator to a design's runs, and trying it on the test runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from shotline.arrays import Floats
from shotline.emulating.design import Design, load_design
from shotline.emulating.runs import Runs
from shotline.errors import InputError
from shotline.kernels.chain import Chain
from shotline.kernels.normalize import normalize
from shotline.models.base import grid_arrays
from shotline.models.emulator.fit import fit_emulator
from shotline.models.emulator.model import EmulatorModel, EmulatorSettings, log_scale
from shotline.models.emulator.posterior import sample_posterior
from shotline.models.manifest import Manifest, Output
from shotline.models.mcmc.posterior import Posterior
from shotline.progress import Progress, no_progress

FLOOR_SHARE = 0.03
"""For an instrument, the log scale turns linear at this share of the strongest line, as noise takes over."""


@dataclass(frozen=True, eq=False)
class Study:
    """Attributes:
    points: (runs + tests, parameters), training runs first.
    features: (runs + tests, bins), their spectra on the model's log scale, without noise.
    posteriors: of each test run, with noise added.
    """

    design: Design
    model: EmulatorModel
    points: Floats
    features: Floats
    posteriors: list[Posterior]

    @property
    def test_points(self) -> Floats:
        return self.points[self.design.runs :]

    @property
    def errors(self) -> Floats:
        """(tests, bins): emulated less true features. 0.01 is 1% of the intensity, above the floor."""
        return self.model.emulator.spectrum(self.test_points) - self.features[self.design.runs :]

    @property
    def percent_errors(self) -> Floats | None:
        """(tests, bins), as the paper defines them: of the log intensity, so they depend on its unit.

        None for normalised spectra, or where a logarithm comes near zero.
        """
        logs = self.features[self.design.runs :] + np.log(self.model.settings.floor / 2)
        return None if self.design.instrument or np.abs(logs).min() < 1 else 100 * self.errors / logs

    def observe(self, features: Floats, seed: int) -> Posterior:
        """The posterior of features (bins,), once the design's noise is added to them."""
        design, emulator = self.design, self.model.emulator
        noise_sd = np.sqrt(emulator.noise_variance[0] * np.square(emulator.basis[0]).sum())
        noisy = features + np.random.default_rng([design.seed, seed]).normal(0, noise_sd, len(features))
        return sample_posterior(
            emulator, noisy, seed=seed, draws=design.draws, infer_noise=design.infer_noise
        )


def as_observed(design: Design, spectra: Floats) -> Floats:
    """Runs (n, active pixels) as the daemon's chain leaves them, normalised."""
    observer = design.observer
    if design.instrument:
        counts = np.divide(spectra, observer.gain, out=np.zeros_like(spectra), where=observer.gain > 0)
        spectra = Chain(observer).clean(counts, "dark-subtracted").spectra
    spectra = normalize(spectra, observer.chain.normalize, observer.grid.edges)
    if not (sound := np.isfinite(spectra).all(axis=1) & (spectra.max(axis=1) > 0)).all():
        raise InputError(f"run {sound.argmin() + 1} has no light within the axis")
    return spectra


def emulate(
    design: str | Path | Design,
    runs: str | Path,
    *,
    scheduler: str | None = None,
    workers: int | None = None,
    progress: Progress = no_progress,
) -> Study | None:
    """Run a design, or read an outside code's runs, and fit an emulator. It resumes where it stopped.

    Args:
        design: a TOML file of parameters and ranges, the shipped "nacu", or a `Design`.
        runs: the folder that keeps `design.csv` and a spectrum (bins,) for each run.
        scheduler: the address of a Dask cluster to use in place of local processes.
        workers: how many local processes. By default, one for each core.
        progress: called with a stage's name, its total work or None, and the work just done.

    Returns:
        The `Study`, with its `model`. None if an outside code has yet to make the runs of `design.csv`.
    """
    design = design if isinstance(design, Design) else load_design(design)
    folder, total = Runs(design, Path(runs)), design.runs + design.tests
    folder.lay_out()
    if design.plasma:
        progress("runs", total, total - len(folder.missing()))
        folder.compute(scheduler, workers, partial(progress, "runs", total, 1))
    elif not folder.files():
        return None
    spectra = folder.read(partial(progress, "reading", total, 1))
    return study(design, spectra, partial(progress, "fit and tests", design.components + design.tests, 1))


def study(design: Design, spectra: Floats, advance: Callable[[], None] = lambda: None) -> Study:
    """From the runs (runs + tests, active pixels). `advance` is called for each component and test run."""
    observer, points, observed = design.observer, design.points(), as_observed(design, spectra)
    floor = (
        FLOOR_SHARE * observed.mean(axis=0).max() if design.instrument else observed[observed > 0].min() / 100
    )
    features, runs = log_scale(observed, floor), design.runs
    emulator = fit_emulator(
        design.parameters,
        points[:runs],
        features[:runs],
        design.components,
        noise_precision=design.noise_precision,
        progress=advance,
    )
    settings = EmulatorSettings(
        parameters=design.parameters, floor=floor, draws=design.draws, infer_noise=design.infer_noise
    )
    manifest = Manifest(
        name=design.name,
        kind=EmulatorModel.kind,
        method="gaussian-process",
        instrument=observer.name,
        outputs=tuple(Output(name=each.name, unit=each.unit) for each in design.parameters),
        normalize=observer.chain.normalize,
        chain=observer.chain,
        trained_on="simulated",
        description=f"{design.components} components, fitted to {runs} runs of "
        f"{'the plasma model' if design.plasma else 'an outside code'}, validated on {design.tests} others.",
        settings=settings.model_dump(mode="json"),
    )
    arrays = grid_arrays(observer, np.arange(observed.shape[1]), observed[0]) | emulator.arrays()
    found = Study(design, EmulatorModel(manifest, arrays), points, features, [])
    for seed, test in enumerate(features[runs:]):
        found.posteriors.append(found.observe(test, seed))
        advance()
    validation = recovery(found.posteriors, found.test_points)
    return replace(found, model=EmulatorModel(manifest.model_copy(update={"validation": validation}), arrays))


def estimates(posteriors: Sequence[Posterior]) -> dict[str, Floats]:
    """Each parameter's mean, low, high and deviation (4, posteriors), also where it is unconstrained."""
    summaries = [replace(each, unconstrained=()).summary()["parameters"] or {} for each in posteriors]
    columns = {name: [summary[name] for summary in summaries] for name in posteriors[0].names}
    return {
        name: np.array([(each["mean"], each["low"], each["high"], each["sd"]) for each in column]).T
        for name, column in columns.items()
    }


def recovery(posteriors: list[Posterior], truths: Floats) -> dict[str, dict[str, float]]:
    """For each parameter, the posterior mean's absolute error and how often its interval holds the truth."""
    figures, found = {}, estimates(posteriors)
    for name, truth in zip(posteriors[0].names, truths.T, strict=True):
        mean, low, high, _ = found[name]
        figures[name] = {
            "mae": float(np.abs(mean - truth).mean()),
            "worst": float(np.abs(mean - truth).max()),
            "coverage": float(np.mean((low <= truth) & (truth <= high))),
        }
    return figures
