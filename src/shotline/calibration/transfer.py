"""Moving a regression to another instrument or distance, by shared standards or by a correction."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import ndimage, sparse

from shotline.arrays import Floats, Indices
from shotline.calibration.dataset import Dataset, Table, collect_table
from shotline.calibration.regression.domain import limits_of
from shotline.calibration.regression.intervals import half_width
from shotline.calibration.standardisation import fit_filters, resampling
from shotline.calibration.tables.spellings import sample_key
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.instruments.readers import ReadOptions
from shotline.instruments.readers.registry import read_curve
from shotline.instruments.readers.takes import DETECT, as_instrument
from shotline.models.base import Arrays, Model, grid_arrays
from shotline.models.files import as_model
from shotline.models.regression.model import Regression
from shotline.progress import Progress, no_progress

MIN_STANDARDS = 3
MAX_FOLDS = 10
MAX_UNSEEN = 0.05
"""The share of the standards' light that may lie outside the new instrument's range."""
MAX_MISFIT = 0.5
"""How far a held-out standard may stay from its old spectrum, both being of unit length."""
WILD, SPAN, NEIGHBOURS = 4.0, 20.0, 101
"""A factor is wild at WILD times from the median of its neighbours, or SPAN times from that of all."""
STRETCHES = (8, 25, 75, 225)
"""The choices for how many points lie between one filter and the next."""


@dataclass(frozen=True)
class Transfer:
    model: Regression
    remarks: list[str]


def transfer(
    model: str | Path | Model,
    instrument: str | Path | Instrument,
    *,
    old: Table | None = None,
    new: Table | None = None,
    origin: str | Path | Instrument | None = None,
    correction: str | Path | None = None,
    invert: bool = False,
    name: str | None = None,
    reading: ReadOptions = DETECT,
    progress: Progress = no_progress,
) -> Transfer:
    """Calibration transfer: move a regression to another instrument or distance.

    Give either `old` and `new`, or a `correction`.

    Args:
        model: a shipped model's name, a path or a `Model`.
        instrument: the new one: a preset's name, a path or an `Instrument`.
        old, new: tables of the same samples, shot on the model's own instrument and on the new one.
        origin: the model's own instrument. By default, `instrument`.
        correction: a table of wavelengths and factors: old spectrum × factor = new spectrum.
        invert: the factors lead from new to old.
        name: the new model's. By default, the old one's.
        reading: the level and layout, for files that do not state them.
        progress: called with a stage's name, its total work, and the work just done.

    Returns:
        The new `model`, and `remarks` on what was left out. After a transfer by standards, the model's
        `manifest.validation` has each quantity's held-out `rmse_transfer`.
    """
    model, target = as_model(model), as_instrument(instrument)
    if not isinstance(model, Regression):
        raise InputError(f"{model.manifest.name}: found the kind {model.kind}, expected {Regression.kind}")
    if correction and not (old or new or origin):
        return by_correction(model, target, Path(correction), name or model.manifest.name, invert)
    if not (old and new) or correction or invert:
        raise InputError("give either --old TABLE --new TABLE [--from I], or --correction FILE [--invert]")
    source = as_instrument(origin or target)
    model.points_on(source)  # a misfit is refused before the files are read
    before = collect_table(old, source, reading, lambda _, *work: progress("old bursts", *work), assays=False)
    after = collect_table(new, target, reading, lambda _, *work: progress("new bursts", *work), assays=False)
    done = by_standards(model, before, after, name or model.manifest.name, progress)
    return Transfer(done.model, [*before.remarks, *after.remarks, *done.remarks])


def by_standards(
    model: Regression, old: Dataset, new: Dataset, name: str, progress: Progress = no_progress
) -> Transfer:
    """From standards shot on the model's own instrument and on the new one. They need no assay."""
    points = model.points_on(old.instrument)
    old_keys, new_keys = (np.array([sample_key(s) for s in d.samples]) for d in (old, new))
    shared = np.intersect1d(old_keys, new_keys)
    if len(shared) < MIN_STANDARDS:
        raise InputError(f"found {len(shared)} samples in both tables, expected {MIN_STANDARDS} or more")
    alone = sorted({*old.samples[~np.isin(old_keys, shared)], *new.samples[~np.isin(new_keys, shared)]})
    remarks = [f"shot on one side only, and left out: {', '.join(alone)}"] if alone else []
    wanted = np.array([old.means[old_keys == key].mean(axis=0)[points] for key in shared])
    onto = resampling(new.instrument, old.instrument.vacuum_nm(model.wavelength_nm))
    given = np.array([new.means[new_keys == key].mean(axis=0) for key in shared]) @ onto.T
    unseen = np.abs(wanted[:, onto.sum(axis=1) == 0]).sum() / np.abs(wanted).sum()
    if not unseen <= MAX_UNSEEN:
        raise InputError(
            f"{new.instrument.name} does not cover wavelengths that hold {unseen:.0%} of the standards' "
            f"light, expected {MAX_UNSEEN:.0%} at most. Train a model on the range that both cover"
        )

    fold = np.arange(len(shared)) % MAX_FOLDS
    stretch, held_out, misfit = _choose(given, wanted, model, fold, progress)
    if not misfit.max() <= MAX_MISFIT:
        raise InputError(
            f"{new.samples[new_keys == shared[misfit.argmax()]][0]} still differs by {misfit.max():.0%} "
            f"after the transfer, expected {MAX_MISFIT:.0%} at most. Check the samples' names and both "
            "wavelength calibrations"
        )
    errors, before, after = [], [], []
    for at, key in enumerate(shared):
        filters = held_out[fold[at]]
        moved, kept = model.estimate(np.array([filters @ given[at], wanted[at]])).values
        errors.append(moved - kept)
        before.append(old.shots[old_keys[old.burst] == key][:, points])
        after.append(new.shots[new_keys[new.burst] == key] @ (filters @ onto).T)
    if not np.isfinite(errors).all():
        raise InputError(f"a standard sums to nothing, so {model.manifest.normalize} cannot normalise it")

    matrix = fit_filters(given, wanted, model.edges, stretch) @ onto
    arrays = model.arrays | _widened(model, np.array(errors), before, after)
    rmse = np.sqrt(np.mean(np.square(errors), axis=0)).tolist()
    how = f"by piecewise direct standardisation on {len(shared)} standards"
    figures = {key: {"rmse_transfer": each} for key, each in zip(model.names, rmse, strict=True)}
    return Transfer(_moved(model, arrays, matrix, new.instrument, name, how, figures), remarks)


