"""Alarms, and the rounded results of bursts, posteriors and single shots, as packets and back."""

import math
import re
from typing import Any, NamedTuple

import msgpack

from shotline.daemon.protocol.wire import Fields
from shotline.downlink.fields import read_fields, write_fields
from shotline.downlink.layout import FLAGS, HEADS, OF_POSTERIORS, Apid, Form
from shotline.downlink.packets import Packet
from shotline.downlink.quantities import Quantity, in_packets, quantities_of, read_slots, write_slots
from shotline.instruments.meta import POSITION

APIDS = {"burst": Apid.COMPOSITION, "posterior": Apid.POSTERIOR, "shot": Apid.SHOT}
_NOTED = "class", "lines", "reason", "replaces", "axis_warning"
_NAMES = "source", "burst"
_MOST_NOTES_BYTES = 4095
_MOST_TEXT_BYTES = 255
_MOST_FLOAT16 = 65504
_HEX = re.compile("(?:[0-9a-f]{2})+")


class Summary(NamedTuple):
    """What one packet says of a result. `place` is its place among the result's packets."""

    place: int
    continued: bool
    fields: Fields
    state: int
    quantities: list[Quantity]


def notes_of(result: Fields, burst: Fields | None = None) -> Fields:
    """What goes with a result's numbers. A shot's position is left out where it is its `burst`'s."""
    notes = {key: result[key] for key in _NOTED if key in result}
    if _position(result) != _position(burst or {}):
        notes["meta"] = _position(result)
    return notes


def _position(result: Fields) -> Fields:
    return {key: value for key, value in result.get("meta", {}).items() if key in POSITION}


def _hex_as_bytes(name: str | None) -> str | bytes | None:
    return bytes.fromhex(name) if name and _HEX.fullmatch(name) else name


def _bytes_as_hex(name: Any) -> Any:
    return name.hex() if isinstance(name, bytes) else name


def _write_notes(notes: Fields) -> bytes:
    """A list of the names, if it has them, and then a map of the rest, if there is any."""
    rest: Fields = {key: _hex_as_bytes(each) if key == "model" else each for key, each in notes.items()}
    parts: list[object] = [_hex_as_bytes(rest.pop(key)) for key in _NAMES if key in rest]
    if rest:
        parts.append(rest)
    packed = msgpack.packb(parts) if parts else b""
    if len(packed) <= _MOST_NOTES_BYTES:
        return packed
    longest = max(rest, key=lambda key: (key != "names", len(msgpack.packb(rest[key]))))
    return _write_notes({key: notes[key] for key in notes if key != longest})  # the whole result has it


def _read_notes(packed: bytes) -> Fields:
    parts = msgpack.unpackb(packed) if packed else []
    notes: Fields = parts.pop() if parts and isinstance(parts[-1], dict) else {}
    if "model" in notes:
        notes["model"] = _bytes_as_hex(notes["model"])
    return dict(zip(_NAMES, map(_bytes_as_hex, parts), strict=False)) | notes


def _text(result: Fields, key: str, notes: Fields) -> bytes:
    if len(text := str(result[key]).encode()) <= _MOST_TEXT_BYTES:
        return text
    notes[key] = result[key]
    return b""


def _count(result: Fields, key: str, bits: int, notes: Fields) -> int:
    if result[key] >= 2**bits:
        notes[key] = result[key]
    return int(min(result[key], 2**bits - 1))


def _time(result: Fields, notes: Fields) -> Fields:
    return {"SECONDS": _count(result, "time", 32, notes), "SUBSECONDS": int(result["time"] % 1 * 2**16)}


def _time_in(values: Fields) -> float:
    return float(values["SECONDS"] + values.get("SUBSECONDS", 0) / 2**16)


def alarm_packet(alarm: Fields) -> Packet:
    notes = {key: alarm[key] for key in (*_NAMES, "target")}
    values = _time(alarm, notes) | {
        "ALARM_STATE": alarm["state"] == "raised",
        "ALARM_NAME": _text(alarm, "name", notes),
        "MESSAGE": _text(alarm | {"message": alarm["message"][:500]}, "message", notes),
    }
    values["NOTES"] = _write_notes(notes)
    return Packet(Apid.ALARM, alarm["seq"], write_fields(HEADS[Apid.ALARM], values))


