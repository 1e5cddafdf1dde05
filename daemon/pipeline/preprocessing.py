"""The chain over the frames of one burst, where a shot is judged by what came before it."""

from bisect import insort
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from shotline.arrays import Counts, Floats, Mask
from shotline.daemon.pipeline.drift import Drift
from shotline.daemon.pipeline.mean import Mean
from shotline.daemon.protocol.messages import Frame
from shotline.daemon.protocol.wire import Fields
from shotline.instruments.recording import Level
from shotline.kernels.chain import BAD_FRAME, Chain, Cleaned, Cleaner, FlagBit, Reference, stacked_masks
from shotline.kernels.dark import covered_dark

DRIFT_UNKNOWN = int(FlagBit.DRIFT_UNKNOWN)
UNUSABLE = BAD_FRAME | int(FlagBit.SPIKE) | DRIFT_UNKNOWN
FAINTEST = 0.01
"""A shot whose norm is under this share of the median of those before it made no plasma to speak of."""
LEAST_SHOTS = 3
"""So many are needed for a median that one bright shot cannot set."""
MOST_NORMS = 2048
"""At so many, every other one is dropped, which hardly moves their median."""
CLOSE_PX = 0.25
"""The drift that shots borrow is brought up to date only when it is further off than this."""


Findings = tuple[int, list[float], list[bool]]
"""A shot's bits of `FlagBit`, each channel's drift in pixels, and whether that was measured."""
CleanShots = tuple[Floats, Mask | None, list[Findings]]
"""Their spectra and saturated points, as in `Cleaned`, and the findings of each."""


