"""What is known of each channel's drift: within a burst, and from one burst of a source to the next."""

import hashlib
from collections.abc import Mapping, Sequence

import numpy as np

from shotline.arrays import Floats
from shotline.daemon.protocol.wire import Fields
from shotline.instruments.description import DriftSettings, Instrument

NEVER_MEASURED = 0.0
"""The kept drift of a channel that has none. A measurement is never exactly this."""


def basis_of(instrument: Instrument) -> str:
    """A digest of what drift is measured against. Drift that was kept holds only while this does."""
    axis = instrument.medium, instrument.active.tolist(), instrument.wavelength_nm.tolist()
    references = instrument.drift.reference, instrument.drift.titanium
    return hashlib.sha256(repr((axis, *references)).encode()).hexdigest()[:16]


def drift_key(basis: str, source: str) -> str:
    """The name under which a source's drift is kept, in memory and in the journal."""
    return f"drift/{basis}/{source}"


class KeptDrift:
    """The drift that each source's last burst ended with, by `drift_key`. Its next burst starts from it."""

    def __init__(self, kept_px: Mapping[str, object] | None = None) -> None:
        self._kept_px = dict(kept_px or {})

    def get(self, key: str, channels: int) -> Floats:
        """(channels,). Whatever is not a list of that length counts as never measured."""
        kept_px = self._kept_px.get(key)
        fits = isinstance(kept_px, Sequence) and len(kept_px) == channels
        return np.array(kept_px if fits else [NEVER_MEASURED] * channels, dtype=np.float64)

    def keep(self, key: str, drift_px: Sequence[float]) -> None:
        self._kept_px[key] = drift_px


class Drift:
    """Args:
    kept_px: (channels,), the source's drift when the burst started.
    """

    def __init__(self, settings: DriftSettings, kept_px: Sequence[float]) -> None:
        self._settings = settings
        self._kept_px = kept_px
        self._total_px = [0.0] * len(kept_px)
        self._counts = [0] * len(kept_px)
        self._unsummed: list[tuple[Sequence[float], Sequence[bool]]] = []

    def add(self, drift_px: Sequence[float], measured: Sequence[bool]) -> None:
        """Count one shot's measurements. They are summed when asked for, which most shots never do."""
        self._unsummed.append((drift_px, measured))

    def snapshot(self) -> Fields:
        """What `restore` takes, as msgpack can hold it."""
        self._sum()
        return {"total_px": list(self._total_px), "counts": list(self._counts)}

    def restore(self, snapshot: Fields) -> None:
        self._total_px, self._counts, self._unsummed = snapshot["total_px"], snapshot["counts"], []

    def _sum(self) -> None:
        total_px, counts = self._total_px, self._counts
        for drift_px, measured in self._unsummed:
            for channel, sure in enumerate(measured):
                if sure:
                    total_px[channel] += drift_px[channel]
                    counts[channel] += 1
        self._unsummed = []

    @property
    def measured(self) -> list[bool]:
        """For each channel, whether a shot of this burst has measured it."""
        self._sum()
        return [count > 0 for count in self._counts]

    @property
    def best_px(self) -> list[float]:
        """Each channel's mean measurement, or else its kept drift unless the others show that is stale."""
        self._sum()
        best_px, moves = list(self._kept_px), []
        for channel, count in enumerate(self._counts):
            if count:
                best_px[channel] = self._total_px[channel] / count
                if self._kept_px[channel] != NEVER_MEASURED:
                    moves.append(abs(best_px[channel] - self._kept_px[channel]))
        if moves and self._has_moved(moves):
            return [mean if n else NEVER_MEASURED for mean, n in zip(best_px, self._counts, strict=True)]
        return best_px

    def is_known(self, drift_px: Sequence[float]) -> bool:
        """Whether a spectrum that was corrected by `drift_px` (channels,) has its lines in their places.

        A channel with too few lines is taken to be in place as long as the other channels nearly are.
        """
        if NEVER_MEASURED not in drift_px:
            return True
        known = [abs(each) for each in drift_px if each != NEVER_MEASURED]
        return bool(known) and not self._has_moved(known)

    def _has_moved(self, distances_px: Sequence[float]) -> bool:
        """All channels moved a little, or one far. One alone may be a little off by a poor measurement."""
        return min(distances_px) > self._settings.flag_px or max(distances_px) > self._settings.search_px