def _choose(
    given: Floats, wanted: Floats, model: Regression, fold: Indices, progress: Progress
) -> tuple[int, list[sparse.csr_array], Floats]:
    """The stretch that serves held-out standards best, each fold's filters, and each standard's misfit."""
    tried = []
    for stretch in STRETCHES:
        filters = [fit_filters(given[fold != k], wanted[fold != k], model.edges, stretch) for k in set(fold)]
        pairs = np.array([[filters[k] @ each for k, each in zip(fold, given, strict=True)], wanted])
        moved, kept = pairs / np.linalg.norm(pairs, axis=2, keepdims=True)
        tried.append((stretch, filters, np.linalg.norm(moved - kept, axis=1)))
        progress("filters", len(STRETCHES), 1)
    return min(tried, key=lambda each: float(each[2] @ each[2]))


def _widened(model: Regression, errors: Floats, before: list[Floats], after: list[Floats]) -> Arrays:
    """From held-out errors (standards, outputs), and each standard's old shots and transferred new ones."""
    added = np.array([half_width(each, np.arange(len(each))) for each in errors.T])
    old_scatter, new_scatter = (
        np.mean([np.nanvar(model.estimate(shots).values, axis=0) for shots in side], axis=0)
        for side in (before, after)
    )
    noisier = 1.645 * np.sqrt(np.maximum(new_scatter - old_scatter, 0))
    more = np.array([added**2 + noisier**2, added**2])
    # The filters smooth a spectrum, which brings it nearer to the standards but makes it no surer.
    for of_burst in False, True:
        was, now = (_squared_width(model, side, of_burst) for side in (before, after))
        more[int(of_burst)] += np.maximum(was - now, 0)
    arrays: Arrays = {"half_width": np.where(model.has_interval, np.sqrt(model.half_width**2 + more), 0)}
    if domain := model.domain:
        was, now = (
            limits_of(domain.distances(model.normalized(np.vstack(side))), len(side))
            for side in (before, after)
        )
        # Standards that were already foreign must not stretch the domain to take themselves in.
        arrays["domain_limits"] = domain.limits * np.maximum(1, now / np.maximum(was, domain.limits))
    return arrays


