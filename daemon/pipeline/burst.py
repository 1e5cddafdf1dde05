"""One open burst: its dark, a result for each frame, and the running mean of its good shots."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
from fastcrc import crc32

from shotline.arrays import Counts, Floats, Mask, runs_of
from shotline.daemon.pipeline.concerns import concerns
from shotline.daemon.pipeline.configuration import Quantified, Setup
from shotline.daemon.pipeline.housekeeping import Housekeeping, ShotMeta
from shotline.daemon.pipeline.mean import Mean
from shotline.daemon.pipeline.numbers import Numbers
from shotline.daemon.pipeline.posterior_job import Job, request_posteriors
from shotline.daemon.pipeline.preprocessing import UNUSABLE, Preprocessing
from shotline.daemon.pipeline.shot_groups import CLEANING, GROUPS, ShotGroups, group_of
from shotline.daemon.protocol.messages import Frame, InBurst, Start, Stop
from shotline.daemon.protocol.results import (
    UNNUMBERED,
    BurstResult,
    DarkResult,
    Header,
    Missed,
    MissingResult,
    Origin,
    PosteriorResult,
    Quantification,
    ShotResult,
    missing,
)
from shotline.daemon.protocol.wire import Fields
from shotline.errors import InputError
from shotline.flags import Flag
from shotline.instruments.compatibility import width_fault
from shotline.kernels.chain import BAD_FRAME, FlagBit
from shotline.models.lines.meter import LineMeter

EXPLAINING = int(FlagBit.TOO_SATURATED | FlagBit.DRIFT_UNKNOWN)
"""A burst with no good shot repeats these flags of its shots, since the operator can mend their cause."""
LARGEST_VALUE = 1e100
"""Far above any radiance, and low enough for sums of squares to stay finite."""
CLOCK_STEP_S = -1.0, 300.0
"""A step from one message of a burst to the next that is outside this range is a clock jump."""
MAX_JUMPS = 100_000


@cache
def flag_names(bits: int) -> tuple[Flag, ...]:
    return tuple(Flag[str(bit.name)] for bit in FlagBit(bits))


class Closing(NamedTuple):
    """What a burst gives when it ends or pauses.

    Attributes:
        unnamed: its mean, if the result's `elements` are still to be named.
        unsampled: stand for the posteriors that it cannot have.
    """

    gaps: list[MissingResult]
    result: BurstResult
    unnamed: Floats | None
    unsampled: list[PosteriorResult]
    jobs: list[Job]


class Burst:
    """Args:
    kept_drift_px: (channels,), the source's drift when the burst started.
    """

    def __init__(self, setup: Setup, start: Start, kept_drift_px: Floats) -> None:
        self.setup = setup
        self.start = start
        self.kept_drift_px = kept_drift_px
        self._time = start.time
        self.header: Header = {"source": start.source, "burst": start.burst, "target": start.target}
        self._numbers: dict[Missed, Numbers] = {"shot": Numbers(), "dark": Numbers()}
        self._jumps: set[tuple[str, int]] = set()
        reference = None if start.level == "calibrated" else setup.reference(start.kind)
        self._preprocessing = Preprocessing(setup.chain, start.level, reference, kept_drift_px)
        self._groups = ShotGroups(len(setup.instrument.grid.pixel))
        self._lines = setup.lines and LineMeter(setup.lines, len(GROUPS), start.level == "calibrated")
        self._housekeeping = Housekeeping(start)
        self._unusable_bits = 0
        self._withheld: Flag | None = None
        self.last_shot: tuple[int, Floats, Counts] | None = None  # its number, clean and raw
        self.lit_message: int | None = None  # the seq of its last shot that was no bad frame
        if start.kind == "titanium":
            self._withheld = Flag.TITANIUM
        elif setup.models and start.level != "calibrated" and not setup.instrument.gain_known:
            self._withheld = Flag.NO_GAIN

    def snapshot(self) -> Fields:
        """All that its messages so far have left in it, as msgpack can hold it."""
        return {
            "start": self.start.model_dump() | {"meta": self._housekeeping.own},
            "kept_drift_px": self.kept_drift_px.tolist(),
            "time": self._time,
            "numbers": {frames: numbers.runs for frames, numbers in self._numbers.items()},
            "jumps": sorted(self._jumps),
            "preprocessing": self._preprocessing.snapshot(),
            "groups": self._groups.snapshot(),
            "lit_message": self.lit_message,
            "unusable_bits": self._unusable_bits,
            "housekeeping": self._housekeeping.snapshot(),
        } | ({"lines": self._lines.snapshot()} if self._lines else {})

    @classmethod
    def restored(cls, setup: Setup, snapshot: Fields) -> Self:
        """A burst that goes on exactly as the one of the `snapshot` would."""
        burst = cls(setup, Start.model_validate(snapshot["start"]), np.array(snapshot["kept_drift_px"]))
        burst._time, burst._unusable_bits = snapshot["time"], snapshot["unusable_bits"]
        burst._numbers = {frames: Numbers(runs) for frames, runs in snapshot["numbers"].items()}
        burst._jumps = {(frames, number) for frames, number in snapshot["jumps"]}
        burst.lit_message = snapshot["lit_message"]
        burst._preprocessing.restore(snapshot["preprocessing"])
        burst._housekeeping.restore(snapshot["housekeeping"])
        burst._groups.restore(snapshot["groups"])
        if burst._lines:
            burst._lines.restore(snapshot["lines"])
        return burst

    def admit(self, frame: Frame) -> Counts:
        """The frame's active pixels, or an `InputError` that says why it is rejected."""
        numbers = self._numbers[frame.type]
        overtaken = frame.number < numbers.highest
        if not numbers.add(frame.number):
            raise InputError(f"{frame.type} {frame.number} came before, so this is a duplicate")
        if not overtaken:  # or it is rightly older
            if self._jumps_to(frame) and len(self._jumps) < MAX_JUMPS:
                self._jumps.add((frame.type, frame.number))
            self._time = frame.time
        if frame.crc is not None and (crc := crc32.iso_hdlc(frame.data)) != frame.crc:
            raise InputError(
                f"crc: the frame is damaged. {len(frame.data)} bytes of data give {crc}, expected {frame.crc}"
            )
        if frame.type == "dark" and self.start.level != "raw":
            raise InputError(f"a dark in a burst that is {self.start.level} already")
        if frame.type == "dark" and frame.saturated is not None:
            raise InputError("saturated: found on a dark, expected only on a shot")
        width, rest = divmod(len(frame.data), int(frame.dtype[1]))
        if rest:
            raise InputError(f"{len(frame.data)} bytes are not a whole number of {frame.dtype} pixels")
        instrument = self.setup.instrument
        if fault := width_fault(width, instrument):
            raise InputError(fault)
        if frame.saturated is not None and len(frame.saturated) != (expected := (width + 7) // 8):
            raise InputError(f"saturated: found {len(frame.saturated)} bytes, expected {expected}")
        pixels = np.frombuffer(frame.data, dtype=f"<{frame.dtype}")
        if width != len(instrument.active):
            pixels = pixels[instrument.active]
        if frame.dtype[0] == "f" and not (usable := np.abs(pixels) < np.float64(LARGEST_VALUE)).all():
            raise InputError(f"active pixel {usable.argmin()} is {pixels[usable.argmin()]}")
        return pixels

    def marked(self, frame: Frame) -> Mask:
        """(active pixels,): those of an admitted frame that its sender marked as saturated."""
        active = self.setup.instrument.active
        if frame.saturated is None:
            return np.zeros(len(active), np.bool_)
        width = len(frame.data) // int(frame.dtype[1])
        bits = np.unpackbits(np.frombuffer(frame.saturated, np.uint8), count=width, bitorder="little")
        return (bits if width == len(active) else bits[active]).astype(np.bool_)

    def add_dark(self, frame: Frame, pixels: Counts) -> DarkResult:
        if not (lit := self.setup.chain.is_lit(pixels)):
            self._preprocessing.add_dark(pixels)
        edges, saturated = self.setup.instrument.edges, self.setup.chain.is_saturated(pixels)
        level = np.add.reduceat(pixels.astype(np.float64), edges[:-1]) / np.diff(edges)
        raised = {Flag.SATURATED: saturated, Flag.LIT_DARK: lit, Flag.CLOCK_JUMP: self._jumped_at(frame)}
        return {
            "type": "dark",
            "seq": UNNUMBERED,
            "source": self.start.source,
            "burst": self.start.burst,
            "target": self.start.target,
            "time": frame.time,
            "dark": frame.number,
            "flags": [flag for flag in raised if raised[flag]],
            "level_counts": level.tolist(),
        }

    def add_shots(self, frames: Sequence[Frame], pixels: Floats) -> Iterator[ShotResult]:
        """Clean and quantify shots (shots, active pixels) that share a dark."""
        notes = [self._housekeeping.add_shot(frame.meta) for frame in frames]
        if notes[0].scanning == notes[-1].scanning:
            return self._add_shots(frames, pixels, notes)
        moved = [note.scanning for note in notes].index(True)
        parts = slice(moved), slice(moved, None)
        return chain.from_iterable(self._add_shots(frames[part], pixels[part], notes[part]) for part in parts)

    def _add_shots(
        self, frames: Sequence[Frame], pixels: Floats, notes: list[ShotMeta]
    ) -> Iterator[ShotResult]:
        """All are part of a scan, or none is."""
        marked = None
        for frame in frames:
            if frame.saturated is not None:
                marked = np.array([self.marked(each) for each in frames])
                break
        spectra, masks, findings = self._preprocessing.clean(pixels, marked, frames, notes[0].scanning)
        cleaning_shots, lines = self.setup.instrument.cleaning_shots, self._lines
        for row, found in enumerate(self.setup.quantify(spectra, None, masks)):
            frame, spectrum, (bits, drift_px, measured) = frames[row], spectra[row], findings[row]
            saturated = None if masks is None else masks[row]
            note = notes[row]
            cleaning = frame.number <= cleaning_shots and not note.scanning
            self.last_shot = frame.number, spectrum, pixels[row]
            if not bits & BAD_FRAME:
                self.lit_message = frame.seq
            group = -1
            if bits & UNUSABLE:
                self._unusable_bits |= bits
                found = Quantified(None, [flag for flag in found.flags if flag == Flag.OUT_OF_DOMAIN])
            elif not found.flags or Flag.NO_SIGNAL not in found.flags:
                group = CLEANING if cleaning else group_of(found.flags)
                self._groups.add(group, frame.number, spectrum, bits, saturated)
            if self._withheld:
                found = Quantified(None, [self._withheld])
            result: ShotResult = {
                "type": "shot",
                "seq": UNNUMBERED,
                "source": self.start.source,
                "burst": self.start.burst,
                "target": self.start.target,
                "time": frame.time,
                "shot": frame.number,
                "cleaning": cleaning and not note.may_be_scan,
                "drift_px": drift_px,
                "drift_measured": measured,
                "flags": [*flag_names(bits), *found.flags],
                "composition": found.composition,
                "units": self.setup.units,
                "model": self.setup.digest,
            }
            self._add_optional_fields(result, found, spectrum, saturated)
            if lines and bits & UNUSABLE:
                result["lines"] = None
            elif lines:
                dark = self._preprocessing.dark
                result["lines"] = lines.shot(spectrum, saturated, group, pixels[row], dark)
            if note.meta:
                result["meta"] = note.meta
            if note.faulty:
                result["flags"].append(Flag.BAD_META)
            if self._jumps and self._jumped_at(frame):
                result["flags"].append(Flag.CLOCK_JUMP)
            yield result

    @property
    def shown_mean(self) -> Mean:
        """To look at: that of its target, or else that of its cleaning shots."""
        return self._groups.mean(self._groups.of_target(self._housekeeping.moved) or [CLEANING])

    def signature(self) -> bytes | None:
        """What novelty compares."""
        return None if self.start.kind == "titanium" else self._groups.signature(self._housekeeping.moved)

    def close(self, stop: Stop | None) -> Closing:
        """The burst's own results and its posterior jobs. `stop` is None for a burst that never stopped."""
        time, gaps = stop.time if stop else self._time, list(self._missing(stop))
        raised = {Flag.MISSING_FRAMES: bool(gaps), Flag.INCOMPLETE: stop is None or stop.aborted}
        is_single = self._numbers["shot"].runs == [[1, 1]] and not any(raised.values())
        groups = (
            self._groups.filled(GROUPS) if is_single else self._groups.of_target(self._housekeeping.moved)
        )
        mean = self._groups.mean(groups)
        spectrum = mean.value if mean.count else None
        bits, found = self._quantify(mean, spectrum)
        flags: list[str] = [*(flag for flag in raised if raised[flag]), *flag_names(bits), *found.flags]
        flags += self._housekeeping.flags
        if spectrum is None:
            flags.append(Flag.NO_GOOD_SHOTS)
        if self._jumps or (stop and self._jumps_to(stop)):
            flags.append(Flag.CLOCK_JUMP)
        result: BurstResult = {
            "type": "burst",
            "seq": UNNUMBERED,
            "source": self.start.source,
            "burst": self.start.burst,
            "target": self.start.target,
            "time": time,
            "shots": self._numbers["shot"].count,
            "good_shots": mean.count,
            "drift_px": self._preprocessing.drift.best_px,
            "drift_measured": self._preprocessing.drift.measured,
            "elements": [],
            "flags": flags,
            "composition": found.composition,
            "units": self.setup.units,
            "model": self.setup.digest,
        }
        self._add_optional_fields(result, found, spectrum, mean.saturated)
        self._add_lines(result, mean, groups)
        if found.composition and (concerned := concerns(flags, found.composition, self.setup.units)):
            result["concerns"] = concerned
        has_numbers = found.composition or found.extrapolated
        if (
            spectrum is not None
            and has_numbers
            and (described := self.setup.describe(spectrum, mean.saturated))
        ):
            result["material"], result["left_out"] = described
        if self.setup.spectra:
            result["wavelength_nm"] = self.setup.instrument.grid.wavelength_nm
        if self.start.known:
            result["known"] = self.start.known
            for gap in gaps:
                gap["known"] = self.start.known
        if meta := self._housekeeping.meta:
            result["meta"] = meta
        unnamed = None if self._lines else spectrum
        is_pixel = self.start.kind == "scan" and not self._housekeeping.moved
        if is_pixel:  # there may be millions, so it has no posterior
            return Closing(gaps, result, unnamed, [], [])
        sampled = None if self._withheld or spectrum is None or self._housekeeping.moved else mean
        return Closing(
            gaps, result, unnamed, *request_posteriors(self.setup, result, self.start.level, sampled, found)
        )

    def shed(self) -> None:
        """Free the frames and darks of a closed burst. It can then neither go on nor give a snapshot."""
        self.last_shot = None
        del self._preprocessing

    def _add_lines(self, result: BurstResult, mean: Mean, groups: list[int]) -> None:
        if self._lines and not mean.count:
            result["lines"] = None
        elif self._lines:
            result["elements"] = self.setup.identifier.elements(mean.value)
            result["lines"], doubt = self._lines.burst(
                mean.value, mean.saturated, mean.count, groups, result["elements"]
            )
            if doubt:
                result["axis_warning"] = doubt

    def _quantify(self, mean: Mean, spectrum: Floats | None) -> tuple[int, Quantified]:
        """The bits of the chain's flags that the burst repeats, and what the models make of its mean."""
        bits = mean.bits if mean.count else self._unusable_bits & EXPLAINING
        if self._withheld or spectrum is None:
            return bits, Quantified(None, [self._withheld] if self._withheld else [])
        masks = None if mean.saturated is None else mean.saturated[np.newaxis]
        return bits, self.setup.quantify(spectrum[np.newaxis], mean.count, masks)[0]

    def origin(self, time: float) -> Origin:
        return {
            "source": self.start.source,
            "burst": self.start.burst,
            "target": self.start.target,
            "time": time,
        }

    def _jumps_to(self, message: InBurst) -> bool:
        return not (
            CLOCK_STEP_S[0] <= message.time - self._time <= CLOCK_STEP_S[1]
            or message.dated
            or self.start.dated
        )

    def _jumped_at(self, frame: Frame) -> bool:
        return (frame.type, frame.number) in self._jumps

    def _add_optional_fields(
        self, result: Quantification, found: Quantified, spectrum: Floats | None, saturated: Mask | None
    ) -> None:
        if self.setup.classifier:
            result["class"] = found.classification
        if found.extrapolated:
            result["extrapolated"] = found.extrapolated
        if self.setup.spectra:
            result["spectrum"] = spectrum
            if saturated is not None and saturated.any():
                result["saturated_points"] = runs_of(saturated)

    def _missing(self, stop: Stop | None) -> Iterator[MissingResult]:
        """Frames that the sender numbered and that never came."""
        sent = {"shot": stop.shots, "dark": stop.darks} if stop else {}
        for frames, numbers in self._numbers.items():
            if runs := numbers.gaps(sent.get(frames, 0)):
                yield missing(self.origin(stop.time if stop else self._time), frames, runs)
