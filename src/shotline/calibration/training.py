"""Methods on a set of standards: validated, compared, fitted and put into a model."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from shotline.arrays import Floats, Indices, Mask
from shotline.calibration.dataset import Dataset
from shotline.calibration.regression import features, intervals, validation
from shotline.calibration.regression.domain import FittedDomain, fit_domain
from shotline.calibration.regression.fits import Fit
from shotline.calibration.regression.methods import METHODS, Method, all_lines, method_name
from shotline.errors import InputError
from shotline.instruments.recording import Normalization
from shotline.models.base import Model, grid_arrays
from shotline.models.manifest import Manifest
from shotline.models.regression.model import Regression
from shotline.settings import validate
from shotline.threads import one_thread


@dataclass(frozen=True)
class Recipe:
    """Attributes:
    on_shots: fit single shots instead of burst means.
    lines_nm: the lines of `ulr` and `mlr`. With none they choose their own.
    windows_nm: the only ranges that the fit may use. Normalisation still takes the whole spectrum.
    """

    on_shots: bool = False
    normalize: Normalization | None = None
    lines_nm: Sequence[float] = ()
    windows_nm: Sequence[tuple[float, float]] = ()


@dataclass(frozen=True, eq=False)
class Validated:
    """One output on held-out samples: the dataset's `bursts` that assay it, with their values."""

    bursts: Indices
    truth: Floats
    held_out: Floats
    figures: dict[str, float]

    @property
    def share_of_mean(self) -> float:
        """Its held-out error over that of predicting the mean. 1 for a quantity that never varies."""
        return self.figures["rmse_burst"] / self.figures["rmse_mean"] if np.ptp(self.truth) else 1.0


@dataclass(frozen=True, eq=False)
class Quantity(Validated):
    """One output of a regression.

    Attributes:
        fit: on the normalised points of the grid, and `fitted` (bursts,), its values.
        curve: (settings, 2), each setting with its cross-validated RMSE.
        width_terms: (2, 3), of the 90% interval, for a shot and for a burst.
        widths: (bursts,), the half-width of each held-out burst.
        half_width: the median among held-out shots, and among held-out bursts.
    """

    fit: Fit
    curve: Floats
    fitted: Floats
    width_terms: Floats
    widths: Floats
    half_width: tuple[float, float]


@dataclass(frozen=True, eq=False)
class Contender(ABC):
    """A validated method. `quantities` holds what it could fit, and `refused` says why any is left out."""

    method: str
    trainer: "Trainer"
    quantities: Mapping[str, Validated]
    refused: dict[str, str]

    @property
    def score(self) -> float:
        """The mean `share_of_mean`: lower is better. A quantity that could not be fitted counts as 1."""
        shares = [each.share_of_mean for each in self.quantities.values()]
        return float(np.mean(shares + [1.0] * len(self.refused.keys() - self.quantities.keys()) or [1.0]))

    @property
    @abstractmethod
    def title(self) -> str:
        """The method's name in a report."""

    @abstractmethod
    def model(self, name: str, advance: Callable[[float], None] = lambda _: None) -> Model:
        """Fitted to all standards. `advance` is told each share of any work that is left."""


