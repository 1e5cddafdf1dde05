"""A burst's depth profile. Shots with the eight oxides share packets, and any other has its own."""

import zlib
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

import msgpack
import numpy as np

from shotline.arrays import Floats, Indices, Mask
from shotline.daemon.protocol.results import DOWNLINK_ROUNDING
from shotline.daemon.protocol.wire import Fields
from shotline.downlink.fields import read_fields, write_fields
from shotline.downlink.layout import (
    HEADS,
    OXIDE_SCALE,
    OXIDES,
    PROFILE_SHOTS,
    REACH_SCALE,
    Apid,
    Form,
    row_fields,
)
from shotline.downlink.packets import Packet
from shotline.downlink.quantities import Quantity, in_packets, quantities_of, split_oxides
from shotline.downlink.summaries import Summary, notes_of, summary_packets, write_summary

_VALUES = OXIDE_SCALE(np.arange(1024))
_REACHES = REACH_SCALE(np.arange(16))
_SIDES = "BELOW", "ABOVE"
_DEFLATE = -15
"""With no header or checksum of its own."""


class Profile(NamedTuple):
    """`more` holds what the shots in shared packets have besides the oxides."""

    packets: list[Packet]
    more: list[Packet]


class _Shot(NamedTuple):
    result: Fields
    state: int
    oxides: list[Quantity]
    others: list[Quantity]


class _Rounded(NamedTuple):
    """Codes of `values` (shots, 8) and `reaches` (shots, 8, 2), which are shares of `farthest` (8, 2)."""

    values: Indices
    reaches: Indices
    farthest: Floats
    nonnegative: bool

    def numbers(self) -> Floats:
        """(shots, 8, 3): each value, low and high."""
        value, reach = _VALUES[self.values], _REACHES[self.reaches] * self.farthest
        numbers = np.stack([value, value - reach[..., 0], value + reach[..., 1]], axis=-1)
        return numbers.clip(0 if self.nonnegative else -np.inf).round(4)


def _nearest(levels: Floats, wanted: Floats) -> Indices:
    return np.searchsorted((levels[1:] + levels[:-1]) / 2, wanted)


def _rounded(shots: Sequence[_Shot]) -> tuple[_Rounded, Mask]:
    """With whether each shot stays within `DOWNLINK_ROUNDING`."""
    exact = np.array([[(each.value, each.low, each.high) for each in shot.oxides] for shot in shots])
    values = _nearest(_VALUES, exact[..., 0])
    reach = np.stack([_VALUES[values] - exact[..., 1], exact[..., 2] - _VALUES[values]], axis=-1)
    farthest = np.nan_to_num(reach).max(axis=0).clip(0.001, 1000).astype(np.float16).astype(np.float64)
    rounded = _Rounded(values, _nearest(_REACHES, reach / farthest).clip(0, 15), farthest, exact.min() >= 0)
    allowed = DOWNLINK_ROUNDING * (exact[..., 2:] - exact[..., 1:2])
    return rounded, (np.abs(rounded.numbers() - exact) <= allowed).all(axis=(1, 2))


def profile_of(shots: Sequence[Fields], burst: Fields) -> Profile:
    profile, sharing, alone = Profile([], []), list[_Shot](), list[_Shot]()
    for result in shots:
        state, quantities = quantities_of(result)
        shot = _Shot(result, state, *split_oxides(quantities))
        fits_header = max(result["shot"], result["time"]) < 2**32
        (sharing if shot.oxides and fits_header else alone).append(shot)
    for _, group in groupby(sharing, lambda shot: (shot.result["shot"] - 1) // PROFILE_SHOTS):
        left = list(group)
        while left and len(together := _alike(left)) > 1:
            profile.packets.append(_shared_packet(together, burst))
            profile.more.extend(packet for shot in together for packet in _more_of(shot, burst))
            left = [shot for shot in left if shot not in together]
        alone += left
    profile.packets.extend(packet for shot in alone for packet in summary_packets(shot.result, burst))
    return profile


def _alike(shots: list[_Shot]) -> list[_Shot]:
    """Those whose intervals are near enough in size to share a packet."""
    while shots and not (fits := _rounded(shots)[1]).all():
        shots = [shot for shot, fit in zip(shots, fits, strict=True) if fit]
    return shots


def _more_of(shot: _Shot, burst: Fields) -> Iterator[Packet]:
    notes = notes_of(shot.result, burst)
    for place, (form, group) in enumerate(list(in_packets(shot.others)) or [(Form.FLOAT16, [])], 1):
        if group or notes:
            summary = Summary(place, False, notes if place == 1 else {}, shot.state, group)
            yield write_summary(Apid.MORE_COMPOSITION, shot.result["seq"], form, summary, {})


def _shared_packet(shots: Sequence[_Shot], burst: Fields) -> Packet:
    rounded, results = _rounded(shots)[0], [shot.result for shot in shots]
    first, seconds = min(each["shot"] for each in results), int(results[0]["time"])
    columns = (
        np.diff([burst["seq"], *(each["seq"] for each in results)]).tolist(),
        np.diff([0, *(round(1000 * (each["time"] - seconds)) for each in results)]).tolist(),
        [each["flags"] for each in results],
    )
    values = {"SECONDS": seconds, "FIRST_SHOT": first, "ROWS": len(shots), "SPARE": 0}
    head: Fields = values | {"NONNEGATIVE": rounded.nonnegative}
    head["COLUMNS"] = zlib.compress(msgpack.packb(columns), 9, _DEFLATE)
    head |= zip((f"{name}_{side}" for name in OXIDES for side in _SIDES), rounded.farthest.flat, strict=True)
    body = write_fields(HEADS[Apid.PROFILE], head)
    codes = np.dstack([rounded.values, rounded.reaches]).reshape(len(shots), -1).tolist()
    for row, shot in enumerate(shots):
        cells = shot.result["shot"] - first, shot.result["cleaning"], shot.state, *codes[row]
        names = (field.name for field in row_fields(row))
        body += write_fields(row_fields(row), dict(zip(names, cells, strict=True)))
    return Packet(Apid.PROFILE, burst["seq"], body)


def read_profile(packet: Packet) -> Iterator[tuple[int, Summary]]:
    """The seq and the summary of each shot in a shared packet."""
    head, data = read_fields(HEADS[Apid.PROFILE], packet.body)
    rows = []
    for row in range(head["ROWS"]):
        values, data = read_fields(row_fields(row), data)
        rows.append(list(values.values()))
    codes = np.array(rows)[:, 3:].reshape(len(rows), len(OXIDES), 3)
    farthest = np.array([[head[f"{name}_{side}"] for side in _SIDES] for name in OXIDES])
    numbers = _Rounded(codes[..., 0], codes[..., 1:], farthest, head["NONNEGATIVE"]).numbers().tolist()
    seq_steps, time_steps, flags = msgpack.unpackb(zlib.decompress(head["COLUMNS"], _DEFLATE))
    for (offset, cleaning, state, *_), own, step, ms, own_flags in zip(
        rows, numbers, accumulate(seq_steps), accumulate(time_steps), flags, strict=True
    ):
        fields = {"type": "shot", "burst_seq": packet.seq, "time": head["SECONDS"] + ms / 1000}
        fields |= {"shot": head["FIRST_SHOT"] + offset, "cleaning": bool(cleaning), "flags": own_flags}
        oxides = [Quantity(name, "wt%", *each) for name, each in zip(OXIDES, own, strict=True)]
        yield packet.seq + step, Summary(0, False, fields, state, oxides)
