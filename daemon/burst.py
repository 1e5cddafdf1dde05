"""One open burst: its dark, a result for each frame, and the running mean of its good shots."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from zlib_ng.zlib_ng import crc32

from shotline.daemon.messages import Frame, Start, Stop
from shotline.daemon.posteriors import Job, no_posterior
from shotline.daemon.protocol import Fields
from shotline.daemon.setup import Quantified, Setup
from shotline.instruments.errors import InputError
from shotline.instruments.matching import width_fault
from shotline.instruments.recording import Counts, Floats
from shotline.kernels.chain import SPOILT, Flag

UNUSABLE = SPOILT | Flag.SPIKE.value
LARGEST_VALUE = 1e100
"""Far above any radiance, and low enough for sums of squares to stay finite."""
CLOCK_STEP_S = -1.0, 300.0
"""A step from one message of a burst to the next that is outside this range is a clock jump."""


@cache
def flag_names(bits: int) -> tuple[str, ...]:
    return tuple(str(flag.name).lower() for flag in Flag(bits))


class Mean:
    """The mean of spectra, summed one by one so that it does not depend on how they were batched."""

    def __init__(self, points: int) -> None:
        self.total = np.zeros(points)
        self.count = 0
        self.bits = 0

    def add(self, spectrum: Floats, bits: int = 0) -> None:
        self.total += spectrum
        self.count += 1
        self.bits |= bits

    @property
    def value(self) -> Floats:
        return self.total / self.count


class Burst:
    """Args:
    kept_drift_px: (channels,), the source's drift when the burst started.
    """

    def __init__(self, setup: Setup, start: Start, kept_drift_px: Floats) -> None:
        self.setup = setup
        self.start = start
        self.kept_drift_px = kept_drift_px
        self._time = start.time
        self.header: Fields = {"source": start.source, "burst": start.burst, "target": start.target}
        self._numbers: dict[str, set[int]] = {"shot": set(), "dark": set()}
        self._dark = Mean(len(setup.instrument.active))
        self._dark_served = False
        self._background: Floats | None = None
        self._latest_good: Counts | None = None
        self._highest = {"shot": 0, "dark": 0}
        self._jumps: set[tuple[str, int]] = set()
        self._good = Mean(len(setup.instrument.grid.pixel))
        self._cleaning = Mean(len(setup.instrument.grid.pixel))
        self._drift_total_px = [0.0] * len(kept_drift_px)
        self._drift_count = [0] * len(kept_drift_px)
        self._withheld: list[str] = []
        self.last_shot: tuple[int, Floats, Counts] | None = None  # its number, clean and raw
        if start.kind == "titanium":
            self._withheld = ["titanium"]
        elif setup.models and start.level != "calibrated" and not setup.instrument.gain_known:
            self._withheld = ["no_gain"]

    def admit(self, frame: Frame) -> Counts:
        """The frame's active pixels, or an `InputError` that says why it is rejected."""
        if frame.number in self._numbers[frame.type]:
            raise InputError(f"{frame.type} {frame.number} came before")
        self._numbers[frame.type].add(frame.number)
        if frame.number > self._highest[frame.type]:  # a frame that was overtaken is rightly older
            self._highest[frame.type] = frame.number
            if self._jumps_to(frame.time):
                self._jumps.add((frame.type, frame.number))
            self._time = frame.time
        if frame.crc is not None and (crc := crc32(frame.data)) != frame.crc:
            raise InputError(f"crc: {len(frame.data)} bytes of data give {crc}, expected {frame.crc}")
        if frame.type == "dark" and self.start.level != "raw":
            raise InputError(f"a dark in a burst that is {self.start.level} already")
        width, rest = divmod(len(frame.data), int(frame.dtype[1]))
        if rest:
            raise InputError(f"{len(frame.data)} bytes are not a whole number of {frame.dtype} pixels")
        instrument = self.setup.instrument
        if fault := width_fault(width, instrument):
            raise InputError(fault)
        pixels = np.frombuffer(frame.data, dtype=f"<{frame.dtype}")
        if width != len(instrument.active):
            pixels = pixels[instrument.active]
        if frame.dtype[0] == "f" and not (usable := np.abs(pixels) < np.float64(LARGEST_VALUE)).all():
            raise InputError(f"active pixel {usable.argmin()} is {pixels[usable.argmin()]}")
        return pixels

    def add_dark(self, frame: Frame, pixels: Counts) -> Fields:
        if not (lit := self.setup.chain.is_lit(pixels)):
            if self._dark_served:
                self._dark, self._dark_served = Mean(len(pixels)), False
            self._dark.add(pixels)
        instrument = self.setup.instrument
        level = np.add.reduceat(pixels.astype(np.float64), instrument.edges[:-1]) / np.diff(instrument.edges)
        saturated = pixels[~instrument.masked].max() >= (instrument.saturation or np.inf)
        return {
            "type": "dark",
            **self.header,
            "time": frame.time,
            "dark": frame.number,
            "flags": ["saturated"] * bool(saturated) + ["lit_dark"] * lit + self._clock_flags(frame),
            "level_counts": level.tolist(),
        }

    def add_shots(self, frames: Sequence[Frame], pixels: Counts) -> Iterator[Fields]:
        """Clean and quantify shots (shots, active pixels) that share a dark."""
        setup, start = self.setup, self.start
        if not self._dark_served:
            self._dark_served, self._background = True, self._dark.value if self._dark.count else None
        dark, cleaning_shots = self._background, setup.instrument.cleaning_shots
        reference = None if start.level == "calibrated" else setup.reference(start.kind)
        spectra, flags, drifts_px, measured = setup.chain.clean(
            pixels, start.level, dark, reference, self.kept_drift_px
        )
        setup.chain.flag_spikes(pixels, flags, self._latest_good, dark)
        for row, quantified in enumerate(setup.quantify(spectra, of_burst=False)):
            frame, bits, spectrum, raw = frames[row], flags.item(row), spectra[row], pixels[row]
            cleaning, drift_px = frame.number <= cleaning_shots, drifts_px[row].tolist()
            self.last_shot = frame.number, spectrum, raw
            if not bits & SPOILT:  # even one with a spike, or a new sharp line would spoil every later shot
                self._latest_good = raw
            if not bits & UNUSABLE and quantified.composition is not None:
                (self._cleaning if cleaning else self._good).add(spectrum, bits)
                for channel, sure in enumerate(measured[row].tolist()):
                    self._drift_total_px[channel] += sure * drift_px[channel]
                    self._drift_count[channel] += sure
            quantities = self._quantities(spectrum, bits, quantified)
            if self._jumps:
                quantities["flags"] += self._clock_flags(frame)
            yield {
                "type": "shot",
                **self.header,
                "time": frame.time,
                "shot": frame.number,
                "cleaning": cleaning,
                "drift_px": drift_px,
                **quantities,
            }

    @property
    def spectra(self) -> tuple[Floats | None, Counts | None]:
        """To look at: its clean mean, and its last good shot as it came."""
        mean = self._good if self._good.count else self._cleaning
        return mean.value if mean.count else None, self._latest_good

    @property
    def drift_px(self) -> Floats:
        """The mean drift of the channels where most shots could measure it, and the kept drift elsewhere."""
        trusted = 2 * np.array(self._drift_count) > self._good.count + self._cleaning.count
        return np.where(
            trusted, np.divide(self._drift_total_px, np.maximum(self._drift_count, 1)), self.kept_drift_px
        )

    def close(self, stop: Stop | None) -> tuple[list[Fields], list[Job]]:
        """The burst's own results and its posterior jobs. `stop` is None for a burst that never stopped."""
        time = stop.time if stop else self._time
        header = self.header | {"time": time} | ({"known": self.start.known} if self.start.known else {})
        results = [{"type": "missing", **header, **gap} for gap in self._missing(stop)]
        flags = ["missing_frames"] * bool(results) + ["incomplete"] * (stop is None or stop.aborted)
        single = self._numbers["shot"] == {1} and not flags
        mean = self._cleaning if single and self._cleaning.count else self._good
        spectrum = mean.value if mean.count else None
        found = Quantified(None, [])
        if spectrum is not None:
            (found,) = self.setup.quantify(spectrum[np.newaxis], of_burst=mean.count > 1)
        quantities = self._quantities(spectrum, mean.bits, found)
        flags += quantities["flags"] + ["clock_jump"] * (bool(self._jumps) or self._jumps_to(time))
        if self.setup.spectra:
            quantities["wavelength_nm"] = self.setup.instrument.grid.wavelength_nm
        counts = {"shots": len(self._numbers["shot"]), "good_shots": mean.count}
        results.append(
            {
                "type": "burst",
                **header,
                **counts,
                "drift_px": self.drift_px.tolist(),
                "elements": [] if spectrum is None else self.setup.identifier.elements(spectrum),
                **quantities,
                "flags": flags,
            }
        )
        if self._withheld or spectrum is None:
            return results + [
                no_posterior(header, model.digest, flags) for model, _ in self.setup.inferences
            ], []
        comparable = "out_of_domain" not in flags
        header["flags"] = [flag for flag in flags if flag not in found.flags]
        header["regression"] = quantities["composition"] if comparable else None
        return results, [
            Job(header, model.digest, spectrum[points]) for model, points in self.setup.inferences
        ]

    def _jumps_to(self, time: float) -> bool:
        return not CLOCK_STEP_S[0] <= time - self._time <= CLOCK_STEP_S[1]

    def _clock_flags(self, frame: Frame) -> list[str]:
        return ["clock_jump"] * ((frame.type, frame.number) in self._jumps)

    def _quantities(self, spectrum: Floats | None, bits: int, found: Quantified) -> Fields:
        composition, flags = found.composition, [*flag_names(bits), *self._withheld]
        if composition is None and not bits & UNUSABLE:
            flags.append("no_good_shots" if spectrum is None else "no_signal")
        quantified = composition and not bits & UNUSABLE and not self._withheld
        if found.flags and not self._withheld:
            flags += [flag for flag in found.flags if quantified or flag == "out_of_domain"]
        setup, given = self.setup, composition if quantified else None
        fields = {"flags": flags, "composition": given, "units": setup.units, "model": setup.digest}
        return fields | {"spectrum": spectrum} if setup.spectra else fields

    def _missing(self, stop: Stop | None) -> Iterator[Fields]:
        """Frames that the sender numbered and that never came, as runs of numbers."""
        sent = {"shot": stop.shots, "dark": stop.darks} if stop else {}
        for frames, numbers in self._numbers.items():
            bounds = [0, *sorted(numbers), sent.get(frames, 0) + 1]
            if runs := [[before + 1, after - 1] for before, after in pairwise(bounds) if after - before > 1]:
                yield {"frames": frames, "count": sum(last - first + 1 for first, last in runs), "runs": runs}
