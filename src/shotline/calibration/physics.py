"""The physics model on a table of standards: what it should report, and how it compares with regressions."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.calibration import validation
from shotline.calibration.dataset import Dataset
from shotline.calibration.training import Contender, Trainer, Validated
from shotline.errors import InputError
from shotline.models.physics.build import PhysicsBuilder
from shotline.models.physics.model import PhysicsModel
from shotline.models.physics.priors import ROCK
from shotline.models.plasma.composition import leading_element
from shotline.models.regression.model import is_by_weight

METHOD = "physics"
MOST_OF_IT_PERCENT = 50
"""Columns that add up to less than this are not what the standards are made of."""


@dataclass(frozen=True, eq=False)
class PhysicsContender(Contender):
    builder: PhysicsBuilder

    @property
    def title(self) -> str:
        return "Physics"

    def model(self, name: str, advance: Callable[[float], None] = lambda _: None) -> PhysicsModel:
        return self.builder.model(
            name, "simulated" if self.trainer.data.simulated else "measured", advance=advance
        )


def formulas_of(data: Dataset) -> list[str]:
    """A rock's eight oxides if the table has two of them, or else what its samples are made of."""
    if len(data.units.keys() & ROCK) >= 2:
        return list(ROCK)
    formulas = list({symbol: name for name, symbol in _elements_by_weight(data).items()}.values())
    if len(formulas) >= 2:
        totals = [np.nansum(list(each.assay.values())) for each in data.by_weight(formulas)]
        if np.median(totals) > MOST_OF_IT_PERCENT:
            return formulas
    raise InputError(
        "a physics model needs standards that assay two or more of a rock's oxides, or most of an alloy, "
        f"by weight; these have {', '.join(data.units)}"
    )


def validate_physics(trainer: Trainer, advance: Callable[[float], None] = lambda _: None) -> PhysicsContender:
    """Each sample is held out in turn. Shares of 100 are scaled to the other samples' mean total."""
    data, sample = trainer.data, trainer.sample
    formulas = formulas_of(data)
    standards = data.by_weight(formulas)
    builder = PhysicsBuilder.of(data.instrument, standards, formulas, advance)
    if builder.standards_fit is None or len(builder.standards_fit.samples) < 2:
        raise InputError("validation needs two samples with different assays")
    assays = np.array([list(each.assay.values()) for each in standards])
    totals = np.nansum(assays, axis=1) / np.nansum(builder.standards_fit.percent, axis=1)
    held_out = (
        builder.standards_fit.held_out
        * validation.guessing_the_mean(totals, builder.standards_fit.sample)[:, None]
    )

    symbols, quantities = [leading_element(formula)[0] for formula in formulas], {}
    for name, symbol in _elements_by_weight(data).items():
        truth = data.values[:, list(data.units).index(name)]
        bursts = np.flatnonzero(np.isfinite(truth))
        if symbol not in symbols or len(set(sample[bursts])) < 2:
            continue
        assay, found = (each[bursts, symbols.index(symbol)] for each in (assays, held_out))
        per_percent = truth[bursts].sum() / assay.sum() if assay.any() else 1.0
        if np.allclose(per_percent * assay, truth[bursts]):  # not so for FeO beside Fe2O3
            quantities[name] = _validated(bursts, truth[bursts], per_percent * found, sample[bursts])
    refused = dict.fromkeys(
        (name for name in data.units if name not in quantities), "is not in the physics model"
    )
    return PhysicsContender(METHOD, trainer, quantities, refused, builder)


def _elements_by_weight(data: Dataset) -> dict[str, str]:
    """For each column that is a formula's share by weight, that formula's first element."""
    found = {}
    for name, unit in data.units.items():
        try:
            if is_by_weight(unit):
                found[name] = leading_element(name)[0]
        except InputError:
            continue  # not a formula, such as a loss on ignition
    return found


def _validated(bursts: Indices, truth: Floats, held_out: Floats, sample: Indices) -> Validated:
    guessed = validation.guessing_the_mean(truth, np.unique(sample, return_inverse=True)[1])
    figures = validation.figures(held_out, truth, "test")
    figures |= {
        "rmse_burst": figures["rmse_test"],
        "rmse_mean": float(np.sqrt(np.mean((guessed - truth) ** 2))),
    }
    return Validated(bursts, truth, held_out, figures)
