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
        return {"total_px": self._total_px, "counts": self._counts}

    def restore(self, snapshot: Fields) -> None:
        self._total_px, self._counts = snapshot["total_px"], snapshot["counts"]

    def _sum(self) -> None:
        for drift_px, measured in self._unsummed:
            for channel, sure in enumerate(measured):
                self._total_px[channel] += sure * drift_px[channel]
                self._counts[channel] += sure
        self._unsummed = []

    @property
    def _means_px(self) -> list[float | None]:
        self._sum()
        return [total / n if n else None for total, n in zip(self._total_px, self._counts, strict=True)]

    @property
    def measured(self) -> list[bool]:
        """For each channel, whether a shot of this burst has measured it."""
        return [mean is not None for mean in self._means_px]

    @property
    def best_px(self) -> list[float]:
        """Each channel's mean measurement, or else its kept drift unless the others show that is stale."""
        pairs = list(zip(self._means_px, self._kept_px, strict=True))
        moves = [mean - kept for mean, kept in pairs if mean is not None and kept != NEVER_MEASURED]
        stale = self._has_moved(moves)
        return [mean if mean is not None else NEVER_MEASURED if stale else kept for mean, kept in pairs]

    def is_known(self, drift_px: Sequence[float]) -> bool:
        """Whether a spectrum that was corrected by `drift_px` (channels,) has its lines in their places.

        A channel with too few lines is taken to be in place as long as the other channels nearly are.
        """
        known = [each for each in drift_px if each != NEVER_MEASURED]
        return len(known) == len(drift_px) or (bool(known) and not self._has_moved(known))

    def _has_moved(self, shifts_px: Sequence[float]) -> bool:
        """All channels moved a little, or one far. One alone may be a little off by a poor measurement."""
        sizes = [abs(each) for each in shifts_px] or [0.0]
        return min(sizes) > self._settings.flag_px or max(sizes) > self._settings.search_px
