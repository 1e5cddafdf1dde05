"""Messages that belong to no stream. They cannot be acknowledged, so their senders repeat them for ever."""

import hashlib
import time

AT_ONCE = 1000
REFILL_S = 60.0
REMEMBERED = 10_000


class Unreadable:
    """Chooses which get a result: each only once, up to `AT_ONCE`, and then one in `REFILL_S`.

    Attributes:
        count: how many have come, with a result or without.
    """

    def __init__(self) -> None:
        self.count = 0
        self._recorded: set[bytes] = set()
        self._allowance, self._at = float(AT_ONCE), time.monotonic()

    def is_worth_recording(self, packed: bytes) -> bool:
        self.count += 1
        now = time.monotonic()
        self._allowance, self._at = min(self._allowance + (now - self._at) / REFILL_S, AT_ONCE), now
        if self._allowance < 1 or (digest := hashlib.sha256(packed).digest()[:8]) in self._recorded:
            return False
        if len(self._recorded) == REMEMBERED:
            self._recorded.clear()
        self._recorded.add(digest)
        self._allowance -= 1
        return True
