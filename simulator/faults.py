"""What goes wrong between a laser and the daemon, done on purpose to a burst's messages."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from shotline.arrays import Counts
from shotline.daemon.protocol.encoder import frame_fields
from shotline.daemon.protocol.wire import Fields
from shotline.instruments.take import Post, Take
from shotline.simulator.scenario import Scenario

SHOT_FAULTS = ("drop", "repeat", "reorder", "truncate", "corrupt", "nan", "flat", "saturate", "spike")
DARK_FAULTS = ("missing_dark", "lit_dark")
END_FAULTS = ("no_stop", "restart")
SPIKE_SHARE = 0.1, 0.6
"""The range of a cosmic ray's height, as a share of the room left in its pixel."""


@dataclass(frozen=True)
class Plan:
    """The faults of one burst.

    Attributes:
        shots: the fault of each shot that has one, by its number.
        restart_at: the first shot that a restart loses, if `end` is one.
        jump_at: the shot at which the clock jumps by `jump_s`.
        offset_s: the sum of the jumps in earlier bursts.
        run: how many restarts came before this burst.
    """

    shots: dict[int, str] = field(default_factory=dict)
    dark: str | None = None
    end: str | None = None
    restart_at: int = 0
    jump_at: int = 0
    jump_s: float = 0.0
    offset_s: float = 0.0
    run: int = 0
    seed: int = 0


@dataclass(frozen=True, kw_only=True)
class FaultyTake(Take):
    """A burst that suffers its `plan` as it is sent."""

    plan: Plan
    scenario: Scenario

    def on_its_way_to(self, post: Post) -> Post:
        plan, rng = self.plan, np.random.default_rng(self.plan.seed)
        held: list[Fields] = []
        shot = 0

        def spoil(fields: Fields) -> None:
            nonlocal shot
            kind = fields["type"]
            shot = fields["number"] if kind == "shot" else shot
            fields = fields | {"time": fields["time"] + plan.offset_s + plan.jump_s * (shot >= plan.jump_at)}
            fault = {"shot": plan.shots.get(shot), "dark": plan.dark, "stop": plan.end}.get(kind)
            if plan.end == "restart" and shot >= plan.restart_at:
                return
            if fault == "reorder":
                held.append(fields)
                return
            sent = self._spoiled(fields, fault, rng)
            for message in held + sent if kind == "stop" else sent + held:
                post(message)
            held.clear()

        return spoil

    def _spoiled(self, fields: Fields, fault: str | None, rng: np.random.Generator) -> list[Fields]:
        """Faults of the link leave the checksum as it was. Those of the detector come before it."""
        match fault:
            case None:
                return [fields]
            case "drop" | "missing_dark" | "no_stop":
                return []
            case "repeat":
                return [fields, fields]
            case "truncate":
                return [fields | {"data": fields["data"][: rng.integers(len(fields["data"]))]}]
            case "corrupt":
                data = bytearray(fields["data"])
                data[rng.integers(len(data))] ^= 1 << int(rng.integers(8))
                return [fields | {"data": bytes(data)}]
            case "lit_dark":
                return [fields | frame_fields(max(self.recording.shots, key=np.sum))]
        pixels = np.frombuffer(fields["data"], f"<{fields['dtype']}")
        return [fields | frame_fields(self._misread(pixels, fault, rng))]

    def _misread(self, pixels: Counts, fault: str, rng: np.random.Generator) -> Counts:
        instrument = self.scenario.instrument
        full = self.scenario.detector.full_counts(instrument)
        at = rng.choice(instrument.active[~instrument.masked & (instrument.gain > 0)])
        values = pixels.astype(np.float32)
        match fault:
            case "nan":
                values[at] = np.nan
            case "flat":
                values[:] = np.median(values)
            case "saturate":
                values = np.minimum(values * np.ceil(2 * full.max() / max(values.max(), 1)), np.ceil(full))
            case "spike":
                hit = slice(at, at + rng.integers(1, 3))
                values[hit] += np.floor(rng.uniform(*SPIKE_SHARE) * (full[hit] - values[hit]))
        return values


def inject(takes: Iterable[Take], scenario: Scenario, seed: int | None = None) -> Iterator[FaultyTake]:
    """Draw each burst's faults from the scenario's table. The frames that they spare stay as they were."""
    faults, offset_s, run = scenario.faults, 0.0, 0
    entropy = [scenario.seed if seed is None else seed, zlib.crc32(b"faults")]
    rng = np.random.default_rng(entropy)

    def draw(names: tuple[str, ...]) -> str | None:
        """The first of these faults to strike."""
        struck = [name for name in names if rng.random() < getattr(faults, name)]
        return struck[0] if struck else None

    for take in takes:
        count = len(take.recording.shots)
        shots = {number: fault for number in range(1, count + 1) if (fault := draw(SHOT_FAULTS))}
        restart_at, jump_at, own_seed = rng.integers(1, [count + 1, count + 1, 2**32]).tolist()
        # Every other jump sets the clock right again, so that a long run stays near the present.
        jump_s = (-offset_s or faults.clock_jump_s) if draw(("clock_jump",)) else 0.0
        dark, end = draw(DARK_FAULTS), draw(END_FAULTS)
        plan = Plan(shots, dark, end, restart_at, jump_at, jump_s, offset_s, run, own_seed)
        yield FaultyTake(**vars(take), plan=plan, scenario=scenario)
        offset_s, run = offset_s + jump_s, run + (end == "restart")


def runs(takes: Iterable[FaultyTake]) -> Iterator[Iterator[FaultyTake]]:
    """The bursts between one restart and the next. Each run needs a sender of its own."""
    return (run for _, run in groupby(takes, lambda take: take.plan.run))
