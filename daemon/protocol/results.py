"""The results that the daemon publishes. Each is a plain dict, and `docs/results.md` explains them."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal, NotRequired, TypedDict, cast, get_args

import msgpack

from shotline.arrays import Floats
from shotline.flags import Flag
from shotline.instruments.meta import Meta
from shotline.models.lines.readings import Reading, Readings
from shotline.models.material import Classification, LeftOut, Material
from shotline.models.mcmc.summary import Histogram, ParameterSummary

ResultType = Literal["shot", "dark", "burst", "posterior", "rejected", "missing", "alarm", "swap", "restore"]
TYPES: tuple[ResultType, ...] = get_args(ResultType)
EventType = Literal["rejected", "missing", "alarm", "swap", "restore"]
EVENT_TYPES: tuple[EventType, ...] = get_args(EventType)
UNNUMBERED = 0
"""A result's `seq` until the journal, or an offline run, gives it one."""
AREA_UNIT = "intensity × nm"
DOWNLINK_ROUNDING = 0.08
"""The most that the downlink moves any number, as a share of its interval's width."""
DOWNLINK_ROUNDING_WITHOUT_INTERVAL = 0.0005
"""As a share of the number."""
SD_PER_HALF_INTERVAL = 1.645
"""A 90% interval reaches so many standard deviations to each side."""


class Interval(TypedDict):
    """A value with the ends of its 90% interval, which are None where the model has none.

    An element that is not detected has an `upper_limit`, and its value is only what such rocks usually hold.
    """

    value: float
    low: float | None
    high: float | None
    upper_limit: NotRequired[float]


Composition = dict[str, Interval]
Spectrum = Floats | list[float]
"""An array from an offline run, and a list from a daemon or a journal."""


class Header(TypedDict):
    """What names a burst."""

    source: str
    burst: str
    target: str


class Origin(TypedDict):
    """What a result is about, as far as it is about a source or a burst, and its time."""

    source: str | None
    burst: str | None
    target: str | None
    time: float


class Measurement(Header):
    seq: int
    time: float
    flags: list[str]


Classified = TypedDict("Classified", {"class": NotRequired[Classification | None]})
"""Apart, since Python reserves the word."""


class Quantification(Measurement, Classified):
    """What shots and bursts share."""

    drift_px: list[float]
    drift_measured: list[bool]
    composition: Composition | None
    units: dict[str, str]
    model: str | None
    extrapolated: NotRequired[Composition]
    lines: NotRequired[Readings | None]
    spectrum: NotRequired[Spectrum | None]
    saturated_points: NotRequired[list[list[int]]]
    meta: NotRequired[Meta]


class ShotResult(Quantification):
    type: Literal["shot"]
    shot: int
    cleaning: bool


class DarkResult(Measurement):
    type: Literal["dark"]
    dark: int
    level_counts: list[float]


class BurstResult(Quantification):
    type: Literal["burst"]
    shots: int
    good_shots: int
    elements: list[str]
    known: NotRequired[dict[str, float]]
    wavelength_nm: NotRequired[Spectrum]
    replaces: NotRequired[int]
    axis_warning: NotRequired[str]
    material: NotRequired[Material | None]
    left_out: NotRequired[LeftOut]
    novelty: NotRequired[float | None]
    concerns: NotRequired[dict[str, list[str]]]


class PosteriorResult(Measurement):
    """One that was not sampled has none of the fields from `seed` on."""

    type: Literal["posterior"]
    converged: bool
    parameters: dict[str, ParameterSummary] | None
    units: dict[str, str]
    model: str
    known: NotRequired[dict[str, float]]
    reason: NotRequired[str]
    seed: NotRequired[int]
    extrapolated: NotRequired[dict[str, ParameterSummary]]
    regression: NotRequired[Composition | None]
    correlations: NotRequired[dict[str, dict[str, float | None]]]
    marginals: NotRequired[dict[str, Histogram]]
    draws: NotRequired[int]
    noise_scale: NotRequired[float]
    method: NotRequired[str]
    concerns: NotRequired[dict[str, list[str]]]


class RejectedResult(Origin):
    type: Literal["rejected"]
    seq: int
    flags: list[str]
    composition: None
    reason: str
    stream: NotRequired[str]
    message: NotRequired[int]
    shot: NotRequired[int]
    dark: NotRequired[int]


Missed = Literal["shot", "dark", "burst", "message", "result"]


class MissingResult(Origin):
    type: Literal["missing"]
    seq: int
    frames: Missed
    count: int
    runs: list[list[int]]
    known: NotRequired[dict[str, float]]
    stream: NotRequired[str]


class AlarmResult(Origin):
    type: Literal["alarm"]
    seq: int
    name: str
    state: Literal["raised", "cleared"]
    message: str


SwapCause = Literal["start", "reload", "swap", "back"]


class SwapResult(Origin):
    type: Literal["swap"]
    seq: int
    cause: SwapCause
    instrument: str
    models: dict[str, str]
    digests: list[str]
    previous: list[str]


class RestoreResult(Origin):
    type: Literal["restore"]
    seq: int
    backup_time: float
    previous_journal: str


