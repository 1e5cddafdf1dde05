"""The report of `model train` and `model compare`."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from shotline.arrays import Indices
from shotline.calibration.dataset import Dataset
from shotline.calibration.regression.methods import METHODS
from shotline.calibration.regression.validation import MIN_SAMPLES
from shotline.calibration.training import Contender, Quantity, Trainer, Validated
from shotline.models.identification.identifier import Identifier
from shotline.plots.regression import coefficients, draw_coefficients, draw_held_out, draw_validation
from shotline.plots.reports.page import Page, Tone

MAX_OUTLIERS = 10
OUTLYING_DEVIATIONS = 3
_ERRORS = {"r2": "R²", "mae": "MAE", "rmse": "RMSE", "sd": "SD"}
_FIGURES = [f"{key}_{part}" for part in ("train", "test") for key in _ERRORS]
_FIGURES += ["rmse_mean", "lod_multivariate", "lod"]
_NOT_LINEAR = " This model is not linear, so these are its slopes, averaged over the standards."
_KEY = (
    "Held out: each sample is predicted by a model that was neither fitted nor tuned on it. The best method "
    "is picked by these same figures, which flatters it a little. SD is the residuals' standard deviation.",
    "Mean: the held-out RMSE of ignoring the spectrum and predicting the mean. A quantity that does not beat "
    "it significantly is refused, and left out of a regression. A physics model keeps all, as each of its "
    "values has an interval or an upper limit. A trace that it does not detect is scored by its best guess, "
    "and its limit of detection is the median of its upper limits.",
    "Limit of detection: the level that a burst of a new sample must hold to be told from a blank, with 5% "
    "false alarms and 5% misses. It counts every held-out error, and so interference and matrix effects. "
    "Noise only is 3σ/S, with σ from the shots of the lowest standard. It holds only for that one matrix.",
    "90% interval: the median half-widths of held-out shots and bursts. A spectrum that is farther from the "
    "standards gets a wider one. Coverage is how often a held-out burst's interval holds its assay, when the "
    "width comes from the other folds.",
    "Physics: each sample is held out in turn, and fitted by the model that its network follows. "
    "It gives shares of 100, which are scaled here to the mean total of the other samples.",
)


def write_report(calibrations: Sequence[Contender], path: Path) -> None:
    """Compare calibrations of one `Trainer`, and show the best in full."""
    best = min(calibrations, key=lambda each: each.score)
    data = best.trainer.data
    page = Page(f"Calibration of {data.instrument.name}")
    _verdict(page, best, len(calibrations))
    _standards(page, best.trainer)
    if len(calibrations) > 1:
        _ranking(page, calibrations, best)
    name_of = _line_namer(data)
    for name, unit in data.units.items():
        page.section(f"{name} ({unit})" if unit else name)
        _comparison(page, calibrations, name)
        if (each := best.quantities.get(name)) and np.ptp(each.truth):
            _detail(page, best, name, name_of)
    if len(set(data.samples)) >= MIN_SAMPLES:
        _unlike_the_rest(page, best.trainer)
    page.section("Reading the tables")
    for text in _KEY:
        page.paragraph(text, "note")
    page.write(path)


def _number(value: float | None) -> str:
    if value is None or not np.isfinite(value):
        return "–"
    return f"{value:,.0f}" if 100 <= abs(value) < 1e7 or not value else f"{value:#.3g}"


def _verdict(page: Page, best: Contender, count: int) -> None:
    data = best.trainer.data
    errors = [
        f"{name} {_number(each.figures['rmse_burst'])} {data.units[name]}".strip()
        for name, each in best.quantities.items()
        if name not in best.refused
    ]
    method = best.title + (f", the best of {count} methods," if count > 1 else "")
    if errors:
        kind = "simulated" if data.simulated else "measured"
        page.paragraph(
            f"{method} predicts held-out {kind} bursts with an RMSE of: {'; '.join(errors)}.", "good"
        )
        limits = [
            f"{name} {_number(each.figures['lod_multivariate'])} {data.units[name]}".strip()
            for name, each in best.quantities.items()
            if name not in best.refused and "lod_multivariate" in each.figures
        ]
        if limits:
            page.paragraph(f"Limit of detection, with interference: {'; '.join(limits)}.")
    else:
        page.paragraph(f"No model: {method} is refused.", "bad")
    for reason in dict.fromkeys(best.refused.values()):
        names = [name for name, own in best.refused.items() if own == reason]
        subject = names[0] if len(names) == 1 else f"each of {', '.join(names)}"
        page.paragraph(f"Refused: {subject} {reason}.", "bad")


def _standards(page: Page, trainer: Trainer) -> None:
    data, recipe = trainer.data, trainer.recipe
    page.section("Standards")
    text = (
        f"{len(set(data.samples)):,} samples in {len(data.means):,} bursts, with {data.good_shots.sum():,} "
        f"good shots of {data.means.shape[1]:,} points. "
        f"The spectra are {'simulated' if data.simulated else 'measured'}. "
        f"Fitted to {'single shots' if recipe.on_shots else 'burst means'}. "
        f"Normalisation: {trainer.normalize}."
    )
    if recipe.windows_nm:
        text += f" Windows: {', '.join(f'{low:g} to {high:g}' for low, high in recipe.windows_nm)} nm."
    if recipe.lines_nm:
        text += f" Chosen lines: {', '.join(f'{nm:g}' for nm in recipe.lines_nm)} nm."
    page.paragraph(text)
    rows = []
    for (name, unit), values in zip(data.units.items(), data.values.T, strict=True):
        known = np.isfinite(values)
        levels = np.quantile(values[known], (0, 0.5, 1)) if known.any() else [None] * 3
        rows.append([name, unit, f"{len(set(data.samples[known])):,}", *map(_number, levels)])
    page.table(["Quantity", "Unit", "Assayed samples", "Lowest", "Median", "Highest"], rows)
    for remark in data.remarks:
        page.paragraph(f"Note: {remark}", "note")


def _ranking(page: Page, calibrations: Sequence[Contender], best: Contender) -> None:
    page.section("Methods")
    ranked = sorted(calibrations, key=lambda each: each.score)
    page.table(
        ["Method", "--method", "Score", "Refused"],
        [[each.title, each.method, _number(each.score), ", ".join(each.refused) or "–"] for each in ranked],
        ["good" if each is best and each.quantities.keys() - each.refused else "plain" for each in ranked],
    )
    page.paragraph(
        "The score is the held-out RMSE of bursts over that of predicting the mean, averaged over the "
        "quantities. 0 is perfect, and 1 is no better than the mean.",
        "note",
    )


def _comparison(page: Page, calibrations: Sequence[Contender], name: str) -> None:
    fitted = [each for each in calibrations if name in each.quantities]
    fitted.sort(key=lambda each: (name in each.refused, each.quantities[name].share_of_mean))
    rows, tones = list[list[str]](), list[Tone]()
    for calibration in fitted:
        each, refused = calibration.quantities[name], name in calibration.refused
        wins = len(fitted) > 1 and not rows
        found = each.figures
        tones.append("bad" if refused else "good" if wins else "plain")
        rows.append(
            [
                calibration.title + (" (refused)" if refused else " (best)" if wins else ""),
                *(
                    f"{found[key]:.4f}" if key.startswith("r2") and key in found else _number(found.get(key))
                    for key in _FIGURES
                ),
                *map(_number, each.half_width if isinstance(each, Quantity) else (None, None)),
                f"{found['coverage']:.0%}" if "coverage" in found else "–",
                f"{METHODS[calibration.method].tuned} {each.fit.setting:.3g}"
                if isinstance(each, Quantity)
                else "–",
            ]
        )
    if rows:
        columns = ["Method", *_ERRORS.values(), *_ERRORS.values(), "RMSE", "With interference", "Noise only"]
        groups = [("", 1), ("Training", 4), ("Held out", 4), ("Mean", 1), ("Limit of detection", 2)]
        groups += [("90% interval", 3), ("", 1)]
        page.table([*columns, "±\xa0shot", "±\xa0burst", "Coverage", "Setting"], rows, tones, groups)
    for reason in dict.fromkeys(each.refused[name] for each in calibrations if name in each.refused):
        methods = ", ".join(each.title for each in calibrations if each.refused.get(name) == reason)
        page.paragraph(f"Refused for {methods}: {name} {reason}.", "bad")


def _detail(page: Page, best: Contender, name: str, name_of: Callable[[float], str]) -> None:
    each, data = best.quantities[name], best.trainer.data
    samples, spectra = data.samples[each.bursts], best.trainer.means[each.bursts]
    outlying = _outlying(each, best.trainer.sample[each.bursts])
    named = {int(at): str(samples[at]) for at in outlying[:3]}
    page.heading(f"{name} by {best.title}{' (refused)' if name in best.refused else ''}")
    if not isinstance(each, Quantity):
        page.figure(
            draw_held_out(each, data.units[name], named), f"Validation of {name}. Each point is a burst."
        )
    else:
        page.figure(
            draw_validation(each, len(set(samples)), data.units[name], METHODS[best.method].tuned, named),
            f"Validation of {name}. Each point is a burst. The bands belong to the straight line through the "
            "held-out points, and count each sample once. A bar is a residual's 90% interval.",
        )
        page.figure(
            draw_coefficients(
                data.instrument.grid, coefficients(each.fit, spectra), spectra.std(axis=0), name_of
            ),
            f"Coefficients of {name} on the normalised spectrum. The marked points move the prediction most "
            "(coefficient × deviation among the standards). Those on an identified peak of the mean "
            "spectrum bear its name. In a blend of lines that is the likeliest one."
            + ("" if each.fit.head == "linear" else _NOT_LINEAR),
        )
    rule = f"more than {OUTLYING_DEVIATIONS} robust standard deviations from the median held-out residual"
    if not len(outlying):
        page.paragraph(f"No outlying standard: no burst is {rule}.", "note")
        return
    page.heading(f"Outlying standards for {name}")
    values = np.column_stack([each.truth, each.held_out, each.held_out - each.truth])
    rows = [[str(samples[at]), *map(_number, values[at])] for at in outlying[:MAX_OUTLIERS]]
    page.table(["Sample", "True", "Held out", "Residual"], rows)
    page.paragraph(f"The worst burst of each sample that is {rule}.{_cut(len(outlying))}", "note")


def _outlying(each: Validated, sample: Indices) -> Indices:
    """Each outlying sample's worst burst, worst first."""
    errors = each.held_out - each.truth
    far = np.abs(errors - np.median(errors))
    order = np.argsort(-far)
    worst = order[np.sort(np.unique(sample[order], return_index=True)[1])]
    deviation = max(1.4826 * float(np.median(far)), 1e-9 * float(np.ptp(each.truth)))
    return worst[far[worst] > OUTLYING_DEVIATIONS * deviation]


