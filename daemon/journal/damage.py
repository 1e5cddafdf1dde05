"""Finding stored messages that have changed, which SQLite's own check cannot see."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import msgpack
from fastcrc import crc32

from shotline.daemon.journal.compression import COMPRESSED, expanded
from shotline.daemon.protocol.wire import unpack

if TYPE_CHECKING:
    from shotline.daemon.journal.reader import Archive

PAGE_ROWS = 64


def damaged_messages(archive: "Archive") -> Iterator[str]:
    """Says which they are, among the frames and among the copies that jobs keep."""
    query = "SELECT id, stream, seq, body FROM frames WHERE id > ? AND id <= ? ORDER BY id LIMIT ?"
    rejected = None
    for stream, seq, body in _paged(archive, query, archive.last_frame):
        if _is_intact(body):
            continue
        names = archive.rows("SELECT source, stream FROM streams WHERE id = ?", stream)
        source, name = names[0] if names else (None, None)
        if not body.startswith(COMPRESSED):  # the checksum is the sender's, so it may have come like this
            rejected = _rejected(archive) if rejected is None else rejected
            if (name, seq) in rejected or archive.first_seq > 1 or archive.is_downlinked:
                continue
        yield f"message {seq} of the stream {name} from {source} has changed"
    query = "SELECT id, burst, header, spectrum FROM jobs WHERE id > ? AND id <= ? ORDER BY id LIMIT ?"
    for burst, header, spectrum in _paged(archive, query, archive.value("SELECT max(id) FROM jobs") or 0):
        if spectrum and not _is_job_intact(header, spectrum):
            yield f"the frames behind the draws of burst {burst} have changed"


def _paged(archive: "Archive", query: str, last: int) -> Iterator[list[Any]]:
    """The rows up to the id `last`, without their ids, in reads too short to hold up the daemon."""
    after = 0
    while rows := archive.rows(query, after, last, PAGE_ROWS):
        after = rows[-1][0]
        yield from (cells for _, *cells in rows)


def _is_intact(body: bytes) -> bool:
    try:
        if body.startswith(COMPRESSED):
            return bool(expanded(body))
        message = unpack(body)
        return message.get("crc") is None or message["crc"] == crc32.iso_hdlc(message["data"])
    except (ValueError, TypeError, KeyError, AttributeError):
        return False


def _is_job_intact(header: bytes, spectrum: bytes) -> bool:
    try:
        if "from_frames" in unpack(header):
            for body in msgpack.unpackb(spectrum):
                expanded(body)
    except (ValueError, TypeError, AttributeError):
        return False
    return True


def _rejected(archive: "Archive") -> set[tuple[str | None, int | None]]:
    """The stream and number of each message that was rejected."""
    query = """SELECT seq, body FROM results WHERE type NOT IN ('shot', 'dark') AND type = 'rejected'
        AND seq > ? AND seq <= ? ORDER BY seq LIMIT ?"""
    results = (unpack(body) for (body,) in _paged(archive, query, archive.last_seq))
    return {(result.get("stream"), result.get("message")) for result in results}
