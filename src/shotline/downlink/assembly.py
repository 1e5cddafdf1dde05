"""Products and results again, from packets in any order."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shotline.daemon.protocol.wire import Fields
from shotline.downlink.compression import expand, restore, restore_messages
from shotline.downlink.fragments import Whole, join, read_fragment
from shotline.downlink.layout import SUMMARIES, Apid, Bulk
from shotline.downlink.packets import Packet
from shotline.downlink.profiles import read_profile
from shotline.downlink.quantities import add_quantities, quotable_key
from shotline.downlink.summaries import Summary, read_alarm, read_summary
from shotline.progress import Progress, no_progress

UNKNOWN_SOURCE = "unknown"
_UNREADABLE = ValueError, TypeError, LookupError, StopIteration, zlib.error
_WORDS = {
    Bulk.RESULT: "whole result",
    Bulk.MORE_PROFILE: "rest of the profile of burst",
    Bulk.SPECTRUM: "mean spectrum of burst",
    Bulk.FRAMES: "raw frames of burst",
    Bulk.INSTRUMENT: "instrument",
}


class Assembly:
    """All that some packets hold. Each dict is by the seq of a result, unless it says otherwise.

    Attributes:
        burst_of: for shots and posteriors, their burst's seq.
        instruments: the digest of a burst's instrument.
        descriptions: instruments as JSON.
        frames: the parts of a burst's raw frames, in order, once all are there.
        lacking: each product that is there only in part, in words.
    """

    def __init__(self, packets: Sequence[Packet], progress: Progress = no_progress) -> None:
        self.results: dict[int, Fields] = {}
        self.burst_of: dict[int, int] = {}
        self.instruments: dict[int, str] = {}
        self.descriptions: list[bytes] = []
        self.spectra: dict[int, NDArray[np.float32]] = {}
        self.frames: dict[int, list[Fields]] = {}
        self.lacking: list[str] = []
        self._summaries: dict[int, dict[int, Summary]] = defaultdict(dict)
        self._pieces: dict[Whole, list[tuple[int, bytes]]] = defaultdict(list)
        self._parts: dict[int, dict[int, Fields]] = defaultdict(dict)
        for packet in packets:
            with self._reading(f"a packet of result {packet.seq}"):
                self._take(packet)
            progress("packets", len(packets), 1)
        self._join_fragments(progress)
        self._join_summaries()

    @contextmanager
    def _reading(self, what: str) -> Iterator[None]:
        try:
            yield
        except _UNREADABLE:
            self.lacking.append(f"{what}, which cannot be read")

    def _take(self, packet: Packet) -> None:
        if packet.apid == Apid.ALARM:
            self.results[packet.seq] = read_alarm(packet)
        elif packet.apid in SUMMARIES:
            summary = read_summary(packet)
            self._summaries[packet.seq][summary.place] = summary
        elif packet.apid == Apid.PROFILE:
            for seq, summary in read_profile(packet):
                self._summaries[seq][0] = summary
        elif packet.apid == Apid.FRAGMENT:
            whole, offset, data = read_fragment(packet)
            self._pieces[whole].append((offset, data))

    def _join_fragments(self, progress: Progress) -> None:
        joined = {whole: join(whole, pieces) for whole, pieces in sorted(self._pieces.items())}
        complete = {(whole.seq, whole.kind, whole.part) for whole, content in joined.items() if content}
        lacking = {(w.seq, w.kind) for w in joined if (w.seq, w.kind, w.part) not in complete}
        for whole, content in joined.items():
            if content:
                with self._reading(f"{_WORDS[whole.kind]} {whole.seq}"):
                    self._take_bulk(whole, expand(content))
            progress("products", len(joined), 1)
        for seq, parts in self._parts.items():
            if all(each["parts"] == len(parts) for each in parts.values()):
                self.frames[seq] = [parts[number] for number in sorted(parts)]
            else:
                lacking.add((seq, Bulk.FRAMES))
        self.lacking += [f"{_WORDS[kind]} {seq}" for seq, kind in sorted(lacking)]

    def _take_bulk(self, whole: Whole, content: Any) -> None:
        seq = whole.seq
        if whole.kind == Bulk.RESULT:
            self.results[seq] = content["result"]
            if content["instrument"]:
                self.instruments[seq] = content["instrument"]
            if content["burst_seq"]:
                self.burst_of[seq] = content["burst_seq"]
        elif whole.kind == Bulk.MORE_PROFILE:
            for shot, body in zip(accumulate(content[0]), content[1], strict=True):
                self._take(Packet(Apid.MORE_COMPOSITION, shot, body))
        elif whole.kind == Bulk.SPECTRUM:
            self.instruments[seq], self.spectra[seq] = content[0], restore(content[1])[0]
        elif whole.kind == Bulk.FRAMES:
            self._parts[seq][whole.part] = content | {"messages": restore_messages(content["messages"])}
        else:
            self.descriptions.append(content)

    def _join_summaries(self) -> None:
        """Bursts go first, since shots and posteriors take from them. A whole result stays as it is."""
        rounded = {seq: parts for seq, parts in self._summaries.items() if seq not in self.results}
        headed = [seq for seq, parts in rounded.items() if 0 in parts]
        for seq in sorted(headed, key=lambda seq: ("burst_seq" in rounded[seq][0].fields, seq)):
            parts = [rounded[seq][place] for place in sorted(rounded[seq])]
            self.results[seq] = result = self._blank(seq, parts[0].fields)
            for part in parts:
                result |= {key: each for key, each in part.fields.items() if key not in ("burst_seq", "time")}
                add_quantities(result, part.state, part.quantities)
            if parts[-1].continued or parts[-1].place >= len(parts):
                self.lacking.append(f"further quantities of {result['type']} {seq}")
        orphans = set(self.burst_of.values()) | self.spectra.keys() | self.frames.keys()
        self.lacking += [f"composition of burst {seq}" for seq in sorted(orphans - self.results.keys() - {0})]
        self.lacking += [f"start of result {seq}" for seq in sorted(rounded.keys() - set(headed))]

    def _blank(self, seq: int, fields: Fields) -> Fields:
        """Every field of its type. A shot or a posterior takes from its burst what it does not carry."""
        if "burst_seq" in fields:
            self.burst_of[seq] = fields["burst_seq"]
        burst_seq = fields.get("burst_seq", seq)
        burst = self.results.get(burst_seq, {"source": UNKNOWN_SOURCE, "burst": str(burst_seq), "target": ""})
        result = {"type": fields["type"], "seq": seq} | {k: burst[k] for k in ("source", "burst", "target")}
        result |= {"time": fields["time"], quotable_key(fields): None, "units": {}}
        if fields["type"] == "posterior":
            inherited = {key: burst[key] for key in ("time", "known") if key in burst}
            return result | inherited | {"model": ""}
        drift_px = burst.get("drift_px", [])
        result |= {
            "model": burst.get("model"),
            "drift_px": drift_px[:],
            "drift_measured": [False] * len(drift_px),
        }
        if fields["type"] == "burst":
            return result | {"elements": []}
        return result | ({"meta": deepcopy(burst["meta"])} if "meta" in burst else {})
