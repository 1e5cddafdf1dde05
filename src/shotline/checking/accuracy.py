"""Criteria for the numbers: they are given, near the truth, and within their intervals."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from shotline.checking.chance import is_bad_luck
from shotline.checking.trial import Record
from shotline.checking.truth import Truth
from shotline.checking.verdict import Finding, judged
from shotline.daemon.protocol.results import Estimated, Interval, ShotResult, class_of, quantities
from shotline.flags import Flag
from shotline.models.plasma.minerals import OXIDES
from shotline.simulator.scenario import Scenario

MISS_RATE = 0.1
"""Of a 90% interval."""
GROSS_HALF_WIDTHS = 6
"""An error of so many half-widths of its interval is ten standard deviations, and no chance."""
LEAST_SHOTS_GIVEN = 0.5
LEAST_CLASSES_RIGHT = 0.9
HARMLESS_FAULTS = (None, "repeat", "reorder")


@dataclass(frozen=True)
class Case:
    """A result that should hold numbers, with its truth.

    Attributes:
        group: cases of one group share their errors. It is a burst, or in a slab a mineral.
        of_oxides: whether the daemon's compositions are of the oxides of rocks.
    """

    label: str
    group: str
    result: Estimated
    truth: Truth
    plasma: Mapping[str, float]
    of_oxides: bool

    @property
    def is_excused(self) -> bool:
        """A model of oxides may decline a salt or a metal."""
        declined = {Flag.NOT_OXIDES, Flag.OUT_OF_DOMAIN}.intersection(self.result["flags"])
        return bool(declined) and self.of_oxides and not self.truth.is_rock

    @property
    def true_values(self) -> dict[str, float]:
        """Empty for a coated target, whose burst is a mean over two layers."""
        return {} if self.truth.target.coating else self.truth.values_for(quantities(self.result))


@dataclass(frozen=True)
class Comparison:
    case: Case
    name: str
    given: Interval
    true: float

    @property
    def error(self) -> float:
        return abs(self.given["value"] - self.true)

    def __str__(self) -> str:
        value, low, high = self.given["value"], self.given["low"], self.given["high"]
        ends = "" if low is None or high is None else f" [{low:.4g}, {high:.4g}]"
        return f"{self.case.label}: {self.name} is {value:.4g}{ends}, and the truth {self.true:.4g}"


def accuracy(records: Sequence[Record], scenario: Scenario, tolerances: Mapping[str, float]) -> list[Finding]:
    shots = list(_shot_cases(records))
    cases = shots if scenario.slab else list(_burst_cases(records))
    compared = [each for case in cases for each in _comparisons(case, case.true_values)]
    classes = list(_classes(cases)) if scenario.classes or scenario.slab else []
    found = f"{len(compared)} values" + (" and the classes" if classes else "")
    causes = [] if compared or classes else [_why_none_is_compared(cases)]
    findings = [judged("compared with the truth", not causes, found, "at least one", causes)]
    if not scenario.slab:
        findings += _given("bursts", _of_type(cases, "burst"), 1)
        findings += _given("posteriors", _of_type(cases, "posterior"), 1)
    findings += _given("shots", shots, LEAST_SHOTS_GIVEN * (1 - scenario.laser.misfire_probability))
    findings += (_tolerance(cases, name, limit) for name, limit in tolerances.items())
    for kind in "shot", "burst", "posterior":
        findings += coverage(f"{kind}s", [each for each in compared if each.case.result["type"] == kind])
    return findings + classes


def _why_none_is_compared(cases: Sequence[Case]) -> str:
    cases = [case for case in cases if not case.truth.target.coating]
    if not cases:
        return "each target was coated or of titanium, or a fault left it no shot. Run more --bursts"
    given = dict.fromkeys(name for case in cases for name in quantities(case.result))
    if given:
        return f"the models give {', '.join(given)}, and the targets' `known` has none of these"
    if any(case.result["units"] for case in cases):
        return "every value was withheld"
    return "no model gives a composition. Give one with --model"


def _of_type(cases: Iterable[Case], kind: str) -> list[Case]:
    return [case for case in cases if case.result["type"] == kind]


def _gives_oxides(result: Estimated) -> bool:
    return not result["units"].keys().isdisjoint(OXIDES)


def _sound_shots(record: Record) -> Iterator[ShotResult]:
    """Those that no injected fault keeps from a composition, after the cleaning shots."""
    for kind, number in () if record.plan.dark else record.sent:
        shot = record.shot(number) if kind == "shot" else None
        if shot and not shot["cleaning"] and record.plan.shots.get(number) in HARMLESS_FAULTS:
            yield shot


def _shot_cases(records: Sequence[Record]) -> Iterator[Case]:
    for record in records:
        for shot in _sound_shots(record):
            truth = record.spots.get(shot["shot"], record.truth)
            if truth and truth.target.kind == "sample":
                label = f"{record.label}, shot {shot['shot']}"
                yield Case(label, truth.target.name, shot, truth, {}, _gives_oxides(shot))


def _burst_cases(records: Sequence[Record]) -> Iterator[Case]:
    for record in records:
        truth, burst = record.truth, record.burst
        if truth and burst and truth.target.kind == "sample" and any(_sound_shots(record)):
            case = Case(record.label, record.label, burst, truth, record.plasma, _gives_oxides(burst))
            yield case
            for posterior in record.posteriors.values():
                yield replace(case, label=f"posterior of {record.label}", result=posterior)


def _comparisons(case: Case, true_values: Mapping[str, float]) -> Iterator[Comparison]:
    for name, given in quantities(case.result).items():
        if name in true_values:
            yield Comparison(case, name, given, true_values[name])


def _given(kind: str, cases: Sequence[Case], least: float) -> Iterator[Finding]:
    """Without `units`, no model gives a shot or a burst a composition."""
    cases = [case for case in cases if case.result["units"] or case.result["type"] == "posterior"]
    due = [case for case in cases if quantities(case.result) or not case.is_excused]
    withheld = [
        f"{case.label}: withheld as {', '.join(case.result['flags']) or 'nothing says why'}"
        for case in due
        if not quantities(case.result)
    ]
    if due:
        given = len(due) - len(withheld)
        found = f"{given} of {len(due)}"
        if excused := len(cases) - len(due):
            found += f", besides {excused} on a salt or metal"
        expected = "all" if least == 1 else f"at least {least:.0%}"
        yield judged(f"{kind} with numbers", given >= least * len(due), found, expected, withheld)


def _tolerance(cases: Sequence[Case], name: str, limit: float) -> Finding:
    compared, left_out = [], []
    for case in cases:
        true_values = {**case.plasma, **case.true_values}
        compared += [each for each in _comparisons(case, true_values) if each.name == name]
        given = quantities(case.result)
        if given and name not in given and name in true_values and name in case.result["units"]:
            left_out.append(f"{case.label}: {name} is left out")
    label, expected = f"tolerance {name}", f"each within {limit:g}"
    if not compared:
        return judged(label, False, "no value to compare", expected, left_out)
    compared.sort(key=lambda each: each.error, reverse=True)
    wrong = [str(each) for each in compared if not each.error <= limit] + left_out
    rmse = fmean(each.error**2 for each in compared) ** 0.5
    found = f"worst of {len(compared)} is off by {compared[0].error:.3g} (RMSE {rmse:.3g})"
    return judged(label, not wrong, found, expected, wrong)


def coverage(kind: str, compared: Iterable[Comparison]) -> Iterator[Finding]:
    """A group is one trial, since its quantities miss together. It counts by the share of them that miss.

    A true 0 or 100 is left out: an interval of a bounded quantity cuts off 5% at each end, and so the bound.
    """
    groups, quantity_misses = defaultdict[str, list[bool]](list), defaultdict[str, list[bool]](list)
    missed, gross = [], []
    for each in compared:
        low, high = each.given["low"], each.given["high"]
        if low is None or high is None or each.true in (0, 100):
            continue
        is_miss = not low <= each.true <= high
        groups[each.case.group].append(is_miss)
        quantity_misses[each.name].append(is_miss)
        if is_miss:
            missed.append(str(each))
        if is_miss and each.error > GROSS_HALF_WIDTHS * (high - low) / 2:
            gross.append(str(each))
    if not groups:
        return
    name, trials, misses = f"coverage of {kind}", len(groups), sum(map(fmean, groups.values()))
    found = f"{1 - misses / trials:.0%} in {trials} {'minerals' if kind == 'shots' else 'bursts'}"
    lowest = max(quantity_misses, key=lambda quantity: fmean(quantity_misses[quantity]))
    if fmean(quantity_misses[lowest]) > max(misses / trials, MISS_RATE) + 0.01:
        found += f" (lowest: {lowest}, {1 - fmean(quantity_misses[lowest]):.0%})"
    if is_bad_luck(trials, trials, MISS_RATE):
        yield Finding(name, "skip", found, "3 or more to judge by", tuple(missed))
    else:
        yield judged(name, is_bad_luck(misses, trials, MISS_RATE), found, "90%, within chance", missed)
    found = f"{len(gross)} of {sum(map(len, groups.values()))} values"
    expected = f"none off by {GROSS_HALF_WIDTHS} half-widths of its interval"
    yield judged(f"gross errors of {kind}", not gross, found, expected, gross)


def _classes(cases: Sequence[Case]) -> Iterator[Finding]:
    named = [(case, given["name"]) for case in cases if (given := class_of(case.result))]
    wrong = [
        f"{case.label}: {name}, and the truth is {case.truth.target.name}"
        for case, name in named
        if name != case.truth.target.name
    ]
    if named:
        right = len(named) - len(wrong)
        found, expected = f"{right} of {len(named)} right", f"at least {LEAST_CLASSES_RIGHT:.0%}"
        yield judged("classes", right >= LEAST_CLASSES_RIGHT * len(named), found, expected, wrong)
