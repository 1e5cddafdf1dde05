"""Reading the packets of one layout: the bridge's parameters, the time and the housekeeping."""

import contextlib
import json
import re
from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from shotline.daemon.bridges.ccsds.dialect import FRAGMENTING, LABELS, TIMING
from shotline.daemon.bridges.ccsds.encodings import DEFINITION_ERRORS
from shotline.daemon.bridges.ccsds.layouts import Field, Layout, mask_of
from shotline.daemon.bridges.ccsds.packet import HEADER_BYTES, CorruptError, Values, crc
from shotline.daemon.bridges.ccsds.roles import find_roles
from shotline.daemon.bridges.ccsds.systems import short
from shotline.daemon.bridges.ccsds.timecodes import DAY_S, Epoch, clock_s
from shotline.daemon.protocol.wire import DTYPES, MAX_TIME
from shotline.errors import InputError
from shotline.instruments.meta import MAX_KEYS

if TYPE_CHECKING:
    from shotline.daemon.bridges.ccsds.xtce import Definition

MAX_NUMBER = 100_000_000
"""A frame's number or a count above this is taken for damage."""
FILLER = re.compile(
    r"(.*[_.])?(SPARE|PAD|PADDING|FILL|RESERVED|RSVD|CRC|CHECKSUM|CHKSUM|P_?FIELD)[_\d]*", re.I
)
UNIT_S = {"ms": 1e-3, "milliseconds": 1e-3, "us": 1e-6, "µs": 1e-6, "microseconds": 1e-6, "ns": 1e-9}
UNIT_S |= {"nanoseconds": 1e-9, "days": DAY_S}