def read_alarm(packet: Packet) -> Fields:
    values, _ = read_fields(HEADS[Apid.ALARM], packet.body)
    return {
        "type": "alarm",
        "seq": packet.seq,
        "time": _time_in(values),
        "name": values["ALARM_NAME"].decode(),
        "state": "raised" if values["ALARM_STATE"] else "cleared",
        "message": values["MESSAGE"].decode(),
    } | _read_notes(values["NOTES"])


def summary_packets(result: Fields, burst: Fields) -> list[Packet]:
    """Of a burst, or one of its posteriors or shots. The first is of use without the others."""
    apid, notes = APIDS[result["type"]], notes_of(result, burst if result["type"] == "shot" else None)
    head = _time(result, notes) | {f"FLAG_{name.upper()}": name in result["flags"] for name in FLAGS}
    if set(result["flags"]) - set(FLAGS):
        notes["flags"] = result["flags"]
    if apid == Apid.COMPOSITION:
        notes |= {key: result[key] for key in _NAMES}
        novelty = result.get("novelty")
        head |= {key.upper(): _count(result, key, 16, notes) for key in ("shots", "good_shots")}
        head |= {"NOVELTY": math.nan if novelty is None else min(novelty, _MOST_FLOAT16), "SPARE": 0}
        head["TARGET"] = _text(result, "target", notes)
    elif apid == Apid.POSTERIOR:
        head |= {"BURST_SEQ": burst["seq"], "CONVERGED": result["converged"]}
    else:
        head |= {"BURST_SEQ": burst["seq"], "CLEANING": result["cleaning"]}
        head["SHOT"] = _count(result, "shot", 32, notes)
    state, quantities = quantities_of(result)
    groups = list(in_packets(quantities)) or [(Form.FLOAT16, [])]
    more = Apid.MORE_POSTERIOR if apid == Apid.POSTERIOR else Apid.MORE_COMPOSITION
    packets = []
    for place, (form, group) in enumerate(groups):
        continued, own = place + 1 < len(groups), {} if place else notes
        if not continued and form != Form.OXIDES and apid != Apid.SHOT:  # the oxides leave no room for it
            own = own | {"model": result["model"]}
        summary = Summary(place, continued, own, state, group)
        packets.append(write_summary(more if place else apid, result["seq"], form, summary, head))
    return packets


def write_summary(apid: Apid, seq: int, form: Form, summary: Summary, head: Fields) -> Packet:
    slots, notes = write_slots(form, summary.quantities)
    values = head | {
        "INDEX": summary.place,
        "STATE": summary.state,
        "FORM": form,
        "COUNT": len(summary.quantities),
        "CONTINUED": summary.continued,
        "NOTES": _write_notes(summary.fields | notes),
    }
    return Packet(apid, seq, write_fields(HEADS[apid], values) + slots)


def read_summary(packet: Packet) -> Summary:
    """The `fields` of a posterior or a shot have `burst_seq` in place of their burst's names."""
    values, slots = read_fields(HEADS[packet.apid], packet.body)
    notes, with_sd = _read_notes(values["NOTES"]), packet.apid in OF_POSTERIORS
    quantities = read_slots(Form(values["FORM"]), values["COUNT"], with_sd, slots, notes)
    fields: Fields = {}
    if packet.apid in APIDS.values():
        flags = [name for name in FLAGS if values[f"FLAG_{name.upper()}"]]
        fields = {"time": _time_in(values), "flags": flags}
    if packet.apid == Apid.COMPOSITION:
        fields |= {"type": "burst", "target": values["TARGET"].decode()}
        fields |= {"shots": values["SHOTS"], "good_shots": values["GOOD_SHOTS"]}
        fields["novelty"] = None if math.isnan(values["NOVELTY"]) else round(values["NOVELTY"], 3)
    elif packet.apid == Apid.POSTERIOR:
        fields |= {"type": "posterior", "burst_seq": values["BURST_SEQ"]}
        fields["converged"] = bool(values["CONVERGED"])
    elif packet.apid == Apid.SHOT:
        fields |= {"type": "shot", "burst_seq": values["BURST_SEQ"], "shot": values["SHOT"]}
        fields["cleaning"] = bool(values["CLEANING"])
    place, continued = values.get("INDEX", 0), bool(values["CONTINUED"])
    return Summary(place, continued, fields | notes, values["STATE"], quantities)
