"""Intervals and a domain for an imported network, from a table of standards."""

from collections.abc import Callable
from dataclasses import replace
from typing import get_args

import numpy as np
from scipy.optimize import linear_sum_assignment

from shotline.arrays import Floats
from shotline.calibration.dataset import Dataset
from shotline.calibration.regression import intervals, validation
from shotline.calibration.training import Recipe, Trainer
from shotline.errors import InputError
from shotline.instruments.recording import Normalization
from shotline.models.base import Arrays
from shotline.models.onnx.runner import Runner

TOO_GOOD = 0.5
"""An error under this share of a cross-validated PLS's suggests that the network has seen the standards."""
CLEARLY_BETTER = 0.5


def best_normalization(runner: Runner, data: Dataset, assumed: Normalization) -> Normalization:
    """The `assumed` one, unless another fits the assays clearly better."""
    misfit = {}
    for kind in get_args(Normalization):
        shares = _misfits(runner.run(data.normalized(data.means, kind)), data).min(axis=1)
        misfit[kind] = np.median(shares)
    best: Normalization = min(misfit, key=misfit.__getitem__)
    return best if misfit[best] < CLEARLY_BETTER * min(misfit[assumed], 1) else assumed


def matching_columns(runner: Runner, data: Dataset, normalize: Normalization) -> list[str]:
    """The column of the table that each output predicts."""
    if len(data.units) < runner.outputs:
        raise InputError(
            f"the network gives {runner.outputs} values and the standards assay {len(data.units)}: "
            "name each output with --quantity"
        )
    misfits = _misfits(runner.run(data.normalized(data.means, normalize)), data)
    return [list(data.units)[at] for at in linear_sum_assignment(np.log(misfits + 1e-9))[1]]


def _misfits(predicted: Floats, data: Dataset) -> Floats:
    """(outputs, columns): the RMSE over the column's standard deviation, or very large if there is none."""
    truth = np.ma.masked_invalid(data.values)
    errors = np.ma.masked_invalid(predicted[:, :, None] - data.values[:, None, :])
    return np.asarray((np.ma.sqrt((errors**2).mean(axis=0)) / truth.std(axis=0)).filled(1e30))


def calibrate(
    runner: Runner,
    data: Dataset,
    names: list[str],
    normalize: Normalization,
    unseen: bool,
    on_remark: Callable[[str], None],
) -> tuple[Arrays, dict[str, dict[str, float]]]:
    """The arrays of an `OnnxModel` that come from standards, and each assayed output's figures."""
    assayed = [name for name in names if name in data.units]
    if not assayed:
        raise InputError(f"the standards assay {', '.join(data.units)}, and none of {', '.join(names)}")
    trainer = _trainer(data.only(assayed), normalize)
    fitted, sample = trainer.fitted_domain, trainer.sample
    means, shots = (runner.run(data.normalized(each, normalize)) for each in (data.means, data.shots))
    if np.isnan(means).any():
        raise InputError(f"the network gives no number for {data.samples[np.isnan(means[:, 0]).argmax()]}")
    peers = {} if unseen else trainer.train("pls").quantities
    terms, figures = np.zeros((2, len(names), 3)), {}
    for at, name in enumerate(names):
        truth = data.only([name]).values[:, 0] if name in assayed else np.full(len(means), np.nan)
        bursts = np.isfinite(truth)
        rows = bursts[data.burst] & ~fitted.wild & np.isfinite(shots[:, at])
        if len(set(sample[data.burst[rows]])) < validation.MIN_SAMPLES:
            on_remark(f"{name} has no interval: under {validation.MIN_SAMPLES} samples assay it")
            continue
        errors, shot_errors = (means[:, at] - truth)[bursts], (shots[:, at] - truth[data.burst])[rows]
        terms[0, at] = intervals.fit_width(shot_errors, fitted.shots[rows], sample[data.burst[rows]])
        terms[1, at] = intervals.fit_width(errors, fitted.means[bursts], sample[bursts])
        found = figures[name] = validation.figures(means[bursts, at], truth[bursts], "standards")
        error, found["rmse_mean"] = found["rmse_standards"], float(truth[bursts].std())
        if error >= found["rmse_mean"]:
            on_remark(
                f"{name} is no better than the mean: RMSE {error:.3g}, against {found['rmse_mean']:.3g}"
            )
        if (peer := peers.get(name)) and error < TOO_GOOD * peer.figures["rmse_burst"]:
            terms[:, at] = np.maximum(terms[:, at], peer.width_terms)
            on_remark(
                f"{name} may have been trained on these standards: its RMSE is {error:.3g}, against "
                f"{peer.figures['rmse_burst']:.3g} for a cross-validated PLS, whose intervals it gets. "
                "If it was not, give --unseen"
            )
    if not unseen:
        on_remark("the intervals hold only if the network was not trained on these samples")
    return _domain_arrays(trainer) | {"width_terms": terms}, figures


def domain_arrays(data: Dataset, normalize: Normalization) -> Arrays:
    """The domain of standards that have no assays."""
    return _domain_arrays(_trainer(replace(data, values=np.zeros((len(data.means), 1))), normalize))


def _trainer(data: Dataset, normalize: Normalization) -> Trainer:
    if (count := len(set(data.samples))) < validation.MIN_SAMPLES:
        raise InputError(f"the standards have {count} samples, expected {validation.MIN_SAMPLES} or more")
    return Trainer(data, Recipe(normalize=normalize))


def _domain_arrays(trainer: Trainer) -> Arrays:
    """On all points, with zeros at those that saturate."""
    domain, usable = trainer.fitted_domain.domain, trainer.usable
    centre, axes = np.zeros(len(usable)), np.zeros((len(domain.axes), len(usable)))
    centre[usable], axes[:, usable] = domain.centre, domain.axes
    return {**replace(domain, centre=centre, axes=axes).arrays(), "unsaturated": usable.astype(np.uint8)}
