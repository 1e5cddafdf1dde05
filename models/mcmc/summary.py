"""What is reported of a posterior, as plain values. Clients import it, so it imports nothing heavy."""

from typing import NotRequired, TypedDict


class ParameterSummary(TypedDict):
    """`low` and `high` bound a 90% interval. A diagnostic is None where the chains never moved."""

    mean: float
    sd: float
    low: float
    high: float
    r_hat: float | None
    ess_bulk: float | None
    ess_tail: float | None
    upper_limit: NotRequired[float]
    median: NotRequired[float]


Histogram = TypedDict("Histogram", {"from": float, "to": float, "counts": list[int]})


class Summary(TypedDict):
    converged: bool
    flags: list[str]
    parameters: dict[str, ParameterSummary] | None
    correlations: dict[str, dict[str, float | None]]
    marginals: dict[str, Histogram]
    draws: int
    noise_scale: float
    method: str
    concerns: NotRequired[dict[str, list[str]]]
