"""From a table of standards to methods side by side, or to one model."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, get_args

from shotline.arguments import as_list
from shotline.calibration import physics
from shotline.calibration.dataset import Table, collect_table
from shotline.calibration.regression.methods import METHODS, method_name
from shotline.calibration.training import Contender, Recipe, Trainer
from shotline.daemon.protocol.wire import Fields
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.instruments.readers import ReadOptions
from shotline.instruments.readers.takes import DETECT
from shotline.instruments.recording import Normalization
from shotline.models.base import Model
from shotline.progress import Progress, no_progress


@dataclass(frozen=True, eq=False)
class Comparison:
    """Methods that were validated on the same standards. `plots.reports.training.write_report` draws them."""

    contenders: list[Contender]

    @property
    def best(self) -> Contender:
        """The one with the lowest held-out error, relative to that of predicting the mean."""
        return min(self.contenders, key=lambda each: each.score)

    @property
    def rows(self) -> list[Fields]:
        """The cross-validation figures of each method and quantity, as `pandas.DataFrame` takes them."""
        return [
            {"quantity": name, "unit": each.trainer.data.units[name], "method": each.method}
            | quantity.figures
            | {"refused": name in each.refused}
            for each in self.contenders
            for name, quantity in each.quantities.items()
        ]

    @property
    def remarks(self) -> list[str]:
        """What was left out of the standards, or looks doubtful."""
        return self.best.trainer.data.remarks


def compare(
    table: Table,
    instrument: str | Path | Instrument,
    *,
    methods: Sequence[str] = (),
    quantities: Sequence[str] = (),
    spectra: Literal["mean", "all"] = "mean",
    normalize: Normalization | None = None,
    lines_nm: Sequence[float] = (),
    windows_nm: Sequence[tuple[float, float]] = (),
    reading: ReadOptions = DETECT,
    progress: Progress = no_progress,
) -> Comparison:
    """Cross-validate several methods on the same standards and folds.

    Args:
        methods: any of those that `train` takes. By default all, with "physics" if the assays allow it.
        table, instrument, quantities, spectra, normalize, lines_nm, windows_nm, reading, progress:
            as for `train`.

    Returns:
        A `Comparison`. Its `rows` hold the figures, and `best.model(name)` fits the best method to all
        standards and gives the `Model`.
    """
    for option, found, allowed in (
        ("spectra", spectra, ("mean", "all")),
        ("normalize", normalize, (*get_args(Normalization), None)),
    ):
        if found not in allowed:
            raise InputError(f"{option}: found {found!r:.40}, expected one of {allowed}")
    methods, quantities = as_list(methods), as_list(quantities)
    names = [method_name(each) for each in methods or METHODS if each.lower() != physics.METHOD]
    data = collect_table(table, instrument, reading, progress)
    recipe = Recipe(spectra == "all", normalize, lines_nm, windows_nm)
    trainer = Trainer(data.only(quantities) if quantities else data, recipe)
    compared: list[Contender] = [trainer.train(name, partial(progress, name, 1)) for name in names]
    if not methods or len(names) < len(methods):
        try:
            compared.append(physics.validate_physics(trainer, partial(progress, physics.METHOD, 1)))
        except InputError as error:
            if methods:
                raise
            trainer.data.remarks.append(f"physics is not compared: {error}")
    if not (comparison := Comparison(compared)).rows:
        comparison.best.model("")  # says why nothing could be fitted
    return comparison


def train(
    table: Table,
    instrument: str | Path | Instrument,
    *,
    method: str = "pls",
    name: str | None = None,
    quantities: Sequence[str] = (),
    spectra: Literal["mean", "all"] = "mean",
    normalize: Normalization | None = None,
    lines_nm: Sequence[float] = (),
    windows_nm: Sequence[tuple[float, float]] = (),
    reading: ReadOptions = DETECT,
    progress: Progress = no_progress,
    on_remark: Callable[[str], None] = warnings.warn,
) -> Model:
    """Fit a calibration model to standards, with nested cross-validation by sample.

    Args:
        table: a CSV or xlsx table with the columns `file`, `sample` and one for each quantity; a PyHAT
            table; a journal's folder; or what `read_standards` gave.
        instrument: a preset's name, the path of an instrument file, or an `Instrument`.
        method: "ulr", "mlr", "ridge", "lasso", "elastic-net", "pcr", "pls", "pls2", "bp", "blend" or
            "physics".
        name: the model's name in results. By default, the method.
        quantities: the columns to fit. By default, all.
        spectra: fit each burst's "mean", or "all" single shots.
        normalize: "none", "l2", "total" or "channel-sum". By default, the instrument's.
        lines_nm: the lines of "ulr" and "mlr". By default they choose their own.
        windows_nm: the only ranges (low, high) that the fit may use. By default, the whole spectrum.
        reading: the level and layout, for files that do not state them.
        progress: called with a stage's name, its total work, and the work just done.
        on_remark: called with each remark on what was left out or looks doubtful.

    Returns:
        The `Model`, for `Setup.load` and `save`. A regression's `manifest.validation` has each quantity's
        held-out figures, such as `rmse_test`, `r2_test` and the limit of detection, `lod_multivariate`.
        A quantity that is predicted no better than by its mean is left out.

    Raises:
        InputError: the table or a file cannot be used, or no quantity is left.
    """
    found = compare(
        table,
        instrument,
        methods=[method],
        quantities=quantities,
        spectra=spectra,
        normalize=normalize,
        lines_nm=lines_nm,
        windows_nm=windows_nm,
        reading=reading,
        progress=progress,
    )
    for remark in *found.remarks, *(f"left out: {key} {why}" for key, why in found.best.refused.items()):
        on_remark(remark)
    return found.best.model(name or found.best.method, partial(progress, "model", 1))
