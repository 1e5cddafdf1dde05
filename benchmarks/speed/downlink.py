"""Packing a whole journal for the downlink and unpacking it, beside gzip on the same messages and results."""

import gzip
from functools import partial
from tempfile import TemporaryDirectory

import shotline
from speed.costs import journal, least_s, scratch
from speed.row import Row

GZIP_LEVEL = 6
"""That of the command `gzip`."""


def pack(folder):
    with TemporaryDirectory() as state:
        shotline.pack_downlink(folder, 1e6, out := scratch(f"{folder.name}.pkt"), state=state, overwrite=True)
    return out


def rows(quick):
    folders, rounds = [journal("oddities", "marscode-rocks", n) for n in (10, 100)], 1 if quick else 2
    with shotline.Archive(folders[1]) as archive:
        bodies = archive.rows("SELECT body FROM results")
        messages = [message for burst in archive.bursts() for message in archive.messages_of(burst)]
    plain = b"".join([*messages, *(body for (body,) in bodies)])
    passes, zipped = list(map(pack, folders)), gzip.compress(plain, GZIP_LEVEL)

    def row(action, ours, inputs, peer):
        small, large, theirs = least_s(*(partial(ours, each) for each in inputs), peer, rounds=rounds)
        what = f"`downlink {action}` of 100 bursts with their frames"
        return Row(f"downlink_{action}", what, "s", large, "gzip", theirs, at_least=1, growth=large / small)

    yield row("pack", pack, folders, partial(gzip.compress, plain, GZIP_LEVEL))
    yield row("unpack", shotline.unpack_downlink, passes, partial(gzip.decompress, zipped))
    small, large = (each.stat().st_size / 1e6 for each in passes)
    peer = len(zipped) / 1e6
    yield Row("downlink_size", "The size of that pass", "MB", large, "gzip", peer, 1, growth=large / small)
