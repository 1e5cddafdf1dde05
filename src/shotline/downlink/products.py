"""A journal's products, in the order in which they are worth sending."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np

from shotline.daemon.journal.compression import expanded
from shotline.daemon.journal.reader import RARE, Archive
from shotline.daemon.pipeline.novelty import NOTABLE, novelty_among
from shotline.daemon.protocol.wire import Fields, unpack
from shotline.downlink.compression import compress, squeeze, squeeze_messages
from shotline.downlink.layout import Bulk
from shotline.downlink.packets import Packet
from shotline.downlink.profiles import Profile, profile_of
from shotline.downlink.summaries import alarm_packet, summary_packets
from shotline.errors import InputError

MOST_NOTABLE_OF_A_TARGET = 2
"""Or the raster of one odd target would fill a pass."""
PART_MESSAGES = 64
PART_BYTES = 8 * 2**20
PART_RESULTS = 1024
_BULKY = "spectrum", "wavelength_nm"


class Product(NamedTuple):
    """Something to send, which is made only when its turn comes.

    Attributes:
        make: gives its packets, or for one that is `bulk` its bytes. Empty if there is nothing to send.
    """

    name: str
    seq: int
    make: Callable[[], Sequence[Packet] | bytes]
    bulk: Bulk | None = None
    part: int = 0

    @property
    def key(self) -> str:
        return f"{self.seq} {self.name} {self.part}"


class Burst(NamedTuple):
    """Columns of `bursts` in schema.sql."""

    seq: int
    target: str
    stream: int
    first_message: int
    last_message: int
    first_result: int
    start_drift: str
    instrument: str


class Catalogue:
    """The products of a journal as it is now. Its daemon may go on writing, and deleting old frames."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._profile = lru_cache(1)(self._make_profile)
        self._seqs: dict[str, list[int]] = defaultdict(list)
        self._burst_of: dict[int, int] = {}
        self.posteriors: dict[int, list[int]] = defaultdict(list)
        rare = archive.rows(f"SELECT seq, type, source, burst FROM results WHERE {RARE}")
        sampled = dict(archive.rows("SELECT result, burst FROM jobs WHERE result IS NOT NULL"))
        latest: dict[tuple[str, str], int] = {}
        for seq, kind, source, name in sorted(rare):
            self._seqs[kind if kind in ("alarm", "burst", "posterior") else "event"].append(seq)
            if kind == "burst":
                latest[source, name] = seq
            elif kind == "posterior":
                self._burst_of[seq] = sampled.get(seq) or latest.get((source, name), 0)
                self.posteriors[self._burst_of[seq]].append(seq)
        self._names = {seq: name for seq, kind, _, name in rare if kind == "burst"}
        rows = archive.rows(f"SELECT {', '.join(Burst._fields)} FROM bursts ORDER BY seq")
        self.bursts = {row[0]: Burst(*row) for row in rows if row[0] in self._names}

    def find(self, wanted: int | str) -> list[int]:
        """The seq of each burst with that seq, or else name, or else target."""
        text = str(wanted)
        found = (
            [seq for seq in self.bursts if str(seq) == text]
            or [seq for seq in self.bursts if self._names[seq] == text]
            or [seq for seq, burst in self.bursts.items() if burst.target == text]
        )
        if not found:
            raise InputError(f"{self._archive.path}: no burst has the seq, name or target {text!r:.80}")
        return found

    def in_order(self, asked: Sequence[int]) -> Iterator[Product]:
        """A product may come more than once."""
        bursts, posteriors = self._seqs["burst"], self._seqs["posterior"]
        yield from (Product("alarm", seq, partial(self._alarm, seq)) for seq in self._seqs["alarm"])
        yield from self._summaries(bursts, posteriors)
        for seq in asked:
            yield from self.all_of(seq)
        notable, ranked = self._ranking
        for burst in notable:
            yield from (self._result(burst.seq), *self._profiles(burst), self._spectrum(burst))
        yield from map(self._result, [*(burst.seq for burst in ranked), *bursts, *self._seqs["event"]])
        yield from (product for burst in ranked for product in self._profiles(burst))
        for burst in ranked:
            yield from (self._instrument(burst), self._spectrum(burst))
        yield from map(self._result, posteriors)
        yield from (product for burst in ranked for product in self.frames(burst))

    def all_of(self, seq: int) -> Iterator[Product]:
        burst, posteriors = self.bursts[seq], self.posteriors[seq]
        yield from self._summaries([seq], posteriors)
        yield from (self._result(seq), *self._profiles(burst), self._spectrum(burst))
        yield from (*map(self._result, posteriors), self._instrument(burst), *self.frames(burst))

    @cached_property
    def _ranking(self) -> tuple[list[Burst], list[Burst]]:
        """The notable bursts, and all, most novel first. Each is set against later bursts too."""
        comparable, novelty = defaultdict(list), dict[int, float]()
        for seq, *basis, signature in self._archive.rows(
            "SELECT seq, source, basis, signature FROM signatures"
        ):
            if seq in self.bursts:
                comparable[tuple(basis)].append((seq, signature, self.bursts[seq].target))
        for group in comparable.values():
            seqs, signatures, targets = zip(*group, strict=True)
            novelty |= zip(seqs, (each or 0 for each in novelty_among(signatures, targets)), strict=True)
        ranked = sorted(self.bursts.values(), key=lambda burst: -novelty.get(burst.seq, 0))
        notable, of_target = [], Counter[str]()
        for burst in ranked:
            of_target[burst.target] += 1
            if novelty.get(burst.seq, 0) >= NOTABLE and of_target[burst.target] <= MOST_NOTABLE_OF_A_TARGET:
                notable.append(burst)
        return notable, list(dict.fromkeys([*notable, *ranked]))

    def _read(self, seq: int) -> Fields:
        """Empty if retention has just deleted it."""
        body = self._archive.value("SELECT body FROM results WHERE seq = ?", seq)
        return {key: each for key, each in unpack(body).items() if key not in _BULKY} if body else {}

    def _alarm(self, seq: int) -> list[Packet]:
        return [alarm_packet(alarm)] if (alarm := self._read(seq)) else []

    def _summaries(self, bursts: Iterable[int], posteriors: Iterable[int]) -> Iterator[Product]:
        def packets(seq: int, which: slice) -> list[Packet]:
            if not (result := self._read(seq)):
                return []
            return summary_packets(result, {"seq": self._burst_of.get(seq, seq)})[which]

        for name, seqs in ("composition", bursts), ("posterior summary", posteriors):
            yield from (Product(name, seq, partial(packets, seq, slice(1))) for seq in seqs)
        for seq in (*bursts, *posteriors):
            yield Product("further quantities", seq, partial(packets, seq, slice(1, None)))

    def _result(self, seq: int) -> Product:
        def make() -> bytes:
            result, burst = self._read(seq), self.bursts.get(seq)
            about = {"instrument": burst and burst.instrument, "burst_seq": self._burst_of.get(seq)}
            return compress({"result": result, **about}) if result else b""

        return Product("whole result", seq, make, Bulk.RESULT)

    def _profiles(self, burst: Burst) -> Iterator[Product]:
        def packets(part: int) -> list[Packet]:
            return self._profile(burst, part).packets

        def more(part: int) -> bytes:
            found = self._profile(burst, part).more
            steps = np.diff([0, *(each.seq for each in found)]).tolist()
            return compress([steps, [each.body for each in found]]) if found else b""

        for part, _ in enumerate(range(burst.first_result, burst.seq, PART_RESULTS)):
            yield Product("depth profile", burst.seq, partial(packets, part), None, part)
            yield Product("rest of a profile", burst.seq, partial(more, part), Bulk.MORE_PROFILE, part)

    def _make_profile(self, burst: Burst, part: int) -> Profile:
        if not (result := self._read(burst.seq)):
            return Profile([], [])
        query = """SELECT body FROM results WHERE seq >= ? AND seq < ? AND type = 'shot'
            AND source = ? AND burst = ? ORDER BY seq"""
        first = burst.first_result + part * PART_RESULTS
        span = first, min(first + PART_RESULTS, burst.seq)
        rows = self._archive.rows(query, *span, result["source"], result["burst"])
        return profile_of([unpack(body) for (body,) in rows], result)

    def _spectrum(self, burst: Burst) -> Product:
        def make() -> bytes:
            if not (clean := self._archive.clean_mean(burst.seq)):
                return b""
            return compress([burst.instrument, squeeze(np.frombuffer(clean, "<f4")[np.newaxis])])

        return Product("mean spectrum", burst.seq, make, Bulk.SPECTRUM)

    def _instrument(self, burst: Burst) -> Product:
        """In place of a result's seq, it has the start of its digest."""
        digest = burst.instrument
        return Product(
            "instrument", int(digest[:8], 16), lambda: compress(self._archive.asset(digest)), Bulk.INSTRUMENT
        )

    def frames(self, burst: Burst) -> list[Product]:
        """Its messages, in parts that fit in memory. None if retention has deleted any."""
        between = "FROM frames WHERE stream = ? AND seq BETWEEN ? AND ? ORDER BY seq"
        query = f"SELECT id, seq, coalesce(size, length(body)) {between}"
        rows = self._archive.rows(query, burst.stream, burst.first_message, burst.last_message)
        if not rows or rows[0][1] != burst.first_message:
            return []
        parts, size = list[list[int]](), 0
        for _, seq, length in rows:
            if not parts or len(parts[-1]) == PART_MESSAGES or size + length > PART_BYTES:
                parts.append([])
                size = 0
            parts[-1].append(seq)
            size += length

        def make(seqs: list[int]) -> bytes:
            found = self._archive.rows(f"SELECT id, seq, body {between}", burst.stream, seqs[0], seqs[-1])
            if len(found) < len(seqs):
                return b""
            ids, numbers, bodies = zip(*found, strict=True)
            messages = list(map(expanded, bodies))
            content = {"burst": burst._asdict(), "parts": len(parts), "ids": ids, "seqs": numbers}
            setup = self._archive.setup_at(rows[0][0])
            return compress(content | {"setup": setup, "messages": squeeze_messages(messages)})

        return [
            Product("raw frames", burst.seq, partial(make, seqs), Bulk.FRAMES, part)
            for part, seqs in enumerate(parts)
        ]