class Decoder:
    """Attributes:
    in_burst: whether such packets are starts, stops or frames by themselves.
    continues: whether they have `DATA`, and so may go on with a frame on the instrument's APID.
    keeps_house: whether they are housekeeping, if they are neither.
    warning: what the user should know about them.
    """

    def __init__(self, definition: "Definition", layout: Layout) -> None:
        self._dialect, self._layout = definition.dialect, layout
        dialect, self.container = self._dialect, layout.container
        beyond = {path: f for path, f in layout.fields.items() if f.start >= 8 * HEADER_BYTES}
        roles = find_roles(dialect, layout, beyond) if layout.known else {}
        self._fixed: Values = {}
        if "BURST" in roles and "MESSAGE" not in roles:
            message = definition.message_of(layout.container)
            if "DATA" not in roles and message in ("start", "stop"):
                self._fixed["MESSAGE"] = message
            elif "DATA" in roles and not definition.frames_say_message:
                self._fixed["MESSAGE"] = "dark" if message == "dark" else "shot"
        self.in_burst = "BURST" in roles and bool("MESSAGE" in roles or self._fixed)
        self.continues = "DATA" in roles
        own = self.in_burst or self.continues
        self._checked = "CRC" in roles and (own or roles["CRC"].path in definition.has.get("CRC", ()))
        self._data = roles.get("DATA")
        self._timing = {role: roles[role] for role in TIMING if role in roles}
        self._readers = [
            (role, self._reader(role, field))
            for role, field in roles.items()
            if role not in (*TIMING, "CRC", "DATA")
        ]
        self._size, self._mask = mask_of([roles[role] for role, _ in self._readers])
        self._latest: tuple[int, Values] = -1, {}
        taken = {field.path for role, field in roles.items() if own or role in (*TIMING, "BURST", "CRC")}
        self._meta = self._housekeeping([f for path, f in beyond.items() if path not in taken], taken)
        at_home = dialect.meta or "BURST" in roles or definition.at_home(layout.container)
        self.keeps_house = bool(layout.known and self._meta and at_home and not layout.overrun)
        self.warning = f"passing over all from {layout.fault}" if layout.fault else ""
        self._code, self._epoch = self._clock()
        if self._data and self._data.array:
            self._describe_pixels(self._data)

    def read(self, packet: bytes) -> Values:
        """Our parameters in a packet of a burst. Raises `CorruptError`.

        A label that is not ours reads as None.
        """
        self.check(packet)
        bits = int.from_bytes(packet[: self._size]) & self._mask
        if bits != self._latest[0]:  # a frame's segments are alike
            try:
                self._latest = bits, self._fixed | {role: read(packet) for role, read in self._readers}
            except (*DEFINITION_ERRORS, OverflowError, RecursionError) as error:
                raise CorruptError(str(error)) from None
        values = self._latest[1].copy()
        if self._data:
            values["DATA"] = self._data.data(packet)
        return values

    def check(self, packet: bytes) -> None:
        if self._layout.overrun:
            raise CorruptError(self._layout.fault)
        if self._checked and crc(packet):
            raise CorruptError("its last two bytes are not its CRC-16-CCITT")

    def stamp(self, packet: bytes) -> Values:
        """`clock_s` since the epoch and `time` since 1970, as far as they are known, and `meta`."""
        meta: Values = {}
        for key, field in self._meta:
            try:
                meta[key] = self._layout.value(field, packet)
                if meta[key] is None:
                    meta[f"{key}_raw"] = field.raw(packet)
            except DEFINITION_ERRORS:
                meta[key] = None
        try:
            seconds = self._clock_s(packet)
        except DEFINITION_ERRORS:
            seconds = None
        if seconds is None:
            return {"meta": meta}
        if not self._epoch:
            return {"meta": meta | {"spacecraft_clock_s": seconds}, "clock_s": seconds}
        time_s = self._epoch.utc_s(seconds)
        return {"meta": meta, "clock_s": seconds, "time": time_s if 0 <= time_s < MAX_TIME else None}

    def _clock(self) -> tuple[str | None, Epoch | None]:
        """The code of a time in one field, and the epoch."""
        if not (field := self._timing.get("DAYS") or self._timing.get("TIME")):
            return None, None
        code, encoding, size = self._dialect.time_code, field.encoding, field.bits // 8
        packed = encoding.kind == "Binary" or (encoding.kind == "Integer" and size > 4 and not encoding.unit)
        if not code and packed and not encoding.calibrated:
            code = f"cds2.{size - 6}" if "CDS" in short(field.path).upper() else f"cuc4.{size - 4}"
        segmented = {"DAYS", "MILLISECONDS"} <= self._timing.keys() or (code or "").startswith("cds")
        if name := self._dialect.epoch or encoding.epoch:
            with contextlib.suppress(InputError):  # the definition's own word, such as "MET"
                return code, Epoch.named(name, segmented, self._dialect.leap_seconds)
        self.warning = self.warning or f"results are not dated by {short(field.path)}: give its --epoch"
        return code, None

    def _clock_s(self, packet: bytes) -> float | None:
        timing = self._timing
        if "DAYS" in timing and "MILLISECONDS" in timing:
            seconds = DAY_S * timing["DAYS"].raw(packet)
        elif whole := timing.get("TIME"):
            if self._code:
                return clock_s(self._code, whole.data(packet))
            seconds = self._layout.value(whole, packet) * UNIT_S.get(whole.encoding.unit.lower(), 1)
        else:
            return None
        if fine := timing.get("TIME_FINE"):
            unit_s = UNIT_S.get(fine.encoding.unit.lower(), 1 if fine.encoding.calibrated else 0.5**fine.bits)
            fine_s = self._dialect.fine_s
            seconds += fine.raw(packet) * fine_s if fine_s else self._layout.value(fine, packet) * unit_s
        for role, unit_s in ("MILLISECONDS", 1e-3), ("MICROSECONDS", 1e-6):
            if role in timing:
                seconds += timing[role].raw(packet) * unit_s
        return float(seconds)

    def _housekeeping(self, fields: list[Field], taken: set[str]) -> list[tuple[str, Field]]:
        """With their keys. Fields that only give a packet its shape are left out, unless asked for."""
        shaping = {field.path for field in self._layout.deciding.values()}
        chosen = []
        for field in fields:
            name, encoding = short(field.path), field.encoding
            if patterns := self._dialect.meta:
                names = name, field.path, short(self._layout.container)
                wanted = any(fnmatchcase(each, pattern) for each in names for pattern in patterns)
            else:
                wanted = field.path not in shaping and not FILLER.fullmatch(name)
            element = field.path.rpartition(".")[0] in taken
            if wanted and not (field.array or element or encoding.kind == "Binary"):
                key, unit = _key(name), _key(encoding.unit.replace("%", "percent").replace("µ", "u"))
                chosen.append((key if not unit or key.endswith(f"_{unit}") else f"{key}_{unit}", field))
        return chosen[:MAX_KEYS]

    def _describe_pixels(self, array: Field) -> None:
        encoding = array.encoding
        if encoding.kind in ("Integer", "Float") and not (bits := encoding.bits(None)) % 8:
            letter = "f" if encoding.kind == "Float" else "i" if encoding.signed else "u"
            if bits > 8 and (pixel_type := f"{letter}{bits // 8}") in DTYPES:  # bytes may be of any pixels
                self._fixed |= {"PIXEL_TYPE": pixel_type, "little_endian": encoding.little_endian}
        elif encoding.kind == "Integer":
            self._data = None
            self.warning = f"{short(array.path)} has pixels of {bits} bits, expected whole bytes"

    def _reader(self, role: str, field: Field) -> Callable[[bytes], Any]:
        if role in LABELS:
            label = lru_cache(256)(lambda number: self._label(role, field, number))
            return lambda packet: label(field.number(packet))
        if role in ("NUMBER", "SHOTS", "DARKS"):
            lowest = self._dialect.first_number if role == "NUMBER" else 0
            shift = 1 - lowest if role == "NUMBER" else 0

            def count(packet: bytes) -> int:
                if not lowest <= (number := int(field.raw(packet))) <= MAX_NUMBER:
                    raise ValueError(f"{role} is {number}, expected {lowest} to {MAX_NUMBER}")
                return number + shift

            return count
        if role in FRAGMENTING or (role == "BURST" and field.encoding.kind == "Integer"):
            return lambda packet: int(field.raw(packet))
        if role == "ABORTED":
            return lambda packet: bool(field.raw(packet))
        if role == "BURST":
            return lambda packet: str(field.raw(packet))
        if role == "TARGET":
            return lambda packet: self._text(field, packet)
        if role == "META":
            return lambda packet: _object_in(self._text(field, packet))
        return lambda packet: {k: float(v) for k, v in json.loads(self._text(field, packet) or "{}").items()}

    def _label(self, role: str, field: Field, number: int) -> str | None:
        raw = field.encoding.raw(number, field.bits)
        said = str(field.encoding.value(raw, {})).lower(), str(raw)
        return next(
            (ours for ours in LABELS[role] if self._dialect.names.get(ours, ours).lower() in said), None
        )

    def _text(self, field: Field, packet: bytes) -> str:
        value = self._layout.value(field, packet)
        return (value.decode(errors="replace") if isinstance(value, bytes) else str(value)).rstrip("\0")


def _object_in(text: str) -> Values:
    """Text that is no JSON object is kept as it is, and costs no frame."""
    with contextlib.suppress(ValueError, TypeError):
        return {**json.loads(text or "{}")}
    return {"meta": text}


def _key(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "_", name.lower()).strip("_")
