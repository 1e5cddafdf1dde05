"""Offline results for the eye: a row for each shot, and then a table for its burst."""

from collections.abc import Iterable, Sequence

from shotline.cli.display import describe, plain
from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.protocol.results import (
    BurstResult,
    Estimated,
    Interval,
    PosteriorResult,
    Result,
    ShotResult,
    quantities,
)

LEAST_COLUMN = 7


def print_bursts(results: Iterable[Result], setup: Setup) -> None:
    """Shots are printed as they come, and a burst once its posteriors are there."""
    widths = {name: max(LEAST_COLUMN, len(name) + 1) for name in setup.units}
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


def _number(value: float) -> str:
    """To about the precision that LIBS can have."""
    return (
        f"{value:.1f}"
        if 3 <= abs(value) < 1e5
        else f"{value:.2f}"
        if 0.03 <= abs(value) < 3
        else f"{value:.2g}"
    )


def _shot_row(shot: ShotResult, widths: dict[str, int]) -> str:
    found = quantities(shot)
    cells = (
        f" {_number(found[name]['value']) if name in found else '-'}".rjust(n) for name, n in widths.items()
    )
    notes = [*(["cleaning"] if shot["cleaning"] else []), *shot["flags"]]
    return f"{shot['shot']:>5} {''.join(cells)}  {' '.join(notes)}"


def _cells(quantity: Interval | None) -> tuple[str, str]:
    if quantity is None:
        return "-", ""
    low, high = quantity["low"], quantity["high"]
    ends = "" if low is None or high is None else f"{_number(low)} to {_number(high)}"
    return _number(quantity["value"]), ends


def _print_burst(burst: BurstResult, posteriors: Sequence[PosteriorResult], setup: Setup) -> None:
    columns: list[Estimated] = [burst, *posteriors]
    found = [quantities(result) for result in columns]
    units = {name: unit for result in columns for name, unit in result["units"].items()}
    rows = [["", "", *(cell for result in columns for cell in (result["type"], "90% interval"))]]
    for name in dict.fromkeys(name for each in found for name in each):
        cells = [cell for each in found for cell in _cells(each.get(name))]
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
    for note in _notes(burst, columns, setup):
        _print_line(f"  {note}")
    _print_line()


def _notes(burst: BurstResult, results: Sequence[Estimated], setup: Setup) -> Iterable[str]:
    for result in results:
        verdict = "withheld" if setup.models and not quantities(result) else "flagged"
        if result["flags"]:
            yield f"The {result['type']} is {verdict}: {', '.join(result['flags'])}."
    if burst["elements"]:
        yield f"Elements seen: {' '.join(burst['elements'])}."
    for model in setup.models:
        manifest = model.manifest
        scaled = " Its wt% are scaled to a total of 100." if manifest.scaled_to(model.names[0]) else ""
        yield f"Model {manifest.name}, trained on {manifest.trained_on} spectra.{scaled}"
