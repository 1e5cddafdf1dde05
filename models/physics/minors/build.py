"""Giving a physics model of the majors its minor elements."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from shotline.arrays import Floats
from shotline.instruments.description import Instrument
from shotline.models.manifest import Output
from shotline.models.physics.line_groups import LineGroups
from shotline.models.physics.minors.abundance import IN_ROCKS, Minor
from shotline.models.physics.minors.fit import MinorStandard, fit_minors, found_in
from shotline.models.physics.minors.lines import MinorLines
from shotline.models.physics.minors.totals import CO2_G, basicity_of, free_base, weights_of
from shotline.models.physics.model import PhysicsModel, PhysicsSettings
from shotline.models.physics.priors import AIR, ROCK
from shotline.models.physics.standards import Standard, StandardsFit
from shotline.threads import one_thread

OF_AIR = AIR.keys() - {"H"}
MOST_FOLDS = 5
LEAST_OXIDES_PERCENT = 30


def with_minors(
    model: PhysicsModel,
    instrument: Instrument,
    standards: Sequence[Standard] = (),
    asked: Sequence[Minor] = (),
    for_any_target: bool = False,
) -> PhysicsModel:
    """The model with those of the `asked` minors that the instrument can see, and for rocks the usual ones.

    `for_any_target` expects targets to be like the standards in nothing.
    """
    formulas = model.element_set.formulas
    is_rock, taken = set(formulas) <= set(ROCK), {each.symbol for each in model.element_set.constituents}
    by_symbol = {minor.symbol: minor for minor in (*(IN_ROCKS if is_rock else ()), *asked)}
    wanted = [symbol for symbol in by_symbol if symbol not in taken | OF_AIR]
    wanted.sort(key=lambda symbol: not by_symbol[symbol].in_shots)
    with one_thread():
        lines = MinorLines.of(instrument, model.groups, model.calibration, wanted)
        if lines is None:
            return model
        majors = [model.estimate(s.spectrum[None], True, s.marks[None]).values[0] for s in standards]
        measured = [s for s in _measured(standards, majors, lines.symbols) if np.isfinite(s.majors).any()]
        table, calibrated = fit_minors(lines, measured, for_any_target)
    assayed = [any(np.isfinite(each.minors[at]) for each in measured) for at in range(len(calibrated))]
    minors = tuple(
        by_symbol[symbol].model_copy(update={"calibrated": shown, "assayed": known and not for_any_target})
        for symbol, shown, known in zip(lines.symbols, calibrated, assayed, strict=True)
    )
    salts = [free_base(each.majors, basicity_of(formulas)) * CO2_G for each in measured if not for_any_target]
    usual = float(np.median([each for each in salts if np.isfinite(each)] or [0]))  # NaN if one is withheld
    settings = PhysicsSettings(
        makeup=model.element_set,
        errors=model.errors,
        minors=minors,
        usual_left_out=100 * usual / (100 + usual),
    )
    outputs = tuple(Output(name=minor.name, unit=minor.reported_unit) for minor in minors if minor.reported)
    update = {"outputs": model.manifest.outputs + outputs, "settings": settings.model_dump(mode="json")}
    arrays = {f"minor_{name}": array for name, array in table._asdict().items()}
    return PhysicsModel(model.manifest.model_copy(update=update), model.arrays | arrays)


def held_out_minors(
    instrument: Instrument,
    groups: LineGroups,
    fit: StandardsFit,
    standards: Sequence[Standard],
    symbols: Sequence[str],
) -> dict[str, Floats]:
    """For each of these elements that the instrument sees, its value, low and high (3, standards) in wt%.

    Each standard's are from a fit to the other samples' assays of it.
    """
    with one_thread():
        lines = MinorLines.of(
            instrument, groups, fit.calibration, [each for each in symbols if each not in OF_AIR]
        )
        if lines is None:
            return {}
        measured = _measured(standards, np.nan_to_num(fit.held_out), lines.symbols)
        found, folds = np.empty((3, len(measured), len(lines.symbols))), fit.sample % MOST_FOLDS
        for fold in np.unique(folds):
            table, _ = fit_minors(lines, list(compress(measured, folds != fold)), for_any_target=False)
            found[:, folds == fold] = found_in(table, list(compress(measured, folds == fold)))
    whole = 100 + np.nansum(found[0] * (found[1] > 0) * weights_of(lines.symbols)[0], axis=1)
    return {symbol: 100 * found[:, :, at] / whole for at, symbol in enumerate(lines.symbols)}


def _measured(
    standards: Sequence[Standard], majors: Sequence[Floats] | Floats, symbols: Sequence[str]
) -> list[MinorStandard]:
    """Each with the `majors` that were found in it, as they will be in a target."""
    samples, found = [repr((each.assay, each.minors)) for each in standards], []
    for standard, own, sample in zip(standards, majors, samples, strict=True):
        percent = np.array([(standard.minors or {}).get(symbol, np.nan) for symbol in symbols])
        oxides = max(100 - np.nansum(percent * weights_of(symbols)[0]), LEAST_OXIDES_PERCENT)
        spectrum, weight = np.array(standard.spectrum, np.float64), 1 / samples.count(sample)
        found.append(MinorStandard(spectrum, standard.marks, own, 100 * percent / oxides, weight))
    return found