def _unlike_the_rest(page: Page, trainer: Trainer) -> None:
    data, fitted = trainer.data, trainer.fitted_domain
    distances = fitted.fitted_shots / fitted.domain.limits
    sample, names = trainer.sample[data.burst], np.unique(data.samples)
    shots = [distances[sample == at] for at in range(len(names))]
    medians = np.array([np.median(each, axis=0) for each in shots])
    beyond = np.array([np.mean(each.max(axis=1) > 1) for each in shots])
    far = np.lexsort((-medians.max(axis=1), -beyond))[:MAX_OUTLIERS]
    page.section("Unusual spectra")
    page.paragraph(
        "The samples whose shots are farthest from the rest, whatever their assays. T² measures an extreme "
        "mixture of the usual features, and Q features that the others lack. Each is the median of a "
        "sample's shots, over the limit past which a shot is flagged out of domain."
    )
    page.table(
        ["Sample", "T² / limit", "Q / limit", "Shots past a limit"],
        [[str(names[at]), *(f"{value:.2f}" for value in medians[at]), f"{beyond[at]:.0%}"] for at in far],
        ["bad" if beyond[at] >= 0.5 else "plain" for at in far],
    )


def _cut(count: int) -> str:
    return f" These are the first {MAX_OUTLIERS} of {count}." if count > MAX_OUTLIERS else ""


def _line_namer(data: Dataset) -> Callable[[float], str]:
    """A point on an identified peak takes its name, since that rests on the whole spectrum."""
    instrument, grid = data.instrument, data.instrument.grid
    found = Identifier(instrument).identify(data.means.mean(axis=0))

    def name_of(nm: float) -> str:
        channel = instrument.channels[grid.channel[np.abs(grid.wavelength_nm - nm).argmin()]]
        reach_nm = 2 * channel.resolution_nm
        near = [peak for peak in found.peaks if abs(peak.wavelength_nm - nm) <= reach_nm]
        if near:
            peak = min(near, key=lambda peak: abs(peak.wavelength_nm - nm))
            return f"{peak.species} {peak.wavelength_nm:.1f}"
        return f"{nm:.1f}"

    return name_of
