"""Section 4 of "An Initial Exploration of Bayesian Model Calibration for Estimating the Composition of Rocks
and Soils on Mars", with our plasma model in place of ATOMIC.
"""

from collections.abc import Callable, Iterator

import numpy as np

from shotline.arrays import Floats
from shotline.daemon.protocol.wire import Fields
from shotline.emulating.forward import run_plasma
from shotline.emulating.study import Study, estimates, recovery
from shotline.models.mcmc.parameter import from_unit
from shotline.models.mcmc.posterior import Posterior

PRIOR_TRUTHS = 200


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
