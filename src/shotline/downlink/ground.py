"""The ground's journal. It keeps every packet, and its results are always what all of them say together."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from shotline.daemon.journal.reader import DOWNLINK, FILE, Archive
from shotline.daemon.journal.writer import Journal
from shotline.daemon.protocol.wire import Fields, pack
from shotline.downlink.assembly import Assembly
from shotline.downlink.fragments import read_fragment
from shotline.downlink.layout import Apid, Bulk
from shotline.downlink.packets import Packet
from shotline.errors import InputError
from shotline.instruments.files import PRESETS, load_instrument
from shotline.models.files import SHIPPED
from shotline.progress import Progress

_PACKETS = """CREATE TABLE IF NOT EXISTS packets (
    digest BLOB PRIMARY KEY, apid INTEGER NOT NULL, seq INTEGER NOT NULL, large INTEGER NOT NULL,
    body BLOB NOT NULL)"""
"""Spectra and frames are `large`, and are joined again only when a pass has more of their burst."""


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def shipped_assets() -> Iterator[bytes]:
    yield from (load_instrument(path.stem).model_dump_json().encode() for path in PRESETS.glob("*.toml"))
    yield from (path.read_bytes() for path in SHIPPED.glob("*.npz"))


def is_large(packet: Packet) -> bool:
    return packet.apid == Apid.FRAGMENT and read_fragment(packet)[0].kind in (Bulk.SPECTRUM, Bulk.FRAMES)


def extend(
    folder: Path, tag: int, packets: Sequence[Packet], assets: Iterable[bytes], progress: Progress
) -> tuple[Assembly, list[str]]:
    """Add packets of the journal with this `tag`, and instruments and models.

    Returns all that it now holds, but for other bursts' spectra and frames, and remarks.
    """
    if (folder / FILE).exists():
        with Archive(folder) as archive:  # before anything may write to it
            _check_origin(archive, tag)
    with Journal(folder) as journal, journal.transaction():
        _check_origin(journal, tag)
        journal.save_state(DOWNLINK, {"tag": tag})
        assembly = Assembly(_with_earlier(journal, packets), progress)
        _store_results(journal, assembly)
        for seq, spectrum in assembly.spectra.items():
            journal.rows("UPDATE bursts SET clean = ? WHERE seq = ?", spectrum.tobytes(), seq)
        for seq, parts in assembly.frames.items():
            _store_frames(journal, seq, parts)
        for result in assembly.results.values():
            if "replaces" in result:
                journal.rows("DELETE FROM bursts WHERE seq = ?", result["replaces"])
        journal.add_assets((digest_of(each), each) for each in (*assets, *assembly.descriptions))
        return assembly, _find_assets(journal, assembly)


def _check_origin(archive: Archive, tag: int) -> None:
    if not (state := archive.state(DOWNLINK)):
        if archive.last_seq or archive.setup_at(1):
            raise InputError(f"{archive.path} was not made by `downlink unpack`. Give another --journal")
    elif state["tag"] != tag:
        raise InputError(
            f"{archive.path} is of another journal on board, or of this one before it was restored. "
            "Give another --journal"
        )


def _with_earlier(journal: Journal, packets: Sequence[Packet]) -> list[Packet]:
    journal.rows(_PACKETS)
    journal.rows("CREATE INDEX IF NOT EXISTS large_packets ON packets (large, seq)")
    for packet in packets:
        digest = hashlib.sha256(packet.to_bytes(0, 0)).digest()[:16]
        row = digest, packet.apid, packet.seq, is_large(packet), packet.body
        journal.rows("INSERT OR IGNORE INTO packets VALUES (?, ?, ?, ?, ?)", *row)
    rows = journal.rows("SELECT apid, seq, body FROM packets WHERE large = 0")
    for seq in {packet.seq for packet in packets if packet.apid == Apid.FRAGMENT}:
        rows += journal.rows("SELECT apid, seq, body FROM packets WHERE large = 1 AND seq = ?", seq)
    return [Packet(Apid(apid), seq, body) for apid, seq, body in rows]


def _store_results(journal: Journal, assembly: Assembly) -> None:
    first_result = {seq: seq for seq in (*assembly.spectra, *assembly.frames)}
    counts = Counter[str]()
    for seq, result in sorted(assembly.results.items()):
        kind, burst = result["type"], assembly.burst_of.get(seq, seq)
        counts[kind] += result["count"] if kind == "missing" else 1
        query = """INSERT INTO results VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
            SET body = excluded.body, source = excluded.source, burst = excluded.burst
            WHERE body != excluded.body"""
        journal.rows(query, seq, kind, pack(result), result["source"], result["burst"])
        if kind in ("shot", "burst"):
            first_result[burst] = min(seq, first_result.get(burst, seq))
        elif kind == "posterior":  # a finished job is what ties it to its burst
            row = seq, burst, result["model"], seq
            journal.rows("INSERT OR REPLACE INTO jobs VALUES (?, ?, x'', ?, 0, ?, x'')", *row)
    journal.save_state("counts", counts)
    for seq, first in first_result.items():
        # Until its frames come, a burst is in a stream of its own, which has none.
        query = "INSERT OR IGNORE INTO bursts VALUES (?1, '', '', 0, -?1, 0, 0, ?1, '[]', '', NULL, NULL)"
        journal.rows(query, seq)
        journal.rows("UPDATE bursts SET first_result = min(first_result, ?) WHERE seq = ?", first, seq)
        if burst_result := assembly.results.get(seq):
            about = (burst_result[key] for key in ("source", "target", "time"))
            journal.rows("UPDATE bursts SET source = ?, target = ?, time = ? WHERE seq = ?", *about, seq)
    for seq, digest in assembly.instruments.items():
        journal.rows("UPDATE bursts SET instrument = ? WHERE seq = ?", digest, seq)


def _store_frames(journal: Journal, seq: int, parts: list[Fields]) -> None:
    burst, (instrument, *models), first_frame = parts[0]["burst"], parts[0]["setup"], parts[0]["ids"][0]
    for part in parts:
        for frame, number, body in zip(part["ids"], part["seqs"], part["messages"], strict=True):
            row = frame, burst["stream"], number, body
            journal.rows("INSERT OR IGNORE INTO frames VALUES (?, ?, ?, ?, NULL, NULL)", *row)
    setup = first_frame, first_frame, burst["first_result"], instrument, json.dumps(models)
    journal.rows("INSERT OR IGNORE INTO setups VALUES (?, ?, ?, ?, ?)", *setup)
    # If the burst went on, its later result has the same first message, and takes its place.
    query = "DELETE FROM bursts WHERE stream = ? AND first_message = ? AND seq < ?"
    journal.rows(query, burst["stream"], burst["first_message"], seq)
    columns = "stream", "first_message", "last_message", "start_drift", "instrument"
    query = f"UPDATE OR IGNORE bursts SET {', '.join(f'{name} = ?' for name in columns)} WHERE seq = ?"
    journal.rows(query, *(burst[name] for name in columns), seq)


def _find_assets(journal: Journal, assembly: Assembly) -> list[str]:
    """Add the presets and shipped models that it needs, and say what is still lacking."""
    instruments = {digest for (digest,) in journal.rows("SELECT DISTINCT instrument FROM bursts")}
    models = {part for each in assembly.results.values() for part in (each.get("model") or "").split("+")}
    models |= {part for (each,) in journal.rows("SELECT models FROM setups") for part in json.loads(each)}
    lacking = (instruments | models) - {"", *(each for (each,) in journal.rows("SELECT digest FROM assets"))}
    if lacking:
        found = {digest: each for each in shipped_assets() if (digest := digest_of(each)) in lacking}
        journal.add_assets(found.items())
        lacking -= found.keys()
    return [
        f"The ground lacks the {kind} {digest}, which {use}. Unpack again with --{kind}."
        for kind, digests, use in (
            ("instrument", instruments, "spectra and `reprocess` need"),
            ("model", models, "`reprocess` and `export --spectra` need"),
        )
        for digest in sorted(digests & lacking)
    ]
