"""Training a classifier on standards, with validation by sample."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp
from sklearn.utils.extmath import randomized_svd

from shotline.arrays import Floats, Indices, Mask
from shotline.calibration.dataset import Dataset, collect_table
from shotline.calibration.tables.class_table import read_classes
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.instruments.readers import ReadOptions
from shotline.instruments.readers.takes import DETECT
from shotline.models.base import grid_arrays
from shotline.models.classifier import (
    UNVALIDATED_CEILING,
    Library,
    NearestStandard,
    class_distances,
    decide,
    fingerprints,
    limit_for,
)
from shotline.models.manifest import Manifest
from shotline.progress import Progress, no_progress
from shotline.settings import validate
from shotline.threads import one_thread

MAX_CLASSES = 1000
MAX_FOLDS = 20
SHOTS_A_BURST = 50
BANDS, NARROWEST_BAND = 1024, 3
"""About the most bands in a fingerprint, and the fewest points in a band."""
SPARE_AXES, MAX_AXES = 24, 128
"""There is an axis for each class, and so many more for the ways in which a class varies."""
SHRINKAGE = 0.01
"""An axis that holds this share of the variance within classes counts half."""
MARGIN = 1.25
"""The limit of the known lies this far beyond the distance that holds 95% of held-out spectra."""
SHARE_OF_GAP, WIDEST_GAP = 0.8, 0.5
"""With no held-out sample, the limit is this share of the usual distance from one class to the next."""
ENOUGH_SAMPLES = 5
"""From so many held-out samples on, the gap between classes sets the limit at half of that at least."""
USUAL_SHARPNESS = 8.0
SHARPNESSES = USUAL_SHARPNESS * np.geomspace(1 / 16, 16, 33)


class Spectra(NamedTuple):
    """Fingerprints (rows, bands), or distances (rows, classes), with each row's burst, sample and class."""

    values: Floats
    burst: Indices
    sample: Indices
    label: Indices

    def only(self, rows: Mask) -> "Spectra":
        return Spectra(self.values[rows], self.burst[rows], self.sample[rows], self.label[rows])

    @property
    def shares(self) -> Floats:
        """(rows,), which add up to 1 in each sample."""
        return np.asarray(1 / np.bincount(self.sample)[self.sample])


class HeldOut(NamedTuple):
    """The answers (rows,) for held-out spectra. Classes are numbered, and unknown follows the last."""

    sample: Indices
    truth: Indices
    answer: Indices
    probability: Floats

    @property
    def right(self) -> Mask:
        return np.asarray(self.truth == self.answer)

    def confusion(self, classes: int) -> Indices:
        """(classes, classes + 1): how often each class got each answer."""
        counts = np.zeros((classes, classes + 1), np.intp)
        np.add.at(counts, (self.truth, self.answer), 1)
        return counts


@dataclass(frozen=True, eq=False)
class ClassValidation:
    """A classifier, with its answers for samples that it was not fitted to.

    Attributes:
        samples: (classes,), how many each class has. One with a single sample is in neither `bursts` nor
            `shots`.
        commonest: the share of held-out bursts that always naming the commonest class gets right.
        plain_match: the share that the standard with the highest cosine to the clean spectrum gets right.
    """

    model: NearestStandard
    data: Dataset
    samples: Indices
    bursts: HeldOut
    shots: HeldOut
    commonest: float
    plain_match: float

    @property
    def summary(self) -> str:
        bursts = self.bursts
        if not len(bursts.truth):
            return "Not validated, as no class has two samples. The model is a library match."
        return (
            f"Right on {bursts.right.sum():,} of {len(bursts.right):,} bursts of held-out samples "
            f"({bursts.right.mean():.0%}) and on {self.shots.right.mean():.0%} of their single shots. "
            f"Of the bursts, the plainly nearest spectrum gets {self.plain_match:.0%} right, "
            f"and always naming the commonest class {self.commonest:.0%}."
        )

    @property
    def remarks(self) -> list[str]:
        """What was left out, looks doubtful or could not be validated."""
        remarks = list(self.data.remarks)
        if lone := [name for name, count in zip(self.model.classes, self.samples, strict=True) if count == 1]:
            remarks.append(
                f"A class with one sample cannot be validated, and its probability is at most "
                f"{UNVALIDATED_CEILING}: {', '.join(lone)}."
            )
        if (
            len(self.model.classes) > 1
            and len(self.bursts.truth)
            and self.bursts.right.mean() <= self.commonest
        ):
            remarks.append("The model is no better than always naming the commonest class.")
        return remarks