Estimated = ShotResult | BurstResult | PosteriorResult
"""The results that can hold numbers from a model."""
Result = Estimated | DarkResult | RejectedResult | MissingResult | AlarmResult | SwapResult | RestoreResult
"""Any result. Its `type` tells which, to a type checker too."""


def unpack_result(packed: bytes) -> Result:
    """For what the daemon wrote."""
    return cast(Result, msgpack.unpackb(packed))


def origin(source: str | None = None, target: str | None = None) -> Origin:
    """For a result that belongs to no burst, and that the daemon dates itself."""
    return {"source": source, "burst": None, "target": target, "time": time.time()}


def missing(about: Origin, frames: Missed, runs: list[list[int]]) -> MissingResult:
    """`runs` are the first and the last number of each run that is missing."""
    count = sum(last - first + 1 for first, last in runs)
    return MissingResult(
        type="missing",
        seq=UNNUMBERED,
        source=about["source"],
        burst=about["burst"],
        target=about["target"],
        time=about["time"],
        frames=frames,
        count=count,
        runs=runs,
    )


def estimated(result: Result) -> Estimated | None:
    """The result, if it is of a type that can hold numbers from a model."""
    return result if result["type"] in ("shot", "burst", "posterior") else None


def flags_of(result: Result) -> Sequence[str]:
    return cast("Sequence[str]", result.get("flags", ()))


def known_of(result: Result) -> dict[str, float]:
    """The true composition, as far as the sender gave one."""
    return cast("dict[str, float]", result.get("known", {}))


def meta_of(result: Result) -> Meta:
    return cast("Meta", result.get("meta", {}))


def class_of(result: Result) -> Classification | None:
    return cast("Classification | None", result.get("class"))


def quantities(result: Result) -> Composition:
    """A result's composition, or a posterior's means with their intervals. A median stands for its mean."""
    if result["type"] == "posterior":
        return {name: _interval(each) for name, each in (result["parameters"] or {}).items()}
    if result["type"] == "shot" or result["type"] == "burst":
        return result["composition"] or {}
    return {}


def _interval(parameter: ParameterSummary) -> Interval:
    found = Interval(
        value=parameter.get("median", parameter["mean"]), low=parameter["low"], high=parameter["high"]
    )
    if "upper_limit" in parameter:
        found["upper_limit"] = parameter["upper_limit"]
    return found


def lines_of(result: Result) -> Readings:
    return cast("Readings | None", result.get("lines")) or {}


def line_value(reading: Reading) -> float | None:
    """A line's area, or a ratio unless that is withheld."""
    return reading.get("area", reading.get("ratio"))


def quantities_and_lines(result: Result) -> Composition:
    """Its `quantities`, and then its lines and ratios in the same shape. A lower bound has no interval."""
    found = dict(quantities(result))
    for name, reading in lines_of(result).items():
        value, half = line_value(reading), SD_PER_HALF_INTERVAL * (reading["sd"] or 0)
        if value is not None and "saturated" in reading:
            found[name] = Interval(value=value, low=None, high=None)
        elif value is not None:
            found[name] = Interval(value=value, low=value - half, high=value + half)
    return found


def units_of(result: Estimated) -> dict[str, str]:
    """Of its quantities and its lines. A ratio's is empty."""
    lines = lines_of(result)
    return result["units"] | {name: AREA_UNIT if "area" in lines[name] else "" for name in lines}


def what_is_missing(result: MissingResult) -> str:
    """In words, as in "3 shots never came"."""
    count, kind = result["count"], result["frames"]
    fate = {"message": "not in this journal", "result": "deleted for lack of room"}.get(kind, "never came")
    return f"{count} {kind}{'' if count == 1 else 's'} {fate}"


def explanation(result: Result) -> str | None:
    """What happened, for a result that reports an event or a failure."""
    if result["type"] == "missing":
        runs = (str(first) if first == last else f"{first}-{last}" for first, last in result["runs"])
        return f"{what_is_missing(result)}: {' '.join(runs) or 'before this one'}"
    if result["type"] == "swap":
        models = ", ".join(f"{name} ({digest})" for digest, name in result["models"].items())
        return f"{result['cause']}: now {result['instrument']} with {models or 'no model'}"
    if result["type"] == "restore":
        return f"restored from a backup of {iso_time(result['backup_time'])}. What came later is not here"
    if result["type"] == "rejected" or result["type"] == "posterior":
        return result.get("reason")
    if result["type"] == "burst":
        return result.get("axis_warning")
    return None


def description(burst: BurstResult) -> list[str]:
    """In sentences: what the target resembles, and what its oxides leave out if that is much."""
    sentences = []
    if material := burst.get("material"):
        sentences.append(f"Most like {material['name']} (probability {material['probability']:.2f}).")
    if (left := burst.get("left_out")) and {Flag.NOT_OXIDES, Flag.PARTIAL_TOTAL} & set(burst["flags"]):
        form = f", mostly as {left['mostly']}" if left["mostly"] else ""
        amount = f"{left['value']:.0f} wt% ({left['low']:.0f} to {left['high']:.0f})"
        sentences.append(f"The oxides leave out about {amount}{form}.")
        if left["mostly"] in ("carbonate", "unknown anion"):
            sentences.append(
                "That is judged from the metals that no silicate holds: the anion itself is not seen."
            )
    return sentences


def iso_time(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).isoformat(timespec="milliseconds")
