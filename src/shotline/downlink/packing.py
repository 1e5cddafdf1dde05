"""Filling one pass."""

import math
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from shotline.arguments import as_list
from shotline.atomic_write import write_durably
from shotline.daemon.journal.reader import Archive
from shotline.downlink.fields import write_fields
from shotline.downlink.fragments import OVERHEAD_BYTES, Whole, cut
from shotline.downlink.layout import HEADS, Apid
from shotline.downlink.memory import FOLDER, Memory, remembering
from shotline.downlink.packets import Packet, tag_of
from shotline.downlink.products import Catalogue, Product
from shotline.errors import InputError
from shotline.progress import Progress, no_progress

LEAST_BUDGET_KB = 0.2
MOST_BUDGET_KB = 2_000_000


@dataclass(frozen=True)
class Pass:
    """What one file holds.

    Attributes:
        products: how many of each kind it completes.
        bytes_by_product: what each kind takes of it, with headers.
        waiting: whether anything is left for the next pass.
    """

    number: int
    size_bytes: int
    budget_bytes: int
    products: dict[str, int]
    bytes_by_product: dict[str, int]
    waiting: bool
    remarks: list[str]


def pack_downlink(
    folder: str | Path,
    budget_kb: float,
    out: str | Path,
    *,
    bursts: int | str | Sequence[int | str] = (),
    state: str | Path | None = None,
    overwrite: bool = False,
    progress: Progress = no_progress,
) -> Pass:
    """Write the most useful of what a journal has not yet sent, as CCSDS packets.

    Args:
        folder: the journal's. Its daemon may be running.
        budget_kb: the most that the file may take, in units of 1,000 bytes.
        out: the file.
        bursts: seqs, names or targets of bursts to send whole and early, even if they have gone before.
        state: the folder that remembers what was sent. By default, `downlink` in the journal's.
        overwrite: replace `out` if it exists. What it holds still counts as sent.
        progress: called with a stage's name, its total work or None, and the work just done.
    """
    if not LEAST_BUDGET_KB <= budget_kb <= MOST_BUDGET_KB:
        raise InputError(f"the budget: found {budget_kb} kB, expected {LEAST_BUDGET_KB} to {MOST_BUDGET_KB}")
    out, budget = Path(out), math.floor(Decimal(str(budget_kb)) * 1000)
    with Archive(folder) as archive, remembering(Path(state or Path(folder) / FOLDER)) as memory:
        _check_out(out, archive, overwrite)
        catalogue, remarks = Catalogue(archive), []
        if memory.journal != archive.id:
            if memory.journal:
                remarks.append("This is a restored or a new journal, so everything is sent again.")
            memory.journal, memory.sent, memory.begun, memory.asked = archive.id, set(), {}, []
        remarks += _ask(catalogue, memory, as_list(bursts))
        filling = _Filling(memory, budget - _opening(0, 0).size)
        for product in catalogue.in_order(memory.asked):
            if product.key not in memory.sent:
                progress("bytes", budget, filling.add(product))
                if filling.waiting and filling.room <= OVERHEAD_BYTES:
                    break
        memory.asked = [
            seq for seq in memory.asked if any(each.key not in memory.sent for each in catalogue.all_of(seq))
        ]
        if filling.waiting and not filling.packets:
            raise InputError(f"no packet that waits fits in {budget} bytes. Give a larger budget")
        data = _numbered(filling.packets, memory)
        write_durably(out, data)  # before the memory, so that a kill can only cause a repeat
    counts = dict(filling.products), dict(+filling.sizes)
    return Pass(memory.passes, len(data), budget, *counts, filling.waiting, remarks)


def _check_out(out: Path, archive: Archive, overwrite: bool) -> None:
    if out.resolve().is_relative_to(archive.path.resolve().parent) and out.name.startswith(archive.path.name):
        raise InputError(f"{out} belongs to the journal, and is never overwritten")
    if out.is_file() and out.stat().st_size and not overwrite:
        raise InputError(f"{out} exists, and a pass is not made twice. Give another --out, or --overwrite")


def _ask(catalogue: Catalogue, memory: Memory, wanted: Sequence[int | str]) -> list[str]:
    """A burst that is still on its way goes on from where it is."""
    remarks = []
    memory.asked = [seq for seq in memory.asked if seq in catalogue.bursts]
    for seq in (seq for each in wanted for seq in catalogue.find(each) if seq not in memory.asked):
        memory.asked.append(seq)
        memory.forget({product.seq for product in catalogue.all_of(seq)})
        if not catalogue.frames(catalogue.bursts[seq]):
            remarks.append(f"Retention has deleted the frames of burst {seq}. The rest of it is sent.")
    return remarks


def _opening(number: int, packets: int) -> Packet:
    return Packet(Apid.OPENING, number, write_fields(HEADS[Apid.OPENING], {"PACKETS": packets}))


def _numbered(packets: list[Packet], memory: Memory) -> bytes:
    if not packets:
        return b""
    memory.passes += 1
    tag, written = tag_of(memory.journal), []
    for packet in _opening(memory.passes, len(packets)), *packets:
        written.append(packet.to_bytes(tag, count := memory.counts.get(packet.apid, 0)))
        memory.counts[packet.apid.value] = count + 1
    return b"".join(written)


class _Filling:
    """The packets of a pass so far. It notes each in the memory."""

    def __init__(self, memory: Memory, room: int) -> None:
        self._memory, self.room, self.waiting = memory, room, False
        self.packets: list[Packet] = []
        self.products, self.sizes = Counter[str](), Counter[str]()

    def add(self, product: Product) -> int:
        """Add as much of it as fits, and give how many bytes that was."""
        content = product.make()
        crc = zlib.crc32(content if isinstance(content, bytes) else b"".join(each.body for each in content))
        begun_crc, done = self._memory.begun.pop(product.key, (crc, 0))
        done = done if begun_crc == crc else 0  # another version of zstd may give other bytes
        if isinstance(content, bytes):
            assert product.bulk is not None
            whole = Whole(product.seq, product.bulk, product.part, crc, len(content))
            packets = list(cut(whole, content, done, self.room))
            done += sum(each.size - OVERHEAD_BYTES for each in packets)
        else:
            packets = self._fitting(content[done:])
            done += len(packets)
        size = sum(each.size for each in packets)
        self.packets += packets
        self.room -= size
        self.sizes[product.name] += size
        if done < len(content):
            self.waiting = True
            if done:
                self._memory.begun[product.key] = crc, done
        else:
            self._memory.sent.add(product.key)
            if content and not product.part:
                self.products[product.name] += 1
        return size

    def _fitting(self, packets: Sequence[Packet]) -> list[Packet]:
        fitting, room = [], self.room
        for packet in packets:
            if (room := room - packet.size) < 0:
                break
            fitting.append(packet)
        return fitting
