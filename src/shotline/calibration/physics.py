"""The physics model on a table of standards: what it should report, and how it compares with regressions."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np

from shotline.arrays import Floats, Indices
from shotline.calibration.dataset import Dataset, Table, collect_table
from shotline.calibration.regression import validation
from shotline.calibration.training import Contender, Trainer, Validated
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.instruments.readers import ReadOptions
from shotline.instruments.readers.takes import DETECT, as_instrument
from shotline.models.physics.build import PhysicsBuilder, physics_model
from shotline.models.physics.minors.abundance import Minor
from shotline.models.physics.minors.build import held_out_minors
from shotline.models.physics.model import PhysicsModel
from shotline.models.physics.priors import ROCK
from shotline.models.plasma.composition import is_by_weight, leading_element
from shotline.models.plasma.totals import accounts
from shotline.progress import Progress, no_progress

METHOD = "physics"
SHOTS_A_BURST = 20
"""Enough to show how much single shots scatter."""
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


def build_physics_model(
    instrument: str | Path | Instrument,
    standards: Table | None = None,
    *,
    elements: Sequence[str] = (),
    name: str = METHOD,
    reading: ReadOptions = DETECT,
    progress: Progress = no_progress,
    on_remark: Callable[[str], None] = warnings.warn,
) -> PhysicsModel:
    """Build a model that infers compositions from plasma physics, with few standards or none.

    Args:
        instrument: a preset's name, the path of an instrument file, or an `Instrument`.
        standards: a table as `train` takes it, from which the model learns the instrument's errors.
            With none, the analysis is calibration-free.
        elements: the elements or oxides to report, as a list or as in "Cu,Zn". By default a rock's eight
            oxides, or the elements of alloy standards. Beside a rock's oxides, any other is a minor element,
            as is every other element that the standards assay.
        name: the model's name in results.
        reading: the level and layout, for files that do not state them.
        progress: called with a stage's name, its total work, and the work just done.
        on_remark: called with each remark on what was left out or looks doubtful.

    Returns:
        The `Model`, for `Setup.load` and `save`. It gives compositions and posteriors in wt%.
    """
    formulas = elements.replace(",", " ").split() if isinstance(elements, str) else elements
    instrument, known, measured = as_instrument(instrument), [], False
    if standards:
        data = collect_table(standards, instrument, reading, progress, SHOTS_A_BURST)
        formulas = formulas or formulas_of(data)
        majors, minors = _split(formulas, data)
        known, measured = data.by_weight(majors, [each.symbol for each in minors]), not data.simulated
        for remark in data.remarks:
            on_remark(remark)
        by_weight = _elements_by_weight(data)
        if others := [name for name in data.units if name not in by_weight]:
            on_remark(f"left out, as they are no element's or oxide's share by weight: {', '.join(others)}")
    else:
        majors, minors = _split(formulas or list(ROCK))
    trained_on: Literal["measured", "simulated"] = "measured" if measured else "simulated"
    advance = partial(progress, "model", 1)
    model = physics_model(instrument, name, known, majors, trained_on, advance=advance, minors=minors)
    if unseen := [minor.name for minor in minors if minor.name not in model.names]:
        on_remark(
            f"left out, as {instrument.name} sees no usable line or has them in its air: {', '.join(unseen)}"
        )
    return model


def _split(formulas: Sequence[str], data: Dataset | None = None) -> tuple[list[str], list[Minor]]:
    """The majors, which are scaled to 100, and the minors: all else that is asked for or assayed."""
    rock = {leading_element(oxide)[0] for oxide in ROCK}
    is_rock = len(ROCK.keys() & formulas) >= 2
    majors = [each for each in formulas if not is_rock or leading_element(each)[0] in rock]
    if is_rock and set(majors) == set(ROCK):
        majors = list(ROCK)
    columns = _column_of_each_element(data) if data else {}
    minors = {symbol: Minor(name=name, unit=data.units[name]) for symbol, name in columns.items() if data}
    for formula in formulas:
        if getattr(minors.get(symbol := leading_element(formula)[0]), "name", None) != formula:
            minors[symbol] = Minor(name=formula, unit="wt%")
    taken = {leading_element(formula)[0] for formula in majors} | (rock if is_rock else set())
    return majors, [minor for symbol, minor in minors.items() if symbol not in taken]


def formulas_of(data: Dataset) -> list[str]:
    """A rock's eight oxides if the table has two of them, or else what its samples are made of."""
    if len(data.units.keys() & ROCK) >= 2:
        return list(ROCK)
    formulas = list(_column_of_each_element(data).values())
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
    minors = _split(formulas, data)[1]
    standards = data.by_weight(formulas, [each.symbol for each in minors])
    builder = PhysicsBuilder.of(data.instrument, standards, formulas, advance, minors)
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
    asked = [minor.symbol for minor in minors]
    traces = held_out_minors(data.instrument, builder.groups, builder.standards_fit, standards, asked)
    for minor in (each for each in minors if each.symbol in traces):
        truth, found = (
            data.values[:, list(data.units).index(minor.name)],
            traces[minor.symbol] * minor.per_percent,
        )
        if len(set(sample[bursts := np.flatnonzero(np.isfinite(truth + found[0]))])) > 1:
            quantities[minor.name] = _validated_minor(bursts, truth[bursts], found[:, bursts], sample[bursts])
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


def _column_of_each_element(data: Dataset) -> dict[str, str]:
    """Of several columns for one element, such as S and SO3, the one that is surest to hold all of it."""
    columns = _elements_by_weight(data)
    surest = {symbol: groups[0][-1] for symbol, groups in accounts(columns).items()}
    return {symbol: surest.get(symbol, name) for name, symbol in columns.items()}


def _validated_minor(bursts: Indices, truth: Floats, ends: Floats, sample: Indices) -> Validated:
    """Its limit of detection is its usual upper limit, if it has any. `ends` are (3, bursts)."""
    value, low, high = ends
    found = _validated(bursts, truth, value, sample)
    found.figures["coverage"] = float(np.mean((low <= truth) & (truth <= high)))
    if (low == 0).any():
        found.figures["lod_multivariate"] = float(np.median(high[low == 0]))
    return found


def _validated(bursts: Indices, truth: Floats, held_out: Floats, sample: Indices) -> Validated:
    guessed = validation.guessing_the_mean(truth, np.unique(sample, return_inverse=True)[1])
    figures = validation.figures(held_out, truth, "test")
    figures |= {
        "rmse_burst": figures["rmse_test"],
        "rmse_mean": float(np.sqrt(np.mean((guessed - truth) ** 2))),
    }
    return Validated(bursts, truth, held_out, figures)
