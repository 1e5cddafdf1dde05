"""How many of a burst's shots and darks carry each flag."""

from collections import Counter
from collections.abc import Iterable

from shotline.daemon.protocol.results import Result
from shotline.daemon.protocol.wire import Fields


class FrameFlags:
    """Counts the flags of one burst's frames, starting from these results."""

    def __init__(self, results: Iterable[Result] = ()) -> None:
        self._counts = {"shot": Counter[str](), "dark": Counter[str]()}
        self._shots = 0
        for result in results:
            self.see(result)

    def see(self, result: Result) -> None:
        if result["type"] == "shot" or result["type"] == "dark":
            self._shots += result["type"] == "shot"
            for flag in result["flags"]:
                self._counts[result["type"]][flag] += 1
        elif result["type"] == "rejected" and "shot" in result:  # which is among its burst's `shots`
            self._shots += 1

    def fields(self) -> Fields:
        """`shots_read` is under the burst's `shots` where only a part of a long burst was read."""
        return {"frame_flags": self._counts, "shots_read": self._shots}
