"""Telling a message that is sent again from another one that has taken its stream's name and its number."""

import hashlib

from shotline.daemon.journal.writer import Journal, Stream
from shotline.daemon.protocol.messages import Message, Skip, decode
from shotline.daemon.protocol.wire import pack


def fingerprint(message: Message) -> bytes:
    """A digest of all that it says but its time, which a sender that reads a file again sets anew."""
    return hashlib.sha256(pack(message.model_dump(exclude={"time"}, exclude_defaults=True))).digest()[:8]


def is_repeat(journal: Journal, stream: Stream, message: Message, packed: bytes) -> bool:
    """Whether the stream had this very message under its `seq`, as far as the journal can still tell."""
    if (stored := journal.message(stream, message.seq)) is None:
        return message.seq != 1 or stream.opening in (None, fingerprint(message))
    if stored == packed:
        return True
    earlier = decode(stored)
    return isinstance(earlier, Skip) or (
        isinstance(earlier, Message) and fingerprint(earlier) == fingerprint(message)
    )
