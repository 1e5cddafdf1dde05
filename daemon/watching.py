"""What raises each alarm about the instrument, and what clears it."""

import time
from collections import Counter
from collections.abc import Iterable, Mapping

from shotline.daemon.alarms import Alarms
from shotline.daemon.export import missing_count
from shotline.daemon.protocol import Fields

RUN = 10
"""So many shots in a row with a flag raise its alarm, and so many without it clear it."""
RUN_FLAGS = ("saturated", "out_of_domain")
CONTROL_WIDTHS = 3.0
"""A check standard's limits, in 90% half-widths. One width serves all levels, and errors have long tails."""


class Watch:
    def __init__(self, alarms: Alarms) -> None:
        self._alarms = alarms
        self._runs: Counter[tuple[str, str]] = Counter()  # positive with the flag, negative without

    def see(self, results: Iterable[Fields], drift_limit_px: float) -> None:
        for result in results:
            if result["type"] == "shot":
                self._see_shot(result)
            elif result["type"] == "missing":
                self._alarms.set("missing_frames", f"{missing_count(result)} never came", result["source"])
            elif result["type"] == "burst":
                self._see_burst(result, drift_limit_px)

    def _see_shot(self, shot: Fields) -> None:
        for flag in RUN_FLAGS:
            key, flagged = (flag, shot["source"]), flag in shot["flags"]
            run = self._runs[key] = max(self._runs[key], 0) + 1 if flagged else min(self._runs[key], 0) - 1
            if abs(run) == RUN:
                self._alarms.set(
                    flag, f"{RUN} shots in a row are {flag}" if flagged else None, shot["source"]
                )

    def _see_burst(self, burst: Fields, drift_limit_px: float) -> None:
        source, flags = burst["source"], burst["flags"]
        if "missing_frames" not in flags and "incomplete" not in flags:
            self._alarms.set("missing_frames", None, source)
        drift_px = max(burst["drift_px"], key=abs)
        drifted = f"a drift of {drift_px:.1f} pixels, past the limit of {drift_limit_px:g}"
        if "drift_unknown" in flags:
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
            if known[name] - found["value"] > CONTROL_WIDTHS * (found["high"] - found["value"])
            or found["value"] - known[name] > CONTROL_WIDTHS * (found["value"] - found["low"])
        ]
        if checks:
            self._alarms.set("check_standard", "; ".join(outside) or None, source, burst["target"])

    def check_silence(self, heard_at: Mapping[str, float], limit_s: float) -> None:
        now = time.monotonic()
        for source, last in heard_at.items():
            self._alarms.set(
                "silent_source", f"silent for {limit_s:g} s" if now - last > limit_s else None, source
            )

    def check_backlog(self, backlog: int, limit: int) -> None:
        if backlog > limit or backlog <= limit // 2:
            self._alarms.set("backlog", f"{backlog} posteriors are waiting" if backlog > limit else None)
