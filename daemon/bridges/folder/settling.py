"""Telling whether a file's writer is done with it."""

import os
import re
import signal
import sys
from io import FileIO
from pathlib import Path

OPEN_NUMBER_S = 10.0
"""The least wait for a file that ends in a number, with no line end to show that the number is whole."""
SHORT_NUMBER_S = 60.0
"""The least wait if that number is also shorter than those before it."""
TAIL_BYTES = 512


def has_settled(path: Path, quiet_s: float, settle_s: float) -> bool:
    """Whether a file that has not changed for `quiet_s` may be read."""
    with FileIO(path) as file:
        file.seek(max(file.seek(0, os.SEEK_END) - TAIL_BYTES, 0))
        return quiet_s >= _patience_s(file.read(TAIL_BYTES), settle_s) and not _being_written(file)


def _patience_s(tail: bytes, settle_s: float) -> float:
    """How long a file must stay unchanged. One that is cut inside its last number looks whole to a reader."""
    if b"\0" in tail or not re.search(rb"\d[.,]?\Z", tail[-2:]):
        return settle_s
    *others, last = map(len, re.findall(rb"\d[\d.]*(?:[eE][-+]?\d+)?", tail))
    return max(5 * settle_s, SHORT_NUMBER_S if last < min(others[1:], default=0) else OPEN_NUMBER_S)


def _being_written(file: FileIO) -> bool:
    """Linux refuses a read lease on a file that any process has open for writing."""
    if sys.platform != "linux":
        return False
    import fcntl

    try:
        fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)  # a broken lease's own signal would be fatal
        fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)
    except OSError as error:
        return isinstance(error, BlockingIOError)  # else leases are not to be had here
    return False
