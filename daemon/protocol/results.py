"""The results that the daemon publishes."""

import time
from datetime import UTC, datetime

from shotline.daemon.protocol.wire import Fields

TYPES = ("shot", "dark", "burst", "posterior", "rejected", "missing", "alarm", "swap", "restore")
"""Of results."""


def own_result(kind: str, **fields: object) -> Fields:
    """A result that the daemon dates itself, and that is about no source or burst unless `fields` say so."""
    return {"type": kind, "source": None, "burst": None, "target": None, "time": time.time(), **fields}


def what_is_missing(result: Fields) -> str:
    """A `missing` result in words, as in "3 shots never came"."""
    count, kind = result["count"], result["frames"]
    fate = {"message": "went to another journal", "result": "made way for newer ones"}.get(kind, "never came")
    return f"{count} {kind}{'' if count == 1 else 's'} {fate}"


def quantities(result: Fields) -> dict[str, Fields]:
    """A result's composition or parameters, each with `value`, `low` and `high`."""
    if result["type"] == "posterior":
        return {name: {"value": p["mean"], **p} for name, p in (result["parameters"] or {}).items()}
    return result.get("composition") or {}


def explanation(result: Fields) -> str | None:
    """What happened, for a result that reports an event and not a measurement."""
    match result["type"]:
        case "missing":
            runs = (str(first) if first == last else f"{first}-{last}" for first, last in result["runs"])
            return f"{what_is_missing(result)}: {' '.join(runs) or 'before this one'}"
        case "swap":
            models = ", ".join(f"{name} ({digest})" for digest, name in result["models"].items())
            return f"{result['cause']}: now {result['instrument']} with {models or 'no model'}"
        case "restore":
            return f"restored from a backup of {iso_time(result['backup_time'])}. What came later is not here"
    return result.get("reason")


def iso_time(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).isoformat(timespec="milliseconds")