@dataclass(frozen=True, eq=False)
class Calibration(Contender):
    """A validated regression."""

    quantities: Mapping[str, Quantity]

    @property
    def title(self) -> str:
        return METHODS[self.method].title

    def model(self, name: str, advance: Callable[[float], None] = lambda _: None) -> Regression:
        kept = {key: each for key, each in self.quantities.items() if key not in self.refused}
        if not kept:
            first, *others = self.refused
            also = f" Also refused: {', '.join(others)}." if others else ""
            raise InputError(
                f"the {self.method} model is refused: {first} {self.refused[first]}.{also} "
                "With few standards, try `shotline model physics`"
            )
        data, recipe = self.trainer.data, self.trainer.recipe
        fits = [each.fit for each in kept.values()]
        fields = {
            "name": name,
            "kind": Regression.kind,
            "method": self.method,
            "instrument": data.instrument.name,
            "outputs": [{"name": key, "unit": data.units[key]} for key in kept],
            "normalize": self.trainer.normalize,
            "chain": data.instrument.chain,
            "trained_on": "simulated" if data.simulated else "measured",
            "description": f"Fitted to {'single shots' if recipe.on_shots else 'the means'} of "
            f"{len(data.means)} bursts on {len(set(data.samples))} samples, and validated in nested folds.",
            "validation": {key: each.figures for key, each in kept.items()},
            "settings": {"head": fits[0].head, METHODS[self.method].tuned: [fit.setting for fit in fits]},
        }
        points = np.flatnonzero(self.trainer.usable)
        arrays = grid_arrays(data.instrument, points, data.means[0, points])
        arrays |= {key: np.concatenate([fit.arrays[key] for fit in fits]) for key in fits[0].arrays}
        arrays |= self.trainer.fitted_domain.domain.arrays() | {
            "coefficients": np.vstack([fit.weights[:, points] for fit in fits]),
            "intercept": np.hstack([fit.intercept for fit in fits]),
            "width_terms": np.stack([each.width_terms for each in kept.values()], axis=1),
        }
        return Regression(validate(Manifest, fields, name), arrays)


