"""Section 4 of "An Initial Exploration of Bayesian Model Calibration for Estimating the Composition of Rocks
and Soils on Mars", with our plasma model in place of ATOMIC.
"""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from shotline.arrays import Floats
from shotline.daemon.protocol.wire import Fields
from shotline.emulating.forward import run_plasma
from shotline.emulating.study import Study, emulate, estimates, recovery
from shotline.models.mcmc.parameter import from_unit
from shotline.models.mcmc.posterior import Posterior
from shotline.progress import Progress, no_progress

PRIOR_TRUTHS = 200


def experiment(
    scheduler: str | None = None,
    workers: int | None = None,
    progress: Progress = no_progress,
) -> tuple[Study, list[Posterior], list[Fields]]:
    """The emulator's study, the posteriors at its `pure_points`, and the `findings`. See `emulate`."""
    with tempfile.TemporaryDirectory(prefix="shotline-nacu-") as folder:
        study = emulate("nacu", folder, scheduler=scheduler, workers=workers, progress=progress)
    assert study
    advance = partial(progress, "posteriors", len(pure_points(study)) + PRIOR_TRUTHS, 1)
    pure = observe(study, pure_points(study), 1_000, advance)
    return study, pure, list(findings(study, pure, observe(study, prior_points(study), 2_000, advance)))


def pure_points(study: Study) -> Floats:
    """The test runs' plasmas, all copper and then all sodium."""
    return np.vstack(
        [np.column_stack([[na] * len(study.test_points), study.test_points[:, 1:]]) for na in (0, 100)]
    )


def prior_points(study: Study) -> Floats:
    return from_unit(study.design.parameters, np.random.default_rng(1).random((PRIOR_TRUTHS, 3)))


def observe(study: Study, points: Floats, first_seed: int, advance: Callable[[], None]) -> list[Posterior]:
    posteriors = []
    for seed, theta in enumerate(points, first_seed):
        posteriors.append(study.observe(study.model.features(run_plasma(study.design, theta)), seed))
        advance()
    return posteriors


def findings(study: Study, pure: list[Posterior], from_prior: list[Posterior]) -> Iterator[Fields]:
    """A row for each mixture and pure target, and then the summary."""
    for kind, posteriors, points in (
        ("mixture", study.posteriors, study.test_points),
        ("pure", pure, pure_points(study)),
    ):
        for posterior, theta in zip(posteriors, points.tolist(), strict=True):
            summary = posterior.summary()
            truth = dict(zip(posterior.names, theta, strict=True))
            yield {
                "type": kind,
                "truth": truth,
                **{k: summary[k] for k in ("parameters", "converged", "flags")},
            }
    percent = study.percent_errors
    assert percent is not None
    spreads = estimates(study.posteriors)["Na"][3]
    coverage = recovery(from_prior, prior_points(study))
    yield {
        "type": "summary",
        "simulated": True,
        "tests": len(percent),
        "tests_within_1_percent": int(((np.abs(percent) <= 1).mean(axis=1) >= 0.99).sum()),
        "median_intensity_error_percent": float(100 * np.median(np.abs(study.errors))),
        "na_mae": study.model.manifest.validation["Na"]["mae"],
        "na_mae_expected": float(np.sqrt(2 / np.pi) * np.mean(spreads)),
        "pure_worst": recovery(pure, pure_points(study))["Na"]["worst"],
        "coverage": {name: figures["coverage"] for name, figures in coverage.items()},
    }
