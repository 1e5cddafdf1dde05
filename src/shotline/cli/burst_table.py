"""What `predict` prints: a row for each shot, and a table for each burst."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from shotline.cli.display import plain
from shotline.cli.result_text import (
    class_words,
    describe,
    line_cell,
    line_remark,
    position_words,
    rounded,
    value_cell,
)
from shotline.daemon.protocol.results import (
    AREA_UNIT,
    BurstResult,
    Estimated,
    Interval,
    PosteriorResult,
    Result,
    ShotResult,
    class_of,
    description,
    lines_of,
    quantities,
)
from shotline.flags import Flag
from shotline.models.material import RELATIVE

if TYPE_CHECKING:
    from shotline.daemon.pipeline.configuration import Setup


LEAST_COLUMN = 7
LEAST_LINE_COLUMN = 11


def print_bursts(results: Iterable[Result], setup: "Setup") -> None:
    """Shots are printed as they come, without minor elements, and a burst once its posteriors are there."""
    minors = {name for model, _ in setup.estimators for name in model.minor_quantities}
    widths = {name: max(LEAST_COLUMN, len(name) + 1) for name in setup.units if name not in minors}
    if setup.lines:
        names = *setup.lines.lines, *setup.lines.ratios
        widths |= {name: max(LEAST_LINE_COLUMN, len(name) + 2) for name in names}
    burst, ended, posteriors = None, None, list[PosteriorResult]()
    for result in results:
        if result["burst"] != burst:
            burst = result["burst"]
            _print_line(f"{result['target']}")
            _print_line(" shot " + "".join(name.rjust(width) for name, width in widths.items()))
        if result["type"] == "shot":
            _print_line(_shot_row(result, widths))
        elif result["type"] == "burst":
            ended = result
        elif result["type"] == "posterior":
            posteriors.append(result)
        elif result["type"] != "dark" or result["flags"]:
            _print_line(describe(result))
        if ended and len(posteriors) == len(setup.inferences):
            _print_burst(ended, posteriors, setup)
            ended, posteriors = None, []


def _print_line(text: str = "") -> None:
    print(plain(text.rstrip()), flush=True)


def _shot_row(shot: ShotResult, widths: dict[str, int]) -> str:
    found, lines = quantities(shot), lines_of(shot)
    cells = (
        f" {value_cell(found[name]) if name in found else line_cell(lines.get(name))}".rjust(n)
        for name, n in widths.items()
    )
    notes = [
        *class_words(shot),
        *position_words(shot),
        *(["cleaning"] if shot["cleaning"] else []),
        *shot["flags"],
    ]
    return f"{shot['shot']:>5} {''.join(cells)}  {' '.join(notes)}"


def _cells(quantity: Interval | None, unit: str) -> tuple[str, str]:
    if quantity is None:
        return "-", ""
    if quantity.get("upper_limit", 0) >= 100 and unit.startswith("wt%"):
        return "-", "cannot be seen"
    if "upper_limit" in quantity:
        return value_cell(quantity), "not detected"
    low, high = quantity["low"], quantity["high"]
    ends = "" if low is None or high is None else f"{rounded(low)} to {rounded(high)}"
    return rounded(quantity["value"]), ends


def _print_burst(burst: BurstResult, posteriors: Sequence[PosteriorResult], setup: "Setup") -> None:
    columns: list[Estimated] = [burst, *posteriors]
    found = [quantities(result) for result in columns]
    units = {name: unit for result in columns for name, unit in result["units"].items()}
    rows = [["", "", *(cell for result in columns for cell in (result["type"], "90% interval"))]]
    for name in dict.fromkeys(name for each in found for name in each):
        cells = [cell for each in found for cell in _cells(each.get(name), units.get(name, ""))]
        rows.append([name, units.get(name, ""), *cells])

    _print_line()
    _print_line(f"{burst['target']}: the mean of {burst['good_shots']} of {burst['shots']} shots")
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows if len(rows) > 1 else ():
        is_value = [at > 1 and at % 2 == 0 for at in range(len(row))]
        aligned = (
            c.rjust(n + 2) if right else c.ljust(n) for c, n, right in zip(row, widths, is_value, strict=True)
        )
        _print_line("  " + "  ".join(aligned))
    if lines := lines_of(burst):
        _print_line(f"  Net areas in {AREA_UNIT}, ± one standard deviation:")
        for name, reading in lines.items():
            _print_line(f"  {name:<{max(map(len, lines))}}  {line_cell(reading):>10}  {line_remark(reading)}")
    for note in _notes(burst, columns, setup):
        _print_line(f"  {note}")
    _print_line()


def _named_flags(result: Estimated) -> Iterable[str]:
    """Each flag, with the quantities that it is about."""
    concerns = {} if result["type"] == "shot" else result.get("concerns", {})
    return (f"{flag} ({' '.join(concerns[flag])})" if flag in concerns else flag for flag in result["flags"])


def _notes(burst: BurstResult, results: Sequence[Estimated], setup: "Setup") -> Iterable[str]:
    for result in results:
        verdict = "withheld" if setup.models and not quantities(result) else "flagged"
        if result["flags"]:
            yield f"The {result['type']} is {verdict}: {', '.join(_named_flags(result))}."
    has_numbers = lines_of(burst) or any(map(quantities, results))
    for flag in map(Flag, dict.fromkeys(flag for result in results for flag in result["flags"])):
        if flag.withholds or has_numbers:  # the others' advice is on how to read the numbers
            yield f"  {flag}: {flag.meaning} {flag.advice}"
    if found := class_of(burst):
        yield f"Class: {found['name']} (probability {found['probability']:.2f})."
    yield from description(burst)
    if (novelty := burst.get("novelty")) is not None:
        yield f"Novelty against the bursts before it: {novelty:.1f}."
    if any(unit.endswith(RELATIVE) for unit in burst["units"].values()) and burst["composition"]:
        yield "No standard fixes the scale of what is relative: compare it only from target to target."
    if burst["elements"]:
        yield f"Elements seen: {' '.join(burst['elements'])}."
    limits = [name for name, each in quantities(burst).items() if "upper_limit" in each]
    if faint := [name for name in limits if name in burst["elements"]]:
        yield f"Seen, but too faint or too blended to give an amount: {' '.join(faint)}."
    for model in setup.models:
        manifest = model.manifest
        scaled = " Its major wt% are scaled to a total of 100." if manifest.scaled_to(model.names[0]) else ""
        is_imported = manifest.trained_on == "unknown"
        origin = "imported from another tool" if is_imported else f"trained on {manifest.trained_on} spectra"
        yield f"Model {manifest.name}, {origin}.{scaled}"