class Trainer:
    """Holds what all methods share on one dataset.

    Attributes:
        usable: (points,), those that a model reads. The others saturate in the standards.
    """

    def __init__(self, data: Dataset, recipe: Recipe | None = None) -> None:
        self.data, self.recipe = data, recipe or Recipe()
        self.normalize = self.recipe.normalize or data.instrument.chain.normalize
        self.usable = features.unsaturated(np.vstack([data.saturated, data.shots_saturated]))
        if left_out := np.count_nonzero(~self.usable):
            remark = f"{left_out:,} points are left out, at lines that saturate in the standards"
            self.data = replace(data, remarks=[*data.remarks, remark])
        self.means, self.shots = self.normalized(data.means), self.normalized(data.shots)
        self.sample = np.unique(data.samples, return_inverse=True)[1]

    def normalized(self, spectra: Floats) -> Floats:
        """(rows, points), with zeros at the points that are not `usable`."""
        return self.data.normalized(spectra if self.usable.all() else spectra * self.usable, self.normalize)

    @cached_property
    def fitted_domain(self) -> FittedDomain:
        data, samples = self.data, self.sample.max() + 1
        count = samples if samples <= validation.FEW_SAMPLES else 2 * validation.FOLDS
        fold = validation.folds_of(data.samples, np.nan_to_num(data.values[:, 0]), count)
        points = slice(None) if self.usable.all() else self.usable  # a slice makes no copy
        with one_thread():
            return fit_domain(self.shots[:, points], self.means[:, points], data.burst, self.sample, fold)

    def _features(self, method: Method) -> features.Features:
        instrument, recipe = self.data.instrument, self.recipe
        points = features.window_points(instrument, recipe.windows_nm, self.usable)
        basis = features.pixel_basis(points, self.means.shape[1])
        if method.sees == "lines":
            basis = features.line_basis(
                instrument, recipe.lines_nm, self.means.mean(axis=0), points, self.usable
            )
        return features.features_of(basis, self.means, self.shots, recipe.on_shots, method.sees == "span")

    def train(self, name: str = "pls", advance: Callable[[float], None] = lambda _: None) -> Calibration:
        """`advance` is told each share of the work as it is done."""
        method = METHODS[name := method_name(name)]
        if name == "mlr" and self.recipe.lines_nm:
            method = replace(method, fits=all_lines)
        names, quantities, refused = list(self.data.units), dict[str, Quantity](), dict[str, str]()
        groups = [list(range(len(names)))] if method.joint else [[at] for at in range(len(names))]
        with one_thread():
            x = self._features(method)
            for group in groups:
                assayed = np.asarray(np.isfinite(self.data.values[:, group]).all(axis=1))
                refused |= {names[at]: why for at in group if (why := self._why_unfit(at, assayed))}
                if kept := [at for at in group if names[at] not in refused]:
                    fitted = self._fit(method, x, kept, assayed, lambda share: advance(share / len(groups)))
                    quantities |= {names[at]: each for at, each in zip(kept, fitted, strict=True)}
                else:
                    advance(1 / len(groups))
        for key, each in quantities.items():
            samples, found = len(set(self.sample[each.bursts])), each.figures
            if not each.share_of_mean < (most := validation.significant_share(samples)):
                refused[key] = (
                    f"is no better than the mean: its RMSE on held-out bursts is {found['rmse_burst']:.3g}, "
                    f"against {found['rmse_mean']:.3g} for predicting the mean. With {samples} samples it "
                    f"must be under {most * found['rmse_mean']:.3g} to be significant"
                )
        return Calibration(name, self, quantities, refused)

    def _why_unfit(self, column: int, assayed: Mask) -> str | None:
        """Why a quantity cannot be fitted to these bursts at all."""
        if (count := len(set(self.sample[assayed]))) < validation.MIN_SAMPLES:
            return f"has {count} assayed samples, and validation needs {validation.MIN_SAMPLES}"
        if not np.ptp(values := self.data.values[assayed, column]):
            return f"is {values[0]:g} in every standard, so nothing can be learnt about it"
        return None

    def _fit(
        self,
        method: Method,
        x: features.Features,
        group: list[int],
        assayed: Mask,
        advance: Callable[[float], None],
    ) -> Iterator[Quantity]:
        data, on_shots, y = self.data, self.recipe.on_shots, self.data.values[:, group]
        samples = len(set(self.sample[assayed]))
        few = samples <= validation.FEW_SAMPLES and not on_shots
        fold = np.full(len(y), -1)
        count = samples if few else min(samples, validation.FOLDS)
        fold[assayed] = validation.folds_of(data.samples[assayed], y[assayed, 0], count)
        nested = validation.cross_validate(method, x, y, data.burst, fold, on_shots, advance)

        bursts, rows = np.flatnonzero(assayed), np.flatnonzero(assayed[data.burst])
        row_burst = np.searchsorted(bursts, data.burst[rows])
        tame = ~self.fitted_domain.wild[rows]
        far, shots_far = self.fitted_domain.means[bursts], self.fitted_domain.shots[rows[tame]]
        scores = len(nested.fit.intercept) // len(group)
        for at in range(len(group)):
            own = slice(at * scores, (at + 1) * scores)
            fit = replace(nested.fit, weights=nested.fit.weights[own], intercept=nested.fit.intercept[own])
            truth, held_out, held_shots = y[bursts, at], nested.means[bursts, at], nested.shots[rows, at]
            fitted, fitted_shots = fit.predict(x.means)[bursts, 0], fit.predict(x.shots)[rows, 0]
            errors, shot_errors, sample = held_out - truth, held_shots - truth[row_burst], self.sample[bursts]
            each = row_burst if on_shots else slice(None)
            guessed = validation.guessing_the_mean(truth, fold[bursts])
            found = validation.figures(fitted_shots if on_shots else fitted, truth[each], "train")
            found |= validation.figures(held_shots if on_shots else held_out, truth[each], "test") | {
                "rmse_mean": _rms(guessed - truth),
                "rmse_burst": _rms(errors),
                "rmse_shot": _rms(shot_errors),
            }
            shot_terms = intervals.fit_width(shot_errors[tame], shots_far, sample[row_burst[tame]])
            terms = np.array([shot_terms, intervals.fit_width(errors, far, sample)])
            lod = validation.blank_limit(fitted, truth, fitted_shots, row_burst)
            limits = {
                "lod": lod and lod / (1 if on_shots else float(np.sqrt(np.median(data.good_shots)))),
                "lod_multivariate": validation.multivariate_limit(held_out, truth),
                "coverage": intervals.coverage(errors, far, sample, fold[bursts]),
            }
            found |= {key: value for key, value in limits.items() if value is not None}
            widths = intervals.widths(terms[1], far)
            typical = float(np.median(intervals.widths(terms[0], shots_far))), float(np.median(widths))
            on_points = replace(fit, weights=np.asarray((x.basis @ fit.weights.T).T))
            yield Quantity(
                bursts, truth, held_out, found, on_points, nested.curve, fitted, terms, widths, typical
            )


def _rms(errors: Floats) -> float:
    return float(np.sqrt(np.mean(errors**2)))
