"""Joining packets that are in order into frames and bursts. It does no I/O."""

import hashlib
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict

import numpy as np

from shotline.daemon.bridges.ccsds.fragments import MAX_FRAME_BYTES, Fragments
from shotline.daemon.bridges.ccsds.housekeeping import Housekeeping
from shotline.daemon.bridges.ccsds.packet import Packet, Values
from shotline.daemon.bridges.ccsds.xtce import Definition
from shotline.daemon.bridges.losses import PacketLosses
from shotline.daemon.protocol.encoder import BurstWriter
from shotline.daemon.protocol.wire import Fields
from shotline.instruments.meta import Stated, sift


class Reassembly:
    """A frame that cannot be built just uses up its number, so that the daemon reports it missing.

    Each message has a `fingerprint`, which is the same whenever its packets come again.
    """

    def __init__(
        self,
        definition: Definition,
        post: Callable[[Fields], None],
        housekeeping: Housekeeping,
        tally: Counter[str],
        note: Callable[[str, str], None],
        state: Fields | None = None,
    ) -> None:
        self._dialect, self._send, self._tally = definition.dialect, post, tally
        self._housekeeping, self._note = housekeeping, note
        self._fingerprint: bytes | None = None
        self._needed = definition.has.keys() & {"LEVEL", "KIND"}
        self._usual_type = None if "PIXEL_TYPE" in definition.has else self._dialect.pixel_type
        self._pixel_type = self._usual_type
        self._burst: BurstWriter | None = None
        self._burst_id: object = None
        self._understood = False
        self._highest = {"shot": 0, "dark": 0}
        self._fragments: dict[int, Fragments] = {}
        self._counted_apid: int | None = None
        self._paused = False
        self._losses = PacketLosses(bits=definition.burst_bits)
        if state:
            self._burst = BurstWriter.resumed(self._post, state["name"]) if state["name"] else None
            self._burst_id, self._highest = state["id"], dict(state["highest"])
            self._understood, self._pixel_type = state["understood"], state["pixel_type"]
            self._paused, self._losses = state["paused"], PacketLosses(**state["losses"])

    @property
    def state(self) -> Fields:
        """All but the frame under way, as JSON can hold it."""
        return {
            "name": self._burst and self._burst.name,
            "id": self._burst_id,
            "highest": dict(self._highest),
            "understood": self._understood,
            "pixel_type": self._pixel_type,
            "paused": self._paused,
            "losses": asdict(self._losses),
        }

    @property
    def burst_id(self) -> object:
        """The open burst's `BURST`."""
        return self._burst_id if self._burst else None

    def fragments(self, apid: int) -> Fragments:
        if apid not in self._fragments:
            self._fragments[apid] = Fragments(
                self._deliver, self._pixel_bytes, self._dialect.pixels, self._note
            )
        return self._fragments[apid]

    def opens(self, packet: Packet) -> bool:
        """Whether this packet is of another burst than the open one."""
        values = packet.values
        if "BURST" not in values or "MESSAGE" not in values:
            return False
        message = values["MESSAGE"]
        if self._burst is None or values["BURST"] != self._burst_id or message == "start":
            return True
        # A number that falls back is a new burst under an old id, as after the instrument's restart.
        number, highest = values.get("NUMBER", 0), self._highest.get(message, 0)
        if number == highest > 0:
            fragments = self.fragments(packet.apid)
            return not fragments.goes_on(packet) and fragments.begins(packet)
        return bool(0 < number < highest)

    def has_all(self, stop: Values) -> bool:
        return bool(stop["MESSAGE"] == "stop" and self._highest["shot"] >= stop.get("SHOTS", 0))

    def add(self, packet: Packet, start: Packet | None = None) -> None:
        """Take the next packet of an APID that has frames, with the `start` of a burst that it opens."""
        values, fragments = packet.values, self.fragments(packet.apid)
        if packet.after_gap:
            fragments.end(gap=True)
        if self._counted_apid in (None, packet.apid):
            self._counted_apid = packet.apid
            self._losses.count(packet)
        if not values:
            return
        if not fragments.goes_on(packet):
            fragments.end(sure=True)
            self._account(packet, start)
        self._losses.in_burst(stop=values.get("MESSAGE") == "stop")
        if "DATA" in values:
            fragments.add(packet)

    def add_edge(self, packet: Packet) -> None:
        """Take a start or a stop that is not counted among the frames' packets."""
        self._account(packet, None)
        self._losses.stopped = packet.values["MESSAGE"] == "stop"

    def settle(self) -> None:
        for fragments in self._fragments.values():
            fragments.settle()

    def close(self, stop: Packet | None = None) -> None:
        """End the open burst. With no stop it is marked incomplete."""
        self._stop(stop, resumable=False)
        self._burst, self._paused = None, False

    def pause(self) -> None:
        """Give the open burst its result, as incomplete. It goes on if more of its frames come."""
        self._stop(None, resumable=True)
        self._paused = self._burst is not None

    def _post(self, fields: Fields) -> None:
        fields["fingerprint"] = self._fingerprint
        self._send(fields)

    def _stop(self, stop: Packet | None, resumable: bool) -> None:
        for fragments in self._fragments.values():
            fragments.end(gap=stop is None)
        if (burst := self._burst) and not self._paused:
            counts = stop.values if stop else {}
            self._fingerprint = _fingerprint(stop.raw) if stop else None
            burst.shots = max(self._highest["shot"], counts.get("SHOTS", 0))
            burst.darks = max(self._highest["dark"], counts.get("DARKS", 0))
            burst.stop(counts.get("ABORTED", stop is None), resumable)

    def _account(self, packet: Packet, start: Packet | None) -> None:
        """Any segment shows that its burst and its frame existed."""
        values = packet.values
        message, number = values.get("MESSAGE"), values.get("NUMBER", 0)
        if not message or "BURST" not in values or (message not in self._highest and not packet.first):
            return
        if self.opens(packet):
            again = values["BURST"] == self.burst_id and number == self._highest.get(message)
            if again and packet.last and not packet.after_gap:
                self._note(
                    "repeated numbers", "frames share a NUMBER. If they are fragments, give --name OFFSET"
                )
            self._open(values, start or packet)
        self._paused = False
        if message == "stop":
            self.close(packet)
        elif message in self._highest:
            self._highest[message] = max(self._highest[message], number)

    def _open(self, values: Values, start: Packet) -> None:
        self.close()
        frames, number = sum(self._highest.values()), values.get("NUMBER", 1)
        before = {"dark": number - 1, "shot": self._highest["dark"] + number - 1, "stop": frames}
        lost = self._losses.begin(values["BURST"], before.get(values["MESSAGE"]), frames)
        self._burst_id, self._highest = values["BURST"], {"shot": 0, "dark": 0}
        values = values | start.values
        self._understood = all(map(values.get, self._needed))  # a guessed level would give wrong numbers
        if any(values.get(role, "") is None for role in self._needed):
            self._note("unknown label", "a burst's frames are missing for its LEVEL or KIND: see --name")
        self._fingerprint = _fingerprint(start.raw)
        self._burst = BurstWriter(
            self._post,
            values.get("TARGET", f"burst {values['BURST']}"),
            values.get("LEVEL") or self._dialect.level,
            values.get("KIND") or "sample",
            values.get("KNOWN"),
            meta=self._meta(start, {}) if values["MESSAGE"] == "start" else None,
            time=start.stamp().get("time"),
            lost_bursts=lost,
        )
        self._pixel_type = values.get("PIXEL_TYPE", self._usual_type)
        self._tally["bursts"] += 1
        self._tally["lost bursts"] += lost

    def _pixel_bytes(self, head: Values) -> int:
        return int((head.get("PIXEL_TYPE") or self._pixel_type or "u1")[1])

    def _meta(self, packet: Packet, earlier: Values) -> Stated | None:
        own = packet.values.get("META", {}) | packet.stamp()["meta"]
        if not own and not earlier:
            return None
        kept, fault = sift(own | earlier | own)  # its own come first, and win
        if fault:
            self._note("housekeeping left out", f"{fault}. Choose with --meta")
        return kept or None

    def _deliver(self, packet: Packet, data: bytes) -> None:
        head = packet.values
        order = "<" if self._dialect.little_endian or head.get("little_endian") else ">"
        if not (pixel_type := head.get("PIXEL_TYPE", self._pixel_type)):
            return
        dtype = np.dtype(order + pixel_type)
        whole = 0 < len(data) <= MAX_FRAME_BYTES and len(data) % dtype.itemsize == 0
        if not (self._burst and self._understood and whole and head.keys() >= {"BURST", "MESSAGE", "NUMBER"}):
            return
        pixels, stamp = np.frombuffer(data, dtype), packet.stamp()
        place = head["BURST"], head["MESSAGE"], head["NUMBER"], stamp.get("clock_s", packet.count)
        self._fingerprint = _fingerprint(ascii(place).encode() + data)
        if head["MESSAGE"] == "shot":
            self._burst.shots = head["NUMBER"] - 1
            meta = self._meta(packet, self._housekeeping.at(packet))
            self._burst.shot(pixels, meta=meta, time=stamp.get("time"))
        elif head["MESSAGE"] == "dark":
            self._burst.darks = head["NUMBER"] - 1
            self._burst.dark(pixels, time=stamp.get("time"))
        self._tally["frames"] += 1


def _fingerprint(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:16]
