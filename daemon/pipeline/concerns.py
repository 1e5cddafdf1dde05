"""Which of a burst's quantities its flags are about. Shots do not say, which keeps them fast."""

from collections.abc import Mapping, Sequence

from shotline.daemon.protocol.results import Composition, Interval
from shotline.flags import Flag
from shotline.kernels.scoring import beyond_possible
from shotline.models.regression.judged import summed, whole_of


def concerns(
    flags: Sequence[str], composition: Composition, units: Mapping[str, str]
) -> dict[str, list[str]]:
    """For each of the `flags` that is about some quantities only, their names."""
    found: dict[str, list[str]] = {}
    if Flag.IMPOSSIBLE_VALUE in flags:
        found[Flag.IMPOSSIBLE_VALUE.value] = [
            name for name, each in composition.items() if _is_impossible(each, whole_of(name, units[name]))
        ]
    if Flag.IMPOSSIBLE_TOTAL in flags:
        found[Flag.IMPOSSIBLE_TOTAL.value] = summed({name: units[name] for name in composition})
    for lacking in Flag.UNCONSTRAINED, Flag.MODEL_FAILED:
        if lacking in flags:
            found[lacking.value] = [name for name in units if name not in composition]
    return found


def _is_impossible(found: Interval, whole: float) -> bool:
    half = 0.0 if found["high"] is None else found["high"] - found["value"]
    return beyond_possible(found["value"], half, whole) > 0
