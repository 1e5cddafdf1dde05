"""What raises each alarm about the instrument, and what clears it."""

import time
from collections import Counter
from collections.abc import Iterable

from shotline.daemon.protocol.results import (
    BurstResult,
    Interval,
    RejectedResult,
    Result,
    ShotResult,
    what_is_missing,
)
from shotline.daemon.server.alarms import Alarms
from shotline.flags import Flag

RUN = 10
"""So many shots in a row with a flag raise its alarm, and so many without it clear it."""
RUN_FLAGS = (Flag.SATURATED, Flag.OUT_OF_DOMAIN)
CONTROL_WIDTHS = 3.0
"""A check standard's limits, in 90% half-widths. One width serves all levels, and errors have long tails."""
RETIRED = 100
"""A source is taken to be retired once it has been silent for so many times the limit of silence."""
RETIRED_AT_START = 5
"""The same for a source that has not been heard since the daemon's start."""
QUIET_S = 60.0
"""So long without an unreadable message clears their alarm."""


class AlarmRules:
    def __init__(self, alarms: Alarms) -> None:
        self._alarms = alarms
        self._runs: Counter[tuple[str, str]] = Counter()  # positive with the flag, negative without
        self._rejecting: set[str] = set()  # the sources that had a rejection since their last burst
        self._started_at = self._unreadable_at = time.monotonic()

    def see(self, results: Iterable[Result], drift_limit_px: float) -> None:
        for result in results:
            if result["type"] == "shot":
                self._see_shot(result)
            elif result["type"] == "missing":
                self._alarms.set("missing_frames", what_is_missing(result), result["source"])
            elif result["type"] == "rejected":
                self._see_rejection(result)
            elif result["type"] == "burst":
                self._see_burst(result, drift_limit_px)

    def _see_rejection(self, rejected: RejectedResult) -> None:
        self._alarms.set("rejected_frames", rejected["reason"], rejected["source"])
        if rejected["source"] is None:
            self._unreadable_at = time.monotonic()
        else:
            self._rejecting.add(rejected["source"])

    def _see_shot(self, shot: ShotResult) -> None:
        for flag in RUN_FLAGS:
            key, flagged = (flag, shot["source"]), flag in shot["flags"]
            run = self._runs[key] = max(self._runs[key], 0) + 1 if flagged else min(self._runs[key], 0) - 1
            if abs(run) == RUN:
                self._alarms.set(
                    flag, f"{RUN} shots in a row are {flag}" if flagged else None, shot["source"]
                )

    def _see_burst(self, burst: BurstResult, drift_limit_px: float) -> None:
        source, flags = burst["source"], burst["flags"]
        if Flag.MISSING_FRAMES not in flags and Flag.INCOMPLETE not in flags:
            self._alarms.set("missing_frames", None, source)
        if source not in self._rejecting:
            self._alarms.set("rejected_frames", None, source)
        self._rejecting.discard(source)
        drift_px = max(burst["drift_px"], key=abs)
        drifted = f"a drift of {drift_px:.1f} pixels, past the limit of {drift_limit_px:g}"
        if Flag.DRIFT_UNKNOWN in flags:
            self._alarms.set("drift", "the drift cannot be measured: send a burst on titanium", source)
        else:
            self._alarms.set("drift", drifted if abs(drift_px) > drift_limit_px else None, source)

        known = burst.get("known", {})
        checks = {
            name: found
            for name, found in (burst["composition"] or burst.get("extrapolated") or {}).items()
            if name in known and found["high"] is not None
        }
        outside = [
            f"{name} is {found['value']:.4g}, known to be {known[name]:.4g}"
            for name, found in checks.items()
            if _is_off(found, known[name])
        ]
        if checks:
            self._alarms.set("check_standard", "; ".join(outside) or None, source, burst["target"])

    def check_silence(self, heard_at: dict[str, float], limit_s: float) -> None:
        """A retired source is taken out of `heard_at`. One not heard since the start retires sooner."""
        now = time.monotonic()
        retired = {source for source, last in heard_at.items() if now - last > RETIRED * limit_s}
        if now - self._started_at > RETIRED_AT_START * limit_s:
            retired |= {alarm["source"] for alarm in self._alarms.active} - {None} - heard_at.keys()
        for source in retired:
            heard_at.pop(source, None)
            self._rejecting.discard(source)
            self._alarms.retire(source)
        for source, last in heard_at.items():
            silence = f"silent for {limit_s:g} s" if now - last > limit_s else None
            self._alarms.set("silent_source", silence, source)
        if now - self._unreadable_at > QUIET_S:
            self._alarms.set("rejected_frames", None)

    def check_backlog(self, backlog: int, limit: int) -> None:
        if backlog > limit or backlog <= limit // 2:
            self._alarms.set("backlog", f"{backlog} posteriors are waiting" if backlog > limit else None)


def _is_off(found: Interval, known: float) -> bool:
    value, end = found["value"], found["high"] if known > found["value"] else found["low"]
    return end is not None and abs(known - value) > CONTROL_WIDTHS * abs(end - value)
