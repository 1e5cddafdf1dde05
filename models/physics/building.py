"""Making a physics model for an instrument, and teaching it from standards."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

import numpy as np

from shotline.instruments.description import Instrument
from shotline.instruments.errors import InputError
from shotline.instruments.recording import Floats, Indices
from shotline.instruments.settings import validate
from shotline.models.bayes.threads import one_thread
from shotline.models.manifest import Manifest, Output
from shotline.models.model import Arrays, grid_arrays
from shotline.models.physics.cooling import PLASMA, line_table
from shotline.models.physics.fitting import TRACE_PERCENT, find_mode
from shotline.models.physics.groups import find_groups
from shotline.models.physics.model import Physics, parameters_of
from shotline.models.physics.priors import ROCK, Makeup

Standard = tuple[Floats, Mapping[str, float]]
"""A burst's clean mean on the instrument's grid, and its assay by weight."""
ROUNDS = 3


def physics_model(
    instrument: Instrument,
    name: str,
    standards: Sequence[Standard] = (),
    formulas: Sequence[str] = tuple(ROCK),
    trained_on: Literal["simulated", "measured"] = "simulated",
    advance: Callable[[], None] = lambda: None,
) -> Physics:
    """`advance` is called `ROUNDS` times for each standard."""
    if not instrument.wavelengths_known:
        raise InputError(f"{instrument.name} has no wavelengths yet: run `shotline instrument calibrate`")
    corrected = instrument.file_level == "calibrated" or bool(np.ptp(instrument.gain))
    makeup = validate(Makeup, Makeup.of(formulas, corrected), "elements")
    assays = _assays(standards, [each.formula for each in makeup.constituents])
    _, first, sample = np.unique(np.nan_to_num(assays), axis=0, return_index=True, return_inverse=True)
    makeup = makeup.widened(_percent(assays[first]))
    typical = makeup.prior()[0]
    atoms = dict(zip(makeup.symbols, np.exp(typical[len(PLASMA) :]).tolist(), strict=True))
    groups = find_groups(instrument, atoms, [each.symbol for each in makeup.constituents])
    table = line_table(instrument, groups, makeup.symbols, typical)
    points = np.arange(len(instrument.grid.pixel))
    arrays: Arrays = grid_arrays(instrument, points, np.ones(len(points))) | table._asdict()
    arrays["windows"] = groups.windows
    manifest = Manifest(
        name=name,
        kind="physics",
        method="cooling-plasma",
        instrument=instrument.name,
        outputs=tuple(Output(name=each.name, unit=each.unit) for each in parameters_of(makeup)),
        normalize="none",
        chain=instrument.chain,
        trained_on=trained_on,
        description=f"{len(groups.windows)} line groups. Bursts on standards: {len(standards)}.",
        settings=makeup.model_dump(mode="json"),
    )
    model = Physics(manifest, arrays)
    if not standards:
        return model
    with one_thread():
        return Physics(
            manifest, arrays | _learn(model, standards, assays, np.bincount(sample)[sample], advance)
        )


def _assays(standards: Sequence[Standard], formulas: Sequence[str]) -> Floats:
    """(standards, formulas), NaN where one is not assayed."""
    rows = [[known.get(formula, np.nan) for formula in formulas] for _, known in standards]
    assays = np.reshape(rows, (-1, len(formulas)))
    if (thin := np.isfinite(assays).sum(axis=1) < 2).any() or not (np.nansum(assays, axis=1) > 0).all():
        raise InputError(f"standard {thin.argmax() + 1} must assay two or more of {', '.join(formulas)}")
    return assays


def _percent(assays: Floats) -> Floats:
    return np.asarray(np.maximum(100 * assays / np.nansum(assays, axis=1, keepdims=True), TRACE_PERCENT))


def _learn(
    model: Physics,
    standards: Sequence[Standard],
    assays: Floats,
    repeats: Indices,
    advance: Callable[[], None],
) -> Arrays:
    """Each standard is fitted at its assay. What is left, beyond what its plasma could explain, is evidence.

    The `repeats` bursts with one assay share that target's own discrepancy, so together they count as one.
    """
    mean, covariance = model.learnt
    before = np.linalg.inv(covariance)
    for _ in range(ROUNDS):
        precision, pull = before.copy(), np.zeros(len(mean))
        for (spectrum, _known), assay, count in zip(standards, assays, repeats, strict=True):
            mode = find_mode(model.problem(spectrum, mean, covariance), assay)
            leverage, slopes = mode.leverage, mode.slopes
            own = leverage @ model.own_covariance @ leverage.T + np.diag(mode.variance)
            weighted = np.linalg.solve(own + slopes * mode.prior_sd**2 @ slopes.T, leverage) / count
            misfit = mode.problem.observed - mode.predicted + leverage @ mode.discrepancy
            precision += leverage.T @ weighted
            pull += (misfit + slopes @ (mode.unknowns - mode.prior_mean)) @ weighted
            advance()
        covariance = np.linalg.inv(precision)
        mean = covariance @ pull
    return {
        "learnt_mean": mean,
        "learnt_covariance": (covariance + covariance.T) / 2,
        "standard_amounts": np.log(_percent(np.nan_to_num(assays))),
    }