class Preprocessing:
    """Shots must come in their order. How they are batched makes no difference.

    Attributes:
        latest_lit: the last shot that was not a bad frame, as it came (active pixels,).
    """

    def __init__(self, chain: Chain, level: Level, reference: Reference | None, kept_px: Floats) -> None:
        self.drift = Drift(chain.instrument.drift, kept_px.tolist())
        self.latest_lit: Floats | None = None
        self._chain, self._level, self._reference = chain, level, reference
        self._borrowed_px: list[float] = kept_px.tolist()  # for a channel that a shot cannot measure
        self._darks = Mean(len(chain.instrument.active))
        self._cleaner: Cleaner | None = None  # until a shot has used the latest darks
        self.dark: Floats | None = None
        self._covered = chain.covered and level == "raw"
        self._faintest = FAINTEST if chain.instrument.chain.misfire_snr else 0.0
        self._norms: list[float] = []  # in rising order

    def add_dark(self, pixels: Counts) -> None:
        """Darks in a row are averaged, and serve the shots that follow."""
        if self._cleaner:
            self._darks, self._cleaner = Mean(len(pixels)), None
        self._darks.add(pixels)

    def clean(
        self, pixels: Floats, marked: Mask | None, frames: Sequence[Frame] = (), scanning: bool = False
    ) -> CleanShots:
        """Clean the next shots (shots, active pixels), of which the sender has `marked` some pixels as full.

        Until a dark comes, the covered pixels of their `frames` stand in for it. When `scanning`, each shot
        is of another spot, which may be far fainter than those before it.
        """
        if self._covered and frames and not self._darks.count:
            return self._clean_by_covered_pixels(pixels, marked, frames, scanning)
        cleaned = (self._cleaner or self._use_darks())(pixels, marked)
        spectra, flags, drifts_px, sure, own_norms, saturated = cleaned
        may_borrow = len(pixels) > 1 and self._reference is not None and not sure.all()
        at_start = self.snapshot() if may_borrow else None
        before, norms, faintest = self.latest_lit, self._norms, 0.0 if scanning else self._faintest
        for row, norm in enumerate(own_norms.tolist()):
            if not flags.item(row) & BAD_FRAME:
                if len(norms) >= LEAST_SHOTS and norm < faintest * norms[len(norms) // 2]:
                    flags[row] |= FlagBit.MISFIRE
                else:  # even one with a spike, or a new sharp line would spoil every later shot
                    self.latest_lit = pixels[row]
                insort(norms, norm)
                if len(norms) == MOST_NORMS:
                    del norms[::2]
        # Covered pixels do not show which others are hot, and those would pass for cosmic rays.
        repaired = self._chain.spikes.flag(pixels, flags, before, self.dark if self._darks.count else None)
        for row in repaired:
            self._clean_again(cleaned, row, repaired[row], marked)
        findings = []
        for row in range(len(pixels)):
            bits, drift_px, measured = flags.item(row), drifts_px[row].tolist(), sure[row].tolist()
            if self._reference is not None and not bits & UNUSABLE:
                self.drift.add(drift_px, measured)
                if False in measured and not self.drift.is_known(self.drift.best_px):
                    bits |= DRIFT_UNKNOWN
                elif False in measured and self._is_borrowed_drift_stale(measured):
                    if at_start:  # the later shots were cleaned with it too
                        self.restore(at_start)
                        return _stacked(
                            self.clean(*each, scanning=scanning) for each in _apart(pixels, marked)
                        )
                    self._borrowed_px = self.drift.best_px
                    self._cleaner = self._new_cleaner()
                    self._clean_again(cleaned, row, repaired.get(row, pixels[row]), marked)
                    bits, drift_px = flags.item(row), drifts_px[row].tolist()
            findings.append((bits, drift_px, measured))
        return spectra, saturated, findings

    def snapshot(self) -> Fields:
        """What `restore` takes, as msgpack can hold it."""
        return {
            "drift": self.drift.snapshot(),
            "borrowed_px": self._borrowed_px,
            "darks": self._darks.snapshot(),
            "darks_used": self._cleaner is not None,
            "latest_lit": None if self.latest_lit is None else self.latest_lit.astype("<f8").tobytes(),
            "norms": np.array(self._norms, "<f8").tobytes(),
        }

    def restore(self, snapshot: Fields) -> None:
        self.drift.restore(snapshot["drift"])
        self._borrowed_px = snapshot["borrowed_px"]
        self._darks.restore(snapshot["darks"])
        if snapshot["darks_used"]:
            self._use_darks()
        lit = snapshot["latest_lit"]
        self.latest_lit = np.frombuffer(lit, "<f8").copy() if lit else None
        self._norms = np.frombuffer(snapshot["norms"], "<f8").tolist()

    def _clean_by_covered_pixels(
        self, pixels: Floats, marked: Mask | None, frames: Sequence[Frame], scanning: bool
    ) -> CleanShots:
        """One at a time, since each shot has a dark of its own."""
        shots = []
        for frame, (shot, marks) in zip(frames, _apart(pixels, marked), strict=True):
            self.dark = covered_dark(self._chain.instrument, np.frombuffer(frame.data, f"<{frame.dtype}"))
            self._cleaner = self._new_cleaner()
            shots.append(self.clean(shot, marks, scanning=scanning))
        self.dark = self._cleaner = None
        return _stacked(shots)

    def _use_darks(self) -> Cleaner:
        self.dark = self._darks.value if self._darks.count else None
        self._cleaner = self._new_cleaner()
        return self._cleaner

    def _new_cleaner(self) -> Cleaner:
        return self._chain.cleaner(self._level, self.dark, self._reference, np.array(self._borrowed_px))

    def _is_borrowed_drift_stale(self, measured: list[bool]) -> bool:
        """The burst's earlier shots know a channel's drift better than the last burst did."""
        channels = zip(measured, self.drift.best_px, self._borrowed_px, strict=True)
        return any(not sure and abs(best - borrowed) > CLOSE_PX for sure, best, borrowed in channels)

    def _clean_again(self, cleaned: Cleaned, row: int, frame: Floats, marked: Mask | None) -> None:
        """With the drift that is borrowed now."""
        again = self._new_cleaner()(frame[None], None if marked is None else marked[row : row + 1])
        cleaned.spectra[row], cleaned.drift_px[row] = again.spectra[0], again.drift_px[0]
        cleaned.measured[row] = again.measured[0]
        cleaned.flags[row] = again.flags[0] | cleaned.flags[row] & FlagBit.SPIKE_REMOVED
        if cleaned.saturated is not None:
            cleaned.saturated[row] = False if again.saturated is None else again.saturated[0]


def _apart(pixels: Floats, marked: Mask | None) -> Iterator[tuple[Floats, Mask | None]]:
    """Each shot as a batch of one."""
    for row in range(len(pixels)):
        yield pixels[row : row + 1], None if marked is None else marked[row : row + 1]


def _stacked(shots: Iterable[CleanShots]) -> CleanShots:
    spectra, masks, findings = zip(*shots, strict=True)
    return np.vstack(spectra), stacked_masks(masks, spectra[0].shape[1]), [each for (each,) in findings]
