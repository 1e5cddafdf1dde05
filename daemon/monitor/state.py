"""All that the page shows of the stream, in a fixed amount of memory. It does no I/O."""

from collections import defaultdict, deque
from collections.abc import Iterable

from shotline.daemon.monitor.frame_flags import FrameFlags
from shotline.daemon.protocol.points import plottable, point_of, position_of
from shotline.daemon.protocol.results import AlarmResult, Result, ShotResult
from shotline.daemon.protocol.wire import Fields

SHOTS = 1000
BURSTS = 50
TREND_S = 120
RATE_WINDOW_S = 2.0


def profile(results: Iterable[Result]) -> Fields | None:
    """The shots of the burst that the last shot belongs to, in the order of their numbers."""
    if not (shots := [result for result in results if result["type"] == "shot"]):
        return None
    header = {key: shots[-1].get(key) for key in ("source", "target", "burst", "units", "seq")}
    own = {s["shot"]: s for s in shots if (s["source"], s["burst"]) == (header["source"], header["burst"])}
    units = {name: unit for shot in own.values() for name, unit in plottable(shot).items()}
    placed = any(map(position_of, own.values()))
    return header | {"plottable": units, "placed": placed, "shots": [_plotted(own[n]) for n in sorted(own)]}


def _plotted(shot: ShotResult) -> Fields:
    points = {name: point_of(shot, name) for name in plottable(shot)}
    return {"shot": shot["shot"], "cleaning": shot["cleaning"], "flags": shot["flags"], "points": points}


def with_posteriors(results: list[Result]) -> Fields:
    """Of one burst's results, its own, with its frames' flags and its `posteriors` by model."""
    burst = [result for result in results if result["type"] == "burst"][-1]
    slim = {key: value for key, value in burst.items() if key not in ("spectrum", "wavelength_nm")}
    slim |= FrameFlags(results).fields()
    return slim | {"posteriors": {r["model"]: r for r in results if r["type"] == "posterior"}}


class Summary:
    """It starts from past `bursts`, as `with_posteriors` gives them. Times are the monotonic clock's."""

    def __init__(self, bursts: Iterable[Fields] = ()) -> None:
        self._bursts = {burst["seq"]: burst for burst in bursts}
        self._shots: deque[ShotResult] = deque(maxlen=SHOTS)
        self._open = defaultdict[tuple[str, str], FrameFlags](FrameFlags)  # by source and burst
        self._last_alarm: AlarmResult | None = None
        self._trend: deque[Fields] = deque(maxlen=TREND_S)
        self._counted: deque[tuple[float, int]] = deque()
        self._status: Fields | None = None
        self._gauges: Fields = {"rate_hz": None, "drift_px": None, "dark_counts": None}
        self._trend_at = 0.0
        self._shot_at: float | None = None

    def see(self, result: Result) -> None:
        if result["type"] == "shot" or result["type"] == "dark":
            self._open[result["source"], result["burst"]].see(result)
        match result["type"]:
            case "shot":
                self._shots.append({**result, "spectrum": None})
                self._gauges["drift_px"] = max(map(abs, result["drift_px"]))
            case "dark":
                self._gauges["dark_counts"] = max(result["level_counts"])
            case "rejected" if (key := (result["source"] or "", result["burst"] or "")) in self._open:
                self._open[key].see(result)
            case "alarm":
                self._last_alarm = result
            case "burst":
                self._bursts.pop(result.get("replaces", 0), None)
                flagged = self._open.pop((result["source"], result["burst"]), FrameFlags())
                self._bursts.setdefault(result["seq"], with_posteriors([result]) | flagged.fields())
                if len(self._bursts) > BURSTS:
                    del self._bursts[min(self._bursts)]
            case "posterior":
                for seq, burst in self._bursts.items():
                    if all(burst[key] == result.get(key) for key in ("burst", "source", "time")):
                        posteriors = burst["posteriors"] | {result["model"]: result}
                        self._bursts[seq] = burst | {"posteriors": posteriors}

    def see_status(self, status: Fields, now: float) -> None:
        if self._counted and status["shots"] > self._counted[-1][1]:
            self._shot_at = now
        self._counted.append((now, status["shots"]))
        while now - self._counted[0][0] > RATE_WINDOW_S:
            self._counted.popleft()
        then, shots = self._counted[0]
        self._gauges["rate_hz"] = (status["shots"] - shots) / (now - then) if now > then else None
        self._gauges |= {key: status[key] for key in ("backlog", "free_mb")}
        self._gauges["latency_ms"] = status["latency_ms"] or None
        self._status = status
        if now >= self._trend_at:
            self._trend_at = now + 1
            self._trend.append(dict(self._gauges))

    def snapshot(self, now: float) -> Fields:
        """Later results change nothing in it, so another thread may encode it."""
        return {
            "status": self._status,
            "silent_s": now - self._counted[-1][0] if self._counted else None,
            "idle_s": None if self._shot_at is None else now - self._shot_at,
            "gauges": dict(self._gauges),
            "trend": list(self._trend),
            "profile": profile(self._shots),
            "bursts": [self._bursts[seq] for seq in sorted(self._bursts, reverse=True)],
            "last_alarm": self._last_alarm,
        }