def _squared_width(model: Regression, standards: list[Floats], of_burst: bool) -> Floats:
    """(outputs,): the mean squared half-width of the standards' shots, or of their means."""
    found = model.estimate(
        np.vstack([each.mean(axis=0) if of_burst else each for each in standards]), of_burst
    )
    return np.asarray(np.nan_to_num((found.high - found.values) ** 2).mean(axis=0))


def by_correction(
    model: Regression, instrument: Instrument, path: Path, name: str, invert: bool = False
) -> Transfer:
    """From a table of wavelengths and factors: old spectrum × factor = new spectrum, or else `invert`."""
    points = model.points_on(instrument)
    node_nm, listed = read_curve(path, "the factor")
    low, high = model.wavelength_nm[[0, -1]]
    if node_nm[0] > low + 0.5 or node_nm[-1] < high - 0.5:
        raise InputError(f"{path}: found {node_nm[0]:g} to {node_nm[-1]:g} nm, expected {low:g} to {high:g}")
    factor = np.interp(model.wavelength_nm, node_nm, listed)
    usable = np.isfinite(factor) & (factor > 0)
    if usable.mean() < 0.5:
        raise InputError(f"{path}: found {usable.mean():.0%} of the factors positive, expected most")
    level = np.log(factor[usable])
    typical = ndimage.median_filter(level, NEIGHBOURS, mode="mirror")
    tame = np.where(np.abs(level - typical) > np.log(WILD), typical, level)
    tame = tame.clip(np.median(level) - np.log(SPAN), np.median(level) + np.log(SPAN))
    replaced = len(factor) - np.count_nonzero(tame == level)
    tame = np.interp(model.wavelength_nm, model.wavelength_nm[usable], tame)
    entries = np.exp(tame if invert else -tame), (np.arange(len(points)), points)
    matrix = sparse.csr_array(entries, shape=(len(points), len(instrument.grid.pixel)))
    remarks = [f"{replaced} of {len(factor)} factors were not positive or wild, and were replaced"]
    remarks = remarks if replaced else []
    if model.has_interval.any():
        remarks.append("a correction's error is unknown, so the new model gives no intervals")
    arrays = {key: each for key, each in model.arrays.items() if key not in ("width_terms", "half_width")}
    how = f"by {'the inverse of ' if invert else ''}the factors in {path.name}, and not validated since"
    return Transfer(_moved(model, arrays, matrix, instrument, name, how, {}), remarks)


def _moved(
    model: Regression,
    arrays: Arrays,
    matrix: sparse.csr_array,
    instrument: Instrument,
    name: str,
    how: str,
    figures: dict[str, dict[str, float]],
) -> Regression:
    """`matrix` (the model's points, the instrument's grid points) goes before any map that it has."""
    if old := model.map:
        shape = len(old.starts) - 1, old.points
        matrix = sparse.csr_array((old.weights, old.columns, old.starts), shape=shape) @ matrix
    points, columns = np.unique(matrix.indices, return_inverse=True)
    arrays = arrays | grid_arrays(instrument, points.astype(np.intp), np.linspace(1, 2, len(points)))
    arrays |= {
        "map_starts": matrix.indptr,
        "map_columns": columns.astype(np.int32),
        "map_weights": matrix.data,
        "map_edges": (old or model).edges,
    }
    was = model.manifest
    changes = {
        "name": name,
        "instrument": instrument.name,
        "chain": instrument.chain if figures else was.chain,
        "description": f"Transferred from {was.name} on {was.instrument} {how}. "
        f"Of {was.name}: {was.description or 'no description.'}",
        "validation": figures,
    }
    return Regression(was.model_copy(update=changes), arrays)