def _band_edges(instrument: Instrument) -> Indices:
    """No band spans two channels."""
    edges = instrument.grid.edges
    width = max(NARROWEST_BAND, -(-int(edges[-1]) // BANDS))
    return np.unique(np.concatenate([edges, np.arange(0, edges[-1], width)])).astype(np.intp)


def _fit_library(means: Spectra, shots: Spectra) -> Library:
    """The axes span the standards and their scatter, and are turned to those of the variance in a class."""
    centres = {label: means.values[means.label == label].mean(axis=0) for label in set(means.label)}
    between_bursts = means.values - np.array([centres[label] for label in means.label])
    between_shots = shots.values - means.values[np.searchsorted(means.burst, shots.burst)]
    between_shots /= np.sqrt(np.bincount(shots.burst)[shots.burst, np.newaxis])
    spanned = np.vstack([means.values, between_shots])
    count = min(len(centres) + SPARE_AXES, MAX_AXES, *spanned.shape)
    axes = randomized_svd(spanned, count, n_iter=2, random_state=0)[2]
    scatter = np.vstack([between_bursts, between_shots])
    within = scatter @ axes.T
    variances, turn = np.linalg.eigh(within.T @ within)
    floor = SHRINKAGE * np.square(scatter).sum() + 1e-12
    axes = np.ascontiguousarray(turn.T @ axes)
    return Library(axes, floor / (floor + variances.clip(0)), means.values @ axes.T, means.label)


def _sharpness(held_out: Spectra) -> float:
    """The likeliest for the held-out distances. Each sample counts once, and few keep it near the usual."""
    nearness = -np.log(held_out.values)
    own, shares = nearness[np.arange(len(nearness)), held_out.label], held_out.shares
    doubt = 1 / (shares.sum() + 2)  # no sample's class is taken as certain, as in Platt scaling
    losses = [
        -shares @ np.log(doubt / nearness.shape[1] + (1 - doubt) * np.exp(log_probabilities))
        for log_probabilities in (power * own - logsumexp(power * nearness, axis=1) for power in SHARPNESSES)
    ]
    return float(SHARPNESSES[np.argmin(losses + np.log(SHARPNESSES / USUAL_SHARPNESS) ** 2 / 2)])


def _reach(distances: Spectra) -> float:
    """How far spectra lie from the standards of their class, with a margin."""
    own = distances.values[np.arange(len(distances.label)), distances.label]
    return MARGIN * float(np.quantile(own, 0.95)) if len(own) else 0.0


def _limits(bursts: Spectra, shots: Spectra, gap: float, scatter: float) -> tuple[float, float]:
    """Of a shot and of a burst, from held-out distances and the `scatter` of shots about their own burst."""
    trust = min(len(set(bursts.sample)) / ENOUGH_SAMPLES, 1)
    of_burst = max(_reach(bursts), SHARE_OF_GAP * gap * (1 - trust / 2), 1e-3)
    return max(_reach(shots), float(np.hypot(of_burst, scatter))), of_burst


def _gap(fitted: Spectra) -> float:
    """The usual distance from a standard to the nearest other class."""
    others = np.where(np.arange(fitted.values.shape[1]) == fitted.label[:, None], np.inf, fitted.values)
    return min(float(np.median(others.min(axis=1))), WIDEST_GAP)


def _ceilings(samples: Indices, held_out: int) -> Floats:
    """By the rule of succession, n right answers out of n make the next (n + 1) / (n + 2) certain."""
    return np.where(
        samples > 1, max((held_out + 1) / (held_out + 2), UNVALIDATED_CEILING), UNVALIDATED_CEILING
    )


def _folds(label_of_sample: Indices) -> Indices:
    """(samples,): a class's samples go to folds in turn. -1 for the only sample of a class."""
    order = np.argsort(label_of_sample, kind="stable")
    order = order[np.bincount(label_of_sample)[label_of_sample[order]] > 1]
    fold = np.full(len(label_of_sample), -1)
    fold[order] = np.arange(len(order)) % (MAX_FOLDS if len(order) <= 5 * MAX_FOLDS else 5)
    return fold


def _baselines(data: Dataset, means: Spectra, fold: Indices) -> tuple[float, float]:
    """The shares of held-out bursts that the commonest class and the plainly nearest spectrum get right."""
    unit, right = data.normalized(data.means, "l2"), 0
    for held in (fold == number for number in range(fold.max() + 1)):
        nearest = (unit[held] @ unit[~held].T).argmax(axis=1)
        right += int(np.sum(means.label[~held][nearest] == means.label[held]))
    count = max(int(np.sum(fold >= 0)), 1)
    return float(np.bincount(means.label[fold >= 0], minlength=1).max() / count), right / count


def fit_classes(
    data: Dataset, class_of: dict[str, str], name: str, advance: Callable[[float], None] = lambda _: None
) -> ClassValidation:
    """Fit and validate on clean spectra. `class_of` has each sample's class."""
    names, sample = np.unique(data.samples, return_inverse=True)
    classes, label_of_sample = np.unique([class_of[each] for each in names], return_inverse=True)
    if len(classes) > MAX_CLASSES:
        raise InputError(f"found {len(classes):,} classes, expected {MAX_CLASSES:,} at most")
    if lost := sorted(set(class_of.values()) - set(classes)):
        data = replace(data, remarks=[*data.remarks, f"No good shot, so no class: {', '.join(lost)}."])
    edges, samples, fold = _band_edges(data.instrument), np.bincount(label_of_sample), _folds(label_of_sample)
    means, shots = (
        Spectra(fingerprints(spectra, edges), burst, sample[burst], label_of_sample[sample[burst]])
        for spectra, burst in ((data.means, np.arange(len(sample))), (data.shots, data.burst))
    )
    if not (lit := np.isfinite(means.values).all(axis=1)).all():
        raise InputError(f"a spectrum of {data.samples[np.argmin(lit)]} holds no signal")
    shots = shots.only(np.asarray(np.isfinite(shots.values).all(axis=1)))

    def distances(spectra: Spectra, library: Library) -> Spectra:
        return spectra._replace(values=class_distances(spectra.values, len(classes), *library))

    with one_thread():
        library = _fit_library(means, shots)
        held_means, held_shots = distances(means, library), distances(shots, library)
        gap, scatter = _gap(held_means), _reach(held_shots)
        for number in range(fold.max() + 1):
            others = _fit_library(*(each.only(fold[each.sample] != number) for each in (means, shots)))
            for held, spectra in (held_means, means), (held_shots, shots):
                rows = fold[spectra.sample] == number
                held.values[rows] = distances(spectra.only(rows), others).values
            advance(1 / (fold.max() + 1))
        baselines = _baselines(data, means, fold[sample])
    held_means, held_shots = (each.only(fold[each.sample] >= 0) for each in (held_means, held_shots))
    ceilings = _ceilings(samples, int(np.sum(fold >= 0)))

    def calibrated(without: int = -1) -> tuple[tuple[float, float], tuple[float, float]]:
        """The limits and the sharpness, of a shot and of a burst, by the folds but one."""
        bursts, singles = (each.only(fold[each.sample] != without) for each in (held_means, held_shots))
        return _limits(bursts, singles, gap, scatter), (_sharpness(singles), _sharpness(bursts))

    by_fold = [calibrated(number) for number in range(fold.max() + 1)]

    def answers(held: Spectra, mean_of: Indices) -> HeldOut:
        found = HeldOut(held.sample, held.label, np.zeros_like(held.label), np.zeros(len(held.label)))
        for burst in np.unique(held.burst):
            rows, count = held.burst == burst, int(mean_of[burst])
            limits, sharpness = by_fold[fold[sample[burst]]]
            found.answer[rows], found.probability[rows] = decide(
                held.values[rows], limit_for(count, *limits), sharpness[count > 1], ceilings
            )
        return found

    bursts, singles = answers(held_means, data.good_shots), answers(held_shots, np.ones_like(sample))
    limits, sharpness = calibrated()
    arrays = grid_arrays(data.instrument, np.arange(edges[-1]), data.means[0]) | {
        "band_edges": edges,
        "standards": means.values,
        "labels": means.label,
        "axes": library.axes,
        "weights": library.weights,
        "ceilings": ceilings,
        "limits": np.array(limits),
        "sharpness": np.array(sharpness),
    }
    model = NearestStandard(_manifest(name, data, classes.tolist(), bursts, singles), arrays)
    return ClassValidation(model, data, samples, bursts, singles, *baselines)


def _manifest(name: str, data: Dataset, classes: list[str], bursts: HeldOut, shots: HeldOut) -> Manifest:
    validation = {}
    if len(bursts.truth):
        validation["class"] = {
            "held_out_samples": len(set(bursts.sample)),
            "bursts_right": bursts.right.mean(),
            "bursts_unknown": np.mean(bursts.answer == len(classes)),
            "shots_right": shots.right.mean(),
            "shots_unknown": np.mean(shots.answer == len(classes)),
        }
    fields = {
        "name": name,
        "kind": NearestStandard.kind,
        "method": "nearest standard",
        "instrument": data.instrument.name,
        "outputs": [{"name": "class"}],
        "normalize": "l2",
        "chain": data.instrument.chain,
        "trained_on": "simulated" if data.simulated else "measured",
        "description": f"From {len(data.means)} bursts on {len(set(data.samples))} samples. "
        f"Its classes: {', '.join(classes)}.",
        "validation": validation,
        "settings": {"classes": classes},
    }
    return validate(Manifest, fields, name)


def validate_classifier(
    table: str | Path,
    instrument: str | Path | Instrument,
    *,
    name: str = "classes",
    reading: ReadOptions = DETECT,
    progress: Progress = no_progress,
) -> ClassValidation:
    """As `train_classifier`, but returns the `model` with its answers for held-out `bursts` and `shots`."""
    standards, class_of = read_classes(table)
    data = collect_table(standards, instrument, reading, progress, SHOTS_A_BURST)
    return fit_classes(data, class_of, name, partial(progress, "folds", 1))


def train_classifier(
    table: str | Path,
    instrument: str | Path | Instrument,
    *,
    name: str = "classes",
    reading: ReadOptions = DETECT,
    progress: Progress = no_progress,
    on_remark: Callable[[str], None] = warnings.warn,
) -> NearestStandard:
    """Fit a model that gives each shot and burst a class, or "unknown". It is validated by sample.

    Args:
        table: a CSV or xlsx table with the columns `file`, `class` and, if files share a sample, `sample`.
            One spectrum of a class is enough.
        instrument, name, reading, progress, on_remark: as for `train`.

    Returns:
        The `Model`, for `Setup.load` and `save`. `manifest.validation["class"]` has the held-out figures.

    Raises:
        InputError: the table or a file cannot be used.
    """
    found = validate_classifier(table, instrument, name=name, reading=reading, progress=progress)
    for remark in found.remarks:
        on_remark(remark)
    return found.model
