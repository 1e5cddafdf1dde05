"""Reading passes on the ground."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import numpy as np
from numpy.typing import NDArray

from shotline.arguments import as_list
from shotline.daemon.protocol.results import Result
from shotline.downlink.assembly import Assembly
from shotline.downlink.fields import read_fields
from shotline.downlink.ground import extend, is_large
from shotline.downlink.layout import HEADS, Apid
from shotline.downlink.packets import Packet, find_packets
from shotline.downlink.packing import MOST_BUDGET_KB
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.instruments.readers.takes import as_instrument
from shotline.models.files import Models, as_model
from shotline.plurals import listed
from shotline.progress import Progress, no_progress

MOST_LISTED = 20


@dataclass(frozen=True)
class Unpacked:
    """What some passes hold.

    Attributes:
        results: in the daemon's shapes and by `seq`. A burst whose mean came has it as `spectrum`.
        spectra: mean spectra (points,) by their burst's seq.
        frames: a burst's wire messages, byte for byte, by its seq.
        lacking: the products that came only in part, because a packet was lost or a later pass has the rest.
        remarks: in sentences, that and what else was lost or is needed.
    """

    results: list[Result]
    spectra: dict[int, NDArray[np.float32]]
    frames: dict[int, list[bytes]]
    lacking: list[str]
    remarks: list[str]


def unpack_downlink(
    files: str | Path | Sequence[str | Path],
    journal: str | Path | None = None,
    *,
    instrument: str | Path | Instrument | None = None,
    models: Models = (),
    progress: Progress = no_progress,
) -> Unpacked:
    """Read passes, in any order.

    Args:
        files: one or several that `pack_downlink` wrote from one journal.
        journal: a folder in which to make or extend a journal for `export`, `report` and `reprocess`.
            Its earlier passes complete what these hold only in part.
        instrument: the one on board, for the journal, unless it is a preset or has come down.
        models: those on board, for the journal, unless they are shipped.
        progress: called with a stage's name, its total work or None, and the work just done.
    """
    tags, packets, remarks = set[int](), list[Packet](), list[str]()
    for path in as_list(files):
        found, losses = _read(Path(path))
        tags |= {tag for tag, _ in found}
        packets += [packet for _, packet in found if packet.apid != Apid.OPENING]
        remarks += losses
    if len(tags) > 1:
        raise InputError("these passes are of different journals, or from before and after a restore")
    if (instrument or models) and not journal:
        raise InputError("an instrument and models are only for a ground journal. Give --journal")
    if journal and tags:
        own = Assembly([packet for packet in packets if not is_large(packet)])
        assembly, needs = extend(Path(journal), tags.pop(), packets, _assets(instrument, models), progress)
        remarks += needs
    else:
        assembly = own = Assembly(packets, progress)
    seqs = own.results.keys() | {packet.seq for packet in packets}
    results = [
        result | ({"spectrum": assembly.spectra[seq].tolist()} if seq in assembly.spectra else {})
        for seq, result in sorted(assembly.results.items())
        if seq in seqs
    ]
    if lacking := assembly.lacking:
        remarks.append(f"Lost, or partly in another pass: {listed(lacking, MOST_LISTED, '; ')}.")
    frames = {
        seq: [message for part in parts for message in part["messages"]]
        for seq, parts in assembly.frames.items()
    }
    return Unpacked(cast(list[Result], results), assembly.spectra, frames, lacking, remarks)


def _read(path: Path) -> tuple[list[tuple[int, Packet]], list[str]]:
    """A file's sound packets, each after its journal's tag, and remarks on the others."""
    if path.stat().st_size > 1000 * MOST_BUDGET_KB:
        raise InputError(f"{path}: larger than the limit of {MOST_BUDGET_KB} kB for a pass")
    found, damaged = find_packets(path.read_bytes())
    if damaged and not found:
        raise InputError(f"{path}: holds no packet of `shotline downlink pack`")
    remarks = [f"{path}: {damaged} bytes are damaged or foreign, and are left out."] if damaged else []
    openings = [packet for _, packet in found if packet.apid == Apid.OPENING]
    sent = sum(1 + read_fields(HEADS[Apid.OPENING], each.body)[0]["PACKETS"] for each in openings)
    if found and not openings:
        remarks.append(f"{path}: its opening packet is lost, so other losses cannot be counted.")
    elif sent > len(found):
        remarks.append(f"{path}: {sent - len(found)} of {sent} packets are lost.")
    return found, remarks


def _assets(instrument: str | Path | Instrument | None, models: Models) -> list[bytes]:
    named = as_list(models)
    assets = []
    if instrument:
        loaded = as_instrument(instrument)
        assets.append(loaded.model_dump_json().encode())
        named = named or list(loaded.models)
    return assets + [as_model(each).content for each in named]
